libwasmopt_a_SOURCES += \
  native/build.c \
  native/interface.c \
  native/lines.c native/lines.h \
  native/machine-calls.c \
  native/machine-hooks.h \
  native/machine-state.c \
  native/machine.c native/machine.h \
  native/native.h \
  native/program.c \
  native/source.c \
  native/symbol-names.c
