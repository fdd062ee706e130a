# shellcheck shell=bash
# wasmopt extract gives the program that the native link made, or says why not.

# shellcheck source=testsuite/wasmopt.tools/carrying.sh
. "$(dirname "${BASH_SOURCE[0]}")/carrying.sh"

# foreign TEXT: compile other.o without the plugin.
foreign () {
  printf '#include <stdio.h>\n%s\n' "$1" > other.c
  gcc -w -c other.c
}

# is_refused TEXT PATTERN ARGUMENT...: main.c, linked with the arguments, prints
# TEXT.  Extract names the cause, and refuses it when stripped too.
is_refused () {
  local linker
  bare -c -fno-builtin -ffunction-sections -fdata-sections main.c
  for linker in -fuse-ld=bfd -fuse-ld=gold -Wl,--gc-sections; do
    gcc "$linker" main.o "${@:3}"
    prints "$1" ./a.out
    refuses "$2" a.out
    strip a.out
    refuses . a.out
  done
  as_version_1 main.c
  gcc main.o "${@:3}"
  refuses "$2" a.out
}

# agrees TEXT ARGUMENT...: a.out prints TEXT, and so does its module.
agrees () {
  LD_LIBRARY_PATH=. prints "$1" ./a.out
  extracts "$1" a.out "${@:2}"
}

test_a_foreign_constructor () {
  hello main.c
  foreign '__attribute__ ((constructor)) static void early (void) { puts ("a"); }'
  is_refused $'a\nhello' "constructor 'early' of other.c" other.o
  strip a.out
  exits 0 'warning: .*earlier release' wasmopt extract a.out -o a.wasm
  gcc -c -fno-asynchronous-unwind-tables other.c
  bare -s main.c other.o
  refuses 'a constructor or destructor' a.out
  extracts hello a.out --force
  foreign '__attribute__ ((destructor)) void late (void) { puts ("z"); }'
  is_refused $'hello\nz' "destructor 'late'" other.o
}

test_a_foreign_source_of_the_same_name () {
  hello main.c
  mkdir other
  echo '__attribute__ ((constructor)) static void early (void) {}' > other/main.c
  gcc -c other/main.c -o other.o
  bare main.c other.o
  refuses "constructor 'early'" a.out
}

test_strong_over_weak () {
  program main.c 'int get (void); extern int number; printf ("%d\n", get () + number);'
  echo '__attribute__ ((weak)) int get (void) { return 1; }
        __attribute__ ((weak)) int number = 10;' >> main.c
  foreign 'int get (void) { return 2; }'
  is_refused 12 "weak 'get' is overridden" other.o
  foreign 'int number;'
  bare main.c other.o
  refuses "weak 'number' is overridden" a.out
  foreign 'int number = 20;'
  is_refused 21 "weak 'number' is overridden" other.o

  # The member is not taken, so the weak definition stands.
  foreign 'int get (void) { return 2; }'
  ar rc libother.a other.o
  bare main.c libother.a
  extracts 11 a.out
  foreign 'int unrelated (void) { return 2; }'
  bare main.c other.o
  extracts 11 a.out
  bare -s main.c
  extracts 11 a.out
  foreign 'int get (void) { return 2; }'
  bare -s main.c other.c
  extracts 12 a.out
}

test_a_weak_reference () {
  program main.c 'extern int hook __attribute__ ((weak)); printf ("%d\n", !!&hook);'
  foreign 'int hook = 1;'
  is_refused 1 "'hook' was not compiled" other.o
  bare -s main.c
  extracts 0 a.out
}

test_a_function_of_the_c_library () {
  program main.c 'printf ("%d\n", rand ());'
  foreign 'int rand (void) { return 4; }'
  is_refused 4 "'rand' .* the library's" other.o
  gcc -static main.o other.o
  refuses "'rand'" a.out

  hello main.c
  foreign 'void *malloc (size_t size) { static char heap[1 << 16]; return heap; }'
  is_refused hello "'malloc'" other.o
  foreign 'void __stack_chk_fail (void) { puts ("smashed"); }'
  is_refused hello "'__stack_chk_fail'" other.o
}

test_a_foreign_entry_in_a_section () {
  program main.c 'extern int __start_list[], __stop_list[];
    printf ("%d\n", (int) (__stop_list - __start_list));'
  echo '__attribute__ ((used, section ("list"))) int mine = 1;' >> main.c
  foreign '__attribute__ ((used, section ("list"))) int theirs = 2;'
  is_refused 2 "section 'list' .* other.c" other.o
}

test_wrapping () {
  two_sources
  bare -c width.c
  foreign 'int __real_width (void); int __wrap_width (void) { return -__real_width (); }'
  is_refused -8 '--wrap=width' width.o other.o -Wl,--wrap=width
  bare main.c width.o other.c -Wl,--wrap=width
  refuses 'give -Wl,--wrap=width' a.out
  extracts -4 a.out -Wl,--wrap=width
}

test_options_that_replace_a_definition () {
  program main.c 'int get (void); printf ("%d\n", get ());'
  echo 'int get (void) { return 1; } int second (void) { return 2; }' > get.c
  bare -c -ffunction-sections get.c
  for flags in -Wl,--gc-sections -fuse-ld=gold -s; do
    bare main.c get.o -Wl,--defsym=get=second "$flags"
    refuses "'get' was replaced" a.out
  done
  foreign 'int get (void) { return 3; }'
  bare main.c other.o get.o -Wl,-z,muldefs
  refuses "'get' was replaced" a.out
  bare main.c get.o -Wl,-e,second
  refuses 'linked with -e' a.out
  bare main.c get.o -Wl,-init,second
  refuses 'linked with -init' a.out
}

test_another_name_for_a_definition () {
  program main.c 'printf ("%d", rand ());'
  echo 'int four (void) { return 4; }' >> main.c
  for flags in -pie -s; do
    bare main.c -Wl,--defsym=rand=four "$flags"
    refuses 'repeat -Wl,--defsym=rand=' a.out
    agrees 4 -Wl,--defsym=rand=four
  done
}

test_foreign_code_that_a_library_stands_in_for () {
  two_sources
  gcc -c width.c -o native.o
  bare main.c native.o
  refuses "'width' .* name a library" a.out
  cc -c width.c
  extracts 4 a.out width.o
}

test_shared_libraries () {
  hello main.c
  foreign '__attribute__ ((constructor)) static void early (void) { puts ("a"); }'
  bare -shared -fPIC other.c -o libother.so
  bare main.c -Wl,--no-as-needed -L. -lother
  refuses 'needs libother.so' a.out
  extracts $'a\nhello' a.out libother.so

  echo 'int number = 1;' > number.c
  bare -shared -fPIC number.c other.o -o libother.so
  refuses "libother.so: the constructor 'early'" a.out libother.so
  refuses "constructor 'early'" libother.so
  echo 'int rand (void); int roll (void) { return rand (); }' > roll.c
  foreign '__attribute__ ((visibility ("hidden"))) int rand (void) { return 4; }'
  bare -shared -fPIC roll.c other.o -o libroll.so
  refuses "'rand'" libroll.so
}

test_libraries_start_in_the_loaders_order () {
  for name in base left right main; do
    echo "__attribute__ ((constructor)) static void start (void)
          { __builtin_printf (\"$name \"); }
          int $name (void) { return 0; }" > $name.c
  done
  local shared=(-shared -fPIC '-Wl,--no-as-needed')
  bare "${shared[@]}" base.c -Wl,-soname,libroot.so.1 -o libbase.so
  ln -s libbase.so libroot.so.1
  bare "${shared[@]}" left.c -o libleft.so
  bare "${shared[@]}" right.c -L. -lbase -o libright.so
  bare main.c -Wl,--no-as-needed,-rpath-link=. -L. -lleft -lright
  agrees 'base right left main ' lib{base,left,right}.so
  agrees 'base right left main ' lib{right,left,base}.so
  refuses 'libright.so: it needs libroot.so.1' a.out lib{left,right}.so
}

test_a_library_keeps_its_private_names () {
  program main.c 'int roll (void); printf ("%d %d", roll (), abs (-7));'
  echo 'int get (void) { return 100; }' >> main.c
  echo 'int abs (int x) { return 1; } int get (void) { return 2; }' > inner.c
  echo 'int abs (int), get (void); __attribute__ ((visibility ("default")))
        int roll (void) { return abs (5) + get (); }' > roll.c
  echo '{ global: roll; local: *; };' > map
  bare -fno-builtin -c main.c
  for flags in -fvisibility=hidden -Wl,--version-script=map; do
    bare -fno-builtin -shared -fPIC -s "$flags" roll.c inner.c -o libroll.so
    gcc main.o -L. -lroll
    agrees '3 7' libroll.so
  done
  for flags in -Wl,-Bsymbolic{,-functions} -fvisibility=protected; do
    bare -fno-builtin -shared -fPIC "$flags" roll.c inner.c -o libroll.so
    gcc main.o -L. -lroll
    agrees '3 1' libroll.so
  done
}

test_a_program_overrides_its_library () {
  program main.c 'int roll (void); printf ("%d", roll ());'
  echo 'KIND int get (void) { return 1; }' >> main.c
  echo 'KIND int get (void) { return 2; } int roll (void) { return get (); }' > roll.c
  local weak='__attribute__ ((weak))'
  for kind in '' "$weak"; do
    bare -O2 -shared -fPIC -DKIND= roll.c -o libroll.so
    bare "-DKIND=$kind" main.c -L. -lroll
    refuses "libroll.so: its 'get' gives way to that of a.out" a.out libroll.so
    bare -O2 -shared -fPIC "-DKIND=$weak" roll.c -o libroll.so
    agrees 1 libroll.so
  done
}

test_a_librarys_variable_is_shared () {
  program main.c 'void step (void); number++; step (); printf ("%d", number);'
  echo 'int number = 5; void step (void) { number *= 2; }' > step.c
  bare -shared -fPIC step.c -o libstep.so
  for declaration in 'extern int' int; do
    echo "$declaration number;" > number.h
    bare -fcommon -include number.h main.c -L. -lstep
    agrees 12 libstep.so
  done
}

test_wrapping_stays_within_a_file () {
  echo 'int __real_abs (int); int __wrap_abs (int x) { return __real_abs (x) + 1; }' > wrap.c
  echo 'int abs (int); int roll (void) { return abs (-1); }' > roll.c
  program main.c 'int roll (void); printf ("%d %d", roll (), ABS (-5));'
  bare -fno-builtin -shared -fPIC roll.c -o libroll.so
  bare -fno-builtin -DABS=abs main.c wrap.c -Wl,--wrap=abs -L. -lroll
  agrees '1 6' libroll.so -Wl,--wrap=abs

  bare -fno-builtin -shared -fPIC roll.c wrap.c -Wl,--wrap=abs -o libroll.so
  bare -DABS=- main.c -L. -lroll
  refuses 'libroll.so: .*give -Wl,--wrap=abs' a.out libroll.so
  agrees '2 5' libroll.so -Wl,--wrap=abs
  bare -fno-builtin -DABS=abs main.c -L. -lroll
  refuses "wraps 'abs' and the program does not" a.out libroll.so -Wl,--wrap=abs
}

test_an_object_whose_webassembly_was_taken_out () {
  hello main.c
  echo '__attribute__ ((constructor)) static void early (void)
        { __builtin_puts ("a"); }' > other.c
  bare -c other.c
  objcopy --remove-section=.wasmopt other.o
  is_refused $'a\nhello' "constructor 'early' of other.c" other.o
}

test_a_partial_link () {
  hello main.c
  bare -c main.c
  foreign 'int unrelated (void) { return 2; }'
  ld -r main.o other.o -o joined.o
  refuses "holds 'other.c'" joined.o
}

test_foreign_bytecode () {
  two_sources
  echo '__attribute__ ((constructor)) static void early (void)
        { __builtin_puts ("a"); } int second (void) { return 2; }' > other.c
  gcc -O2 -flto -c other.c
  bare -O2 -flto -c main.c width.c
  bare -O2 -flto main.o width.o other.o
  refuses "'other.c' .* -flto merged it in" a.out
  gcc -O2 -flto main.o width.o other.o
  refuses "'main' .* a link with -flto" a.out
  echo 'volatile int localised; int width (void) { return localised + 4; }' > width.c
  bare -O2 -flto -c width.c
  for flags in -flto-partition={one,max,none} -s; do
    bare -O2 -flto=2 "$flags" main.o width.o
    extracts 4 a.out
  done
}

test_sound_programs_are_accepted () {
  cat > main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
extern _Thread_local int depth;
int twice (int), again (int);
static void last (void) { fputs ("last\n", stdout); }
__attribute__ ((constructor)) static void first (void) { atexit (last); }
__attribute__ ((destructor)) void finish (void) { depth = 0; }
int main (int argc, char **argv)
{
  if (argc > 5)
    abort ();
  printf ("%d\n", again (twice (depth)) + __builtin_popcount (argc));
}
END
  cat > more.c <<'END'
_Thread_local int depth = 1;
int unused (void) { return 5; }
int twice (int x) { return 2 * x; }
int again (int) __attribute__ ((alias ("twice")));
END
  bare -O2 -c -ffunction-sections -fdata-sections main.c more.c
  for flags in -fuse-ld={bfd,gold,lld} -no-pie -Ofast -Wl,-x; do
    gcc "$flags" -Wl,--gc-sections main.o more.o
    lacks unused nm a.out
    extracts $'5\nlast' a.out
    strip a.out
    extracts $'5\nlast' a.out
  done
  gcc -static -s main.o more.o
  refuses 'static.*before it is stripped' a.out
  extracts $'5\nlast' a.out --force
  as_version_1 main.c more.c
  for flags in -pie -static -s -static-pie; do
    gcc "$flags" main.o more.o
    extracts $'5\nlast' a.out
  done
}

test_unusual_definitions_are_accepted () {
  cat > main.c <<'END'
int al, été = 1;
int renamed (void) __asm__ ("other.name");
int renamed (void) { return 2; }
#ifdef __x86_64__
__attribute__ ((target_clones ("default", "avx2")))
#endif
int twice (int x) { return 2 * x; }
int main (void) { __builtin_printf ("%d", twice (été + renamed ())); }
END
  for flags in -O0 -s -flto -masm=intel; do
    bare "$flags" main.c
    agrees 6
  done
}

test_a_stripped_program_that_needs_the_hosts_helpers () {
  program main.c '__int128 wide = argc; printf ("%d\n", (int) (9 * wide / (wide + 2)));'
  for flags in --coverage -fsanitize=address -pg '-m32 -D__int128=int64_t'; do
    # shellcheck disable=SC2086 # The last is two flags.
    bare -s $flags main.c
    extracts 3 a.out
  done
}
