# What programs link with, compiled by the compiler that was just built.

EXTRA_DIST += runtime/COPYING

# Without SIMD, so that it suits programs built either way.
RUNTIME_CFLAGS = -O2 -mno-simd128 -Wall -Wextra
runtime_compiler = bin/wasm32-wasi-gcc wasmopt.so $(home_files)
# Under C23, the default from GCC 15 on, our headers would rename strtol.
compile_runtime = $(AM_V_CC)$(MKDIR_P) $(@D) \
  && bin/wasm32-wasi-gcc -std=gnu17 -I$(top_srcdir) -c $< -o $@ $(RUNTIME_CFLAGS)
archive_objects = $(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ \
  && $(LLVM_AR) rcs $@ $(filter %.o,$^)

include runtime/include/local.mk
include runtime/rt/local.mk
include runtime/formats/local.mk
include runtime/simd/local.mk
include runtime/posix/local.mk
include runtime/threads/local.mk
include runtime/sanitizers/local.mk
include runtime/gcc/local.mk
include runtime/c++/local.mk
include runtime/gcov/local.mk
include runtime/fortran/local.mk
include runtime/openmp/local.mk
