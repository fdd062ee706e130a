libwasmopt_a_SOURCES += \
  graph/alias.c graph/alias.h graph/escape.c \
  graph/builder.c graph/builder.h \
  graph/cfg.c \
  graph/clone.c graph/clone.h \
  graph/containers.h \
  graph/digraph.c graph/digraph.h \
  graph/dominators.c \
  graph/evaluate.c graph/evaluate.h \
  graph/function.c \
  graph/graph.h \
  graph/instruction.c \
  graph/known-bits.c graph/known-bits.h \
  graph/memory-ssa.c graph/memory-ssa.h graph/memory-walker.c \
  graph/module.c graph/module.h \
  graph/opcodes.c graph/opcodes.def graph/simd.def \
  graph/ranges.c graph/ranges.h \
  graph/parse.c graph/parse-body.c graph/parser.h \
  graph/scanner.c graph/scanner.h \
  graph/print.c graph/text.h \
  graph/variable.c graph/variable.h \
  graph/verify-memory.c \
  graph/verify.c graph/verify.h graph/verifier.h \
  graph/verify-analyses.c graph/verify-structure.c graph/verify-types.c
