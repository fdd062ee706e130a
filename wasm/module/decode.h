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
};

struct wasm_decoded
{
  enum wasm_op op;
  const unsigned char *start; /* Its first byte.  */
  /* The first number among its immediates: a label, function, local, global,
     tag, table or segment; call_indirect's type; br_table's default label.
     For a block whose TYPE is zero, the index of its type.  */
  uint32_t index;
  /* The table of call_indirect and table.init; the source of table.copy.  */
  uint32_t table;
  /* Of ref.null and of a typed select.  What a block leaves, which may be
     WASM_TYPE_NONE; or zero.  */
  enum wasm_type type;
  uint32_t offset, align_log2; /* Of an access to memory.  */
  unsigned lane;
  /* Of a constant, low half first and zero beyond its type's width.  The
     lanes of a shuffle, likewise.  */
  uint64_t bits[2];
  /* The other labels of br_table, to read with wo_get_uleb, or the clauses of
     try_table, to read with wo_get_catch.  */
  uint32_t count;
  struct wo_reader list;
};

/* A clause of try_table.  Its label 0 is the block around the try_table.  */
struct wasm_catch
{
  uint32_t tag; /* WASM_NO_INDEX if it catches all.  */
  uint32_t label;
  bool gives_reference; /* An exnref follows the tag's values.  */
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

struct wasm_catch wo_get_catch (struct wo_reader *list);

/* What a block, loop, if, try or try_table takes and leaves.  */
struct wasm_signature wo_block_signature (const struct wasm_module *module,
                                          const struct wasm_decoded *block);

/* How many lanes the lane immediate of OP chooses from.  */
unsigned wo_lane_count (enum wasm_op op);

#endif
