/* Each operator on vectors of each lane type and size gives, in every lane,
   what it gives on scalars.  */
/* { dg-options "-fwrapv" } */

#include "check.h"

#define VECTOR(lane, size) __attribute__ ((vector_size (size))) lane

/* The lanes are a, b and c, which is never 0 or -1; n is a count for shifts,
   and s a scalar one.  A comparison gives -1 in a vector and 1 in a scalar.  */
#define ANY_OPERATIONS(X)                                                     \
  X (a + b) X (a - b) X (a * b) X (a / c) X (-a) X (a * 3)
#define INTEGER_OPERATIONS(X)                                                 \
  ANY_OPERATIONS (X) X (a % c) X (a / 7) X (a % 4) X (a & ~b) X (a | b)       \
  X (a ^ b) X (a << n) X (a >> n) X (a << s) X (a >> s) X (a >> 3)
#define COMPARISONS(X)                                                        \
  X (a == b) X (a != b) X (a < b) X (a <= b) X (a > b) X (a >= b)

static _Alignas (64) unsigned char inputs[4][64], outputs[32][64];

/* Lanes are often equal or extreme, and floats are sometimes NaNs.  */
#define FILL(T, name)                                                         \
  static void fill_##name (void)                                              \
  {                                                                           \
    T lanes[4][64 / sizeof (T)];                                              \
    _Bool is_float = (T) 0.5 != 0;                                            \
    for (unsigned i = 0; i < COUNT (lanes[0]); i++)                           \
      {                                                                       \
        for (int k = 0; k < 3; k++)                                           \
          lanes[k][i] = !is_float             ? (T) (int64_t) random_bits ()  \
                        : random_bits () % 8 ? (T) ((int8_t) random_bits () / 4.0) \
                                              : (T) OPAQUE (__builtin_nan ("")); \
        if (random_bits () % 4 == 0)                                          \
          lanes[1][i] = lanes[0][i];                                          \
        if (lanes[2][i] == 0 || lanes[2][i] == (T) -1)                        \
          lanes[2][i] = 3;                                                    \
        lanes[3][i] = random_bits () % (8 * sizeof (T));                      \
      }                                                                       \
    memcpy (inputs, lanes, sizeof lanes);                                     \
  }

#define LOAD(T, at)                                                           \
  T a, b, c, n;                                                               \
  memcpy (&a, inputs[0] + (at), sizeof a);                                    \
  memcpy (&b, inputs[1] + (at), sizeof a);                                    \
  memcpy (&c, inputs[2] + (at), sizeof a);                                    \
  memcpy (&n, inputs[3] + (at), sizeof a);
#define RECORD(expression)                                                    \
  {                                                                           \
    __auto_type result = (expression);                                        \
    memcpy (outputs[row++], &result, sizeof result);                          \
  }
#define SAME(expression)                                                      \
  {                                                                           \
    lane found, expected = (expression);                                      \
    memcpy (&found, outputs[row++] + at, sizeof found);                       \
    CHECK_CASE (found == expected || (found != found && expected != expected), \
                "%s, %d bytes: %s", __func__, size, #expression);             \
  }
#define SAME_TRUTH(expression)                                                \
  CHECK_CASE (outputs[row][at] == (expression ? 255 : 0)                      \
                  && outputs[row][at + sizeof a - 1] == outputs[row][at],     \
              "%s, %d bytes: %s", __func__, size, #expression);               \
  row++;

/* Lane INDEX of the first two inputs, one after the other.  */
#define PICK(index)                                                           \
  ({                                                                          \
    unsigned from = (index) * sizeof (lane) % (2 * size);                     \
    lane picked;                                                              \
    memcpy (&picked, &inputs[from / size][from % size], sizeof picked);       \
    picked;                                                                   \
  })

#define SCALARS(T, name, OPERATIONS)                                          \
  FILL (T, name)                                                              \
  APART static void check_##name (int size, void run (int))                   \
  {                                                                           \
    typedef T lane;                                                           \
    for (int s = 0; s < 8; s++)                                               \
      {                                                                       \
        fill_##name ();                                                       \
        run (s);                                                              \
        unsigned count = size / sizeof (T);                                   \
        for (unsigned i = 0; i < count; i++)                                  \
          {                                                                   \
            int at = i * sizeof (T), row = 0;                                 \
            LOAD (T, at)                                                      \
            OPERATIONS (SAME) COMPARISONS (SAME_TRUTH)                        \
            SAME (PICK ((unsigned) n)) SAME (PICK ((unsigned) n % count))     \
            SAME (PICK (SCATTER (i)))                                         \
            SAME (i == s % count ? PICK (count + (s + 1) % count) : a)        \
          }                                                                   \
      }                                                                       \
  }

#define SCATTER(i) ((5 * (i) + 3) % 128)
#define LANES_1(i) SCATTER (i)
#define LANES_2(i) LANES_1 (i), LANES_1 (i + 1)
#define LANES_4(i) LANES_2 (i), LANES_2 (i + 2)
#define LANES_8(i) LANES_4 (i), LANES_4 (i + 4)
#define LANES_16(i) LANES_8 (i), LANES_8 (i + 8)
#define LANES_32(i) LANES_16 (i), LANES_16 (i + 16)
#define LANES_64(i) LANES_32 (i), LANES_32 (i + 32)

#define VECTORS(T, name, OPERATIONS, count)                                   \
  {                                                                           \
    typedef VECTOR (T, count * sizeof (T)) vector;                            \
    void run (int s)                                                          \
    {                                                                         \
      int row = 0;                                                            \
      LOAD (vector, 0)                                                        \
      typedef VECTOR (__typeof__ ((a < b)[0]), sizeof a) mask;                             \
      OPERATIONS (RECORD) COMPARISONS (RECORD)                                \
      mask choice = __builtin_convertvector (n, mask);                        \
      RECORD (__builtin_shuffle (a, b, choice))                               \
      RECORD (__builtin_shuffle (a, choice))                                  \
      RECORD (__builtin_shuffle (a, b, (mask){ LANES_##count (0) }))          \
      a[s % count] = b[(s + 1) % count];                                      \
      RECORD (a)                                                              \
    }                                                                         \
    check_##name (sizeof (vector), run);                                      \
  }

/* Each lane type, with its numbers of lanes.  */
#define SIZES_1(...) SIZES_2 (__VA_ARGS__) VECTORS (__VA_ARGS__, 64)
#define SIZES_2(...) SIZES_4 (__VA_ARGS__) VECTORS (__VA_ARGS__, 32)
#define SIZES_4(...) SIZES_8 (__VA_ARGS__) VECTORS (__VA_ARGS__, 16)
#define SIZES_8(...) SIZES_16 (__VA_ARGS__) VECTORS (__VA_ARGS__, 8)
#define SIZES_16(...)                                                         \
  VECTORS (__VA_ARGS__, 1) VECTORS (__VA_ARGS__, 2) VECTORS (__VA_ARGS__, 4)
#define TYPES(X)                                                              \
  X (int8_t, i8, 1, INTEGER_OPERATIONS) X (uint8_t, u8, 1, INTEGER_OPERATIONS) \
  X (int16_t, i16, 2, INTEGER_OPERATIONS)                                     \
  X (uint16_t, u16, 2, INTEGER_OPERATIONS)                                    \
  X (int32_t, i32, 4, INTEGER_OPERATIONS)                                     \
  X (uint32_t, u32, 4, INTEGER_OPERATIONS)                                    \
  X (int64_t, i64, 8, INTEGER_OPERATIONS)                                     \
  X (uint64_t, u64, 8, INTEGER_OPERATIONS)                                    \
  X (int128, i128, 16, INTEGER_OPERATIONS)                                    \
  X (_Float16, f16, 2, ANY_OPERATIONS) X (float, f32, 4, ANY_OPERATIONS)      \
  X (double, f64, 8, ANY_OPERATIONS) X (long double, f128, 16, ANY_OPERATIONS)

#define DEFINE(T, name, size, OPERATIONS) SCALARS (T, name, OPERATIONS)
TYPES (DEFINE)

int
main (void)
{
#define RUN(T, name, size, OPERATIONS) SIZES_##size (T, name, OPERATIONS)
  TYPES (RUN)
}
