bin_PROGRAMS += bin/wasmopt bin/wasm32-wasi-gcc bin/wasm32-wasi-g++ \
  bin/wasm32-wasi-cpp bin/wasm32-wasi-ld bin/wasm32-wasi-nm \
  bin/wasm32-wasi-objdump bin/wasm32-wasi-pkg-config bin/wasm32-wasi-strip \
  bin/wasm32-wasi-ar bin/wasm32-wasi-ranlib bin/wasm32-wasi-gfortran

noinst_LIBRARIES += tools/libtools.a
tools_libtools_a_SOURCES = \
  tools/help.c tools/help.h \
  tools/llvm-writer.c tools/llvm-writer.h \
  tools/options.c tools/options.h
LDADD = tools/libtools.a libwasmopt.a -liberty

bin_wasmopt_SOURCES = \
  tools/wasmopt.c \
  tools/commands.h \
  tools/command-extract.c \
  tools/command-native.c \
  tools/command-opt.c \
  tools/command-run.c \
  tools/command-verify.c \
  tools/graph-file.c tools/graph-file.h
bin_wasmopt_LDADD = host/wasi/inheritance.o $(LDADD)

bin_wasm32_wasi_gcc_SOURCES = tools/wasm32-wasi-gcc.c

bin_wasm32_wasi_g___SOURCES = tools/wasm32-wasi-gcc.c
bin_wasm32_wasi_g___CPPFLAGS = $(AM_CPPFLAGS) -DDRIVES_CXX=true

bin_wasm32_wasi_gfortran_SOURCES = tools/wasm32-wasi-gcc.c
bin_wasm32_wasi_gfortran_CPPFLAGS = $(AM_CPPFLAGS) -DDRIVES_FORTRAN=true

bin_wasm32_wasi_cpp_SOURCES = tools/wasm32-wasi-gcc.c
bin_wasm32_wasi_cpp_CPPFLAGS = $(AM_CPPFLAGS) -DDRIVES_CPP=true

bin_wasm32_wasi_ar_SOURCES = tools/wasm32-wasi-ar.c

bin_wasm32_wasi_ranlib_SOURCES = tools/wasm32-wasi-ar.c
bin_wasm32_wasi_ranlib_CPPFLAGS = $(AM_CPPFLAGS) -DUTILITY=PATH_LLVM_RANLIB

bin_wasm32_wasi_strip_SOURCES = tools/wasm32-wasi-binutils.c

bin_wasm32_wasi_nm_SOURCES = tools/wasm32-wasi-binutils.c
bin_wasm32_wasi_nm_CPPFLAGS = $(AM_CPPFLAGS) -DUTILITY=PATH_LLVM_NM

bin_wasm32_wasi_objdump_SOURCES = tools/wasm32-wasi-binutils.c
bin_wasm32_wasi_objdump_CPPFLAGS = $(AM_CPPFLAGS) -DUTILITY=PATH_LLVM_OBJDUMP

bin_wasm32_wasi_pkg_config_SOURCES = tools/wasm32-wasi-pkg-config.c

bin_wasm32_wasi_ld_SOURCES = tools/wasm32-wasi-ld.c
bin_wasm32_wasi_ld_LDADD = link/liblink.a $(LDADD)

# ccache knows a compiler by the one file that it runs.  So that file holds a
# digest of the others that decide what it makes.
nodist_bin_wasm32_wasi_gcc_SOURCES = tools/digest.c
nodist_bin_wasm32_wasi_g___SOURCES = tools/digest.c
nodist_bin_wasm32_wasi_gfortran_SOURCES = tools/digest.c
CLEANFILES += tools/digest.c

tools/digest.c: wasmopt.so plugin/target/wasm32-wasi.specs
	$(AM_V_GEN)$(MKDIR_P) $(@D) && printf 'const char digest[] %s = "%s";\n' \
	  '__attribute__ ((used))' "$$(cat $^ | sha256sum)" > $@

# Of GCC's headers we offer only these, which hides those for x86.
gcc_headers = $(notdir $(wildcard $(addprefix $(GCC_INCLUDE)/, \
  float.h gcov.h iso646.h limits.h stdalign.h stdarg.h stdatomic.h stdbool.h \
  stdckdint.h stdcountof.h stddef.h stdint-gcc.h stdint.h stdnoreturn.h \
  sanitizer syslimits.h varargs.h)))
# And these under -msse, after runtime/include/x86.
gcc_x86_headers = $(addsuffix intrin.h,mm xmm emm pmm tmm smm nmm mwait popcnt) \
  mm_malloc.h

# $(call make_links,BINDIR,HOME)
define make_links
$(MKDIR_P) "$1" "$2/gcc-include/x86" \
  && $(LN_S) -f wasm32-wasi-gcc "$1/wasm32-wasi-cc" \
  && $(LN_S) -f wasm32-wasi-g++ "$1/wasm32-wasi-c++" \
  && $(LN_S) -f "$(LLVM_SYMBOLIZER)" "$2/llvm-symbolizer" \
  && $(LN_S) -f $(gcc_headers:%="$(GCC_INCLUDE)/%") "$2/gcc-include" \
  && $(LN_S) -f $(gcc_x86_headers:%="$(GCC_INCLUDE)/%") "$2/gcc-include/x86"
endef
linked_tools = $(addprefix wasm32-wasi-,cc c++)

home_files += $(home)/links.stamp
CLEANFILES += $(linked_tools:%=bin/%)

$(home)/links.stamp: config.status tools/local.mk
	$(AM_V_GEN)$(call make_links,bin,$(home)) && touch $@

install-data-local: install-system-links
	$(call make_links,$(DESTDIR)$(bindir),$(DESTDIR)$(homedir))

uninstall-local: uninstall-system-links
	rm -f $(linked_tools:%="$(DESTDIR)$(bindir)/%") \
	  "$(DESTDIR)$(homedir)/llvm-symbolizer" \
	  $(gcc_headers:%="$(DESTDIR)$(homedir)/gcc-include/%") \
	  $(gcc_x86_headers:%="$(DESTDIR)$(homedir)/gcc-include/x86/%")

# A build for another GCC goes into a prefix of its own, below the usual one.
# Its drivers are linked into the usual bin, as wasm32-wasi-gcc-14 and so on.
beside = $(prefix)/lib/wasmopt-$(GCC_MAJOR)
drivers = $(filter %-gcc %-g++ %-cpp %-gfortran,$(notdir $(bin_PROGRAMS)))

install-beside:
	$(MAKE) install prefix="$(beside)" exec_prefix="$(beside)" \
	  bindir="$(beside)/bin" datarootdir="$(beside)/share"
	$(MKDIR_P) "$(DESTDIR)$(bindir)"
	for driver in $(drivers); do \
	  ln -sfr "$(DESTDIR)$(beside)/bin/$$driver" \
	    "$(DESTDIR)$(bindir)/$$driver-$(GCC_MAJOR)" || exit; \
	done

uninstall-beside:
	rm -rf "$(DESTDIR)$(beside)" \
	  $(drivers:%="$(DESTDIR)$(bindir)/%-$(GCC_MAJOR)")

.PHONY: install-beside uninstall-beside

include tools/build-systems/local.mk
include tools/dejagnu/local.mk
