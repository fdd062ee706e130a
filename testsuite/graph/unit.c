/* Running the unit tests, each of which prints PASS or FAIL and its name.  */

#include "testsuite/graph/unit.h"

static struct wo_unit unit;
static bool any_failed;

struct wo_function *
parse_function (const char *text)
{
  if (unit.module)
    wo_free_unit (&unit);
  char *file = concat ("wasmopt graph 1\n", text, NULL);
  char *error = wo_parse (file, strlen (file), &unit);
  free (file);
  if (!error)
    return unit.functions.items[0];
  fprintf (stderr, "%s\n%s", error, text);
  exit (EXIT_FAILURE);
}

static bool
has_name (const struct wo_names *names, unsigned id, const char *name)
{
  return id < names->count && names->by_id[id]
         && strcmp (names->by_id[id], name) == 0;
}

struct wo_value *
named_value (const char *name)
{
  const struct wo_function *function = unit.functions.items[0];
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      if (has_name (&function->value_names, value->id, name))
        return value;
  abort ();
}

struct wo_block *
named_block (const char *name)
{
  const struct wo_function *function = unit.functions.items[0];
  WO_FOR_BLOCKS (block, function)
    if (has_name (&function->block_names, block->id, name))
      return block;
  abort ();
}

void
report (bool passed, const char *name, const char *detail)
{
  printf ("%s: %s\n", passed ? "PASS" : "FAIL", name);
  if (!passed && detail)
    fprintf (stderr, "%s: %s\n", name, detail);
  any_failed |= !passed;
}

int
main (void)
{
  test_verifier ();
  test_updaters ();
  test_reordering ();
  test_unwinding ();
  wo_free_unit (&unit);
  return any_failed;
}
