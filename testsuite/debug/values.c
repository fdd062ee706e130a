/* Variables whose values observe.js reads at each call of probe.  Each is set
   before the first such call in its scope.  */

#include <setjmp.h>

__attribute__ ((import_name ("probe"))) void probe (void);
#define APART __attribute__ ((noipa))

struct pair
{
  int first;
  short second;
};
static jmp_buf place;
volatile int sink, three = 3;

APART static void
use (void *address)
{
  probe ();
}

static inline int
inlined (int factor, int term)
{
  int product = factor * three;
  probe ();
  return product + term;
}

/* The two change places, so their locals do.  */
APART int
swap (int a, int b, int unused)
{
  for (int turn = 0; turn < three; turn++)
    {
      int old = a;
      probe ();
      a = b + inlined (turn, 7);
      b = old;
      probe ();
    }
  return a - b;
}

/* Only some bits of these matter to the code.  */
APART void
narrow (int whole, signed char *bytes)
{
  int masked = whole & 0xfff, sum = whole + 0x100;
  unsigned char byte = bytes[0];
  signed char same = byte;
  int negated = !(whole < 5);
  probe ();
  bytes[1] = masked;
  bytes[2] = sum;
  sink = same + negated;
  probe ();
}

APART double
arms (int which, double real, long long wide)
{
  int choice = 1;
  probe ();
  if (which & 1)
    {
      choice = which * 5;
      real *= 1.5;
      probe ();
    }
  switch (which)
    {
    case 0:
      wide <<= 33;
      probe ();
      break;
    case 1:
      wide = -wide;
      probe (); /* Fall through.  */
    case 2:
      choice++;
      probe ();
      break;
    case 3:
      return real;
    }
  probe ();
  return choice + real + wide;
}

APART int
memory (struct pair given, int length)
{
  static int calls = 10;
  int varying[length];
  _Alignas(64) struct pair local = { length, -2 };
  varying[0] = given.first + calls++;
  use (varying);
  use (&local);
  use (&given);
  return varying[0] + local.first;
}

APART static void
leave (int how)
{
  probe ();
  longjmp (place, how);
}

APART int
jumps (int start)
{
  volatile int count = start;
  int doubled = 2 * start;
  if (setjmp (place) < 2)
    {
      count++;
      probe ();
      leave (count - start);
    }
  probe ();
  return doubled;
}

int
main (void)
{
  signed char bytes[] = { -3, 0, 0 };
  sink = swap (three, 20, 99);
  narrow (0x12345, bytes);
  for (int i = 0; i <= three; i++)
    sink = arms (i, 0.5 + i, i + 1);
  sink = memory ((struct pair){ 4, 5 }, three) + jumps (three);
}
