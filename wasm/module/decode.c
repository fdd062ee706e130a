/* Decoding a function's body, one instruction at a time.  */

#include "wasm/module/read.h"

enum
{
  FIRST_PREFIX = 0xfb,
  LAST_PREFIX = 0xfe,
  ALIGNMENT_NAMES_MEMORY = 1 << 6
};

/* The instructions of other proposals.  */
static const struct
{
  unsigned prefix, first, last;
  const char *proposal;
} refusals[] = {
  { 0, 0x14, 0x15, "function-references" },
  { 0, 0xd3, 0xd3, "gc" },
  { 0, 0xd4, 0xd6, "function-references" },
  { 0, 0xe0, 0xe6, "stack-switching" },
  { 0xfb, 0x00, 0x1e, "gc" },
  { 0xfb, 0x80, 0xb8, "stringref" },
  { 0xfc, 0x12, 0x12, "memory-control" },
  { 0xfc, 0x13, 0x16, "wide-arithmetic" },
  { 0xfc, 0x30, 0x31, "half-precision" },
  { 0xfd, 0x100, 0x113, "relaxed-simd" },
  { 0xfd, 0x120, 0x14f, "half-precision" },
  { 0xfe, 0x04, 0x04, "shared-everything-threads" },
  { 0xfe, 0x4f, 0x72, "shared-everything-threads" },
};

/* For each instruction of relaxed SIMD, how many vectors it takes.  */
#define FIRST_RELAXED 0x100
static const unsigned char relaxed_operands[]
    = { 2, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 3 };

static enum wasm_op
take_op (struct wasm_decoder *decoder)
{
  const unsigned char *at = decoder->in.next;
  unsigned prefix = 0, number = wo_take_byte (decoder);
  if (number >= FIRST_PREFIX && number <= LAST_PREFIX)
    {
      prefix = number;
      number = wo_take_u32 (decoder);
    }
  enum wasm_op op = number <= 0xff ? wo_op_with_code (prefix << 8 | number)
                                   : WASM_OP_COUNT;
  if (op != WASM_OP_COUNT)
    return op;
  if (decoder->relaxed && prefix == 0xfd
      && number - FIRST_RELAXED < ARRAY_SIZE (relaxed_operands))
    {
      static const enum wasm_op stand_ins[]
          = { [1] = WASM_V128_NOT, WASM_V128_AND, WASM_V128_BITSELECT };
      *decoder->relaxed |= WASM_USES_RELAXED_SIMD;
      return stand_ins[relaxed_operands[number - FIRST_RELAXED]];
    }

  for (size_t i = 0; i < ARRAY_SIZE (refusals); i++)
    if (prefix == refusals[i].prefix && number >= refusals[i].first
        && number <= refusals[i].last)
      wo_refuse (decoder, at, "this instruction", refusals[i].proposal);
  if (prefix)
    wo_reject (decoder, at, "0x%02x %u is not an instruction", prefix, number);
  else
    wo_reject (decoder, at, "0x%02x is not an instruction", number);
  return WASM_NOP;
}

/* Whether the next byte, as a signed LEB, is whole and negative: a type's
   code, where the index of a type may also stand.  */

static bool
at_type_code (const struct wasm_decoder *decoder)
{
  return wo_remaining (&decoder->in) && *decoder->in.next >> 6 == 1;
}

static void
take_block_type (struct wasm_decoder *decoder, struct wasm_decoded *block)
{
  const unsigned char *at = decoder->in.next;
  if (at_type_code (decoder))
    {
      block->type = *at == WASM_TYPE_NONE ? wo_take_byte (decoder)
                                          : wo_take_type (decoder);
      return;
    }
  int64_t index = wo_take_signed (decoder, 33);
  if (index < 0)
    wo_reject (decoder, at, "a block's type is malformed");
  block->index = index;
}

static void
take_catches (struct wasm_decoder *decoder, struct wasm_decoded *table)
{
  table->count = wo_take_count (decoder, WASM_MOST_CATCHES, "catch clauses");
  table->list = decoder->in;
  for (uint32_t i = 0; i < table->count; i++)
    {
      const unsigned char *at = decoder->in.next;
      unsigned kind = wo_take_byte (decoder);
      if (kind > (WASM_CATCHES_ALL | WASM_CATCH_GIVES_REFERENCE))
        wo_reject (decoder, at, "0x%02x is not a kind of catch clause", kind);
      if (!(kind & WASM_CATCHES_ALL))
        wo_take_index (decoder, WASM_NO_INDEX, "tag");
      wo_take_u32 (decoder);
    }
  table->list.end = decoder->in.next;
}

static void
take_labels (struct wasm_decoder *decoder, struct wasm_decoded *table)
{
  table->count = wo_take_count (decoder, WASM_LONGEST_BRANCH_TABLE,
                                "entries in a br_table");
  table->list = decoder->in;
  for (uint32_t i = 0; i < table->count; i++)
    wo_take_u32 (decoder);
  table->list.end = decoder->in.next;
  table->index = wo_take_u32 (decoder);
}

static void
take_zero (struct wasm_decoder *decoder, enum wasm_op op)
{
  const unsigned char *at = decoder->in.next;
  if (wo_take_byte (decoder) == 0)
    return;
  if (op == WASM_ATOMIC_FENCE)
    wo_reject (decoder, at, "atomic.fence must end in a zero byte");
  else
    wo_refuse (decoder, at, "a memory's index", "multi-memory");
}

static void
take_address (struct wasm_decoder *decoder, struct wasm_decoded *access)
{
  const unsigned char *at = decoder->in.next;
  access->align_log2 = wo_take_u32 (decoder);
  if (access->align_log2 / ALIGNMENT_NAMES_MEMORY == 1)
    wo_refuse (decoder, at, "a memory's index", "multi-memory");
  access->offset = wo_take_u32 (decoder);
}

static void
take_bits (struct wasm_decoder *decoder, uint64_t *bits, unsigned size)
{
  struct wasm_span span = wo_take_bytes (decoder, size);
  memcpy (bits, span.data, span.size);
}

static void
take_immediates (struct wasm_decoder *decoder, struct wasm_decoded *out)
{
  const unsigned char *at = decoder->in.next;
  switch (wasm_ops[out->op].immediate)
    {
    case IMMEDIATE_NONE:
      break;
    case IMMEDIATE_OPENS:
      take_block_type (decoder, out);
      break;
    case IMMEDIATE_CATCHES:
      take_block_type (decoder, out);
      take_catches (decoder, out);
      break;
    case IMMEDIATE_TABLE:
      take_labels (decoder, out);
      break;
    case IMMEDIATE_TAG:
    case IMMEDIATE_LABEL:
    case IMMEDIATE_FUNCTION:
    case IMMEDIATE_LOCAL:
    case IMMEDIATE_GLOBAL:
    case IMMEDIATE_ONE_TABLE:
    case IMMEDIATE_ELEMENTS:
    case IMMEDIATE_DATA:
      out->index = wo_take_u32 (decoder);
      break;
    case IMMEDIATE_SIGNATURE:
    case IMMEDIATE_TWO_TABLES:
    case IMMEDIATE_ELEMENTS_TABLE:
      out->index = wo_take_u32 (decoder);
      out->table = wo_take_u32 (decoder);
      break;
    case IMMEDIATE_DATA_ZERO:
      out->index = wo_take_u32 (decoder);
      take_zero (decoder, out->op);
      break;
    case IMMEDIATE_REFERENCE_TYPE:
      if (wo_remaining (&decoder->in) && !at_type_code (decoder))
        wo_refuse (decoder, at, "a typed reference", "function-references");
      out->type = wo_take_reference_type (decoder);
      break;
    case IMMEDIATE_RESULT_TYPES:
      if (wo_take_u32 (decoder) != 1)
        wo_reject (decoder, at, "select must have one result type");
      out->type = wo_take_type (decoder);
      break;
    case IMMEDIATE_MEMORY:
      take_address (decoder, out);
      break;
    case IMMEDIATE_MEMORY_LANE:
      take_address (decoder, out);
      /* Fall through.  */
    case IMMEDIATE_LANE:
      out->lane = wo_take_byte (decoder);
      break;
    case IMMEDIATE_ZEROS:
      take_zero (decoder, out->op);
      /* Fall through.  */
    case IMMEDIATE_ZERO:
      take_zero (decoder, out->op);
      break;
    case IMMEDIATE_I32:
      out->bits[0] = (uint32_t) wo_take_signed (decoder, 32);
      break;
    case IMMEDIATE_I64:
      out->bits[0] = wo_take_signed (decoder, 64);
      break;
    case IMMEDIATE_F32:
      take_bits (decoder, out->bits, 4);
      break;
    case IMMEDIATE_F64:
      take_bits (decoder, out->bits, 8);
      break;
    case IMMEDIATE_V128:
    case IMMEDIATE_SHUFFLE:
      take_bits (decoder, out->bits, 16);
      break;
    }
}

bool
wo_decode (struct wasm_decoder *decoder, struct wasm_decoded *instruction)
{
  if (decoder->in.next == decoder->in.end)
    return false;
  *instruction = (struct wasm_decoded){ .start = decoder->in.next };
  instruction->op = take_op (decoder);
  take_immediates (decoder, instruction);
  return !decoder->error;
}

/* Step over the declarations of locals, and return COUNT plus their number.
   Unless TYPES is null, store their types there, from COUNT on.  */

static uint32_t
take_locals (struct wasm_decoder *decoder, uint32_t count,
             unsigned char *types)
{
  for (uint32_t runs = wo_take_count (decoder, UINT32_MAX, "groups of locals");
       runs > 0; runs--)
    {
      const unsigned char *at = decoder->in.next;
      uint32_t length = wo_take_u32 (decoder);
      enum wasm_type type = wo_take_type (decoder);
      if (!wo_check_limit (decoder, at, (uint64_t) count + length,
                           WASM_MOST_LOCALS, "locals"))
        break;
      if (types)
        memset (types + count, type, length);
      count += length;
    }
  return count;
}

void
wo_skip_locals (struct wasm_decoder *decoder)
{
  take_locals (decoder, 0, NULL);
}

struct wasm_decoder
wo_open_body (const struct wasm_module *module, uint32_t function,
              struct wasm_locals *locals)
{
  struct wasm_types params = wo_function_signature (module, function)->params;
  struct wasm_decoder decoder
      = wo_open_span (module->functions.items[function].body);
  struct wasm_decoder again = decoder;
  uint32_t count = take_locals (&decoder, params.count, NULL);
  if (locals)
    {
      *locals
          = (struct wasm_locals){ xmemdup (params.items, params.count, count),
                                  count };
      if (!decoder.error)
        take_locals (&again, params.count, locals->items);
    }
  return decoder;
}

struct wasm_signature
wo_block_signature (const struct wasm_module *module,
                    const struct wasm_decoded *block)
{
  static const unsigned char types[]
      = { WASM_TYPE_I32,    WASM_TYPE_I64,      WASM_TYPE_F32,
          WASM_TYPE_F64,    WASM_TYPE_V128,     WASM_TYPE_FUNCREF,
          WASM_TYPE_EXNREF, WASM_TYPE_EXTERNREF };
  if (!block->type)
    return module->types.items[block->index];
  const unsigned char *result = memchr (types, block->type, sizeof types);
  return (struct wasm_signature){ .params = { types, 0 },
                                  .results
                                  = { result ? result : types, !!result },
                                  .canonical = WASM_NO_INDEX };
}

unsigned
wo_lane_count (enum wasm_op op)
{
  return 16 / wasm_ops[op].size;
}
