/* Arithmetic on single numbers of GCC's types.  */

#ifndef WO_READ_SCALARS_H
#define WO_READ_SCALARS_H

#include "gimple-bridge/read/emitter.h"

namespace wasmopt
{

/* scalars.cc */

wo_value *extend_from (emitter &out, wo_value *value, unsigned precision,
                       bool is_signed);
wo_value *normalise (emitter &out, wo_value *value, tree type);
wo_value *swap_bytes (emitter &out, wo_value *value, unsigned size);
wo_value *widen_half (emitter &out, wo_value *value, tree type);
wo_value *float_as (emitter &out, wo_value *value, tree type);
wo_value *convert_scalar (emitter &out, wo_value *value, tree from, tree to);
wo_value *compare (emitter &out, tree_code code, tree type, wo_value *a,
                   wo_value *b);
wo_value *from_truth (emitter &out, wo_value *condition, tree type,
                      bool in_vector);
wo_value *magnitude (emitter &out, wo_value *value);
wo_value *divide (emitter &out, tree_code code, tree type, wo_value *a,
                  wo_value *b);
wo_value *integer_operation (emitter &out, tree_code code, tree type,
                             wo_value *a, wo_value *b);
wo_value *scalar_operation (emitter &out, tree_code code, tree type,
                            wo_value *a, tree a_type, wo_value *b,
                            tree b_type);

/* overflow.cc */

struct typed
{
  wo_value *value;
  tree type;
};

parts checked (emitter &out, tree_code code, tree type, typed a, typed b);

} // namespace wasmopt

#endif
