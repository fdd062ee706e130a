/* Dominators and natural loops of a directed graph, without recursion and in
   close to linear time whatever its shape.  */

#include "graph/digraph.h"

static unsigned *
filled (unsigned count, unsigned value)
{
  unsigned *array = XNEWVEC (unsigned, count);
  for (unsigned i = 0; i < count; i++)
    array[i] = value;
  return array;
}

static struct wo_adjacency
make_adjacency (unsigned node_count, const struct wo_arc *arcs,
                unsigned arc_count, bool forward)
{
  struct wo_adjacency result
      = { filled (node_count + 1, 0), XNEWVEC (unsigned, arc_count) };
  for (unsigned i = 0; i < arc_count; i++)
    result.start[forward ? arcs[i].from : arcs[i].to]++;
  for (unsigned node = 0; node < node_count; node++)
    result.start[node + 1] += result.start[node];
  for (unsigned i = arc_count; i-- > 0;)
    result.nodes[--result.start[forward ? arcs[i].from : arcs[i].to]]
        = forward ? arcs[i].to : arcs[i].from;
  return result;
}

void
wo_digraph_init (struct wo_digraph *graph, unsigned node_count,
                 const struct wo_arc *arcs, unsigned arc_count)
{
  *graph = (struct wo_digraph){
    .node_count = node_count,
    .successors = make_adjacency (node_count, arcs, arc_count, true),
    .predecessors = make_adjacency (node_count, arcs, arc_count, false),
  };
}

void
wo_digraph_free (struct wo_digraph *graph)
{
  unsigned *arrays[] = {
    graph->successors.start,
    graph->successors.nodes,
    graph->predecessors.start,
    graph->predecessors.nodes,
    graph->order,
    graph->rank,
    graph->dominator,
    graph->entry,
    graph->exit,
    graph->loop_header,
    graph->outer_header,
  };
  for (unsigned i = 0; i < ARRAY_SIZE (arrays); i++)
    free (arrays[i]);
}

unsigned
wo_find_root (unsigned *parent, unsigned node)
{
  while (parent[node] != node)
    node = parent[node] = parent[parent[node]];
  return node;
}

/* The state of Lengauer and Tarjan's algorithm.  All but NUMBER are indexed
   by, and hold, depth-first preorder numbers.  */
struct search
{
  unsigned *number, *node, *parent;
  unsigned *semi, *ancestor, *best, *stack;
};

static void
search_depth_first (struct wo_digraph *graph, struct search *search,
                    unsigned root)
{
  const struct wo_adjacency *successors = &graph->successors;
  unsigned *tried = filled (graph->node_count, 0);
  unsigned seen = 1, done = 0, at = 0;
  search->number[root] = 0;
  search->node[0] = root;
  search->parent[0] = WO_NO_NODE;
  while (at != WO_NO_NODE)
    {
      unsigned node = search->node[at];
      unsigned end = successors->start[node + 1] - tried[at]++;
      if (end == successors->start[node])
        {
          search->stack[done++] = node;
          at = search->parent[at];
          continue;
        }
      unsigned next = successors->nodes[end - 1];
      if (search->number[next] == WO_NO_NODE)
        {
          search->number[next] = seen;
          search->node[seen] = next;
          search->parent[seen] = at;
          at = seen++;
        }
    }
  graph->reached_count = done;
  for (unsigned i = 0; i < done; i++)
    {
      graph->order[i] = search->stack[done - 1 - i];
      graph->rank[graph->order[i]] = i;
    }
  free (tried);
}

/* Among AT and its ancestors in the forest linked so far, the root left out,
   the one with the least semidominator.  Shortens the path on the way.  */

static unsigned
least_semidominator (struct search *search, unsigned at)
{
  unsigned *ancestor = search->ancestor, *best = search->best;
  unsigned depth = 0;
  for (unsigned up = at;
       ancestor[up] != WO_NO_NODE && ancestor[ancestor[up]] != WO_NO_NODE;
       up = ancestor[up])
    search->stack[depth++] = up;
  while (depth)
    {
      unsigned below = search->stack[--depth], above = ancestor[below];
      if (search->semi[best[above]] < search->semi[best[below]])
        best[below] = best[above];
      ancestor[below] = ancestor[above];
    }
  return best[at];
}

static void
find_dominators (struct wo_digraph *graph, struct search *search)
{
  unsigned count = graph->reached_count, *semi = search->semi;
  unsigned *bucket = filled (count, WO_NO_NODE), *next = filled (count, 0);
  unsigned *dominator = filled (count, 0);
  for (unsigned at = 0; at < count; at++)
    semi[at] = search->best[at] = at;

  for (unsigned at = count; at-- > 1;)
    {
      WO_FOR_NEIGHBOURS (from, graph->predecessors, search->node[at])
        if (search->number[from] != WO_NO_NODE)
          {
            unsigned least
                = semi[least_semidominator (search, search->number[from])];
            if (least < semi[at])
              semi[at] = least;
          }
      next[at] = bucket[semi[at]];
      bucket[semi[at]] = at;
      unsigned parent = search->ancestor[at] = search->parent[at];
      for (unsigned waiting = bucket[parent]; waiting != WO_NO_NODE;
           waiting = next[waiting])
        {
          unsigned least = least_semidominator (search, waiting);
          dominator[waiting] = semi[least] < semi[waiting] ? least : parent;
        }
      bucket[parent] = WO_NO_NODE;
    }

  for (unsigned at = 1; at < count; at++)
    {
      if (dominator[at] != semi[at])
        dominator[at] = dominator[dominator[at]];
      graph->dominator[search->node[at]] = search->node[dominator[at]];
    }
  free (bucket);
  free (next);
  free (dominator);
}

/* A node comes after its dominator in ORDER, so one pass backwards sizes the
   subtrees and one forwards places them.  */

static void
number_tree (struct wo_digraph *graph)
{
  unsigned *size = filled (graph->node_count, 1);
  for (unsigned i = graph->reached_count; i-- > 1;)
    size[graph->dominator[graph->order[i]]] += size[graph->order[i]];
  for (unsigned i = 0; i < graph->reached_count; i++)
    {
      unsigned node = graph->order[i];
      graph->entry[node] = 1;
      if (i > 0)
        {
          unsigned *taken = &graph->exit[graph->dominator[node]];
          graph->entry[node] += *taken;
          *taken += size[node];
        }
      graph->exit[node] = graph->entry[node];
    }
  free (size);
}

void
wo_digraph_dominators (struct wo_digraph *graph, unsigned root)
{
  unsigned count = graph->node_count;
  unsigned *storage = filled (7 * count, WO_NO_NODE);
  struct search search;
  unsigned **arrays[]
      = { &search.number,   &search.node, &search.parent, &search.semi,
          &search.ancestor, &search.best, &search.stack };
  for (size_t i = 0; i < ARRAY_SIZE (arrays); i++)
    *arrays[i] = storage + i * count;

  graph->order = filled (count, WO_NO_NODE);
  graph->rank = filled (count, WO_NO_NODE);
  graph->dominator = filled (count, WO_NO_NODE);
  graph->entry = filled (count, 0);
  graph->exit = filled (count, 0);
  search_depth_first (graph, &search, root);
  find_dominators (graph, &search);
  number_tree (graph);
  free (storage);
}

/* Inner loops are found first, and each then stands for all its nodes.  */

void
wo_digraph_loops (struct wo_digraph *graph)
{
  graph->loop_header = filled (graph->node_count, WO_NO_NODE);
  graph->outer_header = filled (graph->node_count, WO_NO_NODE);
  unsigned *outermost = XNEWVEC (unsigned, graph->node_count);
  for (unsigned node = 0; node < graph->node_count; node++)
    outermost[node] = node;
  WO_VEC (unsigned) work = { 0 };

  for (unsigned i = graph->reached_count; i-- > 0;)
    {
      unsigned header = graph->order[i];
      WO_FOR_NEIGHBOURS (latch, graph->predecessors, header)
        if (wo_digraph_dominates (graph, header, latch))
          {
            graph->loop_header[header] = header;
            WO_PUSH (work, latch);
          }
      while (work.count)
        {
          unsigned node = wo_find_root (outermost, WO_POP (work));
          if (node == header)
            continue;
          outermost[node] = header;
          if (graph->loop_header[node] == node)
            graph->outer_header[node] = header;
          else
            graph->loop_header[node] = header;
          WO_FOR_NEIGHBOURS (from, graph->predecessors, node)
            if (graph->entry[from])
              WO_PUSH (work, from);
        }
    }
  WO_FREE (work);
  free (outermost);
}

unsigned *
wo_find_sources (unsigned node_count, const struct wo_arc *arcs,
                 unsigned arc_count)
{
  struct wo_digraph graph;
  wo_digraph_init (&graph, node_count, arcs, arc_count);
  wo_digraph_dominators (&graph, 0);
  unsigned *sources = filled (node_count, WO_NO_NODE);
  for (unsigned i = 1; i < graph.reached_count; i++)
    {
      unsigned node = graph.order[i], dominator = graph.dominator[node];
      sources[node] = dominator ? sources[dominator] : node;
    }
  wo_digraph_free (&graph);
  return sources;
}
