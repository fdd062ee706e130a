/* What C23 and _FORTIFY_SOURCE add to wasi-libc's <wchar.h>.  */

#ifndef __WASMOPT_WCHAR_H
#define __WASMOPT_WCHAR_H

#include <features.h>

#ifdef __WASMOPT_C23
#pragma redefine_extname wcstol __isoc23_wcstol
#pragma redefine_extname wcstoll __isoc23_wcstoll
#pragma redefine_extname wcstoul __isoc23_wcstoul
#pragma redefine_extname wcstoull __isoc23_wcstoull
#pragma redefine_extname wscanf __isoc23_wscanf
#pragma redefine_extname fwscanf __isoc23_fwscanf
#pragma redefine_extname swscanf __isoc23_swscanf
#pragma redefine_extname vwscanf __isoc23_vwscanf
#pragma redefine_extname vfwscanf __isoc23_vfwscanf
#pragma redefine_extname vswscanf __isoc23_vswscanf
#endif

#include_next <wchar.h>

#if __WASMOPT_FORTIFY
#include <bits/fortify.h>

/* clang-format off */
#ifdef __cplusplus
extern "C" {
#endif

__WASMOPT_BOUNDED (wchar_t *, wmemcpy,
  (wchar_t *__restrict __to, const wchar_t *__restrict __from, size_t __count),
  (__to, __from, __count), __count, sizeof (wchar_t), __wasmopt_room (__to))
__WASMOPT_BOUNDED (wchar_t *, wmemmove,
  (wchar_t *__to, const wchar_t *__from, size_t __count),
  (__to, __from, __count), __count, sizeof (wchar_t), __wasmopt_room (__to))
__WASMOPT_BOUNDED (wchar_t *, wmemset,
  (wchar_t *__to, wchar_t __value, size_t __count),
  (__to, __value, __count), __count, sizeof (wchar_t), __wasmopt_room (__to))
__WASMOPT_BOUNDED (wchar_t *, wcscpy,
  (wchar_t *__restrict __to, const wchar_t *__restrict __from),
  (__to, __from), wcslen (__from) + 1,
  sizeof (wchar_t), __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (wchar_t *, wcsncpy,
  (wchar_t *__restrict __to, const wchar_t *__restrict __from, size_t __count),
  (__to, __from, __count), __count,
  sizeof (wchar_t), __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (wchar_t *, wcscat,
  (wchar_t *__restrict __to, const wchar_t *__restrict __from),
  (__to, __from), wcslen (__to) + wcslen (__from) + 1,
  sizeof (wchar_t), __wasmopt_text_room (__to))
size_t __wasmopt_wcsnlen (const wchar_t *, size_t) __asm__ ("wcsnlen");
__WASMOPT_BOUNDED (wchar_t *, wcsncat,
  (wchar_t *__restrict __to, const wchar_t *__restrict __from, size_t __count),
  (__to, __from, __count),
  wcslen (__to) + __wasmopt_wcsnlen (__from, __count) + 1,
  sizeof (wchar_t), __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (wchar_t *, fgetws,
  (wchar_t *__restrict __to, int __count, FILE *__restrict __file),
  (__to, __count, __file), __count > 0 ? __count : 0,
  sizeof (wchar_t), __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (size_t, mbsrtowcs,
  (wchar_t *__restrict __to, const char **__restrict __from, size_t __count,
   mbstate_t *__restrict __state),
  (__to, __from, __count, __state), __to ? __count : 0,
  sizeof (wchar_t), __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (size_t, wcsrtombs,
  (char *__restrict __to, const wchar_t **__restrict __from, size_t __size,
   mbstate_t *__restrict __state),
  (__to, __from, __size, __state), __to ? __size : 0,
  1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (int, vswprintf,
  (wchar_t *__restrict __to, size_t __count,
   const wchar_t *__restrict __format, __builtin_va_list __list),
  (__to, __count, __format, __list), __count,
  sizeof (wchar_t), __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (int, swprintf,
  (wchar_t *__restrict __to, size_t __count,
   const wchar_t *__restrict __format, ...),
  (__to, __count, __format, __builtin_va_arg_pack ()), __count,
  sizeof (wchar_t), __wasmopt_text_room (__to))

#ifdef __cplusplus
}
#endif
/* clang-format on */
#endif

#endif
