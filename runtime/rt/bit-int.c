/* Products, quotients and conversions of _BitInts wider than 128 bits.

   Each integer is an array of 64-bit limbs, least first, and a precision that
   is negative if it is signed.  The bits of an operand above its precision
   are junk.  We compute on magnitudes, in 32-bit digits.  */

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint32_t digit;

struct number
{
  digit *digits;
  int count; /* Without leading zeros.  */
  bool negative;
};

static int
digits_for (int precision)
{
  return (abs (precision) + 31) / 32;
}

static void
negate (digit *digits, int count)
{
  bool carry = true;
  for (int i = 0; i < count; i++)
    {
      digits[i] = ~digits[i] + carry;
      carry &= digits[i] == 0;
    }
}

/* The integer at LIMBS, with its digits in ROOM.  */
static struct number
unpack (digit *room, const void *limbs, int precision)
{
  int count = digits_for (precision), spare = 32 * count - abs (precision);
  memcpy (room, limbs, count * sizeof (digit));
  digit top = room[count - 1] << spare;
  bool negative = precision < 0 && top >> 31;
  room[count - 1] = negative ? ~(~top >> spare) : top >> spare;
  if (negative)
    negate (room, count);
  while (count > 0 && room[count - 1] == 0)
    count--;
  return (struct number){ room, count, negative };
}

/* Store the low bits of NUMBER at LIMBS, unless that is null.  */
static void
pack (void *limbs, int precision, struct number number)
{
  if (!limbs)
    return;
  int count = (digits_for (precision) + 1) & ~1;
  digit *digits = limbs;
  for (int i = 0; i < count; i++)
    digits[i] = i < number.count ? number.digits[i] : 0;
  if (number.negative)
    negate (digits, count);
}

void
__wasmopt_bitint_multiply (void *product, int precision, const void *first,
                           int first_precision, const void *second,
                           int second_precision)
{
  int count = digits_for (precision);
  digit a_room[digits_for (first_precision)],
      b_room[digits_for (second_precision)], sum[count];
  struct number a = unpack (a_room, first, first_precision);
  struct number b = unpack (b_room, second, second_precision);
  memset (sum, 0, sizeof sum);
  for (int i = 0; i < a.count; i++)
    {
      uint64_t carry = 0;
      for (int k = 0; k <= b.count && i + k < count; k++)
        {
          carry += sum[i + k];
          carry += k < b.count ? (uint64_t) a.digits[i] * b.digits[k] : 0;
          sum[i + k] = (digit) carry;
          carry >>= 32;
        }
    }
  pack (product, precision,
        (struct number){ sum, count, a.negative != b.negative });
}

/* The 32 bits of NUMBER from bit POSITION up, which may be negative.  */
static digit
bits_at (struct number number, int position)
{
  uint64_t pair = 0;
  for (int low = position >> 5, i = low + 1; i >= low; i--)
    pair = pair << 32 | (i >= 0 && i < number.count ? number.digits[i] : 0);
  return (digit) (pair >> (position & 31));
}

/* The width of NUMBER, which is not zero.  */
static int
bit_length (struct number number)
{
  return 32 * number.count - __builtin_clz (number.digits[number.count - 1]);
}

/* Take FACTOR times DIVISOR from the digits at REST, which are one more than
   the divisor's.  Do it with one less while that would go below zero, and
   return the factor that fitted.  */
static digit
subtract_multiple (digit *rest, struct number divisor, digit factor)
{
  uint64_t owed = 0;
  for (int i = 0; i < divisor.count; i++)
    {
      owed += (uint64_t) factor * divisor.digits[i];
      bool borrow = rest[i] < (digit) owed;
      rest[i] -= (digit) owed;
      owed = (owed >> 32) + borrow;
    }
  int64_t top = (int64_t) rest[divisor.count] - (int64_t) owed;
  for (; top < 0; factor--)
    {
      uint64_t carry = 0;
      for (int i = 0; i < divisor.count; i++)
        {
          carry += (uint64_t) rest[i] + divisor.digits[i];
          rest[i] = (digit) carry;
          carry >>= 32;
        }
      top += (int64_t) carry;
    }
  rest[divisor.count] = (digit) top;
  return factor;
}

void
__wasmopt_bitint_divide (void *quotient, int quotient_precision,
                         void *remainder, int remainder_precision,
                         const void *dividend, int dividend_precision,
                         const void *divisor, int divisor_precision)
{
  int most = digits_for (dividend_precision);
  digit a_room[most + 1], b_room[digits_for (divisor_precision)], digits[most];
  struct number a = unpack (a_room, dividend, dividend_precision);
  struct number b = unpack (b_room, divisor, divisor_precision);
  if (b.count == 0)
    __builtin_trap ();
  struct number result = { digits, 0, a.negative != b.negative };
  if (a.count >= b.count)
    result.count = a.count - b.count + 1;
  a.digits[a.count] = 0;

  /* Long division.  A digit that is guessed from the divisor's leading 32 bits
     is never too small, and at most two too large.  */
  int lead = bit_length (b) - 32;
  for (int i = result.count - 1; i >= 0; i--)
    {
      uint64_t top = (uint64_t) bits_at (a, 32 * i + lead + 32) << 32
                     | bits_at (a, 32 * i + lead);
      uint64_t guess = top / bits_at (b, lead);
      digits[i] = subtract_multiple (a.digits + i, b,
                                     guess < UINT32_MAX ? guess : UINT32_MAX);
    }
  pack (quotient, quotient_precision, result);
  pack (remainder, remainder_precision, a);
}

void
__wasmopt_bitint_from_float (void *limbs, int precision, long double value)
{
  int exponent = 0;
  unsigned __int128 mantissa
      = isfinite (value) ? ldexpl (frexpl (fabsl (value), &exponent), 128) : 0;
  digit source[4], digits[digits_for (precision)];
  memcpy (source, &mantissa, sizeof source);
  struct number result = { digits, digits_for (precision), value < 0 };
  for (int i = 0; i < result.count; i++)
    digits[i] = bits_at ((struct number){ source, 4, false },
                         32 * i + 128 - exponent);
  pack (limbs, precision, result);
}

/* If the caller will round the result to a NARROWER type, we must not round
   it first: it keeps fewer bits, of which the last says whether any is
   lost.  */
long double
__wasmopt_bitint_to_float (const void *limbs, int precision, bool narrower)
{
  digit room[digits_for (precision)];
  struct number a = unpack (room, limbs, precision);
  if (a.count == 0)
    return 0;
  int lost = bit_length (a) - (narrower ? 96 : 128);
  unsigned __int128 kept = 0;
  for (int i = 3; i >= 0; i--)
    kept = kept << 32 | bits_at (a, lost + 32 * i);
  for (int position = lost - 32; position > -32; position -= 32)
    kept |= bits_at (a, position) != 0;
  long double magnitude = ldexpl (kept, lost);
  return a.negative ? -magnitude : magnitude;
}
