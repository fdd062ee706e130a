/* The output's standard sections, and the custom ones that it takes from its
   inputs.  */

#include <sys/param.h>

#include "link/maker.h"
#include "link/output/output.h"
#include "support/sparse.h"
#include "wasm/format/object-notes.h"

static struct wasm_name
name_of (const char *text)
{
  return (struct wasm_name){ text, text ? strlen (text) : 0 };
}

static bool
keeps_names (const struct link_options *options)
{
  return !options->relocatable
         && (!options->strip_all
             || has_argument (&options->kept_sections, "name"));
}

static struct wasm_name
label_of (const struct link *link, const struct chunk *chunk)
{
  return name_of (keeps_names (link->options) && *chunk->name
                      ? shown_name (link, chunk->name)
                      : NULL);
}

static const enum wasm_kind external_kinds[WO_ENTITY_KINDS]
    = { [WO_ENTITY_FUNCTION] = WASM_KIND_FUNCTION,
        [WO_ENTITY_GLOBAL] = WASM_KIND_GLOBAL,
        [WO_ENTITY_TAG] = WASM_KIND_TAG,
        [WO_ENTITY_TABLE] = WASM_KIND_TABLE };

static void
add_import (struct wasm_module *module, enum wasm_kind kind, const char *from,
            const char *name)
{
  struct wasm_import import
      = { name_of (from), name_of (name), kind, module->imported[kind]++ };
  WO_PUSH (module->imports, import);
}

static struct wasm_constant
integer (uint32_t value)
{
  return (struct wasm_constant){ .op = WASM_I32_CONST, .bits = { value } };
}

static struct wasm_global
global_of (const struct chunk *chunk)
{
  struct wasm_global global = wo_declared_global (chunk->bytes);
  if (!chunk->input)
    global.value
        = integer (chunk->holds ? address_of (chunk->holds) : chunk->pointer);
  return global;
}

static struct wasm_table
table_of (const struct link *link, const struct chunk *chunk)
{
  if (chunk != link->function_table->chunk)
    return wo_declared_table (chunk->bytes);
  uint32_t size = link->options->relocatable
                      ? 0
                      : pointer_to_entry (link, link->table.count);
  bool is_fixed = !chunk->import_module && !link->options->growable_table;
  return (struct wasm_table){ .type = WASM_TYPE_FUNCREF,
                              .limits = { size, size, is_fixed } };
}

static void
add_entity (struct link *link, struct wasm_module *module, struct chunk *chunk)
{
  if (chunk->import_module)
    add_import (module, external_kinds[chunk->kind], chunk->import_module,
                chunk->import_name);
  uint32_t type = chunk->shape.type ? type_index (link, chunk->shape.type) : 0;
  if (chunk->kind == WO_ENTITY_FUNCTION)
    WO_PUSH (module->functions,
             ((struct wasm_function_entry){ .type = type,
                                            .name = label_of (link, chunk) }));
  else if (chunk->kind == WO_ENTITY_TAG)
    WO_PUSH (module->tags, ((struct wasm_tag){ .type = type }));
  else if (chunk->kind == WO_ENTITY_TABLE)
    WO_PUSH (module->tables, table_of (link, chunk));
  else
    {
      WO_PUSH (module->globals, global_of (chunk));
      WO_LAST (module->globals).name = label_of (link, chunk);
    }
}

/* --import-memory may have the value MODULE,NAME or NAME.  */

static void
add_memory (const struct link *link, struct wasm_module *module)
{
  const struct link_options *options = link->options;
  struct wasm_memory memory
      = { .limits = { link->initial_pages, link->maximum_pages,
                      options->maximum_memory || options->fixed_memory
                          || link->shares_memory,
                      link->shares_memory } };
  WO_PUSH (module->memories, memory);
  const char *import
      = options->relocatable ? WO_MEMORY_NAME : options->memory_import;
  const char *export = options->memory_export;
  /* As wasi-threads has it.  */
  if (link->has_threads)
    {
      import = import ? import : "";
      export = export ? export : "";
    }
  const char *comma = import ? strchr (import, ',') : NULL;
  if (import)
    add_import (module, WASM_KIND_MEMORY,
                comma ? xstrndup (import, comma - import) : WO_DEFAULT_MODULE,
                comma     ? comma + 1
                : *import ? import
                          : "memory");
  if (!options->relocatable && (export || !import))
    WO_PUSH (
        module->exports,
        ((struct wasm_export){ name_of (export && *export ? export : "memory"),
                               WASM_KIND_MEMORY, 0 }));
}

static void
add_exports (const struct link *link, struct wasm_module *module)
{
  for (unsigned i = 0; i < link->exports.count; i++)
    {
      const struct symbol *symbol = link->exports.items[i].symbol;
      const struct chunk *chunk
          = symbol->kind == WO_ENTITY_DATA ? symbol->global : symbol->chunk;
      struct wasm_export export
          = { name_of (link->exports.items[i].name),
              external_kinds[chunk->kind], chunk->index };
      WO_PUSH (module->exports, export);
    }
}

/* Writing each function twice keeps them all in one segment.  */

static void
add_elements (struct link *link, struct wasm_module *module)
{
  struct wasm_element_segment segment
      = { .mode = WASM_ACTIVE,
          .type = WASM_TYPE_FUNCREF,
          .offset = integer (pointer_to_entry (link, 0)),
          .count = 2 * link->table.count };
  segment.items = allocate (link, segment.count * sizeof *segment.items);
  for (uint32_t i = 0; i < segment.count; i++)
    segment.items[i]
        = (struct wasm_constant){ .op = WASM_REF_FUNC,
                                  .index = link->table.items[i / 2]->index };
  if (segment.count)
    WO_PUSH (module->elements, segment);
}

/* DWARF and relocations count on code that keeps its padding.  */

static void
add_code (struct link *link, struct wasm_module *module)
{
  bool is_padded
      = link->options->keep_debug || link->options->keep_relocations;
  struct wo_bytes body = { 0 };
  uint32_t offset = wo_uleb_size (module->functions.count
                                  - module->imported[WASM_KIND_FUNCTION]);
  WO_FOR_BODIES (i, module)
    {
      struct chunk *function = link->chunks[WO_ENTITY_FUNCTION].items[i];
      body.size = 0;
      put_relocated (link, &body, function, is_padded);
      function->size = body.size;
      function->place = offset + wo_uleb_size (body.size);
      offset = function->place + body.size;
      module->functions.items[i].body = (struct wasm_span){
        obstack_copy (&link->storage, body.data, body.size), body.size
      };
    }
  wo_bytes_free (&body);
}

/* Put BYTES at START in CONTENTS, which are zeros, and mark the blocks of
   CONTENTS that they change in IS_FILLED.  */

static void
fill_blocks (unsigned char *contents, bool *is_filled, uint32_t start,
             struct wo_reader bytes)
{
  for (uint32_t size; wo_remaining (&bytes); start += size, bytes.next += size)
    {
      size = MIN (wo_remaining (&bytes),
                  WO_SPARSE_BLOCK - start % WO_SPARSE_BLOCK);
      if (wo_are_zeros (bytes.next, size))
        continue;
      memcpy (contents + start, bytes.next, size);
      is_filled[start / WO_SPARSE_BLOCK] = true;
    }
}

/* Add WHOLE as a segment for each run of the blocks in IS_FILLED.  One value
   in a COMMON block then does not cost the size of the block.  */

static void
add_filled_blocks (struct wasm_module *module, struct wasm_data_segment whole,
                   const bool *is_filled)
{
  uint64_t size = whole.bytes.size;
  for (uint64_t start = 0, end; start < size; start = end + WO_SPARSE_BLOCK)
    {
      for (end = start; end < size && is_filled[end / WO_SPARSE_BLOCK];)
        end += WO_SPARSE_BLOCK;
      if (end == start)
        continue;
      struct wasm_data_segment piece
          = { WASM_ACTIVE,
              integer (whole.offset.bits[0] + start),
              { whole.bytes.data + start, MIN (end, size) - start },
              whole.name };
      WO_PUSH (module->data, piece);
      whole.name = name_of (NULL);
    }
}

/* Add the segment of SIZE bytes at ADDRESS, which holds CHUNKS.  *OFFSET is
   the length of those before it.  */

static void
add_segment (struct output *output, const char *name, uint32_t address,
             uint32_t size, struct chunks chunks, uint32_t *offset)
{
  struct link *link = output->link;
  struct wo_bytes bytes = { 0 };
  wo_put_i32 (&bytes, (int32_t) address);
  /* The flags, the address with its end, and the size.  */
  *offset += 1 + bytes.size + 1 + wo_uleb_size (size);
  unsigned char *contents = xcalloc (size, 1);
  bool *is_filled = XCNEWVEC (bool, size / WO_SPARSE_BLOCK + 1);
  FOR_EACH (chunk, chunks)
    {
      chunk->index = output->module.data.count;
      if (!chunk->is_live || chunk->host || chunk->is_zero)
        continue;
      bytes.size = 0;
      if (chunk->relocations.count)
        put_relocated (link, &bytes, chunk, true);
      fill_blocks (contents, is_filled, chunk->place - address,
                   bytes.size ? wo_read_bytes (&bytes) : chunk->bytes);
      if (link->options->keep_relocations)
        WO_PUSH (output->data,
                 ((struct placed){ chunk, *offset + chunk->place - address }));
    }
  *offset += size;
  wo_bytes_free (&bytes);
  struct wasm_data_segment segment
      = { link->shares_memory ? WASM_PASSIVE : WASM_ACTIVE,
          integer (address),
          { contents, size },
          name_of (keeps_names (link->options) ? name : NULL) };
  /* Only a memory that is the module's own surely starts as zeros.  */
  if (size <= WO_SPARSE_BLOCK || link->options->keep_relocations
      || link->options->memory_import || link->shares_memory)
    WO_PUSH (output->module.data, segment);
  else
    add_filled_blocks (&output->module, segment, is_filled);
  free (is_filled);
}

/* An object keeps its chunks apart, for the last link to collect.  In a
   module, zeros are left out unless symbols must lie in them.  */

static void
add_data (struct output *output)
{
  struct link *link = output->link;
  uint32_t offset = 0;
  if (link->options->relocatable)
    FOR_EACH (chunk, link->chunks[WO_ENTITY_DATA])
      {
        add_segment (output, NULL, 0, chunk->size,
                     (struct chunks){ &chunk, 1, 0 }, &offset);
        WO_PUSH (output->segments, chunk);
      }
  else
    for (enum section_class class = 0; class <= SECTION_ZEROS; class ++)
      FOR_EACH (section, link->sections)
        if (section->class == class
            && (link->options->keep_relocations || section->stored_size))
          {
            add_segment (output, section->name, section->address,
                         link->options->keep_relocations
                             ? section->size
                             : section->stored_size,
                         section->chunks, &offset);
            struct chunk *whole = allocate (link, sizeof *whole);
            *whole = (struct chunk){ .name = section->name,
                                     .alignment = section->alignment };
            WO_PUSH (output->segments, whole);
          }
  for (unsigned i = 0; i < output->data.count; i++)
    output->data.items[i].offset += wo_uleb_size (output->module.data.count);
}

void
add_custom_section (struct output *output, const char *name,
                    struct wo_bytes contents)
{
  struct wasm_custom_section section
      = { name_of (name), { contents.data, contents.size }, WO_SECTION_DATA };
  WO_PUSH (output->module.custom_sections, section);
}

/* Give SECTION's chunks their places, or if it holds strings its CONTENTS.  */

static void
lay_out_custom (struct link *link, struct section *section,
                struct wo_bytes *contents)
{
  if (!link->options->keep_relocations
      && matches (section->name, ".debug_str .debug_line_str"))
    {
      merge_debug_strings (link, section, contents);
      section->is_kept = contents->size;
      return;
    }
  FOR_EACH (chunk, section->chunks)
    if (chunk->is_live)
      {
        chunk->place = section->size;
        section->size += chunk->size;
        section->is_kept = true;
      }
}

static void
add_inputs_sections (struct output *output)
{
  struct link *link = output->link;
  struct wo_bytes *contents = XCNEWVEC (struct wo_bytes, link->sections.count);
  FOR_EACH (section, link->sections)
    if (section->class == SECTION_CUSTOM)
      lay_out_custom (link, section, &contents[section_index]);
  FOR_EACH (section, link->sections)
    if (section->is_kept)
      {
        FOR_EACH (chunk, section->chunks)
          if (chunk->is_live && !chunk->pieces.count)
            put_relocated (link, &contents[section_index], chunk, true);
        section->index = output->module.custom_sections.count;
        add_custom_section (output, section->name, contents[section_index]);
      }
  free (contents);
}

static void
add_types (const struct link *link, struct wasm_module *module)
{
  FOR_EACH (type, link->types)
    {
      struct wasm_signature signature = {
        .params = { type->parameters.next, wo_remaining (&type->parameters) },
        .results = { type->results.next, wo_remaining (&type->results) }
      };
      WO_PUSH (module->types, signature);
    }
}

void
encode_output (struct link *link)
{
  struct output output
      = { .link = link,
          .module
          = { .start = link->start ? link->start->index : WASM_NO_INDEX,
              .data_count = WASM_NO_INDEX } };
  struct wasm_module *module = &output.module;
  add_memory (link, module);
  for (int kind = 0; kind < WO_ENTITY_KINDS; kind++)
    if (kind != WO_ENTITY_DATA && kind != WO_ENTITY_SECTION)
      FOR_EACH (chunk, link->chunks[kind])
        add_entity (link, module, chunk);
  add_exports (link, module);
  add_elements (link, module);
  add_code (link, module);
  add_data (&output);
  if (link->shares_memory)
    module->data_count = module->data.count;
  add_inputs_sections (&output);
  add_types (link, module);
  if (link->options->keep_relocations)
    add_linking_sections (&output);
  if (keeps_names (link->options))
    add_custom_section (&output, "name", (struct wo_bytes){ 0 });
  add_descriptions (&output);
  wo_write_wasm (&link->output, module);

  if (link->options->relocatable)
    {
      struct wo_bytes uses = { 0 };
      wo_put_uleb (&uses, format_uses (link));
      wo_put_note (&link->output, WO_FORMATS_SECTION,
                   wo_seal_of (wo_read_bytes (&link->output)), &uses);
      wo_bytes_free (&uses);
    }
}
