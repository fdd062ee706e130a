/* The builtins of MMX, SSE and SSE2 for integers and for memory.  */

#ifndef __WASMOPT_X86_INTEGERS_H
#define __WASMOPT_X86_INTEGERS_H

#include <bits/x86-base.h>

/* clang-format off */

#define __X86_PRODUCTS(sign, a, b) __x86_odd_w ( \
  __WASM (i32x4_extmul_low_i16x8_##sign) (a, b), \
  __WASM (i32x4_extmul_high_i16x8_##sign) (a, b))
__X86_DEFINE_2 (pmulhw, __X86_PRODUCTS (s, __a, __b))
__X86_DEFINE_2 (pmulhuw, __X86_PRODUCTS (u, __a, __b))
__X86_DEFINE_2 (pmuludq, __WASM (i64x2_extmul_low_i32x4_u) (
  __x86_even_d (__a, __a), __x86_even_d (__b, __b)))
__X86_DEFINE_2 (distance, __WASM (i8x16_sub_sat_u) (__a, __b)
                          | __WASM (i8x16_sub_sat_u) (__b, __a))

__X86_INLINE __x86_v __x86_psadbw (__x86_v __a, __x86_v __b)
{
  __x86_uq __sums = (__x86_uq) __WASM (i32x4_extadd_pairwise_i16x8_u) (
    __WASM (i16x8_extadd_pairwise_i8x16_u) (__x86_distance (__a, __b)));
  return (__x86_v) ((__sums + (__sums << 32)) >> 32);
}

#define __builtin_ia32_paddsb128(x, y) \
  __X86_2 (b, __WASM (i8x16_add_sat_s), x, y)
#define __builtin_ia32_paddsb(x, y) \
  __X86_HALF_2 (b, __WASM (i8x16_add_sat_s), x, y)
#define __builtin_ia32_paddusb128(x, y) \
  __X86_2 (b, __WASM (i8x16_add_sat_u), x, y)
#define __builtin_ia32_paddusb(x, y) \
  __X86_HALF_2 (b, __WASM (i8x16_add_sat_u), x, y)
#define __builtin_ia32_psubsb128(x, y) \
  __X86_2 (b, __WASM (i8x16_sub_sat_s), x, y)
#define __builtin_ia32_psubsb(x, y) \
  __X86_HALF_2 (b, __WASM (i8x16_sub_sat_s), x, y)
#define __builtin_ia32_psubusb128(x, y) \
  __X86_2 (b, __WASM (i8x16_sub_sat_u), x, y)
#define __builtin_ia32_psubusb(x, y) \
  __X86_HALF_2 (b, __WASM (i8x16_sub_sat_u), x, y)
#define __builtin_ia32_pavgb128(x, y) __X86_2 (b, __WASM (i8x16_avgr_u), x, y)
#define __builtin_ia32_pavgb(x, y) \
  __X86_HALF_2 (b, __WASM (i8x16_avgr_u), x, y)
#define __builtin_ia32_paddsw128(x, y) \
  __X86_2 (w, __WASM (i16x8_add_sat_s), x, y)
#define __builtin_ia32_paddsw(x, y) \
  __X86_HALF_2 (w, __WASM (i16x8_add_sat_s), x, y)
#define __builtin_ia32_paddusw128(x, y) \
  __X86_2 (w, __WASM (i16x8_add_sat_u), x, y)
#define __builtin_ia32_paddusw(x, y) \
  __X86_HALF_2 (w, __WASM (i16x8_add_sat_u), x, y)
#define __builtin_ia32_psubsw128(x, y) \
  __X86_2 (w, __WASM (i16x8_sub_sat_s), x, y)
#define __builtin_ia32_psubsw(x, y) \
  __X86_HALF_2 (w, __WASM (i16x8_sub_sat_s), x, y)
#define __builtin_ia32_psubusw128(x, y) \
  __X86_2 (w, __WASM (i16x8_sub_sat_u), x, y)
#define __builtin_ia32_psubusw(x, y) \
  __X86_HALF_2 (w, __WASM (i16x8_sub_sat_u), x, y)
#define __builtin_ia32_pavgw128(x, y) __X86_2 (w, __WASM (i16x8_avgr_u), x, y)
#define __builtin_ia32_pavgw(x, y) \
  __X86_HALF_2 (w, __WASM (i16x8_avgr_u), x, y)
#define __builtin_ia32_pminsw128(x, y) __X86_2 (w, __WASM (i16x8_min_s), x, y)
#define __builtin_ia32_pminsw(x, y) \
  __X86_HALF_2 (w, __WASM (i16x8_min_s), x, y)
#define __builtin_ia32_pminub128(x, y) __X86_2 (b, __WASM (i8x16_min_u), x, y)
#define __builtin_ia32_pminub(x, y) \
  __X86_HALF_2 (b, __WASM (i8x16_min_u), x, y)
#define __builtin_ia32_pmaxsw128(x, y) __X86_2 (w, __WASM (i16x8_max_s), x, y)
#define __builtin_ia32_pmaxsw(x, y) \
  __X86_HALF_2 (w, __WASM (i16x8_max_s), x, y)
#define __builtin_ia32_pmaxub128(x, y) __X86_2 (b, __WASM (i8x16_max_u), x, y)
#define __builtin_ia32_pmaxub(x, y) \
  __X86_HALF_2 (b, __WASM (i8x16_max_u), x, y)
#define __builtin_ia32_pmaddwd128(x, y) \
  __X86_2 (d, __WASM (i32x4_dot_i16x8_s), x, y)
#define __builtin_ia32_pmaddwd(x, y) \
  __X86_HALF_2 (d, __WASM (i32x4_dot_i16x8_s), x, y)
#define __builtin_ia32_pmulhw128(x, y) __X86_2 (w, __x86_pmulhw, x, y)
#define __builtin_ia32_pmulhw(x, y) __X86_HALF_2 (w, __x86_pmulhw, x, y)
#define __builtin_ia32_pmulhuw128(x, y) __X86_2 (w, __x86_pmulhuw, x, y)
#define __builtin_ia32_pmulhuw(x, y) __X86_HALF_2 (w, __x86_pmulhuw, x, y)
#define __builtin_ia32_pmuludq128(x, y) __X86_2 (q, __x86_pmuludq, x, y)
#define __builtin_ia32_pmuludq(x, y) __X86_HALF_2 (q, __x86_pmuludq, x, y)
#define __builtin_ia32_psadbw128(x, y) __X86_2 (q, __x86_psadbw, x, y)
#define __builtin_ia32_psadbw(x, y) __X86_HALF_2 (q, __x86_psadbw, x, y)
#define __builtin_ia32_pandn128(x, y) __X86_2 (q, __x86_andn, x, y)
#define __builtin_ia32_pandn(x, y) __X86_HALF_2 (d, __x86_andn, x, y)
#define __builtin_ia32_pmovmskb128(x) \
  ((int) __WASM (i8x16_bitmask) ((__x86_v) (x)))
#define __builtin_ia32_pmovmskb(x) __builtin_ia32_pmovmskb128 (__X86_WIDE (x))

/* For SSE2, GCC's header has operators in place of these.  */
#define __X86_HALF_OP(lanes, as, a, op, b) \
  ((__x86_half_##lanes) ((__x86_half_##as) (a) op (__x86_half_##as) (b)))
#define __builtin_ia32_paddb(x, y) __X86_HALF_OP (b, ub, x, +, y)
#define __builtin_ia32_psubb(x, y) __X86_HALF_OP (b, ub, x, -, y)
#define __builtin_ia32_paddw(x, y) __X86_HALF_OP (w, uw, x, +, y)
#define __builtin_ia32_psubw(x, y) __X86_HALF_OP (w, uw, x, -, y)
#define __builtin_ia32_paddd(x, y) __X86_HALF_OP (d, ud, x, +, y)
#define __builtin_ia32_psubd(x, y) __X86_HALF_OP (d, ud, x, -, y)
#define __builtin_ia32_paddq(x, y) __X86_HALF_OP (q, uq, x, +, y)
#define __builtin_ia32_psubq(x, y) __X86_HALF_OP (q, uq, x, -, y)
#define __builtin_ia32_pcmpeqb(x, y) __X86_HALF_OP (b, b, x, ==, y)
#define __builtin_ia32_pcmpgtb(x, y) __X86_HALF_OP (b, sb, x, >, y)
#define __builtin_ia32_pcmpeqw(x, y) __X86_HALF_OP (w, w, x, ==, y)
#define __builtin_ia32_pcmpgtw(x, y) __X86_HALF_OP (w, w, x, >, y)
#define __builtin_ia32_pcmpeqd(x, y) __X86_HALF_OP (d, d, x, ==, y)
#define __builtin_ia32_pcmpgtd(x, y) __X86_HALF_OP (d, d, x, >, y)
#define __builtin_ia32_pmullw(x, y) __X86_HALF_OP (w, uw, x, *, y)
#define __builtin_ia32_pand(x, y) __X86_HALF_OP (d, d, x, &, y)
#define __builtin_ia32_por(x, y) __X86_HALF_OP (d, d, x, |, y)
#define __builtin_ia32_pxor(x, y) __X86_HALF_OP (d, d, x, ^, y)

/* A count of the lane's width or more shifts every bit out.  */
#define __X86_SHIFTS(lanes, bits) \
  __X86_INLINE __x86_v __x86_psll##lanes (__x86_v __a, unsigned long long __n) \
  { return __n < bits ? __X86_SHIFT (u##lanes, __a, <<, (int) __n) : __X86_ZERO; } \
  __X86_INLINE __x86_v __x86_psrl##lanes (__x86_v __a, unsigned long long __n) \
  { return __n < bits ? __X86_SHIFT (u##lanes, __a, >>, (int) __n) : __X86_ZERO; } \
  __X86_INLINE __x86_v __x86_psra##lanes (__x86_v __a, unsigned long long __n) \
  { return __X86_SHIFT (lanes, __a, >>, __n < bits ? (int) __n : bits - 1); }
__X86_SHIFTS (w, 16)
__X86_SHIFTS (d, 32)
__X86_SHIFTS (q, 64)

#define __builtin_ia32_psllwi128(x, n) \
  __X86_1N (w, __x86_psllw, x, (unsigned) (n))
#define __builtin_ia32_psllw128(x, n) \
  __X86_1N (w, __x86_psllw, x, ((__x86_uq) (n))[0])
#define __builtin_ia32_psllwi(x, n) \
  __X86_HALF_1N (w, __x86_psllw, x, (unsigned) (n))
#define __builtin_ia32_psllw(x, n) \
  __X86_HALF_1N (w, __x86_psllw, x, (unsigned long long) (n))
#define __builtin_ia32_psrlwi128(x, n) \
  __X86_1N (w, __x86_psrlw, x, (unsigned) (n))
#define __builtin_ia32_psrlw128(x, n) \
  __X86_1N (w, __x86_psrlw, x, ((__x86_uq) (n))[0])
#define __builtin_ia32_psrlwi(x, n) \
  __X86_HALF_1N (w, __x86_psrlw, x, (unsigned) (n))
#define __builtin_ia32_psrlw(x, n) \
  __X86_HALF_1N (w, __x86_psrlw, x, (unsigned long long) (n))
#define __builtin_ia32_psrawi128(x, n) \
  __X86_1N (w, __x86_psraw, x, (unsigned) (n))
#define __builtin_ia32_psraw128(x, n) \
  __X86_1N (w, __x86_psraw, x, ((__x86_uq) (n))[0])
#define __builtin_ia32_psrawi(x, n) \
  __X86_HALF_1N (w, __x86_psraw, x, (unsigned) (n))
#define __builtin_ia32_psraw(x, n) \
  __X86_HALF_1N (w, __x86_psraw, x, (unsigned long long) (n))
#define __builtin_ia32_pslldi128(x, n) \
  __X86_1N (d, __x86_pslld, x, (unsigned) (n))
#define __builtin_ia32_pslld128(x, n) \
  __X86_1N (d, __x86_pslld, x, ((__x86_uq) (n))[0])
#define __builtin_ia32_pslldi(x, n) \
  __X86_HALF_1N (d, __x86_pslld, x, (unsigned) (n))
#define __builtin_ia32_pslld(x, n) \
  __X86_HALF_1N (d, __x86_pslld, x, (unsigned long long) (n))
#define __builtin_ia32_psrldi128(x, n) \
  __X86_1N (d, __x86_psrld, x, (unsigned) (n))
#define __builtin_ia32_psrld128(x, n) \
  __X86_1N (d, __x86_psrld, x, ((__x86_uq) (n))[0])
#define __builtin_ia32_psrldi(x, n) \
  __X86_HALF_1N (d, __x86_psrld, x, (unsigned) (n))
#define __builtin_ia32_psrld(x, n) \
  __X86_HALF_1N (d, __x86_psrld, x, (unsigned long long) (n))
#define __builtin_ia32_psradi128(x, n) \
  __X86_1N (d, __x86_psrad, x, (unsigned) (n))
#define __builtin_ia32_psrad128(x, n) \
  __X86_1N (d, __x86_psrad, x, ((__x86_uq) (n))[0])
#define __builtin_ia32_psradi(x, n) \
  __X86_HALF_1N (d, __x86_psrad, x, (unsigned) (n))
#define __builtin_ia32_psrad(x, n) \
  __X86_HALF_1N (d, __x86_psrad, x, (unsigned long long) (n))
#define __builtin_ia32_psllqi128(x, n) \
  __X86_1N (q, __x86_psllq, x, (unsigned) (n))
#define __builtin_ia32_psllq128(x, n) \
  __X86_1N (q, __x86_psllq, x, ((__x86_uq) (n))[0])
#define __builtin_ia32_psllqi(x, n) \
  __X86_HALF_1N (q, __x86_psllq, x, (unsigned) (n))
#define __builtin_ia32_psllq(x, n) \
  __X86_HALF_1N (q, __x86_psllq, x, (unsigned long long) (n))
#define __builtin_ia32_psrlqi128(x, n) \
  __X86_1N (q, __x86_psrlq, x, (unsigned) (n))
#define __builtin_ia32_psrlq128(x, n) \
  __X86_1N (q, __x86_psrlq, x, ((__x86_uq) (n))[0])
#define __builtin_ia32_psrlqi(x, n) \
  __X86_HALF_1N (q, __x86_psrlq, x, (unsigned) (n))
#define __builtin_ia32_psrlq(x, n) \
  __X86_HALF_1N (q, __x86_psrlq, x, (unsigned long long) (n))

/* The 16 bytes from number N of A and then B.  N is at most 16.  */
__X86_INLINE __x86_v __x86_window (__x86_v __a, __x86_v __b, unsigned __n)
{ return __X86_PERMUTE (b, __a, __b, (__x86_b) __X86_IN_ORDER + (char) __n); }
__X86_INLINE __x86_v __x86_pslldq (__x86_v __a, unsigned __bits)
{ return __x86_window (__X86_ZERO, __a, __bits < 128 ? 16 - __bits / 8 : 0); }
__X86_INLINE __x86_v __x86_psrldq (__x86_v __a, unsigned __bits)
{ return __x86_window (__a, __X86_ZERO, __bits < 128 ? __bits / 8 : 16); }

__X86_INLINE __x86_v __x86_pshufd (__x86_v __a, int __n)
{ return __X86_PICK (d, __a, __a, __X86_FIELDS (int, __n, 0, 0)); }
__X86_INLINE __x86_v __x86_pshuflw (__x86_v __a, int __n)
{ return __X86_PICK (w, __a, __a, __X86_FIELDS (short, __n, 0, 0), 4, 5, 6, 7); }
__X86_INLINE __x86_v __x86_pshufhw (__x86_v __a, int __n)
{ return __X86_PICK (w, __a, __a, 0, 1, 2, 3, __X86_FIELDS (short, __n, 4, 4)); }

#define __builtin_ia32_pslldqi128(x, n) __X86_1N (q, __x86_pslldq, x, n)
#define __builtin_ia32_psrldqi128(x, n) __X86_1N (q, __x86_psrldq, x, n)
#define __builtin_ia32_pshufd(x, n) __X86_1N (d, __x86_pshufd, x, n)
#define __builtin_ia32_pshuflw(x, n) __X86_1N (w, __x86_pshuflw, x, n)
#define __builtin_ia32_pshufhw(x, n) __X86_1N (w, __x86_pshufhw, x, n)
#define __builtin_ia32_pshufw(x, n) __X86_HALF_1N (w, __x86_pshuflw, x, n)
#define __builtin_ia32_movq128(x) __X86_2 (q, __x86_low_q, x, __X86_ZERO)
#define __builtin_ia32_packsswb128(x, y) \
  __X86_2 (b, __WASM (i8x16_narrow_i16x8_s), x, y)
#define __builtin_ia32_packsswb(x, y) \
  __X86_JOINED (b, __WASM (i8x16_narrow_i16x8_s), x, y)
#define __builtin_ia32_packuswb128(x, y) \
  __X86_2 (b, __WASM (i8x16_narrow_i16x8_u), x, y)
#define __builtin_ia32_packuswb(x, y) \
  __X86_JOINED (b, __WASM (i8x16_narrow_i16x8_u), x, y)
#define __builtin_ia32_packssdw128(x, y) \
  __X86_2 (w, __WASM (i16x8_narrow_i32x4_s), x, y)
#define __builtin_ia32_packssdw(x, y) \
  __X86_JOINED (w, __WASM (i16x8_narrow_i32x4_s), x, y)
#define __builtin_ia32_punpcklbw128(x, y) __X86_2 (b, __x86_low_b, x, y)
#define __builtin_ia32_punpckhbw128(x, y) __X86_2 (b, __x86_high_b, x, y)
#define __builtin_ia32_punpcklbw(x, y) __X86_HALF_2 (b, __x86_low_b, x, y)
#define __builtin_ia32_punpckhbw(x, y) \
  __X86_HALF (b, __x86_low_b (__X86_WIDE (x), __X86_WIDE (y)), 1)
#define __builtin_ia32_punpcklwd128(x, y) __X86_2 (w, __x86_low_w, x, y)
#define __builtin_ia32_punpckhwd128(x, y) __X86_2 (w, __x86_high_w, x, y)
#define __builtin_ia32_punpcklwd(x, y) __X86_HALF_2 (w, __x86_low_w, x, y)
#define __builtin_ia32_punpckhwd(x, y) \
  __X86_HALF (w, __x86_low_w (__X86_WIDE (x), __X86_WIDE (y)), 1)
#define __builtin_ia32_punpckldq128(x, y) __X86_2 (d, __x86_low_d, x, y)
#define __builtin_ia32_punpckhdq128(x, y) __X86_2 (d, __x86_high_d, x, y)
#define __builtin_ia32_punpckldq(x, y) __X86_HALF_2 (d, __x86_low_d, x, y)
#define __builtin_ia32_punpckhdq(x, y) \
  __X86_HALF (d, __x86_low_d (__X86_WIDE (x), __X86_WIDE (y)), 1)
#define __builtin_ia32_punpcklqdq128(x, y) __X86_2 (q, __x86_low_q, x, y)
#define __builtin_ia32_punpckhqdq128(x, y) __X86_2 (q, __x86_high_q, x, y)

#define __builtin_ia32_vec_ext_v16qi(x, n) __X86_LANE (b, 16, x, n)
#define __builtin_ia32_vec_set_v16qi __x86_set_b
#define __builtin_ia32_vec_ext_v8hi(x, n) __X86_LANE (w, 8, x, n)
#define __builtin_ia32_vec_set_v8hi __x86_set_w
#define __builtin_ia32_vec_ext_v4si(x, n) __X86_LANE (d, 4, x, n)
#define __builtin_ia32_vec_set_v4si __x86_set_d
#define __builtin_ia32_vec_ext_v2di(x, n) __X86_LANE (q, 2, x, n)
#define __builtin_ia32_vec_set_v2di __x86_set_q
#define __builtin_ia32_vec_ext_v4hi(x, n) __X86_LANE (half_w, 4, x, n)
#define __builtin_ia32_vec_ext_v2si(x, n) __X86_LANE (half_d, 2, x, n)
#define __builtin_ia32_vec_set_v4hi(x, value, n) \
  __X86_HALF (w, __x86_set_w ((__x86_w) __X86_WIDE (x), value, (n) & 3), 0)
#define __builtin_ia32_vec_init_v8qi(...) \
  (__extension__ (__x86_half_b) { __VA_ARGS__ })
#define __builtin_ia32_vec_init_v4hi(...) \
  (__extension__ (__x86_half_w) { __VA_ARGS__ })
#define __builtin_ia32_vec_init_v2si(...) \
  (__extension__ (__x86_half_d) { __VA_ARGS__ })

/* Memory.  WebAssembly has no say over caches.  */
__X86_INLINE void __x86_maskmov (__x86_v __a, __x86_v __mask, char *__p)
{
  unsigned __bits = __WASM (i8x16_bitmask) (__mask);
  for (; __bits; __bits &= __bits - 1)
    __p[__builtin_ctz (__bits)] = ((__x86_b) __a)[__builtin_ctz (__bits)];
}

#define __builtin_ia32_maskmovdqu(x, mask, p) \
  __x86_maskmov ((__x86_v) (x), (__x86_v) (mask), p)
#define __builtin_ia32_maskmovq(x, mask, p) \
  __x86_maskmov (__X86_WIDE (x), __X86_WIDE (mask), p)
#define __builtin_ia32_movntdq(p, x) \
  ((void) (*(__x86_loose *) (p) = (__x86_v) (x)))
#define __builtin_ia32_movntps __builtin_ia32_movntdq
#define __builtin_ia32_movntpd __builtin_ia32_movntdq
#define __builtin_ia32_movnti(p, n) ((void) (*(__x86_loose_int *) (p) = (n)))
#define __builtin_ia32_movnti64(p, n) \
  ((void) (*(__x86_loose_half *) (p) = (long long) (n)))
#define __builtin_ia32_movntq __builtin_ia32_movnti64
#define __builtin_ia32_lfence() __atomic_thread_fence (__ATOMIC_ACQUIRE)
#define __builtin_ia32_sfence() __atomic_thread_fence (__ATOMIC_RELEASE)
#define __builtin_ia32_mfence() __atomic_thread_fence (__ATOMIC_SEQ_CST)
#define __builtin_ia32_pause() __atomic_signal_fence (__ATOMIC_SEQ_CST)
#define __builtin_ia32_prefetch(p, ...) ((void) (p))
#define __builtin_ia32_clflush(p) ((void) (p))
#define __builtin_ia32_emms() ((void) 0)

/* clang-format on */

#endif
