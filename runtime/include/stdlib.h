/* What POSIX and C23 add to wasi-libc's <stdlib.h>.  */

#ifndef __WASMOPT_STDLIB_H
#define __WASMOPT_STDLIB_H

#include <features.h>

#ifdef __WASMOPT_C23
#pragma redefine_extname strtol __isoc23_strtol
#pragma redefine_extname strtoll __isoc23_strtoll
#pragma redefine_extname strtoul __isoc23_strtoul
#pragma redefine_extname strtoull __isoc23_strtoull
#endif

#include_next <stdlib.h>

#ifdef __cplusplus
extern "C"
{
#endif

#ifdef __WASMOPT_POSIX
#include <bits/wait-status.h>
  int mkstemp (char *);
  int mkostemp (char *, int);
  char *mkdtemp (char *);
  char *realpath (const char *__restrict, char *__restrict);
#endif

#ifdef __WASMOPT_XSI
  int posix_openpt (int);
  int grantpt (int);
  int unlockpt (int);
  char *ptsname (int);
#endif

#ifdef __WASMOPT_BSD
  char *mktemp (char *);
  int mkstemps (char *, int);
  int mkostemps (char *, int, int);
  void *valloc (size_t);
#endif

#ifdef _GNU_SOURCE
  void qsort_r (void *, size_t, size_t,
                int (*) (const void *, const void *, void *), void *);
#endif

#ifdef __cplusplus
}
#endif

#if __WASMOPT_FORTIFY
#include <bits/fortify.h>

/* clang-format off */
#ifdef __cplusplus
extern "C" {
#endif

__WASMOPT_BOUNDED (size_t, mbstowcs,
  (wchar_t *__restrict __to, const char *__restrict __from, size_t __count),
  (__to, __from, __count), __to ? __count : 0,
  sizeof (wchar_t), __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (size_t, wcstombs,
  (char *__restrict __to, const wchar_t *__restrict __from, size_t __size),
  (__to, __from, __size), __to ? __size : 0, 1, __wasmopt_text_room (__to))

/* It may write PATH_MAX bytes.  */
#ifdef __WASMOPT_POSIX
__WASMOPT_BOUNDED (char *, realpath,
  (const char *__restrict __path, char *__restrict __to),
  (__path, __to), __to ? 4096 : 0, 1, __wasmopt_text_room (__to))
#endif

#ifdef __cplusplus
}
#endif
/* clang-format on */
#endif

#endif
