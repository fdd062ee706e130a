/* Loops that GCC vectorises give what they give when a volatile counter keeps
   them scalar, for lengths that end in each kind of epilogue.  */
/* { dg-options "-O3 -fwrapv -fno-trapping-math -fno-strict-aliasing" } */

#include "check.h"
#include <math.h>

#define LONGEST 61
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The type of the inputs, that of the output and of `total`, and the body.  */
#define LOOPS(X)                                                              \
  X (int8_t, int8_t, out[i] = a[i] * b[i] + (a[i] >> 2))                      \
  X (int8_t, int32_t, out[i] = a[i] * b[i])                                   \
  X (int8_t, int8_t, out[i] = abs (a[i]) ^ MIN (a[i], b[i]))                  \
  X (uint8_t, uint8_t, out[i] = (a[i] + b[i] + 1) >> 1)                       \
  X (uint8_t, uint8_t, out[i] = a[3 * i] + a[3 * i + 1] - a[3 * i + 2])       \
  X (uint8_t, uint8_t, out[i] = a[n - i] / 3)                                 \
  X (uint8_t, int32_t, total += abs (a[i] - b[i]))                            \
  X (uint8_t, uint32_t, total += a[i] * b[i])                                 \
  X (uint8_t, uint8_t, total = MAX (total, a[i]))                             \
  X (uint8_t, double, out[i] = a[i] > b[i] ? 0.5 : i)                         \
  X (int16_t, int32_t, total += a[i] * b[i])                                  \
  X (int16_t, int16_t, out[i] = (a[i] * b[i]) >> 16)                          \
  X (int16_t, int16_t, out[i] = (((a[i] * b[i]) >> 14) + 1) >> 1)             \
  X (int16_t, uint8_t, out[i] = MAX (0, MIN (a[i] >> 6, 255)))                \
  X (int16_t, float, out[i] = a[i] / 7)                                       \
  X (uint16_t, uint16_t, out[i] = (unsigned) a[i] * b[i] >> 16)               \
  X (uint16_t, uint16_t, (out[2 * i] = a[i] % 10, out[2 * i + 1] = b[i]))     \
  X (uint16_t, uint16_t, out[i] = a[i] << 3 | a[i] >> 13)                     \
  X (int32_t, int32_t, out[i] = a[i] / 7 + b[i] % 8)                          \
  X (int32_t, int64_t, total += (int64_t) a[i] * b[i])                        \
  X (int32_t, int32_t, total = a[i] < b[i] ? i : total)                       \
  X (int32_t, _Bool, out[i] = (a[i] > 0) & (b[i] < a[i]))                     \
  X (int32_t, double, out[i] = a[i])                                          \
  X (uint32_t, uint32_t, out[i] = a[i] / 10 + (b[i] << (n & 31)))             \
  X (uint32_t, uint32_t, out[i] = __builtin_bswap32 (a[i]))                   \
  X (uint32_t, uint32_t, total ^= MIN (a[i], b[i]))                           \
  X (uint32_t, float, out[i] = a[i])                                          \
  X (uint32_t, double, out[i] = a[i])                                         \
  X (int64_t, int64_t, out[i] = a[i] * b[i] + (a[i] >> 9) + llabs (b[i]))     \
  X (int64_t, int16_t, out[i] = a[i] > b[i] ? a[i] : -1)                      \
  X (uint64_t, uint64_t, total = MAX (total, a[i]))                           \
  X (float, float, out[i] = copysignf (sqrtf (fabsf (a[i])), b[i]))           \
  X (float, float, out[i] = floorf (a[i]) + truncf (b[i]) * rintf (a[i]))     \
  X (float, float, out[i] = a[i] * copysignf (1, b[i]) + MIN (a[i], b[i]))    \
  X (float, float, (out[2 * i] = a[2 * i] - b[2 * i],                         \
                    out[2 * i + 1] = a[2 * i + 1] + b[2 * i + 1]))            \
  X (float, int32_t, out[i] = (int) a[i] + !!signbit (b[i]))                  \
  X (float, uint32_t, out[i] = fabsf (a[i]) * 4e6f)                           \
  X (float, int8_t, out[i] = !__builtin_isless (a[i], b[i]))                  \
  X (float, double, out[i] = a[i] / (double) b[i])                            \
  X (double, float, out[i] = ceil (a[i]) - b[i])                              \
  X (double, int16_t, out[i] = a[i])                                          \
  X (double, double, total += a[i] * b[i])

#define LOOP(name, Counter, In, Out, body)                                    \
  APART void name (void *restrict to, const void *x, const void *y, int n)    \
  {                                                                           \
    const In *a = x, *b = y;                                                  \
    Out *out = to, total = 0;                                                 \
    for (Counter i = 0; i < n; i++)                                           \
      body;                                                                   \
    out[2 * LONGEST] = total;                                                 \
  }

#define RUN(In, Out, body)                                                    \
  {                                                                           \
    LOOP (vector, int, In, Out, body)                                         \
    LOOP (scalar, volatile int, In, Out, body)                                \
    void fill (void *to, int i)                                               \
    {                                                                         \
      int64_t bits = random_bits ();                                          \
      ((In *) to)[i] = (In) 0.5 ? (In) ((int16_t) bits / 32.0) : (In) bits;   \
    }                                                                         \
    compare (#body, vector, scalar, fill);                                    \
  }

typedef void loop (void *restrict, const void *, const void *, int);

APART static void
compare (const char *name, loop vector, loop scalar, void fill (void *, int))
{
  for (int n = 0; n <= LONGEST; n++)
    {
      uint64_t a[3 * LONGEST], b[3 * LONGEST], out[2][3 * LONGEST] = { 0 };
      for (int i = 0; i < 3 * LONGEST; i++)
        fill (a, i), fill (b, i);
      vector (out[0], a, b, n);
      scalar (out[1], a, b, n);
      CHECK_CASE (!memcmp (out[0], out[1], sizeof out[0]), "%s, %d", name, n);
    }
}

int
main (void)
{
  LOOPS (RUN)
}

/* { dg-final { scan-wasm {i32x4\.dot_i16x8_s} } } */
/* { dg-final { scan-wasm {i8x16\.avgr_u} } } */
/* { dg-final { scan-wasm {f32x4\.sqrt} } } */
/* { dg-final { scan-wasm {extmul_high} } } */
