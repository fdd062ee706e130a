link_liblink_a_SOURCES += \
  link/calls/adapters.c \
  link/calls/calls.h \
  link/calls/casts.c \
  link/calls/direct.c \
  link/calls/dispatch.c \
  link/calls/notes.c
