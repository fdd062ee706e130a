# shellcheck shell=bash
# Parts of C that take several commands to test, or a program that fails.

test_every_form_of_main () {
  local form
  for form in 'int main (void) { return 3; }' 'int main () { return 3; }' \
    'void exit (int); void main (void) { exit (3); }' \
    'int main (int count) { return count + 1; }' \
    'long long main (int count, char **words) { return words[1][0] - 48; }' \
    'int main (count, words) int count; char **words; { return words[1][0] - 48; }' \
    'int main (int count, char **words, char **names)
       { while (__builtin_strcmp (*names, "ANSWER=3")) names++; return 3; }' \
    'int main (int count, char **words) { return count ? main (0, 0) + 1 : 2; }' \
    'int other (void) { return 3; } int main (void) __attribute__ ((alias ("other")));' \
    '__attribute__ ((weak)) int main (void) { return 3; }'; do
    echo "$form" > main.c
    cc -w main.c
    status=0
    ANSWER=3 wasmopt run a.out 3 || status=$?
    [ $status = 3 ] || die "status $status from: $form"
  done
}

test_main_in_an_archive () {
  echo 'int puts (const char *); int main (void) { puts ("found"); }' > main.c
  echo 'int other;' > other.c
  cc -c main.c
  wasm32-wasi-ar rc libmain.a main.o
  cc other.c libmain.a
  prints found wasmopt run a.out
}

test_imports_and_exports () {
  cat > library.c <<'EOF'
__attribute__ ((import_module ("host"), import_name ("add"))) int sum (int, int);
__attribute__ ((import_module ("host"))) double half (double);
__attribute__ ((import_name ("base"))) int start (void);
static int scale;
__attribute__ ((constructor)) static void set_up (void) { scale = start (); }
__attribute__ ((export_name ("run"))) static double compute (int x)
{
  double (*volatile pointer) (double) = half;
  return pointer (sum (x, scale));
}
EOF
  cc -O2 -mexec-model=reactor library.c
  prints 21.5 node -e '
    const module = new WebAssembly.Module (fs.readFileSync ("a.out"));
    const { exports } = new WebAssembly.Instance (module, {
      host: { add: (a, b) => a + b, half: x => x / 2 }, env: { base: () => 40 } });
    exports._initialize ();
    console.log (exports.run (3));'
}

test_trapv () {
  cat > trapv.c <<'EOF'
#include <limits.h>
#include <stdlib.h>
typedef int lanes __attribute__ ((vector_size (16)));
int main (int argc, char **argv)
{
  volatile int most = INT_MAX - 1, least = INT_MIN + 1, over = atoi (argv[2]);
  volatile long long half = LLONG_MAX / 2 + over, wide;
  volatile __int128 huge = ((__int128) 1 << 126) - 1 + over;
  volatile lanes vector = { 0, 0, most + over };
  switch (atoi (argv[1]))
    {
    case 0: most += 1 + over; break;
    case 1: least -= 1 + over; break;
    case 2: least = -(volatile int) { least - over }; break;
    case 3: least = abs (least - over); break;
    case 4: wide = half * 2; break;
    case 5: huge += huge; break;
    case 6: vector += 1; break;
    }
}
EOF
  for level in -O0 -O2; do
    cc $level -ftrapv trapv.c
    for operation in {0..6}; do
      prints '' wasmopt run a.out "$operation" 0
      exits 134 abort wasmopt run a.out "$operation" 1
    done
  done
}

test_stack_protector () {
  cat > smash.c <<'EOF'
#include <stdlib.h>
#include <string.h>
__attribute__ ((noipa)) void fill (char *bytes, int count) { memset (bytes, 1, count); }
__attribute__ ((noipa)) void victim (int count) { char bytes[24]; fill (bytes, count); }
int main (int argc, char **argv) { char room[64]; fill (room, 1); victim (atoi (argv[1])); }
EOF
  for flag in -fstack-protector{,-strong,-all}; do
    cc -O2 "$flag" smash.c
    prints '' wasmopt run a.out 24
    exits 134 'stack smashing' wasmopt run a.out 32
  done
  cc -O2 -fstack-protector-explicit smash.c
  prints '' wasmopt run a.out 32
}

test_precompiled_header () {
  cat > all.h <<'EOF'
#include <stdarg.h>
#include <stdio.h>
#include <wchar.h>
static const char word[] = "kept";
static void say (const char *format, ...)
{ va_list list; va_start (list, format); vprintf (format, list); va_end (list); }
EOF
  echo '#include "all.h"
    int main (void) { say ("%s %zu", word, wcslen (L"ab")); }' > main.c
  cc -O2 all.h
  echo '#error the precompiled header was not used' > all.h
  cc -O2 -Wall -Winvalid-pch main.c
  prints 'kept 2' wasmopt run a.out
}

# The code and data of an object, without their places in the file.
loaded_part () {
  local section
  for section in Code Data; do
    wasm-objdump -s -j $section "$1" | sed -n 's/^[0-9a-f]\{7\}://p' | grep . || return
  done
}

test_debug_options_change_no_code () {
  program main.c 'int total = 0;
    for (int i = 0; i < argc; i++) { int size = strlen (argv[i]); total += size; }
    printf ("%d\n", total);'
  cc -O2 -c main.c -o plain.o
  loaded_part plain.o > plain.txt
  for flag in -g -g3 -gdwarf-4 -ggdb '-g -fvar-tracking-assignments' -gctf -gbtf; do
    # shellcheck disable=SC2086
    cc -O2 $flag -c main.c
    loaded_part main.o | cmp - plain.txt
  done
  cc -Og -g main.c
  prints 8 wasmopt run a.out abc
}

test_gimple_may_start_with_a_pass_that_does_not_run () {
  echo 'int __GIMPLE (ssa, startwith ("dom")) seven () { __BB(2): return 7; }
    int main (void) { return seven () != 7; }' > a.c
  cc -fgimple a.c
  prints '' wasmopt run a.out
}

test_a_function_in_rtl_is_refused () {
  echo 'void __RTL (startwith ("final")) f (void) {
    (function "f" (insn-chain
    (block 2 (edge-from entry (flags "FALLTHRU")) (cnote 3 [bb 2] NOTE_INSN_BASIC_BLOCK)
      (edge-to exit (flags "FALLTHRU"))))
    )
    }' > a.c
  exits 1 'a.c:1:.*a function in RTL cannot' wasm32-wasi-gcc -c a.c
  [ ! -e a.o ]
}

test_a_checking_builtin_may_leave_by_builtin_longjmp () {
  echo 'void *place[5]; char room[4]; volatile unsigned size = 5;
    __attribute__ ((noipa)) void *__memset_chk (void *to, int c, __SIZE_TYPE__ n,
      __SIZE_TYPE__ most) { __builtin_longjmp (place, 1); }
    int main (void) { if (__builtin_setjmp (place)) return 0;
      __builtin___memset_chk (room, 1, size, sizeof room); return 1; }' > a.c
  cc -O2 a.c
  prints '' wasmopt run a.out
}

test_fast_math_folds_comparisons_of_roots () {
  echo 'void missing (void); volatile double x;
    int main (void) { double y = x; if ((__builtin_sqrt (y) > 0) != (y > 0)) missing (); }' > a.c
  cc -O2 -ffast-math a.c
}
