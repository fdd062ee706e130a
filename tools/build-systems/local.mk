# What CMake, Meson and autoconf need to use the tools.  The files in the home
# are found by `wasm32-wasi-gcc -print-file-name=NAME`.

build_system_files = tools/build-systems/wasm32-wasi.cmake \
  tools/build-systems/wasm32-wasi.ini
dist_home_DATA += $(build_system_files)
home_files += $(build_system_files:tools/build-systems/%=$(home)/%) \
  $(home)/cmake/Platform/WASI.cmake

$(home)/wasm32-wasi.cmake: tools/build-systems/wasm32-wasi.cmake
	$(copy_to_home)
$(home)/wasm32-wasi.ini: tools/build-systems/wasm32-wasi.ini
	$(copy_to_home)
$(home)/cmake/Platform/WASI.cmake: tools/build-systems/WASI.cmake
	$(copy_to_home)

cmakeplatformdir = $(homedir)/cmake/Platform
dist_cmakeplatform_DATA = tools/build-systems/WASI.cmake

# Meson and aclocal look in these two by themselves.
mesoncrossdir = $(datadir)/meson/cross
mesoncross_DATA = tools/build-systems/wasm32-wasi.ini

aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = tools/build-systems/wasmopt.m4
