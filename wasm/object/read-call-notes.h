/* Reading the section that wasm/format/call-notes.h describes.  */

#ifndef WASMOPT_WASM_OBJECT_READ_CALL_NOTES_H
#define WASMOPT_WASM_OBJECT_READ_CALL_NOTES_H

#include "wasm/format/call-notes.h"
#include "wasm/object/read.h"

struct wo_noted_call
{
  uint64_t offset;
  unsigned passing;
};

struct wo_noted_function
{
  uint32_t index; /* In the object.  */
  unsigned passing;
  uint32_t result_size;
  uint32_t first_call, call_count;
};

/* All zeros is empty.  */
struct wo_call_notes
{
  WO_VEC (struct wo_noted_function) functions;
  WO_VEC (struct wo_noted_call) calls;
  struct wo_list casts; /* As the section has them.  */
};

/* Replace the functions and calls of NOTES by those of OBJECT, and add its
   casts.  Functions are found only once its relocations have been read. Return
   null, or the end of a sentence that says what is wrong with OBJECT.  */
const char *wo_read_call_notes (const struct wo_read_object *object,
                                struct wo_call_notes *notes);

#endif
