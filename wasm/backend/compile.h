/* Compiling a module's functions into one relocatable WebAssembly object.  */

#ifndef WO_COMPILE_H
#define WO_COMPILE_H

#include "passes/pipeline.h"
#include "wasm/object/object.h"

/* The object becomes text for reading if AS_TEXT.  LANGUAGE is for the
   producers section.  */
struct wo_object *wo_new_object (struct wo_module *module, bool as_text,
                                 const char *language);
void wo_free_object (struct wo_object *object);

/* Add GRAPH, which is at WO_STAGE_FRAME.  Return null, or a message to free
   that names the engines' limit which it passes.  If verifying finds a fault,
   set *REPORT to another.  */
char *wo_add_function (struct wo_object *object, struct wo_function *graph,
                       bool is_never_inlined, const struct wo_options *options,
                       char **report);
/* How many unwind mismatches of each kind were repaired.  */
void wo_print_repairs (FILE *out, const struct wo_object *object);

/* Write it all, with the module's data, to the empty regular file OUT.  Return
   null or a message, likewise.  */
char *wo_write_object (struct wo_object *object, FILE *out);

#endif
