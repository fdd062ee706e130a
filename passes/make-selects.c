/* Turning a small diamond or triangle into selects.

        head               head
       /    \              |   \
     arm    arm            |   arm
       \    /              |   /
        join               join

   Both arms then always run, which pays if they are short and the branch is
   hard to predict.  It always saves bytes.  */

#include "graph/builder.h"
#include "passes/passes.h"

/* The most instructions, selects included, that may replace the branch.  */
#define COST_LIMIT 4
#define SMALL_COST_LIMIT 6
#define OPEN_COST_LIMIT 8
/* A branch that goes one way more often than this is left to the
   predictor.  */
#define PREDICTABLE 0.92F
/* One that goes neither way this often is open, and is mispredicted most.  */
#define LEANING 0.75F

static unsigned
cost_of (const struct wo_value *value)
{
  if (wo_has (value, WO_MAY_TRAP | WO_READS | WO_WRITES | WO_HAS_EFFECT)
      || value->opcode == WO_PHI || value->opcode == WO_FDIV
      || value->opcode == WO_FSQRT || wo_is_wide (value->type))
    return OPEN_COST_LIMIT + 1;
  return value->opcode != WO_ZEXT && value->opcode != WO_TRUNC;
}

/* The edge by which the path that starts with EDGE enters the join.  */

static struct wo_edge *
through_arm (struct wo_edge *edge)
{
  struct wo_block *arm = edge->to;
  return arm->predecessors.count == 1 && arm->last->opcode == WO_JUMP
             ? arm->successors.items[0]
             : edge;
}

static bool
leans (const struct wo_block *head, float share)
{
  float probability = head->successors.items[0]->probability;
  return probability > share || probability < 1 - share;
}

static bool
pays (const struct wo_block *head, struct wo_edge *const entries[2],
      bool has_lanes)
{
  bool small = head->function->optimize_size;
  /* A module does not say how its branches lean.  */
  bool is_open = !small && !head->function->exact && !leans (head, LEANING);
  unsigned limit = small     ? SMALL_COST_LIMIT
                   : is_open ? OPEN_COST_LIMIT
                             : COST_LIMIT;
  unsigned cost = 0, selects = 0;
  for (unsigned side = 0; side < 2; side++)
    if (entries[side]->from != head)
      for (const struct wo_value *value = entries[side]->from->first;
           value->next && cost <= limit; value = value->next)
        cost += cost_of (value);
  WO_FOR_PHIS (phi, entries[0]->to)
    if (wo_operand (phi, entries[0]->predecessor_index)
        != wo_operand (phi, entries[1]->predecessor_index))
      {
        selects++;
        /* Engines choose between floats or vectors by branching.  */
        bool in_lane
            = has_lanes
              && wo_can_select_in_lane (wo_operand (head->last, 0), phi->type);
        cost += small || phi->type <= WO_I64 || in_lane ? 1 : limit;
      }
  return cost <= limit && selects <= (is_open ? 3 : 2)
         && (small || !selects || !leans (head, PREDICTABLE));
}

static void
flatten (struct wo_block *head, struct wo_edge *const entries[2])
{
  struct wo_value *branch = head->last;
  struct wo_block *join = entries[0]->to;
  for (unsigned side = 0; side < 2; side++)
    if (entries[side]->from != head)
      WO_FOR_INSTRUCTIONS (value, entries[side]->from)
        if (value->next)
          {
            wo_unlink (value);
            wo_insert (value, head, branch);
          }

  struct wo_builder builder = wo_builder_before (branch);
  struct wo_edge *direct = wo_add_edge (head, join, 1);
  WO_FOR_PHIS (phi, join)
    {
      struct wo_value *a = wo_operand (phi, entries[0]->predecessor_index);
      struct wo_value *b = wo_operand (phi, entries[1]->predecessor_index);
      wo_set_operand (
          phi, direct->predecessor_index,
          a == b ? a
                 : wo_build_select (&builder, wo_operand (branch, 0), a, b));
    }
  wo_keep_only_edge (direct);
  for (unsigned side = 0; side < 2; side++)
    if (entries[side]->from != head)
      wo_remove_block (entries[side]->from);
  if (join->predecessors.count == 1 && join != head)
    wo_merge_blocks (head);
}

static bool
convert (struct wo_block *head, bool has_lanes)
{
  if (!head->function || head->last->opcode != WO_BRANCH)
    return false;
  struct wo_edge *entries[2] = { through_arm (head->successors.items[0]),
                                 through_arm (head->successors.items[1]) };
  if (entries[0]->to != entries[1]->to || !pays (head, entries, has_lanes))
    return false;
  flatten (head, entries);
  return true;
}

bool
wo_make_selects (struct wo_function *function,
                 const struct wo_options *options)
{
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (function, &count);
  bool changed = false;
  /* Forwards, so that a row of diamonds is merged into its first block, and
     not each into the one before; then again for the diamonds around them.  */
  for (unsigned round = 0; round < 2; round++)
    for (unsigned i = 0; i < count; i++)
      while (convert (order[i], options->simd128 && function->optimize >= 2
                                    && !function->exact))
        changed = true;
  free (order);
  return changed;
}
