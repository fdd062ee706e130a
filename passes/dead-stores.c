/* Removing the stores, copies and fills whose bytes nothing reads before they
   are written again or their slot ends.  */

#include "graph/memory-ssa.h"
#include "passes/passes.h"
#include "graph/trail.h"

/* The accesses that the search from one store may visit.  */
#define STEP_LIMIT 96

static bool
is_plain_write (const struct wo_value *value)
{
  return wo_has (value, WO_HAS_MEMORY_REF) && wo_has (value, WO_WRITES)
         && !(value->flags & WO_VOLATILE);
}

static bool
overwrites (const struct wo_aliasing *aliasing, const struct wo_value *writer,
            const struct wo_place *place)
{
  if (writer->opcode != WO_SLOT_END
      && !(wo_has (writer, WO_HAS_MEMORY_REF) && wo_has (writer, WO_WRITES)))
    return false;
  struct wo_place written = wo_place_of (writer);
  if (writer->opcode == WO_SLOT_END)
    return written.slot
           == (place->is_within ? place->slot
                                : wo_private_slot (aliasing, place));
  return wo_place_covers (&written, place);
}

/* Follow the states that still hold what STORE wrote at PLACE.  */

static bool
may_be_read (struct wo_memory_ssa *ssa, const struct wo_value *store,
             const struct wo_place *place)
{
  struct wo_access *stack[STEP_LIMIT + 1] = { ssa->accesses.items[store->id] };
  unsigned depth = 1, steps = 0, mark = wo_new_mark (ssa);
  while (depth)
    WO_FOR_LIST (struct wo_link, link, stack[--depth]->users)
      {
        struct wo_access *user = link->user;
        if (++steps > STEP_LIMIT)
          return true;
        if (!user || user->mark == mark)
          continue;
        user->mark = mark;
        if (user->kind == WO_MEMORY_PHI
                ? !wo_place_is_fixed_at (place, user->block)
                : wo_may_read (&ssa->aliasing, user->instruction, place))
          return true;
        if (user->kind == WO_MEMORY_PHI
            || (user->kind == WO_MEMORY_DEF
                && !overwrites (&ssa->aliasing, user->instruction, place)))
          stack[depth++] = user;
      }
  return false;
}

/* In an exact function, any trap shows what has been stored.  So only a store
   to the very same bytes, with nothing to see in between, hides STORE.  */

static bool
is_hidden (const struct wo_aliasing *aliasing, const struct wo_value *store,
           const struct wo_place *place)
{
  unsigned steps = 0;
  for (const struct wo_value *next = store->next; next && steps++ < STEP_LIMIT;
       next = next->next)
    {
      if (next->opcode == WO_STORE && overwrites (aliasing, next, place))
        return next->memory.size == place->size && store->opcode == WO_STORE
               && wo_trap_matters (next) == wo_trap_matters (store);
      if (wo_trap_matters (next) || wo_has (next, WO_HAS_EFFECT)
          || wo_may_read (aliasing, next, place)
          || (wo_trap_matters (store) && wo_writes_memory (next)))
        return false;
    }
  return false;
}

static bool
is_dead (struct wo_memory_ssa *ssa, const struct wo_value *store)
{
  struct wo_place place = wo_place_of (store);
  if (store->block->function->exact)
    return is_hidden (&ssa->aliasing, store, &place);
  const struct wo_slot *slot = wo_private_slot (&ssa->aliasing, &place);
  return (slot && !(ssa->aliasing.slot_uses[slot->id] & WO_SLOT_IS_READ))
         || !may_be_read (ssa, store, &place);
}

bool
wo_dead_stores (struct wo_function *function,
                const struct wo_options *options ATTRIBUTE_UNUSED)
{
  if (!wo_may_hold (function, WO_WRITES))
    return false;
  bool changed = false;
  for (struct wo_block *block = function->first_block; block;
       block = wo_next_in_dominator_tree (block))
    WO_FOR_INSTRUCTIONS (value, block)
      if (is_plain_write (value) && is_dead (function->memory_ssa, value))
        {
          wo_lose_slot (function, wo_place_of (value).slot);
          wo_remove (value);
          changed = true;
        }
  return changed;
}
