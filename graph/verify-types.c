/* Verifying each instruction by itself: its types, its immediates, and that
   the function's stage allows it.  */

#include "graph/verifier.h"
#include "wasm/format/limits.h"

#define TYPE(name) (1u << WO_##name)
#define INTEGERS (TYPE (I32) | TYPE (I64) | TYPE (I128))
#define FLOATS (TYPE (F32) | TYPE (F64) | TYPE (F128))
#define ANY (INTEGERS | FLOATS | TYPE (BOOL) | TYPE (V128))

/* The letters of opcodes.def.  Those that are SHARED in a row stand for one
   type.  */
static const struct letter
{
  unsigned types;
  bool shared;
  const char *description;
} letters['z' + 1] = {
  ['\0'] = { TYPE (VOID), false, "void" },
  ['b'] = { TYPE (BOOL), false, "bool" },
  ['4'] = { TYPE (I32), false, "i32" },
  ['8'] = { TYPE (I64), false, "i64" },
  ['s'] = { TYPE (F32), false, "f32" },
  ['d'] = { TYPE (F64), false, "f64" },
  ['v'] = { TYPE (V128), false, "v128" },
  ['i'] = { INTEGERS, true, "an integer" },
  ['f'] = { FLOATS, true, "a float" },
  ['l'] = { INTEGERS | TYPE (BOOL), true, "an integer or bool" },
  ['a'] = { ANY, true, "a value" },
  ['I'] = { INTEGERS, false, "an integer" },
  ['F'] = { FLOATS, false, "a float" },
  ['L'] = { INTEGERS | TYPE (BOOL), false, "an integer or bool" },
  ['A'] = { ANY, false, "a value" },
  ['W'] = { TYPE (I128) | TYPE (F128), false, "i128 or f128" },
};

/* In these checks, the index after the last operand stands for the result.  */

static enum wo_type
type_at (const struct wo_value *value, unsigned index)
{
  return index < value->operand_count ? wo_operand (value, index)->type
                                      : value->type;
}

static void
wrong_type (struct wo_verifier *verifier, unsigned index, const char *expected)
{
  const struct wo_value *value = verifier->instruction;
  if (index < value->operand_count)
    wo_fault (verifier, "expected %s as operand %u, found %T", expected, index,
              type_at (value, index));
  else
    wo_fault (verifier, "expected %s as the result, found %T", expected,
              value->type);
}

static void
expect_type (struct wo_verifier *verifier, unsigned index, enum wo_type type)
{
  if (type_at (verifier->instruction, index) != type)
    wrong_type (verifier, index, wo_type_name (type));
}

static bool
expect_operands (struct wo_verifier *verifier, unsigned count)
{
  unsigned found = verifier->instruction->operand_count;
  if (found != count)
    wo_fault (verifier, "expected %u operands, found %u", count, found);
  return found == count;
}

static void
check_typing (struct wo_verifier *verifier, const char *typing)
{
  unsigned count = 0;
  while (typing[count] != ':')
    count++;
  if (!expect_operands (verifier, count))
    return;
  enum wo_type shared = WO_VOID;
  for (unsigned i = 0; i <= count; i++)
    {
      unsigned char code = typing[i < count ? i : i + 1];
      const struct letter *letter = &letters[code];
      enum wo_type type = type_at (verifier->instruction, i);
      if (code == 'p')
        expect_type (verifier, i, verifier->function->module->pointer_type);
      else if (letter->shared && shared != WO_VOID)
        expect_type (verifier, i, shared);
      else if (!(letter->types >> type & 1))
        wrong_type (verifier, i, letter->description);
      else if (letter->shared)
        shared = type;
    }
}

static void
check_phi (struct wo_verifier *verifier, const struct wo_value *phi)
{
  if (phi->operand_count != phi->block->predecessors.count)
    wo_fault (verifier,
              "expected an operand for each of %u predecessors, found %u",
              phi->block->predecessors.count, phi->operand_count);
  if (phi->type == WO_VOID)
    wrong_type (verifier, phi->operand_count, "a value");
  for (unsigned i = 0; i < phi->operand_count; i++)
    expect_type (verifier, i, phi->type);
}

static void
check_signature (struct wo_verifier *verifier,
                 const struct wo_signature *signature)
{
  if (verifier->function->stage < WO_STAGE_ABI)
    return;
  if (wo_is_wide (signature->result))
    wo_fault (verifier, "expected a lowered signature, found a result of %T",
              signature->result);
  for (unsigned i = 0; i < signature->param_count; i++)
    {
      const struct wo_param *param = &signature->params[i];
      if (param->role != WO_ROLE_VALUE || wo_is_wide (param->type))
        wo_fault (verifier,
                  "expected a lowered signature, found %T %s as parameter %u",
                  param->type, wo_role_words[param->role], i);
    }
}

static void
check_call (struct wo_verifier *verifier, const struct wo_value *call)
{
  const struct wo_signature *signature = call->signature;
  if (!signature)
    {
      wo_fault (verifier, "expected a signature, found none");
      return;
    }
  check_signature (verifier, signature);
  unsigned count = signature->param_count;
  if (!expect_operands (verifier, count + 1))
    return;
  for (unsigned i = 0; i < count; i++)
    expect_type (verifier, i, signature->params[i].type);
  expect_type (verifier, count, verifier->function->module->pointer_type);
  expect_type (verifier, count + 1, signature->result);
}

static void
check_return (struct wo_verifier *verifier)
{
  enum wo_type result = verifier->function->signature->result;
  if (expect_operands (verifier, result != WO_VOID) && result != WO_VOID)
    expect_type (verifier, 0, result);
  expect_type (verifier, verifier->instruction->operand_count, WO_VOID);
}

static void
check_cases (struct wo_verifier *verifier, const struct wo_value *value)
{
  enum wo_type type = type_at (value, 0);
  bool lowered = verifier->function->stage >= WO_STAGE_FRAME;
  uint64_t most = lowered          ? WASM_LONGEST_BRANCH_TABLE - 1
                  : type == WO_I32 ? UINT32_MAX
                                   : UINT64_MAX;
  if (lowered)
    expect_type (verifier, 0, WO_I32);
  for (unsigned i = 0; i < value->cases.count; i++)
    {
      const struct wo_case *item = &value->cases.items[i];
      if (item->high < item->low)
        wo_fault (verifier, "expected a rising range, found %L to %L",
                  item->low, item->high);
      if (i > 0 && item->low <= item[-1].high)
        wo_fault (verifier,
                  "expected distinct cases in order, found %L after %L",
                  item->low, item[-1].high);
      if (item->high > most)
        wo_fault (verifier, "expected cases up to %L, found %L", most,
                  item->high);
      if (item->successor >= value->block->successors.count)
        wo_fault (verifier, "expected a successor below %u, found %u",
                  value->block->successors.count, item->successor);
    }
}

static void
check_conversion (struct wo_verifier *verifier, const struct wo_value *value)
{
  enum wo_type from = type_at (value, 0), to = value->type;
  const char *expected = NULL;
  if (value->opcode == WO_TRUNC)
    expected = to < from ? NULL : "a narrower type";
  else if (value->opcode == WO_FCONVERT)
    expected = to != from ? NULL : "another type";
  else if (value->opcode != WO_BITCAST)
    expected = to > from ? NULL : "a wider type";
  else if (from == to || from == WO_BOOL || to == WO_BOOL
           || wo_type_size (from) != wo_type_size (to))
    expected = "another type of the same size";
  if (expected)
    wo_fault (verifier, "expected a conversion to %s, found %T to %T",
              expected, from, to);
}

static bool
is_power_of_two (unsigned number)
{
  return number && !(number & (number - 1));
}

static void
check_access (struct wo_verifier *verifier, const struct wo_value *access)
{
  enum wo_type type = type_at (access, 1);
  unsigned size = access->memory.size, align = access->memory.align;
  if (type == WO_BOOL)
    wrong_type (verifier, 1, "a type that memory holds");
  else if (!is_power_of_two (size) || size > wo_type_size (type)
           || (wo_is_float (type) && size != wo_type_size (type)))
    wo_fault (verifier, "expected a size that suits %T, found %u", type, size);
  if (!is_power_of_two (align) || align > size)
    wo_fault (verifier,
              "expected an alignment that is a power of two up to %u, "
              "found %u",
              size, align);
  if (access->memory.symbol && access->memory.symbol->is_thread_local)
    wo_fault (verifier, "expected a symbol with one address, found a "
                        "thread-local");
}

static void
check_atomic (struct wo_verifier *verifier, const struct wo_value *access)
{
  enum wo_type type = wo_accessed_type (access);
  unsigned size = access->memory.size;
  check_access (verifier, access);
  if (type == WO_I128)
    wrong_type (verifier, 1, "i32 or i64");
  else if ((access->opcode == WO_ATOMIC_WAIT
            || access->opcode == WO_ATOMIC_NOTIFY)
           && size != wo_type_size (type))
    wo_fault (verifier, "expected the size of %T, found %u", type, size);
  if (access->memory.align < size)
    wo_fault (verifier, "expected an alignment of %u, found %u", size,
              access->memory.align);
}

static void
check_lanes (struct wo_verifier *verifier, const struct wo_value *value)
{
  if (value->opcode == WO_I8X16_SHUFFLE)
    for (unsigned i = 0; i < 16; i++)
      {
        unsigned lane = value->bits[i / 8] >> i % 8 * 8 & 0xff;
        if (lane >= 32)
          wo_fault (verifier, "expected a lane below 32, found %u", lane);
      }
  else if (wo_has (value, WO_HAS_LANE))
    {
      unsigned count = wo_lanes_in (value->opcode);
      if (value->index >= count)
        wo_fault (verifier, "expected a lane below %u, found %u", count,
                  value->index);
    }
}

/* What the typing in opcodes.def cannot say.  */

static void
check_particulars (struct wo_verifier *verifier, const struct wo_value *value)
{
  switch (value->opcode)
    {
    case WO_ZEXT:
    case WO_SEXT:
    case WO_TRUNC:
    case WO_FCONVERT:
    case WO_BITCAST:
      check_conversion (verifier, value);
      break;
    case WO_LOAD:
    case WO_STORE:
      check_access (verifier, value);
      break;
    case WO_SWITCH:
      check_cases (verifier, value);
      break;
    case WO_SLOT_END:
      if (wo_operand (value, 0)->opcode != WO_SLOT)
        wo_fault (verifier, "expected a slot, found %V",
                  wo_operand (value, 0));
      break;
    default:
      if (wo_has (value, WO_IS_ATOMIC))
        check_atomic (verifier, value);
      else
        check_lanes (verifier, value);
    }
}

static void
check_flags (struct wo_verifier *verifier, const struct wo_value *value)
{
  unsigned allowed
      = (value->opcode == WO_ADD ? WO_NO_WRAP : 0)
        | (value->opcode == WO_LOAD ? WO_SIGNED : 0)
        | (value->opcode == WO_CALL ? WO_TAIL_CALL : 0)
        | (wo_has (value, WO_MAY_TRAP) ? WO_NO_TRAP : 0)
        | (wo_has (value, WO_READS | WO_WRITES) ? WO_VOLATILE : 0)
        | (wo_has (value, WO_IS_ATOMIC) || value->opcode == WO_FENCE
               ? WO_SEQUENTIAL
               : 0)
        | (wo_has (value, WO_CALLS)
               ? WO_CONST_CALL | WO_PURE_CALL | WO_MAY_UNWIND | WO_PASSES_REST
                     | WO_PASSES_RESULT | WO_PASSES_HALVES | WO_PASSES_COPIES
               : 0);
  unsigned stray = value->flags & ~allowed;
  for (unsigned bit = 0; stray && wo_flag_words[bit]; bit++)
    if (stray >> bit & 1)
      wo_fault (verifier, "expected a flag that suits %s, found %s",
                wo_opcodes[value->opcode].text, wo_flag_words[bit]);
  if (value->flags & allowed & WO_TOTAL_ORDER && ~value->flags & WO_SEQUENTIAL)
    wo_fault (verifier, "expected acquire and release with total");
}

static bool
constant_fits (const struct wo_value *constant)
{
  unsigned size = wo_type_size (constant->type);
  return size == 16
         || (size && !constant->bits[1]
             && constant->bits[0] <= (constant->type == WO_BOOL ? 1
                                      : size == 4               ? UINT32_MAX
                                                                : UINT64_MAX));
}

static void
check_leaf (struct wo_verifier *verifier, const struct wo_value *leaf)
{
  const struct wo_function *function = verifier->function;
  if (leaf->opcode == WO_CONST && !constant_fits (leaf))
    wo_fault (verifier, "expected a constant that fits %T, found bits %L",
              leaf->type, leaf->bits[0]);
  else if (leaf->opcode == WO_PARAM
           && leaf->bits[1] != (uintptr_t) function->signature)
    wo_fault (verifier,
              "expected a parameter of this signature, found %V of another",
              leaf);
  else if (leaf->opcode == WO_SLOT)
    {
      const struct wo_slot *slot = leaf->address.slot;
      if (function->stage >= WO_STAGE_FRAME)
        wo_fault (verifier, "expected no slot at stage frame, found %V", leaf);
      else if (slot->id >= function->slots.count
               || function->slots.items[slot->id] != slot)
        wo_fault (verifier, "expected a slot of this function, found %V",
                  leaf);
    }
}

static void
check_stage (struct wo_verifier *verifier, const struct wo_value *value)
{
  enum wo_stage stage = verifier->function->stage;
  if ((stage >= WO_STAGE_NARROW && value->opcode == WO_BSWAP)
      || (stage >= WO_STAGE_FRAME && value->opcode == WO_ALLOCA))
    wo_fault (verifier, "expected an opcode that stage %s allows, found %s",
              wo_stage_words[stage], wo_opcodes[value->opcode].text);
  if (stage >= WO_STAGE_NARROW)
    for (unsigned i = 0; i <= value->operand_count; i++)
      if (wo_is_wide (type_at (value, i)))
        wrong_type (verifier, i, "no 128-bit scalar");
}

static void
check_instruction (struct wo_verifier *verifier, const struct wo_value *value)
{
  unsigned faults = verifier->fault_count;
  if (value->opcode == WO_PHI)
    check_phi (verifier, value);
  else if (wo_has (value, WO_CALLS))
    check_call (verifier, value);
  else if (value->opcode == WO_RETURN)
    check_return (verifier);
  else
    check_typing (verifier, wo_opcodes[value->opcode].typing);
  if (verifier->fault_count == faults)
    check_particulars (verifier, value);
  check_flags (verifier, value);
  check_stage (verifier, value);
  for (unsigned i = 0; i < value->operand_count; i++)
    check_leaf (verifier, wo_operand (value, i));
}

void
wo_verify_signature (struct wo_verifier *verifier)
{
  verifier->block = NULL;
  check_signature (verifier, verifier->function->signature);
}

void
wo_verify_block_types (struct wo_verifier *verifier)
{
  WO_FOR_INSTRUCTIONS (value, verifier->block)
    {
      verifier->instruction = value;
      check_instruction (verifier, value);
    }
  verifier->instruction = NULL;
}
