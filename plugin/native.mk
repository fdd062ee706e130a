# The bare plugin's carrying of WebAssembly, and its tests.

libwasmopt_a_SOURCES += wasm/carried.c wasm/carried.h

wasmopt_so_SOURCES += \
  plugin/carry.cc \
  plugin/host-sizes.cc \
  plugin/native.cc \
  plugin/second-run.c plugin/second-run.h

bin_wasmopt_SOURCES += \
  tools/command-extract.c \
  tools/find-pieces.c tools/find-pieces.h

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
