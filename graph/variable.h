/* Putting a variable into SSA form: given its value at the end of some blocks,
   find its value on entry to others, with the fewest phis.  The work is in
   proportion to where the variable is live, not to the function.  */

#ifndef WO_VARIABLE_H
#define WO_VARIABLE_H

#include "graph/digraph.h"
#include "graph/graph.h"

/* A state of the variable: a definition, or its value on entry to BLOCK.  */
struct wo_variable_node
{
  struct wo_block *block;
  struct wo_value *value;
  bool is_definition;
};

/* Zero it, serve any number of variables in turn, and free it.  */
struct wo_variable
{
  WO_VEC (struct wo_variable_node) nodes;
  /* By block id: its entry's node and its definition's, or 0.  */
  WO_VEC (unsigned) entry_nodes, exit_nodes;
  WO_VEC (struct wo_arc) arcs;
  /* The edges followed so far, for all variables.  */
  unsigned long work;
};

void wo_start_variable (struct wo_variable *variable);
void wo_free_variable (struct wo_variable *variable);

/* First say what BLOCK leaves in it, and where it is needed on entry.  */
void wo_define_variable (struct wo_variable *variable, struct wo_block *block,
                         struct wo_value *value);
void wo_need_variable (struct wo_variable *variable, struct wo_block *block);
/* Then make the phis.  Where nothing defined it, it is undef.  */
void wo_solve_variable (struct wo_variable *variable, enum wo_type type);
/* Then ask about a block where it was needed.  */
struct wo_value *wo_variable_on_entry (const struct wo_variable *variable,
                                       const struct wo_block *block);

/* COPY is another definition of ORIGINAL, in another block.  Give each use of
   ORIGINAL the one that reaches it.  */
void wo_repair_uses (struct wo_variable *variable, struct wo_value *original,
                     struct wo_block *copy_block, struct wo_value *copy);

/* New edges have let FUNCTION reach uses without passing their definitions.
   Give each the value last defined on its way, or else undef.  */
void wo_restore_dominance (struct wo_function *function);

#endif
