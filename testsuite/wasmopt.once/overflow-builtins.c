/* The overflow builtins, for each mix of operand and result types, agree with
   exact arithmetic on numbers of many digits.  */

#include "check.h"

/* In two's complement, with room for any product.  */
#define DIGITS 9
struct exact
{
  uint32_t digit[DIGITS];
};

struct type
{
  int bits;
  _Bool is_signed;
};

#define TYPES(X, ...)                                                         \
  X (int8_t, __VA_ARGS__) X (uint16_t, __VA_ARGS__) X (int32_t, __VA_ARGS__)  \
  X (uint32_t, __VA_ARGS__) X (int64_t, __VA_ARGS__) X (uint64_t, __VA_ARGS__) \
  X (int128, __VA_ARGS__) X (uint128, __VA_ARGS__)
#define DESCRIBE(T, ...) { 8 * sizeof (T), (T) -1 < 0 },
static const struct type types[] = { TYPES (DESCRIBE) };

/* For each result type: the sum, difference and product.  */
static uint128 results[COUNT (types)][3];
static _Bool overflows[COUNT (types)][3];

#define RESULT(T, ...)                                                        \
  {                                                                           \
    T sum, difference, product;                                               \
    overflows[i][0] = __builtin_add_overflow (a, b, &sum);                    \
    overflows[i][1] = __builtin_sub_overflow (a, b, &difference);             \
    overflows[i][2] = __builtin_mul_overflow (a, b, &product);                \
    record (i++, sum, difference, product);                                   \
  }

APART static void
record (int type, uint128 sum, uint128 difference, uint128 product)
{
  results[type][0] = sum, results[type][1] = difference;
  results[type][2] = product;
}

/* A macro cannot expand inside itself, so the operands have their own list. */
#define SECONDS(X, A)                                                         \
  X (A, int8_t) X (A, uint16_t) X (A, int32_t) X (A, uint32_t) X (A, int64_t) \
  X (A, uint64_t) X (A, int128) X (A, uint128)
#define PAIRS(X)                                                              \
  SECONDS (X, int8_t) SECONDS (X, uint16_t) SECONDS (X, int32_t)              \
  SECONDS (X, uint32_t) SECONDS (X, int64_t) SECONDS (X, uint64_t)            \
  SECONDS (X, int128) SECONDS (X, uint128)
#define DEFINE(A, B)                                                          \
  static void A##_##B (uint128 x, uint128 y)                                  \
  {                                                                           \
    A a = x;                                                                  \
    B b = y;                                                                  \
    int i = 0;                                                                \
    TYPES (RESULT)                                                            \
  }
PAIRS (DEFINE)
#define NAME(A, B) A##_##B,
static void (*const pairs[]) (uint128, uint128) = { PAIRS (NAME) };

/* The value that BITS have in TYPE.  */
APART static struct exact
read_as (uint128 bits, struct type type)
{
  int spare = 128 - type.bits;
  _Bool negative = type.is_signed && (int128) (bits << spare) < 0;
  bits = (negative ? ~bits : bits) << spare >> spare;
  struct exact number;
  for (int i = 0; i < DIGITS; i++, bits >>= 32)
    number.digit[i] = negative ? ~bits : bits;
  return number;
}

/* SUM + A * B.  */
APART static struct exact
multiply_add (struct exact sum, struct exact a, struct exact b)
{
  for (int i = 0; i < DIGITS; i++)
    {
      uint64_t carry = 0;
      for (int k = 0; i + k < DIGITS; k++, carry >>= 32)
        sum.digit[i + k] = carry
            += (uint64_t) a.digit[i] * b.digit[k] + sum.digit[i + k];
    }
  return sum;
}

APART static void
check (int first, int second, uint128 x, uint128 y)
{
  pairs[first * COUNT (types) + second](x, y);
  struct exact a = read_as (x, types[first]), b = read_as (y, types[second]);
  struct exact exact[] = { multiply_add (a, b, read_as (1, types[0])),
                           multiply_add (a, b, read_as (-1, types[0])),
                           multiply_add (read_as (0, types[0]), a, b) };
  for (unsigned type = 0; type < COUNT (types); type++)
    for (int i = 0; i < 3; i++)
      {
        uint128 low;
        memcpy (&low, &exact[i], sizeof low);
        struct exact wrapped = read_as (low, types[type]);
        _Bool fits = !memcmp (&wrapped, &exact[i], sizeof wrapped);
        CHECK_CASE (overflows[type][i] == !fits
                        && !memcmp (&wrapped, &results[type][i], sizeof low),
                    "types %d %c %d = %d", first, "+-*"[i], second, type);
      }
}

/* Zero or a power of two at the edge of some type, or a neighbour, or the
   negative of one.  */
static uint128
edge (void)
{
  static const int powers[] = { 0, 0, 1, 7, 8, 15, 16, 31, 32, 63, 64, 127 };
  uint128 number = (uint128) 1 << powers[random_bits () % COUNT (powers)];
  number += (int) (random_bits () % 3) - 1;
  return random_bits () % 2 ? number : -number;
}

int
main (void)
{
  for (unsigned first = 0; first < COUNT (types); first++)
    for (unsigned second = 0; second < COUNT (types); second++)
      for (int round = 0; round < 600; round++)
        check (first, second, edge (), edge ());

  struct { int narrow : 5; uint64_t wide : 40; } fields;
  CHECK (__builtin_add_overflow_p (OPAQUE (15), 1, fields.narrow));
  CHECK (!__builtin_sub_overflow_p (OPAQUE (-15), 1, fields.narrow));
  CHECK (__builtin_mul_overflow_p (OPAQUE (1 << 20), 1 << 20, fields.wide));
  CHECK (!__builtin_mul_overflow_p (OPAQUE (-1 << 20), -1000, fields.wide));
  /* GCC finds these idioms too.  */
  unsigned a = OPAQUE (0x80000001u), b = OPAQUE (2u);
  CHECK (a + a < a && a * b / a != b && b - a > b);
}
