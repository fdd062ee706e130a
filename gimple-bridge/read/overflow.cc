/* Arithmetic that tells whether its exact result fits.  The two operands and
   the result may all be of different types.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

/* The bits of a signed integer that holds every value of TYPE.  */

static unsigned
signed_width (tree type)
{
  return TYPE_PRECISION (type) + TYPE_UNSIGNED (type);
}

wo_value *
converter::is_negative (typed number)
{
  return TYPE_UNSIGNED (number.type) ? integer (WO_BOOL, 0)
                                     : op_with (WO_SLT, number.value, 0);
}

/* SUM is A plus or minus B, wrapped to their common width.  */

wo_value *
converter::sum_overflows (tree_code code, tree type, wo_value *sum, typed a,
                          typed b)
{
  bool adding = code == PLUS_EXPR, is_signed = !TYPE_UNSIGNED (type);
  bool alike = TYPE_UNSIGNED (a.type) == !is_signed
               && TYPE_UNSIGNED (b.type) == !is_signed
               && TYPE_PRECISION (type) == 8 * wo_type_size (sum->type);
  if (alike && is_signed)
    {
      wo_value *smaller = op (WO_SLT, sum, a.value);
      return op (WO_XOR, smaller,
                 op_with (adding ? WO_SLT : WO_SGT, b.value, 0));
    }
  wo_value *carry
      = adding ? op (WO_ULT, sum, a.value) : op (WO_ULT, a.value, b.value);
  if (alike)
    return carry;

  /* Work out one more word of the exact result, and see that both words
     survive a trip through TYPE.  */
  wo_value *a_high = resize (is_negative (a), WO_I32);
  wo_value *b_high = resize (is_negative (b), WO_I32);
  wo_value *borrowed = op (WO_SUB, b_high, resize (carry, WO_I32));
  wo_value *minus_high = op (adding ? WO_ADD : WO_SUB, a_high, borrowed);
  wo_value *wrong_sign
      = op (WO_NE, minus_high, resize (is_negative ({ sum, type }), WO_I32));
  return op (WO_OR, wrong_sign, op (WO_NE, sum, normalise (sum, type)));
}

/* Multiply the magnitudes, and compare with the bound on the product's side
   of zero.  */

wo_value *
converter::product_overflows (tree type, typed a, typed b)
{
  wo_type width = a.value->type;
  wo_value *x = TYPE_UNSIGNED (a.type) ? a.value : magnitude (a.value);
  wo_value *y = TYPE_UNSIGNED (b.type) ? b.value : magnitude (b.value);
  wo_value *product, *too_wide;
  if (width == WO_I128)
    {
      product = op (WO_MUL, x, y);
      wo_value *nonzero = op_with (WO_NE, x, 0);
      wo_value *back
          = op (WO_UDIV, product, choose (nonzero, x, integer (width, 1)));
      too_wide = op (WO_AND, nonzero, op (WO_NE, back, y));
    }
  else
    {
      wo_type twice = wo_type (width + 1);
      x = resize (x, twice);
      wo_value *exact = op (WO_MUL, x, resize (y, twice));
      product = resize (exact, width);
      wo_value *high = op_with (WO_USHR, exact, 8L * wo_type_size (width));
      too_wide = op_with (WO_NE, resize (high, width), 0);
    }

  wo_value *a_negative = is_negative (a);
  wo_value *negative = op (WO_XOR, a_negative, is_negative (b));
  bool is_signed = !TYPE_UNSIGNED (type);
  wide_int most = wi::mask (TYPE_PRECISION (type) - is_signed, false, 128);
  wo_value *bound = choose (
      negative, is_signed ? integer (width, most + 1) : integer (width, 0),
      integer (width, most));
  return op (WO_OR, too_wide, op (WO_UGT, product, bound));
}

/* A CODE B as TYPE, and then a bool that holds if that is not exact.  */

parts
converter::checked (tree_code code, tree type, typed a, typed b)
{
  unsigned a_width = signed_width (a.type), b_width = signed_width (b.type);
  unsigned exact_width
      = code == MULT_EXPR ? a_width + b_width : MAX (a_width, b_width) + 1;
  wo_type width = MAX (MAX (a.value->type, b.value->type), scalar_type (type));
  if (code == MULT_EXPR && width == WO_I32 && exact_width > 32
      && exact_width <= 64)
    width = WO_I64;
  a.value = resize (a.value, width, !TYPE_UNSIGNED (a.type));
  b.value = resize (b.value, width, !TYPE_UNSIGNED (b.type));
  wo_value *wrapped = op (code == MULT_EXPR   ? WO_MUL
                          : code == PLUS_EXPR ? WO_ADD
                                              : WO_SUB,
                          a.value, b.value);

  parts result = new_parts (2);
  result[0] = normalise (resize (wrapped, scalar_type (type)), type);
  unsigned bits = 8 * wo_type_size (width);
  if (exact_width <= bits && TYPE_PRECISION (type) < bits)
    result[1] = op (WO_NE, wrapped,
                    resize (result[0], width, !TYPE_UNSIGNED (type)));
  else
    result[1] = code == MULT_EXPR ? product_overflows (type, a, b)
                                  : sum_overflows (code, type, wrapped, a, b);
  return result;
}

} // namespace wasmopt
