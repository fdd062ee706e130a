/* What the files that replace library functions begin with.  */

#ifndef WASMOPT_MATH_OFFERED_H
#define WASMOPT_MATH_OFFERED_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <complex.h>
#include <math.h>

#include "runtime/rt/math/big.h"

/* A program's own definition must win, even if it uses another function from
   the same file.  */
#define OFFERED __attribute__ ((weak))

static inline _Complex long double
make_complex (long double real, long double imaginary)
{
  return __builtin_complex (real, imaginary);
}

/* An odd function of Z turned by a right angle: F (iZ) / i.  So sinh gives
   sin, and atanh gives atan.  */

static inline _Complex long double
turned (_Complex long double (*f) (long double x, long double y),
        _Complex long double z)
{
  _Complex long double w = f (-cimagl (z), creall (z));
  return make_complex (cimagl (w), -creall (w));
}

#endif
