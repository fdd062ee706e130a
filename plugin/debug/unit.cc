/* The DWARF of a unit's functions, variables and namespaces.  */

#include "plugin/debug/debug.h"

namespace wasmopt
{

/* Tools for WebAssembly know version 4 best.  */

static unsigned
chosen_version ()
{
  return global_options_set.x_dwarf_version ? dwarf_version : 4;
}

static unsigned
language ()
{
  if (lang_GNU_CXX ())
    return DW_LANG_C_plus_plus;
  if (is_fortran_unit ())
    return chosen_version () >= 5 ? DW_LANG_Fortran08 : DW_LANG_Fortran95;
  return chosen_version () >= 5 ? DW_LANG_C11 : DW_LANG_C99;
}

static const char *
remap (const char *path)
{
  return remap_debug_filename (*path ? path : "<stdin>");
}

describer::describer (wo_object *object)
    : dwarf (wo_new_dwarf (object, chosen_version (),
                           remap (main_input_filename),
                           remap (get_src_pwd ()))),
      is_full (debug_info_level > DINFO_LEVEL_TERSE),
      is_fortran (lang_GNU_Fortran ())
{
  wo_entry *unit = wo_unit_entry (dwarf);
  wo_set_text (unit, DW_AT_producer,
               ACONCAT ((lang_hooks.name, " ", version_string,
                         " wasmopt " WASMOPT_VERSION, nullptr)));
  if (is_fortran && is_full)
    listen_for_uses ();
}

wo_point
describer::point_at (location_t location)
{
  wo_point point = {};
  expanded_location position = expand_location (location);
  if (LOCATION_LOCUS (location) <= BUILTINS_LOCATION || !position.file)
    return point;
  bool known;
  unsigned &file = files.get_or_insert (position.file, &known);
  if (!known)
    file = wo_file_number (dwarf, remap (position.file));
  point.file = file;
  point.line = position.line;
  point.column = debug_column_info ? position.column : 0;
  return point;
}

/* Give ENTRY the name and the line of DECL.  */

void
describer::name (wo_entry *entry, tree decl)
{
  if (DECL_NAME (decl) && !DECL_NAMELESS (decl))
    wo_set_text (entry, DW_AT_name, lang_hooks.dwarf_name (decl, 0));
  wo_point point = point_at (DECL_SOURCE_LOCATION (decl));
  if (DECL_ARTIFICIAL (decl))
    wo_set_flag (entry, DW_AT_artificial);
  else if (point.line)
    {
      wo_set_number (entry, DW_AT_decl_file, point.file);
      wo_set_number (entry, DW_AT_decl_line, point.line);
    }
}

/* Asking for a name that is not yet made could change those of others.  */

static void
set_linkage_name (wo_entry *entry, tree decl)
{
  if (!DECL_ASSEMBLER_NAME_SET_P (decl))
    return;
  const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  if (startswith (name, "_Z")
      || (lang_GNU_Fortran () && TREE_PUBLIC (decl)
          && DECL_ASSEMBLER_NAME (decl) != DECL_NAME (decl)))
    wo_set_text (entry, DW_AT_linkage_name, name);
}

/* The entry that holds what is declared in CONTEXT.  What a function declares
   may be used by its inlined copies, and so goes to the unit.  */

wo_entry *
describer::context_entry (tree context)
{
  if (context && is_full && RECORD_OR_UNION_TYPE_P (context))
    return type_entry (TYPE_MAIN_VARIANT (context));
  if (!context || TREE_CODE (context) != NAMESPACE_DECL
      || (DECL_NAME (context) && id_equal (DECL_NAME (context), "::")))
    return wo_unit_entry (dwarf);
  if (wo_entry **known = decls.get (DECL_UID (context)))
    return *known;
  wo_entry *entry
      = wo_new_child (context_entry (DECL_CONTEXT (context)),
                      is_fortran ? DW_TAG_module : DW_TAG_namespace);
  decls.put (DECL_UID (context), entry);
  if (DECL_NAME (context))
    wo_set_text (entry, DW_AT_name, IDENTIFIER_POINTER (DECL_NAME (context)));
  if (is_fortran && DECL_EXTERNAL (context))
    wo_set_flag (entry, DW_AT_declaration);
  if (lang_hooks.decls.decl_dwarf_attribute (context, DW_AT_export_symbols)
      == 1)
    wo_set_flag (entry, DW_AT_export_symbols);
  return entry;
}

static bool
is_member (tree decl)
{
  return DECL_CONTEXT (decl) && RECORD_OR_UNION_TYPE_P (DECL_CONTEXT (decl));
}

/* The declaration of DECL in its class or Fortran module.  Only the members
   that the unit defines or names in a USE get one.  */

wo_entry *
describer::member_entry (tree decl)
{
  if (wo_entry **known = decls.get (DECL_UID (decl)))
    return *known;
  wo_entry *entry = wo_new_child (context_entry (DECL_CONTEXT (decl)),
                                  !VAR_P (decl)      ? DW_TAG_subprogram
                                  : is_member (decl) ? DW_TAG_member
                                                     : DW_TAG_variable);
  decls.put (DECL_UID (decl), entry);
  name (entry, decl);
  set_linkage_name (entry, decl);
  wo_set_flag (entry, DW_AT_external);
  wo_set_flag (entry, DW_AT_declaration);
  if (VAR_P (decl))
    set_type (entry, TREE_TYPE (decl));
  else
    {
      if (DECL_VIRTUAL_P (decl))
        wo_set_number (entry, DW_AT_virtuality, DW_VIRTUALITY_virtual);
      describe_parameters (entry, TREE_TYPE (decl));
    }
  return entry;
}

void
describer::describe_function (wo_entry *entry, tree function)
{
  set_linkage_name (entry, function);
  /* A clone's origin may be a clone too, as those of constructors are.  */
  while (DECL_ORIGIN (function) != function)
    function = DECL_ORIGIN (function);
  if (is_full && is_member (function))
    {
      wo_adopt (wo_unit_entry (dwarf), entry);
      wo_set_reference (entry, DW_AT_specification, member_entry (function));
      return;
    }
  wo_adopt (context_entry (DECL_CONTEXT (function)), entry);
  name (entry, function);
  if (TREE_PUBLIC (function))
    wo_set_flag (entry, DW_AT_external);
  if (is_fortran && DECL_ASSEMBLER_NAME_SET_P (function)
      && id_equal (DECL_ASSEMBLER_NAME (function), "MAIN__"))
    wo_set_flag (entry, DW_AT_main_subprogram);
  if (is_fortran)
    describe_uses (entry, function);
  else if (is_full && !lang_GNU_CXX () && prototype_p (TREE_TYPE (function)))
    wo_set_flag (entry, DW_AT_prototyped);
  set_type (entry, TREE_TYPE (TREE_TYPE (function)));
}

wo_entry *
describer::function_entry (tree function)
{
  wo_entry *entry = wo_new_entry (dwarf, DW_TAG_subprogram);
  describe_function (entry, function);
  return entry;
}

wo_entry *
describer::inlined_entry (tree function)
{
  if (wo_entry **known = inlined.get (DECL_UID (function)))
    return *known;
  wo_entry *entry = function_entry (function);
  wo_set_number (entry, DW_AT_inline,
                 DECL_DECLARED_INLINE_P (function) ? DW_INL_declared_inlined
                                                   : DW_INL_inlined);
  inlined.put (DECL_UID (function), entry);
  return entry;
}

wo_entry *
describer::variable_entry (wo_entry *parent, tree decl, bound_finder *bounds)
{
  /* COMMON and EQUIVALENCE make a static variable a part of another.  */
  poly_int64 offset = 0;
  tree whole
      = VAR_P (decl) && TREE_STATIC (decl) && DECL_HAS_VALUE_EXPR_P (decl)
            ? get_addr_base_and_unit_offset (DECL_VALUE_EXPR (decl), &offset)
            : NULL_TREE;
  if (!whole || !VAR_P (whole))
    whole = decl;
  else if (is_fortran && TREE_PUBLIC (whole) && !DECL_ARTIFICIAL (whole))
    parent = common_entry (parent, whole);

  bool is_parameter = TREE_CODE (DECL_ORIGIN (decl)) == PARM_DECL;
  wo_entry *entry = wo_new_child (
      parent, is_parameter ? DW_TAG_formal_parameter : DW_TAG_variable);
  if (is_full && is_member (decl))
    wo_set_reference (entry, DW_AT_specification, member_entry (decl));
  else
    {
      name (entry, decl);
      tree type = TREE_TYPE (decl);
      if (is_by_reference (decl))
        type = TREE_TYPE (type);
      if (is_fortran && bounds && TREE_CODE (type) == ARRAY_TYPE
          && !is_global_var (decl))
        wo_set_reference (entry, DW_AT_type,
                          array_entry (parent, type, bounds));
      else
        set_type (entry, type);
      if (TREE_PUBLIC (decl))
        wo_set_flag (entry, DW_AT_external);
    }
  if (!VAR_P (decl) || !TREE_STATIC (decl))
    return entry;

  set_linkage_name (entry, decl);
  tree value = TREE_READONLY (decl) ? DECL_INITIAL (decl) : NULL_TREE;
  bool has_value = value && TREE_CODE (value) == INTEGER_CST
                   && TYPE_PRECISION (TREE_TYPE (value)) <= 64;
  statics.safe_push (
      { entry, DECL_UID (whole), (unsigned) offset.to_constant (), has_value,
        has_value ? (HOST_WIDE_INT) TREE_INT_CST_LOW (value) : 0 });
  return entry;
}

void
describer::describe_globals ()
{
  /* lto1 has only now read what language its units are in.  */
  is_fortran = is_fortran_unit ();
  auto_vec<tree> globals;
  varpool_node *node;
  FOR_EACH_DEFINED_VARIABLE (node)
  {
    tree decl = node->decl;
    if (!DECL_EXTERNAL (decl) && !DECL_IGNORED_P (decl)
        && !DECL_ARTIFICIAL (decl) && !decl_function_context (decl)
        && (is_full || TREE_PUBLIC (decl)))
      globals.safe_push (decl);
  }
  while (!globals.is_empty ())
    {
      tree decl = globals.pop ();
      variable_entry (is_member (decl) ? wo_unit_entry (dwarf)
                                       : context_entry (DECL_CONTEXT (decl)),
                      decl);
    }
}

void
describer::finish (wo_module *module)
{
  hash_map<int_hash<unsigned, ~0u, ~1u>, wo_symbol *> symbols;
  varpool_node *node;
  FOR_EACH_DEFINED_VARIABLE (node)
  if (DECL_ASSEMBLER_NAME_SET_P (node->decl))
    {
      const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (node->decl));
      wo_symbol *symbol = wo_find_symbol (module, name + (*name == '*'));
      if (symbol && symbol->defined)
        symbols.put (DECL_UID (node->decl), symbol);
    }
  for (const static_variable &variable : statics)
    if (wo_symbol **symbol = symbols.get (variable.uid))
      wo_set_address (variable.entry, *symbol, variable.offset);
    else if (variable.has_value)
      wo_set_signed (variable.entry, DW_AT_const_value, variable.value);
  wo_set_number (wo_unit_entry (dwarf), DW_AT_language, language ());
  if (is_fortran)
    wo_set_number (wo_unit_entry (dwarf), DW_AT_identifier_case,
                   DW_ID_down_case);
  wo_finish_dwarf (dwarf);
}

} // namespace wasmopt
