/* The hyperbolic functions of long double, and their inverses.  */

#include "runtime/rt/math/offered.h"

OFFERED long double
sinhl (long double x)
{
  return isnan (x) ? x + x : big_round (big_sinh (big_from (x)));
}

OFFERED long double
coshl (long double x)
{
  return isnan (x) ? x + x : big_round (big_cosh (big_from (x)));
}

OFFERED long double
tanhl (long double x)
{
  if (isnan (x))
    return x + x;
  struct big e = big_expm1 (big_scale (big_from (x), 1));
  return big_round (big_divide (e, big_add (e, BIG_TWO)));
}

OFFERED long double
asinhl (long double x)
{
  return isfinite (x) ? big_round (big_asinh (big_from (x))) : x + x;
}

OFFERED long double
acoshl (long double x)
{
  if (x < 1)
    return NAN;
  if (!isfinite (x))
    return x + x;
  struct big t = big_subtract (big_from (x), BIG_ONE);
  struct big root = big_sqrt (big_multiply (t, big_add (t, BIG_TWO)));
  return big_round (big_log1p (big_add (t, root)));
}

OFFERED long double
atanhl (long double x)
{
  if (!(fabsl (x) < 1))
    return fabsl (x) == 1 ? x * INFINITY : NAN;
  struct big t = big_abs (big_from (x));
  struct big ratio = big_divide (big_scale (t, 1), big_subtract (BIG_ONE, t));
  return copysignl (big_round (big_scale (big_log1p (ratio), -1)), x);
}
