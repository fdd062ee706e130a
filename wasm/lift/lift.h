/* Lifting the body of a WebAssembly function to the graph.  The lifter knows
   control, locals and arithmetic.  What depends on where the code will run, it
   asks of an environment.  */

#ifndef WASMOPT_WASM_LIFT_H
#define WASMOPT_WASM_LIFT_H

#include "graph/builder.h"
#include "graph/wasm-ops.h"
#include "wasm/module/decode.h"

struct wo_lifter
{
  const struct wasm_module *module;
  const struct wasm_signature *signature;
  const struct wo_environment *environment;
  void *context; /* The environment's own.  */
  /* Where hooks add code.  They may leave it at the end of another block.  */
  struct wo_builder builder;
  /* A hook sets this to give up on the function.  It may then give null
     values.  */
  bool refused;
  /* A hook sets this to give each trap a block, and so a location, of its
     own.  */
  bool keeps_traps_apart;
};

/* Values are in the order of WebAssembly's stack, and an i32 is never a bool,
   except that OTHER may give one.  */
struct wo_environment
{
  /* What holds a reference, of which null is 0.  With WO_VOID, a function that
     has one is refused.  */
  enum wo_type reference_type;

  /* Fill in the function's PARAMS.  */
  void (*enter) (struct wo_lifter *lifter, struct wo_value **params);
  /* End the block with a return of RESULTS.  */
  void (*leave) (struct wo_lifter *lifter, struct wo_value *const *results);

  /* Any of the four calls, of SIGNATURE.  An indirect one's index follows the
     ARGUMENTS.  A tail call ends the block; the others fill in RESULTS, and
     pass the call to wo_lift_may_throw.  */
  void (*call) (struct wo_lifter *lifter, const struct wasm_decoded *call,
                const struct wasm_signature *signature,
                struct wo_value *const *arguments, struct wo_value **results);

  /* Build and return the load of a TYPE, or the store of STORED if that is not
     null, at ADDRESS and with the offset and the size of INSTRUCTION.  */
  struct wo_value *(*access) (struct wo_lifter *lifter,
                              const struct wasm_decoded *instruction,
                              struct wo_value *address, enum wo_type type,
                              struct wo_value *stored);

  /* The instructions of globals and tables, ref.func, data.drop, elem.drop,
     memory.* and the atomic ones.  Return the result, if there is one.  */
  struct wo_value *(*other) (struct wo_lifter *lifter,
                             const struct wasm_decoded *instruction,
                             struct wo_value *const *operands);

  /* End the block with a trap of KIND.  If this is null, nothing is guarded:
     divisions trap by themselves, unreachable is the graph's trap, and OTHER
     also gets the truncations that trap.  If not, an atomic access has
     been found aligned, and OTHER gets it with three operands, the last of
     which may be null.  */
  void (*trap) (struct wo_lifter *lifter, enum wasm_trap kind);

  /* If this is null, a function that throws or catches is refused.  */
  const struct wo_exception_hooks *exceptions;
};

struct wo_exception_hooks
{
  /* Each of these three gives a call that does not return.  */
  struct wo_value *(*throw_new) (struct wo_lifter *lifter, uint32_t tag,
                                 struct wo_value *const *payload);
  struct wo_value *(*throw_again) (struct wo_lifter *lifter,
                                   struct wo_value *reference);
  struct wo_value *(*throw_on) (struct wo_lifter *lifter);

  /* About the exception that has just landed: a bool, the payload, and an
     exnref, which must not split the block.  */
  struct wo_value *(*has_tag) (struct wo_lifter *lifter, uint32_t tag);
  void (*payload) (struct wo_lifter *lifter, uint32_t tag,
                   struct wo_value **values);
  struct wo_value *(*reference) (struct wo_lifter *lifter);
};

/* Give GRAPH, which has no block yet, the body of MODULE's FUNCTION, and make
   it exact.  Each value's location is its instruction's offset in the file.
   False if it was refused: GRAPH is then good only to be freed.  */
bool wo_lift (const struct wasm_module *module, uint32_t function,
              const struct wo_environment *environment, void *context,
              struct wo_function *graph);

/* For hooks.  */

/* The graph's type for TYPE, which may be a reference.  */
enum wo_type wo_lifted_type (const struct wo_environment *environment,
                             enum wasm_type type);
/* Trap with KIND if CONDITION holds.  Needs the hook TRAP.  */
void wo_lift_guard (struct wo_lifter *lifter, struct wo_value *condition,
                    enum wasm_trap kind);
/* CALL, the last instruction so far, may throw.  Inside a try it becomes an
   invoke.  */
void wo_lift_may_throw (struct wo_lifter *lifter, struct wo_value *call);

#endif
