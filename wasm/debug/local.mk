libwasmopt_a_SOURCES += \
  wasm/debug/describe.c wasm/debug/describe.h \
  wasm/debug/dwarf-entries.c \
  wasm/debug/dwarf-lines.c \
  wasm/debug/dwarf-lists.c \
  wasm/debug/dwarf-numbers.h \
  wasm/debug/dwarf-parts.h \
  wasm/debug/dwarf.c wasm/debug/dwarf.h \
  wasm/debug/source.h \
  wasm/debug/track-bindings.c \
  wasm/debug/track-locals.c \
  wasm/debug/track-variables.c
