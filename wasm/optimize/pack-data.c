/* Leaving runs of zeros out of the data segments, and joining segments that
   lie close.  A memory that the module defines starts as zeros.  */

#include "wasm/optimize/edit.h"

struct packer
{
  struct wasm_module *module;
  WO_VEC (struct wasm_data_segment) pieces;
  struct wo_bytes bytes; /* Of the last piece, until it is closed.  */
  /* A run of zeros stays unless leaving it out saves more than this.  */
  uint64_t least_saving;
};

static uint64_t
start_of (const struct wasm_data_segment *segment)
{
  return segment->offset.bits[0];
}

static int
compare_starts (const void *left, const void *right)
{
  uint64_t a = start_of (left), b = start_of (right);
  return a < b ? -1 : a > b;
}

/* Whether SORTED, the COUNT segments in the order of their addresses, are all
   active, lie at known places inside the memory, and do not overlap.  */

static bool
are_plain (const struct wasm_module *module,
           const struct wasm_data_segment *sorted, uint32_t count)
{
  uint64_t end = 0;
  for (uint32_t i = 0; i < count; i++)
    {
      if (sorted[i].offset.op != WASM_I32_CONST || start_of (&sorted[i]) < end)
        return false;
      end = start_of (&sorted[i]) + sorted[i].bytes.size;
    }
  return end <= (uint64_t) module->memories.items[0].limits.minimum
                    * WASM_PAGE_SIZE;
}

static void
close_piece (struct packer *packer)
{
  if (packer->bytes.size)
    WO_LAST (packer->pieces).bytes
        = wo_keep_bytes (packer->module, &packer->bytes);
}

/* Whether a piece of at most SIZE bytes at ADDRESS costs less than the zeros
   between it and the last piece.  Set *GAP to their number.  */

static bool
is_worth_a_piece (const struct packer *packer, uint64_t address, uint32_t size,
                  uint64_t *gap)
{
  if (!packer->pieces.count)
    return true;
  *gap = address - start_of (&WO_LAST (packer->pieces)) - packer->bytes.size;
  /* The flags, i32.const, the address with its sign, end, and the size.  */
  unsigned header = 3 + wo_uleb_size (2 * address) + wo_uleb_size (size);
  return *gap > header + packer->least_saving;
}

static void
pack_segment (struct packer *packer, const struct wasm_data_segment *segment)
{
  struct wasm_name name = segment->name;
  for (uint32_t i = 0; i < segment->bytes.size; i++)
    {
      if (segment->bytes.data[i] == 0)
        continue;
      uint64_t address = start_of (segment) + i, gap = 0;
      if (name.text
          || is_worth_a_piece (packer, address, segment->bytes.size - i, &gap))
        {
          close_piece (packer);
          struct wasm_data_segment piece = {
            WASM_ACTIVE, { WASM_I32_CONST, .bits = { address } }, .name = name
          };
          WO_PUSH (packer->pieces, piece);
          name = (struct wasm_name){ 0 };
        }
      else
        while (gap--)
          wo_put_byte (&packer->bytes, 0);
      wo_put_byte (&packer->bytes, segment->bytes.data[i]);
    }
}

void
wo_pack_data (struct wasm_optimizer *optimizer)
{
  struct wasm_module *module = optimizer->module;
  uint32_t count = module->data.count;
  /* With a data count, the code may name segments.  */
  if (!count || !module->memories.count || module->imported[WASM_KIND_MEMORY]
      || module->data_count != WASM_NO_INDEX)
    return;
  struct wasm_data_segment *sorted
      = XDUPVEC (struct wasm_data_segment, module->data.items, count);
  qsort (sorted, count, sizeof *sorted, compare_starts);

  struct packer packer = { .module = module };
  for (bool again = are_plain (module, sorted, count); again;)
    {
      packer.pieces.count = 0;
      for (uint32_t i = 0; i < count; i++)
        pack_segment (&packer, &sorted[i]);
      close_piece (&packer);
      again = packer.pieces.count > WASM_MOST_ENTRIES;
      packer.least_saving = 2 * packer.least_saving + 16;
      if (again)
        continue;
      module->data.count = 0;
      for (unsigned i = 0; i < packer.pieces.count; i++)
        WO_PUSH (module->data, packer.pieces.items[i]);
    }
  WO_FREE (packer.pieces);
  free (sorted);
}
