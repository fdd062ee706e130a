/* Giving a module new bytes, its locals new numbers, and its functions
   copies of each other.  */

#include "wasm/optimize/edit.h"

#include "wasm/format/descriptions.h"

struct wasm_span
wo_keep_bytes (struct wasm_module *module, struct wo_bytes *bytes)
{
  unsigned char *copy = obstack_alloc (&module->storage, bytes->size);
  if (bytes->size)
    memcpy (copy, bytes->data, bytes->size);
  struct wasm_span span = { copy, bytes->size };
  wo_bytes_free (bytes);
  return span;
}

void
wo_move_local_names (struct wasm_module *module, uint32_t function,
                     const uint32_t *numbers, uint32_t count)
{
  struct wasm_span *names = &module->functions.items[function].local_names;
  if (!names->size)
    return;
  struct wo_reader old = wo_open_span (*names).in;
  struct wo_bytes entries = { 0 }, map = { 0 };
  uint32_t kept = 0;
  for (size_t left = wo_get_count (&old); left > 0; left--)
    {
      uint32_t local = wo_get_uleb (&old);
      struct wo_reader name = wo_get_sized (&old);
      if (local >= count || (numbers && numbers[local] == WASM_NO_INDEX))
        continue;
      wo_put_uleb (&entries, numbers ? numbers[local] : local);
      wo_put_uleb (&entries, wo_remaining (&name));
      wo_put_rest (&entries, &name);
      kept++;
    }
  if (kept)
    wo_put_uleb (&map, kept);
  wo_put_bytes (&map, entries.data, entries.size);
  wo_bytes_free (&entries);
  *names = wo_keep_bytes (module, &map);
}

static struct wasm_types
keep_types (struct wasm_module *module, struct wasm_types types)
{
  struct wo_bytes copy = { 0 };
  wo_put_bytes (&copy, types.items, types.count);
  return (struct wasm_types){ wo_keep_bytes (module, &copy).data,
                              types.count };
}

uint32_t
wo_find_type (struct wasm_module *module, struct wasm_types params,
              struct wasm_types results)
{
  uint32_t index = 0;
  for (; index < module->types.count; index++)
    if (wo_same_types (module->types.items[index].params, params)
        && wo_same_types (module->types.items[index].results, results))
      return index;
  struct wasm_signature type
      = { keep_types (module, params), keep_types (module, results),
          .canonical = index };
  WO_PUSH (module->types, type);
  return index;
}

void
wo_list_feature (struct wasm_module *module, const char *name)
{
  struct wasm_span *contents = wo_custom_section (module, WO_FEATURES_SECTION);
  if (!contents)
    return;
  struct wo_entries features = { 0 };
  struct wo_bytes section = { 0 };
  wo_read_features (&features, wo_open_span (*contents).in);
  wo_add_entry (&features, name, "");
  wo_put_features (&section, &features);
  *contents = wo_keep_bytes (module, &section);
}

bool
wo_put_inlined (struct wo_bytes *out, const struct wasm_module *module,
                uint32_t callee, const uint32_t *numbers)
{
  const struct wasm_signature *type = wo_function_signature (module, callee);
  for (uint32_t i = type->params.count; i-- > 0;)
    wo_put_op (out, WASM_LOCAL_SET, numbers[i]);
  struct wasm_decoded next
      = { WASM_BLOCK, .type = type->results.count ? type->results.items[0]
                                                  : WASM_TYPE_NONE };
  wo_put_decoded (out, &next);
  struct wasm_decoder decoder = wo_open_body (module, callee, NULL);
  for (uint32_t depth = 0; wo_decode (&decoder, &next);)
    {
      if (next.op == WASM_RETURN_CALL || next.op == WASM_RETURN_CALL_INDIRECT
          || wo_must_stay_apart (next.op))
        return false;
      depth += wo_opens (next.op) - wo_closes (next.op);
      if (wasm_ops[next.op].immediate == IMMEDIATE_LOCAL)
        next.index = numbers[next.index];
      else if (next.op == WASM_RETURN)
        next = (struct wasm_decoded){ WASM_BR, .index = depth };
      wo_put_decoded (out, &next);
    }
  return true;
}
