# The test suites; docs/internals/testing.md describes them.
# `make check-SUITE ARGS=...` runs one, and hands it the arguments.

EXTRA_DIST += testsuite

# Automake also copies what `make check` built in a folder of that name.
dist-hook:
	cd "$(distdir)" && rm -f $(check_PROGRAMS) && find testsuite -depth \
	  \( -name '*.o' -o -name .dirstamp -o -name .deps \) -exec rm -r {} +

in_build_tree = PATH="$(abs_builddir)/bin:$$PATH" \
  WASMOPT_BUILD="$(abs_builddir)" PYTHONDONTWRITEBYTECODE=1 \
  PYTHONPATH="$(abs_top_srcdir)/testsuite/drivers"
driver = $(in_build_tree) python3 -m

quick_suites = browser graph modules dejagnu wast abi layouts exceptions \
  intrinsics sse long-double encodings libc-state
generators = vectors restrict literals

check-local:
	@MAKE="$(MAKE)" $(srcdir)/testsuite/run-suites.sh $(quick_suites) torture \
	  bare-sample nesting-sample links-sample file-operations-sample \
	  $(generators:%=%-sample)

check-full: all
	@MAKE="$(MAKE)" $(srcdir)/testsuite/run-suites.sh $(quick_suites) \
	  torture-levels torture-compile csmith $(generators) zlib nesting engines \
	  libiberty gnulib board $(gcc_versions) packages systems \
	  bare-torture bare-levels bare-csmith debugging \
	  endurance exceptions-standard nesting-standard torture-lto vectoriser \
	  modules-standard random-modules torture-opt agreement fuzz-reader \
	  headers file-operations gcc-dg g++-dg libstdc++ gcov tree-prof \
	  npm gfortran-dg sse-levels gcc-sse \
	  gcc-sanitizers g++-sanitizers false-reports \
	  libgomp-c libgomp-c++ libgomp-fortran libstdc++-threads threads \
	  random-scripts torture-native scaling links last-release fuzz-linker

check-dejagnu: all libexec/build-modules
	@$(in_build_tree) $(srcdir)/testsuite/run-dejagnu.sh $(ARGS)

check-abi check-csmith check-layouts check-scaling: check-%: all
	@$(driver) $* $(ARGS)

check-long-double: all
	@$(driver) long_double $(ARGS)

check-file-operations: all
	@$(driver) file_operations $(ARGS)

check-file-operations-sample: all
	@$(driver) file_operations --count 40 $(ARGS)

.PHONY: check-file-operations check-file-operations-sample

check-torture: all gcc-source/stamp
	@$(driver) torture $(ARGS)

check-torture-levels: all gcc-source/stamp
	@$(driver) torture -O0 -O1 -O2 -O3 -Os $(ARGS)

check-torture-compile: all gcc-source/stamp
	@$(driver) torture --compile $(or $(ARGS),-O0 -O2 -O3)

check-false-reports: all gcc-source/stamp
	@$(driver) false_reports $(ARGS)

.PHONY: check-false-reports

check-zlib: all gcc-source/stamp
	@$(driver) minigzip $(ARGS)

.PHONY: check-full check-dejagnu check-abi check-csmith check-scaling \
  check-torture check-torture-levels check-torture-compile check-zlib \
  check-layouts check-long-double

check-endurance check-engines check-exceptions check-nesting: check-%: all
	@$(driver) $* $(ARGS)

check-exceptions-standard check-nesting-standard: check-%-standard: all
	@$(driver) $* --standard $(ARGS)

check-exceptions check-exceptions-standard: gcc-source/stamp

check-nesting-sample: all
	@$(driver) nesting --count 250 $(ARGS)

.PHONY: check-endurance check-engines check-exceptions check-nesting \
  check-exceptions-standard check-nesting-sample check-nesting-standard

$(generators:%=check-%): check-%: all
	@$(driver) $* $(ARGS)

$(generators:%=check-%-sample): check-%-sample: all
	@$(driver) $* --count 40 $(ARGS)

.PHONY: $(generators:%=check-%) $(generators:%=check-%-sample)

# The tests, their harness, zlib, and the scripts that zlib's configure finds
# above itself.
gcc_source_parts = gcc/BASE-VER \
  $(addprefix gcc/testsuite/,gcc.c-torture gcc.dg g++.dg/eh \
    g++.old-deja/g++.eh lib) \
  zlib compile config.guess config.sub config-ml.in depcomp install-sh \
  ltmain.sh missing mkinstalldirs

gcc-source/stamp:
	$(call unpack_gcc,$(gcc_source_parts))

distclean-local:
	rm -rf gcc-source csmith-cache engines test-results wabt *-corpus \
	  $(gcc_versions) gcc-*-conda packages-cache gnulib-source \
	  gnulib-source.log last-release projects bundler js-tools web-example

include testsuite/graph/local.mk
include testsuite/modules/local.mk
include testsuite/link/local.mk
include testsuite/wast/local.mk
include testsuite/debug/local.mk

check-random-scripts: all libexec/build-modules
	@$(driver) random_scripts $(ARGS)

check-torture-native: all gcc-source/stamp
	@$(driver) torture --through native $(ARGS)

.PHONY: check-random-scripts check-torture-native

check-bare-torture: all gcc-source/stamp
	@$(driver) bare torture $(ARGS)

check-bare-levels: all gcc-source/stamp
	@$(driver) bare torture -O0 -Og -O1 -O3 -Os --every 5 --unaided \
	  --flags=-g $(ARGS)

check-bare-sample: all gcc-source/stamp
	@$(driver) bare torture -O0 -O2 --every 12 --unaided --flags=-g $(ARGS)

check-bare-csmith: all
	@$(driver) bare csmith $(ARGS)

.PHONY: check-bare-torture check-bare-levels check-bare-sample \
  check-bare-csmith

check-intrinsics: all
	@$(driver) intrinsics $(ARGS)

check-torture-lto: all gcc-source/stamp
	@$(driver) torture --flags=-flto $(ARGS)

.PHONY: check-intrinsics check-torture-lto

# The suites that install, package or rebuild the tools.

# $(call run_example,BINDIR)
run_example = folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT \
  && cp $(srcdir)/examples/hello.* "$$folder" && cd "$$folder" \
  && "$1/wasm32-wasi-gcc" -O2 hello.c \
  && "$1/wasmopt" run a.out you | grep '^Hello, you, from 32-bit'
if BUILD_CXX
run_example += && "$1/wasm32-wasi-g++" -O2 hello.cc \
  && "$1/wasmopt" run a.out | grep '^Hello, whoever you are'
endif

installcheck-local:
	$(call run_example,$(DESTDIR)$(bindir))

check-example: all
	@$(call run_example,$(abs_builddir)/bin)
	@$(MKDIR_P) test-results && echo 'PASS: hello.c' > test-results/example.sum

check-browser check-packages check-systems: check-%: all
	@$(driver) $* $(ARGS)

check-browser: gcc-source/stamp

check-npm: all
	@bash -c '. "$$0" && install_from_npm "$$@"' $(abs_srcdir)/scripts/common.sh \
	  "$(abs_builddir)/bundler" vite@6.4.1 typescript@5.9.3
	@$(driver) npm $(ARGS)

.PHONY: check-npm

gcc_versions = $(addprefix gcc-,11 12 13 14 15 16)

$(gcc_versions:%=check-%): check-gcc-%: all gcc-source/board-stamp
	@$(driver) versions $* $(ARGS)

check-board: all gcc-source/stamp gcc-source/board-stamp
	@$(driver) board $(ARGS)

gcc_suites = check-gcc-dg check-g++-dg check-libstdc++ check-gcc-sanitizers \
  check-g++-sanitizers check-libstdc++-threads

$(gcc_suites): check-%: all gcc-source/suites-stamp
	@$(driver) gcc_suites $* $(ARGS)

check-gfortran-dg: all gcc-source/fortran-stamp
	@$(driver) gcc_suites gfortran-dg $(ARGS)

gcc-source/fortran-stamp: gcc-source/board-stamp
	$(call unpack_gcc,gcc/testsuite/gfortran.dg gcc/testsuite/gfortran.fortran-torture)

check-headers: all
	@$(driver) headers $(ARGS)

gcc-source/suites-stamp: gcc-source/board-stamp
	$(call unpack_gcc,gcc/testsuite/g++.dg libstdc++-v3/testsuite)

.PHONY: $(gcc_suites) check-gfortran-dg check-headers

check-libgomp-c check-libgomp-c++ check-libgomp-fortran: check-%: all \
  gcc-source/libgomp-stamp
	@$(driver) gcc_suites $* $(ARGS)

# Each of GCC's harnesses looks in the folders that have its name.
gcc-source/libgomp-stamp: testsuite/config/libgomp.exp gcc-source/board-stamp
	$(call unpack_gcc,libgomp/testsuite libgomp/libgomp_g.h \
	  include/gomp-constants.h)
	$(AM_V_at)for tool in gcc g++ gfortran; do \
	  folder=$(@D)/gcc/testsuite/$$tool.libgomp && rm -rf $$folder \
	  && $(MKDIR_P) $$folder \
	  && cp -R $< $(@D)/libgomp/testsuite/libgomp.* $$folder \
	  && rm $$folder/*/*.exp || exit; \
	done

check-threads: all
	@$(driver) threads $(ARGS)

check-libc-state: all
	@$(driver) libc_state $(ARGS)

.PHONY: check-libgomp-c check-libgomp-c++ check-libgomp-fortran check-threads \
  check-libc-state

check-gcov check-tree-prof: check-%: all gcc-source/profiles-stamp
	@$(driver) profiles $* $(ARGS)

gcc-source/profiles-stamp: gcc-source/suites-stamp
	$(call unpack_gcc,gcc/testsuite/gcc.misc-tests)

.PHONY: check-gcov check-tree-prof

check-sse: all
	@$(driver) sse $(ARGS)

check-sse-levels: all
	@$(driver) sse -O0 -O1 -O3 -Os --immediates 24 $(ARGS)

check-gcc-sse: all gcc-source/sse-stamp gcc-source/board-stamp
	@$(driver) gcc_sse $(ARGS)

gcc-source/sse-stamp: | gcc-source/stamp
	$(call unpack_gcc,gcc/testsuite/gcc.target/i386)

.PHONY: check-sse check-sse-levels check-gcc-sse

check-vectoriser: all gcc-source/board-stamp
	@$(driver) vectoriser $(ARGS)

.PHONY: check-vectoriser

gcc-source/board-stamp: | gcc-source/stamp
	$(call unpack_gcc,$(addprefix gcc/testsuite/,c-c++-common config))

.PHONY: check-board check-browser check-example check-packages check-systems \
  $(gcc_versions:%=check-%)

# Other people's projects, built and tested as their own instructions say.

check-libiberty: all gcc-source/libiberty-stamp
	@$(driver) projects libiberty $(ARGS)

check-gnulib: all gnulib-source/stamp
	@$(driver) projects gnulib $(ARGS)

gcc-source/libiberty-stamp: | gcc-source/stamp
	$(call unpack_gcc,libiberty include)

gnulib_modules = regex crypto/sha256 base64 qsort_r avltree-list hash \
  vasprintf strtod memmem count-one-bits intprops mktime

gnulib-source/stamp:
	$(AM_V_GEN)rm -rf $(@D) && gnulib-tool --create-testdir --dir=$(@D) \
	  $(gnulib_modules) > gnulib-source.log 2>&1 && touch $@

.PHONY: check-libiberty check-gnulib
