/* Running a graph, to compare what it does before and after a pass.  */

#ifndef WO_TEST_INTERPRETER_H
#define WO_TEST_INTERPRETER_H

#include "graph/graph.h"

/* The size of every object: each data symbol, slot, and the heap.  */
#define OBJECT_SIZE 32

struct outcome
{
  /* A hash of each call and volatile access, with the memory that it could
     see, and of the result.  */
  uint64_t trace;
  bool trapped;
  /* Null, or how the graph broke a rule.  */
  const char *fault;
};

/* Run FUNCTION on arguments and memory made from SEED.  Its last parameter is
   a pointer to the heap or to its module's first symbol.

   A callee named "escape" is given a slot that callees may use from then on.
   Any that is neither const nor pure changes all that it may use.  */
struct outcome interpret (const struct wo_function *function, uint64_t seed);

#endif
