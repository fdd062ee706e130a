/* GCC's other name for all its intrinsics.  */

#ifndef __WASMOPT_X86INTRIN_H
#define __WASMOPT_X86INTRIN_H

#include <immintrin.h>

#endif
