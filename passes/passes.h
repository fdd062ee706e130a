/* The passes.  Each is in the file of its name, and returns whether it changed
   anything.  docs/passes.md describes them.  */

#ifndef WO_PASSES_H
#define WO_PASSES_H

#include "passes/pipeline.h"

typedef bool wo_pass (struct wo_function *function,
                      const struct wo_options *options);

wo_pass wo_dead_code;

#endif
