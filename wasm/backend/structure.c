/* Place block, loop and if around the nodes, by their dominator tree.

   A node that one arc leads to is written where that arc is taken.  Any other
   follows the code of its dominator, behind the end of a block that branches
   to it leave.  A node that leaves a loop follows the whole loop instead.

       block $exit             for each follower of the loop, last outermost
         loop $header
           block $merge        for each follower of the node
             the node's code, and its branches
           end  the merge node
         end
       end  the exit node

   Every block is written here; polish.c removes those that go unused.  */

#include "wasm/backend/try.h"

struct placement
{
  /* Lists in reverse postorder, linked by NEXT_FOLLOWER.  */
  unsigned first_inner, first_outer, next_follower;
  unsigned forward_arcs;
  bool is_inline;
};

/* Work to do later.  NEXT is the node that running off the end leads to.  */
struct task
{
  enum
  {
    WRITE_TREE,
    WRITE_ELSE,
    WRITE_END,
    WRITE_COLD_END,
    WRITE_CATCH
  } kind;
  unsigned node, next;
};

struct writer
{
  struct wasm_function *function;
  struct wo_digraph graph;
  struct placement *places;
  WO_VEC (struct task) tasks;
  WO_VEC (unsigned) followers;
  WO_VEC (unsigned) tries; /* The landings whose markers are open.  */
  bool is_in_cold_block;
};

/* A NEXT for the end of the function.  */
#define FUNCTION_END (WO_NO_NODE - 1)

static bool
is_bare_return (const struct writer *writer, unsigned node)
{
  const struct wasm_node *own = &writer->function->nodes.items[node];
  return own->kind == NODE_RETURN && own->code.count == 0;
}

static bool
is_header (const struct writer *writer, unsigned node)
{
  return writer->graph.loop_header[node] == node;
}

/* The header of the outermost loop that holds NODE's dominator but not NODE.
 */

static unsigned
loop_left (const struct writer *writer, unsigned node)
{
  const struct wo_digraph *graph = &writer->graph;
  unsigned own = is_header (writer, node) ? graph->outer_header[node]
                                          : graph->loop_header[node];
  unsigned left = WO_NO_NODE;
  for (unsigned loop = graph->loop_header[graph->dominator[node]]; loop != own;
       loop = graph->outer_header[loop])
    left = loop;
  return left;
}

/* A way out of the function takes less code inside a loop than after it,
   unless it is what the loop's last branch falls through to.  */

static bool
stays_in_loop (const struct writer *writer, unsigned node)
{
  const struct wasm_node *nodes = writer->function->nodes.items;
  if (!writer->function->graph->optimize_size || nodes[node].successors.count)
    return false;
  unsigned from = writer->graph.dominator[node];
  WO_FOR_NEIGHBOURS (other, writer->graph.successors, from)
    if (writer->graph.rank[other] <= writer->graph.rank[from])
      return false;
  return true;
}

static void
place_nodes (struct writer *writer)
{
  const struct wo_digraph *graph = &writer->graph;
  struct placement *places = writer->places;
  for (unsigned node = 0; node < graph->node_count; node++)
    places[node]
        = (struct placement){ WO_NO_NODE, WO_NO_NODE, WO_NO_NODE, 0, false };
  for (unsigned i = graph->reached_count; i-- > 1;)
    {
      unsigned node = graph->order[i], parent = graph->dominator[node];
      struct placement *place = &places[node];
      if (is_bare_return (writer, node))
        continue;
      WO_FOR_NEIGHBOURS (from, graph->predecessors, node)
        place->forward_arcs += graph->rank[from] < i;
      unsigned left = loop_left (writer, node);
      place->is_inline
          = place->forward_arcs == 1
            && !writer->function->nodes.items[node].is_landing
            && writer->function->nodes.items[parent].kind != NODE_TABLE
            && (left == WO_NO_NODE || stays_in_loop (writer, node));
      if (place->is_inline)
        continue;
      unsigned *list = left == WO_NO_NODE ? &places[parent].first_inner
                                          : &places[left].first_outer;
      place->next_follower = *list;
      *list = node;
    }
}

static void
later (struct writer *writer, int kind, unsigned node, unsigned next)
{
  WO_PUSH (writer->tasks, ((struct task){ kind, node, next }));
}

/* Open a block for each follower from FIRST on, and plan to write them. Return
   what the code inside them all runs off into.  */

static unsigned
open_blocks (struct writer *writer, unsigned first, unsigned next)
{
  for (; first != WO_NO_NODE; first = writer->places[first].next_follower)
    WO_PUSH (writer->followers, first);
  while (writer->followers.count)
    {
      unsigned node = WO_POP (writer->followers);
      bool lands = writer->function->nodes.items[node].is_landing;
      if (lands)
        {
          wo_open_try (writer->function, node);
          WO_PUSH (writer->tries, node);
        }
      else
        wo_emit (&writer->function->body, WASM_BLOCK, wo_block_label (node));
      later (writer, WRITE_TREE, node, next);
      later (writer, lands ? WRITE_CATCH : WRITE_END, 0, 0);
      next = node;
    }
  return next;
}

static bool
goes_back (const struct writer *writer, unsigned from, unsigned to)
{
  return writer->graph.rank[to] <= writer->graph.rank[from];
}

static bool
is_inline_arc (const struct writer *writer, unsigned from, unsigned to)
{
  return writer->places[to].is_inline && !goes_back (writer, from, to);
}

static bool
falls_into (const struct writer *writer, unsigned from, unsigned to,
            unsigned next)
{
  return is_bare_return (writer, to)
             ? next == FUNCTION_END
             : to == next && !goes_back (writer, from, to);
}

static unsigned
label_of (const struct writer *writer, unsigned from, unsigned to)
{
  return is_bare_return (writer, to)    ? WO_FUNCTION_LABEL
         : goes_back (writer, from, to) ? wo_loop_label (to)
                                        : wo_block_label (to);
}

static void
take_arc (struct writer *writer, unsigned from, unsigned to, unsigned next)
{
  struct wasm_sequence *body = &writer->function->body;
  if (is_inline_arc (writer, from, to))
    later (writer, WRITE_TREE, to, next);
  else if (!falls_into (writer, from, to, next))
    wo_emit (body, is_bare_return (writer, to) ? WASM_RETURN : WASM_BR,
             label_of (writer, from, to));
}

/* Whether the code written for NODE is known not to run off into NEXT.  */

static bool
leaves_at_once (const struct writer *writer, unsigned node, unsigned next)
{
  const struct wasm_node *own = &writer->function->nodes.items[node];
  if (own->kind == NODE_JUMP)
    return !is_inline_arc (writer, node, own->successors.items[0])
           && !falls_into (writer, node, own->successors.items[0], next);
  return own->successors.count == 0;
}

static void
write_branch (struct writer *writer, unsigned from, unsigned next)
{
  struct wasm_sequence *body = &writer->function->body;
  const unsigned *targets
      = writer->function->nodes.items[from].successors.items;
  /* FIRST is the way that the condition is made to choose.  */
  unsigned first = targets[0], second = targets[1];
  bool first_inline = is_inline_arc (writer, from, first);
  bool second_inline = is_inline_arc (writer, from, second);
  bool exchange;
  if (first_inline && second_inline)
    {
      bool leaves = leaves_at_once (writer, second, next);
      exchange = leaves != leaves_at_once (writer, first, next)
                     ? leaves
                     : wo_ends_with (body, WASM_I32_EQZ);
    }
  else if (first_inline || second_inline)
    {
      /* An if is the shorter way to skip code when nothing else does.  */
      unsigned other = first_inline ? second : first;
      bool as_if = falls_into (writer, from, other, next)
                   && writer->places[other].forward_arcs == 2;
      exchange = as_if ? second_inline : first_inline;
    }
  else if (falls_into (writer, from, first, next)
           || falls_into (writer, from, second, next))
    exchange = falls_into (writer, from, first, next);
  else
    exchange
        = goes_back (writer, from, second) != goes_back (writer, from, first)
              ? goes_back (writer, from, second)
              : wo_ends_with (body, WASM_I32_EQZ);
  const struct wasm_node *node = &writer->function->nodes.items[from];
  struct wasm_instruction branch = { .leaning = node->leaning,
                                     .is_hinted = node->is_hinted,
                                     .is_ordered = node->is_ordered };
  if (exchange)
    {
      branch.leaning = wo_opposite_hint (branch.leaning);
      wo_negate_condition (body);
      first = targets[1];
      second = targets[0];
    }

  if (!is_inline_arc (writer, from, first))
    {
      branch.op = WASM_BR_IF;
      branch.index = label_of (writer, from, first);
      WO_PUSH (*body, branch);
      take_arc (writer, from, second, next);
      return;
    }
  branch.op = WASM_IF;
  branch.index = wo_if_label (from);
  WO_PUSH (*body, branch);
  if (is_inline_arc (writer, from, second))
    later (writer, WRITE_ELSE, second, next);
  else
    later (writer, WRITE_END, 0, 0);
  later (writer, WRITE_TREE, first, next);
}

static void
write_table (struct writer *writer, unsigned from)
{
  const struct wasm_node *node = &writer->function->nodes.items[from];
  unsigned *targets = wo_allocate (writer->function->graph,
                                   node->table_size * sizeof *targets);
  for (unsigned i = 0; i < node->table_size; i++)
    targets[i]
        = label_of (writer, from, node->successors.items[node->table[i]]);
  wo_emit (&writer->function->body, WASM_BR_TABLE, node->table_size)->targets
      = targets;
}

static void
write_tree (struct writer *writer, unsigned index, unsigned next)
{
  struct wasm_sequence *body = &writer->function->body;
  struct wasm_node *node = &writer->function->nodes.items[index];
  if (node->is_cold && !node->is_landing && !writer->is_in_cold_block
      && !writer->tries.count)
    {
      wo_emit (body, WASM_BLOCK, WO_UNNAMED_LABEL)->is_cold = true;
      writer->is_in_cold_block = true;
      later (writer, WRITE_COLD_END, 0, 0);
    }
  if (is_header (writer, index))
    {
      next = open_blocks (writer, writer->places[index].first_outer, next);
      wo_emit (body, WASM_LOOP, wo_loop_label (index))->may_be_long
          = wo_wants_speed (writer->function)
            && writer->graph.outer_header[index] == WO_NO_NODE;
      later (writer, WRITE_END, 0, 0);
    }
  next = open_blocks (writer, writer->places[index].first_inner, next);
  wo_write_code (writer->function, node,
                 writer->tries.count ? WO_LAST (writer->tries) : WO_NO_NODE);

  if (node->kind == NODE_JUMP || node->kind == NODE_INVOKE)
    take_arc (writer, index, node->successors.items[0], next);
  else if (node->kind == NODE_BRANCH)
    write_branch (writer, index, next);
  else if (node->kind == NODE_TABLE)
    write_table (writer, index);
  else if (node->kind == NODE_RETURN && next != FUNCTION_END)
    wo_emit (body, WASM_RETURN, 0);
}

void
wo_place_markers (struct wasm_function *function)
{
  struct writer writer = { .function = function };
  wo_analyse_nodes (function, &writer.graph);
  wo_digraph_loops (&writer.graph);
  writer.places = XNEWVEC (struct placement, function->nodes.count);
  place_nodes (&writer);

  /* A result cannot run off the end of a block that leaves nothing.  */
  bool is_void = function->graph->signature->result == WO_VOID;
  later (&writer, WRITE_TREE, 0, is_void ? FUNCTION_END : WO_NO_NODE);
  while (writer.tasks.count)
    {
      struct task task = WO_POP (writer.tasks);
      if (task.kind == WRITE_CATCH)
        {
          wo_close_try (function);
          writer.tries.count--;
          continue;
        }
      if (task.kind == WRITE_ELSE && !wo_ends_in_transfer (&function->body))
        {
          wo_emit (&function->body, WASM_ELSE, 0);
          later (&writer, WRITE_END, 0, 0);
        }
      else if (task.kind != WRITE_TREE)
        wo_emit (&function->body, WASM_END, 0);
      if (task.kind == WRITE_COLD_END)
        writer.is_in_cold_block = false;
      else if (task.kind != WRITE_END)
        write_tree (&writer, task.node, task.next);
    }

  wo_finish_tries (function);

  wo_digraph_free (&writer.graph);
  WO_FREE (writer.tries);
  free (writer.places);
  WO_FREE (writer.tasks);
  WO_FREE (writer.followers);
}
