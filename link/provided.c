/* The symbols that the linker defines.  An object's own definition wins,
   except over --defsym.  */

#include "link/threads/threads.h"

/* memory.c gives these their values.  */
static const char *const addresses[]
    = { "__global_base", "__data_end",           "__heap_base",
        "__heap_end",    "__stack_low",          "__stack_high",
        "__dso_handle",  "__wasm_first_page_end" };
static const char *const unexported_addresses[]
    = { "_edata",
        "edata",
        "__bss_start",
        "_end",
        "end",
        "__wasmopt_memory_is_imported",
        "__wasmopt_threads_are_refused",
        "__wasmopt_locals_size",
        "__wasmopt_locals_alignment" };
static const char *const globals[]
    = { "__memory_base", "__table_base", "__tls_base", "__tls_size",
        "__tls_align" };

struct symbol *
provide (struct link *link, const char *name, enum wo_entity_kind kind)
{
  struct symbol *symbol = find_symbol (link, name);
  if (!symbol || symbol->strength != STRENGTH_UNDEFINED
      || (symbol->kind != kind && symbol->kind != WO_ENTITY_KINDS))
    return NULL;
  symbol->kind = kind;
  symbol->strength = STRENGTH_STRONG;
  symbol->flags |= WO_LINK_HIDDEN;
  symbol->is_provided = true;
  if (kind != WO_ENTITY_DATA)
    {
      symbol->chunk = new_chunk (link, kind, symbol->name);
      symbol->chunk->symbol = symbol;
    }
  return symbol;
}

/* The same, for what only the linker may define.  */

static struct symbol *
reserve (struct link *link, const char *name, enum wo_entity_kind kind)
{
  struct symbol *symbol = symbol_named (link, name);
  if (!provide (link, name, kind))
    fatal ("%s is reserved for the linker", name);
  return symbol;
}

static void
declare_global (struct chunk *global, bool is_mutable)
{
  static const unsigned char types[][2]
      = { { WASM_TYPE_I32, false }, { WASM_TYPE_I32, true } };
  global->bytes
      = (struct wo_reader){ types[is_mutable], types[is_mutable] + 2, false };
}

struct symbol *
new_global (struct link *link, const char *name, uint32_t value)
{
  struct chunk *global = new_chunk (link, WO_ENTITY_GLOBAL, name);
  declare_global (global, true);
  global->pointer = value;
  return symbol_of (link, global);
}

struct chunk *
global_holding (struct link *link, struct symbol *symbol)
{
  if (symbol->global)
    return symbol->global;
  struct chunk *global = new_chunk (link, WO_ENTITY_GLOBAL, symbol->name);
  declare_global (global, link->options->relocatable);
  global->holds = symbol;
  if (link->options->relocatable)
    {
      global->import_module
          = symbol->kind == WO_ENTITY_FUNCTION ? "GOT.func" : "GOT.mem";
      global->import_name = symbol->name;
    }
  return symbol->global = global;
}

void
place_symbols (struct link *link, const char *names, uint32_t value)
{
  char **words = buildargv (names);
  for (char **word = words; *word; word++)
    {
      struct symbol *symbol = find_symbol (link, *word);
      if (symbol && symbol->is_provided && symbol->flags & WO_LINK_HIDDEN)
        *(symbol->chunk ? &symbol->chunk->pointer : &symbol->offset) = value;
    }
  freeargv (words);
}

static void
provide_bounds (struct link *link, struct section *section)
{
  static const char *const prefixes[] = { "__start_", "__stop_" };
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    {
      char *name = concat (prefixes[i], section->name, NULL);
      struct symbol *bound = provide (link, name, WO_ENTITY_DATA);
      if (bound)
        bound->bounded = section;
      free (name);
    }
}

struct definition
{
  struct symbol *symbol, *base; /* The second may be null.  */
  uint32_t offset;
};

/* TEXT is NAME=NUMBER or NAME=OTHER, which a signed number may follow.  */

static struct definition
parse_definition (struct link *link, const char *text)
{
  char *name, *base, *end = NULL;
  int length = 0;
  struct definition result = { 0 };
  if (sscanf (text, " %m[^= ] = %n", &name, &length) == 1 && length)
    {
      result.symbol = symbol_named (link, name);
      const char *rest = text + length;
      if (!strchr ("0123456789", *rest)
          && sscanf (rest, "%m[^-+ ] %n", &base, &length) == 1)
        {
          result.base = symbol_named (link, base);
          rest += length;
        }
      bool is_negative = *rest == '-';
      result.offset = strtoul (rest + (*rest == '+' || is_negative), &end, 0);
      if (is_negative)
        result.offset = -result.offset;
    }
  if (!end || *end)
    fatal ("--defsym needs NAME=NUMBER, NAME=OTHER or NAME=OTHER+NUMBER, and "
           "not '%s'",
           text);
  return result;
}

void
want_defined_values (struct link *link)
{
  for (size_t i = 0; i < link->options->definitions.count; i++)
    {
      struct definition definition
          = parse_definition (link, link->options->definitions.items[i]);
      definition.symbol->strength = STRENGTH_STRONG;
      definition.symbol->is_provided = true;
      if (definition.base)
        {
          definition.base->is_root = true;
          want_symbol (link, definition.base, NULL);
        }
    }
}

void
copy_defined_values (struct link *link)
{
  for (size_t i = 0; i < link->options->definitions.count; i++)
    {
      struct definition definition
          = parse_definition (link, link->options->definitions.items[i]);
      struct symbol *symbol = definition.symbol;
      const struct symbol absolute
          = { .kind = WO_ENTITY_DATA, .strength = STRENGTH_STRONG };
      const struct symbol *base
          = definition.base ? definition.base : &absolute;
      if (base->strength == STRENGTH_UNDEFINED
          || (base->kind != WO_ENTITY_DATA
              && (base->kind != WO_ENTITY_FUNCTION || definition.offset))
          || (symbol->kind != WO_ENTITY_KINDS && symbol->kind != WO_ENTITY_DATA
              && symbol->kind != WO_ENTITY_FUNCTION))
        fatal ("--defsym: %s has no address that %s could have", base->name,
               symbol->name);
      symbol->kind = base->kind;
      symbol->chunk = base->chunk;
      symbol->offset = base->offset + definition.offset;
    }
}

static void
provide_for_program (struct link *link)
{
  link->stack_pointer
      = reserve (link, WO_STACK_POINTER_NAME, WO_ENTITY_GLOBAL);
  declare_global (link->stack_pointer->chunk, true);
  link->run_constructors
      = reserve (link, RUN_CONSTRUCTORS, WO_ENTITY_FUNCTION);
  link->run_constructors->chunk->shape.type = empty_type (link);
  for (size_t i = 0; i < ARRAY_SIZE (addresses); i++)
    {
      if (link->options->export_all)
        symbol_named (link, addresses[i]);
      provide (link, addresses[i], WO_ENTITY_DATA);
    }
  for (size_t i = 0; i < ARRAY_SIZE (unexported_addresses); i++)
    provide (link, unexported_addresses[i], WO_ENTITY_DATA);
  provide_thread_symbols (link);
  if (link->asan)
    {
      provide (link, "__asan_shadow", WO_ENTITY_DATA);
      provide (link, "__asan_shadow_end", WO_ENTITY_DATA);
    }
  for (size_t i = 0; i < ARRAY_SIZE (globals); i++)
    {
      struct symbol *symbol = provide (link, globals[i], WO_ENTITY_GLOBAL);
      if (symbol)
        declare_global (symbol->chunk, matches (globals[i], "__tls_base"));
    }
  FOR_EACH (section, link->sections)
    if (section->class == SECTION_NAMED)
      provide_bounds (link, section);
}

void
provide_symbols (struct link *link)
{
  link->function_table = reserve (link, WO_TABLE_NAME, WO_ENTITY_TABLE);
  if (link->options->import_table || link->options->relocatable)
    {
      link->function_table->chunk->import_module = WO_DEFAULT_MODULE;
      link->function_table->chunk->import_name = WO_TABLE_NAME;
    }
  if (!link->options->relocatable)
    provide_for_program (link);
  copy_defined_values (link);
}
