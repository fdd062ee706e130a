/* Internal functions that select, set and combine lanes.  */

#include "gimple-bridge/read/builtins/builtins.h"
#include "gimple-bridge/read/scalars.h"

namespace wasmopt
{

static parts
compare_and_select (converter &body, gcall *call, const builtin &, tree type)
{
  auto operand
      = [&] (unsigned index) { return gimple_call_arg (call, index); };
  tree mask_type = truth_type_for (TREE_TYPE (operand (0)));
  parts mask
      = vector_operation (body, tree_code (int_cst_value (operand (4))),
                          mask_type, operand (0), operand (1), NULL_TREE);
  return vector_select (body, type, mask, mask_type, operand (2), operand (3));
}

static parts
select_by_mask (converter &body, gcall *call, const builtin &, tree type)
{
  tree mask = gimple_call_arg (call, 0);
  return vector_select (body, type, body.evaluate (mask), TREE_TYPE (mask),
                        gimple_call_arg (call, 1), gimple_call_arg (call, 2));
}

static parts
set_variable_lane (converter &body, gcall *call, const builtin &, tree type)
{
  tree element = TREE_TYPE (type);
  place whole = place_at (
      spill (body, body.evaluate (gimple_call_arg (call, 0)), type), 1);
  wo_value *number
      = body.op_with (WO_AND, body.resize (body.argument (call, 2), WO_I32),
                      lane_count (type) - 1);
  place lane = whole;
  lane.index = body.op_with (WO_MUL, number, byte_size (element));
  store (body, lane, element, body.evaluate (gimple_call_arg (call, 1)));
  return load (body, whole, type);
}

static parts
reduce_numbers (converter &body, gcall *call, const builtin &row, tree)
{
  return reduce (body, row.code, gimple_call_arg (call, 0));
}

static parts
reduce_mask (converter &body, gcall *call, const builtin &row, tree type)
{
  parts lane = reduce (body, row.code, gimple_call_arg (call, 0));
  return body.single (
      from_truth (body, body.op_with (WO_NE, lane[0], 0), type, false));
}

const builtin vector_builtins[] = {
  { CFN_VCOND, compare_and_select },
  { CFN_VCONDU, compare_and_select },
  { CFN_VCONDEQ, compare_and_select },
  { CFN_VCOND_MASK, select_by_mask },
  { CFN_VEC_SET, set_variable_lane },
  { CFN_REDUC_PLUS, reduce_numbers, PLUS_EXPR },
  { CFN_REDUC_MIN, reduce_numbers, MIN_EXPR },
  { CFN_REDUC_MAX, reduce_numbers, MAX_EXPR },
  { CFN_REDUC_AND, reduce_numbers, BIT_AND_EXPR },
  { CFN_REDUC_IOR, reduce_numbers, BIT_IOR_EXPR },
  { CFN_REDUC_XOR, reduce_numbers, BIT_XOR_EXPR },
  { CFN_REDUC_SBOOL_AND, reduce_mask, BIT_AND_EXPR },
  { CFN_REDUC_SBOOL_IOR, reduce_mask, BIT_IOR_EXPR },
  { CFN_REDUC_SBOOL_XOR, reduce_mask, BIT_XOR_EXPR },
  {},
};

} // namespace wasmopt
