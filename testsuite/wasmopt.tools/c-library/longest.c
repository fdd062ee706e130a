/* Convert the numbers that have most digits, there and back.  */

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static char text[20000];

static void
try_exponents (int first, int last, int step)
{
  for (int exponent = first; exponent <= last; exponent += step)
    {
      long double wide = ldexpl (2 - LDBL_EPSILON, exponent);
      sprintf (text, "%.17000Lg", wide);
      assert (strtold (text, NULL) == wide);
      assert (strtod (text, NULL) == (double) wide);
      assert (strtof (text, NULL) == (float) wide);
      double plain = ldexp (2 - DBL_EPSILON, exponent);
      sprintf (text, "%.1100f", plain);
      assert (strtod (text, NULL) == plain);
    }
}

int
main (void)
{
  try_exponents (-160, 160, 1);
  try_exponents (-1080, -1010, 1);
  try_exponents (-16382, 16383, 32765);
}
