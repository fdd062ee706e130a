#!/bin/bash
# Usage: run-test.bash SCRIPT FUNCTION
# Runs one test in an empty folder.  Any command that fails, fails the test.
set -euo pipefail

die () { echo "$*" >&2; exit 1; }

# cc ARGUMENT...: compile, which must succeed and print nothing.
cc () {
  wasm32-wasi-gcc -fplugin-arg-wasmopt-verify "$@" 2> cc.err \
    || die "$(cat cc.err)"
  [ ! -s cc.err ] || die "$(cat cc.err)"
}

peer_version=19
[ ! -x /usr/bin/clang-22 ] || peer_version=22

# peer_ld ARGUMENT...: run wasm-ld.
peer_ld () { "wasm-ld-$peer_version" "$@"; }

# peer ARGUMENT...: compile to an object with clang.
peer () { "clang-$peer_version" --target=wasm32-wasi -Wno-deprecated -c "$@"; }

# their_link ARGUMENT...: link with clang's driver, which must print nothing.
their_link () {
  prints '' "clang-$peer_version" --target=wasm32-wasi -Wno-deprecated \
    -fuse-ld="/usr/bin/wasm-ld-$peer_version" "$@"
}

# prints TEXT COMMAND...: the command succeeds, and TEXT is all its output.
prints () {
  local found
  found=$("${@:2}" 2>&1) || die "failed with: $found"
  [ "$found" = "$1" ] || die "expected '$1', found '$found'"
}

# exits STATUS PATTERN COMMAND...: so it does, with PATTERN in its messages.
exits () {
  local status=0
  "${@:3}" 2> messages || status=$?
  [ "$status" = "$1" ] || die "status $status, not $1: $(cat messages)"
  has "$2" cat messages
}

# has, lacks PATTERN COMMAND...: the command succeeds, and so is its output.
has () {
  "${@:2}" > output
  grep -aEq -- "$1" output || die "no '$1' in: $(head -n 50 output)"
}
lacks () {
  "${@:2}" > output
  if grep -aE -- "$1" output; then die "unwanted '$1'"; fi
}

# program FILE BODY: write a program with the usual headers.
program () {
  printf '#include <%s.h>\n' stdint stdio stdlib string unistd > "$1"
  printf 'int main (int argc, char **argv) { %s }\n' "$2" >> "$1"
}

hello () { program "${1-hello.c}" 'puts ("hello");'; }

# shellcheck source=/dev/null
. "$1"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
set -x
"$2"
