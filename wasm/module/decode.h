/* Decoding a function's body, one instruction at a time.  */

#ifndef WASMOPT_WASM_DECODE_H
#define WASMOPT_WASM_DECODE_H

#include "wasm/module/module.h"

/* A place in a module's file.  The first fault is kept in ERROR and moves IN
   to its end, where reads give zero.  A validated body has no fault.  */
struct wasm_decoder
{
  struct wo_reader in;
  char *error;
  const unsigned char *fault; /* The byte that ERROR is about.  */
  /* If this is set, an instruction of relaxed SIMD is not refused, but read as
     a standard one of the same type, and noted in these features.  */
  unsigned *relaxed;
};

/* The types of a function's parameters and then its other locals, each an
   enum wasm_type.  */
struct wasm_locals
{
  unsigned char *items;
  uint32_t count;
};

/* A decoder at the first instruction of FUNCTION, which is not imported.
   Unless LOCALS is null, fill it in; its items are the caller's to free.  */
struct wasm_decoder wo_open_body (const struct wasm_module *module,
                                  uint32_t function,
                                  struct wasm_locals *locals);

/* Step over one instruction.  False after the body's last end, and on a
   fault.  */
bool wo_decode (struct wasm_decoder *decoder,
                struct wasm_decoded *instruction);

/* What a block, loop, if, try or try_table takes and leaves.  */
struct wasm_signature wo_block_signature (const struct wasm_module *module,
                                          const struct wasm_decoded *block);

/* How many lanes the lane immediate of OP chooses from.  */
unsigned wo_lane_count (enum wasm_op op);

#endif
