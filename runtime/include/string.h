/* The checks of _FORTIFY_SOURCE for wasi-libc's <string.h>.  */

#ifndef __WASMOPT_STRING_H
#define __WASMOPT_STRING_H

#include <features.h>
#include_next <string.h>

#if __WASMOPT_FORTIFY
#include <bits/fortify.h>

/* clang-format off */
#ifdef __cplusplus
extern "C" {
#endif

__WASMOPT_BUILT_IN (void *, memcpy,
  (void *__restrict __to, const void *__restrict __from, size_t __size),
  __to, __from, __size, __wasmopt_room (__to))
__WASMOPT_BUILT_IN (void *, memmove,
  (void *__to, const void *__from, size_t __size),
  __to, __from, __size, __wasmopt_room (__to))
__WASMOPT_BUILT_IN (void *, memset,
  (void *__to, int __byte, size_t __size),
  __to, __byte, __size, __wasmopt_room (__to))
__WASMOPT_BUILT_IN (char *, strcpy,
  (char *__restrict __to, const char *__restrict __from),
  __to, __from, __wasmopt_text_room (__to))
__WASMOPT_BUILT_IN (char *, strcat,
  (char *__restrict __to, const char *__restrict __from),
  __to, __from, __wasmopt_text_room (__to))
__WASMOPT_BUILT_IN (char *, strncpy,
  (char *__restrict __to, const char *__restrict __from, size_t __size),
  __to, __from, __size, __wasmopt_text_room (__to))
__WASMOPT_BUILT_IN (char *, strncat,
  (char *__restrict __to, const char *__restrict __from, size_t __size),
  __to, __from, __size, __wasmopt_text_room (__to))

#ifdef __WASMOPT_POSIX
__WASMOPT_BUILT_IN (char *, stpcpy,
  (char *__restrict __to, const char *__restrict __from),
  __to, __from, __wasmopt_text_room (__to))
__WASMOPT_BUILT_IN (char *, stpncpy,
  (char *__restrict __to, const char *__restrict __from, size_t __size),
  __to, __from, __size, __wasmopt_text_room (__to))
#endif

#ifdef __WASMOPT_BSD
__WASMOPT_BOUNDED (size_t, strlcpy,
  (char *__to, const char *__from, size_t __size),
  (__to, __from, __size), __size, 1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (size_t, strlcat,
  (char *__to, const char *__from, size_t __size),
  (__to, __from, __size), __size, 1, __wasmopt_text_room (__to))
void __wasmopt_unchecked_explicit_bzero (void *, size_t)
  __asm__ ("explicit_bzero");
__WASMOPT_FORTIFIED void
explicit_bzero (void *__to, size_t __size)
{
  if (__size > __wasmopt_room (__to))
    __chk_fail ();
  __wasmopt_unchecked_explicit_bzero (__to, __size);
}
#endif

#ifdef _GNU_SOURCE
__WASMOPT_BUILT_IN (void *, mempcpy,
  (void *__to, const void *__from, size_t __size),
  __to, __from, __size, __wasmopt_room (__to))
#endif

#ifdef __cplusplus
}
#endif
/* clang-format on */
#endif

#endif
