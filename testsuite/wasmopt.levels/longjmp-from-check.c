/* A program's own checking function may leave by longjmp.  */

#include "check.h"
#include <setjmp.h>

static jmp_buf recovery;
static char buffer[4];

APART void *
__memcpy_chk (void *to, const void *from, size_t size, size_t room)
{
  longjmp (recovery, size > room ? 1 : 2);
}

int
main (void)
{
  switch (setjmp (recovery))
    {
    case 0:
      __builtin___memcpy_chk (buffer, "too long", OPAQUE (9), sizeof buffer);
      return 1;
    case 1:
      return 0;
    }
  return 2;
}
