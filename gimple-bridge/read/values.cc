/* GIMPLE's operands as parts: names, constants, and pieces of either.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

wo_value *
converter::integer (wo_type type, int64_t number)
{
  return wo_const (graph, type, number);
}

wo_value *
converter::integer (wo_type type, const wide_int &number)
{
  return wo_const_bits (graph, type, number.elt (0), number.elt (1));
}

wo_value *
converter::op (wo_opcode opcode, wo_value *a)
{
  return wo_build_unary (&at, opcode, a);
}

wo_value *
converter::op (wo_opcode opcode, wo_value *a, wo_value *b)
{
  return wo_build_binary (&at, opcode, a, b);
}

wo_value *
converter::op_with (wo_opcode opcode, wo_value *a, int64_t number)
{
  return wo_build_immediate (&at, opcode, a, number);
}

wo_value *
converter::cast (wo_opcode opcode, wo_type type, wo_value *a)
{
  return wo_build (&at, opcode, type, a, nullptr, nullptr);
}

wo_value *
converter::resize (wo_value *a, wo_type type, bool is_signed)
{
  return wo_build_resize (&at, a, type, is_signed);
}

wo_value *
converter::choose (wo_value *condition, wo_value *a, wo_value *b)
{
  return wo_build_select (&at, condition, a, b);
}

wo_value *
converter::library (const char *name, wo_type result,
                    std::initializer_list<wo_value *> arguments)
{
  return wo_build_library_call (&at, name, result, arguments.size (),
                                arguments.begin ());
}

parts
converter::new_parts (unsigned count)
{
  return { static_cast<wo_value **> (
               wo_allocate (graph, count * sizeof (wo_value *))),
           count };
}

parts
converter::single (wo_value *value)
{
  parts result = new_parts (1);
  result[0] = value;
  return result;
}

/* A value of TYPE that is zero, or else undefined.  */

parts
converter::filled (tree type, bool zero)
{
  shape each = shape_of (type);
  parts result = new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    result[i] = zero ? integer (each.type, 0) : wo_undef (graph, each.type);
  return result;
}

parts
converter::constant (tree value)
{
  tree type = TREE_TYPE (value);
  shape each = shape_of (type);
  if (TREE_CODE (value) == INTEGER_CST && !has_limbs (type))
    return single (
        integer (each.type,
                 wide_int::from (wi::to_wide (value), 128, TYPE_SIGN (type))));

  /* GCC's own encoding of a mask may give each lane one bit.  */
  if (TREE_CODE (value) == VECTOR_CST)
    {
      parts lanes = new_parts (lane_count (type));
      for (unsigned i = 0; i < lanes.count; i++)
        {
          tree lane = VECTOR_CST_ELT (value, i);
          lanes[i]
              = scalar (VECTOR_BOOLEAN_TYPE_P (type) && !integer_zerop (lane)
                            ? build_all_ones_cst (each.element)
                            : lane);
        }
      return from_lanes (lanes, type);
    }

  parts result = new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    if (TREE_CODE (value) == COMPLEX_CST)
      result[i] = scalar (i ? TREE_IMAGPART (value) : TREE_REALPART (value));
    else if (has_limbs (type))
      result[i] = integer (WO_I64, wi::to_widest (value).elt (i));
    else
      {
        uint64_t bits[2] = {};
        if (native_encode_expr (value,
                                reinterpret_cast<unsigned char *> (bits),
                                (int) each.size)
            != (int) each.size)
          refuse (where, "this constant");
        result[i] = wo_const_bits (graph, each.type, bits[0], bits[1]);
      }
  return result;
}

/* The bits of VALUE, of type FROM, read as TO.  */

parts
converter::reinterpret (parts value, tree from, tree to)
{
  shape source = shape_of (from), target = shape_of (to);
  if (source.packed () && target.packed () && source.count == target.count)
    return value;

  if (!source.packed () && !target.packed () && source.count == target.count)
    {
      parts result = new_parts (target.count);
      for (unsigned i = 0; i < target.count; i++)
        {
          wo_value *bits
              = wo_build_bitcast (&at, value[i], bits_type (source.type));
          bits = resize (bits, bits_type (target.type),
                         !TYPE_UNSIGNED (source.element));
          result[i] = normalise (wo_build_bitcast (&at, bits, target.type),
                                 target.element);
        }
      return result;
    }

  if (source.packed () && is_one_number (to) && target.size <= 8)
    return single (read_lane (value[0], to, 0));
  if (target.packed () && is_one_number (from) && source.size <= 8)
    return single (splat (value[0], from));
  return load (place_at (spill (value, from), 1), to);
}

/* EXPRESSION picks bits out of something that is not in memory.  */

parts
converter::extract (tree expression)
{
  tree whole = TREE_OPERAND (expression, 0);
  tree from = TREE_TYPE (whole), to = TREE_TYPE (expression);
  parts value = evaluate (whole);
  if (TREE_CODE (expression) == VIEW_CONVERT_EXPR)
    return reinterpret (value, from, to);
  if (TREE_CODE (expression) != BIT_FIELD_REF)
    return single (value[TREE_CODE (expression) == IMAGPART_EXPR]);

  unsigned width = tree_to_uhwi (TREE_OPERAND (expression, 1));
  unsigned position = tree_to_uhwi (TREE_OPERAND (expression, 2));
  shape source = shape_of (from), target = shape_of (to);
  if (is_one_number (from) && is_one_number (to))
    {
      wo_value *bits
          = wo_build_bitcast (&at, value[0], bits_type (source.type));
      bits = resize (op_with (WO_USHR, bits, position),
                     bits_type (target.type));
      if (INTEGRAL_TYPE_P (to))
        return single (extend_from (bits, width, !TYPE_UNSIGNED (to)));
      return single (
          normalise (wo_build_bitcast (&at, bits, target.type), to));
    }

  if (width == 8 * byte_size (to) && position % width == 0)
    {
      unsigned first = position / 8 / source.size;
      if (source.packed () && is_one_number (to) && target.size <= 8)
        return single (read_lane (value[first], to, position % 128 / width));
      if (source.packed () && target.packed () && width < 128)
        return single (shift_bytes_down (value[first], position % 128 / 8));
      if (source.packed () == target.packed () && source.size == target.size)
        {
          parts piece = { value.items + first, target.count };
          return source.packed () ? piece
                 : is_one_number (to)
                     ? reinterpret (piece, source.element, to)
                     : reinterpret (
                         piece,
                         build_vector_type (source.element, target.count), to);
        }
    }
  return load (locate (expression), to);
}

/* WHOLE with PIECE in place of its bits from POSITION on.  */

parts
converter::insert_bits (tree whole, tree piece, unsigned position)
{
  tree type = TREE_TYPE (whole), piece_type = TREE_TYPE (piece);
  if (INTEGRAL_TYPE_P (type) && INTEGRAL_TYPE_P (piece_type))
    {
      wo_value *old = scalar (whole);
      unsigned width = TYPE_PRECISION (piece_type);
      wo_value *bits
          = extend_from (resize (scalar (piece), old->type), width, false);
      wo_value *kept = op (
          WO_AND, old,
          integer (old->type, wi::shifted_mask (position, width, true, 128)));
      return single (normalise (
          op (WO_OR, kept, op_with (WO_SHL, bits, position)), type));
    }
  if (VECTOR_TYPE_P (type) && is_one_number (piece_type)
      && byte_size (piece_type) == byte_size (TREE_TYPE (type)))
    return with_lane (
        evaluate (whole), type, position / 8 / byte_size (piece_type),
        reinterpret (evaluate (piece), piece_type, TREE_TYPE (type))[0]);

  if (position % 8 != 0
      || (INTEGRAL_TYPE_P (piece_type)
          && TYPE_PRECISION (piece_type) != 8 * byte_size (piece_type)))
    refuse (where, "an insertion of bits into this type");
  place spot = place_at (spill (evaluate (whole), type), 1);
  place inner = spot;
  inner.offset = position / 8;
  store (inner, piece_type, evaluate (piece));
  return load (spot, type);
}

static bool
is_register_piece (tree expression)
{
  tree_code code = TREE_CODE (expression);
  if (code != VIEW_CONVERT_EXPR && code != BIT_FIELD_REF
      && code != REALPART_EXPR && code != IMAGPART_EXPR)
    return false;
  tree whole = TREE_OPERAND (expression, 0);
  return !AGGREGATE_TYPE_P (TREE_TYPE (whole))
         && (is_register_value (whole) || is_register_piece (whole));
}

/* EXPRESSION is a GIMPLE operand, or a size or condition made of them.  */

parts
converter::evaluate (tree expression)
{
  tree type = TREE_TYPE (expression);
  tree_code code = TREE_CODE (expression);
  switch (code)
    {
    case SSA_NAME:
      {
        parts value = names[SSA_NAME_VERSION (expression)];
        return value.count ? value : filled (type, false);
      }
    case INTEGER_CST:
    case REAL_CST:
    case COMPLEX_CST:
    case VECTOR_CST:
      return constant (expression);
    case ADDR_EXPR:
      return single (address_of (locate (TREE_OPERAND (expression, 0))));
    case CONSTRUCTOR:
      return CONSTRUCTOR_NELTS (expression) ? construct_vector (expression)
                                            : filled (type, true);
    case OBJ_TYPE_REF:
    case WITH_SIZE_EXPR:
      return evaluate (TREE_OPERAND (expression, 0));
    default:
      break;
    }

  if (UNARY_CLASS_P (expression))
    return operate (code, type, TREE_OPERAND (expression, 0), NULL_TREE,
                    NULL_TREE);
  if (BINARY_CLASS_P (expression) || COMPARISON_CLASS_P (expression))
    return operate (code, type, TREE_OPERAND (expression, 0),
                    TREE_OPERAND (expression, 1), NULL_TREE);
  return is_register_piece (expression) ? extract (expression)
                                        : load (locate (expression), type);
}

wo_value *
converter::scalar (tree expression)
{
  return evaluate (expression)[0];
}

void
converter::assign (tree destination, parts value)
{
  if (TREE_CODE (destination) == SSA_NAME)
    names[SSA_NAME_VERSION (destination)] = value;
  else
    store (locate (destination), TREE_TYPE (destination), value);
}

} // namespace wasmopt
