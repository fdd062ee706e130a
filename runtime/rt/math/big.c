/* The arithmetic of struct big, and conversions.  */

#include "runtime/rt/math/big.h"

#include "runtime/rt/math/binary128.h"

#define ZERO_EXPONENT (-(1 << 28))
#define INFINITE_EXPONENT (1 << 20)

/* The number 0.LIMBS times 2 to the EXPONENT, where LIMBS has one limb more
   than is kept, and may begin with zeros.  */

static inline struct big
normalise (uint32_t limbs[BIG_LIMBS + 1], int exponent, bool negative)
{
  for (int moved = 0; limbs[0] == 0; moved++, exponent -= 32)
    {
      if (moved == BIG_LIMBS)
        return (struct big){ { 0 }, ZERO_EXPONENT, negative };
      UNROLLED
      for (int i = 0; i < BIG_LIMBS; i++)
        limbs[i] = limbs[i + 1];
      limbs[BIG_LIMBS] = 0;
    }
  int shift = __builtin_clz (limbs[0]);
  struct big result = { .exponent = exponent - shift, .negative = negative };
  UNROLLED
  for (int i = 0; i < BIG_LIMBS; i++)
    result.limbs[i]
        = ((uint64_t) limbs[i] << 32 | limbs[i + 1]) << shift >> 32;
  return result;
}

/* N times 2 to the POWER.  */

static struct big
from_bits (uint128 n, int power, bool negative)
{
  uint32_t limbs[BIG_LIMBS + 1] = { n >> 96, n >> 64, n >> 32, n };
  return normalise (limbs, power + 128, negative);
}

static uint64_t
first_64_bits (struct big x)
{
  return (uint64_t) x.limbs[0] << 32 | x.limbs[1];
}

struct big
big_from (long double x)
{
  uint128 bits = magnitude_bits (x);
  if (bits == 0)
    return from_bits (0, 0, is_negative (x));
  if (bits >= INFINITY_BITS)
    return big_with_sign (BIG_POWER_OF_2 (INFINITE_EXPONENT), is_negative (x));
  struct unpacked parts = unpack (bits);
  return from_bits (parts.significand, parts.power, is_negative (x));
}

struct big
big_from_integer (int64_t n)
{
  return from_bits (n < 0 ? -(uint64_t) n : (uint64_t) n, 0, n < 0);
}

int
big_to_int (struct big x)
{
  int magnitude = x.exponent > 0 ? x.limbs[0] >> (32 - x.exponent) : 0;
  return x.negative ? -magnitude : magnitude;
}

long double
big_round (struct big x)
{
  /* The last limb is noise.  Round it away first, so that a power that lies
     just between two long doubles is seen as the tie that it is.  */
  struct big nudge = BIG_POWER_OF_2 (x.exponent - (BIG_BITS - 32) - 1);
  x = big_add (x, big_with_sign (nudge, x.negative));

  /* The first 127 bits, of which the last stands for all that follow.  */
  uint128 bits = (uint128) first_64_bits (x) << 63
                 | (uint64_t) x.limbs[2] << 31 | x.limbs[3] >> 1
                 | (x.limbs[3] & 1) | (x.limbs[4] != 0);
  return pack (bits, x.exponent - 127, x.negative);
}

struct big
big_leading (struct big x, int bits)
{
  if (bits <= 0)
    return from_bits (0, 0, x.negative);
  for (int i = 0; i < BIG_LIMBS; i++, bits -= 32)
    if (bits < 32)
      x.limbs[i] &= bits > 0 ? ~(UINT32_MAX >> bits) : 0;
  return x;
}

static bool
is_smaller (const struct big *x, const struct big *y)
{
  if (x->exponent != y->exponent)
    return x->exponent < y->exponent;
  int i = 0;
  while (i < BIG_LIMBS - 1 && x->limbs[i] == y->limbs[i])
    i++;
  return x->limbs[i] < y->limbs[i];
}

struct big
big_add (struct big x, struct big y)
{
  bool swapped = is_smaller (&x, &y);
  const struct big *large = swapped ? &y : &x, *small = swapped ? &x : &y;
  int gap = large->exponent - small->exponent;
  if (gap >= BIG_BITS)
    return *large;

  uint32_t limbs[BIG_LIMBS + 1];
  bool subtracts = x.negative != y.negative;
  int64_t carry = 0;
  UNROLLED
  for (int i = BIG_LIMBS - 1; i >= 0; i--)
    {
      int from = i - gap / 32;
      uint64_t high = from > 0 ? small->limbs[from - 1] : 0;
      uint64_t low = from >= 0 ? small->limbs[from] : 0;
      int64_t aligned = (uint32_t) ((high << 32 | low) >> gap % 32);
      carry += large->limbs[i] + (subtracts ? -aligned : aligned);
      limbs[i + 1] = carry;
      carry >>= 32;
    }
  limbs[0] = carry;
  struct big sum = normalise (limbs, large->exponent + 32, large->negative);
  if (subtracts && big_is_zero (sum))
    sum.negative = false;
  return sum;
}

struct big
big_subtract (struct big x, struct big y)
{
  return big_add (x, big_negate (y));
}

struct big
big_multiply (struct big x, struct big y)
{
  /* Each round adds a row, and lets the lowest limb of the last fall off.  */
  uint32_t limbs[BIG_LIMBS + 1] = { 0 };
  for (int i = BIG_LIMBS - 1; i >= 0; i--)
    {
      uint64_t carry = 0;
      UNROLLED
      for (int k = BIG_LIMBS - 1; k >= 0; k--)
        {
          carry += (uint64_t) x.limbs[i] * y.limbs[k] + limbs[k];
          limbs[k + 1] = carry;
          carry >>= 32;
        }
      limbs[0] = carry;
    }
  return normalise (limbs, x.exponent + y.exponent, x.negative != y.negative);
}

struct big
big_divide_by (struct big x, uint32_t n)
{
  uint32_t limbs[BIG_LIMBS + 1];
  uint64_t rest = 0;
  UNROLLED
  for (int i = 0; i <= BIG_LIMBS; i++)
    {
      rest = rest << 32 | (i < BIG_LIMBS ? x.limbs[i] : 0);
      limbs[i] = rest / n;
      rest -= (uint64_t) limbs[i] * n;
    }
  return normalise (limbs, x.exponent, x.negative);
}

/* The next two refine a double's estimate by Newton's method.  Each step
   doubles the bits that are right.  */
#define NEWTON_STEPS 2

struct big
big_divide (struct big x, struct big y)
{
  uint64_t estimate = 0x1p126 / (double) first_64_bits (y);
  struct big inverse = from_bits (estimate, -62 - y.exponent, y.negative);
  for (int i = 0; i < NEWTON_STEPS; i++)
    {
      struct big error = big_subtract (BIG_ONE, big_multiply (y, inverse));
      inverse = big_add (inverse, big_multiply (inverse, error));
    }
  return big_multiply (x, inverse);
}

struct big
big_sqrt (struct big x)
{
  if (big_is_zero (x))
    return x;
  int odd = x.exponent & 1;
  uint64_t estimate
      = 0x1p94 / __builtin_sqrt ((double) first_64_bits (x) * (1 + odd));
  struct big inverse
      = from_bits (estimate, -62 - (x.exponent - odd) / 2, false);
  for (int i = 0; i < NEWTON_STEPS; i++)
    {
      struct big error
          = big_subtract (BIG_ONE, big_multiply (x, big_square (inverse)));
      inverse
          = big_add (inverse, big_multiply (inverse, big_scale (error, -1)));
    }
  return big_multiply (x, inverse);
}

struct big
big_hypot (struct big x, struct big y)
{
  return big_sqrt (big_add (big_square (x), big_square (y)));
}

struct big
big_norm_minus_1 (struct big x, struct big y)
{
  /* The squares have too many bits, so take them in exact pieces.  In this
     order, the sum also stays exact for as long as it cancels.  */
  bool swapped = is_smaller (&x, &y);
  struct big large = swapped ? y : x, small = swapped ? x : y;
  struct big a = big_leading (large, 64), b = big_subtract (large, a);
  struct big c = big_leading (small, 64), d = big_subtract (small, c);
  struct big sum = big_subtract (big_square (a), BIG_ONE);
  sum = big_add (sum, big_scale (big_multiply (a, b), 1));
  sum = big_add (sum, big_square (c));
  sum = big_add (sum, big_square (b));
  sum = big_add (sum, big_scale (big_multiply (c, d), 1));
  return big_add (sum, big_square (d));
}
