/* Turning a partly redundant load that decides a branch into a phi, so that
   the edges on which it is known can be threaded.

     a: store p, 0    b: ...              a: store p, 0    b: x = load p
           \          /            =>           \          /
         join: x = load p                   join: phi (0, x)  */

#include "passes/join-loads.h"
#include "passes/threader.h"

#define DEPTH_LIMIT 4
/* How far into its block the load may be.  */
#define DISTANCE_LIMIT 12

/* A load in BLOCK that VALUE tests against constants, or null.  */

static struct wo_value *
load_under (struct wo_value *value, const struct wo_block *block,
            unsigned depth)
{
  if (value->block != block)
    return NULL;
  if (value->opcode == WO_LOAD)
    return value->flags & WO_VOLATILE ? NULL : value;
  if (!depth || !wo_has (value, WO_COMPUTES))
    return NULL;
  struct wo_value *load = load_under (wo_operand (value, 0), block, depth - 1);
  if (value->operand_count == 1 || wo_operand (value, 1)->opcode == WO_CONST)
    return load;
  /* One of two conditions may decide both.  */
  if (wo_operand (value, 1)->type != WO_BOOL)
    return NULL;
  return load ? load : load_under (wo_operand (value, 1), block, depth - 1);
}

static struct wo_value *
tested_load (const struct wo_block *block)
{
  if (block->last->opcode != WO_BRANCH && block->last->opcode != WO_SWITCH)
    return NULL;
  return load_under (wo_operand (block->last, 0), block, DEPTH_LIMIT);
}

/* Whether every run of LOAD's block gets to it, with its bytes unchanged.  */

static bool
could_come_first (struct wo_memory_ssa *ssa, const struct wo_value *load)
{
  struct wo_place place = wo_place_of (load);
  unsigned distance = 0;
  for (const struct wo_value *value = load->prev;
       value && value->opcode != WO_PHI; value = value->prev)
    if (++distance > DISTANCE_LIMIT || wo_has (value, WO_HAS_EFFECT)
        || value->flags & WO_VOLATILE
        || wo_may_clobber (&ssa->aliasing, value, &place)
        || (wo_trap_matters (load)
            && !wo_may_reorder (&ssa->aliasing, value, load)))
      return false;
  return true;
}

static bool
may_decide (const struct wo_load_join *join)
{
  for (unsigned i = 0; i < join->block->predecessors.count; i++)
    {
      const struct wo_value *supplier = join->suppliers[i];
      if (supplier
          && (supplier->opcode == WO_LOAD
                  ? tested_load (supplier->block) == supplier
                  : wo_operand (supplier, 1)->opcode == WO_CONST))
        return true;
    }
  return false;
}

/* An earlier join may have replaced a load that this one counts on.  */

static bool
is_intact (const struct wo_load_join *join)
{
  for (unsigned i = 0; i < join->block->predecessors.count; i++)
    if ((join->suppliers[i] && !join->suppliers[i]->block)
        || (join->addresses[i]->opcode == WO_LOAD
            && !join->addresses[i]->block))
      return false;
  return true;
}

bool
wo_expose_deciding_loads (struct wo_threader *threader)
{
  struct wo_memory_ssa *ssa = threader->function->memory_ssa;
  WO_VEC (struct wo_load_join) joins = { 0 };
  WO_FOR_BLOCKS (block, threader->function)
    {
      struct wo_value *load = tested_load (block);
      struct wo_load_join join;
      if (load && block->predecessors.count > 1
          && wo_is_nearly_cheap (threader, block)
          && could_come_first (ssa, load)
          && wo_plan_load_join (ssa, load, block, &join)
          && join.missing_count <= 1 && may_decide (&join))
        WO_PUSH (joins, join);
    }
  for (unsigned i = 0; i < joins.count; i++)
    if (is_intact (&joins.items[i]))
      {
        wo_remark (threader->options, joins.items[i].load->location, true,
                   "made a phi of a load that decides a branch");
        wo_join_load (&joins.items[i]);
      }
  bool changed = joins.count > 0;
  WO_FREE (joins);
  return changed;
}
