#!/bin/bash
# Check the format and the includes of our sources, and analyse them.  It needs
# build/ to be built.  What the compiler takes as input is exempt.
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

install_packages clang-format clang-tidy shellcheck mypy
# Debian's ESLint is too old to read our JavaScript.
install_from_npm build/js-tools eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 \
  typescript@5.9.3 @types/node@18.19.130

files () {
  git ls-files -z -- "$@" ':!testsuite/wasmopt.*.[ch]' ':!testsuite/wasmopt.*.cc' \
    ':!testsuite/include' ':!testsuite/web/*.c' ':!testsuite/web/*.cc' \
    ':!bench/programs' ':!bench/could-throw.cc'
}

# tidy FLAG...: analyse the files named on standard input.  Following fewer
# paths through each function than by default keeps CI within its time.
tidy () {
  xargs -0 -r -P "$(nproc)" -I {} clang-tidy --quiet {} -- -I. -Ibuild \
    -D_GNU_SOURCE -DWASMOPT_VERSION='""' -fno-caret-diagnostics \
    -Xclang -analyzer-config -Xclang max-nodes=40000 "$@"
}

configured () { sed -n "s/^$1 = //p" build/Makefile; }

status=0
files '*.c' '*.cc' '*.h' | xargs -0 clang-format --dry-run --Werror || status=1
files '*.c' '*.cc' '*.h' ':!testsuite' ':!bench' ':!examples' \
  | xargs -0 scripts/check-includes.py || status=1
# clang has no malloc (DEALLOCATOR), which the web example shows.
files '*.c' ':!runtime' ':!examples/web' | tidy -std=gnu11 || status=1
# GCC compiles the runtime, so hide what clang lacks or has its own idea of.
files 'runtime/*.c' ':!runtime/openmp' \
  | tidy -std=gnu11 --target=wasm32-wasi -Iruntime/include \
  -U__clang__ -D_Float16=float -D__builtin_wasm_throw=wasm_throw \
  '-D__builtin_stack_save()=__builtin_frame_address(0)' \
  -D_WASI_EMULATED_{SIGNAL,MMAN,GETPID,PROCESS_CLOCKS} \
  -nostdlibinc -idirafter "$(configured WASI_INCLUDE)" || status=1
[ ! -d build/lib/wasmopt/c++ ] || files 'runtime/*.cc' \
  | tidy -std=gnu++17 --target=wasm32-wasi -Iruntime/include -nostdlibinc \
    -isystem build/lib/wasmopt/c++/include \
    -idirafter "$(configured WASI_INCLUDE)" || status=1
files '*.cc' ':!runtime' | tidy -std=gnu++17 -fno-rtti \
  -isystem "$(configured GCC_PLUGIN_INCLUDE)" || status=1
files '*.sh' '*.bash' .ci/run | xargs -0 shellcheck || status=1
files 'testsuite/drivers/*.py' 'bench/*.py' 'scripts/*.py' \
  | xargs -0 mypy --strict --cache-dir=build/mypy-cache || status=1
js_tools=$PWD/build/js-tools/node_modules
files '*.js' '*.mjs' | NODE_PATH=$js_tools xargs -0 "$js_tools/.bin/eslint" || status=1
mkdir -p build/web-example
build/bin/wasm32-wasi-gcc examples/web/ripples.c -o build/web-example/ripples.mjs \
  && "$js_tools/.bin/tsc" || status=1
exit $status
