wasmopt_so_SOURCES += \
  gimple-bridge/read/asm.cc \
  gimple-bridge/read/calls.cc \
  gimple-bridge/read/converter.cc gimple-bridge/read/converter.h \
  gimple-bridge/read/data.cc \
  gimple-bridge/read/emitter.cc gimple-bridge/read/emitter.h \
  gimple-bridge/read/flow.cc gimple-bridge/read/flow.h \
  gimple-bridge/read/frame.cc gimple-bridge/read/frame.h \
  gimple-bridge/read/handler-table.cc gimple-bridge/read/handler-table.h \
  gimple-bridge/read/jumps.cc gimple-bridge/read/jumps.h \
  gimple-bridge/read/lanes.cc \
  gimple-bridge/read/memory.cc gimple-bridge/read/memory.h \
  gimple-bridge/read/operands.cc gimple-bridge/read/operands.h \
  gimple-bridge/read/overflow.cc \
  gimple-bridge/read/references.cc \
  gimple-bridge/read/scalars.cc gimple-bridge/read/scalars.h \
  gimple-bridge/read/simd.cc gimple-bridge/read/simd.h \
  gimple-bridge/read/symbols.cc \
  gimple-bridge/read/types.cc gimple-bridge/read/types.h \
  gimple-bridge/read/unwinding.cc gimple-bridge/read/unwinding.h \
  gimple-bridge/read/values.cc gimple-bridge/read/values.h \
  gimple-bridge/read/vectors.cc

include gimple-bridge/read/builtins/local.mk
