/* What a native program or shared library shows of how it was linked.

   There are two witnesses: the symbol table, unless the file is stripped; and
   the places that the plugin had the linker fill in (wasm/format/carried.h),
   unless a piece has the first format.  */

#ifndef WASMOPT_EXTRACT_EVIDENCE_H
#define WASMOPT_EXTRACT_EVIDENCE_H

#include "extract/find-pieces.h"
#include "extract/names.h"

struct evidence
{
  const struct native_file *file;
  const struct elf_file *elf;
  /* The files that its pieces were written to.  */
  struct arguments objects;
  struct names names;
  struct elf_symbols symbols, dynamic_symbols;
  WO_VEC (struct elf_relocation) relocations;
  /* The addresses of the definitions that are accounted for.  */
  htab_t places;
  htab_t tags; /* Of its pieces.  */
  bool has_places, is_stripped, is_static;
  /* A source without WebAssembly, if the symbols name one.  */
  const char *stranger;
  /* Whether an objection was made.  */
  bool differs;
  /* Of a library: whether its link for wasm32-wasi has begun, and the result.
   */
  bool is_begun;
  const char *made;
};

/* A program and its shared libraries, or one library.  */
struct linked_files
{
  struct evidence *items;
  unsigned count, capacity;
};

struct evidence gather_evidence (const struct native_file *file,
                                 const struct arguments *objects);

void add_place (struct evidence *evidence, uint64_t address);
bool is_placed (const struct evidence *evidence, uint64_t address);

/* Whether SYMBOL is a shared library's variable, which the loader copies.  */
bool is_loaders_copy (const struct evidence *evidence,
                      const struct elf_symbol *symbol);

/* Say how the module would differ from the native file.  */
void object_to (struct evidence *evidence, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

#endif
