/* The DWARF of GCC's types.  An entry is remembered before it is filled in,
   since a type may lead back to itself.  */

#include "plugin/debug/debug.h"

namespace wasmopt
{

void
describer::set_type (wo_entry *entry, tree type)
{
  if (is_full)
    wo_set_reference (entry, DW_AT_type, type_entry (type));
}

static void
set_constant (wo_entry *entry, tree value)
{
  if (tree_fits_uhwi_p (value))
    wo_set_number (entry, DW_AT_const_value, tree_to_uhwi (value));
  else if (tree_fits_shwi_p (value))
    wo_set_signed (entry, DW_AT_const_value, tree_to_shwi (value));
}

/* The typedef by which TYPE was named, or null.  */

static tree
typedef_of (tree type)
{
  tree name = TYPE_NAME (type);
  return name && TREE_CODE (name) == TYPE_DECL && DECL_ORIGINAL_TYPE (name)
                 && DECL_NAME (name) && !DECL_ARTIFICIAL (name)
                 && !DECL_NAMELESS (name)
             ? name
             : NULL_TREE;
}

static const char *
type_name (tree type)
{
  tree name = TYPE_NAME (type);
  if (name && TREE_CODE (name) == IDENTIFIER_NODE)
    return IDENTIFIER_POINTER (name);
  return name && DECL_NAME (name) && !DECL_NAMELESS (name)
             ? lang_hooks.dwarf_name (name, 2)
             : nullptr;
}

wo_entry *
describer::typedef_entry (tree decl)
{
  if (wo_entry **known = decls.get (DECL_UID (decl)))
    return *known;
  wo_entry *entry = wo_new_entry (dwarf, DW_TAG_typedef);
  decls.put (DECL_UID (decl), entry);
  wo_adopt (context_entry (DECL_CONTEXT (decl)), entry);
  name (entry, decl);
  set_type (entry, DECL_ORIGINAL_TYPE (decl));
  return entry;
}

/* Null for void.  */

wo_entry *
describer::type_entry (tree type)
{
  if (wo_entry **known = types.get (TYPE_UID (type)))
    return *known;
  int qualifiers = TYPE_QUALS (type);
  wo_entry *entry;
  if (tree decl = typedef_of (type))
    {
      entry = typedef_entry (decl);
      qualifiers &= ~TYPE_QUALS (TREE_TYPE (decl));
    }
  else if (TREE_CODE (type) == ARRAY_TYPE || type == TYPE_MAIN_VARIANT (type))
    /* An array's elements have its qualifiers.  */
    return plain_type_entry (type);
  else
    entry = plain_type_entry (TYPE_MAIN_VARIANT (type));

  static const std::pair<int, dwarf_tag> wrappers[]
      = { { TYPE_QUAL_RESTRICT, DW_TAG_restrict_type },
          { TYPE_QUAL_VOLATILE, DW_TAG_volatile_type },
          { TYPE_QUAL_CONST, DW_TAG_const_type } };
  for (const auto &wrapper : wrappers)
    if (qualifiers & wrapper.first && !FUNC_OR_METHOD_TYPE_P (type))
      {
        wo_entry *inner = entry;
        entry = wo_new_child (wo_unit_entry (dwarf), wrapper.second);
        wo_set_reference (entry, DW_AT_type, inner);
      }
  types.put (TYPE_UID (type), entry);
  return entry;
}

static dwarf_tag
tag_of (tree type)
{
  switch (TREE_CODE (type))
    {
    case POINTER_TYPE:
      return DW_TAG_pointer_type;
    case REFERENCE_TYPE:
      return TYPE_REF_IS_RVALUE (type) ? DW_TAG_rvalue_reference_type
                                       : DW_TAG_reference_type;
    case OFFSET_TYPE:
      return DW_TAG_ptr_to_member_type;
    case ARRAY_TYPE:
    case VECTOR_TYPE:
      return DW_TAG_array_type;
    case ENUMERAL_TYPE:
      return DW_TAG_enumeration_type;
    case RECORD_TYPE:
      return lang_hooks.types.classify_record
                     && lang_hooks.types.classify_record (type)
                            == RECORD_IS_CLASS
                 ? DW_TAG_class_type
                 : DW_TAG_structure_type;
    case UNION_TYPE:
      return DW_TAG_union_type;
    case FUNCTION_TYPE:
    case METHOD_TYPE:
      return DW_TAG_subroutine_type;
    case REAL_TYPE:
    case COMPLEX_TYPE:
      return DW_TAG_base_type;
    default:
      return INTEGRAL_TYPE_P (type) ? DW_TAG_base_type
                                    : DW_TAG_unspecified_type;
    }
}

static dwarf_encoding
encoding_of (tree type, const char *name)
{
  if (TREE_CODE (type) == COMPLEX_TYPE)
    /* GCC's own number for a complex integer.  */
    return FLOAT_TYPE_P (type) ? DW_ATE_complex_float : DW_ATE_lo_user;
  if (FLOAT_TYPE_P (type))
    return DW_ATE_float;
  if (TREE_CODE (type) == BOOLEAN_TYPE)
    return DW_ATE_boolean;
  if (startswith (name, "char") && ISDIGIT (name[strlen ("char")]))
    return DW_ATE_UTF;
  if (TREE_CODE (type) == INTEGER_TYPE && TYPE_STRING_FLAG (type))
    return TYPE_UNSIGNED (type) ? DW_ATE_unsigned_char : DW_ATE_signed_char;
  return TYPE_UNSIGNED (type) ? DW_ATE_unsigned : DW_ATE_signed;
}

static void
describe_size (wo_entry *entry, tree type)
{
  if (!COMPLETE_TYPE_P (type))
    wo_set_flag (entry, DW_AT_declaration);
  else if (int_size_in_bytes (type) >= 0)
    wo_set_number (entry, DW_AT_byte_size, int_size_in_bytes (type));
}

/* The entry for TYPE less its typedef and qualifiers.  */

wo_entry *
describer::plain_type_entry (tree type)
{
  if (VOID_TYPE_P (type))
    return nullptr;
  if (wo_entry **known = types.get (TYPE_UID (type)))
    return *known;
  if (wo_entry *entry = is_fortran ? fortran_type_entry (type) : nullptr)
    {
      types.put (TYPE_UID (type), entry);
      return entry;
    }
  dwarf_tag tag = tag_of (type);
  wo_entry *entry = wo_new_entry (dwarf, tag);
  types.put (TYPE_UID (type), entry);
  bool is_tagged
      = RECORD_OR_UNION_TYPE_P (type) || TREE_CODE (type) == ENUMERAL_TYPE;
  wo_adopt (context_entry (is_tagged ? TYPE_CONTEXT (type) : NULL_TREE),
            entry);

  if (is_tagged)
    {
      wo_set_text (entry, DW_AT_name, type_name (type));
      describe_size (entry, type);
      wo_point point = point_at (
          TYPE_STUB_DECL (type) ? DECL_SOURCE_LOCATION (TYPE_STUB_DECL (type))
                                : UNKNOWN_LOCATION);
      if (point.line)
        {
          wo_set_number (entry, DW_AT_decl_file, point.file);
          wo_set_number (entry, DW_AT_decl_line, point.line);
        }
      if (COMPLETE_TYPE_P (type) && tag == DW_TAG_enumeration_type)
        describe_enumeration (entry, type);
      else if (COMPLETE_TYPE_P (type))
        describe_record (entry, type);
    }
  else if (tag == DW_TAG_base_type || tag == DW_TAG_unspecified_type)
    {
      const char *name = type_name (type) ?: "__unknown__";
      wo_set_text (entry, DW_AT_name, name);
      if (tag == DW_TAG_base_type)
        {
          wo_set_number (entry, DW_AT_encoding, encoding_of (type, name));
          describe_size (entry, type);
        }
    }
  else if (tag == DW_TAG_array_type)
    describe_array (entry, type);
  else if (tag == DW_TAG_subroutine_type)
    describe_parameters (entry, type);
  else
    set_type (entry, TREE_TYPE (type));
  if (tag == DW_TAG_ptr_to_member_type)
    wo_set_reference (entry, DW_AT_containing_type,
                      type_entry (TYPE_OFFSET_BASETYPE (type)));
  return entry;
}

void
describer::describe_array (wo_entry *entry, tree type)
{
  if (VECTOR_TYPE_P (type))
    wo_set_flag (entry, DW_AT_GNU_vector);
  do
    {
      wo_entry *range = wo_new_child (entry, DW_TAG_subrange_type);
      HOST_WIDE_INT whole = int_size_in_bytes (type);
      type = TREE_TYPE (type);
      if (whole >= 0 && int_size_in_bytes (type) > 0)
        wo_set_number (range, DW_AT_count, whole / int_size_in_bytes (type));
    }
  while (TREE_CODE (type) == ARRAY_TYPE && !typedef_of (type));
  set_type (entry, type);
}

void
describer::describe_enumeration (wo_entry *entry, tree type)
{
  if (TREE_TYPE (type))
    set_type (entry, TREE_TYPE (type));
  if (ENUM_IS_SCOPED (type))
    wo_set_flag (entry, DW_AT_enum_class);
  for (tree link = TYPE_VALUES (type); link; link = TREE_CHAIN (link))
    {
      tree value = TREE_VALUE (link);
      wo_entry *item = wo_new_child (entry, DW_TAG_enumerator);
      wo_set_text (item, DW_AT_name, IDENTIFIER_POINTER (TREE_PURPOSE (link)));
      set_constant (item, DECL_P (value) ? DECL_INITIAL (value) : value);
    }
}

/* Members of a class are private unless they say otherwise.  */

static void
set_access (wo_entry *entry, tree owner, bool is_private, bool is_protected)
{
  if (is_private || is_protected || tag_of (owner) == DW_TAG_class_type)
    wo_set_number (entry, DW_AT_accessibility,
                   is_private     ? DW_ACCESS_private
                   : is_protected ? DW_ACCESS_protected
                                  : DW_ACCESS_public);
}

void
describer::describe_bases (wo_entry *entry, tree type)
{
  tree whole = TYPE_BINFO (type), base;
  for (unsigned i = 0; whole && BINFO_BASE_ITERATE (whole, i, base); i++)
    {
      wo_entry *item = wo_new_child (entry, DW_TAG_inheritance);
      set_type (item, BINFO_TYPE (base));
      tree access = BINFO_BASE_ACCESSES (whole) ? BINFO_BASE_ACCESS (whole, i)
                                                : access_public_node;
      set_access (item, type, access == access_private_node,
                  access == access_protected_node);
      if (!BINFO_VIRTUAL_P (base))
        wo_set_member_offset (item, tree_to_uhwi (BINFO_OFFSET (base)));
      else if (BINFO_VPTR_FIELD (base))
        {
          wo_set_number (item, DW_AT_virtuality, DW_VIRTUALITY_virtual);
          wo_set_virtual_offset (item, tree_to_shwi (BINFO_VPTR_FIELD (base)));
        }
    }
}

/* Debuggers' printers for containers find the elements' type here.  */

void
describer::describe_template_arguments (wo_entry *entry, tree type)
{
  tree parameters = lang_hooks.get_innermost_generic_parms (type);
  tree arguments
      = parameters ? lang_hooks.get_innermost_generic_args (type) : NULL_TREE;
  for (int i = 0; arguments && i < TREE_VEC_LENGTH (arguments)
                  && i < TREE_VEC_LENGTH (parameters);
       i++)
    {
      tree argument = TREE_VEC_ELT (arguments, i);
      tree parameter = TREE_VALUE (TREE_VEC_ELT (parameters, i));
      bool is_type = TYPE_P (argument)
                     && TREE_CODE (argument) < LAST_AND_UNUSED_TREE_CODE;
      if (!is_type && TREE_CODE (argument) != INTEGER_CST)
        continue;
      wo_entry *item
          = wo_new_child (entry, is_type ? DW_TAG_template_type_parameter
                                         : DW_TAG_template_value_parameter);
      if (DECL_NAME (parameter))
        wo_set_text (item, DW_AT_name,
                     IDENTIFIER_POINTER (DECL_NAME (parameter)));
      set_type (item, is_type ? argument : TREE_TYPE (argument));
      if (!is_type)
        set_constant (item, argument);
    }
}

void
describer::describe_record (wo_entry *entry, tree type)
{
  if (lang_GNU_CXX ())
    {
      wo_set_number (entry, DW_AT_calling_convention,
                     TREE_ADDRESSABLE (type) ? DW_CC_pass_by_reference
                                             : DW_CC_pass_by_value);
      describe_bases (entry, type);
      describe_template_arguments (entry, type);
    }
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    {
      if (TREE_CODE (field) != FIELD_DECL || DECL_IGNORED_P (field)
          || (!DECL_NAME (field)
              && !RECORD_OR_UNION_TYPE_P (TREE_TYPE (field)))
          || !tree_fits_uhwi_p (bit_position (field)))
        continue;
      wo_entry *member = wo_new_child (entry, DW_TAG_member);
      name (member, field);
      set_type (member, DECL_BIT_FIELD_TYPE (field) ?: TREE_TYPE (field));
      set_access (member, type, TREE_PRIVATE (field), TREE_PROTECTED (field));
      if (DECL_BIT_FIELD_TYPE (field))
        {
          wo_set_number (member, DW_AT_bit_size,
                         tree_to_uhwi (DECL_SIZE (field)));
          wo_set_number (member, DW_AT_data_bit_offset,
                         int_bit_position (field));
        }
      else
        wo_set_member_offset (member, int_byte_position (field));
    }
}

/* Give ENTRY the result and the parameters of the function TYPE.  */

void
describer::describe_parameters (wo_entry *entry, tree type)
{
  set_type (entry, TREE_TYPE (type));
  if (!lang_GNU_CXX () && !is_fortran && prototype_p (type))
    wo_set_flag (entry, DW_AT_prototyped);
  for (tree link = TYPE_ARG_TYPES (type);
       link && !VOID_TYPE_P (TREE_VALUE (link)); link = TREE_CHAIN (link))
    {
      wo_entry *parameter = wo_new_child (entry, DW_TAG_formal_parameter);
      set_type (parameter, TREE_VALUE (link));
      if (TREE_CODE (type) == METHOD_TYPE && link == TYPE_ARG_TYPES (type))
        wo_set_flag (parameter, DW_AT_artificial);
    }
  if (stdarg_p (type))
    wo_new_child (entry, DW_TAG_unspecified_parameters);
}

} // namespace wasmopt
