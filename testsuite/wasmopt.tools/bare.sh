# shellcheck shell=bash
# The x86-64 code that gcc -fplugin=wasmopt.so makes by way of the graph.

plugin=("-fplugin=$WASMOPT_BUILD/lib/wasmopt/wasmopt.so" -fchecking
  -fplugin-arg-wasmopt-{verify,no-wasm})

# GCC is told to leave these to us.
unaided=(-O1 -fno-{thread-jumps,tree-dominator-opts,tree-fre,tree-pre}
  -fno-{ssa-phiopt,tree-sra,tree-forwprop})

# through COMPILER ARGUMENT...: compile, with no function left to GCC.
through () {
  "$1" "${plugin[@]}" -fplugin-arg-wasmopt-stats "${@:2}" 2> stats \
    || die "$(cat stats)"
  has 'functions: [1-9][0-9]* through the graph, 0 with GCC' cat stats
}

# gives TEXT COMPILER ARGUMENT...: the program prints TEXT, at three levels.
gives () {
  for level in -O0 -O2 "${unaided[*]}"; do
    # shellcheck disable=SC2086 # A level may be several options.
    through "${@:2}" $level
    prints "$1" ./a.out
  done
}

test_the_passes_shape_the_code () {
  echo 'void dead (void), left (void);
    void f (int x) { if (x > 10) { left (); if (x < 5) dead (); } }' > test.c
  through gcc "${unaided[@]}" -S test.c
  lacks dead cat test.s
  through gcc "${unaided[@]}" -S test.c -fplugin-arg-wasmopt-disable=thread-jumps
  has 'call.dead' cat test.s
}

test_functions_named_like_the_graphs_own_calls () {
  cat > test.c <<'END'
#include <stdio.h>
#define APART __attribute__ ((noipa))
APART void copy (char *to, const char *from) { *to = *from; }
APART int nop_expr (char c) { return c + 1; }
APART int indirect (int (*f) (char), char c) { return f (c); }
char kept, carried = 'a';
int main (void)
{
  copy (&kept, &carried);
  printf ("%c%c%c\n", kept, nop_expr (kept), indirect (nop_expr, kept + 1));
}
END
  gives abc gcc test.c
}

test_reasons_to_stay_with_gcc () {
  cat > test.c <<'END'
#include <setjmp.h>
jmp_buf place;
void assembles (void) { asm ("nop"); }
int returns_twice (void) { return setjmp (place); }
void labelled (void **out) { static void *at = &&here; here: *out = at; }
int main (void) { return returns_twice (); }
END
  prints '' gcc "${plugin[@]}" -O2 test.c
  ./a.out
  for option in -fopt-info{,-missed,-all} -fplugin-arg-wasmopt-stats; do
    gcc "${plugin[@]}" -O2 "$option" test.c 2> remarks
    [ "$(grep -c 'stays with GCC' remarks)" = 3 ]
    has 'assembles stays with GCC: it has inline assembly' cat remarks
    has 'returns_twice stays with GCC: it calls setjmp' cat remarks
    has 'labelled stays with GCC: it takes the address of a label' cat remarks
  done
  has 'functions: 1 through the graph, 3 with GCC' cat remarks
}

test_dumps () {
  hello
  through gcc -O2 hello.c -c -fplugin-arg-wasmopt-dump
  has 'call @kept.*puts' cat hello.c.main.00-start.graph
  wasmopt verify hello.c.main.00-start.graph
  has 'call @kept.puts' cat hello.c.main.html
}

test_threads_atomics_and_shared_libraries () {
  cat > count.c <<'END'
_Atomic long total;
static __thread int own[4];
struct { char a; int bits : 7; char b; } shared;
void *count (void *which)
{
  for (int i = 0; i < 200000; i++)
    {
      own[i & 3]++;
      total++;
      if (which)
        shared.bits = i;
      else
        ++*(volatile char *) &shared.b;
      __atomic_signal_fence (__ATOMIC_SEQ_CST);
    }
  return (void *) (long) own[1];
}
int neighbour (void) { return shared.b; }
END
  program main.c 'extern _Atomic long total;
    void *count (void *), *result;
    int neighbour (void);
    pthread_t other;
    pthread_create (&other, 0, count, argv);
    count (0);
    pthread_join (other, &result);
    printf ("%ld %ld %d\n", total, (long) result, neighbour ());'
  through gcc -O2 -fPIC -shared count.c -o libcount.so
  gives '400000 50000 64' gcc -include pthread.h main.c ./libcount.so
  gives '400000 50000 64' gcc -include pthread.h main.c count.c -static
}

test_exceptions () {
  cat > test.cc <<'END'
#include <csignal>
#include <cstdio>
struct guard { int n; ~guard () { std::printf ("~%d ", n); } };
[[gnu::noipa]] void risk (int n) { if (n > 1) throw n; if (n) throw "text"; }
[[gnu::noipa]] int read (int *p) { guard g = { 9 }; return *p; }
int main ()
{
  for (int i = 0, step = 0; i < 3; i++)
    try { guard g = { i }; step++; risk (i & 1); step += 10; risk (i & 2); }
    catch (int n) { std::printf ("int %d %d ", n, step); }
    catch (...) { std::printf ("other %d ", step); }
  std::signal (SIGSEGV, [] (int) { throw 1.5; });
  try { return read (nullptr); } catch (double) { std::puts ("fault"); }
}
END
  gives '~0 ~1 other 12 ~2 int 2 23 ~9 fault' g++ -fnon-call-exceptions test.cc
}

test_the_float_environment () {
  program test.c 'struct { double x; } zero = { 0 }, three = { 3 };
    volatile double sink, nan = __builtin_nan ("");
    volatile int truth;
    feclearexcept (FE_ALL_EXCEPT);
    truth = __builtin_isless (nan, sink);
    printf ("%d ", !!fetestexcept (FE_INVALID));
    zero.x = 0;
    sink = 1 / zero.x;
    printf ("%d ", !!fetestexcept (FE_DIVBYZERO));
    fesetround (FE_UPWARD);
    three.x = 3;
    sink = 1 / three.x;
    printf ("%a\n", sink);'
  gives '0 1 0x1.5555555555556p-2' gcc -include fenv.h test.c -lm -frounding-math
  through gcc -include fenv.h test.c -lm "${unaided[@]}"
  has '^0 1 ' ./a.out
}

test_values_that_the_graph_carries () {
  cat > test.c <<'END'
#include <stdarg.h>
#include <stdio.h>
typedef float wide __attribute__ ((vector_size (32)));
__attribute__ ((noipa)) long double sum (int count, ...)
{
  va_list list;
  long double total = 1;
  va_start (list, count);
  while (count--)
    total += va_arg (list, long double);
  va_end (list);
  return total;
}
int main (int argc, char **argv)
{
  wide lanes = { 1, 2, 3, 4, 5, 6, 7, 8 };
  __int128 big = 1;
  _Complex double turn = 1;
  for (int i = 0; i < argc + 2; i++)
    lanes += lanes, big *= 1L << 40, turn *= 1i;
  printf ("%La %g %ld %g\n", sum (1, 0x1p-63L), lanes[7], (long) (big >> 118),
          __imag__ turn);
}
END
  gives '0x8.000000000000001p-3 64 4 -1' gcc test.c
}

# The two lives of "first" use one sum, and "second" lives across the later.
# At -O2, GCC 12 shares that sum itself, and then gives both one place.
test_a_variable_with_two_lives () {
  cat > test.c <<'END'
#include <stdio.h>
#include <string.h>
__attribute__ ((noipa)) void mark (char *at, int with) { *at = with; }
int main (int argc, char **argv)
{
#pragma GCC unroll 2
  for (int round = 0; round < 2; round++)
    {
      char second[64];
      if (round)
        mark (second + argc, 2);
      {
        char first[64];
        mark (first + argc, 1);
      }
      if (round)
        printf ("%d\n", second[argc]);
    }
}
END
  through gcc "${unaided[@]}" test.c
  prints 2 ./a.out
}

test_checks_that_gcc_adds () {
  program test.c 'volatile int most = 2147483647; int small[2], *volatile p = small;
    return argv[1] ? most + argc : p[argc + 1];'
  through gcc -O2 -fsanitize=address,undefined -fno-sanitize-recover test.c
  exits 1 'signed integer overflow' ./a.out add
  exits 1 'stack-buffer-overflow' ./a.out
  through gcc -O2 -ftrapv test.c
  exits 134 '' sh -c './a.out add; exit $?'
}

test_warnings_are_gccs () {
  program test.c 'char small[2]; int unset;
    strcpy (small, "too long"); puts (small); return unset;'
  gcc -O2 -Wall -c test.c 2> expected
  gcc "${plugin[@]}" -O2 -Wall -c test.c 2> found
  has 'warning' cat found
  diff expected found
}

debuggee () {
  cat > test.c <<'END'
#include <stdio.h>
struct point { int x, y; };
__attribute__ ((noipa)) int scale (int factor, struct point *p)
{
  int total = 0;
  for (int i = 0; i < 3; i++)
    {
      int term = p->x * factor - i;
      total += term;
      printf ("term %d\n", total);
    }
  return total;
}
int main (void)
{
  struct point origin = { 5, 6 };
  printf ("total %d\n", scale (7, &origin));
}
END
}

test_debugging () {
  debuggee
  for level in -O0 -Og -O2; do
    through gcc -g "$level" test.c
    gdb -nx -batch -ex 'break 10' -ex run -ex continue -ex backtrace \
      -ex 'info locals' -ex 'print *p' a.out > session
    has '#0 +scale \(factor=(factor@entry=)?7, .*test.c:10' cat session
    has '#1 .* main \(\) at test.c:17' cat session
    has '^i = 1' cat session
    has '^total = 69' cat session
    has 'x = 5, y = 6' cat session
  done
}

test_a_debugger_changes_variables () {
  debuggee
  through gcc -g test.c
  has 'total 192' gdb -nx -batch -ex 'tbreak 6' -ex run \
    -ex 'set var factor = 13' -ex continue a.out
}

test_debug_information_changes_no_code () {
  debuggee
  through gcc -O2 -fcompare-debug -c test.c
  through gcc "${unaided[@]}" -fcompare-debug -c test.c
}
