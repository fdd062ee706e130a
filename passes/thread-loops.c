/* Trying threads on a model of the CFG, to see whether loops keep one entry.

   A thread through a loop's header into its body may give a cycle a second
   entry, which WebAssembly can only express by copying the cycle or with a
   dispatch variable: the very switch that the thread was to avoid.  */

#include "passes/threader.h"

typedef WO_VEC (struct wo_arc) arc_list;

/* Add the copies that THREAD would make, as nodes from *NEXT on.  */

static void
add_copies (arc_list *arcs, const struct wo_thread *thread, unsigned *next)
{
  for (unsigned i = thread->path.length - 1; i > 0; i--)
    {
      const struct wo_edge_list *edges = &thread->blocks[i]->successors;
      unsigned copy = (*next)++;
      for (unsigned j = 0; j < edges->count; j++)
        {
          const struct wo_edge *edge = edges->items[j];
          unsigned to
              = edge == thread->path.edges[i - 1] ? *next : edge->to->id;
          WO_PUSH (*arcs, ((struct wo_arc){ copy, to }));
        }
    }
  WO_PUSH (*arcs, ((struct wo_arc){ (*next)++, thread->exit->to->id }));
}

static bool
is_reducible (const arc_list *arcs, unsigned node_count, unsigned root)
{
  struct wo_digraph graph;
  wo_digraph_init (&graph, node_count, arcs->items, arcs->count);
  wo_digraph_dominators (&graph, root);
  bool reducible = true;
  for (unsigned i = 0; reducible && i < arcs->count; i++)
    {
      struct wo_arc arc = arcs->items[i];
      reducible = !graph.entry[arc.from]
                  || graph.rank[arc.from] < graph.rank[arc.to]
                  || wo_digraph_dominates (&graph, arc.to, arc.from);
    }
  wo_digraph_free (&graph);
  return reducible;
}

bool
wo_stays_reducible (struct wo_threader *threader,
                    const struct wo_thread *threads, unsigned count)
{
  const struct wo_function *function = threader->function;
  unsigned node_count = function->block_id_limit;
  unsigned *first_arcs = XNEWVEC (unsigned, node_count);
  arc_list arcs = { 0 };
  WO_FOR_BLOCKS (block, function)
    {
      first_arcs[block->id] = arcs.count;
      for (unsigned i = 0; i < block->successors.count; i++)
        WO_PUSH (arcs,
                 ((struct wo_arc){ block->id, wo_successor (block, i)->id }));
    }
  for (unsigned i = 0, first_copy = 0; i < count; i++)
    {
      if (i == 0 || !wo_share_copies (&threads[i - 1], &threads[i]))
        {
          first_copy = node_count;
          add_copies (&arcs, &threads[i], &node_count);
        }
      const struct wo_edge *moved
          = threads[i].path.edges[threads[i].path.length - 1];
      arcs.items[first_arcs[moved->from->id] + moved->successor_index].to
          = first_copy;
    }
  threader->work_left -= arcs.count;
  bool reducible = is_reducible (&arcs, node_count, function->first_block->id);
  free (first_arcs);
  WO_FREE (arcs);
  return reducible;
}
