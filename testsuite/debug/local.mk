# The driver reads the benchmarks as bench/builder.py does.
check-debugging: all gcc-source/bench.stamp
	@$(in_build_tree) sh -c 'PYTHONPATH="$$PYTHONPATH:$(abs_top_srcdir)/bench" \
	  python3 -m debugging "$$@"' - $(ARGS)

.PHONY: check-debugging
