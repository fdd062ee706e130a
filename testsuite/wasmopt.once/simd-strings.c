/* The string functions that use SIMD128 agree with plain loops, at every length
   and alignment, and where the memory ends.  */
/* { dg-options "-O2 -fno-builtin -fno-tree-loop-distribute-patterns" } */

#include "check.h"
#include <string.h>

size_t __builtin_wasm_memory_grow (int, size_t);

enum { LONGEST = 70, PAGE = 65536 };

static int
sign (int number)
{
  return (number > 0) - (number < 0);
}

static int
order (const char *a, const char *b, size_t size, int stops_at_zero)
{
  for (size_t i = 0; i < size; i++)
    if (a[i] != b[i] || (stops_at_zero && !a[i]))
      return sign ((unsigned char) a[i] - (unsigned char) b[i]);
  return 0;
}

static void
fill (char *text, size_t length)
{
  for (size_t i = 0; i < length; i++)
    text[i] = 100 + i;
  text[length] = 0;
}

static void
check_searches (char *text, size_t length)
{
  CHECK (strlen (text) == length);
  CHECK (strchr (text, 0) == text + length);
  CHECK (!strchr (text, 1) && !memchr (text, 1, length + 1));
  for (size_t i = 0; i < length; i++)
    {
      CHECK (strchr (text, 100 + i + 256) == text + i);
      CHECK (memchr (text, 100 + i, SIZE_MAX) == text + i);
      CHECK (memchr (text, 100 + i, i + 1) == text + i);
      CHECK (!memchr (text, 100 + i, i));
    }
}

static void
check_comparisons (char *a, char *b, size_t length)
{
  for (size_t changed = 0; changed <= length; changed++)
    {
      fill (b, length);
      if (changed < length)
	b[changed] = changed % 3 ? 127 : 0;
      CHECK (sign (strcmp (a, b)) == order (a, b, SIZE_MAX, 1));
      CHECK (sign (strcmp (b, a)) == order (b, a, SIZE_MAX, 1));
      for (size_t size = changed; size <= changed + 1; size++)
	{
	  CHECK (sign (strncmp (a, b, size)) == order (a, b, size, 1));
	  CHECK (sign (memcmp (b, a, size)) == order (b, a, size, 0));
	}
    }
}

static void
check_copies (size_t length, int distance)
{
  char bytes[3 * LONGEST], *from = bytes + LONGEST, *to = from + distance;
  fill (bytes, sizeof bytes - 1);
  CHECK (memmove (to, from, length) == to);
  for (size_t i = 0; i < sizeof bytes - 1; i++)
    CHECK (bytes[i] == (char) (100 + i - (bytes + i - to < length ? distance : 0)));

  char text[LONGEST + 1], copy[LONGEST + 2];
  fill (text, length);
  copy[length + 1] = 1;
  CHECK (stpcpy (copy, text) == copy + length && !order (copy, text, length + 1, 0));
  CHECK (memcpy (copy, from, length) == copy && !order (copy, from, length, 0));
  CHECK (strcpy (copy, text) == copy && !order (copy, text, length + 1, 0));
  CHECK (copy[length + 1] == 1);
}

int
main (void)
{
  static char other[LONGEST + 32];
  char *end = (char *) ((__builtin_wasm_memory_grow (0, 1) + 1) * PAGE);
  for (size_t length = 0; length < LONGEST; length++)
    for (int gap = 0; gap < 18; gap++)
      {
	char *text = end - gap - length - 1;
	for (char *byte = text - 20; byte < end; byte++)
	  *byte = gap % 2;
	fill (text, length);
	check_searches (text, length);
	check_comparisons (text, other + gap % 5, length);
	check_copies (length, 4 * gap - 35);
      }
}
