/* A program may define some long double functions, and use the others.  */
/* { dg-options "-std=c11 -fno-builtin" } */
#include "check.h"
#include <math.h>

int signgam = 7;

long double expl (long double x) { return x; }
long double sinhl (long double x) { return x; }
long double tgammal (long double x) { return x; }

int
main (void)
{
  CHECK (expl (3) == 3 && sinhl (3) == 3 && tgammal (3) == 3);
  CHECK (powl (3, 70) == 2503155504993241601315571986085849.0L);
  CHECK (coshl (0) == 1 && lgammal (-0.5) > 1 && signgam == 7);
}
