/* Giving a module new bytes, and its locals new numbers.  */

#include "wasm/optimize/edit.h"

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
