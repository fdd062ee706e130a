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
  prints 1.5 wasmopt run --native a.out
}

test_uninstall_removes_every_file () {
  make -s -C "$WASMOPT_BUILD" install DESTDIR="$PWD/staged"
  make -s -C "$WASMOPT_BUILD" uninstall DESTDIR="$PWD/staged"
  prints '' find staged ! -type d -o -name wasmopt
}

test_only_a_system_install_links_the_plugin_by_name () {
  local prefix
  hello
  for prefix in /opt/wasmopt /usr/local; do
    make -s -C "$WASMOPT_BUILD" install DESTDIR="$PWD/staged" prefix=$prefix
    [ $prefix = /usr/local ] || prints opt ls staged
  done
  local folder gcc
  gcc=$(sed -n 's/^PLUGIN_GCC = //p' "$WASMOPT_BUILD/Makefile")
  folder=staged$("$gcc" -print-file-name=plugin)
  cmp "$folder/wasmopt.so" staged/usr/local/lib/wasmopt/wasmopt.so
  cmp staged/usr/lib/wasmopt.so staged/usr/local/lib/wasmopt/wasmopt.so

  # Removing one install spares the links of a later one.
  make -s -C "$WASMOPT_BUILD" install DESTDIR="$PWD/staged" prefix=/usr
  make -s -C "$WASMOPT_BUILD" uninstall DESTDIR="$PWD/staged" prefix=/usr/local
  test -e staged/usr/lib/wasmopt.so
}

test_every_command_has_help_and_a_page () {
  make -s -C "$WASMOPT_BUILD" install prefix="$PWD/pré fix"
  export MANPATH="$PWD/pré fix/share/man" MANWIDTH=200
  local command
  for command in "pré fix"/bin/*; do
    man --warnings "${command##*/}" > page 2> warnings
    has '^ *(wasm32-wasi-|wasmopt).* - ' cat page
    prints '' cat warnings
  done
  for command in $(wasmopt --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p'); do
    has "^Usage: wasmopt $command " wasmopt "$command" --help
    has "^ *wasmopt-$command - [a-z]" man "wasmopt-$command"
  done
  has -mrunnable man wasm32-wasi-g++
  has -mrunnable wasm32-wasi-gcc --help
  has -pass-exit-codes wasm32-wasi-gcc --help
  lacks -mavx wasm32-wasi-gcc --target-help
  has stack-size= wasm32-wasi-ld --help
  has --no-whole-archive wasm32-wasi-ld --help
}

# The plugin's references are weak, so dlopen would not report a missing one.
test_gcc_has_every_symbol_that_the_plugin_names () {
  local plugin=$WASMOPT_BUILD/wasmopt.so
  names () { nm -D --format=just-symbols "$@" | sort -u; }
  names --defined-only "$(wasm32-wasi-gcc -print-prog-name=cc1)" > offered
  # Only f951 runs the code for Fortran, which also uses its zlib.
  names "$(wasm32-wasi-gcc -print-prog-name=f951)" | sed 's/@.*//' \
    | grep -E 'gfc_|^c_interop_|^gz' | sort -u -o offered - offered
  names --undefined-only "$plugin" | grep -v -e @ -e ^_ITM_ -e ^__gmon_ > wanted
  prints '' comm -13 offered wanted
}

test_board_runs_programs_here_with_its_flags () {
  mkdir -p testsuite/own.tests
  program a.c 'return WANTED - 7;'
  cat > testsuite/own.tests/a.exp <<'END'
if { [istarget wasm32-*-wasi] && ![isremote target] } {
    target_compile a.c a.wasm executable {}
    [lindex [remote_load target ./a.wasm] 0] a.c
}
END
  DEJAGNU=$(wasm32-wasi-gcc -print-file-name=dejagnu/site.exp) \
    runtest --tool own --target_board=wasm32-wasi/-DWANTED=7
  has '^PASS: a.c' cat own.sum
}

test_a_build_installs_beside_another () {
  local major
  major=$(wasm32-wasi-gcc -dumpversion | cut -d. -f1)
  make -s -C "$WASMOPT_BUILD" install-beside prefix="$PWD/pré fix"
  test ! -e 'pré fix/bin/wasm32-wasi-gcc'
  hello a.c
  has "pré fix/lib/wasmopt-$major/" "pré fix/bin/wasm32-wasi-gcc-$major" -print-prog-name=ld
  "pré fix/bin/wasm32-wasi-gcc-$major" a.c
  prints hello wasmopt run a.out
  make -s -C "$WASMOPT_BUILD" uninstall-beside prefix="$PWD/pré fix"
  test -z "$(find 'pré fix' ! -type d)"
}
