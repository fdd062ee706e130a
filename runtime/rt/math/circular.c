/* sin, cos and tan for float and double, with no branch on the quadrant.

   An angle is a whole number of steps of pi/32, and a rest R.  With the sine S
   and the cosine C of those steps from a table,

     sin (X) = S + C R + (S (cos (R) - 1) + C (sin (R) - R))

   The first two terms are kept in twice the precision.  So the error is little
   more than that of the last rounding.  */

#define _GNU_SOURCE
#include <math.h>
#include <stdint.h>

#define OFFERED __attribute__ ((weak))
#define INLINE __attribute__ ((always_inline)) static inline

#define QUARTER_TURN 16
#define HALF_TURN 32

/* Below this, a count of steps has at most 24 bits.  */
#define MODERATE 0x1p20

/* A step, in three parts.  The first two have 29 bits, so that their products
   with such a count are exact.  */
#define STEP_1 0x1.921fb54p-4
#define STEP_2 (0x1.10b4612p-34)
#define STEP_3 (-0x1.676733ae8fe48p-64)

/* The sine of that many steps.  */
#define S1 0.098017140329560601994195563888641846L
#define S2 0.195090322016128267848284868477022241L
#define S3 0.290284677254462367636192375817395275L
#define S4 0.382683432365089771728459984030398867L
#define S5 0.471396736825997648556387625905254378L
#define S6 0.555570233019602224742830813948532874L
#define S7 0.634393284163645498215171613225493371L
#define S8 0.707106781186547524400844362104849039L
#define S9 0.773010453362736960810906609758469801L
#define S10 0.831469612302545237078788377617905757L
#define S11 0.881921264348355029712756863660388350L
#define S12 0.923879532511286756128183189396788287L
#define S13 0.956940335732208864935797886980269969L
#define S14 0.980785280403230449126182236134239037L
#define S15 0.995184726672196886244836953109479922L

/* A product with POWER, which is a power of two near the cosine, is exact.  */
struct point
{
  double sine, sine_rest, power, cosine_rest;
};

#define POINT(sine, cosine, power)                                            \
  {                                                                           \
    (double) (sine), (double) ((sine) - (double) (sine)), power,              \
        (double) ((cosine) - (power))                                         \
  }

static const struct point points[HALF_TURN] = {
  POINT (0.0L, 1.0L, 1),   POINT (S1, S15, 1),      POINT (S2, S14, 1),
  POINT (S3, S13, 1),      POINT (S4, S12, 1),      POINT (S5, S11, 1),
  POINT (S6, S10, 1),      POINT (S7, S9, 1),       POINT (S8, S8, 0.5),
  POINT (S9, S7, 0.5),     POINT (S10, S6, 0.5),    POINT (S11, S5, 0.5),
  POINT (S12, S4, 0.5),    POINT (S13, S3, 0.25),   POINT (S14, S2, 0.25),
  POINT (S15, S1, 0.125),  POINT (1.0L, 0.0L, 0),   POINT (S15, -S1, -0.125),
  POINT (S14, -S2, -0.25), POINT (S13, -S3, -0.25), POINT (S12, -S4, -0.5),
  POINT (S11, -S5, -0.5),  POINT (S10, -S6, -0.5),  POINT (S9, -S7, -0.5),
  POINT (S8, -S8, -0.5),   POINT (S7, -S9, -1),     POINT (S6, -S10, -1),
  POINT (S5, -S11, -1),    POINT (S4, -S12, -1),    POINT (S3, -S13, -1),
  POINT (S2, -S14, -1),    POINT (S1, -S15, -1)
};

union bits
{
  double value;
  uint64_t word;
};

/* A sum whose second part is far smaller.  */
struct sum
{
  double high, low;
};

struct angle
{
  unsigned steps;
  struct sum rest;
};

/* The bits of 1 / (2 pi), from 64 before the point.  */
static const uint64_t turns_per_radian[]
    = { 0x0000000000000000, 0x28be60db9391054a, 0x7f09d5f47d4d3770,
        0x36d8a5664f10e410, 0x7f9458eaf7aef158, 0x6dc91b8e909374b8,
        0x01924bba82746487, 0x3f877ac72c4a69cf, 0xba208d7d4baed121,
        0x3a671c09ad17df90, 0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e,
        0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d,
        0xd3d18fd9a797fa8b, 0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba,
        0x9afed7ec47e35742, 0x1580cc11bf1edaea };

/* pi times 2 to the power 62.  */
#define PI_BITS 0xc90fdaa22168c235U

/* Reduce any X by integer arithmetic.  The bits of the factor that would give
   whole turns are skipped.  No double is within 2^-62 of a multiple of pi/2,
   so 128 bits of a turn are enough.  X is not below half a step.  */

__attribute__ ((noinline)) static void
reduce_exactly (double x, struct angle *angle)
{
  *angle = (struct angle){ .rest = { x - x, 0 } };
  if (!__builtin_isfinite (x))
    return;
  uint64_t bits = (union bits){ x }.word, factor[3];
  uint64_t significand = bits << 12 >> 12 | (uint64_t) 1 << 52;
  unsigned first = (bits >> 52 & 0x7ff) - 1075 + 64;
  for (unsigned i = 0; i < 3; i++)
    {
      const uint64_t *word = &turns_per_radian[first / 64 + i];
      factor[i] = word[0] << first % 64 | word[1] >> 1 >> (63 - first % 64);
    }
  unsigned __int128 turn
      = ((unsigned __int128) (significand * factor[0]) << 64)
        + (unsigned __int128) significand * factor[1]
        + ((unsigned __int128) significand * factor[2] >> 64);
  if (x < 0)
    turn = -turn;

  /* The top six bits count steps.  Scale the rest to fill a word.  */
  unsigned __int128 rest = turn << 6;
  unsigned is_short = rest >> 127;
  angle->steps = (unsigned) (turn >> 122) + is_short;
  if (is_short)
    rest = -rest;
  uint64_t high = rest >> 64, low = rest;
  int shift = __builtin_clzll (high | 1);
  high = (unsigned __int128) (high << shift | low >> 1 >> (63 - shift))
             * PI_BITS
         >> 64;
  double unit = (union bits){ .word = (uint64_t) is_short << 63
                                      | (uint64_t) (1023 - 67 - shift) << 52 }
                    .value;
  angle->rest = (struct sum){ (double) (int64_t) (high >> 11) * 2048 * unit,
                              (double) (int) (high % 2048) * unit };
}

/* Adding this rounds to a whole number, which is then in the low bits.  */
#define ROUNDER 0x1.8p52

INLINE double
count_steps (double x, unsigned *steps)
{
  double shifted = x * (HALF_TURN / M_PI) + ROUNDER;
  *steps = (union bits){ shifted }.word;
  return shifted - ROUNDER;
}

/* Return whether that was accurate: a rest that is nearly 0 has lost too many
   of its bits.  */

INLINE int
reduce (double x, struct angle *angle)
{
  double count = count_steps (x, &angle->steps);
  double first = x - count * STEP_1, second = count * STEP_2;
  double third = count * STEP_3, rough = first - second, high = rough - third;
  angle->rest = (struct sum){ high, (first - rough - second)
                                        + (rough - high - third) };
  return fabs (x) < MODERATE && fabs (high) >= fabs (count) * 0x1p-50;
}

INLINE double
with_sign_of_steps (double value, unsigned steps)
{
  return (union bits){ .word = (union bits){ value }.word
                               ^ (uint64_t) (steps / HALF_TURN) << 63 }
      .value;
}

/* The sine of REST and STEPS, less their half turns.  */

INLINE struct sum
sine_of (unsigned steps, struct sum rest)
{
  const struct point *point = &points[steps % HALF_TURN];
  double r = rest.high, square = r * r, fourth = square * square;
  double sine_less_r = r * square
                       * (-1. / 6 + square * (1. / 120)
                          + fourth * (-1. / 5040 + square * (1. / 362880)));
  double cosine_less_1 = square
                         * (-1. / 2 + square * (1. / 24)
                            + fourth * (-1. / 720 + square * (1. / 40320)));
  double cosine = point->power + point->cosine_rest;
  double product = point->power * r, high = point->sine + product;
  double low = point->sine - high + product
               + (point->sine_rest + rest.low * (cosine - point->sine * r));
  return (struct sum){
    high, low + (point->sine * cosine_less_1 + cosine * sine_less_r)
              + point->cosine_rest * r
  };
}

INLINE double
rounded_sine_of (unsigned steps, struct sum rest)
{
  struct sum sine = sine_of (steps, rest);
  return with_sign_of_steps (sine.high + sine.low, steps);
}

/* Below this an angle is its own sine and tangent, with the sign of a zero. */
#define TINY 0x1p-27

INLINE struct angle
angle_of (double x)
{
  struct angle angle;
  if (__builtin_expect (reduce (x, &angle), 1))
    return angle;
  struct angle exact;
  reduce_exactly (x, &exact);
  return exact;
}

__attribute__ ((noinline)) static double
shifted_sine (double x, unsigned steps)
{
  struct angle angle = angle_of (x);
  return rounded_sine_of (angle.steps + steps, angle.rest);
}

/* Up to here a polynomial alone is faster, and within 0.8 ulp.  Each agrees
   with the rest of its series at the six Chebyshev points for the square.  */
#define SMALL 0.786

INLINE double
polynomial (double z, const double terms[6])
{
  double square = z * z;
  return terms[0]
         + z
               * (terms[1] + z * terms[2]
                  + square * (terms[3] + z * terms[4] + square * terms[5]));
}

INLINE double
small_sine (double x)
{
  static const double terms[]
      = { -0x1.5555555555555p-3,  0x1.1111111110ba8p-7,
          -0x1.a01a019e812c9p-13, 0x1.71de37934ee9ap-19,
          -0x1.ae6007a56aa8dp-26, 0x1.5e09e3f1cd7b0p-33 };
  return fabs (x) < TINY ? x : x + x * x * x * polynomial (x * x, terms);
}

INLINE double
small_cosine (double x)
{
  static const double terms[]
      = { 0x1.5555555555555p-5,  -0x1.6c16c16c16962p-10,
          0x1.a01a019f4d709p-16, -0x1.27e4fa163c142p-22,
          0x1.1eeb673a2e0cap-29, -0x1.907c6d159beaap-37 };
  double square = x * x, high = 1 - square / 2;
  return high
         + (1 - high - square / 2
            + square * square * polynomial (square, terms));
}

OFFERED double
sin (double x)
{
  return fabs (x) < SMALL ? small_sine (x) : shifted_sine (x, 0);
}

OFFERED double
cos (double x)
{
  return fabs (x) < SMALL ? small_cosine (x) : shifted_sine (x, QUARTER_TURN);
}

OFFERED void
sincos (double x, double *sine, double *cosine)
{
  if (fabs (x) < SMALL)
    {
      *sine = small_sine (x);
      *cosine = small_cosine (x);
      return;
    }
  struct angle angle = angle_of (x);
  *sine = rounded_sine_of (angle.steps, angle.rest);
  *cosine = rounded_sine_of (angle.steps + QUARTER_TURN, angle.rest);
}

/* The leading 26 bits of X.  A product of two such is exact.  */

INLINE double
upper_half (double x)
{
  return (union bits){ .word = (union bits){ x }.word >> 27 << 27 }.value;
}

OFFERED double
tan (double x)
{
  if (fabs (x) < TINY)
    return x;
  struct angle angle = angle_of (x);
  struct sum sine = sine_of (angle.steps, angle.rest);
  struct sum cosine = sine_of (angle.steps + QUARTER_TURN, angle.rest);
  double divisor = cosine.high + cosine.low, inverse = 1 / divisor;
  double guess = upper_half ((sine.high + sine.low) * inverse);
  double upper = upper_half (divisor),
         lower = cosine.high - upper + cosine.low;
  double rest = sine.high - guess * upper + sine.low - guess * lower;
  return with_sign_of_steps (guess + rest * inverse,
                             angle.steps ^ (angle.steps + QUARTER_TURN));
}

/* For a float, plain doubles have precision to spare.  */

struct narrow_angle
{
  unsigned steps;
  double sine, cosine; /* Of the rest.  */
};

INLINE struct narrow_angle
narrow_angle_of (float x)
{
  unsigned steps;
  double count = count_steps (x, &steps);
  double r = x - count * STEP_1 - count * (STEP_2 + STEP_3), square = r * r;
  return (struct narrow_angle){
    steps, r + r * square * (-1. / 6 + square * (1. / 120)),
    1 + square * (-1. / 2 + square * (1. / 24))
  };
}

INLINE double
narrow_sine_of (struct narrow_angle angle, unsigned steps)
{
  steps += angle.steps;
  const struct point *point = &points[steps % HALF_TURN];
  return with_sign_of_steps (point->sine * angle.cosine
                                 + (point->power + point->cosine_rest)
                                       * angle.sine,
                             steps);
}

INLINE int
is_ordinary (float x)
{
  return fabsf (x) < (float) MODERATE && x != 0;
}

OFFERED float
sinf (float x)
{
  return (float) (is_ordinary (x) ? narrow_sine_of (narrow_angle_of (x), 0)
                  : x             ? shifted_sine (x, 0)
                                  : x);
}

OFFERED float
cosf (float x)
{
  return (float) (is_ordinary (x)
                      ? narrow_sine_of (narrow_angle_of (x), QUARTER_TURN)
                      : shifted_sine (x, QUARTER_TURN));
}

INLINE void
narrow_sine_and_cosine (float x, double *sine, double *cosine)
{
  if (is_ordinary (x))
    {
      struct narrow_angle angle = narrow_angle_of (x);
      *sine = narrow_sine_of (angle, 0);
      *cosine = narrow_sine_of (angle, QUARTER_TURN);
    }
  else
    {
      *sine = x ? shifted_sine (x, 0) : x;
      *cosine = shifted_sine (x, QUARTER_TURN);
    }
}

OFFERED void
sincosf (float x, float *sine, float *cosine)
{
  double wide_sine, wide_cosine;
  narrow_sine_and_cosine (x, &wide_sine, &wide_cosine);
  *sine = (float) wide_sine;
  *cosine = (float) wide_cosine;
}

OFFERED float
tanf (float x)
{
  double sine, cosine;
  narrow_sine_and_cosine (x, &sine, &cosine);
  return (float) (sine / cosine);
}
