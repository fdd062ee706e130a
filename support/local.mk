libwasmopt_a_SOURCES += \
  support/archive.c support/archive.h \
  support/arguments.c support/arguments.h \
  support/bytes.c support/bytes.h \
  support/containers.h \
  support/dictionary.c support/dictionary.h \
  support/keeper.c support/keeper.h \
  support/lasting.c support/lasting.h \
  support/launcher.c support/launcher.h \
  support/make-rule.c support/make-rule.h \
  support/replace-file.c support/replace-file.h \
  support/sparse.c support/sparse.h \
  support/tool.c support/tool.h \
  support/version-script.c support/version-script.h
