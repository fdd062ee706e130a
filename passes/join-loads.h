/* Replacing a load below a join by a phi of what each edge already holds.  */

#ifndef WO_JOIN_LOADS_H
#define WO_JOIN_LOADS_H

#include "passes/bytes-of.h"

#define WO_JOIN_EDGE_LIMIT 6

struct wo_load_join
{
  struct wo_value *load;
  struct wo_block *block;
  /* For each edge into BLOCK: the address there, and the access that supplies
     its bytes, or null.  */
  struct wo_value *addresses[WO_JOIN_EDGE_LIMIT];
  struct wo_value *suppliers[WO_JOIN_EDGE_LIMIT];
  unsigned missing_count;
};

/* Fill JOIN for LOAD, which nothing clobbers after the start of BLOCK.  Return
   false if that cannot be done.  Needs dominators.  */
bool wo_plan_load_join (struct wo_memory_ssa *ssa, struct wo_value *load,
                        struct wo_block *block, struct wo_load_join *join);
/* Replace the load.  An edge with no supplier gets a copy of it, on a block of
   its own if need be, so every run of BLOCK must reach the load.  */
void wo_join_load (const struct wo_load_join *join);

#endif
