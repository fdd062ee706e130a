/* The inverse functions of complex double and float agree with those of long
   double: on both sides of each cut, at the poles, and for the least and
   greatest arguments.  */

#include <complex.h>
#include <float.h>
#include <math.h>

#include "check.h"

#define COUNT(array) (sizeof (array) / sizeof *(array))

static const double sizes[]
    = { 0,    0x1p-1074,   1e-170,  1e-20,    1 - 0x1p-53, 0.6,
        1,    1 + 0x1p-52, 0.8,     2,        1e4,         1e17,
        1e20, 1e160,       DBL_MAX, INFINITY, NAN };

#define TYPES(name)                                                           \
  {                                                                           \
    name##f, name, name##l                                                    \
  }

static const struct
{
  float complex (*narrow) (float complex);
  double complex (*plain) (double complex);
  long double complex (*wide) (long double complex);
} functions[] = { TYPES (casin),  TYPES (cacos),  TYPES (catan),
                  TYPES (casinh), TYPES (cacosh), TYPES (catanh) };

/* C leaves some signs open if the argument has a NaN.  */

static void
compare (double found, double right, double error, int has_sign)
{
  if (isnan (right))
    CHECK (isnan (found));
  else
    {
      CHECK (!has_sign || !signbit (found) == !signbit (right));
      CHECK (fabs (found) == fabs (right)
             || fabs (found - right) <= error * fmax (fabs (right), DBL_MIN));
    }
}

static void
try (double complex z)
{
  int has_sign = z == z;
  for (unsigned i = 0; i < COUNT (functions); i++)
    {
      double complex w = functions[i].plain (z), right = functions[i].wide (z);
      compare (creal (w), creal (right), 4 * DBL_EPSILON, has_sign);
      compare (cimag (w), cimag (right), 4 * DBL_EPSILON, has_sign);

      w = functions[i].narrow (z);
      right = (float complex) functions[i].plain ((float complex) z);
      compare (creal (w), creal (right), 0, has_sign);
      compare (cimag (w), cimag (right), 0, has_sign);
    }
}

int
main (void)
{
  for (unsigned i = 0; i < 2 * COUNT (sizes); i++)
    for (unsigned k = 0; k < 2 * COUNT (sizes); k++)
      try (__builtin_complex (i % 2 ? -sizes[i / 2] : sizes[i / 2],
                              k % 2 ? -sizes[k / 2] : sizes[k / 2]));
}
