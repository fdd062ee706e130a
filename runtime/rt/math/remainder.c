/* remquol, and through it remainderl.  wasi-libc's is wrong unless the last 64
   bits of its two arguments are the same.  */

#include "runtime/rt/math/binary128.h"
#include "runtime/rt/math/offered.h"

#include <limits.h>

OFFERED long double
remquol (long double x, long double y, int *quotient)
{
  *quotient = 0;
  if (!isfinite (x) || isnan (y) || y == 0)
    return NAN;
  if (x == 0 || isinf (y))
    return x;
  struct unpacked p = unpack (magnitude_bits (x));
  struct unpacked q = unpack (magnitude_bits (y));
  if (p.power < q.power - 1)
    return x;

  /* Long division, in units of half the last place of Y.  */
  uint128 rest = p.significand, divisor = 2 * q.significand;
  unsigned count = 0;
  for (int power = p.power; power >= q.power; power--)
    {
      rest *= 2, count *= 2;
      if (rest >= divisor)
        rest -= divisor, count++;
    }
  bool rounds_up = 2 * rest + count % 2 > divisor;
  if (rounds_up)
    rest = divisor - rest, count++;

  int low_bits = count & INT_MAX;
  *quotient = is_negative (x) != is_negative (y) ? -low_bits : low_bits;
  return rest ? pack (rest, q.power - 1, is_negative (x) != rounds_up)
              : copysignl (0, x);
}
