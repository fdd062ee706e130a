/* The table that describes each WebAssembly instruction.  */

#ifndef WASMOPT_WASM_INSTRUCTIONS_H
#define WASMOPT_WASM_INSTRUCTIONS_H

#include <stdbool.h>

enum wasm_op
{
#define INSTR(name, ...) WASM_##name,
#define TYPED INSTR
#define NUMERIC INSTR
#define CHECKED INSTR
#define ACCESS INSTR
#define SIMD INSTR
#include "wasm/format/instructions.def"
#include "wasm/format/simd.def"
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
/* The type for a LETTER of a typing; WASM_TYPE_NONE at its end.  */
enum wasm_type wo_letter_type (char letter);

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
  const char *typing; /* Null for an INSTR row, whose types are not fixed.  */
  enum wasm_access access;
  unsigned size; /* The bytes accessed, or those in a lane.  */
};

extern const struct wasm_op_info wasm_ops[WASM_OP_COUNT];

static inline bool
wo_is_call (enum wasm_op op)
{
  return op == WASM_CALL || op == WASM_CALL_INDIRECT || op == WASM_RETURN_CALL
         || op == WASM_RETURN_CALL_INDIRECT;
}

static inline bool
wo_opens (enum wasm_op op)
{
  return wasm_ops[op].immediate == IMMEDIATE_OPENS || op == WASM_TRY_TABLE;
}

static inline bool
wo_never_goes_on (enum wasm_op op)
{
  return op == WASM_UNREACHABLE || op == WASM_BR || op == WASM_BR_TABLE
         || op == WASM_RETURN || op == WASM_RETURN_CALL
         || op == WASM_RETURN_CALL_INDIRECT || op == WASM_THROW
         || op == WASM_THROW_REF || op == WASM_RETHROW;
}

static inline bool
wo_closes (enum wasm_op op)
{
  return op == WASM_END || op == WASM_DELEGATE;
}

/* How many low bits OP extends the sign of within their own type, or 0.  */
unsigned wo_sign_extended_bits (enum wasm_op op);

/* The instruction whose code is CODE, or WASM_OP_COUNT.  */
enum wasm_op wo_op_with_code (unsigned code);

/* Why an instruction traps.  */
enum wasm_trap
{
  WASM_TRAP_UNREACHABLE,
  WASM_TRAP_MEMORY_BOUNDS,
  WASM_TRAP_DIVIDE_BY_ZERO,
  WASM_TRAP_INTEGER_OVERFLOW,
  WASM_TRAP_INVALID_CONVERSION,
  WASM_TRAP_TABLE_BOUNDS,
  WASM_TRAP_UNDEFINED_ELEMENT,
  WASM_TRAP_NULL_ELEMENT,
  WASM_TRAP_SIGNATURE,
  WASM_TRAP_STACK_EXHAUSTED,
  WASM_TRAP_UNALIGNED_ATOMIC,
  WASM_TRAP_NULL_EXCEPTION,
  WASM_TRAP_COUNT
};

#endif
