/* Applying relocations.  */

#include "link/link.h"

uint32_t
address_of (const struct symbol *symbol)
{
  const struct chunk *chunk = symbol->chunk;
  if (symbol->kind == WO_ENTITY_FUNCTION)
    return chunk ? chunk->pointer : 0;
  return (chunk ? chunk->place : 0) + symbol->offset;
}

/* What RELOCATION is the index or the place of, or null.  */

static const struct chunk *
target_of (const struct relocation *relocation)
{
  const struct symbol *symbol = relocation->symbol;
  if (!symbol)
    return NULL;
  return wo_relocations[relocation->type].target == WO_ENTITY_GLOBAL
                 && symbol->kind != WO_ENTITY_GLOBAL
             ? symbol->global
             : symbol->chunk;
}

bool
is_dangling (const struct relocation *relocation)
{
  const struct chunk *target = target_of (relocation);
  const struct symbol *symbol = relocation->symbol;
  if (target || relocation->type == RELOCATE_TYPE_INDEX)
    return target && !target->is_live;
  /* Data may be at a bare address, or be left for a later link.  */
  return !symbol || symbol->kind != WO_ENTITY_DATA
         || wo_relocations[relocation->type].target != WO_ENTITY_DATA
         || (symbol->strength == STRENGTH_UNDEFINED && !symbol->is_live);
}

static uint32_t
value_of (struct link *link, const struct chunk *chunk,
          const struct relocation *relocation)
{
  const struct wo_relocation_info *info = &wo_relocations[relocation->type];
  const struct chunk *target = target_of (relocation);
  uint32_t addend = relocation->addend;
  /* In DWARF's lists, all ones would start a new base address.  */
  if (chunk->kind == WO_ENTITY_SECTION && is_dangling (relocation))
    return UINT32_MAX - matches (chunk->name, ".debug_ranges .debug_loc");
  if (relocation->type == RELOCATE_TYPE_INDEX)
    return type_index (link, relocation->shape.type);
  if (info->is_pointer || info->target == WO_ENTITY_DATA)
    return address_of (relocation->symbol) + addend
           - (relocation->type == RELOCATE_ADDRESS_IN_THREAD
                  ? link->thread_base
              : relocation->type == RELOCATE_ADDRESS_FROM_HERE
                  ? chunk->place + relocation->offset
                  : 0);
  if (!target)
    return UINT32_MAX;
  return relocation->type == RELOCATE_FUNCTION_OFFSET ? target->place + addend
         : relocation->type == RELOCATE_SECTION_OFFSET
             ? offset_in_section (target, addend)
             : target->index;
}

void
put_relocated (struct link *link, struct wo_bytes *out,
               const struct chunk *chunk, bool is_padded)
{
  uint32_t done = 0;
  FOR_RELOCATIONS (relocation, chunk)
    {
      wo_put_bytes (out, chunk->bytes.next + done, relocation->offset - done);
      done = relocation->offset + wo_field_size (relocation->type);
      uint32_t value = value_of (link, chunk, relocation);
      enum wo_field field = wo_relocations[relocation->type].field;
      if (field == WO_FIELD_U32)
        wo_put_u32 (out, value);
      else if (field == WO_FIELD_SLEB && !is_indirect_call (chunk, relocation))
        is_padded ? wo_put_padded_sleb (out, (int32_t) value)
                  : wo_put_sleb (out, (int32_t) value);
      else
        is_padded ? wo_put_padded_uleb (out, value) : wo_put_uleb (out, value);
    }
  wo_put_bytes (out, chunk->bytes.next + done, chunk->size - done);
}
