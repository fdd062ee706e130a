# Beside bin/, so that it finds the home as the commands there do.
check_PROGRAMS += libexec/build-modules
libexec_build_modules_SOURCES = testsuite/wast/build-modules.c

check-dejagnu: libexec/build-modules

# `make check-wast WAST_DIR=FOLDER` runs the scripts there in place of ours.
check-wast:
	@$(MAKE) --no-print-directory check-dejagnu ARGS="$(or $(ARGS),wast.exp)"

.PHONY: check-wast
