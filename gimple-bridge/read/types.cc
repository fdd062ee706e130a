/* GCC's types as the graph's types, parameters and signatures.  */

#include "gimple-bridge/read/types.h"

namespace wasmopt
{

void
refuse (location_t where, const char *what)
{
  sorry_at (where, "%s cannot be compiled to WebAssembly", what);
  throw refusal ();
}

static bool holds_nothing (tree type);

static bool
is_padding (tree field)
{
  if (DECL_BIT_FIELD_TYPE (field) && !DECL_NAME (field))
    return true;
  tree type = TREE_TYPE (field);
  for (; TREE_CODE (type) == ARRAY_TYPE; type = TREE_TYPE (type))
    if (!TYPE_SIZE (type))
      return false;
    else if (integer_zerop (TYPE_SIZE (type)))
      return true;
  return holds_nothing (type);
}

static bool
holds_nothing (tree type)
{
  if (!RECORD_OR_UNION_TYPE_P (type))
    return false;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL && !is_padding (field))
      return false;
  return true;
}

/* The one scalar in TYPE, through nested structs and arrays of one.  */

static tree
sole_scalar (tree type)
{
  if (TREE_CODE (type) == COMPLEX_TYPE || has_limbs (type)
      || !TYPE_SIZE (type))
    return NULL_TREE;
  if (!AGGREGATE_TYPE_P (type))
    return type;

  tree inner = NULL_TREE;
  if (TREE_CODE (type) == ARRAY_TYPE)
    inner = TREE_TYPE (type);
  else if (TYPE_TRANSPARENT_AGGR (type))
    inner = TREE_TYPE (first_field (type));
  else
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && !is_padding (field))
        {
          if (inner)
            return NULL_TREE;
          inner = DECL_BIT_FIELD_TYPE (field) ? DECL_BIT_FIELD_TYPE (field)
                                              : TREE_TYPE (field);
        }
  return inner && int_size_in_bytes (inner) == int_size_in_bytes (type)
             ? sole_scalar (inner)
             : NULL_TREE;
}

passing
classify (tree type)
{
  if (TREE_ADDRESSABLE (type) || int_size_in_bytes (type) < 0)
    return { passing::AGGREGATE, NULL_TREE };
  if (holds_nothing (type))
    return { passing::EMPTY, NULL_TREE };
  tree sole = sole_scalar (type);
  return { sole ? passing::SCALAR : passing::AGGREGATE, sole };
}

wo_type
type_map::scalar_type (tree type) const
{
  if (POINTER_TYPE_P (type) || TREE_CODE (type) == NULLPTR_TYPE)
    return owner.module->pointer_type;
  unsigned bits = TYPE_PRECISION (type);
  if (INTEGRAL_TYPE_P (type) || TREE_CODE (type) == OFFSET_TYPE)
    {
      /* Fortran's logical(8) has one bit of precision.  */
      bits = MAX (bits, 8 * byte_size (type));
      if (bits <= 128)
        return bits <= 32 ? WO_I32 : bits <= 64 ? WO_I64 : WO_I128;
      refuse (where, "an integer of more than 128 bits");
    }
  if (DECIMAL_FLOAT_TYPE_P (type))
    refuse (where, "decimal floating point");
  if (SCALAR_FLOAT_TYPE_P (type))
    {
      if (REAL_MODE_FORMAT (TYPE_MODE (type)) == &arm_bfloat_half_format)
        refuse (where, "bfloat16");
      if (bits == 80)
        refuse (where, "80-bit floating point");
      return bits == 16   ? WO_I32
             : bits == 32 ? WO_F32
             : bits == 64 ? WO_F64
                          : WO_F128;
    }
  refuse (where, "a value of this type");
}

shape
type_map::shape_of (tree type) const
{
  if (has_limbs (type))
    return { WO_I64, byte_size (type) / 8, 8, long_long_unsigned_type_node };
  if (TREE_CODE (type) != COMPLEX_TYPE && !VECTOR_TYPE_P (type))
    return { scalar_type (type), 1, byte_size (type), type };

  tree element = TREE_TYPE (type);
  unsigned size = byte_size (type);
  shape each
      = { scalar_type (element), VECTOR_TYPE_P (type) ? lane_count (type) : 2,
          byte_size (element), element };
  if (each.count * each.size != size)
    refuse (where, "a vector of single bits");
  if (VECTOR_TYPE_P (type) && owner.simd128 && each.size <= 8
      && !is_half_float (element))
    return { WO_V128, (size + 15) / 16, MIN (size, 16), element };
  return each;
}

tree
carrier (tree type)
{
  tree sole = AGGREGATE_TYPE_P (type) ? classify (type).sole : NULL_TREE;
  return sole && VECTOR_TYPE_P (sole) ? sole : type;
}

struct wo_param
type_map::describe_bytes (wo_role role, tree type) const
{
  passing how = classify (type);
  HOST_WIDE_INT size = int_size_in_bytes (type);
  struct wo_param param = { role, owner.module->pointer_type,
                            how.kind == passing::EMPTY ? 0u
                            : size <= 0                ? 1u
                                                       : (unsigned) size,
                            TYPE_ALIGN_UNIT (type), WO_VOID };
  if (how.kind == passing::SCALAR && !VECTOR_TYPE_P (how.sole))
    param.scalar = scalar_type (how.sole);
  return param;
}

void
type_map::add_result (signature_draft &draft, tree type) const
{
  if (VOID_TYPE_P (type) || !COMPLETE_TYPE_P (type))
    return;
  type = carrier (type);
  if (!AGGREGATE_TYPE_P (type) && shape_of (type).count == 1)
    draft.result = shape_of (type).type;
  else
    draft.params.safe_push (describe_bytes (WO_ROLE_RESULT, type));
}

void
type_map::add_parameter (signature_draft &draft, tree type, bool fixed) const
{
  type = carrier (type);
  if (int_size_in_bytes (type) < 0 || TREE_ADDRESSABLE (type))
    /* The graph has no sizes that vary: the caller makes the copy.  */
    draft.params.safe_push (
        { WO_ROLE_VALUE, owner.module->pointer_type, 0, 0, WO_VOID });
  else if (AGGREGATE_TYPE_P (type) || TREE_CODE (type) == COMPLEX_TYPE
           || has_limbs (type))
    draft.params.safe_push (describe_bytes (WO_ROLE_AGGREGATE, type));
  else if (VECTOR_TYPE_P (type) && !fixed)
    {
      draft.params.safe_push (describe_bytes (WO_ROLE_AGGREGATE, type));
      draft.params.last ().scalar = WO_V128;
    }
  else
    {
      shape each = shape_of (type);
      for (unsigned i = 0; i < each.count; i++)
        draft.params.safe_push ({ WO_ROLE_VALUE, each.type, 0, 0, WO_VOID });
    }
  if (fixed)
    draft.fixed_count = draft.params.length ();
}

/* To use them in expressions, the C++ front end gives a result to three
   functions that only throw.  libsupc++ defines them without.  */

tree
real_result (tree decl, tree declared)
{
  if (decl && TREE_THIS_VOLATILE (decl) && DECL_NAME (decl))
    for (const char *name : { "__cxa_bad_cast", "__cxa_bad_typeid",
                              "__cxa_throw_bad_array_new_length" })
      if (id_equal (DECL_NAME (decl), name))
        return void_type_node;
  return declared;
}

const wo_signature *
type_map::signature_of (tree decl) const
{
  tree type = TREE_TYPE (decl);
  cgraph_node *node = cgraph_node::get (decl);
  bool defined = node && node->definition && !node->alias && !node->thunk
                 && !DECL_EXTERNAL (decl);
  if (!defined && !prototype_p (type))
    return nullptr;

  signature_draft draft;
  add_result (draft, real_result (decl, TREE_TYPE (type)));
  if (DECL_STATIC_CHAIN (decl))
    draft.params.safe_push (
        { WO_ROLE_CHAIN, owner.module->pointer_type, 0, 0, WO_VOID });
  if (defined && (DECL_ARGUMENTS (decl) || !prototype_p (type)))
    for (tree parm = DECL_ARGUMENTS (decl); parm; parm = DECL_CHAIN (parm))
      add_parameter (draft, DECL_ARG_TYPE (parm), true);
  else
    for (tree link = TYPE_ARG_TYPES (type);
         link && !VOID_TYPE_P (TREE_VALUE (link)); link = TREE_CHAIN (link))
      {
        if (!COMPLETE_TYPE_P (TREE_VALUE (link)))
          return nullptr;
        add_parameter (draft, TREE_VALUE (link), true);
      }
  if (is_noop_resumer (decl))
    add_parameter (draft, ptr_type_node, true);
  if (stdarg_p (type))
    draft.params.safe_push (
        { WO_ROLE_REST, owner.module->pointer_type, 0, 0, WO_VOID });
  return draft.intern (owner.module);
}

bool
signature_draft::has_result_address () const
{
  return !params.is_empty () && params[0].role == WO_ROLE_RESULT;
}

const wo_signature *
signature_draft::intern (wo_module *module)
{
  wo_signature signature
      = { result, variadic, variadic ? fixed_count : params.length (),
          params.length (), params.address () };
  return wo_intern_signature (module, &signature);
}

} // namespace wasmopt
