/* Projection onto the Riemann sphere.  wasi-libc gives the zero the sign of
   the real part, in each type.  */

#include "runtime/rt/math/offered.h"

#define PROJECTION(type, suffix)                                              \
  OFFERED _Complex type cproj##suffix (_Complex type z)                       \
  {                                                                           \
    type x = creal##suffix (z), y = cimag##suffix (z);                        \
    return isinf (x) || isinf (y)                                             \
               ? __builtin_complex ((type) INFINITY, copysign##suffix (0, y)) \
               : z;                                                           \
  }

PROJECTION (float, f)
PROJECTION (double, )
PROJECTION (long double, l)
