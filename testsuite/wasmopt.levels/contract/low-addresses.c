/* Memory starts at 0.  A sum that wraps on its way to a low address is valid,
   and must not become an offset, which would trap.  */
/* Under -s, the host lets a program write to the lowest addresses.  */
/* { dg-options "-s -w" } */
#include "check.h"

APART static char
from_constant (int i)
{
  return ((char *) 560)[i];
}

APART static int
beyond_index (char *p, int i)
{
  return p[i + 700] + p[i + 701] + p[i + 702];
}

APART static int
sum (int from, int to)
{
  int total = 0;
  for (int i = from; i < to; i++)
    total += ((short *) 560)[i] * i;
  return total;
}

int
main (void)
{
  memset (OPAQUE ((char *) 512), 1, 64);
  CHECK (from_constant (-5) == 1);
  CHECK (beyond_index ((char *) 560, -705) == 3);
  CHECK (sum (-3, 1) == -6 * 0x101);
}
