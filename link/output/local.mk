link_liblink_a_SOURCES += \
  link/output/descriptions.c \
  link/output/finish.c \
  link/output/linking.c \
  link/output/module.c \
  link/output/output.h \
  link/output/reports.c
