/* After __builtin_unwind_init the stack holds each pointer that a caller still
   needs: in another file, across libc, as a waiting operand, or for a handler.  */
/* { dg-additional-sources "collector-roots.part.cc" } */
#include "check.h"

extern char *bottom;
int *make (int value);
int is_reachable (void);
void forget (void);

static int found;
static int (*volatile indirect) (void) = is_reachable;

APART static int add (int *p, int n) { return *p + n; }
APART static int as_operand (void) { int *p = make (10); return add (p, indirect ()); }

APART static int
in_a_loop (int rounds)
{
  int *p = make (20), total = 0;
  for (int i = 0; i < rounds; i++)
    {
      total += *p;
      total += is_reachable () || i == rounds - 1;
    }
  return total;
}

static int
compare (const void *, const void *)
{
  found = is_reachable ();
  return 0;
}

APART static int
across_libc (void)
{
  int *p = make (30), pair[2] = {};
  qsort (pair, 2, sizeof *pair, compare);
  return *p + found;
}

APART static void scan_and_throw (void) { throw is_reachable (); }

APART static int
for_a_handler (void)
{
  int *p = make (40);
  try { scan_and_throw (); }
  catch (int seen) { return *p + seen; }
  return 0;
}

APART static uint64_t box (int *p) { return (uint64_t) 0xfffa << 48 | (uintptr_t) p; }
APART static int *unbox (uint64_t bits) { return (int *) (uintptr_t) bits; }

APART static int
in_a_box (void)
{
  uint64_t boxed = box (make (50));
  int seen = is_reachable ();
  return add (unbox (boxed), seen);
}

int
main ()
{
  bottom = (char *) __builtin_frame_address (0);
  CHECK (as_operand () == 11);
  CHECK (in_a_loop (3) == 63);
  CHECK (across_libc () == 31);
  CHECK (for_a_handler () == 41);
  CHECK (in_a_box () == 51);
  forget ();
  CHECK (!is_reachable ());
}
