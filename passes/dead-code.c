/* Removing the instructions that nothing with an effect depends on, and the
   slots that nothing names.  */

#include "passes/passes.h"

/* An unused division goes although it might trap, as C gives that no
   meaning; but not from an exact function.  */

static bool
must_stay (const struct wo_value *value)
{
  if (value->flags & WO_VOLATILE || wo_has (value, WO_ENDS_BLOCK)
      || wo_trap_matters (value))
    return true;
  if (value->opcode == WO_CALL)
    return !wo_call_purity (value);
  return value->opcode != WO_SLOT_END
         && wo_has (value, WO_WRITES | WO_HAS_EFFECT);
}

enum state
{
  AHEAD,  /* The walk has not come to it, and knows of no need for it.  */
  PASSED, /* Nothing needed it when the walk came by.  */
  NEEDED
};

struct marks
{
  unsigned char *states; /* By value id.  */
  bool *slot_live;       /* By slot id.  */
  /* What was passed, and of that what was then found to be needed.  */
  WO_VEC (struct wo_value *) passed;
  WO_VEC (const struct wo_value *) late;
};

static void
mark_operands (struct marks *marks, const struct wo_value *user)
{
  for (unsigned i = 0; i < user->operand_count; i++)
    {
      const struct wo_value *operand = wo_operand (user, i);
      if (operand->opcode == WO_SLOT)
        marks->slot_live[operand->address.slot->id] = true;
      if (marks->states[operand->id] == PASSED)
        WO_PUSH (marks->late, operand);
      marks->states[operand->id] = NEEDED;
    }
}

/* Backwards, most uses come before their definitions, and memory is read in
   order.  */

static void
mark (struct marks *marks, const struct wo_function *function)
{
  for (const struct wo_block *block = function->last_block; block;
       block = block->prev)
    for (struct wo_value *value = block->last; value; value = value->prev)
      {

        bool needed = marks->states[value->id] == NEEDED || must_stay (value);
        marks->states[value->id] = needed ? NEEDED : PASSED;
        if (needed)
          mark_operands (marks, value);
        else
          WO_PUSH (marks->passed, value);
      }
  for (unsigned i = 0; i < marks->late.count; i++)
    mark_operands (marks, marks->late.items[i]);
}

static bool
sweep (const struct marks *marks)
{
  bool changed = false;
  for (unsigned i = 0; i < marks->passed.count; i++)
    {
      struct wo_value *value = marks->passed.items[i];
      if (value->opcode == WO_SLOT_END
              ? !marks->slot_live[wo_operand (value, 0)->address.slot->id]
              : marks->states[value->id] != NEEDED)
        {
          wo_remove (value);
          changed = true;
        }
    }
  return changed;
}

static bool
drop_slots (struct wo_function *function, const bool *slot_live)
{
  unsigned count = function->slots.count;
  function->slots.count = 0;
  for (unsigned i = 0; i < count; i++)
    if (slot_live[i])
      {
        struct wo_slot *slot = function->slots.items[i];
        slot->id = function->slots.count++;
        function->slots.items[slot->id] = slot;
      }
  return function->slots.count != count;
}

bool
wo_dead_code (struct wo_function *function,
              const struct wo_options *options ATTRIBUTE_UNUSED)
{
  struct marks marks
      = { .states = XCNEWVEC (unsigned char, function->value_id_limit),
          .slot_live = XCNEWVEC (bool, function->slots.count) };
  mark (&marks, function);
  bool changed = sweep (&marks);
  changed |= drop_slots (function, marks.slot_live);
  WO_FREE (marks.passed);
  WO_FREE (marks.late);
  free (marks.slot_live);
  free (marks.states);
  return changed;
}
