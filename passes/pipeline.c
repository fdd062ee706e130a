/* The table of passes, and running it.  Timing, dumps, checks and bisection
   hang on the table, so that no pass need think of them.  */

#include "graph/memory-ssa.h"
#include "graph/verify.h"
#include "passes/dump.h"
#include "passes/passes.h"
#include "passes/stats.h"

struct pass
{
  const char *name;
  wo_pass *run;
  unsigned level; /* The least -O level at which it runs.  */
  /* The code cannot be emitted without it, so it cannot be turned off.  */
  bool lowers;
  /* It spends bytes to suit the engines, so it is only for source code that is
     to be fast WebAssembly.  */
  bool suits;
  /* The analyses that it is given, and those that are still current after it
     unless it cleared them.  */
  unsigned needs, keeps;
};

#define TREE WO_DOMINATORS
#define CFG (TREE | WO_LOOPS)
#define MEMORY (TREE | WO_MEMORY_SSA)
#define ALL (CFG | MEMORY)

/* clang-format off */
static const struct pass pipeline[] = {
  /* Clean up after the bridge, so that there is less to lower.  */
  { "fold",            wo_fold,            .keeps = ALL },
  { "simplify-cfg",    wo_simplify_cfg,    .keeps = ALL },
  { "dead-code",       wo_dead_code,       .keeps = CFG },

  /* Lower what the optimiser should see through.  */
  { "lower-abi",       wo_lower_abi,       .lowers = true, .keeps = CFG },
  { "lower-wide",      wo_lower_wide,      .lowers = true, .keeps = CFG },
  { "hoist-tables",    wo_hoist_tables,    2, .suits = true, .keeps = CFG },
  { "lower-memory",    wo_lower_memory,    .keeps = CFG },

  /* Optimise.  */
  { "fold",            wo_fold,            .keeps = ALL },
  { "promote-slots",   wo_promote_slots,   1, .keeps = ALL },
  { "fold",            wo_fold,            .keeps = ALL },
  { "number-values",   wo_number_values,   1, .needs = TREE, .keeps = ALL },
  { "forward-loads",   wo_forward_loads,   1, .needs = MEMORY, .keeps = ALL },
  { "fold",            wo_fold,            .keeps = ALL },
  { "simplify-cfg",    wo_simplify_cfg,    .keeps = ALL },
  { "thread-jumps",    wo_thread_jumps,    1, .needs = MEMORY, .keeps = ALL },
  { "simplify-cfg",    wo_simplify_cfg,    .keeps = ALL },
  { "number-values",   wo_number_values,   1, .needs = TREE, .keeps = ALL },
  { "forward-loads",   wo_forward_loads,   1, .needs = MEMORY, .keeps = ALL },
  { "dead-stores",     wo_dead_stores,     1, .needs = MEMORY, .keeps = ALL },
  { "fold",            wo_fold,            .keeps = CFG },
  { "dead-code",       wo_dead_code,       .keeps = CFG },
  { "trim-bits",       wo_trim_bits,       .keeps = CFG },
  { "make-selects",    wo_make_selects,    1, .keeps = CFG },

  { "lower-switches",  wo_lower_switches,  .lowers = true, .keeps = CFG },

  /* Clean up again.  */
  { "fold",            wo_fold,            .keeps = CFG },
  { "simplify-cfg",    wo_simplify_cfg,    .keeps = CFG },
  { "use-vectors",     wo_use_vectors,     2, .suits = true, .keeps = CFG },
  { "order-sums",      wo_order_sums,      2, .suits = true, .keeps = CFG },
  { "dead-code",       wo_dead_code,       .keeps = CFG },
  { "part-selects",    wo_part_selects,    2, .suits = true, .keeps = CFG },
  { "pin-values",      wo_pin_values,      2, .suits = true, .needs = CFG },

  /* Lower the rest.  Slots are shared last, which voids alias facts.  */
  { "match-calls",     wo_match_calls,     .lowers = true, .keeps = CFG },
  { "make-tail-calls", wo_make_tail_calls, .lowers = true, .keeps = CFG },
  { "lower-frame",     wo_lower_frame,     .lowers = true, .keeps = CFG },
  { "fold-offsets",    wo_fold_offsets,    .needs = TREE, .keeps = CFG },
  { "dead-code",       wo_dead_code,       .keeps = CFG },
};
/* clang-format on */

#define PASS_COUNT ARRAY_SIZE (pipeline)
_Static_assert(PASS_COUNT <= 64, "wo_options has a bit for each row");

/* One function's way through the passes.  */
struct run
{
  struct wo_function *function;
  const struct wo_options *options;
  const char *last_pass;
  unsigned step;
  /* The rows whose pass has run since any other changed the function.  */
  uint64_t settled;
  char *report;
};

static uint64_t
rows_named (const char *name, size_t length)
{
  uint64_t rows = 0;
  for (size_t i = 0; i < PASS_COUNT; i++)
    if (strncmp (pipeline[i].name, name, length) == 0
        && !pipeline[i].name[length])
      rows |= (uint64_t) 1 << i;
  return rows;
}

static uint64_t
rows_like (const struct pass *pass)
{
  uint64_t rows = 0;
  for (size_t i = 0; i < PASS_COUNT; i++)
    rows |= (uint64_t) (pipeline[i].run == pass->run) << i;
  return rows;
}

static const struct pass *
first_of (uint64_t rows)
{
  return &pipeline[__builtin_ctzll (rows)];
}

char *
wo_find_passes (const char *names, bool optional, uint64_t *rows)
{
  for (const char *name = names;; name++)
    {
      int length = strcspn (name, ",");
      uint64_t named = rows_named (name, length);
      if (!named)
        return xasprintf ("no pass is called '%.*s'; 'help' lists them",
                          length, name);
      if (optional && first_of (named)->lowers)
        return xasprintf ("no code can be made without the pass '%.*s'",
                          length, name);
      *rows |= named;
      name += length;
      if (!*name)
        return NULL;
    }
}

void
wo_print_passes (FILE *out)
{
  for (const struct pass *pass = pipeline; pass < pipeline + PASS_COUNT;
       pass++)
    {
      if (first_of (rows_like (pass)) != pass)
        continue;
      if (pass->lowers)
        fprintf (out, "  %-20salways\n", pass->name);
      else
        fprintf (out, "  %-20sfrom -O%u\n", pass->name, pass->level);
    }
}

static bool
bisection_allows (const struct run *run, const struct pass *pass)
{
  const struct wo_options *options = run->options;
  if (!options->bisect || pass->lowers)
    return true;
  unsigned long number = ++options->tally->optional_runs;
  bool allowed = number <= options->bisect_limit;
  fprintf (stderr, "wasmopt: bisect %lu: %s %s on %s\n", number,
           allowed ? "ran" : "skipped", pass->name,
           run->function->symbol->name);
  return allowed;
}

static void
provide (struct wo_function *function, unsigned analyses)
{
  if (analyses & WO_MEMORY_SSA)
    {
      if (function->memory_ssa)
        wo_refresh_aliasing (function->memory_ssa);
      wo_compute_memory_ssa (function);
    }
  if (analyses & WO_LOOPS)
    wo_compute_loops (function);
  if (analyses & WO_DOMINATORS)
    wo_compute_dominators (function);
}

static void
verify (struct run *run)
{
  wo_enter_stage (run->options, "verify");
  struct wo_function *function = run->function;
  run->report = wo_verify (function, run->last_pass);
  /* Only a sound graph can be given to the updater, whose work is then checked
     in turn.  */
  if (!run->report && function->memory_ssa
      && !(function->analyses & WO_MEMORY_SSA))
    {
      wo_compute_memory_ssa (function);
      run->report = wo_verify (function, run->last_pass);
    }
  wo_leave_stage (run->options, "verify");
}

static void
run_pass (struct run *run, const struct pass *pass)
{
  struct wo_function *function = run->function;
  const struct wo_options *options = run->options;
  uint64_t rows = rows_like (pass);
  if (run->report || options->disabled & rows
      || (run->settled & rows && !pass->lowers)
      || !bisection_allows (run, pass))
    return;

  wo_enter_stage (options, pass->name);
  if (!(pass->keeps & WO_MEMORY_SSA))
    wo_drop_memory_ssa (function);
  provide (function, pass->needs);
  bool changed = pass->run (function, options);
  if (changed)
    {
      wo_count_change (options);
      function->analyses &= pass->keeps;
      run->settled = 0;
    }
  wo_leave_stage (options, pass->name);

  run->settled |= rows;
  run->last_pass = pass->name;
  run->step++;
  if (changed)
    wo_dump_step (function, options, run->step, pass->name);
  if (options->verify)
    verify (run);
}

static struct run
start (struct wo_function *function, const struct wo_options *options)
{
  struct run run = { .function = function, .options = options };
  wo_dump_step (function, options, 0, "start");
  if (options->verify)
    verify (&run);
  return run;
}

static char *
finish (struct run *run)
{
  if (!run->options->verify)
    verify (run);
  wo_drop_memory_ssa (run->function);
  if (run->report)
    wo_finish_dump (run->function, NULL);
  return run->report;
}

static char *
run_table (struct wo_function *function, const struct wo_options *options,
           bool lower)
{
  struct run run = start (function, options);
  for (const struct pass *pass = pipeline; pass < pipeline + PASS_COUNT;
       pass++)
    if (function->optimize >= pass->level && (lower || !pass->lowers)
        && (!pass->suits
            || (lower && !function->optimize_size && !function->exact)))
      run_pass (&run, pass);
  return finish (&run);
}

char *
wo_run_pipeline (struct wo_function *function,
                 const struct wo_options *options)
{
  return run_table (function, options, true);
}

char *
wo_run_optimizer (struct wo_function *function,
                  const struct wo_options *options)
{
  return run_table (function, options, false);
}

char *
wo_run_passes (struct wo_function *function, const struct wo_options *options,
               const char *names)
{
  struct run run = start (function, options);
  for (const char *name = names; *name; name += *name == ',')
    {
      size_t length = strcspn (name, ",");
      run_pass (&run, first_of (rows_named (name, length)));
      name += length;
    }
  return finish (&run);
}
