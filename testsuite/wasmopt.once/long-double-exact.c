/* The long double functions give the nearest number, unless two are all but
   equally near.  So they are exact where they can be, and agree with what GCC
   folds through MPFR and MPC.  */
/* { dg-options "-D_GNU_SOURCE" } */
#include "check.h"
#include <complex.h>
#include <float.h>
#include <math.h>

#define HIDE(x) OPAQUE ((long double) (x))
#define AS_FOLDED(f, x, ...)                                                  \
  do                                                                          \
    {                                                                         \
      static const __auto_type folded = f (x, ##__VA_ARGS__);                 \
      CHECK_CASE (f (OPAQUE (x), ##__VA_ARGS__) == folded, #f " " #x);        \
    }                                                                         \
  while (0)

static void
check_arithmetic (void)
{
  long double below_2 = HIDE (2 - LDBL_EPSILON);
  CHECK (1 / below_2 == (1 + LDBL_EPSILON) / 2);
  CHECK (below_2 * below_2 == 4 - 4 * LDBL_EPSILON);
  CHECK (fmal (below_2, below_2, -(4 - 4 * LDBL_EPSILON)) == 0x1p-224L);
  CHECK (signbit (fmal (HIDE (LDBL_TRUE_MIN), 0.75, -LDBL_TRUE_MIN)));
  CHECK (remainderl (HIDE (LDBL_MAX), 1) == 0);
  CHECK (signbit (cimag (cproj (OPAQUE (CMPLX (1, -INFINITY))))));
  CHECK (signbit (cimagf (cprojf (OPAQUE (CMPLXF (1, -INFINITY))))));
}

static void
check_exact (void)
{
  for (int n = -16494; n < 16384; n += 7)
    {
      long double power = scalbnl (1, n);
      CHECK_CASE (exp2l (n) == power && log2l (power) == n, "%d", n);
      CHECK_CASE (powl (HIDE (2), n) == power, "%d", n);
    }
  long double power = 1, factorial = 1;
  for (int n = 0; n <= 48; n++, power *= 10)
    CHECK_CASE (powl (HIDE (10), n) == power && exp10l (n) == power
                    && log10l (power) == n,
                "%d", n);
  for (int n = 1; n <= 37; factorial *= n++)
    CHECK_CASE (tgammal (n) == factorial, "%d", n);

  /* Half of these squares lie just between two long doubles.  */
  for (int i = 0; i < 1000; i++)
    {
      long double x = random_bits () >> 7 | 1ull << 56 | 1;
      CHECK_CASE (powl (x, HIDE (2)) == x * x, "%La", x);
    }
  CHECK (exp2l (HIDE (-16495)) == 0);
  CHECK (cpowl (OPAQUE (1 + 2.0iL), OPAQUE (2.0L)) == -3 + 4i);
  CHECK (cpowl (OPAQUE (1 + 1.0iL), OPAQUE (2.0L)) == 2i);
  CHECK (cpowl (OPAQUE (-4.0L), OPAQUE (0.5L)) == 2i);
  CHECK (cpowl (OPAQUE (0.0L), OPAQUE (0.0L)) == 1);
  CHECK (cpowl (OPAQUE (0.0L), OPAQUE (2.0L)) == 0);
  CHECK (csqrtl (OPAQUE (-3 + 4.0iL)) == 1 + 2i);
}

/* Most of these are where a formula cancels, or where the method changes.  */

static void
check_nearest (void)
{
  AS_FOLDED (expl, 11356.1L);
  AS_FOLDED (expm1l, -1e-20L);
  AS_FOLDED (logl, 1 - 1e-30L);
  AS_FOLDED (log1pl, 0.42L);
  AS_FOLDED (powl, 1.189L, -42294.27L);
  AS_FOLDED (powl, 1 + LDBL_EPSILON, 5e37L);
  AS_FOLDED (sinhl, 11357.1L);
  AS_FOLDED (coshl, 0.1L);
  AS_FOLDED (tanhl, -30.1L);
  AS_FOLDED (asinhl, LDBL_MAX);
  AS_FOLDED (acoshl, 1 + LDBL_EPSILON);
  AS_FOLDED (atanhl, LDBL_EPSILON - 1);
  AS_FOLDED (erfl, 0.3L);
  AS_FOLDED (erfcl, 3.999L);
  AS_FOLDED (erfcl, 4.0L);
  AS_FOLDED (erfcl, 100.1L);
  AS_FOLDED (tgammal, 1755.1L);
  AS_FOLDED (tgammal, -170.3L);
  AS_FOLDED (clogl, 0.6L + 0.8iL);
  AS_FOLDED (casinl, 1 + 1e-40iL);
  AS_FOLDED (cacoshl, -0.3L + 1e-40iL);
  AS_FOLDED (catanhl, 0.6L + 0.8iL);
  AS_FOLDED (cpowl, 1.1L + 2.2iL, 1000.1L - 3.3iL);
}

/* GCC folds lgamma only if the sign has a place to go.  */
#define LGAMMA_AS_FOLDED(x)                                                   \
  do                                                                          \
    {                                                                         \
      int sign;                                                               \
      long double folded = lgammal_r (x, &sign);                              \
      CHECK (__builtin_constant_p (folded));                                  \
      CHECK (lgammal (HIDE (x)) == folded && signgam == sign);                \
    }                                                                         \
  while (0)

static void
check_lgamma (void)
{
  LGAMMA_AS_FOLDED (1 + LDBL_EPSILON);
  LGAMMA_AS_FOLDED (1 - 5e-14L);
  LGAMMA_AS_FOLDED (1 - 6e-14L);
  LGAMMA_AS_FOLDED (2 + 1e-20L);
  LGAMMA_AS_FOLDED (-2.457024738220L);
  LGAMMA_AS_FOLDED (-1000.3L);
  LGAMMA_AS_FOLDED (1e4000L);
}

int
main (void)
{
  check_arithmetic ();
  check_exact ();
  check_nearest ();
  check_lgamma ();
}
