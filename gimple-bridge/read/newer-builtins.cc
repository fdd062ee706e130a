/* The builtins and internal functions that came after GCC 12.  They are
   switched on as numbers, since an older GCC's enumeration lacks them.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

/* A plus or minus B, held to the range of TYPE.  */

wo_value *
converter::saturate (tree_code code, tree type, wo_value *a, wo_value *b)
{
  parts sum = checked (code, type, { a, type }, { b, type });
  wo_value *most = scalar (TYPE_MAX_VALUE (type));
  wo_value *least = scalar (TYPE_MIN_VALUE (type));
  wo_value *bound = code == PLUS_EXPR ? most : least;
  if (!TYPE_UNSIGNED (type))
    bound = choose (op_with (WO_SLT, a, 0), least, most);
  return choose (sum[1], bound, sum[0]);
}

/* Whether the float A, of TYPE, is a NaN whose quiet bit is clear.  */

wo_value *
converter::is_signalling (tree type, wo_value *a)
{
  unsigned width = 8 * byte_size (type);
  unsigned quiet = REAL_MODE_FORMAT (TYPE_MODE (type))->p - 2;
  wo_type bits = bits_type (a->type);
  auto ones = [&] (unsigned from, unsigned to) {
    return integer (bits, wi::shifted_mask (from, to - from, false, 128));
  };
  a = op (WO_AND, wo_build_bitcast (&at, a, bits), ones (0, width - 1));
  return op (WO_UGT, op (WO_XOR, a, ones (quiet, quiet + 1)),
             ones (quiet, width - 1));
}

/* As scalar_function.  */

wo_value *
converter::newer_scalar (combined_fn function, tree type, tree operand,
                         wo_value *a, wo_value *b)
{
  auto as = [&] (combined_fn older) {
    return scalar_function (older, type, operand, a, nullptr);
  };
  switch (unsigned (function))
    {
    case CFN_CLZ:
    case CFN_CTZ:
      /* B is the count for zero.  */
      return b ? choose (op_with (WO_EQ, a, 0),
                         resize (b, scalar_type (type), true), as (function))
               : nullptr;
    case CFN_BIT_ANDN:
      return op (WO_AND, a,
                 integer_operation (BIT_NOT_EXPR, type, b, nullptr));
    case CFN_SAT_ADD:
      return saturate (PLUS_EXPR, type, a, b);
    case CFN_SAT_SUB:
      return saturate (MINUS_EXPR, type, a, b);
    case CFN_SAT_TRUNC:
      a = integer_operation (
          MIN_EXPR, operand, a,
          convert_scalar (scalar (TYPE_MAX_VALUE (type)), type, operand));
      if (!TYPE_UNSIGNED (operand))
        a = integer_operation (
            MAX_EXPR, operand, a,
            convert_scalar (scalar (TYPE_MIN_VALUE (type)), type, operand));
      return convert_scalar (a, operand, type);

    case CFN_BUILT_IN_ISSIGNALING:
      return resize (is_signalling (operand, a), scalar_type (type));
    case CFN_ICEIL:
    case CFN_LCEIL:
    case CFN_LLCEIL:
      return as (CFN_BUILT_IN_ICEIL);
    case CFN_IFLOOR:
    case CFN_LFLOOR:
    case CFN_LLFLOOR:
      return as (CFN_BUILT_IN_IFLOOR);
    case CFN_IRINT:
    case CFN_LRINT:
    case CFN_LLRINT:
      return as (CFN_BUILT_IN_IRINT);
    case CFN_IROUND:
    case CFN_LROUND:
    case CFN_LLROUND:
      return as (CFN_BUILT_IN_IROUND);
    default:
      return nullptr;
    }
}

/* As simd_function.  */

wo_value *
converter::newer_simd (combined_fn function, tree element, wo_value *a,
                       wo_value *b)
{
  /* By subtraction, size and unsignedness.  */
  static const wo_opcode saturating[2][2][2]
      = { { { WO_I8X16_ADD_SAT_S, WO_I8X16_ADD_SAT_U },
            { WO_I16X8_ADD_SAT_S, WO_I16X8_ADD_SAT_U } },
          { { WO_I8X16_SUB_SAT_S, WO_I8X16_SUB_SAT_U },
            { WO_I16X8_SUB_SAT_S, WO_I16X8_SUB_SAT_U } } };
  unsigned size = byte_size (element);
  if (function == CFN_BIT_ANDN)
    return op (WO_V128_ANDNOT, a, b);
  if ((function == CFN_SAT_ADD || function == CFN_SAT_SUB) && size <= 2)
    return op (
        saturating[function == CFN_SAT_SUB][size - 1][TYPE_UNSIGNED (element)],
        a, b);
  return nullptr;
}

/* GCC has split each _BitInt of more than 128 bits into limbs in memory, and
   leaves these operations to runtime/rt/bit-int.c.  Each integer is given as
   an address and a precision.  */

bool
converter::bit_int_function (gcall *call, combined_fn function)
{
  auto word = [&] (unsigned index) { return argument (call, index); };
  switch (unsigned (function))
    {
    case CFN_MULBITINT:
      library ("__wasmopt_bitint_multiply", WO_VOID,
               { word (0), word (1), word (2), word (3), word (4), word (5) });
      return true;
    case CFN_DIVMODBITINT:
      library ("__wasmopt_bitint_divide", WO_VOID,
               { word (0), word (1), word (2), word (3), word (4), word (5),
                 word (6), word (7) });
      return true;
    case CFN_FLOATTOBITINT:
      library (
          "__wasmopt_bitint_from_float", WO_VOID,
          { word (0), word (1),
            convert_scalar (word (2), TREE_TYPE (gimple_call_arg (call, 2)),
                            long_double_type_node) });
      return true;
    case CFN_BITINTTOFLOAT:
      if (tree destination = gimple_call_lhs (call))
        {
          tree type = TREE_TYPE (destination);
          wo_value *narrower = integer (WO_I32, byte_size (type) < 16);
          set_result (call,
                      float_as (library ("__wasmopt_bitint_to_float", WO_F128,
                                         { word (0), word (1), narrower }),
                                type));
        }
      return true;
    default:
      return false;
    }
}

/* A step of a cyclic redundancy check.  */

bool
converter::crc_function (gcall *call, combined_fn function)
{
  auto is_among = [&] (unsigned first, unsigned last) {
    return function >= first && function <= last;
  };
  bool reversed = function == CFN_CRC_REV
                  || is_among (CFN_BUILT_IN_REV_CRC8_DATA8,
                               CFN_BUILT_IN_REV_CRC64_DATA64);
  if (!reversed && function != CFN_CRC
      && !is_among (CFN_BUILT_IN_CRC8_DATA8, CFN_BUILT_IN_CRC64_DATA64))
    return false;
  if (!gimple_call_lhs (call))
    return true;

  tree type = TREE_TYPE (gimple_call_lhs (call));
  auto wide = [&] (unsigned index) {
    return resize (argument (call, index), WO_I64);
  };
  auto width = [&] (tree of) { return integer (WO_I32, 8L * byte_size (of)); };
  wo_value *result
      = library (reversed ? "__wasmopt_crc_reversed" : "__wasmopt_crc", WO_I64,
                 { wide (0), wide (1), wide (2), width (type),
                   width (TREE_TYPE (gimple_call_arg (call, 1))) });
  result->flags |= WO_CONST_CALL;
  set_result (call, normalise (resize (result, scalar_type (type)), type));
  return true;
}

bool
converter::newer_builtin (gcall *call, combined_fn function)
{
  tree destination = gimple_call_lhs (call);
  tree type = destination ? TREE_TYPE (destination) : NULL_TREE;
  switch (unsigned (function))
    {
    case CFN_ASSUME:
    case CFN_BUILT_IN_OBSERVABLE_CHKPT:
      return true;
    case CFN_ACCESS_WITH_SIZE:
      set_result (call, argument (call, 0));
      return true;
    case CFN_BUILT_IN_STACK_ADDRESS:
      return frame_builtin (call, CFN_BUILT_IN_STACK_SAVE);
    case CFN_BUILT_IN_UNREACHABLE_TRAP:
      wo_build (&at, WO_TRAP, WO_VOID, nullptr, nullptr, nullptr);
      start_block (wo_new_block (graph, at.block));
      return true;

    case CFN_UADDC:
    case CFN_USUBC:
      if (destination)
        {
          tree_code code = function == CFN_UADDC ? PLUS_EXPR : MINUS_EXPR;
          tree limb = TREE_TYPE (type);
          parts first = checked (code, limb, { argument (call, 0), limb },
                                 { argument (call, 1), limb });
          parts result = checked (code, limb, { first[0], limb },
                                  { argument (call, 2), limb });
          result[1]
              = resize (op (WO_OR, first[1], result[1]), result[0]->type);
          assign (destination, result);
        }
      return true;

    case CFN_REDUC_SBOOL_AND:
    case CFN_REDUC_SBOOL_IOR:
    case CFN_REDUC_SBOOL_XOR:
      if (destination)
        {
          parts lane
              = reduce (function == CFN_REDUC_SBOOL_AND   ? BIT_AND_EXPR
                        : function == CFN_REDUC_SBOOL_IOR ? BIT_IOR_EXPR
                                                          : BIT_XOR_EXPR,
                        gimple_call_arg (call, 0));
          set_result (call,
                      from_truth (op_with (WO_NE, lane[0], 0), type, false));
        }
      return true;

    default:
      return bit_int_function (call, function)
             || crc_function (call, function);
    }
}

} // namespace wasmopt
