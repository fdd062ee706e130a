# WASI's calls, which the runtime of native code and the addon of Node.js share.
wasi_sources = $(addprefix host/wasi/,calls.c children.c command.c denials.c \
  descriptors.c exec.c files.c grants.c identity.c inheritance.c launch.c \
  locks.c lookup.c mappings.c mounts.c named-descriptors.c null.c paths.c \
  poll.c posix-files.c process.c signals.c state.c stops.c terminals.c \
  threads.c trace.c)
wasi_headers = host/wasi/calls.h host/wasi/wasi.def
wasi_own_headers = $(addprefix host/wasi/,command.h inheritance.h launch.h \
  locks.h trace.h wasi.h) runtime/posix/door.def runtime/posix/door.h
EXTRA_DIST += $(filter host/%,$(wasi_own_headers))
