/* A relocatable WebAssembly object that is being made.  */

#ifndef WO_OBJECT_H
#define WO_OBJECT_H

#include "graph/module.h"

struct wo_object;

/* The globals that compiled code uses.  */
enum wo_global
{
  WO_STACK_POINTER,
  WO_THREAD_BASE,
  WO_GLOBAL_COUNT
};

extern const char *const wo_global_names[WO_GLOBAL_COUNT];

/* Tell the link step that a pointer to a function may travel between two of
   the places that wasm/format/call-notes.h describes.  */
void wo_note_cast (struct wo_object *object, const char *from, const char *to);
/* The place for a type, to free.  */
char *wo_type_place (struct wo_module *module,
                     const struct wo_signature *signature);

#endif
