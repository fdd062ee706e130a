AC_INIT([wasmopt], [0.2.0])
AC_CONFIG_SRCDIR([support/bytes.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability -Wno-override
  tar-ustar])
AM_SILENT_RULES([yes])

dnl WASMOPT_MISSING(WHAT, PACKAGE, [VARIABLE])
AC_DEFUN([WASMOPT_MISSING],
  [AC_MSG_ERROR([$1 was not found; install the Debian package $2[]m4_ifval(
     [$3], [[, or give configure $3=PATH]])])])

dnl WASMOPT_PROGRAM(VARIABLE, NAMES, PACKAGE, DESCRIPTION)
dnl Record the full path of a program that the installed tools run.
AC_DEFUN([WASMOPT_PROGRAM],
  [AC_ARG_VAR([$1], [$4])
   AC_PATH_PROGS([$1], [$2])
   AS_IF([test -z "$$1"], [WASMOPT_MISSING([$2], [$3], [$1])])])

dnl WASMOPT_FIND(VARIABLE, PLACES, SUFFIX, DESCRIPTION)
dnl Unless it is given, VARIABLE is the first of PLACES that has SUFFIX.
AC_DEFUN([WASMOPT_FIND],
  [AC_ARG_VAR([$1], [$4])
   AC_MSG_CHECKING([for $4])
   for wasmopt_place in $2; do
     AS_IF([test -z "$$1" && test -f "$wasmopt_place$3"], [$1=$wasmopt_place])
   done
   AS_IF([test -n "$$1"], [$1=`realpath -ms "$$1"`])
   AC_MSG_RESULT([${$1:-none}])])

dnl WASMOPT_PATH(VARIABLE, PLACES, SUFFIX, PACKAGE, DESCRIPTION)
dnl The same, for what we cannot do without.
AC_DEFUN([WASMOPT_PATH],
  [WASMOPT_FIND([$1], [$2], [$3], [$5])
   AS_IF([test -z "$$1"], [WASMOPT_MISSING([$5], [$4], [$1])],
     [test ! -f "$$1$3"], [WASMOPT_MISSING([$$1$3], [$4], [$1])])])

dnl WASMOPT_IS_DRIVER(PATH)
dnl A cache or distributor that poses as GCC would not see the plugin, which only
dnl our specs file names, and would hand back objects from an older one.
AC_DEFUN([WASMOPT_IS_DRIVER],
  [{ basename "`realpath $1`" | grep gcc >/dev/null; }])

AC_ARG_VAR([PLUGIN_GCC], [the GCC that the plugin is built for])
AC_MSG_CHECKING([for the GCC to plug into])
wasmopt_name=${PLUGIN_GCC:-gcc}
AS_CASE([$PLUGIN_GCC], [*/*],
  [PLUGIN_GCC=`realpath -s "$PLUGIN_GCC"`],
  [PLUGIN_GCC=
   AC_PATH_PROGS_FEATURE_CHECK([PLUGIN_GCC], [$wasmopt_name],
     [AS_IF([WASMOPT_IS_DRIVER(["$ac_path_PLUGIN_GCC"])],
        [PLUGIN_GCC=$ac_path_PLUGIN_GCC ac_path_PLUGIN_GCC_found=:])], [:])])
AC_MSG_RESULT([${PLUGIN_GCC:-none}])
AS_IF([test ! -x "$PLUGIN_GCC"],
  [WASMOPT_MISSING([$wasmopt_name], [gcc], [PLUGIN_GCC])])
AS_IF([WASMOPT_IS_DRIVER(["$PLUGIN_GCC"])], [],
  [AC_MSG_ERROR([PLUGIN_GCC must be GCC itself, and $PLUGIN_GCC is not])])
AC_SUBST([GCC_MAJOR], [`"$PLUGIN_GCC" -dumpversion | cut -d. -f1`])
dnl This name still means the same when the system's default changes.
AS_IF([test "$PLUGIN_GCC" -ef "$PLUGIN_GCC-$GCC_MAJOR"],
  [PLUGIN_GCC=$PLUGIN_GCC-$GCC_MAJOR])
AS_IF([echo | "$PLUGIN_GCC" -mx32 -mlong-double-128 -fsyntax-only -xc - \
         2>&AS_MESSAGE_LOG_FD && test "$GCC_MAJOR" -ge 11], [],
  [AC_MSG_ERROR([$PLUGIN_GCC is not GCC 11 or later for x86-64 Linux])])
AS_IF([test "$GCC_MAJOR" -gt 16],
  [AC_MSG_WARN([wasmopt is tested with GCC 11 to 16, not $GCC_MAJOR])])

AC_CHECK_PROGS([CC], [gcc gcc-$GCC_MAJOR])
AC_CHECK_PROGS([CXX], [g++ g++-$GCC_MAJOR])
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
  ["`"$PLUGIN_GCC" -print-file-name=plugin`/include"], [/gcc-plugin.h],
  [gcc-$GCC_MAJOR-plugin-dev], [the folder of the plugin headers of GCC])
WASMOPT_PATH([GCC_INCLUDE], ["`"$PLUGIN_GCC" -print-file-name=include`"],
  [/stddef.h], [libgcc-$GCC_MAJOR-dev], [the folder of the freestanding headers of GCC])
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

AC_ARG_VAR([WASI_SYSROOT], [the folder that has the include and lib of wasi-libc])
: "${WASI_SYSROOT:=/usr}"
WASMOPT_PATH([WASI_INCLUDE], ["$WASI_SYSROOT/include/wasm32-wasi" \
  "$WASI_SYSROOT/include/wasm32-wasip1"], [/stdio.h],
  [wasi-libc], [the folder of the headers of wasi-libc in WASI_SYSROOT])
WASMOPT_PATH([WASI_LIB], ["$WASI_SYSROOT/lib/wasm32-wasi" \
  "$WASI_SYSROOT/lib/wasm32-wasip1"], [/libc.a],
  [wasi-libc], [the folder of the libraries of wasi-libc in WASI_SYSROOT])

dnl Beside LLVM's tools, or where the WASI SDK keeps it beside its sysroot.
wasmopt_llvm=`realpath "$LLVM_AR"`
wasmopt_helpers='lib/clang/*/lib/wasi/libclang_rt.builtins-wasm32.a'
WASMOPT_PATH([COMPILER_RT], ["${wasmopt_llvm%/bin/*}"/$wasmopt_helpers \
  "$WASI_SYSROOT"/../../$wasmopt_helpers \
  "$WASI_SYSROOT"/../../lib/clang/*/lib/wasm32-*-wasip1/libclang_rt.builtins.a],
  [], [libclang-rt-dev-wasm32], [the archive of the wasm32 helpers of compiler-rt])

dnl The tests take their programs from any version, but libraries need this one.
WASMOPT_FIND([GCC_TARBALL], [/usr/src/gcc-$GCC_MAJOR/gcc-*.tar.*], [],
  [the tarball of the source of GCC])
AS_IF([test -n "$GCC_TARBALL" && test ! -f "$GCC_TARBALL"],
  [WASMOPT_MISSING([$GCC_TARBALL], [gcc-$GCC_MAJOR-source], [GCC_TARBALL])])
AS_CASE([`tar -tf "$GCC_TARBALL" 2>/dev/null | sed 1q`],
  [gcc-$GCC_MAJOR.* | gcc-$GCC_MAJOR-*], [have_gcc_source=yes],
  [have_gcc_source=no
   AC_MSG_WARN([without the source of GCC $GCC_MAJOR, its libraries are left out;
install the Debian package gcc-$GCC_MAJOR-source, or give configure GCC_TARBALL=PATH])])
AM_CONDITIONAL([HAVE_GCC_SOURCE], [test "$have_gcc_source" = yes])

AC_ARG_VAR([PLUGIN_GXX], [the g++ that goes with PLUGIN_GCC])
AS_IF([test -z "$PLUGIN_GXX"],
  [PLUGIN_GXX=`echo "$PLUGIN_GCC" | sed 's/\(.*\)gcc/\1g++/'`])
AC_ARG_ENABLE([cxx],
  [AS_HELP_STRING([--disable-cxx], [do not build the C++ libraries])])
AC_MSG_CHECKING([whether to build the C++ libraries])
AS_IF([test "$enable_cxx" = no], [AC_MSG_RESULT([no])],
  [test "$have_gcc_source" = yes && test -x "$PLUGIN_GXX"],
  [enable_cxx=yes
   AC_MSG_RESULT([yes])],
  [test "$enable_cxx" != yes],
  [AC_MSG_RESULT([no: they need $PLUGIN_GXX and the source of GCC $GCC_MAJOR])],
  [test "$have_gcc_source" = yes],
  [WASMOPT_MISSING([$PLUGIN_GXX], [g++-$GCC_MAJOR], [PLUGIN_GXX])],
  [WASMOPT_MISSING([the source of GCC $GCC_MAJOR], [gcc-$GCC_MAJOR-source],
     [GCC_TARBALL])])
AM_CONDITIONAL([BUILD_CXX], [test "$enable_cxx" = yes])

AC_ARG_VAR([PLUGIN_GFORTRAN], [the gfortran that goes with PLUGIN_GCC])
AS_IF([test -z "$PLUGIN_GFORTRAN"],
  [PLUGIN_GFORTRAN=`echo "$PLUGIN_GCC" | sed 's/\(.*\)gcc/\1gfortran/'`])
AC_ARG_ENABLE([fortran],
  [AS_HELP_STRING([--disable-fortran], [do not build the Fortran libraries])])
AC_MSG_CHECKING([whether to build the Fortran libraries])
AS_IF([test "$enable_fortran" = no], [AC_MSG_RESULT([no])],
  [test "$have_gcc_source" = yes && test -x "$PLUGIN_GFORTRAN"],
  [enable_fortran=yes
   AC_MSG_RESULT([yes])],
  [test "$enable_fortran" != yes],
  [AC_MSG_RESULT([no: they need $PLUGIN_GFORTRAN and the source of GCC $GCC_MAJOR])],
  [test "$have_gcc_source" = yes],
  [WASMOPT_MISSING([$PLUGIN_GFORTRAN], [gfortran-$GCC_MAJOR], [PLUGIN_GFORTRAN])],
  [WASMOPT_MISSING([the source of GCC $GCC_MAJOR], [gcc-$GCC_MAJOR-source],
     [GCC_TARBALL])])
AM_CONDITIONAL([BUILD_FORTRAN], [test "$enable_fortran" = yes])

AC_CONFIG_FILES([Makefile support/paths.h])
AC_OUTPUT
