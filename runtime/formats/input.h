/* Reading numbers from a string, a wide string or a stream.  A stream can take
   back only one character, so the readers never look further ahead.  */

#ifndef WASMOPT_RUNTIME_FORMATS_INPUT_H
#define WASMOPT_RUNTIME_FORMATS_INPUT_H

#include <stdio.h>
#include <wchar.h>
#include <wctype.h>

#include "runtime/formats/formats.h"

struct input
{
  const void *text;
  /* The character at AT, or EOF.  Null if TEXT is a narrow string.  */
  int (*fetch) (struct input *input);
  /* Positions: of the next character, of the first that may not be read, and
     of the end of the longest number so far.  Only their differences count. */
  size_t at, limit, accepted;
};

/* A narrow string ends with 0, and not with EOF.  */

INLINE int
peek_inline (struct input *input)
{
  return input->at == input->limit ? EOF
         : input->fetch            ? input->fetch (input)
                        : ((const unsigned char *) input->text)[input->at];
}

static inline int
fetch_wide (struct input *input)
{
  return ((const wchar_t *) input->text)[input->at];
}

/* TEXT, after any space that starts it.  */

INLINE struct input
wide_input (const wchar_t *text)
{
  struct input input
      = { .text = text, .fetch = fetch_wide, .limit = SIZE_MAX };
  while (iswspace (text[input.at]))
    input.at++;
  return input;
}

int __wasmopt_peek (struct input *input);

/* Step over the next character if it is C, or the capital of that letter.  */
bool __wasmopt_take (struct input *input, int c);

/* Step over any sign, and return whether it is a minus.  */
bool __wasmopt_take_sign (struct input *input);

void __wasmopt_skip_space (struct input *input);

INLINE bool
is_space (int c)
{
  return c == ' ' || (unsigned) c - '\t' <= '\r' - '\t';
}

/* At least 36 if C is neither a digit nor a letter.  */

INLINE unsigned
digit_value (int c)
{
  unsigned letter = to_lower (c) - 'a';
  return is_digit (c) ? (unsigned) c - '0' : letter < 26 ? letter + 10 : 36;
}

/* These read as much as could start a number, set INPUT->accepted if any of it
   is one, and set errno if that is out of range.  */

/* Bases that are 2 and 0, but allow "0b" first.  */
#define PREFIXED_BINARY 1
#define ANY_PREFIX 37

/* MOST is the greatest value of the type, which may be signed.  */
uint64_t __wasmopt_read_integer (struct input *input, unsigned base,
                                 uint64_t most, bool is_signed);
void __wasmopt_read_float (struct input *input,
                           const struct float_format *format,
                           union float_bits *result);

#endif
