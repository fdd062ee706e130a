/* Comparisons, conversions and builtins of each floating type.  */

#define __STDC_WANT_IEC_60559_TYPES_EXT__
#include "check.h"
#include <float.h>
#include <math.h>

/* The numbers are in rising order, and then comes a NaN.  */
#define FLOAT_TYPE(name, type, epsilon, suffix)                               \
  APART static void name (void)                                               \
  {                                                                           \
    static volatile type numbers[]                                            \
        = { -INFINITY, -2.5, 0, 1, 1 + (type) epsilon, INFINITY, NAN };       \
    for (int i = 0; i < 7; i++)                                               \
      for (int k = 0; k < 7; k++)                                             \
        {                                                                     \
          type a = numbers[i], b = numbers[k];                                \
          int order = i < 6 && k < 6;                                         \
          CHECK ((a < b) == (order && i < k) && (a >= b) == (order && i >= k)); \
          CHECK ((a == b) == (order && i == k) && !(a > b) == (!order || i <= k)); \
          CHECK (__builtin_isunordered (a, b) == !order);                     \
          CHECK (__builtin_islessgreater (a, b) == (order && i != k));        \
          CHECK (!__builtin_islessequal (a, b) == (!order || i > k));         \
          CHECK (__builtin_isinf_sign (a) == (i == 5) - (i == 0));            \
        }                                                                     \
    type negative = numbers[1], zero = numbers[2], one = numbers[3];          \
    CHECK ((type) (numbers[4] - one) == epsilon);                             \
    CHECK ((type) (one + (type) epsilon / 2) == 1);                           \
    CHECK (negative * negative / (one + one) == 3.125);                       \
    CHECK (__builtin_signbit (-zero) && !__builtin_signbit (zero));           \
    CHECK ((signed char) negative == -2 && (long long) negative == -2);       \
    CHECK ((unsigned) -negative == 2 && (int128) negative == -2);             \
    CHECK ((type) OPAQUE (-7) == -7 && (type) OPAQUE (2048ull) == 2048);      \
    CHECK ((type) OPAQUE ((uint128) 96) == 96);                               \
    CHECK ((type) OPAQUE ((unsigned char) 200) == 200);                       \
    CHECK (__builtin_fabs##suffix (negative) == 2.5);                         \
    CHECK (__builtin_copysign##suffix (one, -zero) == -1);                    \
    CHECK (__builtin_floor##suffix (negative) == -3);                         \
    CHECK (__builtin_ceil##suffix (negative) == -2);                          \
    CHECK (__builtin_trunc##suffix (negative) == -2);                         \
    CHECK (__builtin_rint##suffix (negative) == -2);                          \
    CHECK (__builtin_round##suffix (negative) == -3);                         \
    CHECK (__builtin_sqrt##suffix (negative * negative) == 2.5);              \
    CHECK (__builtin_fmin##suffix (numbers[6], one) == 1);                    \
    CHECK (__builtin_fmax##suffix (negative, numbers[6]) == -2.5);            \
    CHECK (__builtin_fma##suffix (numbers[4], numbers[4], -1 - 2 * (type) epsilon) \
           == (type) epsilon * (type) epsilon);                               \
    _Complex type z = __builtin_complex (one, negative);                      \
    z *= z;                                                                   \
    CHECK (__real__ z == -5.25 && __imag__ z == -5);                          \
    z /= __builtin_complex (zero, one);                                       \
    CHECK (__real__ z == -5 && __imag__ z == 5.25 && ~z != z);                \
  }

FLOAT_TYPE (single, float, FLT_EPSILON, f)
FLOAT_TYPE (twice, double, DBL_EPSILON, )
FLOAT_TYPE (quadruple, long double, LDBL_EPSILON, l)
FLOAT_TYPE (sized_64, _Float64, FLT64_EPSILON, f64)
FLOAT_TYPE (sized_128, _Float128, FLT128_EPSILON, f128)

/* GCC 11 has no _Float16.  */
#if __GNUC__ >= 12
FLOAT_TYPE (half, _Float16, FLT16_EPSILON, f16)

static void
round_halves (void)
{
  /* Rounding by way of a narrower type would reach a tie, and go down.  */
  CHECK ((_Float16) OPAQUE (1 + 0x1p-11L + 0x1p-100L) == 1 + 0x1p-10);
  CHECK ((_Float16) OPAQUE (1 + 0x1p-11 + 0x1p-40) == 1 + 0x1p-10);
  /* GCC 16 would fold the comparison to false, natively too.  */
  CHECK (OPAQUE ((_Float16) OPAQUE (65520)) == INFINITY);
  CHECK ((double) OPAQUE ((_Float16) 0x1p-24) == 0x1p-24);
}
#endif

APART static _Complex int
multiply (_Complex int a, _Complex short b)
{
  return a * b;
}

int
main (void)
{
#if __GNUC__ >= 12
  half (), round_halves ();
#endif
  single (), twice (), quadruple (), sized_64 (), sized_128 ();

  CHECK (LDBL_MANT_DIG == 113);
  /* Rounding by way of a narrower type would reach a tie, and go down.  */
  CHECK ((float) OPAQUE (0x8000008000000001u) == 0x1.000002p63f);
  CHECK ((uint64_t) OPAQUE (0x1.8p63) == 0xc000000000000000);
  CHECK ((unsigned) OPAQUE (4e9L) == 4000000000);

  CHECK (multiply (3 + 4i, 1 + 2i) == -5 + 10i);
  /* An infinite factor gives an infinite product, not NaNs.  */
  CHECK (isinf (__real__ (OPAQUE (__builtin_complex ((double) INFINITY, (double) NAN))
                          * OPAQUE (2.0 + 1.0i))));

  CHECK (__builtin_powi (OPAQUE (2.0), OPAQUE (-3)) == 0.125);
  CHECK (__builtin_powil (OPAQUE (3.0L), OPAQUE (4)) == 81);
  CHECK (__builtin_lrint (OPAQUE (2.5)) == 2);
  CHECK (__builtin_llceil (OPAQUE (1e10 + 0.5)) == 10000000001);
  CHECK (__builtin_iround (OPAQUE (2.5)) == 3);
  CHECK (__builtin_ldexpf (OPAQUE (1.5f), OPAQUE (2)) == 6);
  CHECK (__builtin_jnf (OPAQUE (0), OPAQUE (0.0f)) == 1);
}
