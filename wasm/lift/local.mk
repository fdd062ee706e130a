libwasmopt_a_SOURCES += \
  wasm/lift/control.c \
  wasm/lift/exceptions.c \
  wasm/lift/lift.c wasm/lift/lift.h \
  wasm/lift/lifting.h \
  wasm/lift/values.c
