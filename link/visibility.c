/* What a shared library keeps to itself.  */

#include "link/link.h"

static bool
is_excluded (const struct link *link, const struct input *input)
{
  const struct arguments *lists = &link->options->excluded_libraries;
  bool found = false;
  for (size_t i = 0; input->archive && i < lists->count; i++)
    {
      char *copy = xstrdup (lists->items[i]), *rest = copy;
      for (char *name; (name = strsep (&rest, ",:"));)
        {
          const char *ending = after_prefix (lbasename (input->path), name);
          found |= matches (name, "ALL")
                   || (ending && (!*ending || matches (ending, ".a")));
        }
      free (copy);
    }
  return found;
}

static void
find_private_symbols (struct link *link)
{
  for (size_t i = 0; i < link->options->version_scripts.count; i++)
    apply_version_script (link, link->options->version_scripts.items[i]);
  FOR_EACH (input, link->inputs)
    {
      struct wo_reader names = note_of (input, WO_HIDDEN_SECTION);
      while (wo_remaining (&names))
        intern_symbol (link, wo_get_sized (&names))->is_private = true;
      bool excludes = is_excluded (link, input);
      for (unsigned i = 0; excludes && i < input->object.symbols.count; i++)
        if (input->symbols[i] && input->symbols[i]->definer == input)
          input->symbols[i]->is_private = true;
    }
}

/* The runtime's names, and tags, must be one in the whole program.  */

static bool
may_be_local (const struct symbol *symbol)
{
  return symbol->definer && symbol->chunk
         && (symbol->kind == WO_ENTITY_FUNCTION
             || symbol->kind == WO_ENTITY_DATA)
         && !matches (symbol->name, "__wasm_* __wasmopt_* __main_*");
}

/* A group with a local member cannot give way to another library's.  */

static void
localise (struct link *link, struct symbol *symbol)
{
  symbol->flags
      = (symbol->flags & ~(WO_LINK_WEAK | WO_LINK_HIDDEN)) | WO_LINK_LOCAL;
  if (symbol->strength == STRENGTH_COMMON)
    symbol->chunk->name = concat (".bss.", symbol->name, NULL);
  if (symbol->chunk->comdat)
    symbol_named (link, symbol->chunk->comdat)->comdat_owner = NULL;
}

/* -Bsymbolic: the program cannot replace what CHUNK refers to.  */

static void
bind_within (struct link *link, struct chunk *chunk)
{
  FOR_RELOCATIONS (relocation, chunk)
    {
      struct symbol *symbol = relocation->symbol;
      if (symbol && may_be_local (symbol) && !symbol->chunk->comdat
          && symbol->strength == STRENGTH_STRONG && symbol->offset == 0
          && (link->options->binds_all || symbol->kind == WO_ENTITY_FUNCTION))
        {
          if (!(symbol_of (link, symbol->chunk)->flags & WO_LINK_LOCAL))
            symbol->chunk->symbol = local_symbol (link, symbol->chunk);
          relocation->symbol = symbol->chunk->symbol;
        }
    }
}

/* Natively __start_X bounds only the library's own part of the section X, so
   that part gets a name of its own.  */

static void
rename_bounded_section (struct link *link, const struct section *section)
{
  const char *library = lbasename (link->options->output);
  char *name
      = xasprintf ("%s_%08x", section->name, htab_hash_string (library));
  static const char *const prefixes[] = { "__start_", "__stop_" };
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    {
      struct symbol *bound
          = find_symbol (link, concat (prefixes[i], section->name, NULL));
      if (!bound || bound->strength != STRENGTH_UNDEFINED)
        continue;
      bound->name = concat (prefixes[i], name, NULL);
      FOR_EACH (chunk, section->chunks)
        chunk->name = name;
    }
}

void
limit_visibility (struct link *link)
{
  const struct link_options *options = link->options;
  if (options->relocatable || options->export_dynamic)
    find_private_symbols (link);
  if (!options->shared)
    return;
  FOR_EACH (symbol, link->symbols)
    if (symbol->is_private && may_be_local (symbol))
      localise (link, symbol);
  for (int kind = 0; kind < WO_ENTITY_KINDS; kind++)
    FOR_EACH (chunk, link->chunks[kind])
      {
        if (chunk->comdat && !symbol_named (link, chunk->comdat)->comdat_owner)
          chunk->comdat = NULL;
        if (options->binds_all || options->binds_functions)
          bind_within (link, chunk);
      }
  FOR_EACH (section, link->sections)
    if (section->class == SECTION_NAMED)
      rename_bounded_section (link, section);
}
