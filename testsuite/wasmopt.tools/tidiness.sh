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

test_a_signal_to_extract () {
  make_folders
  hello
  gcc "$plugin" hello.c
  stop_in_every_way wasmopt extract a.out -o out/a.wasm \
    -Wl,--allow-undefined-file=waiting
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
  cc a.o -o a.wasm
  gcc "$plugin" a.c
  fails_for_room wasm32-wasi-gcc a.c -o out/a.wasm
  fails_for_room wasm32-wasi-gcc a.o -o out/a.wasm
  fails_for_room gcc "$plugin" -c a.c -o out/a.o
  fails_for_room wasmopt extract a.out -o out/a.wasm
  fails_for_room wasmopt opt a.wasm -o out/a.wasm
  fails_for_room wasmopt native a.wasm -o out/a
  fails_for_room wasmopt run --native a.wasm
  fails_for_room wasm32-wasi-ar rc out/lib.a a.o
  fails_for_room wasm32-wasi-strip a.wasm -o out/a.wasm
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
