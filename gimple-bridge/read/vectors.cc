/* Operations on vectors.  Each is done by SIMD128 where that has a way
   (simd.cc), and otherwise lane by lane.  */

#include "gimple-bridge/read/operands.h"
#include "gimple-bridge/read/scalars.h"
#include "gimple-bridge/read/simd.h"
#include "gimple-bridge/read/values.h"

namespace wasmopt
{

/* The elements are scalars or shorter vectors; missing ones are zero.  */

parts
construct_vector (operand_reader &body, tree constructor)
{
  tree type = TREE_TYPE (constructor), element = TREE_TYPE (type);
  tree piece_type = TREE_TYPE (CONSTRUCTOR_ELT (constructor, 0)->value);
  shape each = body.shape_of (type);
  unsigned piece_size = byte_size (piece_type), i;
  tree piece;
  if (each.packed () && body.shape_of (piece_type).packed ())
    {
      auto_vec<wo_value *> pieces;
      FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (constructor), i, piece)
      {
        parts own = body.evaluate (piece);
        for (unsigned k = 0; k < own.count; k++)
          pieces.safe_push (own[k]);
      }
      while (pieces.length () * MIN (piece_size, 16) < byte_size (type))
        pieces.safe_push (body.integer (WO_V128, 0));
      for (; piece_size < each.size; piece_size *= 2)
        {
          for (i = 0; 2 * i < pieces.length (); i++)
            pieces[i]
                = join (body, pieces[2 * i], pieces[2 * i + 1], piece_size);
          pieces.truncate (i);
        }
      parts result = body.new_parts (each.count);
      for (i = 0; i < each.count; i++)
        result[i] = pieces[i];
      return result;
    }

  parts lanes = body.new_parts (lane_count (type));
  unsigned next = 0;
  FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (constructor), i, piece)
  {
    parts own = body.evaluate (piece);
    if (VECTOR_TYPE_P (piece_type))
      own = lanes_of (body, own, piece_type);
    for (unsigned k = 0; k < own.count; k++)
      lanes[next++] = own[k];
  }
  while (next < lanes.count)
    lanes[next++] = body.integer (body.scalar_type (element), 0);
  return from_lanes (body, lanes, type);
}

static parts
permute (operand_reader &body, tree type, tree a, tree b, tree selector)
{
  shape each = body.shape_of (type);
  tree source_type = TREE_TYPE (a);
  unsigned count = lane_count (source_type), size = byte_size (each.element);
  parts first = body.evaluate (a), second = body.evaluate (b);
  bool one_part = each.packed () && each.count == 1 && first.count == 1;
  parts lanes = body.new_parts (lane_count (type));

  if (TREE_CODE (selector) == VECTOR_CST)
    {
      if (!one_part)
        {
          first = lanes_of (body, first, source_type);
          second = lanes_of (body, second, source_type);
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
      return one_part
                 ? body.single (shuffle (body, first[0], second[0], bytes))
                 : from_lanes (body, lanes, type);
    }

  if (one_part && size == 1 && count == 16)
    {
      /* A swizzle gives zero for a lane number of 16 or more.  */
      auto bytes_of = [&] (int byte) {
        return splat (body, body.integer (WO_I32, byte), each.element);
      };
      bool same = first[0] == second[0];
      wo_value *from = body.op (WO_V128_AND, body.scalar (selector),
                                bytes_of (same ? 15 : 31));
      wo_value *result = body.op (WO_I8X16_SWIZZLE, first[0], from);
      if (same)
        return body.single (result);
      from = body.op (WO_V128_XOR, from, bytes_of (16));
      return body.single (body.op (
          WO_V128_OR, result, body.op (WO_I8X16_SWIZZLE, second[0], from)));
    }

  place both
      = place_at (wo_build_temporary (&body.at, 2 * count * size, 16), size);
  store (body, both, source_type, first);
  both.offset = (HOST_WIDE_INT) count * size;
  store (body, both, source_type, second);
  both.offset = 0;
  parts choices
      = lanes_of (body, body.evaluate (selector), TREE_TYPE (selector));
  for (unsigned i = 0; i < lanes.count; i++)
    {
      wo_value *from = body.op_with (WO_AND, body.resize (choices[i], WO_I32),
                                     2 * count - 1);
      both.index = body.op_with (WO_MUL, from, size);
      lanes[i] = load (body, both, each.element)[0];
    }
  return from_lanes (body, lanes, type);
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

static wo_value *
shift_lanes (emitter &out, tree_code code, tree element, wo_value *value,
             wo_value *count, tree source)
{
  auto shift = [&] (wo_value *by) {
    return value->type == WO_V128
               ? simd_shift (out, code, element, value,
                             out.resize (by, WO_I32))
               : integer_operation (out, code, element, value,
                                    out.resize (by, value->type));
  };
  unsigned width = 8 * byte_size (element);
  wo_value *bound = count->opcode == WO_AND ? wo_operand (count, 1) : count;
  if ((bound->opcode == WO_CONST && bound->bits[0] < width)
      || (source && is_at_most (source, width - 1)))
    return shift (count);
  wo_value *within = out.op_with (WO_ULT, count, width);
  if (code == RSHIFT_EXPR && !TYPE_UNSIGNED (element))
    return shift (
        out.choose (within, count, out.integer (count->type, width - 1)));
  return out.choose (within, shift (count), out.integer (value->type, 0));
}

/* CODE on each lane of A, and of B unless that is a scalar or null.  */

static parts
lanewise (operand_reader &body, tree_code code, tree type, tree a, tree b)
{
  tree a_type = TREE_TYPE (a), b_type = b ? TREE_TYPE (b) : NULL_TREE;
  parts x = lanes_of (body, body.evaluate (a), a_type), y = {};
  if (b)
    y = body.evaluate (b);
  if (b && VECTOR_TYPE_P (b_type))
    {
      y = lanes_of (body, y, b_type);
      b_type = TREE_TYPE (b_type);
    }
  parts lanes = body.new_parts (x.count);
  for (unsigned i = 0; i < x.count; i++)
    {
      wo_value *other = b ? y[i % y.count] : nullptr;
      if (TREE_CODE_CLASS (code) == tcc_comparison)
        lanes[i] = from_truth (body, compare (body, code, b_type, x[i], other),
                               TREE_TYPE (type), true);
      else if (other && is_shift (code))
        lanes[i] = shift_lanes (body, code, TREE_TYPE (type), x[i], other, b);
      else
        lanes[i] = scalar_operation (body, code, TREE_TYPE (type), x[i],
                                     TREE_TYPE (a_type), other, b_type);
    }
  return from_lanes (body, lanes, type);
}

parts
vector_select (operand_reader &body, tree type, parts mask, tree mask_type,
               tree a, tree b)
{
  parts x = body.evaluate (a), y = body.evaluate (b);
  bool packed = body.shape_of (type).packed ()
                && body.shape_of (mask_type).packed ()
                && byte_size (type) == byte_size (mask_type);
  if (!packed)
    {
      mask = lanes_of (body, mask, mask_type);
      x = lanes_of (body, x, type);
      y = lanes_of (body, y, type);
    }
  parts result = body.new_parts (x.count);
  for (unsigned i = 0; i < x.count; i++)
    if (!packed)
      result[i] = body.choose (body.op_with (WO_NE, mask[i], 0), x[i], y[i]);
    else if (wo_is_const (y[i], 0))
      result[i] = wo_is_const (x[i], -1)
                      ? mask[i]
                      : body.op (WO_V128_AND, x[i], mask[i]);
    else if (wo_is_const (x[i], 0))
      result[i] = body.op (WO_V128_ANDNOT, y[i], mask[i]);
    else
      result[i] = wo_build (&body.at, WO_V128_BITSELECT, WO_V128, x[i], y[i],
                            mask[i]);
  return packed ? result : from_lanes (body, result, type);
}

/* All the lanes of VECTOR combined by CODE, in any order.  */

parts
reduce (operand_reader &body, tree_code code, tree vector)
{
  tree type = TREE_TYPE (vector), element = TREE_TYPE (type);
  shape each = body.shape_of (type);
  if (each.packed () && each.count == 1)
    {
      wo_value *value = body.scalar (vector);
      for (unsigned half = each.size / 2; value && half >= byte_size (element);
           half /= 2)
        value = simd_operation (body, code, element, value,
                                shift_bytes_down (body, value, half));
      if (value)
        return body.single (read_lane (body, value, element, 0));
    }
  parts lanes = lanes_of (body, body.evaluate (vector), type);
  wo_value *result = lanes[0];
  for (unsigned i = 1; i < lanes.count; i++)
    result = scalar_operation (body, code, element, result, element, lanes[i],
                               element);
  return body.single (result);
}

static bool
takes_high_half (tree_code code)
{
  return code == VEC_UNPACK_HI_EXPR || code == VEC_UNPACK_FLOAT_HI_EXPR
         || code == VEC_UNPACK_FIX_TRUNC_HI_EXPR
         || code == VEC_WIDEN_MULT_HI_EXPR;
}

/* As regroup, for vectors of one v128 each.  */

static wo_value *
simd_regroup (operand_reader &body, tree_code code, tree type, tree a, tree b,
              tree c)
{
  tree from = TREE_TYPE (TREE_TYPE (a)), to = TREE_TYPE (type);
  unsigned bytes = byte_size (TREE_TYPE (a)), size = byte_size (from);
  wo_value *x = body.scalar (a), *y = b ? body.scalar (b) : nullptr;
  bool integers = !SCALAR_FLOAT_TYPE_P (from) && !SCALAR_FLOAT_TYPE_P (to);
  bool high = takes_high_half (code);
  bool same_signs
      = b && TYPE_UNSIGNED (from) == TYPE_UNSIGNED (TREE_TYPE (TREE_TYPE (b)));
  switch (code)
    {
    case VEC_PACK_TRUNC_EXPR:
      if (integers)
        return narrow_lanes (body, x, y, bytes, size, 0, size / 2);
      /* Fall through.  */
    case VEC_PACK_FIX_TRUNC_EXPR:
    case VEC_PACK_FLOAT_EXPR:
      x = simd_convert (body, x, from, to);
      return x ? join (body, x, simd_convert (body, y, from, to), bytes / 2)
               : nullptr;

    case VEC_WIDEN_MULT_LO_EXPR:
    case VEC_WIDEN_MULT_HI_EXPR:
      if (!same_signs)
        return nullptr;
      if (high && bytes < 16)
        {
          x = shift_bytes_down (body, x, bytes / 2);
          y = shift_bytes_down (body, y, bytes / 2);
        }
      return body.op (widening_opcode (from, high && bytes == 16, true), x, y);

    case VEC_WIDEN_MULT_EVEN_EXPR:
    case VEC_WIDEN_MULT_ODD_EXPR:
      {
        if (!same_signs)
          return nullptr;
        unsigned first = code == VEC_WIDEN_MULT_ODD_EXPR ? size : 0;
        x = narrow_lanes (body, x, x, 16, 2 * size, first, size);
        y = narrow_lanes (body, y, y, 16, 2 * size, first, size);
        return body.op (widening_opcode (from, false, true), x, y);
      }

    case DOT_PROD_EXPR:
      if (size != 2 || byte_size (to) != 4 || !same_signs
          || TYPE_UNSIGNED (from))
        return nullptr;
      return body.op (WO_I32X4_ADD, body.op (WO_I32X4_DOT_I16X8_S, x, y),
                      body.scalar (c));

    case SAD_EXPR:
      {
        if (size != 1 || byte_size (to) != 4 || !TYPE_UNSIGNED (from))
          return nullptr;
        wo_value *above = body.op (WO_I8X16_SUB_SAT_U, x, y);
        wo_value *sums
            = body.op (WO_V128_OR, above, body.op (WO_I8X16_SUB_SAT_U, y, x));
        sums = body.op (WO_I16X8_EXTADD_PAIRWISE_I8X16_U, sums);
        sums = body.op (WO_I32X4_EXTADD_PAIRWISE_I16X8_U, sums);
        return body.op (WO_I32X4_ADD, sums, body.scalar (c));
      }

    case VEC_UNPACK_LO_EXPR:
    case VEC_UNPACK_HI_EXPR:
    case VEC_UNPACK_FLOAT_LO_EXPR:
    case VEC_UNPACK_FLOAT_HI_EXPR:
    case VEC_UNPACK_FIX_TRUNC_LO_EXPR:
    case VEC_UNPACK_FIX_TRUNC_HI_EXPR:
      if (high && integers && bytes == 16)
        return body.op (widening_opcode (from, true, false), x);
      return simd_convert (
          body, shift_bytes_down (body, x, high ? bytes / 2 : 0), from, to);

    default:
      return nullptr;
    }
}

/* The operations whose result has more or fewer lanes than their operands.  */

static parts
regroup (operand_reader &body, tree_code code, tree type, tree a, tree b,
         tree c)
{
  tree a_type = TREE_TYPE (a), to = TREE_TYPE (type);
  shape each = body.shape_of (type);
  if (each.packed () && each.count == 1 && body.shape_of (a_type).packed ()
      && byte_size (a_type) == byte_size (type))
    if (wo_value *result = simd_regroup (body, code, type, a, b, c))
      return body.single (result);

  auto converted = [&] (tree vector) {
    parts lanes = lanes_of (body, body.evaluate (vector), TREE_TYPE (vector));
    parts result = body.new_parts (lanes.count);
    for (unsigned i = 0; i < lanes.count; i++)
      result[i] = convert_scalar (body, lanes[i],
                                  TREE_TYPE (TREE_TYPE (vector)), to);
    return result;
  };
  parts x = converted (a), y = b ? converted (b) : parts{};
  parts lanes = c ? converted (c) : body.new_parts (lane_count (type));
  unsigned per_sum = c ? x.count / lane_count (type) : 1;
  gcc_assert (per_sum);
  for (unsigned i = 0; i < (c ? x.count : lanes.count); i++)
    {
      unsigned source = takes_high_half (code) ? i + lanes.count : i;
      wo_value *&lane = lanes[i / per_sum];
      switch (code)
        {
        case VEC_PACK_TRUNC_EXPR:
        case VEC_PACK_FIX_TRUNC_EXPR:
        case VEC_PACK_FLOAT_EXPR:
          lane = i < x.count ? x[i] : y[i - x.count];
          break;
        case VEC_UNPACK_LO_EXPR:
        case VEC_UNPACK_HI_EXPR:
        case VEC_UNPACK_FLOAT_LO_EXPR:
        case VEC_UNPACK_FLOAT_HI_EXPR:
        case VEC_UNPACK_FIX_TRUNC_LO_EXPR:
        case VEC_UNPACK_FIX_TRUNC_HI_EXPR:
          lane = x[source];
          break;
        case VEC_WIDEN_MULT_EVEN_EXPR:
        case VEC_WIDEN_MULT_ODD_EXPR:
          source = 2 * i + (code == VEC_WIDEN_MULT_ODD_EXPR);
          /* Fall through.  */
        case VEC_WIDEN_MULT_LO_EXPR:
        case VEC_WIDEN_MULT_HI_EXPR:
          lane = integer_operation (body, MULT_EXPR, to, x[source], y[source]);
          break;
        case DOT_PROD_EXPR:
          lane = integer_operation (body, PLUS_EXPR, to, lane,
                                    body.op (WO_MUL, x[i], y[i]));
          break;
        case SAD_EXPR:
          lane = integer_operation (
              body, PLUS_EXPR, to, lane,
              magnitude (body, body.op (WO_SUB, x[i], y[i])));
          break;
        default:
          refuse (body.where, get_tree_code_name (code));
        }
    }
  return from_lanes (body, lanes, type);
}

parts
vector_operation (operand_reader &body, tree_code code, tree type, tree a,
                  tree b, tree c)
{
  tree a_type = TREE_TYPE (a);
  if (code == VEC_PERM_EXPR)
    return permute (body, type, a, b, c);
  if (code == VEC_COND_EXPR)
    return vector_select (body, type, body.evaluate (a), a_type, b, c);
  if (code == VEC_DUPLICATE_EXPR)
    {
      parts lanes = body.new_parts (lane_count (type));
      for (unsigned i = 0; i < lanes.count; i++)
        lanes[i] = body.scalar (a);
      return from_lanes (body, lanes, type);
    }
  if (!VECTOR_TYPE_P (a_type) && !CONVERT_EXPR_CODE_P (code))
    refuse (body.where, get_tree_code_name (code));
  if (!VECTOR_TYPE_P (a_type) || code == PAREN_EXPR)
    return reinterpret (body, body.evaluate (a), a_type, type);
  if (lane_count (a_type) != lane_count (type) || c)
    return regroup (body, code, type, a, b, c);

  shape each = body.shape_of (type), source = body.shape_of (a_type);
  bool converts = CONVERT_EXPR_CODE_P (code) || code == FLOAT_EXPR
                  || code == FIX_TRUNC_EXPR;
  if (!each.packed () || !source.packed () || each.count != source.count
      || (each.size != source.size && !converts))
    return lanewise (body, code, type, a, b);

  if (is_shift (code) && VECTOR_TYPE_P (TREE_TYPE (b)) && uniform_vector_p (b))
    b = uniform_vector_p (b);
  bool by_scalar = b && !VECTOR_TYPE_P (TREE_TYPE (b));
  if (by_scalar && !is_shift (code) && code != LROTATE_EXPR
      && code != RROTATE_EXPR)
    refuse (body.where, get_tree_code_name (code));
  parts x = body.evaluate (a), y = b ? body.evaluate (b) : parts{};
  parts result = body.new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    {
      if (converts)
        result[i] = simd_convert (body, x[i], source.element, each.element);
      else if (TREE_CODE_CLASS (code) == tcc_comparison)
        result[i] = simd_compare (body, code, source.element, x[i], y[i]);
      else if (by_scalar && is_shift (code))
        result[i] = shift_lanes (body, code, each.element, x[i], y[0], b);
      else if (by_scalar)
        result[i] = simd_shift (body, code, each.element, x[i],
                                body.resize (y[0], WO_I32));
      else
        result[i] = simd_operation (body, code, each.element, x[i],
                                    b ? y[i] : nullptr);
      if (!result[i])
        return lanewise (body, code, type, a, b);
    }
  return result;
}

} // namespace wasmopt
