/* The names of a module's functions, in traces and in the symbol table.

   A module may well have a memcpy or a main of its own, so GCC and the linker
   know function 25 as PREFIX.25.NAME.  Once they are done, a local symbol can
   have any name, which is the one that a profiler shows.  */

#include "native/native.h"

#include <elf.h>

#include <libiberty/demangle.h>

#include "support/tool.h"

char *
shown_function_name (const struct wasm_module *wasm, uint32_t function,
                     struct wasm_name exported)
{
  struct wasm_name name = wasm->functions.items[function].name;
  if (name.size == 0)
    name = exported;
  if (name.size == 0)
    return xasprintf ("function %u", function);
  char *text = wo_escape_name (name);
  char *demangled = cplus_demangle_v3 (text, DMGL_PARAMS | DMGL_ANSI);
  if (!demangled)
    return text;
  free (text);
  return demangled;
}

/* The index of the named function of MODULE that has SYMBOL, if any.  */
static uint32_t
function_of_symbol (const struct native_module *module, const char *symbol)
{
  const char *rest = after_prefix (symbol, module->prefix);
  if (!rest || *rest != '.')
    return WASM_NO_INDEX;
  unsigned long index = strtoul (rest + 1, NULL, 10);
  return index < module->wasm->functions.count
                 && module->wasm->functions.items[index].name.size
             ? index
             : WASM_NO_INDEX;
}

/* The file is the one that the system's linker has just written.  */
void
restore_symbol_names (const struct native_module *module, const char *path)
{
  struct wo_bytes file = read_file (path), strings = { 0 };
  const Elf64_Ehdr *header = (const Elf64_Ehdr *) file.data;
  Elf64_Shdr *sections = (Elf64_Shdr *) (file.data + header->e_shoff);
  const Elf64_Shdr *table = sections;
  while (table->sh_type != SHT_SYMTAB)
    table++;
  Elf64_Shdr *names = &sections[table->sh_link];
  const char *old = (const char *) file.data + names->sh_offset;
  wo_put_bytes (&strings, old, names->sh_size);

  Elf64_Sym *symbols = (Elf64_Sym *) (file.data + table->sh_offset);
  for (Elf64_Sym *symbol = symbols; symbol < symbols + table->sh_info;
       symbol++)
    {
      uint32_t function = function_of_symbol (module, old + symbol->st_name);
      if (function == WASM_NO_INDEX)
        continue;
      char *name = shown_function_name (module->wasm, function,
                                        (struct wasm_name){ 0 });
      symbol->st_name = strings.size;
      wo_put_bytes (&strings, name, strlen (name) + 1);
      free (name);
    }

  /* The longer table of strings goes at the end.  */
  names->sh_offset = file.size;
  names->sh_size = strings.size;
  wo_put_bytes (&file, strings.data, strings.size);
  FILE *out = fopen (path, "we");
  if (!out || fwrite (file.data, 1, file.size, out) != file.size
      || fclose (out) != 0)
    fatal ("cannot write a file in memory: %m");
  wo_bytes_free (&strings);
  wo_bytes_free (&file);
}
