# GCC's own libsupc++ and libstdc++, built by our compiler.  Their list of
# files is known only once they are unpacked, so libraries.mk is run apart.
#
# They take minutes, so a new plugin does not rebuild them: `make rebuild-cxx`
# does.

EXTRA_DIST += runtime/c++

cxx_source_parts = gcc/BASE-VER gcc/DATESTAMP include libgcc/unwind-pe.h \
  libiberty/cp-demangle.c libiberty/cp-demangle.h \
  $(addprefix libstdc++-v3/,config include libsupc++ src) \
  gcc/testsuite/g++.dg/eh gcc/testsuite/g++.old-deja/g++.eh

gcc-source/cxx-stamp:
	$(call unpack_gcc,$(cxx_source_parts))

if BUILD_CXX
cxx_libraries = cxx-libraries
cxx_install = install-cxx
endif

cxx-libraries: gcc-source/cxx-stamp bin/wasm32-wasi-gcc wasmopt.so \
  $(home_files)
	@$(MAKE) --no-print-directory -r -f $(srcdir)/runtime/c++/libraries.mk \
	  top="$(top_srcdir)" home=$(home) AR="$(LLVM_AR)" V=$(V)

rebuild-cxx: clean-cxx
	@$(MAKE) --no-print-directory cxx-libraries

clean-cxx:
	rm -rf cxx-objects $(home)/c++

install-cxx: cxx-libraries
	$(MKDIR_P) "$(DESTDIR)$(homedir)"
	cp -R $(home)/c++ "$(DESTDIR)$(homedir)"
	chmod -R a+rX "$(DESTDIR)$(homedir)/c++"

install-data-hook: $(cxx_install)

uninstall-cxx:
	rm -rf "$(DESTDIR)$(homedir)/c++"

.PHONY: cxx-libraries rebuild-cxx clean-cxx install-cxx uninstall-cxx
