/* What POSIX adds to wasi-libc's <stdlib.h>.  */

#ifndef __WASMOPT_STDLIB_H
#define __WASMOPT_STDLIB_H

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

#endif
