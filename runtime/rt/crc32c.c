/* SSE4.2's crc32 instruction, whose polynomial is Castagnoli's.  */

#include <stdint.h>

#define REFLECTED_POLYNOMIAL 0x82f63b78

/* The CRC of each byte, with that many zeros after it.  */
static uint32_t shares[8][256];

__attribute__ ((constructor (101))) static void
find_shares (void)
{
  for (unsigned byte = 0; byte < 256; byte++)
    for (uint32_t zeros = 0, crc = byte; zeros < 8; zeros++)
      {
        for (unsigned bit = 0; bit < 8; bit++)
          crc = crc >> 1 ^ (crc & 1 ? REFLECTED_POLYNOMIAL : 0);
        shares[zeros][byte] = crc;
      }
}

static inline uint32_t
share_of (uint32_t word, unsigned zeros)
{
  return shares[zeros + 3][word & 255] ^ shares[zeros + 2][word >> 8 & 255]
         ^ shares[zeros + 1][word >> 16 & 255] ^ shares[zeros][word >> 24];
}

unsigned __wasmopt_crc32c (unsigned crc, unsigned long long value,
                           unsigned size);

/* Add the low SIZE bytes of VALUE.  Leading zeros would change nothing.  */

unsigned
__wasmopt_crc32c (unsigned crc, unsigned long long value, unsigned size)
{
  uint32_t low = crc ^ value;
  if (size == 8)
    return share_of (low, 4) ^ share_of (value >> 32, 0);
  return share_of (low << (32 - 8 * size), 0)
         ^ (uint32_t) ((uint64_t) crc >> 8 * size);
}
