AC_INIT([wasmopt], [0.2.0])
AC_CONFIG_SRCDIR([support/bytes.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability -Wno-override
  tar-ustar])
AM_SILENT_RULES([yes])

dnl WASMOPT_MISSING(WHAT, PACKAGE)
AC_DEFUN([WASMOPT_MISSING],
  [AC_MSG_ERROR([$1 was not found; install the Debian package $2])])

dnl WASMOPT_PROGRAM(VARIABLE, NAMES, PACKAGE, DESCRIPTION)
dnl Record the full path of a program that the installed tools run.
AC_DEFUN([WASMOPT_PROGRAM],
  [AC_ARG_VAR([$1], [$4])
   AC_PATH_PROGS([$1], [$2])
   AS_IF([test -z "$$1"], [WASMOPT_MISSING([$2], [$3])])])

dnl WASMOPT_PATH(VARIABLE, DEFAULT, SUFFIX, PACKAGE, DESCRIPTION)
dnl Record a file or folder, after checking that VARIABLE + SUFFIX exists.
AC_DEFUN([WASMOPT_PATH],
  [AC_ARG_VAR([$1], [$5])
   AC_MSG_CHECKING([for $5])
   AS_IF([test -z "$$1"], [$1=$2])
   AC_MSG_RESULT([$$1])
   AS_IF([test ! -f "$$1$3"], [WASMOPT_MISSING([$$1$3], [$4])])])

dnl WASMOPT_IS_DRIVER(PATH)
dnl A cache or distributor that poses as GCC would not see the plugin, which only
dnl our specs file names, and would hand back objects from an older one.
AC_DEFUN([WASMOPT_IS_DRIVER],
  [{ basename "`realpath $1`" | grep gcc >/dev/null; }])

AC_ARG_VAR([PLUGIN_GCC], [the GCC that the plugin is built for])
AC_MSG_CHECKING([for the GCC to plug into])
wasmopt_names=${PLUGIN_GCC:-gcc-12 gcc-11 gcc}
AS_CASE([$PLUGIN_GCC], [*/*],
  [PLUGIN_GCC=`realpath -s "$PLUGIN_GCC"`],
  [PLUGIN_GCC=
   AC_PATH_PROGS_FEATURE_CHECK([PLUGIN_GCC], [$wasmopt_names],
     [AS_IF([WASMOPT_IS_DRIVER(["$ac_path_PLUGIN_GCC"])],
        [PLUGIN_GCC=$ac_path_PLUGIN_GCC ac_path_PLUGIN_GCC_found=:])], [:])])
AC_MSG_RESULT([${PLUGIN_GCC:-none}])
AS_IF([test ! -x "$PLUGIN_GCC"], [WASMOPT_MISSING([$wasmopt_names], [gcc-12])])
AS_IF([WASMOPT_IS_DRIVER(["$PLUGIN_GCC"])], [],
  [AC_MSG_ERROR([PLUGIN_GCC must be GCC itself, and $PLUGIN_GCC is not])])
AC_SUBST([GCC_MAJOR], [`"$PLUGIN_GCC" -dumpversion | cut -d. -f1`])
AS_CASE([`"$PLUGIN_GCC" -dumpmachine`:$GCC_MAJOR],
  [x86_64-*linux*:1[[126]]], [],
  [x86_64-*linux*:1[[3-9]]],
  [AC_MSG_WARN([wasmopt is tested with GCC 11, 12 and 16, not $GCC_MAJOR])],
  [AC_MSG_ERROR([$PLUGIN_GCC is not GCC 11 or later for x86-64 Linux])])

AC_CHECK_PROGS([CC], [gcc gcc-12])
AC_CHECK_PROGS([CXX], [g++ g++-12])
AS_IF([test -z "$CXX"], [WASMOPT_MISSING([g++], [g++])])
AC_PROG_CC
AC_PROG_CXX
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
AC_CHECK_TOOL([OBJCOPY], [objcopy])

WASMOPT_PATH([GCC_PLUGIN_INCLUDE],
  [`"$PLUGIN_GCC" -print-file-name=plugin`/include], [/gcc-plugin.h],
  [gcc-$GCC_MAJOR-plugin-dev], [the plugin headers of GCC])
WASMOPT_PATH([GCC_INCLUDE], [`"$PLUGIN_GCC" -print-file-name=include`],
  [/stddef.h], [libgcc-$GCC_MAJOR-dev], [the freestanding headers of GCC])
AC_CHECK_HEADER([gmp.h], [], [WASMOPT_MISSING([gmp.h], [libgmp-dev])])
AC_CHECK_LIB([iberty], [pex_init], [:],
  [WASMOPT_MISSING([libiberty], [libiberty-dev])])

WASMOPT_PROGRAM([LLVM_AR], [llvm-ar], [llvm], [the archiver of LLVM])
WASMOPT_PROGRAM([LLVM_RANLIB], [llvm-ranlib], [llvm], [the ranlib of LLVM])
WASMOPT_PROGRAM([LLVM_NM], [llvm-nm], [llvm], [the nm of LLVM])
WASMOPT_PROGRAM([LLVM_OBJDUMP], [llvm-objdump], [llvm], [the objdump of LLVM])
WASMOPT_PROGRAM([LLVM_SYMBOLIZER], [llvm-symbolizer], [llvm],
  [the symbolizer of LLVM])
WASMOPT_PROGRAM([LLVM_STRIP], [llvm-strip], [llvm], [the strip of LLVM])
WASMOPT_PROGRAM([HELP2MAN], [help2man], [help2man], [the maker of manual pages])
AC_ARG_VAR([NODE], [Node.js 18 or later; without it, modules run as native code])
AC_PATH_PROG([NODE], [node])

WASMOPT_PATH([WASI_INCLUDE], [/usr/include/wasm32-wasi], [/stdio.h],
  [wasi-libc], [the headers of wasi-libc])
WASMOPT_PATH([WASI_LIB], [/usr/lib/wasm32-wasi], [/libc.a],
  [wasi-libc], [the libraries of wasi-libc])
WASMOPT_PATH([COMPILER_RT],
  [`echo /usr/lib/llvm-14/lib/clang/14.*/lib/wasi/libclang_rt.builtins-wasm32.a`],
  [], [libclang-rt-14-dev-wasm32], [the wasm32 helpers of compiler-rt])

AC_ARG_VAR([GCC_TARBALL],
  [the source of GCC, from which tests and benchmarks take programs])
: "${GCC_TARBALL:=/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz}"

AC_ARG_VAR([PLUGIN_GXX], [the g++ that goes with PLUGIN_GCC])
AS_IF([test -z "$PLUGIN_GXX"],
  [PLUGIN_GXX=`echo "$PLUGIN_GCC" | sed 's/\(.*\)gcc/\1g++/'`])
AC_ARG_ENABLE([cxx],
  [AS_HELP_STRING([--disable-cxx], [do not build the C++ libraries])])
AC_MSG_CHECKING([whether to build the C++ libraries])
AS_IF([test "$enable_cxx" = no], [AC_MSG_RESULT([no])],
  [test "$GCC_MAJOR" != 12],
  [AS_IF([test "$enable_cxx" = yes],
     [AC_MSG_ERROR([the C++ libraries are GCC 12's, and need GCC 12])])
   AC_MSG_RESULT([no: they need GCC 12])],
  [test -f "$GCC_TARBALL" && test -x "$PLUGIN_GXX"],
  [enable_cxx=yes
   AC_MSG_RESULT([yes])],
  [test "$enable_cxx" = yes],
  [WASMOPT_MISSING([$GCC_TARBALL or g++-12], [gcc-12-source or g++-12])],
  [AC_MSG_RESULT([no: they need the Debian packages gcc-12-source and g++-12])])
AM_CONDITIONAL([BUILD_CXX], [test "$enable_cxx" = yes])

AC_CONFIG_FILES([Makefile support/paths.h])
AC_OUTPUT
