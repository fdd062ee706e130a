/* What the sanitizers need of a whole unit: GCC's settings, data for the
   runtime, and red zones after static variables.  */

#define WANT_SANITIZERS
#include "plugin/sanitize/sanitize.h"

extern "C"
{
#include <libiberty/demangle.h>

#include "support/arguments.h"
}

namespace wasmopt
{

uint32_t
data_draft::next ()
{
  if (!symbol)
    {
      symbol = owner.new_constant (kind);
      symbol->align = sizeof (uint32_t);
    }
  return symbol->size;
}

void
data_draft::put (uint32_t word)
{
  uint32_t offset = next ();
  symbol->size += sizeof word;
  symbol->bytes = XRESIZEVEC (unsigned char, symbol->bytes, symbol->size);
  memcpy (symbol->bytes + offset, &word, sizeof word);
}

void
data_draft::put (wo_symbol *target, uint32_t offset)
{
  wo_data_pointer pointer = { next (), target, offset };
  if (target)
    WO_PUSH (symbol->pointers, pointer);
  put (0);
}

/* These strings are apart from the program's, which get red zones.  */

void
data_draft::put_text (const char *text)
{
  static hash_map<nofree_string_hash, wo_symbol *> texts;
  if (text && !texts.get (text))
    {
      wo_symbol *string = owner.new_constant ("text");
      string->is_string = true;
      string->align = 1;
      string->size = strlen (text) + 1;
      string->bytes = (unsigned char *) xstrdup (text);
      texts.put ((const char *) string->bytes, string);
    }
  put (text ? *texts.get (text) : nullptr, 0);
}

/* Append the name that the source has for DECL, or for what it is a clone
   of.  */

static void
put_name (data_draft &data, tree decl)
{
  const char *symbol = DECL_ASSEMBLER_NAME_SET_P (decl)
                           ? IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl))
                           : "";
  bool is_mangled = startswith (symbol, "_Z");
  if (!is_mangled && !DECL_NAME (decl))
    return data.put_text (nullptr);
  const char *whole
      = is_mangled ? symbol : lang_hooks.decl_printable_name (decl, 1);
  char *name = xstrndup (whole, strcspn (whole, "."));
  char *plain = cplus_demangle_v3 (name, DMGL_PARAMS | DMGL_ANSI);
  data.put_text (plain ?: name);
  free (plain);
  free (name);
}

static const char *
file_of (const expanded_location &place)
{
  return place.file ? remap_debug_filename (place.file) : nullptr;
}

uint32_t
site_table::add_site (location_t where, tree block, unsigned mark)
{
  while (block && TREE_CODE (block) == BLOCK
         && !inlined_function_outer_scope_p (block))
    block = BLOCK_SUPERCONTEXT (block);
  tree callee = block && TREE_CODE (block) == BLOCK
                    ? block_ultimate_origin (block)
                    : NULL_TREE;
  bool is_inlined = callee && TREE_CODE (callee) == FUNCTION_DECL;
  /* The headers' wrappers, as for _FORTIFY_SOURCE, pass for their calls.  */
  if (is_inlined && lookup_attribute ("artificial", DECL_ATTRIBUTES (callee)))
    return add_site (BLOCK_SOURCE_LOCATION (block), BLOCK_SUPERCONTEXT (block),
                     mark);
  if (is_inlined && !inlined_calls.get (block))
    inlined_calls.put (block, add_site (BLOCK_SOURCE_LOCATION (block),
                                        BLOCK_SUPERCONTEXT (block), WO_SITE));

  uint32_t offset = data.next ();
  expanded_location place = expand_location (where);
  put_name (data, is_inlined ? callee : fun->decl);
  data.put_text (file_of (place));
  data.put (is_inlined ? data.symbol : nullptr,
            is_inlined ? *inlined_calls.get (block) : 0);
  data.put (place.line);
  data.put (mark | (place.column <= UINT16_MAX ? place.column << 16 : 0));
  return offset;
}

uint32_t
site_table::site_at (location_t where)
{
  if (!known.get (where))
    known.put (where, add_site (where, LOCATION_BLOCK (where), usual_mark));
  return *known.get (where);
}

/* Pad SYMBOL, which is DECL or else a literal, and list it in TABLE.  */

static void
guard_global (wo_module *module, data_draft &table, wo_symbol *symbol,
              tree decl)
{
  uint32_t size = symbol->size;
  symbol->size += asan_red_zone_size (size);
  symbol->align = MAX (symbol->align, WO_GRANULE);
  if (symbol->bytes)
    {
      symbol->bytes = XRESIZEVEC (unsigned char, symbol->bytes, symbol->size);
      memset (symbol->bytes + size, 0, symbol->size - size);
    }
  /* The linker merges equal literals, and puts strings in the ends of others.
     With this at its end, it merges only with one of its own size.  */
  if (!decl)
    {
      uint32_t end = ~size;
      memcpy (symbol->bytes + symbol->size - sizeof end, &end, sizeof end);
      symbol->is_string = false;
    }

  /* Another file's definition may take the name, and have no red zone.  */
  wo_symbol *own = symbol;
  if (symbol->binding != WO_BIND_LOCAL)
    {
      own = wo_intern_symbol (module,
                              ACONCAT ((".Lguarded.", symbol->name, nullptr)),
                              WO_SYMBOL_DATA);
      own->defined = true;
      own->binding = WO_BIND_LOCAL;
      own->alias_of = symbol;
    }
  table.put (own, 0);
  table.put (size);
  table.put (symbol->size);
  expanded_location place = {};
  place.file = in_lto_p ? nullptr : main_input_filename;
  if (decl)
    {
      place = expand_location (DECL_SOURCE_LOCATION (decl));
      put_name (table, decl);
    }
  else
    table.put_text (nullptr);
  table.put_text (file_of (place));
  table.put (place.line);
  table.put (place.column);
  /* The files of a program that is optimised whole cannot be told apart.  */
  table.put (decl && !in_lto_p
             && varpool_node::get (decl)->dynamically_initialized);
}

static void
register_globals (wo_module *module, wo_symbol *table)
{
  wo_symbol *symbol
      = wo_intern_symbol (module, ".Lguard_globals", WO_SYMBOL_FUNCTION);
  symbol->defined = true;
  symbol->binding = WO_BIND_LOCAL;
  symbol->signature = wo_plain_signature (module, WO_VOID, 0, nullptr);
  wo_function *function = wo_new_function (module, symbol, symbol->signature);
  wo_builder at = wo_builder_at_end (wo_new_block (function, nullptr));
  wo_value *address = wo_symbol_address (function, table, 0);
  wo_build_library_call (&at, "__asan_guard_globals", WO_VOID, 1, &address);
  wo_build (&at, WO_RETURN, WO_VOID, nullptr, nullptr, nullptr);
  compile_function (function);
  WO_PUSH (module->constructors, (wo_constructor{ symbol, 0 }));
}

static bool guards_globals;

void
guard_globals (unit &owner)
{
  if (!guards_globals || seen_error ())
    return;
  wo_module *module = owner.module;
  auto_vec<std::pair<wo_symbol *, tree>> globals;
  for (unsigned i = 0; i < module->symbols.count; i++)
    if (matches (module->symbols.items[i]->name, ".Lstr.* .Lconst.*"))
      globals.safe_push ({ module->symbols.items[i], NULL_TREE });
  varpool_node *node;
  FOR_EACH_DEFINED_VARIABLE (node)
  if (!node->alias && !DECL_HAS_VALUE_EXPR_P (node->decl)
      && DECL_INITIAL (node->decl) != error_mark_node
      && !startswith (node->asm_name (), "*.Lubsan")
      && asan_protect_global (node->decl, true))
    globals.safe_push ({ owner.symbol_for (node->decl), node->decl });
  if (globals.is_empty ())
    return;

  data_draft table (owner, "globals");
  table.put (0);
  table.put (0);
  table.put_text (in_lto_p ? "" : main_input_filename);
  table.put (globals.length ());
  for (const auto &global : globals)
    guard_global (module, table, global.first, global.second);
  table.symbol->read_only = false;
  register_globals (module, table.symbol);
}

static void (*front_end_cleanups) ();

/* This comes after the last function, and just before GCC would describe the
   variables as its assembly has them.  */

static void
withhold_globals ()
{
  if (front_end_cleanups)
    front_end_cleanups ();
  guards_globals = flag_sanitize & SANITIZE_ADDRESS && param_asan_globals;
  flag_sanitize &= ~SANITIZE_ADDRESS;
}

/* GCC's code for a check has x86's shadow in it.  So have the pass that makes
   that code make calls, which checks.cc expands.  */

static void
keep_checks_as_calls (void *pass, void *)
{
  static bool is_changed;
  static int for_checks, for_scopes;
  const char *name = static_cast<opt_pass *> (pass)->name;
  if (is_changed == (name && strcmp (name, "sanopt") == 0))
    return;
  is_changed = !is_changed;
  std::swap (param_asan_instrumentation_with_call_threshold, for_checks);
  std::swap (param_use_after_scope_direct_emission_threshold, for_scopes);
}

void
install_sanitizers (const settings &chosen)
{
  if (!(flag_sanitize & SANITIZE_ADDRESS))
    return;
  front_end_cleanups = lang_hooks.decls.post_compilation_parsing_cleanups;
  lang_hooks.decls.post_compilation_parsing_cleanups = withhold_globals;
  register_callback (chosen.plugin_name, PLUGIN_PASS_EXECUTION,
                     keep_checks_as_calls, nullptr);
}

} // namespace wasmopt
