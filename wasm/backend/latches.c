/* Give handlers their own copy of a loop's latch.  A handler that rejoins its
   loop lies between the try and the latch, and each round would jump over it.
   With a copy, the round goes back from inside the try.  */

#include "wasm/backend/code.h"

/* In instructions.  */
#define LONGEST_LATCH 32

/* By node, in an array to free: whether it is reached with no unwinding.  */

static bool *
find_ordinary (const struct wasm_function *function)
{
  bool *ordinary = XCNEWVEC (bool, function->nodes.count);
  WO_VEC (unsigned) work = { 0 };
  WO_PUSH (work, 0);
  while (work.count)
    {
      unsigned index = WO_POP (work);
      const struct wasm_node *node = &function->nodes.items[index];
      unsigned ways = node->kind == NODE_INVOKE ? 1 : node->successors.count;
      for (unsigned i = 0; !ordinary[index] && i < ways; i++)
        WO_PUSH (work, node->successors.items[i]);
      ordinary[index] = true;
    }
  WO_FREE (work);
  return ordinary;
}

static bool
is_short_latch (const struct wasm_function *function,
                const struct wo_digraph *graph, unsigned index)
{
  const struct wasm_node *node = &function->nodes.items[index];
  unsigned header = graph->loop_header[index];
  if (header == index || node->code.count > LONGEST_LATCH
      || (node->kind != NODE_JUMP && node->kind != NODE_BRANCH))
    return false;
  return node->successors.items[0] == header
         || WO_LAST (node->successors) == header;
}

void
wo_split_latches (struct wasm_function *function)
{
  if (!function->graph->caught_tags || !wo_wants_speed (function))
    return;
  struct wo_digraph graph;
  wo_analyse_nodes (function, &graph);
  wo_digraph_loops (&graph);
  bool *ordinary = find_ordinary (function);
  unsigned *copies = XCNEWVEC (unsigned, graph.node_count);
  for (unsigned i = 0; i < graph.reached_count; i++)
    {
      unsigned from = graph.order[i];
      for (unsigned k = 0;
           !ordinary[from] && k < function->nodes.items[from].successors.count;
           k++)
        {
          unsigned to = function->nodes.items[from].successors.items[k];
          if (!ordinary[to] || !is_short_latch (function, &graph, to))
            continue;
          if (!copies[to])
            copies[to] = wo_copy_node (function, to);
          function->nodes.items[from].successors.items[k] = copies[to];
        }
    }
  free (copies);
  free (ordinary);
  wo_digraph_free (&graph);
}
