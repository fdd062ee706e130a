wasmopt_so_SOURCES += \
  gimple-bridge/arithmetic.cc \
  gimple-bridge/atomics.cc \
  gimple-bridge/bridge.h \
  gimple-bridge/builtins.cc \
  gimple-bridge/calls.cc \
  gimple-bridge/converter.h \
  gimple-bridge/data.cc \
  gimple-bridge/function.cc \
  gimple-bridge/gcc-headers.h \
  gimple-bridge/handler-table.cc \
  gimple-bridge/handler-table.h \
  gimple-bridge/jumps.cc \
  gimple-bridge/math.cc \
  gimple-bridge/memory.cc \
  gimple-bridge/overflow.cc \
  gimple-bridge/simd.cc \
  gimple-bridge/statements.cc \
  gimple-bridge/symbols.cc \
  gimple-bridge/types.cc \
  gimple-bridge/unwinding.cc \
  gimple-bridge/values.cc \
  gimple-bridge/vectors.cc
