/* GCC's intrinsics that count bits.  */

#ifndef __WASMOPT_POPCNTINTRIN_H
#define __WASMOPT_POPCNTINTRIN_H

#include <bits/x86-64-begin.h>

#include_next <popcntintrin.h>
#pragma pop_macro("__x86_64__")

#endif
