/* Constants as parts, and parts read as another type.  */

#include "gimple-bridge/read/memory.h"
#include "gimple-bridge/read/scalars.h"
#include "gimple-bridge/read/simd.h"
#include "gimple-bridge/read/values.h"

namespace wasmopt
{

parts
constant (emitter &out, tree value)
{
  tree type = TREE_TYPE (value);
  shape each = out.shape_of (type);
  if (TREE_CODE (value) == INTEGER_CST && !has_limbs (type))
    return out.single (
        out.integer (each.type, wide_int::from (wi::to_wide (value), 128,
                                                TYPE_SIGN (type))));

  /* GCC's own encoding of a mask may give each lane one bit.  */
  if (TREE_CODE (value) == VECTOR_CST)
    {
      parts lanes = out.new_parts (lane_count (type));
      for (unsigned i = 0; i < lanes.count; i++)
        {
          tree lane = VECTOR_CST_ELT (value, i);
          lanes[i] = constant (out, VECTOR_BOOLEAN_TYPE_P (type)
                                            && !integer_zerop (lane)
                                        ? build_all_ones_cst (each.element)
                                        : lane)[0];
        }
      return from_lanes (out, lanes, type);
    }

  parts result = out.new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    if (TREE_CODE (value) == COMPLEX_CST)
      result[i] = constant (out, i ? TREE_IMAGPART (value)
                                   : TREE_REALPART (value))[0];
    else if (has_limbs (type))
      result[i] = out.integer (WO_I64, wi::to_widest (value).elt (i));
    else
      {
        uint64_t bits[2] = {};
        if (native_encode_expr (value,
                                reinterpret_cast<unsigned char *> (bits),
                                (int) each.size)
            != (int) each.size)
          refuse (out.where, "this constant");
        result[i] = wo_const_bits (out.graph, each.type, bits[0], bits[1]);
      }
  return result;
}

/* The bits of VALUE, of type FROM, read as TO.  */

parts
reinterpret (emitter &out, parts value, tree from, tree to)
{
  shape source = out.shape_of (from), target = out.shape_of (to);
  if (source.packed () && target.packed () && source.count == target.count)
    return value;

  if (!source.packed () && !target.packed () && source.count == target.count)
    {
      parts result = out.new_parts (target.count);
      for (unsigned i = 0; i < target.count; i++)
        {
          wo_value *bits
              = wo_build_bitcast (&out.at, value[i], bits_type (source.type));
          bits = out.resize (bits, bits_type (target.type),
                             !TYPE_UNSIGNED (source.element));
          result[i]
              = normalise (out, wo_build_bitcast (&out.at, bits, target.type),
                           target.element);
        }
      return result;
    }

  if (source.packed () && is_one_number (to) && target.size <= 8)
    return out.single (read_lane (out, value[0], to, 0));
  if (target.packed () && is_one_number (from) && source.size <= 8)
    return out.single (splat (out, value[0], from));
  return load (out, place_at (spill (out, value, from), 1), to);
}

} // namespace wasmopt
