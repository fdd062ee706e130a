# shellcheck shell=bash
# wasmopt and wasmopt run.

write_cat () {
  program cat.c 'static char buffer[1 << 16];
    FILE *in = argc > 1 ? fopen (argv[1], "r") : stdin;
    if (!in) return perror (argv[1]), 1;
    for (size_t size; (size = fread (buffer, 1, sizeof buffer, in));)
      fwrite (buffer, 1, size, stdout);
    return ferror (in) || ferror (stdout);'
  cc -O2 cat.c -o cat.wasm
}

test_command_line () {
  has '^wasmopt [0-9]' wasmopt --version
  has '^ +run ' wasmopt --help
  has 'engine-flag' wasmopt run --help
  exits 1 "no command 'walk'" wasmopt walk
  exits 1 'no module' wasmopt run
}

test_bad_modules () {
  exits 126 'no such file' wasmopt run missing.wasm
  hello
  exits 126 'invalid module' wasmopt run hello.c
  cc hello.c
  head -c 500 a.out > short.wasm
  exits 126 'invalid module' wasmopt run short.wasm
  program a.c '__attribute__ ((import_module ("host"), import_name ("f")))
    void f (void); f ();'
  cc a.c
  exits 126 'imports host.f' wasmopt run a.out
}

test_arguments_environment_and_status () {
  program a.c 'for (int i = 0; i < argc; i++) printf ("[%s]", argv[i]);
    puts (getenv ("WORD")); fputs ("bye", stderr); return 7;'
  cc a.c
  WORD=$'x=\xff' exits 7 '^bye$' wasmopt run a.out '' 'a b' --help $'é\xfe' > found
  prints $'[a.out][][a b][--help][é\xfe]x=\xff' cat found
}

test_node_variables_reach_only_the_program () {
  program a.c 'puts (getenv ("NODE_OPTIONS"));'
  cc a.c
  NODE_OPTIONS=--no-such-flag prints --no-such-flag wasmopt run a.out
}

test_node_can_write_a_profile () {
  hello
  cc hello.c
  prints hello wasmopt run --engine-flag=--cpu-prof a.out
  has '"nodes"' cat ./*.cpuprofile
}

test_paths_are_as_native () {
  write_cat
  mkdir -p here/etc
  echo above > file
  echo below > here/etc/passwd
  ln -s "$PWD/file" here/link
  cd here || return
  prints below wasmopt run --all-files ../cat.wasm etc/passwd
  prints above wasmopt run --all-files ../cat.wasm ../file
  prints above wasmopt run --all-files ../cat.wasm link
  prints below wasmopt run --all-files ../cat.wasm "$PWD/etc/passwd"
  prints piped wasmopt run --all-files ../cat.wasm <(echo piped)
  has '^root:' wasmopt run --all-files ../cat.wasm /etc/passwd
  exits 1 'No such file' wasmopt run --all-files ../cat.wasm /link
}

test_working_directory () {
  program a.c 'puts (getcwd (NULL, 0));
    return chdir ("inner") || fputs ("made", fopen ("file", "w")) < 0;'
  cc a.c
  mkdir inner
  prints "$(pwd -P)" wasmopt run a.out
  prints made cat inner/file
}

test_large_streams () {
  write_cat
  head -c 20000000 /dev/urandom > data
  wasmopt run cat.wasm < data | wasmopt run cat.wasm > copy
  cmp copy data
}

test_non_blocking_streams () {
  write_cat
  head -c 1000000 /dev/urandom > data
  { sleep 1; cat data; } | python3 -c '
import os
os.set_blocking(0, False)
os.set_blocking(1, False)
os.execlp("wasmopt", "wasmopt", "run", "cat.wasm")' | { sleep 2; cmp - data; }
}

test_closed_pipe_ends_the_program () {
  program a.c 'for (;;) puts ("y");'
  cc a.c
  { env --default-signal=PIPE wasmopt run a.out || echo $? > status; } | head -n 1
  prints 141 cat status
}

test_traps_are_explained () {
  cat > a.c <<'EOF'
#include <stdlib.h>
volatile int zero, sink;
void (*volatile nothing) (void);
void calls (void) { calls (); }
void frames (void) { volatile char a[100]; a[zero] = 0; frames (); }
void culprit (int which)
{
  if (which == 'a') abort ();
  if (which == 't') __builtin_trap ();
  if (which == 'd') sink /= zero;
  if (which == 'm') sink = *(volatile int *) 0x7ffffff0;
  if (which == 'n') nothing ();
  if (which == 'f') frames ();
  if (which == 'c') calls ();
}
int main (int argc, char **argv) { culprit (*argv[1]); }
EOF
  cc a.c
  exits 134 'aborted' wasmopt run a.out abort
  has 'in culprit' cat messages
  exits 134 'reached a trap' wasmopt run a.out trap
  exits 134 'division by zero' wasmopt run a.out divide
  exits 134 'out of bounds' wasmopt run a.out memory
  exits 134 'pointer that is null' wasmopt run a.out null
  exits 134 'stack overflow.*stack-size' wasmopt run a.out frames
  has 'in frames, recursively' cat messages
  exits 134 'stack overflow' wasmopt run a.out calls
  (ulimit -s 2048; exits 134 'stack overflow' wasmopt run a.out calls)
}

test_deep_recursion () {
  cat > a.c <<'EOF'
#include <stdio.h>
int depth (int n) { volatile int a[2]; a[n & 1] = 1; return n ? depth (n - 1) + a[n & 1] : 0; }
int main (void) { printf ("%d\n", depth (200000)); }
EOF
  cc -O1 a.c
  prints 200000 wasmopt run a.out
}

test_main_is_not_called_recursive () {
  program trap.c 'if (argv[0]) __builtin_trap ();'
  cc trap.c
  exits 134 'in main' wasmopt run a.out
  lacks recursively cat messages
}
