/* Running a graph.  It shares no arithmetic with the passes, so that it does
   not share their mistakes.  */

#include "testsuite/graph/interpreter.h"

#include <math.h>

#include "testsuite/graph/random.h"

#define STEP_LIMIT 200000
#define OBJECT_LIMIT 32
/* Where the objects start; each is followed by a gap of its own size.  */
#define BASE 0x1000

enum
{
  HEAP,
  FIRST_SYMBOL,
  FIRST_SLOT = 16
};

struct machine
{
  const struct wo_function *function;
  uint64_t *values, *incoming, arguments[8];
  unsigned char memory[OBJECT_LIMIT][OBJECT_SIZE];
  bool visible[OBJECT_LIMIT];
  /* The slots that callees know of, in the order in which they learnt.  */
  unsigned escaped[OBJECT_LIMIT], escaped_count;
  struct outcome outcome;
};

static uint64_t
mix (uint64_t hash, uint64_t more)
{
  hash ^= more;
  return next_random (&hash);
}

static void
record (struct machine *machine, uint64_t event)
{
  machine->outcome.trace = mix (machine->outcome.trace, event);
}

static unsigned
width_of (enum wo_type type)
{
  return type == WO_BOOL ? 1 : 8 * wo_type_size (type);
}

static uint64_t
cut (uint64_t bits, unsigned width)
{
  return width && width < 64 ? bits % ((uint64_t) 1 << width) : bits;
}

static int64_t
with_sign (uint64_t bits, unsigned width)
{
  uint64_t sign = (uint64_t) 1 << ((width - 1) % 64);
  return (cut (bits, width) ^ sign) - sign;
}

static uint64_t
address_of (unsigned object)
{
  return BASE + object * 2 * OBJECT_SIZE;
}

static uint64_t
read_value (const struct machine *machine, const struct wo_value *value)
{
  switch (value->opcode)
    {
    case WO_CONST:
      return value->bits[0];
    case WO_UNDEF:
      return cut (0xdeadbeefdeadbeef, width_of (value->type));
    case WO_PARAM:
      return machine->arguments[value->index];
    case WO_ADDRESS:
      return cut (address_of (FIRST_SYMBOL + value->address.symbol->id)
                      + value->address.offset,
                  32);
    case WO_SLOT:
      return cut (address_of (FIRST_SLOT + value->address.slot->id)
                      + value->address.offset,
                  32);
    default:
      return machine->values[value->id];
    }
}

static unsigned char *
reach (struct machine *machine, uint64_t address, uint64_t size)
{
  uint64_t object = (address - BASE) / (2 * OBJECT_SIZE);
  uint64_t offset = (address - BASE) % (2 * OBJECT_SIZE);
  if (object < OBJECT_LIMIT && offset + size <= OBJECT_SIZE)
    return machine->memory[object] + offset;
  machine->outcome.fault = "an access is outside every object";
  return machine->memory[HEAP];
}

/* Hash the memory that other code can see into HASH, and if CHANGE, change
   it.  */

static uint64_t
visit_memory (struct machine *machine, uint64_t hash, bool change)
{
  for (unsigned i = 0; i < FIRST_SLOT + machine->escaped_count; i++)
    {
      unsigned object = i < FIRST_SLOT ? i : machine->escaped[i - FIRST_SLOT];
      if (!machine->visible[object])
        continue;
      for (unsigned byte = 0; byte < OBJECT_SIZE; byte++)
        hash = hash * 1099511628211 + machine->memory[object][byte];
      hash = mix (hash, 0);
      for (unsigned byte = 0; change && byte < OBJECT_SIZE; byte++)
        machine->memory[object][byte]
            ^= hash >> byte & hash >> (byte + 32) & 1;
    }
  return hash;
}

static uint64_t
call (struct machine *machine, const struct wo_value *value, uint64_t argument)
{
  if (strcmp (wo_callee (value)->address.symbol->name, "escape") == 0)
    {
      unsigned object = (argument - BASE) / (2 * OBJECT_SIZE) % OBJECT_LIMIT;
      if (!machine->visible[object])
        machine->escaped[machine->escaped_count++] = object;
      machine->visible[object] = true;
      argument = 0;
    }
  if (value->flags & WO_CONST_CALL)
    return mix (argument, 1);
  if (value->flags & WO_PURE_CALL)
    return visit_memory (machine, argument, false);
  record (machine, visit_memory (machine, argument, true));
  return machine->outcome.trace;
}

static uint64_t
access_memory (struct machine *machine, const struct wo_value *value,
               const uint64_t *operands)
{
  const struct wo_memory_ref *memory = &value->memory;
  bool is_bulk = value->opcode == WO_MEMCOPY || value->opcode == WO_MEMFILL;
  uint64_t size = is_bulk ? operands[2] : memory->size, bits = 0;
  uint64_t symbol
      = memory->symbol ? address_of (FIRST_SYMBOL + memory->symbol->id) : 0;
  unsigned char *bytes
      = reach (machine, operands[0] + memory->offset + symbol, size);
  if (machine->outcome.fault)
    return 0;
  if (value->opcode == WO_MEMCOPY)
    memmove (bytes, reach (machine, operands[1], size), size);
  else if (value->opcode == WO_MEMFILL)
    memset (bytes, (unsigned char) operands[1], size);
  else if (value->opcode == WO_STORE)
    memcpy (bytes, &operands[1], size);
  if (!is_bulk)
    memcpy (&bits, bytes, size);
  if (value->flags & WO_VOLATILE)
    record (machine, bits + size);
  return value->flags & WO_SIGNED ? (uint64_t) with_sign (bits, 8 * size)
                                  : bits;
}

/* Another thread reads all that it can after a release, and has changed it
   before an acquire.  */

static uint64_t
add_atomically (struct machine *machine, const struct wo_value *value,
                const uint64_t *operands)
{
  const struct wo_memory_ref *memory = &value->memory;
  uint64_t symbol
      = memory->symbol ? address_of (FIRST_SYMBOL + memory->symbol->id) : 0;
  unsigned char *bytes
      = reach (machine, operands[0] + memory->offset + symbol, memory->size);
  uint64_t old = 0;
  memcpy (&old, bytes, memory->size);
  memcpy (bytes, &(uint64_t){ old + operands[1] }, memory->size);
  record (machine, value->flags & WO_RELEASE
                       ? visit_memory (machine, old, false)
                       : old);
  for (unsigned object = 0; value->flags & WO_ACQUIRE && object < OBJECT_LIMIT;
       object++)
    for (unsigned byte = 0; machine->visible[object] && byte < OBJECT_SIZE;
         byte++)
      machine->memory[object][byte]++;
  return old;
}

static uint64_t
divide (struct machine *machine, enum wo_opcode opcode, uint64_t a, uint64_t b,
        unsigned width)
{
  __int128 left = with_sign (a, width), right = with_sign (b, width);
  if (b == 0
      || (opcode == WO_SDIV && left / right == (__int128) 1 << (width - 1)))
    {
      machine->outcome.trapped = true;
      return 0;
    }
  return opcode == WO_SDIV   ? (uint64_t) (left / right)
         : opcode == WO_SREM ? (uint64_t) (left % right)
         : opcode == WO_UDIV ? a / b
                             : a % b;
}

static double
to_number (uint64_t bits, enum wo_type type)
{
  float single;
  double number;
  memcpy (&single, &bits, sizeof single);
  memcpy (&number, &bits, sizeof number);
  return type == WO_F32 ? single : number;
}

/* Every NaN that arithmetic makes is the same one.  */

static uint64_t
from_number (long double exact, enum wo_type type)
{
  uint64_t bits = 0;
  if (isnan (exact))
    exact = NAN;
  if (type == WO_F32)
    memcpy (&bits, &(float){ exact }, sizeof (float));
  else
    memcpy (&bits, &(double){ exact }, sizeof (double));
  return bits;
}

static uint64_t
to_integer (long double number, long double least, long double most)
{
  if (isnan (number))
    return 0;
  return (__int128) (number < least ? least : number > most ? most : number);
}

/* clang-format off */
static uint64_t
compute (struct machine *machine, const struct wo_value *value,
         const uint64_t *operands)
{
  enum wo_type from = wo_operand (value, 0)->type, type = value->type;
  unsigned width = width_of (from);
  uint64_t a = operands[0], b = operands[1];
  uint64_t top = (uint64_t) 1 << (width_of (type) - 1);
  int64_t left = with_sign (a, width), right = with_sign (b, width);
  double x = to_number (a, from), y = to_number (b, from);
  unsigned count = b % width, back = -b % width;
  switch (value->opcode)
    {
    case WO_COPY: case WO_ZEXT: case WO_TRUNC: case WO_BITCAST: return a;
    case WO_SELECT: return operands[2] ? a : b;
    case WO_ADD: return a + b;
    case WO_SUB: return a - b;
    case WO_MUL: return a * b;
    case WO_SDIV:
    case WO_UDIV:
    case WO_SREM:
    case WO_UREM: return divide (machine, value->opcode, a, b, width);
    case WO_AND: return a & b;
    case WO_OR: return a | b;
    case WO_XOR: return a ^ b;
    case WO_SHL: return a << count;
    case WO_SSHR: return left >> count;
    case WO_USHR: return a >> count;
    case WO_ROTL: return a << count | a >> back;
    case WO_ROTR: return a >> count | a << back;
    case WO_CLZ: return a ? __builtin_clzll (a) + width - 64 : width;
    case WO_CTZ: return a ? (unsigned) __builtin_ctzll (a) : width;
    case WO_POPCNT: return __builtin_popcountll (a);
    case WO_BSWAP: return __builtin_bswap64 (a) >> (64 - width);
    case WO_SEXT8: return with_sign (a, 8);
    case WO_SEXT16: return with_sign (a, 16);
    case WO_SEXT: return left;
    case WO_EQ: return a == b;
    case WO_NE: return a != b;
    case WO_SLT: return left < right;
    case WO_SGT: return left > right;
    case WO_SLE: return left <= right;
    case WO_SGE: return left >= right;
    case WO_ULT: return a < b;
    case WO_UGT: return a > b;
    case WO_ULE: return a <= b;
    case WO_UGE: return a >= b;
    case WO_FADD: return from_number (x + y, type);
    case WO_FSUB: return from_number (x - y, type);
    case WO_FMUL: return from_number (x * y, type);
    case WO_FDIV: return from_number (x / y, type);
    case WO_FNEG: return a ^ top;
    case WO_FABS: return a & ~top;
    case WO_FCOPYSIGN: return (a & ~top) | (b & top);
    case WO_FEQ: return x == y;
    case WO_FNE: return x != y;
    case WO_FLT: return x < y;
    case WO_FGT: return x > y;
    case WO_FLE: return x <= y;
    case WO_FGE: return x >= y;
    case WO_FCONVERT: return from_number (x, type);
    case WO_STOF: return from_number (left, type);
    case WO_UTOF: return from_number (a, type);
    case WO_FTOS: return to_integer (x, -(long double) top, top - 1);
    case WO_FTOU: return to_integer (x, 0, top - 1 + top);
    default:
      machine->outcome.fault = "an opcode is not one that is interpreted";
      return 0;
    }
}
/* clang-format on */

static uint64_t
execute (struct machine *machine, const struct wo_value *value)
{
  uint64_t operands[3] = { 0 };
  for (unsigned i = 0; i < value->operand_count && i < 3; i++)
    operands[i] = read_value (machine, wo_operand (value, i));
  if (value->flags & WO_NO_WRAP
      && cut (operands[0] + operands[1], width_of (value->type)) < operands[0])
    machine->outcome.fault = "an add.nowrap wraps";
  switch (value->opcode)
    {
    case WO_LOAD:
    case WO_STORE:
    case WO_MEMCOPY:
    case WO_MEMFILL:
      return access_memory (machine, value, operands);
    case WO_ATOMIC_ADD:
      return add_atomically (machine, value, operands);
    case WO_SLOT_END:
      memset (reach (machine, operands[0], OBJECT_SIZE), 0xa5, OBJECT_SIZE);
      return 0;
    case WO_CALL:
    case WO_INVOKE:
      return call (machine, value, operands[0]);
    case WO_RETURN:
      machine->escaped_count = 0;
      record (machine, visit_memory (machine, operands[0], false));
      return 0;
    case WO_TRAP:
      machine->outcome.trapped = true;
      return 0;
    case WO_UNREACHABLE:
      machine->outcome.fault = "an unreachable is reached";
      return 0;
    case WO_LANDING:
    case WO_BARRIER:
    case WO_JUMP:
    case WO_BRANCH:
    case WO_SWITCH:
      return 0;
    default:
      return compute (machine, value, operands);
    }
}

static const struct wo_edge *
leave (const struct machine *machine, const struct wo_block *block)
{
  const struct wo_value *last = block->last;
  unsigned index = 0;
  if (!block->successors.count)
    return NULL;
  if (last->opcode == WO_INVOKE)
    index = machine->outcome.trace % 3 == 0;
  else if (last->opcode == WO_BRANCH)
    index = !read_value (machine, wo_operand (last, 0));
  else if (last->opcode == WO_SWITCH)
    for (unsigned i = 0; i < last->cases.count; i++)
      {
        uint64_t tested = read_value (machine, wo_operand (last, 0));
        const struct wo_case *item = &last->cases.items[i];
        if (item->low <= tested && tested <= item->high)
          index = item->successor;
      }
  return block->successors.items[index];
}

static void
run (struct machine *machine)
{
  const struct wo_block *block = machine->function->first_block;
  for (unsigned steps = 0; steps < STEP_LIMIT; steps++)
    {
      WO_FOR_INSTRUCTIONS (value, block)
        {
          machine->values[value->id]
              = value->opcode == WO_PHI
                    ? machine->incoming[value->id]
                    : cut (execute (machine, value), width_of (value->type));
          if (machine->outcome.trapped || machine->outcome.fault)
            return;
        }
      const struct wo_edge *edge = leave (machine, block);
      if (!edge)
        return;
      block = edge->to;
      WO_FOR_PHIS (phi, block)
        machine->incoming[phi->id]
            = read_value (machine, wo_operand (phi, edge->predecessor_index));
    }
  machine->outcome.fault = "it does not end";
}

struct outcome
interpret (const struct wo_function *function, uint64_t seed)
{
  struct machine machine = {
    .function = function,
    .values = XCNEWVEC (uint64_t, function->value_id_limit),
    .incoming = XCNEWVEC (uint64_t, function->value_id_limit),
    .visible = { [HEAP] = true },
  };
  const struct wo_signature *signature = function->signature;
  for (unsigned i = 0; i < signature->param_count; i++)
    machine.arguments[i]
        = cut (random_number (&seed), width_of (signature->params[i].type));
  machine.arguments[signature->param_count - 1]
      = address_of (random_below (&seed, 2) ? HEAP : FIRST_SYMBOL);
  for (unsigned i = 0; i < FIRST_SLOT; i++)
    for (unsigned byte = 0; byte < OBJECT_SIZE; byte += 8)
      memcpy (&machine.memory[i][byte], &(uint64_t){ random_number (&seed) },
              8);
  for (unsigned i = 0; i < function->module->symbols.count; i++)
    {
      const struct wo_symbol *symbol = function->module->symbols.items[i];
      if (symbol->bytes)
        memcpy (machine.memory[FIRST_SYMBOL + i], symbol->bytes, OBJECT_SIZE);
      machine.visible[FIRST_SYMBOL + i] = symbol->size && !symbol->read_only;
    }
  run (&machine);
  free (machine.values);
  free (machine.incoming);
  return machine.outcome;
}
