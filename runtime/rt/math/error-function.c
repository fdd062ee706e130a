/* The error function of long double, and its complement.  */

#include "runtime/rt/math/offered.h"

/* The series serves below 2 to this power, where erfc is still above 2^-26,
   and so can be had by subtraction.  */
#define SERIES_LIMIT 2

/* 2X exp (-X^2) / sqrt (pi), a factor of both expansions.  */

static struct big
common_factor (struct big x)
{
  struct big bell = big_exp (big_negate (big_square (x)));
  return big_divide (big_multiply (big_scale (x, 1), bell), big_sqrt (big_pi));
}

/* erf (X), from 1 + 2X^2 / 3 + (2X^2)^2 / (3 * 5) + ...  */

static struct big
erf_by_series (struct big x)
{
  struct big ratio = big_scale (big_square (x), 1);
  struct big sum = BIG_ONE, term = BIG_ONE;
  for (int n = 3; !big_is_negligible (term, sum); n += 2)
    {
      term = big_divide_by (big_multiply (term, ratio), n);
      sum = big_add (sum, term);
    }
  return big_multiply (common_factor (x), sum);
}

/* erfc (X) for a positive X, from the continued fraction

          1       1 * 2     3 * 4
      --------- --------- --------- ...    where S = 2X^2.
      S + 1  -  S + 5  -  S + 9  -                            */

static struct big
erfc_by_fraction (struct big x)
{
  /* Enough for 130 bits.  N levels leave about exp (-4X sqrt (N)) when N is
     large beside X^2; the constant covers the other case.  */
  int whole = big_is_below (x, 8) ? big_to_int (x) : 256;
  int levels = 14 + 700 / (whole * whole);

  struct big s = big_scale (big_square (x), 1);
  struct big above = big_from_integer (0), below = BIG_ONE;
  for (int n = levels; n >= 0; n--)
    {
      struct big base = big_add (s, big_from_integer (4 * n + 1));
      struct big next = big_subtract (big_multiply (base, below), above);
      above = big_multiply (below,
                            big_from_integer (n ? 2 * n * (2 * n - 1) : 1));
      below = next;
    }
  return big_multiply (common_factor (x), big_divide (above, below));
}

static struct big
big_erf (struct big x)
{
  if (big_is_below (x, SERIES_LIMIT))
    return erf_by_series (x);
  return big_with_sign (big_subtract (BIG_ONE, erfc_by_fraction (big_abs (x))),
                        x.negative);
}

OFFERED long double
erfl (long double x)
{
  return isnan (x) ? x + x : big_round (big_erf (big_from (x)));
}

OFFERED long double
erfcl (long double x)
{
  if (isnan (x))
    return x + x;
  if (x == INFINITY)
    return 0;
  struct big t = big_from (x);
  return big_round (t.negative || big_is_below (t, SERIES_LIMIT)
                        ? big_subtract (BIG_ONE, big_erf (t))
                        : erfc_by_fraction (t));
}
