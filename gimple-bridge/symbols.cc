/* GCC's functions, variables and aliases as the module's symbols.  */

#include "gimple-bridge/converter.h"

namespace wasmopt
{

static bool
sets_conflict (int a, int b)
{
  return alias_sets_conflict_p (a, b);
}

static wo_source_position
source_position (wo_location location)
{
  expanded_location position = expand_location (location);
  return { position.file, (unsigned) position.line,
           (unsigned) position.column };
}

unit::unit (bool simd128, wo_type pointer_type)
    : module (wo_new_module (pointer_type)), simd128 (simd128)
{
  module->alias_sets_conflict = sets_conflict;
  module->expand_location = source_position;
}

static const char *
link_name (tree identifier)
{
  const char *name = IDENTIFIER_POINTER (identifier);
  return name + (*name == '*');
}

static const char *
string_attribute (wo_module *module, const char *name, tree decl)
{
  tree attribute = lookup_attribute (name, DECL_ATTRIBUTES (decl));
  return attribute ? wo_module_string (
             module, TREE_STRING_POINTER (TREE_VALUE (TREE_VALUE (attribute))))
                   : nullptr;
}

static bool
is_common (tree decl)
{
  return VAR_P (decl) && TREE_PUBLIC (decl) && DECL_COMMON (decl)
         && !DECL_INITIAL (decl) && !DECL_SECTION_NAME (decl);
}

void
unit::describe (wo_symbol *symbol, tree decl)
{
  symtab_node *node = symtab_node::get (decl);
  bool defined_here = node && node->definition && !DECL_EXTERNAL (decl);
  symbol->defined = defined_here;
  symbol->binding
      = !TREE_PUBLIC (decl) && defined_here ? WO_BIND_LOCAL
        : DECL_WEAK (decl) && !(DECL_COMDAT (decl) && !defined_here)
            ? WO_BIND_WEAK
        : defined_here && is_common (decl) ? WO_BIND_WEAK
                                           : WO_BIND_GLOBAL;
  /* As is usual for WebAssembly, only an attribute makes a symbol visible to
     -Wl,--export-dynamic.  */
  symbol->hidden = !DECL_VISIBILITY_SPECIFIED (decl)
                   || DECL_VISIBILITY (decl) != VISIBILITY_DEFAULT;
  symbol->retained = defined_here && DECL_PRESERVE_P (decl);
  if (defined_here && node->get_comdat_group ())
    symbol->comdat
        = wo_module_string (module, link_name (node->get_comdat_group_id ()));

  if (VAR_P (decl))
    {
      symbol->read_only = TREE_READONLY (decl) && !TREE_THIS_VOLATILE (decl);
      symbol->distinct = defined_here && !node->alias
                         && !node->has_aliases_p ()
                         && !DECL_SECTION_NAME (decl);
      symbol->align = DECL_ALIGN_UNIT (decl);
      if (defined_here && tree_fits_uhwi_p (DECL_SIZE_UNIT (decl)))
        symbol->size = tree_to_uhwi (DECL_SIZE_UNIT (decl));
      return;
    }

  location_t where = DECL_SOURCE_LOCATION (decl);
  if (lookup_attribute ("ifunc", DECL_ATTRIBUTES (decl)))
    refuse (where, "an indirect function");
  symbol->import_module = string_attribute (module, "import_module", decl);
  symbol->import_name = string_attribute (module, "import_name", decl);
  symbol->export_name = string_attribute (module, "export_name", decl);
  tree body = defined_here ? node->ultimate_alias_target ()->decl : decl;
  if (!symbol->signature || defined_here)
    symbol->signature = type_map (*this, where).signature_of (body);
}

wo_symbol *
unit::symbol_for (tree decl)
{
  if (VAR_P (decl) && DECL_HARD_REGISTER (decl))
    refuse (DECL_SOURCE_LOCATION (decl), "a global register variable");

  /* A weakref is another name for its target, and asks for it weakly.  */
  symtab_node *node = symtab_node::get (decl);
  bool weakly = false;
  tree name = DECL_ASSEMBLER_NAME (decl);
  for (; node && node->transparent_alias; node = node->get_alias_target ())
    {
      weakly |= node->weakref;
      if (!node->analyzed)
        {
          tree target = node->alias_target;
          name = DECL_P (target) ? DECL_ASSEMBLER_NAME (target) : target;
          node = nullptr;
          break;
        }
      decl = node->get_alias_target ()->decl;
      name = DECL_ASSEMBLER_NAME (decl);
    }

  /* Keep a variable that GCC would otherwise drop for want of RTL.  */
  if (node && VAR_P (decl) && node->definition && !DECL_EXTERNAL (decl))
    node->force_output = true;

  wo_symbol_kind kind = VAR_P (decl) ? WO_SYMBOL_DATA : WO_SYMBOL_FUNCTION;
  unsigned known = module->symbols.count;
  wo_symbol *symbol = wo_intern_symbol (module, link_name (name), kind);
  if (symbol->kind != kind)
    refuse (DECL_SOURCE_LOCATION (decl),
            "one name for both a function and a variable");
  bool is_new = symbol->id == known;
  bool defines = node && node->definition && !DECL_EXTERNAL (decl);
  if (is_new || (defines && !symbol->defined))
    describe (symbol, decl);
  if (!symbol->defined && weakly && is_new)
    symbol->binding = WO_BIND_WEAK;
  else if (!symbol->defined && !weakly && !DECL_WEAK (decl))
    symbol->binding = WO_BIND_GLOBAL;
  return symbol;
}

unsigned
unit::label_number (tree label)
{
  bool known;
  unsigned &number = labels.get_or_insert (DECL_UID (label), &known);
  if (!known)
    number = new_label_number ();
  return number;
}

unsigned
unit::new_label_number ()
{
  return ++label_count;
}

void
unit::define_variable (tree decl)
{
  location_t where = DECL_SOURCE_LOCATION (decl);
  wo_symbol *symbol = symbol_for (decl);
  /* The vectoriser may have raised it since the first use.  */
  symbol->align = DECL_ALIGN_UNIT (decl);
  if (DECL_SECTION_NAME (decl) && !symtab_node::get (decl)->implicit_section)
    symbol->section = wo_module_string (module, DECL_SECTION_NAME (decl));
  if (is_common (decl))
    {
      /* tools/link-commons.c reads this name.  */
      char *segment = xasprintf (".bss.common.%u.%d.%s", symbol->size,
                                 exact_log2 (symbol->align), symbol->name);
      symbol->section = wo_module_string (module, segment);
      free (segment);
    }
  if (DECL_INITIAL (decl))
    fill (symbol, DECL_INITIAL (decl), where);
}

void
unit::define_alias (symtab_node *node)
{
  symtab_node *target = node->ultimate_alias_target ();
  if (TREE_ASM_WRITTEN (target->decl) || VAR_P (target->decl))
    symbol_for (node->decl)->alias_of = symbol_for (target->decl);
}

/* wasm-ld exports no local symbol, so each gets a global alias.  */

static void
export_local_functions (wo_module *module)
{
  for (unsigned i = 0; i < module->symbols.count; i++)
    {
      wo_symbol *local = module->symbols.items[i];
      if (!local->export_name || local->binding != WO_BIND_LOCAL)
        continue;
      wo_symbol *alias = wo_intern_symbol (
          module, ACONCAT (("export.", local->export_name, nullptr)),
          WO_SYMBOL_FUNCTION);
      alias->defined = alias->hidden = true;
      alias->alias_of = local->alias_of ? local->alias_of : local;
      alias->signature = local->signature;
      std::swap (alias->export_name, local->export_name);
    }
}

void
unit::finish ()
{
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    try
      {
        tree decl = node->decl;
        if (!node->definition || DECL_EXTERNAL (decl)
            || node->transparent_alias)
          continue;
        if (node->symver)
          refuse (DECL_SOURCE_LOCATION (decl), "a symbol version");
        if (node->ifunc_resolver)
          refuse (DECL_SOURCE_LOCATION (decl), "an indirect function");
        if (node->alias)
          define_alias (node);
        else if (VAR_P (decl) && !DECL_HAS_VALUE_EXPR_P (decl)
                 && DECL_INITIAL (decl) != error_mark_node)
          define_variable (decl);
      }
    catch (const refusal &)
      {
        /* The diagnostic is out.  Look for more.  */
      }
  export_local_functions (module);
}

} // namespace wasmopt
