/* Moving a local table of constants out of the frame.

       int days[] = { 31, 28, 31, ... };
       return days[month];

   GCC fills such an array at each call, since each call's has an address of
   its own.  If the address does not escape, nothing can tell it from data.

   A slot qualifies if each spell of writes to it, which ends at a read or with
   the block, leaves only constants there, and the spells agree.  A read then
   sees those constants, or bytes that were never written.  */

#include "graph/alias.h"
#include "graph/trail.h"
#include "passes/passes.h"

/* A fill is a few bytes of code, however much data would replace it.  */
#define LARGEST_NEW_TABLE 1024

/* Of a byte that is not written.  */
#define BLANK (-1)

struct table
{
  bool is_candidate, is_written;
  /* If every write copies the whole of it from here, the address of that.  */
  struct wo_value *source;
  /* Otherwise, each byte as the earlier spells left it, and as the one at hand
     has written it.  */
  short *agreed, *spell;
  bool has_spell;
  struct wo_symbol *symbol;
};

struct hoister
{
  struct wo_aliasing aliasing;
  struct table *by_slot;
  WO_VEC (const struct wo_slot *) in_spell;
};

static const struct wo_slot *
origin_of (const struct hoister *hoister, const struct wo_value *value)
{
  return value->opcode == WO_SLOT ? value->address.slot
                                  : hoister->aliasing.origins[value->id];
}

static void
end_spell (struct table *table, uint32_t size)
{
  for (uint32_t i = 0; table->has_spell && i < size; i++)
    if (table->spell[i] != BLANK)
      {
        table->is_candidate &= table->agreed[i] == BLANK
                               || table->agreed[i] == table->spell[i];
        table->agreed[i] = table->spell[i];
        table->spell[i] = BLANK;
      }
  table->has_spell = false;
}

/* Whether WRITER copies SIZE bytes from within data that never changes.  */

static bool
copies_constant (const struct wo_value *writer, uint64_t size)
{
  const struct wo_value *from = wo_operand (writer, 1);
  if (writer->opcode != WO_MEMCOPY || from->opcode != WO_ADDRESS)
    return false;
  const struct wo_symbol *symbol = from->address.symbol;
  return symbol->read_only && symbol->defined && !symbol->is_thread_local
         && symbol->binding != WO_BIND_WEAK && from->address.offset >= 0
         && from->address.offset + size <= symbol->size;
}

/* Set BYTES to the SIZE that WRITER writes, if they are known.  */

static bool
spell_out (const struct wo_value *writer, uint64_t size, short *bytes)
{
  const struct wo_value *from = wo_operand (writer, 1);
  if (copies_constant (writer, size))
    {
      const struct wo_symbol *symbol = from->address.symbol;
      if (!symbol->bytes || symbol->pointers.count)
        return false;
      for (uint64_t i = 0; i < size; i++)
        bytes[i] = symbol->bytes[from->address.offset + i];
      return true;
    }
  if (writer->opcode == WO_MEMCOPY || from->opcode != WO_CONST)
    return false;
  for (uint64_t i = 0; i < size; i++)
    {
      uint64_t at = writer->opcode == WO_MEMFILL ? 0 : i;
      bytes[i] = (unsigned char) (from->bits[at / 8] >> at % 8 * 8);
    }
  return true;
}

/* Return whether SLOT can still be a table after WRITER.  */

static bool
note_write (struct hoister *hoister, const struct wo_slot *slot,
            const struct wo_value *writer)
{
  struct table *table = &hoister->by_slot[slot->id];
  struct wo_place place = wo_place_of (writer);
  if (wo_operand (writer, 0)->opcode != WO_SLOT || !place.size
      || place.offset + place.size > slot->size)
    return false;
  if (!table->is_written && place.size == slot->size
      && copies_constant (writer, place.size))
    table->source = wo_operand (writer, 1);
  table->is_written = true;
  if (table->source)
    return writer->opcode == WO_MEMCOPY && place.size == slot->size
           && wo_operand (writer, 1) == table->source;

  if (slot->size > LARGEST_NEW_TABLE)
    return false;
  if (!table->agreed)
    {
      table->agreed = XNEWVEC (short, 2 * (size_t) slot->size);
      table->spell = table->agreed + slot->size;
      for (uint32_t i = 0; i < 2 * slot->size; i++)
        table->agreed[i] = BLANK;
    }
  if (!table->has_spell)
    WO_PUSH (hoister->in_spell, slot);
  table->has_spell = true;
  return spell_out (writer, place.size, table->spell + place.offset);
}

/* Operand INDEX of USER points into SLOT.  */

static void
note_use (struct hoister *hoister, const struct wo_slot *slot,
          const struct wo_value *user, unsigned index)
{
  struct table *table = &hoister->by_slot[slot->id];
  if (wo_has (user, WO_COMPARES))
    table->is_candidate
        = origin_of (hoister, wo_operand (user, !index)) == slot;
  else if (!wo_has (user, WO_HAS_MEMORY_REF))
    return;
  else if (user->flags & WO_VOLATILE)
    table->is_candidate = false;
  else if (user->opcode == WO_LOAD || index == 1)
    end_spell (table, slot->size);
  else
    table->is_candidate = note_write (hoister, slot, user);
}

static void
study_block (struct hoister *hoister, const struct wo_block *block)
{
  WO_FOR_INSTRUCTIONS (user, block)
    for (unsigned i = 0; i < user->operand_count; i++)
      {
        const struct wo_slot *slot = origin_of (hoister, wo_operand (user, i));
        if (slot && hoister->by_slot[slot->id].is_candidate)
          note_use (hoister, slot, user, i);
      }
  while (hoister->in_spell.count)
    {
      const struct wo_slot *slot = WO_POP (hoister->in_spell);
      end_spell (&hoister->by_slot[slot->id], slot->size);
    }
}

static struct wo_symbol *
new_table (struct wo_function *function, const struct wo_slot *slot,
           const short *bytes)
{
  struct wo_module *module = function->module;
  char name[32];
  unsigned number = module->symbols.count;
  do
    snprintf (name, sizeof name, ".Ltable.%u", number++);
  while (wo_find_symbol (module, name));
  struct wo_symbol *symbol = wo_intern_symbol (module, name, WO_SYMBOL_DATA);
  symbol->binding = WO_BIND_LOCAL;
  symbol->defined = symbol->read_only = true;
  symbol->size = slot->size;
  symbol->align = slot->align;
  symbol->bytes = XNEWVEC (unsigned char, slot->size);
  for (uint32_t i = 0; i < slot->size; i++)
    symbol->bytes[i] = bytes[i] == BLANK ? 0 : bytes[i];
  return symbol;
}

static const struct table *
table_at (const struct hoister *hoister, const struct wo_value *address)
{
  if (address->opcode != WO_SLOT)
    return NULL;
  const struct table *table = &hoister->by_slot[address->address.slot->id];
  return table->symbol ? table : NULL;
}

static void
rewrite (const struct hoister *hoister, struct wo_value *user)
{
  if ((wo_has (user, WO_HAS_MEMORY_REF) || user->opcode == WO_SLOT_END)
      && user->opcode != WO_LOAD && table_at (hoister, wo_operand (user, 0)))
    {
      wo_remove (user);
      return;
    }
  for (unsigned i = 0; i < user->operand_count; i++)
    {
      const struct wo_value *leaf = wo_operand (user, i);
      const struct table *table = table_at (hoister, leaf);
      if (table)
        wo_set_operand (
            user, i,
            wo_symbol_address (
                user->block->function, table->symbol,
                leaf->address.offset
                    + (table->source ? table->source->address.offset : 0)));
    }
}

bool
wo_hoist_tables (struct wo_function *function,
                 const struct wo_options *options ATTRIBUTE_UNUSED)
{
  if (!function->slots.count || function->stage >= WO_STAGE_FRAME)
    return false;
  struct hoister hoister
      = { .by_slot = XCNEWVEC (struct table, function->slots.count) };
  wo_compute_aliasing (&hoister.aliasing, function);
  /* A slot that is not indexed does better as values.  */
  for (unsigned i = 0; i < function->slots.count; i++)
    hoister.by_slot[i].is_candidate
        = hoister.aliasing.slot_uses[i]
          == (WO_SLOT_IS_INDEXED | WO_SLOT_IS_READ);
  WO_FOR_BLOCKS (block, function)
    study_block (&hoister, block);
  wo_free_aliasing (&hoister.aliasing);

  bool changed = false;
  for (unsigned i = 0; i < function->slots.count; i++)
    {
      struct table *table = &hoister.by_slot[i];
      const struct wo_slot *slot = function->slots.items[i];
      if (table->is_candidate && table->is_written)
        {
          table->symbol = table->source
                              ? table->source->address.symbol
                              : new_table (function, slot, table->agreed);
          wo_lose_slot (function, slot);
          changed = true;
        }
      free (table->agreed);
    }
  if (changed)
    WO_FOR_BLOCKS (block, function)
      WO_FOR_INSTRUCTIONS (value, block)
        rewrite (&hoister, value);
  WO_FREE (hoister.in_spell);
  free (hoister.by_slot);
  return changed;
}
