# GCC's own libstdc++, in HOME/c++: its headers, libstdc++.a, and in
# no-exceptions/ a build that does not throw.

EXTRA_DIST += runtime/c++

if BUILD_CXX
gcc_libraries += gcc-libraries/c++.stamp $(home)/c++/libwasmopt-javascript.a
gcc_library_files += c++
endif

cxx_build = gcc-libraries/libstdc++-v3
cxx_headers = $(wildcard $(srcdir)/runtime/c++/bits/*.h)
cxx_additions = $(wildcard $(addprefix $(srcdir)/runtime/c++/,*.c *.cc *.h)) \
  $(srcdir)/runtime/c++/additions.mk $(srcdir)/runtime/posix/nearest-locale.h

# libstdc++ knows no WASI.  Told of musl, from which wasi-libc descends, it
# takes its generic parts and finds the rest by link tests.
cxx_configuration = ac_cv_host=wasm32-unknown-linux-musl \
  --with-gxx-include-dir="$$PWD/installed/include" --enable-clocale=generic \
  --enable-libstdcxx-time=yes --disable-linux-futex --disable-libstdcxx-pch \
  --disable-libstdcxx-visibility --disable-libstdcxx-filesystem-ts \
  --disable-libstdcxx-backtrace

# Its locks are those of bits/gthr-default.h, which has these two for them.
cxx_configuration += ac_cv_type_pthread_rwlock_t=no \
  glibcxx_cv_PTHREAD_COND_CLOCKWAIT=yes glibcxx_cv_PTHREAD_MUTEX_CLOCKLOCK=yes

$(cxx_build)/configured.stamp: | $(gcc_library_tools)
	$(AM_V_GEN)$(call configure_gcc_library,libstdc++-v3,$(cxx_configuration)) \
	  && find $(@D)/libsupc++ $(@D)/src -name Makefile -exec sed -i \
	    '$$ainclude $$(glibcxx_builddir)/ours/runtime/c++/additions.mk' {} + \
	  && touch $@

# The makefiles know nothing of headers or flags, so new ones rebuild all.
$(cxx_build)/headers.stamp: $(cxx_build)/configured.stamp $(cxx_headers) \
  $(filter %.h %.mk,$(cxx_additions))
	$(AM_V_GEN)find $(@D)/ -name '*.lo' -delete \
	  && cp --remove-destination $(cxx_headers) $(@D)/include/wasm32-wasi/bits \
	  && touch $@

$(cxx_build)/built.stamp: $(cxx_build)/headers.stamp $(cxx_additions)
	$(AM_V_at)$(MKDIR_P) $(@D)/ours && ours=$$(realpath $(@D)/ours) \
	  && cd $(srcdir) && cp -pf --parents $(cxx_additions:$(srcdir)/%=%) "$$ours"
	+$(AM_V_GEN)$(call in_gcc_library,libstdc++-v3,$(MAKE) -C libsupc++ \
	  && $(MAKE) -C src) && touch $@

# The second build starts as a copy, less the objects that throw or catch.
gcc-libraries/c++.stamp: $(cxx_build)/built.stamp
	+$(AM_V_GEN)rm -rf $(cxx_build)-no-exceptions $(cxx_build)/installed \
	  && cp -a $(cxx_build) $(cxx_build)-no-exceptions \
	  && $(call in_gcc_library,libstdc++-v3-no-exceptions, \
	    grep -rl --include='*.o' -e __cpp_exception -e __cxa_throw \
	      -e __cxa_rethrow libsupc++ src | sed 's/o$$/lo/' | xargs rm -f \
	    && $(MAKE) -C libsupc++ no_exceptions=-fno-exceptions \
	    && $(MAKE) -C src no_exceptions=-fno-exceptions)
	+$(AM_V_at)$(call in_gcc_library,libstdc++-v3,$(MAKE) -C include install \
	  && $(MAKE) -C libsupc++ install-data)
	$(AM_V_at)rm -rf $(home)/c++ && $(MKDIR_P) $(home)/c++/no-exceptions \
	  && cp -R $(cxx_build)/installed/include $(home)/c++ \
	  && cp -R $(home)/c++/include/wasm32-wasi/. $(home)/c++/include \
	  && rm -r $(home)/c++/include/wasm32-wasi \
	  && cp $(cxx_build)/src/.libs/libstdc++.a $(home)/c++ \
	  && cp $(cxx_build)-no-exceptions/src/.libs/libstdc++.a \
	    $(home)/c++/no-exceptions \
	  && touch $@

# What a link for JavaScript adds.
$(home)/c++/libwasmopt-javascript.a: runtime/c++/javascript/boundary.cc \
  gcc-libraries/c++.stamp
	$(AM_V_CXX)bin/wasm32-wasi-g++ $(RUNTIME_CFLAGS) -c $< -o $(@:.a=.o) \
	  && rm -f $@ && $(LLVM_AR) rcs $@ $(@:.a=.o) && rm $(@:.a=.o)
