/* Encoding instructions and locals, for objects and for modules.  */

#include "wasm/format/encoding.h"

unsigned
wo_uleb_size (uint64_t value)
{
  return (63 - __builtin_clzll (value | 1)) / 7 + 1;
}

struct wasm_catch
wo_get_catch (struct wo_reader *list)
{
  unsigned kind = wo_get_byte (list);
  uint32_t tag = kind & WASM_CATCHES_ALL ? WASM_NO_INDEX : wo_get_uleb (list);
  return (struct wasm_catch){ tag, wo_get_uleb (list),
                              kind & WASM_CATCH_GIVES_REFERENCE };
}

/* Append NUMBER, or room for it if RELOCATOR claims it.  */

static void
put_field (struct wo_bytes *out, int64_t number, bool is_signed,
           struct wasm_relocator relocator)
{
  if (relocator.claim
      && relocator.claim (relocator.context, out->size, number))
    wo_put_padded_uleb (out, 0);
  else if (is_signed)
    wo_put_sleb (out, number);
  else
    wo_put_uleb (out, number);
}

static void
put_catch (struct wo_bytes *out, struct wasm_catch clause,
           struct wasm_relocator relocator)
{
  bool catches_all = clause.tag == WASM_NO_INDEX;
  wo_put_byte (
      out, (catches_all ? WASM_CATCHES_ALL : 0)
               | (clause.gives_reference ? WASM_CATCH_GIVES_REFERENCE : 0));
  if (!catches_all)
    put_field (out, clause.tag, false, relocator);
  wo_put_uleb (out, clause.label);
}

void
wo_put_catch (struct wo_bytes *out, struct wasm_catch clause)
{
  put_catch (out, clause, (struct wasm_relocator){ 0 });
}

static void
put_block_type (struct wo_bytes *out, const struct wasm_decoded *block)
{
  if (block->type)
    wo_put_byte (out, block->type);
  else
    wo_put_sleb (out, block->index);
}

static void
put_immediates (struct wo_bytes *out, const struct wasm_decoded *instruction,
                struct wasm_relocator relocator)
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
        put_catch (out, wo_get_catch (&list), relocator);
      break;
    case IMMEDIATE_TABLE:
      wo_put_uleb (out, instruction->count);
      for (uint32_t i = 0; i < instruction->count; i++)
        wo_put_uleb (out, wo_get_uleb (&list));
      /* Fall through.  */
    case IMMEDIATE_LABEL:
    case IMMEDIATE_LOCAL:
    case IMMEDIATE_ONE_TABLE:
    case IMMEDIATE_ELEMENTS:
    case IMMEDIATE_DATA:
      wo_put_uleb (out, instruction->index);
      break;
    case IMMEDIATE_TAG:
    case IMMEDIATE_FUNCTION:
    case IMMEDIATE_GLOBAL:
    case IMMEDIATE_SIGNATURE:
      put_field (out, instruction->index, false, relocator);
      if (immediate == IMMEDIATE_SIGNATURE)
        wo_put_uleb (out, instruction->table);
      break;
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
      put_field (out, instruction->offset, false, relocator);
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
      put_field (out, (int32_t) instruction->bits[0], true, relocator);
      break;
    case IMMEDIATE_I64:
      put_field (out, (int64_t) instruction->bits[0], true, relocator);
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
wo_put_relocatable (struct wo_bytes *out,
                    const struct wasm_decoded *instruction,
                    struct wasm_relocator relocator)
{
  unsigned code = wasm_ops[instruction->op].code;
  if (code > 0xff)
    {
      wo_put_byte (out, code >> 8);
      wo_put_uleb (out, code & 0xff);
    }
  else
    wo_put_byte (out, code);
  put_immediates (out, instruction, relocator);
}

void
wo_put_decoded (struct wo_bytes *out, const struct wasm_decoded *instruction)
{
  wo_put_relocatable (out, instruction, (struct wasm_relocator){ 0 });
}

void
wo_put_op (struct wo_bytes *out, enum wasm_op op, uint32_t index)
{
  wo_put_decoded (out, &(struct wasm_decoded){ .op = op, .index = index });
}

void
wo_put_i32 (struct wo_bytes *out, int32_t value)
{
  wo_put_decoded (out, &(struct wasm_decoded){ .op = WASM_I32_CONST,
                                               .bits = { (uint32_t) value } });
}

void
wo_put_access (struct wo_bytes *out, enum wasm_op op, uint32_t offset)
{
  wo_put_decoded (out, &(struct wasm_decoded){ .op = op, .offset = offset });
}

void
wo_put_if (struct wo_bytes *out)
{
  wo_put_decoded (
      out, &(struct wasm_decoded){ .op = WASM_IF, .type = WASM_TYPE_NONE });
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
