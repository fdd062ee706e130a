/* fmod by integer division, at least eleven bits at a time.  */

#include <math.h>
#include <stdint.h>

union bits
{
  double value;
  uint64_t word;
};

/* X, which is finite, is the result times 2 to the power *EXPONENT - 1075.  */

static inline uint64_t
significand_of (double x, int *exponent)
{
  uint64_t word = (union bits){ fabs (x) }.word;
  *exponent = word >> 52 ? (int) (word >> 52) : 1;
  return word - ((uint64_t) (*exponent - 1) << 52);
}

static double
modulus (double x, double y)
{
  if (fabs (x) < fabs (y))
    return x;
  if (!isfinite (x) || !(fabs (y) > 0))
    return x * y / (x * y);
  int high, low;
  uint64_t rest = significand_of (x, &high),
           divisor = significand_of (y, &low);
  int gap = high - low, zeros = __builtin_ctzll (divisor);
  zeros = zeros < gap ? zeros : gap;
  divisor >>= zeros;
  gap -= zeros;
  low += zeros;
  do
    {
      int step = __builtin_clzll (rest | 1);
      step = step < gap ? step : gap;
      rest = (rest << step) % divisor;
      gap -= step;
    }
  while (gap);
  double unit = (union bits){ .word = low > 52 ? (uint64_t) (low - 52) << 52
                                               : (uint64_t) 1 << (low - 1) }
                    .value;
  return copysign ((double) (int64_t) rest * unit, x);
}

__attribute__ ((weak)) double
fmod (double x, double y)
{
  return modulus (x, y);
}

__attribute__ ((weak)) float
fmodf (float x, float y)
{
  return (float) modulus (x, y);
}
