/* Builtins and internal functions on numbers and their bits.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

/* Case labels for the forms of one function.  */
/* clang-format off */
#define FLOAT_BUILTINS(name) \
  CFN_BUILT_IN_##name: case CFN_BUILT_IN_##name##F: case CFN_BUILT_IN_##name##L
#define SIZED_BUILTINS(name) \
  CFN_BUILT_IN_##name##F16: case CFN_BUILT_IN_##name##F32: \
  case CFN_BUILT_IN_##name##F64: case CFN_BUILT_IN_##name##F128: \
  case CFN_BUILT_IN_##name##F32X: case CFN_BUILT_IN_##name##F64X
#define EVERY_FLOAT_FORM(name) \
  CFN_##name: case FLOAT_BUILTINS (name): case SIZED_BUILTINS (name)
#define EVERY_INTEGER_FORM(name) \
  CFN_##name: case CFN_BUILT_IN_##name: case CFN_BUILT_IN_##name##L: \
  case CFN_BUILT_IN_##name##LL: case CFN_BUILT_IN_##name##IMAX
/* clang-format on */

/* A call to the function of libm whose double form is NAME.  */

wo_value *
converter::libm (const char *name, std::initializer_list<wo_value *> arguments)
{
  wo_type type = (*arguments.begin ())->type;
  char full[32];
  snprintf (full, sizeof full, "%s%s", name,
            type == WO_F32    ? "f"
            : type == WO_F128 ? "l"
                              : "");
  for (char *letter = full; *letter; letter++)
    *letter = TOLOWER (*letter);
  wo_value *result = library (full, type, arguments);
  result->flags |= WO_CONST_CALL;
  return result;
}

/* A is of the integer type OPERAND, and may be narrower than its part.  */

wo_value *
converter::count_bits (combined_fn function, tree operand, wo_value *a)
{
  unsigned precision = TYPE_PRECISION (operand);
  unsigned spare = 8 * wo_type_size (a->type) - precision;
  wo_value *bits = extend_from (a, precision, false);
  switch (function)
    {
    case EVERY_INTEGER_FORM (CLZ):
      return op_with (WO_SUB, op (WO_CLZ, bits), spare);
    case EVERY_INTEGER_FORM (CTZ):
      return op (WO_CTZ, spare ? op (WO_OR, bits,
                                     integer (a->type,
                                              wi::mask (precision, true, 128)))
                               : bits);
    case EVERY_INTEGER_FORM (POPCOUNT):
      return op (WO_POPCNT, bits);
    case EVERY_INTEGER_FORM (PARITY):
      return op_with (WO_AND, op (WO_POPCNT, bits), 1);
    case EVERY_INTEGER_FORM (FFS):
      {
        wo_value *place = op_with (WO_ADD, op (WO_CTZ, bits), 1);
        return choose (op_with (WO_NE, bits, 0), place, integer (a->type, 0));
      }
    case EVERY_INTEGER_FORM (CLRSB):
      a = extend_from (a, precision, true);
      bits = op (WO_XOR, a, op_with (WO_SSHR, a, precision - 1));
      return op_with (WO_SUB, op (WO_CLZ, bits), spare + 1);
    case CFN_BUILT_IN_BSWAP16:
    case CFN_BUILT_IN_BSWAP32:
    case CFN_BUILT_IN_BSWAP64:
    case CFN_BUILT_IN_BSWAP128:
      return swap_bytes (a, precision / 8);
    default:
      return nullptr;
    }
}

/* FUNCTION of the integers A and B, which the vectoriser has found.  */

wo_value *
converter::widened_function (combined_fn function, tree type, wo_value *a,
                             wo_value *b)
{
  if (function == CFN_MULH)
    return integer_operation (MULT_HIGHPART_EXPR, type, a, b);
  if (TYPE_PRECISION (type) > 32)
    return nullptr;
  bool is_signed = !TYPE_UNSIGNED (type);
  wo_value *x = resize (a, WO_I64, is_signed),
           *y = resize (b, WO_I64, is_signed);
  bool rounds = function == CFN_AVG_CEIL || function == CFN_MULHRS;
  if (function == CFN_AVG_FLOOR || function == CFN_AVG_CEIL)
    x = op (WO_ADD, x, y);
  else if (function == CFN_MULHS || function == CFN_MULHRS)
    x = op_with (is_signed ? WO_SSHR : WO_USHR, op (WO_MUL, x, y),
                 TYPE_PRECISION (type) - 2);
  else
    return nullptr;
  x = op_with (WO_SSHR, op_with (WO_ADD, x, rounds), 1);
  return normalise (resize (x, WO_I32), type);
}

/* FUNCTION of A, of type OPERAND, and perhaps B, as TYPE; or null if it is
   the library's.  */

wo_value *
converter::scalar_function (combined_fn function, tree type, tree operand,
                            wo_value *a, wo_value *b)
{
  if (wo_value *result = newer_scalar (function, type, operand, a, b))
    return result;
  if (INTEGRAL_TYPE_P (operand))
    {
      if (wo_value *count = count_bits (function, operand, a))
        return resize (count, scalar_type (type));
      return b && INTEGRAL_TYPE_P (type)
                 ? widened_function (function, type, a, b)
                 : nullptr;
    }

  a = widen_half (a, operand);
  auto second = [&] () { return widen_half (b, operand); };
  auto one = [&] () { return cast (WO_STOF, a->type, integer (WO_I32, 1)); };
  auto as_result = [&] (wo_value *value) {
    return SCALAR_FLOAT_TYPE_P (type)
               ? float_as (value, type)
               : cast (WO_FTOS, scalar_type (type), value);
  };
  switch (function)
    {
    case FLOAT_BUILTINS (FABS):
    case SIZED_BUILTINS (FABS):
      return as_result (op (WO_FABS, a));
    case EVERY_FLOAT_FORM (SQRT):
      return as_result (op (WO_FSQRT, a));
    case CFN_RSQRT:
      return as_result (op (WO_FDIV, one (), op (WO_FSQRT, a)));
    case EVERY_FLOAT_FORM (CEIL):
    case FLOAT_BUILTINS (ICEIL):
    case FLOAT_BUILTINS (LCEIL):
    case FLOAT_BUILTINS (LLCEIL):
      return as_result (op (WO_FCEIL, a));
    case EVERY_FLOAT_FORM (FLOOR):
    case FLOAT_BUILTINS (IFLOOR):
    case FLOAT_BUILTINS (LFLOOR):
    case FLOAT_BUILTINS (LLFLOOR):
      return as_result (op (WO_FFLOOR, a));
    case EVERY_FLOAT_FORM (TRUNC):
      return as_result (op (WO_FTRUNC, a));
    /* To nearest is the only rounding mode.  */
    case EVERY_FLOAT_FORM (RINT):
    case EVERY_FLOAT_FORM (NEARBYINT):
    case EVERY_FLOAT_FORM (ROUNDEVEN):
    case FLOAT_BUILTINS (IRINT):
    case FLOAT_BUILTINS (LRINT):
    case FLOAT_BUILTINS (LLRINT):
      return as_result (op (WO_FNEAREST, a));
    case FLOAT_BUILTINS (IROUND):
    case SIZED_BUILTINS (ROUND):
      return as_result (libm ("round", { a }));
    case SIZED_BUILTINS (FMIN):
      return as_result (libm ("fmin", { a, second () }));
    case SIZED_BUILTINS (FMAX):
      return as_result (libm ("fmax", { a, second () }));
    case EVERY_FLOAT_FORM (COPYSIGN):
      return as_result (op (WO_FCOPYSIGN, a, second ()));
    case CFN_XORSIGN:
      return as_result (op (WO_FMUL, a, op (WO_FCOPYSIGN, one (), second ())));
    case CFN_SIGNBIT:
    case FLOAT_BUILTINS (SIGNBIT):
      {
        wo_type bits = bits_type (a->type);
        return resize (op_with (WO_SLT, wo_build_bitcast (&at, a, bits), 0),
                       scalar_type (type));
      }
    case FLOAT_BUILTINS (POWI):
      return library (a->type == WO_F32   ? "__powisf2"
                      : a->type == WO_F64 ? "__powidf2"
                                          : "__powitf2",
                      a->type, { a, b });
    default:
      break;
    }
  if (internal_fn_p (function) && types_compatible_p (type, operand)
      && mathfn_built_in (double_type_node, function))
    {
      const char *name = internal_fn_name (as_internal_fn (function));
      if (!b)
        return as_result (libm (name, { a }));
      return as_result (
          libm (name, { a, wo_is_float (b->type) ? second () : b }));
    }
  return nullptr;
}

bool
converter::math_builtin (gcall *call, combined_fn function)
{
  tree destination = gimple_call_lhs (call);
  unsigned count = gimple_call_num_args (call);
  if (count < 1 || count > 3)
    return false;
  tree type = gimple_call_return_type (call);
  tree operand = TREE_TYPE (gimple_call_arg (call, 0));
  if (!destination)
    return !gimple_has_side_effects (call) && !gimple_vdef (call);

  switch (function)
    {
    case FLOAT_BUILTINS (CEXPI):
      {
        parts result = new_parts (2);
        result[0] = libm ("cos", { argument (call, 0) });
        result[1] = libm ("sin", { argument (call, 0) });
        assign (destination, result);
        return true;
      }
    case SIZED_BUILTINS (FMA):
      {
        /* A long double holds the exact result for a _Float16.  */
        tree wide = is_half_float (type) ? long_double_type_node : type;
        auto widened = [&] (unsigned index) {
          return convert_scalar (argument (call, index), type, wide);
        };
        set_result (call, float_as (libm ("fma", { widened (0), widened (1),
                                                   widened (2) }),
                                    type));
        return true;
      }
    default:
      if (count == 3)
        return false;
    }

  bool on_vectors = VECTOR_TYPE_P (type) && VECTOR_TYPE_P (operand);
  auto is_number = [&] (tree of) {
    return on_vectors || INTEGRAL_TYPE_P (of) || SCALAR_FLOAT_TYPE_P (of);
  };
  if (!is_number (type) || !is_number (operand)
      || !is_number (TREE_TYPE (gimple_call_arg (call, count - 1))))
    return false;
  parts a = evaluate (gimple_call_arg (call, 0)), b = {};
  if (count == 2)
    b = evaluate (gimple_call_arg (call, 1));

  if (on_vectors)
    {
      if (shape_of (type).packed () && a.count == 1)
        if (wo_value *result = simd_function (function, TREE_TYPE (operand),
                                              a[0], b.count ? b[0] : nullptr))
          {
            assign (destination, single (result));
            return true;
          }
      a = lanes_of (a, operand);
      b = b.count ? lanes_of (b, operand) : b;
      operand = TREE_TYPE (operand);
    }

  parts result = new_parts (a.count);
  for (unsigned i = 0; i < a.count; i++)
    {
      result[i] = function == CFN_VEC_ADDSUB
                      ? op (i % 2 ? WO_FADD : WO_FSUB, a[i], b[i])
                      : scalar_function (
                          function, on_vectors ? TREE_TYPE (type) : type,
                          operand, a[i], b.count ? b[i] : nullptr);
      if (!result[i])
        return false;
    }
  assign (destination, on_vectors ? from_lanes (result, type) : result);
  return true;
}

} // namespace wasmopt
