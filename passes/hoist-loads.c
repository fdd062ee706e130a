/* Moving a load out of a loop that changes neither its address nor its
   bytes.  */

#include "graph/memory-ssa.h"
#include "passes/passes.h"

/* Each hoisted value takes a register for the whole loop.  */
#define LOADS_PER_LOOP 4

struct hoist
{
  struct wo_value *load;
  struct wo_edge *entry;
};

/* The one edge that enters LOOP, if code can be put on it.  */

static struct wo_edge *
only_entry (const struct wo_loop *loop)
{
  const struct wo_edge_list *edges = &loop->header->predecessors;
  struct wo_edge *entry = NULL;
  for (unsigned i = 0; i < edges->count; i++)
    if (!wo_dominates (loop->header, edges->items[i]->from))
      {
        if (entry)
          return NULL;
        entry = edges->items[i];
      }
  return entry && !wo_is_unwind_edge (entry) ? entry : NULL;
}

/* Whether LOAD may run although the program would not have run it.  */

static bool
cannot_trap (const struct wo_value *load)
{
  struct wo_place place = wo_place_of (load);
  uint64_t size = place.slot     ? place.slot->size
                  : place.symbol ? place.symbol->size
                                 : 0;
  return !place.index && place.size <= size
         && place.offset <= size - place.size;
}

static bool
is_invariant (struct wo_memory_ssa *ssa, const struct wo_value *load)
{
  const struct wo_loop *loop = load->block->loop;
  const struct wo_block *home = wo_operand (load, 0)->block;
  if (home && wo_dominates (loop->header, home))
    return false;
  home = wo_clobber_of (ssa, load)->block;
  return !home || !wo_dominates (loop->header, home);
}

typedef WO_VEC (struct hoist) hoist_list;

/* By the id of a loop's header.  */
struct loop_plan
{
  struct wo_edge *entry;
  unsigned count;
};

static void
plan_block (struct wo_block *block, struct loop_plan *plan, hoist_list *hoists)
{
  /* Whether every entry to the loop gets this far.  */
  bool is_certain = block == block->loop->header;
  WO_FOR_INSTRUCTIONS (value, block)
    {
      if (wo_has (value, WO_HAS_EFFECT) || value->flags & WO_VOLATILE)
        is_certain = false;
      else if (value->opcode == WO_LOAD && !wo_trap_matters (value)
               && plan->count < LOADS_PER_LOOP
               && (is_certain || cannot_trap (value))
               && is_invariant (block->function->memory_ssa, value))
        {
          plan->count++;
          WO_PUSH (*hoists, ((struct hoist){ value, plan->entry }));
        }
    }
}

bool
wo_hoist_loads (struct wo_function *function,
                const struct wo_options *options ATTRIBUTE_UNUSED)
{
  if (function->optimize_size)
    return false;
  struct loop_plan *plans
      = XCNEWVEC (struct loop_plan, function->block_id_limit);
  hoist_list hoists = { 0 };
  for (struct wo_block *block = function->first_block; block;
       block = wo_next_in_dominator_tree (block))
    if (block->loop)
      {
        const struct wo_block *header = block->loop->header;
        struct loop_plan *plan = &plans[header->id];
        if (block == header)
          plan->entry = only_entry (block->loop);
        if (plan->entry && block->frequency >= header->frequency / 2)
          plan_block (block, plan, &hoists);
      }

  for (unsigned i = 0; i < hoists.count; i++)
    {
      struct hoist hoist = hoists.items[i];
      /* Once split, the edge leads to the block that was put on it.  */
      struct wo_block *before
          = hoist.entry->from->successors.count == 1 ? hoist.entry->from
            : hoist.entry->to->dominator_entry ? wo_split_edge (hoist.entry)
                                               : hoist.entry->to;
      wo_unlink (hoist.load);
      wo_insert (hoist.load, before, before->last);
    }
  bool changed = hoists.count > 0;
  WO_FREE (hoists);
  free (plans);
  return changed;
}
