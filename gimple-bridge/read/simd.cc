/* The SIMD128 instructions that do GCC's vector operations.  Each function
   gives null where there are none.  */

#include "gimple-bridge/read/converter.h"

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

static wo_opcode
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
converter::simd_compare (tree_code code, tree element, wo_value *a,
                         wo_value *b)
{
  wo_opcode opcode = find_opcode (code, element);
  if (opcode != NONE)
    return op (opcode, a, b);
  if (!SCALAR_FLOAT_TYPE_P (element))
    {
      /* Unsigned order is signed order with the top bits flipped.  */
      wo_value *top = wo_const_bits (graph, WO_V128, 1UL << 63, 1UL << 63);
      a = op (WO_V128_XOR, a, top);
      return simd_compare (code, lane_type (8, false), a,
                           op (WO_V128_XOR, b, top));
    }
  if (code != UNORDERED_EXPR && code != LTGT_EXPR)
    {
      tree_code inverse = code == ORDERED_EXPR ? UNORDERED_EXPR
                          : code == UNEQ_EXPR
                              ? LTGT_EXPR
                              : invert_tree_comparison (code, false);
      return op (WO_V128_NOT, simd_compare (inverse, element, a, b));
    }
  bool unordered = code == UNORDERED_EXPR;
  wo_value *first = simd_compare (unordered ? NE_EXPR : LT_EXPR, element, a,
                                  unordered ? a : b);
  return op (WO_V128_OR, first,
             simd_compare (unordered ? NE_EXPR : LT_EXPR, element, b,
                           unordered ? b : a));
}

wo_value *
converter::simd_shift (tree_code code, tree element, wo_value *a,
                       wo_value *count)
{
  if (code != LROTATE_EXPR && code != RROTATE_EXPR)
    return op (find_opcode (code, element), a, count);
  element = lane_type (byte_size (element), true);
  wo_value *rest = op (WO_SUB, integer (WO_I32, 0), count);
  bool left = code == LROTATE_EXPR;
  wo_value *high = simd_shift (LSHIFT_EXPR, element, a, left ? count : rest);
  return op (WO_V128_OR, high,
             simd_shift (RSHIFT_EXPR, element, a, left ? rest : count));
}

/* Of each lane of SIZE bytes in the first COUNT bytes of A and then of B, the
   KEPT bytes from FIRST on.  */

wo_value *
converter::narrow_lanes (wo_value *a, wo_value *b, unsigned count,
                         unsigned size, unsigned first, unsigned kept)
{
  unsigned char bytes[16];
  for (unsigned i = 0; i < 16; i++)
    {
      unsigned from = (i / kept * size + first + i % kept) % (2 * count);
      bytes[i] = from < count ? from : from - count + 16;
    }
  return shuffle (a, b, bytes);
}

wo_value *
converter::simd_operation (tree_code code, tree element, wo_value *a,
                           wo_value *b)
{
  unsigned size = byte_size (element);
  if (INTEGRAL_TYPE_P (element) && TYPE_OVERFLOW_TRAPS (element))
    return nullptr;
  switch (code)
    {
    case BIT_AND_EXPR:
      return op (WO_V128_AND, a, b);
    case BIT_IOR_EXPR:
      return op (WO_V128_OR, a, b);
    case BIT_XOR_EXPR:
      return op (WO_V128_XOR, a, b);
    case BIT_NOT_EXPR:
      return op (WO_V128_NOT, a);
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
      return nullptr;
    default:
      break;
    }

  wo_opcode opcode = find_opcode (code, element);
  if (opcode != NONE)
    return b ? op (opcode, a, b) : op (opcode, a);
  if (code == MIN_EXPR || code == MAX_EXPR)
    return wo_build (
        &at, WO_V128_BITSELECT, WO_V128, a, b,
        simd_compare (code == MIN_EXPR ? LT_EXPR : GT_EXPR, element, a, b));
  if ((code == MULT_EXPR || code == MULT_HIGHPART_EXPR) && size < 8)
    {
      wo_value *low = op (widening_opcode (element, false, true), a, b);
      wo_value *high = op (widening_opcode (element, true, true), a, b);
      return narrow_lanes (low, high, 16, 2 * size,
                           code == MULT_EXPR ? 0 : size, size);
    }
  return nullptr;
}

/* The first lanes of VALUE, of type FROM, as lanes of type TO.  */

wo_value *
converter::simd_convert (wo_value *value, tree from, tree to)
{
  unsigned from_size = byte_size (from), to_size = byte_size (to);
  bool from_float = SCALAR_FLOAT_TYPE_P (from);
  bool to_float = SCALAR_FLOAT_TYPE_P (to);
  if (from_float && to_float)
    return from_size == to_size ? value
           : to_size == 8       ? op (WO_F64X2_PROMOTE_LOW_F32X4, value)
                                : op (WO_F32X4_DEMOTE_F64X2_ZERO, value);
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
        return op (to_floats[to_size != 4][is_unsigned],
                   simd_convert (value, from, word));
      value = op (to_integers[from_size != 4][is_unsigned], value);
      return simd_convert (value, word, to);
    }

  if (to_size < from_size)
    return narrow_lanes (value, value, 16, from_size, 0, to_size);
  for (; from_size < to_size; from_size *= 2)
    value = op (widening_opcode (lane_type (from_size, TYPE_UNSIGNED (from)),
                                 false, false),
                value);
  return value;
}

wo_value *
converter::simd_function (combined_fn function, tree element, wo_value *a,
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
      return op (row.opcodes[lane_kind (element)], a);

  uint64_t signs = size == 4 ? 0x8000000080000000 : 0x8000000000000000;
  wo_value *sign_bits = wo_const_bits (graph, WO_V128, signs, signs);
  switch (function)
    {
    case CFN_COPYSIGN:
      return wo_build (&at, WO_V128_BITSELECT, WO_V128, b, a, sign_bits);
    case CFN_RSQRT:
      return simd_operation (RDIV_EXPR, element,
                             splat (scalar (build_one_cst (element)), element),
                             simd_function (CFN_SQRT, element, a, nullptr));
    case CFN_XORSIGN:
      return op (WO_V128_XOR, a, op (WO_V128_AND, b, sign_bits));
    case CFN_VEC_ADDSUB:
      /* Even lanes subtract.  */
      return simd_operation (
          PLUS_EXPR, element, a,
          op (WO_V128_XOR, b,
              size == 4 ? wo_const_bits (graph, WO_V128, 1UL << 31, 1UL << 31)
                        : wo_const_bits (graph, WO_V128, 1UL << 63, 0)));
    case CFN_MULH:
      return simd_operation (MULT_HIGHPART_EXPR, element, a, b);
    case CFN_AVG_CEIL:
      if (size > 2 || !TYPE_UNSIGNED (element))
        return nullptr;
      return op (size == 1 ? WO_I8X16_AVGR_U : WO_I16X8_AVGR_U, a, b);
    default:
      return newer_simd (function, element, a, b);
    }
}

static bool
takes_high_half (tree_code code)
{
  return code == VEC_UNPACK_HI_EXPR || code == VEC_UNPACK_FLOAT_HI_EXPR
         || code == VEC_UNPACK_FIX_TRUNC_HI_EXPR
         || code == VEC_WIDEN_MULT_HI_EXPR;
}

/* As regroup, for vectors of one v128 each.  */

wo_value *
converter::simd_regroup (tree_code code, tree type, tree a, tree b, tree c)
{
  tree from = TREE_TYPE (TREE_TYPE (a)), to = TREE_TYPE (type);
  unsigned bytes = byte_size (TREE_TYPE (a)), size = byte_size (from);
  wo_value *x = scalar (a), *y = b ? scalar (b) : nullptr;
  bool integers = !SCALAR_FLOAT_TYPE_P (from) && !SCALAR_FLOAT_TYPE_P (to);
  bool high = takes_high_half (code);
  bool same_signs
      = b && TYPE_UNSIGNED (from) == TYPE_UNSIGNED (TREE_TYPE (TREE_TYPE (b)));
  switch (code)
    {
    case VEC_PACK_TRUNC_EXPR:
      if (integers)
        return narrow_lanes (x, y, bytes, size, 0, size / 2);
      /* Fall through.  */
    case VEC_PACK_FIX_TRUNC_EXPR:
    case VEC_PACK_FLOAT_EXPR:
      x = simd_convert (x, from, to);
      return x ? join (x, simd_convert (y, from, to), bytes / 2) : nullptr;

    case VEC_WIDEN_MULT_LO_EXPR:
    case VEC_WIDEN_MULT_HI_EXPR:
      if (!same_signs)
        return nullptr;
      if (high && bytes < 16)
        {
          x = shift_bytes_down (x, bytes / 2);
          y = shift_bytes_down (y, bytes / 2);
        }
      return op (widening_opcode (from, high && bytes == 16, true), x, y);

    case VEC_WIDEN_MULT_EVEN_EXPR:
    case VEC_WIDEN_MULT_ODD_EXPR:
      {
        if (!same_signs)
          return nullptr;
        unsigned first = code == VEC_WIDEN_MULT_ODD_EXPR ? size : 0;
        x = narrow_lanes (x, x, 16, 2 * size, first, size);
        y = narrow_lanes (y, y, 16, 2 * size, first, size);
        return op (widening_opcode (from, false, true), x, y);
      }

    case DOT_PROD_EXPR:
      if (size != 2 || byte_size (to) != 4 || !same_signs
          || TYPE_UNSIGNED (from))
        return nullptr;
      return op (WO_I32X4_ADD, op (WO_I32X4_DOT_I16X8_S, x, y), scalar (c));

    case SAD_EXPR:
      {
        if (size != 1 || byte_size (to) != 4 || !TYPE_UNSIGNED (from))
          return nullptr;
        wo_value *above = op (WO_I8X16_SUB_SAT_U, x, y);
        wo_value *sums = op (WO_V128_OR, above, op (WO_I8X16_SUB_SAT_U, y, x));
        sums = op (WO_I16X8_EXTADD_PAIRWISE_I8X16_U, sums);
        sums = op (WO_I32X4_EXTADD_PAIRWISE_I16X8_U, sums);
        return op (WO_I32X4_ADD, sums, scalar (c));
      }

    case VEC_UNPACK_LO_EXPR:
    case VEC_UNPACK_HI_EXPR:
    case VEC_UNPACK_FLOAT_LO_EXPR:
    case VEC_UNPACK_FLOAT_HI_EXPR:
    case VEC_UNPACK_FIX_TRUNC_LO_EXPR:
    case VEC_UNPACK_FIX_TRUNC_HI_EXPR:
      if (high && integers && bytes == 16)
        return op (widening_opcode (from, true, false), x);
      return simd_convert (shift_bytes_down (x, high ? bytes / 2 : 0), from,
                           to);

    default:
      return nullptr;
    }
}

/* The operations whose result has more or fewer lanes than their operands.  */

parts
converter::regroup (tree_code code, tree type, tree a, tree b, tree c)
{
  tree a_type = TREE_TYPE (a), to = TREE_TYPE (type);
  shape each = shape_of (type);
  if (each.packed () && each.count == 1 && shape_of (a_type).packed ()
      && byte_size (a_type) == byte_size (type))
    if (wo_value *result = simd_regroup (code, type, a, b, c))
      return single (result);

  auto converted = [&] (tree vector) {
    parts lanes = lanes_of (evaluate (vector), TREE_TYPE (vector));
    parts result = new_parts (lanes.count);
    for (unsigned i = 0; i < lanes.count; i++)
      result[i]
          = convert_scalar (lanes[i], TREE_TYPE (TREE_TYPE (vector)), to);
    return result;
  };
  parts x = converted (a), y = b ? converted (b) : parts{};
  parts lanes = c ? converted (c) : new_parts (lane_count (type));
  unsigned per_sum = c ? x.count / lane_count (type) : 1;
  gcc_assert (per_sum);
  for (unsigned i = 0; i < (c ? x.count : lanes.count); i++)
    {
      unsigned source = takes_high_half (code) ? i + lanes.count : i;
      wo_value *&lane = lanes[i / per_sum];
      switch (code)
        {
        case VEC_PACK_TRUNC_EXPR:
        case VEC_PACK_FIX_TRUNC_EXPR:
        case VEC_PACK_FLOAT_EXPR:
          lane = i < x.count ? x[i] : y[i - x.count];
          break;
        case VEC_UNPACK_LO_EXPR:
        case VEC_UNPACK_HI_EXPR:
        case VEC_UNPACK_FLOAT_LO_EXPR:
        case VEC_UNPACK_FLOAT_HI_EXPR:
        case VEC_UNPACK_FIX_TRUNC_LO_EXPR:
        case VEC_UNPACK_FIX_TRUNC_HI_EXPR:
          lane = x[source];
          break;
        case VEC_WIDEN_MULT_EVEN_EXPR:
        case VEC_WIDEN_MULT_ODD_EXPR:
          source = 2 * i + (code == VEC_WIDEN_MULT_ODD_EXPR);
          /* Fall through.  */
        case VEC_WIDEN_MULT_LO_EXPR:
        case VEC_WIDEN_MULT_HI_EXPR:
          lane = integer_operation (MULT_EXPR, to, x[source], y[source]);
          break;
        case DOT_PROD_EXPR:
          lane = integer_operation (PLUS_EXPR, to, lane,
                                    op (WO_MUL, x[i], y[i]));
          break;
        case SAD_EXPR:
          lane = integer_operation (PLUS_EXPR, to, lane,
                                    magnitude (op (WO_SUB, x[i], y[i])));
          break;
        default:
          refuse (where, get_tree_code_name (code));
        }
    }
  return from_lanes (lanes, type);
}

} // namespace wasmopt
