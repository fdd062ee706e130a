# shellcheck shell=bash
# Commands leave no output, temporary file or process after a signal or a full
# disk, and no temporary file when they succeed.

plugin=-fplugin=$WASMOPT_BUILD/lib/wasmopt/wasmopt.so

make_folders () {
  mkdir out tmp
  export TMPDIR=$PWD/tmp
}

nothing_is_left () { prints '' find out tmp -mindepth 1; }

# stop SIGNAL WHOM COMMAND...: once the command has opened the pipe "waiting",
# send SIGNAL to its first process if WHOM is empty, or to its group if WHOM is
# "-".  Each of its processes holds the pipe "alive", so this returns only when
# all have ended.
stop () {
  local status=0
  mkfifo waiting alive
  set -m
  "${@:3}" 4> alive &
  set +m
  exec 4< alive 3> waiting
  kill -s "$1" -- "$2$!"
  wait "$!" || status=$?
  [ "$status" = $((128 + $(kill -l "$1"))) ] || die "status $status"
  cat <&4
  exec 3>&- 4<&-
  rm waiting alive
}

stop_in_every_way () {
  local signal whom
  for signal in INT TERM KILL; do
    for whom in '' -; do
      stop "$signal" "$whom" "$@"
      nothing_is_left
    done
  done
}

test_success_leaves_only_the_output () {
  make_folders
  hello
  gcc "$plugin" hello.c -o native
  gcc "$plugin" -x c - -c -o native.o < hello.c
  wasmopt extract native -o a.wasm
  cc -flto -mrunnable hello.c
  wasm32-wasi-strip a.out
  cc -c hello.c
  wasm32-wasi-ar rc lib.a hello.o
  wasm32-wasi-ranlib lib.a
  prints hello wasmopt run --native a.wasm
  nothing_is_left
  prints '' find . -name '.wasmopt*'
}

test_the_bare_plugin_leaves_only_the_output () {
  make_folders
  mkdir sources
  hello sources/a.c
  echo 'void f (void) { asm ("nop"); }' > sources/host.c
  echo 'int broken = ;' > sources/broken.c
  cd sources || return
  for flags in -c -S -E -pipe -flto -no-integrated-cpp -fsyntax-only; do
    gcc "$plugin" "$flags" a.c -o ../made
    gcc "$plugin" "$flags" host.c -shared -o ../made
    [ "$flags" = -E ] || if gcc "$plugin" "$flags" broken.c -o ../out/made; then
      die 'broken.c was accepted'
    fi
  done
  cd ..
  nothing_is_left
  prints $'a.c\nbroken.c\nhost.c' ls -A sources
}

test_a_signal_to_the_compiler () {
  make_folders
  hello
  echo '#include "waiting"' > a.c
  stop_in_every_way wasm32-wasi-gcc -c a.c -o out/a.o
  stop_in_every_way wasm32-wasi-gcc hello.c a.c -o out/a.wasm
  stop_in_every_way wasm32-wasi-gcc hello.c -o out/a.wasm \
    -Wl,--allow-undefined-file=waiting
}

# Without -pipe, gcc has a file of its own that SIGKILL would leave.
test_a_signal_in_the_second_run () {
  make_folders
  printf '#ifdef __wasm__\n#include "waiting"\n#endif\n' > a.c
  stop_in_every_way gcc "$plugin" -pipe -S a.c -o -
  stop TERM '' gcc "$plugin" -c a.c -o out/a.o
  nothing_is_left
}

# Under -flto it is lto1 that opens the plugin.
test_a_signal_to_the_linker () {
  make_folders
  hello
  cc -c -flto hello.c
  stop_in_every_way wasm32-wasi-ld hello.o waiting -Map=out/map -o out/a.wasm
  stop_in_every_way wasm32-wasi-gcc -flto hello.o -fplugin=./waiting -o out/a.wasm
}

test_a_signal_to_extract () {
  make_folders
  hello
  gcc "$plugin" hello.c
  gcc "$plugin" -shared -x c /dev/null -o libempty.so
  stop_in_every_way wasmopt extract a.out libempty.so -o out/a.wasm \
    -Wl,--allow-undefined-file=waiting
}

test_a_signal_to_the_optimiser () {
  make_folders
  stop_in_every_way wasmopt opt waiting -o out/a.wasm
}

test_a_signal_to_a_running_program () {
  make_folders
  program a.c 'return fgetc (fopen ("waiting", "r"));'
  cc a.c -o a.wasm
  stop_in_every_way wasmopt run a.wasm
  stop_in_every_way wasmopt run --native a.wasm
}

# The source that it generates includes <stdint.h>.
test_a_signal_to_the_native_compiler () {
  make_folders
  hello
  cc hello.c -o a.wasm
  mkdir headers
  echo "#include \"$PWD/waiting\"" > headers/stdint.h
  CPATH=$PWD/headers stop_in_every_way wasmopt native a.wasm -o out/a
}

test_a_signal_to_the_utilities () {
  make_folders
  hello
  cc -c hello.c
  cc -mrunnable hello.o
  # ar takes a pipe to be empty, so it is held up by opening a second one.
  mkfifo unopened
  stop_in_every_way wasm32-wasi-ar rc out/lib.a hello.o waiting unopened
  stop_in_every_way wasm32-wasi-ranlib waiting
  stop_in_every_way wasm32-wasi-strip waiting a.out
  prints '' find . -name '.wasmopt*'
}

test_a_kill_in_the_middle_of_writing () {
  make_folders
  hello
  cc hello.c -o a.wasm
  has 'call to syscall write' gdb -nx -batch -ex 'catch syscall write' -ex run \
    -ex kill --args wasmopt opt a.wasm -o out/a.wasm
  nothing_is_left
}

# A limit on the size of files fails a write as a full disk does, or else kills.
fails_for_room () {
  local action
  for action in '' -; do
    # shellcheck disable=SC2064 # The action is meant to be expanded now.
    if (trap "$action" XFSZ; ulimit -c 0 -f 64; set +x; "$@") 2> messages; then
      die "$* succeeded"
    fi
    nothing_is_left
    prints '' find . -name '.wasmopt*' -o -name '*.temp-*'
  done
}

test_a_full_disk () {
  make_folders
  echo 'char large[100000] = { [0 ... 99999] = 7 };
        int main (int n, char **words) { return large[n]; }' > a.c
  cc -c a.c
  cc -c -flto a.c -o bytecode.o
  cc a.o -o a.wasm
  gcc "$plugin" a.c
  fails_for_room wasm32-wasi-gcc a.c -o out/a.wasm
  fails_for_room wasm32-wasi-gcc a.o -o out/a.wasm
  fails_for_room wasm32-wasi-gcc a.o -r -o out/joined.o
  fails_for_room wasm32-wasi-gcc a.o -shared -o out/liba.so
  fails_for_room wasm32-wasi-gcc -flto bytecode.o -o out/a.wasm
  fails_for_room gcc "$plugin" -c a.c -o out/a.o
  fails_for_room wasmopt extract a.out -o out/a.wasm
  fails_for_room wasmopt opt a.wasm -o out/a.wasm
  fails_for_room wasmopt native a.wasm -o out/a
  fails_for_room wasmopt run --native a.wasm
  fails_for_room wasm32-wasi-ar rc out/lib.a a.o
  fails_for_room wasm32-wasi-strip a.wasm -o out/a.wasm
}

test_no_other_file_stays_without_the_output () {
  make_folders
  echo 'char large[100000] = { [0 ... 99999] = 7 };
        int main (int n, char **words) { return large[n]; }' > a.c
  cc -c a.c
  cc a.o -o a.wasm
  exits 1 'No space' wasmopt native -c a.wasm -o /dev/full --header=out/a.h
  nothing_is_left
  fails_for_room wasm32-wasi-gcc a.o -o out/a.wasm \
    -Wl,-Map=out/map,--why-extract=out/why,--dependency-file=out/a.d
  exits 1 'No space' wasm32-wasi-gcc a.o -o out/a.wasm \
    -Wl,-Map=out/map,--dependency-file=/dev/full
  nothing_is_left
}

test_a_full_disk_keeps_what_was_there () {
  make_folders
  echo 'char large[100000] = { [0 ... 99999] = 7 };' > a.c
  hello
  cc -c a.c hello.c
  wasm32-wasi-ar rcS lib.a a.o
  cksum lib.a a.o > before
  fails_for_room wasm32-wasi-ar r lib.a hello.o
  fails_for_room wasm32-wasi-ranlib lib.a
  fails_for_room wasm32-wasi-strip -g a.o
  cksum lib.a a.o | cmp - before
}
