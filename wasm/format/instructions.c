/* The table that describes each WebAssembly instruction.  */

#include "wasm/format/instructions.h"

#define WO_NONE WO_OPCODE_COUNT

#define ROW(text_, code_, immediate_, opcode_, partner_, ...)                 \
  { .text = (text_),                                                          \
    .code = (code_),                                                          \
    .immediate = (immediate_),                                                \
    .opcode = (opcode_),                                                      \
    .partner = (partner_),                                                    \
    __VA_ARGS__ },

const struct wasm_op_info wasm_ops[WASM_OP_COUNT] = {
#define INSTR(name, text, code, immediate)                                    \
  TYPED (name, text, code, immediate, NULL)
#define TYPED(name, text, code, immediate, letters)                           \
  ROW (text, code, IMMEDIATE_##immediate, WO_NONE, WO_NONE,                   \
       .typing = (letters))
#define NUMERIC(name, text, code, opcode, from, to)                           \
  ROW (text, code, IMMEDIATE_NONE, WO_##opcode, WO_NONE,                      \
       .operand = WO_##from, .result = WO_##to)
#define CHECKED(name, text, code, opcode, from, to)                           \
  ROW (text, code, IMMEDIATE_NONE, WO_NONE, WO_##opcode,                      \
       .operand = WO_##from, .result = WO_##to)
#define ACCESS(name, text, code, kind, type, bytes, partner)                  \
  ROW (text, code,                                                            \
       ACCESS_##kind == ACCESS_LOAD_LANE                                      \
               || ACCESS_##kind == ACCESS_STORE_LANE                          \
           ? IMMEDIATE_MEMORY_LANE                                            \
           : IMMEDIATE_MEMORY,                                                \
       WO_NONE, WO_##partner, .access = ACCESS_##kind, .accessed = WO_##type, \
       .size = (bytes))
#include "wasm/format/instructions.def"
#define SIMD(name, text, letters, properties, code, size, operation)          \
  ROW (text, 0xfd00 | (code),                                                 \
       WO_##name == WO_I8X16_SHUFFLE ? IMMEDIATE_SHUFFLE                      \
       : WO_LANES_##operation == WO_LANES_EXTRACT                             \
               || WO_LANES_##operation == WO_LANES_REPLACE                    \
           ? IMMEDIATE_LANE                                                   \
           : IMMEDIATE_NONE,                                                  \
       WO_##name, WO_NONE, .typing = (letters))
#include "graph/simd.def"
};

const char *
wo_wasm_type_name (enum wasm_type type)
{
  switch (type)
    {
    case WASM_TYPE_NONE:
      return "nothing";
    case WASM_TYPE_EXNREF:
      return "exnref";
    case WASM_TYPE_EXTERNREF:
      return "externref";
    case WASM_TYPE_FUNCREF:
      return "funcref";
    default:
      return wo_type_name (wo_graph_type (type));
    }
}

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

/* The typing that LETTERS spell, where 'a' stands for ACCESSED.  */

static struct wasm_typing
spelled_typing (const char *letters, enum wo_type accessed)
{
  const unsigned char types['v' + 1]
      = { ['b'] = WO_BOOL, ['4'] = WO_I32,  ['8'] = WO_I64,  ['s'] = WO_F32,
          ['d'] = WO_F64,  ['v'] = WO_V128, ['a'] = accessed };
  struct wasm_typing typing = { 0 };
  for (; *letters != ':'; letters++)
    typing.operands[typing.operand_count++] = types[(unsigned char) *letters];
  typing.result = types[(unsigned char) letters[1]];
  return typing;
}

static struct wasm_typing
work_out_typing (const struct wasm_op_info *info)
{
  static const char *const accesses[] = {
    [ACCESS_LOAD] = "4:a",         [ACCESS_LOAD_SIGNED] = "4:a",
    [ACCESS_STORE] = "4a:",        [ACCESS_LOAD_EXPANDED] = "4:a",
    [ACCESS_LOAD_SPLAT] = "4:a",   [ACCESS_LOAD_LANE] = "4a:a",
    [ACCESS_STORE_LANE] = "4a:",   [ACCESS_ATOMIC_LOAD] = "4:a",
    [ACCESS_ATOMIC_STORE] = "4a:", [ACCESS_MODIFY] = "4a:a",
    [ACCESS_EXCHANGE] = "4a:a",    [ACCESS_COMPARE_EXCHANGE] = "4aa:a",
    [ACCESS_WAIT] = "4a8:4",       [ACCESS_NOTIFY] = "44:4",
  };
  if (info->typing || info->access)
    return spelled_typing (
        info->typing ? info->typing : accesses[info->access], info->accessed);
  unsigned count = info->opcode == WO_NONE
                       ? 1
                       : strcspn (wo_opcodes[info->opcode].typing, ":");
  return (struct wasm_typing){ count,
                               { info->operand, info->operand },
                               info->result };
}

const struct wasm_typing *
wo_typing_of (enum wasm_op op)
{
  static struct wasm_typing typings[WASM_OP_COUNT];
  const struct wasm_op_info *info = &wasm_ops[op];
  if (!info->typing && !info->access && info->result == WO_VOID)
    return NULL;
  if (!typings[op].operand_count && typings[op].result == WO_VOID)
    typings[op] = work_out_typing (info);
  return &typings[op];
}

unsigned
wo_sign_extended_bits (enum wasm_op op)
{
  return wasm_ops[op].opcode == WO_SEXT8    ? 8
         : wasm_ops[op].opcode == WO_SEXT16 ? 16
         : op == WASM_I64_EXTEND32_S        ? 32
                                            : 0;
}

enum wasm_op
wo_access_instruction (enum wasm_access access, enum wo_type type,
                       unsigned size)
{
  static uint16_t table[ACCESS_COUNT][WO_TYPE_COUNT][16 + 1];
  static bool is_filled;
  for (unsigned op = 0; !is_filled && op < WASM_OP_COUNT; op++)
    table[wasm_ops[op].access][wasm_ops[op].accessed][wasm_ops[op].size] = op;
  is_filled = true;
  return table[access][type][size];
}

enum wasm_op
wo_op_with_code (unsigned code)
{
  /* One more than the instruction: the plain ones, then each prefix's.  */
  static uint16_t ops[4 * 256];
  enum
  {
    FIRST_PREFIXED = 0xfc00,
    LAST_PREFIXED = 0xfeff
  };
#define PLACE(code) ((code) <= 0xff ? (code) : (code) -FIRST_PREFIXED + 256)
  if (!ops[0])
    for (unsigned op = 0; op < WASM_OP_COUNT; op++)
      ops[PLACE (wasm_ops[op].code)] = op + 1;
  if (code > LAST_PREFIXED || (code > 0xff && code < FIRST_PREFIXED))
    return WASM_OP_COUNT;
  return ops[PLACE (code)] ? ops[PLACE (code)] - 1 : WASM_OP_COUNT;
}
