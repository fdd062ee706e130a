/* Reading, editing and encoding the sections of a linked module.  */

#include "tools/link-module.h"

#include "support/arguments.h"
#include "support/tool.h"

enum encoding
{
  ENCODING_UNKNOWN,
  ENCODING_ULEB,
  ENCODING_SLEB,
  ENCODING_I32
};

static const struct
{
  enum encoding encoding;
  bool has_addend;
} relocation_types[RELOCATION_GONE + 1] = {
  [RELOCATION_FUNCTION_INDEX_LEB] = { ENCODING_ULEB, false },
  [RELOCATION_TABLE_INDEX_SLEB] = { ENCODING_SLEB, false },
  [RELOCATION_TABLE_INDEX_I32] = { ENCODING_I32, false },
  [RELOCATION_MEMORY_ADDR_LEB] = { ENCODING_ULEB, true },
  [RELOCATION_MEMORY_ADDR_SLEB] = { ENCODING_SLEB, true },
  [RELOCATION_MEMORY_ADDR_I32] = { ENCODING_I32, true },
  [RELOCATION_TYPE_INDEX_LEB] = { ENCODING_ULEB, false },
  [RELOCATION_GLOBAL_INDEX_LEB] = { ENCODING_ULEB, false },
  [RELOCATION_FUNCTION_OFFSET_I32] = { ENCODING_I32, true },
  [RELOCATION_SECTION_OFFSET_I32] = { ENCODING_I32, true },
  [RELOCATION_TAG_INDEX_LEB] = { ENCODING_ULEB, false },
  [RELOCATION_MEMORY_ADDR_REL_SLEB] = { ENCODING_SLEB, true },
  [RELOCATION_TABLE_INDEX_REL_SLEB] = { ENCODING_SLEB, false },
  [RELOCATION_GLOBAL_INDEX_I32] = { ENCODING_I32, false },
  [RELOCATION_TABLE_NUMBER_LEB] = { ENCODING_ULEB, false },
  [RELOCATION_MEMORY_ADDR_TLS_SLEB] = { ENCODING_SLEB, true },
  [RELOCATION_MEMORY_ADDR_LOCREL_I32] = { ENCODING_I32, true },
  [RELOCATION_FUNCTION_INDEX_I32] = { ENCODING_I32, false },
};

void
unexpected (const char *part)
{
  fatal ("cannot understand the %s in wasm-ld's output", part);
}

char *
get_name (struct wo_reader *reader)
{
  struct wo_reader name = wo_get_sized (reader);
  return xmemdup (name.next, wo_remaining (&name), wo_remaining (&name) + 1);
}

bool
same_bytes (struct wo_reader a, struct wo_reader b)
{
  size_t size = wo_remaining (&a);
  return size == wo_remaining (&b)
         && (size == 0 || memcmp (a.next, b.next, size) == 0);
}

void
put_vector (struct wo_bytes *bytes, unsigned id, unsigned count,
            struct wo_bytes *entries)
{
  struct wo_bytes payload = { 0 };
  wo_put_uleb (&payload, count);
  wo_put_bytes (&payload, entries->data, entries->size);
  wo_put_section (bytes, id, &payload);
  wo_bytes_free (&payload);
  wo_bytes_free (entries);
}

static void
read_sections (struct module *module, const struct wo_bytes *file)
{
  struct wo_reader reader = wo_read_bytes (file), payload;
  expect (wo_get_header (&reader), "header");
  for (unsigned id; wo_get_section (&reader, &id, &payload);)
    {
      struct section section = { .id = id };
      section.name
          = id == WO_SECTION_CUSTOM ? get_name (&payload) : xstrdup ("");
      wo_put_rest (&section.contents, &payload);
      module->sections = XRESIZEVEC (struct section, module->sections,
                                     module->section_count + 1);
      module->sections[module->section_count++] = section;
    }
  expect (!reader.failed, "sections");
}

static void
skip_limits (struct wo_reader *reader)
{
  unsigned flags = wo_get_byte (reader);
  wo_get_uleb (reader);
  if (flags & LIMITS_HAVE_MAXIMUM)
    wo_get_uleb (reader);
}

struct import
get_import (struct wo_reader *reader)
{
  struct import import = { .module = wo_get_sized (reader) };
  import.name = wo_get_sized (reader);
  import.kind = wo_get_byte (reader);
  switch (import.kind)
    {
    case IMPORT_FUNCTION:
      import.type = wo_get_uleb (reader);
      break;
    case IMPORT_TABLE:
      wo_get_byte (reader);
      skip_limits (reader);
      break;
    case IMPORT_MEMORY:
      skip_limits (reader);
      break;
    case IMPORT_GLOBAL:
      wo_get_bytes (reader, 2);
      break;
    case IMPORT_TAG:
      wo_get_byte (reader);
      wo_get_uleb (reader);
      break;
    default:
      reader->failed = true;
    }
  return import;
}

static void
count_imports (struct module *module, const struct section *imports)
{
  struct wo_reader reader = read_at (imports, 0);
  size_t left = wo_get_count (&reader);
  module->imported_types = XNEWVEC (uint32_t, left);
  for (; left > 0; left--)
    {
      struct import import = get_import (&reader);
      if (import.kind == IMPORT_FUNCTION)
        module->imported_types[module->imported_functions++] = import.type;
      module->imported_tables += import.kind == IMPORT_TABLE;
      module->imported_globals += import.kind == IMPORT_GLOBAL;
    }
  expect (!reader.failed, "imports");
}

static struct symbol
get_symbol (struct wo_reader *reader)
{
  unsigned kind = wo_get_byte (reader);
  uint32_t flags = wo_get_uleb (reader);
  bool is_defined = !(flags & SYMBOL_IS_UNDEFINED);
  bool has_name = kind == SYMBOL_DATA
                  || (kind != SYMBOL_SECTION
                      && (is_defined || (flags & SYMBOL_HAS_OWN_NAME)));

  uint32_t index = kind != SYMBOL_DATA ? wo_get_uleb (reader) : 0;
  char *name = has_name ? get_name (reader) : xstrdup ("");
  struct symbol symbol
      = { name, kind == SYMBOL_FUNCTION, flags & SYMBOL_IS_LOCAL, index, 0 };
  if (kind == SYMBOL_DATA && is_defined)
    {
      symbol.segment = wo_get_uleb (reader);
      wo_get_uleb (reader); /* Offset.  */
      wo_get_uleb (reader); /* Size.  */
    }
  return symbol;
}

static void
read_symbols (struct module *module, const struct section *linking)
{
  struct wo_reader reader = read_at (linking, 0), payload;
  wo_get_uleb (&reader);
  for (unsigned id; wo_get_section (&reader, &id, &payload);)
    if (id == SUBSECTION_SYMBOLS)
      {
        module->symbol_count = wo_get_count (&payload);
        module->symbols = XNEWVEC (struct symbol, module->symbol_count);
        for (size_t i = 0; i < module->symbol_count; i++)
          module->symbols[i] = get_symbol (&payload);
        expect (!payload.failed, "symbols");
      }
}

static struct relocation
get_relocation (struct wo_reader *reader)
{
  struct relocation relocation = { .type = wo_get_byte (reader) };
  expect (relocation_types[relocation.type].encoding != ENCODING_UNKNOWN,
          "type of a relocation");
  relocation.offset = wo_get_uleb (reader);
  relocation.symbol = wo_get_uleb (reader);
  if (relocation_types[relocation.type].has_addend)
    wo_get_sleb (reader);
  return relocation;
}

static void
read_relocations (struct module *module, const struct section *section)
{
  struct wo_reader reader = read_at (section, 0);
  size_t index = wo_get_uleb (&reader);
  expect (index < module->section_count, "relocations");

  struct section *target = &module->sections[index];
  size_t limit = wo_get_uleb (&reader);
  target->relocations = XCNEWVEC (struct relocation, limit);
  /* Version 22 counts the null addresses of missing weak functions, but does
     not list them.  */
  while (target->relocation_count < limit && wo_remaining (&reader) != 0)
    target->relocations[target->relocation_count++] = get_relocation (&reader);
  expect (!reader.failed, "relocations");

  bool is_program = target->id != WO_SECTION_CUSTOM;
  module->has_null_function |= is_program && target->relocation_count < limit;
  for (size_t i = 0; i < target->relocation_count; i++)
    module->has_null_function
        |= is_function_pointer (&target->relocations[i])
           && target->relocations[i].symbol >= module->symbol_count;
}

struct module
read_module (const struct wo_bytes *file)
{
  struct module module = { 0 };
  read_sections (&module, file);
  for (size_t i = 0; i < module.section_count; i++)
    {
      const struct section *section = &module.sections[i];
      if (section->id == WO_SECTION_IMPORT)
        count_imports (&module, section);
      else if (matches (section->name, "linking"))
        read_symbols (&module, section);
      else if (matches (section->name, "reloc.*"))
        read_relocations (&module, section);
    }
  return module;
}

void
drop_orphan_relocations (struct module *module)
{
  for (size_t i = 0; i < module->section_count; i++)
    {
      struct section *section = &module->sections[i];
      if (!matches (section->name, "reloc..debug_*"))
        continue;
      struct wo_reader reader = read_at (section, 0);
      struct wo_bytes contents = { 0 }, kept = { 0 };
      size_t count = 0;
      wo_put_uleb (&contents, wo_get_uleb (&reader));
      wo_get_uleb (&reader);
      while (wo_remaining (&reader))
        {
          const unsigned char *start = reader.next;
          if (get_relocation (&reader).symbol >= module->symbol_count)
            continue;
          wo_put_bytes (&kept, start, reader.next - start);
          count++;
        }
      wo_put_uleb (&contents, count);
      wo_put_bytes (&contents, kept.data, kept.size);
      wo_bytes_free (&kept);
      replace_contents (section, contents, &reader);
    }
}

struct wo_bytes
encode_module (const struct module *module)
{
  struct wo_bytes file = { 0 };
  wo_put_bytes (&file, WO_WASM_HEADER, WO_WASM_HEADER_SIZE);
  for (size_t i = 0; i < module->section_count; i++)
    {
      const struct section *section = &module->sections[i];
      if (section->dropped)
        continue;
      struct wo_bytes payload = { 0 };
      if (section->id == WO_SECTION_CUSTOM)
        wo_put_name (&payload, section->name);
      wo_put_bytes (&payload, section->contents.data, section->contents.size);
      wo_put_section (&file, section->id, &payload);
      wo_bytes_free (&payload);
    }
  return file;
}

struct section *
find_section (struct module *module, enum wo_section_id id)
{
  for (size_t i = 0; i < module->section_count; i++)
    if (module->sections[i].id == id)
      return &module->sections[i];
  return NULL;
}

struct section *
find_custom_section (struct module *module, const char *name)
{
  for (size_t i = 0; i < module->section_count; i++)
    if (strcmp (module->sections[i].name, name) == 0)
      return &module->sections[i];
  return NULL;
}

static hashval_t
hash_symbol (const void *symbol)
{
  return htab_hash_string (((const struct symbol *) symbol)->name);
}

static int
symbols_equal (const void *first, const void *second)
{
  const struct symbol *a = first, *b = second;
  return strcmp (a->name, b->name) == 0;
}

const struct symbol *
find_function (struct module *module, const char *name)
{
  if (!module->functions_by_name)
    {
      module->functions_by_name = htab_create (
          2 * module->symbol_count, hash_symbol, symbols_equal, NULL);
      for (size_t i = 0; i < module->symbol_count; i++)
        if (module->symbols[i].is_function && !module->symbols[i].is_local)
          *htab_find_slot (module->functions_by_name, &module->symbols[i],
                           INSERT)
              = &module->symbols[i];
    }
  return htab_find (module->functions_by_name,
                    &(struct symbol){ .name = (char *) name });
}

void
replace_contents (struct section *section, struct wo_bytes contents,
                  const struct wo_reader *reader)
{
  expect (!reader->failed && wo_remaining (reader) == 0,
          "contents of a section");
  wo_bytes_free (&section->contents);
  section->contents = contents;
}

int32_t
get_constant (struct wo_reader *reader)
{
  unsigned opcode = wo_get_byte (reader);
  int32_t value = wo_get_sleb (reader);
  expect (opcode == CODE_I32_CONST && wo_get_byte (reader) == CODE_END,
          "initialisers");
  return value;
}

void
put_constant (struct wo_bytes *bytes, int32_t value)
{
  wo_put_byte (bytes, CODE_I32_CONST);
  wo_put_sleb (bytes, value);
  wo_put_byte (bytes, CODE_END);
}

struct wo_reader
read_at (const struct section *section, size_t offset)
{
  struct wo_reader reader = wo_read_bytes (&section->contents);
  wo_get_bytes (&reader, offset);
  return reader;
}

uint32_t
get_field (const struct section *section, const struct relocation *relocation)
{
  struct wo_reader reader = read_at (section, relocation->offset);
  uint32_t value;
  if (relocation_types[relocation->type].encoding == ENCODING_I32)
    value = wo_get_u32 (&reader);
  else
    {
      /* In the low 32 bits of a padded LEB, the sign makes no difference.  */
      reader = wo_get_bytes (&reader, WO_PADDED_LEB_SIZE);
      value = wo_get_uleb (&reader);
      reader.failed |= wo_remaining (&reader) != 0;
    }
  expect (!reader.failed, "place of a relocation");
  return value;
}

void
set_field (struct section *section, const struct relocation *relocation,
           uint32_t value)
{
  struct wo_bytes field = { 0 };
  if (relocation_types[relocation->type].encoding == ENCODING_I32)
    wo_put_u32 (&field, value);
  else if (is_signed_field (relocation))
    wo_put_padded_sleb (&field, value);
  else
    wo_put_padded_uleb (&field, value);
  expect (relocation->offset + field.size <= section->contents.size,
          "place of a relocation");
  memcpy (section->contents.data + relocation->offset, field.data, field.size);
  wo_bytes_free (&field);
}

bool
is_signed_field (const struct relocation *relocation)
{
  return relocation_types[relocation->type].encoding == ENCODING_SLEB;
}

bool
is_indirect_call (const struct section *code,
                  const struct relocation *relocation)
{
  if (relocation->type != RELOCATION_TYPE_INDEX_LEB)
    return false;
  struct wo_reader reader = read_at (code, relocation->offset - 1);
  unsigned opcode = wo_get_byte (&reader);
  return opcode == CODE_CALL_INDIRECT || opcode == CODE_RETURN_CALL_INDIRECT;
}
