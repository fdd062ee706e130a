/* Building the output as a struct wasm_module, for the one writer of those. */

#ifndef WASMOPT_LINK_OUTPUT_H
#define WASMOPT_LINK_OUTPUT_H

#include "link/link.h"
#include "wasm/module/module.h"

/* A chunk, and where its bytes are in the payload of an output's section.  */
struct placed
{
  struct chunk *chunk;
  uint32_t offset;
};

struct output
{
  struct link *link;
  struct wasm_module module;
  WO_VEC (struct placed) data;
  WO_VEC (struct chunk *) segments; /* Of an object.  */
};

/* Add a custom section, which takes over CONTENTS.  */
void add_custom_section (struct output *output, const char *name,
                         struct wo_bytes contents);

/* linking.c: add the symbols and the relocations.  */
void add_linking_sections (struct output *output);

/* descriptions.c: add what says how the output was made, and what it needs. */
void add_descriptions (struct output *output);

#endif
