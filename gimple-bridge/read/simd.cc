/* The SIMD128 instructions that do GCC's vector operations.  Each function
   gives null where there are none.  */

#include "gimple-bridge/read/simd.h"
#include "gimple-bridge/read/values.h"

namespace wasmopt
{

static constexpr wo_opcode NONE = WO_OPCODE_COUNT;

/* An opcode for each lane_kind.  */
#define INTEGERS(name)                                                        \
  WO_I8X16_##name, WO_I16X8_##name, WO_I32X4_##name, WO_I64X2_##name
#define NARROW(name) WO_I8X16_##name, WO_I16X8_##name, WO_I32X4_##name, NONE
#define FLOATS(name) WO_F32X4_##name, WO_F64X2_##name
#define NO_INTEGERS NONE, NONE, NONE, NONE

static wo_opcode
find_opcode (tree_code code, tree element)
{
  enum
  {
    EITHER = -1
  };
  static const struct
  {
    tree_code code;
    int is_unsigned;
    wo_opcode opcodes[6];
  } rows[] = {
    { PLUS_EXPR, EITHER, { INTEGERS (ADD), FLOATS (ADD) } },
    { MINUS_EXPR, EITHER, { INTEGERS (SUB), FLOATS (SUB) } },
    { MULT_EXPR,
      EITHER,
      { NONE, WO_I16X8_MUL, WO_I32X4_MUL, WO_I64X2_MUL, FLOATS (MUL) } },
    { RDIV_EXPR, EITHER, { NO_INTEGERS, FLOATS (DIV) } },
    { NEGATE_EXPR, EITHER, { INTEGERS (NEG), FLOATS (NEG) } },
    { ABS_EXPR, false, { INTEGERS (ABS), FLOATS (ABS) } },
    { ABSU_EXPR, EITHER, { INTEGERS (ABS), NONE, NONE } },
    { MIN_EXPR, false, { NARROW (MIN_S), FLOATS (PMIN) } },
    { MIN_EXPR, true, { NARROW (MIN_U), NONE, NONE } },
    { MAX_EXPR, false, { NARROW (MAX_S), FLOATS (PMAX) } },
    { MAX_EXPR, true, { NARROW (MAX_U), NONE, NONE } },
    { LSHIFT_EXPR, EITHER, { INTEGERS (SHL), NONE, NONE } },
    { RSHIFT_EXPR, false, { INTEGERS (SHR_S), NONE, NONE } },
    { RSHIFT_EXPR, true, { INTEGERS (SHR_U), NONE, NONE } },
    { EQ_EXPR, EITHER, { INTEGERS (EQ), FLOATS (EQ) } },
    { NE_EXPR, EITHER, { INTEGERS (NE), FLOATS (NE) } },
    { LT_EXPR, false, { INTEGERS (LT_S), FLOATS (LT) } },
    { LE_EXPR, false, { INTEGERS (LE_S), FLOATS (LE) } },
    { GT_EXPR, false, { INTEGERS (GT_S), FLOATS (GT) } },
    { GE_EXPR, false, { INTEGERS (GE_S), FLOATS (GE) } },
    { LT_EXPR, true, { NARROW (LT_U), NONE, NONE } },
    { LE_EXPR, true, { NARROW (LE_U), NONE, NONE } },
    { GT_EXPR, true, { NARROW (GT_U), NONE, NONE } },
    { GE_EXPR, true, { NARROW (GE_U), NONE, NONE } },
  };
  int is_unsigned = !SCALAR_FLOAT_TYPE_P (element) && TYPE_UNSIGNED (element);
  for (const auto &row : rows)
    if (row.code == code
        && (row.is_unsigned == EITHER || row.is_unsigned == is_unsigned))
      return row.opcodes[lane_kind (element)];
  return NONE;
}

/* Widens the low or high half of lanes of ELEMENT, or multiplies such.  */

wo_opcode
widening_opcode (tree element, bool high, bool multiply)
{
  for (unsigned code = 0; code < WO_OPCODE_COUNT; code++)
    {
      wo_opcode opcode = wo_opcode (code);
      if (wo_opcodes[code].operation
              == (multiply ? WO_LANES_EXTMUL : WO_LANES_EXTEND)
          && wo_opcodes[code].lane_size == 2 * byte_size (element)
          && wo_opcode_has (opcode, WO_HIGH_HALF) == high
          && wo_opcode_has (opcode, WO_SIGNED_LANES)
                 == !TYPE_UNSIGNED (element))
        return opcode;
    }
  gcc_unreachable ();
}

static tree
lane_type (unsigned size, bool is_unsigned)
{
  return build_nonstandard_integer_type (8L * size, is_unsigned);
}

wo_value *
simd_compare (emitter &out, tree_code code, tree element, wo_value *a,
              wo_value *b)
{
  wo_opcode opcode = find_opcode (code, element);
  if (opcode != NONE)
    return out.op (opcode, a, b);
  if (!SCALAR_FLOAT_TYPE_P (element))
    {
      /* Unsigned order is signed order with the top bits flipped.  */
      wo_value *top = wo_const_bits (out.graph, WO_V128, 1UL << 63, 1UL << 63);
      a = out.op (WO_V128_XOR, a, top);
      return simd_compare (out, code, lane_type (8, false), a,
                           out.op (WO_V128_XOR, b, top));
    }
  if (code != UNORDERED_EXPR && code != LTGT_EXPR)
    {
      tree_code inverse = code == ORDERED_EXPR ? UNORDERED_EXPR
                          : code == UNEQ_EXPR
                              ? LTGT_EXPR
                              : invert_tree_comparison (code, false);
      return out.op (WO_V128_NOT, simd_compare (out, inverse, element, a, b));
    }
  bool unordered = code == UNORDERED_EXPR;
  wo_value *first = simd_compare (out, unordered ? NE_EXPR : LT_EXPR, element,
                                  a, unordered ? a : b);
  return out.op (WO_V128_OR, first,
                 simd_compare (out, unordered ? NE_EXPR : LT_EXPR, element, b,
                               unordered ? b : a));
}

wo_value *
simd_shift (emitter &out, tree_code code, tree element, wo_value *a,
            wo_value *count)
{
  if (code != LROTATE_EXPR && code != RROTATE_EXPR)
    return out.op (find_opcode (code, element), a, count);
  element = lane_type (byte_size (element), true);
  wo_value *rest = out.op (WO_SUB, out.integer (WO_I32, 0), count);
  bool left = code == LROTATE_EXPR;
  wo_value *high
      = simd_shift (out, LSHIFT_EXPR, element, a, left ? count : rest);
  return out.op (
      WO_V128_OR, high,
      simd_shift (out, RSHIFT_EXPR, element, a, left ? rest : count));
}

/* Of each lane of SIZE bytes in the first COUNT bytes of A and then of B, the
   KEPT bytes from FIRST on.  */

wo_value *
narrow_lanes (emitter &out, wo_value *a, wo_value *b, unsigned count,
              unsigned size, unsigned first, unsigned kept)
{
  unsigned char bytes[16];
  for (unsigned i = 0; i < 16; i++)
    {
      unsigned from = (i / kept * size + first + i % kept) % (2 * count);
      bytes[i] = from < count ? from : from - count + 16;
    }
  return shuffle (out, a, b, bytes);
}

wo_value *
simd_operation (emitter &out, tree_code code, tree element, wo_value *a,
                wo_value *b)
{
  unsigned size = byte_size (element);
  if (INTEGRAL_TYPE_P (element) && TYPE_OVERFLOW_TRAPS (element))
    return nullptr;
  switch (code)
    {
    case BIT_AND_EXPR:
      return out.op (WO_V128_AND, a, b);
    case BIT_IOR_EXPR:
      return out.op (WO_V128_OR, a, b);
    case BIT_XOR_EXPR:
      return out.op (WO_V128_XOR, a, b);
    case BIT_NOT_EXPR:
      return out.op (WO_V128_NOT, a);
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
      return nullptr;
    default:
      break;
    }

  wo_opcode opcode = find_opcode (code, element);
  if (opcode != NONE)
    return b ? out.op (opcode, a, b) : out.op (opcode, a);
  if (code == MIN_EXPR || code == MAX_EXPR)
    return wo_build (&out.at, WO_V128_BITSELECT, WO_V128, a, b,
                     simd_compare (out, code == MIN_EXPR ? LT_EXPR : GT_EXPR,
                                   element, a, b));
  if ((code == MULT_EXPR || code == MULT_HIGHPART_EXPR) && size < 8)
    {
      wo_value *low = out.op (widening_opcode (element, false, true), a, b);
      wo_value *high = out.op (widening_opcode (element, true, true), a, b);
      return narrow_lanes (out, low, high, 16, 2 * size,
                           code == MULT_EXPR ? 0 : size, size);
    }
  return nullptr;
}

/* The first lanes of VALUE, of type FROM, as lanes of type TO.  */

wo_value *
simd_convert (emitter &out, wo_value *value, tree from, tree to)
{
  unsigned from_size = byte_size (from), to_size = byte_size (to);
  bool from_float = SCALAR_FLOAT_TYPE_P (from);
  bool to_float = SCALAR_FLOAT_TYPE_P (to);
  if (from_float && to_float)
    return from_size == to_size ? value
           : to_size == 8       ? out.op (WO_F64X2_PROMOTE_LOW_F32X4, value)
                                : out.op (WO_F32X4_DEMOTE_F64X2_ZERO, value);
  if (from_float || to_float)
    {
      tree whole = from_float ? to : from;
      if (byte_size (whole) == 8)
        return nullptr;
      bool is_unsigned = TYPE_UNSIGNED (whole) && byte_size (whole) == 4;
      tree word = lane_type (4, is_unsigned);
      /* By whether the floats are doubles, and the integers unsigned.  */
      static const wo_opcode to_floats[2][2]
          = { { WO_F32X4_CONVERT_I32X4_S, WO_F32X4_CONVERT_I32X4_U },
              { WO_F64X2_CONVERT_LOW_I32X4_S, WO_F64X2_CONVERT_LOW_I32X4_U } };
      static const wo_opcode to_integers[2][2]
          = { { WO_I32X4_TRUNC_SAT_F32X4_S, WO_I32X4_TRUNC_SAT_F32X4_U },
              { WO_I32X4_TRUNC_SAT_F64X2_S_ZERO,
                WO_I32X4_TRUNC_SAT_F64X2_U_ZERO } };
      if (to_float)
        return out.op (to_floats[to_size != 4][is_unsigned],
                       simd_convert (out, value, from, word));
      value = out.op (to_integers[from_size != 4][is_unsigned], value);
      return simd_convert (out, value, word, to);
    }

  if (to_size < from_size)
    return narrow_lanes (out, value, value, 16, from_size, 0, to_size);
  for (; from_size < to_size; from_size *= 2)
    value
        = out.op (widening_opcode (lane_type (from_size, TYPE_UNSIGNED (from)),
                                   false, false),
                  value);
  return value;
}

static wo_opcode
saturating_opcode (bool subtracts, tree element)
{
  /* By subtraction, size and unsignedness.  */
  static const wo_opcode opcodes[2][2][2]
      = { { { WO_I8X16_ADD_SAT_S, WO_I8X16_ADD_SAT_U },
            { WO_I16X8_ADD_SAT_S, WO_I16X8_ADD_SAT_U } },
          { { WO_I8X16_SUB_SAT_S, WO_I8X16_SUB_SAT_U },
            { WO_I16X8_SUB_SAT_S, WO_I16X8_SUB_SAT_U } } };
  return opcodes[subtracts][byte_size (element) - 1][TYPE_UNSIGNED (element)];
}

wo_value *
simd_function (emitter &out, combined_fn function, tree element, wo_value *a,
               wo_value *b)
{
  static const struct
  {
    combined_fn function;
    wo_opcode opcodes[6];
  } rows[] = {
    { CFN_SQRT, { NO_INTEGERS, FLOATS (SQRT) } },
    { CFN_CEIL, { NO_INTEGERS, FLOATS (CEIL) } },
    { CFN_FLOOR, { NO_INTEGERS, FLOATS (FLOOR) } },
    { CFN_TRUNC, { NO_INTEGERS, FLOATS (TRUNC) } },
    { CFN_RINT, { NO_INTEGERS, FLOATS (NEAREST) } },
    { CFN_NEARBYINT, { NO_INTEGERS, FLOATS (NEAREST) } },
    { CFN_ROUNDEVEN, { NO_INTEGERS, FLOATS (NEAREST) } },
    { CFN_POPCOUNT, { WO_I8X16_POPCNT, NONE, NONE, NONE, NONE, NONE } },
  };
  unsigned size = byte_size (element);
  for (const auto &row : rows)
    if (row.function == function && row.opcodes[lane_kind (element)] != NONE)
      return out.op (row.opcodes[lane_kind (element)], a);

  uint64_t signs = size == 4 ? 0x8000000080000000 : 0x8000000000000000;
  wo_value *sign_bits = wo_const_bits (out.graph, WO_V128, signs, signs);
  switch (unsigned (function))
    {
    case CFN_COPYSIGN:
      return wo_build (&out.at, WO_V128_BITSELECT, WO_V128, b, a, sign_bits);
    case CFN_RSQRT:
      return simd_operation (
          out, RDIV_EXPR, element,
          splat (out, constant (out, build_one_cst (element))[0], element),
          simd_function (out, CFN_SQRT, element, a, nullptr));
    case CFN_XORSIGN:
      return out.op (WO_V128_XOR, a, out.op (WO_V128_AND, b, sign_bits));
    case CFN_VEC_ADDSUB:
      /* Even lanes subtract.  */
      return simd_operation (
          out, PLUS_EXPR, element, a,
          out.op (
              WO_V128_XOR, b,
              size == 4
                  ? wo_const_bits (out.graph, WO_V128, 1UL << 31, 1UL << 31)
                  : wo_const_bits (out.graph, WO_V128, 1UL << 63, 0)));
    case CFN_MULH:
      return simd_operation (out, MULT_HIGHPART_EXPR, element, a, b);
    case CFN_AVG_CEIL:
      if (size > 2 || !TYPE_UNSIGNED (element))
        return nullptr;
      return out.op (size == 1 ? WO_I8X16_AVGR_U : WO_I16X8_AVGR_U, a, b);
    case CFN_BIT_ANDN:
      return out.op (WO_V128_ANDNOT, a, b);
    case CFN_SAT_ADD:
    case CFN_SAT_SUB:
      return size > 2 ? nullptr
                      : out.op (
                          saturating_opcode (function == CFN_SAT_SUB, element),
                          a, b);
    default:
      return nullptr;
    }
}

} // namespace wasmopt
