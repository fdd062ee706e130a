/* Memory as SSA: each write defines a new state of all memory, each read uses
   one, and phis join them.

   The graph's editing functions tell it what they change.  A removed
   instruction leaves at once; the rest waits for wo_compute_memory_ssa, which
   then visits only the blocks that the changes reach.  */

#ifndef WO_MEMORY_SSA_H
#define WO_MEMORY_SSA_H

#include "graph/alias.h"

enum wo_access_kind
{
  WO_LIVE_ON_ENTRY,
  WO_MEMORY_DEF,
  WO_MEMORY_USE,
  WO_MEMORY_PHI
};

/* A reference to a state, and one link in that state's list of them.  USER is
   null in the link that says with what state BLOCK is entered.  */
struct wo_link
{
  struct wo_access *state, *user;
  struct wo_block *block;
  struct wo_link *prev, *next;
};

struct wo_access
{
  enum wo_access_kind kind;
  struct wo_block *block;       /* Null if live on entry, or removed.  */
  struct wo_value *instruction; /* Of a definition or use.  */
  /* The state before it; in a phi, that from each predecessor.  */
  struct wo_link *operands;
  unsigned operand_count, operand_capacity;
  struct wo_link *users;

  /* The walker's answer for a load, good while GENERATION is the current.  */
  struct wo_access *clobber;
  unsigned generation;
  /* For one walk at a time: see wo_new_mark.  */
  unsigned mark, node;
};

struct wo_block_memory
{
  struct wo_link entry;
  struct wo_access *phi, *last_def;
  bool is_waiting;
  unsigned changed_in; /* The last generation in which ENTRY changed.  */
};

struct wo_memory_ssa
{
  struct wo_function *function;
  struct wo_aliasing aliasing;
  struct wo_access live_on_entry;
  /* By value id and by block id.  */
  WO_VEC (struct wo_access *) accesses;
  WO_VEC (struct wo_block_memory *) blocks;

  /* The blocks to look at again, and the phis that may have become
     needless.  */
  WO_VEC (struct wo_block *) waiting;
  WO_VEC (struct wo_access *) doubtful;
  bool edges_changed;
  unsigned generation, last_mark;
  struct obstack storage;
};

/* Building and updating (memory-ssa.c).  */

/* Build FUNCTION's memory_ssa, or bring it up to date; either removes
   unreachable blocks.  The phis are then the fewest possible.  */
void wo_compute_memory_ssa (struct wo_function *function);
void wo_drop_memory_ssa (struct wo_function *function);
/* Work out again which slots escape, as passes may have changed that.  */
void wo_refresh_aliasing (struct wo_memory_ssa *ssa);

/* For the editing functions, when there is a memory_ssa.  */
void wo_memory_note_insertion (struct wo_value *instruction);
void wo_memory_note_removal (struct wo_value *instruction);
void wo_memory_note_edge (const struct wo_edge *edge);
void wo_memory_note_block_removal (struct wo_block *block);

/* INSTRUCTION's access, or null.  */
static inline struct wo_access *
wo_access_of (const struct wo_memory_ssa *ssa,
              const struct wo_value *instruction)
{
  return instruction->id < ssa->accesses.count
             ? ssa->accesses.items[instruction->id]
             : NULL;
}

static inline struct wo_access *
wo_state_before (const struct wo_access *access)
{
  return access->operands[0].state;
}

/* Null for a block that has not been visited yet.  */
struct wo_access *wo_state_on_entry (const struct wo_memory_ssa *ssa,
                                     const struct wo_block *block);
struct wo_access *wo_state_on_exit (const struct wo_memory_ssa *ssa,
                                    const struct wo_block *block);

/* A mark that no access has yet.  */
static inline unsigned
wo_new_mark (struct wo_memory_ssa *ssa)
{
  return ++ssa->last_mark;
}

/* Walking (memory-walker.c), which needs dominators.  */

/* The nearest state at or before STATE that may be where PLACE got its bytes:
   a definition, a phi, or live on entry.  */
struct wo_access *wo_find_clobber (struct wo_memory_ssa *ssa,
                                   struct wo_access *state,
                                   const struct wo_place *place);
/* Likewise for what LOAD reads, with a cache.  */
struct wo_access *wo_clobber_of (struct wo_memory_ssa *ssa,
                                 const struct wo_value *load);
/* Whether PLACE is the same on every edge into BLOCK as it is within.  */
bool wo_place_is_fixed_at (const struct wo_place *place,
                           const struct wo_block *block);

#endif
