# shellcheck shell=bash
# -fsanitize=undefined, address and leak.

given=$(realpath "$(dirname "${BASH_SOURCE[0]}")/sanitizers")

cxx () {
  prints '' wasm32-wasi-g++ -fplugin-arg-wasmopt-verify \
    -I"$given/../../include" "$@"
}

# finds_faults SOURCE COMMAND...: each fault that a comment of SOURCE names is
# reported, with its kind and its line; and without one the run is silent.
finds_faults () {
  local line name kind count=0
  export ASAN_OPTIONS=detect_stack_use_after_return=1
  prints '' "${@:2}" none
  while read -r line name kind; do
    exits 1 "^SUMMARY: AddressSanitizer: $kind .*/${1##*/}:$line:[0-9]+ in main$" \
      "${@:2}" "$name"
    count=$((count + 1))
  done < <(grep -n '' "$1" | sed -nE 's|^([0-9]+):.*// (\S+): (\S+)$|\1 \2 \3|p')
  test "$count" = "$(grep -c '^  if (.* // ' "$1")"
}

test_bad_accesses_are_named () {
  cc -O2 -w -fsanitize=address "$given/faults.c" -o a.wasm
  finds_faults "$given/faults.c" wasmopt run a.wasm
}

test_bad_accesses_are_named_in_native_code () {
  cc -O0 -w -fsanitize=address "$given/faults.c" -o a.wasm
  wasmopt native --all-files a.wasm -o a
  finds_faults "$given/faults.c" ./a
}

test_faults_of_cxx_are_named () {
  cxx -O1 -w -std=c++17 -fsanitize=address -D_GLIBCXX_SANITIZE_VECTOR \
    "$given/faults.cc" -o a.wasm
  finds_faults "$given/faults.cc" wasmopt run a.wasm
}

# The comments give the lines.
write_use_after_free () {
  cat > a.c <<'END'
#include <stdlib.h>
static inline int *make (void) { return malloc (8); }  /* 2 */
void drop (int *);
int main (void) {
  int *volatile pointer = make ();                     /* 5 */
  drop (pointer);                                      /* 6 */
  return pointer[1];                                   /* 7 */
}
END
  printf '#include <stdlib.h>\nvoid drop (int *p) { free (p); }\n' > b.c
}

shows_three_traces () {
  exits 1 heap-use-after-free wasmopt run a.wasm
  sed -nE 's/0x[0-9a-f]+/X/g; s/:[0-9]+$//; /^READ/,/^SUMMARY/{/./p}' messages > found
  diff - found <<'END'
READ of size 4 at X thread T0
    #0 X in main a.c:7
X is located 4 bytes inside of 8-byte region [X,X)
freed by thread T0 here:
    #0 X in free (runtime)
    #1 X in drop b.c:2
    #2 X in main a.c:6
previously allocated by thread T0 here:
    #0 X in malloc (runtime)
    #1 X in make a.c:2
    #2 X in main a.c:5
SUMMARY: AddressSanitizer: heap-use-after-free a.c:7:17 in main
END
}

test_a_report_traces_the_access_the_release_and_the_allocation () {
  write_use_after_free
  cc -O2 -g -fsanitize=address a.c b.c -o a.wasm
  shows_three_traces
  cc -O2 -flto -fsanitize=address -c a.c b.c
  cc -fsanitize=address a.o b.o -o a.wasm
  shows_three_traces
  cc -fsanitize=address -shared b.c -o libb.so
  cc -fsanitize=address a.c -L. -lb -Wl,--max-memory=$((16 << 20)) -o a.wasm
  shows_three_traces
}

test_options_change_the_reports () {
  write_use_after_free
  cc -fsanitize=address -fsanitize-recover=address a.c b.c -o a.wasm
  ASAN_OPTIONS=exitcode=7,unknown=1 exits 7 ABORTING wasmopt run a.wasm
  ASAN_OPTIONS=abort_on_error=true exits 134 aborted wasmopt run a.wasm
  ASAN_OPTIONS='halt_on_error=0 malloc_fill_byte=5' exits 5 SUMMARY wasmopt run a.wasm
  ASAN_OPTIONS=exitcode=x exits 1 "no valid value for 'exitcode'" wasmopt run a.wasm
  ASAN_OPTIONS="exitcode=0:log_path='a: %s'" prints '' wasmopt run a.wasm
  has heap-use-after-free cat 'a: %s'.*
}

test_another_engine_gets_the_same_report () {
  write_use_after_free
  cc -O2 -fsanitize=address a.c b.c -o a.wasm
  exits 1 'heap-use-after-free a.c:7:17 in main' node --no-warnings -e '
    const wasi = new (require ("node:wasi").WASI) ({ version: "preview1" });
    const module = new WebAssembly.Module (fs.readFileSync ("a.wasm"));
    const imports = { wasi_snapshot_preview1: wasi.wasiImport };
    process.exit (wasi.start (new WebAssembly.Instance (module, imports)));'
}

test_a_correct_program_gets_no_report () {
  cc -O2 -c "$given/unchecked.c"
  for level in -O0 -O2; do
    cxx $level -std=c++17 -fsanitize=address,undefined "$given/clean.cc" unchecked.o -o a.wasm
    prints clean wasmopt run a.wasm
    ASAN_OPTIONS=detect_stack_use_after_return=1 prints clean wasmopt run a.wasm
  done
}

# The function in b.c is a leaf, and its frame must outlast a report.
test_copies_are_checked_in_any_file () {
  echo 'int copy (char *to, char *from, int size) {
          volatile int kept[100];
          for (int i = 0; i < 100; i++) kept[i] = i;
          __builtin_memset (to, 0, size);
          __builtin_memcpy (to, from, size + 1);
          for (int i = 0; i < 100; i++) if (kept[i] != i) return 1;
          return 7; }' > b.c
  program a.c 'int copy (char *, char *, int); char a[5], b[8]; return copy (a, b, 4 + argc);'
  cc -O2 -g -c b.c
  cc -g -fsanitize=address a.c b.o
  llvm-dwarfdump --verify --quiet a.out
  ASAN_OPTIONS=halt_on_error=0 exits 7 '^WRITE of size 6' wasmopt run a.out
  exits 1 '#0 .* in memset' wasmopt run a.out more
}

test_fortified_calls_are_checked () {
  program a.c 'char a[9], *volatile b = strdup ("text"); free (b);
    return argc > 1 ? sprintf (a, "%s.", b) : puts (strcpy (a, b));'
  cc -O2 -w -D_FORTIFY_SOURCE=2 -fsanitize=address a.c
  exits 1 '^SUMMARY: .* heap-use-after-free a.c:7:[0-9]+ in main' wasmopt run a.out
  exits 1 '^SUMMARY: .* heap-use-after-free a.c:7:[0-9]+ in main' wasmopt run a.out print
}

test_numbers_are_checked_in_every_standard () {
  program a.c 'char *text = memcpy (malloc (4), "1234", 4);
    return argc > 1 ? sscanf ("1", "%lli", (long long *) text) : strtol (text, 0, 0);'
  for standard in c17 c2x; do
    cc -std=$standard -fsanitize=address a.c
    exits 1 '^SUMMARY: .* heap-buffer-overflow' wasmopt run a.out
    exits 1 '^SUMMARY: .* heap-buffer-overflow' wasmopt run a.out scan
  done
}

test_a_trap_is_traced_as_without_a_sanitizer () {
  echo 'int sleep; int main (int argc, char **argv) { return 1 / (argc - 1) + 9 / sleep; }' > a.c
  cc -fsanitize=address a.c
  exits 134 'division by zero' wasmopt run a.out
  prints '  in main' tail -n +2 messages
}

test_a_weak_variable_that_loses_poisons_nothing () {
  echo '__attribute__ ((weak)) char table[3];' > weak.c
  echo 'char table[100];' > strong.c
  program a.c 'extern char table[]; memset (table, 1, 99 + argc);'
  cc -c strong.c
  cc -fsanitize=address weak.c a.c strong.o -o a.wasm
  prints '' wasmopt run a.wasm
}

test_a_program_may_replace_the_allocators () {
  cat > a.cc <<'END'
#include <cstdio>
#include <cstdlib>
void *operator new (size_t size) { puts ("own"); return malloc (size); }
int main () { int *volatile some = new int[2]; delete[] some; }
END
  cxx -fsanitize=address a.cc -o a.wasm
  prints own wasmopt run a.wasm
  cat > a.c <<'END'
static _Alignas (16) char pool[1 << 16], *next = pool;
void *malloc (unsigned long size) { return (next += (size + 15) & -16) - ((size + 15) & -16); }
void *calloc (unsigned long count, unsigned long each) { return malloc (count * each); }
void free (void *memory) {}
int main (int argc, char **argv) { char *text = __builtin_strdup (argv[0]); return text < pool || text >= next; }
END
  cc -fsanitize=address a.c -o a.wasm
  prints '' wasmopt run a.wasm
}

test_the_order_of_constructors_is_checked_on_request () {
  echo 'extern int late; int early = late; int main () {}' > a.cc
  echo 'volatile int one = 1; int late = one;' > b.cc
  cxx -fsanitize=address a.cc b.cc -o a.wasm
  prints '' wasmopt run a.wasm
  ASAN_OPTIONS=check_initialization_order=1 \
    exits 1 "inside of global variable 'late' defined in 'b.cc:1" wasmopt run a.wasm
}

test_leaks_are_reported () {
  cat > a.c <<'END'
#include <sanitizer/lsan_interface.h>
#include <stdio.h>
#include <stdlib.h>
void *volatile last;
__attribute__ ((noipa)) static void lose (void) {
  last = malloc (8);
  *(void *volatile *) last = malloc (5);
  last = NULL;
}
__attribute__ ((noipa)) static void quit (void) { exit (0); }
int main (int argc, char **argv) {
  char *held = malloc (3);
  __asm__ volatile ("" : "+r" (held));
  puts ("output");
  if (*argv[1] == 'a' && __lsan_do_recoverable_leak_check ()) return 9;
  if (*argv[1] == 'q') quit ();
  if (*argv[1] != 'a') lose ();
  if (*argv[1] == 'e') exit (0);
  free (held);
}
END
  cc -O2 -fsanitize=leak a.c -o a.wasm
  exits 1 '13 byte\(s\) leaked in 2 allocation' wasmopt run a.wasm return > printed
  prints output cat printed
  has 'lose a.c:6' grep -A2 '^Direct leak of 8 byte' messages
  has 'lose a.c:7' grep -A2 '^Indirect leak of 5 byte' messages
  # What only a local holds is not lost.
  prints output wasmopt run a.wasm ask
  prints output wasmopt run a.wasm quit
  ASAN_OPTIONS=detect_leaks=0 prints output wasmopt run a.wasm return
  printf '\xef\xbb\xbfleak:^l*e$\r\n# A comment\r\n' > 'my rules'
  LSAN_OPTIONS='suppressions="my rules"' prints output wasmopt run a.wasm return
  cc -O0 -fsanitize=address a.c -o a.wasm
  exits 1 '13 byte\(s\) leaked in 2 allocation' wasmopt run a.wasm exit
}

test_undefined_behaviour_is_named () {
  cp "$given/undefined.c" a.c
  grep -n '' a.c | sed -nE 's|^([0-9]+):.* // |\1 |p' > wanted
  for flags in -O0 -O2 '-O2 -mno-simd128' '-O2 -flto'; do
    # shellcheck disable=SC2086
    cc $flags -w -fsanitize=undefined,float-cast-overflow,float-divide-by-zero a.c -o a.wasm
    wasmopt run a.wasm 2> messages
    sed -nE 's/^a.c:([0-9]+):[0-9]+: runtime error: /\1 /p' messages | diff wanted -
  done
}

test_undefined_behaviour_can_end_the_program () {
  program a.c 'int *volatile nothing = NULL; return *nothing;'
  cc -fsanitize=undefined a.c -o a.wasm
  exits 1 "load of null pointer of type 'int'" wasmopt run a.wasm
  program a.c 'printf ("%d\n", argc + __INT_MAX__);'
  cc -fsanitize=undefined a.c -o a.wasm
  UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 exits 1 '#0 .* in main a.c:6' wasmopt run a.wasm
  echo signed-integer-overflow:a.c > rules
  UBSAN_OPTIONS=suppressions=rules prints -2147483648 wasmopt run a.wasm
  cc -fsanitize=undefined -fno-sanitize-recover a.c -o a.wasm
  exits 1 'signed integer overflow' wasmopt run a.wasm
  cc -fsanitize=undefined -fsanitize-undefined-trap-on-error a.c -o a.wasm
  exits 134 'reached a trap' wasmopt run a.wasm
  lacks 'san|innermost' cc -fsanitize=undefined -fsanitize-undefined-trap-on-error -S a.c -o -
}

test_dynamic_types_are_checked () {
  cat > a.cc <<'END'
struct top { virtual int get () { return 0; } };
struct left : virtual top {};
struct right : virtual top { int member = 0; };
struct both : left, right {};
int main () {
  both whole;
  right *volatile good = &whole, *volatile bad = (right *) (left *) &whole;
  volatile int sum = good->member + good->get ();
  sum = bad->member;
}
END
  cxx -fsanitize=vptr a.cc -o a.wasm
  exits 0 "^a.cc:9:.* does not point to an object of type 'right'" wasmopt run a.wasm
  has "object is of type 'both'" cat messages
  lacks a.cc:8 cat messages
}

test_threads_are_followed () {
  cxx -O1 -w -pthread -fsanitize=address "$given/threads.cc" -o a.wasm
  prints '' wasmopt run a.wasm
  ASAN_OPTIONS=detect_stack_use_after_return=1 prints '' wasmopt run a.wasm
  exits 1 '^Direct leak of 4 byte' wasmopt run a.wasm leak
  exits 1 'in stack of thread T7 at offset' wasmopt run a.wasm stack
  exits 1 '^WRITE of size 4 .* thread T7' wasmopt run a.wasm freed
  has '^freed by thread T6' cat messages
  has '^previously allocated by thread T5' cat messages
  has '^Thread T5 created by T0' cat messages
}

test_first_steps_work_when_optimising_for_size () {
  for script in address-errors undefined-behaviour; do
    CC='wasm32-wasi-gcc -Os' RUN='wasmopt run' sh -e "$given/$script.sh"
  done
}
