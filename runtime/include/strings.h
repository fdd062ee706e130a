/* The checks of _FORTIFY_SOURCE for wasi-libc's <strings.h>.  */

#ifndef __WASMOPT_STRINGS_H
#define __WASMOPT_STRINGS_H

#include <features.h>
#include_next <strings.h>

#if __WASMOPT_FORTIFY
#include <bits/fortify.h>

/* clang-format off */
#ifdef __cplusplus
extern "C" {
#endif

#ifdef __WASMOPT_BSD
__WASMOPT_FORTIFIED void
bcopy (const void *__from, void *__to, size_t __size)
{
  __builtin___memmove_chk (__to, __from, __size, __wasmopt_room (__to));
}

__WASMOPT_FORTIFIED void
bzero (void *__to, size_t __size)
{
  __builtin___memset_chk (__to, 0, __size, __wasmopt_room (__to));
}
#endif

#ifdef __cplusplus
}
#endif
/* clang-format on */
#endif

#endif
