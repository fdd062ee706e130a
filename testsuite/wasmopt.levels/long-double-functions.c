/* The long double functions are more exact than the double ones.  */
/* { dg-options "-lm" } */
#include <math.h>
#include <stdio.h>
int main (void)
{
  volatile long double x = 1.5L;
  printf ("%.17Lf %.17Lf %.17Lf\n", expl (x), logl (x) * 10, powl (x, x) * 5);
}
