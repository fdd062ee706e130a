# Beside bin/, so that it finds the home as the commands there do.
check_PROGRAMS += libexec/build-modules
libexec_build_modules_SOURCES = testsuite/wast/build-modules.c

# `make check-wast WAST_DIR=FOLDER` runs the scripts there in place of ours.
check-wast: all libexec/build-modules
	@$(driver) wast $(ARGS)

.PHONY: check-wast
