/* Checking the functions that read a number from a string, or store part of
   one.  */

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "runtime/sanitizers/address/address.h"

#define CONVERSION(type, name, call, ...)                                     \
  type CHECKED (name) (const char *text, ##__VA_ARGS__)                       \
  {                                                                           \
    check_text (OWN_NAME, text, options.checks_whole_strings ? SIZE_MAX : 1); \
    char *stop;                                                               \
    type result = call;                                                       \
    READS (text, stop - text + 1);                                            \
    KEEP_END;                                                                 \
    return result;                                                            \
  }

#define KEEP_END (void) 0

CONVERSION (int, atoi, strtol (text, &stop, 10))
CONVERSION (long, atol, strtol (text, &stop, 10))
CONVERSION (long long, atoll, strtoll (text, &stop, 10))
CONVERSION (double, atof, strtod (text, &stop))

#undef KEEP_END
#define KEEP_END (end ? WRITES (end, sizeof *end), *end = stop : NULL)

/* With a bad base, the function may not say where it stopped.  */
#define IN_BASE(type, name)                                                   \
  CONVERSION (type, name, (stop = (char *) text, name (text, &stop, base)),   \
              char **end, int base)
#define INTEGER(type, name)                                                   \
  __typeof__ (name) __isoc23_##name;                                          \
  IN_BASE (type, name)                                                        \
  IN_BASE (type, __isoc23_##name)
#define FLOAT(type, name)                                                     \
  CONVERSION (type, name, name (text, &stop), char **end)

INTEGER (long, strtol)
INTEGER (long long, strtoll)
INTEGER (intmax_t, strtoimax)
INTEGER (unsigned long, strtoul)
INTEGER (unsigned long long, strtoull)
INTEGER (uintmax_t, strtoumax)
FLOAT (float, strtof)
FLOAT (double, strtod)
FLOAT (long double, strtold)

#define PARTS(type, suffix)                                                   \
  CHECK (type, frexp##suffix, (type number, int *exponent),                   \
         (number, exponent), SETS (exponent))                                 \
  CHECK (type, modf##suffix, (type number, type * whole), (number, whole),    \
         SETS (whole))

PARTS (float, f)
PARTS (double, )
PARTS (long double, l)
