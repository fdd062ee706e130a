# shellcheck shell=bash
# What the link step does about calls whose type is not their function's.

# reaches DECLARATIONS BODY: the body, which calls `one` with an extra
# argument, gives 1.  Each program has only its own evidence of that.
reaches () {
  cat > a.c <<EOF
#include <stdarg.h>
#include <stdint.h>
#include <string.h>
typedef int (*one_type) (int), (*two_type) (int, float);
static int one (int x) { return x; }
$1
int main (void) { return ({ $2; }) != 1; }
EOF
  for level in -O0 -O2; do
    cc -w $level a.c "${@:3}"
    prints '' wasmopt run a.out
  done
}

test_casts_are_noticed () {
  reaches 'volatile one_type p = one;' '((two_type) p) (1, 2)'
  reaches 'volatile struct { two_type f; } s[] = { { (two_type) one } };' 's->f (1, 2)'
  reaches 'void *volatile p;' 'p = one; ((two_type) p) (1, 2)'
  reaches 'volatile uintptr_t p = (uintptr_t) one;' '((two_type) p) (1, 2)'
  reaches 'void (*volatile p) (void) = (void (*) (void)) one;' '((two_type) p) (1, 2)'
  reaches 'int (*volatile p) () = one;' 'p (1, 2)'
}

test_punning_is_noticed () {
  reaches 'volatile union { one_type a; two_type b; } u = { one };' 'u.b (1, 2)'
  reaches 'volatile one_type p = one;' '(*(volatile two_type *) &p) (1, 2)'
  reaches 'volatile two_type p;' '*(void *volatile *) &p = one; p (1, 2)'
  reaches 'one_type p = one; two_type q;' 'memcpy (&q, &p, sizeof p); q (1, 2)'
  reaches 'int call (int n, ...) { va_list l; va_start (l, n);
    return va_arg (l, two_type) (1, 2); }' 'call (0, one)'
}

test_wrong_declarations_of_pointers_are_noticed () {
  echo 'int (*hook) (int, float); int run (void) { return hook (1, 2); }
    int call (int (*f) (int, float)) { return f (1, 2); }
    int old (f) int (*f) (); { return f (1, 2.0); }
    int same (int x) { return x; }' > b.c
  cc -c b.c
  reaches 'extern one_type hook; int run (void);' 'hook = one; run ()' b.o
  reaches 'int call (one_type);' 'call (one)' b.o
  reaches 'int old ();' 'old (one)' b.o
  reaches 'int same (int, float); volatile two_type p = same;' 'p (1, 2)' b.o
}

test_all_calls_can_be_bridged () {
  echo 'struct a { int (*f) (int); }; int one (int x) { return x; }
    struct a a = { one }; void *get (void) { return &a; }' > a.c
  echo 'struct b { int (*f) (int, float); }; void *get (void);
    int main (void) { return ((struct b *) get ())->f (1, 2) != 1; }' > b.c
  cc a.c b.c
  exits 134 'bridge-all-calls' wasmopt run a.out
  cc a.c b.c -Wl,--bridge-all-calls
  prints '' wasmopt run a.out
}

# Only the chain of wrong calls keeps each of these functions in the program.
test_archives_and_other_compilers () {
  echo 'int b (); int a (int x) { return b (x, 0) + 1; }' > a.c
  echo 'int c (int, int); int b (int x) { return c (x, 0) + 1; }
    void *address (void) { return c; }' > b.c
  echo 'long long c (int x) { return x + 1; } void *own (void) { return c; }' > c.c
  program main.c 'int a (); void *address (void), *own (void);
    printf ("%d %d\n", a (1, 2), address () == own ());'
  cc -O2 -c a.c c.c main.c
  peer -O2 b.c
  wasm32-wasi-ar rcs libabc.a c.o b.o a.o
  cc -r main.o a.o -o part.o
  for inputs in 'main.o -L. -labc' 'libabc.a main.o -g' 'c.o b.o part.o -s'; do
    # shellcheck disable=SC2086
    cc $inputs -Wl,--fatal-warnings
    prints '4 1' wasmopt run a.out
  done
}

test_address_survives_a_wrong_call_in_unused_code () {
  echo 'int f (); int unused (void) { return f (1, 2); }
    int (*volatile p) () = f; int main (void) { return p (0); }' > a.c
  echo 'int f (int x) { return x; }' > b.c
  cc -O2 a.c b.c
  prints '' wasmopt run a.out
}

test_results_of_mangled_functions_may_differ () {
  echo 'int n; double f (int x) { return n = x; }' > a.cc
  echo 'extern int n; void f (int); int main () { f (3); return n != 3; }' > b.cc
  cc a.cc b.cc
  prints '' wasmopt run a.out
}

test_what_cannot_be_bridged_traps_by_name () {
  echo 'int shorter (int n, ...) { return n; }
    int plain (int n) { return n; }' > b.c
  program a.c 'struct big { int a[8]; }; int shorter (int, int, ...), plain (int);
    struct big (*volatile p) (int) = (void *) plain;
    return argc > 1 ? p (1).a[0] : shorter (1, 2, 3);'
  exits 0 "warning: 'shorter' is called with a type" wasm32-wasi-gcc a.c b.c
  exits 134 'shorter was called with a type' wasmopt run a.out
  exits 134 'plain was called with a type' wasmopt run a.out indirect
}

test_warnings_can_be_fatal () {
  echo 'int f (int n, ...) { return n; }' > b.c
  program a.c 'int f (int, int, ...); return f (1, 2, 3);'
  exits 1 "warning: 'f' is called" wasm32-wasi-gcc a.c b.c -Wl,--fatal-warnings
  test ! -e a.out
}

test_vectors_passed_two_ways_are_refused () {
  local type='typedef int v __attribute__ ((vector_size (16)));'
  echo "$type int last (v x) { return x[3]; } v make (int x) { return (v) { x }; }" > b.c
  for call in 'last ((v) { 1, 2, 3, 0 })' 'make (0)[0]'; do
    echo "$type int last (v); v make (int); int main (void) { return $call; }" > a.c
    for flags in '-msimd128 -mno-simd128' '-mno-simd128 -msimd128'; do
      cc -c "${flags% *}" a.c
      cc -c "${flags#* }" b.c
      exits 1 'a.o and b.o pass the vectors .* -mno-simd128' wasm32-wasi-gcc a.o b.o
      cc -r a.o b.o -o both.o
      exits 1 'pass the vectors' wasm32-wasi-gcc both.o
    done
  done
}

test_calls_from_libc_and_across_partial_links () {
  echo 'static char pool[1 << 16] __attribute__ ((aligned (16))); static unsigned used;
    int free (p) char *p; { return 0; }
    char *malloc (n) unsigned long n; { used += (n + 15) & ~15; return pool + used - n; }
    int sum (int n, ...) { __builtin_va_list l; __builtin_va_start (l, n);
      return n + __builtin_va_arg (l, int); }' > old.c
  echo 'int sum (int, int); int go (void) { return sum (40, 2); }' > go.c
  echo 'int sum (int); int other (void) { return sum (1) * 0; }' > other.c
  program main.c 'int go (void), other (void);
    printf ("%d", go () + other () + fclose (fopen ("old.c", "r")));'
  cc -w -fno-builtin -c old.c go.c other.c main.c
  for group in 'old.o go.o other.o:' 'other.o go.o:old.o' 'old.o:go.o other.o'; do
    # shellcheck disable=SC2086
    cc -r ${group%:*} -o part.o
    wasmopt verify part.o
    cc -r part.o -o again.o
    # shellcheck disable=SC2086
    cc main.o again.o ${group#*:}
    prints 42 wasmopt run a.out
  done
}

# The same objects without the compiler's notes give the same bytes.
test_matched_calls_cost_nothing () {
  cat > a.c <<'EOF'
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int old ();
static int compare (const int *a, const int *b) { return *a - *b; }
static void handle (int number) { }
static double half (double x) { return x / 2; }
int (*volatile say) (const char *, ...) = printf;
void *volatile stored = half;
int main (void)
{
  int numbers[] = { 2, 1 };
  void (**table) (int) = malloc (sizeof *table);
  signal (SIGINT, *table = handle);
  signal (SIGINT, SIG_IGN);
  qsort (numbers, 2, 4, (int (*) (const void *, const void *)) compare);
  say ("%d %g\n", old (numbers[0]), ((double (*) (double)) stored) (3));
  free (table);
}
EOF
  echo 'int old (x) int x; { return x; }' > b.c
  for level in -O0 -O2; do
    cc $level -c a.c b.c
    cc a.o b.o -o noted.wasm
    prints '1 1.5' wasmopt run noted.wasm
    lacks 'adapter|dispatch|wasmopt.calls' wasm-objdump -x noted.wasm
    has wasmopt.calls wasm-objdump -h a.o
    sed -i 's/wasmopt\.calls/.debug_hidden/g' a.o b.o
    cc a.o b.o -o plain.wasm
    cmp noted.wasm plain.wasm
  done
}

# with_pair CALLEE DECLARATION CALL: link a call of `f` to a definition that
# another file has.
with_pair () {
  echo "struct pair { int a, b; }; $1" > f.c
  echo "struct pair { int a, b; }; $2;
    int main (void) { struct pair p = { 1, 2 }; return $3 != 1; }" > a.c
  wasm32-wasi-gcc -w "${@:4}" a.c f.c 2> link.err
}

test_a_struct_never_stands_for_scalars () {
  for flags in -O0 -O2 '-O2 -flto'; do
    read -ra flags <<< "$flags"
    for callee in 'int f (int a, int b) { return b - a; }' \
      'int f (int a) { return a; }' 'int f (double a) { return a; }'; do
      with_pair "$callee" 'int f (struct pair)' 'f (p)' "${flags[@]}"
      has "'f.*' is called with a type that cannot be fitted" cat link.err
      exits 134 'was called with a type other than its own' wasmopt run a.out
    done
    with_pair 'int f (struct pair p) { return p.a; }' 'int f (int)' 'f (1)' "${flags[@]}"
    exits 134 'was called with a type other than its own' wasmopt run a.out
  done
  # Through a pointer, where both types are the same to WebAssembly.
  with_pair 'int one (int a) { return a; } int (*f) (struct pair) = (int (*) ()) one;' \
    'extern int (*f) (struct pair)' 'f (p)'
  exits 134 'was called with a type other than its own' wasmopt run a.out
  with_pair 'int one (int a) { return a; }
    int (*f) (struct pair) = (int (*) (struct pair)) one;' \
    'extern int (*f) (struct pair)' 'f (p)'
  exits 134 'was called with a type other than its own' wasmopt run a.out
}

test_a_struct_may_be_extra_or_beside_a_mismatch () {
  with_pair 'int f (int a) { return a; }' 'int f (int, struct pair)' 'f (1, p)'
  prints '' wasmopt run a.out
  with_pair 'int f (long long n, struct pair p) { return p.b - n; }' \
    'int f (int, struct pair, int)' 'f (1, p, 5)'
  prints '' wasmopt run a.out
}
