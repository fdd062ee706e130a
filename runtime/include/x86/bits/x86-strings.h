/* The builtins of SSE4.2 that compare strings.  */

#ifndef __WASMOPT_X86_STRINGS_H
#define __WASMOPT_X86_STRINGS_H

#include <bits/x86-base.h>

/* clang-format off */

/* The fields of a mode.  */
#define __X86_COUNT(mode) ((mode) & 1 ? 8 : 16)
#define __X86_IS_SIGNED(mode) ((mode) & 2)
#define __X86_METHOD(mode) ((mode) >> 2 & 3)
#define __X86_POLARITY(mode) ((mode) >> 4 & 3)
#define __X86_IS_HIGH(mode) ((mode) & 0x40)

__X86_INLINE unsigned __x86_bits_of (__x86_v __a, int __mode)
{
  return __mode & 1 ? __WASM (i16x8_bitmask) (__a) : __WASM (i8x16_bitmask) (__a);
}

__X86_INLINE __x86_v __x86_equal (__x86_v __a, __x86_v __b, int __mode)
{
  return __mode & 1 ? __X86_OP (w, __a, ==, __b) : __X86_OP (b, __a, ==, __b);
}

__X86_INLINE __x86_v __x86_at_most (__x86_v __a, __x86_v __b, int __mode)
{
  if (__X86_IS_SIGNED (__mode))
    return __mode & 1 ? __X86_OP (w, __a, <=, __b) : __X86_OP (sb, __a, <=, __b);
  return __mode & 1 ? __X86_OP (uw, __a, <=, __b) : __X86_OP (ub, __a, <=, __b);
}

/* Character I of A, in every lane.  */
__X86_INLINE __x86_v __x86_character (__x86_v __a, int __i, int __mode)
{
  return __WASM (i8x16_swizzle) (__a,
    __mode & 1 ? __X86_ALL (w, (short) (__i * 0x202 + 0x100))
               : __X86_ALL (b, (char) __i));
}

__X86_INLINE int __x86_ended_length (__x86_v __a, int __mode)
{
  return __builtin_ctz (__x86_bits_of (__x86_equal (__a, __X86_ZERO, __mode), __mode)
                        | 1 << __X86_COUNT (__mode));
}

__X86_INLINE int __x86_given_length (int __n, int __mode)
{
  int __count = __X86_COUNT (__mode);
  return __n <= -__count || __n >= __count ? __count : __n < 0 ? -__n : __n;
}

/* A bit for each character of B, which has NB of them, as A has NA.  */
__X86_INLINE unsigned
__x86_matches (__x86_v __a, int __na, __x86_v __b, int __nb, int __mode)
{
  unsigned __all = (1u << __X86_COUNT (__mode)) - 1, __bits = __all;
  unsigned __in_a = (1u << __na) - 1, __in_b = (1u << __nb) - 1;
  __x86_v __found = __X86_ZERO;
  int __i;
  switch (__X86_METHOD (__mode))
    {
    case 0: /* It is among those of A.  */
      for (__i = 0; __i < __na; __i++)
        __found |= __x86_equal (__x86_character (__a, __i, __mode), __b, __mode);
      __bits = __x86_bits_of (__found, __mode) & __in_b;
      break;
    case 1: /* It is in one of the ranges of A.  */
      for (__i = 1; __i < __na; __i += 2)
        __found |= __x86_at_most (__x86_character (__a, __i - 1, __mode), __b, __mode)
                   & __x86_at_most (__b, __x86_character (__a, __i, __mode), __mode);
      __bits = __x86_bits_of (__found, __mode) & __in_b;
      break;
    case 2: /* It is the one at its place in A, or both strings have ended.  */
      __bits &= (__x86_bits_of (__x86_equal (__a, __b, __mode), __mode)
                 & __in_a & __in_b) | ~(__in_a | __in_b);
      break;
    default: /* A starts at it, as far as the vector goes.  */
      for (__i = 0; __i < __na; __i++)
        {
          __found = __x86_equal (__x86_character (__a, __i, __mode), __b, __mode);
          __bits &= ((__x86_bits_of (__found, __mode) & __in_b) | ~__all) >> __i;
        }
    }
  return __bits ^ (__X86_POLARITY (__mode) == 1 ? __all
                   : __X86_POLARITY (__mode) == 3 ? __in_b : 0);
}

__X86_INLINE __x86_b __x86_mask_of (unsigned __bits, int __mode)
{
  __x86_v __own = __X86_MAKE (w, 1, 2, 4, 8, 16, 32, 64, 128);
  __x86_v __spread = __X86_ALL (uw, (unsigned short) __bits);
  if (!__X86_IS_HIGH (__mode))
    return (__x86_b) __X86_MAKE (ud, __bits);
  if (!(__mode & 1))
    {
      __own = __WASM (i8x16_narrow_i16x8_u) (__own, __own);
      __spread = __X86_PICK (b, __spread, __spread, 0, 0, 0, 0, 0, 0, 0, 0,
                             1, 1, 1, 1, 1, 1, 1, 1);
    }
  return (__x86_b) __x86_equal (__spread & __own, __own, __mode);
}

/* One result of the instructions that take lengths, and of those that look for
   a zero.  */
#define __X86_RESULT(type, name, value) \
  __X86_INLINE type __x86_pcmpestr##name (__x86_b __a, int __la, __x86_b __b, \
                                          int __lb, int __mode) \
  { \
    int __count __attribute__ ((__unused__)) = __X86_COUNT (__mode); \
    int __na = __x86_given_length (__la, __mode); \
    int __nb = __x86_given_length (__lb, __mode); \
    unsigned __bits __attribute__ ((__unused__)) \
      = __x86_matches ((__x86_v) __a, __na, (__x86_v) __b, __nb, __mode); \
    return value; \
  } \
  __X86_INLINE type __x86_pcmpistr##name (__x86_b __a, __x86_b __b, int __mode) \
  { \
    return __x86_pcmpestr##name ( \
      __a, __x86_ended_length ((__x86_v) __a, __mode), \
      __b, __x86_ended_length ((__x86_v) __b, __mode), __mode); \
  }
__X86_RESULT (__x86_b, m, __x86_mask_of (__bits, __mode))
__X86_RESULT (int, i, __bits && __X86_IS_HIGH (__mode)
  ? 31 - __builtin_clz (__bits) : __builtin_ctz (__bits | 1u << __count))
__X86_RESULT (int, ia, !__bits && __nb == __count)
__X86_RESULT (int, ic, __bits != 0)
__X86_RESULT (int, io, __bits & 1)
__X86_RESULT (int, is, __na < __count)
__X86_RESULT (int, iz, __nb < __count)

#define __builtin_ia32_pcmpestrm128 __x86_pcmpestrm
#define __builtin_ia32_pcmpestri128 __x86_pcmpestri
#define __builtin_ia32_pcmpestria128 __x86_pcmpestria
#define __builtin_ia32_pcmpestric128 __x86_pcmpestric
#define __builtin_ia32_pcmpestrio128 __x86_pcmpestrio
#define __builtin_ia32_pcmpestris128 __x86_pcmpestris
#define __builtin_ia32_pcmpestriz128 __x86_pcmpestriz
#define __builtin_ia32_pcmpistrm128 __x86_pcmpistrm
#define __builtin_ia32_pcmpistri128 __x86_pcmpistri
#define __builtin_ia32_pcmpistria128 __x86_pcmpistria
#define __builtin_ia32_pcmpistric128 __x86_pcmpistric
#define __builtin_ia32_pcmpistrio128 __x86_pcmpistrio
#define __builtin_ia32_pcmpistris128 __x86_pcmpistris
#define __builtin_ia32_pcmpistriz128 __x86_pcmpistriz

/* clang-format on */

#endif
