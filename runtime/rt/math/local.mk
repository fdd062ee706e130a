# What wasi-libc and compiler-rt get wrong in long double, or compute with less
# than its precision or range; and what is wrong or slow there in float and
# double.  It joins libwasmopt-rt.a, which comes first.

math_sources = $(addprefix runtime/rt/math/,arithmetic.c big.c big-functions.c \
  complex-exponential.c complex-inverse.c error-function.c exponential.c \
  bessel.c gamma.c hyperbolic.c narrow-inverse.c projection.c remainder.c \
  circular.c modulus.c rounding.c)
math_headers = $(addprefix runtime/rt/math/,big.h binary128.h offered.h)

runtime_sources += $(math_sources)
EXTRA_DIST += $(math_headers)

$(math_sources:%.c=%.wasm.o): $(math_headers)
