/* Find each value's live ranges, by walking back from its uses to where it is
   set.  That takes time in proportion to the ranges themselves.  */

#include "wasm/liveness.h"

struct walk
{
  const struct wasm_function *function;
  struct wo_liveness *result;
  /* By value id: its last local.get.  By position: the one before, of the
     same value.  0 for none.  */
  unsigned *last_read, *previous_read;
  const struct wo_block **block_at; /* By position.  */
  unsigned *entered; /* By block id: 1 more than the lifetime last there.  */
  WO_VEC (const struct wo_block *) work;
  struct wo_range_list ranges;
};

static void
add_lifetime (struct wo_liveness *result, struct wo_value *value,
              unsigned set_at)
{
  result->lifetime_of[value->id] = result->count;
  result->lifetimes[result->count++]
      = (struct wo_lifetime){ .value = value, .set_at = set_at };
}

static void
scan_block (struct walk *walk, const struct wo_block *block,
            struct wo_value **values)
{
  unsigned index = walk->function->block_node[block->id];
  const struct wasm_sequence *code = &walk->function->nodes.items[index].code;
  unsigned position = walk->result->node_start[index];
  WO_FOR_INSTRUCTIONS (value, block)
    values[value->id] = value;
  WO_FOR_PHIS (phi, block)
    if (phi->uses)
      add_lifetime (walk->result, phi, position);
  for (unsigned i = 0; i < code->count; i++)
    {
      const struct wasm_instruction *instruction = &code->items[i];
      walk->block_at[++position] = block;
      if (instruction->index == WO_PAYLOAD)
        continue;
      if (instruction->op == WASM_LOCAL_GET)
        {
          walk->previous_read[position] = walk->last_read[instruction->index];
          walk->last_read[instruction->index] = position;
        }
      else if (wasm_ops[instruction->op].immediate == IMMEDIATE_LOCAL)
        add_lifetime (walk->result, values[instruction->index], position);
    }
}

/* The lifetime numbered INDEX is alive in BLOCK up to END.  */

static void
reach (struct walk *walk, unsigned index, const struct wo_block *block,
       unsigned end)
{
  const struct wo_lifetime *lifetime = &walk->result->lifetimes[index];
  const unsigned *bounds
      = &walk->result->node_start[walk->function->block_node[block->id]];
  bool set_here
      = bounds[0] <= lifetime->set_at && lifetime->set_at < bounds[1];
  WO_PUSH (walk->ranges,
           ((struct wo_range){ set_here ? lifetime->set_at : bounds[0],
                               end ? end : bounds[1] }));
  if (!set_here && walk->entered[block->id] != index + 1)
    {
      walk->entered[block->id] = index + 1;
      WO_PUSH (walk->work, block);
    }
}

static void
find_ranges (struct walk *walk, unsigned index)
{
  struct wo_lifetime *lifetime = &walk->result->lifetimes[index];
  const struct wo_value *value = lifetime->value;
  walk->ranges.count = 0;
  WO_PUSH (walk->ranges,
           ((struct wo_range){ lifetime->set_at, lifetime->set_at + 1 }));
  lifetime->mentions = 1;
  for (unsigned at = walk->last_read[value->id]; at;
       at = walk->previous_read[at])
    {
      reach (walk, index, walk->block_at[at], at);
      lifetime->mentions++;
    }
  WO_FOR_USES (use, value)
    if (use->user->opcode == WO_PHI)
      reach (walk, index,
             wo_predecessor (use->user->block, use - use->user->operands), 0);
  while (walk->work.count)
    {
      const struct wo_block *block = WO_POP (walk->work);
      for (unsigned i = 0; i < block->predecessors.count; i++)
        reach (walk, index, wo_predecessor (block, i), 0);
    }

  wo_tidy_ranges (&walk->ranges);
  lifetime->range_count = walk->ranges.count;
  lifetime->ranges
      = obstack_copy (&walk->function->graph->storage, walk->ranges.items,
                      walk->ranges.count * sizeof (struct wo_range));
}

struct wo_liveness
wo_find_liveness (struct wasm_function *function)
{
  struct wo_function *graph = function->graph;
  unsigned param_count = graph->signature->param_count;
  for (unsigned i = 0; i < param_count; i++)
    wo_param (graph, i);
  unsigned limit = graph->value_id_limit, node_count = function->nodes.count;
  struct wo_liveness result = {
    .node_start = wo_allocate (graph, (node_count + 1) * sizeof (unsigned)),
    .lifetime_of = wo_allocate (graph, limit * sizeof (unsigned)),
  };
  memset (result.lifetime_of, 0xff, limit * sizeof (unsigned));
  unsigned most = param_count;
  for (unsigned i = 0; i < node_count; i++)
    {
      const struct wasm_sequence *code = &function->nodes.items[i].code;
      result.node_start[i + 1] = result.node_start[i] + code->count + 2;
      for (unsigned k = 0; k < code->count; k++)
        most += code->items[k].op == WASM_LOCAL_SET
                || code->items[k].op == WASM_LOCAL_TEE;
    }
  WO_FOR_BLOCKS (block, graph)
    WO_FOR_PHIS (phi, block)
      most++;
  result.lifetimes = wo_allocate (graph, most * sizeof *result.lifetimes);

  unsigned positions = result.node_start[node_count];
  struct walk walk = {
    .function = function,
    .result = &result,
    .last_read = XCNEWVEC (unsigned, limit),
    .previous_read = XNEWVEC (unsigned, positions),
    .block_at = XNEWVEC (const struct wo_block *, positions),
    .entered = XCNEWVEC (unsigned, graph->block_id_limit),
  };
  for (unsigned i = 0; i < param_count; i++)
    add_lifetime (&result, wo_param (graph, i), 0);
  struct wo_value **values = XNEWVEC (struct wo_value *, limit);
  WO_FOR_BLOCKS (block, graph)
    scan_block (&walk, block, values);
  for (unsigned i = 0; i < result.count; i++)
    find_ranges (&walk, i);

  free (values);
  free (walk.last_read);
  free (walk.previous_read);
  free (walk.block_at);
  free (walk.entered);
  WO_FREE (walk.work);
  WO_FREE (walk.ranges);
  return result;
}
