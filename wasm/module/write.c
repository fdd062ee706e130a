/* Writing a decoded module in the binary format.  */

#include "wasm/module/read.h"

static void
put_span (struct wo_bytes *out, const void *data, uint32_t size)
{
  wo_put_uleb (out, size);
  wo_put_bytes (out, data, size);
}

static void
put_name (struct wo_bytes *out, struct wasm_name name)
{
  put_span (out, name.text, name.size);
}

static void
put_limits (struct wo_bytes *out, struct wasm_limits limits)
{
  wo_put_byte (out, (limits.has_maximum ? WASM_HAS_MAXIMUM : 0)
                        | (limits.is_shared ? WASM_IS_SHARED : 0));
  wo_put_uleb (out, limits.minimum);
  if (limits.has_maximum)
    wo_put_uleb (out, limits.maximum);
}

static void
put_constant (struct wo_bytes *out, const struct wasm_constant *constant)
{
  struct wasm_decoded instruction
      = { constant->op, .index = constant->index, .type = constant->index,
          .bits = { constant->bits[0], constant->bits[1] } };
  wo_put_decoded (out, &instruction);
  wo_put_op (out, WASM_END, 0);
}

/* What an import and a definition both say.  */

static void
put_description (struct wo_bytes *out, const struct wasm_module *module,
                 enum wasm_kind kind, uint32_t index)
{
  switch (kind)
    {
    case WASM_KIND_FUNCTION:
      wo_put_uleb (out, module->functions.items[index].type);
      break;
    case WASM_KIND_TABLE:
      wo_put_byte (out, module->tables.items[index].type);
      put_limits (out, module->tables.items[index].limits);
      break;
    case WASM_KIND_MEMORY:
      put_limits (out, module->memories.items[index].limits);
      break;
    case WASM_KIND_GLOBAL:
      wo_put_byte (out, module->globals.items[index].type);
      wo_put_byte (out, module->globals.items[index].is_mutable);
      break;
    default:
      wo_put_byte (out, 0);
      wo_put_uleb (out, module->tags.items[index].type);
    }
}

static uint32_t
put_definitions (struct wo_bytes *out, const struct wasm_module *module,
                 enum wasm_kind kind)
{
  for (uint32_t i = module->imported[kind]; i < wo_count_of (module, kind);
       i++)
    {
      put_description (out, module, kind, i);
      if (kind == WASM_KIND_GLOBAL)
        put_constant (out, &module->globals.items[i].value);
    }
  return wo_count_of (module, kind) - module->imported[kind];
}

static void
put_type (struct wo_bytes *out, const struct wasm_signature *type)
{
  wo_put_byte (out, WASM_FUNCTION_FORM);
  put_span (out, type->params.items, type->params.count);
  put_span (out, type->results.items, type->results.count);
}

static void
put_import (struct wo_bytes *out, const struct wasm_module *module,
            const struct wasm_import *import)
{
  put_name (out, import->module);
  put_name (out, import->name);
  wo_put_byte (out, import->kind);
  put_description (out, module, import->kind, import->index);
}

static void
put_export (struct wo_bytes *out, const struct wasm_export *export)
{
  put_name (out, export->name);
  wo_put_byte (out, export->kind);
  wo_put_uleb (out, export->index);
}

static void
put_elements (struct wo_bytes *out, const struct wasm_element_segment *segment)
{
  bool is_active = segment->mode == WASM_ACTIVE;
  bool are_expressions = segment->type != WASM_TYPE_FUNCREF;
  bool is_explicit = is_active ? segment->table != 0 || are_expressions
                               : segment->mode == WASM_DECLARATIVE;
  for (uint32_t i = 0; i < segment->count; i++)
    are_expressions |= segment->items[i].op != WASM_REF_FUNC;

  wo_put_byte (out, (is_active ? 0 : WASM_SEGMENT_NOT_ACTIVE)
                        | (is_explicit ? WASM_SEGMENT_EXPLICIT : 0)
                        | (are_expressions ? WASM_SEGMENT_OF_EXPRESSIONS : 0));
  if (is_active && is_explicit)
    wo_put_uleb (out, segment->table);
  if (is_active)
    put_constant (out, &segment->offset);
  if (!is_active || is_explicit)
    wo_put_byte (out, are_expressions ? segment->type : 0);
  wo_put_uleb (out, segment->count);
  for (uint32_t i = 0; i < segment->count; i++)
    if (are_expressions)
      put_constant (out, &segment->items[i]);
    else
      wo_put_uleb (out, segment->items[i].index);
}

static void
put_data (struct wo_bytes *out, const struct wasm_data_segment *segment)
{
  wo_put_byte (out,
               segment->mode == WASM_ACTIVE ? 0 : WASM_SEGMENT_NOT_ACTIVE);
  if (segment->mode == WASM_ACTIVE)
    put_constant (out, &segment->offset);
  put_span (out, segment->bytes.data, segment->bytes.size);
}

/* Append the entries of the section ID, which is a vector, and return how many
   there are.  */

static uint32_t
put_entries (struct wo_bytes *out, const struct wasm_module *module,
             enum wo_section_id id)
{
  uint32_t count = 0;
  switch (id)
    {
    case WO_SECTION_TYPE:
      for (; count < module->types.count; count++)
        put_type (out, &module->types.items[count]);
      return count;
    case WO_SECTION_IMPORT:
      for (; count < module->imports.count; count++)
        put_import (out, module, &module->imports.items[count]);
      return count;
    case WO_SECTION_FUNCTION:
      return put_definitions (out, module, WASM_KIND_FUNCTION);
    case WO_SECTION_TABLE:
      return put_definitions (out, module, WASM_KIND_TABLE);
    case WO_SECTION_MEMORY:
      return put_definitions (out, module, WASM_KIND_MEMORY);
    case WO_SECTION_TAG:
      return put_definitions (out, module, WASM_KIND_TAG);
    case WO_SECTION_GLOBAL:
      return put_definitions (out, module, WASM_KIND_GLOBAL);
    case WO_SECTION_EXPORT:
      for (; count < module->exports.count; count++)
        put_export (out, &module->exports.items[count]);
      return count;
    case WO_SECTION_ELEMENT:
      for (; count < module->elements.count; count++)
        put_elements (out, &module->elements.items[count]);
      return count;
    case WO_SECTION_CODE:
      WO_FOR_BODIES (i, module)
        put_span (out, module->functions.items[i].body.data,
                  module->functions.items[i].body.size);
      return module->functions.count - module->imported[WASM_KIND_FUNCTION];
    case WO_SECTION_DATA:
      for (; count < module->data.count; count++)
        put_data (out, &module->data.items[count]);
      return count;
    default:
      abort ();
    }
}

/* Append a section or subsection that holds NUMBER and then REST, which is
   freed.  */

static void
put_numbered (struct wo_bytes *out, unsigned id, uint32_t number,
              struct wo_bytes *rest)
{
  wo_put_byte (out, id);
  wo_put_uleb (out, wo_uleb_size (number) + rest->size);
  wo_put_uleb (out, number);
  wo_put_bytes (out, rest->data, rest->size);
  wo_bytes_free (rest);
}

static void
put_section (struct wo_bytes *out, const struct wasm_module *module,
             enum wo_section_id id)
{
  struct wo_bytes entries = { 0 };
  if (id == WO_SECTION_START || id == WO_SECTION_DATA_COUNT)
    {
      uint32_t number
          = id == WO_SECTION_START ? module->start : module->data_count;
      if (number != WASM_NO_INDEX)
        put_numbered (out, id, number, &entries);
      return;
    }
  uint32_t count = put_entries (&entries, module, id);
  if (count)
    put_numbered (out, id, count, &entries);
}

static void
put_name_map (struct wo_bytes *out, const struct wasm_module *module,
              enum wasm_name_subsection id)
{
  struct wo_bytes entries = { 0 };
  uint32_t count = 0;
  const struct wasm_name *name;
  for (uint32_t i = 0; (name = wo_name_slot (module, id, i)); i++)
    if (name->text)
      {
        wo_put_uleb (&entries, i);
        put_name (&entries, *name);
        count++;
      }
  for (uint32_t i = 0; id == WASM_NAMES_LOCALS && i < module->functions.count;
       i++)
    {
      struct wasm_span map = module->functions.items[i].local_names;
      if (!map.size)
        continue;
      wo_put_uleb (&entries, i);
      wo_put_bytes (&entries, map.data, map.size);
      count++;
    }
  if (count)
    put_numbered (out, id, count, &entries);
}

static void
put_names (struct wo_bytes *out, const struct wasm_module *module)
{
  if (module->name.text)
    {
      struct wo_bytes text = { 0 };
      wo_put_bytes (&text, module->name.text, module->name.size);
      put_numbered (out, WASM_NAMES_MODULE, module->name.size, &text);
    }
  for (unsigned id = WASM_NAMES_FUNCTIONS; id < WASM_NAMES_COUNT; id++)
    put_name_map (out, module, id);
}

/* Append the custom sections that follow the section AFTER.  *NAMES, unless it
   is empty, takes the place of the first name section, and is then freed.  */

static void
put_custom_sections (struct wo_bytes *out, const struct wasm_module *module,
                     enum wo_section_id after, struct wo_bytes *names)
{
  for (unsigned i = 0; i < module->custom_sections.count; i++)
    {
      const struct wasm_custom_section *custom
          = &module->custom_sections.items[i];
      bool is_names = wo_name_is (custom->name, "name");
      if (custom->after != after || (is_names && !names->size))
        continue;
      struct wo_bytes rest = { 0 };
      wo_put_bytes (&rest, custom->name.text, custom->name.size);
      if (is_names)
        {
          wo_put_bytes (&rest, names->data, names->size);
          wo_bytes_free (names);
        }
      else
        wo_put_bytes (&rest, custom->contents.data, custom->contents.size);
      put_numbered (out, WO_SECTION_CUSTOM, custom->name.size, &rest);
    }
}

void
wo_write_wasm (struct wo_bytes *out, const struct wasm_module *module)
{
  static const enum wo_section_id order[]
      = { WO_SECTION_TYPE,    WO_SECTION_IMPORT,     WO_SECTION_FUNCTION,
          WO_SECTION_TABLE,   WO_SECTION_MEMORY,     WO_SECTION_TAG,
          WO_SECTION_GLOBAL,  WO_SECTION_EXPORT,     WO_SECTION_START,
          WO_SECTION_ELEMENT, WO_SECTION_DATA_COUNT, WO_SECTION_CODE,
          WO_SECTION_DATA };
  struct wo_bytes names = { 0 };
  put_names (&names, module);
  wo_put_bytes (out, WO_WASM_HEADER, WO_WASM_HEADER_SIZE);
  put_custom_sections (out, module, WO_SECTION_CUSTOM, &names);
  for (size_t i = 0; i < ARRAY_SIZE (order); i++)
    {
      put_section (out, module, order[i]);
      put_custom_sections (out, module, order[i], &names);
    }
  wo_bytes_free (&names);
}

uint32_t
wo_count_standard_sections (const struct wasm_module *module)
{
  uint32_t count = !!module->types.count + !!module->imports.count
                   + !!module->exports.count + !!module->elements.count
                   + !!module->data.count + (module->start != WASM_NO_INDEX);
  for (enum wasm_kind kind = 0; kind < WASM_KIND_COUNT; kind++)
    if (wo_count_of (module, kind) > module->imported[kind])
      count += kind == WASM_KIND_FUNCTION ? 2 : 1;
  return count;
}
