# shellcheck shell=bash
# make install.  WASMOPT_BUILD is the build directory.

test_installed_tree_stands_alone () {
  make -s -C "$WASMOPT_BUILD" install DESTDIR="$PWD/staged" prefix=/usr
  mv staged/usr 'moved prefix'
  PATH="$PWD/moved prefix/bin:/usr/bin:/bin"
  lacks "$WASMOPT_BUILD" find 'moved prefix' -type l -printf '%l\n'

  program a.c 'printf ("%.1Lf\n", argc * 1.5L); return !fopen ("a.c", "r");'
  wasm32-wasi-gcc -v -c a.c -MD 2> log
  wasm32-wasi-ar rcs liba.a a.o
  wasm32-wasi-gcc -v -Wl,--trace a.o >> log 2>&1
  has 'moved prefix' cat log
  lacks "$WASMOPT_BUILD" cat log a.d
  prints 1.5 wasmopt run a.out
}

test_uninstall_removes_every_file () {
  make -s -C "$WASMOPT_BUILD" install DESTDIR="$PWD/staged"
  make -s -C "$WASMOPT_BUILD" uninstall DESTDIR="$PWD/staged"
  prints '' find staged ! -type d
}
