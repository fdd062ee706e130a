/* Each function has parts that run only if the program gets an argument, and that leave in
   another way.  */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint32_t lanes __attribute__ ((vector_size (16)));
#define APART __attribute__ ((noipa))
#define STIR(x) (x = x * 33 + (x >> 7), x ^= x << 5, x += x / 13, x ^= x >> 11, x *= 2654435761u)

static uint32_t written;

APART uint32_t
leaves_loops (uint32_t x, int odd)
{
  uint64_t wide = x;
  double real = x;
  lanes vector = { x, 1, 2, 3 };
  for (int i = 0; i < 20; i++)
    {
      for (int k = 0; k < i; k++)
        {
          x += k;
          if (odd)
            {
              STIR (x), STIR (x);
              if (x % 5 == 0)
                continue;
              wide = wide * x + i, STIR (x);
              if (x % 7 == 0)
                break;
              real = real / 2 + x, STIR (x);
              if (x % 23 == 0)
                goto done;
              vector = vector * 3 + x, STIR (x);
            }
          x ^= i;
        }
      wide += x;
    }
done:
  return x + (wide >> 20) + (uint64_t) real + vector[0] + vector[3];
}

APART double
returns_early (uint32_t x, int odd)
{
  if (odd)
    {
      STIR (x);
      for (int i = 0; i < odd * 3; i++)
        if (STIR (x), x % 4 == 0)
          return x / 8.0;
    }
  written += x;
  return written;
}

APART void
only_writes (uint32_t x, int odd)
{
  uint32_t kept = 0;
  if (odd)
    {
      STIR (x), STIR (x);
      if (x % 3 == 0)
        return;
      if (x % 3 == 1)
        kept = STIR (x);
    }
  written += kept + 1;
}

APART uint32_t
dispatches (uint32_t x, int odd)
{
  for (int i = 0; i < 30; i++)
    switch (odd ? x % 7 : i % 2)
      {
      case 0: x += 3; break;
      case 1: x ^= 9; break;
      case 2: STIR (x), STIR (x); /* Fall through.  */
      case 3: STIR (x), x += i, STIR (x); break;
      case 4: STIR (x), i++, STIR (x); continue;
      case 5: STIR (x), written += x, STIR (x); return x;
      default: x = x / 2 + i;
      }
  return x;
}

APART void
never_returns (uint32_t x, int odd)
{
  if (odd)
    {
      STIR (x), STIR (x);
      printf ("%u\n", x);
      exit (0);
    }
}

int
main (int argc, char **argv)
{
  uint32_t sum = 0;
  for (uint32_t i = 0; i < 500; i++)
    {
      only_writes (i, argc - 1);
      sum = sum * 3 + leaves_loops (i, argc - 1) + dispatches (i, argc - 1);
      sum += (uint64_t) returns_early (i, argc - 1);
    }
  printf ("%u %u\n", sum, written);
  never_returns (sum, argc - 1);
}
