/* Walking MemorySSA back to the access that really clobbers a place.  */

#include "graph/memory-ssa.h"

/* The states that one question may visit.  When they run out, the answer is
   the state reached, which is safe.  */
#define STEP_LIMIT 96

struct walk
{
  struct wo_memory_ssa *ssa;
  const struct wo_place *place;
  unsigned steps_left;
};

bool
wo_place_is_fixed_at (const struct wo_place *place,
                      const struct wo_block *block)
{
  const struct wo_block *home = place->index ? place->index->block : NULL;
  if (home && place->index->opcode == WO_INVOKE)
    home = wo_successor (home, 0);
  return !home || (home != block && wo_dominates (home, block));
}

static bool
stops_at (struct walk *walk, const struct wo_access *def)
{
  if (!walk->steps_left)
    return true;
  walk->steps_left--;
  return wo_may_clobber (&walk->ssa->aliasing, def->instruction, walk->place);
}

/* Whether no path from the state ABOVE to PHI clobbers the place.  Every path
   to PHI comes through ABOVE; those round a loop come through PHI again.  */

static bool
is_clear_between (struct walk *walk, struct wo_access *above,
                  struct wo_access *phi)
{
  struct wo_access *stack[STEP_LIMIT + 1] = { phi };
  unsigned depth = 1, mark = wo_new_mark (walk->ssa);
  above->mark = phi->mark = mark;
  while (depth)
    {
      const struct wo_access *access = stack[--depth];
      for (unsigned i = 0; i < access->operand_count; i++)
        {
          struct wo_access *state = access->operands[i].state;
          if (!walk->steps_left--)
            return false;
          if (state->mark == mark)
            continue;
          if (state->kind == WO_MEMORY_DEF
              && wo_may_clobber (&walk->ssa->aliasing, state->instruction,
                                 walk->place))
            return false;
          state->mark = mark;
          stack[depth++] = state;
        }
    }
  return true;
}

struct wo_access *
wo_find_clobber (struct wo_memory_ssa *ssa, struct wo_access *state,
                 const struct wo_place *place)
{
  struct walk walk = { ssa, place, STEP_LIMIT };
  for (;;)
    if (state->kind == WO_MEMORY_PHI)
      {
        struct wo_access *above
            = wo_state_on_exit (ssa, state->block->dominator);
        if (!wo_place_is_fixed_at (place, state->block)
            || !is_clear_between (&walk, above, state))
          return state;
        state = above;
      }
    else if (state->kind == WO_MEMORY_DEF && !stops_at (&walk, state))
      state = wo_state_before (state);
    else
      return state;
}

struct wo_access *
wo_clobber_of (struct wo_memory_ssa *ssa, const struct wo_value *load)
{
  struct wo_access *access = wo_access_of (ssa, load);
  if (access->generation != ssa->generation)
    {
      struct wo_place place = wo_place_of (load);
      access->clobber
          = wo_find_clobber (ssa, wo_state_before (access), &place);
      access->generation = ssa->generation;
    }
  return access->clobber;
}
