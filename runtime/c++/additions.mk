# What WASI needs of libstdc++.  Each of its makefiles ends by including this.

ours = $(glibcxx_builddir)/ours/runtime/c++
EXTRA_CXX_FLAGS += -I$(glibcxx_builddir)/ours $(no_exceptions) $(adjustment)

# Sources that stay as they are, with a header of ours before them.

fs_ops.lo cow-fs_ops.lo: adjustment = -include $(ours)/permissions.h
floating_from_chars.lo: adjustment = -include $(ours)/narrow-from-chars.h
codecvt_members.lo ctype_members.lo: \
  adjustment = -include $(ours)/facet-locale.h
localename.lo: adjustment = -include $(ours)/locale-variables.h

# These two builtins are about a machine's registers.
eh_personality.lo: adjustment = '-D__builtin_eh_return_data_regno(n)=(n)' \
  '-D__builtin_extend_pointer(p)=(_Unwind_Word) (p)'

# Every program that can throw has the demangler, for std::terminate's message.
cp-demangle.lo: CFLAGS += -Os

# Objects that come from a source of ours.

compile_our_cxx = $(LTCXXCOMPILE) -std=gnu++17 -fimplicit-templates -c $< -o $@
compile_our_c = $(LIBTOOL) --tag CC --mode=compile $(CC) $(CFLAGS) \
  -I$(glibcxx_builddir)/ours -c $< -o $@

c++locale.lo: $(ours)/named-locales.cc
	$(compile_our_cxx)
ctype_configure_char.lo: $(ours)/ctype.cc
	$(compile_our_cxx)
atexit_thread.lo: $(ours)/thread-locals.c
	$(compile_our_c)
ifdef no_exceptions
vterminate.lo: $(ours)/plain-terminate.cc
	$(compile_our_cxx)
endif

# runtime/rt/guards.c has the guards of local statics, for C's driver too.
libsupc__convenience_la_OBJECTS := \
  $(filter-out guard.lo,$(libsupc__convenience_la_OBJECTS))

ifeq ($(subdir),src)
added = from-chars.lo uncaught.lo unwind.lo
libstdc___la_OBJECTS += $(added)
libstdc++.la: $(added)
endif

from-chars.lo: adjustment = -fno-exceptions
from-chars.lo uncaught.lo: %.lo: $(ours)/%.cc
	$(compile_our_cxx)
unwind.lo: $(ours)/unwind.c
	$(compile_our_c)

# libstdc++ edits this object's assembly.  We link a definition into it.
cxx11-ios_failure-lt.s:
	touch $@
cxx11-ios_failure.lo: cxx11-ios_failure.cc $(ours)/ios-failure.c
	$(LTCXXCOMPILE) -c $< -o $@
ifndef no_exceptions
	$(CC) -r $(ours)/ios-failure.c cxx11-ios_failure.o -o joined
	mv joined cxx11-ios_failure.o
endif

.DELETE_ON_ERROR:
