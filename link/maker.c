/* Making functions that no object has.  They are chunks like any other, with
   relocations.  */

#include "link/maker.h"

struct maker
start_body (struct link *link, struct chunk *function, unsigned spares)
{
  struct maker maker = { .link = link, .function = function };
  wo_put_uleb (&maker.code, spares != 0);
  if (spares)
    {
      wo_put_uleb (&maker.code, spares);
      wo_put_byte (&maker.code, WASM_TYPE_I32);
    }
  return maker;
}

struct maker
start_function (struct link *link, const char *name, struct type *type,
                unsigned spares)
{
  struct chunk *function = new_chunk (link, WO_ENTITY_FUNCTION, name);
  function->shape.type = type;
  return start_body (link, function, spares);
}

struct symbol *
finish_function (struct maker *maker)
{
  wo_put_op (&maker->code, WASM_END, 0);
  maker->function->bytes = wo_read_bytes (&maker->code);
  maker->function->size = maker->code.size;
  return symbol_of (maker->link, maker->function);
}

void
put_locals (struct wo_bytes *code, uint32_t count)
{
  for (uint32_t local = 0; local < count; local++)
    wo_put_op (code, WASM_LOCAL_GET, local);
}

void
put_reference (struct maker *maker, enum wasm_op op,
               enum wo_relocation_type type, struct symbol *symbol)
{
  wo_put_byte (&maker->code, wasm_ops[op].code);
  struct relocation relocation
      = { .type = type, .offset = maker->code.size, .symbol = symbol };
  WO_PUSH (maker->function->relocations, relocation);
  wo_put_padded_uleb (&maker->code, 0);
}

void
put_global (struct maker *maker, enum wasm_op op, struct symbol *global)
{
  put_reference (maker, op, RELOCATE_GLOBAL_INDEX, global);
}

void
put_call (struct maker *maker, struct symbol *callee, struct shape shape)
{
  put_reference (maker, WASM_CALL, RELOCATE_FUNCTION_INDEX, callee);
  WO_LAST (maker->function->relocations).shape = shape;
}

void
put_indirect_call (struct maker *maker, enum wasm_op op, struct shape shape)
{
  put_reference (maker, op, RELOCATE_TYPE_INDEX, NULL);
  WO_LAST (maker->function->relocations).shape = shape;
  wo_put_uleb (&maker->code, 0);
}
