/* Make every switch one that br_table can do: on an i32, with cases that start
   near zero and lie close together.  A sparse switch becomes a binary search
   over such tables and single comparisons.  */

#include "graph/builder.h"
#include "passes/passes.h"
#include "wasm/format/limits.h"

/* A table's entry takes a byte or two, and a comparison about ten.  */
#define ENTRIES_PER_CASE 10
/* Up to here, leading entries cost less than a subtraction.  */
#define LEADING_ENTRIES 4

/* The cases from FIRST to LAST, which share a table unless they are one.  */
struct cluster
{
  const struct wo_case *first, *last;
};

struct lowering
{
  struct wo_value *index;
  wo_location location;
  struct wo_block **targets; /* By the switch's successor index.  */
  unsigned *table_edge;      /* Likewise; for the table being made.  */
  WO_VEC (struct cluster) clusters;
};

static bool
is_dense (const struct wo_case *first, const struct wo_case *last)
{
  uint64_t span = last->high - first->low;
  return span < WASM_LONGEST_BRANCH_TABLE - LEADING_ENTRIES
         && span < (uint64_t) ENTRIES_PER_CASE * (last - first + 1);
}

static void
find_clusters (struct lowering *state, const struct wo_value *dispatch)
{
  const struct wo_case *first = dispatch->cases.items;
  const struct wo_case *end = first + dispatch->cases.count;
  state->clusters.count = 0;
  while (first < end)
    {
      const struct wo_case *last = is_dense (first, end - 1) ? end - 1 : first;
      while (last + 1 < end && is_dense (first, last + 1))
        last++;
      if (last - first < 2)
        last = first;
      WO_PUSH (state->clusters, ((struct cluster){ first, last }));
      first = last + 1;
    }
}

static struct wo_value *
counted_from (struct wo_builder *builder, struct wo_value *index,
              uint64_t base)
{
  return base ? wo_build_immediate (builder, WO_ADD, index, (int64_t) -base)
              : index;
}

static uint64_t
table_base (struct cluster cluster)
{
  return cluster.first->low <= LEADING_ENTRIES ? 0 : cluster.first->low;
}

static void
build_table (struct lowering *state, struct wo_builder *builder,
             struct cluster cluster)
{
  uint64_t base = table_base (cluster);
  struct wo_value *index = counted_from (builder, state->index, base);
  if (index->type != WO_I32)
    {
      struct wo_value *low = wo_build_resize (builder, index, WO_I32, false);
      index = wo_build_select (
          builder, wo_build_immediate (builder, WO_ULE, index, UINT32_MAX),
          low, wo_const (builder->function, WO_I32, -1));
    }
  struct wo_value *table = wo_build_unary (builder, WO_SWITCH, index);
  unsigned count = cluster.last - cluster.first + 1;
  table->cases.count = count;
  table->cases.items
      = wo_allocate (builder->function, count * sizeof (struct wo_case));
  wo_add_edge (builder->block, state->targets[0], 0);
  for (unsigned i = 0; i < count; i++)
    state->table_edge[cluster.first[i].successor] = 0;
  for (unsigned i = 0; i < count; i++)
    {
      const struct wo_case *old = &cluster.first[i];
      unsigned *edge = &state->table_edge[old->successor];
      if (!*edge)
        *edge = wo_add_edge (builder->block, state->targets[old->successor],
                             1.0f / (float) count)
                    ->successor_index;
      table->cases.items[i]
          = (struct wo_case){ old->low - base, old->high - base, *edge };
    }
}

/* End BLOCK with a search among the COUNT clusters from FIRST.  */

static void
build_search (struct lowering *state, struct wo_block *block,
              const struct cluster *first, unsigned count)
{
  struct wo_function *function = block->function;
  struct wo_builder builder = wo_builder_at_end (block);
  builder.location = state->location;
  if (count == 0)
    wo_build_jump (&builder, state->targets[0]);
  else if (count <= 3 && first->first == first->last)
    {
      const struct wo_case *only = first->first;
      struct wo_value *hit
          = only->low == only->high
                ? wo_build_immediate (&builder, WO_EQ, state->index,
                                      (int64_t) only->low)
                : wo_build_immediate (
                    &builder, WO_ULE,
                    counted_from (&builder, state->index, only->low),
                    (int64_t) (only->high - only->low));
      struct wo_block *rest = wo_new_block (function, block);
      wo_build_branch (&builder, hit, state->targets[only->successor], rest,
                       0.5f);
      build_search (state, rest, first + 1, count - 1);
    }
  else if (count == 1)
    build_table (state, &builder, *first);
  else
    {
      unsigned half = count / 2;
      struct wo_block *above = wo_new_block (function, block);
      struct wo_block *below = wo_new_block (function, block);
      wo_build_branch (&builder,
                       wo_build_immediate (&builder, WO_ULT, state->index,
                                           (int64_t) first[half].first->low),
                       below, above, 0.5f);
      build_search (state, below, first, half);
      build_search (state, above, first + half, count - half);
    }
}

static bool
lower_switch (struct lowering *state, struct wo_value *dispatch)
{
  find_clusters (state, dispatch);
  const struct cluster *clusters = state->clusters.items;
  state->index = wo_operand (dispatch, 0);
  state->location = dispatch->location;
  if (state->clusters.count == 1 && clusters->first != clusters->last
      && table_base (*clusters) == 0 && state->index->type == WO_I32)
    return false;

  /* A block on each edge keeps that edge's phi operands, however many ways
     lead to it now.  */
  struct wo_block *block = dispatch->block;
  unsigned count = block->successors.count;
  state->targets = XNEWVEC (struct wo_block *, count);
  state->table_edge = XNEWVEC (unsigned, count);
  for (unsigned i = count; i-- > 0;)
    {
      state->targets[i] = wo_split_edge (block->successors.items[i]);
      wo_remove_edge (block->successors.items[i]);
    }
  wo_remove (dispatch);
  build_search (state, block, clusters, state->clusters.count);
  free (state->targets);
  free (state->table_edge);
  return true;
}

bool
wo_lower_switches (struct wo_function *function,
                   const struct wo_options *options)
{
  (void) options;
  struct lowering state = { 0 };
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    if (block->last->opcode == WO_SWITCH)
      changed |= lower_switch (&state, block->last);
  WO_FREE (state.clusters);
  if (changed)
    wo_remove_unreachable_blocks (function);
  return changed;
}
