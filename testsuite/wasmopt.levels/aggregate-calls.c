/* What GCC assumes of calls under x86's ABI, where small structs travel in
   registers, still holds when they travel through memory.  */

#include "check.h"
#include <stdarg.h>

struct pair { int a, b; };
struct large { int numbers[20]; };

#define CONST __attribute__ ((const, noinline))
#define PURE __attribute__ ((pure, noinline))

int scale = 2;
CONST int difference (struct pair p) { return p.a - p.b; }
CONST struct pair swapped (struct pair p) { return (struct pair){ p.b, p.a }; }
PURE struct pair scaled (int a) { return (struct pair){ a * scale, a }; }
CONST long double halved (long double x) { return x / 2; }
CONST _Complex float turned (_Complex float z) { return z * 1.0fi; }

CONST int
last (int count, ...)
{
  va_list list;
  va_start (list, count);
  int result = 0;
  while (count--)
    result = va_arg (list, int);
  va_end (list);
  return result;
}

APART static void
const_and_pure (int x)
{
  struct pair p = { x, 1 };
  for (int i = 0; i < 3; i++, p.a++)
    {
      CHECK (difference (p) == x + i - 1 && swapped (p).b == x + i);
      CHECK (last (2, 0, i) + last (2, 0, x) == i + x);
    }
  p = swapped (swapped (swapped (p)));
  CHECK (p.a == 1 && p.b == x + 3);
  struct pair before = scaled (x);
  scale = 3;
  CHECK (scaled (x).a - before.a == x);
  CHECK (halved (x) + halved (x + 2) == x + 1 && turned (turned (x)) == -x);
}

struct pair global = { 1, 2 };
struct large *watched;

/* These write their results while they still read the destination.  */
APART static struct pair
swap_at (const struct pair *from)
{
  struct pair result;
  result.a = from->b;
  asm volatile ("" : : : "memory");
  result.b = from->a;
  return result;
}

APART static struct large
reverse_watched (void)
{
  struct large result;
  for (int i = 0; i < 20; i++)
    result.numbers[i] = watched->numbers[19 - i];
  return result;
}

APART static void
return_slots (void)
{
  global = swap_at (&global);
  CHECK (global.a == 2 && global.b == 1);
  struct pair local = { 3, 4 };
  local = swap_at (&local);
  CHECK (local.a == 4 && local.b == 3);
  struct large big = { { 1, [19] = 2 } };
  watched = &big;
  big = reverse_watched ();
  CHECK (big.numbers[0] == 2 && big.numbers[19] == 1);
}

APART static int
overwrite (struct pair first, struct pair second)
{
  volatile int junk[16] = { 0 };
  *(struct pair *) escape (&first) = (struct pair){ 0, junk[3] };
  global.a = 100;
  return second.a;
}

/* On x86 this is a jump, and the frame that holds the copies is gone.  */
APART static int
in_tail_position (int x)
{
  struct pair p = { x, x };
  return overwrite (p, p);
}

/* A const or pure function still writes a frame of its own, so it may not run
   once its caller has given up a frame that is still to be read.  */
__attribute__ ((const, noipa)) static int
scribble (int x)
{
  volatile int junk[64];
  for (int i = 0; i < 64; i++)
    junk[i] = x;
  return junk[0];
}

APART static int
frame_outlives_call (int at)
{
  int fixed[4] = { 1, 2, 3, 4 }, inner;
  escape (fixed);
  {
    int varying[at + 1];
    varying[at] = 20;
    escape (varying);
    inner = varying[at];
  }
  return scribble (100) + inner + (scribble (200) ^ fixed[at]);
}

int
main (void)
{
  const_and_pure (10);
  return_slots ();
  CHECK (frame_outlives_call (2) == 323);
  CHECK (overwrite (global, global) == 2 && global.b == 1);
  CHECK (in_tail_position (7) == 7);
}
