/* Where each instruction of a module is in the source, by its DWARF.  A tool
   asks llvm-symbolizer, and the plugin reads the answers.  */

#ifndef WASMOPT_NATIVE_LINES_H
#define WASMOPT_NATIVE_LINES_H

#include <stdio.h>

#include "wasm/module/module.h"

/* Equal ones are one object.  A function's definition is a place too.  */
struct wo_source_place
{
  const char *file; /* Null if it is not known.  */
  uint32_t line, column;

  /* Of a definition: its symbol, which may be mangled.  */
  const char *symbol;

  /* Of an instruction: the function that it is in, and if that was inlined,
     the call.  */
  const struct wo_source_place *definition, *call;

  unsigned number; /* Its index among the places.  */
};

struct wo_placed_instruction
{
  uint32_t offset; /* In the module's file.  */
  const struct wo_source_place *place;
};

struct wo_lines
{
  /* In the order of files, lines and columns.  */
  WO_VEC (struct wo_source_place *) places;
  WO_VEC (struct wo_placed_instruction) instructions;
  /* By index; null where there is none.  */
  const struct wo_source_place **definitions;
  bool has_mangled_names;

  htab_t known_places, known_texts;
};

/* Return the path of a file in memory, with the answers about MODULE, which is
   at PATH.  */
char *wo_find_lines (const struct wasm_module *module, const char *path);

struct wo_lines *wo_read_lines (FILE *answers,
                                const struct wasm_module *module);
void wo_free_lines (struct wo_lines *lines);

/* The place of the instruction at OFFSET in the file, or null.  */
const struct wo_source_place *wo_source_place_at (const struct wo_lines *lines,
                                                  uint32_t offset);

/* DEFINITION's name as a user would type it, to free.  */
char *wo_source_name (const struct wo_source_place *definition);

#endif
