/* A call through a pointer of another type does what it does on x86-64.  */
/* { dg-options "-w -std=gnu17" } */

#include "check.h"

#include <stdarg.h>

struct pair { int a, b; };
static int total;

APART static int none (void) { return 7; }
static void add (int n) { total += n; }
APART static double half (int n, double x) { total += n; return x / 2; }
APART static long long twice (long long n) { return 2 * n; }
APART static struct pair pair (int n) { total += n; return (struct pair){ n, n }; }
static int compare (int *a, int *b, void *unread) { return *a - *b; }
static int finish (int unread) { _Exit (total != -1); }

APART static int
sum (int count, ...)
{
  va_list list;
  va_start (list, count);
  int result = 0;
  while (count--)
    result += va_arg (list, int);
  return result;
}

/* Both as the optimiser sees through it, and as it cannot.  */
#define BOTH(function, result, parameters, arguments, expected)               \
  CHECK (((result (*) parameters) function) arguments == (expected)           \
         && OPAQUE ((result (*) parameters) function) arguments == (expected))

int
main (void)
{
  BOTH (none, int, (int, double), (1, 2), 7);
  BOTH (half, double, (double, int, int), (5, 0, 9), 2.5);
  BOTH (twice, int, (long), (-4), -8);
  BOTH (sum, int, (int, int), (1, 5), 5);
  BOTH (sum, int, (), (3, 1, 2, 3), 6);
  BOTH (half, double, (int, ...), (0, 3.0), 1.5);
  BOTH (pair, int, (int, int), (0, 1), 0);
  BOTH (abs, int, (int, int), (-3, 1), 3);

  OPAQUE ((int (*) (int, int)) add) (1, 0);
  OPAQUE ((void (*) (int, double)) half) (2, 0);
  OPAQUE ((void (*) (int)) pair) (4);
  CHECK (total == 7);

  /* Calls that fit still do, and pointers are equal whatever their type.  */
  OPAQUE (&add) (1);
  CHECK (total == 8 && OPAQUE (&sum) (2, 1, 1) == 2);
  CHECK (OPAQUE ((void (*) (void)) add) == (void (*) (void)) OPAQUE (&add));

  int sign = OPAQUE (1);
  APART int signed_nested (int n) { return sign * n; }
  BOTH (signed_nested, int, (int, int), (3, 4), 3);

  int numbers[] = { 3, 1, 2 };
  qsort (numbers, 3, sizeof *numbers,
         (int (*) (const void *, const void *)) compare);
  CHECK (numbers[0] == 1 && numbers[2] == 3);
  total = -1;
  atexit ((void (*) (void)) finish);
  return 1;
}
