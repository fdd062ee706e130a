/* Vectors as v128s: their lanes, and the instructions that work on all of
   them.  */

#ifndef WO_READ_SIMD_H
#define WO_READ_SIMD_H

#include "gimple-bridge/read/emitter.h"

namespace wasmopt
{

/* 0 to 5, for lanes of i8, i16, i32, i64, f32 and f64.  */

inline unsigned
lane_kind (tree element)
{
  return exact_log2 (byte_size (element))
         + (SCALAR_FLOAT_TYPE_P (element) && !is_half_float (element) ? 2 : 0);
}

/* lanes.cc */

wo_value *read_lane (emitter &out, wo_value *vector, tree element,
                     unsigned lane);
wo_value *splat (emitter &out, wo_value *value, tree element);
parts lanes_of (emitter &out, parts value, tree type);
parts with_lane (emitter &out, parts value, tree type, unsigned lane,
                 wo_value *scalar);
parts from_lanes (emitter &out, parts lanes, tree type);
wo_value *shuffle (emitter &out, wo_value *a, wo_value *b,
                   const unsigned char *bytes);
wo_value *shift_bytes_down (emitter &out, wo_value *vector, unsigned count);
wo_value *join (emitter &out, wo_value *low, wo_value *high, unsigned size);

/* simd.cc */

wo_opcode widening_opcode (tree element, bool high, bool multiply);
wo_value *simd_compare (emitter &out, tree_code code, tree element,
                        wo_value *a, wo_value *b);
wo_value *simd_shift (emitter &out, tree_code code, tree element, wo_value *a,
                      wo_value *count);
wo_value *narrow_lanes (emitter &out, wo_value *a, wo_value *b, unsigned count,
                        unsigned size, unsigned first, unsigned kept);
wo_value *simd_operation (emitter &out, tree_code code, tree element,
                          wo_value *a, wo_value *b);
wo_value *simd_convert (emitter &out, wo_value *value, tree from, tree to);
wo_value *simd_function (emitter &out, combined_fn function, tree element,
                         wo_value *a, wo_value *b);

} // namespace wasmopt

#endif
