/* Arithmetic on long natural numbers.  */

#include "runtime/formats/natural.h"

const struct float_format __wasmopt_float_formats[]
    = { { 0, 23, 10, 127, 120 },
        { 1, 20, 22, 1023, 780 },
        { 3, 16, -1, 16383, 11600 } };

void
__wasmopt_multiply (struct natural *number, uint32_t factor, uint32_t addend)
{
  uint32_t *word = number->words, *end = word + number->count;
  uint64_t carry = addend;
  for (; word != end; word++, carry >>= 32)
    *word = carry += (uint64_t) *word * factor;
  if (carry)
    {
      *end = carry;
      number->count++;
    }
}

uint32_t
__wasmopt_divide (struct natural *number, uint32_t divisor)
{
  uint32_t *first = number->words, *end = first + number->count, rest = 0;
  for (uint32_t *word = end; word-- != first;)
    {
      uint32_t low = *word;
      *word = ((uint64_t) rest << 32 | low) / divisor;
      rest = low - *word * divisor;
    }
  number->count -= end != first && !end[-1];
  return rest;
}

void
__wasmopt_shift_left (struct natural *number, unsigned bits)
{
  __wasmopt_multiply (number, 1U << bits % 32, 0);
  int added = (int) (bits / 32);
  number->count += added;
  for (int i = number->count; i--;)
    number->words[i] = i >= added ? number->words[i - added] : 0;
}

uint32_t
__wasmopt_bits_at (const struct natural *number, int first)
{
  unsigned index = first >> 5, count = number->count;
  uint64_t low = index < count ? number->words[index] : 0;
  uint64_t high = index + 1 < count ? number->words[index + 1] : 0;
  return (high << 32 | low) >> (first & 31);
}

bool
__wasmopt_round_off (const struct natural *number, int bits, bool is_more,
                     union float_bits *result)
{
  int lowest = 0;
  while (!number->words[lowest])
    lowest++;
  is_more |= 32 * lowest + __builtin_ctz (number->words[lowest]) < bits - 1;
  uint32_t edge = __wasmopt_bits_at (number, bits - 1);
  uint64_t carry = edge & (edge >> 1 | is_more) & 1;
  for (int i = 0; i < 4; i++, carry >>= 32)
    result->words[i] = carry += __wasmopt_bits_at (number, bits + 32 * i);
  return is_more || edge & 1;
}
