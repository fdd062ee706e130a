EXTRA_DIST += bench

bench: all gcc-source/stamp
	@$(in_build_tree) python3 $(srcdir)/bench/compare.py $(ARGS)

.PHONY: bench
