/* Where pointers to functions may travel, going by the casts that the compiler
   has noted.  The format is in wasm/format/call-notes.h.  */

#include "link/calls/calls.h"
#include "wasm/format/call-notes.h"

struct place
{
  WO_VEC (struct place *) onward;
  unsigned last_search; /* That reached it.  */
  struct place *next_alias;
};

struct casts
{
  splay_tree places;
  unsigned search;
};

/* The place called NAME, which this frees; or null.  */

static struct place *
find_place (const struct casts *casts, char *name)
{
  splay_tree_node node = splay_tree_lookup (casts->places, (uintptr_t) name);
  free (name);
  return node ? (struct place *) node->value : NULL;
}

static struct place *
get_place (struct link *link, struct casts *casts, struct wo_reader *reader)
{
  const char *name = copy_text (link, wo_get_sized (reader));
  struct place *place = find_place (casts, xstrdup (name));
  if (!place)
    {
      place = allocate (link, sizeof *place);
      splay_tree_insert (casts->places, (uintptr_t) name, (uintptr_t) place);
    }
  return place;
}

static void
name_function (struct casts *casts, const struct symbol *symbol)
{
  /* Link-time optimisation makes global functions local, and may rename them.
   */
  const char *suffix = strstr (symbol->name, ".lto_priv.");
  int length = suffix ? suffix - symbol->name : (int) strlen (symbol->name);
  struct place *place
      = find_place (casts, xasprintf ("&%.*s", length, symbol->name));
  if (!place)
    return;
  /* Local functions may share a name, so each gets a place of its own.  */
  place = xmemdup (place, sizeof *place, sizeof *place);
  place->next_alias = symbol->chunk->names;
  symbol->chunk->names = place;
}

struct casts *
read_casts (struct link *link)
{
  if (link->casts.count == 0)
    return NULL;
  struct wo_reader reader = wo_read_bytes (&link->casts.bytes);
  struct casts *casts = allocate (link, sizeof *casts);
  casts->places = splay_tree_new (splay_tree_compare_strings, NULL, NULL);
  while (wo_remaining (&reader))
    {
      struct place *from = get_place (link, casts, &reader);
      struct place *to = get_place (link, casts, &reader);
      WO_PUSH (from->onward, to);
    }
  FOR_EACH (input, link->inputs)
    for (unsigned i = 0;
         is_included (link, input) && i < input->object.symbols.count; i++)
      {
        const struct symbol *symbol = input->symbols[i];
        if (function_of (symbol) && symbol->chunk->is_in_table
            && (symbol->definer ? symbol->definer : symbol->mentioner)
                   == input)
          name_function (casts, symbol);
      }
  return casts;
}

/* The place of SHAPE's type, read as VARIADIC or not; or null if SHAPE is not
   so, or no cast names it.  */

static struct place *
place_of (const struct casts *casts, struct shape shape, bool variadic)
{
  if (shape.is_known && variadic != !!(shape.passing & WO_NOTED_REST))
    return NULL;
  const struct type *type = shape.type;
  struct wo_bytes name = { 0 };
  wo_put_byte (&name, '(');
  wo_put_rest (&name, &type->parameters);
  if (variadic)
    wo_put_byte (&name, '.');
  wo_put_byte (&name, ')');
  wo_put_rest (&name, &type->results);
  wo_put_byte (&name, '\0');
  return find_place (casts, (char *) name.data);
}

void
follow_casts (struct casts *casts, struct chunk **members, size_t count)
{
  struct shape shape = members[0]->shape;
  WO_VEC (struct place *) work = { 0 };
  WO_PUSH (work, place_of (casts, shape, false));
  WO_PUSH (work, place_of (casts, shape, true));
  for (size_t i = 0; i < count; i++)
    for (struct place *name = members[i]->names; name; name = name->next_alias)
      WO_PUSH (work, name);

  casts->search++;
  while (work.count)
    {
      struct place *place = WO_POP (work);
      if (place)
        FOR_EACH (next, place->onward)
          if (next->last_search != casts->search)
            {
              next->last_search = casts->search;
              WO_PUSH (work, next);
            }
    }
  WO_FREE (work);
}

bool
casts_reach (const struct casts *casts, struct shape shape)
{
  const struct place *fixed = place_of (casts, shape, false);
  const struct place *variadic = place_of (casts, shape, true);
  return (fixed && fixed->last_search == casts->search)
         || (variadic && variadic->last_search == casts->search);
}
