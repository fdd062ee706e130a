wasmopt_so_SOURCES += \
  gimple-bridge/write/control.cc \
  gimple-bridge/write/fresh.cc \
  gimple-bridge/write/memory.cc \
  gimple-bridge/write/simd.cc \
  gimple-bridge/write/values.cc \
  gimple-bridge/write/writer.h
