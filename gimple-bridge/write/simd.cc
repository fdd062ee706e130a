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

/* An instruction that is one operation of GIMPLE or of x86.  A name without a
   shape stands for all shapes.  */
struct counterpart
{
  const char *name;
  tree_code code;
  const char *builtin;
};

/* clang-format off */
const counterpart counterparts[] = {
  { "eq", EQ_EXPR, nullptr },          { "ne", NE_EXPR, nullptr },
  { "lt", LT_EXPR, nullptr },          { "gt", GT_EXPR, nullptr },
  { "le", LE_EXPR, nullptr },          { "ge", GE_EXPR, nullptr },
  { "lt_s", LT_EXPR, nullptr },        { "lt_u", LT_EXPR, nullptr },
  { "gt_s", GT_EXPR, nullptr },        { "gt_u", GT_EXPR, nullptr },
  { "le_s", LE_EXPR, nullptr },        { "le_u", LE_EXPR, nullptr },
  { "ge_s", GE_EXPR, nullptr },        { "ge_u", GE_EXPR, nullptr },
  { "not", BIT_NOT_EXPR, nullptr },    { "and", BIT_AND_EXPR, nullptr },
  { "or", BIT_IOR_EXPR, nullptr },     { "xor", BIT_XOR_EXPR, nullptr },
  { "neg", NEGATE_EXPR, nullptr },     { "abs", ABS_EXPR, nullptr },
  { "add", PLUS_EXPR, nullptr },       { "sub", MINUS_EXPR, nullptr },
  { "mul", MULT_EXPR, nullptr },       { "div", RDIV_EXPR, nullptr },
  { "min_s", MIN_EXPR, nullptr },      { "min_u", MIN_EXPR, nullptr },
  { "max_s", MAX_EXPR, nullptr },      { "max_u", MAX_EXPR, nullptr },
  { "shl", LSHIFT_EXPR, nullptr },
  { "shr_s", RSHIFT_EXPR, nullptr },   { "shr_u", RSHIFT_EXPR, nullptr },

  { "i8x16.add_sat_s", CALL_EXPR, "paddsb128" },
  { "i8x16.add_sat_u", CALL_EXPR, "paddusb128" },
  { "i8x16.sub_sat_s", CALL_EXPR, "psubsb128" },
  { "i8x16.sub_sat_u", CALL_EXPR, "psubusb128" },
  { "i16x8.add_sat_s", CALL_EXPR, "paddsw128" },
  { "i16x8.add_sat_u", CALL_EXPR, "paddusw128" },
  { "i16x8.sub_sat_s", CALL_EXPR, "psubsw128" },
  { "i16x8.sub_sat_u", CALL_EXPR, "psubusw128" },
  { "i8x16.avgr_u", CALL_EXPR, "pavgb128" },
  { "i16x8.avgr_u", CALL_EXPR, "pavgw128" },
  { "i8x16.narrow_i16x8_s", CALL_EXPR, "packsswb128" },
  { "i8x16.narrow_i16x8_u", CALL_EXPR, "packuswb128" },
  { "i16x8.narrow_i32x4_s", CALL_EXPR, "packssdw128" },
  { "i16x8.narrow_i32x4_u", CALL_EXPR, "packusdw128" },
  { "i8x16.bitmask", CALL_EXPR, "pmovmskb128" },
  { "i32x4.bitmask", CALL_EXPR, "movmskps" },
  { "i64x2.bitmask", CALL_EXPR, "movmskpd" },
  { "i32x4.dot_i16x8_s", CALL_EXPR, "pmaddwd128" },
  { "f32x4.sqrt", CALL_EXPR, "sqrtps" },
  { "f64x2.sqrt", CALL_EXPR, "sqrtpd" },
  { "f32x4.demote_f64x2_zero", CALL_EXPR, "cvtpd2ps" },
  { "f64x2.promote_low_f32x4", CALL_EXPR, "cvtps2pd" },
  { "f32x4.convert_i32x4_s", CALL_EXPR, "cvtdq2ps" },
  { "f64x2.convert_low_i32x4_s", CALL_EXPR, "cvtdq2pd" },
};
/* clang-format on */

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
  /* What the opcode's text says, as in "i16x8.shr_s".  */
  const char *const text, *const operation;
  bool is_signed, is_float;
  unsigned lane_bits;
  tree shape;

  bool is (const char *name) const;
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

  tree write_counterpart (const counterpart &row);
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
      c (operands[2]), text (wo_opcodes[value->opcode].text),
      operation (strchr (text, '.') + 1)
{
  is_signed = !strcmp (text + strlen (text) - 2, "_s") || is ("abs");
  is_float = *text == 'f';
  lane_bits = *text == 'v' ? 64 : strtoul (text + 1, nullptr, 10);
  shape = !is_float ? integers (lane_bits, is_signed)
                    : vector_of (lane_bits == 32 ? float_type_node
                                                 : double_type_node);
}

bool
simd_writer::is (const char *name) const
{
  return !strcmp (operation, name) || !strcmp (text, name);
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
simd_writer::write_counterpart (const counterpart &row)
{
  if (row.builtin)
    return call (row.builtin, a, b);
  if (TREE_CODE_CLASS (row.code) == tcc_comparison)
    return mask (row.code, shape, a, b);
  if (row.code == ABS_EXPR && !is_float)
    return emit (ABSU_EXPR, integers (lane_bits), view (shape, a));
  if (row.code != LSHIFT_EXPR && row.code != RSHIFT_EXPR)
    return apply (row.code, shape, a, b);
  return apply (row.code, shape, a,
                gimple_build (sequence, BIT_AND_EXPR, TREE_TYPE (b), b,
                              build_int_cst (TREE_TYPE (b), lane_bits - 1)));
}

/* Each of the following gives null for an opcode that is not its own.  */

tree
simd_writer::write_lanes ()
{
  tree lane = TREE_TYPE (shape);
  if (is ("splat"))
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
  if (!startswith (operation, "ext"))
    return NULL_TREE;
  unsigned half = lane_bits / 2;
  if (startswith (operation, "extadd"))
    {
      tree even
          = shift (RSHIFT_EXPR, shape,
                   shift (LSHIFT_EXPR, integers (lane_bits), a, half), half);
      return apply (PLUS_EXPR, shape, even,
                    shift (RSHIFT_EXPR, shape, a, half));
    }
  bool is_low = strstr (operation, "_low_");
  tree narrow = integers (half, is_signed), x = view (narrow, a);
  if (!b)
    return emit (is_low ? VEC_UNPACK_LO_EXPR : VEC_UNPACK_HI_EXPR, shape, x);
  return emit (is_low ? VEC_WIDEN_MULT_LO_EXPR : VEC_WIDEN_MULT_HI_EXPR, shape,
               x, view (narrow, b));
}

tree
simd_writer::write_float ()
{
  static const char *const roundings[]
      = { "nearest", "floor", "ceil", "trunc" };
  for (int direction = TO_NEAREST; direction <= TOWARDS_ZERO; direction++)
    if (is (roundings[direction]))
      return round (a, direction);
  if (is ("pmin"))
    return least (b, a);
  if (is ("pmax"))
    return greatest (b, a);
  if (!is ("min") && !is ("max"))
    return NULL_TREE;

  /* The two orders differ in the sign of zero, and a sum makes a NaN
     quiet.  */
  tree one = is ("min") ? least (a, b) : greatest (a, b);
  tree other = is ("min") ? least (b, a) : greatest (b, a);
  tree ordered = apply (is ("min") ? BIT_IOR_EXPR : BIT_AND_EXPR,
                        integers (64), one, other);
  tree sum = apply (PLUS_EXPR, shape, a, b);
  return blend (mask (UNORDERED_EXPR, shape, a, b), sum, ordered);
}

/* For a lane that is too great, the processor's conversion and GCC's folding
   of it disagree, so none here depends on that.  */

tree
simd_writer::write_truncation ()
{
  if (!startswith (operation, "trunc_sat"))
    return NULL_TREE;
  const HOST_WIDE_INT sign = HOST_WIDE_INT_1 << 31;
  tree words = integers (32);
  shape = vector_of (strstr (operation, "f32") ? float_type_node
                                               : double_type_node);
  bool is_unsigned = strstr (operation, "_u");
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
  if (is ("all_true"))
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
  for (const counterpart &row : counterparts)
    if (is (row.name))
      return write_counterpart (row);
  for (auto part : { &simd_writer::write_lanes, &simd_writer::write_widening,
                     &simd_writer::write_float, &simd_writer::write_truncation,
                     &simd_writer::write_irregular })
    if (tree result = (this->*part) ())
      return result;
  internal_error ("wasmopt cannot write %qs as GIMPLE", text);
}

} // namespace

tree
write_simd (gimple_seq *sequence, const wo_value *value, const tree *operands)
{
  simd_writer writer (sequence, value, operands);
  return writer.view (tree_type (WO_V128), writer.write ());
}

} // namespace wasmopt
