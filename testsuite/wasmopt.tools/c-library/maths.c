/* As a module, write what libm gives for random arguments.  Natively, read
   that, and measure it against glibc's long double, in ulps.  */

#include "random.h"

static int status;

static void
check (const char *name, double x, double result, long double exact, int bits,
       double allowed, double *worst)
{
#ifdef __wasi__
  fwrite (&result, sizeof result, 1, stdout);
#else
  if (fread (&result, sizeof result, 1, stdin) != 1)
    exit (2);
  int least = bits == FLT_MANT_DIG ? FLT_MIN_EXP : DBL_MIN_EXP, exponent;
  frexpl (exact, &exponent);
  double error = ldexpl (fabsl (result - exact),
                         bits - (exponent < least ? least : exponent));
  if (isnan (exact) ? isnan (result)
                    : !signbit (result) == !signbit (exact)
                          && (result == exact || error <= *worst))
    return;
  *worst = error;
  if (error > 0 && error <= allowed)
    return;
  printf ("%s (%a) is %a, not %La: %.3f ulps\n", name, x, result, exact, error);
  status = 1;
#endif
}

#ifdef __wasi__
#define NATIVELY(value) 0
#else
#define NATIVELY(value) value
#endif

#define CHECK(result, exact, allowed)                                         \
  do                                                                          \
    {                                                                         \
      static double worst;                                                    \
      check (#result, x, result, NATIVELY (exact),                            \
             sizeof (result) == 4 ? FLT_MANT_DIG : DBL_MANT_DIG, allowed, &worst); \
    }                                                                         \
  while (0)

#define CHECK_ALL(type, f, circular, tangent)                                 \
  do                                                                          \
    {                                                                         \
      type x = first, y = second, sine, cosine, whole;                        \
      sincos##f (x, &sine, &cosine);                                          \
      CHECK (sin##f (x), sinl (x), circular);                                 \
      CHECK (cos##f (x), cosl (x), circular);                                 \
      CHECK (tan##f (x), tanl (x), tangent);                                  \
      CHECK (sine, sinl (x), circular);                                       \
      CHECK (cosine, cosl (x), circular);                                     \
      CHECK (fmod##f (x, y), fmodl (x, y), 0);                                \
      CHECK (round##f (x), roundl (x), 0);                                    \
      CHECK (modf##f (x, &whole), modfl (x, &(long double){ 0 }), 0);         \
      CHECK (whole, truncl (x), 0);                                           \
    }                                                                         \
  while (0)

int
main (int argc, char **argv)
{
  for (int count = 10 * atoi (argv[argc - 1]); count--;)
    {
      double first = random_double (), second = random_double ();
      if (count % 4 == 0)
        first = (int64_t) random_bits () * 0x1p-60;
      /* Next to a zero or a pole, and to the other points of the table.  */
      if (count % 4 == 1)
        {
          first = below (2 << below (26)) * M_PI / (count % 8 == 1 ? 2 : 64);
          first += below (2) ? 0 : ldexp (first, -below (54));
        }
      /* No double is nearer to a multiple of pi/2.  */
      if (count == 0)
        first = 0x1.6ac5b262ca1ffp849;
      CHECK_ALL (double, , 0.8, 0.8);
      CHECK_ALL (float, f, 0.501, 0.501);
    }
  return status;
}
