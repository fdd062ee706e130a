# shellcheck shell=bash
# Which definition the linker chooses, what it keeps, and what it says.

test_common_symbols_follow_gnu_ld () {
  echo 'int v; int main (void) { return v != 42; }' > common.c
  echo 'int v = 42;' > initial.c
  echo '__attribute__ ((weak)) int w[1];' > weak.c
  echo 'int w[16], x[4]; void fill (void) { for (int i = 0; i < 16; i++) w[i] = 7; }' > large.c
  echo 'int w[2]; extern int x[4]; void fill (void);
    int main (void) { fill (); return x[0]; }' > small.c
  cc -fcommon -c common.c initial.c weak.c large.c small.c
  wasm32-wasi-ar rcs libinitial.a initial.o
  cc common.o -L. -linitial
  prints '' wasmopt run a.out
  wasm32-wasi-ar rcT liblarge.a large.o
  for level in -O0 '-O2 -flto'; do
    # shellcheck disable=SC2086
    cc $level -fcommon weak.o small.c liblarge.a
    prints '' wasmopt run a.out
  done
}

test_each_kind_of_archive () {
  program main.c 'int a_rather_long_name (void); return a_rather_long_name ();'
  mkdir 'some folder'
  echo 'int a_rather_long_name (void) { return 0; }' > a.c
  cc -c a.c -o 'some folder/a_rather_long_name.o'
  for flags in 'rcs --format=gnu' 'rcs --format=bsd' rcS rcT; do
    rm -f lib.a
    # shellcheck disable=SC2086
    wasm32-wasi-ar $flags lib.a 'some folder/a_rather_long_name.o'
    cc lib.a main.c
    prints '' wasmopt run a.out
  done
  rm -r 'some folder'
  exits 1 'a_rather_long_name.o' wasm32-wasi-gcc main.c lib.a
}

test_a_program_may_replace_a_part_of_libc () {
  echo '#include <stdio.h>
    #include <stdlib.h>
    static volatile int calls; void free (void *p) { calls++; }
    int main (void) { fclose (fopen ("a.c", "r")); return !calls; }' > a.c
  for flags in -O0 '-O2 -flto'; do
    # shellcheck disable=SC2086
    cc $flags a.c
    prints '' wasmopt run a.out
  done
}

test_section_bounds_leave_collection_on () {
  echo 'extern const int __start_reg[], __stop_reg[];
    extern char __start_none[] __attribute__ ((weak));
    const int one __attribute__ ((section ("reg"))) = 1, two __attribute__ ((section ("reg"))) = 2;
    const char unused[] __attribute__ ((section ("other"))) = "never named";
    int main (void) { return __stop_reg - __start_reg != 2 || __start_none; }' > a.c
  for flags in -O0 '-O2 -flto'; do
    # shellcheck disable=SC2086
    cc $flags a.c
    prints '' wasmopt run a.out
    lacks 'never named' cat a.out
  done
}

test_start_up_sections_run_as_natively () {
  cat > a.c <<'EOF'
#include <stdio.h>
#define IN(where, name) static void name (void) { puts (#name); } \
  __attribute__ ((section (where), used)) static void (*at_##name) (void) = name;
IN (".init_array", usual) IN (".preinit_array", early) IN (".ctors.65335", at_200)
IN (".init_array.00300", at_300) IN (".init_array.00101", at_101)
IN (".fini_array", last) IN (".dtors.65335", end_200) IN (".init_array_not", never)
int main (void) { puts ("main"); }
EOF
  echo 'int puts (const char *);
    static void a (void) { puts ("a"); } static void b (void) { puts ("b"); }
    __attribute__ ((section (".ctors"), used, aligned (sizeof (void *))))
      static void (*first[]) (void) = { a, b };
    __attribute__ ((section (".dtors"), used, aligned (sizeof (void *))))
      static void (*second[]) (void) = { a, b };' > b.c
  gcc a.c b.c -o native
  cc a.c b.c
  prints "$(./native)" wasmopt run a.out
  cc -r a.c b.c -o both.o
  cc both.o
  prints "$(./native | sort)" sort <(wasmopt run a.out)
}

test_literals_are_merged_across_files () {
  echo '#include <stddef.h>
    const char *text (void) { return "a longer text"; }
    const wchar_t *wide (void) { return L"wide"; }' > b.c
  program a.c 'const char *text (void), *volatile tail = "text";
    const wchar_t *wide (void), *volatile own = L"wide";
    printf ("%d %d", text () + 9 == tail, wide () == own);'
  cc a.c b.c
  prints '1 1' wasmopt run a.out
}

test_undefined_symbols_name_their_users () {
  printf '%s\n' 'namespace n { int missing (int); }' 'int main ()' '{' \
    '  return n::missing (1);' '}' 'int lost (); int unused () { return lost (); }' > a.cc
  cc -g -c a.cc
  wasm32-wasi-ar rcs liba.a a.o
  exits 1 'undefined symbol: n::missing\(int\)' wasm32-wasi-gcc liba.a
  has '>>> referenced by .*a\.cc:4$' cat messages
  has 'liba\.a\(a\.o\):\(main\)' cat messages
  lacks lost cat messages

  echo 'int f (int); int main () { return f (1); }' > b.cc
  echo 'int f (int x) { return x; }' > f.c
  exits 1 'defines it for C; declare it extern "C"' wasm32-wasi-gcc b.cc f.c
}

test_a_weak_reference_excuses_no_other () {
  program main.c 'extern int hook (void) __attribute__ ((weak)); int other (void);
    return (hook ? hook () : 0) + other ();'
  echo 'int hook (void); int other (void) { return hook (); }' > other.c
  exits 1 'undefined symbol: hook' wasm32-wasi-gcc main.c other.c
  exits 1 'undefined symbol: hook' wasm32-wasi-gcc -O2 -flto main.c other.c
}

test_duplicates_name_both_files () {
  echo 'int level (void) { return 1; }' > first.c
  echo 'int level (void) { return 2; }' > second.c
  program main.c 'int level (void); return level () != 1;'
  cc -c first.c second.c main.c
  exits 1 'duplicate symbol: level' wasm32-wasi-gcc main.o first.o second.o
  has 'first\.o.*second\.o' tr '\n' ' ' < messages
  for option in --allow-multiple-definition -z,muldefs; do
    cc main.o first.o second.o "-Wl,$option"
    prints '' wasmopt run a.out
  done
}

test_bad_inputs_are_named () {
  hello
  cc -c hello.c
  head -c 100 hello.o > short.o
  exits 1 'short.o is damaged' wasm32-wasi-gcc short.o
  gcc -c hello.c -o host.o
  exits 1 'host.o was compiled for the host' wasm32-wasi-gcc host.o
  peer -flto hello.c -o bitcode.o
  exits 1 "bitcode.o is LLVM bitcode.*-flto" wasm32-wasi-gcc bitcode.o
  cc hello.o -o linked.wasm
  exits 1 'linked.wasm .* a linked module' wasm32-wasi-gcc linked.wasm

  # An i64.const where the i32.const was.
  echo 'int main (void) { return 51; }' > a.c
  cc -O2 -c a.c
  LC_ALL=C sed -i 's/\x41\x33\x0b/\x42\x33\x0b/' a.o
  exits 1 'a.o has code that cannot be linked' wasm32-wasi-gcc a.o
  test ! -e a.out
}

test_partial_links_suit_wasm_ld () {
  echo 'inline int &count () { static int n; return n; }
    static int start = ++count (); int get () { return count (); }' > a.cc
  echo 'inline int &count () { static int n; return n; } int get ();
    static int start = ++count (); int main () { return get () != 2; }' > b.cc
  peer -g -fPIC b.cc
  cc -g -r a.cc b.o -o both.o
  has 'No errors' llvm-dwarfdump --verify both.o
  their_link both.o
  prints '' wasmopt run a.out
  cc -g both.o
  prints '' wasmopt run a.out
  has 'No errors' llvm-dwarfdump --verify a.out
}

# shellcheck disable=SC2016
test_what_a_discarded_group_alone_defines_is_not_null () {
  echo '$group = comdat any
    @group = weak_odr global i32 0, comdat' > less.ll
  { cat less.ll; echo '@extra = weak_odr global i32 7, comdat($group)
    @pointer = global ptr @extra'; } > more.ll
  program main.c 'extern int *pointer; return *pointer != 7;'
  peer -Wno-override-module less.ll more.ll
  cc main.c more.o less.o
  prints '' wasmopt run a.out
  exits 1 'undefined symbol: extra' wasm32-wasi-gcc main.c less.o more.o
}

test_the_main_that_counts_gets_its_arguments () {
  program main.c 'printf ("%d %s", argc, argv[1]);'
  echo 'int main (void) { return 1; }' > plain.c
  echo '__attribute__ ((weak)) int main (void) { return 1; }' > weak.c
  cc -c plain.c
  peer plain.c -o foreign.o
  wasm32-wasi-ar rcs libplain.a plain.o
  wasm32-wasi-ar rcs libforeign.a foreign.o
  cc -shared plain.c -o libplain.so
  cc -r weak.c main.c -o both.o
  peer main.c
  for inputs in 'weak.c main.c' both.o main.c\ lib{plain.a,foreign.a,plain.so} \
      'main.o libplain.a'; do
    for flags in -O0 '-O2 -flto -Wno-lto-type-mismatch'; do
      # shellcheck disable=SC2086
      cc $flags $inputs
      prints '2 word' wasmopt run a.out word
    done
  done
  echo 'int __real_main (int, char **);
    int __wrap_main (int argc, char **argv) { return argc + __real_main (argc, argv) != 3; }' > wrap.c
  for input in plain.o libplain.a '-flto plain.c -Wno-lto-type-mismatch'; do
    # shellcheck disable=SC2086
    cc wrap.c $input -Wl,--wrap=main
    prints '' wasmopt run a.out word
  done
}

# GNU ld loads a value for a common symbol only if it looks again.
test_members_for_common_symbols_are_gnu_lds () {
  program main.c 'extern int x; void f (void); f (); printf ("%d", x);'
  echo '__attribute__ ((weak)) int x = 1;' > weak.c
  echo 'int x = 2;' > value.c
  echo 'int x; void f (void) {}' > quiet.c
  echo 'int x; void g (void); void f (void) { g (); }' > wanting.c
  echo 'void g (void) {}' > g.c
  mkdir native ours
  for side in native:gcc ours:wasm32-wasi-gcc; do
    (cd "${side%:*}" || exit
     "${side#*:}" -fcommon -c ../*.c
     wasm32-wasi-ar rcs value.a value.o
     wasm32-wasi-ar rcs quiet.a value.o quiet.o
     wasm32-wasi-ar rcs wanting.a value.o wanting.o g.o)
  done
  for inputs in quiet.a wanting.a '-Wl,-( value.a quiet.o -Wl,-)' \
      '-Wl,-( value.a wanting.o g.o -Wl,-)' 'quiet.o value.a'; do
    # shellcheck disable=SC2086
    (cd native && gcc main.o weak.o $inputs && cd ../ours && cc main.o weak.o $inputs)
    prints "$(native/a.out)" wasmopt run ours/a.out
  done
}
