/* Steps of cyclic redundancy checks, for __builtin_crc32_data8 and its kin.
   Each takes DATA_BITS of DATA into a CRC of WIDTH bits.  POLYNOMIAL lacks its
   leading term, and has its highest one on the left either way.  */

#include <stdint.h>

uint64_t
__wasmopt_crc (uint64_t crc, uint64_t data, uint64_t polynomial, int width,
               int data_bits)
{
  crc = crc << (64 - width) ^ data << (64 - data_bits);
  polynomial <<= 64 - width;
  for (int i = 0; i < data_bits; i++)
    crc = crc << 1 ^ (crc >> 63 ? polynomial : 0);
  return crc >> (64 - width);
}

static uint64_t
reflect (uint64_t bits)
{
  bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
  return __builtin_bswap64 (bits);
}

uint64_t
__wasmopt_crc_reversed (uint64_t crc, uint64_t data, uint64_t polynomial,
                        int width, int data_bits)
{
  crc = (crc & UINT64_MAX >> (64 - width))
        ^ (data & UINT64_MAX >> (64 - data_bits));
  polynomial = reflect (polynomial) >> (64 - width);
  for (int i = 0; i < data_bits; i++)
    crc = crc >> 1 ^ (crc & 1 ? polynomial : 0);
  return crc;
}
