/* What -ffast-math and the simd attribute lead to on x86 needs none of its
   instructions or vector libraries here.  */
/* { dg-options "-O3 -ffast-math" } */

#include "check.h"
#include <math.h>

__attribute__ ((simd, const)) float expf (float);
__attribute__ ((simd, const, noinline)) float square (float x) { return x * x; }

APART static float reciprocal_root (float x) { return 1 / sqrtf (x); }

APART static float
kernel (float *restrict out, int *restrict whole, const float *in)
{
  float least = in[0];
  for (int i = 0; i < 64; i++)
    out[i] = square (in[i]) / sqrtf (in[i]);
  for (int i = 0; i < 64; i++)
    whole[i] = (int) floorf (in[i] / 2) + (int) roundf (in[i] / 4);
  for (int i = 0; i < 64; i++)
    least = fminf (least, -in[i]);
  return least;
}

APART static void
exponentials (float *restrict out, const float *in)
{
  for (int i = 0; i < 64; i++)
    out[i] = expf (-in[i]);
}

int
main (void)
{
  float in[64], out[64];
  int whole[64];
  for (int i = 0; i < 64; i++)
    in[i] = (i + 1) * (i + 1);
  CHECK (reciprocal_root (16) == 0.25 && kernel (out, whole, in) == -4096);
  for (int n = 1; n <= 64; n++)
    CHECK (fabs (out[n - 1] / (n * n * n) - 1) < 1e-6
           && whole[n - 1] == n * n / 2 + n * n / 4);
  exponentials (out, in);
  CHECK (fabs (out[0] - 0.3678794) < 1e-6 && out[63] == 0);
}
