/* What the module exports, besides its memory.  */

#include "link/link.h"

static bool
is_exported_by_option (const struct link *link, const struct symbol *symbol)
{
  const struct link_options *options = link->options;
  if ((symbol->kind != WO_ENTITY_FUNCTION && symbol->kind != WO_ENTITY_DATA
       && symbol->kind != WO_ENTITY_TAG)
      || symbol->strength == STRENGTH_UNDEFINED
      || after_prefix (symbol->name, ".L"))
    return false;
  return options->export_all
         || (options->export_dynamic && !symbol->is_private
             && !(symbol->flags & WO_LINK_HIDDEN));
}

/* Export the symbol NAME, and return whether it is defined.  */

static bool
export_named (struct link *link, const char *name)
{
  struct symbol *symbol = symbol_named (link, name);
  if (symbol->strength != STRENGTH_UNDEFINED && !symbol->export_name)
    symbol->export_name = symbol->name;
  return symbol->strength != STRENGTH_UNDEFINED;
}

static void
export_by_options (struct link *link)
{
  const struct link_options *options = link->options;
  if (options->entry
      && !(export_named (link, options->entry)
           && function_of (symbol_named (link, options->entry))))
    link_error (link,
                "entry symbol not defined (pass --no-entry to suppress): %s",
                options->entry);
  for (size_t i = 0; i < options->exports.count; i++)
    if (!export_named (link, options->exports.items[i])
        && !options->allow_undefined)
      link_error (link, "symbol exported via --export not found: %s",
                  options->exports.items[i]);
  for (size_t i = 0; i < options->exports_if_defined.count; i++)
    export_named (link, options->exports_if_defined.items[i]);
  if (options->export_table)
    export_named (link, WO_TABLE_NAME);
  if (options->export_all || options->export_dynamic)
    FOR_EACH (symbol, link->symbols)
      if (is_exported_by_option (link, symbol))
        export_named (link, symbol->name);
}

static void
add_export (struct link *link, struct symbol *symbol)
{
  /* An object says in its symbols that data is to be exported.  */
  if (symbol->export_name && symbol->strength != STRENGTH_UNDEFINED
      && symbol->kind != WO_ENTITY_SECTION
      && (symbol->kind == WO_ENTITY_FUNCTION || !link->options->relocatable))
    WO_PUSH (link->exports,
             ((struct export){ symbol->export_name, symbol, symbol }));
}

bool
is_entry (const struct link *link, const struct export *export)
{
  return link->options->entry
         && strcmp (export->original->name, link->options->entry) == 0;
}

void
choose_exports (struct link *link)
{
  const struct link_options *options = link->options;
  for (size_t i = 0; i < options->required.count; i++)
    if (symbol_named (link, options->required.items[i])->strength
        == STRENGTH_UNDEFINED)
      link_error (link, "required symbol not defined: %s",
                  options->required.items[i]);
  if (!options->relocatable)
    export_by_options (link);
  FOR_EACH (symbol, link->symbols)
    add_export (link, symbol);
  FOR_EACH (input, link->inputs)
    for (unsigned i = 0; i < input->object.symbols.count; i++)
      if (input->object.symbols.items[i].flags & WO_LINK_LOCAL
          && input->symbols[i])
        add_export (link, input->symbols[i]);
}
