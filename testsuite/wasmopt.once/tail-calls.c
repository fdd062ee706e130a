/* Under -mtail-call, a hundred million last calls take no stack, and a call that
   needs the caller's frame keeps it.  */
/* { dg-options "-O2 -mtail-call" } */

#include "check.h"
#include <stdarg.h>

#ifndef __wasm_tail_call__
#error the macro is missing
#endif

#define APART __attribute__ ((noipa))

APART static int is_odd (unsigned);
static int (*volatile odd_pointer) (unsigned) = is_odd;

APART static int
is_even (unsigned n)
{
  if (n % 1024 == 2)
    {
      char frame[40];
      escape (frame);
    }
  return n ? odd_pointer (n - 1) : 1;
}

APART static int
is_odd (unsigned n)
{
  return n ? is_even (n - 1) : 0;
}

struct pair { int a[2]; };

APART static int
scribble_and_sum (struct pair pair, ...)
{
  char frame[200] = { 0 };
  escape (frame);
  va_list rest;
  va_start (rest, pair);
  return pair.a[0] + pair.a[1] + va_arg (rest, int);
}

APART static int
passes_frame (int n)
{
  return scribble_and_sum ((struct pair){ { n, 2 * n } }, 4 * n);
}

APART static long double
halve (long double x)
{
  return x / 2;
}

APART static long double
passes_result (long double x)
{
  return halve (x);
}

APART static void
drops_result (unsigned n)
{
  is_odd (n);
}

int
main (void)
{
  CHECK (is_even (100000000) && !is_even (100000001));
  CHECK (passes_frame (3) == 21 && passes_result (5) == 2.5);
  drops_result (3);
}

/* { dg-final { scan-wasm-times {return_call_indirect} 1 } } */
/* { dg-final { scan-wasm {return_call \$is_even} } } */
/* { dg-final { scan-wasm {return_call \$halve} } } */
/* { dg-final { scan-wasm-not {return_call \$(scribble|is_odd)} } } */
