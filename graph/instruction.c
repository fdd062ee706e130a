/* Making, moving and removing instructions, and keeping their use lists.  */

#include "graph/memory-ssa.h"
#include "graph/trail.h"

struct wo_value *
wo_new_value (struct wo_function *function, enum wo_opcode opcode,
              enum wo_type type, unsigned operand_count)
{
  struct wo_value *value = wo_allocate (function, sizeof *value);
  value->opcode = opcode;
  value->type = type;
  value->id = function->value_id_limit++;
  wo_resize_operands (function, value, operand_count);
  return value;
}

struct wo_value *
wo_clone_value (struct wo_function *function, const struct wo_value *value)
{
  struct wo_value *copy = wo_new_value (function, value->opcode, value->type,
                                        value->operand_count);
  copy->flags = value->flags;
  copy->location = value->location;
  /* The largest member of the union.  */
  memcpy (&copy->memory, &value->memory, sizeof copy->memory);
  if (value->opcode == WO_SWITCH && value->cases.count)
    copy->cases.items
        = obstack_copy (&function->storage, value->cases.items,
                        value->cases.count * sizeof (struct wo_case));
  for (unsigned i = 0; i < value->operand_count; i++)
    wo_set_operand (copy, i, wo_operand (value, i));
  return copy;
}

void
wo_insert (struct wo_value *value, struct wo_block *block,
           struct wo_value *before)
{
  value->block = block;
  value->next = before;
  value->prev = before ? before->prev : block->last;
  *(value->prev ? &value->prev->next : &block->first) = value;
  *(before ? &before->prev : &block->last) = value;
  block->function->traits |= wo_traits_of (value);
  if (block->function->memory_ssa)
    wo_memory_note_insertion (value);
}

void
wo_unlink (struct wo_value *value)
{
  struct wo_block *block = value->block;
  if (block->function->memory_ssa)
    wo_memory_note_removal (value);
  *(value->prev ? &value->prev->next : &block->first) = value->next;
  *(value->next ? &value->next->prev : &block->last) = value->prev;
  value->block = NULL;
}

void
wo_remove (struct wo_value *value)
{
  wo_unlink (value);
  for (unsigned i = 0; i < value->operand_count; i++)
    wo_set_operand (value, i, NULL);
}

void
wo_set_use (struct wo_use *use, struct wo_value *value)
{
  if (use->value && use->value->opcode != WO_CONST)
    {
      *(use->prev ? &use->prev->next : &use->value->uses) = use->next;
      if (use->next)
        use->next->prev = use->prev;
    }
  use->value = value;
  use->prev = use->next = NULL;
  if (!value || value->opcode == WO_CONST)
    return;
  use->next = value->uses;
  if (use->next)
    use->next->prev = use;
  value->uses = use;
}

void
wo_set_operand (struct wo_value *user, unsigned index, struct wo_value *value)
{
  wo_set_use (&user->operands[index], value);
}

void
wo_resize_operands (struct wo_function *function, struct wo_value *user,
                    unsigned count)
{
  for (unsigned i = count; i < user->operand_count; i++)
    wo_set_operand (user, i, NULL);
  if (count > user->operand_capacity)
    {
      struct wo_use *old = user->operands;
      user->operand_capacity = count + user->operand_capacity;
      user->operands
          = wo_allocate (function, user->operand_capacity * sizeof *old);
      for (unsigned i = 0; i < user->operand_capacity; i++)
        user->operands[i].user = user;
      for (unsigned i = 0; i < user->operand_count; i++)
        {
          wo_set_operand (user, i, old[i].value);
          wo_set_use (&old[i], NULL);
        }
    }
  user->operand_count = count;
}

void
wo_replace_uses (struct wo_value *old, struct wo_value *replacement)
{
  if (old == replacement)
    return;
  if (old->block)
    wo_note_replacement (old->block->function, old, replacement);
  while (old->uses)
    wo_set_use (old->uses, replacement);
}

void
wo_replace (struct wo_value *old, struct wo_value *replacement)
{
  wo_replace_uses (old, replacement);
  wo_remove (old);
}

struct wo_value *
wo_new_phi (struct wo_block *block, enum wo_type type)
{
  struct wo_value *phi = wo_new_value (block->function, WO_PHI, type,
                                       block->predecessors.count);
  wo_insert (phi, block, block->first);
  return phi;
}

struct wo_value *
wo_first_ordinary (const struct wo_block *block)
{
  struct wo_value *value = block->first;
  while (value && (value->opcode == WO_PHI || value->opcode == WO_LANDING))
    value = value->next;
  return value;
}

struct wo_value *
wo_only_phi_operand (struct wo_value *phi)
{
  struct wo_value *only = NULL;
  for (unsigned i = 0; i < phi->operand_count; i++)
    {
      struct wo_value *operand = wo_operand (phi, i);
      if (operand == phi || operand == only)
        continue;
      if (only)
        return phi;
      only = operand;
    }
  return only ? only : wo_undef (phi->block->function, phi->type);
}

unsigned
wo_call_purity (const struct wo_value *call)
{
  unsigned purity = call->flags & (WO_CONST_CALL | WO_PURE_CALL);
  for (unsigned i = 0; purity && i < call->signature->param_count; i++)
    if (call->signature->params[i].role != WO_ROLE_VALUE)
      return 0;
  return purity;
}

bool
wo_trap_matters (const struct wo_value *instruction)
{
  if (!wo_has (instruction, WO_MAY_TRAP) || instruction->flags & WO_NO_TRAP
      || !instruction->block->function->exact)
    return false;
  if (wo_has (instruction, WO_READS | WO_WRITES))
    return true;
  const struct wo_value *divisor = wo_operand (instruction, 1);
  return divisor->opcode != WO_CONST || wo_is_const (divisor, 0)
         || (instruction->opcode == WO_SDIV && wo_is_const (divisor, -1));
}
