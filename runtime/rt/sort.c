/* qsort, as a merge sort.  Like glibc's it keeps equal items in their order,
   and gives the comparison only items of the array, the earlier one first.  It
   takes no memory from malloc, so a jump out of the comparison leaks nothing.
   Whatever that answers, the array keeps its items.  */

#define _GNU_SOURCE
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Up to this many items are sorted by insertion.  */
#define FEW 4

/* The most that is taken from the stack.  */
#define BUFFER 16384

/* From this many bytes the engine copies sooner than a loop.  */
#define LONG_RUN 64

#define INLINE __attribute__ ((always_inline)) static inline

typedef uint32_t word __attribute__ ((may_alias, aligned (1)));
typedef uint64_t pair __attribute__ ((may_alias, aligned (1)));

struct sort
{
  /* One of these is null.  */
  int (*compare) (const void *, const void *);
  int (*compare_in) (const void *, const void *, void *);
  void *context;
  size_t size, room;
  char *buffer;
};

INLINE bool
is_after (const struct sort *sort, const char *earlier, const char *later)
{
  return (sort->compare ? sort->compare (earlier, later)
                        : sort->compare_in (earlier, later, sort->context))
         > 0;
}

__attribute__ ((noinline)) static void
copy (char *to, const char *from, size_t size)
{
  if (size >= LONG_RUN || size % sizeof (word))
    {
      memcpy (to, from, size);
      return;
    }
  size_t at = size % sizeof (pair);
  if (at)
    *(word *) to = *(const word *) from;
  for (; at < size; at += sizeof (pair))
    *(pair *) (to + at) = *(const pair *) (from + at);
}

__attribute__ ((noinline)) static void
exchange (const struct sort *sort, char *a, char *b, size_t size)
{
  for (size_t part; size >= 4 * LONG_RUN; a += part, b += part, size -= part)
    {
      part = size < sort->room ? size : sort->room;
      memcpy (sort->buffer, a, part);
      memcpy (a, b, part);
      memcpy (b, sort->buffer, part);
    }
  for (; size >= sizeof (word); size -= sizeof (word))
    {
      word *x = (word *) (a + size) - 1, *y = (word *) (b + size) - 1;
      word kept = *x;
      *x = *y;
      *y = kept;
    }
  while (size--)
    {
      char kept = a[size];
      a[size] = b[size];
      b[size] = kept;
    }
}

/* Merge two runs that fit in the buffer.  The loop has no branch that depends
   on the order, since no processor could foresee it.  */

static void
merge_in_buffer (const struct sort *shared, char *first, char *middle,
                 char *last)
{
  const struct sort sort = *shared;
  char *left = first, *right = middle, *to = sort.buffer;
  do
    {
      size_t mask = -(size_t) is_after (&sort, left, right);
      const char *from = left + ((right - left) & mask);
      right += sort.size & mask;
      left += sort.size & ~mask;
      if (sort.size == sizeof (word))
        *(word *) to = *(const word *) from;
      else if (sort.size == sizeof (pair))
        *(pair *) to = *(const pair *) from;
      else
        copy (to, from, sort.size);
      to += sort.size;
    }
  while (left != middle && right != last);
  /* What remains of the right run is in its place.  */
  copy (to, left, middle - left);
  copy (first, sort.buffer, right - first);
}

/* To merge longer runs, exchange the items at the end of the left one that
   belong beyond MIDDLE for as many from the start of the right one.  That
   leaves two runs to merge on each side.  */

static void
merge (const struct sort *sort, char *first, char *middle, char *last)
{
  size_t size = sort->size;
  while (first != middle && middle != last)
    {
      size_t left = middle - first, right = last - middle;
      if (left + right <= sort->room)
        {
          merge_in_buffer (sort, first, middle, last);
          return;
        }
      size_t least = 0, most = (left < right ? left : right) / size;
      while (least < most)
        {
          size_t guess = (least + most) / 2;
          if (is_after (sort, middle - (guess + 1) * size,
                        middle + guess * size))
            least = guess + 1;
          else
            most = guess;
        }
      size_t moved = least * size;
      if (!moved)
        return;
      exchange (sort, middle - moved, middle, moved);
      if (left < right)
        {
          merge (sort, first, middle - moved, middle);
          first = middle;
          middle += moved;
        }
      else
        {
          merge (sort, middle, middle + moved, last);
          last = middle;
          middle -= moved;
        }
    }
}

static void
sort_items (const struct sort *sort, char *first, size_t count)
{
  size_t size = sort->size;
  char *middle = first + count / 2 * size, *last = first + count * size;
  if (count <= FEW)
    {
      for (char *next = first + size; next != last; next += size)
        for (char *item = next;
             item != first && is_after (sort, item - size, item); item -= size)
          exchange (sort, item - size, item, size);
      return;
    }
  sort_items (sort, first, count / 2);
  sort_items (sort, middle, count - count / 2);
  /* Among few items, to ask costs more than it saves.  */
  if (count < 4 * FEW || is_after (sort, middle - size, middle))
    merge (sort, first, middle, last);
}

static void
start (struct sort sort, void *items, size_t count)
{
  size_t bytes = count * sort.size;
  size_t room = bytes < BUFFER ? bytes : BUFFER;
  if (!room)
    return;
  char buffer[room];
  sort.buffer = buffer;
  sort.room = room;
  sort_items (&sort, items, count);
}

__attribute__ ((weak)) void
qsort (void *items, size_t count, size_t size,
       int (*compare) (const void *, const void *))
{
  start ((struct sort){ .compare = compare, .size = size }, items, count);
}

__attribute__ ((weak)) void
qsort_r (void *items, size_t count, size_t size,
         int (*compare) (const void *, const void *, void *), void *context)
{
  start (
      (struct sort){ .compare_in = compare, .context = context, .size = size },
      items, count);
}
