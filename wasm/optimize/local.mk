libwasmopt_a_SOURCES += \
  wasm/optimize/check-copies.c \
  wasm/optimize/check-stack.c \
  wasm/optimize/drop-handlers.c \
  wasm/optimize/edit.c wasm/optimize/edit.h \
  wasm/optimize/indexes.c \
  wasm/optimize/inline.c \
  wasm/optimize/live-locals.c wasm/optimize/live-locals.h \
  wasm/optimize/lower-atomics.c \
  wasm/optimize/make-ifs.c \
  wasm/optimize/merge-functions.c \
  wasm/optimize/optimize.c wasm/optimize/optimize.h \
  wasm/optimize/pack-data.c \
  wasm/optimize/prune.c \
  wasm/optimize/recompile.c \
  wasm/optimize/rewrite.c wasm/optimize/rewrite.h \
  wasm/optimize/spill.c \
  wasm/optimize/tidy-body.c

include wasm/optimize/dwarf/local.mk
include wasm/optimize/encodings/local.mk
include wasm/optimize/speed/local.mk
