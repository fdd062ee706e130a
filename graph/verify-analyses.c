/* Verifying that definitions dominate their uses, and that the analyses which
   a function calls current equal a fresh computation.  */

#include "graph/verifier.h"

static const struct wo_block *
block_of (const struct wo_verifier *verifier, unsigned node)
{
  return node == WO_NO_NODE ? NULL : verifier->blocks[node];
}

/* Whether DEFINITION is available at USER's operand INDEX.  */

static bool
is_available (const struct wo_verifier *verifier,
              const struct wo_digraph *graph,
              const struct wo_value *definition, const struct wo_value *user,
              unsigned index)
{
  const struct wo_block *home = definition->block, *place = user->block;
  bool on_edge = user->opcode == WO_PHI;
  if (on_edge && index >= place->predecessors.count)
    return true;
  if (on_edge)
    place = wo_predecessor (place, index);
  if (!graph->entry[place->id])
    return true;
  if (definition->opcode == WO_INVOKE && home->successors.count)
    home = wo_successor (home, 0);
  else if (home == place)
    return on_edge
           || verifier->places[definition->id] < verifier->places[user->id];
  return graph->entry[home->id]
         && wo_digraph_dominates (graph, home->id, place->id);
}

static void
check_dominance (struct wo_verifier *verifier, const struct wo_digraph *graph)
{
  WO_FOR_INSTRUCTIONS (user, verifier->block)
    for (unsigned i = 0; i < user->operand_count; i++)
      {
        const struct wo_value *definition = wo_operand (user, i);
        verifier->instruction = user;
        if (definition->block
            && !is_available (verifier, graph, definition, user, i))
          wo_fault (verifier,
                    "expected a definition that dominates this use, found %V "
                    "in %B",
                    definition, definition->block);
      }
  verifier->instruction = NULL;
}

/* The children must be those that name BLOCK, and their numbers must tile its
   own.  */

static void
check_tree_numbers (struct wo_verifier *verifier,
                    const struct wo_digraph *graph,
                    const struct wo_block *block)
{
  unsigned expected = graph->exit[block->id] - graph->entry[block->id];
  unsigned below = 0, next = block->dominator_entry + 1;
  for (const struct wo_block *child = block->first_dominated;
       child && child->dominator == block && child->dominator_entry == next
       && below < expected;
       child = child->next_dominated)
    {
      below += graph->exit[child->id] - graph->entry[child->id] + 1;
      next = block->dominator_entry + 1 + below;
    }
  if (below != expected)
    wo_fault (verifier, "expected %u blocks below it in the tree, found %u",
              expected, below);
  else if (block->dominator_exit != next - 1
           || !block->dominator_entry != !graph->entry[block->id])
    wo_fault (verifier,
              "expected tree numbers that span %u blocks, found %u to %u",
              graph->entry[block->id] ? expected + 1 : 0,
              block->dominator_entry, block->dominator_exit);
}

static void
check_dominator (struct wo_verifier *verifier, const struct wo_digraph *graph)
{
  const struct wo_block *block = verifier->block;
  const struct wo_block *expected
      = block_of (verifier, graph->dominator[block->id]);
  if (block->dominator != expected)
    wo_fault (verifier, "expected the immediate dominator %B, found %B",
              expected, block->dominator);
  check_tree_numbers (verifier, graph, block);
}

static const struct wo_block *
header_of (const struct wo_loop *loop)
{
  return loop ? loop->header : NULL;
}

/* The fresh computation makes a header of each block with a back edge, and of
   no other.  */

static void
check_loop (struct wo_verifier *verifier, const struct wo_digraph *graph)
{
  const struct wo_block *block = verifier->block;
  const struct wo_loop *loop = block->loop;
  const struct wo_block *header
      = block_of (verifier, graph->loop_header[block->id]);
  if (header == block && header_of (loop) != block)
    wo_fault (verifier,
              "expected its back edge to make it a loop header, found the "
              "header %B",
              header_of (loop));
  else if (header_of (loop) != header || (header && loop != header->loop))
    wo_fault (verifier, "expected the loop with header %B, found %B", header,
              header_of (loop));
  else if (header == block)
    {
      const struct wo_block *outer
          = block_of (verifier, graph->outer_header[block->id]);
      unsigned depth = loop->parent ? loop->parent->depth + 1 : 1;
      if (header_of (loop->parent) != outer)
        wo_fault (verifier, "expected an outer loop with header %B, found %B",
                  outer, header_of (loop->parent));
      else if (loop->depth != depth)
        wo_fault (verifier, "expected a loop of depth %u, found %u", depth,
                  loop->depth);
    }
}

void
wo_verify_block_analyses (struct wo_verifier *verifier,
                          const struct wo_digraph *graph)
{
  check_dominance (verifier, graph);
  if (verifier->function->analyses & WO_DOMINATORS)
    check_dominator (verifier, graph);
  if (verifier->function->analyses & WO_LOOPS)
    check_loop (verifier, graph);
}
