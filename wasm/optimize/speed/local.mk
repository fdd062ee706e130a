libwasmopt_a_SOURCES += \
  wasm/optimize/speed/direct-calls.c \
  wasm/optimize/speed/hints.c \
  wasm/optimize/speed/inline-small.c \
  wasm/optimize/speed/resume.c wasm/optimize/speed/resume.h \
  wasm/optimize/speed/short-bulk.c \
  wasm/optimize/speed/sites.c wasm/optimize/speed/sites.h \
  wasm/optimize/speed/speed.h \
  wasm/optimize/speed/split-cold.c \
  wasm/optimize/speed/tier-up.c
