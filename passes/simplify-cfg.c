/* Cleaning up the CFG: branches that go one way, blocks that nothing reaches,
   blocks that only jump, blocks that follow one another, and phis of one
   value.  */

#include "graph/builder.h"
#include "graph/evaluate.h"
#include "passes/passes.h"

/* A sweep handles any length of chain in the direction of control.  Further
   ones are for what that uncovers behind it.  */
#define SWEEP_LIMIT 4

static bool
remove_trivial_phis (struct wo_block *block)
{
  bool changed = false;
  WO_FOR_PHIS (phi, block)
    {
      struct wo_value *only = wo_only_phi_operand (phi);
      if (only != phi)
        {
          wo_replace (phi, only);
          changed = true;
        }
    }
  return changed;
}

static bool
is_dead_end (const struct wo_block *block)
{
  return block->first->opcode == WO_UNREACHABLE;
}

/* Whether edges A and B, of one block, are as good as one.  */

static bool
edges_agree (const struct wo_edge *a, const struct wo_edge *b)
{
  if (a->to != b->to)
    return false;
  WO_FOR_PHIS (phi, a->to)
    if (wo_operand (phi, a->predecessor_index)
        != wo_operand (phi, b->predecessor_index))
      return false;
  return true;
}

/* The one edge that BLOCK's branch or switch can take, or null.  */

static struct wo_edge *
only_edge (const struct wo_block *block)
{
  const struct wo_value *tested = wo_operand (block->last, 0);
  if (tested->opcode == WO_CONST && !tested->bits[1])
    return wo_taken_edge (block->last, tested->bits[0]);
  struct wo_edge *found = NULL;
  for (unsigned i = 0; i < block->successors.count; i++)
    {
      struct wo_edge *edge = block->successors.items[i];
      if (is_dead_end (edge->to))
        continue;
      if (found && !edges_agree (found, edge))
        return NULL;
      found = edge;
    }
  return found ? found : block->successors.items[0];
}

/* Send the cases that lead to a dead end, or where the default does, to the
   default.  A default that is a dead end stays, as it spares a range check. */

static bool
drop_needless_cases (struct wo_block *block)
{
  struct wo_value *terminator = block->last;
  struct wo_edge **edges = block->successors.items;
  unsigned count = block->successors.count, kept = 0;
  struct wo_edge **targets
      = XNEWVEC (struct wo_edge *, terminator->cases.count);
  bool *needed = XCNEWVEC (bool, count);
  for (unsigned i = 0; i < terminator->cases.count; i++)
    {
      struct wo_case item = terminator->cases.items[i];
      struct wo_edge *edge = edges[item.successor];
      if (is_dead_end (edge->to) || edges_agree (edge, edges[0]))
        continue;
      needed[item.successor] = true;
      targets[kept] = edge;
      terminator->cases.items[kept++] = item;
    }
  for (unsigned i = count; i-- > 1;)
    if (!needed[i])
      {
        edges[0]->probability += edges[i]->probability;
        wo_remove_edge (edges[i]);
      }
  for (unsigned i = 0; i < kept; i++)
    terminator->cases.items[i].successor = targets[i]->successor_index;
  bool changed
      = kept != terminator->cases.count || count != block->successors.count;
  terminator->cases.count = kept;
  free (needed);
  free (targets);
  return changed;
}

static bool
simplify_terminator (struct wo_block *block)
{
  enum wo_opcode opcode = block->last->opcode;
  if (opcode != WO_BRANCH && opcode != WO_SWITCH)
    return false;
  struct wo_edge *edge = only_edge (block);
  if (edge)
    wo_keep_only_edge (edge);
  return edge || (opcode == WO_SWITCH && drop_needless_cases (block));
}

static bool
absorb_successor (struct wo_block *block)
{
  if (block->last->opcode != WO_JUMP)
    return false;
  struct wo_block *next = wo_successor (block, 0);
  if (next == block || next->predecessors.count != 1)
    return false;
  wo_merge_blocks (block);
  return true;
}

static bool
simplify_block (struct wo_block *block)
{
  if (block->prev && !block->predecessors.count)
    {
      wo_remove_block (block);
      return true;
    }
  bool changed = remove_trivial_phis (block);
  changed |= simplify_terminator (block);
  while (absorb_successor (block))
    {
      simplify_terminator (block);
      changed = true;
    }
  return changed;
}

/* Whether the edges to BLOCK, which only jumps to a block with phis, may go
   there themselves.  Each would need the copies that those phis stand for, so
   that is for a lone edge from a branch that has no other edge there.  */

static bool
may_bypass_to_phis (const struct wo_block *block)
{
  const struct wo_edge *edge = block->predecessors.items[0];
  return block->predecessors.count == 1
         && edge->from->last->opcode == WO_BRANCH
         && wo_successor (edge->from, !edge->successor_index)
                != wo_successor (block, 0);
}

static bool
bypass_if_empty (struct wo_block *block)
{
  if (block->first->opcode != WO_JUMP || !block->predecessors.count
      || wo_predecessor (block, 0)->last->opcode == WO_INVOKE)
    return false;
  struct wo_edge *onward = block->successors.items[0];
  struct wo_block *target = onward->to;
  if (target == block
      || (target->first->opcode == WO_PHI && !may_bypass_to_phis (block)))
    return false;
  while (block->predecessors.count)
    {
      struct wo_edge *edge = WO_LAST (block->predecessors);
      wo_redirect_edge (edge, target);
      WO_FOR_PHIS (phi, target)
        wo_set_operand (phi, edge->predecessor_index,
                        wo_operand (phi, onward->predecessor_index));
    }
  wo_remove_block (block);
  return true;
}

static bool
sweep (struct wo_function *function)
{
  bool changed = wo_remove_unreachable_blocks (function);
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (function, &count);
  for (unsigned i = 0; i < count; i++)
    if (order[i]->function)
      changed |= simplify_block (order[i]);
  /* Backwards, so that an edge passes a chain of empty blocks in one step.  */
  for (unsigned i = count; i-- > 0;)
    if (order[i]->function)
      changed |= bypass_if_empty (order[i]);
  free (order);
  return changed;
}

bool
wo_simplify_cfg (struct wo_function *function,
                 const struct wo_options *options ATTRIBUTE_UNUSED)
{
  for (unsigned i = 0; i < SWEEP_LIMIT; i++)
    if (!sweep (function))
      return i > 0;
  wo_remove_unreachable_blocks (function);
  return true;
}
