check_PROGRAMS = testsuite/graph/properties

testsuite_graph_properties_SOURCES = \
  testsuite/graph/interpreter.c testsuite/graph/interpreter.h \
  testsuite/graph/properties.c \
  testsuite/graph/random-edits.c \
  testsuite/graph/random.c testsuite/graph/random.h

check-graph: bin/wasmopt $(check_PROGRAMS)
	@$(driver) graph $(ARGS)

.PHONY: check-graph
