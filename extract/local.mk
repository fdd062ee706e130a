libwasmopt_a_SOURCES += \
  extract/check-libraries.c \
  extract/check-names.c \
  extract/check-start-up.c \
  extract/check-stripped-code.c \
  extract/checks.h \
  extract/elf-file.c extract/elf-file.h \
  extract/evidence.c extract/evidence.h \
  extract/find-pieces.c extract/find-pieces.h \
  extract/host-libraries.c extract/host-libraries.h \
  extract/libraries.c extract/libraries.h \
  extract/names.c extract/names.h \
  extract/relink.c extract/relink.h
