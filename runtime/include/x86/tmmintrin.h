/* GCC's intrinsics of SSSE3, and their builtins.  */

#ifndef __WASMOPT_TMMINTRIN_H
#define __WASMOPT_TMMINTRIN_H

#include <pmmintrin.h>

/* clang-format off */

#define __X86_PAIRS(name, lanes, op) __X86_DEFINE_2 (name##lanes, __X86_OP ( \
  u##lanes, __x86_even_##lanes (__a, __b), op, __x86_odd_##lanes (__a, __b)))
__X86_PAIRS (phadd, w, +)
__X86_PAIRS (phadd, d, +)
__X86_PAIRS (phsub, w, -)
__X86_PAIRS (phsub, d, -)
__X86_ACROSS (phaddsw, i16x8_add_sat_s, even_w, odd_w)
__X86_ACROSS (phsubsw, i16x8_sub_sat_s, even_w, odd_w)

#define __X86_SIGN(name, lanes, as_unsigned) \
  __X86_INLINE __x86_v __x86_##name (__x86_v __a, __x86_v __b) \
  { \
    __x86_v __minus = __X86_OP (lanes, __b, <, __X86_ZERO); \
    return __X86_OP (as_unsigned, __a ^ __minus, -, __minus) \
           & ~__X86_OP (lanes, __b, ==, __X86_ZERO); \
  }
__X86_SIGN (psignb, sb, ub)
__X86_SIGN (psignw, w, uw)
__X86_SIGN (psignd, d, ud)

__X86_DEFINE_2 (pmaddubsw, __WASM (i16x8_add_sat_s) (
  __X86_OP (uw, (__x86_uw) __a & 0xff, *, (__x86_w) ((__x86_uw) __b << 8) >> 8),
  __X86_OP (uw, (__x86_uw) __a >> 8, *, (__x86_w) __b >> 8)))

/* The one product that overflows wraps on x86, and saturates here.  */
__X86_DEFINE_2 (pmulhrsw, __WASM (i16x8_q15mulr_sat_s) (__a, __b)
  ^ (__x86_v) ((__x86_w) __WASM (i16x8_max_s) (__a, __b) == -32768))

/* An index of 16 or more gives zero here, and on x86 only its top bit does.  */
__X86_DEFINE_2 (pshufb, __WASM (i8x16_swizzle) (__a, __b & __X86_ALL (ub, 0x8f)))
__X86_DEFINE_2 (half_pshufb, __x86_pshufb (__a, __b & __X86_ALL (ub, 0x87)))

__X86_INLINE __x86_v __x86_palignr (__x86_v __a, __x86_v __b, unsigned __bits)
{
  return __bits <= 128 ? __x86_window (__b, __a, __bits / 8)
                       : __x86_psrldq (__a, __bits - 128);
}

#define __builtin_ia32_phaddw128(x, y) __X86_2 (w, __x86_phaddw, x, y)
#define __builtin_ia32_phaddw(x, y) __X86_JOINED (w, __x86_phaddw, x, y)
#define __builtin_ia32_phaddd128(x, y) __X86_2 (d, __x86_phaddd, x, y)
#define __builtin_ia32_phaddd(x, y) __X86_JOINED (d, __x86_phaddd, x, y)
#define __builtin_ia32_phaddsw128(x, y) __X86_2 (w, __x86_phaddsw, x, y)
#define __builtin_ia32_phaddsw(x, y) __X86_JOINED (w, __x86_phaddsw, x, y)
#define __builtin_ia32_phsubw128(x, y) __X86_2 (w, __x86_phsubw, x, y)
#define __builtin_ia32_phsubw(x, y) __X86_JOINED (w, __x86_phsubw, x, y)
#define __builtin_ia32_phsubd128(x, y) __X86_2 (d, __x86_phsubd, x, y)
#define __builtin_ia32_phsubd(x, y) __X86_JOINED (d, __x86_phsubd, x, y)
#define __builtin_ia32_phsubsw128(x, y) __X86_2 (w, __x86_phsubsw, x, y)
#define __builtin_ia32_phsubsw(x, y) __X86_JOINED (w, __x86_phsubsw, x, y)
#define __builtin_ia32_psignb128(x, y) __X86_2 (b, __x86_psignb, x, y)
#define __builtin_ia32_psignb(x, y) __X86_HALF_2 (b, __x86_psignb, x, y)
#define __builtin_ia32_pabsb128(x) __X86_1 (b, __WASM (i8x16_abs), x)
#define __builtin_ia32_pabsb(x) __X86_HALF_1 (b, __WASM (i8x16_abs), x)
#define __builtin_ia32_psignw128(x, y) __X86_2 (w, __x86_psignw, x, y)
#define __builtin_ia32_psignw(x, y) __X86_HALF_2 (w, __x86_psignw, x, y)
#define __builtin_ia32_pabsw128(x) __X86_1 (w, __WASM (i16x8_abs), x)
#define __builtin_ia32_pabsw(x) __X86_HALF_1 (w, __WASM (i16x8_abs), x)
#define __builtin_ia32_psignd128(x, y) __X86_2 (d, __x86_psignd, x, y)
#define __builtin_ia32_psignd(x, y) __X86_HALF_2 (d, __x86_psignd, x, y)
#define __builtin_ia32_pabsd128(x) __X86_1 (d, __WASM (i32x4_abs), x)
#define __builtin_ia32_pabsd(x) __X86_HALF_1 (d, __WASM (i32x4_abs), x)
#define __builtin_ia32_pmaddubsw128(x, y) __X86_2 (w, __x86_pmaddubsw, x, y)
#define __builtin_ia32_pmaddubsw(x, y) __X86_HALF_2 (w, __x86_pmaddubsw, x, y)
#define __builtin_ia32_pmulhrsw128(x, y) __X86_2 (w, __x86_pmulhrsw, x, y)
#define __builtin_ia32_pmulhrsw(x, y) __X86_HALF_2 (w, __x86_pmulhrsw, x, y)
#define __builtin_ia32_pshufb128(x, y) __X86_2 (b, __x86_pshufb, x, y)
#define __builtin_ia32_pshufb(x, y) __X86_HALF_2 (b, __x86_half_pshufb, x, y)
#define __builtin_ia32_palignr128(x, y, n) __X86_2N (q, __x86_palignr, x, y, n)
#define __builtin_ia32_palignr(x, y, n) \
  __X86_HALF (q, __x86_psrldq (__X86_JOIN (y, x), n), 0)

/* clang-format on */

#include_next <tmmintrin.h>

#endif
