# shellcheck shell=bash
# The options for x86's intrinsics, and what those become.

# defines MACROS OPTION...: of the macros for x86, the options define just these.
defines () {
  wasm32-wasi-gcc "${@:2}" -dM -E -x c /dev/null > macros
  prints "$1" xargs < <(grep -oE '__(S+E|MMX|x86)\w*' macros | LC_ALL=C sort)
}

test_each_set_includes_those_before () {
  defines ''
  defines '__SSE2__ __SSE__' -msse2 -msse -mfpmath=sse -mno-avx
  defines '__SSE2__ __SSE3__ __SSE4_1__ __SSE4_2__ __SSE__ __SSSE3__' -msse4
  defines '__SSE2__ __SSE3__ __SSE__' -msse4.1 -mno-ssse3
  defines __SSE__ -U__SSE2__ -msse2
  defines '' -msse3 -mno-sse
  exits 1 "'-msse2' needs SIMD128" wasm32-wasi-gcc -msse2 -mno-simd128 -E -x c /dev/null
}

test_the_headers_suit_every_dialect () {
  printf '#include <%s.h>\n' iso646 x86intrin wasm_simd128 stdlib > a.c
  echo 'int f (__m128i a) { return _mm_extract_epi16 (_mm_slli_si128 (a, 2), 1); }' >> a.c
  cc -msse -Wall -Wextra -std=c89 -pedantic -c a.c
  cc -msse4.2 -Wall -Wextra -O2 -x c++ -c a.c
  sed -i /wasm_simd128/d a.c
  cc -msse2 -Wall -Wextra -x c++ -std=c++98 -pedantic -c a.c
}

test_what_we_lack_is_refused () {
  local body
  for body in '_MM_SET_FLUSH_ZERO_MODE (_MM_FLUSH_ZERO_ON);' '_mm_mwait (0, 0);'; do
    printf '#include <pmmintrin.h>\nvoid f (void) { %s }\n' "$body" > a.c
    exits 1 'a.c:2' wasm32-wasi-gcc -O2 -msse3 -c a.c
    has 'sorry.*x86 builtin' cat messages
    test ! -e a.o
  done
  echo '__attribute__ ((target ("sse2,avx"))) void f (void) { }' > a.c
  exits 1 'sorry.*x86.*target' wasm32-wasi-gcc -msse2 -c a.c
}

test_immediates_fold () {
  cat > a.c <<'EOF'
#include <smmintrin.h>
__m128i f (__m128i a, __m128i b)
{
  a = _mm_adds_epu8 (_mm_alignr_epi8 (a, b, 3), _mm_blend_epi16 (a, b, 0x35));
  return _mm_srai_epi16 (_mm_packus_epi16 (_mm_shuffle_epi32 (a, 0x1b), b), 3);
}
EOF
  cc -O2 -msse4.1 -S a.c
  prints 'shuffle shuffle add_sat_u shuffle narrow_i16x8_u shr_s' \
    xargs < <(grep -oP '(x\d+|v128)\.\K\w+' a.s)
}

test_objects_with_and_without_optimise_together () {
  echo '#include <nmmintrin.h>
        unsigned sum (int x) { return _mm_crc32_u8 (0, x); }' > sum.c
  program main.c 'unsigned sum (int); printf ("%x", sum (argc));'
  cc -O2 -flto -msse4.2 -c sum.c
  cc -O2 -flto main.c sum.o
  prints f26b8303 wasmopt run a.out
}
