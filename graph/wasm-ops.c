/* What WebAssembly's types and instructions are in the graph, and the reverse.
 */

#include "graph/wasm-ops.h"

#define WO_NONE WO_OPCODE_COUNT

/* The typings are filled in when first asked for.  */
static struct wo_meaning meanings[WASM_OP_COUNT] = {
#define ROW(opcode_, partner_, type)                                          \
  { .opcode = (opcode_), .partner = (partner_), .accessed = (type) },
#define INSTR(...) ROW (WO_NONE, WO_NONE, WO_VOID)
#define TYPED INSTR
#define NUMERIC(name, text, code, typing, opcode)                             \
  ROW (WO_##opcode, WO_NONE, WO_VOID)
#define CHECKED(name, text, code, typing, opcode)                             \
  ROW (WO_NONE, WO_##opcode, WO_VOID)
#define ACCESS(name, text, code, kind, type, size, partner)                   \
  ROW (WO_NONE, WO_##partner, WO_##type)
#define SIMD(name, ...) ROW (WO_##name, WO_NONE, WO_VOID)
#include "wasm/format/instructions.def"
#include "wasm/format/simd.def"
};

enum wo_type
wo_graph_type (enum wasm_type type)
{
  static const unsigned char types[WASM_TYPE_I32 + 1]
      = { [WASM_TYPE_I32] = WO_I32,
          [WASM_TYPE_I64] = WO_I64,
          [WASM_TYPE_F32] = WO_F32,
          [WASM_TYPE_F64] = WO_F64,
          [WASM_TYPE_V128] = WO_V128 };
  return types[type];
}

enum wasm_type
wo_type_code (enum wo_type type)
{
  static const unsigned char codes[WASM_EXNREF + 1]
      = { [WASM_EXNREF] = WASM_TYPE_EXNREF, [WO_VOID] = WASM_TYPE_NONE,
          [WO_BOOL] = WASM_TYPE_I32,        [WO_I32] = WASM_TYPE_I32,
          [WO_I64] = WASM_TYPE_I64,         [WO_F32] = WASM_TYPE_F32,
          [WO_F64] = WASM_TYPE_F64,         [WO_V128] = WASM_TYPE_V128 };
  return codes[type];
}

const struct wo_meaning *
wo_meaning_of (enum wasm_op op)
{
  struct wasm_typing *typing = &meanings[op].typing;
  const char *letters = wasm_ops[op].typing;
  if (letters && !typing->operand_count && typing->result == WO_VOID)
    {
      for (; *letters != ':'; letters++)
        typing->operands[typing->operand_count++]
            = wo_type_of_letter (*letters);
      typing->result = wo_type_of_letter (letters[1]);
    }
  return &meanings[op];
}

const struct wasm_typing *
wo_typing_of (enum wasm_op op)
{
  return wasm_ops[op].typing ? &wo_meaning_of (op)->typing : NULL;
}

/* One more than the instruction, or 0.  A vector opcode needs no types.  */

static uint16_t *
numeric_entry (enum wo_opcode opcode, enum wo_type operand,
               enum wo_type result)
{
  static uint16_t table[WO_OPCODE_COUNT][WO_TYPE_COUNT][WO_TYPE_COUNT];
  return wo_opcode_has (opcode, WO_IS_VECTOR)
             ? &table[opcode][WO_VOID][WO_VOID]
             : &table[opcode][operand][result];
}

enum wasm_op
wo_numeric_instruction (enum wo_opcode opcode, enum wo_type operand,
                        enum wo_type result)
{
  static bool is_filled;
  for (unsigned op = 0; !is_filled && op < WASM_OP_COUNT; op++)
    {
      const struct wo_meaning *meaning = wo_meaning_of (op);
      if (meaning->opcode != WO_NONE)
        *numeric_entry (meaning->opcode, meaning->typing.operands[0],
                        meaning->typing.result)
            = op + 1;
    }
  is_filled = true;
  unsigned found = *numeric_entry (opcode, operand, result);
  return found ? found - 1 : WASM_OP_COUNT;
}

enum wasm_op
wo_access_instruction (enum wasm_access access, enum wo_type type,
                       unsigned size)
{
  static uint16_t table[ACCESS_COUNT][WO_TYPE_COUNT][16 + 1];
  static bool is_filled;
  for (unsigned op = 0; !is_filled && op < WASM_OP_COUNT; op++)
    table[wasm_ops[op].access][meanings[op].accessed][wasm_ops[op].size] = op;
  is_filled = true;
  return table[access][type][size];
}

enum wo_opcode
wo_atomic_opcode (enum wasm_op op)
{
  static const enum wo_opcode modifiers[WO_OPCODE_COUNT]
      = { [WO_ADD] = WO_ATOMIC_ADD,
          [WO_SUB] = WO_ATOMIC_SUB,
          [WO_AND] = WO_ATOMIC_AND,
          [WO_OR] = WO_ATOMIC_OR,
          [WO_XOR] = WO_ATOMIC_XOR };
  switch (wasm_ops[op].access)
    {
    case ACCESS_ATOMIC_LOAD:
      return WO_ATOMIC_LOAD;
    case ACCESS_ATOMIC_STORE:
      return WO_ATOMIC_STORE;
    case ACCESS_MODIFY:
      return modifiers[meanings[op].partner];
    case ACCESS_EXCHANGE:
      return WO_ATOMIC_EXCHANGE;
    case ACCESS_COMPARE_EXCHANGE:
      return WO_ATOMIC_COMPARE_EXCHANGE;
    case ACCESS_WAIT:
      return WO_ATOMIC_WAIT;
    case ACCESS_NOTIFY:
      return WO_ATOMIC_NOTIFY;
    default:
      return WO_NONE;
    }
}

enum wasm_op
wo_atomic_instruction (const struct wo_value *access)
{
  enum wasm_op op = 0;
  while (wo_atomic_opcode (op) != access->opcode
         || meanings[op].accessed != wo_accessed_type (access)
         || wasm_ops[op].size != access->memory.size)
    op++;
  return op;
}

enum wasm_op
wo_inverse_instruction (enum wasm_op op)
{
  const struct wo_meaning *meaning = wo_meaning_of (op);
  if (meaning->opcode == WO_OPCODE_COUNT || meaning->typing.result != WO_BOOL
      || wo_inverse_comparison (meaning->opcode) == WO_OPCODE_COUNT)
    return WASM_OP_COUNT;
  return wo_numeric_instruction (wo_inverse_comparison (meaning->opcode),
                                 meaning->typing.operands[0], WO_BOOL);
}
