/* Giving some of a block's predecessors a copy of it.  */

#ifndef WO_CLONE_H
#define WO_CLONE_H

#include "graph/variable.h"

/* Zero it, use it within one function, and free it.  */
struct wo_cloner
{
  struct wo_variable variable;
  WO_VEC (struct wo_value *) copies; /* By the id of the original.  */
};

/* Whether BLOCK has nothing that must be unique.  */
bool wo_can_clone (const struct wo_block *block);

/* Point the COUNT EDGES, which lead to one block from others, at a new copy of
   it, and return that.  If ONLY is not null, the copy jumps where that edge of
   the original goes.  SSA form and frequencies are mended.  */
struct wo_block *wo_clone_block (struct wo_cloner *cloner,
                                 struct wo_edge *const *edges, unsigned count,
                                 const struct wo_edge *only);
void wo_free_cloner (struct wo_cloner *cloner);

#endif
