/* Changing bytes in sections that refer to each other by offset.  */

#include <assert.h>

#include "wasm/optimize/dwarf/patches.h"

void
wo_patch (struct wasm_patched *section, const unsigned char *start,
          const unsigned char *end, struct wo_bytes *bytes)
{
  struct wasm_patch patch = { start - section->old.data,
                              end - section->old.data, .size = bytes->size };
  assert (bytes->size <= sizeof patch.bytes);
  memcpy (patch.bytes, bytes->data, bytes->size);
  WO_PUSH (section->patches, patch);
  wo_bytes_free (bytes);
}

uint32_t
wo_get_offset (struct wasm_patched *section, struct wo_reader *in,
               const struct wasm_patched *target, uint32_t base)
{
  struct wasm_offset_field field
      = { in->next - section->old.data, base, target };
  uint32_t offset = wo_get_u32 (in);
  if (!in->failed)
    WO_PUSH (section->fields, field);
  return offset;
}

static int
compare_patches (const void *left, const void *right)
{
  const struct wasm_patch *a = left, *b = right;
  return (a->start > b->start) - (a->start < b->start);
}

void
wo_order_patches (struct wasm_patched *section)
{
  struct wasm_patch *patches = section->patches.items, last = { 0 };
  unsigned count = section->patches.count;
  if (count)
    qsort (patches, count, sizeof *patches, compare_patches);
  section->patches.count = 0;
  for (unsigned i = 0; i < count; i++)
    if (patches[i].start >= last.end)
      {
        patches[i].new_end
            = last.new_end + (patches[i].start - last.end) + patches[i].size;
        last = patches[section->patches.count++] = patches[i];
      }
}

static uint32_t
new_offset (const struct wasm_patched *section, uint32_t offset)
{
  const struct wasm_patch *patches = section->patches.items;
  unsigned low = 0;
  for (unsigned high = section->patches.count; low < high;)
    {
      unsigned middle = (low + high) / 2;
      if (patches[middle].end <= offset)
        low = middle + 1;
      else
        high = middle;
    }
  return low ? patches[low - 1].new_end + (offset - patches[low - 1].end)
             : offset;
}

void
wo_apply_patches (const struct wasm_patched *section, struct wo_bytes *out)
{
  const unsigned char *old = section->old.data;
  uint32_t done = 0;
  for (unsigned i = 0; i < section->patches.count; i++)
    {
      const struct wasm_patch *patch = &section->patches.items[i];
      wo_put_bytes (out, old + done, patch->start - done);
      wo_put_bytes (out, patch->bytes, patch->size);
      done = patch->end;
    }
  wo_put_bytes (out, old + done, section->old.size - done);

  for (unsigned i = 0; i < section->fields.count; i++)
    {
      struct wasm_offset_field field = section->fields.items[i];
      uint32_t value, at = new_offset (section, field.at);
      memcpy (&value, old + field.at, sizeof value);
      value = new_offset (field.target, field.base + value)
              - new_offset (field.target, field.base);
      /* In damaged input, a patch may have taken the field's place.  */
      if (at + sizeof value <= out->size)
        memcpy (out->data + at, &value, sizeof value);
    }
}
