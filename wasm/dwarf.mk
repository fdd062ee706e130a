# What -g needs.

libwasmopt_a_SOURCES += \
  graph/trail.c graph/trail.h \
  wasm/describe.c wasm/describe.h \
  wasm/dwarf.c wasm/dwarf.h \
  wasm/dwarf-entries.c \
  wasm/dwarf-lines.c \
  wasm/dwarf-lists.c \
  wasm/dwarf-numbers.h \
  wasm/dwarf-parts.h \
  wasm/source.h \
  wasm/track-bindings.c \
  wasm/track-locals.c \
  wasm/track-variables.c

wasmopt_so_SOURCES += \
  plugin/debug.h \
  plugin/debug-function.cc \
  plugin/debug-types.cc \
  plugin/debug-unit.cc
