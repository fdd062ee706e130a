# Whole modules: reading, validating, optimising and writing them.

module_reader_sources = \
  wasm/decode.c wasm/decode.h \
  wasm/module.h \
  wasm/read.h \
  wasm/read-module.c \
  wasm/read-names.c \
  wasm/read-sections.c \
  wasm/read-values.c \
  wasm/validate.c

libwasmopt_a_SOURCES += $(module_reader_sources) \
  wasm/edit.h \
  wasm/indexes.c \
  wasm/inline.c \
  wasm/live-locals.c wasm/live-locals.h \
  wasm/merge-functions.c \
  wasm/optimize.c wasm/optimize.h \
  wasm/pack-data.c \
  wasm/prune.c \
  wasm/recode.c \
  wasm/recompile.c \
  wasm/spill.c \
  wasm/tidy-body.c \
  wasm/write-module.c
