/* Builtins and internal functions on numbers and their bits.  */

#include "gimple-bridge/read/builtins/builtins.h"
#include "gimple-bridge/read/scalars.h"
#include "gimple-bridge/read/simd.h"
#include "gimple-bridge/read/values.h"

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
#define TO_INTEGERS(name) \
  CFN_I##name: case CFN_L##name: case CFN_LL##name: \
  case FLOAT_BUILTINS (I##name): case FLOAT_BUILTINS (L##name): \
  case FLOAT_BUILTINS (LL##name)
/* clang-format on */

/* A call to the function of libm whose double form is NAME.  */

static wo_value *
libm (emitter &out, const char *name,
      std::initializer_list<wo_value *> arguments)
{
  wo_type type = (*arguments.begin ())->type;
  char full[32];
  snprintf (full, sizeof full, "%s%s", name,
            type == WO_F32    ? "f"
            : type == WO_F128 ? "l"
                              : "");
  for (char *letter = full; *letter; letter++)
    *letter = TOLOWER (*letter);
  wo_value *result = out.library (full, type, arguments);
  result->flags |= WO_CONST_CALL;
  return result;
}

/* A is of the integer type OPERAND, and may be narrower than its part.  */

static wo_value *
count_bits (emitter &out, combined_fn function, tree operand, wo_value *a)
{
  unsigned precision = TYPE_PRECISION (operand);
  unsigned spare = 8 * wo_type_size (a->type) - precision;
  wo_value *bits = extend_from (out, a, precision, false);
  switch (function)
    {
    case EVERY_INTEGER_FORM (CLZ):
      return out.op_with (WO_SUB, out.op (WO_CLZ, bits), spare);
    case EVERY_INTEGER_FORM (CTZ):
      return out.op (
          WO_CTZ, spare ? out.op (
                      WO_OR, bits,
                      out.integer (a->type, wi::mask (precision, true, 128)))
                        : bits);
    case EVERY_INTEGER_FORM (POPCOUNT):
      return out.op (WO_POPCNT, bits);
    case EVERY_INTEGER_FORM (PARITY):
      return out.op_with (WO_AND, out.op (WO_POPCNT, bits), 1);
    case EVERY_INTEGER_FORM (FFS):
      {
        wo_value *place = out.op_with (WO_ADD, out.op (WO_CTZ, bits), 1);
        return out.choose (out.op_with (WO_NE, bits, 0), place,
                           out.integer (a->type, 0));
      }
    case EVERY_INTEGER_FORM (CLRSB):
      a = extend_from (out, a, precision, true);
      bits = out.op (WO_XOR, a, out.op_with (WO_SSHR, a, precision - 1));
      return out.op_with (WO_SUB, out.op (WO_CLZ, bits), spare + 1);
    case CFN_BUILT_IN_BSWAP16:
    case CFN_BUILT_IN_BSWAP32:
    case CFN_BUILT_IN_BSWAP64:
    case CFN_BUILT_IN_BSWAP128:
      return swap_bytes (out, a, precision / 8);
    default:
      return nullptr;
    }
}

/* FUNCTION of the integers A and B, which the vectoriser has found.  */

static wo_value *
widened_function (emitter &out, combined_fn function, tree type, wo_value *a,
                  wo_value *b)
{
  if (function == CFN_MULH)
    return integer_operation (out, MULT_HIGHPART_EXPR, type, a, b);
  if (TYPE_PRECISION (type) > 32)
    return nullptr;
  bool is_signed = !TYPE_UNSIGNED (type);
  wo_value *x = out.resize (a, WO_I64, is_signed),
           *y = out.resize (b, WO_I64, is_signed);
  bool rounds = function == CFN_AVG_CEIL || function == CFN_MULHRS;
  if (function == CFN_AVG_FLOOR || function == CFN_AVG_CEIL)
    x = out.op (WO_ADD, x, y);
  else if (function == CFN_MULHS || function == CFN_MULHRS)
    x = out.op_with (is_signed ? WO_SSHR : WO_USHR, out.op (WO_MUL, x, y),
                     TYPE_PRECISION (type) - 2);
  else
    return nullptr;
  x = out.op_with (WO_SSHR, out.op_with (WO_ADD, x, rounds), 1);
  return normalise (out, out.resize (x, WO_I32), type);
}

/* A plus or minus B, held to the range of TYPE.  */

static wo_value *
saturate (emitter &out, tree_code code, tree type, wo_value *a, wo_value *b)
{
  parts sum = checked (out, code, type, { a, type }, { b, type });
  wo_value *most = constant (out, TYPE_MAX_VALUE (type))[0];
  wo_value *least = constant (out, TYPE_MIN_VALUE (type))[0];
  wo_value *bound = code == PLUS_EXPR ? most : least;
  if (!TYPE_UNSIGNED (type))
    bound = out.choose (out.op_with (WO_SLT, a, 0), least, most);
  return out.choose (sum[1], bound, sum[0]);
}

/* FUNCTION of the integer A, of type OPERAND, and perhaps B, as TYPE; or null
   if it is the library's.  */

static wo_value *
integer_function (emitter &out, combined_fn function, tree type, tree operand,
                  wo_value *a, wo_value *b)
{
  switch (unsigned (function))
    {
    case CFN_CLZ:
    case CFN_CTZ:
      if (!b)
        break;
      /* B is the count for zero, which the instruction may give anyway.  */
      if (wo_is_const (b, TYPE_PRECISION (operand)) && a->type != WO_I128)
        return integer_function (out, function, type, operand, a, nullptr);
      return out.choose (
          out.op_with (WO_EQ, a, 0),
          out.resize (b, out.scalar_type (type), true),
          integer_function (out, function, type, operand, a, nullptr));
    case CFN_BIT_ANDN:
      return out.op (WO_AND, a,
                     integer_operation (out, BIT_NOT_EXPR, type, b, nullptr));
    case CFN_SAT_ADD:
      return saturate (out, PLUS_EXPR, type, a, b);
    case CFN_SAT_SUB:
      return saturate (out, MINUS_EXPR, type, a, b);
    case CFN_SAT_TRUNC:
      a = integer_operation (
          out, MIN_EXPR, operand, a,
          convert_scalar (out, constant (out, TYPE_MAX_VALUE (type))[0], type,
                          operand));
      if (!TYPE_UNSIGNED (operand))
        a = integer_operation (
            out, MAX_EXPR, operand, a,
            convert_scalar (out, constant (out, TYPE_MIN_VALUE (type))[0],
                            type, operand));
      return convert_scalar (out, a, operand, type);
    default:
      break;
    }
  if (wo_value *count = count_bits (out, function, operand, a))
    return out.resize (count, out.scalar_type (type));
  return b && INTEGRAL_TYPE_P (type)
             ? widened_function (out, function, type, a, b)
             : nullptr;
}

/* Whether the float A, of TYPE, is a NaN whose quiet bit is clear.  */

static wo_value *
is_signalling (emitter &out, tree type, wo_value *a)
{
  unsigned width = 8 * byte_size (type);
  unsigned quiet = REAL_MODE_FORMAT (TYPE_MODE (type))->p - 2;
  wo_type bits = bits_type (a->type);
  auto ones = [&] (unsigned from, unsigned to) {
    return out.integer (bits, wi::shifted_mask (from, to - from, false, 128));
  };
  a = out.op (WO_AND, wo_build_bitcast (&out.at, a, bits),
              ones (0, width - 1));
  return out.op (WO_UGT, out.op (WO_XOR, a, ones (quiet, quiet + 1)),
                 ones (quiet, width - 1));
}

/* The same for a float A.  */

static wo_value *
float_function (emitter &out, combined_fn function, tree type, tree operand,
                wo_value *a, wo_value *b)
{
  if (function == CFN_BUILT_IN_ISSIGNALING)
    return out.resize (is_signalling (out, operand, a),
                       out.scalar_type (type));
  a = widen_half (out, a, operand);
  auto second = [&] () { return widen_half (out, b, operand); };
  auto one = [&] () {
    return out.cast (WO_STOF, a->type, out.integer (WO_I32, 1));
  };
  auto as_result = [&] (wo_value *value) {
    return SCALAR_FLOAT_TYPE_P (type)
               ? float_as (out, value, type)
               : out.cast (WO_FTOS, out.scalar_type (type), value);
  };
  switch (unsigned (function))
    {
    case FLOAT_BUILTINS (FABS):
    case SIZED_BUILTINS (FABS):
      return as_result (out.op (WO_FABS, a));
    case EVERY_FLOAT_FORM (SQRT):
      return as_result (out.op (WO_FSQRT, a));
    case CFN_RSQRT:
      return as_result (out.op (WO_FDIV, one (), out.op (WO_FSQRT, a)));
    case EVERY_FLOAT_FORM (CEIL):
    case TO_INTEGERS (CEIL):
      return as_result (out.op (WO_FCEIL, a));
    case EVERY_FLOAT_FORM (FLOOR):
    case TO_INTEGERS (FLOOR):
      return as_result (out.op (WO_FFLOOR, a));
    case EVERY_FLOAT_FORM (TRUNC):
      return as_result (out.op (WO_FTRUNC, a));
    /* To nearest is the only rounding mode.  */
    case EVERY_FLOAT_FORM (RINT):
    case EVERY_FLOAT_FORM (NEARBYINT):
    case EVERY_FLOAT_FORM (ROUNDEVEN):
    case TO_INTEGERS (RINT):
      return as_result (out.op (WO_FNEAREST, a));
    case CFN_IROUND:
    case CFN_LROUND:
    case CFN_LLROUND:
    case FLOAT_BUILTINS (IROUND):
    case SIZED_BUILTINS (ROUND):
      return as_result (libm (out, "round", { a }));
    case SIZED_BUILTINS (FMIN):
      return as_result (libm (out, "fmin", { a, second () }));
    case SIZED_BUILTINS (FMAX):
      return as_result (libm (out, "fmax", { a, second () }));
    case EVERY_FLOAT_FORM (COPYSIGN):
      return as_result (out.op (WO_FCOPYSIGN, a, second ()));
    case CFN_XORSIGN:
      return as_result (
          out.op (WO_FMUL, a, out.op (WO_FCOPYSIGN, one (), second ())));
    case CFN_SIGNBIT:
    case FLOAT_BUILTINS (SIGNBIT):
      {
        wo_type bits = bits_type (a->type);
        return out.resize (
            out.op_with (WO_SLT, wo_build_bitcast (&out.at, a, bits), 0),
            out.scalar_type (type));
      }
    case FLOAT_BUILTINS (POWI):
      return out.library (a->type == WO_F32   ? "__powisf2"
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
        return as_result (libm (out, name, { a }));
      return as_result (
          libm (out, name, { a, wo_is_float (b->type) ? second () : b }));
    }
  return nullptr;
}

bool
math_builtin (operand_reader &body, gcall *call, combined_fn function)
{
  tree destination = gimple_call_lhs (call);
  unsigned count = gimple_call_num_args (call);
  if (count < 1 || count > 2)
    return false;
  tree type = gimple_call_return_type (call);
  tree operand = TREE_TYPE (gimple_call_arg (call, 0));
  bool on_vectors = VECTOR_TYPE_P (type) && VECTOR_TYPE_P (operand);
  auto is_number = [&] (tree of) {
    return on_vectors || INTEGRAL_TYPE_P (of) || SCALAR_FLOAT_TYPE_P (of);
  };
  if (!is_number (type) || !is_number (operand)
      || !is_number (TREE_TYPE (gimple_call_arg (call, count - 1))))
    return false;
  parts a = body.evaluate (gimple_call_arg (call, 0)), b = {};
  if (count == 2)
    b = body.evaluate (gimple_call_arg (call, 1));

  if (on_vectors)
    {
      if (body.shape_of (type).packed () && a.count == 1)
        if (wo_value *result
            = simd_function (body, function, TREE_TYPE (operand), a[0],
                             b.count ? b[0] : nullptr))
          {
            body.assign (destination, body.single (result));
            return true;
          }
      a = lanes_of (body, a, operand);
      b = b.count ? lanes_of (body, b, operand) : b;
      operand = TREE_TYPE (operand);
    }

  auto convert = INTEGRAL_TYPE_P (operand) ? integer_function : float_function;
  parts result = body.new_parts (a.count);
  for (unsigned i = 0; i < a.count; i++)
    {
      result[i] = function == CFN_VEC_ADDSUB
                      ? body.op (i % 2 ? WO_FADD : WO_FSUB, a[i], b[i])
                      : convert (body, function,
                                 on_vectors ? TREE_TYPE (type) : type, operand,
                                 a[i], b.count ? b[i] : nullptr);
      if (!result[i])
        return false;
    }
  body.assign (destination,
               on_vectors ? from_lanes (body, result, type) : result);
  return true;
}

static parts
cosine_and_sine (converter &body, gcall *call, const builtin &, tree)
{
  parts result = body.new_parts (2);
  result[0] = libm (body, "cos", { body.argument (call, 0) });
  result[1] = libm (body, "sin", { body.argument (call, 0) });
  return result;
}

static parts
multiply_and_add (converter &body, gcall *call, const builtin &, tree type)
{
  /* A long double holds the exact result for a _Float16.  */
  tree wide = is_half_float (type) ? long_double_type_node : type;
  auto widened = [&] (unsigned index) {
    return convert_scalar (body, body.argument (call, index), type, wide);
  };
  return body.single (float_as (
      body, libm (body, "fma", { widened (0), widened (1), widened (2) }),
      type));
}

static parts
three_way_order (converter &body, gcall *call, const builtin &, tree)
{
  wo_value *a = body.argument (call, 0), *b = body.argument (call, 1);
  wo_value *order = body.integer (WO_I32, unordered_answer (call));
  int answer = -1;
  for (tree_code code : { LT_EXPR, EQ_EXPR, GT_EXPR })
    order = body.choose (compare (body, code, argument_type (call, 0), a, b),
                         body.integer (WO_I32, answer++), order);
  return body.single (order);
}

/* The functions that math_builtin's pattern does not fit.  */
const builtin math_builtins[] = {
  { CFN_BUILT_IN_CEXPI, cosine_and_sine },
  { CFN_BUILT_IN_CEXPIF, cosine_and_sine },
  { CFN_BUILT_IN_CEXPIL, cosine_and_sine },
  { CFN_BUILT_IN_FMAF16, multiply_and_add },
  { CFN_BUILT_IN_FMAF32, multiply_and_add },
  { CFN_BUILT_IN_FMAF64, multiply_and_add },
  { CFN_BUILT_IN_FMAF128, multiply_and_add },
  { CFN_BUILT_IN_FMAF32X, multiply_and_add },
  { CFN_BUILT_IN_FMAF64X, multiply_and_add },
  { CFN_SPACESHIP, three_way_order },
  {},
};

} // namespace wasmopt
