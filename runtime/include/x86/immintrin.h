/* All the intrinsics that we have.  GCC's own goes on to AVX.  */

#ifndef __WASMOPT_IMMINTRIN_H
#define __WASMOPT_IMMINTRIN_H

#include <nmmintrin.h>

#endif
