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

#ifdef __WASMOPT_C23
/* A label renames the built-in function too, which a pragma does not.  */
#define __WASMOPT_RENAME(name)                                                \
  __typeof__ (name) name __asm__("__isoc23_" #name)
  __WASMOPT_RENAME (scanf);
  __WASMOPT_RENAME (fscanf);
  __WASMOPT_RENAME (sscanf);
  __WASMOPT_RENAME (vscanf);
  __WASMOPT_RENAME (vfscanf);
  __WASMOPT_RENAME (vsscanf);
#undef __WASMOPT_RENAME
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

#if __WASMOPT_FORTIFY
#include <bits/fortify.h>

/* clang-format off */
#ifdef __cplusplus
extern "C" {
#endif

__WASMOPT_BUILT_IN (int, sprintf,
  (char *__restrict __to, const char *__restrict __format, ...),
  __to, __WASMOPT_FORTIFY - 1, __wasmopt_text_room (__to), __format,
  __builtin_va_arg_pack ())
__WASMOPT_BUILT_IN (int, vsprintf,
  (char *__restrict __to, const char *__restrict __format,
   __builtin_va_list __list),
  __to, __WASMOPT_FORTIFY - 1, __wasmopt_text_room (__to), __format, __list)
__WASMOPT_BUILT_IN (int, snprintf,
  (char *__restrict __to, size_t __size, const char *__restrict __format, ...),
  __to, __size, __WASMOPT_FORTIFY - 1, __wasmopt_text_room (__to), __format,
  __builtin_va_arg_pack ())
__WASMOPT_BUILT_IN (int, vsnprintf,
  (char *__restrict __to, size_t __size, const char *__restrict __format,
   __builtin_va_list __list),
  __to, __size, __WASMOPT_FORTIFY - 1, __wasmopt_text_room (__to), __format,
  __list)
__WASMOPT_BOUNDED (char *, fgets,
  (char *__restrict __to, int __size, FILE *__restrict __file),
  (__to, __size, __file), __size > 0 ? __size : 0,
  1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (size_t, fread,
  (void *__restrict __to, size_t __size, size_t __count,
   FILE *__restrict __file),
  (__to, __size, __count, __file), __count, __size, __wasmopt_room (__to))

#ifdef __cplusplus
}
#endif
/* clang-format on */
#endif

#endif
