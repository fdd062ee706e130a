link_liblink_a_SOURCES += \
  link/lto/compile.c \
  link/lto/resolve.c \
  link/lto/units.c \
  link/lto/units.h
