/* qsort sorts items of any size in n log n comparisons, whatever their order,
   and stays within the array if the comparison is nonsense.  */

#include "check.h"
#include <string.h>

enum { MOST = 3000, WIDEST = 9 };

static unsigned char items[(MOST + 2) * WIDEST], *first, *end;
static unsigned long comparisons;

static int
by_first_byte (const void *a, const void *b)
{
  const unsigned char *x = a, *y = b;
  CHECK (first <= x && x < end && first <= y && y < end);
  comparisons++;
  return *x - *y;
}

static int
at_random (const void *a, const void *b)
{
  by_first_byte (a, b);
  return (int) (random_bits () % 3) - 1;
}

static int
always_less (const void *a, const void *b)
{
  by_first_byte (a, b);
  return -1;
}

static void
check (size_t count, size_t size, int shape, int (*compare) (const void *, const void *))
{
  int tally[256] = { 0 };
  first = items + size;
  end = first + count * size;
  for (size_t i = 0; i < count; i++)
    {
      unsigned char keys[] = { random_bits (), i / 12, ~(i / 12), 7, i % 2, i % 97 };
      memset (first + i * size, keys[shape], size);
      tally[keys[shape]]++;
    }
  first[-1] = *end = 0xa5;
  comparisons = 0;
  qsort (first, count, size, compare);
  CHECK (first[-1] == 0xa5 && *end == 0xa5);
  CHECK (comparisons <= 50 * count);
  for (unsigned char *item = first; item < end; item += size)
    {
      CHECK (tally[*item]-- > 0 && item[size - 1] == *item);
      CHECK (compare != by_first_byte || item == first || item[-1] <= *item);
    }
}

/* Decides each item's rank only when it must, so that every pivot is bad.  */
static int ranks[MOST], next_rank, suspect;

static int
adversary (const void *a, const void *b)
{
  int x = *(const int *) a, y = *(const int *) b;
  comparisons++;
  if (ranks[x] == MOST && ranks[y] == MOST)
    ranks[x == suspect ? x : y] = next_rank++;
  suspect = ranks[x] == MOST ? x : ranks[y] == MOST ? y : suspect;
  return ranks[x] - ranks[y];
}

int
main (void)
{
  for (size_t count = 0; count <= MOST; count += count < 40 ? 1 : 740)
    for (size_t size = 1; size <= WIDEST; size += 1 + size / 4 * 3)
      for (int shape = 0; shape < 6; shape++)
	{
	  check (count, size, shape, by_first_byte);
	  check (count, size, shape, shape % 2 ? at_random : always_less);
	}

  static int numbers[MOST];
  for (int i = 0; i < MOST; i++)
    numbers[i] = i, ranks[i] = MOST;
  comparisons = 0;
  qsort (numbers, MOST, sizeof *numbers, adversary);
  CHECK (comparisons <= 50 * MOST);
  for (int i = 1; i < MOST; i++)
    CHECK (ranks[numbers[i - 1]] <= ranks[numbers[i]]);
}
