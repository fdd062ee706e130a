/* GCC's intrinsics of SSE4.1 and SSE4.2, and their builtins.  */

#ifndef __WASMOPT_SMMINTRIN_H
#define __WASMOPT_SMMINTRIN_H

#include <bits/x86-strings.h>
#include <tmmintrin.h>

/* clang-format off */

/* The lanes of B whose bits are set in N, and the others of A.  */
#define __X86_BLEND(lanes, lane, count, bits, order) \
  __X86_INLINE __x86_v __x86_blend_##lanes (__x86_v __a, __x86_v __b, int __n) \
  { \
    __x86_##lanes __bits = { __X86_LIST bits }, __order = { __X86_LIST order }; \
    return __X86_PERMUTE (lanes, __a, __b, \
                          __order + (((__bits & (lane) __n) != 0) & count)); \
  }
#define __X86_LIST(...) __VA_ARGS__
__X86_BLEND (w, short, 8, (1, 2, 4, 8, 16, 32, 64, 128), (0, 1, 2, 3, 4, 5, 6, 7))
__X86_BLEND (d, int, 4, (1, 2, 4, 8), (0, 1, 2, 3))
__X86_BLEND (q, long long, 2, (1, 2), (0, 1))
#define __X86_BY_SIGN(result, lanes, a, b, mask) \
  ((__x86_##result) __WASM (v128_bitselect) ((__x86_v) (b), (__x86_v) (a), \
                                     __X86_OP (lanes, mask, <, __X86_ZERO)))

__X86_INLINE __x86_v __x86_insertps (__x86_v __a, __x86_v __b, int __n)
{
  __a = __x86_blend_d (__a, __x86_pshufd (__b, (__n >> 6 & 3) * 0x55),
                       1 << (__n >> 4 & 3));
  return __x86_blend_d (__a, __X86_ZERO, __n);
}

#define __builtin_ia32_pblendw128(x, y, n) __X86_2N (w, __x86_blend_w, x, y, n)
#define __builtin_ia32_blendps(x, y, n) __X86_2N (ps, __x86_blend_d, x, y, n)
#define __builtin_ia32_blendpd(x, y, n) __X86_2N (pd, __x86_blend_q, x, y, n)
#define __builtin_ia32_pblendvb128(x, y, mask) \
  __X86_BY_SIGN (b, sb, x, y, mask)
#define __builtin_ia32_blendvps(x, y, mask) __X86_BY_SIGN (ps, d, x, y, mask)
#define __builtin_ia32_blendvpd(x, y, mask) __X86_BY_SIGN (pd, q, x, y, mask)
#define __builtin_ia32_insertps128(x, y, n) \
  __X86_2N (ps, __x86_insertps, x, y, n)

/* Bit 2 of N asks for the current rounding, which is to nearest.  */
#define __X86_ROUND(p, s, shape) \
  __X86_INLINE __x86_v __x86_round##p (__x86_v __a, int __n) \
  { \
    return (__n & 7) == 1 ? __WASM (shape##_floor) (__a) \
      : (__n & 7) == 2 ? __WASM (shape##_ceil) (__a) \
      : (__n & 7) == 3 ? __WASM (shape##_trunc) (__a) \
      : __WASM (shape##_nearest) (__a); \
  } \
  __X86_INLINE __x86_v __x86_round##s (__x86_v __a, __x86_v __b, int __n) \
  { return __x86_mov##s (__a, __x86_round##p (__b, __n)); }
__X86_ROUND (ps, ss, f32x4)
__X86_ROUND (pd, sd, f64x2)

__X86_INLINE __x86_v __x86_dpps (__x86_v __a, __x86_v __b, int __n)
{
  __a = __x86_blend_d (__X86_ZERO, __WASM (f32x4_mul) (__a, __b), __n >> 4);
  __a = __WASM (f32x4_add) (__a, __x86_pshufd (__a, 0xb1));
  __a = __WASM (f32x4_add) (__a, __x86_pshufd (__a, 0x4e));
  return __x86_blend_d (__X86_ZERO, __a, __n);
}

__X86_INLINE __x86_v __x86_dppd (__x86_v __a, __x86_v __b, int __n)
{
  __a = __x86_blend_q (__X86_ZERO, __WASM (f64x2_mul) (__a, __b), __n >> 4);
  __a = __WASM (f64x2_add) (__a, __x86_pshufd (__a, 0x4e));
  return __x86_blend_q (__X86_ZERO, __a, __n);
}

#define __builtin_ia32_roundps(x, n) __X86_1N (ps, __x86_roundps, x, n)
#define __builtin_ia32_roundss(x, y, n) __X86_2N (ps, __x86_roundss, x, y, n)
#define __builtin_ia32_dpps(x, y, n) __X86_2N (ps, __x86_dpps, x, y, n)
#define __builtin_ia32_roundpd(x, n) __X86_1N (pd, __x86_roundpd, x, n)
#define __builtin_ia32_roundsd(x, y, n) __X86_2N (pd, __x86_roundsd, x, y, n)
#define __builtin_ia32_dppd(x, y, n) __X86_2N (pd, __x86_dppd, x, y, n)

#define __X86_EXTENDING(x, sign) \
  __X86_DEFINE_1 (x##bw, __WASM (i16x8_extend_low_i8x16_##sign) (__a)) \
  __X86_DEFINE_1 (x##wd, __WASM (i32x4_extend_low_i16x8_##sign) (__a)) \
  __X86_DEFINE_1 (x##dq, __WASM (i64x2_extend_low_i32x4_##sign) (__a)) \
  __X86_DEFINE_1 (x##bd, __x86_##x##wd (__x86_##x##bw (__a))) \
  __X86_DEFINE_1 (x##wq, __x86_##x##dq (__x86_##x##wd (__a))) \
  __X86_DEFINE_1 (x##bq, __x86_##x##dq (__x86_##x##bd (__a)))
__X86_EXTENDING (sx, s)
__X86_EXTENDING (zx, u)

__X86_DEFINE_2 (pmuldq, __WASM (i64x2_extmul_low_i32x4_s) (
  __x86_even_d (__a, __a), __x86_even_d (__b, __b)))

/* The distances of byte K of the block that N chooses in B, from the eight
   bytes that follow that place in A.  */
__X86_INLINE __x86_uw
__x86_distances (__x86_v __a, __x86_v __b, int __n, int __k)
{
  return (__x86_uw) __x86_zxbw (__x86_distance (
    __x86_window (__a, __a, (__n & 4) + __k),
    __X86_PERMUTE (b, __b, __b, __X86_ALL (b, (char) ((__n & 3) * 4 + __k)))));
}

__X86_INLINE __x86_v __x86_mpsadbw (__x86_v __a, __x86_v __b, int __n)
{
  return (__x86_v) (__x86_distances (__a, __b, __n, 0)
                    + __x86_distances (__a, __b, __n, 1)
                    + __x86_distances (__a, __b, __n, 2)
                    + __x86_distances (__a, __b, __n, 3));
}

/* With its index below it, the least word makes the least doubleword.  */
__X86_INLINE __x86_v __x86_phminposuw (__x86_v __a)
{
  __x86_v __indexes = __x86_zxbw (__X86_IN_ORDER);
  __a = __WASM (i32x4_min_u) (__x86_low_w (__indexes, __a),
                              __x86_high_w (__indexes, __a));
  __a = __WASM (i32x4_min_u) (__a, __x86_pshufd (__a, 0x4e));
  __a = __WASM (i32x4_min_u) (__a, __x86_pshufd (__a, 0xb1));
  return __X86_PICK (w, __a, __X86_ZERO, 1, 0, 10, 11, 12, 13, 14, 15);
}

__X86_INLINE int __x86_ptestz (__x86_q __a, __x86_q __b)
{ return !__WASM (v128_any_true) ((__x86_v) (__a & __b)); }
__X86_INLINE int __x86_ptestc (__x86_q __a, __x86_q __b)
{ return __x86_ptestz (~__a, __b); }
__X86_INLINE int __x86_ptestnzc (__x86_q __a, __x86_q __b)
{ return !(__x86_ptestz (__a, __b) | __x86_ptestc (__a, __b)); }

#define __builtin_ia32_pmovsxbw128(x) __X86_1 (w, __x86_sxbw, x)
#define __builtin_ia32_pmovsxbd128(x) __X86_1 (d, __x86_sxbd, x)
#define __builtin_ia32_pmovsxbq128(x) __X86_1 (q, __x86_sxbq, x)
#define __builtin_ia32_pmovsxwd128(x) __X86_1 (d, __x86_sxwd, x)
#define __builtin_ia32_pmovsxwq128(x) __X86_1 (q, __x86_sxwq, x)
#define __builtin_ia32_pmovsxdq128(x) __X86_1 (q, __x86_sxdq, x)
#define __builtin_ia32_pmovzxbw128(x) __X86_1 (w, __x86_zxbw, x)
#define __builtin_ia32_pmovzxbd128(x) __X86_1 (d, __x86_zxbd, x)
#define __builtin_ia32_pmovzxbq128(x) __X86_1 (q, __x86_zxbq, x)
#define __builtin_ia32_pmovzxwd128(x) __X86_1 (d, __x86_zxwd, x)
#define __builtin_ia32_pmovzxwq128(x) __X86_1 (q, __x86_zxwq, x)
#define __builtin_ia32_pmovzxdq128(x) __X86_1 (q, __x86_zxdq, x)
#define __builtin_ia32_pminsb128(x, y) __X86_2 (b, __WASM (i8x16_min_s), x, y)
#define __builtin_ia32_pminsd128(x, y) __X86_2 (d, __WASM (i32x4_min_s), x, y)
#define __builtin_ia32_pminuw128(x, y) __X86_2 (w, __WASM (i16x8_min_u), x, y)
#define __builtin_ia32_pminud128(x, y) __X86_2 (d, __WASM (i32x4_min_u), x, y)
#define __builtin_ia32_pmaxsb128(x, y) __X86_2 (b, __WASM (i8x16_max_s), x, y)
#define __builtin_ia32_pmaxsd128(x, y) __X86_2 (d, __WASM (i32x4_max_s), x, y)
#define __builtin_ia32_pmaxuw128(x, y) __X86_2 (w, __WASM (i16x8_max_u), x, y)
#define __builtin_ia32_pmaxud128(x, y) __X86_2 (d, __WASM (i32x4_max_u), x, y)
#define __builtin_ia32_packusdw128(x, y) \
  __X86_2 (w, __WASM (i16x8_narrow_i32x4_u), x, y)
#define __builtin_ia32_pmuldq128(x, y) __X86_2 (q, __x86_pmuldq, x, y)
#define __builtin_ia32_mpsadbw128(x, y, n) __X86_2N (b, __x86_mpsadbw, x, y, n)
#define __builtin_ia32_phminposuw128(x) __X86_1 (w, __x86_phminposuw, x)
#define __builtin_ia32_ptestz128 __x86_ptestz
#define __builtin_ia32_ptestc128 __x86_ptestc
#define __builtin_ia32_ptestnzc128 __x86_ptestnzc
#define __builtin_ia32_movntdqa(p) ((__x86_q) *(const __x86_loose *) (p))

#ifdef __cplusplus
extern "C"
#endif
unsigned __wasmopt_crc32c (unsigned, unsigned long long, unsigned)
  __attribute__ ((__const__, __nothrow__, __leaf__));
#define __builtin_ia32_crc32qi(crc, value) \
  __wasmopt_crc32c ((unsigned) (crc), value, 1)
#define __builtin_ia32_crc32hi(crc, value) \
  __wasmopt_crc32c ((unsigned) (crc), value, 2)
#define __builtin_ia32_crc32si(crc, value) \
  __wasmopt_crc32c ((unsigned) (crc), value, 4)
#define __builtin_ia32_crc32di(crc, value) \
  __wasmopt_crc32c ((unsigned) (crc), value, 8)

/* clang-format on */

#include <bits/x86-64-begin.h>

#include_next <smmintrin.h>
#pragma pop_macro("__x86_64__")

#endif
