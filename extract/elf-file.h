/* Reading the sections, symbols and relocations of x86's ELF files.  */

#ifndef WASMOPT_EXTRACT_ELF_FILE_H
#define WASMOPT_EXTRACT_ELF_FILE_H

#include <elf.h>

#include "support/bytes.h"
#include "support/containers.h"

struct elf_section
{
  const char *name;
  unsigned type, link;
  uint64_t flags, address;
  struct wo_reader bytes;
};

struct elf_symbol
{
  const char *name;
  const char *file; /* The STT_FILE that a local one follows, or "".  */
  uint64_t value, size;
  unsigned type, binding, visibility, section;
};

struct elf_symbols
{
  struct elf_symbol *items;
  unsigned count, capacity;
  unsigned last_file; /* The index of the last STT_FILE.  */
};

struct elf_relocation
{
  uint64_t address, addend;
  unsigned type, symbol;
};

struct elf_file
{
  const char *name; /* For messages.  */
  bool is_wide;     /* Of 64 bits.  */
  unsigned type;
  uint64_t entry;
  WO_VEC (struct elf_section) sections;
};

/* Damage is fatal, here and below.  */
struct elf_file read_elf (const char *name, struct wo_reader bytes);

/* The first section called NAME, or an empty one.  */
struct elf_section find_section (const struct elf_file *file,
                                 const char *name);
/* What is loaded from ADDRESS to the end of its section.  */
struct wo_reader bytes_at (const struct elf_file *file, uint64_t address);

/* Read an address, a symbol table, or a relocation that is in SECTION.  */
uint64_t get_word (const struct elf_file *file, struct wo_reader *reader);
struct elf_symbols read_symbols (const struct elf_file *file,
                                 const char *table);
struct elf_relocation get_relocation (const struct elf_file *file,
                                      struct elf_section *section);

/* Step over a string that ends in a zero; or find that at OFFSET in TABLE.  */
const char *get_string (const struct elf_file *file, struct wo_reader *reader);
const char *string_at (const struct elf_file *file, struct wo_reader table,
                       uint64_t offset);

#endif
