/* The builtins that count and move bits agree with loops over the bits.  */

#include "check.h"

struct counts
{
  int ones, leading, trailing, redundant;
  uint128 swapped, rotated;
};

APART static struct counts
model (uint128 x, int width, int turn)
{
  struct counts c = { 0 };
  char bit[128];
  for (int i = 0; i < width; i++)
    {
      c.ones += bit[i] = x >> i & 1;
      c.swapped |= (uint128) bit[i] << (width - 8 - i / 8 * 8 + i % 8);
      c.rotated |= (uint128) bit[i] << (i + turn) % width;
    }
  while (c.leading < width && !bit[width - 1 - c.leading])
    c.leading++;
  while (c.trailing < width && !bit[c.trailing])
    c.trailing++;
  while (c.redundant < width - 1
         && bit[width - 2 - c.redundant] == bit[width - 1])
    c.redundant++;
  return c;
}

#define MOVES(type, width)                                                    \
  APART static void moves_##width (type x, unsigned turn)                     \
  {                                                                           \
    turn %= width;                                                            \
    struct counts c = model (x, width, turn);                                 \
    type left = x << turn | x >> (-turn % width);                             \
    CHECK (left == c.rotated);                                                \
    left = OPAQUE (left);                                                     \
    CHECK ((type) (left >> turn | left << (-turn % width)) == x);             \
    CHECK (__builtin_bswap##width (x) == c.swapped);                          \
  }
#define __builtin_bswap8(x) (x)
MOVES (uint8_t, 8)
MOVES (uint16_t, 16)
MOVES (uint32_t, 32)
MOVES (uint64_t, 64)
MOVES (uint128, 128)

#define COUNTS(type, width, suffix)                                           \
  APART static void counts_##width (type x)                                   \
  {                                                                           \
    struct counts c = model (x, width, 0);                                    \
    CHECK (__builtin_popcount##suffix (x) == c.ones);                         \
    CHECK (__builtin_parity##suffix (x) == c.ones % 2);                       \
    CHECK ((x ? __builtin_clz##suffix (x) : width) == c.leading);             \
    CHECK ((x ? __builtin_ctz##suffix (x) : width) == c.trailing);            \
    CHECK (__builtin_ffs##suffix (x) == (x ? c.trailing + 1 : 0));            \
    CHECK (__builtin_clrsb##suffix (x) == c.redundant);                       \
    int ones = 0;                                                             \
    for (; x; x &= x - 1)                                                     \
      ones++;                                                                 \
    CHECK (ones == c.ones);                                                   \
  }
COUNTS (uint32_t, 32, )
COUNTS (uint64_t, 64, ll)

int
main (void)
{
  for (unsigned i = 0; i < 520; i++)
    {
      uint128 x = (uint128) random_bits () << 64 | random_bits ();
      x = i % 4 == 0   ? x
          : i % 4 == 1 ? (uint128) 1 << i / 4 % 128
          : i % 4 == 2 ? (uint128) -1 << i / 4 % 128
                       : x >> i / 4 % 128;
      moves_8 (x, i / 3), moves_16 (x, i / 3), moves_32 (x, i / 3);
      moves_64 (x, i / 3), moves_128 (x, i / 3);
      counts_32 (x), counts_64 (x);
    }
}
