# shellcheck shell=bash
# How the link decides on threads.

testsuite=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

# Write a.c, whose thread runs BODY.  It prints "ran", or why it could not.
starter () {
  cat > a.c <<EOF
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
${2-}
static void *run (void *text) { ${1-}; return text; }
int main (void) {
  pthread_t thread;
  void *text = "failed";
  if (pthread_create (&thread, NULL, run, "ran") == 0)
    pthread_join (thread, &text);
  puts (text);
}
EOF
}

is_threaded () { has 'wasi.thread-spawn' wasm-objdump -x "$1"; }

# Without the proposal, the validator takes no atomic and no shared memory.
is_plain () {
  wasm-validate --enable-exceptions "$1"
  lacks 'thread-spawn|__tls_base|\] atomics|_runtime>' wasm-objdump -x "$1"
}

test_each_flag_gives_an_ordinary_object_threads () {
  starter
  cc -O2 -c a.c
  for flag in -pthread -lpthread -fopenmp "$(wasm32-wasi-gcc -print-file-name=libpthread.a)"; do
    cc a.o "$flag"
    is_threaded a.out
  done
  cc a.o -mrunnable
  prints ran ./a.out

  cc a.o
  is_plain a.out
  exits 0 'linking it with -pthread' wasmopt run a.out
  cc a.o -pthread -mno-threads
  is_plain a.out
  prints failed wasmopt run a.out
}

test_a_program_that_cannot_start_one_stays_plain () {
  starter
  sed -i 's/int main/int unused/' a.c
  program main.c 'static _Thread_local int own = 2; static _Atomic long shared = 3;
    char *volatile text = malloc (9);
    sprintf (text, "%ld", (shared += argc) + ++own); puts (text);'
  for flags in -O0 '-O1 -g' '-O2 -flto'; do
    # shellcheck disable=SC2086
    cc $flags main.c a.c -pthread
    is_plain a.out
    prints 7 wasmopt run a.out
  done
  cc -O2 main.c a.c -pthread -s -o with
  cc -O2 main.c -s -o without
  test "$(wc -c < with)" -le "$(($(wc -c < without) + 64))"
}

test_cxx_a_lone_thread_that_waits_for_itself_traps () {
  echo '#include <mutex>
    std::mutex mutex;
    int main () { mutex.lock (); mutex.lock (); }' > a.cc
  cc -O2 a.cc -lstdc++
  exits 134 'reached a trap' wasmopt run a.out
}

test_cxx_the_first_threads_trace_ends_at_main () {
  starter
  sed -i 's/puts (text)/__builtin_trap ()/' a.c
  echo 'void raise_one () { throw 1; }' > b.cc
  cc -pthread a.c b.cc -lstdc++
  exits 134 'reached a trap' wasmopt run a.out
  prints '  in main' tail -n 1 messages
}

test_a_library_brings_its_threads () {
  starter
  sed -i 's/int main/int work/' a.c
  program main.c 'int work (void); work ();'
  cc -shared -pthread a.c -o libwork.so
  cc -O2 -flto main.c -L. -lwork
  prints ran wasmopt run a.out
}

test_an_object_that_was_lowered_keeps_one_thread () {
  starter 'count ()' 'void count (void);'
  echo '_Atomic int total; _Thread_local int own; void count (void) { total += ++own; }' > b.c
  peer -O1 b.c -o lowered.o
  cc -r lowered.o a.c -o joined.o
  for input in 'a.c lowered.o' joined.o; do
    # shellcheck disable=SC2086
    exits 0 "warning: ${input#* } was compiled for one thread" wasm32-wasi-gcc -pthread $input
    is_plain a.out
    prints failed wasmopt run a.out
  done

  peer -O1 -pthread b.c -o kept.o
  echo 'int unrelated;' > c.c
  peer c.c -o harmless.o
  cc -pthread a.c kept.o harmless.o
  prints ran wasmopt run a.out
}

test_openmp_on_one_thread_and_on_loops () {
  program a.c 'int team = 0;
    _Pragma ("omp parallel num_threads (3) reduction (+: team)") team++;
    printf ("%d\n", team);'
  cc -fopenmp -mno-threads a.c
  is_plain a.out
  prints 1 wasmopt run a.out

  program a.c 'static int squares[100000];
    for (int i = 0; i < 100000; i++) squares[i] = i * 3 + argc;
    printf ("%d\n", squares[99998 + argc]);'
  cc -O2 -ftree-parallelize-loops=2 a.c
  is_threaded a.out
  prints 299998 wasmopt run a.out
}

# By calls, by a leaf's frame, and by alloca.
test_a_threads_stack_overflow_is_caught () {
  local helpers='
    __attribute__ ((noipa)) int deep (int n) { volatile char a[900]; a[0] = n; return deep (n + 1) + a[0]; }
    __attribute__ ((noipa)) int wide (int n) { volatile char a[1 << 17]; return a[n] = 1; }
    __attribute__ ((noipa)) int sized (int n) { volatile char a[n]; return a[0] = 1; }'
  for call in 'deep (0)' 'wide (0)' 'sized (1 << 30)'; do
    starter "$call" "$helpers"
    cc -Os -pthread -Wl,-z,stack-size=65536 a.c
    exits 134 'thread 1: stack overflow' wasmopt run a.out
  done
}

test_exit_and_fork_in_a_thread () {
  starter 'printf ("flushed"); exit (3)'
  cc -pthread a.c
  exits 3 flushed sh -c 'wasmopt run a.out >&2'

  # The child's only thread starts another, and ends the child as it returns.
  starter 'pthread_t other; void *word; int status;
    if (fork ()) { wait (&status); return status ? "bad" : text; }
    pthread_create (&other, NULL, give, "child"); pthread_join (other, &word); puts (word)' \
    '#include <sys/wait.h>
     static void *give (void *word) { return word; }'
  cc -pthread a.c
  prints $'child\nran' wasmopt run --native --all-files a.out
}

test_processes_share_locks_with_threads_and_without () {
  local source=$testsuite/wasmopt.tools/system/shared-locks.c
  cc -O2 "$source" -pthread -DTHREADS
  prints '0 40000 40000' wasmopt run --all-files a.out
  cc -O2 "$source"
  lacks 'thread-spawn| shared' wasm-objdump -x -j Import -j Memory a.out
  has 'i32.atomic.rmw.add' wasm-objdump -d a.out
  prints '0 40000 40000' wasmopt run --all-files a.out
  cc -O2 "$source" -mno-threads
  is_plain a.out
}

test_the_function_for_a_fence_has_one () {
  starter '(atomic_thread_fence) (memory_order_seq_cst)' '#include <stdatomic.h>'
  cc -pthread a.c
  has atomic.fence wasm-objdump -d a.out
}

test_a_mismatched_thread_local_is_refused () {
  starter 'own++' 'extern _Thread_local int own;'
  echo 'int own;' > b.c
  exits 1 'own is thread-local in .*, but not in' wasm32-wasi-gcc -pthread a.c b.c
}

test_shared_memory_without_our_threads () {
  echo '_Thread_local int own = 4; _Atomic int all = 5;
    __attribute__ ((export_name ("sum"))) int sum (void) { return own++ + all++; }' > a.c
  cc -O2 -nostdlib -Wl,--no-entry,--shared-memory,--import-memory,--export=__wasm_init_tls a.c
  prints '9 10 12' node -e '
    const module = new WebAssembly.Module (fs.readFileSync ("a.out"));
    const memory = new WebAssembly.Memory ({ initial: 200, maximum: 65536, shared: true });
    const start = () => new WebAssembly.Instance (module, { env: { memory } }).exports;
    const first = start (), one = first.sum (), second = start ();
    second.__wasm_init_tls (150 << 16);
    console.log ([one, second.sum (), first.sum ()].join (" "))'
}
