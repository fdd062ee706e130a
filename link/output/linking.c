/* What an object, or a module under --emit-relocs, tells later tools.  */

#include "link/output/output.h"
#include "wasm/object/linking-section.h"

struct writer
{
  struct output *output;
  struct link *link;
  struct wo_linking linking;
  uint32_t first_custom; /* The index of that section.  */
};

static unsigned
flags_of (const struct link *link, const struct symbol *symbol)
{
  const struct chunk *chunk = symbol->chunk;
  unsigned kept = symbol->flags & (WO_LINK_NO_STRIP | WO_LINK_TLS);
  /* A library's weak reference to what it hides stays null.  */
  if (link->options->shared && symbol->is_private && !symbol->is_wanted)
    kept |= WO_LINK_HIDDEN;
  if (chunk && symbol == link->function_table)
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
list_symbol (struct writer *writer, const struct symbol *symbol)
{
  const struct chunk *chunk = symbol->chunk;
  /* A module has no import for a function that is missing.  */
  struct wo_read_symbol listed
      = { chunk ? chunk->kind : WO_ENTITY_DATA,
          flags_of (writer->link, symbol), wo_read_text (symbol->name),
          chunk ? chunk->index : 0, .size = symbol->size };
  if (chunk && chunk->kind == WO_ENTITY_SECTION)
    listed.index = writer->first_custom + chunk->section->index;
  else if (listed.kind == WO_ENTITY_DATA)
    listed.offset
        = address_of (symbol) - (chunk ? chunk->section->address : 0);
  wo_list_symbol (&writer->linking, listed);
}

/* SYMBOL's place in the table, to which it is added if it is new.  */

static uint32_t
number_of (struct writer *writer, struct symbol *symbol)
{
  if (symbol->chunk && symbol->kind == WO_ENTITY_SECTION)
    {
      struct section *section = symbol->chunk->section;
      symbol = section->symbol = section->symbol ? section->symbol : symbol;
    }
  if (!symbol->number)
    {
      list_symbol (writer, symbol);
      symbol->number = writer->linking.symbols.count;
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
list_relocations (struct writer *writer, struct wo_list *list,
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
      struct wo_read_relocation listed
          = { relocation->type, offset + relocation->offset,
              is_type ? relocation->shape.type->index
                      : number_of (writer, symbol),
              relocation->addend };
      if (listed.type == RELOCATE_SECTION_OFFSET)
        listed.addend = offset_in_section (symbol->chunk, listed.addend);
      wo_list_relocation (list, listed);
    }
}

static void
add_relocations (struct writer *writer, const char *name, uint32_t section,
                 struct wo_list *list)
{
  if (list->count == 0)
    return;
  struct wo_bytes contents = { 0 };
  wo_put_uleb (&contents, section);
  wo_put_list (&contents, list);
  add_custom_section (writer->output, concat ("reloc.", name, NULL), contents);
}

static void
add_all_relocations (struct writer *writer)
{
  const struct output *output = writer->output;
  struct wo_list list = { 0 };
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

void
add_linking_sections (struct output *output)
{
  struct writer writer
      = { output, output->link,
          .first_custom = wo_count_standard_sections (&output->module) };
  /* It comes before the relocations, which add to its symbols.  */
  unsigned place = output->module.custom_sections.count;
  add_custom_section (output, WO_LINKING_SECTION, (struct wo_bytes){ 0 });
  list_symbols (&writer);
  add_all_relocations (&writer);

  struct link *link = output->link;
  FOR_EACH (segment, output->segments)
    wo_list_segment (&writer.linking, segment->name, segment->alignment,
                     segment->flags);
  FOR_EACH (input, link->inputs)
    for (unsigned i = 0;
         link->options->relocatable && i < input->constructors.count; i++)
      wo_list_constructor (
          &writer.linking, input->constructors.items[i].priority,
          number_of (&writer, input->constructors.items[i].function));
  for (int kind = WO_ENTITY_FUNCTION; kind <= WO_ENTITY_DATA; kind++)
    FOR_EACH (chunk, link->chunks[kind])
      if (chunk->comdat)
        wo_list_member (&writer.linking, chunk->comdat, kind, chunk->index);
  struct wo_bytes out = { 0 };
  wo_put_linking (&out, &writer.linking);
  output->module.custom_sections.items[place].contents
      = (struct wasm_span){ out.data, out.size };
}
