# `wasmopt native`.  The runner of .wast scripts uses the library too.
noinst_LIBRARIES += tools/libnative.a
tools_libnative_a_SOURCES = \
  tools/native.h \
  tools/native-build.c \
  tools/native-interface.c \
  tools/native-program.c \
  tools/native-source.c

bin_wasmopt_SOURCES += tools/command-native.c
bin_wasmopt_LDADD = tools/libnative.a $(LDADD)

include runtime/native/local.mk
