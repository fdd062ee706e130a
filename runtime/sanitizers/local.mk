# The sanitizers.  -fsanitize=undefined links the first library, and
# -fsanitize=address or leak links both.

ubsan_sources = $(addprefix runtime/sanitizers/,options.c output.c \
  suppressions.c traces.c \
  $(addprefix undefined/,dynamic-types.c handlers.c report.c values.c))
asan_sources = $(addprefix runtime/sanitizers/address/,checked-formats.c \
  checked-numbers.c checked-streams.c checked-strings.c checked-system.c \
  checked-time.c checked-wide.c describe.c errors.c frames.c globals.c heap.c \
  landings.c leaks.c malloc.c operators.c records.c shadow.c start.c threads.c \
  unwinding.c)
sanitizer_headers = $(addprefix runtime/sanitizers/,abi.h common.h \
  options.def address/address.h undefined/undefined.h)

ubsan_objects = $(ubsan_sources:%.c=%.wasm.o)
asan_objects = $(asan_sources:%.c=%.wasm.o)
EXTRA_DIST += $(ubsan_sources) $(asan_sources) $(sanitizer_headers)
CLEANFILES += $(ubsan_objects) $(asan_objects)
home_DATA += $(home)/libwasmopt-ubsan.a $(home)/libwasmopt-asan.a

$(ubsan_objects) $(asan_objects): %.wasm.o: %.c $(sanitizer_headers) \
  runtime/rt/memory/heap.h $(runtime_compiler)
	$(compile_runtime) -D_GNU_SOURCE

$(home)/libwasmopt-ubsan.a: $(ubsan_objects) Makefile
	$(archive_objects)

$(home)/libwasmopt-asan.a: $(asan_objects) Makefile
	$(archive_objects)
