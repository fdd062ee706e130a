/* WebAssembly's C ABI, as the lowering passes and the writer see it.  */

#ifndef WO_ABI_H
#define WO_ABI_H

#include "graph/builder.h"
#include "graph/passing.h"

#define WO_STACK_ALIGN 16

/* A builder at the first point where CALL's result exists.  */
struct wo_builder wo_builder_after_call (struct wo_value *call);
/* Give CALL its SIGNATURE and the ARGUMENTS for it.  */
void wo_rewrite_call (struct wo_value *call,
                      const struct wo_signature *signature,
                      struct wo_value *const *arguments);

/* The functions that start-up and exit need for FUNCTION (entry-points.c).
   Each is null if there is no need.  */

/* Lets libc call a main of any type.  */
struct wo_function *wo_main_adapter (struct wo_module *module,
                                     struct wo_symbol *main_symbol);
/* Calls CALLEE, whatever it takes and gives, and has the type of a
   constructor.  */
struct wo_function *wo_startup_adapter (struct wo_module *module,
                                        struct wo_symbol *callee);
/* A constructor that gives HANDLER, a destructor of that PRIORITY, to
   runtime/rt/destructors.c.  */
struct wo_function *wo_exit_registrar (struct wo_module *module,
                                       struct wo_symbol *handler,
                                       unsigned priority);

/* The body of THUNK, which calls METHOD after adding to `this` OFFSET and
   then, unless VTABLE_OFFSET is 0, the word there in its vtable (thunks.c). */
struct wo_function *wo_thunk (struct wo_module *module,
                              struct wo_symbol *thunk,
                              struct wo_symbol *method, int32_t offset,
                              int32_t vtable_offset);

#endif
