# The POSIX layer, which the link step offers before wasi-libc.

# wasi-calls.c must come before descriptors.c, and says why.
posix_sources = $(addprefix runtime/posix/,wasi-calls.c \
  alarm.c c11-threads.c descriptors.c exit.c locks.c mapping.c messages.c \
  process.c program-name.c realpath.c signal-hooks.c signals.c sleep.c \
  temporary.c thread.c time-zone.c unsupported.c usage.c variants.c \
  working-directory.c zone-rule.c)
posix_own_headers = $(addprefix runtime/posix/,layer.h wasi-calls.def \
  wasi-calls.h zone-rule.h)

EXTRA_DIST += $(posix_sources) $(posix_own_headers)

# What replaces faulty parts of wasi-libc.
posix_sources += $(addprefix runtime/posix/,break.c file-times.c listing.c \
  locale.c streams.c)
posix_own_headers += runtime/posix/nearest-locale.h

posix_objects = $(posix_sources:%.c=%.wasm.o)
CLEANFILES += $(posix_objects)

# Little of it is worth making fast, and much is linked into small programs.
$(posix_objects): %.wasm.o: %.c $(posix_own_headers) $(runtime_compiler)
	$(compile_runtime) -Os -D_GNU_SOURCE

home_DATA += $(home)/libwasmopt-posix.a

$(home)/libwasmopt-posix.a: $(posix_objects) Makefile
	$(archive_objects)
