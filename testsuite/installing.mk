# The suites that install, package or rebuild the tools.

# $(call run_example,BINDIR)
run_example = folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT \
  && cp $(srcdir)/examples/hello.c "$$folder" && cd "$$folder" \
  && "$1/wasm32-wasi-gcc" -O2 hello.c \
  && "$1/wasmopt" run a.out you | grep '^Hello, you, from 32-bit'

installcheck-local:
	$(call run_example,$(DESTDIR)$(bindir))

check-example: all
	@$(call run_example,$(abs_builddir)/bin)
	@$(MKDIR_P) test-results && echo 'PASS: hello.c' > test-results/example.sum

check-browser check-packages: check-%: all
	@$(driver) $* $(ARGS)

check-gcc-11 check-gcc-16: check-gcc-%: all gcc-source/stamp
	@$(driver) versions $* $(ARGS)

check-board: all gcc-source/stamp gcc-source/board-stamp
	@$(driver) board $(ARGS)

gcc_suites = check-gcc-dg check-g++-dg check-libstdc++

$(gcc_suites): check-%: all gcc-source/suites-stamp
	@$(driver) gcc_suites $* $(ARGS)

check-headers: all
	@$(driver) headers $(ARGS)

gcc-source/suites-stamp: gcc-source/board-stamp
	$(call unpack_gcc,gcc/testsuite/g++.dg libstdc++-v3/testsuite)

.PHONY: $(gcc_suites) check-headers

check-vectoriser: all gcc-source/board-stamp
	@$(driver) vectoriser $(ARGS)

.PHONY: check-vectoriser

gcc-source/board-stamp: | gcc-source/stamp
	$(call unpack_gcc,$(addprefix gcc/testsuite/,c-c++-common config gcc.dg))

distclean-installing:
	rm -rf gcc-11 gcc-16 gcc-16-conda packages-cache

.PHONY: check-board check-browser check-example check-gcc-11 check-gcc-16 \
  check-packages distclean-installing
