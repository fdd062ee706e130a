/* Each pointer to a nested function keeps its own frame, whatever the type of
   the function and however many frames are alive.  */

#include "check.h"
#include <stdarg.h>

struct triple
{
  int a, b, c;
};

APART static int
call (int (*function) (int), int argument)
{
  return function (argument);
}

static int
plain (int x)
{
  return x;
}

/* Each level adds a digit through the closure of the level above.  */
APART static int
digits (int depth, int (*outer) (int))
{
  int own (int x) { return call (outer, x) * 10 + depth; }
  return depth == 5 ? call (own, 9) : digits (depth + 1, own);
}

APART static void
every_type (int base)
{
  int calls = 0;
  struct triple make (struct triple from, long double extra)
  {
    calls++;
    return (struct triple){ from.c, base, extra };
  }
  double sum (int count, ...)
  {
    va_list list;
    va_start (list, count);
    double total = base;
    while (count--)
      total += va_arg (list, double);
    va_end (list);
    return total;
  }
  int middle (int x)
  {
    int inner (int y) { return calls++, base + x + y; }
    return x ? call (inner, 100) + call (middle, x - 1) : 0;
  }
  struct triple made = OPAQUE (&make) ((struct triple){ 1, 2, 3 }, 8);
  CHECK (made.a == 3 && made.b == base && made.c == 8);
  CHECK (OPAQUE (&sum) (2, 0.5, 1.0) == base + 1.5);
  CHECK (middle (2) == 2 * base + 203 && calls == 3);
  CHECK (OPAQUE (&middle) == OPAQUE (&middle));
}

/* The comparison sorts too, so libc holds two closures at once.  */
APART static void
sort (int *numbers, int sign, int depth)
{
  int compare (const void *a, const void *b)
  {
    if (depth)
      {
        int other[] = { 2, 3, 1 };
        sort (other, -sign, depth - 1);
        CHECK (other[0] == 2 + sign);
      }
    return sign * (*(const int *) a - *(const int *) b);
  }
  qsort (numbers, 3, sizeof *numbers, compare);
}

/* A char among the captured variables may put the descriptor at an odd
   address.  */
APART static int
after_a_char (void)
{
  char a = 1, b = 2, c = 4;
  int first (int x) { return x + a; }
  int second (int x) { return call (first, x) + b; }
  int third (int x) { return call (second, x) + c; }
  return third (10);
}

/* This one is const, though it hands a static chain on.  */
__attribute__ ((const, noipa)) static int
squared (int x)
{
  APART int inner (void) { return x * x; }
  return inner ();
}

APART static int
around_const_calls (int base)
{
  APART int inner (int x) { return squared (x) + base; }
  return inner (squared (base));
}

int
main (void)
{
  CHECK (digits (1, plain) == 912345);
  every_type (40);
  CHECK (after_a_char () == 17);
  CHECK (around_const_calls (2) == 18);
  int numbers[] = { 5, 9, 7 };
  sort (numbers, -1, 2);
  CHECK (numbers[0] == 9 && numbers[1] == 7 && numbers[2] == 5);
}
