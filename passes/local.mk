libwasmopt_a_SOURCES += \
  passes/dead-code.c \
  passes/dump.c passes/dump.h \
  passes/options.c \
  passes/passes.h \
  passes/pipeline.c passes/pipeline.h \
  passes/stats.c passes/stats.h
