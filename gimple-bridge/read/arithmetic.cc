/* Operations, comparisons and conversions on scalars.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

wo_value *
converter::extend_from (wo_value *value, unsigned precision, bool is_signed)
{
  unsigned spare = 8 * wo_type_size (value->type) - precision;
  if (spare == 0)
    return value;
  if (!is_signed)
    return op (WO_AND, value,
               integer (value->type, wi::mask (precision, false, 128)));
  if (value->type != WO_I128 && (precision == 8 || precision == 16))
    return op (precision == 8 ? WO_SEXT8 : WO_SEXT16, value);
  return op_with (WO_SSHR, op_with (WO_SHL, value, spare), spare);
}

/* Restore the bits of VALUE that lie above the precision of TYPE.  */

wo_value *
converter::normalise (wo_value *value, tree type)
{
  if (is_half_float (type))
    return extend_from (value, 16, false);
  return INTEGRAL_TYPE_P (type) ? extend_from (value, TYPE_PRECISION (type),
                                               !TYPE_UNSIGNED (type))
                                : value;
}

/* The low SIZE bytes of VALUE in reverse, zero-extended.  */

wo_value *
converter::swap_bytes (wo_value *value, unsigned size)
{
  if (size == 1)
    return extend_from (value, 8, false);
  if (size == 2)
    {
      value = extend_from (value, 16, false);
      wo_value *high = op_with (WO_SHL, value, 8);
      return extend_from (op (WO_OR, high, op_with (WO_USHR, value, 8)), 16,
                          false);
    }
  return op_with (WO_USHR, op (WO_BSWAP, value),
                  8L * (wo_type_size (value->type) - size));
}

/* VALUE, of TYPE, as a float that the graph computes with.  */

wo_value *
converter::widen_half (wo_value *value, tree type)
{
  if (!is_half_float (type))
    return value;
  value = library ("__extendhfsf2", WO_F32, { value });
  value->flags |= WO_CONST_CALL;
  return value;
}

/* The float VALUE rounded to TYPE.  */

wo_value *
converter::float_as (wo_value *value, tree type)
{
  if (!is_half_float (type))
    return value->type == scalar_type (type)
               ? value
               : cast (WO_FCONVERT, scalar_type (type), value);
  value = library (value->type == WO_F32   ? "__truncsfhf2"
                   : value->type == WO_F64 ? "__truncdfhf2"
                                           : "__trunctfhf2",
                   WO_I32, { value });
  value->flags |= WO_CONST_CALL;
  return normalise (value, type);
}

wo_value *
converter::convert_scalar (wo_value *value, tree from, tree to)
{
  wo_type type = scalar_type (to);
  bool from_signed = !TYPE_UNSIGNED (from), to_signed = !TYPE_UNSIGNED (to);
  if (SCALAR_FLOAT_TYPE_P (from))
    {
      if (is_half_float (from) && is_half_float (to))
        return value;
      value = widen_half (value, from);
      return SCALAR_FLOAT_TYPE_P (to)
                 ? float_as (value, to)
                 : normalise (cast (to_signed || TYPE_PRECISION (to) < 32
                                        ? WO_FTOS
                                        : WO_FTOU,
                                    type, value),
                              to);
    }
  if (SCALAR_FLOAT_TYPE_P (to))
    /* An integer that a double rounds is too large for a _Float16 anyway.  */
    return float_as (
        cast (from_signed || TYPE_PRECISION (from) < 32 ? WO_STOF : WO_UTOF,
              is_half_float (to) ? WO_F64 : type, value),
        to);

  value = resize (value, type, from_signed);
  bool keeps_value
      = from_signed == to_signed
            ? TYPE_PRECISION (from) <= TYPE_PRECISION (to)
            : to_signed && TYPE_PRECISION (from) < TYPE_PRECISION (to);
  return keeps_value ? value : normalise (value, to);
}

wo_value *
converter::compare (tree_code code, tree type, wo_value *a, wo_value *b)
{
  static const struct
  {
    tree_code code, unordered_inverse;
    wo_opcode if_signed, if_unsigned, if_float;
  } rows[] = {
    { EQ_EXPR, ERROR_MARK, WO_EQ, WO_EQ, WO_FEQ },
    { NE_EXPR, ERROR_MARK, WO_NE, WO_NE, WO_FNE },
    { LT_EXPR, UNGE_EXPR, WO_SLT, WO_ULT, WO_FLT },
    { LE_EXPR, UNGT_EXPR, WO_SLE, WO_ULE, WO_FLE },
    { GT_EXPR, UNLE_EXPR, WO_SGT, WO_UGT, WO_FGT },
    { GE_EXPR, UNLT_EXPR, WO_SGE, WO_UGE, WO_FGE },
  };
  a = widen_half (a, type);
  b = widen_half (b, type);
  for (const auto &row : rows)
    if (row.code == code)
      return op (SCALAR_FLOAT_TYPE_P (type) ? row.if_float
                 : TYPE_UNSIGNED (type)     ? row.if_unsigned
                                            : row.if_signed,
                 a, b);
    else if (row.unordered_inverse == code)
      return wo_build_not (&at, op (row.if_float, a, b));

  bool about_order = code == ORDERED_EXPR || code == UNORDERED_EXPR;
  wo_value *first = about_order ? op (WO_FNE, a, a) : op (WO_FLT, a, b);
  wo_value *second = about_order ? op (WO_FNE, b, b) : op (WO_FGT, a, b);
  wo_value *either = about_order && a == b ? first : op (WO_OR, first, second);
  return code == UNORDERED_EXPR || code == LTGT_EXPR
             ? either
             : wo_build_not (&at, either);
}

/* One answer for all of A and B.  Vectors and complex numbers can only be
   equal or not.  */

wo_value *
converter::compare_whole (tree_code code, tree a, tree b)
{
  tree type = TREE_TYPE (a);
  shape each = shape_of (type);
  parts x = evaluate (a), y = evaluate (b);
  bool by_bits
      = each.packed () && each.size == 16 && INTEGRAL_TYPE_P (each.element);
  if (each.packed () && !by_bits)
    {
      x = lanes_of (x, type);
      y = lanes_of (y, type);
    }
  wo_value *result = nullptr;
  for (unsigned i = 0; i < x.count; i++)
    {
      wo_value *answer;
      if (by_bits)
        {
          answer
              = op (WO_V128_ANY_TRUE,
                    integer_zerop (b) ? x[i] : op (WO_V128_XOR, x[i], y[i]));
          if (code == EQ_EXPR)
            answer = wo_build_not (&at, answer);
        }
      else
        answer = compare (code, each.element, x[i], y[i]);
      result = result ? op (code == EQ_EXPR ? WO_AND : WO_OR, result, answer)
                      : answer;
    }
  return result;
}

wo_value *
converter::truth (tree expression)
{
  if (COMPARISON_CLASS_P (expression))
    return compare_whole (TREE_CODE (expression), TREE_OPERAND (expression, 0),
                          TREE_OPERAND (expression, 1));
  return op_with (WO_NE, scalar (expression), 0);
}

/* CONDITION as TYPE.  Truth is all ones IN_VECTOR, and otherwise 1, even in a
   signed boolean, unless that has only one bit.  */

wo_value *
converter::from_truth (wo_value *condition, tree type, bool in_vector)
{
  wo_value *bit = resize (condition, scalar_type (type));
  bool all_ones
      = TYPE_PRECISION (type) == 1 ? !TYPE_UNSIGNED (type) : in_vector;
  return all_ones ? op (WO_SUB, integer (bit->type, 0), bit) : bit;
}

wo_value *
converter::magnitude (wo_value *value)
{
  wo_value *negated = op (WO_SUB, integer (value->type, 0), value);
  return choose (op_with (WO_SLT, value, 0), negated, value);
}

wo_value *
converter::divide (tree_code code, tree type, wo_value *a, wo_value *b)
{
  gcc_assert (b);
  bool is_signed = !TYPE_UNSIGNED (type);
  wo_opcode quotient = is_signed ? WO_SDIV : WO_UDIV;
  wo_opcode remainder = is_signed ? WO_SREM : WO_UREM;
  if (code == EXACT_DIV_EXPR && b->opcode == WO_CONST && !b->bits[1]
      && pow2p_hwi (b->bits[0]) && wo_signed_value (b) > 0)
    return op_with (is_signed ? WO_SSHR : WO_USHR, a, exact_log2 (b->bits[0]));
  if (code == TRUNC_DIV_EXPR || code == EXACT_DIV_EXPR)
    return normalise (op (quotient, a, b), type);
  if (code == TRUNC_MOD_EXPR)
    return op (remainder, a, b);

  /* The other kinds step the truncated quotient away from zero.  */
  wo_value *rest = op (remainder, a, b);
  wo_value *negative = is_signed ? op_with (WO_SLT, op (WO_XOR, a, b), 0)
                                 : integer (WO_BOOL, 0);
  wo_value *away;
  if (code == ROUND_DIV_EXPR || code == ROUND_MOD_EXPR)
    {
      wo_value *left = is_signed ? magnitude (rest) : rest;
      away = op (WO_UGE, left,
                 op (WO_SUB, is_signed ? magnitude (b) : b, left));
    }
  else
    {
      wo_value *inexact = op_with (WO_NE, rest, 0);
      away = op (WO_AND, inexact,
                 code == FLOOR_DIV_EXPR || code == FLOOR_MOD_EXPR
                     ? negative
                     : wo_build_not (&at, negative));
    }
  wo_value *step = choose (
      away, choose (negative, integer (a->type, -1), integer (a->type, 1)),
      integer (a->type, 0));
  if (code == FLOOR_DIV_EXPR || code == CEIL_DIV_EXPR
      || code == ROUND_DIV_EXPR)
    return normalise (op (WO_ADD, op (quotient, a, b), step), type);
  return normalise (op (WO_SUB, rest, op (WO_MUL, step, b)), type);
}

wo_value *
converter::rotate (bool left, tree type, wo_value *a, wo_value *count)
{
  unsigned precision = TYPE_PRECISION (type);
  if (precision == 8 * wo_type_size (a->type))
    return op (left ? WO_ROTL : WO_ROTR, a, count);
  a = extend_from (a, precision, false);
  count = op_with (WO_UREM, count, precision);
  wo_value *rest = op (WO_SUB, integer (a->type, precision), count);
  wo_value *high = op (WO_SHL, a, left ? count : rest);
  return normalise (op (WO_OR, high, op (WO_USHR, a, left ? rest : count)),
                    type);
}

wo_value *
converter::integer_operation (tree_code code, tree type, wo_value *a,
                              wo_value *b)
{
  bool is_signed = !TYPE_UNSIGNED (type);
  switch (code)
    {
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      return normalise (op (WO_ADD, a, b), type);
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
      return normalise (op (WO_SUB, a, b), type);
    case MULT_EXPR:
      return normalise (op (WO_MUL, a, b), type);
    case NEGATE_EXPR:
      return normalise (op (WO_SUB, integer (a->type, 0), a), type);
    case ABS_EXPR:
      return is_signed ? normalise (magnitude (a), type) : a;
    case ABSU_EXPR:
      return magnitude (a);
    case BIT_AND_EXPR:
      return op (WO_AND, a, b);
    case BIT_IOR_EXPR:
      return op (WO_OR, a, b);
    case BIT_XOR_EXPR:
      return op (WO_XOR, a, b);
    case BIT_NOT_EXPR:
      return op (
          WO_XOR, a,
          integer (a->type, wi::mask (is_signed ? 128 : TYPE_PRECISION (type),
                                      false, 128)));
    case LSHIFT_EXPR:
      return normalise (op (WO_SHL, a, b), type);
    case RSHIFT_EXPR:
      return op (is_signed ? WO_SSHR : WO_USHR, a, b);
    case LROTATE_EXPR:
    case RROTATE_EXPR:
      return rotate (code == LROTATE_EXPR, type, a, b);
    case MIN_EXPR:
    case MAX_EXPR:
      return choose (
          compare (code == MIN_EXPR ? LT_EXPR : GT_EXPR, type, a, b), a, b);
    case MULT_HIGHPART_EXPR:
      {
        unsigned precision = TYPE_PRECISION (type);
        if (precision > 64)
          break;
        wo_type wide = precision <= 16 ? WO_I32 : wo_type (a->type + 1);
        wo_value *x = resize (a, wide, is_signed);
        wo_value *product = op (WO_MUL, x, resize (b, wide, is_signed));
        return resize (
            op_with (is_signed ? WO_SSHR : WO_USHR, product, precision),
            a->type);
      }
    case TRUNC_DIV_EXPR:
    case EXACT_DIV_EXPR:
    case FLOOR_DIV_EXPR:
    case CEIL_DIV_EXPR:
    case ROUND_DIV_EXPR:
    case TRUNC_MOD_EXPR:
    case FLOOR_MOD_EXPR:
    case CEIL_MOD_EXPR:
    case ROUND_MOD_EXPR:
      return divide (code, type, a, b);
    default:
      break;
    }
  refuse (where, get_tree_code_name (code));
}

wo_value *
converter::float_operation (tree_code code, wo_value *a, wo_value *b)
{
  switch (code)
    {
    case PLUS_EXPR:
      return op (WO_FADD, a, b);
    case MINUS_EXPR:
      return op (WO_FSUB, a, b);
    case MULT_EXPR:
      return op (WO_FMUL, a, b);
    case RDIV_EXPR:
      return op (WO_FDIV, a, b);
    case NEGATE_EXPR:
      return op (WO_FNEG, a);
    case ABS_EXPR:
      return op (WO_FABS, a);
    case MIN_EXPR:
    case MAX_EXPR:
      return choose (op (code == MIN_EXPR ? WO_FLT : WO_FGT, a, b), a, b);
    default:
      refuse (where, get_tree_code_name (code));
    }
}

/* CODE on A and, unless it is null, B, giving TYPE.  */

wo_value *
converter::scalar_operation (tree_code code, tree type, wo_value *a,
                             tree a_type, wo_value *b, tree b_type)
{
  if (CONVERT_EXPR_CODE_P (code) || code == FLOAT_EXPR
      || code == FIX_TRUNC_EXPR)
    return convert_scalar (a, a_type, type);
  if (code == PAREN_EXPR || code == NON_LVALUE_EXPR)
    return a;
  if (SCALAR_FLOAT_TYPE_P (type))
    {
      a = widen_half (a, type);
      return float_as (float_operation (code, a, b ? widen_half (b, type) : b),
                       type);
    }

  if (code == WIDEN_MULT_EXPR)
    {
      gcc_assert (b && b_type);
      a = convert_scalar (a, a_type, type);
      return integer_operation (MULT_EXPR, type, a,
                                convert_scalar (b, b_type, type));
    }
  if (b)
    b = resize (b, a->type, !TYPE_UNSIGNED (b_type));

  if (INTEGRAL_TYPE_P (type) && TYPE_OVERFLOW_TRAPS (type))
    {
      /* -ftrapv.  */
      typed x = { a, type }, y = { b, type };
      parts result = {};
      if (b && (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR))
        result = checked (code, type, x, y);
      else if (code == NEGATE_EXPR || code == ABS_EXPR)
        result = checked (MINUS_EXPR, type, { integer (a->type, 0), type }, x);
      if (result.count)
        trap_if (result[1], "abort");
    }
  return integer_operation (code, type, a, b);
}

/* CODE on those of A, B and C that are not null, giving TYPE.  */

parts
converter::operate (tree_code code, tree type, tree a, tree b, tree c)
{
  if (code == BIT_INSERT_EXPR)
    return insert_bits (a, b, tree_to_uhwi (c));
  if (code == COND_EXPR || code == COMPLEX_EXPR)
    {
      parts result = new_parts (shape_of (type).count);
      if (code == COMPLEX_EXPR)
        {
          result[0] = scalar (a);
          result[1] = scalar (b);
          return result;
        }
      wo_value *condition = truth (a);
      parts if_true = evaluate (b), if_false = evaluate (c);
      for (unsigned i = 0; i < result.count; i++)
        result[i] = choose (condition, if_true[i], if_false[i]);
      return result;
    }
  if (VECTOR_TYPE_P (type))
    return vector_operation (code, type, a, b, c);
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    return single (from_truth (compare_whole (code, a, b), type, false));
  bool of_vector = VECTOR_TYPE_P (TREE_TYPE (a));
  if ((of_vector && CONVERT_EXPR_CODE_P (code)) || code == PAREN_EXPR)
    return reinterpret (evaluate (a), TREE_TYPE (a), type);
  if (of_vector || TREE_CODE (type) == COMPLEX_TYPE
      || has_limbs (TREE_TYPE (a)) || c)
    refuse (where, get_tree_code_name (code));

  wo_value *first = scalar (a);
  return single (scalar_operation (code, type, first, TREE_TYPE (a),
                                   b ? scalar (b) : nullptr,
                                   b ? TREE_TYPE (b) : NULL_TREE));
}

} // namespace wasmopt
