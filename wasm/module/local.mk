libwasmopt_a_SOURCES += \
  wasm/module/decode.c wasm/module/decode.h \
  wasm/module/module.h \
  wasm/module/read-module.c \
  wasm/module/read-names.c \
  wasm/module/read-sections.c \
  wasm/module/read-values.c \
  wasm/module/read.h \
  wasm/module/validate.c \
  wasm/module/write.c
