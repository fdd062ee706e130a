# GCC's own libgomp, in HOME/openmp: libgomp.a and include/omp.h.

EXTRA_DIST += runtime/openmp

if HAVE_GCC_SOURCE
gcc_libraries += gcc-libraries/openmp.stamp
gcc_library_files += openmp
endif

openmp_additions = $(addprefix $(srcdir)/runtime/openmp/,additions.mk \
  one-thread.c sys/syscall.h)

# Told of a Linux for which it has no assembly, it builds its locks on futexes.
# There is no device to offload to, and so no plugin to load.
openmp_configuration = ac_cv_target=arm-unknown-linux-musl \
  --enable-linux-futex ac_cv_lib_dl_dlsym=no --disable-werror \
  CPPFLAGS=-I../libgomp-ours

# Our __UINTPTR_MAX__ comes from the command line, so -pedantic would not excuse
# the enumerators of omp.h that are given it, as it does in a system header.
gcc-libraries/openmp.stamp: $(openmp_additions) | $(gcc_library_tools)
	$(AM_V_at)rm -rf gcc-libraries/libgomp-ours \
	  && cp -R $(srcdir)/runtime/openmp gcc-libraries/libgomp-ours \
	  && chmod -R u+w gcc-libraries/libgomp-ours
	$(AM_V_GEN)$(call configure_gcc_library,libgomp,$(openmp_configuration)) \
	  && echo 'include ../libgomp-ours/additions.mk' \
	    >> gcc-libraries/libgomp/Makefile
	+$(AM_V_at)$(call in_gcc_library,libgomp,$(MAKE) libgomp.la)
	$(AM_V_at)rm -rf $(home)/openmp && $(MKDIR_P) $(home)/openmp/include \
	  && sed 's/__UINTPTR_MAX__/~0UL/' gcc-libraries/libgomp/omp.h \
	    > $(home)/openmp/include/omp.h \
	  && cp gcc-libraries/libgomp/.libs/libgomp.a $(home)/openmp \
	  && touch $@
