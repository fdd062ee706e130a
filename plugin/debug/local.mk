wasmopt_so_SOURCES += \
  plugin/debug/debug.h \
  plugin/debug/fortran.cc \
  plugin/debug/function.cc \
  plugin/debug/types.cc \
  plugin/debug/unit.cc
