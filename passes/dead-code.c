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

/* Mark, by id, the values in LIVE and the slots in SLOT_LIVE.  */

static void
mark (struct wo_function *function, bool *live, bool *slot_live)
{
  WO_VEC (struct wo_value *) work = { 0 };
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (root, block)
      {
        if (live[root->id] || !must_stay (root))
          continue;
        live[root->id] = true;
        WO_PUSH (work, root);
        while (work.count)
          {
            struct wo_value *user = WO_POP (work);
            if (user->opcode == WO_SLOT)
              slot_live[user->address.slot->id] = true;
            for (unsigned i = 0; i < user->operand_count; i++)
              {
                struct wo_value *operand = wo_operand (user, i);
                if (!live[operand->id])
                  WO_PUSH (work, operand);
                live[operand->id] = true;
              }
          }
      }
  WO_FREE (work);
}

static bool
sweep (struct wo_function *function, const bool *live, const bool *slot_live)
{
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      if (value->opcode == WO_SLOT_END
              ? !slot_live[wo_operand (value, 0)->address.slot->id]
              : !live[value->id])
        {
          wo_remove (value);
          changed = true;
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
  bool *live = XCNEWVEC (bool, function->value_id_limit);
  bool *slot_live = XCNEWVEC (bool, function->slots.count);
  mark (function, live, slot_live);
  bool changed = sweep (function, live, slot_live);
  changed |= drop_slots (function, slot_live);
  free (slot_live);
  free (live);
  return changed;
}
