/* Making the section that call-notes.h describes.  */

#include "wasm/format/call-notes.h"

#include "graph/passing.h"
#include "wasm/object/parts.h"

static unsigned
noted_passing (unsigned flags)
{
  return (flags & WO_PASSES_REST ? WO_NOTED_REST : 0)
         | (flags & WO_PASSES_RESULT ? WO_NOTED_RESULT : 0)
         | (flags & WO_PASSES_HALVES ? WO_NOTED_HALVES : 0)
         | (flags & WO_PASSES_COPIES) / WO_PASSES_FIRST_COPY
               * WO_NOTED_FIRST_COPY;
}

/* What follows this in a type's place keeps it apart from others within the
   compiler, and is not written.  */
#define COPIES_MARK '#'

char *
wo_type_place (struct wo_module *module, const struct wo_signature *signature)
{
  const struct wo_signature *type = wo_lowered_signature (module, signature);
  struct wo_bytes name = { 0 };
  wo_put_byte (&name, '(');
  for (unsigned i = 0; i < type->param_count; i++)
    wo_put_byte (&name, wo_type_code (type->params[i].type));
  if (wo_hidden_passing (signature) & WO_PASSES_REST)
    wo_put_byte (&name, '.');
  wo_put_byte (&name, ')');
  if (type->result != WO_VOID)
    wo_put_byte (&name, wo_type_code (type->result));
  wo_put_byte (&name, '\0');
  char *place = xasprintf ("%s%c%x", (char *) name.data, COPIES_MARK,
                           wo_hidden_passing (signature) & WO_PASSES_COPIES);
  wo_bytes_free (&name);
  return place;
}

static void
put_place (struct wo_bytes *out, const char *place)
{
  struct wo_reader text = wo_read_text (place);
  if (*place == '(')
    text.end = (const unsigned char *) strchrnul (place, COPIES_MARK);
  wo_put_sized_rest (out, text);
}

void
wo_note_cast (struct wo_object *object, const char *from, const char *to)
{
  put_place (&object->casts, from);
  put_place (&object->casts, to);
  object->cast_count++;
}

static void
put_function (struct wo_section *section, struct wo_symbol *symbol)
{
  const struct wo_signature *signature = symbol->signature;
  unsigned passing = noted_passing (wo_hidden_passing (signature));
  wo_put_relocated (section, RELOCATE_FUNCTION_OFFSET, symbol, 0);
  wo_put_uleb (&section->bytes,
               passing
                   | (symbol->binding == WO_BIND_WEAK ? WO_NOTED_WEAK : 0));
  wo_put_uleb (&section->bytes, !(passing & WO_NOTED_RESULT) ? 0
                                : signature->result != WO_VOID
                                    ? wo_type_size (signature->result)
                                    : signature->params[0].size);
}

/* List the calls among RELOCATIONS from FIRST up to END, in a body that starts
   at START.  */

static void
put_calls (struct wo_bytes *out, const struct wo_relocation *relocations,
           unsigned first, unsigned end, size_t start)
{
  struct wo_bytes calls = { 0 };
  unsigned count = 0;
  for (unsigned i = first; i < end; i++)
    if (relocations[i].signature && relocations[i].addend)
      {
        wo_put_uleb (&calls, relocations[i].offset - start);
        wo_put_uleb (&calls, noted_passing (relocations[i].addend));
        count++;
      }
  wo_put_uleb (out, count);
  wo_put_bytes (out, calls.data, calls.size);
  wo_bytes_free (&calls);
}

/* A partial link cannot refer to the members of a group that it drops.  */

static bool
is_listed (const struct wo_symbol *symbol)
{
  return !symbol->comdat;
}

static void
put_functions (struct wo_section *section, const struct wo_object *object)
{
  unsigned count = 0;
  for (unsigned i = 0; i < object->bodies.count; i++)
    count += is_listed (object->bodies.items[i].symbol);
  wo_put_uleb (&section->bytes, count);

  const struct wo_relocation *relocations = object->relocations.items;
  for (unsigned i = 0, next = 0; i < object->bodies.count; i++)
    {
      const struct wo_body *body = &object->bodies.items[i];
      struct wo_symbol *symbol = body->symbol;
      unsigned first = next;
      while (next < object->relocations.count
             && relocations[next].offset < body->end)
        next++;
      if (!is_listed (symbol))
        continue;
      put_function (section, symbol);
      put_calls (&section->bytes, relocations,
                 symbol->binding == WO_BIND_WEAK ? next : first, next,
                 body->start);
    }
}

void
wo_add_call_notes (struct wo_object *object)
{
  struct wo_section *section = object->sections.items[0];
  wo_put_uleb (&section->bytes, WO_CALL_NOTES_VERSION);
  size_t size_field = section->bytes.size;
  wo_put_padded_uleb (&section->bytes, 0);
  put_functions (section, object);
  wo_put_uleb (&section->bytes, object->cast_count);
  wo_put_bytes (&section->bytes, object->casts.data, object->casts.size);

  size_t end = section->bytes.size;
  section->bytes.size = size_field;
  wo_put_padded_uleb (&section->bytes, end - size_field - WO_PADDED_LEB_SIZE);
  section->bytes.size = end;
}
