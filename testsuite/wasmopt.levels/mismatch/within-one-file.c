/* A direct call works though an old-style declaration or a cast gives it
   another type than the function's.  */
/* { dg-options "-w -std=gnu17 -Wno-implicit-function-declaration" } */

#include "check.h"

int later (), promoted ();
static int calls;

int
main (void)
{
  CHECK (later (1, 2, 3.0) == 1);
  CHECK (later (4) == 4);
  ((void (*) (int, int)) later) (5, 6);
  implicit (10);
  CHECK (calls == 13);
  CHECK (promoted (1.5f, 'a', (short) -2) == 98);
}

APART int
later (int used, int unused)
{
  calls++;
  return used;
}

APART void
implicit (int count)
{
  calls += count;
}

APART int
promoted (real, letter, number) float real; char letter; short number;
{
  return 2 * real + letter + number;
}
