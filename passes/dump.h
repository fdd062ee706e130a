/* Writing a function's graph to files as the passes change it.  All of this
   does nothing without the dump option.  */

#ifndef WO_DUMP_H
#define WO_DUMP_H

#include "passes/pipeline.h"

/* Write FUNCTION as it is after the STEP-th pass, which is called NAME, and
   add it to its page.  */
void wo_dump_step (struct wo_function *function,
                   const struct wo_options *options, unsigned step,
                   const char *name);
/* End FUNCTION's page, with the text of its WebAssembly unless that is null.
   Whoever ran the passes calls this.  */
void wo_finish_dump (struct wo_function *function, const char *code);

#endif
