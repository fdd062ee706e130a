wasmopt_so_SOURCES += \
  plugin/native/accesses.cc \
  plugin/native/carry.cc \
  plugin/native/lines.cc \
  plugin/native/modules.cc plugin/native/modules.h \
  plugin/native/native.cc \
  plugin/native/pieces.cc plugin/native/pieces.h \
  plugin/native/places.cc plugin/native/places.h \
  plugin/native/second-run.c plugin/native/second-run.h
