/* Where in its source an object's code comes from.  */

#ifndef WASMOPT_WASM_OBJECT_SOURCE_LINE_H
#define WASMOPT_WASM_OBJECT_SOURCE_LINE_H

#include "wasm/object/read.h"

/* "FILE:LINE" for the byte of code AT in OBJECT, which was read from BYTES; or
   null if its DWARF does not tell.  */
char *wo_source_line (const struct wo_read_object *object,
                      struct wo_reader bytes, const unsigned char *at);

#endif
