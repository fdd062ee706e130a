EXTRA_DIST += bench

bench: all gcc-source/stamp
	@$(in_build_tree) python3 $(srcdir)/bench/compare.py $(ARGS)

bench-passes: all gcc-source/stamp
	@$(in_build_tree) python3 $(srcdir)/bench/ablate.py $(ARGS)

.PHONY: bench-passes bench
