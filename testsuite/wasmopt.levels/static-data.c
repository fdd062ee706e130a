/* Variables, tables and constants that only compiled functions refer to reach
   the object, though GCC drops those that have no RTL.  */
/* { dg-options "--param ggc-min-expand=0 --param ggc-min-heapsize=2048" } */

#include "check.h"
#include <stddef.h>
#include <wchar.h>

static int reached_by_pointer[] = { 5, 6, 7 };
static int *pointer = &reached_by_pointer[1];
static const struct node
{
  const struct node *next;
  const char *text;
} ring[] = { { ring + 1, "first" + 2 }, { ring, (const char[]){ 'x', 0 } } };
static struct { char size; short rest[]; } flexible = { 2, { -1, -2 } };
static union { char small; double large; } chosen = { .large = 0.5 };
static long ranges[100] = { [10 ... 19] = 3, [15] = 4 };
static intptr_t address_as_number = (intptr_t) &ranges[15];

APART static int
count_calls (void)
{
  static int count = 40;
  return ++count;
}

/* GCC turns this switch into two tables.  */
APART static const char *
look_up (int key, int *number)
{
  const char *name = "";
  int found = 0;
  switch (key)
    {
    case 0: name = "zero", found = 17; break;
    case 1: name = "one", found = -4; break;
    case 2: name = "two", found = 99; break;
    case 3: name = "three", found = 5; break;
    case 4: name = "four", found = 1000; break;
    }
  *number = found;
  return name;
}

/* And these initialisers into constants to copy.  */
APART static int
from_pool (int at)
{
  int squares[] = { 0,   1,   4,   9,   16,  25,  36,  49,  64,  81,  100, 121,
                    144, 169, 196, 225, 256, 289, 324, 361, 400, 441, 484, 529 };
  char padded[40] = "ab\0c";
  wchar_t wide[10] = L"xy";
  CHECK (!memcmp (escape (padded), "ab\0c\0", 6) && padded[39] == 0);
  CHECK (!wcscmp (escape (wide), L"xy") && wide[9] == 0);
  return ((int *) escape (squares))[at];
}

/* x86 aligns long strings, and GCC folds their low bits accordingly.  */
#define LOW_BITS_AGREE(text)                                                  \
  ({                                                                          \
    const char *address = text " and then enough text to count as long";      \
    OPAQUE ((uintptr_t) address % 4) == (uintptr_t) escape (address) % 4;     \
  })

_Static_assert (_Generic (L"ab"[0], wchar_t: 1) && _Generic (L'a', int: 1), "");
_Static_assert (_Generic (sizeof 0, unsigned long: 1), "");
_Static_assert (_Generic (pointer - pointer, long: 1), "");

int
main (void)
{
  int number;
  CHECK (count_calls () == 41 && count_calls () == 42);
  CHECK (!strcmp (look_up (3, &number), "three") && number == 5);
  CHECK (from_pool (23) == 529);
  CHECK ((*(int **) escape (&pointer))[1] == 7);
  const struct node *node = escape (ring);
  CHECK (!strcmp (node->next->next->text, "rst") && *node->next->text == 'x');
  escape (&flexible), escape (&chosen), escape (&address_as_number);
  CHECK (flexible.rest[1] == -2 && chosen.large == 0.5);
  CHECK (*(long *) address_as_number == 4 && ranges[19] == 3);

  CHECK (LOW_BITS_AGREE ("a") && LOW_BITS_AGREE ("bb") && LOW_BITS_AGREE ("ccc"));
  CHECK (wcslen (escape (L"a\U0001f600c")) == 3);
  CHECK (L"a\U0001f600"[OPAQUE (1)] == 0x1f600 && U"ab"[OPAQUE (1)] == 'b');
  CHECK (u"\U0001f600"[OPAQUE (1)] == 0xde00);
}
