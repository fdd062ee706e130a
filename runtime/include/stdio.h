/* What ISO C and POSIX add to wasi-libc's <stdio.h>.  */

#ifndef __WASMOPT_STDIO_H
#define __WASMOPT_STDIO_H

/* It marks the functions that it lacks as deprecated.  */
#define __deprecated__(reason)
#include_next <stdio.h>
#undef __deprecated__

#define L_tmpnam 20
#define TMP_MAX 10000

#ifdef __cplusplus
extern "C"
{
#endif

#ifdef __WASMOPT_POSIX
  FILE *popen (const char *, const char *);
  int pclose (FILE *);
  void flockfile (FILE *);
  int ftrylockfile (FILE *);
  void funlockfile (FILE *);
#endif

#ifdef __WASMOPT_XSI
#define P_tmpdir "/tmp"
  char *tempnam (const char *, const char *);
#endif

#ifdef __cplusplus
}
#endif

#endif
