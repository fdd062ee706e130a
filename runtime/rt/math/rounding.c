/* round and modf, from WebAssembly's instruction that truncates.  */

#include <math.h>

/* A half itself would carry up the number just below a half.  */

__attribute__ ((weak)) double
round (double x)
{
  return trunc (x + copysign (0x1.fffffffffffffp-2, x));
}

__attribute__ ((weak)) float
roundf (float x)
{
  return truncf (x + copysignf (0x1.fffffep-2F, x));
}

__attribute__ ((weak)) double
modf (double x, double *whole)
{
  *whole = trunc (x);
  return copysign (isinf (x) ? 0 : x - trunc (x), x);
}

__attribute__ ((weak)) float
modff (float x, float *whole)
{
  *whole = truncf (x);
  return copysignf (isinf (x) ? 0 : x - truncf (x), x);
}
