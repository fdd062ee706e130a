/* __builtin_convertvector between all lane types, casts between vectors and
   scalars of one size, and __builtin_shufflevector.  */
/* { dg-options "-fno-strict-aliasing" } */

#include "check.h"

#define VECTOR(lane, count) __attribute__ ((vector_size (count * sizeof (lane)))) lane

static _Alignas (64) unsigned char input[128], output[3][128];

#define CONVERT(From, To, count, row)                                         \
  *(VECTOR (To, count) *) output[row] = __builtin_convertvector (             \
      *(VECTOR (From, count) *) input, VECTOR (To, count));

/* A float outside the range of an integer has no value in it.  */
#define PAIR(From, To)                                                        \
  {                                                                           \
    APART void convert (void)                                                 \
    {                                                                         \
      CONVERT (From, To, 2, 0) CONVERT (From, To, 4, 1) CONVERT (From, To, 16, 2) \
    }                                                                         \
    APART void lane (void *from, void *to)                                    \
    {                                                                         \
      int64_t bits = random_bits ();                                          \
      *(From *) from = (From) 0.5 && !(To) 0.5 ? (From) ((To) bits * 0.875)   \
                                               : (From) bits;                 \
      *(To *) to = *(From *) from;                                            \
    }                                                                         \
    check (#From " to " #To, convert, lane, sizeof (From), sizeof (To));      \
  }
#define FROM(From)                                                            \
  PAIR (From, int8_t) PAIR (From, uint16_t) PAIR (From, int32_t)              \
  PAIR (From, uint32_t) PAIR (From, int64_t) PAIR (From, uint64_t)            \
  PAIR (From, float) PAIR (From, double)

APART static void
check (const char *name, void convert (void), void lane (void *, void *),
       int from_size, int to_size)
{
  _Alignas (8) unsigned char expected[128];
  for (int round = 0; round < 8; round++)
    {
      for (int i = 0; i < 16; i++)
        lane (input + i * from_size, expected + i * to_size);
      convert ();
      CHECK_CASE (!memcmp (output[0], expected, 2 * to_size)
                      && !memcmp (output[1], expected, 4 * to_size)
                      && !memcmp (output[2], expected, 16 * to_size),
                  "%s", name);
    }
}

APART static void
casts (VECTOR (uint8_t, 16) bytes)
{
  CHECK ((uint128) bytes >> 120 == 15);
  CHECK (((VECTOR (int64_t, 2)) bytes)[1] == 0x0f0e0d0c0b0a0908);
  VECTOR (uint8_t, 4) odd = __builtin_shufflevector (bytes, bytes, 1, 3, 21, 7);
  CHECK ((uint32_t) odd == 0x07050301);
  VECTOR (uint8_t, 2) ends = __builtin_shufflevector (odd, odd, 3, 0);
  CHECK ((int16_t) ends == 0x0107 && ((VECTOR (int8_t, 2)) OPAQUE ((short) -256))[1] == -1);
  VECTOR (uint8_t, 8) both = __builtin_shufflevector (odd, -odd, 0, 1, 2, 3, 4, 5, 6, 7);
  CHECK ((uint64_t) both == 0xf9fbfdff07050301);
  CHECK (((VECTOR (float, 2)) OPAQUE (0x3f800000ull << 32))[1] == 1);
}

int
main (void)
{
  FROM (int8_t) FROM (uint8_t) FROM (int16_t) FROM (uint16_t) FROM (int32_t)
  FROM (uint32_t) FROM (int64_t) FROM (uint64_t) FROM (float) FROM (double)
  casts ((VECTOR (uint8_t, 16)){ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 });
}
