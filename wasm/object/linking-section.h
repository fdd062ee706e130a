/* Writing the linking convention's sections, for the compiler and the linker.
 */

#ifndef WASMOPT_WASM_OBJECT_LINKING_SECTION_H
#define WASMOPT_WASM_OBJECT_LINKING_SECTION_H

#include "wasm/object/read.h"

/* A function or a segment of data that belongs to a group.  */
struct wo_comdat_member
{
  const char *comdat;
  enum wo_entity_kind kind;
  uint32_t index;
};

/* The section as it is gathered.  All zeros is an empty one.  */
struct wo_linking
{
  struct wo_list symbols, segments, constructors;
  WO_VEC (struct wo_comdat_member) members;
};

/* What SYMBOL's kind and flags have no place for is ignored.  */
void wo_list_symbol (struct wo_linking *linking, struct wo_read_symbol symbol);
void wo_list_segment (struct wo_linking *linking, const char *name,
                      uint32_t alignment, unsigned flags);
void wo_list_constructor (struct wo_linking *linking, uint32_t priority,
                          uint32_t symbol);
void wo_list_member (struct wo_linking *linking, const char *comdat,
                     enum wo_entity_kind kind, uint32_t index);

/* Append the section's contents, and empty LINKING.  */
void wo_put_linking (struct wo_bytes *out, struct wo_linking *linking);

/* Add an item of a "reloc." section, whose offset is in a section's payload.
 */
void wo_list_relocation (struct wo_list *list,
                         struct wo_read_relocation relocation);

#endif
