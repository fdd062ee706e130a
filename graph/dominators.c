/* The dominator tree and the loops of a function's blocks.  */

#include "graph/digraph.h"
#include "graph/graph.h"

void
wo_find_dominators (const struct wo_function *function,
                    struct wo_digraph *graph)
{
  WO_VEC (struct wo_arc) arcs = { 0 };
  WO_FOR_BLOCKS (block, function)
    for (unsigned i = 0; i < block->successors.count; i++)
      WO_PUSH (arcs,
               ((struct wo_arc){ block->id, wo_successor (block, i)->id }));
  wo_digraph_init (graph, function->block_id_limit, arcs.items, arcs.count);
  WO_FREE (arcs);
  wo_digraph_dominators (graph, function->first_block->id);
}

/* The same, and return the blocks by id.  */

static struct wo_block **
analyse (struct wo_function *function, struct wo_digraph *graph)
{
  struct wo_block **blocks
      = XCNEWVEC (struct wo_block *, function->block_id_limit);
  WO_FOR_BLOCKS (block, function)
    blocks[block->id] = block;
  wo_find_dominators (function, graph);
  return blocks;
}

/* BLOCKS, by node, have no children yet.  */

static void
link_tree (const struct wo_digraph *graph, struct wo_block **blocks)
{
  /* Backwards, which leaves each block's children in reverse postorder.  */
  for (unsigned i = graph->reached_count; i-- > 1;)
    {
      struct wo_block *block = blocks[graph->order[i]];
      block->dominator = blocks[graph->dominator[graph->order[i]]];
      block->next_dominated = block->dominator->first_dominated;
      block->dominator->first_dominated = block;
    }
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
  link_tree (graph, blocks);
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
wo_watch_dominators (struct wo_function *function)
{
  wo_remove_unreachable_blocks (function);
  wo_compute_dominators (function);
  function->edited_blocks = XCNEW (struct wo_edited_blocks);
}

/* The deepest block that is still there and dominated every edited one.  No
   block outside its subtree has gained or lost a dominator.  A block made
   since has no tree numbers.  */

static struct wo_block *
root_of_edits (const struct wo_edited_blocks *edited)
{
  struct wo_block *root = NULL;
  for (unsigned i = 0; i < edited->count; i++)
    {
      struct wo_block *block = edited->items[i];
      if (!block->dominator_entry)
        continue;
      root = root ? root : block;
      while (!root->function || !wo_dominates (root, block))
        root = root->dominator;
    }
  return root;
}

static void
rebuild_subtree (struct wo_block *root)
{
  WO_VEC (struct wo_block *) blocks = { 0 };
  WO_VEC (struct wo_arc) arcs = { 0 };
  /* By id: 1 more than the block's place in BLOCKS.  */
  unsigned *nodes = XCNEWVEC (unsigned, root->function->block_id_limit);
  WO_PUSH (blocks, root);
  nodes[root->id] = 1;
  for (unsigned from = 0; from < blocks.count; from++)
    for (unsigned i = 0; i < blocks.items[from]->successors.count; i++)
      {
        struct wo_block *to = wo_successor (blocks.items[from], i);
        if (to->dominator_entry && !wo_dominates (root, to))
          continue;
        if (!nodes[to->id])
          {
            WO_PUSH (blocks, to);
            nodes[to->id] = blocks.count;
          }
        WO_PUSH (arcs, ((struct wo_arc){ from, nodes[to->id] - 1 }));
      }

  struct wo_digraph graph;
  wo_digraph_init (&graph, blocks.count, arcs.items, arcs.count);
  wo_digraph_dominators (&graph, 0);
  for (unsigned i = 0; i < blocks.count; i++)
    blocks.items[i]->first_dominated = NULL;
  link_tree (&graph, blocks.items);
  wo_digraph_free (&graph);
  free (nodes);
  WO_FREE (arcs);
  WO_FREE (blocks);
}

static void
renumber_tree (struct wo_block *block)
{
  for (unsigned number = 1; block; number++)
    {
      block->dominator_entry = block->dominator_exit = number;
      if (!block->first_dominated)
        for (struct wo_block *done = block;
             !done->next_dominated && done->dominator; done = done->dominator)
          done->dominator->dominator_exit = number;
      block = wo_next_in_dominator_tree (block);
    }
}

void
wo_update_dominators (struct wo_function *function)
{
  struct wo_edited_blocks *edited = function->edited_blocks;
  if (edited->count)
    wo_remove_unreachable_blocks (function);
  struct wo_block *root = root_of_edits (edited);
  if (root)
    {
      rebuild_subtree (root);
      renumber_tree (function->first_block);
    }
  WO_FREE (*edited);
  free (edited);
  function->edited_blocks = NULL;
  function->analyses |= WO_DOMINATORS;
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
