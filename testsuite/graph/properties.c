/* Seeded property tests of the graph and the passes.

   Usage: properties PROPERTY FIRST-SEED COUNT  */

#include <inttypes.h>

#include "graph/memory-ssa.h"
#include "graph/text.h"
#include "graph/verify.h"
#include "passes/pipeline.h"
#include "testsuite/graph/interpreter.h"
#include "testsuite/graph/random.h"

#define INPUT_COUNT 6

static const char *const passes[]
    = { "fold",          "simplify-cfg", "dead-code",     "trim-bits",
        "number-values", "make-selects", "forward-loads", "dead-stores",
        "promote-slots", "thread-jumps", "fold-offsets",  "pin-values",
        "order-sums",    "part-selects" };

/* A seed that fails is run again, to print the graph before the pass too.  */
static bool show_before;

/* A property returns null, or a description to free of how it failed.  */
typedef char *property (struct wo_unit *unit, uint64_t seed);

static char *
compare_runs (const struct wo_function *function, const struct outcome *before,
              uint64_t seed)
{
  for (unsigned i = 0; i < INPUT_COUNT; i++)
    {
      struct outcome after = interpret (function, seed * INPUT_COUNT + i);
      if (after.fault)
        return xstrdup (after.fault);
      if (after.trace != before[i].trace || after.trapped != before[i].trapped)
        return xasprintf ("input %u gives another outcome", i);
    }
  return NULL;
}

/* Run the passes in NAMES, or the whole optimiser if that is null.  */

static char *
keeps_outcomes (struct wo_unit *unit, const char *names,
                const struct outcome *outcomes, uint64_t seed)
{
  const struct wo_options options = { .verify = true };
  struct wo_function *function = unit->functions.items[0];
  char *before = show_before ? wo_unit_text (unit) : NULL;
  char *failure = names ? wo_run_passes (function, &options, names)
                        : wo_run_optimizer (function, &options);
  if (!failure)
    failure = compare_runs (function, outcomes, seed);
  if (failure)
    failure = reconcat (failure, "after ", names ? names : "the optimiser",
                        ": ", failure, "\n", before, NULL);
  free (before);
  return failure;
}

static void
observe (const struct wo_unit *unit, struct outcome *outcomes, uint64_t seed)
{
  for (unsigned i = 0; i < INPUT_COUNT; i++)
    outcomes[i] = interpret (unit->functions.items[0], seed * INPUT_COUNT + i);
}

static char *
each_pass_keeps_meaning (struct wo_unit *unit, uint64_t seed)
{
  struct outcome outcomes[INPUT_COUNT];
  observe (unit, outcomes, seed);
  uint64_t state = seed;
  char *failure = NULL;
  for (unsigned i = 0; i < ARRAY_SIZE (passes) && !failure; i++)
    failure = keeps_outcomes (
        unit, passes[random_below (&state, ARRAY_SIZE (passes))], outcomes,
        seed);
  return failure;
}

static char *
pipeline_keeps_meaning (struct wo_unit *unit, uint64_t seed)
{
  struct outcome outcomes[INPUT_COUNT];
  observe (unit, outcomes, seed);
  return keeps_outcomes (unit, NULL, outcomes, seed);
}

static char *
text_round_trips (struct wo_unit *unit, uint64_t seed)
{
  const struct wo_options options = { 0 };
  if (seed % 2)
    free (wo_run_optimizer (unit->functions.items[0], &options));
  char *text = wo_unit_text (unit);
  struct wo_unit copy;
  char *failure = wo_parse (text, strlen (text), &copy);
  if (!failure)
    failure = wo_verify (copy.functions.items[0], NULL);
  if (!failure)
    {
      char *again = wo_unit_text (&copy);
      if (strcmp (text, again) != 0)
        failure = concat ("it is read back as\n", again, NULL);
      free (again);
    }
  wo_free_unit (&copy);
  free (text);
  return failure;
}

/* The verifier compares both analyses with a fresh computation.  */

static char *
updaters_match_rebuild (struct wo_unit *unit, uint64_t seed)
{
  struct wo_function *function = unit->functions.items[0];
  char *failure = NULL;
  wo_compute_memory_ssa (function);
  for (unsigned round = 0; round < 12 && !failure; round++)
    {
      const char *last_edit = NULL;
      wo_watch_dominators (function);
      for (unsigned count = 1 + random_below (&seed, 3); count--;)
        last_edit = random_edit (function, &seed);
      wo_update_dominators (function);
      wo_compute_memory_ssa (function);
      if (function->analyses != (WO_DOMINATORS | WO_MEMORY_SSA))
        return xstrdup ("an analysis is not current after its update");
      failure = wo_verify (function, last_edit);
    }
  return failure;
}

static bool
is_reducible (struct wo_function *function)
{
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (function, &count);
  bool *seen = XCNEWVEC (bool, function->block_id_limit), reducible = true;
  wo_compute_dominators (function);
  for (unsigned i = 0; i < count; i++)
    {
      seen[order[i]->id] = true;
      for (unsigned j = 0; j < order[i]->successors.count; j++)
        reducible &= !seen[wo_successor (order[i], j)->id]
                     || wo_dominates (wo_successor (order[i], j), order[i]);
    }
  free (seen);
  free (order);
  return reducible;
}

static char *
threading_keeps_reducible (struct wo_unit *unit,
                           uint64_t seed ATTRIBUTE_UNUSED)
{
  const struct wo_options options = { 0 };
  struct wo_function *function = unit->functions.items[0];
  if (!is_reducible (function))
    return NULL;
  char *failure = wo_run_passes (function, &options, "fold,thread-jumps");
  return failure || is_reducible (function) ? failure
                                            : xstrdup ("it is irreducible");
}

static const struct
{
  const char *name;
  property *check;
} properties[] = {
  { "passes", each_pass_keeps_meaning },
  { "pipeline", pipeline_keeps_meaning },
  { "edits", updaters_match_rebuild },
  { "reducible", threading_keeps_reducible },
  { "text", text_round_trips },
};

static bool
holds (property *check, uint64_t seed)
{
  struct wo_unit unit = { .module = wo_new_module (WO_I32) };
  WO_PUSH (unit.functions, random_function (unit.module, seed));
  char *failure = check (&unit, seed);
  bool held = !failure;
  if (failure && show_before)
    {
      printf ("seed %" PRIu64 ": %s\n", seed, failure);
      wo_print_unit (stdout, &unit);
    }
  free (failure);
  wo_free_unit (&unit);
  return held;
}

int
main (int argc, char **argv)
{
  for (size_t i = 0; argc == 4 && i < ARRAY_SIZE (properties); i++)
    if (strcmp (argv[1], properties[i].name) == 0)
      {
        uint64_t first = strtoull (argv[2], NULL, 10);
        uint64_t count = strtoull (argv[3], NULL, 10);
        for (uint64_t seed = first; seed < first + count; seed++)
          if (!holds (properties[i].check, seed))
            {
              show_before = true;
              holds (properties[i].check, seed);
              return EXIT_FAILURE;
            }
        return EXIT_SUCCESS;
      }
  fputs ("Usage: properties PROPERTY FIRST-SEED COUNT\n", stderr);
  return 2;
}
