# shellcheck shell=bash
# What large builds rely on: the same bytes each time, caches, other machines,
# no partial output, and any name for a file.

# A program with static data, a switch, setjmp, a nested function and doubles.
varied () {
  cat > "$1" <<'END'
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
static const char *const names[] = { "none", "one", "two" };
static jmp_buf back;
double scale[64] = { 1.5 };
int main (int argc, char **argv)
{
  int order (const void *a, const void *b)
  { return (*(double *) a > *(double *) b) * argc; }
  for (int i = 1; i < 64; i++) scale[i] = scale[i - 1] * (i % 3 - 0.5);
  qsort (scale, 64, sizeof *scale, order);
  switch (setjmp (back))
    {
    case 0: longjmp (back, argc);
    case 1: case 2: puts (names[argc]); break;
    default: abort ();
    }
}
END
}

# await COMMAND...: wait until it succeeds, for a minute at most.
await () {
  local tries=0
  until "$@"; do
    (( ++tries < 600 )) || die "never happened: $*"
    sleep 0.1
  done
}

# own_tools FOLDER: put a copy of the tools there, and first on PATH.
own_tools () {
  mkdir -p "$1/lib"
  cp -R "$WASMOPT_BUILD/bin" "$1"
  cp -RL "$WASMOPT_BUILD/lib/wasmopt" "$1/lib"
  PATH="$PWD/$1/bin:$PATH"
}

test_same_bytes_wherever_and_whenever () {
  local flags
  mkdir one two-with-a-longer-name
  varied one/a.c
  varied two-with-a-longer-name/a.c
  touch -d 2001-02-03 one/a.c
  for flags in -O0 -O3 '-O2 -g'; do
    # shellcheck disable=SC2086
    build () {
      "$@" wasm32-wasi-gcc $flags -ffile-prefix-map="$PWD=." -c a.c
      wasm32-wasi-ar rcs liba.a a.o
      "$@" wasm32-wasi-gcc $flags liba.a -o a.wasm
    }
    # Addresses are random by default; these also change what malloc gives.
    (cd one && build env MALLOC_PERTURB_=1 MALLOC_MMAP_THRESHOLD_=256 TZ=Asia/Tokyo)
    (cd two-* && build env MALLOC_PERTURB_=254 LC_ALL=C.UTF-8 TMPDIR="$PWD")
    diff -r one two-*
  done
  prints one wasmopt run one/a.wasm
}

test_parallel_make () {
  local n
  for n in $(seq 12); do
    echo "int f$n (void) { return $n; }" > "f$n.c"
    echo "sum += ({ int f$n (void); f$n (); });" >> calls.h
  done
  program main.c $'int sum = 0;\n#include "calls.h"\nprintf ("%d", sum);'
  # shellcheck disable=SC2016
  printf '%s\n' 'all: a b c' 'a b c: $(patsubst %.c,%.o,$(wildcard *.c))' \
    $'\t$(CC) $^ -o $@' > Makefile
  MAKEFLAGS='' make -s -j16 CC=wasm32-wasi-gcc CFLAGS='-O2 -MD'
  cmp a b
  cmp a c
  prints 78 wasmopt run a
}

test_ccache () {
  unset CCACHE_DISABLE # DejaGnu sets it.
  export CCACHE_DIR="$PWD/cache" CCACHE_CONFIGPATH=/dev/null
  varied a.c
  cc -O2 -c a.c -o plain.o
  ccache wasm32-wasi-gcc -O2 -c a.c -o first.o
  ccache wasm32-wasi-gcc -O2 -c a.c -o second.o
  cmp plain.o first.o
  cmp plain.o second.o
  has '^(direct|preprocessed)_cache_hit.1$' ccache --print-stats
  ccache wasm32-wasi-gcc -O2 -mno-simd128 -c a.c
  has '^cache_miss.2$' ccache --print-stats
}

# ccache looks at the command's file, by its time and size or by its contents.
test_a_changed_plugin_changes_the_command () {
  local digest command
  digest=$(cat "$WASMOPT_BUILD"/lib/wasmopt/{wasmopt.so,wasm32-wasi.specs} \
    | sha256sum)
  for command in gcc g++; do
    grep -qF "$digest" "$WASMOPT_BUILD/bin/wasm32-wasi-$command"
  done
}

test_configure_passes_over_a_cache_that_poses_as_gcc () {
  local top
  top=$(sed -n 's/^abs_top_srcdir = //p' "$WASMOPT_BUILD/Makefile")
  mkdir posing
  ln -s "$(command -v ccache)" posing/gcc
  # With no host compiler it stops soon after it has chosen.
  PATH="$PWD/posing:$PATH" CCACHE_DISABLE=1 "$top/configure" CC=false \
    > log 2>&1 || true
  has 'GCC to plug into.* /.*gcc' cat log
  lacks posing cat log
}

test_distcc () {
  local port
  port=$(python3 -c 'import socket
with socket.create_server(("127.0.0.1", 0)) as s: print(s.getsockname()[1])')
  own_tools server
  command -v wasm32-wasi-gcc > allowed
  # As root, the server becomes another user.
  chmod -R a+rX .
  DISTCC_CMDLIST="$PWD/allowed" TMPDIR=/tmp distccd --daemon --no-detach \
    --listen 127.0.0.1 --allow 127.0.0.1/32 --port "$port" --jobs 1 \
    --lifetime 120 --enable-tcp-insecure --log-level info --log-stderr 2> log &
  local server=$!
  await grep -q 'listening on\|allowing up to' log

  varied a.c
  DISTCC_DIR="$PWD" DISTCC_HOSTS="127.0.0.1:$port" DISTCC_FALLBACK=0 \
    distcc wasm32-wasi-gcc -O2 -mno-simd128 -c a.c -o remote.o || true
  await grep -q 'job complete\|client: ' log
  kill "$server"
  has COMPILE_OK cat log
  cc -O2 -mno-simd128 -c a.c -o local.o
  cmp local.o remote.o
}

# stop_compile SIGNAL: the compiler waits at a header that is a pipe.
stop_compile () {
  mkfifo waiting.h
  printf 'int x;\n#include "waiting.h"\n' > a.c
  set -m
  wasm32-wasi-gcc -c a.c &
  set +m
  exec 3> waiting.h
  kill -s "$1" -- "-$!"
  if wait "$!"; then die 'the compile finished'; fi
  exec 3>&-
  rm a.c waiting.h
  prints '' find . -name '*.o' -o -name '.wasmopt*'
}

test_interrupted_compile_leaves_nothing () {
  stop_compile INT
  stop_compile TERM
  stop_compile KILL
}

test_interrupted_link_leaves_nothing () {
  local signal
  hello
  cc -c hello.c
  mkdir out
  for signal in INT KILL; do
    mkfifo waiting
    echo old > out/a.wasm
    set -m
    TMPDIR=$PWD wasm32-wasi-gcc hello.o -Wl,--allow-undefined-file=waiting \
      -o out/a.wasm &
    set +m
    exec 3> waiting
    kill -s "$signal" -- "-$!"
    if wait "$!"; then die 'the link finished'; fi
    exec 3>&-
    rm waiting
    prints '' ls -A out
  done
}

# A limit on the size of files fails a write as a full disk does.
short_of_room () { (trap '' XFSZ; ulimit -f 64; set +x; "$@"); }

test_full_disk_leaves_nothing () {
  echo 'char large[100000] = { [0 ... 99999] = 7 }; int main (int n) { return large[n]; }' > a.c
  cc -w -c a.c
  mkdir out
  exits 1 'cannot write .*out/a.o.*too large' \
    short_of_room wasm32-wasi-gcc -w -c a.c -o out/a.o
  exits 1 'too large' short_of_room wasm32-wasi-gcc a.o -o out/a.wasm
  exits 1 'too large' short_of_room wasm32-wasi-ar rcs out/liba.a a.o
  exits 1 'too large' short_of_room wasm32-wasi-strip -g a.o -o out/a.o
  prints '' ls -A out
  exits 1 'No space left' wasm32-wasi-gcc -w -c a.c -o /dev/full
  exits 1 'No space left' wasm32-wasi-gcc a.o -o /dev/full
}

test_output_to_a_stream_or_a_long_name () {
  local long
  long=$(printf 'x%.0s' $(seq 255))
  hello
  cc -c hello.c -o "$long"
  ln -s target.o link.o
  cc -c hello.c -o link.o
  cmp "$long" target.o
  cc "$long" -o "${long/x/y}"
  prints hello wasmopt run "${long/x/y}"
}

test_any_name_for_files_and_tools () {
  local odd="it's \"été\" 漢字 \$x; *"
  own_tools "$odd %b tools"
  mkdir "$odd"
  echo '#define WORD "hello"' > "$odd/word.h"
  program "$odd/$odd.c" $'\n#include <word.h>\nputs (WORD);'
  export TMPDIR="$PWD/$odd"
  cc -g -MD -I "$odd" -c "$odd/$odd.c" -o "$odd/$odd.o"
  wasm32-wasi-ar rcs "$odd/lib$odd.a" "$odd/$odd.o"
  cc -L "$odd" -l "$odd" -o "$odd/$odd.wasm"
  prints hello wasmopt run "$odd/$odd.wasm"
  cc -mrunnable -I "$odd" "$odd/$odd.c" -o "$odd/$odd"
  prints hello "$odd/$odd"
}
