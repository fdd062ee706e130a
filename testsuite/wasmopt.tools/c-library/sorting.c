/* Sort random arrays with many equal keys, and print a hash of each.  */

#include "random.h"

static unsigned char items[300000];
static size_t size, count;

static int
compare (const void *first, const void *second)
{
  size_t a = (const unsigned char *) first - items;
  size_t b = (const unsigned char *) second - items;
#ifdef __wasi__
  if (a % size || b % size || a >= b || b >= count * size)
    abort ();
#endif
  return items[a] - items[b];
}

static int
compare_by (const void *first, const void *second, void *sign)
{
  return *(int *) sign * compare (first, second);
}

static int
answer_anything (const void *first, const void *second)
{
  static uint32_t state;
  compare (first, second);
  return (state = state * 1664525 + 1013904223) >> 30 ? 1 : -1;
}

static int
compare_whole (const void *first, const void *second)
{
  return memcmp (first, second, size);
}

int
main (int argc, char **argv)
{
  for (int round = atoi (argv[argc - 1]) / 10; round--;)
    {
      size = ANY (((size_t[]){ 1, 3, 4, 4, 8, 12, 16, 60, 301, 20000 }));
      count = below (below (10) ? 100 : 20000) % (sizeof items / size);
      int keys = 1 + below (256), shape = below (4);
      for (size_t i = 0; i < count * size; i++)
        items[i] = i % size || shape == 0 || !below (50) ? below (keys)
                   : shape == 1 ? i * keys / (count * size)
                   : shape == 2 ? ~(i * keys / (count * size))
                                : i / size % keys;
      if (round % 4 == 0)
        {
          qsort (items, count, size, answer_anything);
          qsort (items, count, size, compare_whole);
        }
      else if (round % 4 == 1)
        qsort_r (items, count, size, compare_by, &(int){ -1 });
      else
        qsort (items, count, size, compare);
      uint32_t hash = 0;
      for (size_t i = 0; i < count * size; i++)
        hash = hash * 31 + items[i];
      printf ("%zu of %zu: %08x\n", count, size, hash);
    }
}
