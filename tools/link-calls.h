/* Making calls reach functions of another type, as they do natively.  */

#ifndef WASMOPT_TOOLS_LINK_CALLS_H
#define WASMOPT_TOOLS_LINK_CALLS_H

#include "support/arguments.h"
#include "tools/link-functions.h"
#include "tools/link-table.h"

/* How wasm-ld names the function that it calls in place of one of another
   type.  Our traps are named likewise.  */
#define MISMATCH_PREFIX "signature_mismatch:"

/* link-notes.c: what the compiler has told.  */

/* The places between which pointers to functions may travel.  */
struct casts;

/* Fill in the shapes of FUNCTIONS and of their calls.  */
struct casts *read_call_notes (struct functions *functions);

/* The shape of the call with RELOCATION, whose type is TYPE.  */
struct shape shape_of_call (const struct relocation *relocation,
                            uint32_t type);

/* Follow pointers to the COUNT functions in MEMBERS, which have one shape.
   Then ask whether they may reach a call of SHAPE.  */
void follow_casts (struct casts *casts, const uint32_t *members, size_t count);
bool casts_reach (const struct casts *casts, struct shape shape);

/* link-bridges.c: the code between a call and a function.  */

enum fit
{
  FITS,
  NEEDS_BRIDGE,
  CANNOT_FIT
};

enum fit fit_of (const struct functions *functions, struct shape call,
                 struct shape callee);

/* Start a function that may hold bridges.  */
struct wo_bytes start_bridge_body (void);

/* Append code that takes the arguments of CALL from the first locals, and
   gives them to the instructions in TARGET, which call a function of the shape
   CALLEE.  It leaves CALL's result.  SPARE is the local that start_bridge_body
   declared.  */
void put_bridge (struct wo_bytes *body, const struct functions *functions,
                 struct shape call, struct shape callee,
                 const struct wo_bytes *target, uint32_t spare);

/* Append code that traps in a function whose name tells FUNCTION's.  */
void put_trap (struct wo_bytes *body, struct functions *functions,
               uint32_t function);

/* link-imports.c */

/* Add to NAMES the FUNCTIONS that one of the files INPUTS imports with another
   type.  Return whether any was new.  */
bool find_doubtful_imports (const struct functions *functions,
                            const struct arguments *inputs,
                            struct arguments *names);

/* link-direct.c */

/* Add to NAMES the callees of stubs that need a second link, to be in the
   module or in its table.  Return whether any was new.  */
bool find_callees_to_keep (const struct functions *functions,
                           struct arguments *names);
size_t count_stubs (const struct functions *functions);

/* The path of an object that refers to the functions in NAMES.  If it KEEPS
   them, it does so weakly, and puts them in the table.  */
const char *make_referring_object (const struct arguments *names, bool keeps);

void bridge_direct_calls (struct functions *functions,
                          const struct table *table);

/* link-dispatch.c */

/* Send through dispatchers the indirect calls that may meet a nested function
   or, going by CASTS, one of another type.  If CASTS is null, any may.  This
   may sort TABLE.  */
void dispatch_indirect_calls (struct functions *functions, struct table *table,
                              struct casts *casts);

#endif
