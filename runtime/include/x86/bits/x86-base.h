/* GCC's headers of x86 intrinsics are written over its builtins for x86.  The
   headers in this folder define those builtins as macros over SIMD128, and
   then include GCC's.  A builtin that they leave out is refused where it is
   used.

   Every vector here is an __x86_v, which the macros convert to and from.  An
   immediate operand is an ordinary parameter, so the code is right at -O0, and
   folds to the usual instructions once it is inlined.  Floats go through
   instructions, and not operators, which keeps them safe from -ffast-math.  */

#ifndef __WASMOPT_X86_BASE_H
#define __WASMOPT_X86_BASE_H

/* clang-format off */

/* Lanes have x86's letters, for byte, word, doubleword and quadword.  */
#define __X86_TYPES(letter, lane) \
  typedef lane __x86_##letter __attribute__ ((__vector_size__ (16))); \
  typedef lane __x86_half_##letter __attribute__ ((__vector_size__ (8)));
__X86_TYPES (v, int)
__X86_TYPES (b, char)
__X86_TYPES (sb, signed char)
__X86_TYPES (w, short)
__X86_TYPES (uw, unsigned short)
__X86_TYPES (d, int)
__X86_TYPES (ud, unsigned)
__X86_TYPES (q, long long)
__X86_TYPES (uq, unsigned long long)
__X86_TYPES (ub, unsigned char)
__X86_TYPES (ps, float)
__X86_TYPES (pd, double)

typedef long long __x86_loose_half __attribute__ ((__aligned__ (1), __may_alias__));
typedef int __x86_loose_int __attribute__ ((__aligned__ (1), __may_alias__));
typedef __x86_v __x86_loose __attribute__ ((__aligned__ (1), __may_alias__));

#define __X86_INLINE extern __inline \
  __attribute__ ((__gnu_inline__, __always_inline__, __artificial__))

/* A vector of those LANES, from a list of them or from one.  */
#define __X86_MAKE(lanes, ...) \
  ((__x86_v) __extension__ (__x86_##lanes) { __VA_ARGS__ })
#define __X86_ALL(lanes, value) \
  ((__x86_v) (__extension__ (__x86_##lanes) { 0 } + (value)))
#define __X86_ZERO __X86_MAKE (d, 0)
#define __X86_IN_ORDER \
  __X86_MAKE (b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

#define __X86_OP(lanes, a, op, b) \
  ((__x86_v) ((__x86_##lanes) (a) op (__x86_##lanes) (b)))
#define __X86_SHIFT(lanes, a, op, count) \
  ((__x86_v) ((__x86_##lanes) (a) op (count)))

/* The lanes of A and then B that the list, or the vector ORDER, numbers.  */
#define __X86_PERMUTE(lanes, a, b, order) \
  ((__x86_v) __builtin_shuffle ((__x86_##lanes) (a), (__x86_##lanes) (b), \
                                (__x86_##lanes) (order)))
#define __X86_PICK(lanes, a, b, ...) \
  __X86_PERMUTE (lanes, a, b, __X86_MAKE (lanes, __VA_ARGS__))

/* A builtin that gives those LANES, as FUNCTION of one or two vectors, and
   perhaps of a number N.  */
#define __X86_1(lanes, function, a) ((__x86_##lanes) function ((__x86_v) (a)))
#define __X86_2(lanes, function, a, b) \
  ((__x86_##lanes) function ((__x86_v) (a), (__x86_v) (b)))
#define __X86_1N(lanes, function, a, n) \
  ((__x86_##lanes) function ((__x86_v) (a), n))
#define __X86_2N(lanes, function, a, b, n) \
  ((__x86_##lanes) function ((__x86_v) (a), (__x86_v) (b), n))

/* An operand of MMX is half a vector.  */
#define __X86_JOIN(a, b) __X86_MAKE (q, (long long) (a), (long long) (b))
#define __X86_WIDE(a) __X86_JOIN (a, 0LL)
#define __X86_HALF(lanes, a, which) \
  ((__x86_half_##lanes) ((__x86_q) (a))[which])
#define __X86_HALF_1(lanes, function, a) \
  __X86_HALF (lanes, function (__X86_WIDE (a)), 0)
#define __X86_HALF_2(lanes, function, a, b) \
  __X86_HALF (lanes, function (__X86_WIDE (a), __X86_WIDE (b)), 0)
#define __X86_HALF_1N(lanes, function, a, n) \
  __X86_HALF (lanes, function (__X86_WIDE (a), n), 0)
/* For a FUNCTION that makes half its result from each operand.  */
#define __X86_JOINED(lanes, function, a, b) \
  __X86_HALF (lanes, function (__X86_JOIN (a, b), __X86_ZERO), 0)

#define __X86_DEFINE_1(name, value) \
  __X86_INLINE __x86_v __x86_##name (__x86_v __a) { return value; }
#define __X86_DEFINE_2(name, value) \
  __X86_INLINE __x86_v __x86_##name (__x86_v __a, __x86_v __b) { return value; }

/* The instructions, as wasm_simd128.h declares them.  That has names which a
   program for x86 may use for its own.  */
#define __WASM(instruction) __builtin_wasm_##instruction
#define __X86_USE(result, instruction, parameters) \
  result __builtin_wasm_##instruction parameters \
    __attribute__ ((__const__, __nothrow__, __leaf__));
#define __X86_USE_1(instruction) __X86_USE (__x86_v, instruction, (__x86_v))
#define __X86_USE_2(instruction) \
  __X86_USE (__x86_v, instruction, (__x86_v, __x86_v))
#define __X86_BOTH_SIGNS(use, name) use (name##_s) use (name##_u)
#define __X86_USE_FLOATS(shape) \
  __X86_USE_1 (shape##_sqrt) __X86_USE_1 (shape##_nearest) \
  __X86_USE_1 (shape##_floor) __X86_USE_1 (shape##_ceil) \
  __X86_USE_1 (shape##_trunc) __X86_USE_2 (shape##_add) \
  __X86_USE_2 (shape##_sub) __X86_USE_2 (shape##_mul) \
  __X86_USE_2 (shape##_div) __X86_USE_2 (shape##_pmin) \
  __X86_USE_2 (shape##_pmax) __X86_USE_2 (shape##_eq) \
  __X86_USE_2 (shape##_ne) __X86_USE_2 (shape##_lt) __X86_USE_2 (shape##_le)
#define __X86_USE_INTEGERS(shape) \
  __X86_USE_1 (shape##_abs) __X86_USE (unsigned, shape##_bitmask, (__x86_v)) \
  __X86_BOTH_SIGNS (__X86_USE_2, shape##_min) \
  __X86_BOTH_SIGNS (__X86_USE_2, shape##_max)
#define __X86_USE_NARROW(shape, wide) \
  __X86_BOTH_SIGNS (__X86_USE_2, shape##_add_sat) \
  __X86_BOTH_SIGNS (__X86_USE_2, shape##_sub_sat) \
  __X86_BOTH_SIGNS (__X86_USE_2, shape##_narrow_##wide) \
  __X86_BOTH_SIGNS (__X86_USE_1, wide##_extend_low_##shape) \
  __X86_USE_1 (wide##_extadd_pairwise_##shape##_u) __X86_USE_2 (shape##_avgr_u)

#ifdef __cplusplus
extern "C" {
#endif

__X86_USE_FLOATS (f32x4)
__X86_USE_FLOATS (f64x2)
__X86_USE_INTEGERS (i8x16)
__X86_USE_INTEGERS (i16x8)
__X86_USE_INTEGERS (i32x4)
__X86_USE_NARROW (i8x16, i16x8)
__X86_USE_NARROW (i16x8, i32x4)
__X86_BOTH_SIGNS (__X86_USE_2, i32x4_extmul_low_i16x8)
__X86_BOTH_SIGNS (__X86_USE_2, i32x4_extmul_high_i16x8)
__X86_BOTH_SIGNS (__X86_USE_2, i64x2_extmul_low_i32x4)
__X86_BOTH_SIGNS (__X86_USE_1, i64x2_extend_low_i32x4)
__X86_USE_1 (i32x4_trunc_sat_f32x4_s)
__X86_USE_1 (i32x4_trunc_sat_f64x2_s_zero)
__X86_USE_1 (f32x4_convert_i32x4_s)
__X86_USE_1 (f64x2_convert_low_i32x4_s)
__X86_USE_1 (f32x4_demote_f64x2_zero)
__X86_USE_1 (f64x2_promote_low_f32x4)
__X86_USE_2 (i32x4_dot_i16x8_s)
__X86_USE_2 (i16x8_q15mulr_sat_s)
__X86_USE_2 (i8x16_swizzle)
__X86_USE_2 (v128_andnot)
__X86_USE (__x86_v, v128_bitselect, (__x86_v, __x86_v, __x86_v))
__X86_USE (unsigned, i64x2_bitmask, (__x86_v))
#ifdef __cplusplus
__X86_USE (bool, v128_any_true, (__x86_v))
}
#else
__X86_USE (_Bool, v128_any_true, (__x86_v))
#endif

__X86_DEFINE_2 (and, __a & __b)
__X86_DEFINE_2 (or, __a | __b)
__X86_DEFINE_2 (xor, __a ^ __b)
__X86_DEFINE_2 (andn, __WASM (v128_andnot) (__b, __a))

/* Interleaving the low or the high halves.  */
__X86_DEFINE_2 (low_b, __X86_PICK (b, __a, __b, 0, 16, 1, 17, 2, 18, 3, 19,
                                   4, 20, 5, 21, 6, 22, 7, 23))
__X86_DEFINE_2 (high_b, __X86_PICK (b, __a, __b, 8, 24, 9, 25, 10, 26, 11, 27,
                                    12, 28, 13, 29, 14, 30, 15, 31))
__X86_DEFINE_2 (low_w, __X86_PICK (w, __a, __b, 0, 8, 1, 9, 2, 10, 3, 11))
__X86_DEFINE_2 (high_w, __X86_PICK (w, __a, __b, 4, 12, 5, 13, 6, 14, 7, 15))
__X86_DEFINE_2 (low_d, __X86_PICK (d, __a, __b, 0, 4, 1, 5))
__X86_DEFINE_2 (high_d, __X86_PICK (d, __a, __b, 2, 6, 3, 7))
__X86_DEFINE_2 (low_q, __X86_PICK (q, __a, __b, 0, 2))
__X86_DEFINE_2 (high_q, __X86_PICK (q, __a, __b, 1, 3))

/* The even or the odd lanes of A, and then of B.  */
__X86_DEFINE_2 (even_w, __X86_PICK (w, __a, __b, 0, 2, 4, 6, 8, 10, 12, 14))
__X86_DEFINE_2 (odd_w, __X86_PICK (w, __a, __b, 1, 3, 5, 7, 9, 11, 13, 15))
__X86_DEFINE_2 (even_d, __X86_PICK (d, __a, __b, 0, 2, 4, 6))
__X86_DEFINE_2 (odd_d, __X86_PICK (d, __a, __b, 1, 3, 5, 7))

/* The four fields of two bits in N, plus FIRST or SECOND.  */
#define __X86_FIELDS(lane, n, first, second) \
  (lane) (((n) & 3) + first), (lane) (((n) >> 2 & 3) + first), \
  (lane) (((n) >> 4 & 3) + second), (lane) (((n) >> 6 & 3) + second)

/* Reading and replacing lane N.  */
#define __X86_LANE(lanes, count, a, n) (((__x86_##lanes) (a))[(n) & (count - 1)])
#define __X86_DEFINE_SET(lanes, lane, count) \
  __X86_INLINE __x86_##lanes \
  __x86_set_##lanes (__x86_##lanes __a, lane __value, int __n) \
  { __a[__n & (count - 1)] = __value; return __a; }
__X86_DEFINE_SET (b, char, 16)
__X86_DEFINE_SET (w, short, 8)
__X86_DEFINE_SET (d, int, 4)
__X86_DEFINE_SET (q, long long, 2)
__X86_DEFINE_SET (ps, float, 4)
__X86_DEFINE_SET (pd, double, 2)

/* clang-format on */

#endif
