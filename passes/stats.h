/* The running counts behind the stats and bisect options.  */

#ifndef WO_STATS_H
#define WO_STATS_H

#include "passes/pipeline.h"

struct wo_stage_tally
{
  const char *name;
  unsigned long runs, changes;
  double seconds;
};

struct wo_tally
{
  unsigned long optional_runs;

  WO_VEC (struct wo_stage_tally) stages;
  WO_VEC (unsigned) open_stages;
  double resumed_at;
  /* The heap in use that is not ours, as of the outermost open stage; and our
     own, at the last sample and at most.  */
  int64_t baseline, held, peak;
};

/* Count a change made by the innermost open stage.  */
void wo_count_change (const struct wo_options *options);

#endif
