link_liblink_a_SOURCES += \
  link/threads/choose.c \
  link/threads/locals.c \
  link/threads/start.c \
  link/threads/threads.h
