/* The exponential of complex long double, and the circular and hyperbolic
   functions that are made of it.  In each, the argument is X + Yi.  Sines and
   cosines of reals come from libc, which reduces any angle exactly.  */

#include "runtime/rt/math/offered.h"

/* A cos Y + i B sin Y.  */

static _Complex long double
on_ellipse (struct big a, struct big b, long double y)
{
  return make_complex (big_round (big_multiply (a, big_from (cosl (y)))),
                       big_round (big_multiply (b, big_from (sinl (y)))));
}

/* What each gives if X is a NaN, or Y is not finite and X has no case of its
   own.  A real argument still has a real result.  */

static _Complex long double
undefined (long double y)
{
  return make_complex (NAN, y == 0 ? y : NAN);
}

OFFERED _Complex long double
cexpl (_Complex long double z)
{
  long double x = creall (z), y = cimagl (z);
  if (isinf (x) && !isfinite (y))
    return x < 0 ? make_complex (0, copysignl (0, y)) : make_complex (x, NAN);
  if (isnan (x) || !isfinite (y))
    return undefined (y);
  struct big radius = big_exp (big_from (x));
  return on_ellipse (radius, radius, y);
}

static _Complex long double
complex_sinh (long double x, long double y)
{
  if ((x == 0 || isinf (x)) && !isfinite (y))
    return make_complex (x, NAN);
  if (isnan (x) || !isfinite (y))
    return undefined (y);
  return on_ellipse (big_sinh (big_from (x)), big_cosh (big_from (x)), y);
}

static _Complex long double
complex_cosh (long double x, long double y)
{
  if ((x == 0 || isinf (x)) && !isfinite (y))
    return x == 0 ? make_complex (NAN, 0) : make_complex (INFINITY, NAN);
  if (isnan (x) || !isfinite (y))
    return undefined (y);
  return on_ellipse (big_cosh (big_from (x)), big_sinh (big_from (x)), y);
}

/* (sinh X cosh X + i sin Y cos Y) / (sinh^2 X + cos^2 Y).  */

static _Complex long double
complex_tanh (long double x, long double y)
{
  if ((x == 0 || isinf (x)) && !isfinite (y))
    return x == 0 ? make_complex (x, NAN)
                  : make_complex (copysignl (1, x), copysignl (0, y));
  if (isnan (x) || !isfinite (y))
    return undefined (y);

  /* libc's sine and cosine are rounded.  Writing 1 as the sum of their
     squares cancels the part of that error which they share.  */
  struct big sine = big_from (sinl (y)), cosine = big_from (cosl (y));
  struct big one = big_add (big_square (sine), big_square (cosine));
  struct big s = big_sinh (big_from (x)), c = big_hypot (s, BIG_ONE);
  struct big divisor
      = big_add (big_multiply (big_square (s), one), big_square (cosine));
  return make_complex (
      big_round (
          big_divide (big_multiply (big_multiply (s, c), one), divisor)),
      big_round (big_divide (big_multiply (sine, cosine), divisor)));
}

OFFERED _Complex long double
csinhl (_Complex long double z)
{
  return complex_sinh (creall (z), cimagl (z));
}

OFFERED _Complex long double
ccoshl (_Complex long double z)
{
  return complex_cosh (creall (z), cimagl (z));
}

OFFERED _Complex long double
ctanhl (_Complex long double z)
{
  return complex_tanh (creall (z), cimagl (z));
}

OFFERED _Complex long double
csinl (_Complex long double z)
{
  return turned (complex_sinh, z);
}

OFFERED _Complex long double
ccosl (_Complex long double z)
{
  return complex_cosh (-cimagl (z), creall (z));
}

OFFERED _Complex long double
ctanl (_Complex long double z)
{
  return turned (complex_tanh, z);
}
