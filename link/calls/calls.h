/* Making calls reach functions of another type, as they do natively.  */

#ifndef WASMOPT_LINK_CALLS_H
#define WASMOPT_LINK_CALLS_H

#include "link/maker.h"

/* An order in which only equal shapes tie.  */
int compare_shapes (struct shape a, struct shape b);

/* notes.c: what the compiler has told.  */

/* Fill in the shapes of functions and of their calls, and gather the casts. */
void read_notes (struct link *link);
/* The same for the output, which is an object.  */
struct chunk *describe_calls (struct link *link);

/* casts.c: the places between which pointers to functions may travel.  */

/* Null if there are none.  */
struct casts *read_casts (struct link *link);
/* Follow pointers to the COUNT functions in MEMBERS, which have one shape.
   Then ask whether they may reach a call of SHAPE.  */
void follow_casts (struct casts *casts, struct chunk **members, size_t count);
bool casts_reach (const struct casts *casts, struct shape shape);

/* adapters.c: the code between a call and a function.  */

enum fit
{
  FITS,
  NEEDS_ADAPTER,
  CANNOT_FIT,
  SPLITS_VECTORS /* One side passes a vector whole, and one by its lanes.  */
};

enum fit fit_of (struct shape call, struct shape callee);

/* Append code that takes the arguments of CALL from the first locals, gives
   them to a function of the shape CALLEE, and leaves CALL's result.  That is
   FUNCTION; or if null, the one whose pointer follows the arguments.  The next
   local must be spare.  */
void put_adapter (struct maker *maker, struct shape call, struct shape callee,
                  struct symbol *function);

/* Append code that traps in a function whose name tells FUNCTION's.  */
void put_trap (struct maker *maker, struct chunk *function);

/* direct.c */

/* Make the call with RELOCATION in CHUNK a direct one of FUNCTION. Relocations
   that this voids stay until drop_void_relocations.  */
void redirect_call (struct link *link, struct chunk *chunk,
                    struct relocation *relocation, struct symbol *function);
void drop_void_relocations (struct chunk *chunk);
/* Whether RELOCATION is a call through a pointer to a function.  */
bool is_pointer_call (const struct link *link, const struct chunk *chunk,
                      const struct relocation *relocation);

/* dispatch.c */

/* Make the table, and send through dispatchers the indirect calls that may
   meet a nested function or one of another type.  */
void dispatch_indirect_calls (struct link *link);

#endif
