/* Reading the section that wasm/format/call-notes.h describes.  */

#include "wasm/object/read-call-notes.h"

struct reading
{
  const struct wo_read_object *object;
  const struct wo_entity *section;
  unsigned passed; /* The relocations that lie behind.  */
  struct wo_call_notes *notes;
  unsigned implied; /* What the version adds to each passing.  */
};

/* The function that the field at AT names, or null if it was dropped.  */

static const struct wo_read_symbol *
function_at (struct reading *reading, const unsigned char *at)
{
  const struct wo_entity *section = reading->section;
  for (; reading->passed < section->relocation_count; reading->passed++)
    {
      const struct wo_read_relocation *field
          = &reading->object->relocations
                 .items[section->first_relocation + reading->passed];
      if (section->bytes.next + field->offset > at)
        break;
      if (section->bytes.next + field->offset == at
          && field->type == RELOCATE_FUNCTION_OFFSET)
        return &reading->object->symbols.items[field->index];
    }
  return NULL;
}

static void
read_function (struct reading *reading, struct wo_reader *part)
{
  struct wo_call_notes *notes = reading->notes;
  const struct wo_read_symbol *symbol = function_at (reading, part->next);
  wo_get_u32 (part);
  struct wo_noted_function function
      = { .index = symbol ? symbol->index : 0,
          .passing = wo_get_uleb (part) | reading->implied,
          .first_call = notes->calls.count };
  function.result_size = wo_get_uleb (part);
  function.call_count = wo_get_count (part);
  for (uint32_t i = 0; i < function.call_count; i++)
    {
      struct wo_noted_call call = { .offset = wo_get_uleb (part) };
      call.passing = wo_get_uleb (part) | reading->implied;
      WO_PUSH (notes->calls, call);
    }
  if (symbol)
    WO_PUSH (notes->functions, function);
}

const char *
wo_read_call_notes (const struct wo_read_object *object,
                    struct wo_call_notes *notes)
{
  struct reading reading
      = { object, wo_find_section (object, WO_CALL_NOTES_SECTION),
          .notes = notes };
  notes->functions.count = notes->calls.count = 0;
  if (!reading.section)
    return NULL;
  for (struct wo_reader all = reading.section->bytes; wo_remaining (&all);)
    {
      uint64_t version = wo_get_uleb (&all);
      if (version == 0 || version > WO_CALL_NOTES_VERSION)
        return "comes from a newer version of wasmopt";
      reading.implied = version == 1 ? WO_NOTED_UNSURE : 0;
      struct wo_reader part = wo_get_sized (&all);
      for (size_t left = wo_get_count (&part); left > 0; left--)
        read_function (&reading, &part);
      for (size_t left = wo_get_count (&part); left > 0; left--)
        {
          struct wo_bytes *cast = wo_add_item (&notes->casts);
          wo_put_sized_rest (cast, wo_get_sized (&part));
          wo_put_sized_rest (cast, wo_get_sized (&part));
        }
      if (part.failed)
        return "is damaged: " WO_CALL_NOTES_SECTION " is malformed";
    }
  return NULL;
}
