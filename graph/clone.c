/* Giving some of a block's predecessors a copy of it.  */

#include "graph/clone.h"

#include "graph/builder.h"
#include "graph/trail.h"

bool
wo_can_clone (const struct wo_block *block)
{
  return block->predecessors.count && block->last->opcode != WO_INVOKE
         && wo_predecessor (block, 0)->last->opcode != WO_INVOKE;
}

static struct wo_value *
copy_of (const struct wo_cloner *cloner, const struct wo_block *original,
         struct wo_value *value)
{
  return value->block == original ? cloner->copies.items[value->id] : value;
}

/* The copy's phis have no operands yet.  */

static void
copy_instructions (struct wo_cloner *cloner, struct wo_block *original,
                   struct wo_block *block, bool with_terminator)
{
  struct wo_function *function = block->function;
  while (cloner->copies.count < function->value_id_limit)
    WO_PUSH (cloner->copies, NULL);
  WO_FOR_INSTRUCTIONS (value, original)
    {
      struct wo_value *copy;
      if (value->opcode == WO_PHI)
        copy = wo_new_value (function, WO_PHI, value->type, 0);
      else if (value->next || with_terminator)
        copy = wo_clone_value (function, value);
      else
        copy = wo_new_value (function, WO_JUMP, WO_VOID, 0);
      copy->location = value->location;
      wo_lose_value (value);
      for (unsigned i = 0; i < copy->operand_count; i++)
        wo_set_operand (copy, i,
                        copy_of (cloner, original, wo_operand (copy, i)));
      wo_insert (copy, block, NULL);
      cloner->copies.items[value->id] = copy;
    }
}

static void
copy_edge (struct wo_cloner *cloner, const struct wo_edge *edge,
           struct wo_block *from, float probability)
{
  struct wo_edge *copy = wo_add_edge (from, edge->to, probability);
  WO_FOR_PHIS (phi, edge->to)
    wo_set_operand (phi, copy->predecessor_index,
                    copy_of (cloner, edge->from,
                             wo_operand (phi, edge->predecessor_index)));
}

static void
move_edge (struct wo_cloner *cloner, struct wo_edge *edge,
           struct wo_block *block)
{
  unsigned index = block->predecessors.count;
  WO_FOR_PHIS (phi, edge->to)
    {
      struct wo_value *copy = cloner->copies.items[phi->id];
      wo_resize_operands (block->function, copy, index + 1);
      wo_set_operand (copy, index, wo_operand (phi, edge->predecessor_index));
    }
  wo_redirect_edge (edge, block);
  block->frequency += edge->from->frequency * edge->probability;
}

/* MOVED of ORIGINAL's runs are now its copy's, and left by ONLY if that is not
   null.  */

static void
share_frequency (struct wo_block *original, float moved,
                 const struct wo_edge *only)
{
  float before = original->frequency;
  original->frequency = before > moved ? before - moved : 0;
  if (!only || original->frequency <= 0)
    return;
  /* Frequencies are mostly guesses, so the edge keeps a little.  */
  float most = 0.9F * only->probability;
  float share = moved / before < most ? moved / before : most;
  for (unsigned i = 0; i < original->successors.count; i++)
    {
      struct wo_edge *edge = original->successors.items[i];
      edge->probability
          = (edge->probability - (edge == only ? share : 0)) / (1 - share);
    }
}

struct wo_block *
wo_clone_block (struct wo_cloner *cloner, struct wo_edge *const *edges,
                unsigned count, const struct wo_edge *only)
{
  struct wo_block *original = edges[0]->to;
  struct wo_block *block = wo_new_block (original->function, edges[0]->from);
  block->frequency = 0;
  copy_instructions (cloner, original, block, !only);
  if (only)
    copy_edge (cloner, only, block, 1);
  for (unsigned i = 0; !only && i < original->successors.count; i++)
    copy_edge (cloner, original->successors.items[i], block,
               original->successors.items[i]->probability);
  for (unsigned i = 0; i < count; i++)
    move_edge (cloner, edges[i], block);
  share_frequency (original, block->frequency, only);

  WO_FOR_INSTRUCTIONS (value, original)
    wo_repair_uses (&cloner->variable, value, block,
                    cloner->copies.items[value->id]);
  WO_FOR_PHIS (phi, block)
    if (wo_only_phi_operand (phi) != phi)
      wo_replace (phi, wo_only_phi_operand (phi));
  return block;
}

void
wo_free_cloner (struct wo_cloner *cloner)
{
  wo_free_variable (&cloner->variable);
  WO_FREE (cloner->copies);
}
