/* The functions of complex long double that have branch cuts: the root, the
   logarithm, powers, and the inverse circular and hyperbolic functions.  In
   each, the argument is X + Yi, and the sign of a zero chooses the side.  */

#include "runtime/rt/math/offered.h"

struct point
{
  struct big x, y;
};

static long double
radians (struct big angle)
{
  return big_round (big_multiply (angle, big_pi));
}

static struct point
square_root (struct big x, struct big y)
{
  /* Find the larger part first, since nothing cancels in it.  */
  struct big large
      = big_sqrt (big_scale (big_add (big_abs (x), big_hypot (x, y)), -1));
  struct big small = big_is_zero (y)
                         ? big_abs (y)
                         : big_divide (big_abs (y), big_scale (large, 1));
  return (
      struct point){ x.negative ? small : large,
                     big_with_sign (x.negative ? large : small, y.negative) };
}

OFFERED _Complex long double
csqrtl (_Complex long double z)
{
  long double x = creall (z), y = cimagl (z);
  if (isinf (y))
    return make_complex (INFINITY, y);
  if (isnan (x) || isnan (y))
    return make_complex (x == INFINITY ? x : NAN, x == -INFINITY ? -x : NAN);
  struct point root = square_root (big_from (x), big_from (y));
  return make_complex (big_round (root.x), big_round (root.y));
}

static bool
is_finite_and_not_zero (_Complex long double z)
{
  return isfinite (creall (z)) && isfinite (cimagl (z)) && z != 0;
}

/* The logarithm of such a number, with its angle in units of pi.  */

static struct point
logarithm (_Complex long double z)
{
  struct big x = big_from (creall (z)), y = big_from (cimagl (z));
  struct big excess = big_norm_minus_1 (x, y);
  struct big twice = big_is_below (excess, -1)
                         ? big_log1p (excess)
                         : big_log (big_add (big_square (x), big_square (y)));
  return (struct point){ big_scale (twice, -1), big_atan2pi (y, x) };
}

/* The logarithm of any other.  */

static _Complex long double
special_logarithm (long double x, long double y)
{
  if (isnan (x) || isnan (y))
    return make_complex (isinf (x) || isinf (y) ? INFINITY : NAN, NAN);
  return make_complex (x == 0 && y == 0 ? -INFINITY : INFINITY,
                       radians (big_atan2pi (big_from (y), big_from (x))));
}

OFFERED _Complex long double
clogl (_Complex long double z)
{
  if (!is_finite_and_not_zero (z))
    return special_logarithm (creall (z), cimagl (z));
  struct point log = logarithm (z);
  return make_complex (big_round (log.x), radians (log.y));
}

OFFERED _Complex long double
cpowl (_Complex long double z, _Complex long double power)
{
  if (power == 0)
    return 1;

  /* C leaves these cases to the formula.  */
  if (!is_finite_and_not_zero (z))
    return cexpl (power * special_logarithm (creall (z), cimagl (z)));
  if (!is_finite_and_not_zero (power))
    return cexpl (power * clogl (z));

  struct point log = logarithm (z);
  struct big a = big_from (creall (power)), b = big_from (cimagl (power));
  struct big radius = big_exp (
      big_subtract (big_multiply (a, log.x),
                    big_multiply (b, big_multiply (log.y, big_pi))));
  struct big angle = big_add (big_multiply (a, log.y),
                              big_divide (big_multiply (b, log.x), big_pi));
  return make_complex (big_round (big_multiply (radius, big_cospi (angle))),
                       big_round (big_multiply (radius, big_sinpi (angle))));
}

/* If asin (X + Yi) is U + Vi, then U is the angle of the point (ADJACENT, X).
   The real part of acos is that of (X, ADJACENT), and the other is -V.  */
struct arc
{
  struct big adjacent;
  long double v;
};

/* Both come from the roots of 1 - Z and 1 + Z, by sums of like signs.  */

static struct arc
find_arc (long double x, long double y)
{
  struct big height = big_abs (big_from (y));
  struct point p = square_root (big_subtract (BIG_ONE, big_from (x)), height);
  struct point q = square_root (big_add (BIG_ONE, big_from (x)), height);
  struct big sinh_v
      = big_add (big_multiply (p.x, q.y), big_multiply (p.y, q.x));
  long double v
      = isinf (x) || isinf (y) ? INFINITY : big_round (big_asinh (sinh_v));
  return (
      struct arc){ big_add (big_multiply (p.x, q.x), big_multiply (p.y, q.y)),
                   copysignl (v, y) };
}

static _Complex long double
complex_asinh (long double x, long double y)
{
  if (isnan (x) || isnan (y))
    return make_complex (isinf (x)   ? x
                         : isinf (y) ? y
                                     : NAN,
                         y == 0 ? y : NAN);

  /* Exchanging the parts of argument and result makes asin of it.  */
  struct arc arc = find_arc (y, x);
  return make_complex (arc.v,
                       radians (big_atan2pi (big_from (y), arc.adjacent)));
}

static _Complex long double
complex_acos (long double x, long double y)
{
  if (isnan (x) || isnan (y))
    return make_complex (x == 0 ? radians (BIG_HALF) : NAN, isinf (y)   ? -y
                                                            : isinf (x) ? x
                                                                        : NAN);
  struct arc arc = find_arc (x, y);
  return make_complex (radians (big_atan2pi (arc.adjacent, big_from (x))),
                       -arc.v);
}

/* log1p (4X / ((1 - X)^2 + Y^2)) / 4 + i atan2 (2Y, 1 - X^2 - Y^2) / 2.  */

static _Complex long double
complex_atanh (long double x, long double y)
{
  if (isinf (x) || isinf (y))
    return make_complex (copysignl (0, x),
                         isnan (y) ? y : copysignl (radians (BIG_HALF), y));
  if (isnan (x) || isnan (y))
    return make_complex (x == 0 ? x : NAN, NAN);
  if (fabsl (x) == 1 && y == 0)
    return make_complex (x * INFINITY, y);

  struct big a = big_abs (big_from (x)), b = big_from (y);
  struct big divisor
      = big_add (big_square (big_subtract (BIG_ONE, a)), big_square (b));
  struct big log = big_log1p (big_divide (big_scale (a, 2), divisor));
  struct big angle
      = big_atan2pi (big_scale (b, 1), big_negate (big_norm_minus_1 (a, b)));
  return make_complex (copysignl (big_round (big_scale (log, -2)), x),
                       radians (big_scale (angle, -1)));
}

OFFERED _Complex long double
casinhl (_Complex long double z)
{
  return complex_asinh (creall (z), cimagl (z));
}

OFFERED _Complex long double
casinl (_Complex long double z)
{
  return turned (complex_asinh, z);
}

OFFERED _Complex long double
cacosl (_Complex long double z)
{
  return complex_acos (creall (z), cimagl (z));
}

OFFERED _Complex long double
cacoshl (_Complex long double z)
{
  long double y = cimagl (z);
  _Complex long double w = complex_acos (creall (z), y);
  return make_complex (fabsl (cimagl (w)),
                       isnan (y) ? creall (w) : copysignl (creall (w), y));
}

OFFERED _Complex long double
catanhl (_Complex long double z)
{
  return complex_atanh (creall (z), cimagl (z));
}

OFFERED _Complex long double
catanl (_Complex long double z)
{
  return turned (complex_atanh, z);
}
