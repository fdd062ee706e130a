/* Local arrays of constants: those that can be data, and those that cannot.  */
#include "check.h"

#define APART __attribute__ ((noipa))

APART int
days (int month)
{
  int lengths[40] = { 31, 28, 31, 30, 31, 30 };
  return lengths[month];
}

APART int
digit (int value)
{
  char digits[32] = "0123456789abcdef";
  return digits[value];
}

APART const char *
name (int number)
{
  const char *names[] = { "a", "b", "c", "d", "e", "f", "g", "h", "i", "j" };
  return names[number];
}

APART double
total (int count)
{
  const double weights[] = { .5, -0., 2, 4, 8 };
  double sum = 0;
  for (const double *at = weights; at != weights + count; at++)
    sum += *at;
  return sum;
}

APART int
leap_days (int month, int is_leap)
{
  int lengths[] = { 31, 28, 31, 30, 31, 30 };
  if (is_leap)
    lengths[1] = 29;
  return lengths[month];
}

APART int
before_and_after (int at, int rounds)
{
  int cells[] = { 1, 2, 3, 4, 5 }, sum = 0;
  while (rounds--)
    {
      sum = 10 * sum + cells[at];
      cells[2] = 9;
    }
  return sum;
}

APART int
are_one (int i, int j)
{
  char a[] = "the same text", b[] = "the same text";
  return (a + i == b + j) + a[i] - b[j];
}

int scores[12] = { 1, 2, 3 };
extern const int seen_scores[12] __attribute__ ((alias ("scores")));

APART void
score (void)
{
  scores[1]++;
}

APART int
old_score (int at)
{
  int old[12];
  __builtin_memcpy (old, seen_scores, sizeof old);
  score ();
  return old[at];
}

/* An index may count back from within an array that lies high in a frame.  */

APART void
count_up (int *a, int *b)
{
  for (int i = 0; i < 100; i++)
    a[i] = i, b[i] = 1000 + i;
}

APART int
from_the_middle (int i, unsigned char j)
{
  int a[100], b[100];
  count_up (a, b);
  return (a + 50)[i] + (b + 50)[i] + a[j + 1] + b[j];
}

int
main (void)
{
  CHECK (days (1) == 28 && days (5) == 30 && days (39) == 0);
  CHECK (digit (10) == 'a' && digit (16) == 0 && digit (31) == 0);
  CHECK (*name (0) == 'a' && *name (9) == 'j');
  CHECK (total (0) == 0 && total (5) == 14.5);
  CHECK (leap_days (1, 1) == 29 && leap_days (1, 0) == 28);
  CHECK (before_and_after (2, 3) == 399 && before_and_after (2, 1) == 3);
  CHECK (old_score (1) == 2);
  CHECK (are_one (1, 1) == 0);
  CHECK (from_the_middle (-50, 0) == 2001 && from_the_middle (9, 98) == 2315);
}
