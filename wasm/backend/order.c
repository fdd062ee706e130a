/* Have the likelier way of each branch come first in the machine's code, where
   it needs no jump.

   V8 ignores the order of the blocks here.  It strips each i32.eqz from a
   condition, and then lays out first the way on which what is left is zero.
   So a condition is spelt in whichever way makes that the likelier one.  */

#include "wasm/backend/code.h"

static void
append (struct wasm_sequence *out, enum wasm_op op, int64_t number)
{
  wo_location location = WO_LAST (*out).location;
  struct wasm_instruction *added = wo_emit (out, op, 0);
  added->number = number;
  added->location = location;
}

/* OUT ends with a condition.  */

static void
respell (struct wasm_sequence *out, bool is_mostly_true)
{
  bool is_negated = wo_ends_with (out, WASM_I32_EQZ);
  struct wasm_instruction *test = &out->items[out->count - 1 - is_negated];
  bool is_mostly_zero = is_mostly_true == is_negated;
  enum wasm_op inverse = wo_inverse_instruction (test->op);
  enum wo_opcode opcode = wo_meaning_of (test->op)->opcode;
  /* The engine makes one test of "equal" and "not equal", and one instruction
     of a mask and its test.  */
  if (is_mostly_zero
      || (opcode != WO_OPCODE_COUNT
          && wo_opcode_has (opcode, WO_TESTS_EQUALITY))
      || test->op == WASM_I32_AND || test->op == WASM_I32_EQZ
      || test->op == WASM_I64_EQZ)
    return;
  out->count -= is_negated;
  if (inverse != WASM_OP_COUNT)
    test->op = inverse;
  else
    {
      append (out, WASM_I32_CONST, 1);
      append (out, WASM_I32_LT_U, 0);
    }
  if (!is_negated)
    append (out, WASM_I32_EQZ, 0);
}

void
wo_order_ways (struct wasm_function *function)
{
  if (!wo_wants_speed (function))
    return;
  struct wasm_sequence out = { 0 };
  for (unsigned i = 0; i < function->body.count; i++)
    {
      const struct wasm_instruction *next = &function->body.items[i];
      if (next->is_ordered && out.count)
        respell (&out, next->leaning == WASM_SELDOM_FALSE);
      WO_PUSH (out, *next);
    }
  WO_FREE (function->body);
  function->body = out;
}
