# Not the folder by its name, which is also that of a target.
EXTRA_DIST += $(wildcard $(srcdir)/bench/*)

gcc-source/bench.stamp: gcc-source/stamp
	$(call unpack_gcc,include libdecnumber libiberty)

bench: all gcc-source/bench.stamp
	@$(in_build_tree) python3 $(srcdir)/bench/compare.py $(ARGS)
	@$(if $(ARGS),,$(MAKE) --no-print-directory bench-native)

bench-native: all gcc-source/bench.stamp
	@$(in_build_tree) python3 $(srcdir)/bench/native.py $(ARGS)

bench-passes: all gcc-source/bench.stamp
	@$(in_build_tree) python3 $(srcdir)/bench/ablate.py $(ARGS)

bench-exceptions: all
	@$(in_build_tree) python3 $(srcdir)/bench/could_throw.py $(ARGS)

bench-fortran: all
	@$(in_build_tree) python3 $(srcdir)/bench/fortran.py $(ARGS)

bench-linking: all
	@$(in_build_tree) python3 $(srcdir)/bench/linking.py $(ARGS)

bench-threads: all
	@$(in_build_tree) python3 $(srcdir)/bench/parallel.py $(ARGS)

bench-bindings: all
	@$(in_build_tree) node $(srcdir)/bench/bindings/measure.mjs

.PHONY: bench-bindings

bench-libc: all
	@$(in_build_tree) python3 $(srcdir)/bench/libc.py $(ARGS)

bench-sanitizers: all gcc-source/bench.stamp
	@$(in_build_tree) python3 $(srcdir)/bench/sanitizers.py $(ARGS)

.PHONY: bench-threads bench-sanitizers bench bench-fortran bench-exceptions bench-libc bench-linking bench-native bench-passes
