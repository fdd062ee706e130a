wasmopt_so_SOURCES += \
  gimple-bridge/read/builtins/atomics.cc \
  gimple-bridge/read/builtins/builtins.h \
  gimple-bridge/read/builtins/frame.cc \
  gimple-bridge/read/builtins/integers.cc \
  gimple-bridge/read/builtins/lookup.cc \
  gimple-bridge/read/builtins/math.cc \
  gimple-bridge/read/builtins/memory.cc \
  gimple-bridge/read/builtins/unwinding.cc \
  gimple-bridge/read/builtins/vectors.cc \
  gimple-bridge/read/builtins/wasm.cc
