/* Multiplication, division and fused multiply-add of long double.

   In compiler-rt 14 the product loses a carry, and some quotients are twice
   what they should be, such as that of 1 and the number just below 2.
   wasi-libc's fmal loses the sign of a result that underflows.  */

#include "runtime/rt/math/binary128.h"
#include "runtime/rt/math/offered.h"

long double __multf3 (long double x, long double y);
long double __divtf3 (long double x, long double y);

/* The result if X or Y is a NaN.  */

static long double
quieted (long double x, long double y)
{
  long double nan = magnitude_bits (x) > INFINITY_BITS ? x : y;
  return from_magnitude (magnitude_bits (nan) | LEADING_BIT >> 1,
                         is_negative (nan));
}

/* The result if an operand is zero or infinite.  */

static long double
extreme (bool vanishes, bool overflows, bool negative)
{
  return vanishes && overflows
             ? NAN
             : from_magnitude (overflows ? INFINITY_BITS : 0, negative);
}

static bool
is_ordinary (uint128 bits)
{
  return bits != 0 && bits < INFINITY_BITS;
}

/* Significands are multiplied as four digits of this size, so that a column of
   products fits in 64 bits.  */
#define DIGIT_BITS 29
#define DIGITS 4
#define DIGIT_MASK ((1u << DIGIT_BITS) - 1)

static inline uint64_t
digit (uint128 n, int place)
{
  return (uint64_t) (n >> place * DIGIT_BITS) & DIGIT_MASK;
}

/* The 256-bit integer of HIGH and LOW, times 2 to the POWER.  */
struct exact
{
  uint128 high, low;
  int power;
};

/* The product of the ordinary numbers whose encodings are A and B.  It has 250
   or 251 bits, of which the last 25 are clear.  */

static inline struct exact
exact_product (uint128 a, uint128 b)
{
  struct unpacked p = unpack (a), q = unpack (b);
  uint64_t columns[2 * DIGITS - 1] = { 0 };
  UNROLLED
  for (int i = 0; i < DIGITS; i++)
    {
      UNROLLED
      for (int k = 0; k < DIGITS; k++)
        columns[i + k] += digit (p.significand, i) * digit (q.significand, k);
    }

  const int spare = 25;
  struct exact product = { 0, 0, p.power + q.power - spare };
  UNROLLED
  for (int i = 0; i < DIGITS; i++)
    {
      product.low |= (uint128) digit (columns[i], 0)
                     << (spare + i * DIGIT_BITS);
      columns[i + 1] += columns[i] >> DIGIT_BITS;
    }
  product.high = digit (columns[3], 0) >> (128 - spare - 3 * DIGIT_BITS);
  UNROLLED
  for (int i = DIGITS; i < 2 * DIGITS - 1; i++)
    product.high += (uint128) columns[i] << (spare + i * DIGIT_BITS - 128);
  return product;
}

OFFERED long double
__multf3 (long double x, long double y)
{
  uint128 a = magnitude_bits (x), b = magnitude_bits (y);
  bool negative = is_negative (x) != is_negative (y);
  if (!is_ordinary (a) || !is_ordinary (b))
    return a > INFINITY_BITS || b > INFINITY_BITS
               ? quieted (x, y)
               : extreme (a == 0 || b == 0,
                          a == INFINITY_BITS || b == INFINITY_BITS, negative);

  struct exact product = exact_product (a, b);
  return pack (product.high | (product.low != 0), product.power + 128,
               negative);
}

OFFERED long double
__divtf3 (long double x, long double y)
{
  uint128 a = magnitude_bits (x), b = magnitude_bits (y);
  bool negative = is_negative (x) != is_negative (y);
  if (!is_ordinary (a) || !is_ordinary (b))
    return a > INFINITY_BITS || b > INFINITY_BITS
               ? quieted (x, y)
               : extreme (a == 0 || b == INFINITY_BITS,
                          a == INFINITY_BITS || b == 0, negative);

  /* Long division.  A guess from the leading bits is never too large, and at
     most one too small, which the next digit makes up for.  So the rest stays
     below 2^114, and it does no harm that its two terms wrap round.  */
  struct unpacked p = unpack (a), q = unpack (b);
  const int unseen = 114 - 64;
  uint64_t leading = (q.significand >> (unseen + DIGIT_BITS)) + 1;
  uint128 rest = p.significand, quotient = 0;
  for (int i = 0; i < DIGITS; i++)
    {
      uint32_t guess = (uint64_t) (rest >> unseen) / leading;
      rest = (rest << DIGIT_BITS) - q.significand * guess;
      quotient = (quotient << DIGIT_BITS) + guess;
    }
  if (rest >= q.significand)
    rest -= q.significand, quotient++;
  return pack (quotient | (rest != 0), p.power - q.power - DIGITS * DIGIT_BITS,
               negative);
}

/* N in units of 2 to the POWER, which are no smaller than its own.  It is made
   odd if that loses anything.  */

static struct exact
coarsen (struct exact n, int power)
{
  while (n.power < power && (n.high != 0 || n.low > 1))
    {
      int step = power - n.power < 64 ? power - n.power : 64;
      bool inexact = n.low << (128 - step) != 0;
      n.low = n.high << (128 - step) | n.low >> step | inexact;
      n.high >>= step;
      n.power += step;
    }
  return (struct exact){ n.high, n.low, power };
}

/* The long double nearest to N, which is even if it is short.  */

static long double
round_exact (struct exact n, bool negative)
{
  if (n.high == 0 && n.low == 0)
    return 0;
  n = coarsen (n, n.power + 1 + (n.high ? bit_length (n.high) : 0));
  return pack (n.low, n.power, negative);
}

OFFERED long double
fmal (long double x, long double y, long double z)
{
  uint128 a = magnitude_bits (x), b = magnitude_bits (y);
  if (!is_ordinary (a) || !is_ordinary (b))
    return x * y + z;
  if (!is_ordinary (magnitude_bits (z)))
    return z == 0 ? x * y : z + z;

  /* Give Z as many bits as the product, and line the two up.  Bits are lost
     only if they differ too much to cancel.  */
  const int shift = 251 - LDBL_MANT_DIG;
  struct unpacked addend = unpack (magnitude_bits (z));
  struct exact p = exact_product (a, b);
  struct exact q
      = { addend.significand << (shift - 128), 0, addend.power - shift };
  int power = p.power > q.power ? p.power : q.power;
  p = coarsen (p, power), q = coarsen (q, power);

  bool negative = is_negative (x) != is_negative (y);
  if (negative != is_negative (z))
    q.high = ~q.high + (q.low == 0), q.low = -q.low;
  p.low += q.low;
  p.high += q.high + (p.low < q.low);
  if (p.high & SIGN_BIT)
    p.high = ~p.high + (p.low == 0), p.low = -p.low, negative = !negative;
  return round_exact (p, negative);
}
