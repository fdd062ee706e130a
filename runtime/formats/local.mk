# libwasmopt-formats.a: printf, scanf and the conversions of numbers.  Only our
# linker can use it, for that chooses which of its parts a program needs.

formats_sources = $(addprefix runtime/formats/,natural.c print.c print-float.c \
  print-rare.c print-stream.c print-string.c read-float.c read-integer.c \
  scan.c scan-float.c scan-rare.c scan-stream.c)
formats_headers = $(addprefix runtime/formats/,formats.h input.h natural.h \
  print.h scan.h)
formats_objects = $(formats_sources:%.c=%.wasm.o)

EXTRA_DIST += $(formats_sources) $(formats_headers)
CLEANFILES += $(formats_objects)
home_DATA += $(home)/libwasmopt-formats.a

# Nearly every program has some of it, so no code is copied to gain speed.
$(formats_objects): %.wasm.o: %.c $(formats_headers) $(runtime_compiler)
	$(compile_runtime) -D_GNU_SOURCE -fno-tree-loop-optimize \
	  -fno-inline-functions -fno-inline-small-functions -fno-partial-inlining \
	  -fno-thread-jumps -fno-tree-pre

$(home)/libwasmopt-formats.a: $(formats_objects) Makefile
	$(archive_objects)
