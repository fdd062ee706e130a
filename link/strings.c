/* Merging equal literals, and DWARF's strings.  */

#include "link/link.h"

/* GCC takes equal constants for one object, even if they are not text.  */

static bool
is_literal (const struct chunk *chunk)
{
  return chunk->is_live && chunk->size && !chunk->relocations.count
         && (chunk->flags & WO_SEGMENT_STRINGS
             || matches (chunk->name, ".rodata..Lconst.* .rodata..Lstr.*"));
}

/* By their last bytes first, so that each comes just before those that end
   with it.  */

static int
compare_endings (const void *first, const void *second)
{
  const struct chunk *a = *(struct chunk *const *) first;
  const struct chunk *b = *(struct chunk *const *) second;
  for (uint32_t i = 1; i <= a->size && i <= b->size; i++)
    if (*(a->bytes.end - i) != *(b->bytes.end - i))
      return *(a->bytes.end - i) - *(b->bytes.end - i);
  return (a->size > b->size) - (a->size < b->size);
}

static bool
fits_in (const struct chunk *chunk, const struct chunk *host)
{
  return chunk->size <= host->size
         && (host->size - chunk->size) % chunk->alignment == 0
         && chunk->flags & WO_SEGMENT_STRINGS
         && memcmp (chunk->bytes.next, host->bytes.end - chunk->size,
                    chunk->size)
                == 0;
}

struct literal
{
  const char *bytes;
  struct chunk *chunk;
};

static void
put_in (struct chunk *chunk, struct chunk *host)
{
  chunk->host = host;
  if (chunk->alignment > host->alignment)
    host->alignment = chunk->alignment;
}

/* Put each literal in the first that equals it, and return those firsts.  */

static struct chunks
merge_equals (struct link *link, const struct section *section)
{
  struct chunks firsts = { 0 };
  struct wo_dictionary known = { 0 };
  FOR_EACH (chunk, section->chunks)
    if (is_literal (chunk))
      {
        void **slot = wo_place_of_name (&known, chunk->bytes);
        struct literal *first = *slot;
        if (first)
          put_in (chunk, first->chunk);
        else
          {
            struct literal fresh = { (const char *) chunk->bytes.next, chunk };
            *slot = obstack_copy (&link->storage, &fresh, sizeof fresh);
            WO_PUSH (firsts, chunk);
          }
      }
  free (known.slots);
  return firsts;
}

void
merge_literals (struct link *link, const struct section *section)
{
  struct chunks literals = merge_equals (link, section);
  if (literals.count == 0)
    return;
  qsort (literals.items, literals.count, sizeof (struct chunk *),
         compare_endings);
  struct chunk *host = WO_POP (literals);
  while (literals.count)
    {
      struct chunk *chunk = WO_POP (literals);
      if (fits_in (chunk, host))
        put_in (chunk, host);
      else
        host = chunk;
    }
  WO_FREE (literals);
}

/* Where a string of a chunk was, and is.  */
struct piece
{
  uint32_t from, to;
};

void
merge_debug_strings (struct link *link, const struct section *section,
                     struct wo_bytes *out)
{
  /* The table holds a copy of each string, which follows its offset.  */
  htab_t known = htab_create (1024, htab_hash_string, htab_eq_string, NULL);
  FOR_EACH (chunk, section->chunks)
    {
      if (!chunk->is_live || !chunk->size)
        continue;
      if (chunk->bytes.end[-1] != '\0')
        fatal ("%s is damaged: a string in %s has no end", origin_of (chunk),
               section->name);
      for (uint32_t at = 0, size; at < chunk->size; at += size)
        {
          const char *text = (const char *) chunk->bytes.next + at;
          size = strlen (text) + 1;
          uint32_t **slot = (uint32_t **) htab_find_slot (known, text, INSERT);
          if (!*slot)
            {
              uint32_t *offset = allocate (link, sizeof *offset + size);
              *offset = out->size;
              *slot = memcpy (offset + 1, text, size);
              wo_put_bytes (out, text, size);
            }
          struct piece piece = { at, (*slot)[-1] };
          WO_PUSH (chunk->pieces, piece);
        }
    }
  htab_delete (known);
}

uint32_t
offset_in_section (const struct chunk *chunk, uint32_t offset)
{
  if (!chunk->pieces.count)
    return chunk->place + offset;
  const struct piece *low = chunk->pieces.items;
  for (unsigned count = chunk->pieces.count; count > 1; count -= count / 2)
    if (low[count / 2].from <= offset)
      low += count / 2;
  return low->to + (offset - low->from);
}
