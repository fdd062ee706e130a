# Whole modules: reading, validating, optimising and writing them.

libwasmopt_a_SOURCES += \
  wasm/decode.h \
  wasm/module.h
