# shellcheck shell=bash
# -mrunnable, and the binary utilities on what it makes.

write_echo () {
  program echo.c 'for (int i = 0; i < argc; i++) printf ("[%s]", argv[i]);
    return argc > 3 ? perror ("many"), 7 : 0;'
}

is_plain_module () { wasm-validate "$1"; }

test_a_runnable_program_runs_by_itself () {
  write_echo
  cc -mrunnable echo.c -o 'my prog'
  prints '[./my prog][--help][a b]' './my prog' --help 'a b'
  exits 7 many './my prog' 1 2 3
  # With no shell to help, and no PATH.
  prints '[./my prog]' env -i './my prog'
  prints '[my prog]' wasmopt run 'my prog'
}

test_a_search_of_path_gives_the_bare_name () {
  write_echo
  mkdir bin other
  cc -mrunnable echo.c -o bin/tool
  cp bin/tool other
  PATH=$PWD/bin:$PATH prints '[tool]' tool
  prints '[tool]' env PATH=/none:bin/ tool
  PATH=$PWD/bin:$PATH prints '[bin/tool]' bin/tool
  PATH=$PWD/bin:$PWD/other:$PATH prints "[$PWD/other/tool]" "$PWD/other/tool"
}

test_its_parent_sees_that_it_aborted () {
  local status='import subprocess, sys; print(subprocess.call(sys.argv[1:]))'
  program a.c 'abort ();'
  cc -mrunnable a.c
  has '^-6$' python3 -c "$status" ./a.out
  has '^134$' python3 -c "$status" wasmopt run a.out
}

write_reader () {
  program reader.c 'return fopen (argv[1], "r") ? system ("true") : 1;'
  mkdir here
}

test_only_the_kernel_gives_all_files () {
  write_reader
  cc -mrunnable reader.c -o here/prog
  cd here || return
  prints '' ./prog ../reader.c
  exits 1 denied wasmopt run ./prog ../reader.c
  exits 1 denied wasmopt run -- ./prog ../reader.c
}

test_valgrind_can_start_it () {
  cat > a.c <<'EOF'
#include <stdio.h>
int depth (int n) { volatile int a[2]; a[n & 1] = 1; return n ? depth (n - 1) + a[n & 1] : 0; }
int main (void) { printf ("%d %d\n", depth (400000), !!fopen ("/etc/passwd", "r")); }
EOF
  cc -O1 -mrunnable a.c
  prints '400000 1' valgrind -q --error-exitcode=1 ./a.out
}

test_the_rest_is_the_plain_module () {
  hello
  cc hello.c -o plain
  cc -mrunnable hello.c -o runnable
  is_plain_module plain
  tail -c "$(stat -c %s plain)" runnable | cmp - plain

  # The flag may be in CFLAGS too, and reach what cannot run.
  cc -mrunnable -c hello.c
  cc -mrunnable -r hello.o -o joined.o
  echo 'int f (void) { return 1; }' > library.c
  cc -mrunnable -mexec-model=reactor library.c -o library.wasm
  for file in hello.o joined.o library.wasm; do is_plain_module $file; done
}

test_tools_installed_under_an_awkward_path () {
  local name long
  write_echo
  write_reader
  long=$(printf 'x%.0s' {1..250})
  for name in "it's \"é\" \$HOME a=b" "$long"; do
    mkdir -p "$name/bin"
    cp "$WASMOPT_BUILD"/bin/{wasmopt,wasm32-wasi-gcc,wasm32-wasi-ld} "$name/bin"
    ln -s "$WASMOPT_BUILD/lib" "$name"
    "$name/bin/wasm32-wasi-gcc" -mrunnable echo.c -o prog
    prints '[./prog][-x][a b]' env -i ./prog -x 'a b'
    wasm32-wasi-strip prog
    prints '[./prog]' ./prog
    "$name/bin/wasm32-wasi-gcc" -mrunnable reader.c -o here/prog
    prints '' env -C here ./prog ../reader.c
  done
}

test_stripping_and_installing () {
  hello
  cc -g -mrunnable hello.c -o prog
  wasm32-wasi-strip prog -o copy
  prints hello ./copy
  has debug_info wasm32-wasi-objdump -h prog
  lacks debug_info wasm32-wasi-objdump -h copy

  install -s --strip-program=wasm32-wasi-strip -m 750 prog installed
  cmp installed copy
  prints 750 stat -c %a installed

  cc -g hello.c -o plain
  ln -s prog link
  wasm32-wasi-strip -g link plain
  test -L link
  prints hello ./prog
  is_plain_module plain
  lacks debug_info wasm32-wasi-objdump -h prog plain
}

test_utilities_see_through_the_launcher () {
  hello
  cc -mrunnable hello.c -o prog
  mkdir temporary
  export TMPDIR=$PWD/temporary
  # Only newer versions of LLVM list the names in a linked module.
  has 'prog: no symbols|T _start' sh -c 'wasm32-wasi-nm prog 2>&1'
  has '/prog:.*file format wasm' wasm32-wasi-objdump -d prog
  printf '#!/bin/sh\n' > script
  exits 1 'not recognized' wasm32-wasi-strip script
  exits 1 'not recognized' wasm32-wasi-nm prog script
  prints '' ls temporary
}

test_a_status_is_taken_modulo_256 () {
  program a.c 'fputs ("bye\n", stderr); return atoi (argv[1]);'
  cc -mrunnable a.c
  exits 255 bye ./a.out -1
  exits 1 bye ./a.out 257
}

test_a_program_may_use_memory_above_2_gib () {
  program a.c 'char *volatile text;
    do text = malloc (1 << 28); while (text && (uintptr_t) text < 1u << 31);
    return write (1, strcpy (text, "high"), 4) != 4;'
  cc -mrunnable a.c
  prints high ./a.out
}
