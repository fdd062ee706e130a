/* strtol, wcstol and their kin, and the steps that all readers of numbers
 * take.  */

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

INLINE uint64_t
read_in_base (struct input *input, int base, uint64_t most, bool is_signed)
{
  if (base != 1 && (unsigned) base <= 36)
    return __wasmopt_read_integer (input, base, most, is_signed);
  errno = EINVAL;
  return 0;
}

static uint64_t
read_string (const char *text, char **end, int base, uint64_t most,
             bool is_signed)
{
  /* Most numbers are a few decimal digits, which fit every type.  */
  if (base == 10 || (!base && *text != '0'))
    {
      uint32_t small = 0, count = 0;
      for (; is_digit (text[count]); count++)
        small = small * 10 + (text[count] - '0');
      if (count && count <= 9)
        {
          if (end)
            *end = (char *) text + count;
          return small;
        }
    }
  struct input input = { .text = text, .limit = SIZE_MAX };
  __wasmopt_skip_space (&input);
  uint64_t value = read_in_base (&input, base, most, is_signed);
  if (end)
    *end = (char *) text + input.accepted;
  return value;
}

static uint64_t
read_wide (const wchar_t *text, wchar_t **end, int base, uint64_t most,
           bool is_signed)
{
  struct input input = wide_input (text);
  uint64_t value = read_in_base (&input, base, most, is_signed);
  if (end)
    *end = (wchar_t *) text + input.accepted;
  return value;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define READER(type, name, read, character, most, is_signed)                  \
  OFFERED type name (const character *restrict text,                          \
                     character **restrict end, int base)                      \
  {                                                                           \
    return (type) read (text, end, base, most, is_signed);                    \
  }
/* NOLINTEND(bugprone-macro-parentheses) */
#define READERS(type, suffix, ...)                                            \
  READER (type, strto##suffix, read_string, char, __VA_ARGS__)                \
  READER (type, wcsto##suffix, read_wide, wchar_t, __VA_ARGS__)

READERS (long, l, LONG_MAX, true)
READERS (long long, ll, LLONG_MAX, true)
READERS (intmax_t, imax, INTMAX_MAX, true)
READERS (unsigned long, ul, ULONG_MAX, false)
READERS (unsigned long long, ull, ULLONG_MAX, false)
READERS (uintmax_t, umax, UINTMAX_MAX, false)
