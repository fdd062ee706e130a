# Whole modules: reading, validating, optimising and writing them.

libwasmopt_a_SOURCES += \
  wasm/decode.c wasm/decode.h \
  wasm/module.h \
  wasm/read.h \
  wasm/read-module.c \
  wasm/read-names.c \
  wasm/read-sections.c \
  wasm/read-values.c \
  wasm/validate.c
