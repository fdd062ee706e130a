/* The symbols that are used and not defined: imported, null, or errors.  */

#include "link/link.h"

#define USES_SHOWN 3

static void
read_allowed_names (struct link *link, const char *path)
{
  char *rest = (char *) copy_text (link, read_needed_file (link, path));
  for (char *name; (name = strsep (&rest, " \t\r\n"));)
    if (*name)
      symbol_named (link, name)->may_be_missing = true;
}

static void
import (struct link *link, struct symbol *symbol)
{
  struct chunk *chunk = new_chunk (link, symbol->kind, symbol->name);
  bool is_explicit = symbol->is_explicit_import;
  chunk->import_module = is_explicit ? copy_text (link, symbol->import->module)
                                     : WO_DEFAULT_MODULE;
  chunk->import_name
      = is_explicit ? copy_text (link, symbol->import->name) : symbol->name;
  chunk->bytes = symbol->import->bytes;
  chunk->shape.type = symbol->type;
  chunk->symbol = symbol;
  chunk->is_live = true;
  symbol->chunk = chunk;
}

/* Return whether SYMBOL can do without a definition.  */

static bool
settle (struct link *link, struct symbol *symbol)
{
  const struct link_options *options = link->options;
  bool may_be_null
      = symbol->kind == WO_ENTITY_FUNCTION || symbol->kind == WO_ENTITY_DATA;
  if (!symbol->is_wanted && may_be_null && !options->relocatable)
    return true;
  bool is_allowed = options->relocatable || options->allow_undefined
                    || symbol->may_be_missing
                    || matches (options->unresolved, "import-dynamic");
  if (symbol->import
      && (is_allowed || symbol->is_explicit_import
          || options->import_undefined))
    import (link, symbol);
  return symbol->chunk || (symbol->kind == WO_ENTITY_DATA && is_allowed)
         || (may_be_null && !options->relocatable
             && matches (options->unresolved,
                         "ignore-all ignore-in-object-files"));
}

/* A definition that differs from SYMBOL only by the language of its name.  */

static const char *
hint_for (const struct link *link, const struct symbol *symbol)
{
  const char *shown = shown_name (link, symbol->name);
  const struct symbol *plain
      = find_symbol (link, xstrndup (shown, strcspn (shown, "(")));
  if (plain && plain->definer)
    return xasprintf ("\n>>> %s defines it for C; declare it extern \"C\"",
                      plain->definer->name);
  char *mangled
      = xasprintf ("_Z%d%s", (int) strlen (symbol->name), symbol->name);
  FOR_EACH (other, link->symbols)
    if (other->definer && after_prefix (other->name, mangled))
      return xasprintf ("\n>>> %s defines %s; declare that extern \"C\"",
                        other->definer->name, shown_name (link, other->name));
  return "";
}

static void
report (struct link *link, const struct symbol *symbol)
{
  bool is_local = symbol->flags & WO_LINK_LOCAL;
  char *text = concat (is_local ? "symbol in a discarded group: "
                                : "undefined symbol: ",
                       shown_name (link, symbol->name), NULL);
  for (unsigned i = 0; i < symbol->uses.count && i < USES_SHOWN; i++)
    text = reconcat (text, text, "\n>>> referenced by ",
                     describe_use (link, symbol->uses.items[i]), NULL);
  if (symbol->uses.count > USES_SHOWN)
    text = xasprintf ("%s\n>>> referenced %u more times", text,
                      symbol->uses.count - USES_SHOWN);
  bool warns = link->options->warn_unresolved && !link->options->relocatable
               && (symbol->kind == WO_ENTITY_FUNCTION
                   || symbol->kind == WO_ENTITY_DATA);
  (warns ? link_warning : link_error) (link, "%s%s", text,
                                       hint_for (link, symbol));
}

void
settle_undefined (struct link *link)
{
  for (size_t i = 0; i < link->options->undefined_files.count; i++)
    read_allowed_names (link, link->options->undefined_files.items[i]);
  FOR_EACH (symbol, link->symbols)
    if (symbol->is_live && symbol->strength == STRENGTH_UNDEFINED)
      symbol->may_be_missing = settle (link, symbol);

  WO_VEC (struct symbol *) missing = { 0 };
  for (int kind = WO_ENTITY_FUNCTION; kind <= WO_ENTITY_DATA; kind++)
    FOR_EACH (chunk, link->chunks[kind])
      if (chunk->is_live)
        FOR_RELOCATIONS (relocation, chunk)
          {
            struct symbol *symbol = relocation->symbol;
            if (!symbol || symbol->strength != STRENGTH_UNDEFINED
                || symbol->may_be_missing)
              continue;
            if (symbol->uses.count == 0)
              WO_PUSH (missing, symbol);
            WO_PUSH (symbol->uses,
                     ((struct use){ chunk, relocation->offset }));
          }
  FOR_EACH (symbol, missing)
    report (link, symbol);
  WO_FREE (missing);
}
