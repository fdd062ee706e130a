libwasmopt_a_SOURCES += \
  wasm/optimize/encodings/encodings.c wasm/optimize/encodings/encodings.h \
  wasm/optimize/encodings/to-legacy.c \
  wasm/optimize/encodings/to-standard.c
