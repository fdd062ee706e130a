/* Turning the marks of wasm/format/hints.h into the section of branch hints.
 */

#include "wasm/format/hints.h"
#include "wasm/optimize/speed/sites.h"
#include "wasm/optimize/speed/speed.h"

#define PADDED_HINT_SIZE 7

/* Append the hints of FUNCTION to LIST, and count them.  Take all the marks
   out of its body.  */

static uint32_t
collect_hints (struct wasm_module *module, uint32_t function,
               struct wo_bytes *list)
{
  struct wasm_span *body = &module->functions.items[function].body;
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  struct wo_bytes out = { 0 };
  const unsigned char *copied = body->data;
  uint32_t count = 0, run = 0;
  for (struct wasm_decoded next; wo_decode (&decoder, &next);
       run = next.op == WASM_NOP ? run + 1 : 0)
    if (next.op == WASM_NOP)
      {
        wo_put_bytes (&out, copied, next.start - copied);
        copied = decoder.in.next;
      }
    else if (wo_hint_before (next.op, run))
      {
        wo_put_uleb (list, out.size + (next.start - copied));
        wo_put_uleb (list, 1);
        wo_put_byte (list, run == WASM_SELDOM_FALSE);
        count++;
      }
  if (out.size)
    {
      wo_put_bytes (&out, copied, decoder.in.end - copied);
      *body = wo_keep_bytes (module, &out);
    }
  return count;
}

/* wabt 1.0.32 takes a function's index in this section for a count, and
   refuses the module if fewer bytes follow.  So add a last function, which
   nothing calls, with enough hints to make that many.  */

static void
add_padding (struct wasm_module *module, uint32_t type,
             struct wo_bytes *entries)
{
  uint32_t index = module->functions.count;
  uint32_t count = index / PADDED_HINT_SIZE + 1;
  wo_put_uleb (entries, index);
  wo_put_uleb (entries, count);
  struct wo_bytes body = { 0 };
  wo_put_locals (&body, NULL, 0);
  wo_put_op (&body, WASM_UNREACHABLE, 0);
  wo_put_if (&body);
  wo_put_op (&body, WASM_UNREACHABLE, 0);
  while (count--)
    {
      wo_put_padded_uleb (entries, body.size);
      wo_put_uleb (entries, 1);
      wo_put_byte (entries, 0);
      wo_put_op (&body, WASM_BR_IF, 0);
    }
  wo_put_op (&body, WASM_END, 0);
  wo_put_op (&body, WASM_END, 0);
  wo_add_helper (module, type, &body, "__wasmopt_padding");
}

void
wo_publish_hints (struct wasm_module *module)
{
  struct wo_bytes entries = { 0 }, list = { 0 };
  uint32_t hinted = 0;
  WO_FOR_BODIES (i, module)
    {
      if (!module->functions.items[i].is_marked)
        continue;
      list.size = 0;
      uint32_t count = collect_hints (module, i, &list);
      if (!count)
        continue;
      wo_put_uleb (&entries, i);
      wo_put_uleb (&entries, count);
      wo_put_bytes (&entries, list.data, list.size);
      hinted++;
    }
  if (hinted)
    {
      add_padding (module, WO_LAST (module->functions).type, &entries);
      list.size = 0;
      wo_put_uleb (&list, hinted + 1);
      wo_put_bytes (&list, entries.data, entries.size);
      /* Engines want it before the code.  */
      struct wasm_custom_section section
          = { { WO_HINTS_SECTION, strlen (WO_HINTS_SECTION) },
              wo_keep_bytes (module, &list),
              WO_SECTION_DATA_COUNT };
      WO_PUSH (module->custom_sections, section);
    }
  wo_bytes_free (&list);
  wo_bytes_free (&entries);
}
