libwasmopt_a_SOURCES += \
  graph/alias.c graph/alias.h \
  graph/builder.c graph/builder.h \
  graph/cfg.c \
  graph/clone.c graph/clone.h \
  graph/digraph.c graph/digraph.h \
  graph/dominators.c \
  graph/escape.c \
  graph/evaluate.c graph/evaluate.h \
  graph/function.c \
  graph/graph.h \
  graph/instruction.c \
  graph/known-bits.c graph/known-bits.h \
  graph/memory-ssa.c graph/memory-ssa.h \
  graph/memory-walker.c \
  graph/module.c graph/module.h \
  graph/opcodes.c graph/opcodes.def \
  graph/parse-body.c \
  graph/parse.c \
  graph/parser.h \
  graph/passing.c graph/passing.h \
  graph/print.c \
  graph/ranges.c graph/ranges.h \
  graph/scanner.c graph/scanner.h \
  graph/text.h \
  graph/trail.c graph/trail.h \
  graph/variable.c graph/variable.h \
  graph/verifier.h \
  graph/verify-analyses.c \
  graph/verify-memory.c \
  graph/verify-structure.c \
  graph/verify-types.c \
  graph/verify.c graph/verify.h \
  graph/wasm-ops.c graph/wasm-ops.h
