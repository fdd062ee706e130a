/* Value numbering: replacing an instruction by an equal one that dominates
   it.  */

#include "passes/passes.h"

static bool
can_merge (const struct wo_value *value)
{
  if (value->opcode == WO_CALL)
    return wo_call_purity (value) & WO_CONST_CALL;
  /* A test against zero costs less than the local that would hold it.  */
  if ((value->opcode == WO_EQ || value->opcode == WO_NE)
      && wo_is_const (wo_operand (value, 1), 0))
    return false;
  return !wo_has (value, WO_READS | WO_WRITES | WO_HAS_EFFECT | WO_ENDS_BLOCK);
}

/* Engines join a comparison to the branch beside it, which beats keeping its
   answer in a register from another block.  */

static bool
is_bound_to_block (const struct wo_value *value)
{
  return value->opcode == WO_PHI || wo_has (value, WO_COMPARES);
}

static hashval_t
hash_instruction (const void *entry)
{
  const struct wo_value *value = entry;
  uint64_t hash = value->opcode + value->bits[0] + value->bits[1]
                  + (is_bound_to_block (value) ? value->block->id << 8 : 0);
  for (unsigned i = 0; i < value->operand_count; i++)
    {
      uint64_t mixed = (wo_operand (value, i)->id + 1) * 0x9e3779b97f4a7c15;
      mixed ^= mixed >> 29;
      hash = (wo_has (value, WO_COMMUTES) ? hash : hash * 31) + mixed;
    }
  return hash ^ hash >> 32;
}

static int
instructions_equal (const void *first, const void *second)
{
  const struct wo_value *a = first, *b = second;
  if (a->opcode != b->opcode || a->type != b->type
      || a->operand_count != b->operand_count || a->bits[0] != b->bits[0]
      || a->bits[1] != b->bits[1]
      || (is_bound_to_block (a) && a->block != b->block))
    return false;
  if (wo_has (a, WO_COMMUTES) && wo_operand (a, 0) == wo_operand (b, 1)
      && wo_operand (a, 1) == wo_operand (b, 0))
    return true;
  for (unsigned i = 0; i < a->operand_count; i++)
    if (wo_operand (a, i) != wo_operand (b, i))
      return false;
  return true;
}

struct numbering
{
  htab_t table;
  /* By value id: it had an operand to itself, so nothing could equal it, and
     it was left out of the table.  */
  bool *is_left_out;
};

static bool
has_own_operand (const struct wo_value *value)
{
  for (unsigned i = 0; i < value->operand_count; i++)
    if (wo_has_one_use (wo_operand (value, i)))
      return true;
  return false;
}

/* EARLIER is about to gain users in and after BLOCK, which may equal the one
   that it had.  */

static void
enter_only_user (struct numbering *numbering, const struct wo_value *earlier,
                 const struct wo_block *block)
{
  struct wo_value *user
      = wo_has_one_use (earlier) ? earlier->uses->user : NULL;
  if (user && numbering->is_left_out[user->id]
      && wo_dominates (user->block, block))
    *htab_find_slot (numbering->table, user, INSERT) = user;
}

/* Blocks come in the dominator tree's preorder, so an entry that does not
   dominate this one will dominate no later one either.  */

static bool
number_block (struct numbering *numbering, struct wo_block *block)
{
  bool changed = false;
  WO_FOR_INSTRUCTIONS (value, block)
    {
      if (!can_merge (value))
        continue;
      if (has_own_operand (value))
        {
          numbering->is_left_out[value->id] = true;
          continue;
        }
      void **place = htab_find_slot (numbering->table, value, INSERT);
      struct wo_value *earlier = *place;
      if (earlier && wo_dominates (earlier->block, block))
        {
          enter_only_user (numbering, earlier, block);
          earlier->flags &= value->flags;
          wo_replace (value, earlier);
          changed = true;
        }
      else
        *place = value;
    }
  return changed;
}

bool
wo_number_values (struct wo_function *function,
                  const struct wo_options *options ATTRIBUTE_UNUSED)
{
  struct numbering numbering
      = { htab_create (function->value_id_limit, hash_instruction,
                       instructions_equal, NULL),
          XCNEWVEC (bool, function->value_id_limit) };
  bool changed = false;
  for (struct wo_block *block = function->first_block; block;
       block = wo_next_in_dominator_tree (block))
    changed |= number_block (&numbering, block);
  htab_delete (numbering.table);
  free (numbering.is_left_out);
  return changed;
}
