/* An object in the binary format, with the linking convention's sections.  */

#include "support/sparse.h"
#include "wasm/format/descriptions.h"
#include "wasm/format/encoding.h"
#include "wasm/object/linking-section.h"
#include "wasm/object/symbol-table.h"

struct writer
{
  struct wo_object *object;
  struct wo_module *module;
  FILE *out;
  unsigned section_count, first_custom;
  struct wo_rows table;
};

/* Write a section that holds HEAD and then LIST, if that has any items.  HEAD
   is emptied.  Return where the items start in its payload.  */

static size_t
write_section (struct writer *writer, unsigned id, struct wo_bytes *head,
               struct wo_list *list)
{
  size_t start = 0;
  if (!list || list->count)
    {
      struct wo_bytes frame = { 0 };
      if (list)
        wo_put_uleb (head, list->count);
      start = head->size;
      wo_put_byte (&frame, id);
      wo_put_uleb (&frame, head->size + (list ? list->bytes.size : 0));
      wo_put_bytes (&frame, head->data, head->size);
      fwrite (frame.data, 1, frame.size, writer->out);
      if (list)
        fwrite (list->bytes.data, 1, list->bytes.size, writer->out);
      wo_bytes_free (&frame);
      writer->section_count++;
    }
  wo_bytes_free (head);
  if (list)
    wo_bytes_free (&list->bytes);
  return start;
}

static size_t
write_list (struct writer *writer, unsigned id, struct wo_list *list)
{
  struct wo_bytes head = { 0 };
  return write_section (writer, id, &head, list);
}

static bool
is_function_row (const struct wo_row *row)
{
  return row->symbol && row->symbol->kind == WO_SYMBOL_FUNCTION;
}

static unsigned
function_index (const struct writer *writer, const struct wo_row *row)
{
  return row->index + (row->symbol->defined ? writer->table.import_count : 0);
}

static void
write_types (struct writer *writer)
{
  struct wo_list list = { 0 };
  for (unsigned i = 0; i < writer->table.types.count; i++)
    {
      const struct wo_signature *type = writer->table.types.items[i];
      struct wo_bytes *out = wo_add_item (&list);
      wo_put_byte (out, WASM_FUNCTION_FORM);
      wo_put_uleb (out, type->param_count);
      for (unsigned k = 0; k < type->param_count; k++)
        {
          wo_put_byte (out, wo_type_code (type->params[k].type));
          writer->object->uses_simd |= type->params[k].type == WO_V128;
        }
      wo_put_byte (out, type->result != WO_VOID);
      if (type->result != WO_VOID)
        wo_put_byte (out, wo_type_code (type->result));
      writer->object->uses_simd |= type->result == WO_V128;
    }
  write_list (writer, WO_SECTION_TYPE, &list);
}

static struct wo_bytes *
add_import (struct wo_list *list, const char *module, const char *name)
{
  struct wo_bytes *out = wo_add_item (list);
  wo_put_name (out, module ? module : WO_DEFAULT_MODULE);
  wo_put_name (out, name);
  return out;
}

static void
write_imports (struct writer *writer)
{
  struct wo_list list = { 0 };
  wo_put_bytes (add_import (&list, NULL, WO_MEMORY_NAME), "\2\0\0", 3);
  if (writer->table.uses_table)
    wo_put_bytes (add_import (&list, NULL, WO_TABLE_NAME), "\1\x70\0\0", 4);
  for (unsigned i = 0; i < writer->table.rows.count; i++)
    if (writer->table.rows.items[i].global_name)
      wo_put_bytes (
          add_import (&list, NULL, writer->table.rows.items[i].global_name),
          "\3\x7f\1", 3);
  for (unsigned i = 0; i < writer->table.rows.count; i++)
    {
      const struct wo_row *row = &writer->table.rows.items[i];
      if (!is_function_row (row) || row->symbol->defined)
        continue;
      const char *name = row->symbol->import_name;
      struct wo_bytes *out = add_import (&list, row->symbol->import_module,
                                         name ? name : row->symbol->name);
      wo_put_byte (out, WASM_KIND_FUNCTION);
      wo_put_uleb (out, wo_type_index (&writer->table, row->signature));
    }
  write_list (writer, WO_SECTION_IMPORT, &list);
}

static void
write_functions (struct writer *writer)
{
  struct wo_list types = { 0 }, tags = { 0 }, exports = { 0 };
  for (unsigned i = 0; i < writer->object->bodies.count; i++)
    wo_put_uleb (wo_add_item (&types),
                 wo_type_index (&writer->table,
                                writer->object->bodies.items[i].signature));
  for (unsigned i = 0; i < writer->table.rows.count; i++)
    {
      const struct wo_row *row = &writer->table.rows.items[i];
      if (row->tag_name)
        {
          wo_put_byte (wo_add_item (&tags), 0);
          wo_put_uleb (&tags.bytes,
                       wo_type_index (&writer->table, row->signature));
        }
      if (is_function_row (row) && row->symbol->defined
          && row->symbol->export_name)
        {
          wo_put_name (wo_add_item (&exports), row->symbol->export_name);
          wo_put_byte (&exports.bytes, WASM_KIND_FUNCTION);
          wo_put_uleb (&exports.bytes, function_index (writer, row));
        }
    }
  write_list (writer, WO_SECTION_FUNCTION, &types);
  write_list (writer, WO_SECTION_TAG, &tags);
  write_list (writer, WO_SECTION_EXPORT, &exports);
}

/* Fill in the indexes of functions and types, so that the object validates. */

static size_t
write_code (struct writer *writer)
{
  struct wo_object *object = writer->object;
  struct wo_bytes number = { 0 };
  for (unsigned i = 0; i < object->relocations.count; i++)
    {
      const struct wo_relocation *relocation = &object->relocations.items[i];
      bool has_own_row = relocation->type == RELOCATE_TAG_INDEX
                         || relocation->type == RELOCATE_GLOBAL_INDEX;
      if (!relocation->signature && !has_own_row)
        continue;
      unsigned index = wo_relocation_target (&writer->table, relocation);
      if (has_own_row)
        index = writer->table.rows.items[index].index;
      else if (relocation->symbol)
        index = function_index (writer, &writer->table.rows.items[index]);
      number.size = 0;
      wo_put_padded_uleb (&number, index);
      memcpy (object->code.data + relocation->offset, number.data,
              number.size);
    }
  wo_bytes_free (&number);
  struct wo_list list = { object->code, object->bodies.count };
  object->code = (struct wo_bytes){ 0 };
  return write_list (writer, WO_SECTION_CODE, &list);
}

static int
compare_pointers (const void *first, const void *second)
{
  const struct wo_data_pointer *a = first, *b = second;
  return (a->offset > b->offset) - (a->offset < b->offset);
}

/* Append what comes before the contents of SYMBOL's segment.  */

static void
put_segment_head (struct wo_bytes *out, const struct wo_symbol *symbol)
{
  /* Active, at an address that the linker chooses.  */
  wo_put_bytes (out, "\0\x41\0\x0b", 4);
  wo_put_uleb (out, symbol->size);
}

/* Add to RELOCATIONS, whose offsets are in the section's payload, and return
   the size of that.  */

static size_t
lay_out_data (struct writer *writer, struct wo_relocation_list *relocations)
{
  struct wo_bytes heads = { 0 };
  size_t contents = 0;
  wo_put_uleb (&heads, writer->table.segments.count);
  for (unsigned i = 0; i < writer->table.segments.count; i++)
    {
      const struct wo_symbol *symbol = writer->table.segments.items[i];
      put_segment_head (&heads, symbol);
      if (symbol->pointers.count)
        qsort (symbol->pointers.items, symbol->pointers.count,
               sizeof (struct wo_data_pointer), compare_pointers);
      for (unsigned k = 0; k < symbol->pointers.count; k++)
        {
          const struct wo_data_pointer *pointer = &symbol->pointers.items[k];
          struct wo_relocation relocation
              = { .type = pointer->target->kind == WO_SYMBOL_FUNCTION
                              ? RELOCATE_TABLE_INDEX_I32
                              : RELOCATE_ADDRESS_I32,
                  .offset = heads.size + contents + pointer->offset,
                  .symbol = pointer->target,
                  .addend = (int32_t) pointer->addend };
          WO_PUSH (*relocations, relocation);
        }
      contents += symbol->size;
    }
  size_t size = heads.size + contents;
  wo_bytes_free (&heads);
  return size;
}

static void
write_with_holes (FILE *out, const unsigned char *bytes, size_t size)
{
  for (; size > WO_SPARSE_BLOCK;
       bytes += WO_SPARSE_BLOCK, size -= WO_SPARSE_BLOCK)
    if (wo_are_zeros (bytes, WO_SPARSE_BLOCK))
      fseeko (out, WO_SPARSE_BLOCK, SEEK_CUR);
    else
      fwrite (bytes, 1, WO_SPARSE_BLOCK, out);
  fwrite (bytes, 1, size, out);
}

/* The format has no short form for zeros, so they are left as holes.  */

static void
write_data (struct writer *writer, struct wo_relocation_list *relocations)
{
  if (writer->table.segments.count == 0)
    return;
  struct wo_bytes head = { 0 };
  wo_put_byte (&head, WO_SECTION_DATA);
  wo_put_uleb (&head, lay_out_data (writer, relocations));
  wo_put_uleb (&head, writer->table.segments.count);
  for (unsigned i = 0; i < writer->table.segments.count; i++)
    {
      const struct wo_symbol *symbol = writer->table.segments.items[i];
      put_segment_head (&head, symbol);
      fwrite (head.data, 1, head.size, writer->out);
      head.size = 0;
      if (symbol->bytes)
        write_with_holes (writer->out, symbol->bytes, symbol->size);
      else
        fseeko (writer->out, (off_t) symbol->size, SEEK_CUR);
    }
  wo_bytes_free (&head);
  writer->section_count++;
}

/* Tools that read an object's DWARF apply no relocations, so a field must hold
   what it would if the object were linked alone.  */

static void
fill_code_offsets (struct writer *writer, struct wo_section *section,
                   size_t code_start)
{
  for (unsigned i = 0; i < section->relocations.count; i++)
    {
      const struct wo_relocation *field = &section->relocations.items[i];
      if (field->type != RELOCATE_FUNCTION_OFFSET)
        continue;
      unsigned row = writer->table.row_of[field->symbol->id];
      const struct wo_body *body
          = &writer->object->bodies.items[writer->table.rows.items[row].index];
      wo_overwrite_u32 (&section->bytes, field->offset,
                        code_start + body->start + field->addend);
    }
}

static void
write_custom_sections (struct writer *writer, size_t code_start)
{
  writer->first_custom = writer->section_count;
  for (unsigned i = 0; i < writer->object->sections.count; i++)
    {
      struct wo_section *section = writer->object->sections.items[i];
      fill_code_offsets (writer, section, code_start);
      struct wo_bytes payload = { 0 };
      wo_put_name (&payload, section->name);
      wo_put_bytes (&payload, section->bytes.data, section->bytes.size);
      write_section (writer, WO_SECTION_CUSTOM, &payload, NULL);
    }
}

static unsigned
symbol_flags (const struct wo_symbol *symbol)
{
  unsigned flags = symbol->binding == WO_BIND_WEAK    ? WO_LINK_WEAK
                   : symbol->binding == WO_BIND_LOCAL ? WO_LINK_LOCAL
                                                      : 0;
  if (symbol->is_thread_local)
    flags |= WO_LINK_TLS;
  if (!symbol->defined)
    return flags | WO_LINK_UNDEFINED
           | (symbol->import_name || symbol->import_module
                  ? WO_LINK_EXPLICIT_NAME
                  : 0);
  if (symbol->hidden && symbol->binding != WO_BIND_LOCAL)
    flags |= WO_LINK_HIDDEN;
  return flags | (symbol->retained ? WO_LINK_NO_STRIP : 0)
         | (symbol->export_name ? WO_LINK_EXPORTED | WO_LINK_NO_STRIP : 0);
}

static struct wo_read_symbol
symbol_in_row (const struct writer *writer, const struct wo_row *row)
{
  const struct wo_symbol *symbol = row->symbol;
  if (row->is_section)
    return (struct wo_read_symbol){ WO_ENTITY_SECTION, WO_LINK_LOCAL,
                                    .index
                                    = writer->first_custom + row->index };
  if (row->tag_name)
    return (struct wo_read_symbol){ WO_ENTITY_TAG, WO_LINK_WEAK,
                                    wo_read_text (row->tag_name),
                                    .index = row->index };
  if (!symbol)
    return (struct wo_read_symbol){ WO_ENTITY_GLOBAL, WO_LINK_UNDEFINED,
                                    .index = row->index };
  struct wo_read_symbol listed
      = { WO_ENTITY_DATA, symbol_flags (symbol), wo_read_text (symbol->name),
          .index = row->index };
  if (is_function_row (row))
    {
      listed.kind = WO_ENTITY_FUNCTION;
      listed.index = function_index (writer, row);
    }
  else if (symbol->defined)
    listed.size = writer->table.segments.items[row->index]->size;
  return listed;
}

char *
wo_segment_name (const struct wo_symbol *symbol)
{
  if (symbol->is_thread_local && !symbol->section)
    return concat (symbol->bytes ? ".tdata." : ".tbss.", symbol->name, NULL);
  return symbol->section ? xstrdup (symbol->section)
                         : concat (symbol->read_only ? ".rodata."
                                   : symbol->bytes   ? ".data."
                                                     : ".bss.",
                                   symbol->name, NULL);
}

static void
write_linking (struct writer *writer)
{
  struct wo_linking linking = { 0 };
  for (unsigned i = 0; i < writer->table.rows.count; i++)
    {
      const struct wo_row *row = &writer->table.rows.items[i];
      const struct wo_symbol *symbol = row->symbol;
      struct wo_read_symbol listed = symbol_in_row (writer, row);
      wo_list_symbol (&linking, listed);
      if (symbol && symbol->comdat && symbol->defined && !symbol->alias_of)
        wo_list_member (&linking, symbol->comdat, listed.kind, listed.index);
    }
  for (unsigned i = 0; i < writer->table.segments.count; i++)
    {
      const struct wo_symbol *symbol = writer->table.segments.items[i];
      char *name = wo_segment_name (symbol);
      wo_list_segment (&linking, name, symbol->align,
                       symbol->is_thread_local ? WO_SEGMENT_TLS
                       : symbol->is_string     ? WO_SEGMENT_STRINGS
                                               : 0);
      free (name);
    }
  for (unsigned i = 0; i < writer->module->constructors.count; i++)
    {
      const struct wo_constructor *entry
          = &writer->module->constructors.items[i];
      wo_list_constructor (&linking, entry->priority,
                           writer->table.row_of[entry->function->id]);
    }
  struct wo_bytes out = { 0 };
  wo_put_name (&out, WO_LINKING_SECTION);
  wo_put_linking (&out, &linking);
  write_section (writer, WO_SECTION_CUSTOM, &out, NULL);
}

/* RELOCATIONS are counted from START in the section numbered SECTION.  */

static void
write_relocations (struct writer *writer, const char *name, unsigned section,
                   size_t start, const struct wo_relocation_list *relocations)
{
  struct wo_bytes head = { 0 };
  struct wo_list list = { 0 };
  wo_put_name (&head, name);
  wo_put_uleb (&head, section);
  for (unsigned i = 0; i < relocations->count; i++)
    {
      const struct wo_relocation *relocation = &relocations->items[i];
      wo_list_relocation (
          &list, (struct wo_read_relocation){
                     relocation->type, start + relocation->offset,
                     wo_relocation_target (&writer->table, relocation),
                     relocation->addend });
    }
  write_section (writer, WO_SECTION_CUSTOM, &head, &list);
}

static void
write_descriptions (struct writer *writer)
{
  struct wo_bytes out = { 0 };
  struct wo_producers producers = { 0 };
  wo_add_entry (&producers.fields[WO_LANGUAGES], writer->object->language, "");
  wo_add_entry (&producers.fields[WO_TOOLS], "wasmopt", WASMOPT_VERSION);
  wo_put_name (&out, WO_PRODUCERS_SECTION);
  wo_put_producers (&out, &producers);
  write_section (writer, WO_SECTION_CUSTOM, &out, NULL);

  const char *const features[]
      = { WO_ATOMICS_FEATURE,
          "bulk-memory",
          "mutable-globals",
          "nontrapping-fptoint",
          "sign-ext",
          writer->object->uses_simd ? "simd128" : NULL,
          writer->object->uses_tail_calls ? "tail-call" : NULL,
          writer->object->uses_exnref ? "reference-types" : NULL,
          writer->table.tag_count ? "exception-handling" : NULL };
  struct wo_entries used = { 0 };
  for (size_t i = 0; i < ARRAY_SIZE (features); i++)
    if (features[i])
      wo_add_entry (&used, features[i], "");
  wo_put_name (&out, WO_FEATURES_SECTION);
  wo_put_features (&out, &used);
  write_section (writer, WO_SECTION_CUSTOM, &out, NULL);
}

void
wo_write_binary (struct wo_object *object, FILE *out)
{
  wo_add_call_notes (object);
  struct writer writer = { .object = object,
                           .module = object->module,
                           .out = out,
                           .table = wo_gather_rows (object) };
  fwrite (WO_WASM_HEADER, 1, WO_WASM_HEADER_SIZE, out);
  write_types (&writer);
  write_imports (&writer);
  write_functions (&writer);
  unsigned code_section = writer.section_count;
  size_t code_start = write_code (&writer);
  unsigned data_section = writer.section_count;
  struct wo_relocation_list data_relocations = { 0 };
  write_data (&writer, &data_relocations);
  write_custom_sections (&writer, code_start);
  write_linking (&writer);
  write_relocations (&writer, "reloc.CODE", code_section, code_start,
                     &object->relocations);
  write_relocations (&writer, "reloc.DATA", data_section, 0,
                     &data_relocations);
  for (unsigned i = 0; i < object->sections.count; i++)
    {
      const struct wo_section *section = object->sections.items[i];
      write_relocations (&writer, ACONCAT (("reloc.", section->name, NULL)),
                         writer.first_custom + i, 0, &section->relocations);
    }
  write_descriptions (&writer);

  WO_FREE (data_relocations);
  wo_free_rows (&writer.table);
}
