/* Reading what an object holds for link-time optimisation, and packing it as
   lto1 wants it.  */

#include "wasm/format/lto-note.h"

#include <elf.h>

static void
read_symbols (struct wo_lto_note *note, struct wo_reader table)
{
  while (wo_remaining (&table))
    {
      struct wo_lto_symbol symbol = { .name = wo_get_terminated (&table) };
      struct wo_reader group = wo_get_terminated (&table);
      symbol.is_in_group = wo_remaining (&group) != 0;
      symbol.kind = wo_get_byte (&table);
      wo_get_byte (&table); /* The visibility.  */
      symbol.size = wo_get_u32 (&table);
      symbol.size |= (uint64_t) wo_get_u32 (&table) << 32;
      symbol.slot = wo_get_u32 (&table);
      WO_PUSH (note->symbols, symbol);
    }
}

bool
wo_read_lto_note (struct wo_lto_note *note, struct wo_reader body)
{
  *note = (struct wo_lto_note){ .release = wo_get_sized (&body) };
  note->compiler = wo_get_sized (&body);
  for (size_t left = wo_get_count (&body); left > 0; left--)
    WO_PUSH (note->options, wo_get_sized (&body));
  note->sections = body;
  for (size_t left = wo_get_count (&body); left > 0; left--)
    {
      struct wo_reader name = wo_get_sized (&body);
      struct wo_reader data = wo_get_sized (&body);
      if (wo_reader_equals (&name, ".gnu.lto_.symtab"))
        read_symbols (note, data);
    }
  return !body.failed;
}

/* Append to FILE an ELF object that holds the NAMES, and the sections with
   HEADERS, whose CONTENTS follow the object's own header.  */

static void
put_elf (struct wo_bytes *file, const struct wo_bytes *headers,
         const struct wo_bytes *contents, const struct wo_bytes *names)
{
  Elf64_Ehdr head = {
    .e_ident = { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB,
                 EV_CURRENT },
    .e_type = ET_REL,
    .e_machine = EM_X86_64,
    .e_version = EV_CURRENT,
    .e_shoff = sizeof head + contents->size + names->size,
    .e_ehsize = sizeof head,
    .e_shentsize = sizeof (Elf64_Shdr),
    .e_shstrndx = 1,
  };
  /* The first section may hold the count, and there it can be large.  */
  Elf64_Shdr first[] = {
    { .sh_size = 2 + headers->size / sizeof (Elf64_Shdr) },
    { .sh_type = SHT_STRTAB,
      .sh_offset = sizeof head + contents->size,
      .sh_size = names->size },
  };
  wo_put_bytes (file, &head, sizeof head);
  wo_put_bytes (file, contents->data, contents->size);
  wo_put_bytes (file, names->data, names->size);
  wo_put_bytes (file, first, sizeof first);
  wo_put_bytes (file, headers->data, headers->size);
}

void
wo_put_lto_object (struct wo_bytes *out, const struct wo_lto_note *note,
                   size_t id)
{
  char *ending = xasprintf (".%zx", id);
  struct wo_bytes headers = { 0 }, contents = { 0 }, names = { 0 };
  wo_put_byte (&names, '\0');
  struct wo_reader reader = note->sections;
  for (size_t left = wo_get_count (&reader); left > 0; left--)
    {
      struct wo_reader name = wo_get_sized (&reader);
      struct wo_reader data = wo_get_sized (&reader);
      Elf64_Shdr header = { .sh_name = names.size,
                            .sh_type = SHT_PROGBITS,
                            .sh_offset = sizeof (Elf64_Ehdr) + contents.size,
                            .sh_size = wo_remaining (&data) };
      wo_put_bytes (&headers, &header, sizeof header);
      wo_put_rest (&contents, &data);
      wo_put_rest (&names, &name);
      wo_put_bytes (&names, ending, strlen (ending) + 1);
    }
  put_elf (out, &headers, &contents, &names);
  wo_bytes_free (&headers);
  wo_bytes_free (&contents);
  wo_bytes_free (&names);
  free (ending);
}
