# shellcheck shell=bash
# Shared libraries, which a program's link folds in.

# both SCRIPT: with $CC, $CXX and $AR as ours, SCRIPT makes a program a.out that
# prints what it does when they are the host's.
both () {
  mkdir native ours
  (cd native && CC='gcc -fPIC' CXX='g++ -fPIC' AR=gcc-ar bash -ec "$1")
  (cd ours && CC=wasm32-wasi-gcc CXX=wasm32-wasi-g++ AR=wasm32-wasi-ar \
    prints '' bash -ec "$1")
  local expected
  expected=$(LD_LIBRARY_PATH=native:native/lib native/a.out)
  prints "$expected" wasmopt run ours/a.out
  rm -r native ours
}

# shellcheck disable=SC2016
test_beside_a_static_library () {
  echo 'int calls; int count (void) { return calls += KIND; }' > count.c
  program main.c 'extern int calls; int count (void); count (); printf ("%d", calls);'
  local make='$CC -DKIND=1 -c ../count.c; wasm32-wasi-ar rcs libcount.a count.o
    $CC -DKIND=2 -shared ../count.c -o libcount.so'
  both "$make"'; $CC ../main.c -L. -lcount'
  both "$make"'; $CC ../main.c -L. -Wl,-Bstatic -lcount -Wl,-Bdynamic'
  both "$make"'; $CC ../main.c -static -L. -lcount'
  both "$make"'; $CC ../main.c libcount.a libcount.so libcount.so'
}

# shellcheck disable=SC2016
test_what_is_hidden_stays_apart () {
  for name in one two; do
    echo "int state; const char *helper (void) { return \"$name\"; }
      __attribute__ ((visibility (\"default\"))) const char *$name (void)
      { return helper () + state++; }" > $name.c
  done
  program main.c 'const char *one (void), *two (void); puts (one ()); puts (two ());'
  printf '%s\r\n' '# A comment.' 'V1 { global: o?e; extern "C" { "two"; }; /* More. */' \
    '  local: *; };' > map
  for flags in '' -fvisibility=hidden '-fvisibility=hidden -O2 -flto' -fcommon \
      '-fcommon -Wl,--version-script=../map' -Wl,-Bsymbolic -Wl,-Bsymbolic-functions; do
    both 'for n in one two; do $CC '"$flags"' -shared ../$n.c -o lib$n.so; done
      $CC ../main.c -L. -lone -ltwo'
  done

  cc -fvisibility=hidden -r one.c -o part.o
  cc -shared part.o -o libone.so
  program main.c 'int helper (void); return helper ();'
  exits 1 'undefined symbol: helper' wasm32-wasi-gcc main.c libone.so
  cc -c one.c
  wasm32-wasi-ar rcs libinner.a one.o
  cc -shared -u one libinner.a -Wl,--exclude-libs=libinner.a -o libone.so
  exits 1 'undefined symbol: helper' wasm32-wasi-gcc main.c libone.so
}

# shellcheck disable=SC2016
test_needed_libraries_start_first () {
  for name in base left right main; do
    echo "int puts (const char *), base (void), left (void), right (void);
      extern int __start_list[], __stop_list[];
      __attribute__ ((used, section (\"list\"))) static int entry;
      __attribute__ ((constructor (${#name}00))) static void start (void) { puts (\"$name\"); }
      int $name (void) { puts (\"wrong\" + (__stop_list - __start_list));
        return $([ $name = main ] && echo 'left () + right ()' \
          || { [ $name = base ] && echo 0; } || echo 'base ()'); }" > $name.c
  done
  both 'mkdir lib; $CC -shared ../base.c -Wl,-soname,libbase.so.1 -o lib/libbase.so.1
    for n in left right; do $CC -shared ../$n.c lib/libbase.so.1 -o lib$n.so; done
    $CC ../main.c -L. -lleft -lright -Wl,-rpath-link,lib'
}

# shellcheck disable=SC2016
test_wrapping_leaves_a_library_alone () {
  echo 'int get (void) { return 1; }' > get.c
  echo 'int get (void); int ask (void) { return get (); }' > ask.c
  program main.c 'int get (void), ask (void); printf ("%d %d", get (), ask ());'
  echo 'int __wrap_get (void) { return 2; }' >> main.c
  both '$CC -shared ../get.c -o libget.so
    $CC -shared ../ask.c -L. -lget -o libask.so
    $CC ../main.c -L. -lask -lget -Wl,--wrap=get'
}

# shellcheck disable=SC2016
test_cxx_library () {
  echo '#include <stdexcept>
    #include <string>
    inline int &count () { static int n; return n; }
    extern "C" __attribute__ ((visibility ("default"))) int NAME (int x)
    { try { return std::stoi (std::string (x, *"7")); }
      catch (std::invalid_argument &) { return ++count (); } }' > a.cc
  program main.c 'int one (int), two (int); one (0); printf ("%d %d", two (0), one (2));'
  echo '{ global: one; two; extern "C++" { count*::*; }; local: *; };' > map
  for flags in '' -fvisibility=hidden -Wl,--version-script=../map; do
    both 'for n in one two; do $CXX '"$flags"' -DNAME=$n -shared ../a.cc -o lib$n.so; done
      $CC ../main.c -L. -lone -ltwo'
  done
}

test_a_stripped_library_still_links () {
  echo 'int value = 42, *place = &value; int get (void) { return *place; }' > get.c
  program main.c 'int get (void); printf ("%d", get ());'
  for debug in -g0 -g; do
    for how in --strip-all --strip-unneeded --strip-debug; do
      cc $debug -shared get.c -o libget.so
      wasm32-wasi-strip $how libget.so
      cc -g main.c libget.so
      prints 42 wasmopt run a.out
    done
  done
}

# shellcheck disable=SC2016
test_whose_definition_a_library_uses () {
  echo 'int g (void) { return 1; }' > g.c
  echo '__attribute__ ((weak)) int g (void) { return 1; }' > weak.c
  echo 'int g (void); int f (void) { return g (); }' > f.c
  echo '__attribute__ ((weak, visibility ("hidden"))) int g (void);
    int f (void) { return g ? g () : 9; }' > optional.c
  echo 'int g (void) { return 20; }' > own.c
  program main.c 'int f (void), g (void); printf ("%d", f () + g ());'
  echo 'A { global: f/* The only one. */; };' > first
  echo 'B { local: *; };' > second
  local shared='-shared -o libx.so' link='$CC ../main.c ../own.c -L. -lx'
  for flags in -fvisibility=hidden '-fvisibility=hidden -O2 -flto' \
      -Wl,--version-script=../second; do
    both "\$CC $shared ../f.c ../g.c; $link $flags"
  done
  both "\$CC $shared ../f.c ../weak.c -Wl,-Bsymbolic; $link"
  both "\$CC $shared ../optional.c; $link"
  both "\$CC $shared ../f.c ../g.c -Wl,--version-script=../{first,second}; $link"
  both "\$CC -flto -c ../g.c; \$AR rcs libg.a g.o
    \$CC $shared -flto ../f.c libg.a -Wl,--exclude-libs=ALL; $link"
}

# shellcheck disable=SC2016
test_a_program_may_hide_its_templates () {
  echo 'template <int> struct count { static int n; }; struct error { };
    template <int I> int count<I>::n;' > count.h
  echo '#include "count.h"
    void f () { count<0>::n++; throw error (); }' > f.cc
  echo '#include <stdio.h>
    #include "count.h"
    void f (); int main () { try { f (); } catch (error) { printf ("%d", count<0>::n); } }' > main.cc
  echo '{ local: *; };' > map
  for flags in '' -fvisibility=hidden -Wl,--version-script=../map; do
    both '$CXX -shared ../f.cc -o libx.so; $CXX -Wl,--no-as-needed -L. -lx ../main.cc '"$flags"
  done
}

# shellcheck disable=SC2016
test_a_common_symbol_of_a_library_is_a_definition () {
  echo 'int x; int f (void) { return x; }' > common.c
  echo 'int x = 5;' > five.c
  program main.c 'int f (void); printf ("%d", f ());'
  local make='$CC -fcommon -shared ../common.c -o libx.so'
  both "$make"'; $CC -shared ../five.c -o liby.so; $CC ../main.c -L. -Wl,--no-as-needed -lx -ly'
  both "$make"'; $CC -c ../five.c; $AR rcs liby.a five.o; $CC ../main.c -L. -lx -ly'
}

# shellcheck disable=SC2016
test_each_library_has_its_own_sections () {
  echo '__attribute__ ((used, section ("list"))) static int entry;' > entry.c
  echo 'extern int __start_list[], __stop_list[];
    int NAME (void) { return __stop_list - __start_list; }' > count.c
  program main.c 'int a (void), b (void), own (void); printf ("%d %d %d", a (), b (), own ());'
  both 'for n in a b; do mkdir $n; $CC -DNAME=$n -shared ../{entry,count}.c -o $n/libx.so; done
    $CC -shared ../entry.c -o libquiet.so
    $CC -DNAME=own ../{main,entry,count}.c "$PWD"/{a,b}/libx.so -L. -lquiet'
}

# shellcheck disable=SC2016
test_libraries_finish_after_their_users () {
  echo 'extern "C" int puts (const char *);
    namespace { struct object { ~object () { puts (NAME " object"); } } one; }
    __attribute__ ((destructor)) static void plain () { puts (NAME " plain"); }
    __attribute__ ((destructor (200))) static void late () { puts (NAME " late"); }' > ends.cc
  echo 'int main () { }' > main.cc
  both 'link () { $CXX -DNAME=\"$1\" ../ends.cc -L. -Wl,--no-as-needed "${@:2}"; }
    link base -shared -o libbase.so; link user -shared -lbase -o libuser.so
    link program ../main.cc -luser -Wl,-rpath-link,.'
}

test_a_needed_library_is_not_the_hosts () {
  echo 'int g (void) { return 0; }' > g.c
  echo 'int g (void); int f (void) { return g (); }' > f.c
  program main.c 'int f (void); return f ();'
  mkdir host
  gcc -shared g.c -o host/libg.so
  cc -shared g.c -o libg.so
  cc -shared f.c -L. -lg -o libf.so
  cc main.c -L. -lf -Wl,-rpath,host
  prints '' wasmopt run a.out
}
