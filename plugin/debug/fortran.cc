/* The DWARF of what only Fortran has: arrays with bounds or descriptors,
   strings, COMMON blocks and USE statements.  */

#include "plugin/debug/debug.h"

/* What the front end says of a descriptor.  GCC's dwarf2out.h has this, but
   needs a header that is not installed.  */
struct array_descr_info
{
  int ndimensions, ordering;
  tree element_type, base_decl, data_location, allocated, associated;
  tree stride, rank;
  bool stride_in_bits;
  struct
  {
    tree bounds_type, lower_bound, upper_bound, stride;
  } dimen[32];
};

namespace wasmopt
{

bool
is_fortran_unit ()
{
  if (!in_lto_p)
    return lang_GNU_Fortran ();
  for (unsigned i = 0; i < vec_safe_length (all_translation_units); i++)
    {
      const char *language
          = TRANSLATION_UNIT_LANGUAGE ((*all_translation_units)[i]);
      if (language && !startswith (language, "GNU Fortran"))
        return false;
    }
  return !vec_safe_is_empty (all_translation_units);
}

/* Append what computes VALUE from the descriptor, for which BASE stands.  */

static void
put_operations (wo_bytes *out, tree value, tree base)
{
  STRIP_NOPS (value);
  tree_code code = TREE_CODE (value);
  if (value == base)
    return wo_put_byte (out, DW_OP_push_object_address);
  if (code == INTEGER_CST)
    {
      wo_put_byte (out, DW_OP_consts);
      return wo_put_sleb (out, int_cst_value (value));
    }
  for (int i = 0; i < TREE_OPERAND_LENGTH (value); i++)
    put_operations (out, TREE_OPERAND (value, i), base);

  static const std::pair<tree_code, unsigned> operators[]
      = { { INDIRECT_REF, DW_OP_deref }, { POINTER_PLUS_EXPR, DW_OP_plus },
          { PLUS_EXPR, DW_OP_plus },     { MINUS_EXPR, DW_OP_minus },
          { MULT_EXPR, DW_OP_mul },      { NE_EXPR, DW_OP_ne } };
  for (const auto &each : operators)
    if (each.first == code)
      wo_put_byte (out, each.second);
}

static void
set_computed (wo_entry *entry, dwarf_attribute name, tree value, tree base)
{
  if (!value)
    return;
  if (TREE_CODE (value) == INTEGER_CST)
    return wo_set_signed (entry, name, int_cst_value (value));
  wo_bytes operations = {};
  put_operations (&operations, value, base);
  wo_set_operations (entry, name, operations);
}

/* Null if TYPE is no descriptor, or one of an array of unknown rank.  */

wo_entry *
describer::descriptor_entry (wo_entry *parent, tree type)
{
  array_descr_info info = {};
  if (in_lto_p || !lang_hooks.types.get_array_descr_info (type, &info)
      || info.ndimensions < 1 || info.rank)
    return nullptr;
  wo_entry *entry = wo_new_child (parent, DW_TAG_array_type);
  wo_set_number (entry, DW_AT_ordering, DW_ORD_col_major);
  tree base = info.base_decl;
  set_computed (entry, DW_AT_data_location, info.data_location, base);
  set_computed (entry, DW_AT_allocated, info.allocated, base);
  set_computed (entry, DW_AT_associated, info.associated, base);
  for (int i = 0; i < info.ndimensions; i++)
    {
      wo_entry *range = wo_new_child (entry, DW_TAG_subrange_type);
      set_computed (range, DW_AT_lower_bound, info.dimen[i].lower_bound, base);
      set_computed (range, DW_AT_upper_bound, info.dimen[i].upper_bound, base);
      set_computed (range, DW_AT_byte_stride, info.dimen[i].stride, base);
    }
  set_type (entry, info.element_type);
  return entry;
}

static bool
is_string (tree type)
{
  return TREE_CODE (type) == ARRAY_TYPE && TYPE_STRING_FLAG (type)
         && int_size_in_bytes (TREE_TYPE (type)) == 1;
}

/* An array is flat in GIMPLE.  Its type's name holds the shape, as nested
   arrays with the first dimension outermost.  */

static tree
shape_of (tree type)
{
  tree name = TYPE_NAME (type);
  return name && TREE_CODE (name) == TYPE_DECL && DECL_ORIGINAL_TYPE (name)
             ? DECL_ORIGINAL_TYPE (name)
             : type;
}

static void
set_bound (wo_entry *entry, dwarf_attribute name, tree bound,
           bound_finder *variables)
{
  if (!bound)
    return;
  STRIP_NOPS (bound);
  if (TREE_CODE (bound) == INTEGER_CST)
    wo_set_signed (entry, name, int_cst_value (bound));
  else if (variables && (VAR_P (bound) || TREE_CODE (bound) == PARM_DECL))
    wo_set_reference (entry, name, variables->bound_entry (bound));
}

wo_entry *
describer::array_entry (wo_entry *parent, tree type, bound_finder *variables)
{
  if (is_string (type))
    {
      wo_entry *entry = wo_new_child (parent, DW_TAG_string_type);
      if (int_size_in_bytes (type) >= 0)
        wo_set_number (entry, DW_AT_byte_size, int_size_in_bytes (type));
      else if (TYPE_DOMAIN (type))
        set_bound (entry, DW_AT_string_length,
                   TYPE_MAX_VALUE (TYPE_DOMAIN (type)), variables);
      return entry;
    }

  wo_entry *entry = wo_new_child (parent, DW_TAG_array_type);
  wo_set_number (entry, DW_AT_ordering, DW_ORD_col_major);
  type = shape_of (type);
  do
    {
      wo_entry *range = wo_new_child (entry, DW_TAG_subrange_type);
      if (tree domain = TYPE_DOMAIN (type))
        {
          set_bound (range, DW_AT_lower_bound, TYPE_MIN_VALUE (domain),
                     variables);
          set_bound (range, DW_AT_upper_bound, TYPE_MAX_VALUE (domain),
                     variables);
        }
      type = TREE_TYPE (type);
    }
  while (TREE_CODE (type) == ARRAY_TYPE && !TYPE_STRING_FLAG (type));
  wo_set_reference (entry, DW_AT_type,
                    TREE_CODE (type) == ARRAY_TYPE
                        ? array_entry (parent, type, variables)
                        : type_entry (type));
  return entry;
}

wo_entry *
describer::fortran_type_entry (tree type)
{
  return TREE_CODE (type) == ARRAY_TYPE
             ? array_entry (wo_unit_entry (dwarf), type, nullptr)
         : TREE_CODE (type) == RECORD_TYPE
             ? descriptor_entry (wo_unit_entry (dwarf), type)
             : nullptr;
}

bool
describer::is_by_reference (tree decl) const
{
  tree type = TREE_TYPE (decl);
  return is_fortran && POINTER_TYPE_P (type) && !is_global_var (decl)
         && !VOID_TYPE_P (TREE_TYPE (type))
         && (DECL_BY_REFERENCE (DECL_ORIGIN (decl))
             || TREE_CODE (TREE_TYPE (type)) == ARRAY_TYPE);
}

wo_entry *
describer::common_entry (wo_entry *parent, tree block)
{
  if (last_common.parent != parent || last_common.uid != DECL_UID (block))
    {
      last_common = { parent, DECL_UID (block),
                      wo_new_child (parent, DW_TAG_common_block) };
      name (last_common.entry, block);
      statics.safe_push ({ last_common.entry, DECL_UID (block), 0, false, 0 });
    }
  return last_common.entry;
}

void
describer::note_use (tree used, tree local_name, tree user)
{
  use_statement use = { nullptr, DW_TAG_imported_module, nullptr };
  if (TREE_CODE (used) == NAMESPACE_DECL)
    use.target = context_entry (used);
  else if (VAR_P (used))
    {
      use.tag = DW_TAG_imported_declaration;
      use.target = member_entry (used);
      use.name
          = local_name ? xstrdup (IDENTIFIER_POINTER (local_name)) : nullptr;
    }
  else
    return;
  uses.get_or_insert (DECL_UID (user)).safe_push (use);
  if (TREE_CODE (user) == NAMESPACE_DECL)
    {
      describe_uses (context_entry (user), user);
      uses.get (DECL_UID (user))->truncate (0);
    }
}

void
describer::describe_uses (wo_entry *entry, tree user)
{
  vec<use_statement> *own = uses.get (DECL_UID (user));
  for (unsigned i = 0; own && i < own->length (); i++)
    {
      wo_entry *import = wo_new_child (entry, (*own)[i].tag);
      wo_set_text (import, DW_AT_name, (*own)[i].name);
      wo_set_reference (import, DW_AT_import, (*own)[i].target);
    }
}

/* Only the hooks of GCC's own debug formats are told of a USE.  */

void
describer::listen_for_uses ()
{
  static describer *listener = this;
  static gcc_debug_hooks hooks = *debug_hooks;
  hooks.imported_module_or_decl
      = [] (tree used, tree local_name, tree user, bool, bool) {
          if (user)
            listener->note_use (used, local_name, user);
        };
  debug_hooks = &hooks;
}

} // namespace wasmopt
