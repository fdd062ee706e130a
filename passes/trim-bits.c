/* Removing masks and extensions whose work no user looks at.  The bits that
   are demanded of each value are found backwards from its uses, through phis.

   Known bits are left to the fold pass: each analysis rests on what the other
   would remove.  */

#include "passes/folder.h"
#include "passes/passes.h"
#include "graph/trail.h"

/* MASK and every bit below its highest, since carries travel upwards.  */

static uint64_t
and_below (uint64_t mask)
{
  return mask ? UINT64_MAX >> __builtin_clzll (mask) : 0;
}

/* What is demanded of a source of COUNT bits whose sign is extended.  */

static uint64_t
before_extension (uint64_t demanded, unsigned count)
{
  uint64_t low = wo_low_bits (count);
  return (demanded & low) | (demanded > low ? (uint64_t) 1 << (count - 1) : 0);
}

static uint64_t
before_shift (const struct wo_value *shift, uint64_t demanded)
{
  uint64_t count;
  if (!wo_match_shift (shift, shift->opcode, &count))
    return shift->opcode == WO_SHL ? and_below (demanded) : UINT64_MAX;
  if (shift->opcode == WO_SHL)
    return demanded >> count;
  if (shift->opcode == WO_SSHR)
    demanded = before_extension (demanded, wo_width (shift->type) - count);
  return demanded << count;
}

/* What USER needs of its operand INDEX to give the bits DEMANDED.  */

static uint64_t
demand_on (const struct wo_value *user, unsigned index, uint64_t demanded)
{
  uint64_t bits;
  if (user->opcode == WO_STORE && index == 1)
    return wo_low_bits (user->memory.size * 8);
  if (user->opcode == WO_MEMFILL && index == 1)
    return 0xff;
  if (user->opcode == WO_I8X16_SPLAT || user->opcode == WO_I8X16_REPLACE_LANE)
    return 0xff;
  if (user->opcode == WO_I16X8_SPLAT || user->opcode == WO_I16X8_REPLACE_LANE)
    return 0xffff;
  if (user->type != WO_I32 && user->type != WO_I64)
    return UINT64_MAX;
  switch (user->opcode)
    {
    case WO_PHI:
    case WO_SELECT:
    case WO_XOR:
    case WO_ZEXT:
    case WO_TRUNC:
      return demanded;
    case WO_AND:
      return wo_match (user, WO_AND, &bits) ? demanded & bits : demanded;
    case WO_OR:
      return wo_match (user, WO_OR, &bits) ? demanded & ~bits : demanded;
    case WO_ADD:
    case WO_SUB:
    case WO_MUL:
      return and_below (demanded);
    case WO_SHL:
    case WO_SSHR:
    case WO_USHR:
      return index ? wo_width (user->type) - 1 : before_shift (user, demanded);
    case WO_ROTL:
    case WO_ROTR:
      return index ? wo_width (user->type) - 1 : UINT64_MAX;
    case WO_SEXT8:
      return before_extension (demanded, 8);
    case WO_SEXT16:
      return before_extension (demanded, 16);
    case WO_SEXT:
      return before_extension (demanded, 32);
    default:
      return UINT64_MAX;
    }
}

static bool
is_tracked (const struct wo_value *value)
{
  return value->block && (value->type == WO_I32 || value->type == WO_I64);
}

struct demands
{
  uint64_t *bits; /* By value id.  */
  /* By value id: its operands have what it now demands of them.  */
  bool *is_current;
  WO_VEC (struct wo_value *) grown; /* Those of which that was once so.  */
  /* The stores and the values that may be demanded in part, last first.  */
  WO_VEC (struct wo_value *) partial;
};

static void
pass_on (struct demands *demands, const struct wo_value *user)
{
  demands->is_current[user->id] = true;
  for (unsigned i = 0; i < user->operand_count; i++)
    {
      struct wo_value *operand = wo_operand (user, i);
      if (!is_tracked (operand))
        continue;
      uint64_t more = demand_on (user, i, demands->bits[user->id])
                      & wo_type_mask (operand->type)
                      & ~demands->bits[operand->id];
      demands->bits[operand->id] |= more;
      if (more && demands->is_current[operand->id])
        {
          demands->is_current[operand->id] = false;
          WO_PUSH (demands->grown, operand);
        }
    }
}

static void
find_demands (struct demands *demands, const struct wo_function *function)
{
  for (const struct wo_block *block = function->last_block; block;
       block = block->prev)
    for (struct wo_value *value = block->last; value; value = value->prev)
      {
        if (value->opcode == WO_STORE
            || (is_tracked (value)
                && demands->bits[value->id] != wo_type_mask (value->type)))
          WO_PUSH (demands->partial, value);
        pass_on (demands, value);
        while (demands->grown.count)
          pass_on (demands, WO_POP (demands->grown));
      }
}

/* The value that has VALUE's DEMANDED bits before VALUE's work, or null.  */

static struct wo_value *
bypass (const struct wo_value *value, uint64_t demanded)
{
  uint64_t bits;
  if (wo_match (value, WO_ADD, &bits) && !(bits & and_below (demanded)))
    return wo_left (value);
  return wo_same_under_mask (value, demanded);
}

static unsigned
encoded_size (uint64_t bits, unsigned width)
{
  return (63 - __builtin_clrsbll (wo_sign_extend (bits, width))) / 7 + 1;
}

/* Give USER's second operand, if a constant, the shortest encoding that has
   the same DEMANDED bits.  */

static bool
shorten_constant (struct wo_value *user, uint64_t demanded)
{
  struct wo_value *constant = wo_right (user);
  if (constant->opcode != WO_CONST || !wo_is_word (constant->type))
    return false;
  unsigned width = wo_width (constant->type);
  uint64_t old = constant->bits[0], best = old;
  uint64_t choices[] = { old & demanded, old | ~demanded };
  for (size_t i = 0; i < ARRAY_SIZE (choices); i++)
    if (encoded_size (choices[i], width) < encoded_size (best, width))
      best = choices[i];
  if (best != old)
    wo_set_operand (
        user, 1,
        wo_const_bits (user->block->function, constant->type, best, 0));
  return best != old;
}

static bool
trim (struct wo_value *value, uint64_t demanded)
{
  if (value->opcode == WO_STORE)
    return shorten_constant (value, demand_on (value, 1, 0));
  if (!is_tracked (value) || demanded == wo_type_mask (value->type))
    return false;
  /* Its operands' other bits are free to change, and then it may wrap.  */
  value->flags &= ~WO_NO_WRAP;
  wo_lose_value (value);
  struct wo_value *earlier = bypass (value, demanded);
  if (earlier && earlier != value)
    {
      wo_replace (value, earlier);
      return true;
    }
  if (value->opcode == WO_ADD || value->opcode == WO_MUL)
    return shorten_constant (value, and_below (demanded));
  return wo_has (value, WO_IS_BITWISE) && shorten_constant (value, demanded);
}

bool
wo_trim_bits (struct wo_function *function,
              const struct wo_options *options ATTRIBUTE_UNUSED)
{
  struct demands demands
      = { .bits = XCNEWVEC (uint64_t, function->value_id_limit),
          .is_current = XCNEWVEC (bool, function->value_id_limit) };
  find_demands (&demands, function);
  bool changed = false;
  while (demands.partial.count)
    {
      struct wo_value *value = WO_POP (demands.partial);
      changed |= trim (value, demands.bits[value->id]);
    }
  free (demands.bits);
  free (demands.is_current);
  WO_FREE (demands.grown);
  WO_FREE (demands.partial);
  return changed;
}
