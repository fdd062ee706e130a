/* Give each of two or three selects on one comparison a comparison of its own.

   V8 joins a comparison to its only user.  One with more it turns into 0 or 1,
   which each then tests.  It would merge a plain copy, so one select gets the
   opposite comparison, and has its sides exchanged.  A third compares the
   complements, as a < b is ~b < ~a.  */

#include "graph/builder.h"
#include "passes/passes.h"

#define MOST_SELECTS 3

/* How many selects use TEST; 0 if anything else does, or too many.  */

static unsigned
count_selects (const struct wo_value *test)
{
  unsigned count = 0;
  WO_FOR_USES (use, test)
    if (use->user->opcode != WO_SELECT || ++count > MOST_SELECTS
        || (use->user->type != WO_I32 && use->user->type != WO_I64))
      return 0;
  return count;
}

static bool
part (struct wo_value *select)
{
  struct wo_value *test = wo_operand (select, 2);
  /* To V8, "not equal" is "equal" with a test after it.  */
  if (!wo_compares_integers (test->opcode) || wo_has (test, WO_TESTS_EQUALITY)
      || test->block != select->block)
    return false;
  unsigned count = count_selects (test);
  if (count < 2)
    return false;
  struct wo_builder builder = wo_builder_before (select);
  struct wo_value *a = wo_operand (test, 0), *b = wo_operand (test, 1);
  if (count == MOST_SELECTS)
    {
      struct wo_value *not_a = wo_build_immediate (&builder, WO_XOR, a, -1);
      struct wo_value *not_b = wo_build_immediate (&builder, WO_XOR, b, -1);
      wo_set_operand (select, 2,
                      wo_build_binary (&builder, test->opcode, not_b, not_a));
      return true;
    }
  struct wo_value *opposite
      = wo_build_binary (&builder, wo_inverse_comparison (test->opcode), a, b);
  wo_replace (select,
              wo_build_select (&builder, opposite, wo_operand (select, 1),
                               wo_operand (select, 0)));
  return true;
}

bool
wo_part_selects (struct wo_function *function,
                 const struct wo_options *options ATTRIBUTE_UNUSED)
{
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      if (value->opcode == WO_SELECT)
        changed |= part (value);
  return changed;
}
