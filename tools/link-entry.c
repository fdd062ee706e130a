/* Giving an exception that nothing catches somewhere to land.

   The entry that wasm-ld exports runs the static initialisers, main and the
   exit handlers.  runtime/c++/uncaught.cc has a function that calls a
   placeholder and terminates if that throws.  It survives garbage collection
   only in programs that can throw.  We put the entry in the placeholder's
   stead, and export the guard.  */

#include "tools/link-module.h"

#define GUARD "__wasmopt_guarded_entry"
#define PLACEHOLDER "__wasmopt_unguarded_entry"

/* Export GUARD as the entry, and return the function that was; or GUARD if
   there is no entry.  */
static uint32_t
replace_entry (struct section *exports, uint32_t guard)
{
  struct wo_reader reader = read_at (exports, 0);
  struct wo_bytes contents = { 0 };
  uint32_t entry = guard;
  size_t count = wo_get_count (&reader);
  wo_put_uleb (&contents, count);
  for (size_t i = 0; i < count; i++)
    {
      struct wo_reader name = wo_get_sized (&reader);
      unsigned kind = wo_get_byte (&reader);
      uint32_t index = wo_get_uleb (&reader);
      if (kind == IMPORT_FUNCTION && entry == guard
          && (wo_reader_equals (&name, "_start")
              || wo_reader_equals (&name, "_initialize")))
        {
          entry = index;
          index = guard;
        }
      wo_put_uleb (&contents, wo_remaining (&name));
      wo_put_rest (&contents, &name);
      wo_put_byte (&contents, kind);
      wo_put_uleb (&contents, index);
    }
  replace_contents (exports, contents, &reader);
  return entry;
}

void
guard_entry (struct module *module)
{
  const struct symbol *guard = find_function (module, GUARD);
  const struct symbol *placeholder = find_function (module, PLACEHOLDER);
  struct section *exports = find_section (module, WO_SECTION_EXPORT);
  if (!guard || !placeholder || !exports)
    return;
  uint32_t entry = replace_entry (exports, guard->index);
  if (entry == guard->index)
    return;

  struct section *code = find_section (module, WO_SECTION_CODE);
  for (size_t i = 0; i < code->relocation_count; i++)
    {
      const struct relocation *call = &code->relocations[i];
      if (call->type == RELOCATION_FUNCTION_INDEX_LEB
          && get_field (code, call) == placeholder->index)
        set_field (code, call, entry);
    }
}
