/* The intrinsics of WebAssembly's SIMD128.

   What GCC can express is written with its vector operators, so that it can
   fold and move it.  The rest are calls of __builtin_wasm_INSTRUCTION, each of
   which the plugin turns into the instruction of that name.  */

#ifndef __WASM_SIMD128_H
#define __WASM_SIMD128_H

#include <stdint.h>
#ifndef __cplusplus
#include <stdbool.h>
#endif

/* clang-format off */

typedef int32_t v128_t __attribute__ ((__vector_size__ (16)));

/* The shapes, and the types of their lanes.  */
#define __WASM_SHAPE(shape, lane) \
  typedef lane __##shape __attribute__ ((__vector_size__ (16))); \
  typedef lane __##shape##_lane;
__WASM_SHAPE (i8x16, int8_t)
__WASM_SHAPE (u8x16, uint8_t)
__WASM_SHAPE (i16x8, int16_t)
__WASM_SHAPE (u16x8, uint16_t)
__WASM_SHAPE (i32x4, int32_t)
__WASM_SHAPE (u32x4, uint32_t)
__WASM_SHAPE (i64x2, int64_t)
__WASM_SHAPE (u64x2, uint64_t)
__WASM_SHAPE (f32x4, float)
__WASM_SHAPE (f64x2, double)

#define __WASM_INLINE static __inline__ \
  __attribute__ ((__always_inline__, __artificial__, __unused__))

#define __WASM_DECLARE(result, instruction, parameters) \
  result __builtin_wasm_##instruction parameters \
    __attribute__ ((__const__, __nothrow__, __leaf__));

/* The intrinsic wasm_NAME, as an instruction.  */
#define __WASM_CALL(result, name, instruction, parameters, arguments) \
  __WASM_DECLARE (result, instruction, parameters) \
  __WASM_INLINE result wasm_##name parameters \
  { return __builtin_wasm_##instruction arguments; }
#define __WASM_UNARY(name, instruction) \
  __WASM_CALL (v128_t, name, instruction, (v128_t __a), (__a))
#define __WASM_BINARY(name, instruction) \
  __WASM_CALL (v128_t, name, instruction, (v128_t __a, v128_t __b), (__a, __b))
#define __WASM_SHIFT(name, instruction) \
  __WASM_CALL (v128_t, name, instruction, (v128_t __a, uint32_t __b), \
               (__a, __b))
#define __WASM_SUMMARY(result, name) \
  __WASM_CALL (result, name, name, (v128_t __a), (__a))

/* The same, as an operator on lanes of SHAPE.  */
#define __WASM_OPERATOR(name, shape, op) \
  __WASM_INLINE v128_t wasm_##name (v128_t __a, v128_t __b) \
  { return (v128_t) ((__##shape) __a op (__##shape) __b); }

#ifdef __cplusplus
extern "C" {
#endif

/* Making vectors.  */

#define __WASM_2(T) T __0, T __1
#define __WASM_4(T) __WASM_2 (T), T __2, T __3
#define __WASM_8(T) __WASM_4 (T), T __4, T __5, T __6, T __7
#define __WASM_16(T) \
  __WASM_8 (T), T __8, T __9, T __10, T __11, T __12, T __13, T __14, T __15
#define __WASM_NOTHING
#define __WASM_COPIES_2 __a, __a
#define __WASM_COPIES_4 __WASM_COPIES_2, __WASM_COPIES_2
#define __WASM_COPIES_8 __WASM_COPIES_4, __WASM_COPIES_4
#define __WASM_COPIES_16 __WASM_COPIES_8, __WASM_COPIES_8

#define __WASM_MAKER(shape, lanes, make, splat) \
  __WASM_INLINE v128_t \
  wasm_##shape##make (__WASM_##lanes (__##shape##_lane)) \
  { __##shape __v = { __WASM_##lanes (__WASM_NOTHING) }; return (v128_t) __v; } \
  __WASM_INLINE v128_t wasm_##shape##splat (__##shape##_lane __a) \
  { __##shape __v = { __WASM_COPIES_##lanes }; return (v128_t) __v; }
#define __WASM_MAKERS(shape, lanes) \
  __WASM_MAKER (shape, lanes, _make, _splat) \
  __WASM_MAKER (shape, lanes, _const, _const_splat)
__WASM_MAKERS (i8x16, 16)
__WASM_MAKERS (u8x16, 16)
__WASM_MAKERS (i16x8, 8)
__WASM_MAKERS (u16x8, 8)
__WASM_MAKERS (i32x4, 4)
__WASM_MAKERS (u32x4, 4)
__WASM_MAKERS (i64x2, 2)
__WASM_MAKERS (u64x2, 2)
__WASM_MAKERS (f32x4, 4)
__WASM_MAKERS (f64x2, 2)

/* Lanes.  These are macros, since the number of a lane must be a constant
   even where nothing is inlined.  */

#define __WASM_LANE(shape, extract) \
  __WASM_DECLARE (__##shape##_lane, shape##_##extract, (v128_t, int)) \
  __WASM_DECLARE (v128_t, shape##_replace_lane, (v128_t, int, __##shape##_lane))
__WASM_LANE (i8x16, extract_lane_s)
__WASM_LANE (i16x8, extract_lane_s)
__WASM_LANE (i32x4, extract_lane)
__WASM_LANE (i64x2, extract_lane)
__WASM_LANE (f32x4, extract_lane)
__WASM_LANE (f64x2, extract_lane)
__WASM_DECLARE (uint8_t, i8x16_extract_lane_u, (v128_t, int))
__WASM_DECLARE (uint16_t, i16x8_extract_lane_u, (v128_t, int))

#define wasm_i8x16_extract_lane __builtin_wasm_i8x16_extract_lane_s
#define wasm_u8x16_extract_lane __builtin_wasm_i8x16_extract_lane_u
#define wasm_i16x8_extract_lane __builtin_wasm_i16x8_extract_lane_s
#define wasm_u16x8_extract_lane __builtin_wasm_i16x8_extract_lane_u
#define wasm_i32x4_extract_lane __builtin_wasm_i32x4_extract_lane
#define wasm_u32x4_extract_lane(...) \
  ((uint32_t) __builtin_wasm_i32x4_extract_lane (__VA_ARGS__))
#define wasm_i64x2_extract_lane __builtin_wasm_i64x2_extract_lane
#define wasm_u64x2_extract_lane(...) \
  ((uint64_t) __builtin_wasm_i64x2_extract_lane (__VA_ARGS__))
#define wasm_f32x4_extract_lane __builtin_wasm_f32x4_extract_lane
#define wasm_f64x2_extract_lane __builtin_wasm_f64x2_extract_lane
#define wasm_i8x16_replace_lane __builtin_wasm_i8x16_replace_lane
#define wasm_u8x16_replace_lane(a, lane, value) \
  __builtin_wasm_i8x16_replace_lane (a, lane, (int8_t) (uint8_t) (value))
#define wasm_i16x8_replace_lane __builtin_wasm_i16x8_replace_lane
#define wasm_u16x8_replace_lane(a, lane, value) \
  __builtin_wasm_i16x8_replace_lane (a, lane, (int16_t) (uint16_t) (value))
#define wasm_i32x4_replace_lane __builtin_wasm_i32x4_replace_lane
#define wasm_u32x4_replace_lane(a, lane, value) \
  __builtin_wasm_i32x4_replace_lane (a, lane, (int32_t) (uint32_t) (value))
#define wasm_i64x2_replace_lane __builtin_wasm_i64x2_replace_lane
#define wasm_u64x2_replace_lane(a, lane, value) \
  __builtin_wasm_i64x2_replace_lane (a, lane, (int64_t) (uint64_t) (value))
#define wasm_f32x4_replace_lane __builtin_wasm_f32x4_replace_lane
#define wasm_f64x2_replace_lane __builtin_wasm_f64x2_replace_lane

#define __WASM_SHUFFLE(shape, a, b, ...) \
  (__extension__ (v128_t) __builtin_shuffle ((shape) (v128_t) (a), \
     (shape) (v128_t) (b), (shape) { __VA_ARGS__ }))
#define wasm_i8x16_shuffle(...) __WASM_SHUFFLE (__i8x16, __VA_ARGS__)
#define wasm_i16x8_shuffle(...) __WASM_SHUFFLE (__i16x8, __VA_ARGS__)
#define wasm_i32x4_shuffle(...) __WASM_SHUFFLE (__i32x4, __VA_ARGS__)
#define wasm_i64x2_shuffle(...) __WASM_SHUFFLE (__i64x2, __VA_ARGS__)
__WASM_BINARY (i8x16_swizzle, i8x16_swizzle)

/* Memory, which need not be aligned and may hold any type.  */

#define __WASM_ACCESS(name, T) \
  typedef T __wasm_loose##name \
    __attribute__ ((__aligned__ (1), __may_alias__)); \
  __WASM_INLINE T __wasm_load##name (const void *__p) \
  { return *(const __wasm_loose##name *) __p; } \
  __WASM_INLINE void __wasm_store##name (void *__p, T __a) \
  { *(__wasm_loose##name *) __p = __a; }
__WASM_ACCESS (8, int8_t)
__WASM_ACCESS (16, int16_t)
__WASM_ACCESS (32, int32_t)
__WASM_ACCESS (64, int64_t)
__WASM_ACCESS (128, v128_t)

#define __WASM_LOAD(name, value) \
  __WASM_INLINE v128_t wasm_##name (const void *__p) { return value; }
__WASM_LOAD (v128_load, __wasm_load128 (__p))
__WASM_LOAD (v128_load8_splat, wasm_i8x16_splat (__wasm_load8 (__p)))
__WASM_LOAD (v128_load16_splat, wasm_i16x8_splat (__wasm_load16 (__p)))
__WASM_LOAD (v128_load32_splat, wasm_i32x4_splat (__wasm_load32 (__p)))
__WASM_LOAD (v128_load64_splat, wasm_i64x2_splat (__wasm_load64 (__p)))
#define __WASM_LOAD_LOW(name) \
  v128_t __builtin_wasm_##name (const void *) \
    __attribute__ ((__pure__, __nothrow__, __leaf__)); \
  __WASM_LOAD (name, __builtin_wasm_##name (__p))
__WASM_LOAD_LOW (v128_load32_zero)
__WASM_LOAD_LOW (v128_load64_zero)
__WASM_INLINE void wasm_v128_store (void *__p, v128_t __a)
{ __wasm_store128 (__p, __a); }

#define wasm_v128_load8_lane(p, a, lane) \
  wasm_i8x16_replace_lane (a, lane, __wasm_load8 (p))
#define wasm_v128_load16_lane(p, a, lane) \
  wasm_i16x8_replace_lane (a, lane, __wasm_load16 (p))
#define wasm_v128_load32_lane(p, a, lane) \
  wasm_i32x4_replace_lane (a, lane, __wasm_load32 (p))
#define wasm_v128_load64_lane(p, a, lane) \
  wasm_i64x2_replace_lane (a, lane, __wasm_load64 (p))
#define wasm_v128_store8_lane(p, ...) \
  __wasm_store8 (p, wasm_i8x16_extract_lane (__VA_ARGS__))
#define wasm_v128_store16_lane(p, ...) \
  __wasm_store16 (p, wasm_i16x8_extract_lane (__VA_ARGS__))
#define wasm_v128_store32_lane(p, ...) \
  __wasm_store32 (p, wasm_i32x4_extract_lane (__VA_ARGS__))
#define wasm_v128_store64_lane(p, ...) \
  __wasm_store64 (p, wasm_i64x2_extract_lane (__VA_ARGS__))

/* Bits.  */

__WASM_INLINE v128_t wasm_v128_not (v128_t __a) { return ~__a; }
__WASM_OPERATOR (v128_and, i32x4, &)
__WASM_OPERATOR (v128_or, i32x4, |)
__WASM_OPERATOR (v128_xor, i32x4, ^)
__WASM_BINARY (v128_andnot, v128_andnot)
__WASM_CALL (v128_t, v128_bitselect, v128_bitselect,
             (v128_t __a, v128_t __b, v128_t __mask), (__a, __b, __mask))
__WASM_SUMMARY (bool, v128_any_true)
__WASM_UNARY (i8x16_popcnt, i8x16_popcnt)

/* Integers.  An intrinsic has its sign in its shape, where the instruction has
   it at the end.  */

#define __WASM_BOTH_SIGNS(define, lanes, name) \
  define (i##lanes##name, i##lanes##name##_s) \
  define (u##lanes##name, i##lanes##name##_u)
#define __WASM_SAME(define, name) define (name, name)

#define __WASM_INTEGERS(lanes) \
  __WASM_OPERATOR (i##lanes##_add, u##lanes, +) \
  __WASM_OPERATOR (i##lanes##_sub, u##lanes, -) \
  __WASM_SAME (__WASM_UNARY, i##lanes##_abs) \
  __WASM_SAME (__WASM_UNARY, i##lanes##_neg) \
  __WASM_SAME (__WASM_BINARY, i##lanes##_eq) \
  __WASM_SAME (__WASM_BINARY, i##lanes##_ne) \
  __WASM_SAME (__WASM_SHIFT, i##lanes##_shl) \
  __WASM_BOTH_SIGNS (__WASM_SHIFT, lanes, _shr) \
  __WASM_SUMMARY (bool, i##lanes##_all_true) \
  __WASM_SUMMARY (uint32_t, i##lanes##_bitmask)
__WASM_INTEGERS (8x16)
__WASM_INTEGERS (16x8)
__WASM_INTEGERS (32x4)
__WASM_INTEGERS (64x2)

#define __WASM_ORDER(lanes) \
  __WASM_BOTH_SIGNS (__WASM_BINARY, lanes, _lt) \
  __WASM_BOTH_SIGNS (__WASM_BINARY, lanes, _le) \
  __WASM_BOTH_SIGNS (__WASM_BINARY, lanes, _gt) \
  __WASM_BOTH_SIGNS (__WASM_BINARY, lanes, _ge) \
  __WASM_BOTH_SIGNS (__WASM_BINARY, lanes, _min) \
  __WASM_BOTH_SIGNS (__WASM_BINARY, lanes, _max)
__WASM_ORDER (8x16)
__WASM_ORDER (16x8)
__WASM_ORDER (32x4)
__WASM_BINARY (i64x2_lt, i64x2_lt_s)
__WASM_BINARY (i64x2_le, i64x2_le_s)
__WASM_BINARY (i64x2_gt, i64x2_gt_s)
__WASM_BINARY (i64x2_ge, i64x2_ge_s)

__WASM_BOTH_SIGNS (__WASM_BINARY, 8x16, _add_sat)
__WASM_BOTH_SIGNS (__WASM_BINARY, 8x16, _sub_sat)
__WASM_BINARY (u8x16_avgr, i8x16_avgr_u)
__WASM_BOTH_SIGNS (__WASM_BINARY, 16x8, _add_sat)
__WASM_BOTH_SIGNS (__WASM_BINARY, 16x8, _sub_sat)
__WASM_BINARY (u16x8_avgr, i16x8_avgr_u)
__WASM_OPERATOR (i16x8_mul, u16x8, *)
__WASM_OPERATOR (i32x4_mul, u32x4, *)
__WASM_BINARY (i64x2_mul, i64x2_mul)
__WASM_BINARY (i16x8_q15mulr_sat, i16x8_q15mulr_sat_s)
__WASM_BINARY (i32x4_dot_i16x8, i32x4_dot_i16x8_s)

/* Between the widths of integers.  */

#define __WASM_WIDEN(define, wide, name, narrow) \
  define (i##wide##name##i##narrow, i##wide##name##i##narrow##_s) \
  define (u##wide##name##u##narrow, i##wide##name##i##narrow##_u)
#define __WASM_WIDENING(wide, narrow) \
  __WASM_WIDEN (__WASM_UNARY, wide, _extend_low_, narrow) \
  __WASM_WIDEN (__WASM_UNARY, wide, _extend_high_, narrow) \
  __WASM_WIDEN (__WASM_BINARY, wide, _extmul_low_, narrow) \
  __WASM_WIDEN (__WASM_BINARY, wide, _extmul_high_, narrow)
__WASM_WIDENING (16x8, 8x16)
__WASM_WIDENING (32x4, 16x8)
__WASM_WIDENING (64x2, 32x4)
__WASM_WIDEN (__WASM_UNARY, 16x8, _extadd_pairwise_, 8x16)
__WASM_WIDEN (__WASM_UNARY, 32x4, _extadd_pairwise_, 16x8)
__WASM_BOTH_SIGNS (__WASM_BINARY, 8x16, _narrow_i16x8)
__WASM_BOTH_SIGNS (__WASM_BINARY, 16x8, _narrow_i32x4)

#define __WASM_LOAD_WIDENED(name, extend) \
  __WASM_LOAD (name, wasm_##extend (wasm_v128_load64_zero (__p)))
__WASM_LOAD_WIDENED (i16x8_load8x8, i16x8_extend_low_i8x16)
__WASM_LOAD_WIDENED (u16x8_load8x8, u16x8_extend_low_u8x16)
__WASM_LOAD_WIDENED (i32x4_load16x4, i32x4_extend_low_i16x8)
__WASM_LOAD_WIDENED (u32x4_load16x4, u32x4_extend_low_u16x8)
__WASM_LOAD_WIDENED (i64x2_load32x2, i64x2_extend_low_i32x4)
__WASM_LOAD_WIDENED (u64x2_load32x2, u64x2_extend_low_u32x4)

/* Floating point.  As instructions, these are safe from -ffast-math.  */

#define __WASM_FLOATS(shape) \
  __WASM_SAME (__WASM_UNARY, shape##_abs) \
  __WASM_SAME (__WASM_UNARY, shape##_neg) \
  __WASM_SAME (__WASM_UNARY, shape##_sqrt) \
  __WASM_SAME (__WASM_UNARY, shape##_ceil) \
  __WASM_SAME (__WASM_UNARY, shape##_floor) \
  __WASM_SAME (__WASM_UNARY, shape##_trunc) \
  __WASM_SAME (__WASM_UNARY, shape##_nearest) \
  __WASM_SAME (__WASM_BINARY, shape##_add) \
  __WASM_SAME (__WASM_BINARY, shape##_sub) \
  __WASM_SAME (__WASM_BINARY, shape##_mul) \
  __WASM_SAME (__WASM_BINARY, shape##_div) \
  __WASM_SAME (__WASM_BINARY, shape##_min) \
  __WASM_SAME (__WASM_BINARY, shape##_max) \
  __WASM_SAME (__WASM_BINARY, shape##_pmin) \
  __WASM_SAME (__WASM_BINARY, shape##_pmax) \
  __WASM_SAME (__WASM_BINARY, shape##_eq) \
  __WASM_SAME (__WASM_BINARY, shape##_ne) \
  __WASM_SAME (__WASM_BINARY, shape##_lt) \
  __WASM_SAME (__WASM_BINARY, shape##_le) \
  __WASM_SAME (__WASM_BINARY, shape##_gt) \
  __WASM_SAME (__WASM_BINARY, shape##_ge)
__WASM_FLOATS (f32x4)
__WASM_FLOATS (f64x2)

__WASM_BOTH_SIGNS (__WASM_UNARY, 32x4, _trunc_sat_f32x4)
__WASM_UNARY (i32x4_trunc_sat_f64x2_zero, i32x4_trunc_sat_f64x2_s_zero)
__WASM_UNARY (u32x4_trunc_sat_f64x2_zero, i32x4_trunc_sat_f64x2_u_zero)
__WASM_UNARY (f32x4_convert_i32x4, f32x4_convert_i32x4_s)
__WASM_UNARY (f32x4_convert_u32x4, f32x4_convert_i32x4_u)
__WASM_UNARY (f64x2_convert_low_i32x4, f64x2_convert_low_i32x4_s)
__WASM_UNARY (f64x2_convert_low_u32x4, f64x2_convert_low_i32x4_u)
__WASM_SAME (__WASM_UNARY, f32x4_demote_f64x2_zero)
__WASM_SAME (__WASM_UNARY, f64x2_promote_low_f32x4)

#ifdef __cplusplus
}
#endif

/* The names from before the proposal was finished.  */

#define wasm_v8x16_load_splat wasm_v128_load8_splat
#define wasm_v16x8_load_splat wasm_v128_load16_splat
#define wasm_v32x4_load_splat wasm_v128_load32_splat
#define wasm_v64x2_load_splat wasm_v128_load64_splat
#define wasm_i16x8_load_8x8 wasm_i16x8_load8x8
#define wasm_u16x8_load_8x8 wasm_u16x8_load8x8
#define wasm_i32x4_load_16x4 wasm_i32x4_load16x4
#define wasm_u32x4_load_16x4 wasm_u32x4_load16x4
#define wasm_i64x2_load_32x2 wasm_i64x2_load32x2
#define wasm_u64x2_load_32x2 wasm_u64x2_load32x2
#define wasm_v8x16_shuffle wasm_i8x16_shuffle
#define wasm_v16x8_shuffle wasm_i16x8_shuffle
#define wasm_v32x4_shuffle wasm_i32x4_shuffle
#define wasm_v64x2_shuffle wasm_i64x2_shuffle
#define wasm_v8x16_swizzle wasm_i8x16_swizzle
#define wasm_i8x16_any_true wasm_v128_any_true
#define wasm_i16x8_any_true wasm_v128_any_true
#define wasm_i32x4_any_true wasm_v128_any_true
#define wasm_i8x16_add_saturate wasm_i8x16_add_sat
#define wasm_i8x16_sub_saturate wasm_i8x16_sub_sat
#define wasm_u8x16_add_saturate wasm_u8x16_add_sat
#define wasm_u8x16_sub_saturate wasm_u8x16_sub_sat
#define wasm_i16x8_add_saturate wasm_i16x8_add_sat
#define wasm_i16x8_sub_saturate wasm_i16x8_sub_sat
#define wasm_u16x8_add_saturate wasm_u16x8_add_sat
#define wasm_u16x8_sub_saturate wasm_u16x8_sub_sat
#define wasm_i16x8_widen_low_i8x16 wasm_i16x8_extend_low_i8x16
#define wasm_i16x8_widen_high_i8x16 wasm_i16x8_extend_high_i8x16
#define wasm_i16x8_widen_low_u8x16 wasm_u16x8_extend_low_u8x16
#define wasm_i16x8_widen_high_u8x16 wasm_u16x8_extend_high_u8x16
#define wasm_i32x4_widen_low_i16x8 wasm_i32x4_extend_low_i16x8
#define wasm_i32x4_widen_high_i16x8 wasm_i32x4_extend_high_i16x8
#define wasm_i32x4_widen_low_u16x8 wasm_u32x4_extend_low_u16x8
#define wasm_i32x4_widen_high_u16x8 wasm_u32x4_extend_high_u16x8
#define wasm_i32x4_trunc_saturate_f32x4 wasm_i32x4_trunc_sat_f32x4
#define wasm_u32x4_trunc_saturate_f32x4 wasm_u32x4_trunc_sat_f32x4

/* clang-format on */

#endif
