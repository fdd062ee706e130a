/* Plain C in which newer versions of GCC find internal functions.  Each is
   checked against itself, compiled without optimisation.  With -g, it also
   tries the locations inside macros, which have grown to 64 bits.  */
/* { dg-options "-g" } */

#include "check.h"
#include <math.h>

enum { LENGTH = 67 };

/* EXPRESSION of a and b, alone and in a loop that can be vectorised.  */
#define IDIOM(name, type, result_type, expression)                            \
  APART __attribute__ ((optimize ("O0"))) result_type name##_plain (type a,   \
                                                                    type b)   \
  { return expression; }                                                      \
  APART result_type name##_alone (type a, type b) { return expression; }      \
  APART void name##_loop (result_type *restrict out, type *x, type *y)        \
  {                                                                           \
    for (int i = 0; i < LENGTH; i++)                                          \
      {                                                                       \
        type a = x[i], b = y[i];                                              \
        out[i] = expression;                                                  \
      }                                                                       \
  }                                                                           \
  __attribute__ ((constructor, optimize ("O0"))) void name (void)             \
  {                                                                           \
    type x[LENGTH], y[LENGTH];                                                \
    result_type out[LENGTH];                                                  \
    for (int i = 0; i < LENGTH; i++)                                          \
      x[i] = SAMPLE (i), y[i] = i % 5 ? SAMPLE (i + 3) : x[i];                \
    name##_loop (out, x, y);                                                  \
    for (int i = 0; i < LENGTH; i++)                                          \
      CHECK (out[i] == name##_plain (x[i], y[i])                              \
             && out[i] == name##_alone (x[i], y[i]));                         \
  }

#define SAMPLE(i) (random_bits () >> (i % 3 ? 0 : 58))
#define SATURATING(type)                                                      \
  IDIOM (add_##type, type, type, (type) (a + b) | -((type) (a + b) < a))      \
  IDIOM (subtract_##type, type, type, a > b ? a - b : 0)

SATURATING (uint8_t)
SATURATING (uint16_t)
SATURATING (uint32_t)
SATURATING (uint64_t)
IDIOM (add_signed, int16_t, int16_t, ({
         int16_t sum;
         __builtin_add_overflow (a, b, &sum) ? a < 0 ? -32768 : 32767 : sum;
       }))
IDIOM (narrow, uint32_t, uint8_t, (uint8_t) a | (uint8_t) -(a > 255))
IDIOM (and_not, uint32_t, uint32_t, a & ~b)
IDIOM (order, int, int, a == b ? 0 : a < b ? -1 : 1)
IDIOM (order_unsigned, unsigned, int, a == b ? 0 : a < b ? -1 : 1)
IDIOM (zeros, uint32_t, int, a & b & 7 ? __builtin_ctz (a & b & 7) : 32)
IDIOM (crc, uint8_t, uint8_t, ({
         uint8_t crc = a ^ b;
         for (int bit = 0; bit < 8; bit++)
           crc = crc & 0x80 ? crc << 1 ^ 7 : crc << 1;
         crc;
       }))

#undef SAMPLE
#define SAMPLE(i) ((int16_t) random_bits () / 4.0)
IDIOM (nearest, double, long long, llrint (a) + lround (b))
IDIOM (floors, float, int, (int) floorf (a) + (int) ceilf (b))

#undef SAMPLE
#define SAMPLE(i) (i % 7 ? (int8_t) random_bits () : NAN)
IDIOM (order_float, double, int, a == b ? 0 : a < b ? -1 : a > b ? 1 : 2)
IDIOM (branch_float, double, int,
       a == b ? OPAQUE (1) : a < b ? OPAQUE (2) : a >= b ? OPAQUE (3) : OPAQUE (4))
IDIOM (branch_again, double, int,
       a == b ? OPAQUE (1) : a > b ? OPAQUE (2) : a <= b ? OPAQUE (3) : OPAQUE (4))

int numbers[64];

APART int
find (int wanted)
{
  for (int i = 0; i < 64; i++)
    if (numbers[i] == wanted)
      return i;
  return -1;
}

APART int
summarise (int limit)
{
  _Bool all = 1, any = 0, odd = 0;
  for (int i = 0; i < 64; i++)
    {
      all &= numbers[i] < limit;
      any |= numbers[i] < limit;
      odd ^= numbers[i] < limit;
    }
  return all * 100 + any * 10 + odd;
}

int
main (void)
{
  for (int i = 0; i < 64; i++)
    numbers[i] = OPAQUE (i);
  CHECK (find (37) == 37 && find (64) == -1);
  CHECK (summarise (0) == 0 && summarise (3) == 11 && summarise (64) == 110);
}
