/* Which of the host's functions go through the graph, and which of their
   statements and values the graph's own opcodes and types then stand for.  */

#include "gimple-bridge/round-trip/round-trip.h"

namespace wasmopt
{

bool
is_word_type (tree type)
{
  if (SCALAR_FLOAT_TYPE_P (type))
    return TYPE_MODE (type) == SFmode || TYPE_MODE (type) == DFmode;
  if (POINTER_TYPE_P (type))
    return TYPE_PRECISION (type) == 64
           && ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (type)));
  return INTEGRAL_TYPE_P (type) && int_size_in_bytes (type) <= 8;
}

/* The graph would widen a value of TYPE, where x86 works on bytes and flags
   as they are.  */

static bool
is_narrow (tree type)
{
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) != 32
         && TYPE_PRECISION (type) != 64;
}

/* Without optimisation, GCC gives all the names of a variable its place in
   the frame, where a debugger reads and changes it.  So they must stay.  */

bool
is_carried (tree operand)
{
  return !is_word_type (TREE_TYPE (operand)) || is_narrow (TREE_TYPE (operand))
         || (TREE_CODE (operand) == SSA_NAME && !global_options.x_optimize
             && SSA_NAME_VAR (operand));
}

/* Whether REFERENCE lies at a sum of constants and scaled words.  */

static bool
has_plain_address (tree reference)
{
  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    if (TREE_CODE (reference) == COMPONENT_REF)
      {
        if (!tree_fits_shwi_p (component_ref_field_offset (reference)))
          return false;
      }
    else if (TREE_CODE (reference) == ARRAY_REF)
      {
        if (TREE_OPERAND (reference, 3)
            || !tree_fits_shwi_p (array_ref_element_size (reference))
            || !integer_zerop (array_ref_low_bound (reference))
            || !is_word_type (TREE_TYPE (TREE_OPERAND (reference, 1))))
          return false;
      }
    else if (TREE_CODE (reference) != REALPART_EXPR
             && TREE_CODE (reference) != IMAGPART_EXPR)
      return false;

  if (!ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (reference))))
    return false;
  if (TREE_CODE (reference) == MEM_REF
      || TREE_CODE (reference) == TARGET_MEM_REF)
    {
      tree pointer = TREE_OPERAND (reference, 0);
      return is_word_type (TREE_TYPE (pointer))
             && (TREE_CODE (pointer) != ADDR_EXPR
                 || has_plain_address (TREE_OPERAND (pointer, 0)));
    }
  return TREE_CODE (reference) == STRING_CST
         || (DECL_P (reference) && TREE_CODE (reference) != LABEL_DECL
             && !(VAR_P (reference) && DECL_HARD_REGISTER (reference)));
}

static bool
is_plain_access (tree reference)
{
  if (!has_plain_address (reference)
      || reverse_storage_order_for_component_p (reference))
    return false;
  if (TREE_CODE (reference) != COMPONENT_REF
      || !DECL_BIT_FIELD_TYPE (TREE_OPERAND (reference, 1)))
    return true;
  /* The width of a volatile access, and the neighbours that another thread
     may own, are GCC's to know.  */
  tree group = DECL_BIT_FIELD_REPRESENTATIVE (TREE_OPERAND (reference, 1));
  return group && !TREE_THIS_VOLATILE (reference)
         && integer_pow2p (DECL_SIZE_UNIT (group))
         && compare_tree_int (DECL_SIZE_UNIT (group), 8) <= 0;
}

static bool
is_float (tree operand)
{
  return SCALAR_FLOAT_TYPE_P (TREE_TYPE (operand));
}

/* The graph's floats round to nearest, and its comparisons are C's six.  */

static bool
has_opcode (tree_code code, tree type, tree first)
{
  bool on_floats = SCALAR_FLOAT_TYPE_P (type) || is_float (first);
  if (on_floats && (flag_rounding_math || flag_signaling_nans))
    return false;
  switch (code)
    {
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR:
    case NEGATE_EXPR:
      return on_floats || POINTER_TYPE_P (type) || !TYPE_OVERFLOW_TRAPS (type);
    case ABS_EXPR:
      return on_floats;
    case MIN_EXPR:
    case MAX_EXPR:
      return !on_floats;
    case LROTATE_EXPR:
    case RROTATE_EXPR:
      return TYPE_PRECISION (type) == 32 || TYPE_PRECISION (type) == 64;
CASE_CONVERT:
    case FLOAT_EXPR:
    case POINTER_PLUS_EXPR:
    case POINTER_DIFF_EXPR:
    case TRUNC_DIV_EXPR:
    case TRUNC_MOD_EXPR:
    case RDIV_EXPR:
    case BIT_AND_EXPR:
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
    case BIT_NOT_EXPR:
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
    case EQ_EXPR:
    case NE_EXPR:
    case LT_EXPR:
    case LE_EXPR:
    case GT_EXPR:
    case GE_EXPR:
    case COND_EXPR:
      return true;
    default:
      return false;
    }
}

bool
is_plain_operand (tree operand)
{
  if (!is_word_type (TREE_TYPE (operand)) || is_narrow (TREE_TYPE (operand)))
    return false;
  if (TREE_CODE (operand) == SSA_NAME || CONSTANT_CLASS_P (operand))
    return true;
  if (COMPARISON_CLASS_P (operand))
    return has_opcode (TREE_CODE (operand), TREE_TYPE (operand),
                       TREE_OPERAND (operand, 0))
           && is_plain_operand (TREE_OPERAND (operand, 0))
           && is_plain_operand (TREE_OPERAND (operand, 1));
  if (TREE_CODE (operand) == ADDR_EXPR)
    return has_plain_address (TREE_OPERAND (operand, 0));
  return is_plain_access (operand);
}

bool
has_opcodes (gimple *statement)
{
  if (gcond *condition = dyn_cast<gcond *> (statement))
    return is_plain_operand (gimple_cond_lhs (condition))
           && is_plain_operand (gimple_cond_rhs (condition))
           && has_opcode (gimple_cond_code (condition), boolean_type_node,
                          gimple_cond_lhs (condition));
  if (greturn *exit = dyn_cast<greturn *> (statement))
    {
      tree value = gimple_return_retval (exit);
      return !value
             || (is_gimple_val (value) && is_plain_operand (value)
                 && !DECL_BY_REFERENCE (DECL_RESULT (cfun->decl)));
    }
  if (!is_gimple_assign (statement))
    return is_a<gswitch *> (statement);

  if (stmt_could_throw_p (cfun, statement) || lookup_stmt_eh_lp (statement) > 0
      || gimple_assign_nontemporal_move_p (as_a<gassign *> (statement)))
    return false;
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    if (!is_plain_operand (gimple_op (statement, i)))
      return false;
  return gimple_assign_single_p (statement)
         || has_opcode (gimple_assign_rhs_code (statement),
                        TREE_TYPE (gimple_assign_lhs (statement)),
                        gimple_assign_rhs1 (statement));
}

static const char *
why_not_statement (gimple *statement)
{
  switch (gimple_code (statement))
    {
    case GIMPLE_ASM:
      return "it has inline assembly";
    case GIMPLE_GOTO:
      return "it has a computed goto";
    case GIMPLE_LABEL:
      {
        tree label = gimple_label_label (as_a<glabel *> (statement));
        return DECL_NONLOCAL (label)  ? "a nested function jumps into it"
               : FORCED_LABEL (label) ? "it takes the address of a label"
                                      : nullptr;
      }
    case GIMPLE_SWITCH:
      return is_word_type (
                 TREE_TYPE (gimple_switch_index (as_a<gswitch *> (statement))))
                 ? nullptr
                 : "it has a switch on more than 64 bits";
    case GIMPLE_CALL:
      return gimple_call_flags (statement) & ECF_RETURNS_TWICE
                     || gimple_call_builtin_p (statement,
                                               BUILT_IN_SETJMP_SETUP)
                 ? "it calls setjmp or another function that returns twice"
                 : nullptr;
    case GIMPLE_ASSIGN:
    case GIMPLE_COND:
    case GIMPLE_RETURN:
    case GIMPLE_DEBUG:
    case GIMPLE_NOP:
    case GIMPLE_PREDICT:
      return nullptr;
    default:
      return "it has a kind of statement that the graph lacks";
    }
}

/* A phi has no statement to keep, so an address in it must be the graph's for
   passes to see which variable it leads to.  */

static bool
has_plain_phis (basic_block block)
{
  for (gphi_iterator it = gsi_start_phis (block); !gsi_end_p (it);
       gsi_next (&it))
    for (unsigned i = 0; i < gimple_phi_num_args (it.phi ()); i++)
      {
        tree operand = gimple_phi_arg_def (it.phi (), i);
        if (TREE_CODE (operand) == ADDR_EXPR && !is_plain_operand (operand))
          return false;
      }
  return true;
}

const char *
why_not_expressible (function *fun, location_t &where)
{
  where = DECL_SOURCE_LOCATION (fun->decl);
  if (TYPE_PRECISION (ptr_type_node) != 64)
    return "pointers are not of 64 bits";
  const char *otherwise = nullptr;
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    {
      if (bb_has_abnormal_pred (block))
        otherwise = "control can come into it from another function";
      else if (!has_plain_phis (block))
        otherwise = "it chooses an address of a kind that the graph lacks";
      for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
           gsi_next (&it))
        if (const char *reason = why_not_statement (gsi_stmt (it)))
          {
            if (gimple_has_location (gsi_stmt (it)))
              where = gimple_location (gsi_stmt (it));
            return reason;
          }
    }
  return otherwise;
}

void
visit_operands (gimple *statement, void (*visit) (tree *, void *), void *data)
{
  struct visitor
  {
    void (*visit) (tree *, void *);
    void *data;
  } closure = { visit, data };
  auto step = [] (tree *node, int *go_inside, void *data) -> tree {
    *go_inside = !IS_TYPE_OR_DECL_P (*node) && TREE_CODE (*node) != SSA_NAME;
    if (TREE_CODE (*node) == SSA_NAME
        || (VAR_P (*node) && !is_global_var (*node)))
      static_cast<visitor *> (data)->visit (
          node, static_cast<visitor *> (data)->data);
    return NULL_TREE;
  };
  tree result = gimple_get_lhs (statement);
  for (unsigned i = result && TREE_CODE (result) == SSA_NAME;
       i < gimple_num_ops (statement); i++)
    walk_tree (gimple_op_ptr (statement, i), step, &closure, nullptr);
}

} // namespace wasmopt
