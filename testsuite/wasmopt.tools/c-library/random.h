/* What the programs that run beside glibc share.  Each takes a count of cases.
   No expression draws twice, since the order would be the compiler's.  */

#define _GNU_SOURCE
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof (array) / sizeof *(array))
#define ANY(array) (array)[below (COUNT (array))]

static uint64_t
random_bits (void)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  uint64_t bits = (state ^ state >> 32) * 0xd6e8feb86659fd93u;
  return bits ^ bits >> 32;
}

static int
below (int limit)
{
  return random_bits () % limit;
}

/* Of any magnitude, or of an everyday one; often with few bits or digits.  */

static double
random_double (void)
{
  static const double edges[]
      = { 0,   -0.0, INFINITY, -INFINITY, NAN,  DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
          0.5, 9.5,  999999.5, 1e23,      1e-4, 0.1,     0x1p53,  0.5 - 0x1p-54 };
  uint64_t bits = random_bits ();
  if (below (3) == 0)
    bits &= -1ULL << below (53);
  double x;
  memcpy (&x, &bits, sizeof x);
  switch (below (8))
    {
    case 0:
      return ANY (edges);
    case 1:
      return isnan (x) ? 1 : x;
    case 2:
      return ldexp (bits >> 11, -1074 - below (53));
    case 3:
      return (int) (bits >> 32) % 100000 / ANY (((double[]){ 1, 2, 8, 10, 1000 }));
    default:
      return ldexp ((int64_t) bits, below (60) - 90);
    }
}
