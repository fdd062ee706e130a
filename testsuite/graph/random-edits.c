/* Editing a function at random, to exercise the updaters.  */

#include "graph/builder.h"
#include "graph/clone.h"
#include "testsuite/graph/random.h"

static struct wo_block *
random_block (struct wo_function *function, uint64_t *state)
{
  struct wo_block *chosen = NULL;
  unsigned seen = 0;
  WO_FOR_BLOCKS (block, function)
    if (!random_below (state, ++seen))
      chosen = block;
  return chosen;
}

/* An instruction before which another may be put.  */

static struct wo_value *
random_position (struct wo_block *block, uint64_t *state)
{
  struct wo_value *chosen = NULL;
  unsigned seen = 0;
  WO_FOR_LIST (struct wo_value, value, wo_first_ordinary (block))
    if (!random_below (state, ++seen))
      chosen = value;
  return chosen;
}

static void
insert_access (struct wo_value *position, bool stores)
{
  struct wo_builder builder = wo_builder_before (position);
  struct wo_value *address = wo_param (builder.function, 3);
  if (stores)
    wo_build_store (&builder, address, address, 4, 4);
  else
    wo_build_load (&builder, WO_I32, address, 4, 4);
}

/* Cut VALUE's ties to other instructions, so that it may go anywhere.  */

static void
isolate (struct wo_value *value)
{
  struct wo_function *function = value->block->function;
  if (value->uses)
    wo_replace_uses (value, wo_undef (function, value->type));
  for (unsigned i = 0; i < value->operand_count; i++)
    if (wo_operand (value, i)->block)
      wo_set_operand (value, i,
                      wo_undef (function, wo_operand (value, i)->type));
}

static void
remove_accesses (struct wo_block *block)
{
  WO_FOR_INSTRUCTIONS (value, block)
    if (value->next && wo_has (value, WO_READS | WO_WRITES))
      {
        isolate (value);
        wo_remove (value);
      }
}

static void
move (struct wo_value *value, struct wo_value *position)
{
  if (!value->next || value == position)
    return;
  isolate (value);
  wo_unlink (value);
  wo_insert (value, position->block, position);
}

/* A new edge may take dominance away from any value, so none is left in use
   across blocks.  */

static void
add_edge (struct wo_block *from, struct wo_block *to)
{
  struct wo_function *function = from->function;
  if (from->last->opcode != WO_JUMP || !wo_can_clone (to))
    return;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      isolate (value);
  wo_remove (from->last);
  struct wo_builder builder = wo_builder_at_end (from);
  wo_build_unary (&builder, WO_BRANCH, wo_undef (function, WO_BOOL));
  struct wo_edge *edge = wo_add_edge (from, to, 0);
  WO_FOR_PHIS (phi, to)
    wo_set_operand (phi, edge->predecessor_index,
                    wo_undef (function, phi->type));
}

static void
clone_for (struct wo_edge *edge)
{
  struct wo_cloner cloner = { 0 };
  if (edge->from != edge->to && wo_can_clone (edge->to))
    wo_clone_block (&cloner, &edge, 1, NULL);
  wo_free_cloner (&cloner);
}

static const char *
edit_edge (struct wo_block *block, uint64_t *state)
{
  if (!block->successors.count || block->last->opcode == WO_INVOKE)
    return "no edit";
  struct wo_edge *edge
      = block->successors.items[random_below (state, block->successors.count)];
  switch (random_below (state, 5))
    {
    case 0:
      wo_split_edge (edge);
      return "splitting an edge";
    case 1:
      wo_keep_only_edge (edge);
      return "removing edges";
    case 2:
      clone_for (edge);
      return "cloning a block";
    case 3:
      if (block->last->opcode == WO_JUMP && edge->to != block
          && edge->to->predecessors.count == 1)
        wo_merge_blocks (block);
      return "merging blocks";
    default:
      add_edge (block, random_block (block->function, state));
      return "adding an edge";
    }
}

const char *
random_edit (struct wo_function *function, uint64_t *state)
{
  struct wo_block *block = random_block (function, state);
  struct wo_value *position = random_position (block, state);
  struct wo_builder builder = wo_builder_at_end (block);
  switch (random_below (state, 10))
    {
    case 0:
      insert_access (position, random_below (state, 2));
      return "inserting an access";
    case 1 ... 2:
      remove_accesses (block);
      return "removing accesses";
    case 3:
      move (position, random_position (block, state));
      return "moving within a block";
    case 4:
      move (position, random_position (random_block (function, state), state));
      return "moving between blocks";
    case 5:
      wo_build_jump (&builder, wo_split_block (position));
      return "splitting a block";
    default:
      return edit_edge (block, state);
    }
}
