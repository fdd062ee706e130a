/* Variables that share a place in the frame, or storage whose type changes,
   never see one another's values.  */

#include "check.h"

APART static int
sum (const int *numbers, int count)
{
  int total = 0;
  while (count--)
    total += numbers[count];
  return total;
}

/* The addresses are worked out ahead of the loop in which their variables die,
   and the outer one is reached only through memory.  */
APART static void
in_a_loop (int rounds)
{
  int outer[8], *volatile way_in = outer;
  for (int i = 0; i < 8; i++)
    way_in[i] = 1;
  for (int round = 0; round < rounds; round++)
    {
      int kept[8];
      for (int *p = kept; p < kept + 8; p++)
        *p = round;
      {
        float reals[8];
        for (int i = 0; i < 8; i++)
          reals[i] = -1;
        escape (reals);
      }
      {
        int inner[8];
        for (int i = 0; i < 8; i++)
          inner[i] = i;
        CHECK (sum (inner, 8) == 28);
      }
      CHECK (sum (kept, 8) == 8 * round && sum (way_in, 8) == 8);
    }
}

/* The load of the first variable must stay above the store to the second.  */
APART static float
one_after_another (int at)
{
  int early;
  {
    int integers[4] = { 1, 2, 3, 4 };
    escape (integers);
    early = integers[at];
  }
  float reals[4] = { 9, 9, 9, 9 };
  escape (reals);
  return reals[at] + early;
}

/* A store may change the type of allocated memory.  */
APART static int
retype (int *integer, float *real)
{
  *integer = 1;
  int seen = *(volatile int *) integer + *integer;
  *real = 2;
  return seen;
}

APART static int
load_then_retype (int *integer, float *real)
{
  int seen = *integer;
  *real = 0;
  return seen + 1;
}

static inline void
copy_one (int *restrict to, const int *restrict from)
{
  *to = *from + 1;
}

/* What restrict says in one call says nothing about the next.  */
APART static int
there_and_back (int *a, int *b)
{
  for (int i = 0; i < 2; i++)
    {
      copy_one (a, b);
      int *old = a;
      a = b, b = old;
    }
  return *a + *b;
}

/* With a place for each array, this would overflow the stack.  */
APART static int
deep (int depth)
{
#define SCOPE { char bytes[10000]; *(char *) escape (bytes) = 0; }
  SCOPE SCOPE SCOPE SCOPE SCOPE SCOPE SCOPE SCOPE
  return depth ? OPAQUE (deep (depth - 1)) + 1 : 0;
}

int
main (void)
{
  in_a_loop (3);
  CHECK (one_after_another (2) == 12);
  void *memory = malloc (4);
  CHECK (retype (memory, memory) == 2 && *(float *) memory == 2);
  *(int *) memory = 5;
  CHECK (load_then_retype (memory, memory) == 6);
  CHECK (there_and_back (&(int){ 0 }, &(int){ 10 }) == 23);
  CHECK (deep (300) == 300);
}
