/* Computing what a load would give from values that are at hand.  The code is
   plain, and left for the fold pass to tidy.  */

#include "passes/bytes-of.h"

#include "graph/evaluate.h"

static enum wo_type
integer_for (unsigned size)
{
  return size > 4 ? WO_I64 : WO_I32;
}

/* By the logarithm of a lane's size, then the two floats.  */
static const struct lane
{
  enum wo_opcode extract, replace;
  enum wo_type type;
} lanes[] = {
  { WO_I8X16_EXTRACT_LANE_U, WO_I8X16_REPLACE_LANE, WO_I32 },
  { WO_I16X8_EXTRACT_LANE_U, WO_I16X8_REPLACE_LANE, WO_I32 },
  { WO_I32X4_EXTRACT_LANE, WO_I32X4_REPLACE_LANE, WO_I32 },
  { WO_I64X2_EXTRACT_LANE, WO_I64X2_REPLACE_LANE, WO_I64 },
  { WO_F32X4_EXTRACT_LANE, WO_F32X4_REPLACE_LANE, WO_F32 },
  { WO_F64X2_EXTRACT_LANE, WO_F64X2_REPLACE_LANE, WO_F64 },
};

static const struct lane *
lane_for (unsigned size, enum wo_type type)
{
  return &lanes[__builtin_ctz (size) + (wo_is_float (type) ? 2 : 0)];
}

bool
wo_can_extract (enum wo_type from, unsigned offset, unsigned size,
                enum wo_type to)
{
  if (wo_width (to) > 64)
    return from == to && size == 16;
  return from == WO_V128 ? offset % size == 0 : !wo_is_wide (from);
}

static struct wo_value *
as_type (struct wo_builder *builder, struct wo_value *value, enum wo_type type)
{
  if (value->type == type)
    return value;
  value = wo_build_bitcast (builder, value,
                            integer_for (wo_type_size (value->type)));
  value = wo_build_resize (builder, value, integer_for (wo_type_size (type)),
                           false);
  return wo_build_bitcast (builder, value, type);
}

struct wo_value *
wo_extract_bytes (struct wo_builder *builder, struct wo_value *source,
                  unsigned offset, unsigned size, enum wo_type to)
{
  if (source->type == WO_V128 && to != WO_V128)
    {
      const struct lane *lane = lane_for (size, to);
      source
          = wo_build (builder, lane->extract, lane->type, source, NULL, NULL);
      source->index = offset / size;
    }
  else if (offset)
    source = wo_build_immediate (
        builder, WO_USHR,
        as_type (builder, source, integer_for (wo_type_size (source->type))),
        8 * offset);
  return as_type (builder, source, to);
}

struct wo_value *
wo_extend_bytes (struct wo_builder *builder, struct wo_value *value,
                 unsigned size, bool is_signed)
{
  if (size == wo_type_size (value->type))
    return value;
  if (!is_signed)
    return wo_build_immediate (builder, WO_AND, value, wo_low_bits (8 * size));
  if (size == 4)
    return wo_build_resize (builder, as_type (builder, value, WO_I32), WO_I64,
                            true);
  return wo_build_unary (builder, size == 1 ? WO_SEXT8 : WO_SEXT16, value);
}

struct wo_value *
wo_insert_lane (struct wo_builder *builder, struct wo_value *vector,
                struct wo_value *value, unsigned offset, unsigned size)
{
  const struct lane *lane = lane_for (size, value->type);
  vector = wo_build_binary (builder, lane->replace, vector,
                            as_type (builder, value, lane->type));
  vector->index = offset / size;
  return vector;
}

struct wo_value *
wo_repeat_byte (struct wo_function *function, enum wo_type type,
                const struct wo_value *byte)
{
  uint64_t bits = (byte->bits[0] & 0xff) * 0x0101010101010101;
  return wo_const_bits (function, type, bits, bits);
}

bool
wo_supplies (const struct wo_value *supplier, const struct wo_place *place)
{
  enum wo_opcode opcode = supplier->opcode;
  if ((opcode != WO_LOAD && opcode != WO_STORE && opcode != WO_MEMFILL)
      || supplier->flags & WO_VOLATILE)
    return false;
  struct wo_place known = wo_place_of (supplier);
  if (!wo_place_covers (&known, place))
    return false;
  enum wo_type to = place->access->type;
  enum wo_type from
      = opcode == WO_LOAD ? supplier->type : wo_operand (supplier, 1)->type;
  if (opcode == WO_MEMFILL)
    return wo_operand (supplier, 1)->opcode == WO_CONST
           && wo_can_extract (to, 0, place->size, to);
  return wo_can_extract (from, place->offset - known.offset, place->size, to);
}

struct wo_value *
wo_supplied_value (struct wo_builder *builder, struct wo_value *supplier,
                   const struct wo_place *place)
{
  const struct wo_value *load = place->access;
  struct wo_value *value
      = supplier->opcode == WO_LOAD ? supplier : wo_operand (supplier, 1);
  if (supplier->opcode == WO_MEMFILL)
    value = wo_repeat_byte (builder->function, load->type, value);
  else
    value = wo_extract_bytes (builder, value,
                              place->offset - wo_place_of (supplier).offset,
                              place->size, load->type);
  return wo_extend_bytes (builder, value, place->size,
                          load->flags & WO_SIGNED);
}
