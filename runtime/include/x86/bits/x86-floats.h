/* The builtins of SSE and SSE2 for floats.  */

#ifndef __WASMOPT_X86_FLOATS_H
#define __WASMOPT_X86_FLOATS_H

#include <bits/x86-base.h>

/* clang-format off */

/* The predicates of cmpps, and two more that swap their operands.  */
#define __X86_EQ 0
#define __X86_LT 1
#define __X86_LE 2
#define __X86_UNORD 3
#define __X86_NEQ 4
#define __X86_NLT 5
#define __X86_NLE 6
#define __X86_ORD 7
#define __X86_GT 9
#define __X86_GE 10
#define __X86_NGT 13
#define __X86_NGE 14

/* Where they are unordered, x86's min and max give the second operand.  */
#define __X86_FLOATS(p, s, shape, ...) \
  __X86_DEFINE_2 (mov##s, __X86_PICK (__VA_ARGS__)) \
  __X86_DEFINE_2 (min##p, __WASM (shape##_pmin) (__b, __a)) \
  __X86_DEFINE_2 (max##p, __WASM (shape##_pmax) (__b, __a)) \
  __X86_DEFINE_2 (min##s, __x86_mov##s (__a, __x86_min##p (__a, __b))) \
  __X86_DEFINE_2 (max##s, __x86_mov##s (__a, __x86_max##p (__a, __b))) \
  __X86_DEFINE_1 (sqrt##s, __x86_mov##s (__a, __WASM (shape##_sqrt) (__a))) \
  __X86_SCALAR (s, shape, add) __X86_SCALAR (s, shape, sub) \
  __X86_SCALAR (s, shape, mul) __X86_SCALAR (s, shape, div) \
  __X86_INLINE __x86_v __x86_cmp##p (__x86_v __a, __x86_v __b, int __n) \
  { \
    __x86_v __x = __n & 8 ? __b : __a, __y = __n & 8 ? __a : __b; \
    __x86_v __holds = (__n & 3) == __X86_EQ ? __WASM (shape##_eq) (__x, __y) \
      : (__n & 3) == __X86_LT ? __WASM (shape##_lt) (__x, __y) \
      : (__n & 3) == __X86_LE ? __WASM (shape##_le) (__x, __y) \
      : __WASM (shape##_ne) (__x, __x) | __WASM (shape##_ne) (__y, __y); \
    return __n == __X86_NEQ ? __WASM (shape##_ne) (__x, __y) \
      : __n & 4 ? ~__holds : __holds; \
  } \
  __X86_INLINE __x86_v __x86_cmp##s (__x86_v __a, __x86_v __b, int __n) \
  { return __x86_mov##s (__a, __x86_cmp##p (__a, __b, __n)); } \
  __X86_INLINE int __x86_comi##s (__x86_v __a, __x86_v __b, int __n) \
  { \
    int __holds = __x86_cmp##p (__a, __b, __n)[0] & 1; \
    if (__GNUC__ < 13 && __n != __X86_GT && __n != __X86_GE \
        && __x86_cmp##p (__a, __b, __X86_UNORD)[0]) \
      return !__holds; \
    return __holds; \
  }
#define __X86_SCALAR(s, shape, name) \
  __X86_DEFINE_2 (name##s, __x86_mov##s (__a, __WASM (shape##_##name) (__a, __b)))
__X86_FLOATS (ps, ss, f32x4, d, __a, __b, 4, 1, 2, 3)
__X86_FLOATS (pd, sd, f64x2, q, __a, __b, 2, 1)

#define __builtin_ia32_addss(x, y) __X86_2 (ps, __x86_addss, x, y)
#define __builtin_ia32_subss(x, y) __X86_2 (ps, __x86_subss, x, y)
#define __builtin_ia32_mulss(x, y) __X86_2 (ps, __x86_mulss, x, y)
#define __builtin_ia32_divss(x, y) __X86_2 (ps, __x86_divss, x, y)
#define __builtin_ia32_minss(x, y) __X86_2 (ps, __x86_minss, x, y)
#define __builtin_ia32_maxss(x, y) __X86_2 (ps, __x86_maxss, x, y)
#define __builtin_ia32_movss(x, y) __X86_2 (ps, __x86_movss, x, y)
#define __builtin_ia32_minps(x, y) __X86_2 (ps, __x86_minps, x, y)
#define __builtin_ia32_maxps(x, y) __X86_2 (ps, __x86_maxps, x, y)
#define __builtin_ia32_andps(x, y) __X86_2 (ps, __x86_and, x, y)
#define __builtin_ia32_andnps(x, y) __X86_2 (ps, __x86_andn, x, y)
#define __builtin_ia32_orps(x, y) __X86_2 (ps, __x86_or, x, y)
#define __builtin_ia32_xorps(x, y) __X86_2 (ps, __x86_xor, x, y)
#define __builtin_ia32_sqrtps(x) __X86_1 (ps, __WASM (f32x4_sqrt), x)
#define __builtin_ia32_sqrtss(x) __X86_1 (ps, __x86_sqrtss, x)
#define __builtin_ia32_movmskps(x) \
  ((int) __WASM (i32x4_bitmask) ((__x86_v) (x)))

#define __builtin_ia32_cmpps(x, y, n) __X86_2N (ps, __x86_cmpps, x, y, n)
#define __builtin_ia32_cmpeqps(x, y) __builtin_ia32_cmpps (x, y, __X86_EQ)
#define __builtin_ia32_cmpltps(x, y) __builtin_ia32_cmpps (x, y, __X86_LT)
#define __builtin_ia32_cmpleps(x, y) __builtin_ia32_cmpps (x, y, __X86_LE)
#define __builtin_ia32_cmpunordps(x, y) \
  __builtin_ia32_cmpps (x, y, __X86_UNORD)
#define __builtin_ia32_cmpneqps(x, y) __builtin_ia32_cmpps (x, y, __X86_NEQ)
#define __builtin_ia32_cmpnltps(x, y) __builtin_ia32_cmpps (x, y, __X86_NLT)
#define __builtin_ia32_cmpnleps(x, y) __builtin_ia32_cmpps (x, y, __X86_NLE)
#define __builtin_ia32_cmpordps(x, y) __builtin_ia32_cmpps (x, y, __X86_ORD)
#define __builtin_ia32_cmpgtps(x, y) __builtin_ia32_cmpps (x, y, __X86_GT)
#define __builtin_ia32_cmpgeps(x, y) __builtin_ia32_cmpps (x, y, __X86_GE)
#define __builtin_ia32_cmpngtps(x, y) __builtin_ia32_cmpps (x, y, __X86_NGT)
#define __builtin_ia32_cmpngeps(x, y) __builtin_ia32_cmpps (x, y, __X86_NGE)
#define __builtin_ia32_cmpss(x, y, n) __X86_2N (ps, __x86_cmpss, x, y, n)
#define __builtin_ia32_cmpeqss(x, y) __builtin_ia32_cmpss (x, y, __X86_EQ)
#define __builtin_ia32_cmpltss(x, y) __builtin_ia32_cmpss (x, y, __X86_LT)
#define __builtin_ia32_cmpless(x, y) __builtin_ia32_cmpss (x, y, __X86_LE)
#define __builtin_ia32_cmpunordss(x, y) \
  __builtin_ia32_cmpss (x, y, __X86_UNORD)
#define __builtin_ia32_cmpneqss(x, y) __builtin_ia32_cmpss (x, y, __X86_NEQ)
#define __builtin_ia32_cmpnltss(x, y) __builtin_ia32_cmpss (x, y, __X86_NLT)
#define __builtin_ia32_cmpnless(x, y) __builtin_ia32_cmpss (x, y, __X86_NLE)
#define __builtin_ia32_cmpordss(x, y) __builtin_ia32_cmpss (x, y, __X86_ORD)

#define __builtin_ia32_addsd(x, y) __X86_2 (pd, __x86_addsd, x, y)
#define __builtin_ia32_subsd(x, y) __X86_2 (pd, __x86_subsd, x, y)
#define __builtin_ia32_mulsd(x, y) __X86_2 (pd, __x86_mulsd, x, y)
#define __builtin_ia32_divsd(x, y) __X86_2 (pd, __x86_divsd, x, y)
#define __builtin_ia32_minsd(x, y) __X86_2 (pd, __x86_minsd, x, y)
#define __builtin_ia32_maxsd(x, y) __X86_2 (pd, __x86_maxsd, x, y)
#define __builtin_ia32_movsd(x, y) __X86_2 (pd, __x86_movsd, x, y)
#define __builtin_ia32_minpd(x, y) __X86_2 (pd, __x86_minpd, x, y)
#define __builtin_ia32_maxpd(x, y) __X86_2 (pd, __x86_maxpd, x, y)
#define __builtin_ia32_andpd(x, y) __X86_2 (pd, __x86_and, x, y)
#define __builtin_ia32_andnpd(x, y) __X86_2 (pd, __x86_andn, x, y)
#define __builtin_ia32_orpd(x, y) __X86_2 (pd, __x86_or, x, y)
#define __builtin_ia32_xorpd(x, y) __X86_2 (pd, __x86_xor, x, y)
#define __builtin_ia32_sqrtpd(x) __X86_1 (pd, __WASM (f64x2_sqrt), x)
#define __builtin_ia32_sqrtsd(x) __X86_1 (pd, __x86_sqrtsd, x)
#define __builtin_ia32_movmskpd(x) \
  ((int) __WASM (i64x2_bitmask) ((__x86_v) (x)))

#define __builtin_ia32_cmppd(x, y, n) __X86_2N (pd, __x86_cmppd, x, y, n)
#define __builtin_ia32_cmpeqpd(x, y) __builtin_ia32_cmppd (x, y, __X86_EQ)
#define __builtin_ia32_cmpltpd(x, y) __builtin_ia32_cmppd (x, y, __X86_LT)
#define __builtin_ia32_cmplepd(x, y) __builtin_ia32_cmppd (x, y, __X86_LE)
#define __builtin_ia32_cmpunordpd(x, y) \
  __builtin_ia32_cmppd (x, y, __X86_UNORD)
#define __builtin_ia32_cmpneqpd(x, y) __builtin_ia32_cmppd (x, y, __X86_NEQ)
#define __builtin_ia32_cmpnltpd(x, y) __builtin_ia32_cmppd (x, y, __X86_NLT)
#define __builtin_ia32_cmpnlepd(x, y) __builtin_ia32_cmppd (x, y, __X86_NLE)
#define __builtin_ia32_cmpordpd(x, y) __builtin_ia32_cmppd (x, y, __X86_ORD)
#define __builtin_ia32_cmpgtpd(x, y) __builtin_ia32_cmppd (x, y, __X86_GT)
#define __builtin_ia32_cmpgepd(x, y) __builtin_ia32_cmppd (x, y, __X86_GE)
#define __builtin_ia32_cmpngtpd(x, y) __builtin_ia32_cmppd (x, y, __X86_NGT)
#define __builtin_ia32_cmpngepd(x, y) __builtin_ia32_cmppd (x, y, __X86_NGE)
#define __builtin_ia32_cmpsd(x, y, n) __X86_2N (pd, __x86_cmpsd, x, y, n)
#define __builtin_ia32_cmpeqsd(x, y) __builtin_ia32_cmpsd (x, y, __X86_EQ)
#define __builtin_ia32_cmpltsd(x, y) __builtin_ia32_cmpsd (x, y, __X86_LT)
#define __builtin_ia32_cmplesd(x, y) __builtin_ia32_cmpsd (x, y, __X86_LE)
#define __builtin_ia32_cmpunordsd(x, y) \
  __builtin_ia32_cmpsd (x, y, __X86_UNORD)
#define __builtin_ia32_cmpneqsd(x, y) __builtin_ia32_cmpsd (x, y, __X86_NEQ)
#define __builtin_ia32_cmpnltsd(x, y) __builtin_ia32_cmpsd (x, y, __X86_NLT)
#define __builtin_ia32_cmpnlesd(x, y) __builtin_ia32_cmpsd (x, y, __X86_NLE)
#define __builtin_ia32_cmpordsd(x, y) __builtin_ia32_cmpsd (x, y, __X86_ORD)

/* Before GCC 13 these read the processor's flags as if no operand could be a
   NaN, which then is less than and equal to anything.  */
#define __builtin_ia32_comieq(x, y) \
  __x86_comiss ((__x86_v) (x), (__x86_v) (y), __X86_EQ)
#define __builtin_ia32_ucomieq __builtin_ia32_comieq
#define __builtin_ia32_comilt(x, y) \
  __x86_comiss ((__x86_v) (x), (__x86_v) (y), __X86_LT)
#define __builtin_ia32_ucomilt __builtin_ia32_comilt
#define __builtin_ia32_comile(x, y) \
  __x86_comiss ((__x86_v) (x), (__x86_v) (y), __X86_LE)
#define __builtin_ia32_ucomile __builtin_ia32_comile
#define __builtin_ia32_comigt(x, y) \
  __x86_comiss ((__x86_v) (x), (__x86_v) (y), __X86_GT)
#define __builtin_ia32_ucomigt __builtin_ia32_comigt
#define __builtin_ia32_comige(x, y) \
  __x86_comiss ((__x86_v) (x), (__x86_v) (y), __X86_GE)
#define __builtin_ia32_ucomige __builtin_ia32_comige
#define __builtin_ia32_comineq(x, y) \
  __x86_comiss ((__x86_v) (x), (__x86_v) (y), __X86_NEQ)
#define __builtin_ia32_ucomineq __builtin_ia32_comineq
#define __builtin_ia32_comisdeq(x, y) \
  __x86_comisd ((__x86_v) (x), (__x86_v) (y), __X86_EQ)
#define __builtin_ia32_ucomisdeq __builtin_ia32_comisdeq
#define __builtin_ia32_comisdlt(x, y) \
  __x86_comisd ((__x86_v) (x), (__x86_v) (y), __X86_LT)
#define __builtin_ia32_ucomisdlt __builtin_ia32_comisdlt
#define __builtin_ia32_comisdle(x, y) \
  __x86_comisd ((__x86_v) (x), (__x86_v) (y), __X86_LE)
#define __builtin_ia32_ucomisdle __builtin_ia32_comisdle
#define __builtin_ia32_comisdgt(x, y) \
  __x86_comisd ((__x86_v) (x), (__x86_v) (y), __X86_GT)
#define __builtin_ia32_ucomisdgt __builtin_ia32_comisdgt
#define __builtin_ia32_comisdge(x, y) \
  __x86_comisd ((__x86_v) (x), (__x86_v) (y), __X86_GE)
#define __builtin_ia32_ucomisdge __builtin_ia32_comisdge
#define __builtin_ia32_comisdneq(x, y) \
  __x86_comisd ((__x86_v) (x), (__x86_v) (y), __X86_NEQ)
#define __builtin_ia32_ucomisdneq __builtin_ia32_comisdneq

/* Processors differ in these estimates, and promise 11 bits.  Ours have all 24.
   As on x86, a subnormal number counts as zero.  */
__X86_DEFINE_1 (flush, __a & ~__X86_SHIFT (ud, (__a & 0x7f800000) == 0, >>, 1))
__X86_DEFINE_1 (inverse, __WASM (f32x4_div) (__X86_ALL (ps, 1.0f), __a))
__X86_DEFINE_1 (rcpps, __x86_flush (__x86_inverse (__x86_flush (__a))))
__X86_DEFINE_1 (rsqrtps, __x86_inverse (__WASM (f32x4_sqrt) (__x86_flush (__a))))
__X86_DEFINE_1 (rcpss, __x86_movss (__a, __x86_rcpps (__a)))
__X86_DEFINE_1 (rsqrtss, __x86_movss (__a, __x86_rsqrtps (__a)))
#define __builtin_ia32_rcpps(x) __X86_1 (ps, __x86_rcpps, x)
#define __builtin_ia32_rcpss(x) __X86_1 (ps, __x86_rcpss, x)
#define __builtin_ia32_rsqrtps(x) __X86_1 (ps, __x86_rsqrtps, x)
#define __builtin_ia32_rsqrtss(x) __X86_1 (ps, __x86_rsqrtss, x)

/* A NaN, and whatever else does not fit, converts to the least integer.  */
#define __X86_FITTING(lanes, shape, a) __WASM (v128_bitselect) (a, \
  __X86_ALL (lanes, -2147483648.0f), \
  __WASM (shape##_lt) (a, __X86_ALL (lanes, 2147483648.0f)))
__X86_DEFINE_1 (cvttps, __WASM (i32x4_trunc_sat_f32x4_s) (
  __X86_FITTING (ps, f32x4, __a)))
__X86_DEFINE_1 (cvttpd, __WASM (i32x4_trunc_sat_f64x2_s_zero) (
  __X86_FITTING (pd, f64x2, __a)))
__X86_DEFINE_1 (cvtps, __x86_cvttps (__WASM (f32x4_nearest) (__a)))
__X86_DEFINE_1 (cvtpd, __x86_cvttpd (__WASM (f64x2_nearest) (__a)))

/* LIMIT is the bits of the least magnitude that does not fit.  */
#define __X86_TO_INTEGER(name, type, lanes, bits, shape, limit) \
  __X86_INLINE type __x86_cvtt##name (__x86_##lanes __a) \
  { \
    return ((__x86_##bits) __a)[0] << 1 >> 1 < limit ? (type) __a[0] \
      : (type) (1ULL << (8 * sizeof (type) - 1)); \
  } \
  __X86_INLINE type __x86_cvt##name (__x86_##lanes __a) \
  { return __x86_cvtt##name (__X86_1 (lanes, __WASM (shape##_nearest), __a)); }
__X86_TO_INTEGER (ss2si, int, ps, ud, f32x4, 0x4f000000)
__X86_TO_INTEGER (ss2si64, long long, ps, ud, f32x4, 0x5f000000)
__X86_TO_INTEGER (sd2si, int, pd, uq, f64x2, 0x41e0000000000000ULL)
__X86_TO_INTEGER (sd2si64, long long, pd, uq, f64x2, 0x43e0000000000000ULL)

__X86_DEFINE_2 (cvtsd2ss, __x86_movss (__a, __WASM (f32x4_demote_f64x2_zero) (__b)))
__X86_DEFINE_2 (cvtss2sd, __x86_movsd (__a, __WASM (f64x2_promote_low_f32x4) (__b)))
__X86_DEFINE_2 (cvtpi2ps, __x86_movsd (__a, __WASM (f32x4_convert_i32x4_s) (__b)))

#define __builtin_ia32_cvtps2dq(x) __X86_1 (d, __x86_cvtps, x)
#define __builtin_ia32_cvtps2pi(x) \
  __X86_HALF (d, __x86_cvtps ((__x86_v) (x)), 0)
#define __builtin_ia32_cvtpd2dq(x) __X86_1 (d, __x86_cvtpd, x)
#define __builtin_ia32_cvtpd2pi(x) \
  __X86_HALF (d, __x86_cvtpd ((__x86_v) (x)), 0)
#define __builtin_ia32_cvtss2si __x86_cvtss2si
#define __builtin_ia32_cvtss2si64 __x86_cvtss2si64
#define __builtin_ia32_cvtsd2si __x86_cvtsd2si
#define __builtin_ia32_cvtsd2si64 __x86_cvtsd2si64
#define __builtin_ia32_cvttps2dq(x) __X86_1 (d, __x86_cvttps, x)
#define __builtin_ia32_cvttps2pi(x) \
  __X86_HALF (d, __x86_cvttps ((__x86_v) (x)), 0)
#define __builtin_ia32_cvttpd2dq(x) __X86_1 (d, __x86_cvttpd, x)
#define __builtin_ia32_cvttpd2pi(x) \
  __X86_HALF (d, __x86_cvttpd ((__x86_v) (x)), 0)
#define __builtin_ia32_cvttss2si __x86_cvttss2si
#define __builtin_ia32_cvttss2si64 __x86_cvttss2si64
#define __builtin_ia32_cvttsd2si __x86_cvttsd2si
#define __builtin_ia32_cvttsd2si64 __x86_cvttsd2si64
#define __builtin_ia32_cvtdq2ps(x) \
  __X86_1 (ps, __WASM (f32x4_convert_i32x4_s), x)
#define __builtin_ia32_cvtdq2pd(x) \
  __X86_1 (pd, __WASM (f64x2_convert_low_i32x4_s), x)
#define __builtin_ia32_cvtpd2ps(x) \
  __X86_1 (ps, __WASM (f32x4_demote_f64x2_zero), x)
#define __builtin_ia32_cvtps2pd(x) \
  __X86_1 (pd, __WASM (f64x2_promote_low_f32x4), x)
#define __builtin_ia32_cvtsd2ss(x, y) __X86_2 (ps, __x86_cvtsd2ss, x, y)
#define __builtin_ia32_cvtss2sd(x, y) __X86_2 (pd, __x86_cvtss2sd, x, y)
#define __builtin_ia32_cvtpi2ps(x, y) \
  __X86_2 (ps, __x86_cvtpi2ps, x, __X86_WIDE (y))
#define __builtin_ia32_cvtpi2pd(x) __builtin_ia32_cvtdq2pd (__X86_WIDE (x))
#define __builtin_ia32_cvtsi2ss(x, n) __x86_set_ps (x, (float) (int) (n), 0)
#define __builtin_ia32_cvtsi2sd(x, n) __x86_set_pd (x, (double) (int) (n), 0)
#define __builtin_ia32_cvtsi642ss(x, n) \
  __x86_set_ps (x, (float) (long long) (n), 0)
#define __builtin_ia32_cvtsi642sd(x, n) \
  __x86_set_pd (x, (double) (long long) (n), 0)

/* Moving lanes.  */
__X86_INLINE __x86_v __x86_shufps (__x86_v __a, __x86_v __b, int __n)
{ return __X86_PICK (d, __a, __b, __X86_FIELDS (int, __n, 0, 4)); }
__X86_INLINE __x86_v __x86_shufpd (__x86_v __a, __x86_v __b, int __n)
{ return __X86_PICK (q, __a, __b, __n & 1, (__n >> 1 & 1) + 2); }
__X86_DEFINE_2 (movhlps, __x86_high_q (__b, __a))
#define __X86_LOAD_HALF(lanes, a, p, which) ((__x86_##lanes) \
  __x86_set_q ((__x86_q) (a), *(const __x86_loose_half *) (p), which))
#define __X86_STORE_HALF(p, a, which) \
  ((void) (*(__x86_loose_half *) (p) = ((__x86_q) (a))[which]))

#define __builtin_ia32_shufps(x, y, n) __X86_2N (ps, __x86_shufps, x, y, n)
#define __builtin_ia32_shufpd(x, y, n) __X86_2N (pd, __x86_shufpd, x, y, n)
#define __builtin_ia32_unpcklps(x, y) __X86_2 (ps, __x86_low_d, x, y)
#define __builtin_ia32_unpckhps(x, y) __X86_2 (ps, __x86_high_d, x, y)
#define __builtin_ia32_unpcklpd(x, y) __X86_2 (pd, __x86_low_q, x, y)
#define __builtin_ia32_unpckhpd(x, y) __X86_2 (pd, __x86_high_q, x, y)
#define __builtin_ia32_movlhps(x, y) __X86_2 (ps, __x86_low_q, x, y)
#define __builtin_ia32_movhlps(x, y) __X86_2 (ps, __x86_movhlps, x, y)
#define __builtin_ia32_loadlps(x, p) __X86_LOAD_HALF (ps, x, p, 0)
#define __builtin_ia32_loadlpd(x, p) __X86_LOAD_HALF (pd, x, p, 0)
#define __builtin_ia32_storelps(p, x) __X86_STORE_HALF (p, x, 0)
#define __builtin_ia32_loadhps(x, p) __X86_LOAD_HALF (ps, x, p, 1)
#define __builtin_ia32_loadhpd(x, p) __X86_LOAD_HALF (pd, x, p, 1)
#define __builtin_ia32_storehps(p, x) __X86_STORE_HALF (p, x, 1)
#define __builtin_ia32_vec_ext_v4sf(x, n) __X86_LANE (ps, 4, x, n)
#define __builtin_ia32_vec_ext_v2df(x, n) __X86_LANE (pd, 2, x, n)

/* WebAssembly always rounds to nearest, keeps subnormals and records no
   exception.  So ldmxcsr is left out.  */
#define __builtin_ia32_stmxcsr() 0x1f80u

/* clang-format on */

#endif
