/* Defining the symbols that mark where parts of memory start and end.

   wasm-ld would define them itself, but under --emit-relocs version 14
   crashes on any symbol that lies in no segment.  So each gets an empty
   segment in an object of ours.  The linker orders segments of one kind as it
   first meets their names, and it meets ours first:

     .rodata  .data  X  X.end  .bss  .bss_end
     ^               ^  ^            ^
     __global_base   |  __stop_X     __data_end, __heap_base
                     __start_X  */

#include "tools/link-bounds.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

#include "support/tool.h"

enum
{
  HEAP_ALIGNMENT = 4 /* As a power of two.  */
};

/* If the bytes at AT are the entry of an undefined data symbol whose name
   starts with PREFIX, return the rest of the name.  */
static char *
match_undefined_symbol (const unsigned char *at, const unsigned char *end,
                        const char *prefix)
{
  struct wo_reader reader = { at, end, false };
  if (wo_get_byte (&reader) != SYMBOL_DATA
      || !(wo_get_byte (&reader) & SYMBOL_IS_UNDEFINED))
    return NULL;
  struct wo_reader name = wo_get_sized (&reader);
  wo_get_bytes (&name, strlen (prefix));
  size_t length = wo_remaining (&name);
  for (size_t i = 0; i < length; i++)
    if (!isalnum (name.next[i]) && name.next[i] != '_')
      return NULL;
  return length ? xstrndup ((const char *) name.next, length) : NULL;
}

/* Searching the bytes treats objects and archives alike.  A false match
   costs only the collection of unused code.  */
static void
search_for_sections (struct arguments *sections, const struct wo_bytes *file,
                     const char *prefix)
{
  /* The kind, the flags and the length come before the name.  */
  const size_t entry_header = 3;
  const unsigned char *end = file->data + file->size;
  if (file->size < entry_header)
    return;
  for (const unsigned char *at = file->data + entry_header;
       (at = memmem (at, end - at, prefix, strlen (prefix))); at++)
    {
      char *name = match_undefined_symbol (at - entry_header, end, prefix);
      if (name && !has_argument (sections, name))
        add_argument (sections, name);
      else
        free (name);
    }
}

/* Compilers differ on whether a base is mutable, and the definition must
   agree with the import.  */
static void
search_for_base (struct base_global *base, const struct wo_bytes *file)
{
  struct wo_bytes import = { 0 };
  wo_put_name (&import, base->name);
  wo_put_byte (&import, IMPORT_GLOBAL);
  wo_put_byte (&import, TYPE_I32);
  const unsigned char *at
      = memmem (file->data, file->size, import.data, import.size);
  if (at)
    {
      base->is_used = true;
      base->is_mutable = at[import.size];
    }
  wo_bytes_free (&import);
}

struct used_bounds
find_used_bounds (const struct arguments *inputs)
{
  struct used_bounds used
      = { .bases = { { .name = "__memory_base", .value = 0 },
                     { .name = "__table_base", .value = TABLE_BASE } } };
  for (size_t i = 0; i < inputs->count; i++)
    {
      struct wo_bytes file = read_file (inputs->items[i]);
      search_for_sections (&used.sections, &file, "__start_");
      search_for_sections (&used.sections, &file, "__stop_");
      for (size_t j = 0; j < ARRAY_SIZE (used.bases); j++)
        search_for_base (&used.bases[j], &file);
      search_for_commons (&used.commons, &file);
      wo_bytes_free (&file);
    }
  keep_disputed_commons (&used.commons);
  return used;
}

/* The entries of the object's vectors.  */
struct bounds
{
  unsigned segment_count, global_count;
  struct wo_bytes segments, segment_names, globals, symbols;
};

static void
add_base (struct bounds *bounds, const struct base_global *base)
{
  wo_put_byte (&bounds->globals, TYPE_I32);
  wo_put_byte (&bounds->globals, base->is_mutable);
  put_constant (&bounds->globals, base->value);

  wo_put_byte (&bounds->symbols, SYMBOL_GLOBAL);
  wo_put_uleb (&bounds->symbols, SYMBOL_IS_WEAK | SYMBOL_IS_HIDDEN);
  wo_put_uleb (&bounds->symbols, bounds->global_count++);
  wo_put_name (&bounds->symbols, base->name);
}

/* Define SYMBOL weakly, as a SEGMENT of SIZE zeros.  */
static void
add_zeros (struct bounds *bounds, const char *symbol, unsigned flags,
           const char *segment, unsigned alignment, uint32_t size)
{
  wo_put_uleb (&bounds->segments, 0); /* Flags.  */
  put_constant (&bounds->segments, 0);
  wo_put_uleb (&bounds->segments, size);
  for (uint32_t i = 0; i < size; i++)
    wo_put_byte (&bounds->segments, 0);

  wo_put_name (&bounds->segment_names, segment);
  wo_put_uleb (&bounds->segment_names, alignment);
  wo_put_uleb (&bounds->segment_names, 0); /* Flags.  */

  wo_put_byte (&bounds->symbols, SYMBOL_DATA);
  wo_put_uleb (&bounds->symbols, SYMBOL_IS_WEAK | SYMBOL_IS_HIDDEN | flags);
  wo_put_name (&bounds->symbols, symbol);
  wo_put_uleb (&bounds->symbols, bounds->segment_count++);
  wo_put_uleb (&bounds->symbols, 0); /* Offset.  */
  wo_put_uleb (&bounds->symbols, size);
}

static void
add_bound (struct bounds *bounds, const char *symbol, unsigned flags,
           const char *segment, unsigned alignment)
{
  add_zeros (bounds, symbol, flags, segment, alignment, 0);
}

const char *
make_bounds_object (const struct used_bounds *used)
{
  struct bounds bounds = { 0 };
  for (size_t i = 0; i < ARRAY_SIZE (used->bases); i++)
    if (used->bases[i].is_used)
      add_base (&bounds, &used->bases[i]);

  add_bound (&bounds, "__global_base", 0, ".rodata.first", 0);
  for (size_t i = 0; i < used->sections.count; i++)
    {
      const char *name = used->sections.items[i];
      add_bound (&bounds, ACONCAT (("__start_", name, NULL)), 0, name, 0);
      add_bound (&bounds, ACONCAT (("__stop_", name, NULL)), 0,
                 ACONCAT ((name, ".end", NULL)), 0);
    }
  /* Keeping this one makes the linker meet .bss before .bss_end.  */
  add_bound (&bounds, "__dso_handle", SYMBOL_IS_KEPT, ".bss.first", 0);
  for (size_t i = 0; i < used->commons.count; i++)
    {
      const struct common *common = &used->commons.items[i];
      add_zeros (&bounds, common->name, 0, ".bss.common", common->alignment,
                 common->size);
    }
  add_bound (&bounds, "__data_end", 0, ".bss_end", 0);
  add_bound (&bounds, "__heap_base", 0, ".bss_end", HEAP_ALIGNMENT);

  struct wo_bytes object = { 0 }, linking = { 0 };
  wo_put_name (&linking, "linking");
  wo_put_uleb (&linking, LINKING_VERSION);
  put_vector (&linking, SUBSECTION_SYMBOLS,
              bounds.global_count + bounds.segment_count, &bounds.symbols);
  put_vector (&linking, SUBSECTION_SEGMENTS, bounds.segment_count,
              &bounds.segment_names);
  wo_put_bytes (&object, WO_WASM_HEADER, WO_WASM_HEADER_SIZE);
  put_vector (&object, WO_SECTION_GLOBAL, bounds.global_count,
              &bounds.globals);
  put_vector (&object, WO_SECTION_DATA, bounds.segment_count,
              &bounds.segments);
  wo_put_section (&object, WO_SECTION_CUSTOM, &linking);

  const char *path = make_memory_file (object.data, object.size);
  wo_bytes_free (&linking);
  wo_bytes_free (&object);
  return path;
}

void
check_heap_is_last (const struct module *module)
{
  for (size_t i = 0; i < module->symbol_count; i++)
    if (matches (module->symbols[i].name, "__heap_base"))
      for (size_t j = 0; j < module->symbol_count; j++)
        if (module->symbols[j].segment > module->symbols[i].segment)
          fatal ("'%s' would lie in the heap; give its section another name",
                 module->symbols[j].name);
}
