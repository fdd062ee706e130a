/* Writing the instructions that only compute, each with the graph's exact
   meaning where GIMPLE's would be undefined.  */

#include "gimple-bridge/write/writer.h"

namespace wasmopt
{

tree
tree_type (wo_type type)
{
  switch (type)
    {
    case WO_VOID:
      return void_type_node;
    case WO_BOOL:
      return boolean_type_node;
    case WO_I32:
      return unsigned_type_node;
    case WO_I64:
      return long_unsigned_type_node;
    case WO_I128:
      return unsigned_intTI_type_node;
    case WO_F32:
      return float_type_node;
    case WO_F64:
      return double_type_node;
    case WO_F128:
      return float128_type_node;
    default:
      return build_vector_type (long_long_integer_type_node, 2);
    }
}

tree
writer::emit (tree_code code, tree type, tree a, tree b, tree c)
{
  tree result = make_ssa_name (type);
  add (gimple_build_assign (result, code, a, b, c));
  return result;
}

/* A new name for VALUE, which may be anything that a statement can read.  */

tree
writer::copy (tree value)
{
  tree result = make_ssa_name (TYPE_MAIN_VARIANT (TREE_TYPE (value)));
  add (gimple_build_assign (result, value));
  return result;
}

tree
writer::convert (tree type, tree value)
{
  if (useless_type_conversion_p (type, TREE_TYPE (value)))
    return value;
  if (VECTOR_TYPE_P (type))
    return copy (build1 (VIEW_CONVERT_EXPR, type, value));
  if (TREE_CODE (value) == INTEGER_CST)
    return wide_int_to_tree (type, wi::to_widest (value));
  return emit (NOP_EXPR, type, value);
}

tree
writer::constant (wo_value *value)
{
  tree type = tree_type (value->type);
  if (value->type == WO_BOOL)
    return constant_boolean_node (value->bits[0], type);
  return native_interpret_expr (
      type, reinterpret_cast<const unsigned char *> (value->bits),
      wo_type_size (value->type));
}

tree
writer::operand (wo_value *value)
{
  tree type = tree_type (value->type);
  if (value->opcode == WO_CONST)
    return constant (value);
  if (value->opcode == WO_UNDEF)
    return get_or_create_ssa_default_def (cfun, create_tmp_reg (type));
  return wo_has (value, WO_IS_LEAF) ? convert (type, leaf_operand (value))
                                    : values[value->id];
}

tree
writer::operand_as (tree type, wo_value *value)
{
  if (value->opcode == WO_ADDRESS || value->opcode == WO_SLOT
      || value->opcode == WO_PARAM)
    {
      tree leaf = leaf_operand (value);
      if (useless_type_conversion_p (type, TREE_TYPE (leaf)))
        return leaf;
    }
  return convert (type, operand (value));
}

tree
writer::call_builtin (built_in_function function,
                      std::initializer_list<tree> arguments)
{
  tree decl = builtin_decl_explicit (function);
  auto_vec<tree, 3> converted;
  tree parameter = TYPE_ARG_TYPES (TREE_TYPE (decl));
  for (tree argument : arguments)
    {
      converted.quick_push (convert (TREE_VALUE (parameter), argument));
      parameter = TREE_CHAIN (parameter);
    }
  gcall *call = gimple_build_call_vec (decl, converted);
  tree type = gimple_call_return_type (call);
  tree result = VOID_TYPE_P (type) ? NULL_TREE : make_ssa_name (type);
  gimple_call_set_lhs (call, result);
  add (call);
  notice_special_calls (call);
  return result;
}

namespace
{

/* An opcode that is one of GIMPLE's, on signed operands if it says so.  */
struct counterpart
{
  wo_opcode opcode;
  tree_code code;
  bool is_signed;
};

/* clang-format off */
const counterpart counterparts[] = {
  { WO_ADD, PLUS_EXPR, false },        { WO_SUB, MINUS_EXPR, false },
  { WO_MUL, MULT_EXPR, false },        { WO_SDIV, TRUNC_DIV_EXPR, true },
  { WO_UDIV, TRUNC_DIV_EXPR, false },  { WO_UREM, TRUNC_MOD_EXPR, false },
  { WO_AND, BIT_AND_EXPR, false },     { WO_OR, BIT_IOR_EXPR, false },
  { WO_XOR, BIT_XOR_EXPR, false },     { WO_SHL, LSHIFT_EXPR, false },
  { WO_SSHR, RSHIFT_EXPR, true },      { WO_USHR, RSHIFT_EXPR, false },
  { WO_ROTL, LROTATE_EXPR, false },    { WO_ROTR, RROTATE_EXPR, false },
  { WO_EQ, EQ_EXPR, false },           { WO_NE, NE_EXPR, false },
  { WO_SLT, LT_EXPR, true },           { WO_ULT, LT_EXPR, false },
  { WO_SGT, GT_EXPR, true },           { WO_UGT, GT_EXPR, false },
  { WO_SLE, LE_EXPR, true },           { WO_ULE, LE_EXPR, false },
  { WO_SGE, GE_EXPR, true },           { WO_UGE, GE_EXPR, false },
  { WO_FADD, PLUS_EXPR, false },       { WO_FSUB, MINUS_EXPR, false },
  { WO_FMUL, MULT_EXPR, false },       { WO_FDIV, RDIV_EXPR, false },
  { WO_FNEG, NEGATE_EXPR, false },     { WO_FABS, ABS_EXPR, false },
  { WO_FEQ, EQ_EXPR, false },          { WO_FNE, NE_EXPR, false },
  { WO_FLT, LT_EXPR, false },          { WO_FGT, GT_EXPR, false },
  { WO_FLE, LE_EXPR, false },          { WO_FGE, GE_EXPR, false },
};
/* clang-format on */

const counterpart &
counterpart_of (wo_opcode opcode)
{
  for (const counterpart &row : counterparts)
    if (row.opcode == opcode)
      return row;
  internal_error ("wasmopt cannot write %qs as GIMPLE",
                  wo_opcodes[opcode].text);
}

/* The type that VALUE's opcode, which has a counterpart, reads.  */

tree
operand_type (const wo_value *value)
{
  tree type = tree_type (wo_operand (value, 0)->type);
  return counterpart_of (value->opcode).is_signed ? signed_type_for (type)
                                                  : type;
}

} // namespace

writer::comparison
writer::compare (wo_value *value)
{
  tree type = operand_type (value);
  tree left = operand_as (type, wo_operand (value, 0));
  return { counterpart_of (value->opcode).code, left,
           operand_as (type, wo_operand (value, 1)) };
}

/* A comparison nearby is made again, as the processor's flags do not last.  */

writer::comparison
writer::test_of (wo_value *condition, wo_value *user)
{
  if (wo_has (condition, WO_COMPARES) && condition->block == user->block)
    return compare (condition);
  return { NE_EXPR, operand (condition), boolean_false_node };
}

/* What USUAL writes; or, if IS_RARE holds, what RARE does.  */

template <typename Usual, typename Rare>
tree
writer::unless_rare (comparison is_rare, Usual usual, Rare rare)
{
  add (gimple_build_cond (is_rare.code, is_rare.left, is_rare.right, NULL_TREE,
                          NULL_TREE));
  basic_block head = here, join = new_block (head);
  auto arm = [&] (int flags, profile_probability probability) {
    here = new_block (head);
    make_edge (head, here, flags)->probability = probability;
    here->count = head->count.apply_probability (probability);
    return make_single_succ_edge (here, join, EDGE_FALLTHRU);
  };
  edge from_rare
      = arm (EDGE_TRUE_VALUE, profile_probability::very_unlikely ());
  if (profile_status_for_fn (cfun) == PROFILE_ABSENT)
    add (gimple_build_predict (PRED_COLD_LABEL, NOT_TAKEN));
  tree if_rare = rare ();
  edge from_usual
      = arm (EDGE_FALSE_VALUE, profile_probability::very_likely ());
  tree if_usual = usual ();

  here = join;
  tree result = make_ssa_name (TREE_TYPE (if_usual));
  gphi *phi = create_phi_node (result, join);
  add_phi_arg (phi, if_rare, from_rare, where);
  add_phi_arg (phi, if_usual, from_usual, where);
  return result;
}

tree
writer::write_select (wo_value *value)
{
  wo_value *a = wo_operand (value, 0), *b = wo_operand (value, 1);
  wo_value *condition = wo_operand (value, 2);
  if (wo_compares_integers (condition->opcode)
      && !wo_has (condition, WO_TESTS_EQUALITY))
    {
      wo_value *left = wo_operand (condition, 0);
      wo_value *right = wo_operand (condition, 1);
      if ((left == a && right == b) || (left == b && right == a))
        {
          comparison test = compare (condition);
          bool less = test.code == LT_EXPR || test.code == LE_EXPR;
          return emit (less == (left == a) ? MIN_EXPR : MAX_EXPR,
                       TREE_TYPE (test.left), test.left, test.right);
        }
    }
  tree if_true = operand (a), if_false = operand (b);
  comparison test = test_of (condition, value);
  return emit (COND_EXPR, TREE_TYPE (if_true),
               emit (test.code, boolean_type_node, test.left, test.right),
               if_true, if_false);
}

tree
writer::write_shift (wo_value *value, tree_code code)
{
  tree type = operand_type (value);
  unsigned mask = TYPE_PRECISION (type) - 1;
  wo_value *count = wo_operand (value, 1);
  tree shifted = operand_as (type, wo_operand (value, 0));
  return emit (code, type, shifted,
               count->opcode == WO_CONST
                   ? build_int_cst (unsigned_type_node, count->bits[0] & mask)
                   : emit (BIT_AND_EXPR, unsigned_type_node,
                           operand_as (unsigned_type_node, count),
                           build_int_cst (unsigned_type_node, mask)));
}

/* The processor traps on the least integer's remainder by -1.  */

tree
writer::signed_remainder (tree a, tree b)
{
  tree type = TREE_TYPE (a);
  return unless_rare (
      { EQ_EXPR, b, build_minus_one_cst (type) },
      [&] { return emit (TRUNC_MOD_EXPR, type, a, b); },
      [&] { return build_zero_cst (type); });
}

tree
writer::count_bits (wo_value *value)
{
  gcc_assert (value->type != WO_I128);
  tree bits = operand (wo_operand (value, 0)), type = TREE_TYPE (bits);
  auto call = [&] (built_in_function narrow, built_in_function wide) {
    return call_builtin (value->type == WO_I32 ? narrow : wide, { bits });
  };
  if (value->opcode == WO_BSWAP)
    return call (BUILT_IN_BSWAP32, BUILT_IN_BSWAP64);
  if (value->opcode == WO_POPCNT)
    return call (BUILT_IN_POPCOUNT, BUILT_IN_POPCOUNTL);
  return unless_rare (
      { EQ_EXPR, bits, build_zero_cst (type) },
      [&] {
        return value->opcode == WO_CLZ ? call (BUILT_IN_CLZ, BUILT_IN_CLZL)
                                       : call (BUILT_IN_CTZ, BUILT_IN_CTZL);
      },
      [&] {
        return build_int_cst (integer_type_node, TYPE_PRECISION (type));
      });
}

tree
writer::float_function (wo_value *value)
{
  tree a = operand (wo_operand (value, 0)), type = TREE_TYPE (a);
  if (value->opcode == WO_FSQRT)
    {
      /* The builtin would set errno.  */
      gcall *call = gimple_build_call_internal (IFN_SQRT, 1, a);
      gimple_call_set_lhs (call, make_ssa_name (type));
      gimple_call_set_nothrow (call, true);
      add (call);
      return gimple_call_lhs (call);
    }
  auto for_type = [&] (built_in_function function) {
    return DECL_FUNCTION_CODE (
        mathfn_built_in (type, as_combined_fn (function)));
  };
  if (value->opcode == WO_FCOPYSIGN)
    return call_builtin (for_type (BUILT_IN_COPYSIGN),
                         { a, operand (wo_operand (value, 1)) });
  return call_builtin (for_type (value->opcode == WO_FCEIL    ? BUILT_IN_CEIL
                                 : value->opcode == WO_FFLOOR ? BUILT_IN_FLOOR
                                 : value->opcode == WO_FTRUNC
                                     ? BUILT_IN_TRUNC
                                     : BUILT_IN_NEARBYINT),
                       { a });
}

/* fmin and fmax.  Equal operands may differ in the sign of zero, and a sum
   makes a NaN quiet.  */

tree
writer::float_extreme (wo_value *value)
{
  bool least = value->opcode == WO_FMIN;
  tree a = operand (wo_operand (value, 0)),
       b = operand (wo_operand (value, 1));
  tree type = TREE_TYPE (a);
  tree bits = build_nonstandard_integer_type (TYPE_PRECISION (type), true);
  auto view = [&] (tree as, tree of) {
    return copy (build1 (VIEW_CONVERT_EXPR, as, of));
  };
  auto choose = [&] (tree_code code, tree if_true, tree if_false) {
    return emit (COND_EXPR, type, emit (code, boolean_type_node, a, b),
                 if_true, if_false);
  };
  return unless_rare (
      { UNEQ_EXPR, a, b },
      [&] { return choose (least ? LT_EXPR : GT_EXPR, a, b); },
      [&] {
        tree joined = emit (least ? BIT_IOR_EXPR : BIT_AND_EXPR, bits,
                            view (bits, a), view (bits, b));
        return choose (EQ_EXPR, view (type, joined),
                       emit (PLUS_EXPR, type, a, b));
      });
}

/* ftos and ftou.  */

tree
writer::saturate (wo_value *value)
{
  bool is_signed = value->opcode == WO_FTOS;
  tree number = operand (wo_operand (value, 0)), from = TREE_TYPE (number);
  tree to = signed_or_unsigned_type_for (!is_signed, tree_type (value->type));
  REAL_VALUE_TYPE limit;
  real_2expN (&limit, TYPE_PRECISION (to) - is_signed, TYPE_MODE (from));
  tree zero = build_zero_cst (from);
  auto test = [&] (tree_code code, tree a, tree b) {
    return emit (code, boolean_type_node, a, b);
  };
  tree is_outside
      = is_signed ? test (UNGE_EXPR, emit (ABS_EXPR, from, number),
                          build_real (from, limit))
                  : emit (BIT_IOR_EXPR, boolean_type_node,
                          test (UNGE_EXPR, number, build_real (from, limit)),
                          test (LT_EXPR, number, zero));
  return unless_rare (
      { NE_EXPR, is_outside, boolean_false_node },
      [&] { return emit (FIX_TRUNC_EXPR, to, number); },
      [&] {
        tree low = emit (COND_EXPR, to, test (LT_EXPR, number, zero),
                         TYPE_MIN_VALUE (to), build_zero_cst (to));
        return emit (COND_EXPR, to, test (GT_EXPR, number, zero),
                     TYPE_MAX_VALUE (to), low);
      });
}

/* NUMBER, a float or a vector, by way of an empty asm.  GCC takes widening and
   then narrowing for doing nothing, but they make a NaN quiet.  */

tree
writer::conceal (tree number)
{
  auto constrain = [] (const char *constraint, tree what) {
    tree text = build_string (strlen (constraint) + 1, constraint);
    vec<tree, va_gc> *list = nullptr;
    vec_safe_push (list,
                   build_tree_list (build_tree_list (NULL_TREE, text), what));
    return list;
  };
  tree result = make_ssa_name (TREE_TYPE (number));
  gasm *statement = gimple_build_asm_vec (
      "", constrain ("0", number), constrain ("=x", result), nullptr, nullptr);
  SSA_NAME_DEF_STMT (result) = statement;
  add (statement);
  return result;
}

tree
writer::write_conversion (wo_value *value)
{
  wo_value *source = wo_operand (value, 0);
  tree type = tree_type (value->type), wide = tree_type (WO_I128);
  auto as_signed = [&] {
    return operand_as (signed_type_for (tree_type (source->type)), source);
  };
  auto view = [&] (tree as, tree of) {
    return TREE_TYPE (of) == as ? of
                                : copy (build1 (VIEW_CONVERT_EXPR, as, of));
  };
  tree half = build_int_cst (unsigned_type_node, 64);
  switch (value->opcode)
    {
    case WO_SEXT8:
      return operand_as (signed_char_type_node, source);
    case WO_SEXT16:
      return operand_as (short_integer_type_node, source);
    case WO_SEXT:
      return as_signed ();
    case WO_STOF:
      return emit (FLOAT_EXPR, type, as_signed ());
    case WO_UTOF:
      return emit (FLOAT_EXPR, type, operand (source));
    case WO_FCONVERT:
      return graph->exact && value->type > source->type
                 ? conceal (operand_as (type, source))
                 : operand (source);
    case WO_FTOS:
    case WO_FTOU:
      return saturate (value);
    case WO_BITCAST:
      return view (type, operand (source));
    case WO_PAIR:
      {
        tree low = operand_as (wide, source);
        tree high = emit (LSHIFT_EXPR, wide,
                          operand_as (wide, wo_operand (value, 1)), half);
        return view (type, emit (BIT_IOR_EXPR, wide, high, low));
      }
    case WO_LOW:
      return view (wide, operand (source));
    case WO_HIGH:
      return emit (RSHIFT_EXPR, wide, view (wide, operand (source)), half);
    default:
      return operand (source);
    }
}

tree
writer::write_vector (wo_value *value)
{
  tree operands[3] = {};
  for (unsigned i = 0; i < value->operand_count; i++)
    operands[i] = operand (wo_operand (value, i));
  gimple_seq sequence = nullptr;
  tree result = write_simd (&sequence, value, operands);
  gimple_seq_set_location (sequence, where);
  gimple_stmt_iterator end = gsi_last_bb (here);
  gsi_insert_seq_after (&end, sequence, GSI_NEW_STMT);
  return value->opcode == WO_F64X2_PROMOTE_LOW_F32X4 ? conceal (result)
                                                     : result;
}

/* The result may be an integer of another type than VALUE's, from which C's
   conversion gives it.  */

tree
writer::compute (wo_value *value)
{
  if (wo_has (value, WO_IS_VECTOR))
    return write_vector (value);
  if (wo_has (value, WO_COMPARES))
    {
      comparison test = compare (value);
      return emit (test.code, boolean_type_node, test.left, test.right);
    }
  if (wo_has (value, WO_CONVERTS))
    return write_conversion (value);
  switch (value->opcode)
    {
    case WO_SELECT:
      return write_select (value);
    case WO_SHL:
    case WO_SSHR:
    case WO_USHR:
    case WO_ROTL:
    case WO_ROTR:
      return write_shift (value, counterpart_of (value->opcode).code);
    case WO_SREM:
      {
        tree type = signed_type_for (tree_type (value->type));
        tree dividend = operand_as (type, wo_operand (value, 0));
        return signed_remainder (dividend,
                                 operand_as (type, wo_operand (value, 1)));
      }
    case WO_CLZ:
    case WO_CTZ:
    case WO_POPCNT:
    case WO_BSWAP:
      return count_bits (value);
    case WO_FMIN:
    case WO_FMAX:
      return float_extreme (value);
    case WO_FCOPYSIGN:
    case WO_FSQRT:
    case WO_FCEIL:
    case WO_FFLOOR:
    case WO_FTRUNC:
    case WO_FNEAREST:
      return float_function (value);
    case WO_COPY:
    case WO_SEXT8:
    case WO_SEXT16:
      return write_conversion (value);
    default:
      break;
    }
  tree type = operand_type (value);
  tree a = operand_as (type, wo_operand (value, 0));
  return emit (counterpart_of (value->opcode).code, type, a,
               value->operand_count > 1
                   ? operand_as (type, wo_operand (value, 1))
                   : NULL_TREE);
}

} // namespace wasmopt
