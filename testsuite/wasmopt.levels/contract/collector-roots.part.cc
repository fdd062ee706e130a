#include "check.h"

char *bottom;
static uintptr_t hidden;

/* Leave no stale copy in the stack below.  */
APART static void
scrub (void)
{
  char junk[4096];
  memset (escape (junk), 0, sizeof junk);
}

APART int *
make (int value)
{
  int *p = (int *) malloc (16);
  *p = value;
  hidden = ~(uintptr_t) p;
  scrub ();
  return p;
}

APART void forget (void) { hidden = 0x12345679; }

APART static int
scan (void)
{
  for (volatile uintptr_t *word = (uintptr_t *) __builtin_frame_address (0);
       (char *) word < bottom; word++)
    if (~*word == hidden)
      return 1;
  return 0;
}

APART int
is_reachable (void)
{
  __builtin_unwind_init ();
  volatile int result = scan ();
  return result;
}
