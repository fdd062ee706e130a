/* What is known of each name that a native file or its WebAssembly uses.  */

#include "extract/names.h"

#include "support/archive.h"
#include "support/tool.h"
#include "wasm/object/read.h"

static hashval_t
hash_name (const void *name)
{
  return htab_hash_string (((const struct name *) name)->text);
}

static int
is_same_name (const void *a, const void *b)
{
  return !strcmp (((const struct name *) a)->text,
                  ((const struct name *) b)->text);
}

struct name *
find_name (struct names *names, const char *text)
{
  if (!names->table)
    names->table = htab_create (1024, hash_name, is_same_name, NULL);
  struct name key = { .text = text };
  void **slot = htab_find_slot (names->table, &key, INSERT);
  if (!*slot)
    {
      key.text = xstrdup (text);
      *slot = xmemdup (&key, sizeof key, sizeof key);
      WO_PUSH (names->list, (struct name *) *slot);
    }
  return *slot;
}

static unsigned
flags_of (const struct wo_read_symbol *symbol)
{
  bool is_weak = symbol->flags & WO_LINK_WEAK;
  unsigned kind = symbol->kind == WO_ENTITY_DATA ? NAME_DATA : 0;
  if (symbol->flags & WO_LINK_UNDEFINED)
    return kind | (is_weak ? NAME_WANTED_WEAKLY : NAME_WANTED);
  return kind | (is_weak ? NAME_WEAK : NAME_STRONG);
}

static void
add_object (struct names *names, struct wo_reader bytes)
{
  struct wo_read_object object = { 0 };
  if (wo_read_symbols (&object, bytes))
    return;
  for (unsigned i = 0; i < object.symbols.count; i++)
    {
      const struct wo_read_symbol *symbol = &object.symbols.items[i];
      if (symbol->flags & WO_LINK_LOCAL)
        continue;
      char *text = xstrndup ((const char *) symbol->name.next,
                             wo_remaining (&symbol->name));
      find_name (names, text)->flags |= flags_of (symbol);
      free (text);
    }
}

void
add_names (struct names *names, const char *path)
{
  struct wo_reader bytes = map_file (path);
  if (!wo_is_archive (bytes))
    {
      add_object (names, bytes);
      return;
    }
  struct wo_members members = wo_read_archive (path, bytes);
  for (unsigned i = 0; i < members.count; i++)
    add_object (names, members.items[i].bytes);
  WO_FREE (members);
}
