# The POSIX layer, which the link step offers before wasi-libc.

# wasi-calls.c must come before checked-calls.c, and says why.
posix_sources = $(addprefix runtime/posix/,wasi-calls.c \
  alarm.c checked-calls.c children.c clock-resolution.c close.c \
  descriptor-table.c descriptors.c exit.c file-locks.c fork.c host.c \
  mapping.c messages.c modes.c paths.c pipes.c poll.c process.c \
  processor-clocks.c processor-time.c program-name.c \
  realpath.c shell.c signal-hooks.c signals.c sleep.c spawn.c status.c \
  temporary.c terminals.c time-zone.c trace.c unsupported.c usage.c users.c \
  variants.c working-directory.c zone-rule.c)
posix_own_headers = $(addprefix runtime/posix/,descriptor-table.h door.def \
  door.h host.h layer.h location.h wasi-calls.def wasi-calls.h zone-rule.h)

EXTRA_DIST += $(posix_sources) $(posix_own_headers)

# What replaces faulty parts of wasi-libc.
posix_sources += $(addprefix runtime/posix/,break.c file-times.c iconv.c listing.c \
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
