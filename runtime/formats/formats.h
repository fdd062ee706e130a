/* What printing and scanning share: the sizes of arguments, and the layouts of
   floating-point numbers.  */

#ifndef WASMOPT_RUNTIME_FORMATS_FORMATS_H
#define WASMOPT_RUNTIME_FORMATS_FORMATS_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Marks what replaces a function of libc.  */
#define OFFERED __attribute__ ((weak))

/* Marks a part that the link loads only if some format may ask for it.
   link/libraries.c lists them.  */
#define OPTIONAL __attribute__ ((weak))

#define INLINE __attribute__ ((always_inline)) static inline

INLINE bool
is_digit (int c)
{
  return (unsigned) c - '0' < 10;
}

INLINE int
to_lower (int letter)
{
  return letter | ('a' - 'A');
}

/* Read digits at *TEXT.  A number above INT_MAX comes back as -1.  */

static inline int
read_count (const char **text)
{
  int count = 0;
  for (; is_digit (**text); ++*text)
    {
      uint64_t next = (uint64_t) (unsigned) count * 10 + (**text - '0');
      count = next > INT_MAX ? -1 : (int) next;
    }
  return count;
}

/* Read the N$ at *TEXT and return N, or 0 if there is none.  The limit is
   glibc's NL_ARGMAX.  */

static inline int
read_position (const char **text)
{
  const char *next = *text;
  int position = read_count (&next);
  if (*next != '$' || position <= 0 || position > 4096)
    return 0;
  *text = next + 1;
  return position;
}

/* What a length modifier says.  An integer has 1 << size bytes, but for LONG,
   which is the size of PLAIN.  */
enum size
{
  CHAR,
  SHORT,
  PLAIN,
  LONG_LONG, /* Or long double.  */
  LONG       /* Or double, for scanf; or wide.  */
};

static inline enum size
read_size (const char **text)
{
  char letter = *(*text)++;
  bool is_double = (letter == 'h' || letter == 'l') && **text == letter;
  *text += is_double;
  if (letter == 'h')
    return is_double ? CHAR : SHORT;
  if (is_double || letter == 'L' || letter == 'q' || letter == 'j')
    return LONG_LONG;
  if (letter == 'l' || to_lower (letter) == 'z' || letter == 't')
    return LONG;
  --*text;
  return PLAIN;
}

static inline void
store_integer (void *place, enum size size, uint64_t value)
{
  for (unsigned i = 0; i < 1U << (size == LONG ? PLAIN : size); i++)
    ((unsigned char *) place)[i] = value >> 8 * i;
}

/* The bits of a float, a double or a long double, lowest word first.  */
union float_bits
{
  uint32_t words[4];
  float narrow;
  double plain;
  long double wide;
};

struct float_format
{
  /* The index of the word that has the sign, the exponent, and this many bits
     of the fraction.  */
  uint8_t top, top_bits;
  /* The greatest power of ten that is exact, where doubles can compute.  */
  int8_t exact_power;
  uint16_t bias;
  /* No number half-way between two others has more digits than this.  */
  uint16_t digits;
};

extern const struct float_format __wasmopt_float_formats[3];

#define FLOAT (&__wasmopt_float_formats[0])
#define DOUBLE (&__wasmopt_float_formats[1])
#define LONG_DOUBLE (&__wasmopt_float_formats[2])

INLINE int
fraction_bits (const struct float_format *format)
{
  return 32 * format->top + format->top_bits;
}

/* The top word of infinity.  */

INLINE uint32_t
infinity_of (const struct float_format *format)
{
  return (2U * format->bias + 1) << format->top_bits;
}

#endif
