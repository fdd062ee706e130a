# libwasmopt-rt.a: what compiled code calls, in place of libgcc, and the parts
# of libc that we replace.
runtime_sources = \
  runtime/rt/atomic-flags.c \
  runtime/rt/bit-int.c \
  runtime/rt/complex-division.c \
  runtime/rt/coroutines.c \
  runtime/rt/crc.c \
  runtime/rt/crc32c.c \
  runtime/rt/destructors.c \
  runtime/rt/fortify-streams.c \
  runtime/rt/fortify.c \
  runtime/rt/guards.c \
  runtime/rt/half-float.c \
  runtime/rt/instrumentation.c \
  runtime/rt/large-atomics.c \
  runtime/rt/main-with-arguments.c \
  runtime/rt/runtime-lock.c \
  runtime/rt/setjmp.c \
  runtime/rt/sort.c \
  runtime/rt/stack-protector.c \
  runtime/rt/trampoline.c \
  runtime/rt/unwind-init.c \
  runtime/rt/unwind-resume.c \
  runtime/sanitizers/chain.c

include runtime/rt/binary/local.mk
include runtime/rt/math/local.mk
include runtime/rt/memory/local.mk

runtime_objects = $(runtime_sources:%.c=%.wasm.o)
EXTRA_DIST += $(runtime_sources) runtime/rt/guards.h runtime/rt/runtime-lock.h
CLEANFILES += $(runtime_objects)
home_DATA += $(home)/libwasmopt-rt.a

$(runtime_objects): %.wasm.o: %.c $(runtime_compiler)
	$(compile_runtime)

# Unrolled and inlined, it is thrice the size and no faster.
runtime/rt/sort.wasm.o: RUNTIME_CFLAGS += -Os

$(home)/libwasmopt-rt.a: $(runtime_objects) Makefile
	$(archive_objects)
