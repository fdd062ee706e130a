/* The gamma function of long double, and its logarithm.  */

#include "runtime/rt/math/offered.h"

/* libc's own name for signgam, which an ISO C program may use otherwise.  */
extern int __signgam;

long double __lgammal_r (long double x, int *sign);

/* From 2 to this power on, Stirling's series is within 2^-176.  */
#define STIRLING_LIMIT 6

/* Within 2 to this power of 1 and 2, that is too few of lgamma's bits.  */
#define NEAR_ROOT (-44)

/* The Bernoulli numbers B2, B4, B6...  */
static const struct
{
  int64_t numerator;
  uint32_t denominator;
} bernoulli[] = {
  { 1, 6 },
  { -1, 30 },
  { 1, 42 },
  { -1, 30 },
  { 5, 66 },
  { -691, 2730 },
  { 7, 6 },
  { -3617, 510 },
  { 43867, 798 },
  { -174611, 330 },
  { 854513, 138 },
  { -236364091, 2730 },
  { 8553103, 6 },
  { -23749461029, 870 },
  { 8615841276005, 14322 },
  { -7709321041217, 510 },
  { 2577687858367, 6 },
};

static const struct big log_of_root_of_2_pi
    = { { 0xeb3f8e43, 0x25f5a534, 0x94bc9001, 0x44192023, 0xcfb08f8d,
          0x13458b4e },
        0,
        false };
static const struct big euler_constant
    = { { 0x93c467e3, 0x7db0c7a4, 0xd1be3f81, 0x0152cb56, 0xa1cecc3a,
          0xf65cc019 },
        0,
        false };
#define ZETA_OF_3 1.2020569031595942854L

/* lgamma (X) = (X - 1/2) log X - X + log sqrt (2 pi)
                + the sum of Bn / (n (n - 1) X^(n - 1)), for even n.  */

static struct big
stirling (struct big x)
{
  struct big sum = big_multiply (big_subtract (x, BIG_HALF), big_log (x));
  sum = big_add (big_subtract (sum, x), log_of_root_of_2_pi);
  struct big power = big_divide (BIG_ONE, x), ratio = big_square (power);
  for (unsigned i = 0; i < sizeof bernoulli / sizeof *bernoulli; i++)
    {
      unsigned n = 2 * i + 2;
      struct big term
          = big_multiply (power, big_from_integer (bernoulli[i].numerator));
      term = big_divide_by (term, bernoulli[i].denominator * n * (n - 1));
      sum = big_add (sum, term);
      power = big_multiply (power, ratio);
    }
  return sum;
}

/* The number exp (LOG) / DIVISOR.  */
struct quotient
{
  struct big log, divisor;
};

static struct quotient
gamma_of_positive (struct big x)
{
  /* gamma (x) = gamma (x + 1) / x.  */
  struct big divisor = BIG_ONE;
  for (; big_is_below (x, STIRLING_LIMIT); x = big_add (x, BIG_ONE))
    divisor = big_multiply (divisor, x);
  return (struct quotient){ stirling (x), divisor };
}

static struct quotient
big_gamma (struct big x)
{
  if (!x.negative)
    return gamma_of_positive (x);

  /* gamma (x) gamma (1 - x) = pi / sin (pi x).  */
  struct quotient mirror = gamma_of_positive (big_subtract (BIG_ONE, x));
  return (struct quotient){
    big_negate (mirror.log),
    big_divide (big_sinpi (x), big_multiply (big_pi, mirror.divisor))
  };
}

/* lgamma (1 + H) = -euler H + zeta (2) H^2 / 2 - zeta (3) H^3 / 3 + ...  */

static struct big
lgamma_near_1 (struct big h)
{
  struct big sum = big_multiply (h, big_from (-ZETA_OF_3 / 3));
  sum = big_multiply (h,
                      big_add (sum, big_divide_by (big_square (big_pi), 12)));
  return big_multiply (h, big_subtract (sum, euler_constant));
}

static bool
is_pole (long double x)
{
  return x <= 0 && big_is_integer (big_from (x));
}

OFFERED long double
tgammal (long double x)
{
  if (is_pole (x))
    return x == 0 ? 1 / x : NAN;
  if (!isfinite (x))
    return x + x;
  struct quotient gamma = big_gamma (big_from (x));
  return big_round (big_divide (big_exp (gamma.log), gamma.divisor));
}

OFFERED long double
__lgammal_r (long double x, int *sign)
{
  *sign = x == 0 && signbit (x) ? -1 : 1;
  if (!isfinite (x))
    return x * x;
  if (is_pole (x))
    return INFINITY;
  if (x == 1 || x == 2)
    return 0;

  struct big t = big_from (x), h = big_subtract (t, BIG_ONE);
  if (big_is_below (h, NEAR_ROOT))
    return big_round (lgamma_near_1 (h));
  h = big_subtract (t, BIG_TWO);
  if (big_is_below (h, NEAR_ROOT))
    return big_round (big_add (lgamma_near_1 (h), big_log1p (h)));

  struct quotient gamma = big_gamma (t);
  *sign = gamma.divisor.negative ? -1 : 1;
  return big_round (
      big_subtract (gamma.log, big_log (big_abs (gamma.divisor))));
}

OFFERED long double
lgammal_r (long double x, int *sign)
{
  return __lgammal_r (x, sign);
}

OFFERED long double
lgammal (long double x)
{
  return __lgammal_r (x, &__signgam);
}
