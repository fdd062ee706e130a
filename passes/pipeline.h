/* Running the passes over a function.  */

#ifndef WO_PIPELINE_H
#define WO_PIPELINE_H

#include "graph/graph.h"

/* What the plugin's arguments, or a command's options, ask of the passes.  */
struct wo_options
{
  bool verify; /* After every pass, not only the last.  */
  bool stats;
  bool simd128;
};

/* Optimise FUNCTION and lower it to WO_STAGE_FRAME.  Return null, or the
   verifier's report of a broken graph, which the caller frees.  */
char *wo_run_pipeline (struct wo_function *function,
                       const struct wo_options *options);

#endif
