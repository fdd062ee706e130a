/* Replacing a load below a join by a phi of what each edge already holds.  */

#include "passes/join-loads.h"

/* How many uses of an address are searched for an earlier load.  */
#define USE_LIMIT 24

static struct wo_value *
find_earlier_load (struct wo_memory_ssa *ssa, const struct wo_value *address,
                   const struct wo_place *place,
                   const struct wo_access *clobber,
                   const struct wo_block *from)
{
  unsigned tried = 0;
  for (const struct wo_use *use = address->uses; use && tried++ < USE_LIMIT;
       use = use->next)
    {
      struct wo_value *user = use->user;
      if (user->opcode == WO_LOAD && user != place->access
          && wo_access_of (ssa, user) && wo_dominates (user->block, from)
          && wo_supplies (user, place) && wo_clobber_of (ssa, user) == clobber)
        return user;
    }
  return NULL;
}

static struct wo_value *
find_supplier (struct wo_memory_ssa *ssa, const struct wo_value *load,
               struct wo_value *address, const struct wo_block *from)
{
  struct wo_place place = wo_place_at (load, address);
  const struct wo_access *clobber
      = wo_find_clobber (ssa, wo_state_on_exit (ssa, from), &place);
  if (clobber->kind == WO_MEMORY_DEF && clobber->instruction->opcode != WO_LOAD
      && wo_supplies (clobber->instruction, &place))
    return clobber->instruction;
  return find_earlier_load (ssa, address, &place, clobber, from);
}

bool
wo_plan_load_join (struct wo_memory_ssa *ssa, struct wo_value *load,
                   struct wo_block *block, struct wo_load_join *join)
{
  struct wo_value *address = wo_operand (load, 0);
  struct wo_place place = wo_place_of (load);
  bool is_phi = address->opcode == WO_PHI && address->block == block;
  if (block->predecessors.count > WO_JOIN_EDGE_LIMIT
      || (!is_phi && !wo_place_is_fixed_at (&place, block)))
    return false;
  *join = (struct wo_load_join){ .load = load, .block = block };
  for (unsigned i = 0; i < block->predecessors.count; i++)
    {
      struct wo_block *from = wo_predecessor (block, i);
      if (from->last->opcode == WO_INVOKE)
        return false;
      join->addresses[i] = is_phi ? wo_operand (address, i) : address;
      join->suppliers[i] = find_supplier (ssa, load, join->addresses[i], from);
      join->missing_count += !join->suppliers[i];
    }
  /* A copy of the load needs its address, not only the same sum.  */
  return !join->missing_count || is_phi || !address->block
         || (address->block != block && wo_dominates (address->block, block));
}

static struct wo_value *
value_on_edge (const struct wo_load_join *join, unsigned index)
{
  struct wo_edge *edge = join->block->predecessors.items[index];
  struct wo_block *from = edge->from;
  if (join->suppliers[index])
    {
      struct wo_builder builder = wo_builder_before (from->last);
      struct wo_place place = wo_place_at (join->load, join->addresses[index]);
      return wo_supplied_value (&builder, join->suppliers[index], &place);
    }
  if (from->successors.count > 1)
    from = wo_split_edge (edge);
  struct wo_value *copy = wo_clone_value (from->function, join->load);
  wo_set_operand (copy, 0, join->addresses[index]);
  wo_insert (copy, from, from->last);
  return copy;
}

void
wo_join_load (const struct wo_load_join *join)
{
  struct wo_value *phi = wo_new_phi (join->block, join->load->type);
  phi->location = join->load->location;
  for (unsigned i = 0; i < phi->operand_count; i++)
    wo_set_operand (phi, i, value_on_edge (join, i));
  wo_replace (join->load, phi);
}
