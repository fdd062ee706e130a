/* Making every function pointer even.

   GCC folds the low bit of a function's address to zero, and no hook turns
   that off.  wasm-ld numbers functions 1, 2, 3, so we double each number and
   spread the table to match.  The odd values are then free to mark
   trampolines.  */

#include "tools/link-module.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

enum
{
  SEGMENT_NAMES_ITS_TABLE = 2
};

/* Writing each function twice keeps them all in one segment.  */
static void
spread_elements (struct module *module, struct section *section)
{
  struct wo_reader reader = read_at (section, 0);
  struct wo_bytes contents = { 0 };
  expect (wo_get_count (&reader) == 1, "function table");
  wo_put_uleb (&contents, 1);

  unsigned flags = wo_get_byte (&reader);
  expect (flags == 0 || flags == SEGMENT_NAMES_ITS_TABLE, "function table");
  wo_put_byte (&contents, flags);
  if (flags == SEGMENT_NAMES_ITS_TABLE)
    {
      module->function_table = wo_get_uleb (&reader);
      wo_put_uleb (&contents, module->function_table);
    }
  expect (get_constant (&reader) == TABLE_BASE, "base of the function table");
  put_constant (&contents, 2 * TABLE_BASE);
  if (flags == SEGMENT_NAMES_ITS_TABLE)
    wo_put_byte (&contents, wo_get_byte (&reader));

  size_t count = wo_get_count (&reader);
  wo_put_uleb (&contents, 2 * count);
  for (size_t i = 0; i < count; i++)
    {
      uint32_t function = wo_get_uleb (&reader);
      wo_put_uleb (&contents, function);
      wo_put_uleb (&contents, function);
    }
  replace_contents (section, contents, &reader);
}

static void
double_table_size (struct module *module)
{
  struct section *section = find_section (module, WO_SECTION_TABLE);
  expect (section && module->function_table >= module->imported_tables,
          "function table");
  struct wo_reader reader = read_at (section, 0);
  struct wo_bytes contents = { 0 };
  size_t count = wo_get_count (&reader);
  wo_put_uleb (&contents, count);
  for (size_t i = 0; i < count; i++)
    {
      int scale
          = module->imported_tables + i == module->function_table ? 2 : 1;
      wo_put_byte (&contents, wo_get_byte (&reader));
      unsigned flags = wo_get_byte (&reader);
      wo_put_byte (&contents, flags);
      wo_put_uleb (&contents, scale * wo_get_uleb (&reader));
      if (flags & LIMITS_HAVE_MAXIMUM)
        wo_put_uleb (&contents, scale * wo_get_uleb (&reader));
    }
  replace_contents (section, contents, &reader);
}

static void
double_fields (struct section *section)
{
  for (size_t i = 0; i < section->relocation_count; i++)
    {
      const struct relocation *relocation = &section->relocations[i];
      if (relocation->type == RELOCATION_TABLE_INDEX_SLEB
          || relocation->type == RELOCATION_TABLE_INDEX_I32)
        set_field (section, relocation, 2 * get_field (section, relocation));
      else if (relocation->type == RELOCATION_TABLE_INDEX_REL_SLEB)
        /* The code adds TABLE_BASE to this.  */
        set_field (section, relocation,
                   2 * get_field (section, relocation) + TABLE_BASE);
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
double_globals (struct module *module, struct section *section)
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
      put_constant (&contents,
                    get_constant (&reader) * (holds_function[i] ? 2 : 1));
    }
  replace_contents (section, contents, &reader);
  free (holds_function);
}

void
make_table_indexes_even (struct module *module)
{
  struct section *elements = find_section (module, WO_SECTION_ELEMENT);
  if (!elements)
    return;
  spread_elements (module, elements);
  double_table_size (module);

  for (size_t i = 0; i < module->section_count; i++)
    {
      struct section *section = &module->sections[i];
      if (section->id == WO_SECTION_GLOBAL)
        double_globals (module, section);
      else if (section->id != WO_SECTION_CUSTOM)
        double_fields (section);
    }
}
