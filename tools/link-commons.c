/* Finding common symbols whose definitions disagree.

   The object format has no common symbols, so the compiler makes each a weak
   definition, of which wasm-ld takes the first.  Where that might be too small
   for another file's idea of it, the link step puts its own definition first.
   The compiler marks them by a segment called .bss.common.SIZE.ALIGNMENT.NAME,
   which a partial link keeps even if it drops the definition.  */

#include "tools/link-commons.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

#define PREFIX ".bss.common."

/* The string that starts at TEXT in FILE, going by the length before it.  */
static char *
copy_counted_string (const struct wo_bytes *file, const unsigned char *text)
{
  const unsigned char *start = text - 1;
  while (start > file->data && start[-1] & 0x80)
    start--;
  struct wo_reader reader = { start, file->data + file->size, false };
  struct wo_reader string = wo_get_sized (&reader);
  return xstrndup ((const char *) string.next, wo_remaining (&string));
}

void
search_for_commons (struct commons *found, const struct wo_bytes *file)
{
  const unsigned char *end = file->data + file->size;
  for (const unsigned char *at = file->data + 1;
       at < end && (at = memmem (at, end - at, PREFIX, strlen (PREFIX))); at++)
    {
      char *segment = copy_counted_string (file, at);
      struct common common;
      int name_start = 0;
      if (sscanf (segment, PREFIX "%u.%u.%n", &common.size, &common.alignment,
                  &name_start)
              == 2
          && name_start)
        {
          if (found->count == found->capacity)
            {
              found->capacity = 2 * found->capacity + 16;
              found->items
                  = XRESIZEVEC (struct common, found->items, found->capacity);
            }
          common.name = xstrdup (segment + name_start);
          found->items[found->count++] = common;
        }
      free (segment);
    }
}

static int
compare_names (const void *first, const void *second)
{
  const struct common *a = first, *b = second;
  return strcmp (a->name, b->name);
}

void
keep_disputed_commons (struct commons *found)
{
  if (found->count == 0)
    return;
  qsort (found->items, found->count, sizeof *found->items, compare_names);
  const struct common *next = found->items, *end = next + found->count;
  found->count = 0;
  while (next < end)
    {
      struct common most = *next;
      bool disputed = false;
      for (; next < end && compare_names (next, &most) == 0; next++)
        {
          disputed
              |= next->size != most.size || next->alignment != most.alignment;
          if (next->size > most.size)
            most.size = next->size;
          if (next->alignment > most.alignment)
            most.alignment = next->alignment;
        }
      if (disputed)
        found->items[found->count++] = most;
    }
}
