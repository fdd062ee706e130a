/* Writing a function's graph to files as the passes change it.  */

#ifndef WO_DUMP_H
#define WO_DUMP_H

#include "passes/pipeline.h"

/* Under the dump option, write FUNCTION as it is after the STEP-th pass, which
   is called NAME.  */
void wo_dump_step (struct wo_function *function,
                   const struct wo_options *options, unsigned step,
                   const char *name);

#endif
