/* With no symbols, a function of unknown origin could replace or wrap any
   other.  The tables for unwinding list the functions.  */

#include <inttypes.h>

#include "extract/checks.h"
#include "extract/host-libraries.h"

/* Some of the host's functions are too short to be known by their code: those
   of crt1.o or gcrt1.o, and the stubs that read the counter under -m32.  */
#define START_FILE_SIZE 144
#define STUB_SIZE 4

static bool
is_the_hosts (const struct elf_file *elf, const struct elf_symbol *function)
{
  return (elf->entry && function->value - elf->entry < START_FILE_SIZE)
         || (!elf->is_wide && function->size == STUB_SIZE)
         || is_from_host_library (elf, function);
}

void
check_stripped_code (struct evidence *evidence)
{
  const struct elf_file *elf = evidence->elf;
  if (!evidence->is_stripped)
    return;
  if (!evidence->has_places)
    {
      fprintf (stderr,
               "wasmopt: warning: %s is stripped and from an earlier release, "
               "so objects without WebAssembly may go unnoticed\n",
               elf->name);
      return;
    }
  if (evidence->is_static)
    {
      object_to (evidence, "it is static, and nothing tells the C library's "
                           "code from other code" ADVICE_IF_STRIPPED);
      return;
    }

  struct elf_section frames = find_section (elf, ".eh_frame");
  struct elf_section text = find_section (elf, ".text");
  for (struct wo_reader rest = frames.bytes; wo_remaining (&rest);)
    {
      struct wo_reader entry = wo_get_bytes (&rest, wo_get_u32 (&rest));
      bool is_function = wo_get_u32 (&entry) != 0;
      struct elf_symbol function
          = { .value = frames.address + (entry.next - frames.bytes.next) };
      function.value += (int32_t) wo_get_u32 (&entry);
      function.size = wo_get_u32 (&entry);
      if (!is_function
          || function.value - text.address >= wo_remaining (&text.bytes)
          || is_placed (evidence, function.value))
        continue;
      if (!is_the_hosts (elf, &function))
        {
          object_to (evidence,
                     "the code at %#" PRIx64 " " WITHOUT_PLUGIN
                     ", and nothing shows what it does" ADVICE_IF_STRIPPED,
                     function.value);
          return;
        }
      add_place (evidence, function.value);
    }
}
