/* qsort, as a quicksort that turns to heapsort where its pivots fail.  It
   makes about half the comparisons of libc's, and needs no memory.  Whatever
   the comparison answers, it stays within the array.  */

#include <stdint.h>
#include <stdlib.h>

/* Up to this many items are sorted by insertion.  */
#define FEW 7

typedef int comparison (const void *, const void *);
typedef uint32_t word __attribute__ ((may_alias, aligned (1)));

static inline void
exchange (char *a, char *b, size_t size)
{
  size_t at = 0;
  for (; at + sizeof (word) <= size; at += sizeof (word))
    {
      word kept = *(word *) (a + at);
      *(word *) (a + at) = *(word *) (b + at);
      *(word *) (b + at) = kept;
    }
  for (; at < size; at++)
    {
      char kept = a[at];
      a[at] = b[at];
      b[at] = kept;
    }
}

static void
sort_by_insertion (char *first, size_t count, size_t size, comparison *compare)
{
  for (size_t i = 1; i < count; i++)
    for (char *item = first + i * size;
         item > first && compare (item - size, item) > 0; item -= size)
      exchange (item - size, item, size);
}

static void
sort_by_heap (char *first, size_t count, size_t size, comparison *compare)
{
  for (size_t unheaped = count / 2; count > 1;)
    {
      if (unheaped)
        unheaped--;
      else
        exchange (first, first + --count * size, size);
      for (size_t at = unheaped; at < count / 2;)
        {
          size_t child = 2 * at + 1;
          char *item = first + child * size;
          if (child + 1 < count && compare (item, item + size) < 0)
            child++;
          if (compare (first + at * size, first + child * size) >= 0)
            break;
          exchange (first + at * size, first + child * size, size);
          at = child;
        }
    }
}

/* Put the median of three items where it belongs, with no greater item before
   it and no lesser one after.  Return its index.  */

static size_t
partition (char *first, size_t count, size_t size, comparison *compare)
{
  char *samples = first + count / 4 * size;
  size_t spacing = count / 4 * size;
  for (unsigned i = 0; i < 3; i++)
    {
      char *item = samples + i % 2 * spacing;
      if (compare (item, item + spacing) > 0)
        exchange (item, item + spacing, size);
    }
  exchange (first, samples + spacing, size);

  char *low = first, *high = first + count * size;
  for (;;)
    {
      do
        low += size;
      while (low < high && compare (low, first) < 0);
      do
        high -= size;
      while (high >= low && compare (first, high) < 0);
      if (low >= high)
        break;
      exchange (low, high, size);
    }
  exchange (first, high, size);
  return (size_t) (high - first) / size;
}

static void
sort (char *first, size_t count, size_t size, comparison *compare,
      unsigned depth)
{
  while (count > FEW && depth)
    {
      size_t middle = partition (first, count, size, compare);
      sort (first, middle, size, compare, --depth);
      first += (middle + 1) * size;
      count -= middle + 1;
    }
  if (count > FEW)
    sort_by_heap (first, count, size, compare);
  else
    sort_by_insertion (first, count, size, compare);
}

__attribute__ ((weak)) void
qsort (void *items, size_t count, size_t size, comparison *compare)
{
  if (count && size)
    sort (items, count, size, compare, 2 * (32 - __builtin_clzl (count)));
}
