wasmopt_so_SOURCES += \
  plugin/abi.cc \
  plugin/casts.cc \
  plugin/coroutines.cc \
  plugin/costs.cc \
  plugin/cxx.cc \
  plugin/errno.cc \
  plugin/feature-tests.cc \
  plugin/flags.cc \
  plugin/formats.cc \
  plugin/lto.cc \
  plugin/notes.h \
  plugin/output.cc \
  plugin/plugin.cc \
  plugin/plugin.h \
  plugin/stack-usage.cc
