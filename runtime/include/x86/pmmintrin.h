/* GCC's intrinsics of SSE3, and their builtins.  */

#ifndef __WASMOPT_PMMINTRIN_H
#define __WASMOPT_PMMINTRIN_H

#include <emmintrin.h>

/* clang-format off */

#define __X86_ACROSS(name, instruction, even, odd) __X86_DEFINE_2 (name, \
  __WASM (instruction) (__x86_##even (__a, __b), __x86_##odd (__a, __b)))
__X86_ACROSS (haddps, f32x4_add, even_d, odd_d)
__X86_ACROSS (hsubps, f32x4_sub, even_d, odd_d)
__X86_ACROSS (haddpd, f64x2_add, low_q, high_q)
__X86_ACROSS (hsubpd, f64x2_sub, low_q, high_q)

/* To add the negation would change the sign of a NaN.  */
__X86_DEFINE_2 (addsubps, __X86_PICK (d, __WASM (f32x4_sub) (__a, __b),
                                      __WASM (f32x4_add) (__a, __b), 0, 5, 2, 7))
__X86_DEFINE_2 (addsubpd, __X86_PICK (q, __WASM (f64x2_sub) (__a, __b),
                                      __WASM (f64x2_add) (__a, __b), 0, 3))

#define __builtin_ia32_haddps(x, y) __X86_2 (ps, __x86_haddps, x, y)
#define __builtin_ia32_haddpd(x, y) __X86_2 (pd, __x86_haddpd, x, y)
#define __builtin_ia32_hsubps(x, y) __X86_2 (ps, __x86_hsubps, x, y)
#define __builtin_ia32_hsubpd(x, y) __X86_2 (pd, __x86_hsubpd, x, y)
#define __builtin_ia32_addsubps(x, y) __X86_2 (ps, __x86_addsubps, x, y)
#define __builtin_ia32_addsubpd(x, y) __X86_2 (pd, __x86_addsubpd, x, y)
#define __builtin_ia32_movsldup(x) __X86_1N (ps, __x86_pshufd, x, 0xa0)
#define __builtin_ia32_movshdup(x) __X86_1N (ps, __x86_pshufd, x, 0xf5)
#define __builtin_ia32_lddqu(p) ((__x86_b) *(const __x86_loose *) (p))

/* clang-format on */

#include_next <pmmintrin.h>

#endif
