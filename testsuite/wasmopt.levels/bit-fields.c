/* Bit-fields of many widths and places, packed or not, in both byte orders,
   lie where a bit-by-bit model puts them and leave their neighbours alone.  */
/* { dg-options "-Wno-scalar-storage-order -Wno-overflow" } */

#include "check.h"

#define PATTERN ((uint128) 0xf1e2d3c4b5a69788 << 64 | 0x796a5b4c3d2e1f93)

struct field
{
  const char *name;
  unsigned size, position, width;
  _Bool is_signed, big_endian;
  const void *initialised;
  uint128 (*get) (void *);
  void (*set) (void *, uint128);
};

/* FIELDS (X) gives X a name, the type, the bits before the field, its width,
   its position, its attribute and its byte order.  */
#define ORDERS(X, name, ...) X (name##_little, __VA_ARGS__, 0, "little-endian") \
                             X (name##_big, __VA_ARGS__, 1, "big-endian")
#define PACKED(X, name, type, before, width)                                  \
  ORDERS (X, name, type, before, width, before, packed)
#define PLAIN(X, name, type, before, width, position)                         \
  ORDERS (X, name, type, before, width, position, unused)
#define FIELDS(X)                                                             \
  PLAIN (X, a, signed char, 3, 1, 3)                                          \
  PLAIN (X, b, unsigned short, 9, 8, 16)                                      \
  PLAIN (X, c, int, 8, 16, 8)                                                 \
  PLAIN (X, d, int, 5, 19, 5)                                                 \
  PLAIN (X, e, long long, 7, 40, 7)                                           \
  PLAIN (X, f, uint64_t, 33, 32, 64)                                          \
  PLAIN (X, g, int128, 20, 100, 20)                                           \
  PACKED (X, h, int, 7, 32)                                                   \
  PACKED (X, i, unsigned, 8, 24)                                              \
  PACKED (X, j, long long, 3, 64)                                             \
  PACKED (X, k, uint64_t, 13, 41)                                             \
  PACKED (X, l, uint128, 5, 128)                                              \
  PACKED (X, m, int128, 7, 123)                                               \
  PACKED (X, n, int128, 16, 72)

#define DEFINE(name, type, before, width, position, layout, big, order)       \
  struct __attribute__ ((layout, scalar_storage_order (order))) name          \
  {                                                                           \
    type first : before, field : width, last : 3;                             \
  };                                                                          \
  static const struct name name = { .field = (type) PATTERN };                \
  static uint128 get_##name (void *p) { return ((struct name *) p)->field; }  \
  static void set_##name (void *p, uint128 value)                             \
  {                                                                           \
    ((struct name *) p)->field = value;                                       \
  }
FIELDS (DEFINE)

#define ROW(name, type, before, width, position, layout, big, order)          \
  { #name, sizeof name, position, width, (type) -1 < 0, big, &name,           \
    get_##name, set_##name },
static const struct field fields[] = { FIELDS (ROW) };

APART static void
put_bits (const struct field *field, unsigned char *bytes, uint128 value)
{
  for (unsigned i = 0; i < field->width; i++, value >>= 1)
    {
      unsigned at
          = field->position + (field->big_endian ? field->width - 1 - i : i);
      unsigned mask = field->big_endian ? 0x80 >> at % 8 : 1 << at % 8;
      bytes[at / 8] = value & 1 ? bytes[at / 8] | mask : bytes[at / 8] & ~mask;
    }
}

APART static void
check_field (const struct field *field)
{
  _Alignas (16) unsigned char found[48], expected[48] = { 0 };
  put_bits (field, expected, PATTERN);
  CHECK_CASE (!memcmp (field->initialised, expected, field->size), "%s",
              field->name);
  for (int round = 0; round < 20; round++)
    {
      uint128 value = (uint128) random_bits () << 64 | random_bits ();
      for (unsigned i = 0; i < sizeof found; i++)
        found[i] = expected[i] = random_bits ();
      field->set (found, value);
      put_bits (field, expected, value);
      CHECK_CASE (!memcmp (found, expected, sizeof found), "%s", field->name);
      unsigned spare = 128 - field->width;
      value = field->is_signed ? (uint128) ((int128) (value << spare) >> spare)
                               : value << spare >> spare;
      CHECK_CASE (field->get (found) == value, "%s", field->name);
    }
}

/* Arithmetic on a field wider than int wraps at the field's own width.  */
static struct
{
  uint64_t a : 40;
  uint128 b : 70;
  _Bool flag : 1;
} odd;

static struct __attribute__ ((scalar_storage_order ("big-endian")))
{
  short numbers[2];
  float single;
  double twice;
  _Complex float pair;
  int128 wide;
} network = { { 0x0102, -2 }, 1.0f, -2.0, 1.0f + 2.0fi, 0x0a0b };

int
main (void)
{
  for (unsigned i = 0; i < COUNT (fields); i++)
    check_field (&fields[i]);

  odd.a = odd.b = -1;
  escape (&odd);
  CHECK (odd.a + 1 == 0 && odd.a << 8 == 0xffffffff00);
  CHECK ((odd.a - 1) << 3 >> 3 == 0x1ffffffffe && odd.b * odd.b == 1);
  odd.flag = OPAQUE (4);
  CHECK (odd.flag == 1 && ++odd.b == 0 && odd.flag);

  const unsigned char *bytes = escape (&network);
  CHECK (!memcmp (bytes, "\1\2\xff\xfe\x3f\x80\0\0\xc0\0\0\0\0\0\0\0", 16));
  CHECK (!memcmp (bytes + 16, "\x3f\x80\0\0\x40\0\0\0", 8));
  CHECK (network.numbers[OPAQUE (1)] == -2 && network.twice == -2.0);
  CHECK (network.pair == 1.0f + 2.0fi);
  network.single += 1;
  network.wide <<= 8;
  __imag__ network.pair = -2;
  escape (&network);
  CHECK (bytes[4] == 0x40 && bytes[20] == 0xc0 && bytes[45] == 0x0a);
}
