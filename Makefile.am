# One non-recursive makefile; each folder adds its files in its local.mk.
#
# The build tree has bin/ and lib/wasmopt/ as an installed tree does, so the
# tools run uninstalled.  They look for their home, ../lib/wasmopt, from their
# own executable, which also lets an installed tree move.

home = lib/wasmopt
homedir = $(bindir)/../$(home)

# In place of autoconf's PACKAGE_* macros, which clash with GCC's own.
DEFS = -DWASMOPT_VERSION='"$(VERSION)"'

AM_CPPFLAGS = -I$(top_srcdir) -D_GNU_SOURCE
AM_CFLAGS = -std=gnu11 -Wall -Wextra -Wmissing-prototypes \
  -Wstrict-prototypes -fPIC -fvisibility=hidden
AM_CXXFLAGS = -Wall -Wextra -fPIC -fno-rtti -isystem $(GCC_PLUGIN_INCLUDE)

# Everything that works without GCC.
noinst_LIBRARIES = libwasmopt.a
libwasmopt_a_SOURCES =

home_PROGRAMS = wasmopt.so
wasmopt_so_SOURCES =
wasmopt_so_LDADD = libwasmopt.a -liberty

# The plugin refers to GCC weakly.  Another version, which lacks some of those
# symbols, can then load it far enough to be told how to rebuild it.
wasmopt_so_LINK = link () { \
    $(CXX) $(CXXFLAGS) -r -nostdlib -o wasmopt-whole.o "$$@" \
    && $(OBJCOPY) --wildcard -W '!wo_*' -W '!*wasmopt*' -W '*' wasmopt-whole.o \
    && $(CXX) $(CXXFLAGS) $(LDFLAGS) -shared -Wl,--no-as-needed \
      -Wl,--version-script=$(srcdir)/plugin/exports.map -o $@ wasmopt-whole.o; \
  }; link

$(home)/wasmopt.so: | wasmopt.so
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(LN_S) -f ../../wasmopt.so $@

# What the build tree's home holds.
home_files = $(home)/wasmopt.so
# The files and folders of it that are installed by copying them whole.
home_trees =
copy_to_home = $(AM_V_GEN)$(MKDIR_P) $(@D) && cp -f $< $@

# $(call unpack_gcc,PARTS) is the recipe for a stamp in gcc-source.
define unpack_gcc
@test -f "$(GCC_TARBALL)" || { echo "GCC's source was not found;" \
  "install the Debian package gcc-$(GCC_MAJOR)-source" >&2; exit 1; }
$(AM_V_GEN)$(MKDIR_P) $(@D) && tar -xf "$(GCC_TARBALL)" -C $(@D) \
  --strip-components=1 --wildcards --no-wildcards-match-slash \
  $(1:%='*/%') && touch $@
endef

bin_PROGRAMS =
home_DATA =
dist_home_DATA =
EXTRA_DIST = NEWS plugin/exports.map docs examples scripts \
  $(addprefix debian/,changelog clean control copyright rules source/format \
    wasmopt.lintian-overrides)
CLEANFILES = wasmopt-whole.o

include support/local.mk
include graph/local.mk
include passes/local.mk
include wasm/local.mk
include link/local.mk
include bindings/local.mk
include native/local.mk
include extract/local.mk
include gimple-bridge/local.mk
include plugin/local.mk
include host/local.mk
include tools/local.mk
include man/local.mk
include runtime/local.mk
include testsuite/local.mk
include bench/local.mk

doc_DATA = $(wildcard $(srcdir)/docs/*.md) docs/performance.svg NEWS
internalsdir = $(docdir)/internals
internals_DATA = $(wildcard $(srcdir)/docs/internals/*.md)
exampledir = $(docdir)/examples
example_DATA = examples/hello.c examples/hello.cc
fortranexampledir = $(exampledir)/fortran
fortranexample_DATA = examples/fortran/main.c examples/fortran/solve.f90
webexampledir = $(exampledir)/web
webexample_DATA = examples/web/index.html examples/web/main.js \
  examples/web/ripples.c

install-data-hook: $(home_files) $(gcc_libraries)
	$(MKDIR_P) "$(DESTDIR)$(homedir)"
	for name in $(home_trees); do \
	  rm -rf "$(DESTDIR)$(homedir)/$$name" \
	  && cp -R $(home)/$$name "$(DESTDIR)$(homedir)" \
	  && chmod -R a+rX "$(DESTDIR)$(homedir)/$$name" || exit; \
	done

# Automake removes files only, and these folders are ours alone.
uninstall-hook:
	rm -rf $(home_trees:%="$(DESTDIR)$(homedir)/%")
	for folder in "$(DESTDIR)$(homedir)" "$(DESTDIR)$(docdir)"; do \
	  test ! -d "$$folder" || find "$$folder" -type d -empty -delete || exit; \
	done

all-local: $(home_files) $(gcc_libraries)

clean-local: clean-libraries
	rm -rf $(home)
