libwasmopt_a_SOURCES += \
  wasm/object/custom-sections.c \
  wasm/object/directives.c wasm/object/directives.h \
  wasm/object/linking-section.c wasm/object/linking-section.h \
  wasm/object/object.h \
  wasm/object/parts.h \
  wasm/object/read-call-notes.c wasm/object/read-call-notes.h \
  wasm/object/read.c wasm/object/read.h \
  wasm/object/source-line.c wasm/object/source-line.h \
  wasm/object/symbol-table.c wasm/object/symbol-table.h \
  wasm/object/write-call-notes.c \
  wasm/object/write.c
