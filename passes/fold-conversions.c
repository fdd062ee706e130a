/* The fold pass's rules for conversions, halves and vector lanes.  */

#include "passes/folder.h"
#include "graph/trail.h"

/* How far below a trunc an expression is rebuilt in 32 bits.  */
#define NARROWING_DEPTH 6

static struct wo_value *
convert (struct wo_folder *folder, enum wo_opcode opcode, enum wo_type type,
         struct wo_value *value)
{
  return value->type == type
             ? value
             : wo_emit (folder, opcode, type, value, NULL, NULL);
}

static struct wo_value *
extend_load (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *load = wo_left (value);
  bool is_signed = value->opcode == WO_SEXT;
  if (load->opcode != WO_LOAD || value->type != WO_I64
      || (load->memory.size < 4 && !is_signed != !(load->flags & WO_SIGNED)))
    return NULL;
  return wo_absorb_into_load (folder, load, WO_I64, 0, load->memory.size * 8,
                              is_signed);
}

/* A bool as an integer, when it only says which of 0 and 1 another is.  */

static struct wo_value *
widen_test (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *test = wo_left (value);
  if (test->opcode != WO_NE || !wo_is_const (wo_right (test), 0)
      || !wo_is_word (wo_left (test)->type)
      || wo_possible_bits (folder, wo_left (test)) != 1)
    return NULL;
  struct wo_value *tested = wo_left (test);
  return convert (folder, tested->type > value->type ? WO_TRUNC : WO_ZEXT,
                  value->type, tested);
}

struct wo_value *
wo_fold_extension (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *source = wo_left (value);
  bool is_signed = value->opcode == WO_SEXT;
  if (source->opcode == WO_ZEXT || source->opcode == value->opcode)
    return convert (folder, source->opcode, value->type, wo_left (source));
  if (is_signed && wo_is_nonnegative (folder, source))
    {
      value->opcode = WO_ZEXT;
      return value;
    }
  if (source->opcode == WO_TRUNC && wo_left (source)->type == value->type
      && value->type == WO_I64)
    {
      struct wo_value *whole = wo_left (source);
      if (is_signed ? wo_fits_signed (folder, whole, 32)
                    : wo_possible_bits (folder, whole) <= UINT32_MAX)
        return whole;
    }
  return source->type == WO_BOOL ? widen_test (folder, value)
                                 : extend_load (folder, value);
}

/* Whether the low half of the i64 VALUE follows from its operands' alone, and
   it may be rebuilt at the current instruction.  */

static bool
can_narrow (const struct wo_folder *folder, const struct wo_value *value,
            unsigned depth)
{
  uint64_t count = 0;
  if (depth >= NARROWING_DEPTH || !wo_is_absorbable (folder, value))
    return false;
  switch (value->opcode)
    {
    case WO_ADD:
    case WO_SUB:
    case WO_MUL:
    case WO_AND:
    case WO_OR:
    case WO_XOR:
    case WO_SEXT8:
    case WO_SEXT16:
    case WO_SELECT:
      return true;
    case WO_SHL:
      return wo_match_shift (value, WO_SHL, &count) && count < 32;
    case WO_USHR:
      return wo_match_shift (value, WO_USHR, &count) && count < 32
             && wo_possible_bits (folder, wo_left (value)) <= UINT32_MAX;
    case WO_SSHR:
      return wo_match_shift (value, WO_SSHR, &count) && count < 32
             && wo_fits_signed (folder, wo_left (value), 32);
    default:
      return false;
    }
}

/* How many truncs it takes to have VALUE's low half.  */

static unsigned
truncs_needed (const struct wo_folder *folder, const struct wo_value *value,
               unsigned depth)
{
  if (!can_narrow (folder, value, depth))
    return value->type == WO_I64 && value->opcode != WO_CONST
           && value->opcode != WO_ZEXT && value->opcode != WO_SEXT;
  unsigned count = 0;
  for (unsigned i = 0; i < value->operand_count; i++)
    if (wo_operand (value, i)->type == WO_I64)
      count += truncs_needed (folder, wo_operand (value, i), depth + 1);
  return count;
}

static struct wo_value *
narrow (struct wo_folder *folder, struct wo_value *value, unsigned depth)
{
  if (!can_narrow (folder, value, depth))
    return convert (folder, WO_TRUNC, WO_I32, value);
  struct wo_value *operands[3] = { NULL, NULL, NULL };
  for (unsigned i = 0; i < value->operand_count; i++)
    {
      operands[i] = wo_operand (value, i);
      if (operands[i]->type == WO_I64)
        operands[i] = narrow (folder, operands[i], depth + 1);
    }
  return wo_emit (folder, value->opcode, WO_I32, operands[0], operands[1],
                  operands[2]);
}

struct wo_value *
wo_fold_trunc (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *source = wo_left (value);
  if (source->opcode == WO_ZEXT || source->opcode == WO_SEXT
      || source->opcode == WO_TRUNC)
    return convert (folder,
                    wo_left (source)->type > value->type ? WO_TRUNC
                                                         : source->opcode,
                    value->type, wo_left (source));
  if (source->type != WO_I64)
    return NULL;
  if (source->opcode == WO_LOAD)
    return wo_absorb_into_load (
        folder, source, WO_I32, 0,
        source->memory.size < 4 ? source->memory.size * 8 : 32,
        source->flags & WO_SIGNED);
  struct wo_value *part = wo_only_part_under (folder, source, UINT32_MAX);
  if (part)
    return wo_change_operand (folder, value, 0, part);
  if (can_narrow (folder, source, 0) && truncs_needed (folder, source, 0) <= 1)
    return narrow (folder, source, 0);
  return NULL;
}

static struct wo_value *
fold_bitcast (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *source = wo_left (value);
  if (source->opcode == WO_BITCAST)
    return convert (folder, WO_BITCAST, value->type, wo_left (source));
  if (source->opcode != WO_LOAD || !wo_has_one_use (source)
      || source->memory.size != wo_type_size (value->type)
      || wo_width (value->type) > 64)
    return NULL;
  wo_lose_value (source);
  source->type = value->type;
  source->flags &= ~WO_SIGNED;
  wo_learn_bits (&folder->known, source);
  return source;
}

struct wo_value *
wo_fold_conversion (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *source = wo_left (value);
  switch (value->opcode)
    {
    case WO_BITCAST:
      return fold_bitcast (folder, value);
    case WO_LOW:
    case WO_HIGH:
      return source->opcode == WO_PAIR
                 ? wo_operand (source, value->opcode == WO_HIGH)
                 : NULL;
    case WO_PAIR:
      if (source->opcode == WO_LOW && wo_right (value)->opcode == WO_HIGH
          && wo_left (source) == wo_left (wo_right (value)))
        return convert (folder, WO_BITCAST, value->type, wo_left (source));
      return NULL;
    case WO_STOF:
    case WO_UTOF:
      if (source->opcode == WO_SEXT && value->opcode == WO_STOF)
        return wo_change_operand (folder, value, 0, wo_left (source));
      /* Processors convert signed numbers faster.  */
      if (value->opcode == WO_STOF || !wo_is_word (source->type)
          || !wo_is_nonnegative (folder, source))
        return NULL;
      value->opcode = WO_STOF;
      return value;
    default:
      return NULL;
    }
}

/* The shapes whose lanes are whole values.  */
static const struct shape
{
  enum wo_opcode splat, extract, replace;
  unsigned size;
} shapes[] = {
  { WO_I32X4_SPLAT, WO_I32X4_EXTRACT_LANE, WO_I32X4_REPLACE_LANE, 4 },
  { WO_I64X2_SPLAT, WO_I64X2_EXTRACT_LANE, WO_I64X2_REPLACE_LANE, 8 },
  { WO_F32X4_SPLAT, WO_F32X4_EXTRACT_LANE, WO_F32X4_REPLACE_LANE, 4 },
  { WO_F64X2_SPLAT, WO_F64X2_EXTRACT_LANE, WO_F64X2_REPLACE_LANE, 8 },
};

static struct wo_value *
fold_extraction (struct wo_folder *folder, struct wo_value *value,
                 const struct shape *shape)
{
  struct wo_value *vector = wo_left (value);
  unsigned byte = value->index * shape->size;
  if (vector->opcode == WO_CONST)
    return wo_const_bits (folder->function, value->type,
                          vector->bits[byte / 8] >> byte % 8 * 8, 0);
  if (vector->opcode == shape->splat)
    return wo_left (vector);
  if (vector->opcode != shape->replace)
    return NULL;
  return vector->index == value->index
             ? wo_right (vector)
             : wo_change_operand (folder, value, 0, wo_left (vector));
}

struct wo_value *
wo_fold_vector (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value);
  for (size_t i = 0; i < ARRAY_SIZE (shapes); i++)
    if (value->opcode == shapes[i].extract)
      return fold_extraction (folder, value, &shapes[i]);
  if (value->opcode == WO_V128_NOT && left->opcode == WO_V128_NOT)
    return wo_left (left);
  if (value->opcode == WO_V128_AND)
    for (unsigned side = 0; side < 2; side++)
      if (wo_operand (value, side)->opcode == WO_V128_NOT)
        return wo_emit_binary (folder, WO_V128_ANDNOT,
                               wo_operand (value, !side),
                               wo_left (wo_operand (value, side)));
  return NULL;
}
