/* Give each of two selects on one comparison a comparison of its own.

   V8 joins a comparison to its only user.  One with two it turns into 0 or 1,
   which each then tests.  It would merge a plain copy, so one select gets the
   opposite comparison, and has its sides exchanged.  */

#include "graph/builder.h"
#include "passes/passes.h"

static bool
is_condition_of_select (const struct wo_use *use)
{
  return use && use->user->opcode == WO_SELECT
         && (use->user->type == WO_I32 || use->user->type == WO_I64);
}

static bool
part (struct wo_value *select)
{
  struct wo_value *test = wo_operand (select, 2);
  /* To V8, "not equal" is "equal" with a test after it.  */
  if (!wo_compares_integers (test->opcode) || wo_has (test, WO_TESTS_EQUALITY)
      || !is_condition_of_select (test->uses)
      || !is_condition_of_select (test->uses->next) || test->uses->next->next
      || test->block != select->block)
    return false;
  struct wo_builder builder = wo_builder_before (select);
  struct wo_value *opposite
      = wo_build_binary (&builder, wo_inverse_comparison (test->opcode),
                         wo_operand (test, 0), wo_operand (test, 1));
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
