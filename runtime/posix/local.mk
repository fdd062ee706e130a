# The POSIX layer, which the link step offers before wasi-libc.

# wasi-calls.c must come before descriptors.c, and says why.
posix_sources = $(addprefix runtime/posix/,wasi-calls.c \
  alarm.c c11-threads.c descriptors.c exit.c locks.c mapping.c messages.c \
  process.c program-name.c realpath.c signal-hooks.c signals.c sleep.c \
  temporary.c thread.c time-zone.c unsupported.c usage.c variants.c \
  working-directory.c zone-rule.c)
posix_own_headers = $(addprefix runtime/posix/,layer.h wasi-calls.def \
  wasi-calls.h zone-rule.h)

# Its part of runtime/include.
posix_headers = \
  __errno_values.h __fd_set.h __struct_sockaddr.h __struct_sockaddr_in6.h \
  __struct_sockaddr_storage.h stdint.h \
  __mode_t.h __struct_rusage.h __struct_sockaddr_in.h \
  __struct_sockaddr_un.h __typedef_sigset_t.h arpa/inet.h bits/limits.h \
  bits/wait-status.h dirent.h dlfcn.h fcntl.h features.h grp.h malloc.h \
  netdb.h poll.h pthread.h pwd.h sched.h signal.h spawn.h stdio.h stdlib.h \
  sys/errno.h sys/fcntl.h sys/ioctl.h sys/poll.h sys/random.h \
  sys/resource.h sys/signal.h sys/socket.h sys/stat.h sys/statvfs.h \
  sys/time.h sys/wait.h syslog.h termios.h time.h unistd.h wasi/api.h \
  wasi/libc-find-relpath.h wasi/libc-nocwd.h

EXTRA_DIST += $(posix_sources) $(posix_own_headers)

headers_in = $(addprefix runtime/include/,$(filter $1/%,$(posix_headers)))
overlayarpadir = $(overlaydir)/arpa
overlaybitsdir = $(overlaydir)/bits
overlaysysdir = $(overlaydir)/sys
overlaywasidir = $(overlaydir)/wasi
dist_overlayarpa_DATA = $(call headers_in,arpa)
dist_overlaybits_DATA = $(call headers_in,bits)
dist_overlaysys_DATA = $(call headers_in,sys)
dist_overlaywasi_DATA = $(call headers_in,wasi)
dist_overlay_DATA += $(addprefix runtime/include/, \
  $(filter-out arpa/% bits/% sys/% wasi/%,$(posix_headers)))
home_files += $(posix_headers:%=$(home)/include/%)

posix_objects = $(posix_sources:%.c=%.wasm.o)
CLEANFILES += $(posix_objects)

# Little of it is worth making fast, and much is linked into small programs.
$(posix_objects): %.wasm.o: %.c $(posix_own_headers) bin/wasm32-wasi-gcc \
  wasmopt.so $(home_files)
	$(AM_V_CC)$(MKDIR_P) $(@D) && bin/wasm32-wasi-gcc -I$(top_srcdir) \
	  $(RUNTIME_CFLAGS) -Os -D_GNU_SOURCE -c $< -o $@

home_DATA += $(home)/libwasmopt-posix.a

$(home)/libwasmopt-posix.a: $(posix_objects) Makefile
	$(archive_objects)
