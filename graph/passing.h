/* How WebAssembly's C ABI passes the parameters and result of a signature.  */

#ifndef WO_PASSING_H
#define WO_PASSING_H

#include "graph/graph.h"

/* How a parameter or result travels.  */
enum wo_route
{
  WO_ROUTE_DROPPED,
  WO_ROUTE_DIRECT,
  WO_ROUTE_HALVES, /* As two i64s, the low one first.  */
  WO_ROUTE_POINTER
};

enum wo_route wo_route_of (const struct wo_param *param);
/* The type of PARAM, or of the one scalar in it; else WO_VOID.  */
enum wo_type wo_passed_type (const struct wo_param *param);

/* SIGNATURE in plain values, none of them wide.  */
const struct wo_signature *
wo_lowered_signature (struct wo_module *module,
                      const struct wo_signature *signature);

/* Whether PARAM is the address of a copy, which the callee may overwrite.  */
bool wo_is_copied (const struct wo_param *param);

/* Why a call of CALLEE cannot replace the frame of CALLER, or null if it can.
   Its copies of aggregates then take the places of the caller's own.  */
const char *wo_tail_call_obstacle (const struct wo_signature *caller,
                                   const struct wo_signature *callee);

#define WO_HIDDEN_PASSING                                                     \
  (WO_PASSES_REST | WO_PASSES_RESULT | WO_PASSES_HALVES | WO_PASSES_COPIES)
/* Those of these flags that lowering gives to a call with SIGNATURE.  */
unsigned wo_hidden_passing (const struct wo_signature *signature);

#endif
