/* longjmp lands although GCC gave the call no edge: out of a leaf, out of a
   check that the compiler added, and after tail duplication.  */
/* { dg-options "-ftrapv -ftracer" } */
#include <alloca.h>
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include "check.h"

static jmp_buf first, second;
static sigjmp_buf on_signal;

APART static void
jump (jmp_buf buffer, int value)
{
  longjmp (buffer, value);
}

void leaf_jump (jmp_buf, int) __asm__ ("really_jump") __attribute__ ((leaf));
APART void
really_jump (jmp_buf buffer, int value)
{
  jump (buffer, value);
}

static void
handle (int number)
{
  siglongjmp (on_signal, number);
}

APART static int
from_overflow (int a, int b)
{
  int before = a / 2;
  if (sigsetjmp (on_signal, 1))
    return before;
  return a + b;
}

/* KEPT is set on only one of the ways to the jump.  */
APART static int
from_a_branch (int set, int seed)
{
  if (set)
    {
      int kept = OPAQUE (seed) * 3;
      if (setjmp (first))
        return kept;
    }
  if (seed)
    leaf_jump (first, 1);
  return -1;
}

APART static int
two_targets (int size)
{
  volatile int trace = 0;
  char *block = alloca (size);
  block[0] = 5;
  switch (setjmp (first))
    {
    case 0:
      break;
    case 2:
      return trace * 10 + block[0];
    default:
      return -1;
    }
  if (setjmp (second))
    {
      trace = trace * 10 + 2;
      leaf_jump (first, 2);
    }
  escape (alloca (size));
  trace = 1;
  leaf_jump (second, 1);
  return -2;
}

APART static int
passes_by (void)
{
  if (setjmp (second))
    return -1;
  leaf_jump (first, 3);
  return -2;
}

int
main (void)
{
  signal (SIGABRT, handle);
  CHECK (from_overflow (4, 5) == 9);
  CHECK (from_overflow (INT_MAX - 1, 5) == INT_MAX / 2);
  CHECK (from_a_branch (1, 7) == 21);
  CHECK (from_a_branch (0, 0) == -1);
  CHECK (two_targets (100) == 125);
  if (setjmp (first) != 3)
    CHECK (passes_by () == 0);
}
