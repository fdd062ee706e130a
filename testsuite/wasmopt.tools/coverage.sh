# shellcheck shell=bash
# Counting what runs: --coverage, profile feedback and -fsanitize-coverage=.

# counts FILE LINE=COUNT...: so gcov says of each of those lines.
counts () {
  local file=$1 pair
  gcov "$file" > /dev/null
  for pair in "${@:2}"; do
    has "^ +${pair#*=}: +${pair%=*}:" cat "$file.gcov"
  done
}

test_gcov_counts_add_up_over_runs () {
  cat > a.c <<'EOF'
volatile int seen;
int main (int argc, char **argv)
{
  for (int i = 0; i < 5; i++)
    seen++;
  if (argc > 7)
    seen = 0;
  return 0;
}
EOF
  for level in -O0 '-O2 -flto'; do
    rm -f a.gcda
    # shellcheck disable=SC2086
    cc $level --coverage -c a.c
    # shellcheck disable=SC2086
    cc $level --coverage a.o -o a.wasm
    prints '' wasmopt run a.wasm
    prints '' wasmopt run a.wasm
    counts a.c 5=10 7='#####'
  done

  # They may be sent elsewhere, into folders that are not there yet.
  GCOV_PREFIX=$PWD/other/place GCOV_PREFIX_STRIP=99 wasmopt run a.wasm
  test -s other/place/a.gcda
}

test_gcov_counts_each_process_once () {
  cat > a.c <<'EOF'
#include <gcov.h>
#include <sys/wait.h>
#include <unistd.h>
volatile int seen;
int main (int argc, char **argv)
{
  seen++;
  if (fork () == 0)
    {
      seen++;
      execlp ("true", "true", (char *) 0);
    }
  wait (0);
  __gcov_dump ();
  _exit (0);
}
EOF
  gcc --coverage a.c -o a
  ./a
  gcov --stdout a.c > native
  rm a.gcda
  cc --coverage a.c -o a
  wasmopt run --all-files a
  counts a.c 7=1
  diff native a.c.gcov
}

# The object is compiled with no word of threads.
test_gcov_counts_add_up_over_threads () {
  cat > a.c <<'EOF'
#include <pthread.h>
void *work (void *unused)
{
  for (int i = 0; i < 2000000; i++)
    __asm__ volatile ("");
  return unused;
}
int main (void)
{
  pthread_t threads[4];
  for (int i = 0; i < 4; i++) pthread_create (&threads[i], 0, work, 0);
  for (int i = 0; i < 4; i++) pthread_join (threads[i], 0);
}
EOF
  cc --coverage -c a.c
  cc --coverage -pthread a.o
  wasmopt run a.out
  counts a.c 2=4 5=8000000
}

test_gcov_serves_a_shared_library () {
  echo 'int f (void) { return 0; }' > f.c
  cc --coverage -c f.c
  cc --coverage -shared f.o -o libf.so
  program a.c 'int f (void); return f () + f ();'
  cc a.c -L. -lf
  wasmopt run a.out
  counts f.c 1=2
}

test_cxx_gcov_counts_what_a_throw_skips () {
  cat > a.cc <<'EOF'
void check (int n) { if (n % 3 == 0) throw n; }
int main ()
{
  volatile int passed = 0, caught = 0;
  for (int n = 0; n < 9; n++)
    try {
      check (n);
      passed++;
    } catch (int) {
      caught++;
    }
}
EOF
  wasm32-wasi-g++ --coverage a.cc -o a
  wasmopt run a
  counts a.cc 7=9 8=6 10=3
}

# The tracer copies blocks, and may lose the edges that lead back to setjmp.
test_gcov_profile_is_used_and_keeps_jumps () {
  cat > a.c <<'EOF'
#include <setjmp.h>
#include <stdio.h>
static jmp_buf place;
static int twice (int x) { return 2 * x; }
static int thrice (int x) { return 3 * x; }
int (*volatile choices[]) (int) = { twice, thrice };
__attribute__ ((noinline)) static void step (int i)
{
  if (i % 100 == 99)
    longjmp (place, i);
}
int main (int argc, char **argv)
{
  volatile int sum = 0, i = 0;
  if (argc > 1)
    sum = 1;
  if (setjmp (place))
    sum += 1000;
  while (i < 1000)
    {
      sum += choices[argc > 1] (i);
      step (i++);
    }
  printf ("%d\n", sum);
}
EOF
  for level in -O2 '-O3 -flto'; do
    rm -f a.gcda
    # shellcheck disable=SC2086
    cc $level -fprofile-generate a.c -o a
    prints 1009000 wasmopt run a
    # shellcheck disable=SC2086
    cc $level -fprofile-use -ftracer -Wall -fdump-ipa-profile-details=dump a.c -o a
    has 'Indirect call -> direct call .* => *twice' cat dump
    prints 1009000 wasmopt run a
    prints 1508501 wasmopt run a other
  done
}

# train LEVEL SOURCE [FLAG]...: build a with the profile of a run without arguments.
train () {
  rm -f ./*.gcda
  # shellcheck disable=SC2086
  cc $1 -fprofile-generate "${@:2}" -o a
  wasmopt run a > /dev/null
  # shellcheck disable=SC2086
  cc $1 -fprofile-use "${@:2}" -o a
}

test_gcov_code_that_never_ran_moves_out_and_still_works () {
  local source=${BASH_SOURCE[0]%/*}/cold-paths.c name
  gcc "$source" -o native
  for level in -O2 '-O3 -flto' '-O2 -mtail-call'; do
    train "$level" "$source"
    for name in leaves_loops returns_early only_writes dispatches never_returns; do
      has "<$name.cold>" wasm-objdump -x a
    done
    has multivalue wasm-objdump -x a
    prints "$(./native)" wasmopt run a
    prints "$(./native other)" wasmopt run a other
    prints "$(./native other)" wasmopt run --native a other
  done
  cc -O2 "$source" -o a
  lacks '\.cold' wasm-objdump -x a
}

test_gcov_a_long_loop_that_never_ran_can_still_tier_up () {
  program a.c 'static unsigned table[256];
    if (argc > 1)
      for (int i = 0, n = atoi (argv[1]); i < n; i++)
        for (int k = 0; k < 256; k++)
          table[k] = table[k] * 33 + (table[k] >> 7) + i + k, argc += table[k] % 3;
    printf ("%d\n", argc);'
  gcc a.c -o native
  train -O2 a.c
  has '<main.cold>' wasm-objdump -x a
  has '<__wasmopt_resume>' wasm-objdump -x a
  prints "$(./native 1000)" wasmopt run a 1000
}

test_cxx_gcov_handlers_see_what_cold_code_did () {
  cat > a.cc <<'EOF'
#include <cstdio>
[[gnu::noipa]] void check (int x) { if (x % 7 == 6) throw x; }
[[gnu::noipa]] int thrown_through (int x, int n)
{
  if (n > 1)
    for (int i = 0; i < n; i++)
      check (x), x = x * 5 + i, check (x ^ 9), x = (x >> 1) + n * 3, check (x / 3);
  return x;
}
int main (int argc, char **)
{
  int sum = 0;
  for (int i = 0; i < 100; i++)
    try
      {
        if (argc > 1)
          sum += i * i, check (i), sum ^= i << 3, check (i + 2), sum += sum / 3 % 11;
        sum += thrown_through (i, argc);
      }
    catch (int x) { sum += x; }
  std::printf ("%d\n", sum);
}
EOF
  g++ a.cc -o native
  train -O2 a.cc -lstdc++
  has 'thrown_through.*\.cold' wasm-objdump -x a
  prints "$(./native other)" wasmopt run a other
}

test_hooks_of_coverage_tell_their_callers_apart () {
  cat > hooks.c <<'EOF'
#include <stdint.h>
#include <stdio.h>
static void *seen[100];
int count, compared;
void __sanitizer_cov_trace_pc (void)
{
  void *site = __builtin_return_address (0);
  for (int i = 0; i < count; i++)
    if (seen[i] == site)
      return;
  seen[count++] = site;
}
void __sanitizer_cov_trace_const_cmp4 (uint32_t a, uint32_t b) { compared = a + b; }
int f (int);
int main (void)
{
  int first = (f (1), count), again = (f (2), count), other = (f (40), count);
  printf ("%d %d %d %d\n", first > 1, again - first, other > again, compared);
}
EOF
  echo 'volatile int sink; int f (int x) { if (x == 40) sink = 1; return x; }' > f.c
  for level in -O0 -O2; do
    cc $level -fsanitize-coverage=trace-pc,trace-cmp -c f.c
    cc $level hooks.c f.o
    prints '1 0 1 80' wasmopt run a.out
  done
}

test_instrumented_functions_need_no_hooks () {
  hello
  cc -finstrument-functions hello.c
  prints hello wasmopt run a.out
}
