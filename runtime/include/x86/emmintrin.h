/* GCC's intrinsics of SSE2.  */

#ifndef __WASMOPT_EMMINTRIN_H
#define __WASMOPT_EMMINTRIN_H

#include <bits/x86-floats.h>

#include <bits/x86-64-begin.h>

#include_next <emmintrin.h>
#pragma pop_macro("__x86_64__")

#endif
