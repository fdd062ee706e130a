/* Floating point with 192 bits and an exponent that does not overflow.

   A long double has 113 bits.  With 79 to spare and no limit on range, a
   function can follow its textbook formula and round once, at the end.  */

#ifndef WASMOPT_MATH_BIG_H
#define WASMOPT_MATH_BIG_H

#include <stdbool.h>
#include <stdint.h>

#define BIG_LIMBS 6
#define BIG_BITS (32 * BIG_LIMBS)

/* The binary fraction 0.LIMBS, whose first bit is set, times 2 to the
   EXPONENT.  Zero has a sign, and an exponent below all others.  There is no
   NaN.  An operation may be wrong in its last few bits, but a sum or product
   that fits is exact.  */
struct big
{
  uint32_t limbs[BIG_LIMBS];
  int exponent;
  bool negative;
};

#define BIG_POWER_OF_2(n) ((struct big){ { 1u << 31 }, (n) + 1, false })
#define BIG_HALF BIG_POWER_OF_2 (-1)
#define BIG_ONE BIG_POWER_OF_2 (0)
#define BIG_TWO BIG_POWER_OF_2 (1)

/* Keeps a name out of the program's way.  */
#define HIDDEN(name) __asm__("__wasmopt_" #name)

extern const struct big big_pi HIDDEN (big_pi);
extern const struct big big_log_2 HIDDEN (big_log_2);

/* X must not be a NaN.  An infinity becomes a number so large that even its
   square root overflows a long double, so most formulas give their limit.  */
struct big big_from (long double x) HIDDEN (big_from);
struct big big_from_integer (int64_t n) HIDDEN (big_from_integer);

/* The nearest long double, which may be subnormal, zero or infinite.  */
long double big_round (struct big x) HIDDEN (big_round);

/* X without its fraction, which must be in the range of an int.  */
int big_to_int (struct big x) HIDDEN (big_to_int);

/* X with all but its first BITS bits cleared.  */
struct big big_leading (struct big x, int bits) HIDDEN (big_leading);

struct big big_add (struct big x, struct big y) HIDDEN (big_add);
struct big big_subtract (struct big x, struct big y) HIDDEN (big_subtract);
struct big big_multiply (struct big x, struct big y) HIDDEN (big_multiply);

/* The divisor must not be zero.  */
struct big big_divide (struct big x, struct big y) HIDDEN (big_divide);
struct big big_divide_by (struct big x, uint32_t n) HIDDEN (big_divide_by);

struct big big_sqrt (struct big x) HIDDEN (big_sqrt);
struct big big_hypot (struct big x, struct big y) HIDDEN (big_hypot);

/* These are good to about 170 bits.  The argument must be in the domain, and
   not at a pole.  Results far outside a long double's range are just some
   such number.  */
struct big big_exp (struct big x) HIDDEN (big_exp);
struct big big_expm1 (struct big x) HIDDEN (big_expm1);
struct big big_log (struct big x) HIDDEN (big_log);
struct big big_log1p (struct big x) HIDDEN (big_log1p);
struct big big_sinh (struct big x) HIDDEN (big_sinh);
struct big big_cosh (struct big x) HIDDEN (big_cosh);
struct big big_asinh (struct big x) HIDDEN (big_asinh);

/* Angles are in units of pi, so that right angles are exact.  */
struct big big_sinpi (struct big x) HIDDEN (big_sinpi);
struct big big_cospi (struct big x) HIDDEN (big_cospi);
struct big big_atan2pi (struct big y, struct big x) HIDDEN (big_atan2pi);

/* X^2 + Y^2 - 1, however much cancels, for the parts of a complex long
   double.  */
struct big big_norm_minus_1 (struct big x, struct big y)
    HIDDEN (big_norm_minus_1);

static inline bool
big_is_zero (struct big x)
{
  return x.limbs[0] == 0;
}

/* Whether the magnitude of X is less than 2 to the POWER.  */

static inline bool
big_is_below (struct big x, int power)
{
  return x.exponent <= power;
}

/* Whether a series that has reached SUM can stop at TERM.  */

static inline bool
big_is_negligible (struct big term, struct big sum)
{
  return big_is_zero (term) || term.exponent < sum.exponent - (BIG_BITS - 10);
}

static inline struct big
big_with_sign (struct big x, bool negative)
{
  x.negative = negative;
  return x;
}

static inline struct big
big_abs (struct big x)
{
  return big_with_sign (x, false);
}

static inline struct big
big_negate (struct big x)
{
  return big_with_sign (x, !x.negative);
}

/* X times 2 to the POWER.  */

static inline struct big
big_scale (struct big x, int power)
{
  x.exponent += big_is_zero (x) ? 0 : power;
  return x;
}

static inline struct big
big_square (struct big x)
{
  return big_multiply (x, x);
}

static inline struct big
big_trunc (struct big x)
{
  return big_leading (x, x.exponent);
}

static inline struct big
big_nearest_integer (struct big x)
{
  return big_trunc (big_add (x, big_with_sign (BIG_HALF, x.negative)));
}

static inline bool
big_is_integer (struct big x)
{
  return big_is_zero (big_subtract (x, big_trunc (x)));
}

static inline bool
big_is_odd (struct big x)
{
  return big_is_integer (x) && !big_is_integer (big_scale (x, -1));
}

#endif
