/* Builtins on integers that give two results, or that the runtime computes. */

#include "gimple-bridge/read/builtins/builtins.h"
#include "gimple-bridge/read/scalars.h"

namespace wasmopt
{

static parts
with_overflow (converter &body, gcall *call, const builtin &row, tree type)
{
  typed a = { body.argument (call, 0), argument_type (call, 0) };
  typed b = { body.argument (call, 1), argument_type (call, 1) };
  parts result = checked (body, row.code, TREE_TYPE (type), a, b);
  result[1] = body.resize (result[1], result[0]->type);
  return result;
}

static parts
with_carry (converter &body, gcall *call, const builtin &row, tree type)
{
  tree limb = TREE_TYPE (type);
  parts first
      = checked (body, row.code, limb, { body.argument (call, 0), limb },
                 { body.argument (call, 1), limb });
  parts result = checked (body, row.code, limb, { first[0], limb },
                          { body.argument (call, 2), limb });
  result[1]
      = body.resize (body.op (WO_OR, first[1], result[1]), result[0]->type);
  return result;
}

static parts
with_remainder (converter &body, gcall *call, const builtin &, tree type)
{
  parts result = body.new_parts (2);
  wo_value *a = body.argument (call, 0), *b = body.argument (call, 1);
  result[0] = divide (body, TRUNC_DIV_EXPR, TREE_TYPE (type), a, b);
  result[1] = body.op (WO_SUB, a, body.op (WO_MUL, result[0], b));
  return result;
}

/* GCC has split each _BitInt of more than 128 bits into limbs in memory, and
   leaves four operations to runtime/rt/bit-int.c.  Each integer is given as an
   address and a precision.  */

static void
multiply_limbs (converter &body, gcall *call, const builtin &)
{
  auto word = [&] (unsigned index) { return body.argument (call, index); };
  body.library (
      "__wasmopt_bitint_multiply", WO_VOID,
      { word (0), word (1), word (2), word (3), word (4), word (5) });
}

static void
divide_limbs (converter &body, gcall *call, const builtin &)
{
  auto word = [&] (unsigned index) { return body.argument (call, index); };
  body.library ("__wasmopt_bitint_divide", WO_VOID,
                { word (0), word (1), word (2), word (3), word (4), word (5),
                  word (6), word (7) });
}

static void
float_to_limbs (converter &body, gcall *call, const builtin &)
{
  auto word = [&] (unsigned index) { return body.argument (call, index); };
  body.library ("__wasmopt_bitint_from_float", WO_VOID,
                { word (0), word (1),
                  convert_scalar (body, word (2), argument_type (call, 2),
                                  long_double_type_node) });
}

static parts
limbs_to_float (converter &body, gcall *call, const builtin &, tree type)
{
  wo_value *narrower = body.integer (WO_I32, byte_size (type) < 16);
  wo_value *wide = body.library (
      "__wasmopt_bitint_to_float", WO_F128,
      { body.argument (call, 0), body.argument (call, 1), narrower });
  return body.single (float_as (body, wide, type));
}

/* A step of a cyclic redundancy check, by the runtime's function NAME.  */

static parts
crc_step (converter &body, gcall *call, const char *name, tree type)
{
  auto wide = [&] (unsigned index) {
    return body.resize (body.argument (call, index), WO_I64);
  };
  auto width
      = [&] (tree of) { return body.integer (WO_I32, 8L * byte_size (of)); };
  wo_value *result
      = body.library (name, WO_I64,
                      { wide (0), wide (1), wide (2), width (type),
                        width (argument_type (call, 1)) });
  result->flags |= WO_CONST_CALL;
  return body.single (
      normalise (body, body.resize (result, body.scalar_type (type)), type));
}

static parts
crc (converter &body, gcall *call, const builtin &, tree type)
{
  return crc_step (body, call, "__wasmopt_crc", type);
}

static parts
reversed_crc (converter &body, gcall *call, const builtin &, tree type)
{
  return crc_step (body, call, "__wasmopt_crc_reversed", type);
}

const builtin integer_builtins[] = {
  { CFN_ADD_OVERFLOW, with_overflow, PLUS_EXPR },
  { CFN_SUB_OVERFLOW, with_overflow, MINUS_EXPR },
  { CFN_MUL_OVERFLOW, with_overflow, MULT_EXPR },
  { CFN_UADDC, with_carry, PLUS_EXPR },
  { CFN_USUBC, with_carry, MINUS_EXPR },
  { CFN_DIVMOD, with_remainder },
  { CFN_MULBITINT, multiply_limbs },
  { CFN_DIVMODBITINT, divide_limbs },
  { CFN_FLOATTOBITINT, float_to_limbs },
  { CFN_BITINTTOFLOAT, limbs_to_float },
  { CFN_CRC, crc },
  { CFN_BUILT_IN_CRC8_DATA8, crc },
  { CFN_BUILT_IN_CRC16_DATA8, crc },
  { CFN_BUILT_IN_CRC16_DATA16, crc },
  { CFN_BUILT_IN_CRC32_DATA8, crc },
  { CFN_BUILT_IN_CRC32_DATA16, crc },
  { CFN_BUILT_IN_CRC32_DATA32, crc },
  { CFN_BUILT_IN_CRC64_DATA8, crc },
  { CFN_BUILT_IN_CRC64_DATA16, crc },
  { CFN_BUILT_IN_CRC64_DATA32, crc },
  { CFN_BUILT_IN_CRC64_DATA64, crc },
  { CFN_CRC_REV, reversed_crc },
  { CFN_BUILT_IN_REV_CRC8_DATA8, reversed_crc },
  { CFN_BUILT_IN_REV_CRC16_DATA8, reversed_crc },
  { CFN_BUILT_IN_REV_CRC16_DATA16, reversed_crc },
  { CFN_BUILT_IN_REV_CRC32_DATA8, reversed_crc },
  { CFN_BUILT_IN_REV_CRC32_DATA16, reversed_crc },
  { CFN_BUILT_IN_REV_CRC32_DATA32, reversed_crc },
  { CFN_BUILT_IN_REV_CRC64_DATA8, reversed_crc },
  { CFN_BUILT_IN_REV_CRC64_DATA16, reversed_crc },
  { CFN_BUILT_IN_REV_CRC64_DATA32, reversed_crc },
  { CFN_BUILT_IN_REV_CRC64_DATA64, reversed_crc },
  {},
};

} // namespace wasmopt
