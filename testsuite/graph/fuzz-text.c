/* A libFuzzer target for graph text.  Whatever the parser and the verifier
   accept must print as text that reads back the same, and must still verify
   after each pass of the optimiser.  */

#include "graph/text.h"
#include "graph/verify.h"
#include "passes/pipeline.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
require_none (const char *fault)
{
  if (!fault)
    return;
  fprintf (stderr, "%s\n", fault);
  abort ();
}

static void
check_round_trip (const struct wo_unit *unit)
{
  char *text = wo_unit_text (unit);
  struct wo_unit copy;
  require_none (wo_parse (text, strlen (text), &copy));
  char *again = wo_unit_text (&copy);
  require_none (strcmp (text, again) != 0 ? again : NULL);
  wo_free_unit (&copy);
  free (again);
  free (text);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const struct wo_options options = { .verify = true };
  struct wo_unit unit;
  char *fault = wo_parse ((const char *) data, size, &unit);
  for (unsigned i = 0; !fault && i < unit.functions.count; i++)
    fault = wo_verify (unit.functions.items[i], NULL);
  if (!fault)
    {
      check_round_trip (&unit);
      for (unsigned i = 0; i < unit.functions.count; i++)
        require_none (wo_run_optimizer (unit.functions.items[i], &options));
    }
  free (fault);
  wo_free_unit (&unit);
  return 0;
}
