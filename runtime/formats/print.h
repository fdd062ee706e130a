/* The parts of printf.  */

#ifndef WASMOPT_RUNTIME_FORMATS_PRINT_H
#define WASMOPT_RUNTIME_FORMATS_PRINT_H

#include <stdarg.h>

#include "runtime/formats/formats.h"

struct output
{
  char *next;
  size_t room;
  /* Make more room, or return false if the rest is to be dropped.  Null does
     the second.  */
  bool (*drain) (struct output *output);
  /* What has been put, dropped or not.  */
  uint64_t total;
};

/* Each flag has the bit of its character.  */
#define FLAG(character) (1U << ((character) - ' '))

/* Where a width or a precision comes from, if not from the argument N$.  */
enum
{
  NEXT_ARGUMENT = 0,
  THE_FORMAT = -1
};

struct conversion
{
  unsigned flags;
  /* The precision is negative if there is none.  */
  int width, precision;
  int value_from, width_from, precision_from;
  enum size size;
  int letter;
};

/* Read the conversion that follows a '%' at TEXT, and return its end.  Null if
   a number in it is too large.  */
const char *__wasmopt_read_conversion (const char *text,
                                       struct conversion *conversion);

INLINE bool
is_floating (const struct conversion *conversion)
{
  int letter = to_lower (conversion->letter);
  return letter == 'a' || (letter >= 'e' && letter <= 'g');
}

void __wasmopt_put (struct output *output, const char *text, size_t length);

/* Put COUNT times CHARACTER, or nothing if that is negative.  */
void __wasmopt_repeat (struct output *output, char character, int count);

/* Begin a field that has PREFIX and then LENGTH more bytes.  The caller of the
   conversion pads it on the right.  */
void __wasmopt_begin_field (struct output *output,
                            const struct conversion *conversion,
                            uint32_t prefix, size_t length);

/* A prefix is up to three characters, packed from the lowest byte.  This one
   is a number's sign, or 0.  */

INLINE uint32_t
sign_for (const struct conversion *conversion, bool is_negative)
{
  return is_negative                      ? '-'
         : conversion->flags & FLAG ('+') ? '+'
         : conversion->flags & FLAG (' ') ? ' '
                                          : 0;
}

/* SIGN, and then "0x" in the case of LETTER.  */

INLINE uint32_t
hexadecimal_prefix (uint32_t sign, int letter)
{
  uint32_t prefix = '0' | ('X' | (letter & ('a' - 'A'))) << 8;
  return sign ? sign | prefix << 8 : prefix;
}

INLINE char
digit_for (unsigned value, int letter)
{
  return (char) (value < 10 ? '0' + value
                            : ('A' - 10 + value) | (letter & ('a' - 'A')));
}

/* Write VALUE with at least LEAST digits before END, and return their start.
 */
char *__wasmopt_write_decimal (char *end, uint32_t value, int least);

/* Return the count of bytes, or -1 with errno set.  */
int __wasmopt_print (struct output *output, const char *format,
                     va_list arguments);

/* These take their argument from *ARGUMENTS.  */
OPTIONAL void __wasmopt_print_float (struct output *output,
                                     struct conversion *conversion,
                                     va_list *arguments);
/* For %ls, %lc and %m.  Return false, with errno set, if it fails.  */
OPTIONAL bool __wasmopt_print_rare (struct output *output,
                                    struct conversion *conversion,
                                    va_list *arguments);

/* Step *ARGUMENTS, which are all those of FORMAT, to the one at POSITION.  */
OPTIONAL void __wasmopt_seek_argument (const char *format, int position,
                                       va_list *arguments);

#endif
