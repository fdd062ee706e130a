#!/bin/bash
# Usage: scripts/setup.sh [CONFIGURE-ARGUMENT]...
# On Debian or Ubuntu: install what is missing, build, and compile and run an example.
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

build "$@"
set -x
build/bin/wasm32-wasi-gcc -O2 examples/hello.c -o build/hello.wasm
build/bin/wasmopt run build/hello.wasm
