/* Find which way each branch leans, and choose those that get a hint.

   An engine moves what a hinted branch seldom reaches out of line, and keeps
   its spills and reloads there.  That goes for all the code that the rare way
   dominates, so a hint is about how often that code runs and not about the
   branch alone: a loop is seldom left, but what follows it is not rare.  */

#include <sys/param.h>

#include "wasm/backend/code.h"

/* The share of the runs below which a way is rare.  A call clobbers every
   register anyway, so moving one out of line costs it little more.  */
#define RARE 0.11F
#define RARE_FOR_CALL 0.35F
/* Below this one it should at least come second.  */
#define UNEVEN 0.42F

/* Of the code that a block dominates.  */
struct region
{
  float peak; /* The frequency of its busiest block.  */
  bool calls; /* Most runs of it soon make a call.  */
};

static bool
makes_call (const struct wo_block *block)
{
  WO_FOR_INSTRUCTIONS (value, block)
    if (wo_has (value, WO_CALLS) || value->opcode == WO_MEMCOPY
        || value->opcode == WO_MEMFILL)
      return true;
  return false;
}

static bool
enters_call (const struct wo_edge *edge, const struct region *regions)
{
  return edge->to->predecessors.count == 1 && regions[edge->to->id].calls;
}

/* By block id, in an array to free.  */

static struct region *
survey (struct wo_function *graph)
{
  struct region *regions = XCNEWVEC (struct region, graph->block_id_limit);
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (graph, &count);
  while (count--)
    {
      const struct wo_block *block = order[count];
      struct region *own = &regions[block->id];
      float calling = 0;
      for (unsigned i = 0; i < block->successors.count; i++)
        if (enters_call (block->successors.items[i], regions))
          calling += block->successors.items[i]->probability;
      own->calls = calling > 0.5F || makes_call (block);
      own->peak = MAX (own->peak, block->frequency);
      if (block->dominator)
        regions[block->dominator->id].peak
            = MAX (regions[block->dominator->id].peak, own->peak);
    }
  free (order);
  return regions;
}

/* How often EDGE could be taken: once for each entry into the loops that it
   leaves.  */

static float
chances_of (const struct wo_edge *edge)
{
  const struct wo_loop *left = NULL;
  for (const struct wo_loop *loop = edge->from->loop;
       loop && !wo_loop_contains (loop, edge->to); loop = loop->parent)
    left = loop;
  if (!left)
    return edge->from->frequency;
  float entries = 0;
  for (unsigned i = 0; i < left->header->predecessors.count; i++)
    {
      const struct wo_edge *way = left->header->predecessors.items[i];
      if (!wo_loop_contains (left, way->from))
        entries += way->from->frequency * way->probability;
    }
  return MIN (entries, edge->from->frequency);
}

static bool
is_rare (const struct wo_edge *edge, const struct wo_edge *other,
         const struct region *regions)
{
  float share = enters_call (edge, regions) && !enters_call (other, regions)
                    ? RARE_FOR_CALL
                    : RARE;
  if (edge->probability > share || wo_dominates (edge->to, edge->from))
    return false;
  float chances = chances_of (edge);
  /* A block that others reach too stays where it is.  */
  if (edge->to->predecessors.count > 1 && edge->to->loop == edge->from->loop)
    return true;
  return edge->to->frequency <= share * chances
         && regions[edge->to->id].peak <= chances;
}

static void
weigh (struct wasm_node *node, const struct wo_block *block,
       const struct region *regions)
{
  struct wo_edge *const *ways = block->successors.items;
  bool rarer = ways[1]->probability < ways[0]->probability;
  node->is_hinted = is_rare (ways[rarer], ways[!rarer], regions);
  node->leaning = rarer ? WASM_SELDOM_FALSE : WASM_SELDOM_TRUE;
  /* What leaves a loop comes after all of it anyway.  */
  const struct wo_value *condition = wo_operand (block->last, 0);
  node->is_ordered = ways[rarer]->probability <= UNEVEN
                     && ways[0]->to->loop == ways[1]->to->loop
                     && wo_compares_integers (condition->opcode)
                     && condition->block == block
                     && wo_has_one_use (condition);
}

void
wo_weigh_branches (struct wasm_function *function)
{
  struct wo_function *graph = function->graph;
  if (!wo_wants_speed (function))
    return;
  wo_compute_dominators (graph);
  wo_compute_loops (graph);
  struct region *regions = survey (graph);
  WO_FOR_BLOCKS (block, graph)
    {
      struct wasm_node *node
          = &function->nodes.items[function->block_node[block->id]];
      node->is_cold = graph->has_profile && regions[block->id].peak == 0;
      if (block->last->opcode == WO_BRANCH)
        weigh (node, block, regions);
    }
  free (regions);
}
