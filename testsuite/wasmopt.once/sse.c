/* What the comparison with the processor, in drivers/sse.py, cannot check.  */
/* { dg-options "-O2 -msse2 -Wall -Wextra" } */

#include <immintrin.h>
#include <math.h>

#include "check.h"

#if !defined __SSE__ || !defined __SSE2__ || defined __SSE3__                 \
    || defined __x86_64__
#error the macros do not follow the option
#endif

/* A later set needs no option, and may be asked for as on x86.  */
__attribute__ ((target ("ssse3,sse4.1"))) APART static int
last_of_reversed (__m128i bytes)
{
  return _mm_extract_epi8 (_mm_shuffle_epi8 (bytes, _mm_set1_epi8 (0)), 15);
}

static float
estimate (float x, int of_root)
{
  __m128 all = _mm_set1_ps (OPAQUE (x)), one = _mm_set_ps (1, 2, 3, x);
  all = of_root ? _mm_rsqrt_ps (all) : _mm_rcp_ps (all);
  one = of_root ? _mm_rsqrt_ss (one) : _mm_rcp_ss (one);
  CHECK (one[0] == all[3] && one[1] == 3 && one[3] == 1);
  return one[0];
}

int
main (void)
{
  CHECK (last_of_reversed (_mm_cvtsi32_si128 (7)) == 7);

  for (float x = 0x1p-126f; x < 0x1p125f; x *= 1.7f)
    {
      CHECK (fabs (estimate (x, 0) * (double) x - 1) < 0x1p-22);
      CHECK (fabs (estimate (x, 1) * sqrt (x) - 1) < 0x1p-22);
    }
  CHECK (estimate (-0x1p-127f, 0) == -INFINITY && estimate (0x1p127f, 0) == 0);
  CHECK (estimate (-0x1p-127f, 1) == -INFINITY && estimate (INFINITY, 1) == 0);

  CHECK (_MM_GET_ROUNDING_MODE () == _MM_ROUND_NEAREST);
  CHECK (_MM_GET_FLUSH_ZERO_MODE () == _MM_FLUSH_ZERO_OFF);
  char *aligned = _mm_malloc (1, 256);
  CHECK ((uintptr_t) escape (aligned) % 256 == 0);
  _mm_prefetch (aligned++, _MM_HINT_T0);
  _mm_free (aligned - 1);
}
