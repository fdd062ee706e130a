/* Making functions that no object has.  */

#ifndef WASMOPT_LINK_MAKER_H
#define WASMOPT_LINK_MAKER_H

#include "link/link.h"
#include "wasm/format/encoding.h"

struct maker
{
  struct link *link;
  struct chunk *function;
  struct wo_bytes code;
};

/* Start the body of FUNCTION, or of a new one, with SPARES locals of i32.  */
struct maker start_body (struct link *link, struct chunk *function,
                         unsigned spares);
struct maker start_function (struct link *link, const char *name,
                             struct type *type, unsigned spares);
/* End the body.  The function is not yet marked.  */
struct symbol *finish_function (struct maker *maker);

/* Push the first COUNT locals.  */
void put_locals (struct wo_bytes *code, uint32_t count);

/* Append OP, whose immediate is a relocation of TYPE for SYMBOL.  */
void put_reference (struct maker *maker, enum wasm_op op,
                    enum wo_relocation_type type, struct symbol *symbol);
void put_global (struct maker *maker, enum wasm_op op, struct symbol *global);
void put_call (struct maker *maker, struct symbol *callee, struct shape shape);
void put_indirect_call (struct maker *maker, enum wasm_op op,
                        struct shape shape);

#endif
