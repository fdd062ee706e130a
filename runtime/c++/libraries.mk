# Makes HOME/c++/include, HOME/c++/libstdc++.a, and in no-exceptions/ a build
# that does not throw.  local.mk runs this in the build directory.
#
# libstdc++'s configure knows no WASI host, and its answers depend only on
# wasi-libc, so bits/os_defines.h here gives them.

ours = $(top)/runtime/c++
gcc = gcc-source
source = $(gcc)/libstdc++-v3
headers = $(home)/c++/include
objects = cxx-objects
builds = usual no-exceptions
archives = $(addprefix $(home)/c++/,libstdc++.a no-exceptions/libstdc++.a)

say = $(if $(filter 1,$(V)),,@echo "  $1 $@";)

all: $(archives)
.PHONY: all
.DELETE_ON_ERROR:
.SECONDEXPANSION:

# The headers.

top_headers = include/std/* include/c_global/* \
  $(addprefix include/,backward bits debug experimental ext pstl tr1 tr2) \
  $(addprefix include/c_compatibility/,complex.h fenv.h math.h stdatomic.h \
    stdlib.h tgmath.h) \
  $(addprefix libsupc++/,compare cxxabi.h exception initializer_list new \
    typeinfo)
bits_headers = include/precompiled/* \
  $(addprefix libsupc++/,atomic_lockfree_defines.h cxxabi_forced.h \
    cxxabi_init_exception.h exception.h exception_defines.h exception_ptr.h \
    hash_bytes.h nested_exception.h) \
  $(addprefix config/os/generic/,ctype_base.h ctype_inline.h \
    error_constants.h) \
  $(addprefix config/cpu/generic/,atomic_word.h cpu_defines.h \
    cxxabi_tweaks.h opt/bits/opt_random.h) \
  $(addprefix config/locale/generic/,c++locale_internal.h \
    messages_members.h time_members.h)

# The blanks in the template of c++config.h.
blanks = __GLIBCXX__=$(file <$(gcc)/gcc/DATESTAMP) \
  _GLIBCXX_RELEASE=$(firstword $(subst ., ,$(file <$(gcc)/gcc/BASE-VER))) \
  _GLIBCXX_INLINE_VERSION=0 _GLIBCXX_HAVE_ATTRIBUTE_VISIBILITY=0 \
  _GLIBCXX_EXTERN_TEMPLATE=1 _GLIBCXX_USE_DUAL_ABI=1 \
  _GLIBCXX_USE_CXX11_ABI=1 _GLIBCXX_USE_ALLOCATOR_NEW=1
fill_blank = -e 's/define $(word 1,$1) *$$/& $(word 2,$1)/'

config = $(headers)/bits/c++config.h

$(config): $(wildcard $(ours)/bits/*.h)
	$(call say,GEN     )rm -rf $(headers) && mkdir -p $(headers) \
	  && cp -R $(top_headers:%=$(source)/%) $(headers) \
	  && cp $(bits_headers:%=$(source)/%) $^ $(@D) \
	  && cp $(source)/config/cpu/generic/opt/ext/opt_random.h $(headers)/ext \
	  && cp $(source)/include/backward/hash_map \
	    $(source)/include/backward/hash_set $(headers)/ext \
	  && cp $(source)/config/io/basic_file_stdio.h $(@D)/basic_file.h \
	  && cp $(source)/config/io/c_io_stdio.h $(@D)/c++io.h \
	  && cp $(source)/config/locale/generic/c_locale.h $(@D)/c++locale.h \
	  && cp $(source)/config/allocator/new_allocator_base.h \
	    $(@D)/c++allocator.h \
	  && : > $(@D)/largefile-config.h \
	  && sed $(foreach blank,$(blanks),$(call fill_blank,$(subst =, ,$(blank)))) \
	    -e 's/define _GLIBCXX_USE_FLOAT128/undef _GLIBCXX_USE_FLOAT128/' \
	    -e 's/#undef _GLIBCXX_VERBOSE_ASSERT/#define _GLIBCXX_VERBOSE_ASSERT 1/' \
	    -e '$$a#endif' $(@D)/c++config > $@ \
	  && rm $(@D)/c++config

# The sources.  Left out is what serves only old binaries, OpenMP, other
# processors, the old ABI of std::string, or a libc with less mathematics.
# Exceptions and locales use that old string inside, so it stays itself.
# thread-locals.c here replaces atexit_thread.cc, and named-locales.cc replaces
# c_locale.cc.

left_out = %/atexit_arm.cc %/eh_arm.cc %/eh_tm.cc %/vtv_stubs.cc \
  %/atexit_thread.cc %/c_locale.cc \
  $(foreach folder,c++98 c++11,$(source)/src/$(folder)/compatibility-%) \
  %-aux.cc %-aux-2.cc %/list_associated.cc %/list_associated-2.cc \
  %/concept-inst.cc %/parallel_settings.cc %/futex.cc \
  %/math_stubs_float.cc %/math_stubs_long_double.cc \
  %/cow-fstream-inst.cc %/cow-sstream-inst.cc %/cow-istream-string.cc \
  %/cow-string-io-inst.cc %/cow-wstring-io-inst.cc $(source)/src/c++17/cow-%

folders = src/c++17 src/c++11 src/c++20 src/c++98 config/locale/generic \
  libsupc++
sources = $(filter-out $(left_out), \
  $(wildcard $(folders:%=$(source)/%/*.cc)) \
  $(source)/config/io/basic_file_stdio.cc)

# These facets exist once for each kind of string.
old_facets = $(addsuffix _members-old, \
  $(addprefix config/locale/generic/,collate messages monetary numeric))

# And these convert between char and wchar_t.
wide_facets = $(addprefix config/locale/generic/,codecvt_members ctype_members)

names = $(sources:$(source)/%.cc=%) $(old_facets) cp-demangle \
  ours/ctype ours/from-chars ours/named-locales ours/thread-locals \
  ours/uncaught ours/unwind

source_of = $(strip \
  $(if $(filter ours/%,$1),$(wildcard $(1:ours/%=$(ours)/%.c*)), \
  $(if $(filter cp-demangle,$1),$(gcc)/libiberty/$1.c, \
  $(source)/$(1:%-old=%).cc)))

# Their flags.

each = $(foreach build,$(builds),$(1:%=$(objects)/$(build)/%.o))

# CXX_LIBRARY_FLAGS is for make's command line.
common_flags = -O2 -mno-simd128 -w -I$(top) -I$(gcc)/libgcc \
  -I$(source)/libsupc++ -I$(gcc)/include $(CXX_LIBRARY_FLAGS)
templates = -fno-implicit-templates

$(call each,libsupc++/% ours/ctype ours/from-chars ours/named-locales \
  ours/uncaught): language = -std=gnu++17
$(call each,src/c++98/% config/%): language = -std=gnu++98
$(call each,src/c++11/% config/locale/generic/ctype_members): \
  language = -std=gnu++11
$(call each,src/c++17/%): language = -std=gnu++17
$(call each,src/c++20/%): language = -std=gnu++20
$(call each,src/c++98/locale_init src/c++98/localename src/c++11/codecvt \
  src/c++11/limits): language = -std=gnu++11 -fchar8_t

$(call each,src/c++17/% src/c++20/% src/c++11/hashtable_c++0x \
  $(old_facets) cp-demangle ours/%): templates =

$(call each,$(old_facets)): flags = -D_GLIBCXX_USE_CXX11_ABI=0
$(call each,src/c++17/fs_%): flags = -include $(ours)/permissions.h
$(call each,src/c++17/floating_from_chars): flags = \
  -include $(ours)/narrow-from-chars.h
$(call each,$(wide_facets)): flags = -include $(ours)/facet-locale.h
$(call each,src/c++98/localename): flags = -include $(ours)/locale-variables.h
$(call each,ours/from-chars): flags = -fno-exceptions
$(call each,cp-demangle): flags = -DIN_GLIBCPP_V3 -DHAVE_STDLIB_H \
  -DHAVE_STRING_H -DHAVE_LIMITS_H -DHAVE_ALLOCA_H
# These two builtins are about a machine's registers.
$(call each,libsupc++/eh_personality): flags = \
  '-D__builtin_eh_return_data_regno(n)=(n)' \
  '-D__builtin_extend_pointer(p)=(_Unwind_Word) (p)'

$(call each,ours/uncaught ours/unwind): $(ours)/runtime.h
$(call each,$(wide_facets)): $(ours)/facet-locale.h
$(call each,src/c++98/localename): $(ours)/locale-variables.h
$(call each,src/c++17/floating_from_chars): $(ours)/narrow-from-chars.h
$(call each,src/c++17/fs_dir src/c++17/fs_ops src/c++17/fs_path): \
  $(ours)/permissions.h

compile = bin/wasm32-wasi-gcc $(common_flags) $(language) $(templates) \
  $(flags) -c $(call source_of,$*) -o $@

$(objects)/usual/%.o: $$(call source_of,$$*) $(config)
	$(call say,CXX     )mkdir -p $(@D) && $(compile)

# As one member, the two are always loaded together.
$(objects)/usual/src/c++11/cxx11-ios_failure.o: $(objects)/usual/%.o: \
  $(ours)/ios-failure.c $(config)
	$(call say,CXX     )mkdir -p $(@D) && $(filter-out -c,$(compile)) -r $<

# The usual object serves unless it throws or catches.
$(objects)/no-exceptions/%.o: $(objects)/usual/%.o
	$(call say,CXX     )mkdir -p $(@D) \
	  && if grep -q -e __cpp_exception -e __cxa_throw -e __cxa_rethrow $<; \
	    then $(compile) -fno-exceptions; else cp $< $@; fi

$(word 1,$(archives)): $(names:%=$(objects)/usual/%.o)
$(word 2,$(archives)): $(names:%=$(objects)/no-exceptions/%.o)

# Appending keeps members of the same name from different folders.
$(archives):
	$(call say,AR      )mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $^
