libwasmopt_a_SOURCES += \
  wasm/bytes.c \
  wasm/bytes.h \
  wasm/call-notes.c \
  wasm/call-notes.h \
  wasm/code.c \
  wasm/code.h \
  wasm/compile.c \
  wasm/encode.c \
  wasm/instructions.c \
  wasm/instructions.def \
  wasm/instructions.h \
  wasm/labels.h \
  wasm/latches.c \
  wasm/liveness.c \
  wasm/liveness.h \
  wasm/locals.c \
  wasm/object-parts.h \
  wasm/object.h \
  wasm/polish.c \
  wasm/reducible.c \
  wasm/replace-file.c wasm/replace-file.h \
  wasm/rows.c \
  wasm/rows.h \
  wasm/sections.c \
  wasm/select.c \
  wasm/stackify.c \
  wasm/structure.c \
  wasm/tidy-nodes.c \
  wasm/try.c \
  wasm/try.h \
  wasm/write-binary.c \
  wasm/write-text.c

include wasm/modules.mk
include wasm/lift.mk

include wasm/dwarf.mk
