# From a module's functions to the graph, and on to machine code.

libwasmopt_a_SOURCES += \
  wasm/lift.c wasm/lift.h \
  wasm/lift-control.c \
  wasm/lift-exceptions.c \
  wasm/lift-values.c \
  wasm/lifting.h

libwasmopt_a_SOURCES += \
  wasm/machine.c wasm/machine.h \
  wasm/machine-calls.c \
  wasm/machine-hooks.h \
  wasm/machine-state.c

wasmopt_so_SOURCES += \
  plugin/accesses.cc \
  plugin/modules.cc plugin/modules.h
