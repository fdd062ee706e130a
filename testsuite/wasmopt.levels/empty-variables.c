/* Variables of no size have addresses of their own, but take no room in a
   table that a section holds.  */
/* { dg-options "-fcommon" } */

#include "check.h"

struct empty {};
struct empty a, b, c = {}, d = {};
static struct empty e, f;
const struct empty g = {}, h = {};
char i[0], j[0] = "";

#define TABLE __attribute__ ((section ("table"), used, no_reorder))
TABLE int first[0], one = 1, two = 2, three = 3, last[0];

int
main (void)
{
  struct empty k, l;
  const void *volatile all[]
      = { &a, &b, &c, &d, &e, &f, &g, &h, i, j, &k, &l };
  for (int x = 0; x < 12; x++)
    for (int y = 0; y < x; y++)
      CHECK (all[x] != all[y]);

  CHECK (OPAQUE (three) == 3);
  int *table = OPAQUE (&first[0]);
  CHECK (OPAQUE (&last[0]) == table + 3);
  CHECK (table[0] == 1 && table[1] == 2 && table[2] == 3);
}
