# shellcheck shell=bash
# The WebAssembly that gcc -fplugin=wasmopt.so puts in native files, and
# wasmopt extract.

plugin=-fplugin=$WASMOPT_BUILD/lib/wasmopt/wasmopt.so

# bare ARGUMENT...: compile for the host, which must succeed in silence.
bare () { prints '' gcc "$plugin" "$@"; }

# extracts TEXT FILE [ARGUMENT]...: the module in FILE prints TEXT.
extracts () {
  wasmopt extract "${@:2}" -o extracted.wasm
  prints "$1" wasmopt run extracted.wasm
}

# refuses PATTERN ARGUMENT...: extract fails so, and writes nothing.
refuses () {
  exits 1 "$1" wasmopt extract "${@:2}" -o refused.wasm
  [ ! -e refused.wasm ]
}

two_sources () {
  program main.c 'int width (void); printf ("%d\n", width ());'
  echo 'int width (void) { return sizeof (long); }' > width.c
}

test_a_program_is_both () {
  two_sources
  bare -O2 main.c width.c -o both
  prints 8 ./both
  extracts 4 both
}

test_the_section_is_not_loaded () {
  hello
  bare hello.c
  has '\.wasmopt' readelf -SW a.out
  lacks '\.wasmopt' readelf -lW a.out
}

test_it_survives_every_way_of_linking () {
  two_sources
  bare -c -ffunction-sections main.c width.c
  for flags in -Wl,--gc-sections -static -static-pie -no-pie -s -fuse-ld=gold; do
    gcc "$flags" main.o width.o
    extracts 4 a.out
  done
  ld -r main.o width.o -o joined.o
  gcc joined.o
  strip a.out
  extracts 4 a.out
}

test_only_linked_members_are_carried () {
  two_sources
  echo 'int unused (void) { asm ("nop"); return 0; }' > unused.c
  gcc "$plugin" -c main.c width.c unused.c
  ar rcs libwidth.a width.o unused.o
  gcc main.o -L. -lwidth
  extracts 4 a.out
  refuses 'libwidth.a\(unused.o\).*unused.c' libwidth.a
}

test_objects_and_archives_give_their_like () {
  two_sources
  bare -c main.c
  bare -c width.c -o 'a member with a long name.o'
  wasmopt extract main.o -o main.wasm.o
  ld -r main.o 'a member'*.o -o joined.o
  wasmopt extract joined.o -o joined.wasm.o
  cc joined.wasm.o
  prints 4 wasmopt run a.out
  mkdir libraries
  for flags in rcs rcsT; do
    ar "$flags" "libraries/$flags.a" 'a member'*.o
    wasmopt extract "libraries/$flags.a" -o libwidth.a
    prints 'a member with a long name.o' wasm32-wasi-ar t libwidth.a
    cc main.wasm.o -L. -lwidth
    prints 4 wasmopt run a.out
  done
}

test_shared_libraries_are_asked_for () {
  two_sources
  bare -shared -fPIC width.c -o libwidth.so
  bare main.c -L. -lwidth -lm
  refuses 'needs libwidth.so' a.out
  lacks 'libm' cat messages
  extracts 4 a.out libwidth.so
  mkdir wasm
  cc -c width.c
  wasm32-wasi-ar rcs wasm/libwidth.a width.o
  extracts 4 a.out -L wasm -lwidth
}

test_link_time_optimisation () {
  two_sources
  for flags in -fno-fat-lto-objects -ffat-lto-objects; do
    bare -O2 -flto "$flags" -c main.c width.c
    wasmopt extract width.o -o width.wasm.o
    has 'T width' wasm32-wasi-nm width.wasm.o
    gcc "$plugin" -O2 -flto -fopt-info main.o width.o 2> remarks
    has 'main went through the graph' cat remarks
    prints 8 ./a.out
    extracts 4 a.out
  done
}

test_options_keep_their_meaning () {
  mkdir 'my headers'
  echo '#define FOUND "found"' > 'my headers/found.h'
  echo '#include "found.h"' > first.h
  program test.c 'printf ("%s %s %d %ld %d %d\n", FOUND, TEXT, PASSED,
    __STDC_VERSION__, (char) -1, __OPTIMIZE_SIZE__);'
  for more in -pipe -save-temps -no-integrated-cpp; do
    bare test.c "$more" -I 'my headers' -I/usr/include -include first.h \
      "-DTEXT=\"it's \$x\"" -Wp,-DPASSED=3 -std=c99 -funsigned-char -Os \
      -march=x86-64-v2 -fPIC -Wall -Werror -fstack-protector-strong
    extracts "found it's \$x 3 199901 255 1" a.out
  done
  lacks '\.wasmopt' ls
}

test_options_for_the_host_alone () {
  hello
  for flags in -fsanitize=undefined --coverage -pg -m32 -masm=intel; do
    bare -O1 "$flags" hello.c
    prints hello ./a.out
    extracts hello a.out
  done
}

test_comparing_debug_builds_with_a_clone () {
  program a.c 'int add (int, int); printf ("%d", add (argc, 2));'
  echo '__attribute__ ((noinline)) static int sum (int a, int b) { return a + b; }
        int add (int a, int b) { return sum (a, 5) + b; }' >> a.c
  bare -O2 -fcompare-debug a.c
  has sum.constprop nm a.out
  extracts 8 a.out
}

test_a_source_from_standard_input () {
  hello
  # shellcheck disable=SC2002 # A pipe cannot be read twice, as a file can.
  cat hello.c | gcc "$plugin" -x c -
  prints hello ./a.out
  extracts hello a.out
}

test_dependencies_are_the_hosts_and_more () {
  printf '#include "both.h"\n#ifdef __wasm__\n#include "a port.h"\n#endif\n' > x.c
  touch both.h 'a port.h'
  bare -c -MMD x.c
  prints 'x.o: x.c both.h a\ port.h' cat x.d
  prints 'x.o: x.c both.h' gcc "$plugin" -MM x.c
}

test_arguments_save_it_and_leave_it_out () {
  hello
  bare -c hello.c -fplugin-arg-wasmopt-save-wasm
  wasmopt extract hello.o -o extracted.o
  cmp extracted.o hello.wasm.o
  bare -c hello.c -fplugin-arg-wasmopt-{no-wasm,save-wasm=a=b.o}
  cmp extracted.o a=b.o
  lacks '\.wasmopt' readelf -SW hello.o
  refuses 'hello.o carries no WebAssembly' hello.o
  exits 1 'cannot write' gcc "$plugin" -c hello.c \
    -fplugin-arg-wasmopt-save-wasm=missing/x.o
}

test_a_source_for_the_host_only () {
  two_sources
  printf 'int width (void)\n{\n  asm ("nop");\n  return 5;\n}\n' > width.c
  exits 0 'note: .width.c. is compiled for the host only: width.c:3:3: inline' \
    gcc "$plugin" -Werror main.c width.c
  [ "$(wc -l < messages)" = 1 ]
  prints 5 ./a.out
  refuses "'width.c' was compiled for the host only: .*inline assembly" a.out

  echo '#include <sys/epoll.h>' > poll.c
  exits 0 'note: .*sys/epoll.h' gcc "$plugin" -c poll.c
  lacks error cat messages
  gcc -E main.c -o main.i
  exits 0 'note: .*preprocessed for the host' gcc "$plugin" -c main.i
}

test_an_error_is_reported_once () {
  echo 'int main (void) { return missing; }' > bad.c
  exits 1 'error: .missing' gcc "$plugin" -c bad.c
  lacks 'host only' cat messages
}

test_a_configuration_for_the_host () {
  program test.c 'printf ("%d\n", SIZEOF_LONG);'
  echo '#define SIZEOF_LONG 8' > config.h
  exits 0 'note: .*config.h:1.*SIZEOF_LONG 8.*--host=wasm32-wasi' \
    gcc "$plugin" -include config.h test.c
  prints 8 ./a.out
  refuses '--host=wasm32-wasi' a.out
  exits 0 'warning: .*--host' wasm32-wasi-gcc -include config.h test.c
  exits 0 'note: .*--host' gcc "$plugin" -DSIZEOF_LONG=4 \
    '-DMY_SIZEOF_VOID_P=(8)' test.c

  printf '%s\n' '#define SIZEOF_LONG_LONG 8' '#ifdef __wasm__' \
    '#undef SIZEOF_LONG' '#define SIZEOF_LONG 4' '#endif' >> config.h
  bare -include config.h test.c
  extracts 4 a.out
}

test_a_runnable_program_gives_its_module () {
  hello
  cc -mrunnable hello.c -o hello
  extracts hello hello
  wasm-validate extracted.wasm
  bare hello.c
  wasmopt extract a.out -mrunnable -o runnable
  prints hello ./runnable
}

test_plain_gcc_makes_no_wasm_file () {
  hello
  exits 1 'wasm32-wasi-gcc' gcc "$plugin" hello.c -o "it's.wasm"
  [ ! -e "it's.wasm" ]
}

test_extract_refuses_what_it_cannot_read () {
  hello
  refuses 'hello.c is not an ELF' hello.c
  refuses 'missing' missing
  cc hello.c -o hello.wasm
  refuses 'WebAssembly already' hello.wasm
  bare -c hello.c
  refuses 'is for linking' hello.o -lm
  exits 1 'would replace' wasmopt extract hello.o -o ./hello.o
  head -c 600 hello.o > short.o
  refuses 'short.o is damaged' short.o
  ar rc short.a hello.o
  truncate -s -40 short.a
  refuses 'short.a is damaged' short.a

  objcopy --dump-section .wasmopt=piece hello.o
  head -c 40 piece > short
  objcopy --update-section .wasmopt=short hello.o changed.o
  refuses 'is cut short' changed.o
  printf 'wasmopt\0\3' > later
  objcopy --update-section .wasmopt=later hello.o changed.o
  refuses 'another version' changed.o
}

# as_version_1 SOURCE...: make objects whose pieces have the first format.
as_version_1 () {
  local source
  for source in "$@"; do
    bare -c "$source" -fplugin-arg-wasmopt-{no-wasm,save-wasm=saved.o}
    python3 - "$source" > piece <<'END'
import sys

def string(data):
    size = bytes(len(data) >> shift & 127 | 128 for shift in (0, 7, 14, 21))
    return size + b"\0" + data

parts = sys.argv[1].encode(), b"", open("saved.o", "rb").read()
sys.stdout.buffer.write(b"wasmopt\0\1\0" + b"".join(map(string, parts)))
END
    objcopy --add-section .wasmopt=piece "${source%.c}.o"
  done
}

test_version_1_is_read () {
  two_sources
  as_version_1 main.c width.c
  gcc main.o width.o
  extracts 4 a.out
  strip a.out
  extracts 4 a.out
  gcc "$plugin" main.o width.c
  extracts 4 a.out
}
