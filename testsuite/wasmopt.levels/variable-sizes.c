/* Arrays and structs of variable size, alloca, and over-aligned locals.  */

#include "check.h"
#include <stdarg.h>

#define IS_ALIGNED(address, to) ((uintptr_t) escape (address) % (to) == 0)

APART static int
sum_variadic (int n, ...)
{
  struct { char bytes[n]; } value;
  va_list list;
  va_start (list, n);
  value = va_arg (list, __typeof__ (value));
  int sum = va_arg (list, int);
  va_end (list);
  while (n--)
    sum += value.bytes[n];
  return sum;
}

APART static void
structs (int n)
{
  struct record
  {
    char head;
    short middle[n];
    int low : 5, high : 20;
    double tail;
  } a[2];
  APART int consume (struct record copy)
  {
    copy.middle[n - 1] += copy.high;
    return ((struct record *) escape (&copy))->middle[n - 1];
  }
  APART struct record reversed (struct record *from)
  {
    struct record to;
    to = *from;
    for (int i = 0; i < n; i++)
      to.middle[i] = from->middle[n - 1 - i];
    return to;
  }

  for (int i = 0; i < n; i++)
    a[0].middle[i] = i + 1;
  a[0].low = -3, a[0].high = 1000, a[0].tail = 0.5;
  a[1] = a[0];
  escape (a);
  CHECK (a[1].low == -3 && a[1].high == 1000 && a[1].tail == 0.5);
  /* The copies would fill the stack if they were not freed.  */
  for (int i = 0; i < 3000; i++)
    CHECK (consume (a[1]) == n + 1000);
  CHECK (a[1].middle[n - 1] == n);
  a[0] = reversed (&a[1]);
  CHECK (a[0].middle[0] == n && a[0].middle[n - 1] == 1);
  a[0] = reversed (&a[0]);
  CHECK (a[0].middle[0] == 1 && a[0].middle[n - 1] == n);
  reversed (&a[0]);

  struct { char bytes[n]; } ones;
  memset (&ones, 1, n);
  CHECK (sum_variadic (n, ones, 7) == n + 7);
}

APART static int
corner (int rows, int columns, int matrix[rows][columns])
{
  return matrix[rows - 1][columns - 1];
}

APART static void
arrays_are_freed (int n)
{
  int round = 0;
again:
  {
    int matrix[n][n + 1];
    matrix[n - 1][n] = round;
    CHECK (corner (n, n + 1, matrix) == round);
    if (++round < 1000)
      goto again;
  }
}

APART static void
allocas_are_kept (int n)
{
  _Alignas (256) char fixed[3] = "ab";
  char *blocks[20];
  for (int i = 0; i < 20; i++)
    {
      blocks[i] = i % 2 ? __builtin_alloca (n + i)
                        : memset (__builtin_alloca (n), 0, n);
      CHECK (IS_ALIGNED (blocks[i], 16));
      memset (blocks[i], i, n);
    }
  _Alignas (128) char varying[n];
  CHECK (IS_ALIGNED (varying, 128) && IS_ALIGNED (fixed, 256));
  CHECK (IS_ALIGNED (__builtin_alloca_with_align (n, 512), 64));
  memset (escape (varying), -1, n);
  for (int i = 0; i < 20; i++)
    CHECK (blocks[i][0] == i && blocks[i][n - 1] == i);
  CHECK (!strcmp (fixed, "ab"));
}

struct aligned
{
  _Alignas (64) int number;
};

APART static struct aligned
aligned_copy (char before, struct aligned value)
{
  CHECK (IS_ALIGNED (&value, 64));
  value.number += before;
  return value;
}

APART static uintptr_t
aligned_leaf (void)
{
  _Alignas (4096) volatile char local = 0;
  return OPAQUE ((uintptr_t) &local);
}

APART static uintptr_t
stack_depth (void)
{
  return (uintptr_t) __builtin_frame_address (0);
}

int
main (void)
{
  uintptr_t before = stack_depth ();
  structs (3), structs (4001);
  arrays_are_freed (100);
  allocas_are_kept (37);
  CHECK (aligned_copy (1, (struct aligned){ 4 }).number == 5);
  CHECK (aligned_leaf () % 4096 == 0);
  CHECK (stack_depth () == before);
}
