/* Writing SIMD128's instructions as GIMPLE: as its own vector operations where
   they mean the same, and otherwise with the builtins of SSE, up to 4.2.  */

#include "gimple-bridge/write/writer.h"

namespace wasmopt
{

namespace
{

tree
vector_of (tree lane)
{
  return build_vector_type (lane, 128 / TYPE_PRECISION (lane));
}

tree
integers (unsigned bits, bool is_signed = false)
{
  return vector_of (build_nonstandard_integer_type (bits, !is_signed));
}

/* The builtin whose name is __builtin_ia32_ and then NAME.  GCC does not
   install the header that numbers them.  */

tree
x86_builtin (const char *name)
{
  static const char prefix[] = "__builtin_ia32_";
  static hash_map<nofree_string_hash, unsigned> codes;
  if (codes.is_empty ())
    for (unsigned code = 0;; code++)
      {
        tree decl = targetm.builtin_decl (code, true);
        if (decl == error_mark_node)
          break;
        const char *whole = decl ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "";
        if (startswith (whole, prefix))
          codes.put (whole + strlen (prefix), code);
      }
  const unsigned *code = codes.get (name);
  if (!code)
    internal_error ("wasmopt needs %<%s%s%>", prefix, name);
  return targetm.builtin_decl (*code, true);
}

/* The operations that GIMPLE has too; its MIN and MAX only for integers.  */
const struct
{
  wo_lane_operation operation;
  tree_code code;
} gimple_counterparts[] = {
  { WO_LANES_EQ, EQ_EXPR },       { WO_LANES_NE, NE_EXPR },
  { WO_LANES_LT, LT_EXPR },       { WO_LANES_GT, GT_EXPR },
  { WO_LANES_LE, LE_EXPR },       { WO_LANES_GE, GE_EXPR },
  { WO_LANES_NOT, BIT_NOT_EXPR }, { WO_LANES_AND, BIT_AND_EXPR },
  { WO_LANES_OR, BIT_IOR_EXPR },  { WO_LANES_XOR, BIT_XOR_EXPR },
  { WO_LANES_NEG, NEGATE_EXPR },  { WO_LANES_ABS, ABS_EXPR },
  { WO_LANES_ADD, PLUS_EXPR },    { WO_LANES_SUB, MINUS_EXPR },
  { WO_LANES_MUL, MULT_EXPR },    { WO_LANES_DIV, RDIV_EXPR },
  { WO_LANES_MIN, MIN_EXPR },     { WO_LANES_MAX, MAX_EXPR },
  { WO_LANES_SHL, LSHIFT_EXPR },  { WO_LANES_SHR, RSHIFT_EXPR },
};

/* The instructions that are one of x86's.  */
const struct
{
  wo_opcode opcode;
  const char *builtin;
} x86_counterparts[] = {
  { WO_I8X16_ADD_SAT_S, "paddsb128" },
  { WO_I8X16_ADD_SAT_U, "paddusb128" },
  { WO_I8X16_SUB_SAT_S, "psubsb128" },
  { WO_I8X16_SUB_SAT_U, "psubusb128" },
  { WO_I16X8_ADD_SAT_S, "paddsw128" },
  { WO_I16X8_ADD_SAT_U, "paddusw128" },
  { WO_I16X8_SUB_SAT_S, "psubsw128" },
  { WO_I16X8_SUB_SAT_U, "psubusw128" },
  { WO_I8X16_AVGR_U, "pavgb128" },
  { WO_I16X8_AVGR_U, "pavgw128" },
  { WO_I8X16_NARROW_I16X8_S, "packsswb128" },
  { WO_I8X16_NARROW_I16X8_U, "packuswb128" },
  { WO_I16X8_NARROW_I32X4_S, "packssdw128" },
  { WO_I16X8_NARROW_I32X4_U, "packusdw128" },
  { WO_I8X16_BITMASK, "pmovmskb128" },
  { WO_I32X4_BITMASK, "movmskps" },
  { WO_I64X2_BITMASK, "movmskpd" },
  { WO_I32X4_DOT_I16X8_S, "pmaddwd128" },
  { WO_F32X4_SQRT, "sqrtps" },
  { WO_F64X2_SQRT, "sqrtpd" },
  { WO_F32X4_DEMOTE_F64X2_ZERO, "cvtpd2ps" },
  { WO_F64X2_PROMOTE_LOW_F32X4, "cvtps2pd" },
  { WO_F32X4_CONVERT_I32X4_S, "cvtdq2ps" },
  { WO_F64X2_CONVERT_LOW_I32X4_S, "cvtdq2pd" },
};

/* Vectors are passed around as any type, and viewed as each step needs.  */
class simd_writer
{
public:
  simd_writer (gimple_seq *sequence, const wo_value *value,
               const tree *operands);
  tree write ();
  tree view (tree type, tree vector);

private:
  gimple_seq *const sequence;
  const wo_value *const value;
  const tree a, b, c;
  const wo_lane_operation operation;
  bool is_signed, is_float;
  unsigned lane_bits;
  tree shape;

  tree emit (tree_code code, tree type, tree x, tree y = NULL_TREE,
             tree z = NULL_TREE);
  tree copy (tree expression);
  tree apply (tree_code code, tree type, tree x, tree y = NULL_TREE);
  tree shift (tree_code code, tree type, tree vector, unsigned count);
  tree call (const char *builtin, tree x, tree y = NULL_TREE);
  tree mask (tree_code code, tree type, tree x, tree y);
  tree blend (tree chosen, tree if_set, tree if_clear);
  tree permute (tree type, tree x, tree y, const unsigned char *lanes);
  tree test_zero (tree_code code, tree number);
  tree round (tree vector, int direction);
  tree least (tree x, tree y);
  tree greatest (tree x, tree y);

  tree write_counterpart (tree_code code);
  tree write_single ();
  tree write_lanes ();
  tree write_widening ();
  tree write_float ();
  tree write_truncation ();
  tree write_unsigned_conversion ();
  tree write_irregular ();
};

tree
repeat (tree type, HOST_WIDE_INT number)
{
  return build_vector_from_val (type,
                                build_int_cst (TREE_TYPE (type), number));
}

/* NUMBER in each lane of the float vector TYPE, which can hold it.  */

tree
repeat_float (tree type, HOST_WIDE_INT number)
{
  return build_vector_from_val (
      type,
      build_real_from_int_cst (
          TREE_TYPE (type), build_int_cst (long_integer_type_node, number)));
}

simd_writer::simd_writer (gimple_seq *sequence, const wo_value *value,
                          const tree *operands)
    : sequence (sequence), value (value), a (operands[0]), b (operands[1]),
      c (operands[2]), operation (wo_opcodes[value->opcode].operation)
{
  is_signed = wo_has (value, WO_SIGNED_LANES);
  is_float = wo_has (value, WO_ON_FLOATS);
  unsigned lane_size = wo_opcodes[value->opcode].lane_size;
  lane_bits = lane_size ? 8 * lane_size : 64;
  shape = !is_float ? integers (lane_bits, is_signed)
                    : vector_of (lane_bits == 32 ? float_type_node
                                                 : double_type_node);
}

tree
simd_writer::emit (tree_code code, tree type, tree x, tree y, tree z)
{
  tree result = make_ssa_name (type);
  gimple_seq_add_stmt_without_update (
      sequence, gimple_build_assign (result, code, x, y, z));
  return result;
}

tree
simd_writer::copy (tree expression)
{
  tree result = make_ssa_name (TREE_TYPE (expression));
  gimple_seq_add_stmt_without_update (
      sequence, gimple_build_assign (result, expression));
  return result;
}

tree
simd_writer::view (tree type, tree vector)
{
  if (!vector || !VECTOR_TYPE_P (TREE_TYPE (vector))
      || useless_type_conversion_p (type, TREE_TYPE (vector)))
    return vector;
  return copy (build1 (VIEW_CONVERT_EXPR, type, vector));
}

tree
simd_writer::apply (tree_code code, tree type, tree x, tree y)
{
  x = view (type, x);
  return emit (code, type, x, view (type, y));
}

tree
simd_writer::shift (tree_code code, tree type, tree vector, unsigned count)
{
  return apply (code, type, vector, build_int_cst (unsigned_type_node, count));
}

tree
simd_writer::call (const char *builtin, tree x, tree y)
{
  tree decl = x86_builtin (builtin), types = TYPE_ARG_TYPES (TREE_TYPE (decl));
  x = view (TREE_VALUE (types), x);
  gcall *statement = y ? gimple_build_call (
                         decl, 2, x, view (TREE_VALUE (TREE_CHAIN (types)), y))
                       : gimple_build_call (decl, 1, x);
  tree result = make_ssa_name (TREE_TYPE (TREE_TYPE (decl)));
  gimple_call_set_lhs (statement, result);
  gimple_call_set_nothrow (statement, true);
  gimple_seq_add_stmt_without_update (sequence, statement);
  return result;
}

/* Ones in each lane where X and Y, as TYPE, compare as CODE says.  */

tree
simd_writer::mask (tree_code code, tree type, tree x, tree y)
{
  x = view (type, x);
  tree holds = emit (code, truth_type_for (type), x, view (type, y));
  tree lanes = integers (element_precision (type), true);
  return emit (VEC_COND_EXPR, lanes, holds, repeat (lanes, -1),
               repeat (lanes, 0));
}

tree
simd_writer::blend (tree chosen, tree if_set, tree if_clear)
{
  tree bits = integers (64);
  tree changes = apply (BIT_XOR_EXPR, bits, if_set, if_clear);
  return apply (BIT_XOR_EXPR, bits, if_clear,
                apply (BIT_AND_EXPR, bits, changes, chosen));
}

/* TYPE is of integers.  */

tree
simd_writer::permute (tree type, tree x, tree y, const unsigned char *lanes)
{
  vec<constructor_elt, va_gc> *items = nullptr;
  for (unsigned i = 0; i < 128 / element_precision (type); i++)
    CONSTRUCTOR_APPEND_ELT (items, NULL_TREE,
                            build_int_cst (TREE_TYPE (type), lanes[i]));
  x = view (type, x);
  return emit (VEC_PERM_EXPR, type, x, view (type, y),
               build_vector_from_ctor (type, items));
}

tree
simd_writer::test_zero (tree_code code, tree number)
{
  return emit (code, boolean_type_node, number,
               build_zero_cst (TREE_TYPE (number)));
}

enum rounding
{
  TO_NEAREST,
  DOWNWARDS,
  UPWARDS,
  TOWARDS_ZERO
};

tree
simd_writer::round (tree vector, int direction)
{
  return call (element_precision (shape) == 32 ? "roundps" : "roundpd", vector,
               build_int_cst (integer_type_node, direction));
}

/* These two give Y if the lanes are equal, or if either is a NaN.  */

tree
simd_writer::least (tree x, tree y)
{
  return call (element_precision (shape) == 32 ? "minps" : "minpd", x, y);
}

tree
simd_writer::greatest (tree x, tree y)
{
  return call (element_precision (shape) == 32 ? "maxps" : "maxpd", x, y);
}

tree
simd_writer::write_counterpart (tree_code code)
{
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    return mask (code, shape, a, b);
  if (code == ABS_EXPR && !is_float)
    return emit (ABSU_EXPR, integers (lane_bits), view (shape, a));
  if (code != LSHIFT_EXPR && code != RSHIFT_EXPR)
    return apply (code, shape, a, b);
  return apply (code, shape, a,
                gimple_build (sequence, BIT_AND_EXPR, TREE_TYPE (b), b,
                              build_int_cst (TREE_TYPE (b), lane_bits - 1)));
}

/* Each of the following gives null for an opcode that is not its own.  */

tree
simd_writer::write_single ()
{
  for (const auto &row : x86_counterparts)
    if (row.opcode == value->opcode)
      return call (row.builtin, a, b);
  for (const auto &row : gimple_counterparts)
    if (row.operation == operation)
      return write_counterpart (row.code);
  return NULL_TREE;
}

tree
simd_writer::write_lanes ()
{
  tree lane = TREE_TYPE (shape);
  if (operation == WO_LANES_SPLAT)
    return gimple_build_vector_from_val (sequence, shape,
                                         gimple_convert (sequence, lane, a));
  if (!wo_has (value, WO_HAS_LANE))
    return NULL_TREE;
  tree vector = view (shape, a);
  tree position = bitsize_int (value->index * lane_bits);
  return b ? emit (BIT_INSERT_EXPR, shape, vector,
                   gimple_convert (sequence, lane, b), position)
           : copy (build3 (BIT_FIELD_REF, lane, vector, TYPE_SIZE (lane),
                           position));
}

tree
simd_writer::write_widening ()
{
  if (operation != WO_LANES_EXTEND && operation != WO_LANES_EXTMUL
      && operation != WO_LANES_EXTADD)
    return NULL_TREE;
  unsigned half = lane_bits / 2;
  if (operation == WO_LANES_EXTADD)
    {
      tree even
          = shift (RSHIFT_EXPR, shape,
                   shift (LSHIFT_EXPR, integers (lane_bits), a, half), half);
      return apply (PLUS_EXPR, shape, even,
                    shift (RSHIFT_EXPR, shape, a, half));
    }
  bool is_low = !wo_has (value, WO_HIGH_HALF);
  tree narrow = integers (half, is_signed), x = view (narrow, a);
  if (!b)
    return emit (is_low ? VEC_UNPACK_LO_EXPR : VEC_UNPACK_HI_EXPR, shape, x);
  return emit (is_low ? VEC_WIDEN_MULT_LO_EXPR : VEC_WIDEN_MULT_HI_EXPR, shape,
               x, view (narrow, b));
}

tree
simd_writer::write_float ()
{
  static const wo_lane_operation roundings[]
      = { WO_LANES_NEAREST, WO_LANES_FLOOR, WO_LANES_CEIL, WO_LANES_TRUNC };
  if (!is_float)
    return NULL_TREE;
  for (int direction = TO_NEAREST; direction <= TOWARDS_ZERO; direction++)
    if (operation == roundings[direction])
      return round (a, direction);
  if (operation == WO_LANES_PMIN)
    return least (b, a);
  if (operation == WO_LANES_PMAX)
    return greatest (b, a);
  if (operation != WO_LANES_MIN && operation != WO_LANES_MAX)
    return NULL_TREE;

  /* The two orders differ in the sign of zero, and a sum makes a NaN
     quiet.  */
  bool is_min = operation == WO_LANES_MIN;
  tree one = is_min ? least (a, b) : greatest (a, b);
  tree other = is_min ? least (b, a) : greatest (b, a);
  tree ordered = apply (is_min ? BIT_IOR_EXPR : BIT_AND_EXPR, integers (64),
                        one, other);
  tree sum = apply (PLUS_EXPR, shape, a, b);
  return blend (mask (UNORDERED_EXPR, shape, a, b), sum, ordered);
}

/* For a lane that is too great, the processor's conversion and GCC's folding
   of it disagree, so none here depends on that.  */

tree
simd_writer::write_truncation ()
{
  if (operation != WO_LANES_TRUNC_SAT)
    return NULL_TREE;
  const HOST_WIDE_INT sign = HOST_WIDE_INT_1 << 31;
  tree words = integers (32);
  bool from_floats = value->opcode == WO_I32X4_TRUNC_SAT_F32X4_S
                     || value->opcode == WO_I32X4_TRUNC_SAT_F32X4_U;
  shape = vector_of (from_floats ? float_type_node : double_type_node);
  bool is_unsigned = !is_signed;
  tree x = is_unsigned
               ? greatest (a, build_zero_cst (shape))
               : apply (BIT_AND_EXPR, words, a, mask (EQ_EXPR, shape, a, a));
  if (value->opcode == WO_I32X4_TRUNC_SAT_F64X2_S_ZERO)
    return call ("cvttpd2dq", least (x, repeat_float (shape, sign - 1)));
  if (value->opcode == WO_I32X4_TRUNC_SAT_F64X2_U_ZERO)
    {
      /* Adding 2^52 leaves a whole number in the low bits.  */
      static const unsigned char low_words[] = { 0, 2, 4, 6 };
      x = round (least (x, repeat_float (shape, 2 * sign - 1)), TOWARDS_ZERO);
      x = apply (PLUS_EXPR, shape, x,
                 repeat_float (shape, HOST_WIDE_INT_1 << 52));
      return permute (words, x, repeat (words, 0), low_words);
    }

  tree is_high = mask (GE_EXPR, shape, x, repeat_float (shape, sign));
  if (!is_unsigned)
    return blend (is_high, repeat (words, sign - 1), call ("cvttps2dq", x));
  tree excess
      = apply (BIT_AND_EXPR, words, is_high, repeat_float (shape, sign));
  tree rest = call ("cvttps2dq", apply (MINUS_EXPR, shape, x, excess));
  tree whole = apply (BIT_IOR_EXPR, words, rest,
                      shift (LSHIFT_EXPR, words, is_high, 31));
  return apply (BIT_IOR_EXPR, words, whole,
                mask (GE_EXPR, shape, x, repeat_float (shape, 2 * sign)));
}

/* Every step is exact but the last.  */

tree
simd_writer::write_unsigned_conversion ()
{
  tree words = integers (32);
  if (lane_bits == 64)
    {
      tree bias = repeat_float (shape, HOST_WIDE_INT_1 << 52);
      tree wide = emit (VEC_UNPACK_LO_EXPR, integers (64), view (words, a));
      return apply (MINUS_EXPR, shape,
                    apply (BIT_IOR_EXPR, integers (64), wide, bias), bias);
    }
  tree high = call ("cvtdq2ps", shift (RSHIFT_EXPR, words, a, 16));
  tree low = call ("cvtdq2ps",
                   apply (BIT_AND_EXPR, words, a, repeat (words, 0xffff)));
  return apply (PLUS_EXPR, shape, low,
                apply (MULT_EXPR, shape, high, repeat_float (shape, 0x10000)));
}

tree
simd_writer::write_irregular ()
{
  if (operation == WO_LANES_ALL_TRUE)
    return test_zero (EQ_EXPR, call ("pmovmskb128", mask (EQ_EXPR, shape, a,
                                                          repeat (shape, 0))));
  switch (value->opcode)
    {
    case WO_I8X16_SHUFFLE:
      return permute (shape, a, b,
                      reinterpret_cast<const unsigned char *> (value->bits));
    case WO_I8X16_SWIZZLE:
      /* An index with its top bit set gives zero.  */
      return call ("pshufb128", a,
                   call ("paddusb128", b, repeat (shape, 0x70)));
    case WO_I8X16_POPCNT:
      {
        static const unsigned char ones[]
            = { 0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4 };
        tree table = native_interpret_expr (shape, ones, sizeof ones);
        tree low = call ("pshufb128", table,
                         apply (BIT_AND_EXPR, shape, a, repeat (shape, 15)));
        return apply (
            PLUS_EXPR, shape, low,
            call ("pshufb128", table, shift (RSHIFT_EXPR, shape, a, 4)));
      }
    case WO_I16X8_BITMASK:
      return call ("pmovmskb128", call ("packsswb128", a, repeat (shape, 0)));
    case WO_I16X8_Q15MULR_SAT_S:
      {
        /* Only the square of -1 overflows, and nothing else gives -1.  */
        tree product = call ("pmulhrsw128", a, b);
        return apply (BIT_XOR_EXPR, shape, product,
                      mask (EQ_EXPR, shape, product, repeat (shape, -0x8000)));
      }
    case WO_V128_ANDNOT:
      return apply (BIT_AND_EXPR, shape, a, apply (BIT_NOT_EXPR, shape, b));
    case WO_V128_BITSELECT:
      return blend (c, a, b);
    case WO_V128_ANY_TRUE:
      return test_zero (EQ_EXPR, call ("ptestz128", a, a));
    case WO_F32X4_CONVERT_I32X4_U:
    case WO_F64X2_CONVERT_LOW_I32X4_U:
      return write_unsigned_conversion ();
    default:
      return NULL_TREE;
    }
}

tree
simd_writer::write ()
{
  for (auto part :
       { &simd_writer::write_float, &simd_writer::write_single,
         &simd_writer::write_lanes, &simd_writer::write_widening,
         &simd_writer::write_truncation, &simd_writer::write_irregular })
    if (tree result = (this->*part) ())
      return result;
  internal_error ("wasmopt cannot write %qs as GIMPLE",
                  wo_opcodes[value->opcode].text);
}

} // namespace

tree
write_simd (gimple_seq *sequence, const wo_value *value, const tree *operands)
{
  simd_writer writer (sequence, value, operands);
  return writer.view (tree_type (WO_V128), writer.write ());
}

} // namespace wasmopt
