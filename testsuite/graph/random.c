/* Making random functions.  Each block starts with a phi for every variable,
   which gives SSA on any CFG; the trivial ones are then removed.  */

#include "testsuite/graph/random.h"

#include "graph/builder.h"
#include "testsuite/graph/interpreter.h"

#define BLOCK_LIMIT 12
#define SLOT_COUNT 3

/* The last two are a pointer to an object, and how many more jumps backwards
   may be taken.  */
static const enum wo_type variable_types[]
    = { WO_I32,  WO_I32, WO_I32, WO_I64, WO_I64, WO_BOOL,
        WO_BOOL, WO_F32, WO_F64, WO_I32, WO_I32 };
#define VARIABLE_COUNT ARRAY_SIZE (variable_types)
#define POINTER (VARIABLE_COUNT - 2)
#define FUEL (VARIABLE_COUNT - 1)

struct maker
{
  uint64_t state;
  struct wo_builder builder;
  struct wo_value *variables[VARIABLE_COUNT];
  /* Two symbols, the pointer parameter, the slots, and a constant symbol.  */
  struct wo_value *objects[4 + SLOT_COUNT];
  /* The last one returns.  */
  struct wo_block *blocks[BLOCK_LIMIT + 1];
  unsigned block_count;
  /* The seed's taste: how deep expressions are, how many objects and offsets
     are in play, and whether accesses are plain words.  */
  unsigned depth, object_count, offset_count;
  bool words_only;
};

uint64_t
random_number (uint64_t *state)
{
  static const uint64_t edges[] = {
    0xff,       0xffff,     0x7f,       0x80,   8,         16,
    24,         31,         32,         48,     56,        63,
    0xffffffff, 0x7fffffff, 0x80000000, 0xff00, INT64_MAX, (uint64_t) INT64_MIN
  };
  switch (random_below (state, 8))
    {
    case 0 ... 2:
      return random_below (state, 3);
    case 3:
      return (int) random_below (state, 12) - 4;
    case 4 ... 5:
      return edges[random_below (state, ARRAY_SIZE (edges))];
    case 6:
      return ((uint64_t) 1 << random_below (state, 64))
             - random_below (state, 2);
    default:
      return next_random (state);
    }
}

static unsigned
below (struct maker *maker, unsigned limit)
{
  return random_below (&maker->state, limit);
}

/* One of the opcodes after MAKER.  */
#define ONE_OF(maker, ...)                                                    \
  ((const enum wo_opcode[]){ __VA_ARGS__ })[below (                           \
      maker, ARRAY_SIZE (((const enum wo_opcode[]){ __VA_ARGS__ })))]

static struct wo_value *
number (struct maker *maker, enum wo_type type, int64_t value)
{
  return wo_const (maker->builder.function, type, value);
}

static struct wo_value *
constant (struct maker *maker, enum wo_type type)
{
  return number (maker, type, random_number (&maker->state));
}

static unsigned
variable_of (struct maker *maker, enum wo_type type)
{
  for (;;)
    {
      unsigned index = below (maker, POINTER);
      if (variable_types[index] == type)
        return index;
    }
}

static struct wo_value *expression (struct maker *maker, enum wo_type type,
                                    unsigned depth);

static struct wo_value *
convert (struct maker *maker, enum wo_opcode opcode, enum wo_type to,
         enum wo_type from, unsigned depth)
{
  return wo_build (&maker->builder, opcode, to,
                   expression (maker, from, depth), NULL, NULL);
}

static struct wo_value *
binary (struct maker *maker, enum wo_opcode opcode, enum wo_type type,
        unsigned depth)
{
  struct wo_value *a = expression (maker, type, depth);
  struct wo_value *b = below (maker, 2) ? constant (maker, type)
                       : a->operand_count && a->opcode != WO_PHI
                               && wo_operand (a, 0)->type == type
                               && wo_has (a, WO_COMPUTES | WO_FORWARDS)
                               && !below (maker, 4)
                           ? wo_operand (a, 0)
                           : expression (maker, type, depth);
  return below (maker, 6) ? wo_build_binary (&maker->builder, opcode, a, b)
                          : wo_build_binary (&maker->builder, opcode, b, a);
}

static struct wo_value *
object (struct maker *maker, bool for_writing)
{
  if (!below (maker, 8))
    return maker->variables[POINTER];
  return maker->objects[(below (maker, maker->object_count) + 2)
                        % (ARRAY_SIZE (maker->objects) - for_writing)];
}

/* An address with room for 16 bytes.  */

static struct wo_value *
address (struct maker *maker, bool for_writing)
{
  struct wo_builder *builder = &maker->builder;
  struct wo_value *base = object (maker, for_writing);
  unsigned step = maker->words_only ? 4 : 1 << below (maker, 3);
  if (below (maker, 10))
    return wo_build_offset (builder, base,
                            step * below (maker, maker->offset_count));
  struct wo_value *index = wo_build_immediate (
      builder, WO_AND, maker->variables[variable_of (maker, WO_I32)], 4);
  if (below (maker, 2))
    index = wo_build_immediate (
        builder, WO_ADD, wo_build_immediate (builder, WO_OR, index, 8), -4);
  struct wo_value *sum = wo_build_binary (builder, WO_ADD, base, index);
  sum->flags = below (maker, 2) ? WO_NO_WRAP : 0;
  return wo_build_offset (builder, sum, 4 * below (maker, 2));
}

static unsigned
access_size (struct maker *maker, enum wo_type type)
{
  unsigned size = wo_type_size (type);
  return wo_is_float (type) || maker->words_only ? size
                                                 : size >> below (maker, 3);
}

static struct wo_value *
load (struct maker *maker, enum wo_type type)
{
  struct wo_value *from = address (maker, false);
  unsigned size = access_size (maker, type);
  struct wo_value *value
      = wo_build_load (&maker->builder, type, from, size, 1);
  if (size < wo_type_size (type) && below (maker, 2))
    value->flags = WO_SIGNED;
  if (!below (maker, 30))
    value->flags |= WO_VOLATILE;
  return value;
}

static struct wo_value *
call (struct maker *maker, const char *name, struct wo_value *argument,
      unsigned flags)
{
  struct wo_value *value
      = wo_build_library_call (&maker->builder, name, WO_I32, 1, &argument);
  value->flags = flags;
  return value;
}

static enum wo_type
integer_type (struct maker *maker)
{
  return below (maker, 4) ? WO_I32 : WO_I64;
}

static struct wo_value *
long_sum (struct maker *maker, enum wo_type type, unsigned depth)
{
  struct wo_value *sum = expression (maker, type, depth);
  for (unsigned count = 2 + below (maker, 7); count--;)
    sum = wo_build_binary (&maker->builder, WO_ADD, sum,
                           expression (maker, type, 0));
  return wo_build_binary (&maker->builder, WO_ADD, sum,
                          constant (maker, type));
}

static struct wo_value *
two_selects (struct maker *maker, enum wo_type type, unsigned depth)
{
  struct wo_builder *builder = &maker->builder;
  struct wo_value *test = expression (maker, WO_BOOL, 1);
  struct wo_value *a = expression (maker, type, depth);
  struct wo_value *b = expression (maker, type, 0);
  struct wo_value *first = wo_build_select (builder, test, a, b);
  return wo_build_binary (builder, WO_SUB, first,
                          wo_build_select (builder, test, b, a));
}

static struct wo_value *
integer (struct maker *maker, enum wo_type type, unsigned depth)
{
  struct wo_builder *builder = &maker->builder;
  enum wo_type real = type == WO_I32 ? WO_F32 : WO_F64;
  struct wo_value *inner;
  switch (below (maker, 22))
    {
    case 0 ... 3:
      return binary (maker, ONE_OF (maker, WO_ADD, WO_SUB, WO_MUL), type,
                     depth);
    case 4 ... 9:
      return binary (maker,
                     ONE_OF (maker, WO_AND, WO_OR, WO_XOR, WO_SHL, WO_SSHR,
                             WO_USHR, WO_ROTL, WO_ROTR),
                     type, depth);
    case 10:
      return convert (maker,
                      ONE_OF (maker, WO_CLZ, WO_CTZ, WO_POPCNT, WO_BSWAP,
                              WO_SEXT8, WO_SEXT16),
                      type, type, depth);
    case 11:
      inner = constant (maker, type);
      return wo_build_binary (builder, ONE_OF (maker, WO_SSHR, WO_USHR),
                              wo_build_binary (builder, WO_SHL,
                                               expression (maker, type, depth),
                                               inner),
                              inner);
    case 12 ... 13:
      return type == WO_I32 ? convert (maker, WO_TRUNC, type, WO_I64, depth)
                            : convert (maker, ONE_OF (maker, WO_ZEXT, WO_SEXT),
                                       type, WO_I32, depth);
    case 14:
      return convert (maker, WO_ZEXT, type, WO_BOOL, depth);
    case 15:
      inner = expression (maker, type, depth);
      return wo_build_immediate (
          builder, ONE_OF (maker, WO_SDIV, WO_UDIV, WO_SREM, WO_UREM), inner,
          1 + below (maker, 8));
    case 16:
      return convert (maker, ONE_OF (maker, WO_FTOS, WO_FTOU, WO_BITCAST),
                      type, real, depth);
    case 17:
      return long_sum (maker, type, depth);
    case 18:
      return two_selects (maker, type, depth);
    default:
      return load (maker, type);
    }
}

static struct wo_value *
condition (struct maker *maker, unsigned depth)
{
  enum wo_opcode comparison
      = ONE_OF (maker, WO_EQ, WO_NE, WO_SLT, WO_ULT, WO_SGT, WO_UGT, WO_SLE,
                WO_ULE, WO_SGE, WO_UGE);
  switch (below (maker, 10))
    {
    case 0 ... 1:
      return binary (maker, ONE_OF (maker, WO_AND, WO_OR, WO_XOR), WO_BOOL,
                     depth);
    case 2:
      return binary (
          maker,
          ONE_OF (maker, WO_FEQ, WO_FNE, WO_FLT, WO_FGT, WO_FLE, WO_FGE),
          WO_F64, depth);
    case 3 ... 5:
      comparison = ONE_OF (maker, WO_EQ, WO_NE);
      return binary (maker, comparison, below (maker, 8) ? WO_I32 : WO_BOOL,
                     depth);
    default:
      return binary (maker, comparison, integer_type (maker), depth);
    }
}

static struct wo_value *
real (struct maker *maker, enum wo_type type, unsigned depth)
{
  enum wo_type same_size = type == WO_F32 ? WO_I32 : WO_I64;
  switch (below (maker, 6))
    {
    case 0:
      return binary (maker, ONE_OF (maker, WO_FADD, WO_FSUB, WO_FMUL, WO_FDIV),
                     type, depth);
    case 1:
      return convert (maker, ONE_OF (maker, WO_FNEG, WO_FABS), type, type,
                      depth);
    case 2:
      return convert (maker, WO_FCONVERT, type, WO_F32 + WO_F64 - type, depth);
    case 3:
      return convert (maker, ONE_OF (maker, WO_STOF, WO_UTOF), type, same_size,
                      depth);
    case 4:
      return convert (maker, WO_BITCAST, type, same_size, depth);
    default:
      return load (maker, type);
    }
}

static struct wo_value *
expression (struct maker *maker, enum wo_type type, unsigned depth)
{
  if (!depth-- || !below (maker, 6))
    return below (maker, 5) ? maker->variables[variable_of (maker, type)]
                            : constant (maker, type);
  if (!below (maker, 10))
    {
      struct wo_value *test = expression (maker, WO_BOOL, depth);
      struct wo_value *a = below (maker, 2) ? constant (maker, type)
                                            : expression (maker, type, depth);
      struct wo_value *b = below (maker, 2) ? constant (maker, type)
                                            : expression (maker, type, depth);
      return wo_build_select (&maker->builder, test, a, b);
    }
  return type == WO_BOOL      ? condition (maker, depth)
         : wo_is_float (type) ? real (maker, type, depth)
                              : integer (maker, type, depth);
}

static void
store (struct maker *maker)
{
  enum wo_type type = below (maker, 8) ? integer_type (maker) : WO_F64;
  struct wo_value *data
      = expression (maker, type, below (maker, maker->depth));
  struct wo_value *to = address (maker, true);
  struct wo_value *value = wo_build_store (&maker->builder, to, data,
                                           access_size (maker, type), 1);
  value->flags = below (maker, 30) ? 0 : WO_VOLATILE;
}

static void
fill (struct maker *maker, struct wo_value *to, unsigned size)
{
  wo_build (&maker->builder, WO_MEMFILL, WO_VOID, to, constant (maker, WO_I32),
            number (maker, WO_I32, size));
}

static void
rare_statement (struct maker *maker)
{
  struct wo_builder *builder = &maker->builder;
  struct wo_value *slot = maker->objects[3 + below (maker, SLOT_COUNT)];
  struct wo_value **variable = &maker->variables[variable_of (maker, WO_I32)];
  struct wo_value *to;
  switch (below (maker, 11))
    {
    case 9 ... 10:
      to = address (maker, true);
      unsigned order = below (maker, 2) * WO_ACQUIRE;
      order |= below (maker, 2) * WO_RELEASE;
      *variable = wo_build_atomic (builder, WO_ATOMIC_ADD, WO_I32, 4, order,
                                   to, *variable, NULL);
      break;
    case 0:
      call (maker, "escape", slot, 0);
      break;
    case 1:
      wo_build_unary (builder, WO_SLOT_END, slot);
      fill (maker, slot, OBJECT_SIZE);
      break;
    case 2:
      to = address (maker, true);
      fill (maker, to, 4 * below (maker, 5));
      break;
    case 3 ... 4:
      to = address (maker, true);
      slot = address (maker, false);
      wo_build_memcopy (builder, to, slot, 4 * below (maker, 5), 1);
      break;
    case 5:
      maker->variables[POINTER] = object (maker, true);
      break;
    case 6:
      *variable = call (maker, "pure", *variable, WO_PURE_CALL);
      break;
    case 7:
      *variable = call (maker, "const", *variable, WO_CONST_CALL);
      break;
    default:
      /* A division whose result is used must keep its trap.  */
      call (maker, "observe",
            binary (maker, ONE_OF (maker, WO_SDIV, WO_UDIV, WO_SREM, WO_UREM),
                    WO_I32, 0),
            0);
    }
}

static void
statement (struct maker *maker)
{
  unsigned index = below (maker, POINTER), kind = below (maker, 10);
  enum wo_type type = variable_types[index];
  if (kind < 4)
    maker->variables[index] = expression (maker, type, maker->depth);
  else if (kind < 6)
    maker->variables[index] = constant (maker, type);
  else if (kind < 8)
    store (maker);
  else if (kind < 9)
    call (maker, "observe", expression (maker, type, maker->depth), 0);
  else
    rare_statement (maker);
}

static void
connect (struct maker *maker, struct wo_block *from, struct wo_block *to)
{
  struct wo_edge *edge = wo_add_edge (from, to, 0.5F);
  unsigned index = 0;
  WO_FOR_PHIS (phi, to)
    wo_set_operand (phi, edge->predecessor_index, maker->variables[index++]);
}

/* Give the present block, number PLACE, a successor.  */

static void
add_successor (struct maker *maker, unsigned place)
{
  struct wo_block *from = maker->builder.block;
  unsigned ahead = maker->block_count - place;
  if (below (maker, 6))
    {
      unsigned step = below (maker, ahead < 3 ? ahead : 3);
      connect (maker, from, maker->blocks[place + 1 + step]);
      return;
    }
  struct wo_block *latch = wo_new_block (from->function, from);
  struct wo_builder builder = wo_builder_at_end (latch);
  struct wo_value *fuel = maker->variables[FUEL];
  wo_add_edge (from, latch, 0.5F);
  maker->variables[FUEL] = wo_build_immediate (&builder, WO_ADD, fuel, -1);
  wo_build_unary (&builder, WO_BRANCH,
                  wo_build_immediate (&builder, WO_SGT, fuel, 0));
  connect (maker, latch, maker->blocks[below (maker, place + 1)]);
  connect (maker, latch, maker->blocks[place + 1]);
  maker->variables[FUEL] = fuel;
}

static void
end_with_switch (struct maker *maker, unsigned place)
{
  struct wo_value *value
      = wo_build_unary (&maker->builder, WO_SWITCH,
                        expression (maker, WO_I32, below (maker, 2)));
  unsigned count = 1 + below (maker, 4), low = 0;
  value->cases.count = count;
  value->cases.items
      = wo_allocate (maker->builder.function, count * sizeof (struct wo_case));
  for (unsigned i = 0; i < count; i++)
    {
      unsigned high = low + !below (maker, 4);
      value->cases.items[i]
          = (struct wo_case){ low, high, below (maker, count) };
      low = high + 1 + !below (maker, 4);
      add_successor (maker, place);
    }
}

static void
end_with_invoke (struct maker *maker, unsigned place)
{
  struct wo_block *from = maker->builder.block;
  struct wo_value *invoke = call (maker, "observe", maker->variables[0], 0);
  invoke->opcode = WO_INVOKE;
  for (unsigned side = 0; side < 2; side++)
    {
      maker->builder = wo_builder_at_end (wo_new_block (from->function, from));
      wo_add_edge (from, maker->builder.block, 0.5F);
      maker->variables[0] = side ? wo_build (&maker->builder, WO_LANDING,
                                             WO_I32, NULL, NULL, NULL)
                                 : invoke;
      wo_build (&maker->builder, WO_JUMP, WO_VOID, NULL, NULL, NULL);
      add_successor (maker, place);
    }
}

static void
end_block (struct maker *maker, unsigned place)
{
  struct wo_builder *builder = &maker->builder;
  unsigned kind = below (maker, 16);
  if (kind == 0)
    end_with_invoke (maker, place);
  else if (kind < 3)
    end_with_switch (maker, place);
  else if (kind < 7)
    {
      wo_build (builder, WO_JUMP, WO_VOID, NULL, NULL, NULL);
      add_successor (maker, place);
    }
  else
    {
      wo_build_unary (builder, WO_BRANCH,
                      expression (maker, WO_BOOL, 1 + below (maker, 2)));
      add_successor (maker, place);
      struct wo_block *from = builder->block;
      if (kind > 7 || below (maker, 2))
        add_successor (maker, place);
      else
        {
          *builder = wo_builder_at_end (wo_new_block (from->function, from));
          wo_add_edge (from, builder->block, 0.5F);
          wo_build (builder, WO_TRAP, WO_VOID, NULL, NULL, NULL);
        }
    }
}

static void
fill_block (struct maker *maker, unsigned place)
{
  maker->builder = wo_builder_at_end (maker->blocks[place]);
  maker->builder.location = (place + 1) << 10;
  unsigned index = 0;
  WO_FOR_PHIS (phi, maker->blocks[place])
    maker->variables[index++] = phi;
  for (unsigned count = below (maker, 2 + 2 * maker->depth); count--;)
    statement (maker);
  if (place < maker->block_count)
    {
      end_block (maker, place);
      return;
    }
  for (index = 0; index < POINTER; index++)
    if (below (maker, 2))
      call (maker, "observe", maker->variables[index], 0);
  wo_build (&maker->builder, WO_RETURN, WO_VOID, load (maker, WO_I32), NULL,
            NULL);
}

static struct wo_value *
global (struct maker *maker, const char *name, bool read_only)
{
  struct wo_function *function = maker->builder.function;
  struct wo_symbol *symbol
      = wo_intern_symbol (function->module, name, WO_SYMBOL_DATA);
  symbol->size = OBJECT_SIZE;
  symbol->defined = symbol->distinct = true;
  symbol->read_only = read_only;
  if (read_only)
    symbol->bytes = xmalloc (OBJECT_SIZE);
  for (unsigned i = 0; read_only && i < OBJECT_SIZE; i++)
    symbol->bytes[i] = next_random (&maker->state);
  return wo_symbol_address (function, symbol, 0);
}

static void
fill_entry (struct maker *maker)
{
  struct wo_builder *builder = &maker->builder;
  maker->objects[0] = global (maker, "first", false);
  maker->objects[1] = global (maker, "second", false);
  maker->objects[2] = wo_param (builder->function, 3);
  maker->objects[3 + SLOT_COUNT] = global (maker, "table", true);
  for (unsigned i = 3; i < 3 + SLOT_COUNT; i++)
    {
      maker->objects[i] = wo_build_temporary (builder, OBJECT_SIZE, 8);
      fill (maker, maker->objects[i], OBJECT_SIZE);
    }
  for (unsigned i = 0; i < POINTER; i++)
    maker->variables[i] = constant (maker, variable_types[i]);
  maker->variables[0] = wo_param (builder->function, 0);
  maker->variables[1] = wo_param (builder->function, 1);
  maker->variables[3] = wo_param (builder->function, 2);
  maker->variables[POINTER] = maker->objects[2];
  maker->variables[FUEL] = number (maker, WO_I32, 8);
  wo_build (builder, WO_JUMP, WO_VOID, NULL, NULL, NULL);
  connect (maker, builder->block, maker->blocks[0]);
}

static bool
remove_trivial_phis (struct wo_function *function)
{
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_PHIS (phi, block)
      if (wo_only_phi_operand (phi) != phi)
        {
          wo_replace (phi, wo_only_phi_operand (phi));
          changed = true;
        }
  return changed;
}

struct wo_function *
random_function (struct wo_module *module, uint64_t seed)
{
  static const enum wo_type params[] = { WO_I32, WO_I32, WO_I64, WO_I32 };
  struct wo_function *function = wo_new_function (
      module, NULL, wo_plain_signature (module, WO_I32, 4, params));
  struct maker maker
      = { .state = seed,
          .builder = wo_builder_at_end (wo_new_block (function, NULL)) };
  function->optimize = 2;
  function->optimize_size = !below (&maker, 4);
  maker.block_count = 1 + below (&maker, BLOCK_LIMIT);
  maker.depth = 1 + below (&maker, 4);
  maker.object_count = 1 + below (&maker, ARRAY_SIZE (maker.objects));
  maker.offset_count = 1 + below (&maker, 4);
  maker.words_only = below (&maker, 2);

  for (unsigned place = 0; place <= maker.block_count; place++)
    {
      maker.blocks[place] = wo_new_block (function, NULL);
      for (unsigned i = VARIABLE_COUNT; i-- > 0;)
        wo_new_phi (maker.blocks[place], variable_types[i]);
    }
  fill_entry (&maker);
  function->symbol = wo_intern_symbol (module, "random", WO_SYMBOL_FUNCTION);
  for (unsigned place = 0; place <= maker.block_count; place++)
    fill_block (&maker, place);
  wo_remove_unreachable_blocks (function);
  while (remove_trivial_phis (function))
    continue;
  return function;
}
