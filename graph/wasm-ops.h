/* What WebAssembly's types and instructions are in the graph, and the reverse.
 */

#ifndef WO_WASM_OPS_H
#define WO_WASM_OPS_H

#include "graph/graph.h"
#include "wasm/format/instructions.h"

/* The type of a caught exception, which only the back end's markers have.  */
#define WASM_EXNREF WO_TYPE_COUNT

/* The graph's type for a number or vector; WO_VOID for any other.  */
enum wo_type wo_graph_type (enum wasm_type type);
/* The byte that encodes TYPE.  */
enum wasm_type wo_type_code (enum wo_type type);

/* What an instruction takes from the stack and leaves there.  A result of
   WO_BOOL is an i32 that is 0 or 1.  */
struct wasm_typing
{
  unsigned operand_count;
  enum wo_type operands[3], result;
};

struct wo_meaning
{
  /* The opcode that does just the same; else WO_OPCODE_COUNT.  */
  enum wo_opcode opcode;
  /* The one that does part of the work of a CHECKED or ACCESS row; likewise.
   */
  enum wo_opcode partner;
  enum wo_type accessed; /* The type of the value loaded or stored.  */
  struct wasm_typing typing;
};

const struct wo_meaning *wo_meaning_of (enum wasm_op op);
/* Null for an INSTR row, whose types are not fixed.  */
const struct wasm_typing *wo_typing_of (enum wasm_op op);

/* The comparison that is true just when OP is false, or WASM_OP_COUNT.  */
enum wasm_op wo_inverse_instruction (enum wasm_op op);

/* The instruction for OPCODE on OPERAND giving RESULT, or WASM_OP_COUNT.  */
enum wasm_op wo_numeric_instruction (enum wo_opcode opcode,
                                     enum wo_type operand,
                                     enum wo_type result);
/* The instruction that does ACCESS to SIZE bytes for a value of TYPE.  There
   must be just one.  */
enum wasm_op wo_access_instruction (enum wasm_access access, enum wo_type type,
                                    unsigned size);

/* The opcode for OP if that is an atomic access, or else WO_OPCODE_COUNT.  */
enum wo_opcode wo_atomic_opcode (enum wasm_op op);
/* The instruction for ACCESS, which is one.  */
enum wasm_op wo_atomic_instruction (const struct wo_value *access);

#endif
