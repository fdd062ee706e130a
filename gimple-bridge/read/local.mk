wasmopt_so_SOURCES += \
  gimple-bridge/read/arithmetic.cc \
  gimple-bridge/read/asm.cc \
  gimple-bridge/read/atomics.cc \
  gimple-bridge/read/builtins.cc \
  gimple-bridge/read/calls.cc \
  gimple-bridge/read/converter.h \
  gimple-bridge/read/data.cc \
  gimple-bridge/read/function.cc \
  gimple-bridge/read/handler-table.cc gimple-bridge/read/handler-table.h \
  gimple-bridge/read/intrinsics.cc \
  gimple-bridge/read/jumps.cc \
  gimple-bridge/read/math.cc \
  gimple-bridge/read/memory.cc \
  gimple-bridge/read/newer-builtins.cc \
  gimple-bridge/read/overflow.cc \
  gimple-bridge/read/simd.cc \
  gimple-bridge/read/statements.cc \
  gimple-bridge/read/symbols.cc \
  gimple-bridge/read/types.cc \
  gimple-bridge/read/unwinding.cc \
  gimple-bridge/read/values.cc \
  gimple-bridge/read/vectors.cc
