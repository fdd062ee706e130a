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

# peer ARGUMENT...: compile to an object with clang.
peer () { clang-22 --target=wasm32-wasi -Wno-deprecated -c "$@"; }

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
