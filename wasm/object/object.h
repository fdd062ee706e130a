/* Compiling a module's functions into one relocatable WebAssembly object.  */

#ifndef WO_OBJECT_H
#define WO_OBJECT_H

#include "passes/pipeline.h"

struct wo_object;

/* The object becomes text for reading if AS_TEXT.  LANGUAGE is for the
   producers section.  */
struct wo_object *wo_new_object (struct wo_module *module, bool as_text,
                                 const char *language);
void wo_free_object (struct wo_object *object);

/* Add GRAPH, which is at WO_STAGE_FRAME.  Return null, or a message to free
   that names the engines' limit which it passes.  If verifying finds a fault,
   set *REPORT to another.  */
char *wo_add_function (struct wo_object *object, struct wo_function *graph,
                       const struct wo_options *options, char **report);
/* How many unwind mismatches of each kind were repaired.  */
void wo_print_repairs (FILE *out, const struct wo_object *object);

/* Tell the link step that a pointer to a function may travel between two of
   the places that wasm/format/call-notes.h describes.  */
void wo_note_cast (struct wo_object *object, const char *from, const char *to);
/* The place for a type, to free.  */
char *wo_type_place (struct wo_module *module,
                     const struct wo_signature *signature);

/* Write it all, with the module's data, to the empty regular file OUT.  Return
   null or a message, likewise.  */
char *wo_write_object (struct wo_object *object, FILE *out);

#endif
