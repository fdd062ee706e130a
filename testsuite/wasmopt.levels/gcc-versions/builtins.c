/* Builtins and attributes that came after GCC 12.  */
/* { dg-require-gcc 15 } */

#include "check.h"
#include <stdckdint.h>

static const unsigned char itself[] = { '!',
#embed __FILE__ limit(200)
                                        , '?' };

struct counted
{
  int count;
  int items[] __attribute__ ((counted_by (count)));
};

APART int
half (int x)
{
  [[gnu::assume (x >= 0 && x % 2 == 0)]];
  return x / 2;
}

/* The check values of four published CRCs.  */
static void
check_crcs (void)
{
  uint8_t smbus = 0;
  uint16_t xmodem = 0;
  uint32_t zip = -1, mpeg = -1;
  for (const char *text = escape ("123456789"); *text; text++)
    {
      smbus = __builtin_crc8_data8 (smbus, *text, 0x07);
      xmodem = __builtin_crc16_data8 (xmodem, *text, 0x1021);
      zip = __builtin_rev_crc32_data8 (zip, *text, 0x04c11db7);
      mpeg = __builtin_crc32_data8 (mpeg, *text, 0x04c11db7);
    }
  CHECK (smbus == 0xf4 && xmodem == 0x31c3);
  CHECK (~zip == 0xcbf43926 && mpeg == 0x0376e6e7);
}

#define CHECK_SIGNALLING(suffix)                                              \
  CHECK (__builtin_issignaling (OPAQUE (__builtin_nans##suffix (""))));       \
  CHECK (!__builtin_issignaling (OPAQUE (__builtin_nan##suffix (""))));       \
  CHECK (!__builtin_issignaling (OPAQUE (-__builtin_inf##suffix ())))

int
main (void)
{
  const unsigned char *bytes = escape (itself);
  CHECK (sizeof itself == 202 && !memcmp (bytes, "!/* Builtins", 12));
  CHECK (bytes[201] == '?' && strlen (strndup ((char *) bytes, 202)) == 202);

  struct counted *list = escape (malloc (sizeof *list + 3 * sizeof (int)));
  list->count = 3;
  list->items[OPAQUE (2)] = half (14);
  CHECK (list->items[2] == 7);

  int sum;
  unsigned carry;
  CHECK (ckd_add (&sum, OPAQUE (__INT_MAX__), 1));
  CHECK (__builtin_addc (OPAQUE (-1u), 0, OPAQUE (1), &carry) == 0 && carry);
  CHECK (__builtin_subc (OPAQUE (0u), 0, OPAQUE (1), &carry) == -1u && carry);
  CHECK (__builtin_clzg (OPAQUE (0u), -5) == -5);
  CHECK (__builtin_clzg (OPAQUE (0u), 32) == 32);
  CHECK (__builtin_ctzg (OPAQUE (0ull), 64) == 64);
  CHECK (__builtin_ctzg (OPAQUE ((uint128) 1 << 100), 7) == 100);
  CHECK (__builtin_stack_address () <= escape (&sum));

  CHECK_SIGNALLING ();
  CHECK_SIGNALLING (f);
  CHECK_SIGNALLING (l);
  CHECK_SIGNALLING (f16);
  check_crcs ();
}
