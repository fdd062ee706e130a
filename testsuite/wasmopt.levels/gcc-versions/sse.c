/* Each GCC's headers of x86 intrinsics have builtins of their own.  */
/* { dg-options "-msse4.2 -msimd128" } */

#include <nmmintrin.h>

#include "check.h"

int
main (void)
{
  double two[] = { 2, 3 };
  __m128d x = _mm_loadh_pd (_mm_load_sd (escape (two)), two + 1);
  _mm_prefetch (two, _MM_HINT_NTA);
  CHECK (_mm_movemask_pd (_mm_cmplt_pd (x, _mm_set1_pd (2.5))) == 1);
#ifdef _CMP_NLE_US
  CHECK (_mm_movemask_pd (_mm_cmp_pd (x, _mm_set1_pd (2), _CMP_NLE_US)) == 2);
#endif
  CHECK (_mm_cvtsi128_si64 (_mm_cvttpd_epi32 (x)) == 0x300000002);
  CHECK (_mm_comieq_sd (x, _mm_set_sd (OPAQUE (__builtin_nan (""))))
         == (__GNUC__ < 13));
  __m128i text = _mm_loadu_si128 (escape ("name: value and more"));
  CHECK (_mm_cmpistri (_mm_cvtsi32_si128 (':'), text, 0) == 4);
  CHECK (~_mm_crc32_u8 (_mm_crc32_u64 (~0u, 0x3837363534333231), '9')
         == 0xe3069283);
}
