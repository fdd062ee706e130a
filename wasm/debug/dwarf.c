/* Starting and finishing an object's DWARF.  */

#include "wasm/debug/dwarf-parts.h"

struct wo_dwarf *
wo_new_dwarf (struct wo_object *object, unsigned version, const char *file,
              const char *folder)
{
  struct wo_dwarf *dwarf = XCNEW (struct wo_dwarf);
  obstack_init (&dwarf->storage);
  dwarf->object = object;
  dwarf->version = version;
  dwarf->folder = obstack_copy0 (&dwarf->storage, folder, strlen (folder));
  dwarf->info = wo_new_section (object, ".debug_info");
  dwarf->abbrev = wo_new_section (object, ".debug_abbrev");
  dwarf->str = wo_new_section (object, ".debug_str");
  dwarf->line = wo_new_section (object, ".debug_line");

  dwarf->unit = wo_new_entry (dwarf, DW_TAG_compile_unit);
  wo_set_text (dwarf->unit, DW_AT_name, file);
  wo_set_text (dwarf->unit, DW_AT_comp_dir, folder);
  wo_set_offset (dwarf->unit, DW_AT_stmt_list, dwarf->line, 0);
  wo_file_number (dwarf, file);
  return dwarf;
}

struct wo_entry *
wo_unit_entry (struct wo_dwarf *dwarf)
{
  return dwarf->unit;
}

/* The linker would take a weak name for the definition that wins, whose code
   may be other than ours.  */

static struct wo_symbol *
own_body (struct wo_module *module, struct wo_symbol *function)
{
  if (function->binding != WO_BIND_WEAK && !function->comdat)
    return function;
  char *name = xasprintf (".Lbody.%u", function->id);
  struct wo_symbol *alias
      = wo_intern_symbol (module, name, WO_SYMBOL_FUNCTION);
  free (name);
  alias->defined = true;
  alias->binding = WO_BIND_LOCAL;
  alias->alias_of = function;
  return alias;
}

void
wo_finish_dwarf (struct wo_dwarf *dwarf)
{
  wo_finish_lists (dwarf);
  wo_write_lines (dwarf, dwarf->line);
  wo_write_entries (dwarf);

  struct wo_section *sections[]
      = { dwarf->info, dwarf->line, dwarf->ranges, dwarf->locations };
  for (size_t i = 0; i < ARRAY_SIZE (sections); i++)
    for (unsigned k = 0; sections[i] && k < sections[i]->relocations.count;
         k++)
      {
        struct wo_relocation *field = &sections[i]->relocations.items[k];
        if (field->type == RELOCATE_FUNCTION_OFFSET)
          field->symbol = own_body (dwarf->object->module, field->symbol);
      }

  htab_delete (dwarf->file_numbers);
  htab_delete (dwarf->strings);
  htab_delete (dwarf->abbreviations);
  WO_FREE (dwarf->files);
  WO_FREE (dwarf->functions);
  obstack_free (&dwarf->storage, NULL);
  free (dwarf);
}
