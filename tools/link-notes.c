/* Reading what the compiler has noted about calls and casts.  The format is in
   wasm/format/call-notes.h.  */

#include "tools/link-calls.h"
#include "support/tool.h"
#include "wasm/format/call-notes.h"

/* wasi-libc carries no notes.  */
static const char variadic_in_libc[]
    = "printf fprintf sprintf snprintf dprintf asprintf wprintf fwprintf "
      "swprintf scanf fscanf sscanf wscanf fwscanf swscanf strfmon strfmon_l "
      "open openat fcntl ioctl err errx warn warnx";

struct place
{
  const char *name;
  WO_VEC (struct place *) onward;
  unsigned last_search; /* That reached it.  */
  struct place *next_alias;
};

struct casts
{
  const struct functions *functions;
  htab_t places;
  /* By function, a list of the places that are its names.  */
  struct place **named;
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

static int
compare_start (const void *start, const void *function)
{
  uint32_t a = *(const uint32_t *) start;
  uint32_t b = ((const struct function *) function)->start;
  return (a > b) - (a < b);
}

/* The first of CODE's relocations that is at OFFSET or later.  */
static size_t
relocation_from (const struct section *code, uint32_t offset)
{
  size_t low = 0, high = code->relocation_count;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (code->relocations[middle].offset < offset)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static void
read_function (struct functions *functions, struct wo_reader *reader)
{
  uint32_t start = wo_get_u32 (reader);
  unsigned passing = wo_get_byte (reader);
  uint32_t result_size = wo_get_uleb (reader);
  struct function *function
      = start ? bsearch (&start, functions->all.items, functions->all.count,
                         sizeof *function, compare_start)
              : NULL;
  /* A weak function may have given way to one with notes of its own.  */
  if (function && (!(passing & WO_NOTED_WEAK) || !function->shape.is_known))
    function->shape
        = (struct shape){ function->shape.type, passing & ~WO_NOTED_WEAK, true,
                          result_size };

  struct section *code = functions->code;
  if (function && !(passing & WO_NOTED_WEAK))
    for (size_t i = relocation_from (code, start);
         i < code->relocation_count
         && code->relocations[i].offset < function->end;
         i++)
      code->relocations[i].has_notes = true;
  for (size_t left = wo_get_count (reader); left > 0; left--)
    {
      size_t call = relocation_from (code, start + wo_get_uleb (reader));
      passing = wo_get_byte (reader);
      if (function && call < code->relocation_count)
        code->relocations[call].passing = passing;
    }
}

static void
read_notes (struct functions *functions, struct casts *casts,
            const struct section *section)
{
  struct wo_reader reader = read_at (section, 0);
  while (wo_remaining (&reader))
    {
      if (wo_get_uleb (&reader) != WO_CALL_NOTES_VERSION)
        fatal ("an object comes from a newer version of wasmopt");
      struct wo_reader part = wo_get_sized (&reader);
      for (size_t left = wo_get_count (&part); left > 0; left--)
        read_function (functions, &part);
      for (size_t left = wo_get_count (&part); left > 0; left--)
        {
          struct place *from = intern_place (casts, get_name (&part));
          struct place *to = intern_place (casts, get_name (&part));
          WO_PUSH (from->onward, to);
        }
      expect (!part.failed, "section " WO_CALL_NOTES_SECTION);
    }
}

static void
read_symbol (struct functions *functions, struct casts *casts,
             const struct symbol *symbol)
{
  expect (symbol->index < functions->all.count, "symbols");
  struct function *function = &functions->all.items[symbol->index];
  if (!function->shape.is_known && function->start && !symbol->is_local
      && matches (symbol->name, variadic_in_libc))
    {
      function->shape.is_known = true;
      function->shape.passing = WO_NOTED_REST;
    }
  /* Link-time optimisation makes global functions local, and may rename them.
   */
  const char *suffix = strstr (symbol->name, ".lto_priv.");
  int length = suffix ? suffix - symbol->name : (int) strlen (symbol->name);
  struct place *place
      = find_place (casts, xasprintf ("&%.*s", length, symbol->name));
  if (place)
    {
      /* Local functions may share a name, so each gets a place of its own.  */
      place = xmemdup (place, sizeof *place, sizeof *place);
      place->next_alias = casts->named[symbol->index];
      casts->named[symbol->index] = place;
    }
}

struct casts *
read_call_notes (struct functions *functions)
{
  struct module *module = functions->module;
  struct casts *casts = XCNEW (struct casts);
  casts->functions = functions;
  casts->places = htab_create (64, hash_place, places_equal, NULL);
  casts->named = XCNEWVEC (struct place *, functions->all.count);
  const struct section *notes
      = find_custom_section (module, WO_CALL_NOTES_SECTION);
  if (notes)
    read_notes (functions, casts, notes);
  for (size_t i = 0; i < module->symbol_count; i++)
    if (module->symbols[i].is_function)
      read_symbol (functions, casts, &module->symbols[i]);
  return casts;
}

struct shape
shape_of_call (const struct relocation *relocation, uint32_t type)
{
  return (struct shape){ type, relocation->passing, relocation->has_notes, 0 };
}

/* The place of SHAPE's type, read as VARIADIC or not; or null if SHAPE is not
   so, or no cast names it.  */
static struct place *
place_of (const struct casts *casts, struct shape shape, bool variadic)
{
  if (shape.is_known && variadic != !!(shape.passing & WO_NOTED_REST))
    return NULL;
  const struct type *type = &casts->functions->types.items[shape.type];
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
follow_casts (struct casts *casts, const uint32_t *members, size_t count)
{
  struct shape shape = casts->functions->all.items[members[0]].shape;
  WO_VEC (struct place *) work = { 0 };
  WO_PUSH (work, place_of (casts, shape, false));
  WO_PUSH (work, place_of (casts, shape, true));
  for (size_t i = 0; i < count; i++)
    for (struct place *name = casts->named[members[i]]; name;
         name = name->next_alias)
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
