/* Whether two accesses to memory may touch the same bytes.  */

#ifndef WO_ALIAS_H
#define WO_ALIAS_H

#include "graph/graph.h"

/* What is known of a slot's address.  */
enum wo_slot_use
{
  WO_SLOT_ESCAPES = 1 << 0, /* Pointers not derived from it may reach it.  */
  WO_SLOT_IS_INDEXED = 1 << 1, /* Instructions derive pointers from it.  */
  WO_SLOT_IS_READ = 1 << 2
};

/* It stays true while passes keep the function's meaning and its slots'
   ids.  */
struct wo_aliasing
{
  const struct wo_function *function;
  unsigned char *slot_uses; /* By slot id.  */
  /* By value id: the slot that a pointer is derived from, or null.  */
  struct wo_slot **origins;
  unsigned slot_count, value_count;
};

void wo_compute_aliasing (struct wo_aliasing *aliasing,
                          const struct wo_function *function);
void wo_free_aliasing (struct wo_aliasing *aliasing);

/* SIZE bytes at the sum of OFFSET, INDEX and the address of SYMBOL or SLOT,
   any of which three may be null.  SIZE is 0 if it is not known.  */
struct wo_place
{
  struct wo_value *index;
  struct wo_symbol *symbol;
  struct wo_slot *slot;
  uint64_t offset, size;
  /* The sum is known to lie in SYMBOL or SLOT.  */
  bool is_within;
  const struct wo_value *access;
};

/* What ACCESS, a load, store, memcopy, memfill or slot_end, would touch at
   ADDRESS.  */
struct wo_place wo_place_at (const struct wo_value *access,
                             struct wo_value *address);
/* What it does touch; for a memcopy, its destination.  */
struct wo_place wo_place_of (const struct wo_value *access);

static inline bool
wo_same_base (const struct wo_place *a, const struct wo_place *b)
{
  return a->index == b->index && a->symbol == b->symbol && a->slot == b->slot;
}

/* Whether all of INNER is surely in OUTER.  */
bool wo_place_covers (const struct wo_place *outer,
                      const struct wo_place *inner);
/* The slot that PLACE is in, if it does not escape; or null.  */
struct wo_slot *wo_private_slot (const struct wo_aliasing *aliasing,
                                 const struct wo_place *place);

/* Volatile loads and growing the memory count as writing, which keeps their
   order; leaving the function counts as reading.  */
bool wo_writes_memory (const struct wo_value *instruction);
bool wo_reads_memory (const struct wo_value *instruction);

/* An index is taken to have one value for both accesses, so these three do not
   answer for different rounds of a loop that defines it.  */

/* Whether WRITER may change what a later load reads from PLACE.  */
bool wo_may_clobber (const struct wo_aliasing *aliasing,
                     const struct wo_value *writer,
                     const struct wo_place *place);
/* Whether READER may see what was written earlier to PLACE.  */
bool wo_may_read (const struct wo_aliasing *aliasing,
                  const struct wo_value *reader, const struct wo_place *place);
/* Whether FIRST may be moved after SECOND, or SECOND before FIRST, as far as
   memory, traps and other effects go.  */
bool wo_may_reorder (const struct wo_aliasing *aliasing,
                     const struct wo_value *first,
                     const struct wo_value *second);

#endif
