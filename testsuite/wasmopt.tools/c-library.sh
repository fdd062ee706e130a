# shellcheck shell=bash
# The parts of libc that we replace, beside the host's glibc.  For a longer
# sweep, set WASMOPT_CASES.

sources=${BASH_SOURCE[0]%/*}/c-library
cases=${WASMOPT_CASES-3000}

build_both () {
  cc -O1 -w -fno-builtin "$sources/$1.c"
  gcc -O1 -w -fno-builtin "$sources/$1.c" -lm -o native
}

agrees () {
  build_both "$1"
  wasmopt run a.out "$cases" > found
  ./native "$cases" > expected < /dev/null
  diff -a expected found > differences || die "$(head -n 20 differences)"
}

test_printing () { agrees printing; }
test_reading () { agrees reading; }
test_sorting () { agrees sorting; }

test_maths () {
  build_both maths
  wasmopt run a.out "$cases" | ./native "$cases"
}

# The arrays are sized by formulas, and a small excess shows in no result.
test_conversions_stay_within_their_arrays () {
  local top=$sources/../../..
  cc -O1 -fno-builtin -fsanitize=address -D_GNU_SOURCE -I"$top" "$sources/longest.c" \
    "$top"/runtime/formats/{natural,print-float,read-float}.c
  wasmopt run a.out
}
