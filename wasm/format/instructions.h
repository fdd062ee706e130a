/* The table that describes each WebAssembly instruction.  */

#ifndef WASMOPT_WASM_INSTRUCTIONS_H
#define WASMOPT_WASM_INSTRUCTIONS_H

#include "graph/graph.h"

enum wasm_op
{
#define INSTR(name, ...) WASM_##name,
#define TYPED INSTR
#define NUMERIC INSTR
#define CHECKED INSTR
#define ACCESS INSTR
#define SIMD INSTR
#include "wasm/format/instructions.def"
#include "graph/simd.def"
#undef INSTR
#undef TYPED
#undef NUMERIC
#undef CHECKED
#undef ACCESS
#undef SIMD
  WASM_OP_COUNT
};

/* Value types, by the bytes that encode them.  */
enum wasm_type
{
  WASM_TYPE_NONE = 0x40,
  WASM_TYPE_EXNREF = 0x69,
  WASM_TYPE_EXTERNREF = 0x6f,
  WASM_TYPE_FUNCREF = 0x70,
  WASM_TYPE_V128 = 0x7b,
  WASM_TYPE_F64 = 0x7c,
  WASM_TYPE_F32 = 0x7d,
  WASM_TYPE_I64 = 0x7e,
  WASM_TYPE_I32 = 0x7f
};

static inline bool
wo_is_reference (enum wasm_type type)
{
  return type >= WASM_TYPE_EXNREF && type <= WASM_TYPE_FUNCREF;
}

/* As the text format spells it.  */
const char *wo_wasm_type_name (enum wasm_type type);
/* The graph's type for a number or vector; WO_VOID for any other.  */
enum wo_type wo_graph_type (enum wasm_type type);

/* What follows an instruction's code.  The constants come last.  */
enum wasm_immediate
{
  IMMEDIATE_NONE,
  IMMEDIATE_OPENS,   /* A block type.  */
  IMMEDIATE_CATCHES, /* A block type and catch clauses.  */
  IMMEDIATE_TAG,
  IMMEDIATE_LABEL,
  IMMEDIATE_TABLE, /* Of labels.  */
  IMMEDIATE_FUNCTION,
  IMMEDIATE_SIGNATURE, /* A type and a table.  */
  IMMEDIATE_LOCAL,
  IMMEDIATE_GLOBAL,
  IMMEDIATE_ONE_TABLE,
  IMMEDIATE_TWO_TABLES, /* To, from.  */
  IMMEDIATE_ELEMENTS,
  IMMEDIATE_ELEMENTS_TABLE,
  IMMEDIATE_DATA,
  IMMEDIATE_DATA_ZERO,
  IMMEDIATE_REFERENCE_TYPE,
  IMMEDIATE_RESULT_TYPES,
  IMMEDIATE_MEMORY,
  IMMEDIATE_MEMORY_LANE,
  IMMEDIATE_LANE,
  IMMEDIATE_SHUFFLE,
  IMMEDIATE_ZERO,
  IMMEDIATE_ZEROS,
  IMMEDIATE_I32,
  IMMEDIATE_I64,
  IMMEDIATE_F32,
  IMMEDIATE_F64,
  IMMEDIATE_V128
};

/* What an instruction does with the bytes at its address, which is its first
   operand.  A load narrower than its type zeroes the rest unless it says
   otherwise.  */
enum wasm_access
{
  ACCESS_NONE,
  ACCESS_LOAD,
  ACCESS_LOAD_SIGNED,
  ACCESS_STORE,
  ACCESS_LOAD_EXPANDED, /* The partner of a v128 whose low half is loaded.  */
  ACCESS_LOAD_SPLAT,    /* The partner of a loaded integer.  */
  ACCESS_LOAD_LANE,     /* The partner of the vector and a loaded integer.  */
  ACCESS_STORE_LANE,    /* Stores the partner of the vector.  */
  /* From here on, the address must be a multiple of the size.  */
  ACCESS_ATOMIC_LOAD,
  ACCESS_ATOMIC_STORE,
  ACCESS_MODIFY, /* Stores the partner of old and operand; gives the old.  */
  ACCESS_EXCHANGE,
  ACCESS_COMPARE_EXCHANGE,
  ACCESS_WAIT,
  ACCESS_NOTIFY,
  ACCESS_COUNT
};

struct wasm_op_info
{
  const char *text;
  unsigned code;
  enum wasm_immediate immediate;
  /* The graph's opcode that does just the same; else WO_OPCODE_COUNT.  */
  enum wo_opcode opcode;
  /* Of a NUMERIC or CHECKED row.  */
  enum wo_type operand, result;
  /* The graph's opcode that does part of the work of a CHECKED or ACCESS row;
     else WO_OPCODE_COUNT.  */
  enum wo_opcode partner;
  enum wasm_access access;
  enum wo_type accessed; /* The type of the value loaded or stored.  */
  unsigned size;         /* The bytes accessed.  */
  const char *typing;    /* Of a TYPED or SIMD row.  */
};

extern const struct wasm_op_info wasm_ops[WASM_OP_COUNT];

static inline bool
wo_is_call (enum wasm_op op)
{
  return op == WASM_CALL || op == WASM_CALL_INDIRECT || op == WASM_RETURN_CALL
         || op == WASM_RETURN_CALL_INDIRECT;
}

/* How many low bits OP extends the sign of within their own type, or 0.  */
unsigned wo_sign_extended_bits (enum wasm_op op);

/* The instruction that does ACCESS to SIZE bytes for a value of TYPE.  There
   must be just one.  */
enum wasm_op wo_access_instruction (enum wasm_access access, enum wo_type type,
                                    unsigned size);

/* What an instruction takes from the stack and leaves there.  A result of
   WO_BOOL is an i32 that is 0 or 1.  */
struct wasm_typing
{
  unsigned operand_count;
  enum wo_type operands[3], result;
};

/* Null for an INSTR row, whose types are not fixed.  */
const struct wasm_typing *wo_typing_of (enum wasm_op op);

/* The instruction whose code is CODE, or WASM_OP_COUNT.  */
enum wasm_op wo_op_with_code (unsigned code);

#endif
