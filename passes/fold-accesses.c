/* The fold pass's rules for loads, stores and bulk operations.  */

#include "passes/folder.h"
#include "graph/trail.h"

/* A load is given up on once it has this many uses.  */
#define USE_LIMIT 4

/* Whether ACCESS, or a part of it, may go if its bytes are of no use.  */

static bool
is_dispensable (const struct wo_value *access)
{
  return !(access->flags & WO_VOLATILE) && !wo_trap_matters (access);
}

/* Whether LOAD has one use, apart from stores of no more bytes than it
   read.  */

static bool
has_one_use_of_extension (const struct wo_value *load)
{
  unsigned uses = 0, others = 0;
  WO_FOR_USES (use, load)
    {
      const struct wo_value *user = use->user;
      if (++uses > USE_LIMIT)
        return false;
      others += user->opcode != WO_STORE || use != &user->operands[1]
                || user->memory.size > load->memory.size;
    }
  return others == 1;
}

struct wo_value *
wo_absorb_into_load (struct wo_folder *folder, struct wo_value *source,
                     enum wo_type type, unsigned first, unsigned count,
                     bool is_signed)
{
  if (source->opcode != WO_LOAD)
    return NULL;
  struct wo_memory_ref *memory = &source->memory;
  unsigned skipped = first / 8, size = count / 8;
  if (first % 8 || count % 8 || !wo_is_power_of_two (size)
      || skipped + size > memory->size || memory->offset > INT32_MAX)
    return NULL;
  bool same_bytes = size == memory->size;
  if ((!same_bytes && !is_dispensable (source))
      || !(same_bytes && type == source->type
               ? has_one_use_of_extension (source)
               : wo_has_one_use (source)))
    return NULL;

  wo_lose_value (source);
  source->type = type;
  source->flags &= ~WO_SIGNED;
  if (is_signed && size < wo_type_size (type))
    source->flags |= WO_SIGNED;
  memory->offset += skipped;
  memory->size = size;
  unsigned alignments = memory->align | size | skipped;
  memory->align = alignments & -alignments;
  wo_learn_bits (&folder->known, source);
  return source;
}

/* The SIZE bytes at OFFSET in SYMBOL, if they can never be others.  */

static const unsigned char *
constant_bytes (const struct wo_symbol *symbol, int64_t offset, unsigned size)
{
  if (!symbol->read_only || !symbol->bytes || symbol->pointers.count
      || symbol->binding == WO_BIND_WEAK || offset < 0
      || offset > (int64_t) symbol->size - size)
    return NULL;
  return symbol->bytes + offset;
}

struct wo_value *
wo_fold_load (struct wo_folder *folder, struct wo_value *value)
{
  const struct wo_value *address = wo_left (value);
  unsigned size = value->memory.size;
  if (address->opcode != WO_ADDRESS || value->memory.symbol
      || value->flags & WO_VOLATILE || size > 8 || wo_width (value->type) > 64)
    return NULL;
  const unsigned char *bytes = constant_bytes (
      address->address.symbol, address->bits[1] + value->memory.offset, size);
  if (!bytes)
    return NULL;
  uint64_t bits = 0;
  for (unsigned i = 0; i < size; i++)
    bits |= (uint64_t) bytes[i] << 8 * i;
  if (value->flags & WO_SIGNED)
    bits = wo_sign_extend (bits, size * 8);
  return wo_const_bits (folder->function, value->type, bits, 0);
}

static struct wo_value *
remove_access (struct wo_folder *folder, struct wo_value *access)
{
  for (unsigned i = 0; i < access->operand_count; i++)
    WO_PUSH (folder->released, wo_operand (access, i));
  wo_remove (access);
  return access;
}

/* Whether the low SIZE bytes of CONVERSION are those of its operand.  */

static bool
keeps_low_bytes (const struct wo_value *conversion, unsigned size)
{
  if (conversion->opcode != WO_BITCAST && !wo_has (conversion, WO_RESIZES))
    return false;
  enum wo_type from = wo_left (conversion)->type;
  return from != WO_BOOL && wo_width (from) <= 64
         && (wo_is_float (from) ? size == wo_type_size (from)
                                : size <= wo_type_size (from));
}

struct wo_value *
wo_fold_store (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *data = wo_right (value);
  if (data->opcode == WO_UNDEF && is_dispensable (value))
    return remove_access (folder, value);
  if (wo_has_one_use (data) && keeps_low_bytes (data, value->memory.size))
    return wo_change_operand (folder, value, 1, wo_left (data));
  /* An integer zero takes two bytes of code, and a float up to nine.  */
  if ((data->type == WO_F32 || data->type == WO_F64) && wo_is_const (data, 0))
    return wo_change_operand (folder, value, 1,
                              wo_const (folder->function,
                                        data->type == WO_F32 ? WO_I32 : WO_I64,
                                        0));
  return NULL;
}

struct wo_value *
wo_fold_bulk (struct wo_folder *folder, struct wo_value *value)
{
  bool does_nothing = wo_is_const (wo_operand (value, 2), 0)
                      || (value->opcode == WO_MEMCOPY
                          && wo_left (value) == wo_right (value));
  return does_nothing && is_dispensable (value) ? remove_access (folder, value)
                                                : NULL;
}
