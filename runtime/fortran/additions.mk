# What WASI needs of libgfortran.  Its makefile ends by including this.

ours = ours/runtime/fortran
DEFAULT_INCLUDES := -I$(ours) -Iours $(DEFAULT_INCLUDES)
CPPFLAGS += $(adjustment)

# libtool would take longer than the compiler.  Without it, a .lo is an object.
LIBTOOL = sh -c 'shift 2; exec "$$@"' --

# The files for other machines' kinds and instructions would come out empty.
is_for_others = $(strip $(foreach part,_r10 _c10 _r17 _c17 avx128, \
  $(findstring $(part),$1)))
objects = $(foreach object,$(libgfortran_la_OBJECTS), \
  $(if $(call is_for_others,$(object)),,$(object)))
members = $(filter-out backtrace.lo main.lo unit.lo,$(objects)) \
  real-text.lo rounding.lo trace.lo units.lo

# Every program has these.  The first are cold, and the others recursive.
close.lo environ.lo error.lo file_pos.lo inquire.lo open.lo: CFLAGS += -Os
format.lo unit.lo unix.lo: CFLAGS += -fno-inline-functions

# Sources that stay as they are, with a header of ours before them.

compile_options.lo error.lo: adjustment = -include $(ours)/no-handlers.h
compile_options.lo error.lo: $(ours)/no-handlers.h
read.lo: adjustment = -include $(ours)/rounded-input.h
read.lo: $(ours)/rounded-input.h
read.lo rounding.lo: $(ours)/rounding.h
write.lo: adjustment = -include $(ours)/written-reals.h
write.lo: $(ours)/written-reals.h
write.lo real-text.lo: $(ours)/real-text.h
real-text.lo: $(wildcard ours/runtime/formats/*.h)
transfer.lo unit.lo: adjustment = -include $(ours)/one-locale.h
transfer.lo unit.lo: $(ours)/one-locale.h
eoshift%.lo cshift%.lo %_generic.lo: adjustment = -include $(ours)/elements.h
fpu.lo: $(ours)/fpu-target.h

# wasi-libc does not declare these two, which our runtime has.
bessel_r16.lo: adjustment = -DHAVE_JNL -Djnl=__builtin_jnl \
  -DHAVE_YNL -Dynl=__builtin_ynl

real-text.lo rounding.lo trace.lo: %.lo: $(ours)/%.c
	$(COMPILE) -c $< -o $@

# The link runs a member's constructors only if it uses the member, and main.c
# has those that open and close the units.
units.lo: main.lo unit.lo
	$(CC) -r $^ -o $@

# The whole standard takes in flags, halting and every rounding mode.
ieee_arithmetic.lo: ieee/ieee_arithmetic.F90
	sed '/IEEE_SUPPORT_STANDARD/s/\.true\./.false./' $< > ieee_arithmetic.F90
	$(PPFCCOMPILE) -c ieee_arithmetic.F90 -o $@

# For the programs that may use SIMD128.
simd_members = $(patsubst %,simd-matmul_%.lo,i4 r4 r8 c4 c8)

$(simd_members): simd-%.lo: $(srcdir)/generated/%.c
	$(COMPILE) -msimd128 -ffast-math -ftree-vectorize -c $< -o $@

installed/libgfortran.a: $(members)
installed/libgfortran-simd.a: $(simd_members)
installed/libcaf_single.a: $(libcaf_single_la_OBJECTS)

archives = $(patsubst %,installed/lib%.a,gfortran gfortran-simd caf_single)

$(archives):
	$(MKDIR_P) $(@D) && rm -f $@ && $(AR) rcs $@ $^

wasi-sources: $(BUILT_SOURCES) config.h

wasi-files: $(archives)
	$(MKDIR_P) installed/finclude installed/include
	cp $(nodist_finclude_HEADERS) installed/finclude
	cp $(firstword $(wildcard $(addsuffix /ISO_Fortran_binding.h,. $(srcdir)))) \
	  installed/include

.PHONY: wasi-sources wasi-files
