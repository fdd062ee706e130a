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

check-random-scripts: all libexec/build-modules
	@$(driver) random_scripts $(ARGS)

check-torture-native: all gcc-source/stamp
	@$(driver) torture --through native $(ARGS)

.PHONY: check-random-scripts check-torture-native
