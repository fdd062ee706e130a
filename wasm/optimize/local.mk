libwasmopt_a_SOURCES += \
  wasm/optimize/dwarf-mover.h \
  wasm/optimize/edit.c wasm/optimize/edit.h \
  wasm/optimize/encodings.c wasm/optimize/encodings.h \
  wasm/optimize/indexes.c \
  wasm/optimize/inline.c \
  wasm/optimize/live-locals.c wasm/optimize/live-locals.h \
  wasm/optimize/merge-functions.c \
  wasm/optimize/move-dwarf.c \
  wasm/optimize/move-entries.c \
  wasm/optimize/optimize.c wasm/optimize/optimize.h \
  wasm/optimize/pack-data.c \
  wasm/optimize/patches.c wasm/optimize/patches.h \
  wasm/optimize/prune.c \
  wasm/optimize/recompile.c \
  wasm/optimize/rewrite.c wasm/optimize/rewrite.h \
  wasm/optimize/spill.c \
  wasm/optimize/tidy-body.c \
  wasm/optimize/to-legacy.c \
  wasm/optimize/to-standard.c
