# What programs link with, compiled by the compiler that was just built.
runtime_sources = \
  runtime/atomic-flags.c \
  runtime/bit-int.c \
  runtime/complex-division.c \
  runtime/coroutines.c \
  runtime/crc.c \
  runtime/destructors.c \
  runtime/fortify.c \
  runtime/half-float.c \
  runtime/large-atomics.c \
  runtime/own-allocator.c \
  runtime/setjmp.c \
  runtime/sort.c \
  runtime/stack-protector.c \
  runtime/trampoline.c \
  runtime/unwind-init.c \
  runtime/unwind-resume.c

# Headers in runtime/include, which are searched before GCC's and libc's.
runtime_headers = \
  runtime/include/__errno.h \
  runtime/include/setjmp.h \
  runtime/include/unwind.h \
  runtime/include/wasm_simd128.h

EXTRA_DIST += runtime/COPYING $(runtime_sources) runtime/simd-strings.c

overlaydir = $(homedir)/include
dist_overlay_DATA = $(runtime_headers)
home_files += $(runtime_headers:runtime/%=$(home)/%)

$(home)/include/%.h: runtime/include/%.h
	$(copy_to_home)

# Without SIMD, so that it suits programs built either way.
RUNTIME_CFLAGS = -O2 -mno-simd128 -Wall -Wextra
runtime_objects = $(runtime_sources:%.c=%.wasm.o)
simd_objects = runtime/simd-strings.wasm.o
CLEANFILES += $(runtime_objects) $(simd_objects)

$(simd_objects): RUNTIME_CFLAGS += -msimd128 -fno-builtin

$(runtime_objects) $(simd_objects): %.wasm.o: %.c bin/wasm32-wasi-gcc wasmopt.so $(home_files)
	$(AM_V_CC)$(MKDIR_P) $(@D) && bin/wasm32-wasi-gcc -I$(top_srcdir) \
	  $(RUNTIME_CFLAGS) -c $< -o $@

home_DATA += $(home)/libwasmopt-rt.a $(home)/libwasmopt-simd.a

archive_objects = $(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ \
  && $(LLVM_AR) rcs $@ $(filter %.o,$^)

$(home)/libwasmopt-rt.a: $(runtime_objects) Makefile
	$(archive_objects)
$(home)/libwasmopt-simd.a: $(simd_objects) Makefile
	$(archive_objects)

include runtime/math/local.mk
include runtime/posix/local.mk
