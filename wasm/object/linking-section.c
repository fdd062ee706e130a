/* Writing the linking convention's sections.  */

#include "wasm/object/linking-section.h"

void
wo_list_symbol (struct wo_linking *linking, struct wo_read_symbol symbol)
{
  struct wo_bytes *out = wo_add_item (&linking->symbols);
  bool is_defined = !(symbol.flags & WO_LINK_UNDEFINED);
  wo_put_byte (out, symbol.kind);
  wo_put_uleb (out, symbol.flags);
  if (symbol.kind != WO_ENTITY_DATA)
    {
      wo_put_uleb (out, symbol.index);
      if (symbol.kind != WO_ENTITY_SECTION
          && (is_defined || symbol.flags & WO_LINK_EXPLICIT_NAME))
        wo_put_sized_rest (out, symbol.name);
      return;
    }
  wo_put_sized_rest (out, symbol.name);
  if (is_defined)
    {
      wo_put_uleb (out, symbol.index);
      wo_put_uleb (out, symbol.offset);
      wo_put_uleb (out, symbol.size);
    }
}

void
wo_list_segment (struct wo_linking *linking, const char *name,
                 uint32_t alignment, unsigned flags)
{
  struct wo_bytes *out = wo_add_item (&linking->segments);
  wo_put_name (out, name);
  wo_put_uleb (out, __builtin_ctz (alignment));
  wo_put_uleb (out, flags);
}

void
wo_list_constructor (struct wo_linking *linking, uint32_t priority,
                     uint32_t symbol)
{
  struct wo_bytes *out = wo_add_item (&linking->constructors);
  wo_put_uleb (out, priority);
  wo_put_uleb (out, symbol);
}

void
wo_list_member (struct wo_linking *linking, const char *comdat,
                enum wo_entity_kind kind, uint32_t index)
{
  WO_PUSH (linking->members,
           ((struct wo_comdat_member){ comdat, kind, index }));
}

static int
compare_members (const void *first, const void *second)
{
  const struct wo_comdat_member *a = first, *b = second;
  int order = strcmp (a->comdat, b->comdat);
  if (order || a->kind != b->kind)
    return order ? order : (int) a->kind - (int) b->kind;
  return (a->index > b->index) - (a->index < b->index);
}

static struct wo_list
list_comdats (struct wo_comdat_member *all, unsigned count)
{
  struct wo_list groups = { 0 }, members = { 0 };
  if (count)
    qsort (all, count, sizeof *all, compare_members);
  for (unsigned i = 0; i < count; i++)
    {
      wo_put_byte (wo_add_item (&members), all[i].kind == WO_ENTITY_DATA
                                               ? WO_COMDAT_DATA
                                               : WO_COMDAT_FUNCTION);
      wo_put_uleb (&members.bytes, all[i].index);
      if (i + 1 < count && !strcmp (all[i].comdat, all[i + 1].comdat))
        continue;
      wo_put_name (wo_add_item (&groups), all[i].comdat);
      wo_put_uleb (&groups.bytes, 0);
      wo_put_list (&groups.bytes, &members);
    }
  return groups;
}

static void
put_subsection (struct wo_bytes *out, unsigned id, struct wo_list *list)
{
  if (list->count == 0)
    return;
  struct wo_bytes payload = { 0 };
  wo_put_list (&payload, list);
  wo_put_section (out, id, &payload);
  wo_bytes_free (&payload);
}

void
wo_put_linking (struct wo_bytes *out, struct wo_linking *linking)
{
  struct wo_list comdats
      = list_comdats (linking->members.items, linking->members.count);
  WO_FREE (linking->members);
  wo_put_uleb (out, WO_LINKING_VERSION);
  put_subsection (out, WO_LINKING_SYMBOLS, &linking->symbols);
  put_subsection (out, WO_LINKING_SEGMENTS, &linking->segments);
  put_subsection (out, WO_LINKING_CONSTRUCTORS, &linking->constructors);
  put_subsection (out, WO_LINKING_COMDATS, &comdats);
}

void
wo_list_relocation (struct wo_list *list, struct wo_read_relocation relocation)
{
  struct wo_bytes *out = wo_add_item (list);
  wo_put_byte (out, relocation.type);
  wo_put_uleb (out, relocation.offset);
  wo_put_uleb (out, relocation.index);
  if (wo_relocations[relocation.type].has_addend)
    wo_put_sleb (out, relocation.addend);
}
