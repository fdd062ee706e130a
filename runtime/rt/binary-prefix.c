/* strtol and its kin as C23 has them, which take "0b" for base 2.  Our headers
   give them these names, as glibc's do.  They cannot call the reader in
   runtime/formats, which a link by wasm-ld does not have.  */

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>

/* The digits after such a prefix in TEXT, or null.  */

static const char *
binary_digits (const char *text, int base, bool *is_negative)
{
  while (isspace ((unsigned char) *text))
    text++;
  *is_negative = *text == '-';
  text += *is_negative || *text == '+';
  return (base == 0 || base == 2) && text[0] == '0' && tolower (text[1]) == 'b'
                 && (text[2] == '0' || text[2] == '1')
             ? text + 2
             : NULL;
}

/* The least value of a signed type comes back as its magnitude, which converts
   to it.  */

static uintmax_t
read_binary (const char *digits, char **end, uintmax_t most, bool is_negative)
{
  uintmax_t value = 0;
  bool is_too_large = false;
  for (; *digits == '0' || *digits == '1'; digits++)
    {
      is_too_large |= value > most / 2;
      value = 2 * value + (*digits - '0');
    }
  if (end)
    *end = (char *) digits;
  if (!is_too_large && value <= most)
    return is_negative ? -value : value;
  errno = ERANGE;
  return most;
}

#define READER(type, name, most, is_signed)                                   \
  type __isoc23_##name (const char *text, char **end, int base)               \
  {                                                                           \
    bool is_negative;                                                         \
    const char *digits = binary_digits (text, base, &is_negative);            \
    if (!digits)                                                              \
      return name (text, end, base);                                          \
    return (type) read_binary (                                               \
        digits, end, (uintmax_t) (most) + ((is_signed) && is_negative),       \
        is_negative);                                                         \
  }

READER (long, strtol, LONG_MAX, true)
READER (long long, strtoll, LLONG_MAX, true)
READER (intmax_t, strtoimax, INTMAX_MAX, true)
READER (unsigned long, strtoul, ULONG_MAX, false)
READER (unsigned long long, strtoull, ULLONG_MAX, false)
READER (uintmax_t, strtoumax, UINTMAX_MAX, false)
