/* Taking vectors apart, and putting them together.  */

#include "gimple-bridge/read/scalars.h"
#include "gimple-bridge/read/simd.h"

namespace wasmopt
{

namespace
{

struct lane_opcodes
{
  wo_opcode extract_signed, extract_unsigned, replace, splat;
};

const lane_opcodes &
opcodes_for (tree element)
{
  static const lane_opcodes rows[] = {
    { WO_I8X16_EXTRACT_LANE_S, WO_I8X16_EXTRACT_LANE_U, WO_I8X16_REPLACE_LANE,
      WO_I8X16_SPLAT },
    { WO_I16X8_EXTRACT_LANE_S, WO_I16X8_EXTRACT_LANE_U, WO_I16X8_REPLACE_LANE,
      WO_I16X8_SPLAT },
    { WO_I32X4_EXTRACT_LANE, WO_I32X4_EXTRACT_LANE, WO_I32X4_REPLACE_LANE,
      WO_I32X4_SPLAT },
    { WO_I64X2_EXTRACT_LANE, WO_I64X2_EXTRACT_LANE, WO_I64X2_REPLACE_LANE,
      WO_I64X2_SPLAT },
    { WO_F32X4_EXTRACT_LANE, WO_F32X4_EXTRACT_LANE, WO_F32X4_REPLACE_LANE,
      WO_F32X4_SPLAT },
    { WO_F64X2_EXTRACT_LANE, WO_F64X2_EXTRACT_LANE, WO_F64X2_REPLACE_LANE,
      WO_F64X2_SPLAT },
  };
  return rows[lane_kind (element)];
}

} // namespace

wo_value *
read_lane (emitter &out, wo_value *vector, tree element, unsigned lane)
{
  const lane_opcodes &opcodes = opcodes_for (element);
  bool is_signed = INTEGRAL_TYPE_P (element) && !TYPE_UNSIGNED (element);
  wo_value *value = out.op (
      is_signed ? opcodes.extract_signed : opcodes.extract_unsigned, vector);
  value->index = lane;
  return TYPE_PRECISION (element) == 8 * byte_size (element)
             ? value
             : normalise (out, value, element);
}

wo_value *
splat (emitter &out, wo_value *value, tree element)
{
  return out.op (opcodes_for (element).splat, value);
}

parts
lanes_of (emitter &out, parts value, tree type)
{
  if (!out.shape_of (type).packed ())
    return value;
  unsigned per_part = 16 / byte_size (TREE_TYPE (type));
  parts lanes = out.new_parts (lane_count (type));
  for (unsigned i = 0; i < lanes.count; i++)
    lanes[i]
        = read_lane (out, value[i / per_part], TREE_TYPE (type), i % per_part);
  return lanes;
}

parts
with_lane (emitter &out, parts value, tree type, unsigned lane,
           wo_value *scalar)
{
  parts result = out.new_parts (value.count);
  memcpy (result.items, value.items, value.count * sizeof (wo_value *));
  if (!out.shape_of (type).packed ())
    {
      result[lane] = scalar;
      return result;
    }
  unsigned per_part = 16 / byte_size (TREE_TYPE (type));
  wo_value *&part = result[lane / per_part];
  part = out.op (opcodes_for (TREE_TYPE (type)).replace, part, scalar);
  part->index = lane % per_part;
  return result;
}

parts
from_lanes (emitter &out, parts lanes, tree type)
{
  shape each = out.shape_of (type);
  if (!each.packed ())
    return lanes;
  unsigned size = byte_size (each.element), per_part = each.size / size;
  parts result = out.new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    {
      /* Start from the constant lanes, or else from a splat of the first.  */
      wo_value **own = lanes.items + (size_t) i * per_part;
      uint64_t bits[2] = {};
      unsigned constants = 0;
      for (unsigned lane = 0; lane < per_part; lane++)
        if (own[lane]->opcode == WO_CONST)
          {
            memcpy ((char *) bits + (size_t) lane * size, own[lane]->bits,
                    size);
            constants++;
          }
      bool from_constants = constants > 1 || own[0]->opcode == WO_CONST;
      result[i] = from_constants
                      ? wo_const_bits (out.graph, WO_V128, bits[0], bits[1])
                      : splat (out, own[0], each.element);
      for (unsigned lane = 0; lane < per_part; lane++)
        if (from_constants ? own[lane]->opcode != WO_CONST
                           : own[lane] != own[0])
          {
            result[i] = out.op (opcodes_for (each.element).replace, result[i],
                                own[lane]);
            result[i]->index = lane;
          }
    }
  return result;
}

wo_value *
shuffle (emitter &out, wo_value *a, wo_value *b, const unsigned char *bytes)
{
  wo_value *result = out.op (WO_I8X16_SHUFFLE, a, b);
  memcpy (result->bits, bytes, 16);
  return result;
}

wo_value *
shift_bytes_down (emitter &out, wo_value *vector, unsigned count)
{
  if (count == 0)
    return vector;
  unsigned char bytes[16];
  for (unsigned i = 0; i < 16; i++)
    bytes[i] = (i + count) % 16;
  return shuffle (out, vector, vector, bytes);
}

/* The first SIZE bytes of LOW, and then those of HIGH.  */

wo_value *
join (emitter &out, wo_value *low, wo_value *high, unsigned size)
{
  unsigned char bytes[16];
  for (unsigned i = 0; i < 16; i++)
    bytes[i] = i / (2 * size) * size + i % size + (i / size % 2 ? 16 : 0);
  return shuffle (out, low, high, bytes);
}

} // namespace wasmopt
