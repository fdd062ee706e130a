/* GCC keeps the intrinsics for 64-bit integers behind __x86_64__, which the
   program itself must not see.  Whoever includes this pops that macro.  */

#include <stdlib.h>

#pragma push_macro("__x86_64__")
#undef __x86_64__
#define __x86_64__ 1
