/* Lifting constants, arithmetic and accesses to memory, with the guards that
   stand for their traps.  */

#include "graph/evaluate.h"
#include "wasm/lift/lifting.h"

static void
guard_division (struct wo_lifter *lifter, enum wo_opcode opcode,
                struct wo_value *dividend, struct wo_value *divisor)
{
  struct wo_builder *builder = &lifter->builder;
  bool is_known = divisor->opcode == WO_CONST;
  if (!is_known || wo_is_const (divisor, 0))
    wo_lift_guard (lifter, wo_build_immediate (builder, WO_EQ, divisor, 0),
                   WASM_TRAP_DIVIDE_BY_ZERO);
  if (opcode != WO_SDIV || (is_known && !wo_is_const (divisor, -1)))
    return;
  int64_t least = dividend->type == WO_I32 ? INT32_MIN : INT64_MIN;
  struct wo_value *is_least
      = wo_build_immediate (builder, WO_EQ, dividend, least);
  struct wo_value *negates = wo_build_immediate (builder, WO_EQ, divisor, -1);
  wo_lift_guard (lifter, wo_build_binary (builder, WO_AND, is_least, negates),
                 WASM_TRAP_INTEGER_OVERFLOW);
}

static struct wo_value *
float_constant (struct wo_function *graph, enum wo_type type, double number)
{
  float single = (float) number;
  uint64_t bits = 0;
  if (type == WO_F32)
    memcpy (&bits, &single, sizeof single);
  else
    memcpy (&bits, &number, sizeof number);
  return wo_const_bits (graph, type, bits, 0);
}

static void
guard_truncation (struct wo_lifter *lifter, const struct wo_meaning *meaning,
                  struct wo_value *number)
{
  struct wo_builder *builder = &lifter->builder;
  bool is_signed = meaning->partner == WO_FTOS;
  double limit
      = (meaning->typing.result == WO_I32 ? 0x1p32 : 0x1p64) / (1 + is_signed);
  /* The greatest number that is too low, if the type holds it.  If not, it
     holds nothing between that and the least integer.  */
  bool holds_next
      = !is_signed
        || (meaning->typing.result == WO_I32 && number->type == WO_F64);
  double low = (is_signed ? -limit : 0) - holds_next;
  wo_lift_guard (lifter, wo_build_binary (builder, WO_FNE, number, number),
                 WASM_TRAP_INVALID_CONVERSION);
  wo_lift_guard (
      lifter,
      wo_build_binary (builder, holds_next ? WO_FLE : WO_FLT, number,
                       float_constant (builder->function, number->type, low)),
      WASM_TRAP_INTEGER_OVERFLOW);
  wo_lift_guard (lifter,
                 wo_build_binary (
                     builder, WO_FGE, number,
                     float_constant (builder->function, number->type, limit)),
                 WASM_TRAP_INTEGER_OVERFLOW);
}

/* An instruction that is one OPCODE.  */

static void
lift_operation (struct lifting *lifting, enum wo_opcode opcode,
                const struct wasm_decoded *instruction)
{
  struct wo_lifter *lifter = &lifting->lifter;
  const struct wasm_typing *typing = wo_typing_of (instruction->op);
  struct wo_value *operands[3] = { NULL };
  memcpy (operands, wo_lift_pop (lifting, typing->operand_count),
          typing->operand_count * sizeof (struct wo_value *));
  bool is_guarded = wo_opcodes[opcode].properties & WO_MAY_TRAP
                    && lifter->environment->trap;
  if (is_guarded)
    guard_division (lifter, opcode, operands[0], operands[1]);
  struct wo_value *value = wo_build (&lifter->builder, opcode, typing->result,
                                     operands[0], operands[1], operands[2]);
  if (is_guarded)
    value->flags = WO_NO_TRAP;
  if (opcode == WO_I8X16_SHUFFLE)
    memcpy (value->bits, instruction->bits, sizeof value->bits);
  else if (wo_has (value, WO_HAS_LANE))
    value->index = instruction->lane;
  wo_lift_push (lifting, value);
}

/* One instruction's accesses, which are all to the same bytes.  */
struct accessor
{
  struct wo_lifter *lifter;
  const struct wasm_decoded *instruction;
  const struct wasm_op_info *info;
  const struct wo_meaning *meaning;
  struct wo_value *address;
};

static struct wo_value *
load (const struct accessor *accessor, enum wo_type type)
{
  return accessor->lifter->environment->access (
      accessor->lifter, accessor->instruction, accessor->address, type, NULL);
}

static void
store (const struct accessor *accessor, struct wo_value *value)
{
  accessor->lifter->environment->access (accessor->lifter,
                                         accessor->instruction,
                                         accessor->address, WO_VOID, value);
}

static struct wo_value *
load_lane (const struct accessor *accessor)
{
  return load (accessor, accessor->info->size == 8 ? WO_I64 : WO_I32);
}

static struct wo_value *
plain_access (const struct accessor *accessor, struct wo_value *operand)
{
  struct wo_builder *builder = &accessor->lifter->builder;
  const struct wasm_op_info *info = accessor->info;
  const struct wo_meaning *meaning = accessor->meaning;
  struct wo_value *value;
  switch (info->access)
    {
    case ACCESS_LOAD_SIGNED:
      value = load (accessor, meaning->accessed);
      value->flags |= WO_SIGNED;
      return value;
    case ACCESS_STORE:
      store (accessor, operand);
      return NULL;
    case ACCESS_LOAD_EXPANDED:
      return wo_build_unary (builder, meaning->partner,
                             load (accessor, WO_V128));
    case ACCESS_LOAD_SPLAT:
      return wo_build_unary (builder, meaning->partner, load_lane (accessor));
    case ACCESS_LOAD_LANE:
      value = wo_build_binary (builder, meaning->partner, operand,
                               load_lane (accessor));
      value->index = accessor->instruction->lane;
      return value;
    case ACCESS_STORE_LANE:
      value = wo_build_unary (builder, meaning->partner, operand);
      value->index = accessor->instruction->lane;
      store (accessor, value);
      return NULL;
    default:
      return load (accessor, meaning->accessed);
    }
}

static struct wo_value *
atomic_access (const struct accessor *accessor, struct wo_value *first,
               struct wo_value *second)
{
  struct wo_lifter *lifter = accessor->lifter;
  struct wo_builder *builder = &lifter->builder;
  struct wo_value *sum = wo_build_immediate (
      builder, WO_ADD, accessor->address, accessor->instruction->offset);
  struct wo_value *excess
      = wo_build_immediate (builder, WO_AND, sum, accessor->info->size - 1);
  wo_lift_guard (lifter, wo_build_immediate (builder, WO_NE, excess, 0),
                 WASM_TRAP_UNALIGNED_ATOMIC);
  return lifter->environment->other (
      lifter, accessor->instruction,
      (struct wo_value *[]){ accessor->address, first, second });
}

static void
lift_access (struct lifting *lifting, const struct wasm_decoded *instruction)
{
  unsigned count = wo_typing_of (instruction->op)->operand_count;
  struct wo_value **operands = wo_lift_pop (lifting, count);
  struct accessor accessor
      = { &lifting->lifter, instruction, &wasm_ops[instruction->op],
          wo_meaning_of (instruction->op), operands[0] };
  struct wo_value *first = count > 1 ? operands[1] : NULL;
  struct wo_value *result
      = accessor.info->access < ACCESS_ATOMIC_LOAD
            ? plain_access (&accessor, first)
            : atomic_access (&accessor, first, count > 2 ? operands[2] : NULL);
  if (result)
    wo_lift_push (lifting, result);
}

/* The instructions that no row of the table explains.  */

static struct wo_value *
lift_irregular (struct lifting *lifting,
                const struct wasm_decoded *instruction)
{
  struct wo_builder *builder = &lifting->lifter.builder;
  switch (instruction->op)
    {
    case WASM_I32_CONST:
    case WASM_I64_CONST:
    case WASM_F32_CONST:
    case WASM_F64_CONST:
    case WASM_V128_CONST:
      return wo_const_bits (builder->function,
                            wo_typing_of (instruction->op)->result,
                            instruction->bits[0], instruction->bits[1]);
    case WASM_I32_EQZ:
    case WASM_I64_EQZ:
    case WASM_REF_IS_NULL:
      return wo_build_immediate (builder, WO_EQ, WO_POP (lifting->stack), 0);
    case WASM_I64_EXTEND32_S:
      return wo_build_resize (
          builder,
          wo_build_resize (builder, WO_POP (lifting->stack), WO_I32, false),
          WO_I64, true);
    default:
      return NULL;
    }
}

bool
wo_lift_value (struct lifting *lifting, const struct wasm_decoded *instruction)
{
  const struct wasm_op_info *info = &wasm_ops[instruction->op];
  const struct wo_meaning *meaning = wo_meaning_of (instruction->op);
  bool guards = lifting->lifter.environment->trap;
  struct wo_value *value = lift_irregular (lifting, instruction);
  if (value)
    wo_lift_push (lifting, value);
  else if (info->access && (guards || info->access < ACCESS_ATOMIC_LOAD))
    lift_access (lifting, instruction);
  else if (!info->access && meaning->opcode != WO_OPCODE_COUNT)
    lift_operation (lifting, meaning->opcode, instruction);
  else if (guards && meaning->partner != WO_OPCODE_COUNT)
    {
      guard_truncation (&lifting->lifter, meaning, WO_LAST (lifting->stack));
      lift_operation (lifting, meaning->partner, instruction);
    }
  else
    return false;
  return true;
}
