libwasmopt_a_SOURCES += \
  wasm/optimize/dwarf/move-dwarf.c \
  wasm/optimize/dwarf/move-entries.c \
  wasm/optimize/dwarf/mover.h \
  wasm/optimize/dwarf/patches.c wasm/optimize/dwarf/patches.h
