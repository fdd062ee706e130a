/* Making every function pointer even.

   GCC folds the low bit of a function's address to zero, and no hook turns
   that off.  wasm-ld numbers functions 1, 2, 3, so we number them again and
   spread the table to match.  The odd values are then free to mark
   trampolines.  A function that asks for more alignment gets it too.  */

#include "tools/link-table.h"

#include "support/arguments.h"
#include "wasm/format/call-notes.h"

enum
{
  SEGMENT_NAMES_ITS_TABLE = 2,
  ELEMENTS_ARE_FUNCTIONS = 0
};

/* What each of wasm-ld's pointers becomes, null included.  */
struct renumbering
{
  uint32_t *pointers;
  size_t count;
};

static uint32_t *
read_alignments (const struct module *module, size_t function_count)
{
  uint32_t *alignments = XCNEWVEC (uint32_t, function_count);
  for (size_t i = 0; i < module->symbol_count; i++)
    {
      const struct symbol *symbol = &module->symbols[i];
      const char *number = after_prefix (symbol->name, WO_ALIGNED_PREFIX);
      if (number && symbol->is_function && symbol->index < function_count)
        alignments[symbol->index] = strtoul (number, NULL, 10);
    }
  return alignments;
}

struct entries
lay_out_entries (const struct table *table, const uint32_t *order)
{
  struct entries entries = { 0 };
  for (size_t i = 0; i < table->count; i++)
    {
      uint32_t alignment = table->alignments[order[i]];
      while (alignment && pointer_to_entry (entries.count) % alignment != 0)
        WO_PUSH (entries, order[i]);
      WO_PUSH (entries, order[i]);
    }
  return entries;
}

struct table
read_table (struct module *module, size_t function_count)
{
  struct table table = { 0 };
  const struct section *section = find_section (module, WO_SECTION_ELEMENT);
  if (!section)
    return table;
  struct wo_reader reader = read_at (section, 0);
  expect (wo_get_count (&reader) == 1, "function table");
  unsigned flags = wo_get_byte (&reader);
  expect (flags == 0 || flags == SEGMENT_NAMES_ITS_TABLE, "function table");
  if (flags == SEGMENT_NAMES_ITS_TABLE)
    table.number = wo_get_uleb (&reader);
  expect (get_constant (&reader) == TABLE_BASE, "base of the function table");
  if (flags == SEGMENT_NAMES_ITS_TABLE)
    wo_get_byte (&reader);

  table.count = wo_get_count (&reader);
  table.slots = XNEWVEC (uint32_t, table.count);
  for (size_t i = 0; i < table.count; i++)
    {
      table.slots[i] = wo_get_uleb (&reader);
      expect (table.slots[i] < function_count, "function table");
    }
  expect (!reader.failed, "function table");
  table.alignments = read_alignments (module, function_count);
  table.entries = lay_out_entries (&table, table.slots);
  return table;
}

/* Writing each function twice keeps them all in one segment.  */
static void
write_elements (const struct table *table, struct section *section)
{
  struct wo_bytes *contents = &section->contents;
  contents->size = 0;
  wo_put_uleb (contents, 1);
  wo_put_byte (contents, table->number ? SEGMENT_NAMES_ITS_TABLE : 0);
  if (table->number)
    wo_put_uleb (contents, table->number);
  put_constant (contents, pointer_to_entry (0));
  if (table->number)
    wo_put_byte (contents, ELEMENTS_ARE_FUNCTIONS);
  wo_put_uleb (contents, 2 * table->entries.count);
  for (unsigned i = 0; i < 2 * table->entries.count; i++)
    wo_put_uleb (contents, table->entries.items[i / 2]);
}

static void
enlarge_table (struct module *module, const struct table *table)
{
  uint32_t number = table->number;
  struct section *section = find_section (module, WO_SECTION_TABLE);
  expect (section && number >= module->imported_tables, "function table");
  struct wo_reader reader = read_at (section, 0);
  struct wo_bytes contents = { 0 };
  size_t count = wo_get_count (&reader);
  wo_put_uleb (&contents, count);
  for (size_t i = 0; i < count; i++)
    {
      bool is_ours = module->imported_tables + i == number;
      uint32_t scale = is_ours ? 2 : 1;
      uint32_t repeats = is_ours ? table->entries.count - table->count : 0;
      wo_put_byte (&contents, wo_get_byte (&reader));
      unsigned flags = wo_get_byte (&reader);
      wo_put_byte (&contents, flags);
      wo_put_uleb (&contents, scale * (wo_get_uleb (&reader) + repeats));
      if (flags & LIMITS_HAVE_MAXIMUM)
        wo_put_uleb (&contents, scale * (wo_get_uleb (&reader) + repeats));
    }
  replace_contents (section, contents, &reader);
}

static uint32_t
renumber (struct renumbering map, uint32_t pointer)
{
  expect (pointer < map.count, "address of a function");
  return map.pointers[pointer];
}

static void
renumber_fields (struct section *section, struct renumbering map)
{
  for (size_t i = 0; i < section->relocation_count; i++)
    {
      const struct relocation *relocation = &section->relocations[i];
      if (is_function_pointer (relocation))
        set_field (section, relocation,
                   renumber (map, get_field (section, relocation)));
      else if (relocation->type == RELOCATION_TABLE_INDEX_REL_SLEB)
        /* The code adds TABLE_BASE to this.  */
        set_field (section, relocation,
                   renumber (map, get_field (section, relocation) + TABLE_BASE)
                       - TABLE_BASE);
    }
}

/* Position-independent code, as clang makes under -fPIC, reads a function's
   address from a global that the linker makes for it.  Return which of the
   COUNT globals are those, or null if none is.  */
static bool *
find_function_globals (struct module *module, size_t count)
{
  const struct section *code = find_section (module, WO_SECTION_CODE);
  bool *found = NULL;
  for (size_t i = 0; code && i < code->relocation_count; i++)
    {
      const struct relocation *relocation = &code->relocations[i];
      if (relocation->type != RELOCATION_GLOBAL_INDEX_LEB)
        continue;
      expect (relocation->symbol < module->symbol_count, "relocations");
      if (!module->symbols[relocation->symbol].is_function)
        continue;
      size_t global = get_field (code, relocation) - module->imported_globals;
      expect (global < count, "address of a function");
      if (!found)
        found = XCNEWVEC (bool, count);
      found[global] = true;
    }
  return found;
}

static void
renumber_globals (struct module *module, struct section *section,
                  struct renumbering map)
{
  struct wo_reader reader = read_at (section, 0);
  size_t count = wo_get_count (&reader);
  bool *holds_function = find_function_globals (module, count);
  if (!holds_function)
    return;

  struct wo_bytes contents = { 0 };
  wo_put_uleb (&contents, count);
  for (size_t i = 0; i < count; i++)
    {
      struct wo_reader type = wo_get_bytes (&reader, 2);
      wo_put_rest (&contents, &type);
      uint32_t value = get_constant (&reader);
      put_constant (&contents,
                    holds_function[i] ? renumber (map, value) : value);
    }
  replace_contents (section, contents, &reader);
  free (holds_function);
}

void
write_table (struct module *module, const struct table *table,
             size_t function_count)
{
  struct section *elements = find_section (module, WO_SECTION_ELEMENT);
  if (!elements)
    return;
  write_elements (table, elements);
  enlarge_table (module, table);

  uint32_t *pointer_to = XCNEWVEC (uint32_t, function_count);
  for (size_t i = 0; i < table->entries.count; i++)
    pointer_to[table->entries.items[i]] = pointer_to_entry (i);
  struct renumbering map = { .count = TABLE_BASE + table->count };
  map.pointers = XCNEWVEC (uint32_t, map.count);
  for (size_t i = 0; i < table->count; i++)
    map.pointers[TABLE_BASE + i] = pointer_to[table->slots[i]];

  for (size_t i = 0; i < module->section_count; i++)
    {
      struct section *section = &module->sections[i];
      if (section->id == WO_SECTION_GLOBAL)
        renumber_globals (module, section, map);
      else if (section->id != WO_SECTION_CUSTOM)
        renumber_fields (section, map);
    }
  free (map.pointers);
  free (pointer_to);
}
