wasmopt_so_SOURCES += \
  plugin/debug/debug.h \
  plugin/debug/function.cc \
  plugin/debug/types.cc \
  plugin/debug/unit.cc
