/* strtol, wcstol and their kin as C23 has them, which take "0b" for base 2.
   Our headers give them these names, as glibc's do.  They cannot call the
   reader in runtime/formats, which a link by wasm-ld does not have.  */

#ifndef WASMOPT_RUNTIME_RT_BINARY_PREFIX_H
#define WASMOPT_RUNTIME_RT_BINARY_PREFIX_H

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdbool.h>
#include <wchar.h>

/* A place in a narrow or a wide string.  */
struct cursor
{
  const void *text;
  bool is_wide;
  size_t at;
};

static wint_t
peek (const struct cursor *cursor)
{
  return cursor->is_wide ? ((const wint_t *) cursor->text)[cursor->at]
                         : ((const unsigned char *) cursor->text)[cursor->at];
}

static bool
is_at (const struct cursor *cursor, wint_t one, wint_t other)
{
  return peek (cursor) == one || peek (cursor) == other;
}

static bool
take (struct cursor *cursor, wint_t one, wint_t other)
{
  bool is_there = is_at (cursor, one, other);
  cursor->at += is_there;
  return is_there;
}

/* Step over a sign and the prefix, and return whether a digit follows them. */

static bool
take_prefix (struct cursor *cursor, int base, bool *is_negative)
{
  *is_negative = peek (cursor) == '-';
  take (cursor, '-', '+');
  return (base == 0 || base == 2) && take (cursor, '0', '0')
         && take (cursor, 'b', 'B') && is_at (cursor, '0', '1');
}

/* The least value of a signed type comes back as its magnitude, which converts
   to it.  */

static uintmax_t
read_binary (struct cursor *cursor, uintmax_t most, bool is_negative)
{
  uintmax_t value = 0;
  bool is_too_large = false;
  for (; is_at (cursor, '0', '1'); cursor->at++)
    {
      is_too_large |= value > most / 2;
      value = 2 * value + (peek (cursor) - '0');
    }
  if (!is_too_large && value <= most)
    return is_negative ? -value : value;
  errno = ERANGE;
  return most;
}

/* They are weak, as a program may define some of them itself.  */
#define READER(type, name, character, is_space, most, is_signed)              \
  __attribute__ ((weak))                                                      \
  type __isoc23_##name (const character *text, character **end, int base)     \
  {                                                                           \
    struct cursor cursor = { text, sizeof *text > 1, 0 };                     \
    while (is_space (peek (&cursor)))                                         \
      cursor.at++;                                                            \
    bool is_negative;                                                         \
    if (!take_prefix (&cursor, base, &is_negative))                           \
      return name (text, end, base);                                          \
    uintmax_t value = read_binary (                                           \
        &cursor, (uintmax_t) (most) + ((is_signed) && is_negative),           \
        is_negative);                                                         \
    if (end)                                                                  \
      *end = (character *) text + cursor.at;                                  \
    return (type) value;                                                      \
  }

#define READERS(stem, character, is_space)                                    \
  READER (long, stem##l, character, is_space, LONG_MAX, true)                 \
  READER (long long, stem##ll, character, is_space, LLONG_MAX, true)          \
  READER (intmax_t, stem##imax, character, is_space, INTMAX_MAX, true)        \
  READER (unsigned long, stem##ul, character, is_space, ULONG_MAX, false)     \
  READER (unsigned long long, stem##ull, character, is_space, ULLONG_MAX,     \
          false)                                                              \
  READER (uintmax_t, stem##umax, character, is_space, UINTMAX_MAX, false)

#endif
