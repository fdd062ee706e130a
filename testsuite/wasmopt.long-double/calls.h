/* One way to call each function of functions.def.  The file that includes this
   defines the type real, and NAMED, which gives a function its suffix.  */

#ifndef WASMOPT_TESTSUITE_CALLS_H
#define WASMOPT_TESTSUITE_CALLS_H

/* What compute.c writes for each call.  Parts that are not used are zero.  */
struct call
{
  real arguments[4], results[2];
};

enum shape
{
  REAL,
  WITH_SIGN,
  TWO_REALS,
  POWER,
  THREE_REALS,
  OF_COMPLEX,
  COMPLEX,
  TWO_COMPLEX
};

/* Operators, and functions of other shapes.  */
#define DEFINE(name, expression)                                              \
  static real NAMED (name) (real x, real y)                                   \
  {                                                                           \
    int integer __attribute__ ((unused));                                     \
    return (void) y, (expression);                                            \
  }
DEFINE (add, x + y)
DEFINE (subtract, x - y)
DEFINE (multiply, (x) *y)
DEFINE (divide, x / y)
DEFINE (quotient, isnan (NAMED (remquo) (x, y, &integer)) ? 0 : integer % 8)
DEFINE (scale, NAMED (scalbn) (x, y > -1e5 && y < 1e5 ? (int) y : 0))
DEFINE (via_float, (float) x)
DEFINE (via_double, (double) x)
DEFINE (via_integer, x > -1e38 && x < 1e38 ? (__int128) x + 12345 : 0)
DEFINE (significand_of, NAMED (frexp) (x, &integer))
DEFINE (fraction_of, NAMED (modf) (x, &y))

#define PAIR(a, i) __builtin_complex ((a)[i], (a)[(i) + 1])
#define CALL_REAL(f, a) f (a[0])
#define CALL_WITH_SIGN(f, a)                                                  \
  ({                                                                          \
    real value = f (a[0]);                                                    \
    __builtin_complex (value, (real) signgam);                                \
  })
#define CALL_TWO_REALS(f, a) f (a[0], a[1])
#define CALL_POWER CALL_TWO_REALS
#define CALL_THREE_REALS(f, a) f (a[0], a[1], a[2])
#define CALL_OF_COMPLEX(f, a) f (PAIR (a, 0))
#define CALL_COMPLEX(f, a) f (PAIR (a, 0))
#define CALL_TWO_COMPLEX(f, a) f (PAIR (a, 0), PAIR (a, 2))

#define FUNCTION(name, shape, ulps)                                           \
  static void call_##name (struct call *call)                                 \
  {                                                                           \
    __auto_type result = CALL_##shape (NAMED (name), call->arguments);        \
    call->results[0] = __real__ result;                                       \
    call->results[1] = __imag__ result;                                       \
  }
#include "functions.def"
#undef FUNCTION

static const struct function
{
  const char *name;
  void (*call) (struct call *);
  enum shape shape;
  int ulps;
} functions[] = {
#define FUNCTION(name, shape, ulps) { #name, call_##name, shape, ulps },
#include "functions.def"
#undef FUNCTION
};

#define COUNT(array) (sizeof (array) / sizeof *(array))

#endif
