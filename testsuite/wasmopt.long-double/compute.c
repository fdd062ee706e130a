/* Usage: compute SEED COUNT FOLDER
   Call each long double function on edge values and on COUNT random ones, and
   write the calls to a file in FOLDER that has its name.  */

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef long double real;
#define NAMED(name) name##l
#include "calls.h"

/* Each is also used negated.  Pairs are taken from the first PAIRED_EDGES.  */
#define PAIRED_EDGES 14
static const real edges[]
    = { 0, INFINITY, NAN, 1, 2, 3, 0.5, LDBL_TRUE_MIN, LDBL_MIN, LDBL_MAX,
        1 + LDBL_EPSILON, 1 - LDBL_EPSILON / 2, 0x1p-56, 11357,
        /* Where results overflow, become subnormal or vanish.  */
        106.5, 106.9, 107, 1755.5, 1755.6, 1760.5, 1769.5, 4932, 4933, 4950,
        4965, 4966, 11356.5, 11357.2, 11400, 11433, 11433.5, 16383.5, 16384,
        16450.5, 16494, 16495,
        /* Where a method changes, or integers run out.  */
        0.25, 4, 4 - 0x1p-111L, 63.5, 64, 1 + 0x1p-44, 2 - 0x1p-45, 0x1p17,
        0x1p112L - 0.5, 0x1p112L + 1, 0x1p113L };

static uint64_t state;

static uint32_t
random_below (uint64_t limit)
{
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 32) * limit >> 32;
}

/* Any sign, and an exponent from LEAST to MOST.  Some have long runs of one
   bit, which try the carries.  */

static real
random_scaled (int least, int most)
{
  union
  {
    real value;
    uint16_t pieces[8];
  } x = { 1 };
  bool has_runs = random_below (4) == 0;
  for (int i = 0; i < 7; i++)
    x.pieces[i] = has_runs && random_below (4) ? -(random_below (4) != 0)
                                               : (int) random_below (1 << 16);
  x.value = scalbnl (x.value, least + (int) random_below (most - least + 1));
  return random_below (2) ? x.value : -x.value;
}

static real
random_real (void)
{
  switch (random_below (8))
    {
    case 0:
      return random_scaled (LDBL_MIN_EXP - LDBL_MANT_DIG, LDBL_MAX_EXP - 1);
    case 1:
      return random_scaled (-130, 130);
    case 2:
      return random_scaled (3, 14);
    case 3:
      return ((int) random_below (161) - 80) / 2.0;
    case 4:
      {
        int whole = (int) random_below (7) - 3;
        return whole + random_scaled (-113, -1);
      }
    default:
      return random_scaled (-4, 2);
    }
}

static void
choose_arguments (enum shape shape, real arguments[4])
{
  static const int counts[] = {
    [REAL] = 1,        [WITH_SIGN] = 1,  [TWO_REALS] = 2, [POWER] = 2,
    [THREE_REALS] = 3, [OF_COMPLEX] = 2, [COMPLEX] = 2,   [TWO_COMPLEX] = 4
  };
  for (int i = 0; i < counts[shape]; i++)
    arguments[i]
        = shape == TWO_COMPLEX ? random_scaled (-4, 1) : random_real ();
  if (random_below (8))
    return;

  /* Arguments that cancel.  */
  if (shape == COMPLEX)
    {
      arguments[0] = random_scaled (random_below (2) ? -2 : -60, -1);
      arguments[1] = sqrtl (1 - arguments[0] * arguments[0]);
    }
  else if (shape == POWER)
    {
      real step = random_scaled (-112, -2);
      arguments[0] = 1 + step;
      arguments[1] = random_scaled (0, 13) / step;
    }
  else if (shape == THREE_REALS)
    arguments[2] = -arguments[0] * arguments[1];
}

static real
signed_edge (unsigned index)
{
  return index % 2 ? -edges[index / 2] : edges[index / 2];
}

static void
record (const struct function *function, struct call call, FILE *file)
{
  function->call (&call);
  fwrite (&call, sizeof call, 1, file);
}

static void
record_edges (const struct function *function, FILE *file)
{
  if (function->shape == REAL || function->shape == WITH_SIGN)
    for (unsigned i = 0; i < 2 * COUNT (edges); i++)
      record (function, (struct call){ .arguments = { signed_edge (i) } },
              file);
  else if (function->shape != TWO_COMPLEX)
    for (unsigned i = 0; i < 2 * PAIRED_EDGES; i++)
      for (unsigned k = 0; k < 2 * PAIRED_EDGES; k++)
        record (
            function,
            (struct call){ .arguments = { signed_edge (i), signed_edge (k) } },
            file);
}

int
main (int argc, char **argv)
{
  if (argc != 4)
    return EXIT_FAILURE;
  for (unsigned i = 0; i < COUNT (functions); i++)
    {
      char path[FILENAME_MAX];
      snprintf (path, sizeof path, "%s/%s", argv[3], functions[i].name);
      FILE *file = fopen (path, "wb");
      if (!file)
        {
          perror (path);
          return EXIT_FAILURE;
        }
      record_edges (&functions[i], file);
      state = strtoull (argv[1], NULL, 0);
      for (int n = atoi (argv[2]); n > 0; n--)
        {
          struct call call = { 0 };
          choose_arguments (functions[i].shape, call.arguments);
          record (&functions[i], call, file);
        }
      if (fclose (file))
        return EXIT_FAILURE;
    }
  return EXIT_SUCCESS;
}
