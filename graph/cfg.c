/* Editing blocks and edges, with phis kept in step.  */

#include "graph/builder.h"
#include "graph/memory-ssa.h"

/* Tell the analyses that EDGE has come, or is about to go.  */

static void
note_edge (const struct wo_edge *edge)
{
  struct wo_function *function = edge->to->function;
  function->analyses = 0;
  function->order.count = 0;
  if (function->memory_ssa)
    wo_memory_note_edge (edge);
  if (function->edited_blocks)
    {
      WO_PUSH (*function->edited_blocks, edge->from);
      WO_PUSH (*function->edited_blocks, edge->to);
    }
}

struct wo_block *
wo_new_block (struct wo_function *function, struct wo_block *after)
{
  struct wo_block *block = wo_allocate (function, sizeof *block);
  block->id = function->block_id_limit++;
  block->function = function;
  function->order.count = 0;
  block->frequency = after ? after->frequency : 1;
  block->prev = after ? after : function->last_block;
  block->next = after ? after->next : NULL;
  *(block->prev ? &block->prev->next : &function->first_block) = block;
  *(block->next ? &block->next->prev : &function->last_block) = block;
  return block;
}

/* Add EDGE to LIST and return its index.  */

static unsigned
append_edge (struct wo_function *function, struct wo_edge_list *list,
             struct wo_edge *edge)
{
  if (list->count == list->capacity)
    {
      list->capacity = list->capacity ? 2 * list->capacity : 2;
      struct wo_edge **items
          = wo_allocate (function, list->capacity * sizeof (struct wo_edge *));
      for (unsigned i = 0; i < list->count; i++)
        items[i] = list->items[i];
      list->items = items;
    }
  list->items[list->count] = edge;
  return list->count++;
}

static void
attach_target (struct wo_edge *edge, struct wo_block *to)
{
  edge->to = to;
  note_edge (edge);
  edge->predecessor_index
      = append_edge (to->function, &to->predecessors, edge);
  WO_FOR_PHIS (phi, to)
    wo_resize_operands (to->function, phi, to->predecessors.count);
}

static void
detach_target (struct wo_edge *edge)
{
  struct wo_block *to = edge->to;
  unsigned index = edge->predecessor_index;
  struct wo_edge *moved = WO_POP (to->predecessors);
  to->predecessors.items[index] = moved;
  moved->predecessor_index = index;
  WO_FOR_PHIS (phi, to)
    {
      wo_set_operand (phi, index, wo_operand (phi, to->predecessors.count));
      wo_resize_operands (to->function, phi, to->predecessors.count);
    }
  note_edge (edge);
}

struct wo_edge *
wo_add_edge (struct wo_block *from, struct wo_block *to, float probability)
{
  struct wo_edge *edge = wo_allocate (from->function, sizeof *edge);
  edge->from = from;
  edge->probability = probability;
  edge->successor_index
      = append_edge (from->function, &from->successors, edge);
  attach_target (edge, to);
  return edge;
}

void
wo_redirect_edge (struct wo_edge *edge, struct wo_block *to)
{
  detach_target (edge);
  attach_target (edge, to);
}

void
wo_remove_edge (struct wo_edge *edge)
{
  detach_target (edge);
  struct wo_edge *moved = WO_POP (edge->from->successors);
  edge->from->successors.items[edge->successor_index] = moved;
  moved->successor_index = edge->successor_index;
}

void
wo_keep_only_edge (struct wo_edge *edge)
{
  struct wo_block *block = edge->from;
  for (unsigned i = block->successors.count; i-- > 0;)
    if (block->successors.items[i] != edge)
      wo_remove_edge (block->successors.items[i]);
  edge->probability = 1;
  struct wo_value *old = block->last;
  struct wo_builder builder = wo_builder_before (old);
  wo_build (&builder, WO_JUMP, WO_VOID, NULL, NULL, NULL);
  wo_remove (old);
}

struct wo_block *
wo_split_edge (struct wo_edge *edge)
{
  struct wo_function *function = edge->from->function;
  struct wo_block *middle = wo_new_block (function, edge->from);
  middle->frequency = edge->from->frequency * edge->probability;

  /* The onward edge takes EDGE's place, so that the phis need no change.  */
  struct wo_edge *onward = wo_allocate (function, sizeof *onward);
  *onward
      = (struct wo_edge){ middle, edge->to, 0, edge->predecessor_index, 1 };
  edge->to->predecessors.items[edge->predecessor_index] = onward;
  append_edge (function, &middle->successors, onward);
  note_edge (onward);
  attach_target (edge, middle);

  struct wo_builder builder = wo_builder_at_end (middle);
  wo_build (&builder, WO_JUMP, WO_VOID, NULL, NULL, NULL);
  return middle;
}

/* Move FIRST, all after it, and its block's successors to the end of TO, which
   has no successor.  */

static void
move_tail (struct wo_value *first, struct wo_block *to)
{
  struct wo_block *from = first->block;
  WO_FOR_LIST (struct wo_value, value, first)
    {
      wo_unlink (value);
      wo_insert (value, to, NULL);
    }
  to->successors = from->successors;
  from->successors = (struct wo_edge_list){ 0 };
  for (unsigned i = 0; i < to->successors.count; i++)
    {
      note_edge (to->successors.items[i]);
      to->successors.items[i]->from = to;
      note_edge (to->successors.items[i]);
    }
  to->function->analyses = 0;
}

struct wo_block *
wo_split_block (struct wo_value *first)
{
  struct wo_block *tail = wo_new_block (first->block->function, first->block);
  move_tail (first, tail);
  return tail;
}

void
wo_merge_blocks (struct wo_block *block)
{
  struct wo_block *tail = wo_successor (block, 0);
  WO_FOR_PHIS (phi, tail)
    wo_replace (phi, wo_only_phi_operand (phi));
  wo_remove_edge (block->successors.items[0]);
  wo_remove (block->last);
  move_tail (tail->first, block);
  wo_remove_block (tail);
}

void
wo_swap_successors (struct wo_block *block)
{
  struct wo_edge **edges = block->successors.items, *first = edges[0];
  edges[0] = edges[1];
  edges[1] = first;
  edges[0]->successor_index = 0;
  edges[1]->successor_index = 1;
  block->function->order.count = 0;
}

void
wo_remove_block (struct wo_block *block)
{
  struct wo_function *function = block->function;
  while (block->successors.count)
    wo_remove_edge (WO_LAST (block->successors));
  while (block->predecessors.count)
    wo_remove_edge (WO_LAST (block->predecessors));
  while (block->last)
    {
      struct wo_value *value = block->last;
      wo_remove (value);
      if (value->uses)
        wo_replace_uses (value, wo_undef (function, value->type));
    }
  if (function->memory_ssa)
    wo_memory_note_block_removal (block);
  *(block->prev ? &block->prev->next : &function->first_block) = block->next;
  *(block->next ? &block->next->prev : &function->last_block) = block->prev;
  block->function = NULL;
}

/* Make FUNCTION's order current.  The search runs on a compact copy of the
   edges: on the blocks themselves, each step would wait for memory.  */

static void
find_order (struct wo_function *function)
{
  if (function->order.count)
    return;
  struct visit
  {
    struct wo_block *block;
    unsigned first, end; /* In TARGETS, the successors still to be tried.  */
  };
  struct visit *visits = XNEWVEC (struct visit, function->block_id_limit);
  WO_VEC (unsigned) targets = { 0 };
  WO_FOR_BLOCKS (block, function)
    {
      visits[block->id]
          = (struct visit){ block, targets.count,
                            targets.count + block->successors.count };
      for (unsigned i = 0; i < block->successors.count; i++)
        WO_PUSH (targets, wo_successor (block, i)->id);
    }

  struct visit *stack = XNEWVEC (struct visit, function->block_id_limit);
  bool *seen = XCNEWVEC (bool, function->block_id_limit);
  unsigned next = function->first_block->id, depth = 0;
  do
    {
      if (!seen[next])
        stack[depth++] = visits[next];
      seen[next] = true;
      while (depth && stack[depth - 1].end == stack[depth - 1].first)
        WO_PUSH (function->order, stack[--depth].block);
      /* Last successor first, so that the first comes first in the order.  */
      if (depth)
        next = targets.items[--stack[depth - 1].end];
    }
  while (depth);
  free (seen);
  free (stack);
  WO_FREE (targets);
  free (visits);
  function->all_reached = false;
}

bool
wo_remove_unreachable_blocks (struct wo_function *function)
{
  find_order (function);
  if (function->all_reached)
    return false;
  unsigned count = function->order.count;
  bool *reached = XCNEWVEC (bool, function->block_id_limit);
  for (unsigned i = 0; i < count; i++)
    reached[function->order.items[i]->id] = true;
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    if (!reached[block->id])
      {
        wo_remove_block (block);
        changed = true;
      }
  free (reached);
  /* What went was no part of the order.  */
  function->order.count = count;
  function->all_reached = true;
  return changed;
}

struct wo_block **
wo_reverse_postorder (struct wo_function *function, unsigned *count)
{
  find_order (function);
  *count = function->order.count;
  struct wo_block **order = XNEWVEC (struct wo_block *, *count);
  for (unsigned i = 0; i < *count; i++)
    order[i] = function->order.items[*count - 1 - i];
  return order;
}
