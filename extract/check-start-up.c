/* Finding what a native file runs before or after main, and its pieces would
   not: another entry point, or foreign constructors and destructors.  */

#include "extract/checks.h"
#include "extract/host-libraries.h"

/* crtstuff.c has one constructor and one destructor.  */
#define START_FILE_ENTRIES 2

static void
check_entry_points (struct evidence *evidence)
{
  const struct elf_file *elf = evidence->elf;
  struct wo_reader start = bytes_at (elf, elf->entry);
  /* After any endbr, the ABI has _start clear the frame pointer.  */
  if (wo_reader_starts (start, "\xf3\x0f\x1e"))
    wo_get_bytes (&start, 4);
  if (elf->entry && !wo_reader_starts (start, "\x31\xed"))
    object_to (evidence, "it does not start at the C library's _start; it was "
                         "linked with -e or -nostartfiles");

  struct wo_reader tags = find_section (elf, ".dynamic").bytes;
  while (wo_remaining (&tags))
    {
      uint64_t tag = get_word (elf, &tags), value = get_word (elf, &tags);
      const char *section = tag == DT_INIT ? ".init" : ".fini";
      if ((tag == DT_INIT || tag == DT_FINI)
          && value != find_section (elf, section).address)
        object_to (evidence, "it was linked with -%s, which WebAssembly lacks",
                   section + 1);
    }
}

/* The function that the word at ADDRESS points to once it is loaded.  Its name
   is null if there is no symbol for it.  */

static struct elf_symbol
function_at (const struct evidence *evidence, uint64_t address)
{
  struct wo_reader word = bytes_at (evidence->elf, address);
  uint64_t value = get_word (evidence->elf, &word);
  for (unsigned i = 0; i < evidence->relocations.count; i++)
    {
      struct elf_relocation relocation = evidence->relocations.items[i];
      if (relocation.address != address)
        continue;
      if (relocation.symbol
          && relocation.symbol < evidence->dynamic_symbols.count)
        return evidence->dynamic_symbols.items[relocation.symbol];
      if (relocation.addend)
        value = relocation.addend;
    }
  for (unsigned i = 0; i < evidence->symbols.count; i++)
    if (evidence->symbols.items[i].value == value
        && evidence->symbols.items[i].type == STT_FUNC)
      return evidence->symbols.items[i];
  return (struct elf_symbol){ .value = value, .file = "" };
}

/* Whether the module will run FUNCTION, or has no need to.  */

static bool
is_accounted_for (struct evidence *evidence, struct additions *additions,
                  const struct elf_symbol *function)
{
  /* A sanitizer's library has itself started first.  */
  if (function->section == SHN_UNDEF
      && matches (function->name, "__asan_init __tsan_init __lsan_init"))
    return true;
  if (find_name (&additions->names, function->name)->flags & NAME_DEFINED)
    return true;
  if (!evidence->has_places
      && (!evidence->stranger
          || (*function->file
                  ? has_source (evidence->file, function->file)
                  : find_name (&evidence->names, function->name)->flags
                        & NAME_DEFINED)))
    return true;
  return matches (function->file, "crtstuff.c")
         || is_from_host_library (evidence->elf, function);
}

void
check_start_up (struct evidence *evidence, struct additions *additions)
{
  const struct elf_file *elf = evidence->elf;
  check_entry_points (evidence);
  unsigned nameless = 0;
  for (unsigned i = 0; i < elf->sections.count; i++)
    {
      const struct elf_section *table = &elf->sections.items[i];
      if (table->type != SHT_INIT_ARRAY && table->type != SHT_FINI_ARRAY
          && table->type != SHT_PREINIT_ARRAY)
        continue;
      for (size_t at = 0; at < wo_remaining (&table->bytes);
           at += elf->is_wide ? 8 : 4)
        {
          struct elf_symbol function
              = function_at (evidence, table->address + at);
          if (is_placed (evidence, function.value))
            continue;
          if (!function.name)
            nameless++;
          else if (!is_accounted_for (evidence, additions, &function))
            object_to (
                evidence, "the %s '%s'%s%s " WITHOUT_PLUGIN,
                table->type == SHT_FINI_ARRAY ? "destructor" : "constructor",
                function.name, *function.file ? " of " : "", function.file);
        }
    }
  if (evidence->has_places && !evidence->is_static
      && nameless > (evidence->is_stripped ? START_FILE_ENTRIES : 0))
    object_to (evidence, "a constructor or destructor " WITHOUT_PLUGIN);
}
