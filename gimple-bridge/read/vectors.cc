/* Operations on vectors.  Each is done by SIMD128 where that has a way
   (simd.cc), and otherwise lane by lane.  */

#include "gimple-bridge/read/converter.h"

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
converter::read_lane (wo_value *vector, tree element, unsigned lane)
{
  const lane_opcodes &opcodes = opcodes_for (element);
  bool is_signed = INTEGRAL_TYPE_P (element) && !TYPE_UNSIGNED (element);
  wo_value *value = op (
      is_signed ? opcodes.extract_signed : opcodes.extract_unsigned, vector);
  value->index = lane;
  return TYPE_PRECISION (element) == 8 * byte_size (element)
             ? value
             : normalise (value, element);
}

wo_value *
converter::splat (wo_value *value, tree element)
{
  return op (opcodes_for (element).splat, value);
}

parts
converter::lanes_of (parts value, tree type)
{
  if (!shape_of (type).packed ())
    return value;
  unsigned per_part = 16 / byte_size (TREE_TYPE (type));
  parts lanes = new_parts (lane_count (type));
  for (unsigned i = 0; i < lanes.count; i++)
    lanes[i] = read_lane (value[i / per_part], TREE_TYPE (type), i % per_part);
  return lanes;
}

parts
converter::with_lane (parts value, tree type, unsigned lane, wo_value *scalar)
{
  parts result = new_parts (value.count);
  memcpy (result.items, value.items, value.count * sizeof (wo_value *));
  if (!shape_of (type).packed ())
    {
      result[lane] = scalar;
      return result;
    }
  unsigned per_part = 16 / byte_size (TREE_TYPE (type));
  wo_value *&part = result[lane / per_part];
  part = op (opcodes_for (TREE_TYPE (type)).replace, part, scalar);
  part->index = lane % per_part;
  return result;
}

parts
converter::from_lanes (parts lanes, tree type)
{
  shape each = shape_of (type);
  if (!each.packed ())
    return lanes;
  unsigned size = byte_size (each.element), per_part = each.size / size;
  parts result = new_parts (each.count);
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
                      ? wo_const_bits (graph, WO_V128, bits[0], bits[1])
                      : splat (own[0], each.element);
      for (unsigned lane = 0; lane < per_part; lane++)
        if (from_constants ? own[lane]->opcode != WO_CONST
                           : own[lane] != own[0])
          {
            result[i] = op (opcodes_for (each.element).replace, result[i],
                            own[lane]);
            result[i]->index = lane;
          }
    }
  return result;
}

wo_value *
converter::shuffle (wo_value *a, wo_value *b, const unsigned char *bytes)
{
  wo_value *result = op (WO_I8X16_SHUFFLE, a, b);
  memcpy (result->bits, bytes, 16);
  return result;
}

wo_value *
converter::shift_bytes_down (wo_value *vector, unsigned count)
{
  if (count == 0)
    return vector;
  unsigned char bytes[16];
  for (unsigned i = 0; i < 16; i++)
    bytes[i] = (i + count) % 16;
  return shuffle (vector, vector, bytes);
}

/* The first SIZE bytes of LOW, and then those of HIGH.  */

wo_value *
converter::join (wo_value *low, wo_value *high, unsigned size)
{
  unsigned char bytes[16];
  for (unsigned i = 0; i < 16; i++)
    bytes[i] = i / (2 * size) * size + i % size + (i / size % 2 ? 16 : 0);
  return shuffle (low, high, bytes);
}

/* The elements are scalars or shorter vectors; missing ones are zero.  */

parts
converter::construct_vector (tree constructor)
{
  tree type = TREE_TYPE (constructor), element = TREE_TYPE (type);
  tree piece_type = TREE_TYPE (CONSTRUCTOR_ELT (constructor, 0)->value);
  shape each = shape_of (type);
  unsigned piece_size = byte_size (piece_type), i;
  tree piece;
  if (each.packed () && shape_of (piece_type).packed ())
    {
      auto_vec<wo_value *> pieces;
      FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (constructor), i, piece)
      {
        parts own = evaluate (piece);
        for (unsigned k = 0; k < own.count; k++)
          pieces.safe_push (own[k]);
      }
      while (pieces.length () * MIN (piece_size, 16) < byte_size (type))
        pieces.safe_push (integer (WO_V128, 0));
      for (; piece_size < each.size; piece_size *= 2)
        {
          for (i = 0; 2 * i < pieces.length (); i++)
            pieces[i] = join (pieces[2 * i], pieces[2 * i + 1], piece_size);
          pieces.truncate (i);
        }
      parts result = new_parts (each.count);
      for (i = 0; i < each.count; i++)
        result[i] = pieces[i];
      return result;
    }

  parts lanes = new_parts (lane_count (type));
  unsigned next = 0;
  FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (constructor), i, piece)
  {
    parts own = evaluate (piece);
    if (VECTOR_TYPE_P (piece_type))
      own = lanes_of (own, piece_type);
    for (unsigned k = 0; k < own.count; k++)
      lanes[next++] = own[k];
  }
  while (next < lanes.count)
    lanes[next++] = integer (scalar_type (element), 0);
  return from_lanes (lanes, type);
}

parts
converter::permute (tree type, tree a, tree b, tree selector)
{
  shape each = shape_of (type);
  tree source_type = TREE_TYPE (a);
  unsigned count = lane_count (source_type), size = byte_size (each.element);
  parts first = evaluate (a), second = evaluate (b);
  bool one_part = each.packed () && each.count == 1 && first.count == 1;
  parts lanes = new_parts (lane_count (type));

  if (TREE_CODE (selector) == VECTOR_CST)
    {
      if (!one_part)
        {
          first = lanes_of (first, source_type);
          second = lanes_of (second, source_type);
        }
      unsigned char bytes[16];
      for (unsigned i = 0; i < 16; i++)
        bytes[i] = i;
      for (unsigned i = 0; i < lanes.count; i++)
        {
          unsigned from = TREE_INT_CST_LOW (VECTOR_CST_ELT (selector, i))
                          % (2UL * count);
          if (!one_part)
            lanes[i] = (from < count ? first : second)[from % count];
          for (unsigned k = 0; one_part && k < size; k++)
            bytes[i * size + k]
                = (from < count ? 0 : 16) + from % count * size + k;
        }
      return one_part ? single (shuffle (first[0], second[0], bytes))
                      : from_lanes (lanes, type);
    }

  if (one_part && size == 1 && count == 16)
    {
      /* A swizzle gives zero for a lane number of 16 or more.  */
      auto bytes_of = [&] (int byte) {
        return splat (integer (WO_I32, byte), each.element);
      };
      bool same = first[0] == second[0];
      wo_value *from
          = op (WO_V128_AND, scalar (selector), bytes_of (same ? 15 : 31));
      wo_value *result = op (WO_I8X16_SWIZZLE, first[0], from);
      if (same)
        return single (result);
      from = op (WO_V128_XOR, from, bytes_of (16));
      return single (
          op (WO_V128_OR, result, op (WO_I8X16_SWIZZLE, second[0], from)));
    }

  place both = place_at (wo_build_temporary (&at, 2 * count * size, 16), size);
  store (both, source_type, first);
  both.offset = (HOST_WIDE_INT) count * size;
  store (both, source_type, second);
  both.offset = 0;
  parts choices = lanes_of (evaluate (selector), TREE_TYPE (selector));
  for (unsigned i = 0; i < lanes.count; i++)
    {
      wo_value *from
          = op_with (WO_AND, resize (choices[i], WO_I32), 2 * count - 1);
      both.index = op_with (WO_MUL, from, size);
      lanes[i] = load (both, each.element)[0];
    }
  return from_lanes (lanes, type);
}

static bool
is_shift (tree_code code)
{
  return code == LSHIFT_EXPR || code == RSHIFT_EXPR;
}

/* VALUE, a lane or a v128 of ELEMENTs, shifted by the scalar COUNT, which is
   SOURCE if that is not null.

   The vectoriser does (short) x >> 16 in lanes of 16 bits, since x86 then
   shifts every bit out.  WebAssembly takes the count modulo the width.  */

wo_value *
converter::shift_lanes (tree_code code, tree element, wo_value *value,
                        wo_value *count, tree source)
{
  auto shift = [&] (wo_value *by) {
    return value->type == WO_V128
               ? simd_shift (code, element, value, resize (by, WO_I32))
               : integer_operation (code, element, value,
                                    resize (by, value->type));
  };
  unsigned width = 8 * byte_size (element);
  wo_value *bound = count->opcode == WO_AND ? wo_operand (count, 1) : count;
  if ((bound->opcode == WO_CONST && bound->bits[0] < width)
      || (source && is_at_most (source, width - 1)))
    return shift (count);
  wo_value *within = op_with (WO_ULT, count, width);
  if (code == RSHIFT_EXPR && !TYPE_UNSIGNED (element))
    return shift (choose (within, count, integer (count->type, width - 1)));
  return choose (within, shift (count), integer (value->type, 0));
}

/* CODE on each lane of A, and of B unless that is a scalar or null.  */

parts
converter::lanewise (tree_code code, tree type, tree a, tree b)
{
  tree a_type = TREE_TYPE (a), b_type = b ? TREE_TYPE (b) : NULL_TREE;
  parts x = lanes_of (evaluate (a), a_type), y = {};
  if (b)
    y = evaluate (b);
  if (b && VECTOR_TYPE_P (b_type))
    {
      y = lanes_of (y, b_type);
      b_type = TREE_TYPE (b_type);
    }
  parts lanes = new_parts (x.count);
  for (unsigned i = 0; i < x.count; i++)
    {
      wo_value *other = b ? y[i % y.count] : nullptr;
      if (TREE_CODE_CLASS (code) == tcc_comparison)
        lanes[i] = from_truth (compare (code, b_type, x[i], other),
                               TREE_TYPE (type), true);
      else if (other && is_shift (code))
        lanes[i] = shift_lanes (code, TREE_TYPE (type), x[i], other, b);
      else
        lanes[i] = scalar_operation (code, TREE_TYPE (type), x[i],
                                     TREE_TYPE (a_type), other, b_type);
    }
  return from_lanes (lanes, type);
}

parts
converter::vector_select (tree type, parts mask, tree mask_type, tree a,
                          tree b)
{
  parts x = evaluate (a), y = evaluate (b);
  bool packed = shape_of (type).packed () && shape_of (mask_type).packed ()
                && byte_size (type) == byte_size (mask_type);
  if (!packed)
    {
      mask = lanes_of (mask, mask_type);
      x = lanes_of (x, type);
      y = lanes_of (y, type);
    }
  parts result = new_parts (x.count);
  for (unsigned i = 0; i < x.count; i++)
    if (!packed)
      result[i] = choose (op_with (WO_NE, mask[i], 0), x[i], y[i]);
    else if (wo_is_const (y[i], 0))
      result[i]
          = wo_is_const (x[i], -1) ? mask[i] : op (WO_V128_AND, x[i], mask[i]);
    else if (wo_is_const (x[i], 0))
      result[i] = op (WO_V128_ANDNOT, y[i], mask[i]);
    else
      result[i]
          = wo_build (&at, WO_V128_BITSELECT, WO_V128, x[i], y[i], mask[i]);
  return packed ? result : from_lanes (result, type);
}

/* All the lanes of VECTOR combined by CODE, in any order.  */

parts
converter::reduce (tree_code code, tree vector)
{
  tree type = TREE_TYPE (vector), element = TREE_TYPE (type);
  shape each = shape_of (type);
  if (each.packed () && each.count == 1)
    {
      wo_value *value = scalar (vector);
      for (unsigned half = each.size / 2; value && half >= byte_size (element);
           half /= 2)
        value = simd_operation (code, element, value,
                                shift_bytes_down (value, half));
      if (value)
        return single (read_lane (value, element, 0));
    }
  parts lanes = lanes_of (evaluate (vector), type);
  wo_value *result = lanes[0];
  for (unsigned i = 1; i < lanes.count; i++)
    result
        = scalar_operation (code, element, result, element, lanes[i], element);
  return single (result);
}

parts
converter::vector_operation (tree_code code, tree type, tree a, tree b, tree c)
{
  tree a_type = TREE_TYPE (a);
  if (code == VEC_PERM_EXPR)
    return permute (type, a, b, c);
  if (code == VEC_COND_EXPR)
    return vector_select (type, evaluate (a), a_type, b, c);
  if (code == VEC_DUPLICATE_EXPR)
    {
      parts lanes = new_parts (lane_count (type));
      for (unsigned i = 0; i < lanes.count; i++)
        lanes[i] = scalar (a);
      return from_lanes (lanes, type);
    }
  if (!VECTOR_TYPE_P (a_type) && !CONVERT_EXPR_CODE_P (code))
    refuse (where, get_tree_code_name (code));
  if (!VECTOR_TYPE_P (a_type) || code == PAREN_EXPR)
    return reinterpret (evaluate (a), a_type, type);
  if (lane_count (a_type) != lane_count (type) || c)
    return regroup (code, type, a, b, c);

  shape each = shape_of (type), source = shape_of (a_type);
  bool converts = CONVERT_EXPR_CODE_P (code) || code == FLOAT_EXPR
                  || code == FIX_TRUNC_EXPR;
  if (!each.packed () || !source.packed () || each.count != source.count
      || (each.size != source.size && !converts))
    return lanewise (code, type, a, b);

  if (is_shift (code) && VECTOR_TYPE_P (TREE_TYPE (b)) && uniform_vector_p (b))
    b = uniform_vector_p (b);
  bool by_scalar = b && !VECTOR_TYPE_P (TREE_TYPE (b));
  if (by_scalar && !is_shift (code) && code != LROTATE_EXPR
      && code != RROTATE_EXPR)
    refuse (where, get_tree_code_name (code));
  parts x = evaluate (a), y = b ? evaluate (b) : parts{};
  parts result = new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    {
      if (converts)
        result[i] = simd_convert (x[i], source.element, each.element);
      else if (TREE_CODE_CLASS (code) == tcc_comparison)
        result[i] = simd_compare (code, source.element, x[i], y[i]);
      else if (by_scalar && is_shift (code))
        result[i] = shift_lanes (code, each.element, x[i], y[0], b);
      else if (by_scalar)
        result[i]
            = simd_shift (code, each.element, x[i], resize (y[0], WO_I32));
      else
        result[i]
            = simd_operation (code, each.element, x[i], b ? y[i] : nullptr);
      if (!result[i])
        return lanewise (code, type, a, b);
    }
  return result;
}

} // namespace wasmopt
