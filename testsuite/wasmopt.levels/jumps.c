/* Every kind of non-local jump finds its own frame, keeps what C says it keeps,
   and leaves the stack as it was.  */
#include <setjmp.h>
#include "check.h"

static jmp_buf outer, inner;

APART static void jump (jmp_buf to, int value) { longjmp (to, value); }

APART static uintptr_t
stack_level (void)
{
  char here;
  return (uintptr_t) escape (&here);
}

APART static void
jump_from_deep (jmp_buf to, int depth)
{
  char room[100];
  escape (room);
  if (depth == 0)
    longjmp (to, 7);
  jump_from_deep (to, depth - 1);
  escape (room);
}

/* Jumps go back and forth between two targets, which makes a loop with two
   entries.  */
APART static void
two_targets (void)
{
  volatile int trail = 0;
  if (setjmp (outer) == 0)
    trail = trail * 10 + 1;
  else
    trail = trail * 10 + 2;
  switch (_setjmp (inner))
    {
    case 0:
      jump (trail < 10 ? outer : inner, 3);
    case 3:
      trail = trail * 10 + 3;
      _longjmp (inner, 4);
    case 4:
      CHECK (trail == 123);
      return;
    }
  CHECK (0);
}

/* Each frame has a handler, and only the one that is named may take it.  */
APART static int
recursive (int depth, jmp_buf *chosen)
{
  jmp_buf own;
  if (setjmp (own))
    return depth;
  if (depth == 0)
    jump (*chosen, 1);
  return 100 + recursive (depth - 1, depth == 3 ? &own : chosen);
}

static int
compare_and_leave (const void *a, const void *b)
{
  if (*(const int *) a == 5)
    siglongjmp (outer, 5);
  return *(const int *) a - *(const int *) b;
}

APART static void
through_libc (void)
{
  int numbers[] = { 9, 5, 5, 5, 1 };
  uintptr_t level = stack_level ();
  if (sigsetjmp (outer, 1) == 0)
    {
      qsort (numbers, COUNT (numbers), sizeof *numbers, compare_and_leave);
      CHECK (0);
    }
  CHECK (stack_level () == level);
}

/* What alloca gave before setjmp stays, and what it gave after goes.  */
APART static void
with_alloca (int size)
{
  char *kept = memset (__builtin_alloca (size), 'k', size);
  volatile int rounds = 0;
  uintptr_t level = stack_level ();
  setjmp (outer);
  CHECK (stack_level () == level);
  if (rounds++ < 3)
    {
      memset (escape (__builtin_alloca (size)), 0, size);
      jump_from_deep (outer, 4);
    }
  CHECK (kept[0] == 'k' && kept[size - 1] == 'k');
}

/* Values that do not change after setjmp need not be volatile.  */
APART static double
keeps_values (int a, long long b, double c)
{
  int sum = a * 3;
  long long product = b * b;
  if (setjmp (outer) == 0)
    jump_from_deep (outer, 2);
  return sum + product + c;
}

/* GCC promises five words, and no more may be touched.  */
static struct { void *words[5], *beyond; } small;

APART static void builtin_jump (void) { __builtin_longjmp (small.words, 1); }

APART static void
builtin_pair (void)
{
  volatile int visits = 0;
  small.beyond = &small;
  if (__builtin_setjmp (small.words))
    visits += 10;
  if (visits++ < 20)
    builtin_jump ();
  CHECK (visits == 23 && small.beyond == &small);
}

/* A goto returns to the call of the parent that the nested function belongs to,
   past later calls of it and past a setjmp.  */
APART static int
goto_own_parent (int depth, void (*leave) (int))
{
  __label__ first, second;
  void own (int which)
  {
    if (which)
      goto second;
    goto first;
  }
  if (setjmp (inner))
    return -1;
  if (depth == 0)
    leave (OPAQUE (1));
  return 100 + goto_own_parent (depth - 1, depth == 2 ? own : leave);
first:
  return -2;
second:
  return depth;
}

int
main (void)
{
  uintptr_t level = stack_level ();
  two_targets ();
  CHECK (recursive (5, NULL) == 203);
  through_libc ();
  with_alloca (1000);
  CHECK (keeps_values (2, 1LL << 20, 0.5) == 6 + (1LL << 40) + 0.5);
  builtin_pair ();
  CHECK (goto_own_parent (4, NULL) == 202);
  CHECK (stack_level () == level);
  return 0;
}
