/* Bessel functions of long double, which wasi-libc lacks and Fortran has.  */

#include "runtime/rt/math/offered.h"

long double j0l (long double x), j1l (long double x);
long double y0l (long double x), y1l (long double x);
long double jnl (int n, long double x), ynl (int n, long double x);

/* Below this the power series loses at most 60 bits to cancellation.  From it
   on, the least term of the asymptotic one is under 2^-126.  */
#define SERIES_LIMIT 44

/* Beyond 2 to this power, a result will overflow or vanish.  */
#define OUT_OF_RANGE 17000

static const struct big euler_gamma = { { 0x93c467e3, 0x7db0c7a4, 0xd1be3f81,
                                          0x152cb56, 0xa1cecc3a, 0xf65cc019 },
                                        0,
                                        false };

/* The functions of the first and second kind, of one order and argument.  */
struct bessel
{
  struct big j, y;
};

/* With H(k) the kth harmonic number, and N 0 or 1:

     J = sum of t(k), where t(k) = (-X^2 / 4)^k (X / 2)^N / k! (k + N)!
     pi Y = 2 (log (X / 2) + gamma) J - sum of (H(k) + H(k + N)) t(k) - 2N / X
 */

static struct bessel
by_series (int n, struct big x)
{
  struct big half = big_scale (x, -1), ratio = big_negate (big_square (half));
  struct big term = n ? half : BIG_ONE, weight = big_from_integer (n);
  struct big j = term, sum = big_multiply (term, weight);
  for (int k = 1; !big_is_negligible (term, j); k++)
    {
      term = big_divide_by (big_multiply (term, ratio), k * (k + n));
      weight = big_add (
          weight, big_divide_by (big_from_integer (2 * k + n), k * (k + n)));
      j = big_add (j, term);
      sum = big_add (sum, big_multiply (term, weight));
    }
  if (n)
    sum = big_add (sum, big_divide (BIG_ONE, half));
  struct big factor = big_scale (big_add (big_log (half), euler_gamma), 1);
  return (struct bessel){
    j, big_divide (big_subtract (big_multiply (factor, j), sum), big_pi)
  };
}

/* Hankel's expansion: J + iY = sqrt (2 / pi X) (P + iQ) exp (i phase), where
   the phase is X less (2N + 1) pi / 4.  */

static struct bessel
by_asymptote (int n, long double argument)
{
  struct big x = big_from (argument), term = BIG_ONE;
  struct big sums[2] = { BIG_ONE, big_from_integer (0) };
  for (int k = 1; k <= 2 * SERIES_LIMIT && !big_is_below (term, -BIG_BITS);
       k++)
    {
      int above = 4 * n * n - (2 * k - 1) * (2 * k - 1);
      term = big_divide (big_multiply (term, big_from_integer (above)), x);
      term = big_divide_by (k % 2 ? term : big_negate (term), 8 * k);
      sums[k % 2] = big_add (sums[k % 2], term);
    }

  /* Only libm reduces a huge argument exactly.  */
  bool is_huge = !big_is_below (x, 48);
  struct big turns = big_divide (x, big_pi);
  struct big sine = is_huge ? big_from (sinl (argument)) : big_sinpi (turns);
  struct big cosine = is_huge ? big_from (cosl (argument)) : big_cospi (turns);
  struct big plus = big_add (sine, cosine),
             minus = big_subtract (sine, cosine);
  struct big real = n ? minus : plus,
             imaginary = n ? big_negate (plus) : minus;
  struct big root = big_sqrt (big_multiply (big_pi, x));
  return (struct bessel){
    big_divide (big_subtract (big_multiply (sums[0], real),
                              big_multiply (sums[1], imaginary)),
                root),
    big_divide (big_add (big_multiply (sums[0], imaginary),
                         big_multiply (sums[1], real)),
                root)
  };
}

static struct bessel
of_low_order (int n, long double x)
{
  return x < SERIES_LIMIT ? by_series (n, big_from (x)) : by_asymptote (n, x);
}

/* Either kind has f(K + 1) + f(K - 1) = K STEP f(K), where STEP is 2 / X.
   Given f(K) and one NEIGHBOUR, return the other.  */

static struct big
recur (int64_t k, struct big step, struct big value, struct big neighbour)
{
  return big_subtract (
      big_multiply (big_multiply (big_from_integer (k), step), value),
      neighbour);
}

/* Going up is stable for Y, and for J until N passes X.  */

static struct big
climb (uint32_t n, long double x, bool is_second_kind)
{
  struct bessel first = of_low_order (n > 0, x);
  struct big value = is_second_kind ? first.y : first.j;
  if (n < 2)
    return value;
  struct bessel zeroth = of_low_order (0, x);
  struct big below = is_second_kind ? zeroth.y : zeroth.j;
  struct big step = big_divide (BIG_TWO, big_from (x));
  for (uint32_t k = 1; k < n && big_is_below (value, OUT_OF_RANGE); k++)
    {
      struct big above = recur (k, step, value, below);
      below = value;
      value = above;
    }
  return value;
}

/* J(N) for N above X.  Going down from far enough above N, any solution
   becomes a multiple of J.  */

static struct big
descend (uint32_t n, long double x)
{
  struct big step = big_divide (BIG_TWO, big_from (x));
  struct big zero = big_from_integer (0), value = BIG_ONE, other = zero, next;
  uint32_t known = (uint32_t) x;
  int64_t k = (int64_t) known + 1;

  /* A growing solution tells how far that is, or that J will vanish.  */
  for (int at_n = 0; k <= n || big_is_below (value, at_n + BIG_BITS / 2); k++)
    {
      if (k <= n && !big_is_below (value, OUT_OF_RANGE))
        return zero;
      at_n = k == n ? value.exponent : at_n;
      next = recur (k, step, value, other);
      other = value;
      value = next;
    }

  struct big wanted = zero;
  for (value = BIG_ONE, other = zero; k > known; k--)
    {
      wanted = k == n ? value : wanted;
      next = recur (k, step, value, other);
      other = value;
      value = next;
    }
  return big_multiply (big_divide (wanted, value), climb (known, x, false));
}

static uint32_t
magnitude (int n)
{
  return n < 0 ? -(uint32_t) n : (uint32_t) n;
}

static long double
first_kind (int n, long double x)
{
  if (isnan (x))
    return x + x;
  uint32_t order = magnitude (n);
  long double size = fabsl (x), result;
  if (x == 0 || isinf (x))
    result = x == 0 && n == 0;
  else
    result = big_round (order < 2 || order <= size ? climb (order, size, false)
                                                   : descend (order, size));
  return order % 2 && (n < 0) != !!signbit (x) ? -result : result;
}

static long double
second_kind (int n, long double x)
{
  if (isnan (x) || x < 0)
    return x < 0 ? NAN : x + x;
  long double result = x == 0 ? -INFINITY
                       : isinf (x)
                           ? 0
                           : big_round (climb (magnitude (n), x, true));
  return n < 0 && n % 2 ? -result : result;
}

OFFERED long double
j0l (long double x)
{
  return first_kind (0, x);
}

OFFERED long double
j1l (long double x)
{
  return first_kind (1, x);
}

OFFERED long double
jnl (int n, long double x)
{
  return first_kind (n, x);
}

OFFERED long double
y0l (long double x)
{
  return second_kind (0, x);
}

OFFERED long double
y1l (long double x)
{
  return second_kind (1, x);
}

OFFERED long double
ynl (int n, long double x)
{
  return second_kind (n, x);
}
