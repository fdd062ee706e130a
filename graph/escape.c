/* Finding the slots whose addresses go only to the function's own accesses,
   and the pointers that are derived from each.  */

#include "graph/alias.h"

static struct wo_slot *
origin_of (const struct wo_aliasing *aliasing, const struct wo_value *value)
{
  return value->opcode == WO_SLOT ? value->address.slot
                                  : aliasing->origins[value->id];
}

static bool
derives_pointer (const struct wo_value *user)
{
  return user->opcode == WO_ADD || user->opcode == WO_PHI
         || user->opcode == WO_SELECT || user->opcode == WO_COPY;
}

static void
spread_origins (struct wo_aliasing *aliasing)
{
  WO_VEC (struct wo_value *) work = { 0 };
  WO_FOR_BLOCKS (block, aliasing->function)
    WO_FOR_INSTRUCTIONS (value, block)
      for (unsigned i = 0; i < value->operand_count; i++)
        if (wo_operand (value, i)->opcode == WO_SLOT && derives_pointer (value)
            && !aliasing->origins[value->id])
          {
            aliasing->origins[value->id] = wo_operand (value, i)->address.slot;
            WO_PUSH (work, value);
          }
  while (work.count)
    {
      struct wo_value *pointer = WO_POP (work);
      WO_FOR_USES (use, pointer)
        if (derives_pointer (use->user) && !aliasing->origins[use->user->id])
          {
            aliasing->origins[use->user->id] = aliasing->origins[pointer->id];
            WO_PUSH (work, use->user);
          }
    }
  WO_FREE (work);
}

/* Whether USER surely points into SLOT, and only there.  */

static bool
stays_in (const struct wo_aliasing *aliasing, const struct wo_value *user,
          const struct wo_slot *slot)
{
  if (user->opcode == WO_ADD)
    return !origin_of (aliasing, wo_operand (user, 0))
           || !origin_of (aliasing, wo_operand (user, 1));
  unsigned count = user->opcode == WO_SELECT ? 2 : user->operand_count;
  for (unsigned i = 0; i < count; i++)
    if (origin_of (aliasing, wo_operand (user, i)) != slot)
      return false;
  return true;
}

/* What USER does to a slot whose address is its operand INDEX.  */

static unsigned
kind_of_use (const struct wo_value *user, unsigned index)
{
  if (user->opcode == WO_LOAD || (user->opcode == WO_MEMCOPY && index == 1))
    return WO_SLOT_IS_READ;
  if ((wo_has (user, WO_HAS_MEMORY_REF) || user->opcode == WO_SLOT_END)
      && index == 0)
    return 0;
  return wo_has (user, WO_COMPARES) ? 0 : WO_SLOT_ESCAPES;
}

static void
classify_uses (struct wo_aliasing *aliasing, const struct wo_value *user)
{
  const struct wo_slot *derived = aliasing->origins[user->id];
  unsigned common = !derived                             ? 0
                    : stays_in (aliasing, user, derived) ? WO_SLOT_IS_INDEXED
                                                         : WO_SLOT_ESCAPES;
  for (unsigned i = 0; i < user->operand_count; i++)
    {
      const struct wo_slot *slot = origin_of (aliasing, wo_operand (user, i));
      if (slot)
        aliasing->slot_uses[slot->id]
            |= common ? common : kind_of_use (user, i);
    }
}

void
wo_compute_aliasing (struct wo_aliasing *aliasing,
                     const struct wo_function *function)
{
  *aliasing = (struct wo_aliasing){ .function = function };
  if (!function->slots.count || function->stage >= WO_STAGE_FRAME)
    return;
  aliasing->slot_count = function->slots.count;
  aliasing->value_count = function->value_id_limit;
  aliasing->slot_uses = XCNEWVEC (unsigned char, aliasing->slot_count);
  aliasing->origins = XCNEWVEC (struct wo_slot *, aliasing->value_count);
  spread_origins (aliasing);
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (user, block)
      classify_uses (aliasing, user);
}

void
wo_free_aliasing (struct wo_aliasing *aliasing)
{
  free (aliasing->slot_uses);
  free (aliasing->origins);
}
