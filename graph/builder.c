/* Adding instructions at a point in a function.  */

#include "graph/builder.h"

struct wo_builder
wo_builder_before (struct wo_value *instruction)
{
  return (struct wo_builder){ instruction->block->function, instruction->block,
                              instruction, instruction->location };
}

struct wo_builder
wo_builder_at_end (struct wo_block *block)
{
  return (struct wo_builder){ block->function, block, NULL, 0 };
}

static struct wo_value *
add_instruction (struct wo_builder *builder, enum wo_opcode opcode,
                 enum wo_type type, unsigned operand_count)
{
  struct wo_value *value
      = wo_new_value (builder->function, opcode, type, operand_count);
  value->location = builder->location;
  wo_insert (value, builder->block, builder->before);
  return value;
}

struct wo_value *
wo_build (struct wo_builder *builder, enum wo_opcode opcode, enum wo_type type,
          struct wo_value *a, struct wo_value *b, struct wo_value *c)
{
  struct wo_value *operands[] = { a, b, c };
  unsigned count = c ? 3 : b ? 2 : a ? 1 : 0;
  struct wo_value *value = add_instruction (builder, opcode, type, count);
  for (unsigned i = 0; i < count; i++)
    wo_set_operand (value, i, operands[i]);
  return value;
}

static enum wo_type
result_type (enum wo_opcode opcode, const struct wo_value *first)
{
  enum wo_type type
      = wo_type_of_letter (strchr (wo_opcodes[opcode].typing, ':')[1]);
  return type == WO_TYPE_COUNT ? first->type : type;
}

struct wo_value *
wo_build_unary (struct wo_builder *builder, enum wo_opcode opcode,
                struct wo_value *a)
{
  return wo_build (builder, opcode, result_type (opcode, a), a, NULL, NULL);
}

struct wo_value *
wo_build_binary (struct wo_builder *builder, enum wo_opcode opcode,
                 struct wo_value *a, struct wo_value *b)
{
  return wo_build (builder, opcode, result_type (opcode, a), a, b, NULL);
}

struct wo_value *
wo_build_immediate (struct wo_builder *builder, enum wo_opcode opcode,
                    struct wo_value *a, int64_t number)
{
  return wo_build_binary (builder, opcode, a,
                          wo_const (builder->function, a->type, number));
}

struct wo_value *
wo_build_select (struct wo_builder *builder, struct wo_value *condition,
                 struct wo_value *if_true, struct wo_value *if_false)
{
  return wo_build (builder, WO_SELECT, if_true->type, if_true, if_false,
                   condition);
}

struct wo_value *
wo_build_not (struct wo_builder *builder, struct wo_value *condition)
{
  return wo_build_immediate (builder, WO_XOR, condition, 1);
}

struct wo_value *
wo_build_resize (struct wo_builder *builder, struct wo_value *value,
                 enum wo_type type, bool is_signed)
{
  if (value->type == type)
    return value;
  is_signed = is_signed && value->type != WO_BOOL;
  if (value->opcode == WO_CONST)
    return is_signed
               ? wo_const (builder->function, type, wo_signed_value (value))
               : wo_const_bits (builder->function, type, value->bits[0], 0);
  enum wo_opcode opcode = value->type > type ? WO_TRUNC
                          : is_signed        ? WO_SEXT
                                             : WO_ZEXT;
  return wo_build (builder, opcode, type, value, NULL, NULL);
}

struct wo_value *
wo_build_bitcast (struct wo_builder *builder, struct wo_value *value,
                  enum wo_type type)
{
  if (value->type == type)
    return value;
  if (value->opcode == WO_CONST)
    return wo_const_bits (builder->function, type, value->bits[0],
                          value->bits[1]);
  return wo_build (builder, WO_BITCAST, type, value, NULL, NULL);
}

struct wo_value *
wo_build_offset (struct wo_builder *builder, struct wo_value *address,
                 int64_t offset)
{
  struct wo_function *function = builder->function;
  if (offset == 0)
    return address;
  if (address->opcode == WO_SLOT)
    return wo_slot_address (function, address->address.slot,
                            address->address.offset + offset);
  if (address->opcode == WO_ADDRESS
      && address->address.symbol->kind == WO_SYMBOL_DATA)
    return wo_symbol_address (function, address->address.symbol,
                              address->address.offset + offset);
  return wo_build_immediate (builder, WO_ADD, address, offset);
}

static struct wo_value *
sized (struct wo_value *access, unsigned size, unsigned align)
{
  access->memory.size = size;
  access->memory.align = align < size ? align : size;
  return access;
}

struct wo_value *
wo_build_load (struct wo_builder *builder, enum wo_type type,
               struct wo_value *address, unsigned size, unsigned align)
{
  return sized (wo_build (builder, WO_LOAD, type, address, NULL, NULL), size,
                align);
}

struct wo_value *
wo_build_store (struct wo_builder *builder, struct wo_value *address,
                struct wo_value *value, unsigned size, unsigned align)
{
  return sized (wo_build_binary (builder, WO_STORE, address, value), size,
                align);
}

struct wo_value *
wo_build_memcopy (struct wo_builder *builder, struct wo_value *to,
                  struct wo_value *from, uint32_t size, unsigned align)
{
  struct wo_value *copy
      = wo_build (builder, WO_MEMCOPY, WO_VOID, to, from,
                  wo_const (builder->function, to->type, size));
  copy->memory.align = align < 16 ? align : 16;
  return copy;
}

struct wo_value *
wo_build_atomic (struct wo_builder *builder, enum wo_opcode opcode,
                 enum wo_type type, unsigned size, unsigned order,
                 struct wo_value *address, struct wo_value *a,
                 struct wo_value *b)
{
  struct wo_value *access = wo_build (builder, opcode, type, address, a, b);
  access->memory.size = access->memory.align = size;
  access->flags = order;
  return access;
}

struct wo_value *
wo_build_temporary (struct wo_builder *builder, uint32_t size, uint32_t align)
{
  return wo_slot_address (builder->function,
                          wo_new_slot (builder->function, size, align), 0);
}

struct wo_value *
wo_build_call (struct wo_builder *builder,
               const struct wo_signature *signature, struct wo_value *callee,
               struct wo_value *const *arguments)
{
  unsigned count = signature->param_count;
  struct wo_value *call
      = add_instruction (builder, WO_CALL, signature->result, count + 1);
  call->signature = signature;
  for (unsigned i = 0; i < count; i++)
    wo_set_operand (call, i, arguments[i]);
  wo_set_operand (call, count, callee);
  return call;
}

struct wo_value *
wo_build_library_call (struct wo_builder *builder, const char *name,
                       enum wo_type result, unsigned count,
                       struct wo_value *const *arguments)
{
  struct wo_module *module = builder->function->module;
  enum wo_type *types = XNEWVEC (enum wo_type, count);
  for (unsigned i = 0; i < count; i++)
    types[i] = arguments[i]->type;
  const struct wo_signature *signature
      = wo_plain_signature (module, result, count, types);
  free (types);
  struct wo_symbol *symbol
      = wo_intern_symbol (module, name, WO_SYMBOL_FUNCTION);
  return wo_build_call (builder, signature,
                        wo_symbol_address (builder->function, symbol, 0),
                        arguments);
}

struct wo_edge *
wo_build_jump (struct wo_builder *builder, struct wo_block *to)
{
  add_instruction (builder, WO_JUMP, WO_VOID, 0);
  return wo_add_edge (builder->block, to, 1);
}

void
wo_build_branch (struct wo_builder *builder, struct wo_value *condition,
                 struct wo_block *if_true, struct wo_block *if_false,
                 float probability)
{
  wo_build_unary (builder, WO_BRANCH, condition);
  wo_add_edge (builder->block, if_true, probability);
  wo_add_edge (builder->block, if_false, 1 - probability);
}
