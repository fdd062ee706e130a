#include "runtime/fortran/rounding.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough to write any long double exactly.  */
#define MOST_DIGITS 11600

/* 0.DIGITS times 10 to the EXPONENT.  A point may stand among the digits, of
   which the first is not 0.  Zero has none.  */
struct decimal
{
  const char *digits;
  long long exponent;
};

static struct decimal
parse (const char *text)
{
  text += strspn (text, " +-");
  const char *point = text + strspn (text, "0123456789");
  const char *first = text + strspn (text, "0.");
  const char *end = text + strspn (text, "0123456789.");
  long exponent = tolower (*end) == 'e' ? strtol (end + 1, NULL, 10) : 0;
  return (struct decimal){ first, (long long) exponent + (point - first)
                                      + (first > point) };
}

static bool
has_digits (struct decimal number)
{
  return isdigit (*number.digits);
}

static int
take_digit (struct decimal *number)
{
  int digit = has_digits (*number) ? *number->digits++ - '0' : 0;
  number->digits += *number->digits == '.';
  return digit;
}

/* Positive if A is greater than B, and negative if it is less.  */

static int
compare (struct decimal a, struct decimal b)
{
  if (!has_digits (a) || !has_digits (b))
    return has_digits (a) - has_digits (b);
  if (a.exponent != b.exponent)
    return a.exponent > b.exponent ? 1 : -1;
  int difference = 0;
  while (difference == 0 && (has_digits (a) || has_digits (b)))
    difference = take_digit (&a) - take_digit (&b);
  return difference;
}

/* Likewise for the magnitudes of WRITTEN and NEAREST.  */

static int
excess_of (struct decimal written, long double nearest)
{
  if (!isfinite (nearest))
    return -has_digits (written);
  char exact[MOST_DIGITS + sizeof "-0.e-9999"];
  snprintf (exact, sizeof exact, "%.*Le", MOST_DIGITS, nearest);
  return compare (written, parse (exact));
}

long double
__wasmopt_rounding_target (const char *text, long double nearest,
                           int direction)
{
  int excess = excess_of (parse (text), nearest);
  bool goes_outwards = signbit (nearest) ? direction < 0 : direction > 0;
  if (excess > 0 && goes_outwards)
    return copysignl (INFINITY, nearest);
  return excess < 0 && !goes_outwards ? 0 : nearest;
}
