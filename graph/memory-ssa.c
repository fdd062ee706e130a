/* Building MemorySSA and keeping it current.  Both are one process: a block
   that was edited is scanned, and if the state that it leaves changes, that
   flows on until a definition or a phi stops it.  Where two states meet a phi
   appears, and at the end the needless ones go.  */

#include "graph/memory-ssa.h"

#include "graph/digraph.h"

static struct wo_block_memory *
find_memory (const struct wo_memory_ssa *ssa, const struct wo_block *block)
{
  return block->id < ssa->blocks.count ? ssa->blocks.items[block->id] : NULL;
}

static struct wo_block_memory *
memory_of (struct wo_memory_ssa *ssa, struct wo_block *block)
{
  while (ssa->blocks.count <= block->id)
    WO_PUSH (ssa->blocks, NULL);
  struct wo_block_memory **memory = &ssa->blocks.items[block->id];
  if (!*memory)
    {
      *memory = wo_zeroed (&ssa->storage, sizeof **memory);
      (*memory)->entry.block = block;
    }
  return *memory;
}

struct wo_access *
wo_state_on_entry (const struct wo_memory_ssa *ssa,
                   const struct wo_block *block)
{
  const struct wo_block_memory *memory = find_memory (ssa, block);
  return memory ? memory->entry.state : NULL;
}

struct wo_access *
wo_state_on_exit (const struct wo_memory_ssa *ssa,
                  const struct wo_block *block)
{
  const struct wo_block_memory *memory = find_memory (ssa, block);
  return memory && memory->last_def ? memory->last_def
                                    : wo_state_on_entry (ssa, block);
}

static void
set_link (struct wo_memory_ssa *ssa, struct wo_link *link,
          struct wo_access *state)
{
  if (link->state == state)
    return;
  if (link->state)
    {
      *(link->prev ? &link->prev->next : &link->state->users) = link->next;
      if (link->next)
        link->next->prev = link->prev;
    }
  link->state = state;
  link->prev = NULL;
  link->next = state ? state->users : NULL;
  if (link->next)
    link->next->prev = link;
  if (state)
    state->users = link;
  if (link->user && link->user->kind == WO_MEMORY_PHI)
    WO_PUSH (ssa->doubtful, link->user);
}

/* All of ACCESS's operands are null afterwards, if their number grows.  */

static void
resize_operands (struct wo_memory_ssa *ssa, struct wo_access *access,
                 unsigned count)
{
  bool grows = count > access->operand_capacity;
  for (unsigned i = grows ? 0 : count; i < access->operand_count; i++)
    set_link (ssa, &access->operands[i], NULL);
  access->operand_count = count;
  if (!grows)
    return;
  access->operand_capacity += count;
  access->operands = wo_zeroed (&ssa->storage, access->operand_capacity
                                                   * sizeof (struct wo_link));
  for (unsigned i = 0; i < access->operand_capacity; i++)
    access->operands[i]
        = (struct wo_link){ .user = access, .block = access->block };
}

static void
replace_access (struct wo_memory_ssa *ssa, struct wo_access *access,
                struct wo_access *replacement)
{
  resize_operands (ssa, access, 0);
  if (replacement == access)
    replacement = &ssa->live_on_entry;
  while (access->users)
    set_link (ssa, access->users, replacement);
  if (access->kind == WO_MEMORY_PHI)
    memory_of (ssa, access->block)->phi = NULL;
  access->block = NULL;
}

static void
revisit (struct wo_memory_ssa *ssa, struct wo_block *block)
{
  struct wo_block_memory *memory = memory_of (ssa, block);
  if (!memory->is_waiting)
    WO_PUSH (ssa->waiting, block);
  memory->is_waiting = true;
  ssa->function->analyses &= ~WO_MEMORY_SSA;
}

void
wo_memory_note_insertion (struct wo_value *instruction)
{
  if (wo_has (instruction,
              WO_READS | WO_WRITES | WO_HAS_EFFECT | WO_ENDS_BLOCK))
    revisit (instruction->block->function->memory_ssa, instruction->block);
}

void
wo_memory_note_removal (struct wo_value *instruction)
{
  struct wo_memory_ssa *ssa = instruction->block->function->memory_ssa;
  struct wo_access *access = wo_access_of (ssa, instruction);
  if (!access)
    return;
  struct wo_access *before = wo_state_before (access);
  struct wo_block_memory *memory = memory_of (ssa, access->block);
  if (memory->last_def == access)
    memory->last_def = before != memory->entry.state ? before : NULL;
  if (access->kind == WO_MEMORY_DEF)
    {
      ssa->generation++;
      ssa->function->analyses &= ~WO_MEMORY_SSA;
    }
  ssa->accesses.items[instruction->id] = NULL;
  replace_access (ssa, access, before);
}

void
wo_memory_note_edge (const struct wo_edge *edge)
{
  struct wo_memory_ssa *ssa = edge->to->function->memory_ssa;
  ssa->edges_changed = true;
  revisit (ssa, edge->to);
}

void
wo_memory_note_block_removal (struct wo_block *block)
{
  struct wo_memory_ssa *ssa = block->function->memory_ssa;
  struct wo_block_memory *memory = memory_of (ssa, block);
  set_link (ssa, &memory->entry, NULL);
  if (!memory->phi)
    return;
  WO_FOR_LIST (struct wo_link, link, memory->phi->users)
    revisit (ssa, link->block);
  replace_access (ssa, memory->phi, &ssa->live_on_entry);
}

/* The state that all of BLOCK's predecessors leave, or null if they differ.
   Those not visited yet will speak up when they are.  */

static struct wo_access *
common_state (struct wo_memory_ssa *ssa, const struct wo_block *block)
{
  struct wo_access *common = NULL;
  for (unsigned i = 0; i < block->predecessors.count; i++)
    {
      struct wo_access *state
          = wo_state_on_exit (ssa, wo_predecessor (block, i));
      if (state && common && state != common)
        return NULL;
      common = state ? state : common;
    }
  return common ? common : &ssa->live_on_entry;
}

/* A block whose state changes twice gets a phi whatever its predecessors say,
   which bounds the work.  */

static void
enter_block (struct wo_memory_ssa *ssa, struct wo_block *block)
{
  struct wo_block_memory *memory = memory_of (ssa, block);
  struct wo_access *state = memory->phi ? NULL : common_state (ssa, block);
  if (state && state == memory->entry.state)
    return;
  if (!state || memory->changed_in == ssa->generation)
    {
      if (!memory->phi)
        {
          memory->phi = wo_zeroed (&ssa->storage, sizeof *memory->phi);
          *memory->phi
              = (struct wo_access){ .kind = WO_MEMORY_PHI, .block = block };
        }
      state = memory->phi;
      resize_operands (ssa, state, block->predecessors.count);
      for (unsigned i = 0; i < state->operand_count; i++)
        set_link (ssa, &state->operands[i],
                  wo_state_on_exit (ssa, wo_predecessor (block, i)));
    }
  memory->changed_in = ssa->generation;
  set_link (ssa, &memory->entry, state);
}

static struct wo_access *
ensure_access (struct wo_memory_ssa *ssa, struct wo_value *instruction)
{
  struct wo_access *access = wo_access_of (ssa, instruction);
  if (access)
    return access;
  bool writes = wo_writes_memory (instruction);
  if (!writes && !wo_reads_memory (instruction))
    return NULL;
  access = wo_zeroed (&ssa->storage, sizeof *access);
  access->kind = writes ? WO_MEMORY_DEF : WO_MEMORY_USE;
  access->block = instruction->block;
  access->instruction = instruction;
  resize_operands (ssa, access, 1);
  while (ssa->accesses.count <= instruction->id)
    WO_PUSH (ssa->accesses, NULL);
  return ssa->accesses.items[instruction->id] = access;
}

static void
pass_on (struct wo_memory_ssa *ssa, const struct wo_edge *edge,
         struct wo_access *state)
{
  struct wo_block_memory *next = memory_of (ssa, edge->to);
  if (next->phi && !next->is_waiting)
    set_link (ssa, &next->phi->operands[edge->predecessor_index], state);
  else if (next->entry.state != state)
    revisit (ssa, edge->to);
}

static void
visit_block (struct wo_memory_ssa *ssa, struct wo_block *block)
{
  struct wo_block_memory *memory = memory_of (ssa, block);
  memory->is_waiting = false;
  enter_block (ssa, block);
  struct wo_access *state = memory->entry.state;
  memory->last_def = NULL;
  WO_FOR_INSTRUCTIONS (instruction, block)
    {
      struct wo_access *access = ensure_access (ssa, instruction);
      if (!access)
        continue;
      set_link (ssa, &access->operands[0], state);
      if (access->kind == WO_MEMORY_DEF)
        state = memory->last_def = access;
    }
  for (unsigned i = 0; i < block->successors.count; i++)
    pass_on (ssa, block->successors.items[i], state);
}

/* The phis in doubt and those that they feed, then all their other operands,
   as the nodes of a graph after its root.  */
struct phi_web
{
  WO_VEC (struct wo_access *) nodes;
  WO_VEC (struct wo_arc) arcs;
  unsigned mark;
};

static bool
join_web (struct phi_web *web, struct wo_access *access)
{
  if (access->mark == web->mark)
    return false;
  access->mark = web->mark;
  access->node = web->nodes.count;
  WO_PUSH (web->nodes, access);
  return true;
}

static void
gather_web (struct wo_memory_ssa *ssa, struct phi_web *web)
{
  WO_PUSH (web->nodes, NULL);
  for (unsigned i = 0; i < ssa->doubtful.count; i++)
    if (ssa->doubtful.items[i]->block)
      join_web (web, ssa->doubtful.items[i]);
  for (unsigned i = 1; i < web->nodes.count; i++)
    WO_FOR_LIST (struct wo_link, link, web->nodes.items[i]->users)
      if (link->user && link->user->kind == WO_MEMORY_PHI)
        join_web (web, link->user);

  for (unsigned i = 1, phi_end = web->nodes.count; i < phi_end; i++)
    for (unsigned j = 0; j < web->nodes.items[i]->operand_count; j++)
      {
        struct wo_access *state = web->nodes.items[i]->operands[j].state;
        if (join_web (web, state))
          WO_PUSH (web->arcs, ((struct wo_arc){ 0, state->node }));
        WO_PUSH (web->arcs, ((struct wo_arc){ state->node, i }));
      }
}

/* A phi is needless if all that reaches it passes through one other state,
   even by way of a cycle of phis.  */

static void
remove_needless_phis (struct wo_memory_ssa *ssa)
{
  struct phi_web web = { .mark = wo_new_mark (ssa) };
  gather_web (ssa, &web);
  unsigned *sources
      = wo_find_sources (web.nodes.count, web.arcs.items, web.arcs.count);
  for (unsigned i = 1; i < web.nodes.count; i++)
    if (sources[i] != i)
      replace_access (ssa, web.nodes.items[i], web.nodes.items[sources[i]]);
  free (sources);
  WO_FREE (web.nodes);
  WO_FREE (web.arcs);
}

static void
start (struct wo_function *function)
{
  wo_remove_unreachable_blocks (function);
  struct wo_memory_ssa *ssa = XCNEW (struct wo_memory_ssa);
  function->memory_ssa = ssa;
  ssa->function = function;
  obstack_init (&ssa->storage);
  wo_compute_aliasing (&ssa->aliasing, function);
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (function, &count);
  for (unsigned i = 0; i < count; i++)
    revisit (ssa, order[i]);
  free (order);
}

void
wo_compute_memory_ssa (struct wo_function *function)
{
  if (!function->memory_ssa)
    start (function);
  struct wo_memory_ssa *ssa = function->memory_ssa;
  if (ssa->edges_changed)
    wo_remove_unreachable_blocks (function);
  if (ssa->waiting.count || ssa->doubtful.count)
    ssa->generation++;
  for (unsigned i = 0; i < ssa->waiting.count; i++)
    if (ssa->waiting.items[i]->function)
      visit_block (ssa, ssa->waiting.items[i]);
  if (ssa->doubtful.count)
    remove_needless_phis (ssa);
  ssa->waiting.count = ssa->doubtful.count = 0;
  ssa->edges_changed = false;
  function->analyses |= WO_MEMORY_SSA;
}

void
wo_refresh_aliasing (struct wo_memory_ssa *ssa)
{
  wo_free_aliasing (&ssa->aliasing);
  wo_compute_aliasing (&ssa->aliasing, ssa->function);
  ssa->generation++;
}

void
wo_drop_memory_ssa (struct wo_function *function)
{
  struct wo_memory_ssa *ssa = function->memory_ssa;
  if (!ssa)
    return;
  wo_free_aliasing (&ssa->aliasing);
  WO_FREE (ssa->accesses);
  WO_FREE (ssa->blocks);
  WO_FREE (ssa->waiting);
  WO_FREE (ssa->doubtful);
  obstack_free (&ssa->storage, NULL);
  free (ssa);
  function->memory_ssa = NULL;
  function->analyses &= ~WO_MEMORY_SSA;
}
