# shellcheck shell=bash
# Link-time optimisation.

# Two files, of which the second has a function that is worth inlining.
write_pair () {
  cat > main.c <<'END'
#include <stdio.h>
int scale (int);
int main (int argc, char **argv)
{
  printf ("%d\n", scale (argc + 1));
}
END
  echo 'int factor = 21; int scale (int x) { return x * factor; }' > scale.c
}

# functions MODULE: list those that it defines.
functions () { wasm-objdump -x -j Function "$1" | grep -o '<.*>'; }

# together MODULE: it is write_pair's program, and scale was inlined.
together () {
  prints 42 wasmopt run "$1"
  lacks '<scale' functions "$1"
  lacks 'wasmopt\.' wasm-objdump -h "$1"
}

apart () {
  prints 42 wasmopt run "$1"
  has '<scale>' functions "$1"
}

test_calls_are_inlined_across_files () {
  write_pair
  cc -O2 main.c scale.c
  apart a.out
  for option in -flto -flto=2 -flto=auto -flto=thin '-flto -ffat-lto-objects' \
      '-flto -fno-fat-lto-objects -flto-partition=max'; do
    # shellcheck disable=SC2086
    cc -O2 $option main.c scale.c
    together a.out
  done
}

test_the_objects_say_how_to_link () {
  write_pair
  cc -O2 -flto -c main.c scale.c
  cc main.o scale.o
  together a.out
  wasm32-wasi-ld main.o scale.o
  together a.out
  cc -flto -fno-lto main.o scale.o
  apart a.out
}

test_objects_are_ordinary_and_repeatable () {
  write_pair
  cc -O2 -flto -c scale.c
  cc -O2 -flto -c scale.c -o again.o
  cmp scale.o again.o
  wasm-validate scale.o
  has ' T scale' wasm32-wasi-nm scale.o
  cc -O2 -flto -S scale.c
  has i32.mul cat scale.s
}

test_archives () {
  write_pair
  echo 'void missing (void); void unused (void) { missing (); }' > unused.c
  mkdir 'a folder'
  cc -O2 -flto -c main.c unused.c
  cc -O2 -flto -c scale.c -o 'a folder/a long name for a member.o'
  wasm32-wasi-ar rcS libscale.a unused.o 'a folder'/*.o
  wasm32-wasi-ranlib libscale.a
  has '^scale in a long name' wasm32-wasi-nm --print-armap libscale.a
  cc main.o -L. -lscale
  together a.out
  cc -L. -lscale main.o
  together a.out
  wasm32-wasi-ar rcT 'a folder/libthin.a' 'a folder'/*.o main.o
  cc 'a folder/libthin.a'
  together a.out
}

test_members_of_one_name_and_whole_archives () {
  write_pair
  mkdir one two
  for name in one two; do
    echo "int puts (const char *); __attribute__ ((constructor))
          static void start (void) { puts (\"$name\"); }" > $name/part.c
  done
  cc -O2 -flto -c one/part.c -o one/part.o
  cc -O2 -c two/part.c -o two/part.o
  cc -O2 -flto -c main.c scale.c
  wasm32-wasi-ar qc libparts.a one/part.o two/part.o scale.o
  cc main.o libparts.a
  together a.out
  cc main.o -Wl,--whole-archive libparts.a -Wl,--no-whole-archive
  prints $'one\ntwo\n42' wasmopt run a.out
  lacks '<scale' functions a.out
}

test_plain_and_foreign_objects_mix () {
  write_pair
  echo 'extern int factor; int scale (int);
        int other (void) { factor = 7; return scale (2); }' > other.c
  program both.c 'int other (void), scale (int);
                  int a = other (); printf ("%d %d\n", a, scale (3));'
  cc -O2 -flto -c both.c scale.c
  cc -O2 -c other.c
  cc both.o scale.o other.o
  prints '14 21' wasmopt run a.out
  peer -O2 other.c
  wasm32-wasi-ar rc libother.a other.o
  cc both.o scale.o libother.a
  prints '14 21' wasmopt run a.out
}

test_weak_common_and_aliased_symbols () {
  cat > a.c <<'END'
#include <stdio.h>
#define WEAK __attribute__ ((weak))
WEAK int by_unit (void) { return -1; }
WEAK int by_plain (void) { return -1; }
WEAK int by_member (void) { return -1; }
WEAK int first (void) { return 4; }
WEAK int absent (void);
int table[2], other_name (void), fill (void), member (void);
int main (void)
{
  if (0 * member ())
    return 1;
  printf ("%d %d %d %d %d %d %d", by_unit (), by_plain (), by_member (),
          first (), !absent, other_name (), fill () + table[1]);
}
END
  cat > b.c <<'END'
int by_unit (void) { return 1; }
__attribute__ ((weak)) int first (void) { return -1; }
static int target (void) { return 6; }
int other_name (void) __attribute__ ((alias ("target")));
int table[64], after[64];
int fill (void)
{
  for (int i = 0; i < 64; i++)
    ((volatile int *) table)[i] = 7;
  return ((volatile int *) after)[0];
}
END
  echo 'int by_plain (void) { return 2; }' > plain.c
  echo 'int by_member (void) { return 3; } int member (void) { return 0; }' > member.c
  for option in -fno-lto -flto; do
    cc -O2 $option -c plain.c member.c
    wasm32-wasi-ar rc libmember.a member.o
    cc -O2 -flto -fcommon -Wno-lto-type-mismatch a.c b.c plain.o libmember.a
    prints '1 2 3 4 1 6 7' wasmopt run a.out
  done
}

test_what_is_kept_exported_and_imported () {
  cat > a.c <<'END'
__attribute__ ((import_module ("host"), import_name ("ask"))) int ask (int);
__attribute__ ((export_name ("answer"))) int own (int x) { return ask (x); }
__attribute__ ((export_name ("hidden"))) static int local (int x) { return own (1) + x; }
__attribute__ ((used)) int used (void) { return 1; }
__attribute__ ((visibility ("default"))) int visible (void) { return 2; }
int by_option (void) { return 3; }
int dropped (void) { return 4; }
END
  head -n 1 a.c > b.c
  echo '__attribute__ ((export_name ("again")))
        int again (void) { return ask (2); }' >> b.c
  cc -O2 -flto -c a.c b.c
  for objects in a.o 'b.o a.o'; do
    # shellcheck disable=SC2086
    cc -mexec-model=reactor $objects -Wl,--export=by_option,--export-dynamic,-O0
    for name in answer hidden visible by_option; do
      has "\"$name\"" wasm-objdump -x -j Export a.out
    done
    has 'host\.ask' wasm-objdump -x -j Import a.out
    has '<used>' functions a.out
    lacks dropped functions a.out
  done
  cc -mexec-model=reactor a.o -Wl,--export-all
  has '"dropped"' wasm-objdump -x -j Export a.out
}

test_constructors_and_sections () {
  for n in 1 2; do
    echo "int printf (const char *, ...);
          __attribute__ ((section (\"list\"))) int item$n = $n;
          __attribute__ ((constructor)) static void a (void) { printf (\"a$n \"); }
          __attribute__ ((constructor)) static void b (void) { printf (\"b$n \"); }
          __attribute__ ((constructor (300 - $n))) static void c (void) { printf (\"c$n \"); }
          __attribute__ ((destructor)) static void d (void) { printf (\" d$n\"); }" > $n.c
  done
  program main.c 'extern int __start_list[], __stop_list[]; int sum = 0;
    for (int *p = __start_list; p < __stop_list; p++) sum += *p;
    printf ("%d", sum);'
  cc -O2 -flto main.c 1.c 2.c
  prints 'c2 c1 a1 b1 a2 b2 3 d2 d1' wasmopt run a.out
}

test_calls_that_appear_only_at_the_link () {
  echo 'int printf (const char *, ...);
        void say (const char *format) { printf (format, "text"); }' > say.c
  program main.c 'void say (const char *); extern int count;
                  say ("%s\n"); return count != 1;'
  # Only lto1 sees that printf can become puts, which then needs the counter.
  echo 'int count;' > count.c
  echo 'extern int count; long write (int, const void *, unsigned long);
        int puts (const char *text) { count++; return write (1, "mine", 4); }' > puts.c
  cc -O2 -flto -c main.c say.c count.c
  for option in -flto -fno-lto; do
    cc -O2 $option -c puts.c
    wasm32-wasi-ar rc libputs.a puts.o
    cc main.o say.o count.o libputs.a
    prints mine wasmopt run a.out
  done
}

test_the_program_may_replace_parts_of_libc () {
  cat > own.c <<'END'
static _Alignas (16) char heap[4096];
unsigned long used;
void *malloc (unsigned long size) { return heap + (used += 64) - 64; }
void *calloc (unsigned long count, unsigned long size) { return heap + 2048; }
void *realloc (void *block, unsigned long size) { return 0; }
void free (void *block) { }
END
  program main.c 'extern unsigned long used; unsigned long before = used;
    char *(*volatile copy) (const char *) = strdup;
    char *text = copy ("a"); printf ("%s %lu", text, used - before);'
  cc -O2 -flto -fno-builtin main.c own.c
  prints 'a 64' wasmopt run a.out
}

test_wrapping () {
  write_pair
  echo 'int __real_scale (int);
        int __wrap_scale (int x) { return __real_scale (x) + 1; }' > wrap.c
  cc -O2 -flto main.c scale.c wrap.c -Wl,--wrap=scale
  prints 43 wasmopt run a.out
}

test_mismatched_pointers_are_still_bridged () {
  echo 'int one (int a) { return a + 1; }' > one.c
  program main.c 'int one (); int (*volatile two) (int, int) = one;
                  printf ("%d", two (41, 0));'
  cc -O2 -flto -std=gnu11 main.c one.c
  prints 42 wasmopt run a.out
}

test_setjmp_across_files () {
  echo '#include <setjmp.h>
        jmp_buf buffer; void leave (int x) { longjmp (buffer, x); }' > leave.c
  echo '#include <setjmp.h>
        #include <stdio.h>
        extern jmp_buf buffer; void leave (int);
        int main (void) { int x = setjmp (buffer); printf ("%d", x);
                          if (x < 3) leave (x + 1); }' > main.c
  cc -O2 -flto main.c leave.c
  prints 0123 wasmopt run a.out
  cc -O2 -flto -mwasm-exceptions=standard -c main.c leave.c
  cc main.o leave.o
  # The link converts a mixture of the two encodings.
  echo '#include <setjmp.h>
        __attribute__ ((used)) int other (jmp_buf b, void (*f) (void))
        { if (!setjmp (b)) f (); return 1; }' > other.c
  cc -O2 -c other.c
  cc -mwasm-exceptions=legacy main.o leave.o other.o
  prints 0123 wasmopt run a.out
}

test_simd_follows_the_objects () {
  echo 'void add (int *restrict a, int *b) { for (int i = 0; i < 64; i++) a[i] += b[i]; }' > add.c
  program main.c 'void add (int *, int *); int *a = calloc (128, 4);
                  a[70] = argc; add (a, a + 64); return a[argc + 5] != 1;'
  cc -O3 -flto -c main.c add.c
  cc main.o add.o
  has i32x4.add wasm2wat a.out
  cc -O3 -flto -mno-simd128 -c main.c add.c
  cc -O3 main.o add.o
  wasm-validate --disable-simd a.out
  wasmopt run a.out
  cc -O3 -flto -c main.c
  cc main.o add.o
  wasmopt run a.out
}

test_a_trap_has_its_line_in_an_inlined_function () {
  write_pair
  printf 'int scale (int x)\n{ if (x) __builtin_trap (); return 1; }\n' > scale.c
  cc -O2 -g -flto main.c scale.c
  exits 134 'in scale at scale.c:2.*inlined' wasmopt run a.out
}

test_partial_links () {
  write_pair
  cc -O2 -flto -c main.c scale.c
  cc -r main.o scale.o -o both.o
  has ' T scale' wasm32-wasi-nm both.o
  cc both.o
  together a.out
  # What another linker has joined is more than the note describes.
  cc -O2 -c scale.c
  wasm-ld -r main.o scale.o -o both.o
  cc both.o
  apart a.out
}

test_objects_of_another_compiler_are_linked_as_they_are () {
  write_pair
  cc -O2 -flto -c main.c scale.c
  version=$(wasm32-wasi-gcc -dumpfullversion)
  LC_ALL=C sed "s/) $version/) ${version//[0-9]/9}/" scale.o > old.o
  wasm32-wasi-gcc main.o old.o 2> messages
  has 'old.o is linked without link-time optimisation' cat messages
  apart a.out
}

test_errors () {
  write_pair
  cc -O2 -flto -c main.c scale.c
  cp scale.o copy.o
  exits 1 'duplicate symbol: scale' wasm32-wasi-gcc main.o scale.o copy.o
  exits 1 'undefined symbol: scale' wasm32-wasi-gcc main.o
  head -c 300 scale.o > cut.o
  exits 1 'cut.o' wasm32-wasi-gcc main.o cut.o
  [ ! -e a.out ]
}

test_what_becomes_local_loads_no_member () {
  program main.c 'int f (void); printf ("%d", f ());'
  echo 'int f (void) { return 1; }' > own.c
  echo 'int puts (const char *); int f (void) { return 2; }
    __attribute__ ((constructor)) static void start (void) { puts ("loaded"); }' > member.c
  cc -c member.c
  wasm32-wasi-ar rcs lib.a member.o
  cc -O2 -flto main.c own.c lib.a
  prints 1 wasmopt run a.out
}

test_defsym_overrides_what_could_be_inlined () {
  program main.c 'int f (void); printf ("%d", f ());'
  echo 'int f (void) { return 1; } int g (void) { return 2; }' > f.c
  cc -O2 -flto main.c f.c -Wl,--defsym=f=g
  prints 2 wasmopt run a.out
}

test_a_later_link_may_replace_a_weak_function () {
  echo '__attribute__ ((weak)) int value = 1, hook (void);
    int hook (void) { return value; } int other (void) { return hook (); }' > first.c
  echo '__attribute__ ((weak)) int hook (void) { return 2; }' > second.c
  echo 'int hook (void); int f (void) { return hook (); }' > f.c
  echo 'int hook (void) { return 3; }' > own.c
  program main.c 'int f (void); printf ("%d", f ());'
  for kind in -r -shared; do
    cc -O2 -flto $kind f.c first.c second.c -o part
    cc main.c part
    prints 1 wasmopt run a.out
    cc main.c own.c part
    prints 3 wasmopt run a.out
  done
}

test_constructors_keep_their_turns_among_plain_objects () {
  for n in 1 2 3 4; do
    echo "int printf (const char *, ...);
      static int unread;
      __attribute__ ((constructor)) static void idle (void) { unread = 1; }
      __attribute__ ((constructor)) static void a (void) { printf (\"a$n \"); }
      static void b (void) { printf (\"b$n \"); }
      __attribute__ ((used, section (\".init_array\"))) static void (*listed) (void) = b;
      __attribute__ ((destructor)) static void d (void) { printf (\" d$n\"); }" > $n.c
  done
  program main.c 'printf ("main");'
  cc -O2 -c 1.c 3.c
  cc -O2 -flto -c main.c 2.c 4.c
  cc -r main.o 1.o 2.o 3.o 4.o -o all.o
  for inputs in 'main.o 1.o 2.o 3.o 4.o' all.o; do
    # shellcheck disable=SC2086
    cc $inputs
    prints 'a1 b1 a2 b2 a3 b3 a4 b4 main d4 d3 d2 d1' wasmopt run a.out
  done
}

test_an_allowed_duplicate_stays_in_its_section () {
  echo '__attribute__ ((section ("list"))) int item = 1;' > item.c
  program main.c 'extern int __start_list[], __stop_list[];
    printf ("%d", (int) (__stop_list - __start_list));'
  cc -O2 -flto main.c item.c item.c -Wl,--allow-multiple-definition
  prints 2 wasmopt run a.out
}
