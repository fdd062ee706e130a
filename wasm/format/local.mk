libwasmopt_a_SOURCES += \
  wasm/format/call-notes.h \
  wasm/format/carried.c wasm/format/carried.h \
  wasm/format/descriptions.c wasm/format/descriptions.h \
  wasm/format/encoding.c wasm/format/encoding.h \
  wasm/format/hints.h \
  wasm/format/instructions.c wasm/format/instructions.h \
  wasm/format/instructions.def wasm/format/simd.def \
  wasm/format/limits.h \
  wasm/format/linking.c wasm/format/linking.h \
  wasm/format/lto-note.c wasm/format/lto-note.h \
  wasm/format/object-notes.c wasm/format/object-notes.h \
  wasm/format/type-notes.h
