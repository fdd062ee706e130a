# shellcheck shell=bash
# Shared libraries, which a program's link folds in.

# both SCRIPT: with $CC and $CXX as ours, SCRIPT makes a program a.out that
# prints what it does when they are the host's.
both () {
  mkdir native ours
  (cd native && CC='gcc -fPIC' CXX='g++ -fPIC' bash -ec "$1")
  (cd ours && CC=wasm32-wasi-gcc CXX=wasm32-wasi-g++ prints '' bash -ec "$1")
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
