/* The table that describes each WebAssembly instruction.  */

#include "wasm/format/instructions.h"

#include <stddef.h>
#include <stdint.h>

#define LETTER_I32 "4"
#define LETTER_I64 "8"
#define LETTER_F32 "s"
#define LETTER_F64 "d"
#define LETTER_V128 "v"

/* The typing of each kind of access to a value whose letter is T.  */
#define TYPING_LOAD(t) "4:" t
#define TYPING_LOAD_SIGNED TYPING_LOAD
#define TYPING_LOAD_EXPANDED TYPING_LOAD
#define TYPING_LOAD_SPLAT TYPING_LOAD
#define TYPING_ATOMIC_LOAD TYPING_LOAD
#define TYPING_STORE(t) "4" t ":"
#define TYPING_STORE_LANE TYPING_STORE
#define TYPING_ATOMIC_STORE TYPING_STORE
#define TYPING_MODIFY(t) "4" t ":" t
#define TYPING_EXCHANGE TYPING_MODIFY
#define TYPING_LOAD_LANE TYPING_MODIFY
#define TYPING_COMPARE_EXCHANGE(t) "4" t t ":" t
#define TYPING_WAIT(t) "4" t "8:4"
#define TYPING_NOTIFY(t) "44:4"

const struct wasm_op_info wasm_ops[WASM_OP_COUNT] = {
#define TYPED(name, text, code, immediate, typing)                            \
  { text, code, IMMEDIATE_##immediate, typing, ACCESS_NONE, 0 },
#define INSTR(name, text, code, immediate)                                    \
  TYPED (name, text, code, immediate, NULL)
#define NUMERIC(name, text, code, typing, opcode)                             \
  TYPED (name, text, code, NONE, typing)
#define CHECKED NUMERIC
#define ACCESS(name, text, code, kind, type, size, partner)                   \
  { text,                                                                     \
    code,                                                                     \
    ACCESS_##kind == ACCESS_LOAD_LANE || ACCESS_##kind == ACCESS_STORE_LANE   \
        ? IMMEDIATE_MEMORY_LANE                                               \
        : IMMEDIATE_MEMORY,                                                   \
    TYPING_##kind (LETTER_##type),                                            \
    ACCESS_##kind,                                                            \
    size },
#include "wasm/format/instructions.def"
#define SIMD(name, text, code, immediate, typing, properties, size,           \
             operation)                                                       \
  { text, 0xfd00 | (code), IMMEDIATE_##immediate, typing, ACCESS_NONE, size },
#include "wasm/format/simd.def"
};

const char *
wo_wasm_type_name (enum wasm_type type)
{
  static const char *const names[WASM_TYPE_I32 + 1]
      = { [WASM_TYPE_NONE] = "nothing",
          [WASM_TYPE_EXNREF] = "exnref",
          [WASM_TYPE_EXTERNREF] = "externref",
          [WASM_TYPE_FUNCREF] = "funcref",
          [WASM_TYPE_V128] = "v128",
          [WASM_TYPE_F64] = "f64",
          [WASM_TYPE_F32] = "f32",
          [WASM_TYPE_I64] = "i64",
          [WASM_TYPE_I32] = "i32" };
  return names[type] ? names[type] : names[WASM_TYPE_NONE];
}

enum wasm_type
wo_letter_type (char letter)
{
  static const unsigned char types['v' + 1]
      = { [0] = WASM_TYPE_NONE,  ['b'] = WASM_TYPE_I32, ['4'] = WASM_TYPE_I32,
          ['8'] = WASM_TYPE_I64, ['s'] = WASM_TYPE_F32, ['d'] = WASM_TYPE_F64,
          ['v'] = WASM_TYPE_V128 };
  return types[(unsigned char) letter];
}

unsigned
wo_sign_extended_bits (enum wasm_op op)
{
  return op == WASM_I32_EXTEND8_S || op == WASM_I64_EXTEND8_S     ? 8
         : op == WASM_I32_EXTEND16_S || op == WASM_I64_EXTEND16_S ? 16
         : op == WASM_I64_EXTEND32_S                              ? 32
                                                                  : 0;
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
