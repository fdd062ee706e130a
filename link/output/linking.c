/* The symbols and relocations of an object, or of a module under
 * --emit-relocs.
 */

#include "link/output/output.h"

/* A vector's items, as they are gathered.  */
struct list
{
  struct wo_bytes bytes;
  unsigned count;
};

struct writer
{
  struct output *output;
  struct link *link;
  struct list symbols;
  uint32_t first_custom; /* The index of that section.  */
};

static struct wo_bytes *
add_item (struct list *list)
{
  list->count++;
  return &list->bytes;
}

/* Append LIST to OUT as a vector, and empty it.  */

static void
put_list (struct wo_bytes *out, struct list *list)
{
  wo_put_uleb (out, list->count);
  wo_put_bytes (out, list->bytes.data, list->bytes.size);
  wo_bytes_free (&list->bytes);
  list->count = 0;
}

static unsigned
flags_of (const struct link *link, const struct symbol *symbol)
{
  const struct chunk *chunk = symbol->chunk;
  unsigned kept = symbol->flags & (WO_LINK_NO_STRIP | WO_LINK_TLS);
  if (symbol == link->function_table)
    return chunk->import_module ? WO_LINK_UNDEFINED : 0;
  /* Older tools cannot read data at a bare address, and a module needs none.
   */
  if (chunk ? chunk->import_module != NULL
            : symbol->strength == STRENGTH_UNDEFINED
                  || !link->options->relocatable)
    return kept | WO_LINK_UNDEFINED | (symbol->is_wanted ? 0 : WO_LINK_WEAK)
           | (chunk && symbol->is_explicit_import ? WO_LINK_EXPLICIT_NAME : 0);
  return symbol->flags | (chunk ? 0 : WO_LINK_ABSOLUTE);
}

static void
put_symbol (const struct writer *writer, struct wo_bytes *out,
            const struct symbol *symbol)
{
  const struct chunk *chunk = symbol->chunk;
  unsigned flags = flags_of (writer->link, symbol);
  bool is_defined = !(flags & WO_LINK_UNDEFINED);
  /* A module has no import for a function that is missing.  */
  enum wo_entity_kind kind = chunk ? chunk->kind : WO_ENTITY_DATA;
  wo_put_byte (out, kind);
  wo_put_uleb (out, flags);
  if (kind == WO_ENTITY_SECTION)
    wo_put_uleb (out, writer->first_custom + chunk->section->index);
  else if (kind != WO_ENTITY_DATA)
    wo_put_uleb (out, chunk->index);
  if (kind == WO_ENTITY_DATA
      || (kind != WO_ENTITY_SECTION
          && (is_defined || flags & WO_LINK_EXPLICIT_NAME)))
    wo_put_name (out, symbol->name);
  if (kind == WO_ENTITY_DATA && is_defined)
    {
      wo_put_uleb (out, chunk ? chunk->index : 0);
      wo_put_uleb (out, address_of (symbol)
                            - (chunk ? chunk->section->address : 0));
      wo_put_uleb (out, symbol->size);
    }
}

/* SYMBOL's place in the table, to which it is added if it is new.  */

static uint32_t
number_of (struct writer *writer, struct symbol *symbol)
{
  if (symbol->kind == WO_ENTITY_SECTION)
    {
      struct section *section = symbol->chunk->section;
      symbol = section->symbol = section->symbol ? section->symbol : symbol;
    }
  if (!symbol->number)
    {
      put_symbol (writer, add_item (&writer->symbols), symbol);
      symbol->number = writer->symbols.count;
    }
  return symbol->number - 1;
}

static void
list_symbols (struct writer *writer)
{
  struct link *link = writer->link;
  FOR_EACH (input, link->inputs)
    for (unsigned i = 0;
         is_included (link, input) && i < input->object.symbols.count; i++)
      {
        struct symbol *symbol = input->symbols[i];
        if (symbol->chunk ? symbol->chunk->is_live : symbol->is_live)
          number_of (writer, symbol);
      }
  FOR_EACH (symbol, link->symbols)
    if (symbol->is_provided && symbol != link->function_table
        && (!symbol->chunk || symbol->chunk->is_live))
      number_of (writer, symbol);
  /* Either every table has a symbol, or the one table has none.  */
  if (link->chunks[WO_ENTITY_TABLE].count > 1)
    number_of (writer, link->function_table);
}

/* Add those of CHUNK, which is at OFFSET in its section.  */

static void
list_relocations (struct writer *writer, struct list *list,
                  const struct chunk *chunk, uint32_t offset)
{
  FOR_RELOCATIONS (relocation, chunk)
    {
      struct symbol *symbol = relocation->symbol;
      const struct wo_relocation_info *info
          = &wo_relocations[relocation->type];
      bool is_type = relocation->type == RELOCATE_TYPE_INDEX;
      /* What is missing, or is not of the kind meant, stays as it is.  */
      if ((chunk->kind == WO_ENTITY_SECTION && is_dangling (relocation))
          || (!is_type
              && (!symbol
                  || (info->target != WO_ENTITY_GLOBAL
                      && info->target
                             != (symbol->chunk ? symbol->kind
                                               : WO_ENTITY_DATA)))))
        continue;
      struct wo_bytes *out = add_item (list);
      wo_put_byte (out, relocation->type);
      wo_put_uleb (out, offset + relocation->offset);
      wo_put_uleb (out, is_type ? relocation->shape.type->index
                                : number_of (writer, symbol));
      if (info->has_addend)
        wo_put_sleb (out, relocation->type == RELOCATE_SECTION_OFFSET
                              ? (int32_t) offset_in_section (
                                  symbol->chunk, relocation->addend)
                              : relocation->addend);
    }
}

static void
add_relocations (struct writer *writer, const char *name, uint32_t section,
                 struct list *list)
{
  if (list->count == 0)
    return;
  struct wo_bytes contents = { 0 };
  wo_put_uleb (&contents, section);
  put_list (&contents, list);
  add_custom_section (writer->output, concat ("reloc.", name, NULL), contents);
}

static void
add_all_relocations (struct writer *writer)
{
  const struct output *output = writer->output;
  struct list list = { 0 };
  uint32_t after_code
      = writer->first_custom - (output->module.data.count != 0);
  FOR_EACH (function, writer->link->chunks[WO_ENTITY_FUNCTION])
    list_relocations (writer, &list, function, function->place);
  add_relocations (writer, "CODE", after_code - 1, &list);
  for (unsigned i = 0; i < output->data.count; i++)
    list_relocations (writer, &list, output->data.items[i].chunk,
                      output->data.items[i].offset);
  add_relocations (writer, "DATA", after_code, &list);
  FOR_EACH (section, writer->link->sections)
    if (section->is_kept)
      {
        FOR_EACH (chunk, section->chunks)
          if (chunk->is_live)
            list_relocations (writer, &list, chunk, chunk->place);
        add_relocations (writer, section->name,
                         writer->first_custom + section->index, &list);
      }
}

static void
list_segments (const struct output *output, struct list *list)
{
  FOR_EACH (segment, output->segments)
    {
      wo_put_name (add_item (list), segment->name);
      wo_put_uleb (&list->bytes, __builtin_ctz (segment->alignment));
      wo_put_uleb (&list->bytes, segment->flags);
    }
}

static void
list_all_constructors (struct writer *writer, struct list *list)
{
  FOR_EACH (input, writer->link->inputs)
    for (unsigned i = 0; i < input->constructors.count; i++)
      {
        struct constructor entry = input->constructors.items[i];
        wo_put_uleb (add_item (list), entry.priority);
        wo_put_uleb (&list->bytes, number_of (writer, entry.function));
      }
}

static int
compare_members (const void *first, const void *second)
{
  const struct chunk *a = *(struct chunk *const *) first;
  const struct chunk *b = *(struct chunk *const *) second;
  int order = strcmp (a->comdat, b->comdat);
  if (order || a->kind != b->kind)
    return order ? order : (int) a->kind - (int) b->kind;
  return a->index < b->index ? -1 : 1;
}

static void
list_comdats (const struct link *link, struct list *list)
{
  struct chunks all = { 0 };
  for (int kind = WO_ENTITY_FUNCTION; kind <= WO_ENTITY_DATA; kind++)
    FOR_EACH (chunk, link->chunks[kind])
      if (chunk->comdat)
        WO_PUSH (all, chunk);
  if (all.count)
    qsort (all.items, all.count, sizeof (struct chunk *), compare_members);
  struct list members = { 0 };
  FOR_EACH (chunk, all)
    {
      wo_put_byte (add_item (&members), chunk->kind == WO_ENTITY_DATA
                                            ? WO_COMDAT_DATA
                                            : WO_COMDAT_FUNCTION);
      wo_put_uleb (&members.bytes, chunk->index);
      if (chunk_index + 1 < all.count
          && !strcmp (chunk->comdat, all.items[chunk_index + 1]->comdat))
        continue;
      wo_put_name (add_item (list), chunk->comdat);
      wo_put_uleb (&list->bytes, 0);
      put_list (&list->bytes, &members);
    }
  WO_FREE (all);
}

static void
put_subsection (struct wo_bytes *out, unsigned id, struct list *list)
{
  if (list->count == 0)
    return;
  struct wo_bytes payload = { 0 };
  put_list (&payload, list);
  wo_put_section (out, id, &payload);
  wo_bytes_free (&payload);
}

/* The writer leaves out those that would be empty.  */

static uint32_t
count_standard_sections (const struct wasm_module *module)
{
  uint32_t count = !!module->types.count + !!module->imports.count
                   + !!module->exports.count + !!module->elements.count
                   + !!module->data.count + (module->start != WASM_NO_INDEX);
  for (enum wasm_kind kind = 0; kind < WASM_KIND_COUNT; kind++)
    if (wo_count_of (module, kind) > module->imported[kind])
      count += kind == WASM_KIND_FUNCTION ? 2 : 1;
  return count;
}

void
add_linking_sections (struct output *output)
{
  struct writer writer
      = { output, output->link,
          .first_custom = count_standard_sections (&output->module) };
  /* It comes before the relocations, which add to its symbols.  */
  unsigned place = output->module.custom_sections.count;
  add_custom_section (output, WO_LINKING_SECTION, (struct wo_bytes){ 0 });
  list_symbols (&writer);
  add_all_relocations (&writer);

  struct list segments = { 0 }, constructors = { 0 }, comdats = { 0 };
  list_segments (output, &segments);
  if (writer.link->options->relocatable)
    list_all_constructors (&writer, &constructors);
  list_comdats (writer.link, &comdats);
  struct wo_bytes out = { 0 };
  wo_put_uleb (&out, WO_LINKING_VERSION);
  put_subsection (&out, WO_LINKING_SYMBOLS, &writer.symbols);
  put_subsection (&out, WO_LINKING_SEGMENTS, &segments);
  put_subsection (&out, WO_LINKING_CONSTRUCTORS, &constructors);
  put_subsection (&out, WO_LINKING_COMDATS, &comdats);
  output->module.custom_sections.items[place].contents
      = (struct wasm_span){ out.data, out.size };
}
