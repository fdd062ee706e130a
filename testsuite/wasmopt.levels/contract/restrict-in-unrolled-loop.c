/* Unrolling the outer loop must not join the promises of its two calls.  */
#include <stdio.h>

static inline __attribute__ ((always_inline)) void
add_five (unsigned short *restrict to, unsigned short *restrict from)
{
  for (int k = 0; k < 3; k++)
    to[k] = from[k] + 5;
}

__attribute__ ((noipa)) unsigned
relay (unsigned short *x, const short *places)
{
  unsigned seen = x[0] + x[1] + x[2];
  for (int i = 0; i < 2; i++)
    {
      seen += x[i + 3] + x[3 * i + 3] + x[3 * i + 4] + x[3 * i + 5];
      add_five (&x[places[i]], &x[3 * i]);
    }
  return seen;
}

int
main (void)
{
  unsigned short x[9] = { 1, 2, 3, 40, 50, 60, 700, 800, 900 };
  printf ("%u", relay (x, (short[]){ 3, 6 }));
  for (int i = 0; i < 9; i++)
    printf (" %d", x[i]);
  puts ("");
}
