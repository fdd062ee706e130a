/* What the parts of the verifier share.  */

#ifndef WO_VERIFIER_H
#define WO_VERIFIER_H

#include "graph/digraph.h"
#include "graph/text.h"

struct wo_verifier
{
  const struct wo_function *function;
  const char *last_pass;
  /* Where the check has come to.  Either may be null.  */
  const struct wo_block *block;
  const struct wo_value *instruction;
  /* By id: the blocks, and each instruction's place in the function, counted
     from 1.  */
  const struct wo_block **blocks;
  unsigned *places;

  unsigned fault_count;
  FILE *report;
  char *text;
  size_t text_size;
};

/* Report a fault at the current place.  FORMAT takes %s and %u, %L for a
   uint64_t, %T for a type, %V for a value and %B for a block or null.  */
void wo_fault (struct wo_verifier *verifier, const char *format, ...);

/* Each may be called only if those before it returned true, which says that
   the graph can be walked as it needs to, not that there was no fault.  */
bool wo_verify_lists (struct wo_verifier *verifier);
bool wo_verify_structure (struct wo_verifier *verifier);
void wo_verify_signature (struct wo_verifier *verifier);
/* These three check the current block.  */
void wo_verify_block_shape (struct wo_verifier *verifier);
void wo_verify_block_types (struct wo_verifier *verifier);
void wo_verify_block_analyses (struct wo_verifier *verifier,
                               const struct wo_digraph *graph);
void wo_verify_memory_ssa (struct wo_verifier *verifier);

#endif
