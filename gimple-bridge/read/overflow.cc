/* Arithmetic that tells whether its exact result fits.  The two operands and
   the result may all be of different types.  */

#include "gimple-bridge/read/scalars.h"

namespace wasmopt
{

/* The bits of a signed integer that holds every value of TYPE.  */

static unsigned
signed_width (tree type)
{
  return TYPE_PRECISION (type) + TYPE_UNSIGNED (type);
}

static wo_value *
is_negative (emitter &out, typed number)
{
  return TYPE_UNSIGNED (number.type) ? out.integer (WO_BOOL, 0)
                                     : out.op_with (WO_SLT, number.value, 0);
}

/* SUM is A plus or minus B, wrapped to their common width.  */

static wo_value *
sum_overflows (emitter &out, tree_code code, tree type, wo_value *sum, typed a,
               typed b)
{
  bool adding = code == PLUS_EXPR, is_signed = !TYPE_UNSIGNED (type);
  bool alike = TYPE_UNSIGNED (a.type) == !is_signed
               && TYPE_UNSIGNED (b.type) == !is_signed
               && TYPE_PRECISION (type) == 8 * wo_type_size (sum->type);
  if (alike && is_signed)
    {
      wo_value *smaller = out.op (WO_SLT, sum, a.value);
      return out.op (WO_XOR, smaller,
                     out.op_with (adding ? WO_SLT : WO_SGT, b.value, 0));
    }
  wo_value *carry = adding ? out.op (WO_ULT, sum, a.value)
                           : out.op (WO_ULT, a.value, b.value);
  if (alike)
    return carry;

  /* Work out one more word of the exact result, and see that both words
     survive a trip through TYPE.  */
  wo_value *a_high = out.resize (is_negative (out, a), WO_I32);
  wo_value *b_high = out.resize (is_negative (out, b), WO_I32);
  wo_value *borrowed = out.op (WO_SUB, b_high, out.resize (carry, WO_I32));
  wo_value *minus_high = out.op (adding ? WO_ADD : WO_SUB, a_high, borrowed);
  wo_value *wrong_sign
      = out.op (WO_NE, minus_high,
                out.resize (is_negative (out, { sum, type }), WO_I32));
  return out.op (WO_OR, wrong_sign,
                 out.op (WO_NE, sum, normalise (out, sum, type)));
}

/* Multiply the magnitudes, and compare with the bound on the product's side
   of zero.  */

static wo_value *
product_overflows (emitter &out, tree type, typed a, typed b)
{
  wo_type width = a.value->type;
  wo_value *x = TYPE_UNSIGNED (a.type) ? a.value : magnitude (out, a.value);
  wo_value *y = TYPE_UNSIGNED (b.type) ? b.value : magnitude (out, b.value);
  wo_value *product, *too_wide;
  if (width == WO_I128)
    {
      product = out.op (WO_MUL, x, y);
      wo_value *nonzero = out.op_with (WO_NE, x, 0);
      wo_value *back = out.op (
          WO_UDIV, product, out.choose (nonzero, x, out.integer (width, 1)));
      too_wide = out.op (WO_AND, nonzero, out.op (WO_NE, back, y));
    }
  else
    {
      wo_type twice = wo_type (width + 1);
      x = out.resize (x, twice);
      wo_value *exact = out.op (WO_MUL, x, out.resize (y, twice));
      product = out.resize (exact, width);
      wo_value *high = out.op_with (WO_USHR, exact, 8L * wo_type_size (width));
      too_wide = out.op_with (WO_NE, out.resize (high, width), 0);
    }

  wo_value *a_negative = is_negative (out, a);
  wo_value *negative = out.op (WO_XOR, a_negative, is_negative (out, b));
  bool is_signed = !TYPE_UNSIGNED (type);
  wide_int most = wi::mask (TYPE_PRECISION (type) - is_signed, false, 128);
  wo_value *bound = out.choose (negative,
                                is_signed ? out.integer (width, most + 1)
                                          : out.integer (width, 0),
                                out.integer (width, most));
  return out.op (WO_OR, too_wide, out.op (WO_UGT, product, bound));
}

/* A CODE B as TYPE, and then a bool that holds if that is not exact.  */

parts
checked (emitter &out, tree_code code, tree type, typed a, typed b)
{
  unsigned a_width = signed_width (a.type), b_width = signed_width (b.type);
  unsigned exact_width
      = code == MULT_EXPR ? a_width + b_width : MAX (a_width, b_width) + 1;
  wo_type width
      = MAX (MAX (a.value->type, b.value->type), out.scalar_type (type));
  if (code == MULT_EXPR && width == WO_I32 && exact_width > 32
      && exact_width <= 64)
    width = WO_I64;
  a.value = out.resize (a.value, width, !TYPE_UNSIGNED (a.type));
  b.value = out.resize (b.value, width, !TYPE_UNSIGNED (b.type));
  wo_value *wrapped = out.op (code == MULT_EXPR   ? WO_MUL
                              : code == PLUS_EXPR ? WO_ADD
                                                  : WO_SUB,
                              a.value, b.value);

  parts result = out.new_parts (2);
  result[0]
      = normalise (out, out.resize (wrapped, out.scalar_type (type)), type);
  unsigned bits = 8 * wo_type_size (width);
  if (exact_width <= bits && TYPE_PRECISION (type) < bits)
    result[1] = out.op (WO_NE, wrapped,
                        out.resize (result[0], width, !TYPE_UNSIGNED (type)));
  else
    result[1] = code == MULT_EXPR
                    ? product_overflows (out, type, a, b)
                    : sum_overflows (out, code, type, wrapped, a, b);
  return result;
}

} // namespace wasmopt
