# shellcheck shell=bash
# Two small projects, built as each build system would.

project=$(dirname "${BASH_SOURCE[0]}")/project
shared_project=$(dirname "${BASH_SOURCE[0]}")/shared-project

test_other_names_of_the_compiler () {
  hello
  wasm32-wasi-cc hello.c
  prints hello wasmopt run a.out
  echo '__wasm32__ WORD' > text.in
  prints '1 x' wasm32-wasi-cpp -P -D WORD=x text.in
  prints '1 WORD' wasm32-wasi-cpp -P < text.in
  wasm32-wasi-cpp text.in -P text.out
  prints '1 WORD' cat text.out
  has '_REENTRANT 1' wasm32-wasi-cpp -pthread -dM /dev/null
}

test_tools_say_what_they_are () {
  local tool
  for tool in gcc cc cpp ld ar ranlib nm strip objdump pkg-config; do
    has '[0-9]\.[0-9]' "wasm32-wasi-$tool" --version
  done
  wasm32-wasi-gcc -v 2> description
  has '^Target: wasm32-wasi$' cat description
  has '^gcc version' cat description
  lacks x86 cat description
  hello
  has 'libc\.a' wasm32-wasi-gcc hello.c -Wl,--trace
}

test_link_probes () {
  local name
  probe () {
    echo "char $1 (); int main (void) { return $1 (); }" > probe.c
    wasm32-wasi-gcc -fno-builtin -w "${@:2}" probe.c
  }
  for name in printf sqrt exit mmap fork vfork fcntl tzset pthread_mutex_lock \
      setjmp _setjmp sigsetjmp longjmp siglongjmp; do
    probe $name
  done
  probe strtold -O2
  for name in epoll_create no_such_function; do
    exits 1 "undefined symbol: $name" probe $name
  done
}

test_pkg_config_ignores_the_host () {
  mkdir folder
  printf '%s\n' 'Name: a' 'Description: a' 'Version: 1' 'Libs: -la' \
    'Libs.private: -lb' > folder/a.pc
  PKG_CONFIG_PATH=folder has '^-la -lb' wasm32-wasi-pkg-config --libs a
  has . pkg-config --list-all
  prints '' wasm32-wasi-pkg-config --list-all
}

test_autotools () {
  cp -R "$project"/. .
  ACLOCAL_PATH=$project/../../../tools/build-systems autoreconf -i
  ./configure --host=wasm32-wasi --prefix="$PWD/staged" CC='wasm32-wasi-gcc -mrunnable'
  has 'define RUN_TEST_PASSED 1' cat config.h
  has 'define HAVE_MKSTEMP 1' cat config.h
  has 'undef HAVE_EPOLL_CREATE' cat config.h
  has '^WASMOPT_PLUGIN = /.*wasmopt.so$' cat Makefile
  has '^WASMOPT_RUN = /.*wasmopt run --all-files$' cat Makefile
  make check install-strip
  has '^# PASS: +1' cat test-suite.log
  prints 42 staged/bin/answer
  prints $'libhalf.a\nlibhalf.la' ls staged/lib
  cc answer.c -Lstaged/lib -lhalf
  prints 42 wasmopt run a.out
}

test_autoconf_macro_with_other_compilers () {
  printf '%s\n' 'AC_INIT([a], [1])' WASMOPT_FIND_PLUGIN \
    'AC_CONFIG_FILES([flags])' AC_OUTPUT > configure.ac
  echo '@WASMOPT_CFLAGS@ [@WASMOPT_RUN@]' > flags.in
  cp "$project/../../../tools/build-systems/wasmopt.m4" aclocal.m4
  autoconf
  ./configure CC=gcc
  has '^-fplugin=/.*wasmopt.so \[\]$' cat flags
  exits 1 'cannot load the wasmopt plugin' ./configure WASMOPT_PLUGIN="$PWD/flags"
}

test_cmake () {
  cmake -S "$project" -B . -DCMAKE_BUILD_TYPE=Release \
    --toolchain "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.cmake)" 2> warnings
  lacks unknown cat warnings
  cmake --build .
  has '100% tests passed' ctest
  cmake --install . --prefix staged --strip
  prints 42 wasmopt run staged/bin/answer
}

test_meson () {
  meson setup --buildtype=release --strip --prefix="$PWD/staged" \
    --cross-file "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.ini)" . "$project"
  has '^Ok: +1' meson test
  meson install
  prints 42 wasmopt run staged/bin/answer
}

test_tests_may_start_programs_by_their_paths () {
  cmake -S "$project" -B cmake -DCMAKE_EXE_LINKER_FLAGS=-mrunnable \
    --toolchain "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.cmake)"
  cmake --build cmake
  prints 42 cmake/answer
  meson setup -Dc_link_args=-mrunnable --cross-file \
    "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.ini)" meson "$project"
  has '^Ok: +1' meson test -C meson
  prints 42 meson/answer
}

# The programs and libraries of `shared-project` work where they are installed.
check_staged_libraries () {
  prints 'shared 42' wasmopt run staged/bin/shared
  prints 'static 42' wasmopt run staged/bin/static
  test -L staged/lib/libkind.so.1
  cc "$shared_project/main.c" -Lstaged/lib -lkind -Wl,-rpath-link,staged/lib
  prints 'shared 42' wasmopt run a.out
  cc "$shared_project/main.c" -Lstaged/lib -Wl,-Bstatic -lkind -Wl,-Bdynamic -lcount
  prints 'static 42' wasmopt run a.out
}

test_cmake_shared_libraries () {
  cmake -S "$shared_project" -B . -DCMAKE_BUILD_TYPE=RelWithDebInfo \
    --toolchain "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.cmake)"
  cmake --build .
  cmake --install . --prefix staged --strip
  check_staged_libraries
}

test_meson_shared_libraries () {
  meson setup --strip --prefix="$PWD/staged" --libdir=lib --cross-file \
    "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.ini)" . "$shared_project"
  meson install
  check_staged_libraries
}
