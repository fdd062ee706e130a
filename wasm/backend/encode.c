/* A function's instructions as bytes and relocations.  */

#include "wasm/debug/describe.h"
#include "wasm/optimize/edit.h"

/* Leave room for a number that is known only once the object is whole.  */

static void
relocate (struct wo_object *object, struct wo_bytes *out,
          enum wo_relocation_type type,
          const struct wasm_instruction *instruction)
{
  bool calls = type == RELOCATE_FUNCTION_INDEX || type == RELOCATE_TYPE_INDEX;
  struct wo_relocation relocation
      = { .type = type,
          .offset = out->size,
          .symbol = instruction->symbol,
          .signature = calls ? instruction->signature : NULL,
          .addend
          = calls ? instruction->passing : (int32_t) instruction->number };
  WO_PUSH (object->relocations, relocation);
  wo_put_padded_uleb (out, 0);
}

static void
put_tag (struct wo_object *object, struct wo_bytes *out, enum wo_tag tag)
{
  relocate (object, out, RELOCATE_TAG_INDEX,
            &(struct wasm_instruction){ .number = tag });
}

static void
put_catches (struct wo_object *object, struct wo_bytes *out,
             const struct wasm_instruction *table)
{
  enum
  {
    CATCH = 0,
    CATCH_ALL_REF = 3
  };
  unsigned tags = table->catches.tags;
  wo_put_uleb (out, tags ? __builtin_popcount (tags) : 1);
  do
    {
      wo_put_byte (out, tags ? CATCH : CATCH_ALL_REF);
      if (tags)
        put_tag (object, out, __builtin_ctz (tags));
      wo_put_uleb (out, table->catches.label);
      tags &= tags - 1;
    }
  while (tags);
}

static void
encode_immediate (struct wo_object *object, struct wo_bytes *out,
                  const struct wasm_instruction *instruction)
{
  enum wasm_immediate immediate = wasm_ops[instruction->op].immediate;
  switch (immediate)
    {
    case IMMEDIATE_OPENS:
    case IMMEDIATE_CATCHES:
      wo_put_byte (out, wo_type_code (instruction->type));
      if (immediate == IMMEDIATE_CATCHES)
        put_catches (object, out, instruction);
      break;
    case IMMEDIATE_TAG:
      put_tag (object, out, wo_tag_of (instruction));
      break;
    case IMMEDIATE_TABLE:
      wo_put_uleb (out, instruction->index - 1);
      for (unsigned i = 0; i < instruction->index; i++)
        wo_put_uleb (out, instruction->targets[i]);
      break;
    case IMMEDIATE_FUNCTION:
      relocate (object, out, RELOCATE_FUNCTION_INDEX, instruction);
      break;
    case IMMEDIATE_SIGNATURE:
      relocate (object, out, RELOCATE_TYPE_INDEX, instruction);
      wo_put_byte (out, 0);
      break;
    case IMMEDIATE_GLOBAL:
      relocate (object, out, RELOCATE_GLOBAL_INDEX, instruction);
      break;
    case IMMEDIATE_MEMORY:
    case IMMEDIATE_MEMORY_LANE:
      wo_put_byte (out, instruction->align_log2);
      if (instruction->symbol)
        relocate (object, out, RELOCATE_ADDRESS_LEB, instruction);
      else
        wo_put_uleb (out, instruction->number);
      if (immediate == IMMEDIATE_MEMORY_LANE)
        wo_put_byte (out, instruction->lane);
      break;
    case IMMEDIATE_I32:
    case IMMEDIATE_I64:
      if (!instruction->symbol)
        wo_put_sleb (out, instruction->number);
      else
        relocate (object, out,
                  instruction->symbol->kind == WO_SYMBOL_FUNCTION
                      ? RELOCATE_TABLE_INDEX_SLEB
                      : RELOCATE_ADDRESS_SLEB,
                  instruction);
      break;
    default:
      wo_put_immediates (
          out, &(struct wasm_decoded){
                   .op = instruction->op,
                   .index = instruction->index,
                   .lane = instruction->lane,
                   .bits = { instruction->bits[0], instruction->bits[1] } });
    }
}

static void
declare_locals (struct wo_bytes *out, const struct wasm_function *function)
{
  const enum wo_type *types = function->locals.items;
  struct wo_bytes runs = { 0 };
  unsigned run_count = 0, end = function->graph->signature->param_count;
  for (unsigned start = end; start < function->locals.count; start = end)
    {
      while (end < function->locals.count && types[end] == types[start])
        end++;
      wo_put_uleb (&runs, end - start);
      wo_put_byte (&runs, wo_type_code (types[start]));
      run_count++;
    }
  wo_put_uleb (out, run_count);
  wo_put_bytes (out, runs.data, runs.size);
  wo_bytes_free (&runs);
}

static void
note_feature (struct wo_object *object, enum wasm_op op)
{
  object->uses_simd |= wasm_ops[op].code >> 8 == 0xfd;
  object->uses_tail_calls
      |= op == WASM_RETURN_CALL || op == WASM_RETURN_CALL_INDIRECT;
  object->uses_exnref |= op == WASM_THROW_REF;
}

size_t
wo_encode_function (struct wo_object *object,
                    const struct wasm_function *function)
{
  struct wo_bytes body = { 0 };
  unsigned first_relocation = object->relocations.count;
  declare_locals (&body, function);
  for (unsigned i = 0; i < function->locals.count; i++)
    object->uses_simd |= function->locals.items[i] == WO_V128;
  unsigned count = function->body.count;
  uint32_t *offsets
      = function->graph->trail ? XNEWVEC (uint32_t, count + 2) : NULL;
  for (unsigned i = 0; i < count; i++)
    {
      const struct wasm_instruction *instruction = &function->body.items[i];
      unsigned code = wasm_ops[instruction->op].code;
      if (offsets)
        offsets[i] = body.size;
      note_feature (object, instruction->op);
      if (code > 0xff)
        {
          wo_put_byte (&body, code >> 8);
          wo_put_uleb (&body, code & 0xff);
        }
      else
        wo_put_byte (&body, code);
      encode_immediate (object, &body, instruction);
    }
  wo_put_byte (&body, wasm_ops[WASM_END].code);

  size_t size = body.size;
  if (offsets)
    {
      offsets[count] = size - 1;
      offsets[count + 1] = size;
      wo_describe_code (function, offsets);
      free (offsets);
    }
  wo_put_sized (&object->code, &body);
  for (unsigned i = first_relocation; i < object->relocations.count; i++)
    object->relocations.items[i].offset += object->code.size - size;
  wo_bytes_free (&body);
  return size;
}
