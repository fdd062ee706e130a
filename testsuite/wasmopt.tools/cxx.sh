# shellcheck shell=bash
# wasm32-wasi-g++, its libraries, and exceptions in the link step.

cxx () { prints '' wasm32-wasi-g++ -fplugin-arg-wasmopt-verify "$@"; }

standard=-mwasm-exceptions=standard
exception_instruction='\| +(try|try_table|catch|catch_all|delegate|throw|rethrow)\b'

# thrower FILE TEXT: write a program that has a function `fail`, and then TEXT.
thrower () {
  printf '%s\n' '#include <stdexcept>' \
    'static int fail () { throw std::range_error ("too far"); }' "$2" > "$1"
}

reports_the_exception () {
  exits 134 "instance of 'std::range_error'" wasmopt run a.out
  has 'what\(\): +too far' cat messages
}

test_link_time_optimisation () {
  cat > shape.h <<'END'
#include <stdexcept>
#include <string>
struct shape { virtual int sides () const = 0; virtual ~shape () = default; };
inline int &count () { static int number; return number; }
template <typename T> T twice (T value) { return value + value; }
shape *make (int sides), *other ();
END
  cat > make.cc <<'END'
#include "shape.h"
namespace { struct square : shape { int sides () const override { return 4; } }; }
static int early = ++count ();
shape *make (int sides)
{
  if (sides != 4)
    throw std::range_error (twice (std::string ("no")));
  return new square;
}
END
  cat > other.cc <<'END'
#include "shape.h"
shape *other () { count ()++; return make (twice (2)); }
END
  cat > main.cc <<'END'
#include "shape.h"
#include <cstdio>
int main ()
{
  std::printf ("%d ", twice (other ()->sides ()));
  try { make (3); }
  catch (const std::exception &e) { std::printf ("%s %d", e.what (), count ()); }
}
END
  cxx -O2 -flto -c main.cc make.cc
  for options in '-O2 -flto' -O0; do
    # shellcheck disable=SC2086
    cxx $options -c other.cc
    cxx other.o main.o make.o
    prints '8 nono 2' wasmopt run a.out
  done
}

test_uncaught_exception_is_described () {
  thrower a.cc 'int main () { return fail (); }'
  local flags
  for flags in -O0 '-O2 -s' -g -Wl,--emit-relocs; do
    # shellcheck disable=SC2086
    cxx $flags a.cc
    reports_the_exception
  done
}

test_exception_before_or_after_main_is_described () {
  thrower a.cc 'int early = fail (); int main () {}'
  cxx a.cc
  reports_the_exception
  thrower a.cc 'struct Late { ~Late () noexcept (false) { fail (); } } late;
                int main () {}'
  cxx a.cc
  reports_the_exception
}

test_exceptions_pass_through_dispatchers () {
  echo 'int call (int (*f) (void)) { int g (void) { return f (); }
                                     int (*volatile p) (void) = g; return p (); }' > c.c
  cc -c -fexceptions c.c
  thrower a.cc 'extern "C" int call (int (*) ());
                int main () { try { call (fail); } catch (...) { call (fail); } }'
  cxx a.cc c.o
  reports_the_exception
}

# Each call is made while a base is constructed: a first one, a second one, and
# one with a virtual base, which has a vtable of its own for that time.
test_pure_virtual_call_says_so () {
  cat > a.cc <<'END'
#include <cstdio>
#include <cstdlib>
#include <exception>
struct Big { long words[4]; };
struct Unknown;
int chosen;
template <class T> T *hide (T *object) { T *volatile copy = object; return copy; }
struct A { A () { if (chosen == 1) hide (this)->f (1); }
           virtual ~A () {} virtual int f (long long) = 0; };
struct B { virtual void first () {} virtual Big g (double, ...) = 0; };
struct C : A, B { C () { if (chosen == 2) hide<B> (this)->g (1, 2); } };
struct V { virtual void first () {} virtual float h (float) = 0; int field; };
struct W : virtual V { W () { if (chosen == 3) hide<V> (this)->h (1);
                              if (chosen == 4) hide (this)->k (1, 2); }
                       virtual void k (int, double) = 0; };
struct D : C, W { int f (long long) { return 0; } Big g (double, ...) { return {}; }
                  float h (float) { return 0; } void k (int, double) {} };
struct Uncallable { virtual ~Uncallable (); virtual Unknown m (Unknown) = 0; };
Uncallable::~Uncallable () {}
int main (int, char **argv)
{
#ifdef HANDLER
  std::set_terminate ([] { std::_Exit (7); });
#endif
  chosen = *argv[1] - '0';
  D d;
  hide (&d);
}
END
  for flags in '-O0 -fno-rtti' '-O2 -flto'; do
    # shellcheck disable=SC2086
    cxx $flags a.cc -o a.wasm
    wasmopt native a.wasm
    ./a 0
    for which in 1 2 3 4; do exits 134 'pure virtual method called' ./a $which; done
    exits 134 'pure virtual method called' wasmopt run a.wasm 2
    lacks __cxa cat messages
  done
  cxx -DHANDLER a.cc
  exits 7 'pure virtual method called' wasmopt run a.out 3
}

test_program_without_exceptions_has_no_such_instruction () {
  echo '#include <cstdio>
        struct A { virtual int f () = 0; };
        struct B : A { int n = puts ("once"); int f () { return 0; } };
        int main () { static B b; A *volatile a = &b; return a->f (); }' > a.cc
  cxx -O2 a.cc
  prints once wasmopt run a.out
  lacks "$exception_instruction" wasm-objdump -d a.out
  lacks Tag wasm-objdump -h a.out
}

test_no_exceptions_reaches_the_library () {
  echo '#include <iostream>
        #include <vector>
        int main () { std::cout << std::vector<int> (2, 7).at (1) << std::endl; }' > a.cc
  cxx -fno-exceptions a.cc
  prints 7 wasmopt run a.out
  lacks "$exception_instruction" wasm-objdump -d a.out
  lacks Tag wasm-objdump -h a.out
  cxx a.cc
  has "$exception_instruction" wasm-objdump -d a.out
}

test_terminate_without_exceptions_needs_no_demangler () {
  echo '#include <exception>
        int main () { std::terminate (); }' > a.cc
  cxx -fno-exceptions a.cc
  exits 134 'terminate called without an active exception' wasmopt run a.out
  lacks demangle wasm-objdump -x a.out
}

test_no_exceptions_at_the_link_spares_other_objects () {
  echo '#include <string>
        int main () { try { (void) std::string ().at (1); } catch (...) { return 0; } return 1; }' > a.cc
  cxx -c a.cc
  cxx -fno-exceptions a.o
  prints '' wasmopt run a.out
}

# is_standard MODULE: only a conversion to the legacy encoding changes it, and
# then it runs.
is_standard () {
  wasmopt opt --skip=all "$1" -o same.wasm
  wasmopt opt --skip=all --exceptions=standard "$1" -o standard.wasm
  cmp same.wasm standard.wasm
  wasmopt opt --skip=all --exceptions=legacy "$1" -o legacy.wasm
  if cmp -s same.wasm legacy.wasm; then die "$1 has no try_table"; fi
  prints '' wasmopt run legacy.wasm
}

test_the_link_chooses_the_encoding () {
  thrower old.cc 'int old () { try { return fail (); } catch (...) { return 0; } }'
  thrower new.cc 'int old (); int main () { try { fail (); } catch (...) { return old (); } }'
  cxx -g -c old.cc
  cxx -g -c $standard new.cc
  wasm32-wasi-ar rcs libold.a old.o
  for flag in -O0 -O2 -g; do
    cxx $flag -mwasm-exceptions=legacy new.o libold.a
    prints '' wasmopt run a.out
    cxx $flag $standard new.o libold.a
    is_standard a.out
  done
  has 'No errors' llvm-dwarfdump --verify a.out

  # With no flag, one standard object is enough.
  cxx new.o libold.a
  is_standard a.out
  exits 1 'emit-relocs is not supported' wasm32-wasi-g++ new.o old.o -Wl,--emit-relocs
}

write_jumpers () {
  mkdir include
  cp "$(wasm32-wasi-gcc -print-file-name=include/setjmp.h)" include
  echo '#include <setjmp.h>
        jmp_buf b; void jump (void) { if (!setjmp (b)) longjmp (b, 1); }' > peer.c
  echo '#include <setjmp.h>
        void jump (void); int main () { jmp_buf b; if (!setjmp (b)) jump (); }' > a.c
}

test_the_peers_legacy_exceptions_are_converted () {
  write_jumpers
  peer -Iinclude -mllvm -wasm-enable-sjlj peer.c
  cc $standard a.c peer.o
  is_standard a.out
}

test_the_peers_standard_exceptions_are_converted () {
  write_jumpers
  peer -Iinclude -mllvm -wasm-enable-sjlj -mllvm -wasm-use-legacy-eh=false peer.c
  cc -mwasm-exceptions=legacy a.c peer.o
  prints '' wasmopt run a.out

  printf '%s\n' '.globl keep' 'keep:' '.functype keep (exnref) -> ()' \
    'local.get 0' throw_ref end_function > foreign.s
  peer -mexception-handling -mreference-types foreign.s
  exits 1 "'keep' in foreign.o cannot be converted" \
    wasm32-wasi-gcc -mwasm-exceptions=legacy a.c peer.o foreign.o -u keep
  test ! -e a.out
}

test_standard_encoding_runs_or_is_explained () {
  thrower a.cc 'int main () { try { fail (); } catch (...) { return 0; } return 1; }'
  cxx $standard a.cc
  wasmopt run a.out \
    || exits 126 'standard encoding of exceptions, which Node.js [0-9.]+ lacks' \
         wasmopt run a.out
}

test_json_prints_what_it_does_natively () {
  local here=${BASH_SOURCE[0]%/*}
  # The rest of the host's headers must stay out of sight.
  ln -s /usr/include/nlohmann .
  cxx -O2 -I. "$here/json.cc"
  prints "$(cat "$here/json.out")" wasmopt run a.out
}

test_whole_library_links () {
  echo 'int main () {}' > a.cc
  local flag
  for flag in -mwasm-exceptions=legacy $standard -fno-exceptions; do
    cxx "$flag" a.cc -Wl,--no-gc-sections,--whole-archive -lstdc++ \
      -Wl,--no-whole-archive
  done
  prints '' wasmopt run a.out
}

test_other_names_of_the_library () {
  thrower a.cc 'int main () { return fail (); }'
  cc a.cc -lsupc++ -lstdc++fs -static-libstdc++
  reports_the_exception
}

test_nostdinc_plus_plus () {
  echo '#include <stdio.h>
        #include <cstdio>' > a.cc
  exits 1 'cstdio: No such file' wasm32-wasi-g++ -nostdinc++ -c a.cc
}

test_the_order_at_exit_holds_with_lto_and_clang () {
  local test
  test=$(dirname "${BASH_SOURCE[0]}")/../wasmopt.levels/c++/exit-order
  cxx -O2 -flto "$test.cc" "$test.part.cc" -lc
  prints "$(cat "$test.out")" wasmopt run a.out

  # clang gives such a function to atexit, so it runs before ours.
  local line='int puts (const char *);
    __attribute__ ((destructor)) static void f (void) { puts (WHO); }'
  echo "$line" > f.c
  peer -DWHO='"clang"' f.c
  hello
  cc -DWHO='"ours"' f.o f.c hello.c
  prints $'hello\nclang\nours' wasmopt run a.out
}

test_installed_cxx_stands_alone () {
  make -s -C "$WASMOPT_BUILD" install DESTDIR="$PWD/staged" prefix=/usr
  PATH="$PWD/staged/usr/bin:/usr/bin:/bin"
  thrower a.cc 'int main () { return fail (); }'
  cxx -MD a.cc
  lacks "$WASMOPT_BUILD" cat a.d
  reports_the_exception

  # This is what --disable-cxx leaves.
  rm -r staged/usr/lib/wasmopt/c++
  exits 1 'without the C\+\+ libraries.*gcc-[0-9]+-source' wasm32-wasi-g++ a.cc
  hello
  cc hello.c
  prints hello wasmopt run a.out
}

test_a_native_program_carries_cxx () {
  cat > test.cc <<'END'
#include <cstdio>
#include <string>
int main ()
{
  try { throw std::to_string (sizeof (long)); }
  catch (const std::string &text) { std::puts (text.c_str ()); }
}
END
  prints '' g++ "-fplugin=$WASMOPT_BUILD/lib/wasmopt/wasmopt.so" -O2 test.cc
  prints 8 ./a.out
  wasmopt extract a.out -o test.wasm
  prints 4 wasmopt run test.wasm
}

# Thunks, cold parts and inline functions must not look like foreign code.
test_a_stripped_native_program_is_extracted () {
  cat > shapes.h <<'END'
#include <iostream>
struct left { virtual ~left () {} };
struct right { virtual int get (int) = 0; };
struct both : left, right {
  int get (int n) { if (n > 5) throw n; static int calls; return ++calls; }
};
inline thread_local std::string label = "calls ";
END
  echo '#include "shapes.h"
        right *made = new both;' > a.cc
  echo '#include "shapes.h"
        extern right *made;
        int main (int n, char **) { both ().get (n); n = made->get (n);
                                    std::cout << label << n; }' > b.cc
  for flags in -O0 '-O2 -flto' '-O2 -ffunction-sections -Wl,--gc-sections'; do
    # shellcheck disable=SC2086 # Each is several flags.
    g++ "-fplugin=$WASMOPT_BUILD/lib/wasmopt/wasmopt.so" $flags -s a.cc b.cc
    wasmopt extract a.out -o test.wasm
    prints 'calls 2' wasmopt run test.wasm
  done
}

test_an_aligned_function_in_two_objects () {
  echo '[[gnu::aligned (64)]] inline int f () { return 7; }' > f.h
  echo '#include "f.h"
        int (*other) () = f;' > a.cc
  echo '#include "f.h"
        extern int (*other) ();
        int main () { return other != f || (long) other % 64 || other () != 7; }
       ' > b.cc
  cxx -r a.cc b.cc -o both.o
  cxx both.o
  wasmopt run a.out
}

test_a_stream_failure_is_caught_under_either_abi () {
  cat > a.cc << 'END'
#include <ext/hash_map>
#include <iostream>
int main () {
  std::cin.exceptions (std::ios::failbit);
  try { std::cin.setstate (std::ios::failbit); }
  catch (const std::ios::failure &) { std::cout << "caught\n"; }
}
END
  for abi in 0 1; do
    wasm32-wasi-g++ -w -D_GLIBCXX_USE_CXX11_ABI=$abi a.cc
    prints caught wasmopt run a.out
  done
}

test_a_program_has_only_the_facets_that_it_asks_for () {
  cat > a.cc <<'EOF'
#include <iostream>
int main ()
{
  std::cout << "hello " << 42 << std::endl;
  // These copy, wrap and destroy every facet.
  std::cout.imbue (std::locale (std::locale (), std::locale ("C.UTF-8"), std::locale::all));
}
EOF
  cxx -Os a.cc
  prints 'hello 42' wasmopt run a.out
  lacks '(num_get|time_get|time_put|money_get|money_put|collate|messages)<.*::do_' \
    wasm-objdump -x -j name a.out
  sed -i /imbue/d a.cc
  cxx -Os -s a.cc
  test "$(stat -c %s a.out)" -lt 196000
}

# Each is alone in its program, so that no other can be the clue for it.
test_a_facet_that_is_asked_for_works () {
  cat > a.cc <<'EOF'
#include <iomanip>
#include <iostream>
#include <sstream>
using namespace std;
static istringstream in ("12");
static tm date;
static long double amount;
static locale mixed (locale (), locale ("C.UTF-8"), locale::all);
int main ()
{
  in.imbue (mixed);
#if N == 0
  in >> get_time (&date, "%H"); cout << date.tm_hour;
#elif N == 1
  date.tm_hour = 12; cout << put_time (&date, "%H");
#elif N == 2
  in >> get_money (amount); cout << amount;
#elif N == 3
  cout << put_money (12.L);
#elif N == 4
  cout << 11 + mixed (string ("a"), string ("b"));
#else
  wcout << 12;
#endif
}
EOF
  local n
  for n in {0..5}; do
    cxx -O2 -DN="$n" -D_GLIBCXX_USE_CXX11_ABI=$((n % 2 == 0)) a.cc
    prints 12 wasmopt run a.out
  done
}

test_handlers_that_nothing_reaches_are_removed () {
  echo '#include <cstdio>
        void other (int);
        struct A { int n; ~A () { printf ("%d", n); } };
        int main (int argc, char **)
        { for (A a { 1 }; a.n < 4; a.n++) { A b { a.n * 2 }; if (a.n == argc) continue; other (a.n); } }' > a.cc
  echo 'extern "C" int putchar (int); void other (int) { putchar (45); }' > quiet.cc
  echo 'void other (int n) { if (n == 9) throw n; }' > throwing.cc
  for flags in -O0 -O2 -g; do
    cxx $flags a.cc quiet.cc
    prints 2-4-64 wasmopt run a.out
    lacks "$exception_instruction" wasm-objdump -d a.out
  done
  cxx a.cc throwing.cc
  has "$exception_instruction" wasm-objdump -d a.out
}
