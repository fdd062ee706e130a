# What CMake, Meson and autoconf need to use the tools.  The files in the home
# are found by `wasm32-wasi-gcc -print-file-name=NAME`.

# From version 3.31, CMake has an empty file of the first name, and prefers it.
cmake_platforms = $(patsubst %,$(home)/cmake/Platform/%.cmake, \
  WASI WASI-GNU-C WASI-GNU-CXX WASI-GNU-Fortran)

build_system_files = tools/build-systems/wasm32-wasi.cmake \
  tools/build-systems/wasm32-wasi.ini
dist_home_DATA += $(build_system_files)
home_files += $(build_system_files:tools/build-systems/%=$(home)/%) \
  $(cmake_platforms)
home_trees += cmake
EXTRA_DIST += tools/build-systems/WASI.cmake

$(home)/wasm32-wasi.cmake: tools/build-systems/wasm32-wasi.cmake
	$(copy_to_home)
$(home)/wasm32-wasi.ini: tools/build-systems/wasm32-wasi.ini
	$(copy_to_home)
$(cmake_platforms): tools/build-systems/WASI.cmake
	$(copy_to_home)

# Meson and aclocal look in these two by themselves.
mesoncrossdir = $(datadir)/meson/cross
mesoncross_DATA = tools/build-systems/wasm32-wasi.ini

aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = tools/build-systems/wasmopt.m4
