/* Reading what an object holds for link-time optimisation.  object-notes.h has
   the format.  */

#ifndef WASMOPT_WASM_FORMAT_LTO_NOTE_H
#define WASMOPT_WASM_FORMAT_LTO_NOTE_H

#include "support/containers.h"
#include "wasm/format/object-notes.h"

/* As GCC numbers them.  */
enum wo_lto_kind
{
  WO_LTO_DEFINED,
  WO_LTO_WEAK,
  WO_LTO_UNDEFINED,
  WO_LTO_WEAK_UNDEFINED,
  WO_LTO_COMMON
};

/* A row of GCC's table of a unit's symbols.  */
struct wo_lto_symbol
{
  struct wo_reader name;
  unsigned kind;
  bool is_in_group;
  uint64_t size; /* Of a common symbol.  */
  uint32_t slot; /* What lto1 knows it by.  */
};

struct wo_lto_note
{
  struct wo_reader release, compiler; /* The versions of wasmopt and GCC.  */
  WO_VEC (struct wo_reader) options;
  struct wo_reader sections;
  WO_VEC (struct wo_lto_symbol) symbols;
};

/* Read BODY, which follows the note's head.  False if it is malformed.  */
bool wo_read_lto_note (struct wo_lto_note *note, struct wo_reader body);

/* Append the ELF object that lto1 reads.  The names of its sections end in ID,
   by which lto1 tells units apart.  */
void wo_put_lto_object (struct wo_bytes *out, const struct wo_lto_note *note,
                        size_t id);

#endif
