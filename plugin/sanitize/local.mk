wasmopt_so_SOURCES += \
  plugin/sanitize/checks.cc \
  plugin/sanitize/red-zones.cc \
  plugin/sanitize/sanitize.h \
  plugin/sanitize/unit.cc
