# The headers that are searched before GCC's and libc's.

runtime_headers = \
  __errno.h __errno_values.h __fd_set.h __mode_t.h __struct_dirent.h \
  __struct_rusage.h __struct_sockaddr.h __struct_sockaddr_in.h \
  __struct_sockaddr_in6.h \
  __struct_sockaddr_storage.h __struct_sockaddr_un.h __typedef_sigset_t.h \
  arpa/inet.h bits/limits.h bits/wait-status.h dirent.h dlfcn.h fcntl.h \
  features.h grp.h malloc.h netdb.h poll.h pthread.h pwd.h sched.h setjmp.h \
  signal.h spawn.h stdint.h stdio.h stdlib.h sys/errno.h sys/fcntl.h \
  sys/ioctl.h sys/poll.h sys/random.h sys/resource.h sys/signal.h \
  sys/socket.h sys/stat.h sys/statvfs.h sys/time.h sys/wait.h syslog.h \
  termios.h time.h unistd.h unwind.h wasi/api.h wasi/libc-find-relpath.h \
  wasi/libc-nocwd.h wasm_simd128.h

headers_in = $(addprefix runtime/include/,$(filter $1/%,$(runtime_headers)))
overlaydir = $(homedir)/include
overlayarpadir = $(overlaydir)/arpa
overlaybitsdir = $(overlaydir)/bits
overlaysysdir = $(overlaydir)/sys
overlaywasidir = $(overlaydir)/wasi
dist_overlayarpa_DATA = $(call headers_in,arpa)
dist_overlaybits_DATA = $(call headers_in,bits)
dist_overlaysys_DATA = $(call headers_in,sys)
dist_overlaywasi_DATA = $(call headers_in,wasi)
dist_overlay_DATA = $(addprefix runtime/include/, \
  $(filter-out arpa/% bits/% sys/% wasi/%,$(runtime_headers)))
home_files += $(runtime_headers:%=$(home)/include/%)

$(home)/include/%.h: runtime/include/%.h
	$(copy_to_home)
