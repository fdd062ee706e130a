/* Every mention of one literal is one object, whatever its type and bytes.  */
#include <uchar.h>
#include <wchar.h>
#include "check.h"

APART static long
distance (const void *from, const void *to)
{
  return (const char *) to - (const char *) from;
}

#define SPANS(type, literal, count)                                           \
  do                                                                          \
    {                                                                         \
      const type *text = literal;                                             \
      static const type *const kept = literal;                                \
      CHECK (distance (text, text + count) == count * sizeof (type));         \
      CHECK (distance (*(const type **) escape (&kept), kept + count)         \
             == count * sizeof (type));                                       \
    }                                                                         \
  while (0)

int
main (void)
{
  SPANS (char, "a\0b\0c", 4);
  SPANS (char, "", 1);
  SPANS (wchar_t, L"key=value", 3);
  SPANS (char16_t, u"sixteen", 7);
  SPANS (char32_t, U"thirty\0two", 9);
  const wchar_t *pair = L"key=value";
  CHECK (wcschr (pair, L'=') - pair == 3);
  /* Equal bytes serve two types, and the wider one's alignment.  */
  CHECK (*(const char *) escape ("z") == 'z');
  CHECK (*(const char *) escape ("x\0\0\0\0\0\0") == 'x');
  CHECK ((uintptr_t) escape (L"x") % sizeof (wchar_t) == 0);
}
