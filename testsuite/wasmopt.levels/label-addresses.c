/* A label's address is not null, differs from another's, and can be kept in a
   variable, passed around, or made from a narrow difference.  */

#include "check.h"

APART static int
run (const unsigned char *code)
{
  static const short offsets[] = { 0, &&twice - &&add, &&stop - &&add };
  static void *const table[] = { &&add, &&twice, &&stop };
  void *local[] = { &&stop, &&twice };
  CHECK (table[OPAQUE (0)] && table[OPAQUE (1)] != table[OPAQUE (2)]);
  CHECK (escape (local[OPAQUE (0)]) == table[2]);
  int total = 0;
  goto *escape (table[*code++]);
add:
  total += 3;
  goto *(&&add + offsets[*code++]);
twice:
  total *= 2;
  goto *table[*code++];
stop:
  return total;
}

#define SKIP_IF(condition, statement)                                         \
  ({                                                                          \
    __label__ in, out;                                                        \
    goto *escape (condition ? &&out : &&in);                                  \
  in:                                                                         \
    statement;                                                                \
  out:;                                                                       \
  })

int
main (void)
{
  CHECK (run ((const unsigned char[]){ 0, 1, 1, 0, 0, 2 }) == 18);
  int count = 0;
  for (int i = 0; i < 6; i++)
    {
      SKIP_IF (i % 2, count += 1);
      SKIP_IF (i % 3, count += 10);
    }
  CHECK (count == 23);
}
