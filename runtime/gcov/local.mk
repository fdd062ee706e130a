# GCC's own libgcov.a, which writes the counts of --coverage and of
# -fprofile-generate.

EXTRA_DIST += runtime/gcov

if HAVE_GCC_SOURCE
gcc_libraries += gcc-libraries/gcov.stamp
gcc_library_files += libgcov.a
endif

gcov_headers = $(wildcard $(srcdir)/runtime/gcov/*.h)

# It is a part of libgcc, whose configure wants a processor that it knows.  The
# choice matters only to the other parts, and to the fragments left out here.
gcov_configuration = ac_cv_host=moxie-unknown-elf --disable-decimal-float
gcov_variables = gcc_objdir=gcc tmake_file= libgcc_tm_file= \
  libgcc_tm_defines= LIBGCC2_DEBUG_CFLAGS= GCC_CFLAGS=-DGTHREAD_USE_WEAK=0 \
  thread_header=gthr-posix.h AR_CREATE_FOR_TARGET='wasm32-wasi-ar rc'

# The folder gcc stands in for the compiler's build.  The version of the
# format is the second word of any file of notes.
gcc-libraries/gcov.stamp: $(gcov_headers) | $(gcc_library_tools)
	$(AM_V_GEN)$(call configure_gcc_library,libgcov,$(gcov_configuration),libgcc) \
	  && $(MKDIR_P) $(@D)/libgcov/gcc && cp $(gcov_headers) $(@D)/libgcov/gcc
	$(AM_V_at)$(call in_gcc_library,libgcov,cd gcc && : > libgcc.mvars \
	  && : > empty.c && wasm32-wasi-gcc -ftest-coverage -c empty.c \
	  && version=$$(od -An -j4 -N4 -tx4 empty.gcno | tr -d ' ') \
	  && echo "#define GCOV_VERSION 0x$${version}u" | tee gcov-iov.h > version.h)
	+$(AM_V_at)$(call in_gcc_library,libgcov,rm -f gthr-default.h \
	  && $(MAKE) $(gcov_variables) libgcc_tm.h gthr-default.h \
	  && $(MAKE) $(gcov_variables) libgcov.a) \
	  && cp $(@D)/libgcov/libgcov.a $(home) && touch $@
