EXTRA_DIST += bench

bench: all gcc-source/stamp
	@$(in_build_tree) python3 $(srcdir)/bench/compare.py $(ARGS)

bench-passes: all gcc-source/stamp
	@$(in_build_tree) python3 $(srcdir)/bench/ablate.py $(ARGS)

bench-exceptions: all
	@$(in_build_tree) python3 $(srcdir)/bench/could_throw.py $(ARGS)

.PHONY: bench bench-exceptions bench-passes
