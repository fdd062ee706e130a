/* Encoding decoded instructions and locals again, as briefly as can be.  */

#include "wasm/optimize/edit.h"

unsigned
wo_uleb_size (uint64_t value)
{
  return (63 - __builtin_clzll (value | 1)) / 7 + 1;
}

void
wo_put_catch (struct wo_bytes *out, struct wasm_catch clause)
{
  bool catches_all = clause.tag == WASM_NO_INDEX;
  wo_put_byte (
      out, (catches_all ? WASM_CATCHES_ALL : 0)
               | (clause.gives_reference ? WASM_CATCH_GIVES_REFERENCE : 0));
  if (!catches_all)
    wo_put_uleb (out, clause.tag);
  wo_put_uleb (out, clause.label);
}

static void
put_block_type (struct wo_bytes *out, const struct wasm_decoded *block)
{
  if (block->type)
    wo_put_byte (out, block->type);
  else
    wo_put_sleb (out, block->index);
}

void
wo_put_immediates (struct wo_bytes *out,
                   const struct wasm_decoded *instruction)
{
  struct wo_reader list = instruction->list;
  enum wasm_immediate immediate = wasm_ops[instruction->op].immediate;
  switch (immediate)
    {
    case IMMEDIATE_NONE:
      break;
    case IMMEDIATE_OPENS:
      put_block_type (out, instruction);
      break;
    case IMMEDIATE_CATCHES:
      put_block_type (out, instruction);
      wo_put_uleb (out, instruction->count);
      for (uint32_t i = 0; i < instruction->count; i++)
        wo_put_catch (out, wo_get_catch (&list));
      break;
    case IMMEDIATE_TABLE:
      wo_put_uleb (out, instruction->count);
      for (uint32_t i = 0; i < instruction->count; i++)
        wo_put_uleb (out, wo_get_uleb (&list));
      /* Fall through.  */
    case IMMEDIATE_TAG:
    case IMMEDIATE_LABEL:
    case IMMEDIATE_FUNCTION:
    case IMMEDIATE_LOCAL:
    case IMMEDIATE_GLOBAL:
    case IMMEDIATE_ONE_TABLE:
    case IMMEDIATE_ELEMENTS:
    case IMMEDIATE_DATA:
      wo_put_uleb (out, instruction->index);
      break;
    case IMMEDIATE_SIGNATURE:
    case IMMEDIATE_TWO_TABLES:
    case IMMEDIATE_ELEMENTS_TABLE:
    case IMMEDIATE_DATA_ZERO:
      wo_put_uleb (out, instruction->index);
      wo_put_uleb (out, instruction->table);
      break;
    case IMMEDIATE_RESULT_TYPES:
      wo_put_uleb (out, 1);
      /* Fall through.  */
    case IMMEDIATE_REFERENCE_TYPE:
      wo_put_byte (out, instruction->type);
      break;
    case IMMEDIATE_MEMORY:
    case IMMEDIATE_MEMORY_LANE:
      wo_put_uleb (out, instruction->align_log2);
      wo_put_uleb (out, instruction->offset);
      if (immediate == IMMEDIATE_MEMORY)
        break;
      /* Fall through.  */
    case IMMEDIATE_LANE:
      wo_put_byte (out, instruction->lane);
      break;
    case IMMEDIATE_ZERO:
    case IMMEDIATE_ZEROS:
      wo_put_bytes (out, "\0", immediate == IMMEDIATE_ZERO ? 1 : 2);
      break;
    case IMMEDIATE_I32:
      wo_put_sleb (out, (int32_t) instruction->bits[0]);
      break;
    case IMMEDIATE_I64:
      wo_put_sleb (out, (int64_t) instruction->bits[0]);
      break;
    case IMMEDIATE_F32:
    case IMMEDIATE_F64:
      wo_put_bytes (out, instruction->bits,
                    immediate == IMMEDIATE_F32 ? 4 : 8);
      break;
    case IMMEDIATE_V128:
    case IMMEDIATE_SHUFFLE:
      wo_put_bytes (out, instruction->bits, 16);
      break;
    }
}

void
wo_put_decoded (struct wo_bytes *out, const struct wasm_decoded *instruction)
{
  unsigned code = wasm_ops[instruction->op].code;
  if (code > 0xff)
    {
      wo_put_byte (out, code >> 8);
      wo_put_uleb (out, code & 0xff);
    }
  else
    wo_put_byte (out, code);
  wo_put_immediates (out, instruction);
}

void
wo_put_op (struct wo_bytes *out, enum wasm_op op, uint32_t index)
{
  wo_put_decoded (out, &(struct wasm_decoded){ .op = op, .index = index });
}

void
wo_put_locals (struct wo_bytes *out, const unsigned char *types,
               uint32_t count)
{
  uint32_t runs = 0;
  for (uint32_t i = 0; i < count; i++)
    runs += i == 0 || types[i] != types[i - 1];
  wo_put_uleb (out, runs);
  for (uint32_t start = 0, end = 0; start < count; start = end)
    {
      while (end < count && types[end] == types[start])
        end++;
      wo_put_uleb (out, end - start);
      wo_put_byte (out, types[start]);
    }
}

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
