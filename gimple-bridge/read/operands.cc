/* Evaluating GIMPLE's operands, and the operations on them.  */

#include "gimple-bridge/read/operands.h"
#include "gimple-bridge/read/scalars.h"
#include "gimple-bridge/read/simd.h"
#include "gimple-bridge/read/values.h"

namespace wasmopt
{

operand_reader::operand_reader (unit &owner, function *fun)
    : emitter (owner, DECL_SOURCE_LOCATION (fun->decl)), fun (fun)
{
  names.safe_grow_cleared (num_ssa_names);
}

/* EXPRESSION picks bits out of something that is not in memory.  */

static parts
extract (operand_reader &body, tree expression)
{
  tree whole = TREE_OPERAND (expression, 0);
  tree from = TREE_TYPE (whole), to = TREE_TYPE (expression);
  parts value = body.evaluate (whole);
  if (TREE_CODE (expression) == VIEW_CONVERT_EXPR)
    return reinterpret (body, value, from, to);
  if (TREE_CODE (expression) != BIT_FIELD_REF)
    return body.single (value[TREE_CODE (expression) == IMAGPART_EXPR]);

  unsigned width = tree_to_uhwi (TREE_OPERAND (expression, 1));
  unsigned position = tree_to_uhwi (TREE_OPERAND (expression, 2));
  shape source = body.shape_of (from), target = body.shape_of (to);
  if (is_one_number (from) && is_one_number (to))
    {
      wo_value *bits
          = wo_build_bitcast (&body.at, value[0], bits_type (source.type));
      bits = body.resize (body.op_with (WO_USHR, bits, position),
                          bits_type (target.type));
      if (INTEGRAL_TYPE_P (to))
        return body.single (
            extend_from (body, bits, width, !TYPE_UNSIGNED (to)));
      return body.single (normalise (
          body, wo_build_bitcast (&body.at, bits, target.type), to));
    }

  if (width == 8 * byte_size (to) && position % width == 0)
    {
      unsigned first = position / 8 / source.size;
      if (source.packed () && is_one_number (to) && target.size <= 8)
        return body.single (
            read_lane (body, value[first], to, position % 128 / width));
      if (source.packed () && target.packed () && width < 128)
        return body.single (
            shift_bytes_down (body, value[first], position % 128 / 8));
      if (source.packed () == target.packed () && source.size == target.size)
        {
          parts piece = { value.items + first, target.count };
          return source.packed () ? piece
                 : is_one_number (to)
                     ? reinterpret (body, piece, source.element, to)
                     : reinterpret (
                         body, piece,
                         build_vector_type (source.element, target.count), to);
        }
    }
  return load (body, locate (body, expression), to);
}

/* WHOLE with PIECE in place of its bits from POSITION on.  */

static parts
insert_bits (operand_reader &body, tree whole, tree piece, unsigned position)
{
  tree type = TREE_TYPE (whole), piece_type = TREE_TYPE (piece);
  if (INTEGRAL_TYPE_P (type) && INTEGRAL_TYPE_P (piece_type))
    {
      wo_value *old = body.scalar (whole);
      unsigned width = TYPE_PRECISION (piece_type);
      wo_value *bits = extend_from (
          body, body.resize (body.scalar (piece), old->type), width, false);
      wo_value *kept = body.op (
          WO_AND, old,
          body.integer (old->type,
                        wi::shifted_mask (position, width, true, 128)));
      return body.single (normalise (
          body, body.op (WO_OR, kept, body.op_with (WO_SHL, bits, position)),
          type));
    }
  if (VECTOR_TYPE_P (type) && is_one_number (piece_type)
      && byte_size (piece_type) == byte_size (TREE_TYPE (type)))
    return with_lane (body, body.evaluate (whole), type,
                      position / 8 / byte_size (piece_type),
                      reinterpret (body, body.evaluate (piece), piece_type,
                                   TREE_TYPE (type))[0]);

  if (position % 8 != 0
      || (INTEGRAL_TYPE_P (piece_type)
          && TYPE_PRECISION (piece_type) != 8 * byte_size (piece_type)))
    refuse (body.where, "an insertion of bits into this type");
  place spot = place_at (spill (body, body.evaluate (whole), type), 1);
  place inner = spot;
  inner.offset = position / 8;
  store (body, inner, piece_type, body.evaluate (piece));
  return load (body, spot, type);
}

/* One answer for all of A and B.  Vectors and complex numbers can only be
   equal or not.  */

wo_value *
compare_whole (operand_reader &body, tree_code code, tree a, tree b)
{
  tree type = TREE_TYPE (a);
  shape each = body.shape_of (type);
  parts x = body.evaluate (a), y = body.evaluate (b);
  bool by_bits
      = each.packed () && each.size == 16 && INTEGRAL_TYPE_P (each.element);
  if (each.packed () && !by_bits)
    {
      x = lanes_of (body, x, type);
      y = lanes_of (body, y, type);
    }
  wo_value *result = nullptr;
  for (unsigned i = 0; i < x.count; i++)
    {
      wo_value *answer;
      if (by_bits)
        {
          answer = body.op (
              WO_V128_ANY_TRUE,
              integer_zerop (b) ? x[i] : body.op (WO_V128_XOR, x[i], y[i]));
          if (code == EQ_EXPR)
            answer = wo_build_not (&body.at, answer);
        }
      else
        answer = compare (body, code, each.element, x[i], y[i]);
      result = result
                   ? body.op (code == EQ_EXPR ? WO_AND : WO_OR, result, answer)
                   : answer;
    }
  return result;
}

static wo_value *
truth (operand_reader &body, tree expression)
{
  if (COMPARISON_CLASS_P (expression))
    return compare_whole (body, TREE_CODE (expression),
                          TREE_OPERAND (expression, 0),
                          TREE_OPERAND (expression, 1));
  return body.op_with (WO_NE, body.scalar (expression), 0);
}

/* CODE on those of A, B and C that are not null, giving TYPE.  */

parts
operate (operand_reader &body, tree_code code, tree type, tree a, tree b,
         tree c)
{
  if (code == BIT_INSERT_EXPR)
    {
      gcc_assert (c);
      return insert_bits (body, a, b, tree_to_uhwi (c));
    }
  if (code == COND_EXPR || code == COMPLEX_EXPR)
    {
      parts result = body.new_parts (body.shape_of (type).count);
      if (code == COMPLEX_EXPR)
        {
          result[0] = body.scalar (a);
          result[1] = body.scalar (b);
          return result;
        }
      wo_value *condition = truth (body, a);
      parts if_true = body.evaluate (b), if_false = body.evaluate (c);
      for (unsigned i = 0; i < result.count; i++)
        result[i] = body.choose (condition, if_true[i], if_false[i]);
      return result;
    }
  if (VECTOR_TYPE_P (type))
    return vector_operation (body, code, type, a, b, c);
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    return body.single (
        from_truth (body, compare_whole (body, code, a, b), type, false));
  bool of_vector = VECTOR_TYPE_P (TREE_TYPE (a));
  if ((of_vector && CONVERT_EXPR_CODE_P (code)) || code == PAREN_EXPR)
    return reinterpret (body, body.evaluate (a), TREE_TYPE (a), type);
  if (of_vector || TREE_CODE (type) == COMPLEX_TYPE
      || has_limbs (TREE_TYPE (a)) || c)
    refuse (body.where, get_tree_code_name (code));

  wo_value *first = body.scalar (a);
  return body.single (scalar_operation (body, code, type, first, TREE_TYPE (a),
                                        b ? body.scalar (b) : nullptr,
                                        b ? TREE_TYPE (b) : NULL_TREE));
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
operand_reader::evaluate (tree expression)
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
      return constant (*this, expression);
    case ADDR_EXPR:
      return single (
          address_of (*this, locate (*this, TREE_OPERAND (expression, 0))));
    case CONSTRUCTOR:
      return CONSTRUCTOR_NELTS (expression)
                 ? construct_vector (*this, expression)
                 : filled (type, true);
    case OBJ_TYPE_REF:
    case WITH_SIZE_EXPR:
      return evaluate (TREE_OPERAND (expression, 0));
    default:
      break;
    }

  if (UNARY_CLASS_P (expression))
    return operate (*this, code, type, TREE_OPERAND (expression, 0), NULL_TREE,
                    NULL_TREE);
  if (BINARY_CLASS_P (expression) || COMPARISON_CLASS_P (expression))
    return operate (*this, code, type, TREE_OPERAND (expression, 0),
                    TREE_OPERAND (expression, 1), NULL_TREE);
  return is_register_piece (expression)
             ? extract (*this, expression)
             : load (*this, locate (*this, expression), type);
}

wo_value *
operand_reader::scalar (tree expression)
{
  return evaluate (expression)[0];
}

void
operand_reader::assign (tree destination, parts value)
{
  if (TREE_CODE (destination) == SSA_NAME)
    names[SSA_NAME_VERSION (destination)] = value;
  else
    store (*this, locate (*this, destination), TREE_TYPE (destination), value);
}

wo_value *
operand_reader::argument (gcall *call, unsigned index)
{
  return scalar (gimple_call_arg (call, index));
}

/* Give the integer or float VALUE to CALL's destination, if it has one.  */

void
operand_reader::set_result (gcall *call, wo_value *value)
{
  tree destination = gimple_call_lhs (call);
  if (!destination)
    return;
  wo_type type = scalar_type (TREE_TYPE (destination));
  assign (destination,
          single (wo_is_integer (type) ? resize (value, type) : value));
}

} // namespace wasmopt
