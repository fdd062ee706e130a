/* Running the passes over a function.  */

#ifndef WO_PIPELINE_H
#define WO_PIPELINE_H

#include <stdio.h>

#include "graph/graph.h"

/* What the plugin's arguments, or a command's options, ask of the passes.
   Start from zeros.  */
struct wo_options
{
  bool verify; /* After every pass, not only the last.  */
  bool stats;
  bool simd128;
  bool tail_calls;
  bool exnref; /* The standard encoding of exceptions, not the legacy one.  */
  bool was_threaded; /* GCC has threaded the jumps that copy little.  */
  bool dump;
  /* What the names of dump files start with; null for "wasmopt".  */
  const char *dump_base;
  /* A bit for each row of the pipeline.  */
  uint64_t disabled;
  /* Run only the first BISECT_LIMIT optional passes of the whole unit.  */
  bool bisect;
  unsigned long bisect_limit;
  /* The running counts of stats and bisect, which wo_set_option makes.  */
  struct wo_tally *tally;

  /* Each may be null.  NAME is a string constant.  */
  void (*enter_stage) (const char *name);
  void (*leave_stage) (const char *name);
  void (*remark) (wo_location location, bool taken, const char *message);
};

/* Optimise FUNCTION and lower it to WO_STAGE_FRAME.  Return null, or the
   verifier's report of a broken graph, which the caller frees.  */
char *wo_run_pipeline (struct wo_function *function,
                       const struct wo_options *options);
/* Likewise, but leave out the passes that lower.  */
char *wo_run_optimizer (struct wo_function *function,
                        const struct wo_options *options);
/* Likewise, but run the passes in NAMES, which commas separate and
   wo_find_passes accepts, whatever the function's level.  */
char *wo_run_passes (struct wo_function *function,
                     const struct wo_options *options, const char *names);

/* Set a bit in *ROWS for each row of the pipeline that is among NAMES, which
   must be optional passes if OPTIONAL.  Return null, or a message to free.  */
char *wo_find_passes (const char *names, bool optional, uint64_t *rows);
/* A line for each pass.  */
void wo_print_passes (FILE *out);

/* Options (options.c).  */

/* Apply the argument KEY=VALUE, or KEY if VALUE is null.  Return null, or a
   message to free.  The key "help" is the caller's to look for.  */
char *wo_set_option (struct wo_options *options, const char *key,
                     const char *value);
/* Describe the arguments, each written after PREFIX, and the passes.  */
void wo_print_help (FILE *out, const char *prefix);
void wo_free_options (struct wo_options *options);
/* Say that something was done (TAKEN) or refused at LOCATION.  */
void wo_remark (const struct wo_options *options, wo_location location,
                bool taken, const char *format, ...) ATTRIBUTE_PRINTF_4;

/* Time and memory (stats.c).  */

/* Bracket a stage of our own work, for stats and -ftime-report.  Stages nest,
   and an inner one's time is not counted in the outer.  NAME is a string
   constant.  */
void wo_enter_stage (const struct wo_options *options, const char *name);
void wo_leave_stage (const struct wo_options *options, const char *name);
/* The heap is sampled as a stage ends.  One that frees much before then calls
   this first.  */
void wo_sample_heap (const struct wo_options *options);
/* Does nothing unless stats were asked for.  */
void wo_print_stats (FILE *out, const struct wo_options *options);

#endif
