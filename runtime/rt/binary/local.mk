# C23's readers of numbers, which join libwasmopt-rt.a.  Each has a member of
# its own, since what a member mentions, such as stdin, is linked with it.

binary_sources = $(addprefix runtime/rt/binary/binary-,strtol.c wcstol.c \
  scanf.c fscanf.c sscanf.c wscanf.c fwscanf.c swscanf.c)
binary_headers = $(addprefix runtime/rt/binary/,flag.h prefix.h scanners.h)

runtime_sources += $(binary_sources)
EXTRA_DIST += $(binary_headers)

$(binary_sources:%.c=%.wasm.o): $(binary_headers)
