/* Dominators and natural loops of a directed graph whose nodes are numbers.
   The graph of blocks and the WebAssembly writer's graph of code share them.
 */

#ifndef WO_DIGRAPH_H
#define WO_DIGRAPH_H

#include "support/containers.h"

#define WO_NO_NODE (~0u)

struct wo_arc
{
  unsigned from, to;
};

/* The neighbours of node N are NODES[START[N]] up to NODES[START[N + 1]].  */
struct wo_adjacency
{
  unsigned *start, *nodes;
};

#define WO_FOR_NEIGHBOURS(other, adjacency, node)                             \
  for (unsigned other##_at = (adjacency).start[node], other;                  \
       other##_at < (adjacency).start[(node) + 1]                             \
       && (other = (adjacency).nodes[other##_at], true);                      \
       other##_at++)

struct wo_digraph
{
  unsigned node_count;
  struct wo_adjacency successors, predecessors;

  /* After wo_digraph_dominators.  ORDER lists the reached nodes in reverse
     postorder and RANK is its inverse.  ENTRY and EXIT number the dominator
     tree depth first from 1.  A node that is not reached has WO_NO_NODE for
     rank and dominator, and 0 for entry.  */
  unsigned reached_count;
  unsigned *order, *rank, *dominator, *entry, *exit;

  /* After wo_digraph_loops: the header of the innermost loop around a node,
     which for a header is itself; and for a header, that of the loop around
     its own.  WO_NO_NODE for none.  */
  unsigned *loop_header, *outer_header;
};

void wo_digraph_init (struct wo_digraph *graph, unsigned node_count,
                      const struct wo_arc *arcs, unsigned arc_count);
void wo_digraph_free (struct wo_digraph *graph);
void wo_digraph_dominators (struct wo_digraph *graph, unsigned root);
void wo_digraph_loops (struct wo_digraph *graph);

static inline bool
wo_digraph_dominates (const struct wo_digraph *graph, unsigned a, unsigned b)
{
  return graph->entry[a] <= graph->entry[b]
         && graph->exit[b] <= graph->exit[a];
}

/* Let values flow along ARCS from node 0.  Return, in an array to free, each
   node's source: the furthest node, other than 0, that all its values pass
   through.  A node that is its own source is where values arise or meet.  One
   that none reaches has WO_NO_NODE.  */
unsigned *wo_find_sources (unsigned node_count, const struct wo_arc *arcs,
                           unsigned arc_count);

/* The representative of NODE in the union-find forest PARENT.  */
unsigned wo_find_root (unsigned *parent, unsigned node);

#endif
