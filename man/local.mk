# The manual pages.  help2man makes most of them from what --help prints.

subcommands := $(shell sed -n 's/^  { "\([a-z]*\)", command_.*/\1/p' \
  $(srcdir)/tools/wasmopt.c)
subcommand_pages = $(subcommands:%=man/wasmopt-%.1)
compiler_aliases = $(patsubst %,man/wasm32-wasi-%.1,cc c++ cpp g++ gfortran)
utility_aliases = $(patsubst %,man/wasm32-wasi-%.1,ar nm objdump pkg-config \
  ranlib strip)

man1_MANS = man/wasmopt.1 man/wasm32-wasi-gcc.1 man/wasm32-wasi-ld.1 \
  $(subcommand_pages) $(compiler_aliases) $(utility_aliases)
dist_man1_MANS = man/wasm32-wasi-binutils.1
CLEANFILES += $(man1_MANS)
EXTRA_DIST += man/see-also.h2m

comma = ,

# $(call help_page,COMMAND,OPTION,SUMMARY)
help_page = $(AM_V_GEN)$(MKDIR_P) $(@D) && $(HELP2MAN) --no-info \
  --version-string=$(VERSION) --source='wasmopt $(VERSION)' \
  --include=$(srcdir)/man/see-also.h2m --help-option='$2' --name="$3" \
  --output=$@ bin/$1

man/wasmopt.1: bin/wasmopt
	$(call help_page,wasmopt,--help,run and transform WebAssembly modules)

man/wasm32-wasi-gcc.1: bin/wasm32-wasi-gcc
	$(call help_page,$(<F),--target-help,compile C$(comma) C++ and Fortran to WebAssembly)

man/wasm32-wasi-ld.1: bin/wasm32-wasi-ld
	$(call help_page,$(<F),--target-help,link WebAssembly objects)

$(subcommand_pages): man/wasmopt-%.1: bin/wasmopt
	$(call help_page,wasmopt,$* --help,$$($< --help | sed -n 's/^  $*  *//p')) \
	  && sed -i 's/^\.TH WASMOPT/&-\U$*/; s/^wasmopt\( \\- \)/wasmopt-$*\1/' $@

$(compiler_aliases):
	$(AM_V_GEN)$(MKDIR_P) $(@D) && echo .so man1/wasm32-wasi-gcc.1 > $@

$(utility_aliases):
	$(AM_V_GEN)$(MKDIR_P) $(@D) && echo .so man1/wasm32-wasi-binutils.1 > $@
