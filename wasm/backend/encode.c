/* A function's instructions as bytes and relocations.  */

#include "wasm/debug/describe.h"
#include "wasm/format/encoding.h"

struct encoder
{
  struct wo_object *object;
  const struct wasm_instruction *instruction;
};

/* Relocate each field that is known only once the object is whole.  */

static bool
relocate (void *context, size_t offset, int64_t number)
{
  const struct encoder *encoder = context;
  const struct wasm_instruction *instruction = encoder->instruction;
  enum wasm_immediate immediate = wasm_ops[instruction->op].immediate;
  struct wo_relocation relocation
      = { .offset = offset, .symbol = instruction->symbol, .addend = number };
  switch (immediate)
    {
    case IMMEDIATE_TAG:
    case IMMEDIATE_CATCHES:
      relocation.type = RELOCATE_TAG_INDEX;
      relocation.symbol = NULL;
      break;
    case IMMEDIATE_FUNCTION:
    case IMMEDIATE_SIGNATURE:
      relocation.type = immediate == IMMEDIATE_FUNCTION
                            ? RELOCATE_FUNCTION_INDEX
                            : RELOCATE_TYPE_INDEX;
      relocation.signature = instruction->signature;
      relocation.addend = instruction->passing;
      break;
    case IMMEDIATE_GLOBAL:
      relocation.type = RELOCATE_GLOBAL_INDEX;
      relocation.addend = instruction->number;
      break;
    default:
      if (!instruction->symbol)
        return false;
      relocation.type = wasm_ops[instruction->op].access ? RELOCATE_ADDRESS_LEB
                        : instruction->symbol->kind == WO_SYMBOL_FUNCTION
                            ? RELOCATE_TABLE_INDEX_SLEB
                        : instruction->symbol->is_thread_local
                            ? RELOCATE_ADDRESS_IN_THREAD
                            : RELOCATE_ADDRESS_SLEB;
    }
  WO_PUSH (encoder->object->relocations, relocation);
  return true;
}

/* Append the clauses of the try_table TABLE to LIST, and count them.  */

static unsigned
list_catches (struct wo_bytes *list, const struct wasm_instruction *table)
{
  unsigned tags = table->catches.tags, label = table->catches.label;
  if (!tags)
    wo_put_catch (list, (struct wasm_catch){ WASM_NO_INDEX, label, true });
  for (unsigned left = tags; left; left &= left - 1)
    wo_put_catch (list,
                  (struct wasm_catch){ __builtin_ctz (left), label, false });
  return tags ? __builtin_popcount (tags) : 1;
}

static void
encode (struct wo_object *object, struct wo_bytes *out,
        const struct wasm_instruction *instruction)
{
  struct wasm_decoded plain
      = { .op = instruction->op,
          .index = instruction->index,
          .type = wo_type_code (instruction->type),
          .offset = instruction->number,
          .align_log2 = instruction->align_log2,
          .lane = instruction->lane,
          .bits = { instruction->bits[0], instruction->bits[1] } };
  struct wo_bytes list = { 0 };
  switch (wasm_ops[instruction->op].immediate)
    {
    case IMMEDIATE_I32:
    case IMMEDIATE_I64:
      plain.bits[0] = instruction->number;
      break;
    case IMMEDIATE_TAG:
      plain.index = wo_tag_of (instruction);
      break;
    case IMMEDIATE_CATCHES:
      plain.count = list_catches (&list, instruction);
      break;
    case IMMEDIATE_TABLE:
      plain.count = instruction->index - 1;
      for (unsigned i = 0; i < plain.count; i++)
        wo_put_uleb (&list, instruction->targets[i]);
      plain.index = instruction->targets[plain.count];
      break;
    default:
      break;
    }
  if (list.size)
    plain.list = wo_read_bytes (&list);
  struct encoder encoder = { object, instruction };
  wo_put_relocatable (out, &plain,
                      (struct wasm_relocator){ relocate, &encoder });
  wo_bytes_free (&list);
}

static void
declare_locals (struct wo_bytes *out, const struct wasm_function *function)
{
  struct wo_bytes types = { 0 };
  for (unsigned i = function->graph->signature->param_count;
       i < function->locals.count; i++)
    wo_put_byte (&types, wo_type_code (function->locals.items[i]));
  wo_put_locals (out, types.data, types.size);
  wo_bytes_free (&types);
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
  wo_put_marks (&body, function->is_never_inlined);
  for (unsigned i = 0; i < function->locals.count; i++)
    object->uses_simd |= function->locals.items[i] == WO_V128;
  unsigned count = function->body.count;
  uint32_t *offsets
      = function->graph->trail ? XNEWVEC (uint32_t, count + 2) : NULL;
  for (unsigned i = 0; i < count; i++)
    {
      const struct wasm_instruction *instruction = &function->body.items[i];
      if (offsets)
        offsets[i] = body.size;
      note_feature (object, instruction->op);
      wo_put_marks (&body, instruction->is_hinted ? instruction->leaning
                           : instruction->is_cold ? WASM_COLD_MARKS
                                                  : instruction->may_be_long);
      encode (object, &body, instruction);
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
