# wasmopt.m4: find the wasmopt plugin for GCC.
# serial 2
#
# This file may be copied, changed and distributed without restriction.

# WASMOPT_FIND_PLUGIN([ACTION-IF-FOUND], [ACTION-IF-NOT-FOUND])
#
# Find out whether $CC can compile through the plugin, and substitute:
#
#   WASMOPT_PLUGIN  the plugin's path
#   WASMOPT_CFLAGS  what makes $CC load it; wasm32-wasi-gcc needs nothing
#   WASMOPT         the wasmopt command
#   WASMOPT_RUN     what runs a program that $CC made, as for LOG_COMPILER;
#                   a native program needs nothing
#
# Users may set WASMOPT_PLUGIN and WASMOPT.  If the plugin is not found, the
# first two are empty, and the default action is an error.
AC_DEFUN([WASMOPT_FIND_PLUGIN],
[AC_REQUIRE([AC_PROG_CC])dnl
AC_ARG_VAR([WASMOPT], [the wasmopt command])dnl
AC_ARG_VAR([WASMOPT_PLUGIN], [the path of wasmopt.so, a plugin for GCC])dnl
AC_PATH_PROG([WASMOPT], [wasmopt])
AC_MSG_CHECKING([for the wasmopt plugin])
AS_IF([test -z "$WASMOPT_PLUGIN" && test -n "$WASMOPT"],
  [wasmopt_folder=`AS_DIRNAME(["$WASMOPT"])`
   WASMOPT_PLUGIN=`"$wasmopt_folder/wasm32-wasi-gcc" -print-file-name=wasmopt.so`])

AC_LANG_PUSH([C])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[int is_wasi[__wasi__];]])],
  [WASMOPT_CFLAGS= WASMOPT_RUN="$WASMOPT run --all-files"],
  [WASMOPT_CFLAGS="-fplugin=$WASMOPT_PLUGIN" WASMOPT_RUN=])

dnl GCC refuses an argument for a plugin that it was not told to load, but
dnl wasm32-wasi-gcc tells it.
wasmopt_saved_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS $WASMOPT_CFLAGS -fplugin-arg-wasmopt-verify"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [wasmopt_found=yes], [wasmopt_found=no])
CFLAGS=$wasmopt_saved_CFLAGS
AC_LANG_POP([C])

AC_SUBST([WASMOPT_CFLAGS])dnl
AC_SUBST([WASMOPT_RUN])dnl
AS_IF([test -f "$WASMOPT_PLUGIN" && test $wasmopt_found = yes],
  [AC_MSG_RESULT([$WASMOPT_PLUGIN])
   $1],
  [AC_MSG_RESULT([no])
   WASMOPT_PLUGIN= WASMOPT_CFLAGS=
   m4_default([$2],
     [AC_MSG_ERROR([$CC cannot load the wasmopt plugin; put wasmopt on PATH, or set WASMOPT_PLUGIN])])])
])
