libwasmopt_a_SOURCES += \
  wasm/backend/code.c wasm/backend/code.h \
  wasm/backend/compile.c wasm/backend/compile.h \
  wasm/backend/encode.c \
  wasm/backend/labels.h \
  wasm/backend/latches.c \
  wasm/backend/likelihood.c \
  wasm/backend/liveness.c wasm/backend/liveness.h \
  wasm/backend/locals.c \
  wasm/backend/order.c \
  wasm/backend/polish.c \
  wasm/backend/reducible.c \
  wasm/backend/select.c \
  wasm/backend/stackify.c \
  wasm/backend/structure.c \
  wasm/backend/tidy-nodes.c \
  wasm/backend/try.c wasm/backend/try.h \
  wasm/backend/write-text.c
