# shellcheck shell=bash
# Our objects are standard: wasm-ld 22 links them beside clang's, unless they
# need something that only our linker does.

write_halves () {
  cat > shared.h <<'EOF'
#include <stdio.h>
struct pair { int first; double second; };
extern volatile int total;
extern int (*hook) (int);
extern const int __start_entries[], __stop_entries[];
struct pair swap (struct pair), (*swapper (void)) (struct pair);
int sum (int count, ...), absent (void) __attribute__ ((weak));
const char *chosen (void);
EOF
  cat > main.c <<'EOF'
#include "shared.h"
static const int entry __attribute__ ((used, retain, section ("entries"))) = 1;
static int twice (int x) { return 2 * x; }
int (*hook) (int) = twice;
__attribute__ ((weak)) const char *chosen (void) { return "weak"; }
__attribute__ ((constructor (200))) static void early (void) { total = 1; }
int main (void)
{
  struct pair pair = swapper () ((struct pair) { 3, 4 });
  int all = sum (2, 10, 11);
  printf ("%d %.1f %d %d %s %d %d %d\n", pair.first, pair.second, all, total,
          chosen (), !absent, swapper () == swap,
          (int) (__stop_entries - __start_entries));
}
EOF
  cat > part.c <<'EOF'
#include <stdarg.h>
#include "shared.h"
static const int entry __attribute__ ((used, retain, section ("entries"))) = 2;
volatile int total;
const char *chosen (void) { return "strong"; }
__attribute__ ((constructor)) static void late (void) { total *= 5; }
struct pair swap (struct pair p) { return (struct pair) { p.second, p.first }; }
struct pair (*swapper (void)) (struct pair) { return swap; }
int sum (int count, ...)
{
  va_list list;
  va_start (list, count);
  int all = 0;
  while (count--)
    all += hook (va_arg (list, int));
  va_end (list);
  return all;
}
EOF
}

test_c_links_beside_clangs () {
  write_halves
  peer -O2 -g main.c -o their-main.o
  peer -O2 -g part.c -o their-part.o
  for flags in '-O0 -g' '-O2 -g' '-Os -flto'; do
    # shellcheck disable=SC2086
    cc $flags -c main.c part.c
    cc -r -fno-lto main.o their-part.o -o both.o
    wasm32-wasi-ar rcs libpart.a part.o
    for inputs in 'main.o their-part.o' 'their-main.o libpart.a' both.o; do
      # shellcheck disable=SC2086
      their_link $inputs
      prints '4 3.0 42 5 strong 1 1 2' wasmopt run a.out
      llvm-dwarfdump --verify --quiet a.out
    done
  done
}

test_comdats_merge_with_clangs () {
  echo 'inline int next () { static int count; return ++count; }
    template <class T> struct box { static T value; virtual T get () { return value; } };
    template <class T> T box<T>::value = 40;' > shared.h
  echo '#include "shared.h"
    int part (box<int> &b) { box<int> own; return b.value += next () + own.get () - 40; }' > part.cc
  echo '#include "shared.h"
    extern "C" int printf (const char *, ...); int part (box<int> &);
    int main () { box<int> b; next (); part (b); printf ("%d", b.get ()); }' > main.cc
  cc -fno-exceptions -fno-rtti -c main.cc
  peer -fno-exceptions -fno-rtti part.cc
  for inputs in 'main.o part.o' 'part.o main.o'; do
    # shellcheck disable=SC2086
    their_link $inputs
    prints 42 wasmopt run a.out
  done
}
