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
      is_full (debug_info_level > DINFO_LEVEL_TERSE)
{
  wo_entry *unit = wo_unit_entry (dwarf);
  wo_set_text (unit, DW_AT_producer,
               ACONCAT ((lang_hooks.name, " ", version_string,
                         " wasmopt " WASMOPT_VERSION, nullptr)));
  wo_set_number (unit, DW_AT_language, language ());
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
  if (startswith (name, "_Z"))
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
  wo_entry *entry = wo_new_child (context_entry (DECL_CONTEXT (context)),
                                  DW_TAG_namespace);
  decls.put (DECL_UID (context), entry);
  if (DECL_NAME (context))
    wo_set_text (entry, DW_AT_name, IDENTIFIER_POINTER (DECL_NAME (context)));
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

/* The declaration of DECL in its class.  Only the members that the unit
   defines get one.  */

wo_entry *
describer::member_entry (tree decl)
{
  if (wo_entry **known = decls.get (DECL_UID (decl)))
    return *known;
  wo_entry *entry
      = wo_new_child (context_entry (DECL_CONTEXT (decl)),
                      VAR_P (decl) ? DW_TAG_member : DW_TAG_subprogram);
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
  if (is_full && !lang_GNU_CXX () && prototype_p (TREE_TYPE (function)))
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
describer::variable_entry (wo_entry *parent, tree decl)
{
  bool is_parameter = TREE_CODE (DECL_ORIGIN (decl)) == PARM_DECL;
  wo_entry *entry = wo_new_child (
      parent, is_parameter ? DW_TAG_formal_parameter : DW_TAG_variable);
  if (is_full && is_member (decl))
    wo_set_reference (entry, DW_AT_specification, member_entry (decl));
  else
    {
      name (entry, decl);
      set_type (entry, TREE_TYPE (decl));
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
      { entry, DECL_UID (decl), has_value,
        has_value ? (HOST_WIDE_INT) TREE_INT_CST_LOW (value) : 0 });
  return entry;
}

void
describer::describe_globals ()
{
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
      wo_set_address (variable.entry, *symbol);
    else if (variable.has_value)
      wo_set_signed (variable.entry, DW_AT_const_value, variable.value);
  wo_finish_dwarf (dwarf);
}

} // namespace wasmopt
