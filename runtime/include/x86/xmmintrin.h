/* GCC's intrinsics of SSE.  */

#ifndef __WASMOPT_XMMINTRIN_H
#define __WASMOPT_XMMINTRIN_H

#include <bits/x86-floats.h>

#include <bits/x86-64-begin.h>

#include_next <xmmintrin.h>
#pragma pop_macro("__x86_64__")

#endif
