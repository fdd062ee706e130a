/* Where GIMPLE's references to memory lead, and copies between them.  */

#include "gimple-bridge/read/operands.h"

namespace wasmopt
{

/* DECL may also be a string.  */

wo_value *
operand_reader::variable_address (tree decl)
{
  if (TREE_CODE (decl) == CONST_DECL || TREE_CODE (decl) == STRING_CST)
    return wo_symbol_address (
        graph,
        owner.constant_symbol (DECL_P (decl) ? DECL_INITIAL (decl) : decl,
                               where),
        0);
  if (TREE_CODE (decl) == FUNCTION_DECL
      || (VAR_P (decl) && is_global_var (decl)))
    return wo_symbol_address (graph, owner.symbol_for (decl), 0);

  bool known;
  wo_value *&address = addresses.get_or_insert (decl, &known);
  if (!known)
    {
      tree size = DECL_SIZE_UNIT (decl);
      if (!size || !tree_fits_uhwi_p (size) || tree_to_uhwi (size) > INT32_MAX)
        refuse (where, "a local variable of this size");
      address = wo_build_temporary (
          &at, tree_to_uhwi (size),
          MAX (DECL_ALIGN_UNIT (decl), TYPE_ALIGN_UNIT (TREE_TYPE (decl))));
    }
  return address;
}

/* Add INDEX times SCALE bytes to RESULT.  SCALE may be null.  */

static void
add_index (operand_reader &body, place &result, tree index, tree scale)
{
  bool fixed_scale = !scale || TREE_CODE (scale) == INTEGER_CST;
  if (TREE_CODE (index) == INTEGER_CST && fixed_scale)
    {
      result.offset += wrapped (body.owner.module,
                                TREE_INT_CST_LOW (index)
                                    * (scale ? TREE_INT_CST_LOW (scale) : 1));
      return;
    }
  tree type = TREE_TYPE (index);
  wo_type word = body.owner.module->pointer_type;
  wo_value *term
      = body.resize (body.scalar (index), word, !TYPE_UNSIGNED (type));
  if (scale && !integer_onep (scale))
    term = body.op (WO_MUL, term, body.resize (body.scalar (scale), word));
  result.index = result.index ? body.op (WO_ADD, result.index, term) : term;

  bool natural = INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= 32
                 && ((TYPE_UNSIGNED (type) && TYPE_PRECISION (type) < 32)
                     || is_at_most (index, INT32_MAX));
  if (!natural || (scale && fixed_scale && tree_int_cst_sign_bit (scale)))
    result.index_may_be_negative = true;
}

/* Whether the base of the MEM_REF may be no address at all: GCC makes one of
   p[i + 8] as (p + i)[8], and a program may bias a pointer by a large
   constant.  */

static bool
has_doubtful_base (tree reference)
{
  tree base = TREE_OPERAND (reference, 0);
  int32_t offset = (int32_t) TREE_INT_CST_LOW (TREE_OPERAND (reference, 1));
  if (TREE_CODE (base) != SSA_NAME || offset <= 0)
    return false;
  if (offset > 1024 || flag_wrapv_pointer)
    return true;
  gimple *definition = SSA_NAME_DEF_STMT (base);
  if (!is_gimple_assign (definition) || gimple_assign_load_p (definition))
    return false;
  return gimple_assign_rhs_code (definition) != POINTER_PLUS_EXPR
         || !is_at_most (gimple_assign_rhs2 (definition), INT32_MAX);
}

/* V8 can say where an access faulted only if it took the address for a
   variable.  So without optimisation, a null pointer is computed.  */

static wo_value *
base_pointer (operand_reader &body, tree pointer)
{
  wo_value *value = body.scalar (pointer);
  if (body.graph->optimize || !wo_is_const (value, 0))
    return value;
  wo_value *tops[2];
  for (wo_value *&top : tops)
    top = wo_build (&body.at, WO_STACK_SAVE, WO_I32, nullptr, nullptr,
                    nullptr);
  return body.op (WO_SUB, tops[0], tops[1]);
}

static void
locate_base (operand_reader &body, tree base, place &result)
{
  switch (TREE_CODE (base))
    {
    case TARGET_MEM_REF:
      if (TMR_INDEX (base))
        add_index (body, result, TMR_INDEX (base), TMR_STEP (base));
      if (TMR_INDEX2 (base))
        add_index (body, result, TMR_INDEX2 (base), NULL_TREE);
      /* Induction variables are free to wrap.  */
      result.index_may_be_negative = true;
      /* Fall through.  */
    case MEM_REF:
      if (!ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (base))))
        refuse (body.where, "an x86 address space");
      result.base = base_pointer (body, TREE_OPERAND (base, 0));
      add_index (body, result, TREE_OPERAND (base, 1), NULL_TREE);
      result.base_is_object
          = TREE_CODE (base) == MEM_REF && !has_doubtful_base (base);
      /* Clique 1 is the function's own.  The others came with inlined calls,
         and each holds within one run of its call, not from one to the next.
       */
      if (MR_DEPENDENCE_CLIQUE (base) == 1)
        {
          result.restrict_clique = 1;
          result.restrict_base = MR_DEPENDENCE_BASE (base);
        }
      break;
    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
    case FUNCTION_DECL:
    case CONST_DECL:
    case STRING_CST:
      result.base = body.variable_address (base);
      break;
    case LABEL_DECL:
      result.base = body.integer (WO_I32, body.owner.label_number (base));
      break;
    default:
      if (!is_register_value (base))
        refuse (body.where, get_tree_code_name (TREE_CODE (base)));
      result.base = spill (body, body.evaluate (base), TREE_TYPE (base));
    }
}

/* Make RESULT, which is at the first bit of FIELD, a bit-field.  */

static void
note_bit_field (place &result, tree field)
{
  result.bit_count = tree_to_uhwi (DECL_SIZE (field));
  tree group = DECL_BIT_FIELD_REPRESENTATIVE (field);
  if (group && tree_fits_uhwi_p (DECL_SIZE_UNIT (group))
      && TREE_CODE (DECL_FIELD_OFFSET (field)) == INTEGER_CST)
    {
      result.window_start
          = int_byte_position (group) - int_byte_position (field);
      result.window_size = tree_to_shwi (DECL_SIZE_UNIT (group));
    }
}

place
locate (operand_reader &body, tree reference)
{
  if (TREE_CODE (reference) == WITH_SIZE_EXPR)
    reference = TREE_OPERAND (reference, 0);
  place result = {};
  HOST_WIDE_INT bits = 0;
  tree part = reference;
  for (; handled_component_p (part); part = TREE_OPERAND (part, 0))
    switch (TREE_CODE (part))
      {
      case COMPONENT_REF:
        {
          tree field = TREE_OPERAND (part, 1);
          add_index (body, result, component_ref_field_offset (part),
                     NULL_TREE);
          bits += tree_to_shwi (DECL_FIELD_BIT_OFFSET (field));
          if (part == reference && DECL_BIT_FIELD (field))
            note_bit_field (result, field);
          break;
        }
      case ARRAY_REF:
      case ARRAY_RANGE_REF:
        {
          tree index = TREE_OPERAND (part, 1),
               low = array_ref_low_bound (part);
          if (!integer_zerop (low))
            index = fold_build2 (MINUS_EXPR, TREE_TYPE (index), index,
                                 fold_convert (TREE_TYPE (index), low));
          add_index (body, result, index, array_ref_element_size (part));
          break;
        }
      case BIT_FIELD_REF:
        bits += tree_to_shwi (TREE_OPERAND (part, 2));
        if (part == reference)
          result.bit_count = tree_to_uhwi (TREE_OPERAND (part, 1));
        break;
      case IMAGPART_EXPR:
        result.offset += byte_size (TREE_TYPE (part));
        break;
      case REALPART_EXPR:
      case VIEW_CONVERT_EXPR:
        break;
      default:
        refuse (body.where, get_tree_code_name (TREE_CODE (part)));
      }
  locate_base (body, part, result);
  result.offset += bits / 8;
  result.bit = bits % 8;

  tree type = TREE_TYPE (reference);
  if (result.bit == 0 && result.bit_count == 8 * int_size_in_bytes (type))
    result.bit_count = 0;
  if (result.bit_count ? AGGREGATE_TYPE_P (type) || !is_one_number (type)
                       : result.bit != 0)
    refuse (body.where, "an object that is not made of whole bytes");
  result.align = MAX (get_object_alignment (reference) / 8, 1);
  result.is_volatile = TREE_THIS_VOLATILE (reference);
  result.big_endian = reverse_storage_order_for_component_p (reference);
  /* A store to a bit-field rewrites its neighbours, whatever their types.  */
  if (body.graph->optimize && flag_strict_aliasing && !result.bit_count
      && !AGGREGATE_TYPE_P (type) && !FUNC_OR_METHOD_TYPE_P (type)
      && COMPLETE_TYPE_P (type))
    result.alias_set = get_alias_set (reference);
  return result;
}

/* The bytes that belong to the aggregate EXPRESSION.  A C++ base class may
   have lent its padding to another member.  */

wo_value *
size_of (operand_reader &body, tree expression)
{
  tree size = TYPE_SIZE_UNIT (TREE_TYPE (expression));
  if (TREE_CODE (expression) == WITH_SIZE_EXPR)
    size = TREE_OPERAND (expression, 1);
  else if (TREE_CODE (expression) == COMPONENT_REF
           && DECL_SIZE_UNIT (TREE_OPERAND (expression, 1)))
    size = DECL_SIZE_UNIT (TREE_OPERAND (expression, 1));
  if (!size)
    refuse (body.where, "a copy of an object of unknown size");
  return body.resize (body.scalar (size), WO_I32);
}

/* STRING initialises the SIZE bytes at TO, and is padded with zeros.  Fill
   those here if they are many, leaving SIZE as the rest, and return the string
   to copy.  */

static tree
fit_string (operand_reader &body, const place &to, wo_value *&size,
            tree string)
{
  unsigned length = TREE_STRING_LENGTH (string);
  if (size->opcode == WO_CONST && size->bits[0] <= length + 16)
    length = size->bits[0];
  else
    {
      wo_value *fill = wo_build (
          &body.at, WO_MEMFILL, WO_VOID, address_of (body, to, length),
          body.integer (WO_I32, 0), body.op_with (WO_SUB, size, length));
      fill->memory.align = 1;
      fill->flags |= to.is_volatile ? WO_VOLATILE : 0;
      size = body.integer (WO_I32, length);
    }
  tree fitted = build_string (TREE_STRING_LENGTH (string),
                              TREE_STRING_POINTER (string));
  TREE_TYPE (fitted) = build_array_type_nelts (char_type_node, length);
  return fitted;
}

void
copy_aggregate (operand_reader &body, tree destination, tree source)
{
  wo_value *size = size_of (
      body, TREE_CODE (source) == WITH_SIZE_EXPR ? source : destination);
  if (wo_is_const (size, 0))
    return;
  place to = locate (body, destination);
  wo_value *copy;
  if (TREE_CODE (source) == CONSTRUCTOR)
    copy = wo_build (&body.at, WO_MEMFILL, WO_VOID, address_of (body, to),
                     body.integer (WO_I32, 0), size);
  else
    {
      if (TREE_CODE (source) == STRING_CST)
        source = fit_string (body, to, size, source);
      place from = locate (body, source);
      to.is_volatile |= from.is_volatile;
      to.align = MIN (to.align, from.align);
      wo_value *address = address_of (body, to);
      copy = wo_build (&body.at, WO_MEMCOPY, WO_VOID, address,
                       address_of (body, from), size);
    }
  copy->memory.align = MIN (to.align, 16);
  if (to.is_volatile)
    copy->flags |= WO_VOLATILE;
}

} // namespace wasmopt
