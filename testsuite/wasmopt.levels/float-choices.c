/* Choices between floats, which use a vector's lane from -O2 on, give exactly
   the operand that C names: for NaNs and both zeros too.  */

#include <limits.h>
#include <string.h>

#include "check.h"

#define TRY(type, name, test, if_true, if_false)                              \
  static APART type name##_##type (type a, type b, type c)  \
  {                                                                           \
    return test ? if_true : if_false;                                         \
  }                                                                           \
  static void try_##name##_##type (type a, type b, type c)                    \
  {                                                                           \
    volatile int holds = test;                                                \
    type found = name##_##type (a, b, c);                                     \
    CHECK (memcmp (&found, holds ? &if_true : &if_false, sizeof found) == 0); \
  }

#define CALL(type, name, ...) try_##name##_##type (a, b, 7);

#define CHOICES(each, type)                                                   \
  each (type, least, a < b, a, b) each (type, most, a < b, b, a)              \
  each (type, above, a > b, a, b) each (type, not_above, a > b, b, a)         \
  each (type, at_most, a <= b, a, b) each (type, at_least, a >= b, c, a)      \
  each (type, same, a == b, a, c) each (type, other, a != b, c, b)            \
  each (type, below, a < b, c, b)

CHOICES (TRY, float)
CHOICES (TRY, double)

static volatile double values[]
    = { 0.0, -0.0, 1.5, -2.75, __builtin_inf (), __builtin_nan ("") };
static volatile float singles[] = { -0.9f, 16777216, -2147483648.0f };
static volatile double doubles[] = { -1.9, 2147483647.9, -2147483648.9 };

int
main (void)
{
  for (int i = 0; i < 6; i++)
    for (int k = 0; k < 6; k++)
      {
        double a = values[i], b = values[k];
        CHOICES (CALL, float)
        CHOICES (CALL, double)
      }
  CHECK ((int) singles[0] == 0 && (int) singles[1] == 16777216);
  CHECK ((int) singles[2] == INT_MIN && (int) doubles[0] == -1);
  CHECK ((int) doubles[1] == INT_MAX && (int) doubles[2] == INT_MIN);
}
