/* Leave SSA form: give values their locals, and edges the copies for phis.

   A phi and its operands are first joined into one group wherever their lives
   do not overlap, the busiest edges first.  Each group then takes the first
   local that is free for all its life.  */

#include "wasm/backend/liveness.h"
#include "wasm/debug/describe.h"

/* Lifetimes that will share a local.  */
struct group
{
  unsigned next_member, last_member; /* A list, from the group's root.  */
  unsigned range_count;
  struct wo_range_set ranges; /* Filled on first need.  */
  unsigned local;
};

struct local
{
  enum wo_type type;
  unsigned mentions, number;
  struct wo_range_set busy;
};

struct allocator
{
  struct wasm_function *function;
  struct wo_liveness live;
  unsigned *parent; /* The union-find forest of lifetimes.  */
  struct group *groups;
  WO_VEC (struct local) locals;
  unsigned *local_by_id; /* Once all is coloured; WO_NO_NODE for none.  */
  WO_VEC (unsigned) locals_of_type[WO_TYPE_COUNT];
};

#define FOR_MEMBERS(member, state, root)                                      \
  for (unsigned member = (root); member != WO_NO_NODE;                        \
       member = (state)->groups[member].next_member)

static bool
group_meets (const struct allocator *state, unsigned root,
             const struct wo_range_set *set)
{
  FOR_MEMBERS (member, state, root)
  if (wo_ranges_meet (set, state->live.lifetimes[member].ranges,
                      state->live.lifetimes[member].range_count))
    return true;
  return false;
}

static void
add_group_to (struct allocator *state, unsigned root, struct wo_range_set *set)
{
  FOR_MEMBERS (member, state, root)
  wo_add_ranges (set, &state->function->graph->storage,
                 state->live.lifetimes[member].ranges,
                 state->live.lifetimes[member].range_count);
}

static void
try_to_join (struct allocator *state, unsigned a, unsigned b)
{
  unsigned large = wo_find_root (state->parent, a);
  unsigned small = wo_find_root (state->parent, b);
  if (large == small)
    return;
  if (state->groups[large].range_count < state->groups[small].range_count)
    {
      unsigned other = large;
      large = small;
      small = other;
    }
  struct group *kept = &state->groups[large], *joined = &state->groups[small];
  if (!kept->ranges.tree)
    add_group_to (state, large, &kept->ranges);
  if (group_meets (state, small, &kept->ranges))
    return;
  add_group_to (state, small, &kept->ranges);
  state->groups[kept->last_member].next_member = small;
  kept->last_member = joined->last_member;
  kept->range_count += joined->range_count;
  if (joined->local != WO_NO_NODE)
    kept->local = joined->local;
  state->parent[small] = large;
}

static int
compare_inputs (const void *first, const void *second)
{
  const struct wo_phi_input *a = first, *b = second;
  if (a->weight != b->weight)
    return a->weight > b->weight ? -1 : 1;
  if (a->phi != b->phi)
    return a->phi < b->phi ? -1 : 1;
  return (a->source > b->source) - (a->source < b->source);
}

static void
coalesce (struct allocator *state)
{
  struct wo_liveness *live = &state->live;
  qsort (live->inputs, live->input_count, sizeof *live->inputs,
         compare_inputs);
  for (unsigned i = 0; i < live->input_count; i++)
    {
      unsigned source = live->lifetime_of[live->inputs[i].source];
      if (source != WO_NO_NODE)
        try_to_join (state, live->inputs[i].phi, source);
    }
}

static unsigned
new_local (struct allocator *state, enum wo_type type)
{
  WO_PUSH (state->locals_of_type[type], state->locals.count);
  WO_PUSH (state->locals, ((struct local){ .type = type }));
  return state->locals.count - 1;
}

static void
colour (struct allocator *state, unsigned root)
{
  struct group *group = &state->groups[root];
  enum wo_type type = state->live.lifetimes[root].type;
  for (unsigned i = 0;
       group->local == WO_NO_NODE && i < state->locals_of_type[type].count;
       i++)
    {
      unsigned local = state->locals_of_type[type].items[i];
      if (!group_meets (state, root, &state->locals.items[local].busy))
        group->local = local;
    }
  if (group->local == WO_NO_NODE)
    group->local = new_local (state, type);
  struct local *local = &state->locals.items[group->local];
  if (group->ranges.tree && !local->busy.tree)
    local->busy = group->ranges;
  else
    add_group_to (state, root, &local->busy);
  FOR_MEMBERS (member, state, root)
  local->mentions += state->live.lifetimes[member].mentions;
}

/* Number the locals so that each type is declared once, and the type that is
   mentioned most has the numbers that take one byte.  */

static void
number_locals (struct allocator *state)
{
  struct wasm_function *function = state->function;
  unsigned param_count = function->graph->signature->param_count;
  unsigned mentions[WO_TYPE_COUNT] = { 0 };
  for (unsigned i = 0; i < state->locals.count; i++)
    {
      struct local *local = &state->locals.items[i];
      local->number = i;
      if (i < param_count)
        WO_PUSH (function->locals, local->type);
      else
        mentions[local->type] += local->mentions;
    }
  while (function->locals.count < state->locals.count)
    {
      enum wo_type best = WO_I32;
      for (enum wo_type type = WO_I32; type < WO_TYPE_COUNT; type++)
        if (mentions[type] > mentions[best])
          best = type;
      mentions[best] = 0;
      for (unsigned i = 0; i < state->locals_of_type[best].count; i++)
        {
          unsigned index = state->locals_of_type[best].items[i];
          if (index < param_count)
            continue;
          state->locals.items[index].number = function->locals.count;
          WO_PUSH (function->locals, best);
        }
    }
}

/* VALUE's local, or null if it has none.  */

static struct local *
local_of (struct allocator *state, unsigned id)
{
  unsigned local = state->local_by_id[id];
  return local == WO_NO_NODE ? NULL : &state->locals.items[local];
}

/* Whether the copy that EDGE makes for PHI can be done ahead of the branch,
   where it needs no block of its own.  If so, it claims the local.  */

static bool
hoist_copy (struct allocator *state, const struct wo_edge *edge,
            const struct wo_value *phi)
{
  const struct wasm_function *function = state->function;
  unsigned from = function->block_node[edge->from->id];
  const struct wasm_node *node = &function->nodes.items[from];
  const struct wo_value *source = wo_operand (phi, edge->predecessor_index);
  unsigned tail = state->live.node_start[from] + node->tail;
  struct wo_range rest = { tail, state->live.node_start[from + 1] };
  unsigned lifetime = state->live.lifetime_of[source->id];
  bool ready = lifetime == WO_NO_NODE || source->block != edge->from
               || state->live.lifetimes[lifetime].set_at <= tail;
  struct local *local = local_of (state, phi->id);
  /* An engine may really run it, so not on a hot path for a cold edge.  */
  bool cheap = function->graph->optimize_size || wo_is_unwind_edge (edge)
               || edge->probability >= 0.2f;
  if (node->kind == NODE_JUMP || !ready || !cheap
      || wo_ranges_meet (&local->busy, &rest, 1))
    return false;
  wo_add_ranges (&local->busy, &function->graph->storage, &rest, 1);
  return true;
}

static void
push_source (struct allocator *state, struct wasm_sequence *code,
             const struct wo_value *source)
{
  const struct local *local = local_of (state, source->id);
  if (local)
    wo_emit (code, WASM_LOCAL_GET, local->number);
  else
    wo_emit_constant (code, source);
}

/* Add EDGE's copies to HOISTED, or to a node on the edge.  Those read all
   their sources onto the operand stack before they set any local.  */

static void
add_copies (struct allocator *state, const struct wo_edge *edge,
            struct wasm_sequence *hoisted)
{
  struct wasm_sequence code = { 0 };
  WO_VEC (unsigned) destinations = { 0 };
  WO_FOR_PHIS (phi, edge->to)
    {
      const struct wo_value *source
          = wo_operand (phi, edge->predecessor_index);
      const struct local *local = local_of (state, phi->id);
      if (!local || source->opcode == WO_UNDEF
          || local == local_of (state, source->id))
        continue;
      bool early = hoist_copy (state, edge, phi);
      push_source (state, early ? hoisted : &code, source);
      if (early)
        wo_emit (hoisted, WASM_LOCAL_SET, local->number);
      else
        WO_PUSH (destinations, local->number);
    }
  if (destinations.count == 0)
    return;
  while (destinations.count)
    wo_emit (&code, WASM_LOCAL_SET, WO_POP (destinations));
  WO_FREE (destinations);

  struct wasm_function *function = state->function;
  unsigned middle
      = wo_add_jump_node (function, function->block_node[edge->to->id]);
  function->nodes.items[middle].code = code;
  function->nodes.items[function->block_node[edge->from->id]]
      .successors.items[edge->successor_index]
      = middle;
}

/* Return, by node, whether an edge from it may need a copy.  */

static bool *
find_copying_nodes (struct allocator *state)
{
  bool *copies = XCNEWVEC (bool, state->function->nodes.count);
  for (unsigned i = 0; i < state->live.input_count; i++)
    {
      const struct wo_phi_input *input = &state->live.inputs[i];
      copies[input->node]
          |= local_of (state, state->live.lifetimes[input->phi].id)
             != local_of (state, input->source);
    }
  return copies;
}

static void
rewrite_block (struct allocator *state, const struct wo_block *block,
               bool copies)
{
  struct wasm_sequence hoisted = { 0 };
  for (unsigned i = 0; copies && i < block->successors.count; i++)
    add_copies (state, block->successors.items[i], &hoisted);

  struct wasm_node *node
      = &state->function->nodes.items[state->function->block_node[block->id]];
  struct wasm_sequence *code = &node->code;
  for (unsigned i = 0; i < code->count; i++)
    if (wasm_ops[code->items[i].op].immediate == IMMEDIATE_LOCAL)
      code->items[i].index
          = code->items[i].index == WO_PAYLOAD
                ? state->function->payload_local
                : local_of (state, code->items[i].index)->number;
  if (hoisted.count == 0)
    return;
  unsigned moved = code->count - node->tail;
  for (unsigned i = 0; i < hoisted.count; i++)
    wo_emit (code, WASM_NOP, 0);
  struct wasm_instruction *tail = code->items + node->tail;
  memmove (tail + hoisted.count, tail, moved * sizeof *tail);
  memcpy (tail, hoisted.items, hoisted.count * sizeof *tail);
  WO_FREE (hoisted);
}

static void
tell_debugger (struct allocator *state)
{
  unsigned limit = state->function->graph->value_id_limit;
  unsigned *numbers = XNEWVEC (unsigned, limit);
  for (unsigned id = 0; id < limit; id++)
    numbers[id]
        = local_of (state, id) ? local_of (state, id)->number : WO_NOTHING;
  wo_note_locals (state->function, numbers);
}

void
wo_assign_locals (struct wasm_function *function)
{
  const struct wo_signature *signature = function->graph->signature;
  struct allocator state
      = { .function = function, .live = wo_find_liveness (function) };
  unsigned count = state.live.count;
  state.parent = XNEWVEC (unsigned, count);
  state.groups = XNEWVEC (struct group, count);
  for (unsigned i = 0; i < count; i++)
    {
      state.parent[i] = i;
      state.groups[i] = (struct group){
        .next_member = WO_NO_NODE,
        .last_member = i,
        .range_count = state.live.lifetimes[i].range_count,
        .local = i < signature->param_count
                     ? new_local (&state, signature->params[i].type)
                     : WO_NO_NODE,
      };
    }
  coalesce (&state);

  unsigned limit = function->graph->value_id_limit;
  state.local_by_id = XNEWVEC (unsigned, limit);
  memset (state.local_by_id, 0xff, limit * sizeof (unsigned));
  bool *coloured = XCNEWVEC (bool, count);
  for (unsigned i = 0; i < count; i++)
    {
      unsigned root = wo_find_root (state.parent, i);
      if (!coloured[root])
        colour (&state, root);
      coloured[root] = true;
      state.local_by_id[state.live.lifetimes[i].id] = state.groups[root].local;
    }
  number_locals (&state);
  function->payload_local = function->locals.count;
  if (function->graph->caught_tags)
    WO_PUSH (function->locals, WO_I32);
  if (function->graph->trail)
    tell_debugger (&state);
  bool *copies = find_copying_nodes (&state);
  WO_FOR_BLOCKS (block, function->graph)
    rewrite_block (&state, block, copies[function->block_node[block->id]]);

  free (copies);
  free (coloured);
  free (state.local_by_id);
  free (state.parent);
  free (state.groups);
  WO_FREE (state.locals);
  for (unsigned type = 0; type < WO_TYPE_COUNT; type++)
    WO_FREE (state.locals_of_type[type]);
}
