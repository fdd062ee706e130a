/* Which pairs of instructions the stackifier may exchange.  */

#include "testsuite/graph/unit.h"

static const struct pair
{
  const char *first, *second;
  bool may_reorder;
} pairs[] = {
  { "%x: i32 = load arg0", "%y: i32 = load arg0", true },
  { "%x: i32 = load arg0", "store arg0, 1 offset=4", true },
  { "%x: i32 = load arg0", "store arg0, 1 offset=3", false },
  { "%x: i32 = load arg0", "store arg1, 1", false },
  { "%x: i32 = load $0", "store arg1, 1", true },
  { "%x: i32 = load arg0 offset=8", "memcopy arg0, arg1, 8", true },
  { "store arg0, 1 offset=8", "memcopy arg0, arg1, 8", false },
  /* Alias sets say only that a store does not feed a later load.  */
  { "store arg1, 1 set=2", "%x: i32 = load arg0 set=1", true },
  { "%x: i32 = load arg0 set=1", "store arg1, 1 set=2", false },
  { "store arg0, 1 set=1", "store arg1, 1 set=2", false },
  { "%x: i32 = load.volatile arg0", "%y: i32 = load arg1", false },
  { "%x: i32 = load.volatile arg0", "%y: i32 = load.volatile $0", false },
  { "%x: i32 = load arg0", "call.pure @g ()", true },
  { "%x: i32 = load arg0", "call @g ()", false },
  { "%x: i32 = load arg0", "barrier", false },
  { "call.const @g ()", "store arg0, 1", true },
  { "call.pure @g ()", "store arg0, 1", false },
  { "call.pure @g ()", "call @g ()", false },
  { "%x: i32 = sdiv 1, arg0", "%y: i32 = load arg0", true },
  { "%x: i32 = sdiv 1, arg0", "store arg0, 1", false },
  { "%x: i32 = sdiv 1, arg0", "call @g ()", false },
  { "%x: i32 = memory_size", "%y: i32 = memory_grow 1", false },
};

void
test_reordering (void)
{
  for (const struct pair *pair = pairs; pair < pairs + ARRAY_SIZE (pairs);
       pair++)
    {
      char *text = xasprintf ("function @f (i32, i32) {\n"
                              "slot $0 size=4\nentry:\n%s\n%s\nreturn\n}\n",
                              pair->first, pair->second);
      char *name = xasprintf ("reordering: %s; %s", pair->first, pair->second);
      const struct wo_function *function = parse_function (text);
      const struct wo_value *first = function->first_block->first;
      struct wo_aliasing aliasing;
      wo_compute_aliasing (&aliasing, function);
      report (wo_may_reorder (&aliasing, first, first->next)
                  == pair->may_reorder,
              name, NULL);
      wo_free_aliasing (&aliasing);
      free (name);
      free (text);
    }
}
