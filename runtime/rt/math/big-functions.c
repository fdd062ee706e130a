/* The elementary functions of struct big.  Each makes its argument small, and
   then sums a Taylor series.  */

#include "runtime/rt/math/big.h"

const struct big big_pi = { { 0xc90fdaa2, 0x2168c234, 0xc4c6628b, 0x80dc1cd1,
                              0x29024e08, 0x8a67cc74 },
                            2,
                            false };
const struct big big_log_2 = { { 0xb17217f7, 0xd1cf79ab, 0xc9e3b398,
                                 0x03f2f6af, 0x40f34326, 0x7298b62e },
                               0,
                               false };

/* The first limb of the square root of 1/2.  */
#define ROOT_OF_HALF 0xb504f333

/* exp of 2 to this power overflows, whatever few long doubles it is
   multiplied by.  */
#define EXP_LIMIT 17

/* The series for exp starts below 2 to this power.  */
#define EXP_SERIES_LIMIT (-10)

/* expm1 (X), for X between -1 and 1.  */

static struct big
small_expm1 (struct big x)
{
  int halvings
      = big_is_below (x, EXP_SERIES_LIMIT) ? 0 : x.exponent - EXP_SERIES_LIMIT;
  x = big_scale (x, -halvings);
  struct big sum = x, term = x;
  for (int n = 2; !big_is_negligible (term, sum); n++)
    {
      term = big_divide_by (big_multiply (term, x), n);
      sum = big_add (sum, term);
    }

  /* expm1 (2x) = expm1 (x) (expm1 (x) + 2).  */
  for (int i = 0; i < halvings; i++)
    sum = big_multiply (sum, big_add (sum, BIG_TWO));
  return sum;
}

struct big
big_exp (struct big x)
{
  if (!big_is_below (x, EXP_LIMIT))
    x = big_with_sign (BIG_POWER_OF_2 (EXP_LIMIT), x.negative);

  /* The count of twos need only be close.  */
  int twos = big_to_int (big_scale (x, 8)) / (256 * 0.6931471805599453);
  x = big_subtract (x, big_multiply (big_from_integer (twos), big_log_2));
  return big_scale (big_add (BIG_ONE, small_expm1 (x)), twos);
}

struct big
big_expm1 (struct big x)
{
  return big_is_below (x, 0) ? small_expm1 (x)
                             : big_subtract (big_exp (x), BIG_ONE);
}

/* X (1 + RATIO / 3 + RATIO^2 / 5 + ...), which is atanh (X) if RATIO is X^2,
   and atan (X) if it is -X^2.  */

static struct big
odd_series (struct big x, struct big ratio)
{
  struct big sum = x, power = x;
  for (int n = 3; !big_is_negligible (power, sum); n += 2)
    {
      power = big_multiply (power, ratio);
      sum = big_add (sum, big_divide_by (power, n));
    }
  return sum;
}

/* log1p (X) = 2 atanh (X / (2 + X)), for X between -1/2 and 1/2.  */

static struct big
small_log1p (struct big x)
{
  struct big s = big_divide (x, big_add (BIG_TWO, x));
  return big_scale (odd_series (s, big_square (s)), 1);
}

struct big
big_log (struct big x)
{
  int twos = x.exponent - (x.limbs[0] < ROOT_OF_HALF);
  return big_add (big_multiply (big_from_integer (twos), big_log_2),
                  small_log1p (big_subtract (big_scale (x, -twos), BIG_ONE)));
}

struct big
big_log1p (struct big x)
{
  return big_is_below (x, -2) ? small_log1p (x)
                              : big_log (big_add (BIG_ONE, x));
}

struct big
big_sinh (struct big x)
{
  struct big e = big_expm1 (big_abs (x));
  struct big twice = big_add (e, big_divide (e, big_add (e, BIG_ONE)));
  return big_with_sign (big_scale (twice, -1), x.negative);
}

struct big
big_cosh (struct big x)
{
  struct big e = big_exp (x);
  return big_scale (big_add (e, big_divide (BIG_ONE, e)), -1);
}

struct big
big_asinh (struct big x)
{
  /* sqrt (1 + x^2) - 1, without the subtraction.  */
  struct big excess
      = big_divide (big_square (x), big_add (BIG_ONE, big_hypot (BIG_ONE, x)));
  return big_with_sign (big_log1p (big_add (big_abs (x), excess)), x.negative);
}

struct big
big_sinpi (struct big x)
{
  struct big whole = big_nearest_integer (x);
  struct big angle = big_multiply (big_subtract (x, whole), big_pi);
  if (big_is_zero (angle))
    return big_with_sign (angle, x.negative);
  struct big ratio = big_negate (big_square (angle));
  struct big sum = angle, term = angle;
  for (int n = 3; !big_is_negligible (term, sum); n += 2)
    {
      term = big_divide_by (big_multiply (term, ratio), n * (n - 1));
      sum = big_add (sum, term);
    }
  return big_is_odd (whole) ? big_negate (sum) : sum;
}

struct big
big_cospi (struct big x)
{
  /* Take whole turns off first, or a large X would swallow the half.  */
  x = big_subtract (x, big_scale (big_trunc (big_scale (x, -1)), 1));
  return big_sinpi (big_subtract (BIG_HALF, big_abs (x)));
}

/* The angle of a point for which 0 <= Y < X.  */

static struct big
low_angle (struct big y, struct big x)
{
  /* Adding a point's distance to its X halves its angle.  */
  const int halvings = 2;
  for (int i = 0; i < halvings; i++)
    x = big_add (x, big_hypot (x, y));
  struct big slope = big_divide (y, x);
  struct big angle = odd_series (slope, big_negate (big_square (slope)));
  return big_divide (big_scale (angle, halvings), big_pi);
}

/* The same where neither is negative.  */

static struct big
acute_angle (struct big y, struct big x)
{
  if (big_is_zero (y))
    return y;
  struct big lead = big_subtract (x, y);
  return big_is_zero (lead) ? BIG_POWER_OF_2 (-2)
         : lead.negative    ? big_subtract (BIG_HALF, low_angle (x, y))
                            : low_angle (y, x);
}

struct big
big_atan2pi (struct big y, struct big x)
{
  struct big angle = acute_angle (big_abs (y), big_abs (x));
  return big_with_sign (x.negative ? big_subtract (BIG_ONE, angle) : angle,
                        y.negative);
}
