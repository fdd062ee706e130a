/* The inverse circular and hyperbolic functions of complex double and float,
   by the formulas of complex-inverse.c.  wasi-libc's cancel to nothing for
   small arguments, overflow for large ones, and take the wrong side of a cut.
   In each, the argument is X + Yi.  */

#include "runtime/rt/math/offered.h"

/* Beside a number above this, 1 does not count.  */
#define LARGE 0x1p60

struct point
{
  double x, y;
};

static bool
is_large (double x, double y)
{
  return fabs (x) > LARGE || fabs (y) > LARGE;
}

/* Y is not negative.  It may be too small to halve.  */

static struct point
square_root (double x, double y)
{
  double large = sqrt (2 * (fabs (x) + hypot (x, y))) / 2;
  double small = y == 0 ? 0 : y / (2 * large);
  return x < 0 ? (struct point){ small, large }
               : (struct point){ large, small };
}

/* If asin (X + Yi) is U + Vi, then U is the angle of the point (ADJACENT, X).
 */
struct arc
{
  double adjacent, v;
};

static struct arc
find_arc (double x, double y)
{
  if (is_large (x, y))
    return (struct arc){
      fabs (y), copysign (log (hypot (x / 2, y / 2)) + 2 * M_LN2, y)
    };
  struct point p = square_root (1 - x, fabs (y));
  struct point q = square_root (1 + x, fabs (y));
  return (struct arc){ p.x * q.x + p.y * q.y,
                       copysign (asinh (p.x * q.y + p.y * q.x), y) };
}

static struct point
complex_asinh (double x, double y)
{
  if (isnan (x) || isnan (y))
    return (struct point){ isinf (x)   ? x
                           : isinf (y) ? y
                                       : NAN,
                           y == 0 ? y : NAN };
  struct arc arc = find_arc (y, x);
  return (struct point){ arc.v, atan2 (y, arc.adjacent) };
}

static struct point
complex_acos (double x, double y)
{
  if (isnan (x) || isnan (y))
    return (struct point){ x == 0 ? M_PI_2 : NAN, isinf (y)   ? -y
                                                  : isinf (x) ? x
                                                              : NAN };
  struct arc arc = find_arc (x, y);
  return (struct point){ atan2 (arc.adjacent, x), -arc.v };
}

static struct point
complex_acosh (double x, double y)
{
  struct point w = complex_acos (x, y);
  return (struct point){ fabs (w.y), isnan (y) ? w.x : copysign (w.x, y) };
}

static struct point
complex_atanh (double x, double y)
{
  if (isinf (x) || isinf (y))
    return (struct point){ copysign (0, x),
                           isnan (y) ? y : copysign (M_PI_2, y) };
  if (isnan (x) || isnan (y))
    return (struct point){ x == 0 ? x : NAN, NAN };
  if (is_large (x, y))
    {
      double half = hypot (x / 2, y / 2);
      return (struct point){ x / half / half / 4, copysign (M_PI_2, y) };
    }

  /* At the poles, the square of Y may underflow.  */
  double a = fabs (x);
  double real = a == 1 && fabs (y) < 1 / LARGE
                    ? (M_LN2 - log (fabs (y))) / 2
                    : log1p (4 * a / ((1 - a) * (1 - a) + y * y)) / 4;
  return (struct point){ copysign (real, x),
                         atan2 (2 * y, (1 - a) * (1 + a) - y * y) / 2 };
}

static struct point
complex_asin (double x, double y)
{
  struct point w = complex_asinh (y, x);
  return (struct point){ w.y, w.x };
}

static struct point
complex_atan (double x, double y)
{
  struct point w = complex_atanh (y, x);
  return (struct point){ w.y, w.x };
}

#define INVERSE(name, type, suffix)                                           \
  OFFERED _Complex type c##name##suffix (_Complex type z)                     \
  {                                                                           \
    struct point w = complex_##name (creal (z), cimag (z));                   \
    return __builtin_complex ((type) w.x, (type) w.y);                        \
  }
#define INVERSES(name) INVERSE (name, float, f) INVERSE (name, double, )

INVERSES (asin)
INVERSES (acos)
INVERSES (atan)
INVERSES (asinh)
INVERSES (acosh)
INVERSES (atanh)
