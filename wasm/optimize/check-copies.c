/* Making calls of memory.copy and memory.fill, for -fsanitize=address.  They
   stand where native code calls memcpy and memset, which check their bytes
   whoever the caller is.  */

#include "wasm/format/linking.h"
#include "wasm/optimize/rewrite.h"

/* One of a constant size is likely an assignment, which natively is no call.
 */

static bool
stands_for_call (enum wasm_op op, enum wasm_op previous)
{
  return (op == WASM_MEMORY_COPY || op == WASM_MEMORY_FILL)
         && previous != WASM_I32_CONST;
}

static bool
has_any (const struct wasm_module *module, uint32_t function)
{
  struct wasm_decoder body = wo_open_body (module, function, NULL);
  enum wasm_op previous = WASM_NOP;
  for (struct wasm_decoded next; wo_decode (&body, &next); previous = next.op)
    if (stands_for_call (next.op, previous))
      return true;
  return false;
}

/* The function may have been a leaf, with its frame below the pointer.  */

static void
put_stack_move (struct wo_bytes *out, uint32_t pointer, enum wasm_op op)
{
  wo_put_op (out, WASM_GLOBAL_GET, pointer);
  wo_put_i32 (out, WO_RED_ZONE);
  wo_put_op (out, op, 0);
  wo_put_op (out, WASM_GLOBAL_SET, pointer);
}

static void
check_body (struct wasm_rewrite *rewrite, void *context)
{
  const struct wasm_copy_check *check = context;
  const struct wasm_decoded *code = rewrite->code.items;
  struct wo_bytes *out = &rewrite->out;
  for (unsigned i = 0; i < rewrite->code.count; i++)
    {
      rewrite->starts[i] = out->size;
      if (!stands_for_call (code[i].op, i ? code[i - 1].op : WASM_NOP))
        {
          wo_put_decoded (out, &code[i]);
          continue;
        }
      put_stack_move (out, check->stack_pointer, WASM_I32_SUB);
      wo_put_op (out, WASM_CALL,
                 code[i].op == WASM_MEMORY_COPY ? check->copy : check->fill);
      wo_put_op (out, WASM_DROP, 0);
      put_stack_move (out, check->stack_pointer, WASM_I32_ADD);
    }
}

char *
wo_check_copies (struct wasm_module *module, bool *chosen,
                 struct wasm_copy_check check)
{
  WO_FOR_BODIES (i, module)
    chosen[i] = chosen[i] && has_any (module, i);
  uint32_t function;
  return wo_rewrite_bodies (module, chosen, check_body, &check, &function);
}
