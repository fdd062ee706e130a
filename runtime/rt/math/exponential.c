/* Exponentials, logarithms and powers of long double.  */

#include "runtime/rt/math/offered.h"

static const struct big log_10 = { { 0x935d8ddd, 0xaaa8ac16, 0xea56d62b,
                                     0x82d30a28, 0xe28fecf9, 0xda5df90f },
                                   2,
                                   false };

OFFERED long double
expl (long double x)
{
  return isnan (x) ? x + x : big_round (big_exp (big_from (x)));
}

OFFERED long double
expm1l (long double x)
{
  return isnan (x) ? x + x : big_round (big_expm1 (big_from (x)));
}

/* The number whose logarithm is LOG_BASE, to the power X.  */

static long double
exponential (struct big log_base, long double x)
{
  return isnan (x)
             ? x + x
             : big_round (big_exp (big_multiply (log_base, big_from (x))));
}

OFFERED long double
exp2l (long double x)
{
  return exponential (big_log_2, x);
}

OFFERED long double
exp10l (long double x)
{
  return exponential (log_10, x);
}

OFFERED long double
pow10l (long double x)
{
  return exponential (log_10, x);
}

/* The logarithm of X, to the base whose own is LOG_BASE.  */

static long double
logarithm (struct big log_base, long double x)
{
  if (x <= 0)
    return x == 0 ? -INFINITY : NAN;
  if (!isfinite (x))
    return x + x;
  return big_round (big_divide (big_log (big_from (x)), log_base));
}

OFFERED long double
logl (long double x)
{
  return logarithm (BIG_ONE, x);
}

OFFERED long double
log2l (long double x)
{
  return logarithm (big_log_2, x);
}

OFFERED long double
log10l (long double x)
{
  return logarithm (log_10, x);
}

OFFERED long double
log1pl (long double x)
{
  if (x <= -1)
    return x == -1 ? -INFINITY : NAN;
  return isfinite (x) ? big_round (big_log1p (big_from (x))) : x + x;
}

OFFERED long double
powl (long double x, long double y)
{
  if (x == 1 || y == 0)
    return 1;
  if (isnan (x) || isnan (y))
    return x + y;

  long double magnitude;
  if (x == 0 || isinf (x))
    magnitude = (x == 0) == (y < 0) ? INFINITY : 0;
  else if (x < 0 && !big_is_integer (big_from (y)))
    return NAN;
  else
    magnitude = exponential (big_log (big_abs (big_from (x))), y);
  return signbit (x) && big_is_odd (big_from (y)) ? -magnitude : magnitude;
}
