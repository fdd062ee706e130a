# WASI's calls, which are part of the runtime of native code.
wasi_sources = \
  $(addprefix host/wasi/,descriptors.c files.c paths.c poll.c process.c)
wasi_headers = host/wasi/wasi.def host/wasi/wasi.h
