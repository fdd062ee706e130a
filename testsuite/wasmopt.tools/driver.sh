# shellcheck shell=bash
# wasm32-wasi-gcc and its specs file.

macros () { wasm32-wasi-gcc -dM -E -x c /dev/null "$@"; }

test_default_output_names () {
  hello; hello other.c
  cc -c hello.c other.c
  cc -S hello.c
  cc hello.o
  wasm-validate other.o
  has 'call.*puts' cat hello.s
  prints hello wasmopt run a.out
}

test_answers_for_the_target () {
  prints wasm32-wasi wasm32-wasi-gcc -dumpmachine
  prints wasm32-wasi wasm32-wasi-gcc --print-multiarch
  prints '.;' wasm32-wasi-gcc -print-multi-lib
  prints libz.so wasm32-wasi-gcc -print-file-name=libz.so
  has 'wasm32.*/libc.a$' wasm32-wasi-gcc -print-file-name=libc.a
  has 'wasm32' wasm32-wasi-gcc -print-libgcc-file-name
  lacks 'x86_64' wasm32-wasi-gcc -print-search-dirs
  test -x "$(wasm32-wasi-gcc -print-prog-name=ld)"
  has 'Free Software Foundation' wasm32-wasi-gcc --version
}

test_macros_name_no_other_target () {
  lacks 'x86|amd64|k8|SSE|MMX|BMI|linux|unix|__ELF__|__DEC[0-9]|__pi[ce]__' \
    macros -O2 -fPIC
  has '__wasm32__ 1' macros
  has '__wasi__ 1' macros
  lacks '__wasi__' macros -U__wasi__
}

test_macros_agree_with_clang () {
  # Each type, limit and format that both define, by meaning and not spelling.
  peer -dM -E -x c /dev/null -o clang.txt
  macros -std=c17 > ours.txt
  while read -r _ name value; do
    case $name in
      __*_FMT?__) grep -Fx "#define $name $value" ours.txt > /dev/null; continue ;;
      __SIG_ATOMIC_* | __FLT* | __*DBL_*) continue ;;
    esac
    grep -q " $name " ours.txt || continue
    case $name in
      __*_TYPE__) echo "_Static_assert (SAME ($name, $value), \"$name\");" ;;
      __*_MAX__ | __*_WIDTH__ | __SIZEOF_* | __BIGGEST_ALIGNMENT__)
        echo "_Static_assert ($name == $value
          && SAME (typeof ($name), typeof ($value)), \"$name\");" ;;
    esac
  done < clang.txt > same.c
  has __SIZE_TYPE__ cat same.c
  cc -fsyntax-only -DSAME=__builtin_types_compatible_p same.c
}

test_last_simd_option_wins () {
  has __wasm_simd128__ macros
  has __wasm_simd128__ macros -mno-simd128 -msimd128
  lacks __wasm_simd128__ macros -msimd128 -mno-simd128
  echo 'typedef int v __attribute__ ((vector_size (16)));
        void f (v *p) { p[0] += p[1]; }' > vector.c
  has 'i32x4.add' cc -O2 -S vector.c -o - -mno-simd128 -msimd128
  lacks 'v128' cc -O2 -S vector.c -o - -mno-simd128
}

test_unsupported_options_are_refused () {
  hello
  for option in -m32 -m64 -march=native -mavx2 -mlong-double-64 -pg \
      -fsanitize=thread -fsplit-stack; do
    exits 1 "'$option' is not supported" wasm32-wasi-gcc "$option" hello.c
    test ! -e a.out
  done
}

# Before GCC 14, the options are unknown.
test_no_option_leaves_a_call_of_libgcc_for_the_link () {
  program a.c 'int add (int x) { return x + argc; }
    int (*volatile f) (int) = add; printf ("%d", f (2));'
  for option in -fstrub=all -fharden-control-flow-redundancy; do
    exits 1 'is not supported|unrecognized' wasm32-wasi-gcc "$option" -c a.c
    test ! -e a.o
  done
  if [ "$(wasm32-wasi-gcc -dumpversion | cut -d. -f1)" -ge 14 ]; then
    cc -ftrampoline-impl=heap a.c
    prints 3 wasmopt run a.out
  fi
}

test_values_are_not_taken_for_options () {
  hello
  cc -c hello.c -o -m32 -MD -MT -shared -MF -pg
  has '^-shared:' cat ./-pg
}

test_meaningless_options_are_ignored () {
  hello
  cc -O2 hello.c -o plain.wasm
  cc -O2 -fPIC -fpie -pie -pthread -pipe -static hello.c -o other.wasm
  cmp plain.wasm other.wasm
}

test_assembly_is_refused () {
  for file in a.s a.S; do
    echo nop > $file
    exits 1 'assembly source is not supported' wasm32-wasi-gcc -c $file
    test ! -e a.o
  done
}

test_host_headers_are_hidden () {
  for header in immintrin.h cpuid.h gnu/stubs.h gmp.h linux/types.h; do
    echo "#include <$header>" > a.c
    exits 1 'No such file' wasm32-wasi-gcc -c a.c
  done
  hello
  exits 1 'unable to find library -liberty' wasm32-wasi-gcc hello.c -liberty
}

test_include_options () {
  hello
  exits 1 'no include path|No such file' wasm32-wasi-gcc -nostdinc -c hello.c
  mkdir mine
  echo '#error mine' > mine/stdio.h
  exits 1 '#error mine' wasm32-wasi-gcc -isystem mine -c hello.c
  cc -idirafter mine -Wmissing-include-dirs -c hello.c
  echo '#include <stdint.h>' > a.c
  lacks 'wasm32-wasi/stdint.h' cc -ffreestanding -M a.c
}

test_failure_leaves_no_output () {
  echo 'int f (void) { return 1; } int g (void) { return x; }' > a.c
  exits 1 undeclared wasm32-wasi-gcc -c a.c
  exits 1 undeclared wasm32-wasi-gcc -S a.c
  exits 1 undeclared wasm32-wasi-gcc a.c
  test ! -e a.o -a ! -e a.s -a ! -e a.out
}

test_response_files () {
  hello 'a b.c'
  echo '"a b.c" -fPIC -o "c d.wasm"' > options
  # Longer than one command may be.
  for i in $(seq 4000); do echo "-DMACRO_$i -Wl,-Lfolder/$i"; done >> options
  cc @options
  prints hello wasmopt run 'c d.wasm'
  echo -m32 > options
  exits 1 'not supported' wasm32-wasi-gcc @options 'a b.c'
}

test_dependencies_and_temporaries () {
  hello
  cc -MD -save-temps -c hello.c
  has '^hello.o: hello.c' cat hello.d
  cc hello.i
  prints hello wasmopt run a.out
}

test_standard_input () {
  hello
  cc -x c - < hello.c
  prints hello wasmopt run a.out
}

test_awkward_paths () {
  local name="it's \"é\" \$HOME %s"
  mkdir "$name" 't m p'
  hello "$name/$name.c"
  TMPDIR=$PWD/'t m p' cc "$name/$name.c" -o "$name/$name.wasm"
  prints hello wasmopt run "$name/$name.wasm"
}

test_crlf_and_byte_order_mark () {
  hello plain.c
  { printf '\357\273\277'; sed 's/$/\r/' plain.c; } > windows.c
  cc windows.c
  prints hello wasmopt run a.out
}
