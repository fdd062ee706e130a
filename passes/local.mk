libwasmopt_a_SOURCES += \
  passes/abi.h \
  passes/bytes-of.c passes/bytes-of.h \
  passes/dead-code.c \
  passes/dead-stores.c \
  passes/drawing.c passes/drawing.h \
  passes/dump.c passes/dump.h \
  passes/entry-points.c \
  passes/fold-accesses.c \
  passes/fold-arithmetic.c \
  passes/fold-bits.c \
  passes/fold-conditions.c \
  passes/fold-conversions.c \
  passes/fold-offsets.c \
  passes/fold.c \
  passes/folder.h \
  passes/forward-loads.c \
  passes/frame-layout.c passes/frame-layout.h \
  passes/hoist-tables.c \
  passes/join-loads.c passes/join-loads.h \
  passes/lower-abi.c \
  passes/lower-frame.c \
  passes/lower-memory.c \
  passes/lower-switches.c \
  passes/lower-wide.c \
  passes/make-selects.c \
  passes/make-tail-calls.c \
  passes/match-calls.c \
  passes/number-values.c \
  passes/options.c \
  passes/order-sums.c \
  passes/part-selects.c \
  passes/passes.h \
  passes/path-facts.c passes/path-facts.h \
  passes/pin-values.c \
  passes/pipeline.c passes/pipeline.h \
  passes/promote-slots.c \
  passes/simplify-cfg.c \
  passes/stats.c passes/stats.h \
  passes/thread-jumps.c \
  passes/thread-loads.c \
  passes/thread-loops.c \
  passes/thread-search.c \
  passes/threader.h \
  passes/thunks.c \
  passes/trim-bits.c \
  passes/use-vectors.c
