/* Replace what WebAssembly has no instructions for: i128 and f128 become pairs
   of i64, with library calls for the hard operations, and bswap becomes
   rotations.  */

#include "passes/abi.h"
#include "passes/passes.h"

struct halves
{
  struct wo_value *low, *high;
};

struct lowering
{
  struct wo_builder builder;
  struct halves *halves;          /* By the id of a wide instruction.  */
  struct wo_value *result_memory; /* Where library calls put theirs.  */
};

#define OP(opcode, a, b) wo_build_binary (&state->builder, WO_##opcode, a, b)
#define OP_WITH(opcode, a, number)                                            \
  wo_build_immediate (&state->builder, WO_##opcode, a, number)

static struct wo_value *
word (struct lowering *state, int64_t number)
{
  return wo_const (state->builder.function, WO_I64, number);
}

static struct wo_value *
widen (struct lowering *state, struct wo_value *value, bool is_signed)
{
  return wo_build_resize (&state->builder, value, WO_I64, is_signed);
}

static struct halves
halves_of (struct lowering *state, struct wo_value *value)
{
  if (value->opcode == WO_CONST)
    return (struct halves){ word (state, (int64_t) value->bits[0]),
                            word (state, (int64_t) value->bits[1]) };
  if (value->opcode == WO_UNDEF)
    {
      struct wo_value *undef = wo_undef (state->builder.function, WO_I64);
      return (struct halves){ undef, undef };
    }
  return state->halves[value->id];
}

static struct halves
choose (struct lowering *state, struct wo_value *condition, struct halves a,
        struct halves b)
{
  struct wo_value *low
      = wo_build_select (&state->builder, condition, a.low, b.low);
  return (struct halves){ low, wo_build_select (&state->builder, condition,
                                                a.high, b.high) };
}

/* Call NAME with the operands of VALUE, for a result of type RESULT.  One that
   is not wide comes back as the low half.  */

static struct halves
call_library (struct lowering *state, const char *name, enum wo_type result,
              const struct wo_value *value)
{
  struct wo_builder *builder = &state->builder;
  struct wo_value *arguments[5];
  unsigned count = 0;
  if (wo_is_wide (result))
    {
      if (!state->result_memory)
        state->result_memory = wo_build_temporary (builder, 16, 16);
      arguments[count++] = state->result_memory;
    }
  for (unsigned i = 0; i < value->operand_count; i++)
    {
      struct wo_value *operand = wo_operand (value, i);
      if (wo_is_wide (operand->type))
        arguments[count++] = halves_of (state, operand).low;
      arguments[count++] = wo_is_wide (operand->type)
                               ? halves_of (state, operand).high
                               : operand;
    }
  struct wo_value *call = wo_build_library_call (
      builder, name, wo_is_wide (result) ? WO_VOID : result, count, arguments);
  if (!wo_is_wide (result))
    {
      call->flags |= WO_CONST_CALL;
      return (struct halves){ call, NULL };
    }
  struct wo_value *low = wo_build_load (builder, WO_I64, arguments[0], 8, 8);
  return (struct halves){
    low, wo_build_load (builder, WO_I64,
                        wo_build_offset (builder, arguments[0], 8), 8, 8)
  };
}

/* The conversions' names are spelled from their two types.  */

static struct halves
convert (struct lowering *state, const struct wo_value *value)
{
  static const char *const modes[WO_TYPE_COUNT]
      = { [WO_I32] = "si", [WO_I64] = "di", [WO_I128] = "ti",
          [WO_F32] = "sf", [WO_F64] = "df", [WO_F128] = "tf" };
  enum wo_type from = wo_operand (value, 0)->type, to = value->type;
  const char *verb = value->opcode == WO_STOF   ? "float"
                     : value->opcode == WO_UTOF ? "floatun"
                     : value->opcode == WO_FTOS ? "fix"
                     : value->opcode == WO_FTOU ? "fixuns"
                     : to > from                ? "extend"
                                                : "trunc";
  char name[32];
  snprintf (name, sizeof name, "__%s%s%s%s", verb, modes[from], modes[to],
            value->opcode == WO_FCONVERT ? "2" : "");
  return call_library (state, name, to, value);
}

static struct wo_value *
swap_bytes (struct lowering *state, struct wo_value *value)
{
  if (value->type == WO_I32)
    {
      struct wo_value *even
          = OP_WITH (ROTR, OP_WITH (AND, value, 0xff00ff), 8);
      return OP (OR, even, OP_WITH (AND, OP_WITH (ROTL, value, 8), 0xff00ff));
    }
  static const int64_t masks[] = { 0x00ff00ff00ff00ff, 0x0000ffff0000ffff };
  for (unsigned i = 0; i < ARRAY_SIZE (masks); i++)
    {
      struct wo_value *up
          = OP_WITH (SHL, OP_WITH (AND, value, masks[i]), 8 << i);
      value = OP (OR, up,
                  OP_WITH (AND, OP_WITH (USHR, value, 8 << i), masks[i]));
    }
  return OP_WITH (ROTL, value, 32);
}

/* The high half of the unsigned product of A and B, from four of 32 bits.  */

static struct wo_value *
high_product (struct lowering *state, struct wo_value *a, struct wo_value *b)
{
  struct wo_value *a0 = OP_WITH (AND, a, UINT32_MAX);
  struct wo_value *b0 = OP_WITH (AND, b, UINT32_MAX);
  struct wo_value *carried = OP_WITH (USHR, OP (MUL, a0, b0), 32);
  struct wo_value *a1 = OP_WITH (USHR, a, 32);
  struct wo_value *first = OP (ADD, carried, OP (MUL, a1, b0));
  struct wo_value *second = OP_WITH (AND, first, UINT32_MAX);
  struct wo_value *b1 = OP_WITH (USHR, b, 32);
  second = OP_WITH (USHR, OP (ADD, second, OP (MUL, a0, b1)), 32);
  second = OP (ADD, second, OP_WITH (USHR, first, 32));
  return OP (ADD, second, OP (MUL, a1, b1));
}

static struct halves
shift (struct lowering *state, enum wo_opcode opcode, struct halves a,
       struct wo_value *count)
{
  /* The bits that cross over are shifted in two steps, so that none do when
     the count is a multiple of 64.  */
  struct wo_value *rest = OP_WITH (XOR, count, 63);
  struct halves near, far;
  if (opcode == WO_SHL)
    {
      struct wo_value *crossing = OP (USHR, OP_WITH (USHR, a.low, 1), rest);
      near.high = OP (OR, crossing, OP (SHL, a.high, count));
      near.low = far.high = OP (SHL, a.low, count);
      far.low = word (state, 0);
    }
  else
    {
      struct wo_value *crossing = OP (SHL, OP_WITH (SHL, a.high, 1), rest);
      near.low = OP (OR, crossing, OP (USHR, a.low, count));
      near.high = far.low
          = wo_build_binary (&state->builder, opcode, a.high, count);
      far.high
          = opcode == WO_SSHR ? OP_WITH (SSHR, a.high, 63) : word (state, 0);
    }
  return choose (state, OP_WITH (NE, OP_WITH (AND, count, 64), 0), far, near);
}

static struct halves
bitwise (struct lowering *state, enum wo_opcode opcode, struct halves a,
         struct halves b)
{
  struct wo_value *low
      = wo_build_binary (&state->builder, opcode, a.low, b.low);
  return (struct halves){ low, wo_build_binary (&state->builder, opcode,
                                                a.high, b.high) };
}

/* The zeros that OPCODE counts in FIRST and, if it is all zeros, in SECOND. */

static struct wo_value *
count_zeros (struct lowering *state, enum wo_opcode opcode,
             struct wo_value *first, struct wo_value *second)
{
  struct wo_builder *builder = &state->builder;
  struct wo_value *near = wo_build_unary (builder, opcode, first);
  struct wo_value *far
      = OP_WITH (ADD, wo_build_unary (builder, opcode, second), 64);
  return wo_build_select (builder, OP_WITH (NE, first, 0), near, far);
}

static struct wo_value *
compare (struct lowering *state, const struct wo_value *value, struct halves a,
         struct halves b)
{
  static const struct
  {
    const char *function;
    enum wo_opcode opcode, test;
  } floats[]
      = { { "__eqtf2", WO_FEQ, WO_EQ },  { "__netf2", WO_FNE, WO_NE },
          { "__lttf2", WO_FLT, WO_SLT }, { "__gttf2", WO_FGT, WO_SGT },
          { "__letf2", WO_FLE, WO_SLE }, { "__getf2", WO_FGE, WO_SGE } };
  struct wo_builder *builder = &state->builder;
  enum wo_opcode opcode = value->opcode;
  for (size_t i = 0; i < ARRAY_SIZE (floats); i++)
    if (opcode == floats[i].opcode)
      return wo_build_immediate (
          builder, floats[i].test,
          call_library (state, floats[i].function, WO_I32, value).low, 0);
  if (opcode == WO_EQ || opcode == WO_NE)
    {
      struct halves difference = bitwise (state, WO_XOR, a, b);
      return wo_build_immediate (builder, opcode,
                                 OP (OR, difference.low, difference.high), 0);
    }
  if ((opcode == WO_SLT || opcode == WO_SGE) && wo_is_const (b.low, 0))
    return wo_build_binary (builder, opcode, a.high, b.high);
  struct wo_value *by_low = wo_build_binary (
      builder, wo_unsigned_comparison (opcode), a.low, b.low);
  struct wo_value *by_high = wo_build_binary (builder, opcode, a.high, b.high);
  return wo_build_select (builder, OP (EQ, a.high, b.high), by_low, by_high);
}

/* Access the half of ACCESS at OFFSET, storing STORED unless it is null.  */

static struct wo_value *
access_half (struct lowering *state, const struct wo_value *access,
             unsigned offset, struct wo_value *stored)
{
  struct wo_value *address
      = wo_build_offset (&state->builder, wo_operand (access, 0), offset);
  struct wo_value *half
      = wo_build (&state->builder, access->opcode, stored ? WO_VOID : WO_I64,
                  address, stored, NULL);
  half->memory = access->memory;
  half->memory.size = access->memory.size < 8 ? access->memory.size : 8;
  half->memory.align = access->memory.align < 8 ? access->memory.align : 8;
  half->flags = access->flags;
  if (half->memory.size == 8)
    half->flags &= ~WO_SIGNED;
  return half;
}

static struct halves
extend (struct lowering *state, struct wo_value *low, bool is_signed)
{
  return (struct halves){ low, is_signed ? OP_WITH (SSHR, low, 63)
                                         : word (state, 0) };
}

static const char *
library_name (const struct wo_value *value)
{
  static const char *const names[WO_OPCODE_COUNT] = {
    [WO_MUL] = "__multi3",   [WO_SDIV] = "__divti3",  [WO_UDIV] = "__udivti3",
    [WO_SREM] = "__modti3",  [WO_UREM] = "__umodti3", [WO_FADD] = "__addtf3",
    [WO_FSUB] = "__subtf3",  [WO_FMUL] = "__multf3",  [WO_FDIV] = "__divtf3",
    [WO_FSQRT] = "sqrtl",    [WO_FCEIL] = "ceill",    [WO_FFLOOR] = "floorl",
    [WO_FTRUNC] = "truncl",  [WO_FNEAREST] = "rintl", [WO_FMIN] = "fminimuml",
    [WO_FMAX] = "fmaximuml",
  };
  return names[value->opcode];
}

/* What replaces VALUE: in the low half alone, if it is not wide itself.  */

static struct halves
lower (struct lowering *state, struct wo_value *value)
{
  struct wo_builder *builder = &state->builder;
  struct halves operands[2] = { { 0 } };
  for (unsigned i = 0; i < 2 && i < value->operand_count; i++)
    if (wo_is_wide (wo_operand (value, i)->type))
      operands[i] = halves_of (state, wo_operand (value, i));
  struct halves a = operands[0], b = operands[1], result = { 0 };
  if (wo_has (value, WO_COMPARES))
    return (struct halves){ compare (state, value, a, b), NULL };

  switch (value->opcode)
    {
    case WO_COPY:
    case WO_BITCAST:
    case WO_LOW:
      return a;
    case WO_HIGH:
      return (struct halves){ a.high, NULL };
    case WO_PAIR:
      return (struct halves){ wo_operand (value, 0), wo_operand (value, 1) };
    case WO_TRUNC:
      result.low = wo_build_resize (builder, a.low, value->type, false);
      return result;
    case WO_ZEXT:
    case WO_SEXT:
      return extend (
          state,
          widen (state, wo_operand (value, 0), value->opcode == WO_SEXT),
          value->opcode == WO_SEXT);
    case WO_SEXT8:
    case WO_SEXT16:
      return extend (state, wo_build_unary (builder, value->opcode, a.low),
                     true);
    case WO_SELECT:
      return choose (state, wo_operand (value, 2), a, b);

    case WO_LOAD:
      result.low = access_half (state, value, 0, NULL);
      if (value->memory.size < 16)
        return extend (state, result.low, value->flags & WO_SIGNED);
      result.high = access_half (state, value, 8, NULL);
      return result;
    case WO_STORE:
      access_half (state, value, 0, b.low);
      if (value->memory.size == 16)
        access_half (state, value, 8, b.high);
      return result;

    case WO_AND:
    case WO_OR:
    case WO_XOR:
      return bitwise (state, value->opcode, a, b);
    case WO_ADD:
      result = bitwise (state, WO_ADD, a, b);
      result.high = OP (ADD, result.high,
                        widen (state, OP (ULT, result.low, a.low), false));
      return result;
    case WO_SUB:
      result = bitwise (state, WO_SUB, a, b);
      result.high = OP (SUB, result.high,
                        widen (state, OP (ULT, a.low, b.low), false));
      return result;
    case WO_MUL:
      if (builder->function->optimize_size)
        break;
      result.low = OP (MUL, a.low, b.low);
      result.high = high_product (state, a.low, b.low);
      result.high = OP (ADD, result.high, OP (MUL, a.low, b.high));
      result.high = OP (ADD, result.high, OP (MUL, a.high, b.low));
      return result;

    case WO_SHL:
    case WO_SSHR:
    case WO_USHR:
      return shift (state, value->opcode, a, b.low);
    case WO_ROTL:
    case WO_ROTR:
      {
        bool left = value->opcode == WO_ROTL;
        struct wo_value *rest = OP (SUB, word (state, 0), b.low);
        result = shift (state, WO_SHL, a, left ? b.low : rest);
        return bitwise (state, WO_OR, result,
                        shift (state, WO_USHR, a, left ? rest : b.low));
      }
    case WO_CLZ:
      return extend (state, count_zeros (state, WO_CLZ, a.high, a.low), false);
    case WO_CTZ:
      return extend (state, count_zeros (state, WO_CTZ, a.low, a.high), false);
    case WO_POPCNT:
      result.low = wo_build_unary (builder, WO_POPCNT, a.low);
      return extend (
          state,
          OP (ADD, result.low, wo_build_unary (builder, WO_POPCNT, a.high)),
          false);
    case WO_BSWAP:
      result.low = swap_bytes (state, a.high ? a.high : wo_operand (value, 0));
      result.high = a.low ? swap_bytes (state, a.low) : NULL;
      return result;

    case WO_FNEG:
      return (struct halves){ a.low, OP_WITH (XOR, a.high, INT64_MIN) };
    case WO_FABS:
    case WO_FCOPYSIGN:
      a.high = OP_WITH (AND, a.high, INT64_MAX);
      if (b.high)
        a.high = OP (OR, a.high, OP_WITH (AND, b.high, INT64_MIN));
      return a;
    case WO_FCONVERT:
    case WO_STOF:
    case WO_UTOF:
    case WO_FTOS:
    case WO_FTOU:
      return convert (state, value);
    default:
      break;
    }
  return call_library (state, library_name (value), value->type, value);
}

static bool
needs_lowering (const struct wo_value *value)
{
  if (wo_is_wide (value->type) || value->opcode == WO_BSWAP)
    return true;
  for (unsigned i = 0; i < 2 && i < value->operand_count; i++)
    if (wo_is_wide (wo_operand (value, i)->type))
      return true;
  return false;
}

bool
wo_lower_wide (struct wo_function *function, const struct wo_options *options)
{
  (void) options;
  if (function->stage < WO_STAGE_NARROW)
    function->stage = WO_STAGE_NARROW;
  bool changed = wo_remove_unreachable_blocks (function);
  if (!wo_may_hold (function, WO_NEEDS_NARROWING))
    return changed;
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (function, &count);
  WO_VEC (struct wo_value *) old = { 0 };
  for (unsigned i = 0; i < count; i++)
    WO_FOR_INSTRUCTIONS (value, order[i])
      if (needs_lowering (value))
        WO_PUSH (old, value);
  free (order);
  if (old.count == 0)
    return changed;

  struct lowering state
      = { .halves = XCNEWVEC (struct halves, function->value_id_limit) };
  for (unsigned i = 0; i < old.count; i++)
    {
      struct wo_value *value = old.items[i];
      struct halves *result = &state.halves[value->id];
      state.builder = wo_builder_before (value);
      if (value->opcode == WO_PHI)
        {
          result->low = wo_new_phi (value->block, WO_I64);
          result->high = wo_new_phi (value->block, WO_I64);
        }
      else
        *result = lower (&state, value);
      if (!wo_is_wide (value->type))
        wo_replace_uses (value, result->low);
    }

  for (unsigned i = 0; i < old.count; i++)
    {
      struct wo_value *phi = old.items[i];
      for (unsigned k = 0; phi->opcode == WO_PHI && k < phi->operand_count;
           k++)
        {
          struct halves input = halves_of (&state, wo_operand (phi, k));
          wo_set_operand (state.halves[phi->id].low, k, input.low);
          wo_set_operand (state.halves[phi->id].high, k, input.high);
        }
    }
  for (unsigned i = 0; i < old.count; i++)
    wo_remove (old.items[i]);
  free (state.halves);
  WO_FREE (old);
  return true;
}
