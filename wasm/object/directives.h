/* The top-level assembly that has a meaning in WebAssembly: directives that
   put data in custom sections.  */

#ifndef WASMOPT_WASM_OBJECT_DIRECTIVES_H
#define WASMOPT_WASM_OBJECT_DIRECTIVES_H

#include "support/bytes.h"
#include "wasm/object/object.h"

struct wo_assembled
{
  const char *name;
  struct wo_bytes bytes;
};

/* All zeros is one that has read nothing.  */
struct wo_assembly
{
  WO_VEC (struct wo_assembled *) sections;
  WO_VEC (struct wo_assembled *) pushed;
  struct wo_assembled *current, *previous; /* Null outside custom sections.  */
};

/* Carry out TEXT.  Return null, or why it cannot be.  */
const char *wo_assemble (struct wo_assembly *assembly, const char *text);

/* Move the sections to OBJECT.  */
void wo_add_assembled (struct wo_object *object, struct wo_assembly *assembly);

#endif
