# The CMake toolchain file for wasm32-wasi:
#
#   cmake --toolchain "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.cmake)"

get_filename_component(WASMOPT_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_VERSION 1)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/cmake")

# CMake finds the other tools beside the compiler, by its prefix.
set(CMAKE_C_COMPILER "${WASMOPT_PREFIX}/bin/wasm32-wasi-gcc")
set(CMAKE_CXX_COMPILER "${WASMOPT_PREFIX}/bin/wasm32-wasi-g++")
set(CMAKE_Fortran_COMPILER "${WASMOPT_PREFIX}/bin/wasm32-wasi-gfortran")
set(PKG_CONFIG_EXECUTABLE "${WASMOPT_PREFIX}/bin/wasm32-wasi-pkg-config"
  CACHE FILEPATH "pkg-config for wasm32-wasi")

# For try_run, add_test and programs that the build itself runs.
set(CMAKE_CROSSCOMPILING_EMULATOR "${WASMOPT_PREFIX}/bin/wasmopt" run --all-files)

# The host's libraries and headers are of no use, but its programs are.
list(APPEND CMAKE_FIND_ROOT_PATH "${WASMOPT_PREFIX}/wasm32-wasi"
  ${CMAKE_PREFIX_PATH})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_PREFIX_PATH)

# So that find_library finds the likes of libm, as it does natively.
execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libc.a
  OUTPUT_VARIABLE WASMOPT_LIBC OUTPUT_STRIP_TRAILING_WHITESPACE)
get_filename_component(WASMOPT_LIBC_FOLDER "${WASMOPT_LIBC}" DIRECTORY)
list(APPEND CMAKE_FIND_ROOT_PATH "${WASMOPT_LIBC_FOLDER}")
list(APPEND CMAKE_SYSTEM_LIBRARY_PATH "${WASMOPT_LIBC_FOLDER}")
