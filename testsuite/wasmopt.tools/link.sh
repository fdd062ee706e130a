# shellcheck shell=bash
# wasm32-wasi-ld, and the binary utilities.

sections () { wasm-objdump -h "$1"; }

# The addresses of functions, from code and from data, as the program runs.
write_address_test () {
  cat > addresses.c <<'EOF'
#include <stdio.h>
#include <stdlib.h>
static int one (const char *s) { return 1; }
int two (const char *s) { return 2; }
extern int absent (const char *) __attribute__ ((weak));
int (*volatile table[]) (const char *) = { one, two, atoi, absent };
int main (void)
{
  int (*volatile local[]) (const char *) = { 0, 0, 0 };
  local[0] = one, local[1] = two, local[2] = atoi;
  for (int i = 0; i < 3; i++)
    if (table[i] != local[i] || ((long) table[i] & 1) || table[i] ("3") != i + 1)
      return 1;
  puts (table[3] ? "present" : "even");
}
EOF
}

test_function_addresses_are_even () {
  write_address_test
  cc -O2 addresses.c
  prints even wasmopt run a.out
}

test_addresses_in_clang_objects_are_even () {
  write_address_test
  for flags in -O0 '-O2 -fPIC' '-O2 -fPIC -g'; do
    # shellcheck disable=SC2086
    peer $flags addresses.c
    cc addresses.o
    prints even wasmopt run a.out
  done
}

write_nested_test () {
  program nested.c 'int sign = argc - 2, a[] = { 1, 3, 2 };
    int compare (const void *x, const void *y)
      { return sign * (*(int *) x - *(int *) y); }
    qsort (a, 3, sizeof *a, compare);
    printf ("%d%d%d\n", a[0], a[1], a[2]);'
}

test_only_nested_functions_bring_dispatchers () {
  write_nested_test
  for flag in -O2 -g -s; do
    cc $flag nested.c
    prints 321 wasmopt run a.out
  done
  cc nested.c
  has __wasmopt_dispatch wasm-objdump -x a.out
  cc nested.c -Wl,--emit-relocs
  prints 321 wasmopt run a.out
  hello
  cc hello.c
  lacks __wasmopt_dispatch wasm-objdump -x a.out
}

# With dispatchers the count of functions may need another byte, which moves
# all the code.  One of these sizes makes that happen.
test_dwarf_follows_moved_code () {
  write_nested_test
  cc -c nested.c
  cc nested.o
  local count
  count=$(sections a.out | awk '$1 == "Code" { print $NF }')
  for extra in $((120 - count)) $((128 - count)) $((136 - count)); do
    for i in $(seq $extra); do
      echo "__attribute__ ((used)) int f$i (void) { return $i; }"
    done > filler.c
    peer -g filler.c
    cc -g nested.o filler.o
    prints 321 wasmopt run a.out
    local code body
    code=$(sections a.out | sed -n 's/ *Code start=\([^ ]*\).*/\1/p')
    body=$(wasm-objdump -d a.out | sed -n 's/ func.* <f1>:$//p')
    has "low_pc.\(0x0*$(printf %x $((0x$body - code)))\)" \
      llvm-dwarfdump --name=f1 a.out
  done
}

test_section_bounds () {
  cat > main.c <<'EOF'
#include <stdio.h>
static int mine __attribute__ ((used, section ("entries"))) = 1;
extern int __start_entries[], __stop_entries[];
int main (void)
{
  int sum = 0;
  for (int *p = __start_entries; p < __stop_entries; p++)
    sum += *p;
  printf ("%d %d\n", sum, (int) (__stop_entries - __start_entries));
}
EOF
  echo 'static int a __attribute__ ((used, section ("entries"))) = 2;' > a.c
  echo 'int b __attribute__ ((section ("entries"))) = 4;' > b.c
  cc -O2 -c main.c a.c b.c
  wasm32-wasi-ar rcs libboth.a main.o b.o
  cc -O2 main.o a.o
  prints '3 2' wasmopt run a.out
  cc a.o -L. -lboth -u b -u main -u __main_void
  prints '7 3' wasmopt run a.out
}

test_heap_lies_above_all_data () {
  program a.c 'extern char __heap_base; static char big[100000];
    char *volatile end = big + sizeof big, *volatile base = &__heap_base;
    printf ("%d %d\n", end <= base, (char *) malloc (1) >= base);'
  cc a.c
  prints '1 1' wasmopt run a.out
  echo 'int late __attribute__ ((used, section (".bsslate")));' > late.c
  peer late.c
  program a.c 'extern char __heap_base; extern int late;
    return (char *) &late >= &__heap_base;'
  cc a.c late.o
  prints '' wasmopt run a.out
}

test_stack_size () {
  hello
  cc hello.c
  has 'init i32=8388608' wasm-objdump -x a.out
  cc hello.c -Wl,-z,stack-size=65536
  has 'init i32=65536' wasm-objdump -x a.out
}

test_what_is_kept () {
  hello
  cc hello.c
  has '"name"' sections a.out
  lacks 'debug|linking|reloc' sections a.out
  lacks ': 10( 8.)+ 00' wasm-objdump -d a.out
  cc -g hello.c
  has debug_info sections a.out
  cc -s hello.c
  lacks '"name"|debug' sections a.out
  cc hello.c -Wl,--emit-relocs
  has reloc.CODE sections a.out
  prints hello wasmopt run a.out
  cc -g hello.c
  wasm32-wasi-strip a.out
  lacks debug sections a.out
  prints hello wasmopt run a.out
}

test_gnu_options_are_ignored () {
  hello
  cc hello.c -o plain.wasm
  cc hello.c -Wl,--as-needed,-z,relro,-znow,--build-id=sha1,-rpath,/lib \
    -Wl,--start-group -lm -lpthread -lc -Wl,--end-group -o other.wasm
  cmp plain.wasm other.wasm
}

test_failed_link_leaves_nothing () {
  program a.c 'int missing (void); return missing ();'
  touch a.out
  mkdir temporary
  TMPDIR=$PWD/temporary exits 1 'undefined symbol: missing' wasm32-wasi-gcc a.c
  test ! -e a.out
  prints '' ls temporary
}

test_output_to_a_pipe () {
  hello
  mkfifo pipe
  timeout 60 cat pipe > copy.wasm &
  cc hello.c -o pipe
  wait
  test -p pipe
  prints hello wasmopt run copy.wasm
}

test_archives_and_partial_links () {
  program main.c 'int one (void), two (void); printf ("%d\n", one () + two ());'
  echo 'int one (void) { return 1; }' > one.c
  echo 'int two (void) { return 2; }' > two.c
  cc -c one.c two.c
  wasm32-wasi-ar rcS libnumbers.a one.o two.o
  wasm32-wasi-ranlib libnumbers.a
  has 'T two' wasm32-wasi-nm libnumbers.a
  cc main.c -L . -l numbers
  prints 3 wasmopt run a.out
  cc -r one.o two.o -o both.o
  cc main.c both.o
  prints 3 wasmopt run a.out
}

test_without_libc () {
  echo 'int puts (const char *); void _start (void) { puts ("own"); }' > a.c
  exits 1 'undefined symbol: puts' wasm32-wasi-gcc -nostdlib a.c
  cc -nostartfiles a.c
  prints own wasmopt run a.out
  cc -nostdlib a.c -lc -lgcc
  prints own wasmopt run a.out
}

test_reactor () {
  echo '__attribute__ ((export_name ("twice"))) int f (int x) { return 2 * x; }' > a.c
  cc -O2 -mexec-model=reactor a.c -o a.wasm
  prints 42 node -e '
    const { exports } = new WebAssembly.Instance(
        new WebAssembly.Module(fs.readFileSync("a.wasm")));
    exports._initialize();
    console.log(String(exports.twice(21)))'
  exits 126 'not a WASI command' wasmopt run a.wasm
}

test_common_symbols_take_the_greatest_size () {
  local long
  long=$(printf 'n%.0s' {1..200})
  echo "char pad, table[1], $long, set[2], after[64];
    int main (void) { void fill (void); fill ();
      for (int i = 0; i < 64; i++) if (after[i] || pad) return 1;
      return set[1] != 7; }" > small.c
  echo "_Alignas (4096) char table[64]; char ${long}[64], set[4];
    void fill (void) { char *volatile at = table;
      if ((long) at % 4096) __builtin_abort ();
      for (int i = 0; i < 64; i++) table[i] = ${long}[i] = 1; }" > large.c
  echo 'char set[4] = { 0, 7 };' > set.c
  cc -fcommon -c small.c large.c set.c
  wasm32-wasi-ar rc liblarge.a large.o
  cc -r small.o large.o -o both.o
  for inputs in 'small.o large.o' 'large.o small.o' 'small.o -L. -llarge' both.o; do
    # shellcheck disable=SC2086
    cc $inputs set.o
    prints '' wasmopt run a.out
  done
}

test_used_statics_are_kept () {
  hello
  for name in one two; do
    echo "static const char id[] __attribute__ ((used)) = \"@(#) $name\";
      __attribute__ ((used)) static void f_$name (void) { }" > $name.c
  done
  cc -O2 hello.c one.c two.c
  has '@\(#\) one' cat a.out
  has '@\(#\) two' cat a.out
  cc -O2 hello.c one.c two.c -Wl,-O0
  has f_two wasm-objdump -x a.out
}

test_relaxed_simd_is_validated_and_left_as_it_is () {
  cat > relaxed.c <<'END'
#include <wasm_simd128.h>
int combine (int n)
{
  v128_t v = wasm_f32x4_splat (n);
  v = wasm_i32x4_relaxed_trunc_f32x4 (wasm_f32x4_relaxed_madd (v, v, v));
  v = wasm_i8x16_relaxed_swizzle (v, wasm_i32x4_splat (n - 3));
  return wasm_u8x16_extract_lane (v, 5);
}
END
  peer -O2 -mrelaxed-simd relaxed.c
  program main.c 'int combine (int); return combine (3) != 12;'
  cc -Os main.c relaxed.o -o main.wasm
  wasm-validate --enable-relaxed-simd main.wasm
  exits 1 'needs the relaxed-simd proposal' wasmopt verify main.wasm

  # With the swizzle in place of the multiply-add, an operand is left over.
  python3 -c 'import sys; sys.stdout.buffer.write (
    open ("relaxed.o", "rb").read ().replace (b"\xfd\x85\x02", b"\xfd\x80\x02"))' > bad.o
  exits 1 "bad.o has code that cannot be linked, in 'combine'" \
    wasm32-wasi-gcc main.c bad.o -o bad.wasm
}

test_more_inputs_than_a_process_may_map () {
  hello
  : > empty.c
  cc -c hello.c empty.c
  printf 'empty.o\n%.0s' {1..70000} > inputs
  wasm32-wasi-ld hello.o @inputs -o a.out
  prints hello wasmopt run a.out
}
