/* Where pointers to functions may travel, going by the casts that the compiler
   has noted.  The format is in wasm/format/call-notes.h.  */

#include "link/calls/calls.h"
#include "wasm/format/call-notes.h"

struct place
{
  const char *name;
  WO_VEC (struct place *) onward;
  unsigned last_search; /* That reached it.  */
  struct place *next_alias;
};

struct casts
{
  htab_t places;
  unsigned search;
};

static hashval_t
hash_place (const void *place)
{
  return htab_hash_string (((const struct place *) place)->name);
}

static int
places_equal (const void *first, const void *second)
{
  const struct place *a = first, *b = second;
  return strcmp (a->name, b->name) == 0;
}

/* These two free NAME, unless they keep it.  */

static struct place *
find_place (const struct casts *casts, char *name)
{
  struct place *place
      = htab_find (casts->places, &(struct place){ .name = name });
  free (name);
  return place;
}

static struct place *
intern_place (struct casts *casts, char *name)
{
  struct place key = { .name = name };
  void **slot = htab_find_slot (casts->places, &key, INSERT);
  if (*slot)
    free (name);
  else
    *slot = xmemdup (&key, sizeof key, sizeof key);
  return *slot;
}

struct wo_reader
get_note_part (const struct input *input, struct wo_reader *notes)
{
  if (wo_get_uleb (notes) != WO_CALL_NOTES_VERSION)
    fatal ("%s comes from a newer version of wasmopt", input->name);
  return wo_get_sized (notes);
}

static void
skip_functions (struct wo_reader *part)
{
  for (size_t left = wo_get_count (part); left > 0; left--)
    {
      wo_get_u32 (part);
      wo_get_byte (part);
      wo_get_uleb (part);
      for (size_t calls = wo_get_count (part); calls > 0; calls--)
        {
          wo_get_uleb (part);
          wo_get_byte (part);
        }
    }
}

/* Casts show only before any optimisation, so lto1 finds none, and those of
   the objects that it replaces count.  */

void
put_casts (struct link *link, struct wo_bytes *out)
{
  struct wo_bytes all = { 0 };
  size_t count = 0;
  FOR_EACH (input, link->inputs)
    {
      struct wo_reader notes = note_of (input, WO_CALL_NOTES_SECTION);
      while (wo_remaining (&notes)
             && (input->is_replaced || is_included (link, input)))
        {
          struct wo_reader part = get_note_part (input, &notes);
          skip_functions (&part);
          count += wo_get_count (&part);
          if (part.failed)
            fatal ("%s is damaged: " WO_CALL_NOTES_SECTION " is malformed",
                   input->name);
          wo_put_rest (&all, &part);
        }
    }
  wo_put_uleb (out, count);
  wo_put_bytes (out, all.data, all.size);
  wo_bytes_free (&all);
}

static void
name_function (struct link *link, struct casts *casts,
               const struct symbol *symbol)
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
  struct callee *callee = callee_of (link, symbol->chunk);
  place = xmemdup (place, sizeof *place, sizeof *place);
  place->next_alias = callee->names;
  callee->names = place;
}

struct casts *
read_casts (struct link *link)
{
  struct wo_bytes list = { 0 };
  put_casts (link, &list);
  struct wo_reader reader = wo_read_bytes (&list);
  struct casts *casts = allocate (link, sizeof *casts);
  casts->places = htab_create (64, hash_place, places_equal, NULL);
  for (size_t left = wo_get_count (&reader); left > 0; left--)
    {
      struct place *ends[2];
      for (size_t i = 0; i < ARRAY_SIZE (ends); i++)
        ends[i] = intern_place (
            casts, xstrdup (copy_text (link, wo_get_sized (&reader))));
      WO_PUSH (ends[0]->onward, ends[1]);
    }
  wo_bytes_free (&list);
  if (htab_elements (casts->places) == 0)
    return NULL;
  FOR_EACH (input, link->inputs)
    for (unsigned i = 0;
         is_included (link, input) && i < input->object.symbols.count; i++)
      {
        const struct symbol *symbol = input->symbols[i];
        if (function_of (symbol) && symbol->chunk->is_in_table
            && (symbol->definer ? symbol->definer : symbol->mentioner)
                   == input)
          name_function (link, casts, symbol);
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
    for (struct place *name
         = members[i]->callee ? members[i]->callee->names : NULL;
         name; name = name->next_alias)
      WO_PUSH (work, name);

  casts->search++;
  while (work.count)
    {
      struct place *place = WO_POP (work);
      if (!place || place->last_search == casts->search)
        continue;
      place->last_search = casts->search;
      for (unsigned i = 0; i < place->onward.count; i++)
        WO_PUSH (work, place->onward.items[i]);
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
