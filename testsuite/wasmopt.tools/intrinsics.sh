# shellcheck shell=bash
# wasm_simd128.h in each dialect, and misused.  The suite `intrinsics` has the rest.

# simd FILE BODY: write a function of a vector V and an integer N.
simd () { printf '#include <wasm_simd128.h>\nint f (v128_t v, int n)\n{ %s }\n' "$2" > "$1"; }

test_header_suits_strict_dialects () {
  simd a.c 'return wasm_u32x4_extract_lane (wasm_i64x2_shuffle (v, v, 1, 2), 3) > 0 && n;'
  for dialect in '-std=c89' '-std=c17' '-xc++ -std=c++98' '-xc++ -std=c++20'; do
    # shellcheck disable=SC2086
    cc $dialect -pedantic -Wall -Wextra -Wconversion -c a.c
  done
}

test_lanes_must_be_constants_in_range () {
  for lane in n 4 -1; do
    simd a.c "return wasm_i32x4_extract_lane (v, $lane);"
    exits 1 'a.c:3:.*must be a constant from 0 to 3' wasm32-wasi-gcc -O2 -c a.c
    [ ! -e a.o ]
  done
}

test_intrinsics_need_simd () {
  simd a.c 'return wasm_i8x16_bitmask (v);'
  exits 1 'needs .*-msimd128' wasm32-wasi-gcc -mno-simd128 -c a.c
  has 'a.c:3' cat messages
  simd a.c 'return n;'
  cc -mno-simd128 -c a.c
}
