/* Places in a body, and new locals and functions.  */

#include "wasm/optimize/speed/sites.h"

void
wo_pass_instruction (struct wasm_site *site, enum wasm_op op)
{
  enum wasm_hint hint = wo_hint_before (op, site->marks);
  site->marks = op == WASM_NOP ? site->marks + 1 : 0;
  if ((wo_closes (op) || op == WASM_ELSE)
      && site->rare_depth == site->depth + 1)
    site->rare_depth = 0;
  if (wo_opens (op) && ++site->depth && op == WASM_LOOP && !site->loop_depth)
    site->loop_depth = site->depth;
  else if (wo_closes (op) && site->depth-- == site->loop_depth)
    site->loop_depth = 0;
  if (!site->rare_depth && hint
      && hint == (op == WASM_IF ? WASM_SELDOM_TRUE : WASM_SELDOM_FALSE))
    site->rare_depth = site->depth + 1;
}

void
wo_borrow_locals (struct wasm_rewrite *rewrite, uint32_t first,
                  struct wasm_types types, uint32_t *numbers)
{
  for (uint32_t i = 0; i < types.count; i++)
    {
      uint32_t local = first;
      for (uint32_t earlier = 0; earlier < i; earlier++)
        if (types.items[earlier] == types.items[i])
          local = numbers[earlier] + 1;
      while (local < rewrite->locals.count
             && rewrite->locals.items[local] != types.items[i])
        local++;
      if (local == rewrite->locals.count)
        WO_PUSH (rewrite->locals, types.items[i]);
      numbers[i] = local;
    }
}

uint32_t
wo_add_helper (struct wasm_module *module, uint32_t type,
               struct wo_bytes *body, const char *name)
{
  struct wasm_function_entry entry
      = { type, .body = wo_keep_bytes (module, body) };
  if (wo_custom_section (module, "name"))
    entry.name = (struct wasm_name){ name, strlen (name) };
  WO_PUSH (module->functions, entry);
  return module->functions.count - 1;
}

struct wasm_decoded
wo_zero_of (enum wasm_type type)
{
  return (struct wasm_decoded){ .op = type == WASM_TYPE_I32   ? WASM_I32_CONST
                                      : type == WASM_TYPE_I64 ? WASM_I64_CONST
                                      : type == WASM_TYPE_F32 ? WASM_F32_CONST
                                      : type == WASM_TYPE_F64
                                          ? WASM_F64_CONST
                                          : WASM_V128_CONST };
}

void
wo_put_zero (struct wo_bytes *out, enum wasm_type type)
{
  struct wasm_decoded zero = wo_zero_of (type);
  wo_put_decoded (out, &zero);
}
