/* Checking that a function keeps the graph's rules, which
   docs/internals/graph.md lists.  */

#ifndef WO_VERIFY_H
#define WO_VERIFY_H

#include "graph/graph.h"

/* Return null if FUNCTION is sound, or else a report to free, with a line for
   each fault.  LAST_PASS, which may be null, is named in each.  */
char *wo_verify (const struct wo_function *function, const char *last_pass);

#endif
