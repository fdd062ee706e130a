# libwasmopt-simd.a: string functions for programs that may use SIMD128.

EXTRA_DIST += runtime/simd/strings.c
CLEANFILES += runtime/simd/strings.wasm.o
home_DATA += $(home)/libwasmopt-simd.a

runtime/simd/strings.wasm.o: runtime/simd/strings.c $(runtime_compiler)
	$(compile_runtime) -msimd128 -fno-builtin

$(home)/libwasmopt-simd.a: runtime/simd/strings.wasm.o Makefile
	$(archive_objects)
