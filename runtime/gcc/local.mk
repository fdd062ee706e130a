# The one way to build GCC's libraries: by their own configure and makefiles,
# from the source of the GCC in use, with our compiler as the cross compiler.
# docs/internals/libraries.md says how to add one.
#
# They take minutes, so a new plugin does not rebuild them: `make
# rebuild-libraries` does.

# The stamps of the libraries to build, and what they put in the home.
gcc_libraries =
gcc_library_files =
home_trees += $(gcc_library_files)

# Their configure scripts cannot work below a name with a space or the like, so
# the folder is then a link to a temporary one.
gcc-libraries/source.stamp:
	$(AM_V_at)case "$$(pwd -P)" in \
	  *[!-+./_[:alnum:]]*) rm -f $(@D) && $(LN_S) "$$(mktemp -d)" $(@D);; \
	esac
	$(AM_V_GEN)$(MKDIR_P) $(@D)/source $(@D)/libgcc \
	  && tar -xf "$(GCC_TARBALL)" -C $(@D)/source --strip-components=1 \
	    --wildcards --no-wildcards-match-slash --exclude='*/testsuite/*/*' \
	    $(gcc_library_sources:%='*/%') \
	  && $(call apply_gcc_updates,$(@D)/source) \
	  && $(LN_S) -f ../source/libgcc/gthr-posix.h $(@D)/libgcc/gthr-default.h \
	  && touch $@

# Debian's GCC may be the release with its branch's later fixes.  The package of
# the source has those even if its rules leave them out.
apply_gcc_updates = debian=$$(dirname "$(GCC_TARBALL)")/debian \
  && if grep -qs '^[[:space:]]*git-updates' "$$debian/rules.patch"; then \
    filterdiff -p2 -i 'libstdc++-v3/*' -i 'libgfortran/*' -i 'libgomp/*' \
      -x '*/testsuite/*' "$$debian/patches/git-updates.diff" > $1/updates.diff \
    && patch -sf -p2 -d $1 -i updates.diff; \
  fi

gcc_library_sources = compile config config-ml.in config.guess config.sub \
  depcomp install-sh libtool-ldflags ltmain.sh missing mkinstalldirs \
  move-if-change multilib.am gcc/BASE-VER gcc/DATESTAMP gcc/*.def gcc/*.h \
  gcc/gcov-io.c* gcc/fortran/*.h include libbacktrace libgcc libgfortran \
  libgomp libiberty libstdc++-v3

# What must exist before one is configured.
gcc_library_tools = gcc-libraries/source.stamp $(bin_PROGRAMS) wasmopt.so \
  $(home_files) $(home_DATA)

# $(call in_gcc_library,FOLDER,COMMAND) runs COMMAND in gcc-libraries/FOLDER,
# with its output in a log.  Variables of our command line stay out of it.
define in_gcc_library
( PATH="$$PWD/bin:$$PATH" MAKEFLAGS="$${MAKEFLAGS%%-- *}" CONFIG_SHELL=/bin/sh; \
  export PATH MAKEFLAGS CONFIG_SHELL; unset CONFIG_SITE DESTDIR; \
  $(MKDIR_P) gcc-libraries/$1 && cd -P gcc-libraries/$1 && $2 \
) >> gcc-libraries/$(subst /,-,$1).log 2>&1 \
|| { grep -v ^libtool: gcc-libraries/$(subst /,-,$1).log | tail -n 30; exit 1; }
endef

# Without SIMD, so that they suit programs built either way.
GCC_LIBRARY_FLAGS = -O2 -mno-simd128 -w

# $(call configure_gcc_library,NAME,ARGUMENTS[,SOURCE]) configures afresh, from
# the folder NAME of the source, or SOURCE.  `make install` then fills
# gcc-libraries/NAME/installed.
define configure_gcc_library
rm -rf gcc-libraries/$1 gcc-libraries/$1.log \
&& $(call in_gcc_library,$1,"$$(dirname "$$PWD")/source/$(or $3,$1)/configure" \
  --build=x86_64-linux-gnu --host=wasm32-wasi --prefix="$$PWD/installed" \
  --disable-shared --disable-multilib --disable-nls --disable-symvers \
  --disable-dependency-tracking --disable-option-checking \
  CC=wasm32-wasi-gcc CXX='wasm32-wasi-gcc -nostdinc++' \
  CPP='wasm32-wasi-gcc -E' CXXCPP='wasm32-wasi-gcc -nostdinc++ -E' \
  LD=wasm32-wasi-ld AR=wasm32-wasi-ar RANLIB=wasm32-wasi-ranlib \
  NM=wasm32-wasi-nm CFLAGS='$(GCC_LIBRARY_FLAGS)' \
  CXXFLAGS='$(GCC_LIBRARY_FLAGS)' CPPFLAGS= LDFLAGS= LIBS= $2)
endef

rebuild-libraries: clean-libraries
	@$(MAKE) --no-print-directory all

clean-libraries:
	test ! -h gcc-libraries || rm -rf "$$(readlink gcc-libraries)"
	rm -rf gcc-libraries $(gcc_library_files:%=$(home)/%)

.PHONY: rebuild-libraries clean-libraries
