AC_INIT([answer], [1])
AM_INIT_AUTOMAKE([foreign no-dependencies])
AC_PROG_CC
LT_INIT
WASMOPT_FIND_PLUGIN
AC_CHECK_FUNCS([mkstemp epoll_create])
AC_RUN_IFELSE([AC_LANG_PROGRAM([], [[return sizeof (long) != 4;]])],
  [AC_DEFINE([RUN_TEST_PASSED], [1], [Whether configure ran a program.])],
  [], [:])
AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
