/* Give every cycle one entry, as WebAssembly's loops demand.

   An arc that leaves one subtree of the dominator tree for a sibling's can
   only go to that sibling itself.  So a cycle with several entries shows as a
   cycle among siblings, and all are found in one pass.  Such a region keeps
   one entry by copying the code that the others run before they reach it.  If
   that costs too much, its entries and its backward arcs go through a br_table
   of its own, while its forward arcs stay direct.  */

#include "wasm/backend/code.h"

#include <assert.h>

/* Copying may uncover more regions, and gets this many tries.  */
#define COPYING_ROUNDS 6

struct regions
{
  struct wo_digraph graph;
  unsigned *by_entry;  /* The reached nodes, by dominator tree entry.  */
  unsigned *region_of; /* For the siblings in a cycle, the first of them.  */
  unsigned *next_member;
  WO_VEC (unsigned) firsts;
};

static unsigned *
unset_array (unsigned count)
{
  return memset (XNEWVEC (unsigned, count), 0xff, count * sizeof (unsigned));
}

/* The graph in which each arc between subtrees joins their roots.  */

static void
link_siblings (const struct regions *regions, struct wo_digraph *siblings)
{
  const struct wo_digraph *graph = &regions->graph;
  unsigned *depth = XCNEWVEC (unsigned, graph->node_count);
  unsigned *path = XNEWVEC (unsigned, graph->node_count);
  WO_VEC (struct wo_arc) arcs = { 0 };
  for (unsigned i = 1; i < graph->reached_count; i++)
    depth[graph->order[i]] = depth[graph->dominator[graph->order[i]]] + 1;
  for (unsigned entry = 1; entry <= graph->reached_count; entry++)
    {
      unsigned from = regions->by_entry[entry];
      path[depth[from]] = from;
      WO_FOR_NEIGHBOURS (to, graph->successors, from)
        if (depth[to] <= depth[from] && path[depth[to]] != to)
          WO_PUSH (arcs, ((struct wo_arc){ path[depth[to]], to }));
    }
  wo_digraph_init (siblings, graph->node_count, arcs.items, arcs.count);
  WO_FREE (arcs);
  free (path);
  free (depth);
}

/* Searching backwards from each node in reverse postorder gathers the strongly
   connected components.  */

static void
find_regions (const struct wasm_function *function, struct regions *regions)
{
  *regions = (struct regions){ .by_entry = NULL };
  struct wo_digraph *graph = &regions->graph, siblings;
  wo_analyse_nodes (function, graph);
  regions->by_entry = unset_array (graph->node_count + 1);
  regions->region_of = unset_array (graph->node_count);
  regions->next_member = unset_array (graph->node_count);
  for (unsigned i = 0; i < graph->reached_count; i++)
    regions->by_entry[graph->entry[graph->order[i]]] = graph->order[i];
  link_siblings (regions, &siblings);

  for (unsigned i = 0; i < graph->reached_count; i++)
    {
      unsigned first = graph->order[i], last = first;
      if (regions->region_of[first] != WO_NO_NODE)
        continue;
      regions->region_of[first] = first;
      for (unsigned at = first; at != WO_NO_NODE;
           at = regions->next_member[at])
        WO_FOR_NEIGHBOURS (from, siblings.predecessors, at)
          if (regions->region_of[from] == WO_NO_NODE)
            {
              regions->region_of[from] = first;
              last = regions->next_member[last] = from;
            }
      if (last != first)
        WO_PUSH (regions->firsts, first);
    }
  wo_digraph_free (&siblings);
}

static void
free_regions (struct regions *regions)
{
  wo_digraph_free (&regions->graph);
  free (regions->by_entry);
  free (regions->region_of);
  free (regions->next_member);
  WO_FREE (regions->firsts);
}

#define FOR_MEMBERS(member, regions, first)                                   \
  for (unsigned member = (first); member != WO_NO_NODE;                       \
       member = (regions)->next_member[member])

static void
redirect (struct wasm_function *function, unsigned from, unsigned old,
          unsigned target)
{
  struct wasm_node *node = &function->nodes.items[from];
  for (unsigned i = 0; i < node->successors.count; i++)
    if (node->successors.items[i] == old)
      node->successors.items[i] = target;
}

/* What copying needs to know about one region.  The marks are by node.  */
struct copying
{
  struct wasm_function *function;
  const struct regions *regions;
  unsigned *cycle_mark; /* The region on whose cycles a node lies.  */
  unsigned *copy_mark, stamp, *copy;
  WO_VEC (unsigned) entries, cycle, chosen;
};

/* The region's dominator is above all its members, and reaches them from
   outside; so do other subtrees.  Mark the nodes that lie on its cycles, and
   fail if it shares any with a region that has just been changed.  */

static bool
mark_cycles (struct copying *state, unsigned first, unsigned budget)
{
  const struct wo_digraph *graph = &state->regions->graph;
  state->cycle.count = state->entries.count = 0;
  FOR_MEMBERS (member, state->regions, first)
  WO_PUSH (state->cycle, member);
  unsigned member_count = state->cycle.count;
  if (member_count > 16)
    return false;
  for (unsigned i = 0; i < member_count; i++)
    if (state->cycle_mark[state->cycle.items[i]] != WO_NO_NODE)
      return false;
  for (unsigned i = 0; i < member_count; i++)
    state->cycle_mark[state->cycle.items[i]] = first;

  for (unsigned i = 0; i < state->cycle.count; i++)
    {
      unsigned node = state->cycle.items[i];
      bool is_entry = false;
      WO_FOR_NEIGHBOURS (from, graph->predecessors, node)
        {
          bool inside = i >= member_count;
          for (unsigned k = 0; !inside && k < member_count; k++)
            inside = wo_digraph_dominates (graph, state->cycle.items[k], from);
          is_entry |= !inside;
          if (!inside || state->cycle_mark[from] == first)
            continue;
          if (state->cycle_mark[from] != WO_NO_NODE || i > 16 * budget)
            return false;
          state->cycle_mark[from] = first;
          WO_PUSH (state->cycle, from);
        }
      if (is_entry)
        WO_PUSH (state->entries, node);
    }
  return true;
}

/* Choose the nodes on the region's cycles that the entries reach without
   passing HEADER, and return their size.  */

static unsigned
choose_copies (struct copying *state, unsigned first, unsigned header)
{
  state->chosen.count = 0;
  state->copy_mark[header] = ++state->stamp;
  for (unsigned i = 0; i < state->entries.count; i++)
    if (state->entries.items[i] != header)
      {
        state->copy_mark[state->entries.items[i]] = state->stamp;
        WO_PUSH (state->chosen, state->entries.items[i]);
      }
  unsigned size = 0;
  for (unsigned i = 0; i < state->chosen.count; i++)
    {
      unsigned node = state->chosen.items[i];
      const struct wasm_node *own = &state->function->nodes.items[node];
      size += own->code.count + own->table_size / 2 + 2;
      WO_FOR_NEIGHBOURS (to, state->regions->graph.successors, node)
        if (state->cycle_mark[to] == first
            && state->copy_mark[to] != state->stamp)
          {
            state->copy_mark[to] = state->stamp;
            WO_PUSH (state->chosen, to);
          }
    }
  return size;
}

static void
copy_chosen (struct copying *state, unsigned first, unsigned header)
{
  struct wasm_function *function = state->function;
  const struct wo_digraph *graph = &state->regions->graph;
  for (unsigned i = 0; i < state->chosen.count; i++)
    state->copy[state->chosen.items[i]] = function->nodes.count + i;
  for (unsigned i = 0; i < state->chosen.count; i++)
    {
      unsigned copy = wo_copy_node (function, state->chosen.items[i]);
      struct wasm_node *node = &function->nodes.items[copy];
      for (unsigned k = 0; k < node->successors.count; k++)
        {
          unsigned to = node->successors.items[k];
          if (to < graph->node_count && to != header
              && state->copy_mark[to] == state->stamp)
            node->successors.items[k] = state->copy[to];
        }
    }
  for (unsigned i = 0; i < state->entries.count; i++)
    {
      unsigned entry = state->entries.items[i];
      WO_FOR_NEIGHBOURS (from, graph->predecessors, entry)
        if (entry != header && state->cycle_mark[from] != first)
          redirect (function, from, entry, state->copy[entry]);
    }
}

/* Copy within *BUDGET instructions, and return whether anything was.  */

static bool
copy_regions (struct wasm_function *function, const struct regions *regions,
              unsigned each, unsigned *budget)
{
  unsigned count = regions->graph.node_count;
  struct copying state = { .function = function,
                           .regions = regions,
                           .cycle_mark = unset_array (count),
                           .copy_mark = unset_array (count),
                           .copy = unset_array (count) };
  bool changed = false;
  for (unsigned i = regions->firsts.count; i-- > 0;)
    {
      unsigned first = regions->firsts.items[i], header = WO_NO_NODE;
      unsigned least = (each < *budget ? each : *budget) + 1;
      if (!mark_cycles (&state, first, each))
        continue;
      FOR_MEMBERS (member, regions, first)
      {
        unsigned size = choose_copies (&state, first, member);
        if (size < least)
          {
            least = size;
            header = member;
          }
      }
      if (header == WO_NO_NODE)
        continue;
      *budget -= choose_copies (&state, first, header);
      copy_chosen (&state, first, header);
      changed = true;
    }
  free (state.cycle_mark);
  free (state.copy_mark);
  free (state.copy);
  WO_FREE (state.entries);
  WO_FREE (state.cycle);
  WO_FREE (state.chosen);
  return changed;
}

/* Of the COUNT MEMBERS, sorted by entry number, the one above NODE, if any. */

static unsigned
member_above (const struct regions *regions, const unsigned *members,
              unsigned count, unsigned node)
{
  const struct wo_digraph *graph = &regions->graph;
  while (count > 1)
    {
      unsigned half = count / 2;
      bool later = members[half] <= graph->entry[node];
      members += later ? half : 0;
      count = later ? count - half : half;
    }
  unsigned member = regions->by_entry[*members];
  return wo_digraph_dominates (graph, member, node) ? member : WO_NO_NODE;
}

static int
compare_numbers (const void *first, const void *second)
{
  unsigned a = *(const unsigned *) first, b = *(const unsigned *) second;
  return (a > b) - (a < b);
}

static void
add_dispatch (struct wasm_function *function, const struct regions *regions,
              unsigned first, unsigned selector)
{
  const struct wo_digraph *graph = &regions->graph;
  WO_VEC (unsigned) members = { 0 };
  FOR_MEMBERS (member, regions, first)
  WO_PUSH (members, graph->entry[member]);
  assert (members.count > 1);
  qsort (members.items, members.count, sizeof (unsigned), compare_numbers);

  unsigned index = wo_add_jump_node (function, 0);
  struct wasm_node dispatch = function->nodes.items[index];
  dispatch.kind = NODE_TABLE;
  dispatch.successors.count = 0;
  wo_emit (&dispatch.code, WASM_LOCAL_GET, selector);
  FOR_MEMBERS (member, regions, first)
  {
    /* Arcs from outside and from inside each get a node that selects the
       member, since only the second lies in the loop.  */
    unsigned setters[2] = { WO_NO_NODE, WO_NO_NODE };
    WO_FOR_NEIGHBOURS (from, graph->predecessors, member)
      {
        unsigned above
            = member_above (regions, members.items, members.count, from);
        bool inside = above != WO_NO_NODE;
        if (inside && graph->rank[above] <= graph->rank[member])
          continue;
        if (setters[inside] == WO_NO_NODE)
          {
            setters[inside] = wo_add_jump_node (function, index);
            struct wasm_sequence *code = &WO_LAST (function->nodes).code;
            wo_emit (code, WASM_I32_CONST, 0)->number
                = dispatch.successors.count;
            wo_emit (code, WASM_LOCAL_SET, selector);
          }
        redirect (function, from, member, setters[inside]);
      }
    if (setters[0] != setters[1])
      WO_PUSH (dispatch.successors, member);
  }

  unsigned *table = wo_allocate (function->graph,
                                 dispatch.successors.count * sizeof *table);
  for (unsigned i = 0; i < dispatch.successors.count; i++)
    table[i] = i;
  dispatch.table = table;
  dispatch.table_size = dispatch.successors.count;
  if (dispatch.table_size == 2)
    {
      dispatch.kind = NODE_BRANCH;
      wo_negate_condition (&dispatch.code);
    }
  function->nodes.items[index] = dispatch;
  WO_FREE (members);
}

/* The successors of all nodes, end to end, in an array to free.  */

static unsigned *
save_arcs (const struct wasm_function *function)
{
  WO_VEC (unsigned) arcs = { 0 };
  for (unsigned i = 0; i < function->nodes.count; i++)
    for (unsigned k = 0; k < function->nodes.items[i].successors.count; k++)
      WO_PUSH (arcs, function->nodes.items[i].successors.items[k]);
  return arcs.items;
}

/* Give the first COUNT nodes their saved ARCS, so that no copy is reached.  */

static void
undo_copying (struct wasm_function *function, unsigned count,
              const unsigned *arcs)
{
  for (unsigned i = 0; i < count; i++)
    for (unsigned k = 0; k < function->nodes.items[i].successors.count; k++)
      function->nodes.items[i].successors.items[k] = *arcs++;
}

void
wo_make_reducible (struct wasm_function *function)
{
  const struct wo_function *graph = function->graph;
  unsigned size = 0;
  for (unsigned i = 0; i < function->nodes.count; i++)
    size += function->nodes.items[i].code.count;
  /* A dispatch itself takes about twelve instructions.  */
  bool frugal = graph->optimize_size || graph->optimize == 0;
  unsigned each = frugal ? 12 : 400, budget = size / 2 + 2 * each;

  struct regions regions;
  find_regions (function, &regions);
  unsigned region_count = regions.firsts.count,
           node_count = function->nodes.count;
  unsigned *arcs = region_count ? save_arcs (function) : NULL;
  for (unsigned round = 0; regions.firsts.count && round < COPYING_ROUNDS
                           && copy_regions (function, &regions, each, &budget);
       round++)
    {
      free_regions (&regions);
      find_regions (function, &regions);
    }

  if (arcs && function->nodes.count > node_count
      && regions.firsts.count >= region_count)
    {
      undo_copying (function, node_count, arcs);
      free_regions (&regions);
      find_regions (function, &regions);
    }
  free (arcs);

  /* The selector is dead past each dispatch, so one serves them all.  */
  if (regions.firsts.count)
    WO_PUSH (function->locals, WO_I32);
  for (unsigned i = 0; i < regions.firsts.count; i++)
    add_dispatch (function, &regions, regions.firsts.items[i],
                  function->locals.count - 1);
  free_regions (&regions);
}
