/* A number that has been an integer is never -0.  */
/* { dg-options "-fno-trapping-math" } */
#include "check.h"

APART static double through_int (double x) { return (int) x; }

int
main (void)
{
  CHECK (!__builtin_signbit (through_int (-0.5)));
  CHECK (__builtin_signbit (__builtin_trunc (OPAQUE (-0.5))));
}
