wasmopt_so_SOURCES += \
  gimple-bridge/bridge.h \
  gimple-bridge/gcc-headers.h \
  gimple-bridge/gcc-versions.h

include gimple-bridge/read/local.mk
include gimple-bridge/write/local.mk
include gimple-bridge/round-trip/local.mk
