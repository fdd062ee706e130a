# The link step's work on whole programs.

libwasmopt_a_SOURCES += wasm/object-notes.c wasm/object-notes.h

bin_wasm32_wasi_ld_SOURCES += \
  tools/link-formats.c \
  tools/link-inputs.h \
  tools/link-lto.c \
  tools/link-objects.c \
  tools/link-resolve.c \
  tools/link-units.c tools/link-units.h \
  tools/link-whole.c tools/link-whole.h

check-intrinsics: all
	@$(driver) intrinsics $(ARGS)

check-torture-lto: all gcc-source/stamp
	@$(driver) torture --flags=-flto $(ARGS)

.PHONY: check-intrinsics check-torture-lto
