/* Do in the first lane of a vector what engines do with branches on a scalar:
   choosing between floats, and converting one to an integer.  */

#include "graph/builder.h"
#include "passes/passes.h"

struct shape
{
  enum wo_opcode splat, extract, pmin, pmax, to_signed;
  enum wo_opcode eq, ne, lt, le;
};

static const struct shape *
shape_of (enum wo_type type)
{
  static const struct shape singles = { WO_F32X4_SPLAT,
                                        WO_F32X4_EXTRACT_LANE,
                                        WO_F32X4_PMIN,
                                        WO_F32X4_PMAX,
                                        WO_I32X4_TRUNC_SAT_F32X4_S,
                                        WO_F32X4_EQ,
                                        WO_F32X4_NE,
                                        WO_F32X4_LT,
                                        WO_F32X4_LE };
  static const struct shape doubles = { WO_F64X2_SPLAT,
                                        WO_F64X2_EXTRACT_LANE,
                                        WO_F64X2_PMIN,
                                        WO_F64X2_PMAX,
                                        WO_I32X4_TRUNC_SAT_F64X2_S_ZERO,
                                        WO_F64X2_EQ,
                                        WO_F64X2_NE,
                                        WO_F64X2_LT,
                                        WO_F64X2_LE };
  return type == WO_F32 ? &singles : type == WO_F64 ? &doubles : NULL;
}

static struct wo_value *
on_vectors (struct wo_builder *builder, enum wo_opcode opcode,
            struct wo_value *a, struct wo_value *b)
{
  return wo_build (builder, opcode, WO_V128, a, b, NULL);
}

/* A vector that starts with the float SCALAR.  */

static struct wo_value *
widened (struct wo_builder *builder, struct wo_value *scalar)
{
  const struct shape *shape = shape_of (scalar->type);
  return scalar->opcode == shape->extract && scalar->index == 0
             ? wo_operand (scalar, 0)
             : on_vectors (builder, shape->splat, scalar, NULL);
}

bool
wo_can_select_in_lane (const struct wo_value *condition, enum wo_type type)
{
  return shape_of (type) && wo_has (condition, WO_COMPARES)
         && wo_operand (condition, 0)->type == type;
}

static struct wo_value *
choose (struct wo_builder *builder, const struct wo_value *select)
{
  const struct shape *shape = shape_of (select->type);
  const struct wo_value *condition = wo_operand (select, 2);
  enum wo_opcode test = condition->opcode;
  bool swaps = test == WO_FGT || test == WO_FGE;
  if (swaps)
    test = wo_swapped_comparison (test);
  struct wo_value *low = wo_operand (condition, swaps);
  struct wo_value *high = wo_operand (condition, !swaps);
  struct wo_value *if_true = wo_operand (select, 0);
  struct wo_value *if_false = wo_operand (select, 1);
  struct wo_value *left = widened (builder, low);
  struct wo_value *right = widened (builder, high);

  /* Each gives its second operand just if that is beyond the first.  */
  if (test == WO_FLT && if_true == low && if_false == high)
    return on_vectors (builder, shape->pmin, right, left);
  if (test == WO_FLT && if_true == high && if_false == low)
    return on_vectors (builder, shape->pmax, left, right);
  struct wo_value *mask = on_vectors (builder,
                                      test == WO_FEQ   ? shape->eq
                                      : test == WO_FNE ? shape->ne
                                      : test == WO_FLT ? shape->lt
                                                       : shape->le,
                                      left, right);
  if_true = widened (builder, if_true);
  if_false = widened (builder, if_false);
  return wo_build (builder, WO_V128_BITSELECT, WO_V128, if_true, if_false,
                   mask);
}

static bool
move_to_lane (struct wo_value *value)
{
  struct wo_builder builder = wo_builder_before (value);
  struct wo_value *vector;
  if (value->opcode == WO_SELECT
      && wo_can_select_in_lane (wo_operand (value, 2), value->type))
    vector = choose (&builder, value);
  else if (value->opcode == WO_FTOS && value->type == WO_I32
           && shape_of (wo_operand (value, 0)->type))
    vector = on_vectors (&builder,
                         shape_of (wo_operand (value, 0)->type)->to_signed,
                         widened (&builder, wo_operand (value, 0)), NULL);
  else
    return false;
  wo_replace (value, wo_build (&builder,
                               value->type == WO_I32
                                   ? WO_I32X4_EXTRACT_LANE
                                   : shape_of (value->type)->extract,
                               value->type, vector, NULL, NULL));
  return true;
}

bool
wo_use_vectors (struct wo_function *function, const struct wo_options *options)
{
  if (!options->simd128)
    return false;
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      changed |= move_to_lane (value);
  return changed;
}
