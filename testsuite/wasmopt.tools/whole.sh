# shellcheck shell=bash
# What the link step leaves out of a whole program.

# converts PARTS OUTPUT: a.out prints OUTPUT, and has just those optional PARTS
# of printf and scanf.
converts () {
  prints "$2" wasmopt run a.out
  local part found=
  wasm2wat --enable-all a.out > text
  for part in {print,scan}_{float,rare}; do
    if grep -q "^  (func .__wasmopt_$part " text; then found+=" $part"; fi
  done
  [ "${found# }" = "$1" ] || die "has '$found', not '$1'"
}

# formats PARTS OUTPUT BODY: the same, of a program with BODY.
formats () {
  program main.c "$3"
  for level in -O0 -O2; do
    cc $level -w main.c "${@:4}"
    converts "$1" "$2"
  done
}

any_printing='print_float print_rare'

test_constant_formats () {
  formats '' '1 a 2%' 'printf ("%d %s %llx%%", argc, "a", 2LL);'
  formats print_float '  1.5' 'printf ("%*.1f", 5, argc + .5);'
  # shellcheck disable=SC2016
  formats "$any_printing" 0x1p+0 'char s[9]; snprintf (s, 9, "%1$a", 1. * argc); puts (s);'
  formats print_float 1.5 'printf ("%.1Lf", argc + .5L);'
  formats print_float 1 'printf (argc > 1 ? "%d" : "%Lg", 1.L);'
  formats print_rare 'a b' 'printf ("%ls %C", L"a", 98);'
  formats print_rare 1 'char s[99]; printf ("%d", sprintf (s, "%m") > 0);'
}

test_formats_that_cannot_be_seen () {
  echo '#include <stdarg.h>
        #include <stdio.h>
        void say (const char *f, ...)
        { va_list l; va_start (l, f); vprintf (f, l); va_end (l); }' > say.c
  formats "$any_printing" 1.5 'void say (const char *, ...); say ("%Lg", 1.5L);' say.c
  formats "$any_printing" 1.5 \
    'int (*volatile p) (const char *, ...) = printf; p ("%Lg", 1.5L);'
  formats print_float 1.5 'extern int
    renamed (const char *, ...) __asm__ ("printf"); renamed ("%g", 1.5);'
  formats "$any_printing" 1.5 'int wprintf (const int *, ...); wprintf (L"%Lg", 1.5L);'
}

test_a_wrapper_may_have_formats_of_its_own () {
  formats print_float 1.5 'int __real_printf (const char *, ...);
    __real_printf ("%g", 1.5);' -Wl,--wrap=printf
}

test_reading_numbers () {
  formats '' 15 'int x; sscanf ("15", "%d", &x); printf ("%d", x);'
  formats '' 1 'printf ("%d", atof ("0x1.00000000000008000001p0") > 1);'
  formats scan_float 1 'double x; sscanf ("1.5", "%lf", &x); printf ("%d", x > 1);'
  lacks '__(add|mul|div|trunc)tf' cat text
  formats '' 5 'int x; sscanf ("0b101", "%i", &x); printf ("%d", x);' -std=c2x
  formats scan_float 1 'double x; sscanf ("1.5", "%lf", &x); printf ("%d", x > 1);' -std=c2x
  lacks 'fd_read' cat text
  formats scan_rare 1 'char *s; printf ("%d", sscanf ("a", "%ms", &s));'
  formats 'scan_float scan_rare' 1 'char *volatile f = "%Lf";
    printf ("%d", sscanf ("1.5", f, malloc (16)));'
  formats "$any_printing" 1.5 \
    'char *gcvt (double, int, char *), s[9]; puts (gcvt (1.5, 3, s));'
}

test_other_compilers_objects_may_need_anything () {
  echo 'int printf (const char *, ...); void show (void) { printf ("%Lg", 1.5L); }' > show.c
  peer -O2 show.c
  formats "$any_printing" 1.5 'void show (void); show ();' show.o
  wasm32-wasi-ar rc libshow.a show.o
  formats '' 1 'printf ("%d", argc);' libshow.a -lc-printscan-long-double
  program main.c 'void show (void); show ();'
  cc -c main.c
  wasm-ld -r main.o show.o -o both.o
  cc both.o
  converts "$any_printing" 1.5
}

test_the_host_may_ask_for_any_format () {
  formats "$any_printing" 1 'printf ("%d", argc);' -Wl,--export=snprintf
}

write_twins () {
  for name in one two; do
    echo "int $name (int x) { return x * x / 7 + 41414; }" > $name.c
  done
  program main.c 'int one (int), two (int); int (*volatile p) (int) = one;
                  printf ("%d %d", one (argc) + two (3), p == two);'
}

count_twins () { wasm2wat --enable-all a.out | grep -c 'i32.const 41414'; }

test_equal_functions_merge_but_keep_their_addresses () {
  write_twins
  cc -O2 -s main.c one.c two.c
  prints '82829 0' wasmopt run a.out
  [ "$(count_twins)" = 1 ]
  for options in -O0 -Og -Wl,-O0 -Wl,--no-gc-sections; do
    cc -O2 -s $options main.c one.c two.c
    [ "$(count_twins)" = 2 ]
  done
  # A trace must name the right one.
  cc -O2 main.c one.c two.c
  [ "$(count_twins)" = 2 ]
}

test_the_level_for_size_makes_the_smallest_module () {
  write_twins
  cc -Os -c main.c one.c two.c
  local last=1000000
  for level in -O0 -O2 -Os; do
    cc $level -s main.o one.o two.o
    prints '82829 0' wasmopt run a.out
    [ "$(wc -c < a.out)" -lt "$last" ]
    last=$(wc -c < a.out)
  done
}
