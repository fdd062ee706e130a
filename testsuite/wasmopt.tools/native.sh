# shellcheck shell=bash
# wasmopt native, and wasmopt run --native.

given=$(realpath "$(dirname "${BASH_SOURCE[0]}")/native")

native () { wasmopt native --verify "$@"; }

# module TEXT: write a.wasm.
module () { wat2wasm --enable-tail-call - -o a.wasm <<< "(module $1)"; }

# Without stdio, which would take most of the time to compile.
write_cat () {
  cat > cat.c <<'EOF'
#include <fcntl.h>
#include <unistd.h>
int main (int argc, char **argv)
{
  static char buffer[4096];
  int in = argc > 1 ? open (argv[1], O_RDONLY) : 0;
  if (in < 0)
    return write (2, "refused\n", 8), 3;
  for (int size; (size = read (in, buffer, sizeof buffer)) > 0;)
    for (int done = 0, more; done < size; done += more)
      if ((more = write (1, buffer + done, size - done)) < 0)
        return 4;
}
EOF
  cc -O2 cat.c -o cat.wasm
}

test_bad_commands_write_nothing () {
  has 'read-only-dir' wasmopt native --help
  module '(func (export "_start"))'
  exits 1 'no module' wasmopt native
  exits 1 "no option '--fast'" wasmopt native a.wasm --fast
  exits 1 'guard or check' wasmopt native a.wasm --bounds=none
  exits 1 'not for -c' wasmopt native -c a.wasm --dir=.
  exits 1 'C identifier' wasmopt native -c a.wasm --name='a b'
  exits 1 'C identifier outside' wasmopt native -c a.wasm --name=wo
  exits 1 'would replace a.wasm' wasmopt native a.wasm -o ./a.wasm
  exits 1 'bad value' wasmopt native a.wasm -march=nothing
  exits 1 'cannot write' wasmopt native a.wasm -o absent/a
  head -c 25 a.wasm > short.wasm
  exits 1 'short.wasm: byte 25' wasmopt native short.wasm
  exits 1 'short.wasm: byte 25' wasmopt native -c short.wasm
  exits 126 'invalid module: byte 25' wasmopt run --native short.wasm
  exits 126 'No such file' wasmopt run --native absent.wasm
  echo mine > a.h
  exits 1 'a.h was not written by wasmopt' wasmopt native -c a.wasm
  prints mine cat a.h

  module '(import "env" "f\1b" (func)) (func (export "_start"))'
  exits 1 'imports env.f\\1b, which is not in WASI' wasmopt native a.wasm
  exits 126 'imports env.f' wasmopt run --native a.wasm
  module '(import "wasi_snapshot_preview1" "fd_close" (func (param i64) (result i32)))'
  exits 1 'fd_close, which is not in WASI with that type' wasmopt native a.wasm
  module ''
  exits 1 'no _start' wasmopt native a.wasm
  prints $'a.h\na.wasm\nmessages\noutput\nshort.wasm' ls
}

test_arguments_environment_and_status () {
  program a.c 'for (int i = 0; i < argc; i++) printf ("[%s]", argv[i]);
    puts (getenv ("CPATH")); fputs ("bye", stderr); return 7;'
  mkdir 'a "b", c'
  cc -O2 -mrunnable a.c -o 'a "b", c/it.wasm'
  native -static -s 'a "b", c/it.wasm' -o 'a "b", c/it'
  lacks NEEDED readelf -d 'a "b", c/it'
  CPATH=$'x=\xff' exits 7 '^bye$' 'a "b", c/it' '' --help $'é\xfe' > found
  prints $'[a "b", c/it][][--help][é\xfe]x=\xff' cat found

  # The environment is the program's, and does not reach the compiler.
  mkdir headers
  echo '#error' > headers/stdint.h
  exits 7 '^bye$' env -i CPATH=headers "$(command -v wasmopt)" run --native \
    'a "b", c/it.wasm' one > found
  prints '[a "b", c/it.wasm][one]headers' cat found
}

test_directories_are_granted () {
  write_cat
  mkdir 'my "data"' more
  echo one > 'my "data"/file'
  echo two > more/file
  native cat.wasm
  exits 3 refused ./cat more/file
  exits 3 refused ./cat "$PWD/more/file"
  WASMOPT_DIRS=. prints two ./cat more/file
  WASMOPT_DIRS=':more::/m:my "data":' prints two ./cat /m/file
  WASMOPT_DIRS=':more::/m:my "data":' prints one ./cat 'my "data"/file'
  WASMOPT_DIRS=absent exits 126 'directory absent: No such file' ./cat

  native cat.wasm --dir='my "data"::/data' --bounds=check
  prints one ./cat /data/file
  exits 3 refused ./cat /data/../more/file
}

test_paths_stay_beneath_their_directories () {
  cc -O1 "$given/sandbox.c" -o a.wasm
  native a.wasm --dir=granted --read-only-dir=shown
  mkdir -p granted/inner/deeper outside/empty shown
  echo inside > granted/file
  echo secret > outside/secret
  echo shown > shown/file
  ln -s .. granted/up
  ln -s ../outside granted/relative
  ln -s "$PWD/outside" granted/absolute
  ln -s inner/../relative granted/chain
  ln -s deeper granted/inner/down
  ln -s ../outside/secret granted/to-secret
  ln -s ../outside/new granted/dangling
  ln -s loop granted/loop
  state () { find outside shown -printf '%p %s %n %T@ %C@\n'; }
  state > before
  prints held ./a "$PWD/outside" < outside
  state | cmp - before
}

test_each_call_of_wasi () {
  cc -O1 "$given/wasi.c" -o a.wasm
  native a.wasm --dir=here
  mkdir here
  prints $'held\npong' python3 -c '
import socket, subprocess
ours, its = socket.socketpair()
ours.send(b"ping")
subprocess.run("./a", stdin=its, check=True)
print(ours.recv(9).decode())'
}

test_streams_block_and_close () {
  write_cat
  native cat.wasm
  head -c 1000000 /dev/urandom > data
  { sleep 0.2; cat data; } | python3 -c '
import os
os.set_blocking(0, False)
os.set_blocking(1, False)
os.execl("./cat", "cat")' | { sleep 0.4; cmp - data; }
  (env --default-signal=PIPE ./cat < /dev/zero || echo $? > status) | head -c 1 > first
  prints 141 cat status
  (trap '' PIPE; ./cat < /dev/zero || echo $? > status) | head -c 1 > first
  prints 4 cat status
}

test_traps_are_explained () {
  cat > a.c <<'EOF'
#include <stdlib.h>
volatile int zero, sink;
void (*volatile nothing) (void);
void calls (void) { calls (); }
void frames (void) { volatile char a[100]; a[zero] = 0; frames (); }
int depth (int n) { volatile int a[2]; a[n & 1] = 1; return n ? depth (n - 1) + a[n & 1] : 0; }
int culprit (int which)
{
  if (which == 'a') abort ();
  if (which == 't') __builtin_trap ();
  if (which == 'd') sink /= zero;
  if (which == 'm') *(volatile int *) 0x7ffffff0;
  if (which == 'n') nothing ();
  if (which == 'f') frames ();
  if (which == 'c') calls ();
  return depth (200000) != 200000;
}
int main (int argc, char **argv) { return culprit (*argv[1]); }
EOF
  cc a.c -o a.wasm
  for bounds in guard check; do
    native --bounds=$bounds a.wasm
    exits 134 '^./a: aborted$' ./a abort
    exits 134 'reached a trap' ./a trap
    exits 134 'division by zero' ./a divide
    exits 134 'memory out of bounds' ./a memory
    prints $'  in culprit\n  in main' sed -n 2,3p messages
    exits 134 'pointer that is null' ./a null
    exits 134 'stack overflow.*stack-size' ./a frames
    has 'in frames, recursively' cat messages
    exits 134 'calls are nested too deeply' ./a calls
    (ulimit -s 1024; ./a succeed)
  done
}

test_checks_need_few_addresses () {
  module '(memory 1) (func (export "_start") (drop (i32.load (i32.const 65533))))'
  native a.wasm
  (ulimit -v 2000000
   exits 126 'bounds=check' ./a
   exits 134 '^wasmopt: a.wasm: access to memory' \
     wasmopt run --native --engine-flag=--bounds=check a.wasm
   has 'in _start' cat messages)
}

test_run_sees_files_as_node_does () {
  write_cat
  mkdir -p here bin
  echo above > file
  ln -s "$PWD/file" here/link

  # A copy of the command, which looks for Node.js where there is none.
  local node
  node=$(sed -n 's/^NODE = //p' "$WASMOPT_BUILD/Makefile")
  sed "s|${node:-unused}|${node//?/_}|" "$WASMOPT_BUILD/bin/wasmopt" > bin/wasmopt
  chmod +x bin/wasmopt
  ln -s "$WASMOPT_BUILD/lib" lib
  cd here || return
  prints above ../bin/wasmopt run --engine-flag=--no-such-flag --dir=.. \
    ../cat.wasm ../file
  prints piped wasmopt run --native --all-files ../cat.wasm <(echo piped)
  native --all-files ../cat.wasm
  prints above ./cat link
  prints above ./cat "$PWD/../file"
  exits 3 refused ./cat /link
}

test_modules_in_a_c_program () {
  local expected=$'Guest\nguest\ninteger division by zero'
  wat2wasm --enable-exceptions --debug-names "$given/first.wat"
  wat2wasm "$given/second.wat"
  native -c first.wasm
  native -c second.wasm -o '2nd module.o' --bounds=check
  lacks '[^[:print:]]|^#error' env LC_ALL=C cat first.h
  gcc -std=gnu99 -trigraphs -Wall -Wextra -Wstrict-prototypes -Werror -I. \
    "$given/embedding.c" first.o '2nd module.o'
  prints "$expected" ./a.out

  g++ -Wall -Wextra -Werror -O2 -fPIC -shared -I. -xc++ "$given/embedding.c" \
    -xnone '2nd module.o' first.o -o libwhole.so
  gcc ./libwhole.so
  prints "$expected" ./a.out
}

test_the_wast_driver_can_fail () {
  cat > wrong.wast <<'EOF'
(module (func (export "nan") (result f32) (f32.const nan:0x1))
  (func (export "lanes") (result v128) (v128.const i16x8 0 0 0 0 0 0 0 1))
  (func (export "trap") unreachable))
(assert_return (invoke "nan") (f32.const nan:arithmetic))
(assert_return (invoke "nan") (f32.const nan:canonical))
(assert_return (invoke "lanes") (v128.const i16x8 0 0 0 0 0 0 0 0))
(assert_return (invoke "trap"))
(assert_trap (invoke "trap") "integer overflow")
(assert_trap (invoke "nan") "unreachable")
(assert_exception (invoke "trap"))
(assert_unlinkable (module) "unknown import")
(assert_invalid (module) "type mismatch")
EOF
  ln -s "$WASMOPT_BUILD/libexec" .
  WASMOPT_WABT=/usr WAST_DIR=. WAST_BOUNDS=guard python3 -m wast > verdicts \
    && die 'the driver succeeded'
  prints 9 grep -c ^FAIL verdicts
}
