# The tests of the linker that are not DejaGnu's.

check-links: all
	@$(driver) links $(ARGS)

# Half of these are from a pool with -flto.
check-links-sample: all
	@$(driver) links --seed 100 --count 40 $(ARGS)

check-last-release: all
	@$(driver) last_release $(ARGS)

linker_fuzzer_wraps = exit map_file write_file wo_lasting \
  _obstack_begin _obstack_newchunk
CLEANFILES += fuzz-linker

fuzz-linker: testsuite/link/fuzz-linker.c \
  $(filter %.c,$(link_liblink_a_SOURCES)) \
  $(filter-out testsuite/%,$(module_fuzzer_sources))
	$(AM_V_CCLD)$(build_module_fuzzer) $(linker_fuzzer_wraps:%=-Wl,--wrap=%)

# ARGS is the number of seconds.
check-fuzz-linker: all fuzz-linker
	@$(driver) fuzz_linker $(ARGS)

.PHONY: check-links check-links-sample check-last-release check-fuzz-linker
