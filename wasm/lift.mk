# From a module's functions to the graph, and on to machine code.

libwasmopt_a_SOURCES += \
  wasm/lift.c wasm/lift.h \
  wasm/lift-control.c \
  wasm/lift-exceptions.c \
  wasm/lift-values.c \
  wasm/lifting.h
