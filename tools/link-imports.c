/* Finding the mismatched calls that wasm-ld may have missed.

   It does not check the type of the reference that draws a member out of an
   archive that it has already seen, and then makes a broken module without a
   word.  It checks every later one.  So where an input imports a function with
   a type other than its own, we link again and make the first reference
   ourselves.  */

#include "tools/link-calls.h"
#include "support/tool.h"

struct search
{
  const struct functions *functions;
  struct arguments *names;
  WO_VEC (struct type) types;
};

static void
check_import (struct search *search, struct wo_reader field, size_t type)
{
  char *name = xstrndup ((const char *) field.next, wo_remaining (&field));
  const struct functions *functions = search->functions;
  const struct symbol *symbol = find_function (functions->module, name);
  if (symbol && symbol->index >= functions->module->imported_functions
      && type < search->types.count
      && !same_type (
          search->types.items[type],
          functions->types
              .items[functions->all.items[symbol->index].shape.type])
      && !has_argument (search->names, name))
    add_argument (search->names, name);
  else
    free (name);
}

/* OBJECT starts after its header, and may run on into other members.  */
static void
search_object (struct search *search, struct wo_reader object)
{
  struct wo_reader payload;
  unsigned id;
  search->types.count = 0;
  if (!wo_get_section (&object, &id, &payload) || id != WO_SECTION_TYPE)
    return;
  for (size_t left = wo_get_count (&payload); left > 0; left--)
    WO_PUSH (search->types, get_type (&payload));
  if (!wo_get_section (&object, &id, &payload) || id != WO_SECTION_IMPORT)
    return;
  for (size_t left = wo_get_count (&payload); left > 0; left--)
    {
      struct import import = get_import (&payload);
      if (import.kind == IMPORT_FUNCTION && !payload.failed)
        check_import (search, import.name, import.type);
    }
}

bool
find_doubtful_imports (const struct functions *functions,
                       const struct arguments *inputs, struct arguments *names)
{
  size_t old_count = names->count;
  struct search search = { .functions = functions, .names = names };
  for (size_t i = 0; i < inputs->count; i++)
    {
      /* Searching the bytes treats objects and archives alike.  */
      struct wo_bytes file = read_file (inputs->items[i]);
      const unsigned char *at = file.data, *end = at + file.size;
      while ((at = memmem (at, end - at, WO_WASM_HEADER, WO_WASM_HEADER_SIZE)))
        {
          at += WO_WASM_HEADER_SIZE;
          search_object (&search, (struct wo_reader){ at, end, false });
        }
      wo_bytes_free (&file);
    }
  WO_FREE (search.types);
  return names->count != old_count;
}
