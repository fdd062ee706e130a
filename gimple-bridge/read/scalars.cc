/* Operations, comparisons and conversions on scalars.  */

#include "gimple-bridge/read/scalars.h"

namespace wasmopt
{

wo_value *
extend_from (emitter &out, wo_value *value, unsigned precision, bool is_signed)
{
  unsigned spare = 8 * wo_type_size (value->type) - precision;
  if (spare == 0)
    return value;
  if (!is_signed)
    return out.op (
        WO_AND, value,
        out.integer (value->type, wi::mask (precision, false, 128)));
  if (value->type != WO_I128 && (precision == 8 || precision == 16))
    return out.op (precision == 8 ? WO_SEXT8 : WO_SEXT16, value);
  return out.op_with (WO_SSHR, out.op_with (WO_SHL, value, spare), spare);
}

/* Restore the bits of VALUE that lie above the precision of TYPE.  */

wo_value *
normalise (emitter &out, wo_value *value, tree type)
{
  if (is_half_float (type))
    return extend_from (out, value, 16, false);
  return INTEGRAL_TYPE_P (type) ? extend_from (
             out, value, TYPE_PRECISION (type), !TYPE_UNSIGNED (type))
                                : value;
}

/* The low SIZE bytes of VALUE in reverse, zero-extended.  */

wo_value *
swap_bytes (emitter &out, wo_value *value, unsigned size)
{
  if (size == 1)
    return extend_from (out, value, 8, false);
  if (size == 2)
    {
      value = extend_from (out, value, 16, false);
      wo_value *high = out.op_with (WO_SHL, value, 8);
      return extend_from (
          out, out.op (WO_OR, high, out.op_with (WO_USHR, value, 8)), 16,
          false);
    }
  return out.op_with (WO_USHR, out.op (WO_BSWAP, value),
                      8L * (wo_type_size (value->type) - size));
}

/* VALUE, of TYPE, as a float that the graph computes with.  */

wo_value *
widen_half (emitter &out, wo_value *value, tree type)
{
  if (!is_half_float (type))
    return value;
  value = out.library ("__extendhfsf2", WO_F32, { value });
  value->flags |= WO_CONST_CALL;
  return value;
}

/* The float VALUE rounded to TYPE.  */

wo_value *
float_as (emitter &out, wo_value *value, tree type)
{
  if (!is_half_float (type))
    return value->type == out.scalar_type (type)
               ? value
               : out.cast (WO_FCONVERT, out.scalar_type (type), value);
  value = out.library (value->type == WO_F32   ? "__truncsfhf2"
                       : value->type == WO_F64 ? "__truncdfhf2"
                                               : "__trunctfhf2",
                       WO_I32, { value });
  value->flags |= WO_CONST_CALL;
  return normalise (out, value, type);
}

wo_value *
convert_scalar (emitter &out, wo_value *value, tree from, tree to)
{
  wo_type type = out.scalar_type (to);
  bool from_signed = !TYPE_UNSIGNED (from), to_signed = !TYPE_UNSIGNED (to);
  if (SCALAR_FLOAT_TYPE_P (from))
    {
      if (is_half_float (from) && is_half_float (to))
        return value;
      value = widen_half (out, value, from);
      return SCALAR_FLOAT_TYPE_P (to)
                 ? float_as (out, value, to)
                 : normalise (out,
                              out.cast (to_signed || TYPE_PRECISION (to) < 32
                                            ? WO_FTOS
                                            : WO_FTOU,
                                        type, value),
                              to);
    }
  if (SCALAR_FLOAT_TYPE_P (to))
    /* An integer that a double rounds is too large for a _Float16 anyway.  */
    return float_as (out,
                     out.cast (from_signed || TYPE_PRECISION (from) < 32
                                   ? WO_STOF
                                   : WO_UTOF,
                               is_half_float (to) ? WO_F64 : type, value),
                     to);

  value = out.resize (value, type, from_signed);
  bool keeps_value
      = from_signed == to_signed
            ? TYPE_PRECISION (from) <= TYPE_PRECISION (to)
            : to_signed && TYPE_PRECISION (from) < TYPE_PRECISION (to);
  return keeps_value ? value : normalise (out, value, to);
}

wo_value *
compare (emitter &out, tree_code code, tree type, wo_value *a, wo_value *b)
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
  a = widen_half (out, a, type);
  b = widen_half (out, b, type);
  for (const auto &row : rows)
    if (row.code == code)
      return out.op (SCALAR_FLOAT_TYPE_P (type) ? row.if_float
                     : TYPE_UNSIGNED (type)     ? row.if_unsigned
                                                : row.if_signed,
                     a, b);
    else if (row.unordered_inverse == code)
      return wo_build_not (&out.at, out.op (row.if_float, a, b));

  bool about_order = code == ORDERED_EXPR || code == UNORDERED_EXPR;
  wo_value *first
      = about_order ? out.op (WO_FNE, a, a) : out.op (WO_FLT, a, b);
  wo_value *second
      = about_order ? out.op (WO_FNE, b, b) : out.op (WO_FGT, a, b);
  wo_value *either
      = about_order && a == b ? first : out.op (WO_OR, first, second);
  return code == UNORDERED_EXPR || code == LTGT_EXPR
             ? either
             : wo_build_not (&out.at, either);
}

/* CONDITION as TYPE.  Truth is all ones IN_VECTOR, and otherwise 1, even in a
   signed boolean, unless that has only one bit.  */

wo_value *
from_truth (emitter &out, wo_value *condition, tree type, bool in_vector)
{
  wo_value *bit = out.resize (condition, out.scalar_type (type));
  bool all_ones
      = TYPE_PRECISION (type) == 1 ? !TYPE_UNSIGNED (type) : in_vector;
  return all_ones ? out.op (WO_SUB, out.integer (bit->type, 0), bit) : bit;
}

wo_value *
magnitude (emitter &out, wo_value *value)
{
  wo_value *negated = out.op (WO_SUB, out.integer (value->type, 0), value);
  return out.choose (out.op_with (WO_SLT, value, 0), negated, value);
}

wo_value *
divide (emitter &out, tree_code code, tree type, wo_value *a, wo_value *b)
{
  gcc_assert (b);
  bool is_signed = !TYPE_UNSIGNED (type);
  wo_opcode quotient = is_signed ? WO_SDIV : WO_UDIV;
  wo_opcode remainder = is_signed ? WO_SREM : WO_UREM;
  if (code == EXACT_DIV_EXPR && b->opcode == WO_CONST && !b->bits[1]
      && pow2p_hwi (b->bits[0]) && wo_signed_value (b) > 0)
    return out.op_with (is_signed ? WO_SSHR : WO_USHR, a,
                        exact_log2 (b->bits[0]));
  if (code == TRUNC_DIV_EXPR || code == EXACT_DIV_EXPR)
    return normalise (out, out.op (quotient, a, b), type);
  if (code == TRUNC_MOD_EXPR)
    return out.op (remainder, a, b);

  /* The other kinds step the truncated quotient away from zero.  */
  wo_value *rest = out.op (remainder, a, b);
  wo_value *negative = is_signed
                           ? out.op_with (WO_SLT, out.op (WO_XOR, a, b), 0)
                           : out.integer (WO_BOOL, 0);
  wo_value *away;
  if (code == ROUND_DIV_EXPR || code == ROUND_MOD_EXPR)
    {
      wo_value *left = is_signed ? magnitude (out, rest) : rest;
      away
          = out.op (WO_UGE, left,
                    out.op (WO_SUB, is_signed ? magnitude (out, b) : b, left));
    }
  else
    {
      wo_value *inexact = out.op_with (WO_NE, rest, 0);
      away = out.op (WO_AND, inexact,
                     code == FLOOR_DIV_EXPR || code == FLOOR_MOD_EXPR
                         ? negative
                         : wo_build_not (&out.at, negative));
    }
  wo_value *step = out.choose (away,
                               out.choose (negative, out.integer (a->type, -1),
                                           out.integer (a->type, 1)),
                               out.integer (a->type, 0));
  if (code == FLOOR_DIV_EXPR || code == CEIL_DIV_EXPR
      || code == ROUND_DIV_EXPR)
    return normalise (out, out.op (WO_ADD, out.op (quotient, a, b), step),
                      type);
  return normalise (out, out.op (WO_SUB, rest, out.op (WO_MUL, step, b)),
                    type);
}

static wo_value *
rotate (emitter &out, bool left, tree type, wo_value *a, wo_value *count)
{
  unsigned precision = TYPE_PRECISION (type);
  if (precision == 8 * wo_type_size (a->type))
    return out.op (left ? WO_ROTL : WO_ROTR, a, count);
  a = extend_from (out, a, precision, false);
  count = out.op_with (WO_UREM, count, precision);
  wo_value *rest = out.op (WO_SUB, out.integer (a->type, precision), count);
  wo_value *high = out.op (WO_SHL, a, left ? count : rest);
  return normalise (
      out, out.op (WO_OR, high, out.op (WO_USHR, a, left ? rest : count)),
      type);
}

wo_value *
integer_operation (emitter &out, tree_code code, tree type, wo_value *a,
                   wo_value *b)
{
  bool is_signed = !TYPE_UNSIGNED (type);
  switch (code)
    {
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      return normalise (out, out.op (WO_ADD, a, b), type);
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
      return normalise (out, out.op (WO_SUB, a, b), type);
    case MULT_EXPR:
      return normalise (out, out.op (WO_MUL, a, b), type);
    case NEGATE_EXPR:
      return normalise (out, out.op (WO_SUB, out.integer (a->type, 0), a),
                        type);
    case ABS_EXPR:
      return is_signed ? normalise (out, magnitude (out, a), type) : a;
    case ABSU_EXPR:
      return magnitude (out, a);
    case BIT_AND_EXPR:
      return out.op (WO_AND, a, b);
    case BIT_IOR_EXPR:
      return out.op (WO_OR, a, b);
    case BIT_XOR_EXPR:
      return out.op (WO_XOR, a, b);
    case BIT_NOT_EXPR:
      return out.op (
          WO_XOR, a,
          out.integer (
              a->type,
              wi::mask (is_signed ? 128 : TYPE_PRECISION (type), false, 128)));
    case LSHIFT_EXPR:
      return normalise (out, out.op (WO_SHL, a, b), type);
    case RSHIFT_EXPR:
      return out.op (is_signed ? WO_SSHR : WO_USHR, a, b);
    case LROTATE_EXPR:
    case RROTATE_EXPR:
      return rotate (out, code == LROTATE_EXPR, type, a, b);
    case MIN_EXPR:
    case MAX_EXPR:
      return out.choose (
          compare (out, code == MIN_EXPR ? LT_EXPR : GT_EXPR, type, a, b), a,
          b);
    case MULT_HIGHPART_EXPR:
      {
        unsigned precision = TYPE_PRECISION (type);
        if (precision > 64)
          break;
        wo_type wide = precision <= 16 ? WO_I32 : wo_type (a->type + 1);
        wo_value *x = out.resize (a, wide, is_signed);
        wo_value *product
            = out.op (WO_MUL, x, out.resize (b, wide, is_signed));
        return out.resize (
            out.op_with (is_signed ? WO_SSHR : WO_USHR, product, precision),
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
      return divide (out, code, type, a, b);
    default:
      break;
    }
  refuse (out.where, get_tree_code_name (code));
}

static wo_value *
float_operation (emitter &out, tree_code code, wo_value *a, wo_value *b)
{
  switch (code)
    {
    case PLUS_EXPR:
      return out.op (WO_FADD, a, b);
    case MINUS_EXPR:
      return out.op (WO_FSUB, a, b);
    case MULT_EXPR:
      return out.op (WO_FMUL, a, b);
    case RDIV_EXPR:
      return out.op (WO_FDIV, a, b);
    case NEGATE_EXPR:
      return out.op (WO_FNEG, a);
    case ABS_EXPR:
      return out.op (WO_FABS, a);
    case MIN_EXPR:
    case MAX_EXPR:
      return out.choose (out.op (code == MIN_EXPR ? WO_FLT : WO_FGT, a, b), a,
                         b);
    default:
      refuse (out.where, get_tree_code_name (code));
    }
}

/* CODE on A and, unless it is null, B, giving TYPE.  */

wo_value *
scalar_operation (emitter &out, tree_code code, tree type, wo_value *a,
                  tree a_type, wo_value *b, tree b_type)
{
  if (CONVERT_EXPR_CODE_P (code) || code == FLOAT_EXPR
      || code == FIX_TRUNC_EXPR)
    return convert_scalar (out, a, a_type, type);
  if (code == PAREN_EXPR || code == NON_LVALUE_EXPR)
    return a;
  if (SCALAR_FLOAT_TYPE_P (type))
    {
      a = widen_half (out, a, type);
      return float_as (
          out,
          float_operation (out, code, a, b ? widen_half (out, b, type) : b),
          type);
    }

  if (code == WIDEN_MULT_EXPR)
    {
      gcc_assert (b && b_type);
      a = convert_scalar (out, a, a_type, type);
      return integer_operation (out, MULT_EXPR, type, a,
                                convert_scalar (out, b, b_type, type));
    }
  if (b)
    b = out.resize (b, a->type, !TYPE_UNSIGNED (b_type));

  if (INTEGRAL_TYPE_P (type) && TYPE_OVERFLOW_TRAPS (type))
    {
      /* -ftrapv.  */
      typed x = { a, type }, y = { b, type };
      parts result = {};
      if (b && (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR))
        result = checked (out, code, type, x, y);
      else if (code == NEGATE_EXPR || code == ABS_EXPR)
        result = checked (out, MINUS_EXPR, type,
                          { out.integer (a->type, 0), type }, x);
      if (result.count)
        out.trap_if (result[1], "abort");
    }
  return integer_operation (out, code, type, a, b);
}

} // namespace wasmopt
