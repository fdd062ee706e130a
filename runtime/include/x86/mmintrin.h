/* GCC's intrinsics of MMX.  bits/x86-base.h says how these headers work.  */

#ifndef __WASMOPT_MMINTRIN_H
#define __WASMOPT_MMINTRIN_H

#include <bits/x86-integers.h>

#include <bits/x86-64-begin.h>

#include_next <mmintrin.h>
#pragma pop_macro("__x86_64__")

#endif
