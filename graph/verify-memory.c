/* Verifying that MemorySSA equals a fresh computation.  This one works from
   dominance alone, and shares nothing with the updater's flow of changes.  */

#include "graph/digraph.h"
#include "graph/memory-ssa.h"
#include "graph/verifier.h"

/* After the root, each block has a node for the state that enters it and one
   for the last that it defines.  */

static unsigned
entry_node (const struct wo_block *block)
{
  return 1 + 2 * block->id;
}

static const struct wo_value *
last_writer (const struct wo_block *block)
{
  const struct wo_value *value = block->last;
  while (value && !wo_writes_memory (value))
    value = value->prev;
  return value;
}

static unsigned *
find_states (const struct wo_function *function)
{
  WO_VEC (struct wo_arc) arcs = { 0 };
  WO_PUSH (arcs, ((struct wo_arc){ 0, entry_node (function->first_block) }));
  WO_FOR_BLOCKS (block, function)
    {
      unsigned exit = entry_node (block) + (last_writer (block) != NULL);
      WO_PUSH (arcs, ((struct wo_arc){ 0, entry_node (block) + 1 }));
      for (unsigned i = 0; i < block->successors.count; i++)
        WO_PUSH (arcs, ((struct wo_arc){
                           exit, entry_node (wo_successor (block, i)) }));
    }
  unsigned *sources = wo_find_sources (1 + 2 * function->block_id_limit,
                                       arcs.items, arcs.count);
  WO_FREE (arcs);
  return sources;
}

/* A state, named by where it arises: at INSTRUCTION, or else on entry to
   BLOCK, which for the first block is to be live on entry.  */
struct state
{
  const struct wo_block *block;
  const struct wo_value *instruction;
};

static struct state
name_of (const struct wo_verifier *verifier, const struct wo_access *access)
{
  if (!access)
    return (struct state){ NULL, NULL };
  if (access->kind == WO_LIVE_ON_ENTRY)
    return (struct state){ verifier->function->first_block, NULL };
  return (struct state){ access->block, access->instruction };
}

static bool
is_listed (const struct wo_link *link)
{
  return (link->prev ? link->prev->next : link->state->users) == link;
}

static void
check_link (struct wo_verifier *verifier, const struct wo_link *link,
            struct state expected, const char *where)
{
  struct state found = name_of (verifier, link->state);
  if (found.block != expected.block
      || found.instruction != expected.instruction)
    wo_fault (verifier,
              "expected memory %s to be as at %s %B, found it as at %s %B",
              where, expected.instruction ? "a write in" : "the start of",
              expected.block,
              found.instruction ? "a write in" : "the start of", found.block);
  else if (!is_listed (link))
    wo_fault (
        verifier,
        "expected the memory state %s to list this use, found it missing",
        where);
}

/* STATES holds the state that enters each block and the last that it defines,
   by node.  */

static struct state
state_on_exit (const struct state *states, const struct wo_block *block)
{
  const struct state *own = &states[entry_node (block)];
  return own[1].instruction ? own[1] : own[0];
}

static void
check_phi (struct wo_verifier *verifier, const struct state *states,
           const struct wo_access *phi)
{
  const struct wo_block *block = verifier->block;
  if (phi->operand_count != block->predecessors.count)
    {
      wo_fault (verifier, "expected a memory phi of %u operands, found %u",
                block->predecessors.count, phi->operand_count);
      return;
    }
  for (unsigned i = 0; i < phi->operand_count; i++)
    check_link (verifier, &phi->operands[i],
                state_on_exit (states, wo_predecessor (block, i)),
                "on an edge");
}

static void
check_accesses (struct wo_verifier *verifier, struct state state)
{
  static const char *const kinds[]
      = { "no access", "a memory definition", "a memory use" };
  const struct wo_memory_ssa *ssa = verifier->function->memory_ssa;
  WO_FOR_INSTRUCTIONS (value, verifier->block)
    {
      const struct wo_access *access = wo_access_of (ssa, value);
      unsigned expected
          = wo_writes_memory (value) ? 1 : 2 * wo_reads_memory (value);
      unsigned found = !access ? 0 : access->kind == WO_MEMORY_DEF ? 1 : 2;
      verifier->instruction = value;
      if (found != expected)
        wo_fault (verifier, "expected %s, found %s", kinds[expected],
                  kinds[found]);
      else if (access)
        check_link (verifier, &access->operands[0], state, "before it");
      if (expected == 1)
        state = (struct state){ verifier->block, value };
    }
  verifier->instruction = NULL;
}

static void
check_block (struct wo_verifier *verifier, const struct state *states)
{
  const struct wo_block *block = verifier->block;
  const struct wo_memory_ssa *ssa = verifier->function->memory_ssa;
  if (!wo_state_on_entry (ssa, block))
    {
      wo_fault (verifier, "expected a memory state on entry, found none");
      return;
    }
  const struct wo_block_memory *memory = ssa->blocks.items[block->id];
  const struct state *own = &states[entry_node (block)];
  check_link (verifier, &memory->entry, own[0], "on entry");
  if (memory->phi)
    check_phi (verifier, states, memory->phi);
  check_accesses (verifier, own[0]);
  if (name_of (verifier, memory->last_def).instruction != own[1].instruction)
    wo_fault (
        verifier,
        "expected its last write to define memory on exit, found another");
}

void
wo_verify_memory_ssa (struct wo_verifier *verifier)
{
  const struct wo_function *function = verifier->function;
  unsigned *sources = find_states (function);
  struct state *states
      = XCNEWVEC (struct state, 1 + 2 * function->block_id_limit);
  WO_FOR_BLOCKS (block, function)
    {
      states[entry_node (block)] = (struct state){ block, NULL };
      states[entry_node (block) + 1]
          = (struct state){ block, last_writer (block) };
    }
  WO_FOR_BLOCKS (block, function)
    if (sources[entry_node (block)] != WO_NO_NODE)
      states[entry_node (block)] = states[sources[entry_node (block)]];
  WO_FOR_BLOCKS (block, function)
    {
      verifier->block = block;
      check_block (verifier, states);
    }
  free (states);
  free (sources);
}
