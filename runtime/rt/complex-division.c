/* Division of complex numbers, in place of compiler-rt's, which overflows and
   underflows on the way to results that GCC's constant folding and native
   programs get right.  */

#include <math.h>
#include <stdbool.h>

_Complex float __divsc3 (float a, float b, float c, float d);
_Complex double __divdc3 (double a, double b, double c, double d);
_Complex long double __divtc3 (long double a, long double b, long double c,
                               long double d);

/* In each function the quotient is (A + Bi) / (C + Di).  */

/* FRACTION times 2 to the EXPONENT, which has no bounds to speak of.  */
struct scaled
{
  long double fraction;
  int exponent;
};

static struct scaled
product (long double x, long double y)
{
  int x_exponent, y_exponent;
  long double fraction = frexpl (x, &x_exponent) * frexpl (y, &y_exponent);
  return (struct scaled){ fraction, x_exponent + y_exponent };
}

static struct scaled
sum (struct scaled x, struct scaled y)
{
  int exponent
      = y.fraction == 0 || (x.fraction != 0 && x.exponent > y.exponent)
            ? x.exponent
            : y.exponent;
  return (struct scaled){ scalbnl (x.fraction, x.exponent - exponent)
                              + scalbnl (y.fraction, y.exponent - exponent),
                          exponent };
}

static long double
quotient (struct scaled x, struct scaled y)
{
  return scalbnl (x.fraction / y.fraction, x.exponent - y.exponent);
}

/* A part of an infinite number, as a part of its direction.  */

static long double
direction (long double part)
{
  return copysignl (isinf (part) ? 1 : 0, part);
}

_Complex long double
__divtc3 (long double a, long double b, long double c, long double d)
{
  if (c == 0 && d == 0)
    return __builtin_complex (a / c, b / c);
  bool finite_above = isfinite (a) && isfinite (b);
  bool finite_below = isfinite (c) && isfinite (d);
  if (finite_above && finite_below)
    {
      struct scaled norm = sum (product (c, c), product (d, d));
      return __builtin_complex (
          quotient (sum (product (a, c), product (b, d)), norm),
          quotient (sum (product (b, c), product (-a, d)), norm));
    }

  /* A number with an infinite part is infinite, even if the other is a NaN. */
  if (finite_below && (isinf (a) || isinf (b)))
    {
      a = direction (a), b = direction (b);
      return __builtin_complex (INFINITY * (a * c + b * d),
                                INFINITY * (b * c - a * d));
    }
  if (finite_above && (isinf (c) || isinf (d)))
    {
      c = direction (c), d = direction (d);
      return __builtin_complex (copysignl (0, a * c + b * d),
                                copysignl (0, b * c - a * d));
    }
  return __builtin_complex ((long double) NAN, (long double) NAN);
}

/* Whether a few products and quotients of such numbers are still normal.  */

static bool
is_moderate (double x)
{
  return x == 0 || (fabs (x) > 0x1p-200 && fabs (x) < 0x1p200);
}

_Complex double
__divdc3 (double a, double b, double c, double d)
{
  if (!is_moderate (a) || !is_moderate (b) || !is_moderate (c)
      || !is_moderate (d) || (c == 0 && d == 0))
    return __divtc3 (a, b, c, d);

  /* Smith's method, which rounds as native programs do.  */
  if (fabs (c) < fabs (d))
    {
      double slope = c / d, scale = c * slope + d;
      return __builtin_complex ((a * slope + b) / scale,
                                (b * slope - a) / scale);
    }
  double slope = d / c, scale = d * slope + c;
  return __builtin_complex ((b * slope + a) / scale, (b - a * slope) / scale);
}

_Complex float
__divsc3 (float a, float b, float c, float d)
{
  return __divdc3 (a, b, c, d);
}
