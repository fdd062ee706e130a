/* Taking a long double apart, and rounding to one.  */

#ifndef WASMOPT_MATH_BINARY128_H
#define WASMOPT_MATH_BINARY128_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

typedef unsigned __int128 uint128;

#define FRACTION_BITS (LDBL_MANT_DIG - 1)
#define LEADING_BIT ((uint128) 1 << FRACTION_BITS)
#define SIGN_BIT ((uint128) 1 << 127)
#define INFINITY_BITS (SIGN_BIT - LEADING_BIT)

/* The least long double is 2 to this power.  */
#define LEAST_POWER (LDBL_MIN_EXP - LDBL_MANT_DIG)

/* Written before a loop over digits, so that they can live in locals.  */
#define UNROLLED _Pragma ("GCC unroll 8")

union encoding
{
  long double value;
  uint128 bits;
};

/* SIGNIFICAND times 2 to the POWER.  */
struct unpacked
{
  uint128 significand;
  int power;
};

static inline bool
is_negative (long double x)
{
  return (union encoding){ x }.bits >> 127;
}

/* The encoding of X without its sign.  These are in the order of the numbers,
   with the NaNs last.  */

static inline uint128
magnitude_bits (long double x)
{
  return (union encoding){ x }.bits & ~SIGN_BIT;
}

static inline long double
from_magnitude (uint128 bits, bool negative)
{
  return (union encoding){ .bits = bits | (uint128) negative << 127 }.value;
}

static inline int
bit_length (uint128 n)
{
  return n >> 64 ? 128 - __builtin_clzll (n >> 64) : 64 - __builtin_clzll (n);
}

/* The BITS of a finite number other than zero.  The significand begins at
   LEADING_BIT, even if the number is subnormal.  */

static inline struct unpacked
unpack (uint128 bits)
{
  int field = bits >> FRACTION_BITS;
  if (field)
    return (struct unpacked){ LEADING_BIT | (bits & (LEADING_BIT - 1)),
                              LEAST_POWER + field - 1 };
  int shift = LDBL_MANT_DIG - bit_length (bits);
  return (struct unpacked){ bits << shift, LEAST_POWER - shift };
}

/* The long double nearest to N times 2 to the POWER.  N is from 1 to 2^127
   - 1. If it was cut short, it must have at least 115 bits, and be made odd.
 */

static inline long double
pack (uint128 n, int power, bool negative)
{
  int last_place = power + bit_length (n) - LDBL_MANT_DIG;
  if (last_place > LDBL_MAX_EXP - LDBL_MANT_DIG)
    return from_magnitude (INFINITY_BITS, negative);
  if (last_place < LEAST_POWER)
    last_place = LEAST_POWER;

  int dropped = last_place - power;
  if (dropped <= 0)
    n <<= -dropped;
  else if (dropped > 127)
    n = 0;
  else
    {
      uint128 rest = n << (128 - dropped);
      n >>= dropped;
      n += (rest | (n & 1)) > SIGN_BIT;
    }

  /* The leading bit adds one to the exponent's field, and so does a carry.  */
  uint128 field = last_place - LEAST_POWER;
  return from_magnitude (n + (field << FRACTION_BITS), negative);
}

#endif
