/* Find each value's live ranges, by walking back from its uses to where it is
   set.  That takes time in proportion to the ranges themselves.  */

#include "wasm/backend/liveness.h"

/* A value must be alive in NODE up to END.  */
struct read
{
  unsigned node, end;
  unsigned previous; /* The read before, of the same value; 0 for none.  */
};

struct walk
{
  const struct wasm_function *function;
  struct wo_liveness *result;
  struct wo_digraph graph;
  unsigned *last_read; /* By value id.  */
  WO_VEC (struct read) reads;
  unsigned *entered; /* By node: 1 more than the lifetime last there.  */
  WO_VEC (unsigned) work;
  struct wo_range_list ranges;
};

static void
add_lifetime (struct wo_liveness *result, unsigned id, enum wo_type type,
              unsigned set_at)
{
  result->lifetime_of[id] = result->count;
  result->lifetimes[result->count++] = (struct wo_lifetime){
    .id = id,
    .type = type == WO_BOOL ? WO_I32 : type,
    .set_at = set_at,
  };
}

static void
add_read (struct walk *walk, unsigned id, unsigned node, unsigned end)
{
  WO_PUSH (walk->reads, ((struct read){ node, end, walk->last_read[id] }));
  walk->last_read[id] = walk->reads.count - 1;
}

static void
add_phi (struct walk *walk, const struct wo_value *phi, unsigned position)
{
  struct wo_liveness *result = walk->result;
  for (unsigned i = 0; i < phi->operand_count; i++)
    {
      const struct wo_edge *edge = phi->block->predecessors.items[i];
      float runs = walk->function->graph->optimize_size
                       ? 1
                       : edge->from->frequency * edge->probability;
      /* A copy on a branch's edge may need a block of its own.  */
      result->inputs[result->input_count++] = (struct wo_phi_input){
        .phi = result->count,
        .source = wo_operand (phi, i)->id,
        .node = walk->function->block_node[edge->from->id],
        .weight = runs * (1 + (edge->from->successors.count > 1)),
      };
    }
  add_lifetime (result, phi->id, phi->type, position);
}

static void
scan_block (struct walk *walk, const struct wo_block *block)
{
  unsigned node = walk->function->block_node[block->id];
  const struct wasm_sequence *code = &walk->function->nodes.items[node].code;
  unsigned position = walk->result->node_start[node];
  WO_FOR_PHIS (phi, block)
    if (phi->uses)
      add_phi (walk, phi, position);
  for (unsigned i = 0; i < code->count; i++)
    {
      const struct wasm_instruction *instruction = &code->items[i];
      position++;
      if (instruction->index == WO_PAYLOAD)
        continue;
      if (instruction->op == WASM_LOCAL_GET)
        add_read (walk, instruction->index, node, position);
      else if (wasm_ops[instruction->op].immediate == IMMEDIATE_LOCAL)
        add_lifetime (walk->result, instruction->index, instruction->type,
                      position);
    }
}

/* The lifetime numbered INDEX is alive in NODE up to END.  */

static void
reach (struct walk *walk, unsigned index, unsigned node, unsigned end)
{
  const struct wo_lifetime *lifetime = &walk->result->lifetimes[index];
  const unsigned *bounds = &walk->result->node_start[node];
  bool set_here
      = bounds[0] <= lifetime->set_at && lifetime->set_at < bounds[1];
  WO_PUSH (walk->ranges, ((struct wo_range){
                             set_here ? lifetime->set_at : bounds[0], end }));
  if (!set_here && walk->entered[node] != index + 1)
    {
      walk->entered[node] = index + 1;
      WO_PUSH (walk->work, node);
    }
}

static void
find_ranges (struct walk *walk, unsigned index)
{
  struct wo_lifetime *lifetime = &walk->result->lifetimes[index];
  const unsigned *node_start = walk->result->node_start;
  walk->ranges.count = 0;
  WO_PUSH (walk->ranges,
           ((struct wo_range){ lifetime->set_at, lifetime->set_at + 1 }));
  lifetime->mentions = 1;
  for (unsigned at = walk->last_read[lifetime->id]; at;
       at = walk->reads.items[at].previous)
    {
      const struct read *read = &walk->reads.items[at];
      reach (walk, index, read->node, read->end);
      lifetime->mentions += read->end != node_start[read->node + 1];
    }
  while (walk->work.count)
    {
      unsigned node = WO_POP (walk->work);
      WO_FOR_NEIGHBOURS (from, walk->graph.predecessors, node)
        reach (walk, index, from, node_start[from + 1]);
    }

  wo_tidy_ranges (&walk->ranges);
  lifetime->range_count = walk->ranges.count;
  lifetime->ranges
      = obstack_copy (&walk->function->graph->storage, walk->ranges.items,
                      walk->ranges.count * sizeof (struct wo_range));
}

/* Number the positions, and make room for the rest.  */

static struct wo_liveness
prepare (const struct wasm_function *function)
{
  struct wo_function *graph = function->graph;
  unsigned limit = graph->value_id_limit, node_count = function->nodes.count;
  struct wo_liveness result = {
    .node_start = wo_allocate (graph, (node_count + 1) * sizeof (unsigned)),
    .lifetime_of = wo_allocate (graph, limit * sizeof (unsigned)),
  };
  memset (result.lifetime_of, 0xff, limit * sizeof (unsigned));
  unsigned most = graph->signature->param_count, inputs = 0;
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
      {
        most++;
        inputs += phi->operand_count;
      }
  result.lifetimes = wo_allocate (graph, most * sizeof *result.lifetimes);
  result.inputs = wo_allocate (graph, inputs * sizeof *result.inputs);
  return result;
}

struct wo_liveness
wo_find_liveness (struct wasm_function *function)
{
  struct wo_function *graph = function->graph;
  unsigned param_count = graph->signature->param_count;
  for (unsigned i = 0; i < param_count; i++)
    wo_param (graph, i);
  struct wo_liveness result = prepare (function);
  struct walk walk = {
    .function = function,
    .result = &result,
    .last_read = XCNEWVEC (unsigned, graph->value_id_limit),
    .entered = XCNEWVEC (unsigned, function->nodes.count),
  };
  wo_link_nodes (function, &walk.graph);
  WO_PUSH (walk.reads, ((struct read){ 0 }));

  for (unsigned i = 0; i < param_count; i++)
    add_lifetime (&result, wo_param (graph, i)->id,
                  graph->signature->params[i].type, 0);
  WO_FOR_BLOCKS (block, graph)
    scan_block (&walk, block);
  for (unsigned i = 0; i < result.input_count; i++)
    add_read (&walk, result.inputs[i].source, result.inputs[i].node,
              result.node_start[result.inputs[i].node + 1]);
  for (unsigned i = 0; i < result.count; i++)
    find_ranges (&walk, i);

  free (walk.last_read);
  free (walk.entered);
  wo_digraph_free (&walk.graph);
  WO_FREE (walk.reads);
  WO_FREE (walk.work);
  WO_FREE (walk.ranges);
  return result;
}
