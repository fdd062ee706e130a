/* The one conversion to _Float16 that compiler-rt lacks.  */

#include <stdint.h>
#include <string.h>

#ifdef __FLT16_MAX__

_Float16 __trunctfhf2 (long double number);

/* Rounding twice could land on a tie that the number was not on.  An inexact
   double is therefore made odd first, on the number's own side.  */

_Float16
__trunctfhf2 (long double number)
{
  double nearest = (double) number;
  uint64_t bits;
  memcpy (&bits, &nearest, sizeof bits);
  if (__builtin_isfinite (nearest) && nearest != number && !(bits & 1))
    bits += __builtin_fabs (nearest) < __builtin_fabsl (number) ? 1 : -1;
  memcpy (&nearest, &bits, sizeof bits);
  return (_Float16) nearest;
}

#endif
