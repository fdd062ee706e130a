/* Simplify the nodes once phis are gone: skip empty ones, join chains, and
   return straight from where the result is computed.  */

#include "wasm/backend/code.h"

#include <assert.h>

static bool
only_jumps (const struct wasm_node *node)
{
  return node->kind == NODE_JUMP && node->code.count == 0;
}

/* Point each arc past the empty nodes that it leads to.  */

static void
skip_empty_nodes (struct wasm_function *function)
{
  struct wasm_node *nodes = function->nodes.items;
  unsigned count = function->nodes.count;
  unsigned *onward = XNEWVEC (unsigned, count);
  for (unsigned i = 0; i < count; i++)
    onward[i] = i;
  /* In a cycle of empty nodes, the last to be seen finds itself and stays.  */
  for (unsigned i = 1; i < count; i++)
    if (only_jumps (&nodes[i]))
      onward[i] = wo_find_root (onward, nodes[i].successors.items[0]);
  for (unsigned i = 0; i < count; i++)
    for (unsigned k = 0; k < nodes[i].successors.count; k++)
      nodes[i].successors.items[k]
          = wo_find_root (onward, nodes[i].successors.items[k]);
  free (onward);
}

/* Leave each table with one arc for each node that it can reach.  PLACE is all
   WO_NO_NODE, before and after.  */

static void
merge_arcs (struct wasm_function *function, struct wasm_node *node,
            unsigned *place)
{
  if (node->kind == NODE_TABLE)
    {
      unsigned *table
          = wo_allocate (function->graph, node->table_size * sizeof *table);
      __typeof__ (node->successors) kept = { 0 };
      for (unsigned i = 0; i < node->table_size; i++)
        {
          unsigned target = node->successors.items[node->table[i]];
          if (place[target] == WO_NO_NODE)
            {
              place[target] = kept.count;
              WO_PUSH (kept, target);
            }
          table[i] = place[target];
        }
      for (unsigned i = 0; i < kept.count; i++)
        place[kept.items[i]] = WO_NO_NODE;
      assert (kept.count);
      WO_FREE (node->successors);
      node->successors = kept;
      node->table = table;
    }
  bool decides = node->kind == NODE_TABLE || node->kind == NODE_BRANCH;
  if (decides && node->successors.items[0] == WO_LAST (node->successors))
    {
      wo_emit (&node->code, WASM_DROP, 0);
      node->kind = NODE_JUMP;
      node->successors.count = 1;
    }
}

/* local.set x; jump to (local.get x; return) needs neither x nor the jump.  */

static void
return_early (const struct wasm_function *function, struct wasm_node *node)
{
  if (node->kind != NODE_JUMP || !wo_ends_with (&node->code, WASM_LOCAL_SET))
    return;
  const struct wasm_node *next
      = &function->nodes.items[node->successors.items[0]];
  if (next->kind == NODE_RETURN && next->code.count == 1
      && next->code.items[0].op == WASM_LOCAL_GET
      && next->code.items[0].index == WO_LAST (node->code).index)
    {
      node->code.count--;
      node->kind = NODE_RETURN;
      node->successors.count = 0;
    }
}

/* Take the arcs from nodes that nothing reaches, and count those that are left
   into each node.  */

static unsigned *
count_arcs (struct wasm_function *function)
{
  unsigned *arcs = XCNEWVEC (unsigned, function->nodes.count);
  WO_VEC (unsigned) work = { 0 };
  arcs[0] = 1;
  WO_PUSH (work, 0);
  while (work.count)
    {
      const struct wasm_node *node = &function->nodes.items[WO_POP (work)];
      for (unsigned i = 0; i < node->successors.count; i++)
        if (arcs[node->successors.items[i]]++ == 0)
          WO_PUSH (work, node->successors.items[i]);
    }
  for (unsigned i = 0; i < function->nodes.count; i++)
    if (arcs[i] == 0)
      {
        function->nodes.items[i].kind = NODE_STOP;
        function->nodes.items[i].successors.count = 0;
      }
  WO_FREE (work);
  return arcs;
}

static void
join_chains (struct wasm_function *function)
{
  unsigned *arcs = count_arcs (function);
  for (unsigned i = 0; i < function->nodes.count; i++)
    {
      struct wasm_node *node = &function->nodes.items[i];
      while (node->kind == NODE_JUMP && arcs[node->successors.items[0]] == 1)
        {
          struct wasm_node *next
              = &function->nodes.items[node->successors.items[0]];
          struct wasm_sequence code = node->code;
          for (unsigned k = 0; k < next->code.count; k++)
            WO_PUSH (code, next->code.items[k]);
          WO_FREE (next->code);
          WO_FREE (node->successors);
          *node = *next;
          node->code = code;
          *next = (struct wasm_node){ .kind = NODE_STOP };
        }
    }
  free (arcs);
}

void
wo_tidy_nodes (struct wasm_function *function)
{
  unsigned count = function->nodes.count;
  unsigned *place = XNEWVEC (unsigned, count);
  memset (place, 0xff, count * sizeof *place);
  skip_empty_nodes (function);
  for (unsigned i = 0; i < count; i++)
    merge_arcs (function, &function->nodes.items[i], place);
  free (place);
  join_chains (function);
  for (unsigned i = 0; i < count; i++)
    return_early (function, &function->nodes.items[i]);
  join_chains (function);
}
