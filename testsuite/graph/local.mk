check_PROGRAMS = testsuite/graph/properties testsuite/graph/unit

testsuite_graph_properties_SOURCES = \
  testsuite/graph/interpreter.c testsuite/graph/interpreter.h \
  testsuite/graph/properties.c \
  testsuite/graph/random-edits.c \
  testsuite/graph/random.c testsuite/graph/random.h

testsuite_graph_unit_SOURCES = \
  testsuite/graph/unit.c testsuite/graph/unit.h \
  testsuite/graph/unit-reordering.c \
  testsuite/graph/unit-unwinding.c \
  testsuite/graph/unit-updaters.c \
  testsuite/graph/unit-verifier.c

check-graph: bin/wasmopt $(check_PROGRAMS)
	@$(driver) graph $(ARGS)

# `make fuzz-graph ARGS=...` fuzzes the text parser with libFuzzer, starting
# from the text tests.  It needs clang and libclang-rt-dev.  The check
# of pointer arithmetic is off because <obstack.h> aligns from a null pointer.
FUZZ_CC = clang
fuzzed_sources = testsuite/graph/fuzz-text.c \
  $(filter support/%.c wasm/format/%.c graph/%.c passes/%.c, \
    $(libwasmopt_a_SOURCES))
CLEANFILES += fuzz-text

fuzz-text: $(fuzzed_sources)
	$(FUZZ_CC) -g -O1 -fsanitize=fuzzer,address,undefined \
	  -fno-sanitize=pointer-overflow -fno-sanitize-recover=all \
	  $(AM_CPPFLAGS) $^ -liberty -o $@

fuzz-graph: fuzz-text
	@$(driver) graph --write-cases fuzz-corpus
	./fuzz-text -max_len=4096 -timeout=10 fuzz-corpus \
	  $(or $(ARGS),-max_total_time=600)

.PHONY: check-graph fuzz-graph
