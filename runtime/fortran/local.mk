# GCC's own libgfortran, in HOME/fortran.  The compiler is given that folder
# with -B, so it finds the modules in finclude/ and the header in include/.

EXTRA_DIST += runtime/fortran

if BUILD_FORTRAN
gcc_libraries += gcc-libraries/fortran.stamp gcc-libraries/omp_lib.stamp
gcc_library_files += fortran
endif

fortran_build = gcc-libraries/libgfortran
fortran_additions = $(wildcard $(addprefix $(srcdir)/runtime/fortran/,*.c *.h)) \
  $(addprefix $(srcdir)/runtime/,fortran/additions.mk formats/formats.h \
    formats/print.h)

# Told of musl, from which wasi-libc descends, it refers to threads' functions
# strongly.  wasm32-wasi-gfortran would refuse to run before it is built.
fortran_configuration = ac_cv_host=wasm32-unknown-linux-musl \
  GFORTRAN=wasm32-wasi-gcc FCFLAGS='$(GCC_LIBRARY_FLAGS)' \
  --disable-libquadmath-support

# This has the IEEE modules built, over fpu-target.h.
fortran_configuration += have_feenableexcept=yes

# Messages are never translated, and this would link the reading of locales.
fortran_configuration += ac_cv_func_strerror_l=no

$(fortran_build)/configured.stamp: | $(gcc_library_tools)
	$(AM_V_GEN)$(call configure_gcc_library,libgfortran,$(fortran_configuration)) \
	  && echo 'include ours/runtime/fortran/additions.mk' >> $(@D)/Makefile \
	  && touch $@

gcc-libraries/fortran.stamp: $(fortran_build)/configured.stamp \
  $(fortran_additions)
	$(AM_V_at)$(MKDIR_P) $(fortran_build)/ours \
	  && ours=$$(realpath $(fortran_build)/ours) && cd $(srcdir) \
	  && cp -pf --parents $(fortran_additions:$(srcdir)/%=%) "$$ours"
	+$(AM_V_GEN)$(call in_gcc_library,libgfortran,$(MAKE) wasi-sources \
	  && $(MAKE) wasi-files)
	$(AM_V_at)$(MKDIR_P) $(home)/fortran \
	  && cp -R $(fortran_build)/installed/. $(home)/fortran && touch $@

# libgomp's configure has written these two for our sizes.
gcc-libraries/omp_lib.stamp: gcc-libraries/openmp.stamp
	$(AM_V_GEN)$(MKDIR_P) $(home)/fortran/finclude \
	  && cp gcc-libraries/libgomp/omp_lib.h $(home)/fortran/finclude \
	  && bin/wasm32-wasi-gcc -cpp -fopenmp -fsyntax-only \
	    -J$(home)/fortran/finclude gcc-libraries/libgomp/omp_lib.f90 && touch $@
