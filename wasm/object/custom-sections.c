/* The custom sections of an object, and the fields in them that the linker
   fills in.  */

#include "wasm/object/parts.h"

struct wo_section *
wo_new_section (struct wo_object *object, const char *name)
{
  struct wo_section *section = XCNEW (struct wo_section);
  section->name = name;
  section->number = object->sections.count;
  WO_PUSH (object->sections, section);
  return section;
}

void
wo_free_sections (struct wo_object *object)
{
  for (unsigned i = 0; i < object->sections.count; i++)
    {
      wo_bytes_free (&object->sections.items[i]->bytes);
      WO_FREE (object->sections.items[i]->relocations);
      free (object->sections.items[i]);
    }
  WO_FREE (object->sections);
}

void
wo_put_relocated (struct wo_section *section, enum wo_relocation_type type,
                  struct wo_symbol *symbol, int32_t addend)
{
  struct wo_relocation relocation = { .type = type,
                                      .offset = section->bytes.size,
                                      .symbol = symbol,
                                      .addend = addend };
  WO_PUSH (section->relocations, relocation);
  wo_put_u32 (&section->bytes, addend);
}

void
wo_put_section_offset (struct wo_section *section,
                       const struct wo_section *target, uint32_t offset)
{
  wo_put_relocated (section, RELOCATE_SECTION_OFFSET, NULL, offset);
  WO_LAST (section->relocations).section = target->number;
}

void
wo_overwrite_u32 (struct wo_bytes *bytes, size_t offset, uint32_t value)
{
  size_t end = bytes->size;
  bytes->size = offset;
  wo_put_u32 (bytes, value);
  bytes->size = end;
}
