/* A copy or fill of no bytes touches nothing, wherever its pointers lead.  */
#include <limits.h>
#include "check.h"

int to[100], from[100];

APART __attribute__ ((cold)) static void
copy (int low, int high)
{
  for (int i = low; i < high; i++)
    to[i] = from[i];
}

APART __attribute__ ((cold)) static void
slide (int low, int high)
{
  for (int i = low; i < high; i++)
    to[i] = to[i + 1];
}

int
main (void)
{
  char *wild = OPAQUE ((char *) -16);
  from[3] = 7;
  copy (INT_MAX / 4, 0);
  slide (INT_MAX / 4, 0);
  CHECK (memcpy (wild, from, OPAQUE (0)) == wild);
  CHECK (memmove (to, wild, OPAQUE (0)) == to);
  CHECK (memset (wild, 1, OPAQUE (0)) == wild);
  copy (2, 4);
  slide (2, 3);
  CHECK (to[2] == 7 && to[3] == 7);
}
