/* Usage: compare FOLDER
   Repeat the calls that compute.c wrote there with libquadmath, natively.
   Print each function's name, its verdict and its worst call.  */

#include <math.h>
#include <quadmath.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef __float128 real;
#define NAMED(name) name##q
#define exp10q(x) powq (10, x)
#define pow10q exp10q
#include "calls.h"

static real
ulp (real x)
{
  return scalbnq (FLT128_EPSILON, ilogbq (fmaxq (fabsq (x), FLT128_MIN)));
}

/* Whether C leaves open the sign of a zero or an infinity in the result.  */

static bool
has_open_signs (const struct function *function, const struct call *call)
{
  real x = call->arguments[0], y = call->arguments[1];
  return function->shape == COMPLEX
         && (isnanq (x) || isnanq (y) || isnanq (call->results[0])
             || isnanq (call->results[1]) || (isinfq (x) && isinfq (y)));
}

/* How many ulps PART of FOUND is from that of EXPECTED.  */

static real
distance (const struct function *function, const struct call *found,
          const struct call *expected, int part)
{
  real a = found->results[part], b = expected->results[part];
  if (isnanq (a) || isnanq (b))
    return isnanq (a) && isnanq (b) ? 0 : INFINITY;
  if ((b == 0 || isinfq (b)) && fabsq (a) == fabsq (b))
    return !signbitq (a) == !signbitq (b)
                   || has_open_signs (function, expected)
               ? 0
               : INFINITY;
  if (isinfq (b))
    return INFINITY;

  /* The oracle's error in a power grows with the result's exponent.  */
  if (function->shape == POWER && b != 0)
    return fabsq (a - b) / ulp (b) / (1 + abs (ilogbq (b)) / 256.0);
  if (function->shape != TWO_COMPLEX)
    return fabsq (a - b) / ulp (b);

  /* The oracle rounds the logarithm of a complex power, so its error is in
     proportion to that, and to the whole result.  */
  real log = cabsq (PAIR (found->arguments, 2)
                    * clogq (PAIR (found->arguments, 0)));
  return fabsq (a - b) / ulp (cabsq (PAIR (expected->results, 0))) / (1 + log);
}

static void
print_reals (const char *label, const real *values, int count)
{
  printf ("; %s", label);
  for (int i = 0; i < count; i++)
    {
      char text[64];
      quadmath_snprintf (text, sizeof text, "%Qa", values[i]);
      printf (" %s", text);
    }
}

static void
compare (const struct function *function, FILE *file)
{
  struct call found, worst_found = { 0 }, worst_expected = { 0 };
  real worst = -1;
  while (fread (&found, sizeof found, 1, file))
    {
      struct call expected = found;
      function->call (&expected);
      for (int part = 0; part < 2; part++)
        {
          real ulps = distance (function, &found, &expected, part);
          if (ulps > worst)
            worst = ulps, worst_found = found, worst_expected = expected;
        }
    }
  printf ("%s %s %.3g ulps", function->name,
          worst >= 0 && worst <= function->ulps ? "PASS" : "FAIL",
          (double) worst);
  print_reals ("arguments", worst_found.arguments, 4);
  print_reals ("expected", worst_expected.results, 2);
  print_reals ("found", worst_found.results, 2);
  putchar ('\n');
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    return EXIT_FAILURE;
  for (unsigned i = 0; i < COUNT (functions); i++)
    {
      char path[FILENAME_MAX];
      snprintf (path, sizeof path, "%s/%s", argv[1], functions[i].name);
      FILE *file = fopen (path, "rb");
      if (!file)
        {
          perror (path);
          return EXIT_FAILURE;
        }
      compare (&functions[i], file);
      fclose (file);
    }
  return EXIT_SUCCESS;
}
