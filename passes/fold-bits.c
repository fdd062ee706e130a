/* The fold pass's rules for logic, shifts and extensions within a type.  */

#include "passes/folder.h"
#include "graph/trail.h"

static bool
has_operand (const struct wo_value *value, enum wo_opcode opcode,
             const struct wo_value *operand)
{
  return value->opcode == opcode
         && (wo_left (value) == operand || wo_right (value) == operand);
}

/* Whether VALUE is a zext that may be moved outside a logical operation on
   values of type FROM.  */

static bool
is_lone_zext (const struct wo_value *value, enum wo_type from)
{
  return value->opcode == WO_ZEXT && wo_left (value)->type == from
         && (from == WO_BOOL || wo_has_one_use (value));
}

/* What and, or and xor share.  */

static struct wo_value *
fold_logic (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value), *right = wo_right (value);
  enum wo_opcode opcode = value->opcode;
  uint64_t inner;
  if (right->opcode == WO_CONST && wo_match (left, opcode, &inner)
      && wo_has_one_use (left))
    return wo_emit_binary (folder, opcode, wo_left (left),
                           wo_evaluate (folder->function, opcode, value->type,
                                        wo_right (left), right));
  if (left->opcode != WO_ZEXT)
    return NULL;

  enum wo_type from = wo_left (left)->type;
  struct wo_value *narrow = NULL;
  if (is_lone_zext (right, from))
    narrow = wo_left (right);
  else if (right->opcode == WO_CONST
           && (opcode == WO_AND || right->bits[0] <= wo_type_mask (from)))
    narrow = wo_const_bits (folder->function, from, right->bits[0], 0);
  if (!narrow || !is_lone_zext (left, from))
    return NULL;
  return wo_emit (folder, WO_ZEXT, value->type,
                  wo_emit_binary (folder, opcode, wo_left (left), narrow),
                  NULL, NULL);
}

struct wo_value *
wo_same_under_mask (const struct wo_value *value, uint64_t mask)
{
  uint64_t bits, count;
  if ((value->opcode == WO_SEXT8 && mask <= 0xff)
      || (value->opcode == WO_SEXT16 && mask <= 0xffff)
      || (wo_match (value, WO_AND, &bits) && !(mask & ~bits))
      || (wo_match (value, WO_OR, &bits) && !(mask & bits))
      || (wo_match (value, WO_XOR, &bits) && !(mask & bits)))
    return wo_left (value);
  if (wo_match_shift (value, WO_SSHR, &count)
      && wo_match_shift (wo_left (value), WO_SHL, &bits) && bits == count
      && mask <= wo_type_mask (value->type) >> count)
    return wo_left (wo_left (value));
  return NULL;
}

struct wo_value *
wo_only_part_under (const struct wo_folder *folder,
                    const struct wo_value *value, uint64_t mask)
{
  for (unsigned side = 0; value->opcode == WO_OR && side < 2; side++)
    if (!(wo_possible_bits (folder, wo_operand (value, side)) & mask))
      return wo_operand (value, !side);
  return NULL;
}

/* Take the COUNT low bits of SOURCE straight from memory, if SOURCE is a load
   or a load shifted down.  */

static struct wo_value *
load_low_bits (struct wo_folder *folder, struct wo_value *source,
               unsigned count, bool is_signed)
{
  uint64_t first = 0;
  if (wo_has_one_use (source)
      && (wo_match_shift (source, WO_USHR, &first)
          || wo_match_shift (source, WO_SSHR, &first)))
    source = wo_left (source);
  return wo_absorb_into_load (folder, source, source->type, first, count,
                              is_signed);
}

static struct wo_value *
fold_mask (struct wo_folder *folder, struct wo_value *value, uint64_t mask)
{
  struct wo_value *left = wo_left (value);
  struct wo_value *simpler = wo_same_under_mask (left, mask);
  if (simpler && wo_has_one_use (left))
    return wo_change_operand (folder, value, 0, simpler);
  struct wo_value *part = wo_only_part_under (folder, left, mask);
  if (part)
    return wo_change_operand (folder, value, 0, part);
  if (left->opcode == WO_SEXT && mask == UINT32_MAX)
    return wo_emit (folder, WO_ZEXT, value->type, wo_left (left), NULL, NULL);
  if (wo_is_power_of_two (mask + 1))
    return load_low_bits (folder, left, __builtin_ctzll (mask + 1), false);
  return NULL;
}

struct wo_value *
wo_fold_and (struct wo_folder *folder, struct wo_value *value)
{
  for (unsigned side = 0; side < 2; side++)
    {
      struct wo_value *kept = wo_operand (value, side);
      struct wo_value *other = wo_operand (value, !side);
      if (kept == other || has_operand (other, WO_OR, kept)
          || has_operand (kept, WO_AND, other)
          || !(wo_possible_bits (folder, kept)
               & ~wo_bits_of (&folder->known, other).ones))
        return kept;
      if (wo_is_not (other) && wo_left (other) == kept)
        return wo_const (folder->function, value->type, 0);
    }
  struct wo_value *result = fold_logic (folder, value);
  uint64_t mask;
  if (!result && wo_match (value, WO_AND, &mask))
    result = fold_mask (folder, value, mask);
  return result;
}

static struct wo_value *
find_rotation (struct wo_folder *folder, struct wo_value *up,
               struct wo_value *down)
{
  uint64_t up_count, down_count;
  if (!wo_match_shift (up, WO_SHL, &up_count)
      || !wo_match_shift (down, WO_USHR, &down_count)
      || wo_left (up) != wo_left (down)
      || up_count + down_count != wo_width (up->type))
    return NULL;
  return wo_emit_immediate (folder, WO_ROTL, wo_left (up), up_count);
}

struct wo_value *
wo_fold_or (struct wo_folder *folder, struct wo_value *value)
{
  for (unsigned side = 0; side < 2; side++)
    {
      struct wo_value *kept = wo_operand (value, side);
      struct wo_value *other = wo_operand (value, !side);
      if (kept == other || has_operand (other, WO_AND, kept)
          || has_operand (kept, WO_OR, other)
          || !(wo_possible_bits (folder, other)
               & ~wo_bits_of (&folder->known, kept).ones))
        return kept;
      if (wo_is_not (other) && wo_left (other) == kept)
        return wo_const (folder->function, value->type, -1);
      struct wo_value *rotation = find_rotation (folder, kept, other);
      if (rotation)
        return rotation;
    }
  return fold_logic (folder, value);
}

struct wo_value *
wo_fold_xor (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value), *right = wo_right (value);
  if (wo_is_const (right, 0))
    return left;
  if (left == right)
    return wo_const (folder->function, value->type, 0);
  for (unsigned side = 0; side < 2; side++)
    {
      struct wo_value *inner = wo_operand (value, side);
      struct wo_value *other = wo_operand (value, !side);
      if (has_operand (inner, WO_XOR, other))
        return wo_operand (inner, wo_left (inner) == other);
    }
  if (wo_is_not (value) && wo_has (left, WO_COMPARES) && wo_has_one_use (left)
      && wo_inverse_comparison (left->opcode) != WO_OPCODE_COUNT)
    {
      /* In place, so that it stays out of any loop that VALUE is in.  */
      wo_lose_value (left);
      left->opcode = wo_inverse_comparison (left->opcode);
      return left;
    }
  return fold_logic (folder, value);
}

/* OUTER shifts by COUNT what its operand shifted the same way.  */

static struct wo_value *
add_shifts (struct wo_folder *folder, struct wo_value *outer, uint64_t count,
            uint64_t inner_count)
{
  unsigned width = wo_width (outer->type);
  uint64_t total = count + inner_count;
  if (total >= width && outer->opcode == WO_SSHR)
    total = width - 1;
  else if (total >= width && !wo_has (outer, WO_ROTATES))
    return wo_const (folder->function, outer->type, 0);
  return wo_emit_immediate (folder, outer->opcode, wo_left (wo_left (outer)),
                            total);
}

/* VALUE shifts down by COUNT what its operand shifted up by UP.  */

static struct wo_value *
fold_up_and_down (struct wo_folder *folder, struct wo_value *value,
                  uint64_t up, uint64_t count)
{
  struct wo_value *shifted = wo_left (value), *source = wo_left (shifted);
  unsigned kept = wo_width (value->type) - up;
  bool is_signed = value->opcode == WO_SSHR;
  bool loses_nothing
      = is_signed ? wo_fits_signed (folder, source, kept)
                  : wo_possible_bits (folder, source) <= wo_low_bits (kept);
  if (loses_nothing && (up == count || wo_has_one_use (shifted)))
    return up >= count
               ? wo_emit_immediate (folder, WO_SHL, source, up - count)
               : wo_emit_immediate (folder, value->opcode, source, count - up);
  if (up != count || !wo_has_one_use (shifted))
    return NULL;
  if (!is_signed)
    return wo_emit_immediate (folder, WO_AND, source, wo_low_bits (kept));
  if (kept == 8 || kept == 16)
    return wo_emit (folder, kept == 8 ? WO_SEXT8 : WO_SEXT16, value->type,
                    source, NULL, NULL);
  return NULL;
}

static struct wo_value *
fold_shift_down (struct wo_folder *folder, struct wo_value *value,
                 uint64_t count)
{
  struct wo_value *left = wo_left (value);
  uint64_t up;
  if (wo_match_shift (left, WO_SHL, &up))
    return fold_up_and_down (folder, value, up, count);
  struct wo_value *part
      = wo_only_part_under (folder, left, ~wo_low_bits (count));
  if (part)
    return wo_change_operand (folder, value, 0, part);
  if (left->opcode != WO_LOAD)
    return NULL;
  unsigned loaded = left->memory.size * 8;
  bool is_signed = value->opcode == WO_SSHR;
  bool is_whole = loaded == wo_width (value->type);
  if (count >= loaded
      || (!is_whole && !is_signed != !(left->flags & WO_SIGNED)))
    return NULL;
  return wo_absorb_into_load (folder, left, value->type, count, loaded - count,
                              is_signed);
}

static struct wo_value *
fold_shift_up (struct wo_folder *folder, struct wo_value *value,
               uint64_t count)
{
  struct wo_value *left = wo_left (value);
  uint64_t inner;
  if (!wo_has_one_use (left))
    return NULL;
  if (wo_match (left, WO_MUL, &inner))
    return wo_emit_immediate (folder, WO_MUL, wo_left (left), inner << count);
  if ((wo_match_shift (left, WO_USHR, &inner)
       || wo_match_shift (left, WO_SSHR, &inner))
      && inner == count)
    return wo_emit_immediate (folder, WO_AND, wo_left (left),
                              ~wo_low_bits (count));
  return NULL;
}

struct wo_value *
wo_fold_shift (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value);
  enum wo_opcode opcode = value->opcode;
  if (opcode == WO_SSHR && wo_fits_signed (folder, left, 1))
    return left;
  if (opcode == WO_SSHR && wo_is_nonnegative (folder, left))
    {
      value->opcode = WO_USHR;
      return value;
    }
  uint64_t count, inner;
  if (!wo_match_shift (value, opcode, &count))
    return NULL;
  if (count == 0)
    return left;
  if (count != wo_right (value)->bits[0])
    return wo_change_operand (folder, value, 1,
                              wo_const (folder->function, value->type, count));
  if (wo_match_shift (left, opcode, &inner) && wo_has_one_use (left))
    return add_shifts (folder, value, count, inner);
  if (opcode == WO_SHL)
    return fold_shift_up (folder, value, count);
  return wo_has (value, WO_ROTATES) ? NULL
                                    : fold_shift_down (folder, value, count);
}

struct wo_value *
wo_fold_sign_bits (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value);
  unsigned count = value->opcode == WO_SEXT8 ? 8 : 16;
  if (wo_fits_signed (folder, left, count))
    return left;
  struct wo_value *simpler = wo_same_under_mask (left, wo_low_bits (count));
  if (simpler && wo_has_one_use (left))
    return wo_change_operand (folder, value, 0, simpler);
  return load_low_bits (folder, left, count, true);
}
