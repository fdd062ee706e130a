# shellcheck shell=bash
# What wasmopt run reports without a flag, and --profile.

write_null_writer () {
  cat > a.c <<'EOF'
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
struct node { int first, second; } *volatile nothing;
__attribute__ ((noipa)) void clear (struct node *node)
{
  node->second = 0;
}
int main (int argc, char **argv)
{
  for (const char *step = argv[1]; *step; step++)
    switch (*step)
      {
      case 'g': memset (malloc (1 << 24), 1, 16); break;
      case 'r': printf ("%d\n", nothing->first); break;
      case 's': signal (SIGBUS, exit); signal (SIGUSR1, exit); break;
      case 'c': if (clock_getres (CLOCK_MONOTONIC, NULL)) abort (); break;
      case 'w': clear (nothing); break;
      case 'k': *(volatile int *) 8 = 1; break;
      case 'f': memset (nothing, 0, 100 * argc); break;
      case '1': nothing->first = 1; break;
      }
}
EOF
}

test_null_writes_are_reported () {
  write_null_writer
  cc -g -fno-builtin-malloc a.c -o a.wasm
  wasmopt native -g a.wasm
  for run in 'wasmopt run a.wasm' ./a; do
    # shellcheck disable=SC2086
    for steps in w gw rw sw; do
      exits 134 'wrote through a null pointer, to address 4$' $run $steps
      has '^  in clear at a.c:9:16$' cat messages
      prints 3 grep -c . messages
    done
    # shellcheck disable=SC2086
    for steps in k f rg1; do
      exits 134 'wrote through a null pointer, to address [08]' $run $steps
    done
    # shellcheck disable=SC2086
    prints 0 $run grsc
  done
}

test_plain_null_write_has_its_line () {
  printf 'int main (void)\n{\n  int *p = 0;\n  *p = 1;\n}\n' > a.c
  for level in -O0 -O2; do
    cc $level -g a.c
    exits 134 'wrote through a null pointer, to address 0' wasmopt run a.out
    has '^  in main at a.c:4:6$' cat messages
  done
}

test_null_write_names_its_thread () {
  echo '#include <pthread.h>
        void *work (void *place) { return *(void **) place = 0; }
        int main (void) { pthread_t t; pthread_create (&t, 0, work, 0); pthread_join (t, 0); }' > a.c
  cc -pthread a.c
  for engine in -- --native; do
    exits 134 'thread 1: wrote through a null pointer, to address 0$' wasmopt run $engine a.out
    prints '  in work' tail -n +2 messages
  done
}

test_null_writes_are_found_at_the_end () {
  write_null_writer
  cc a.c -Wl,--no-stack-first
  exits 134 'null pointer, to address 8, at an earlier point' wasmopt run a.out k
  cc a.c -Wl,-z,stack-size=65536
  exits 134 'null pointer, to address 0' \
    wasmopt run --native --engine-flag=--bounds=check a.out 1
}

test_other_modules_may_use_address_0 () {
  echo '(module (global (mut i32) (i32.const 8388608)) (memory (export "memory") 200)
          (func (export "_start") (i32.store (i32.const 0) (i32.const 1))))' > a.wat
  wat2wasm a.wat
  prints '' wasmopt run a.wasm
  write_null_writer
  cc a.c -Wl,--global-base=9000000
  prints '' wasmopt run a.out k
}

# interrupt COMMAND...: press Control-C once it has printed a line, and again
# each second.  Its messages and how it ended are in "messages".
interrupt () {
  python3 - "$@" <<'EOF' 2> messages
import signal, subprocess, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
child.stdout.readline()
time.sleep(0.3)
while child.poll() is None:
    child.send_signal(signal.SIGINT)
    try:
        child.wait(1.2 if "handle" in sys.argv else 20)
    except subprocess.TimeoutExpired:
        pass
print("ended by", child.returncode, file=sys.stderr)
EOF
  has '^ended by -2$' cat messages
}

test_control_c_says_where () {
  cat > a.c <<'EOF'
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
void ignore (int number) {}
__attribute__ ((noipa)) void wait_here (int how)
{
  char byte;
  if (how == 'r') read (0, &byte, 1);
  if (how == 'k') raise (SIGINT);
  for (;;) continue;
}
int main (int argc, char **argv)
{
  if (*argv[1] == 'h') signal (SIGINT, ignore);
  write (1, "\n", 1);
  wait_here (*argv[1]);
}
EOF
  cc -O2 a.c -o a.wasm
  for how in loop read handle; do
    interrupt wasmopt run a.wasm $how
    has '^wasmopt: a.wasm: interrupted$' cat messages
    has '^  in wait_here$' cat messages
  done
  interrupt wasmopt run --native a.wasm loop
  has '^  in wait_here$' cat messages
  interrupt wasmopt run a.wasm kill
  lacks interrupted cat messages
}

test_traces_have_only_the_programs_functions () {
  echo 'namespace space { __attribute__ ((noipa)) void stop (int) { __builtin_trap (); } }
        extern "C" void __wasmopt_print_trace ();
        int main (int argc, char **) { __wasmopt_print_trace (); space::stop (argc); }' > a.cc
  cc a.cc -Wl,--no-demangle -o a.wasm
  for engine in -- --native; do
    exits 134 'reached a trap' wasmopt run $engine a.wasm
    prints $'  in main\n  in space::stop(int)\n  in main' grep '^ ' messages
  done
}

test_profile_gives_time_by_function () {
  cat > 'my a.cc' <<'EOF'
#include <stdlib.h>
volatile int sink;
namespace space { __attribute__ ((noipa)) void spin () { for (int i = 0; i < 3000000; i++) sink++; } }
__attribute__ ((noipa)) void outer () { for (int i = 0; i < 30; i++) space::spin (); }
int main (int argc, char **) { outer (); if (argc > 1) abort (); return 3; }
EOF
  cc -O2 'my a.cc' -o 'my a.wasm'
  exits 3 'samples over .* written to my a.wasm.cpuprofile$' wasmopt run --profile 'my a.wasm'
  has '% +[0-9.]+  space::spin\(\)$' sed -n 3p messages
  has '% +[0-9.]+  outer\(\)$' cat messages
  lacks '_start|__main|js' cat messages
  python3 - <<'EOF'
import json
profile = json.load(open("my a.wasm.cpuprofile"))
nodes = {node["id"]: node for node in profile["nodes"]}
assert len(profile["samples"]) == len(profile["timeDeltas"])
assert set(profile["samples"]) <= nodes.keys()
node = profile["nodes"][0]
for name in "main", "outer()", "space::spin()":
    [node] = [nodes[id] for id in node["children"]
              if nodes[id]["callFrame"]["functionName"] == name]
EOF
  exits 134 'aborted' wasmopt run --profile=other 'my a.wasm' abort
  has 'space::spin' cat other
  exits 126 'cannot run: .*no such file' wasmopt run --profile=no/where 'my a.wasm'
  exits 1 'run perf' wasmopt run --native --profile 'my a.wasm'
}

test_profiled_waits_still_end () {
  echo '#include <signal.h>
        #include <unistd.h>
        int main (void) { sigset_t none; sigemptyset (&none); usleep (50000);
          return sigtimedwait (&none, 0, &(struct timespec) { 0, 50000000 }) != -1; }' > a.c
  cc a.c
  exits 0 'sigtimedwait' timeout 60 wasmopt run --profile a.out
}
