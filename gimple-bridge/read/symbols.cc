/* GCC's functions, variables and aliases as the module's symbols.  */

#include "gimple-bridge/read/types.h"
#include "wasm/format/call-notes.h"

namespace wasmopt
{

static bool
sets_conflict (int a, int b)
{
  return alias_sets_conflict_p (a, b);
}

wo_source_position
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
  /* As is usual for WebAssembly, a symbol is visible to -Wl,--export-dynamic
     only on request.  */
  symbol->hidden = !DECL_VISIBILITY_SPECIFIED (decl)
                   || DECL_VISIBILITY (decl) == VISIBILITY_HIDDEN
                   || DECL_VISIBILITY (decl) == VISIBILITY_INTERNAL;
  symbol->retained
      = defined_here
        && (DECL_PRESERVE_P (decl)
            || lookup_attribute ("retain", DECL_ATTRIBUTES (decl)));
  if (defined_here && node->get_comdat_group ())
    symbol->comdat
        = wo_module_string (module, link_name (node->get_comdat_group_id ()));

  if (VAR_P (decl))
    {
      symbol->read_only = TREE_READONLY (decl) && !TREE_THIS_VOLATILE (decl);
      if (node && node->alias)
        symbol->read_only
            &= TREE_READONLY (node->ultimate_alias_target ()->decl);
      symbol->is_thread_local = DECL_THREAD_LOCAL_P (decl);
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
  /* GCC copies the attribute to the clones and parts that it makes.  */
  if (!DECL_ARTIFICIAL (decl)
      && !(node && as_a<cgraph_node *> (node)->clone_of))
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
  /* An asm label may give one variable a second, const declaration.  */
  symbol->read_only &= TREE_READONLY (decl) && !TREE_THIS_VOLATILE (decl);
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

/* The segment for the variables of SECTION.  The link gives a meaning to some
   names that have none in ELF, so those are disguised.  */

static const char *
segment_for (wo_module *module, const char *section)
{
  /* GCC has checked that these hold only zeros.  */
  if (!strcmp (section, ".bss") || startswith (section, ".bss."))
    return ".bss";
  /* A linker may drop its bytes, or take it for thread-local.  */
  bool is_special = startswith (section, ".bss")
                    || startswith (section, ".tbss")
                    || startswith (section, ".tdata");
  return wo_module_string (
      module, is_special ? ACONCAT (("[", section, "]", nullptr)) : section);
}

void
unit::define_variable (tree decl)
{
  location_t where = DECL_SOURCE_LOCATION (decl);
  wo_symbol *symbol = symbol_for (decl);
  /* The vectoriser may have raised it since the first use.  */
  symbol->align = DECL_ALIGN_UNIT (decl);
  if (DECL_SECTION_NAME (decl) && !symtab_node::get (decl)->implicit_section)
    symbol->section = segment_for (module, DECL_SECTION_NAME (decl));
  if (DECL_INITIAL (decl))
    fill (symbol, DECL_INITIAL (decl), where);
  /* Each variable has its own address.  In a section, an empty one marks a
     place in a table, and must leave no gap.  */
  if (symbol->size == 0 && !symbol->section)
    {
      free (symbol->bytes);
      symbol->bytes = nullptr;
      symbol->size = 1;
    }
  if (is_common (decl))
    {
      /* link/symbols.c reads this name.  */
      char *segment = xasprintf (".bss.common.%u.%d.%s", symbol->size,
                                 exact_log2 (symbol->align), symbol->name);
      symbol->section = wo_module_string (module, segment);
      free (segment);
    }
}

void
unit::define_alias (symtab_node *node)
{
  symtab_node *target = node->ultimate_alias_target ();
  if (TREE_ASM_WRITTEN (target->decl) || VAR_P (target->decl))
    symbol_for (node->decl)->alias_of = symbol_for (target->decl);
}

/* An object may go to wasm-ld, which exports no local symbol, so each gets a
   global alias.  */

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

static bool
has_code (symtab_node *node)
{
  cgraph_node *function = dyn_cast<cgraph_node *> (node);
  return function && !function->inlined_to && TREE_ASM_WRITTEN (node->decl);
}

/* A pointer to a function is a place in the table, which the link step
   chooses.  Ask it for a multiple of ALIGN.  */

static void
align_function (wo_module *module, wo_symbol *function, unsigned align,
                location_t where)
{
  if (align > 65536)
    refuse (where, "a function aligned to more than 65536 bytes");
  char *name = xasprintf (WO_ALIGNED_PREFIX "%u.%s", align, function->name);
  wo_symbol *alias = wo_intern_symbol (module, name, WO_SYMBOL_FUNCTION);
  free (name);
  alias->defined = true;
  alias->binding = WO_BIND_LOCAL;
  alias->alias_of = function;
  alias->signature = function->signature;
}

using name_set = hash_set<const char *, false, nofree_string_hash>;

/* With asm labels, two definitions can have one name.  GCC leaves that for the
   assembler to find.  */

static void
check_defined_once (name_set &names, tree decl)
{
  const char *name = link_name (DECL_ASSEMBLER_NAME (decl));
  if (names.add (name))
    error_at (DECL_SOURCE_LOCATION (decl), "symbol %qs is defined twice",
              name);
}

void
unit::start ()
{
  /* Marking the declarations takes -fvisibility=default through -flto.  */
  symtab_node *node;
  if (global_options_set.x_default_visibility && !in_lto_p)
    FOR_EACH_DEFINED_SYMBOL (node)
      if (TREE_PUBLIC (node->decl))
        DECL_VISIBILITY_SPECIFIED (node->decl) = true;

  /* Variables are laid out in the order of their symbols.  */
  auto_vec<varpool_node *> ordered;
  varpool_node *variable;
  FOR_EACH_DEFINED_VARIABLE (variable)
  if (variable->no_reorder && !variable->alias
      && !DECL_EXTERNAL (variable->decl)
      && !DECL_HARD_REGISTER (variable->decl))
    ordered.safe_push (variable);
  ordered.qsort ([] (const void *a, const void *b) {
    return (*static_cast<varpool_node *const *> (a))->order
           - (*static_cast<varpool_node *const *> (b))->order;
  });
  for (varpool_node *each : ordered)
    wo_intern_symbol (module, link_name (DECL_ASSEMBLER_NAME (each->decl)),
                      WO_SYMBOL_DATA);
}

void
unit::finish ()
{
  name_set names;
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
        else if (!has_code (node))
          continue;
        else if (DECL_USER_ALIGN (decl) && DECL_ALIGN_UNIT (decl) > 2)
          align_function (module, symbol_for (decl), DECL_ALIGN_UNIT (decl),
                          DECL_SOURCE_LOCATION (decl));
        check_defined_once (names, decl);
      }
    catch (const refusal &)
      {
        /* The diagnostic is out.  Look for more.  */
      }
  export_local_functions (module);
}

} // namespace wasmopt
