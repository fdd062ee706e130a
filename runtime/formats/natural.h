/* Natural numbers of any length, with the few operations that it takes to
   convert between binary and decimal exactly.  */

#ifndef WASMOPT_RUNTIME_FORMATS_NATURAL_H
#define WASMOPT_RUNTIME_FORMATS_NATURAL_H

#include "runtime/formats/formats.h"

/* The lowest word comes first, and the last is not 0.  The owner sees to it
   that there is room for any result.  */
struct natural
{
  uint32_t *words;
  int count;
};

/* Multiply NUMBER by FACTOR, which is not 0, and add ADDEND.  */
void __wasmopt_multiply (struct natural *number, uint32_t factor,
                         uint32_t addend);

/* Divide NUMBER, and return the remainder.  */
uint32_t __wasmopt_divide (struct natural *number, uint32_t divisor);

void __wasmopt_shift_left (struct natural *number, unsigned bits);

/* The 32 bits of NUMBER from bit FIRST up, which may be any position.  */
uint32_t __wasmopt_bits_at (const struct natural *number, int first);

/* Shift NUMBER, which is not 0, right by BITS, which may be negative, and
   round to even.  IS_MORE says that it is a little above its value.  Put the
   result in the words of RESULT, and return whether that is inexact.  */
bool __wasmopt_round_off (const struct natural *number, int bits, bool is_more,
                          union float_bits *result);

INLINE int
bit_length (const struct natural *number)
{
  return 32 * number->count - __builtin_clz (number->words[number->count - 1]);
}

#endif
