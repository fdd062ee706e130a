/* The builtins of _Float128 and __float128 are those of long double.  */
#include "check.h"

int
main (void)
{
  _Float128 x = OPAQUE (-2.5f128), y = OPAQUE (4.0f128);
  CHECK (__builtin_ceilf128 (x) == -2 && __builtin_floorf128 (x) == -3);
  CHECK (__builtin_truncf128 (x) == -2 && __builtin_roundf128 (x) == -3);
  CHECK (__builtin_rintf128 (x) == -2 && __builtin_nearbyintf128 (x) == -2);
  CHECK (__builtin_roundevenf128 (x) == -2 && __builtin_roundevenl (x) == -2);
  CHECK (__builtin_fminf128 (x, y) == x && __builtin_fmaxf128 (x, y) == y);
  CHECK (__builtin_fabsf128 (x) == 2.5 && __builtin_copysignf128 (y, x) == -4);
  CHECK (__builtin_sqrtf128 (y) == 2 && __builtin_fmaf128 (x, y, y) == -6);
  CHECK (__builtin_powil (x, OPAQUE (3)) == -15.625);
  CHECK (__builtin_cexpil (y - 4) == 1);

  _Complex _Float128 z = __builtin_complex (x, y);
  CHECK (z * z == -9.75 - 20i && z * z / z == z);
}
