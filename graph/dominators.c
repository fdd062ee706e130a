/* The dominator tree and the loops of a function's blocks.  */

#include "graph/digraph.h"
#include "graph/graph.h"

/* Find the dominators of FUNCTION's CFG in GRAPH, whose nodes are block ids.
   Return the blocks by id.  */

static struct wo_block **
analyse (struct wo_function *function, struct wo_digraph *graph)
{
  struct wo_block **blocks
      = XCNEWVEC (struct wo_block *, function->block_id_limit);
  WO_VEC (struct wo_arc) arcs = { 0 };
  WO_FOR_BLOCKS (block, function)
    {
      blocks[block->id] = block;
      for (unsigned i = 0; i < block->successors.count; i++)
        WO_PUSH (arcs,
                 ((struct wo_arc){ block->id, wo_successor (block, i)->id }));
    }
  wo_digraph_init (graph, function->block_id_limit, arcs.items, arcs.count);
  WO_FREE (arcs);
  wo_digraph_dominators (graph, function->first_block->id);
  return blocks;
}

static void
record_dominators (struct wo_function *function,
                   const struct wo_digraph *graph, struct wo_block **blocks)
{
  WO_FOR_BLOCKS (block, function)
    {
      block->dominator = block->first_dominated = block->next_dominated = NULL;
      block->dominator_entry = graph->entry[block->id];
      block->dominator_exit = graph->exit[block->id];
    }
  /* Backwards, which leaves each block's children in reverse postorder.  */
  for (unsigned i = graph->reached_count; i-- > 1;)
    {
      struct wo_block *block = blocks[graph->order[i]];
      block->dominator = blocks[graph->dominator[block->id]];
      block->next_dominated = block->dominator->first_dominated;
      block->dominator->first_dominated = block;
    }
  function->analyses |= WO_DOMINATORS;
}

void
wo_compute_dominators (struct wo_function *function)
{
  if (function->analyses & WO_DOMINATORS)
    return;
  struct wo_digraph graph;
  struct wo_block **blocks = analyse (function, &graph);
  record_dominators (function, &graph, blocks);
  wo_digraph_free (&graph);
  free (blocks);
}

void
wo_compute_loops (struct wo_function *function)
{
  if (function->analyses & WO_LOOPS)
    {
      wo_compute_dominators (function);
      return;
    }
  struct wo_digraph graph;
  struct wo_block **blocks = analyse (function, &graph);
  record_dominators (function, &graph, blocks);
  wo_digraph_loops (&graph);

  WO_FOR_BLOCKS (block, function)
    block->loop = NULL;
  for (unsigned i = 0; i < graph.reached_count; i++)
    {
      struct wo_block *block = blocks[graph.order[i]];
      unsigned header = graph.loop_header[block->id];
      if (header == block->id)
        {
          unsigned outer = graph.outer_header[header];
          struct wo_loop *loop = wo_allocate (function, sizeof *loop);
          loop->header = block;
          loop->parent = outer == WO_NO_NODE ? NULL : blocks[outer]->loop;
          loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
          block->loop = loop;
        }
      else if (header != WO_NO_NODE)
        block->loop = blocks[header]->loop;
    }
  function->analyses |= WO_LOOPS;
  wo_digraph_free (&graph);
  free (blocks);
}

struct wo_block *
wo_next_in_dominator_tree (struct wo_block *block)
{
  if (block->first_dominated)
    return block->first_dominated;
  while (block && !block->next_dominated)
    block = block->dominator;
  return block ? block->next_dominated : NULL;
}

bool
wo_loop_contains (const struct wo_loop *loop, const struct wo_block *block)
{
  const struct wo_loop *inner = block->loop;
  while (inner && inner->depth > loop->depth)
    inner = inner->parent;
  return inner == loop;
}
