# shellcheck shell=bash
# What runs modules of wasi-threads, whichever toolchain made them.

testsuite=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

build () {
  peer -O1 -w -matomics -mbulk-memory -I"$testsuite/.." \
    "$testsuite/wasmopt.tools/system/wasi-threads.c" -o a.o
  peer_ld --shared-memory --import-memory --export-memory --max-memory=67108864 \
    a.o -o a.wasm
}

status_of () (
  { set +x; } 2> /dev/null
  "$@" || echo $?
)

# threads_hold COMMAND...: the command runs the module with all files.
threads_hold () {
  local check
  set -- timeout -s KILL 60 "$@"
  for check in atomics descriptors signals fork return; do
    prints '' "$@" $check
  done
  prints replaced "$@" exec
  prints 201 status_of "$@" exit
  prints "$(env -u OMP_NUM_THREADS nproc)" status_of "$@" processors
  exits 0 'linking it with -pthread' "$@" miss
  prints 1 grep -c . messages
  exits 134 'thread 2: integer division by zero' "$@" divide
  has '^  in .*divide' cat messages
  exits 134 'thread 2: access to memory out of bounds' "$@" stray
  exits 134 'thread 2: stack overflow' "$@" recurse
}

test_threads_under_node () {
  build
  threads_hold wasmopt run --all-files a.wasm
  prints '' wasmopt run a.wasm descriptors
  mkdir gone
  (cd gone && rmdir ../gone \
    && prints '' timeout -s KILL 60 wasmopt run --all-files "$OLDPWD/a.wasm" descriptors)
}

test_threads_as_native_code () {
  build
  wasmopt native --verify --all-files a.wasm -o a
  threads_hold ./a
  wasmopt native --bounds=check a.wasm -o checked
  prints '' ./checked descriptors
  exits 134 'thread 2: access to memory out of bounds' ./checked stray
}

test_threads_outlast_the_optimiser () {
  build
  wasmopt opt --strip --verify a.wasm -o b.wasm
  prints '' wasmopt run b.wasm atomics
  prints '' wasmopt run b.wasm descriptors
}
