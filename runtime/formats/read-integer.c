/* strtol and its kin, and the steps that all readers of numbers take.  */

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "runtime/formats/input.h"

int
__wasmopt_peek (struct input *input)
{
  return peek_inline (input);
}

bool
__wasmopt_take (struct input *input, int c)
{
  int next = peek_inline (input);
  bool matches = (c >= 'a' ? to_lower (next) : next) == c;
  input->at += matches;
  return matches;
}

bool
__wasmopt_take_sign (struct input *input)
{
  int next = peek_inline (input);
  input->at += next == '+' || next == '-';
  return next == '-';
}

void
__wasmopt_skip_space (struct input *input)
{
  while (is_space (peek_inline (input)))
    input->at++;
}

uint64_t
__wasmopt_read_integer (struct input *input, unsigned base, uint64_t most,
                        bool is_signed)
{
  bool is_negative = __wasmopt_take_sign (input);
  bool may_be_binary = base == PREFIXED_BINARY || base == ANY_PREFIX;
  if (may_be_binary)
    base = base == ANY_PREFIX ? 0 : 2;
  bool may_be_hex = !base || base == 16;
  if ((may_be_hex || may_be_binary) && __wasmopt_take (input, '0'))
    {
      input->accepted = input->at;
      base = may_be_hex && __wasmopt_take (input, 'x')      ? 16
             : may_be_binary && __wasmopt_take (input, 'b') ? 2
             : base                                         ? base
                                                            : 8;
    }
  base = base ? base : 10;
  most += is_signed && is_negative;

  uint64_t value = 0;
  bool is_too_large = false;
  for (unsigned digit; (digit = digit_value (peek_inline (input))) < base;)
    {
      /* A base has at most 6 bits.  */
      is_too_large |= value >> 58 && value > (most - digit) / base;
      value = value * base + digit;
      input->accepted = ++input->at;
    }
  if (is_too_large || value > most)
    {
      errno = ERANGE;
      return most;
    }
  return is_negative ? -value : value;
}

/* The least value of a signed type comes back as its magnitude, which converts
   to it.  */

static uint64_t
read_string (const char *text, char **end, int base, uint64_t most,
             bool is_signed)
{
  struct input input = { .text = text, .limit = SIZE_MAX };
  uint64_t value = 0;
  __wasmopt_skip_space (&input);
  if (base == 1 || (unsigned) base > 36)
    errno = EINVAL;
  else
    value = __wasmopt_read_integer (&input, base, most, is_signed);
  if (end)
    *end = (char *) text + input.accepted;
  return value;
}

#define READER(type, name, most, is_signed)                                   \
  OFFERED type name (const char *restrict text, char **restrict end,          \
                     int base)                                                \
  {                                                                           \
    return (type) read_string (text, end, base, most, is_signed);             \
  }

READER (long, strtol, LONG_MAX, true)
READER (long long, strtoll, LLONG_MAX, true)
READER (intmax_t, strtoimax, INTMAX_MAX, true)
READER (unsigned long, strtoul, ULONG_MAX, false)
READER (unsigned long long, strtoull, ULLONG_MAX, false)
READER (uintmax_t, strtoumax, UINTMAX_MAX, false)
