# The tests of the module reader and optimiser; docs/internals/optimiser.md
# describes them.

check-modules: bin/wasmopt
	@$(driver) modules $(ARGS) && $(driver) malformed

check-modules-standard: bin/wasmopt
	@$(driver) modules --standard $(ARGS)

check-encodings: all
	@$(driver) conversions $(ARGS)

check-agreement: bin/wasmopt
	@$(driver) agreement $(ARGS)

check-random-modules: bin/wasmopt
	@$(driver) modules --random $(or $(ARGS),100)

check-torture-opt: all gcc-source/stamp
	@$(driver) torture --through opt --through stripped $(ARGS)

# The first target fuzzes the reader, and the second the optimiser behind it.
module_fuzzer_sources = testsuite/modules/fuzz-module.c \
  $(filter %.c,$(filter-out native/%,$(libwasmopt_a_SOURCES)))
build_module_fuzzer = $(FUZZ_CC) -g -O1 -fsanitize=fuzzer,address,undefined \
  -fno-sanitize=pointer-overflow -fno-sanitize-recover=all \
  $(DEFS) -I. $(AM_CPPFLAGS) $^ -liberty -o $@
CLEANFILES += fuzz-reader fuzz-optimizer

fuzz-reader: $(filter testsuite/% support/% wasm/format/% wasm/module/%, \
  $(module_fuzzer_sources))
	$(AM_V_CCLD)$(build_module_fuzzer)

fuzz-optimizer: $(module_fuzzer_sources)
	$(AM_V_CCLD)$(build_module_fuzzer) -DOPTIMIZE

# ARGS is the number of seconds.
check-fuzz-reader check-fuzz-optimizer: check-fuzz-%: fuzz-%
	@$(driver) fuzz_modules $< $(ARGS)

.PHONY: check-modules check-modules-standard check-encodings check-agreement \
  check-random-modules check-torture-opt check-fuzz-reader check-fuzz-optimizer
