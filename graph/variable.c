/* Putting a variable into SSA form.  */

#include "graph/variable.h"

void
wo_start_variable (struct wo_variable *variable)
{
  for (unsigned i = 1; i < variable->nodes.count; i++)
    {
      unsigned id = variable->nodes.items[i].block->id;
      variable->entry_nodes.items[id] = variable->exit_nodes.items[id] = 0;
    }
  variable->nodes.count = variable->arcs.count = 0;
  WO_PUSH (variable->nodes, ((struct wo_variable_node){ 0 }));
}

void
wo_free_variable (struct wo_variable *variable)
{
  WO_FREE (variable->nodes);
  WO_FREE (variable->entry_nodes);
  WO_FREE (variable->exit_nodes);
  WO_FREE (variable->arcs);
}

static void
make_room (struct wo_variable *variable, const struct wo_block *block)
{
  while (variable->entry_nodes.count <= block->id)
    {
      WO_PUSH (variable->entry_nodes, 0);
      WO_PUSH (variable->exit_nodes, 0);
    }
}

static unsigned
node_for (struct wo_variable *variable, struct wo_block *block,
          bool is_definition)
{
  make_room (variable, block);
  unsigned *node = is_definition ? &variable->exit_nodes.items[block->id]
                                 : &variable->entry_nodes.items[block->id];
  if (!*node)
    {
      *node = variable->nodes.count;
      WO_PUSH (variable->nodes,
               ((struct wo_variable_node){ block, NULL, is_definition }));
    }
  return *node;
}

void
wo_define_variable (struct wo_variable *variable, struct wo_block *block,
                    struct wo_value *value)
{
  unsigned node = node_for (variable, block, true);
  variable->nodes.items[node].value = value;
}

void
wo_need_variable (struct wo_variable *variable, struct wo_block *block)
{
  node_for (variable, block, false);
}

static unsigned
node_on_exit (struct wo_variable *variable, struct wo_block *block)
{
  make_room (variable, block);
  return node_for (variable, block, variable->exit_nodes.items[block->id]);
}

static void
trace_backwards (struct wo_variable *variable)
{
  for (unsigned i = 1; i < variable->nodes.count; i++)
    {
      struct wo_variable_node node = variable->nodes.items[i];
      if (node.is_definition || !node.block->predecessors.count)
        {
          WO_PUSH (variable->arcs, ((struct wo_arc){ 0, i }));
          continue;
        }
      for (unsigned j = 0; j < node.block->predecessors.count; j++)
        {
          unsigned from
              = node_on_exit (variable, wo_predecessor (node.block, j));
          WO_PUSH (variable->arcs, ((struct wo_arc){ from, i }));
        }
    }
  variable->work += variable->arcs.count;
}

static bool
needs_phi (const struct wo_variable_node *node, bool is_source)
{
  return is_source && !node->is_definition && node->block->predecessors.count;
}

void
wo_solve_variable (struct wo_variable *variable, enum wo_type type)
{
  trace_backwards (variable);
  unsigned count = variable->nodes.count;
  struct wo_variable_node *nodes = variable->nodes.items;
  unsigned *sources
      = wo_find_sources (count, variable->arcs.items, variable->arcs.count);
  for (unsigned i = 1; i < count; i++)
    if (needs_phi (&nodes[i], sources[i] == i))
      nodes[i].value = wo_new_phi (nodes[i].block, type);
    else if (!nodes[i].is_definition)
      nodes[i].value = wo_undef (nodes[i].block->function, type);
  for (unsigned i = 1; i < count; i++)
    if (sources[i] != WO_NO_NODE)
      nodes[i].value = nodes[sources[i]].value;
  for (unsigned i = 1; i < count; i++)
    if (needs_phi (&nodes[i], sources[i] == i))
      for (unsigned j = 0; j < nodes[i].value->operand_count; j++)
        {
          struct wo_block *from = wo_predecessor (nodes[i].block, j);
          wo_set_operand (nodes[i].value, j,
                          nodes[node_on_exit (variable, from)].value);
        }
  free (sources);
}

struct wo_value *
wo_variable_on_entry (const struct wo_variable *variable,
                      const struct wo_block *block)
{
  return variable->nodes.items[variable->entry_nodes.items[block->id]].value;
}

/* The block at whose end, or within which, USE takes its value.  */

static struct wo_block *
block_of_use (const struct wo_use *use)
{
  const struct wo_value *user = use->user;
  return user->opcode == WO_PHI
             ? wo_predecessor (user->block, use - user->operands)
             : user->block;
}

struct use_list
{
  struct wo_use **items;
  unsigned count, capacity;
};

/* Give each of USES, which are freed, what VARIABLE holds there.  */

static void
rewrite_uses (struct wo_variable *variable, struct use_list uses,
              enum wo_type type)
{
  for (unsigned i = 0; i < uses.count; i++)
    wo_need_variable (variable, block_of_use (uses.items[i]));
  wo_solve_variable (variable, type);
  for (unsigned i = 0; i < uses.count; i++)
    wo_set_use (uses.items[i],
                wo_variable_on_entry (variable, block_of_use (uses.items[i])));
  WO_FREE (uses);
}

void
wo_repair_uses (struct wo_variable *variable, struct wo_value *original,
                struct wo_block *copy_block, struct wo_value *copy)
{
  struct use_list uses = { 0 };
  WO_FOR_USES (use, original)
    if (block_of_use (use) != original->block
        && block_of_use (use) != copy_block)
      WO_PUSH (uses, use);
  if (!uses.count)
    return;
  wo_start_variable (variable);
  wo_define_variable (variable, original->block, original);
  wo_define_variable (variable, copy_block, copy);
  rewrite_uses (variable, uses, original->type);
}

void
wo_restore_dominance (struct wo_function *function)
{
  wo_remove_unreachable_blocks (function);
  wo_compute_dominators (function);
  struct wo_variable variable = { 0 };
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      {
        struct wo_block *home
            = value->opcode == WO_INVOKE ? wo_successor (block, 0) : block;
        struct use_list uses = { 0 };
        WO_FOR_USES (use, value)
          if (!wo_dominates (home, block_of_use (use)))
            WO_PUSH (uses, use);
        if (!uses.count)
          continue;
        wo_start_variable (&variable);
        wo_define_variable (&variable, home, value);
        rewrite_uses (&variable, uses, value->type);
      }
  wo_free_variable (&variable);
}
