/* Validating a function's body, with a stack of types and one of labels.  */

#include <limits.h>

#include "wasm/module/read.h"

/* A value that code which cannot be reached takes from an empty stack, and
   what to ask for when any type will do.  */
#define ANY_TYPE 0

/* Only calls and blocks with many results can pass this.  */
#define MOST_OPERANDS WASM_LARGEST_BODY

struct frame
{
  /* What opened it or its present arm.  The function is a block.  */
  enum wasm_op op;
  struct wasm_types params, results;
  unsigned height; /* Of the stack below it.  */
  bool is_unreachable;
};

struct validator
{
  struct wasm_module *module;
  struct wasm_decoder decoder;
  struct wasm_decoded now;
  struct wasm_locals locals;
  WO_VEC (unsigned char) stack;
  WO_VEC (struct frame) frames;
  unsigned kept; /* The operands that NOW has left alone.  */
};

#define FAULT(validator, format, ...)                                         \
  wo_reject (&(validator)->decoder, (validator)->now.start, "%s " format,     \
             wasm_ops[(validator)->now.op].text, ##__VA_ARGS__)

static bool
exists (struct validator *validator, uint32_t index, uint32_t count,
        const char *what)
{
  return wo_check_index (&validator->decoder, validator->now.start, index,
                         count, what);
}

static bool
has (struct validator *validator, enum wasm_kind kind, uint32_t index)
{
  return exists (validator, index, wo_count_of (validator->module, kind),
                 wo_kind_name (kind));
}

static void
push (struct validator *validator, enum wasm_type type)
{
  if (validator->kept > validator->stack.count)
    validator->kept = validator->stack.count;
  WO_PUSH (validator->stack, type);
}

static void
push_all (struct validator *validator, struct wasm_types types)
{
  if (validator->stack.count + types.count > MOST_OPERANDS)
    FAULT (validator, "leaves over %u values on the stack", MOST_OPERANDS);
  else
    for (uint32_t i = 0; i < types.count; i++)
      push (validator, types.items[i]);
}

/* Check the value that has DEPTH others above it, and return its type.  */

static enum wasm_type
peek (struct validator *validator, unsigned depth, enum wasm_type wanted)
{
  const struct frame *frame = &WO_LAST (validator->frames);
  enum wasm_type found = frame->is_unreachable ? ANY_TYPE : WASM_TYPE_NONE;
  if (depth < validator->stack.count - frame->height)
    found = validator->stack.items[validator->stack.count - 1 - depth];
  if (found == WASM_TYPE_NONE || (wanted && found && found != wanted))
    FAULT (validator, "needs %s, and finds %s",
           wanted ? wo_wasm_type_name (wanted) : "a value",
           wo_wasm_type_name (found));
  return found;
}

static void
peek_all (struct validator *validator, struct wasm_types types)
{
  for (uint32_t i = 0; i < types.count; i++)
    peek (validator, i, types.items[types.count - 1 - i]);
}

static enum wasm_type
pop (struct validator *validator, enum wasm_type wanted)
{
  enum wasm_type found = peek (validator, 0, wanted);
  if (validator->stack.count > WO_LAST (validator->frames).height)
    validator->stack.count--;
  return found;
}

static void
pop_all (struct validator *validator, struct wasm_types types)
{
  for (uint32_t i = types.count; i-- > 0;)
    pop (validator, types.items[i]);
}

static void
become_unreachable (struct validator *validator)
{
  validator->stack.count = WO_LAST (validator->frames).height;
  WO_LAST (validator->frames).is_unreachable = true;
}

static const struct frame *
find_label (struct validator *validator, uint32_t label)
{
  unsigned count = validator->frames.count;
  if (!exists (validator, label, count, "label"))
    label = 0;
  return &validator->frames.items[count - 1 - label];
}

static struct wasm_types
label_types (struct validator *validator, uint32_t label)
{
  const struct frame *frame = find_label (validator, label);
  return frame->op == WASM_LOOP ? frame->params : frame->results;
}

static struct wasm_types
tag_types (struct validator *validator, uint32_t tag)
{
  return has (validator, WASM_KIND_TAG, tag)
             ? wo_tag_signature (validator->module, tag)->params
             : (struct wasm_types){ 0 };
}

static void
check_catch (struct validator *validator, struct wasm_catch clause)
{
  struct wasm_types wanted = label_types (validator, clause.label);
  struct wasm_types given = { 0 };
  if (clause.tag != WASM_NO_INDEX)
    given = tag_types (validator, clause.tag);
  bool fits = true;
  if (clause.gives_reference)
    fits = wanted.count && wanted.items[--wanted.count] == WASM_TYPE_EXNREF;
  if (!fits || !wo_same_types (wanted, given))
    FAULT (validator, "gives label %u other types than it takes",
           clause.label);
}

static void
open_block (struct validator *validator)
{
  struct wasm_decoded *now = &validator->now;
  if (!now->type
      && !exists (validator, now->index, validator->module->types.count,
                  "type"))
    return;
  for (uint32_t i = 0; i < now->count; i++)
    check_catch (validator, wo_get_catch (&now->list));
  if (now->op == WASM_IF)
    pop (validator, WASM_TYPE_I32);
  struct wasm_signature type = wo_block_signature (validator->module, now);
  pop_all (validator, type.params);
  struct frame frame
      = { now->op, type.params, type.results, validator->stack.count, false };
  WO_PUSH (validator->frames, frame);
  push_all (validator, type.params);
}

/* End the present arm of the innermost block, and begin one that is GIVEN
   those values.  */

static void
next_arm (struct validator *validator, struct wasm_types given)
{
  struct frame *frame = &WO_LAST (validator->frames);
  pop_all (validator, frame->results);
  if (validator->stack.count > frame->height)
    FAULT (validator, "finds %s left over on the stack",
           WO_LAST (validator->stack)
               ? wo_wasm_type_name (WO_LAST (validator->stack))
               : "a value");
  frame->op = validator->now.op;
  frame->is_unreachable = false;
  push_all (validator, given);
}

static void
close_block (struct validator *validator)
{
  const struct frame *frame = &WO_LAST (validator->frames);
  if (frame->op == WASM_IF && !wo_same_types (frame->params, frame->results))
    FAULT (validator, "closes an if that needs an else, to give its results");
  next_arm (validator, frame->results);
  validator->frames.count--;
}

static void
check_branch_table (struct validator *validator)
{
  struct wasm_decoded *now = &validator->now;
  pop (validator, WASM_TYPE_I32);
  struct wasm_types last = label_types (validator, now->index);
  peek_all (validator, last);
  for (uint32_t i = 0; i < now->count && !validator->decoder.error; i++)
    {
      struct wasm_types types
          = label_types (validator, wo_get_uleb (&now->list));
      if (types.count != last.count)
        FAULT (validator, "has labels that take %u and %u values", types.count,
               last.count);
      else if (!wo_same_types (types, last))
        peek_all (validator, types);
    }
  become_unreachable (validator);
}

static enum wasm_type
table_type (struct validator *validator, uint32_t table)
{
  return has (validator, WASM_KIND_TABLE, table)
             ? validator->module->tables.items[table].type
             : WASM_TYPE_FUNCREF;
}

static void
check_table_holds (struct validator *validator, uint32_t table,
                   enum wasm_type type)
{
  if (table_type (validator, table) != type)
    FAULT (validator, "needs table %u to hold %s", table,
           wo_wasm_type_name (type));
}

static void
check_call (struct validator *validator)
{
  const struct wasm_module *module = validator->module;
  const struct wasm_decoded *now = &validator->now;
  bool is_direct = wasm_ops[now->op].immediate == IMMEDIATE_FUNCTION;
  if (is_direct ? !has (validator, WASM_KIND_FUNCTION, now->index)
                : !exists (validator, now->index, module->types.count, "type"))
    return;
  if (!is_direct)
    {
      check_table_holds (validator, now->table, WASM_TYPE_FUNCREF);
      pop (validator, WASM_TYPE_I32);
    }
  const struct wasm_signature *type
      = is_direct ? wo_function_signature (module, now->index)
                  : &module->types.items[now->index];
  pop_all (validator, type->params);
  if (now->op == WASM_CALL || now->op == WASM_CALL_INDIRECT)
    push_all (validator, type->results);
  else if (wo_same_types (type->results, validator->frames.items[0].results))
    become_unreachable (validator);
  else
    FAULT (validator, "gives other results than its function");
}

/* False if the instruction is not one that steers control.  */

static bool
check_control (struct validator *validator)
{
  const struct wasm_decoded *now = &validator->now;
  const struct frame *frame = &WO_LAST (validator->frames);
  struct wasm_types types = { 0 };
  switch (now->op)
    {
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF:
    case WASM_TRY:
    case WASM_TRY_TABLE:
      open_block (validator);
      return true;
    case WASM_ELSE:
      if (frame->op != WASM_IF)
        FAULT (validator, "does not follow an if");
      next_arm (validator, frame->params);
      return true;
    case WASM_CATCH:
      types = tag_types (validator, now->index);
      /* Fall through.  */
    case WASM_CATCH_ALL:
      if (frame->op != WASM_TRY && frame->op != WASM_CATCH)
        FAULT (validator, "does not follow a try or a catch");
      next_arm (validator, types);
      return true;
    case WASM_DELEGATE:
      if (frame->op != WASM_TRY)
        FAULT (validator, "does not follow a try");
      exists (validator, now->index, validator->frames.count - 1, "label");
      /* Fall through.  */
    case WASM_END:
      close_block (validator);
      return true;
    case WASM_BR_IF:
      pop (validator, WASM_TYPE_I32);
      types = label_types (validator, now->index);
      pop_all (validator, types);
      push_all (validator, types);
      return true;
    case WASM_BR_TABLE:
      check_branch_table (validator);
      return true;
    case WASM_CALL:
    case WASM_CALL_INDIRECT:
    case WASM_RETURN_CALL:
    case WASM_RETURN_CALL_INDIRECT:
      check_call (validator);
      return true;

    case WASM_UNREACHABLE:
      break;
    case WASM_BR:
      types = label_types (validator, now->index);
      break;
    case WASM_RETURN:
      types = validator->frames.items[0].results;
      break;
    case WASM_THROW:
      types = tag_types (validator, now->index);
      break;
    case WASM_THROW_REF:
      pop (validator, WASM_TYPE_EXNREF);
      break;
    case WASM_RETHROW:
      frame = find_label (validator, now->index);
      if (frame->op != WASM_CATCH && frame->op != WASM_CATCH_ALL)
        FAULT (validator, "names a label that is not a catch");
      break;
    default:
      return false;
    }
  peek_all (validator, types);
  become_unreachable (validator);
  return true;
}

static void
check_select (struct validator *validator)
{
  enum wasm_type type = validator->now.type;
  pop (validator, WASM_TYPE_I32);
  for (int i = 0; i < 2; i++)
    {
      enum wasm_type found = pop (validator, type);
      type = type ? type : found;
    }
  if (!validator->now.type && wo_is_reference (type))
    FAULT (validator, "must state its type, to choose between references");
  push (validator, type);
}

static void
check_variable (struct validator *validator)
{
  enum wasm_op op = validator->now.op;
  uint32_t index = validator->now.index;
  bool is_local = wasm_ops[op].immediate == IMMEDIATE_LOCAL;
  if (is_local ? !exists (validator, index, validator->locals.count, "local")
               : !has (validator, WASM_KIND_GLOBAL, index))
    return;
  const struct wasm_global *globals = validator->module->globals.items;
  enum wasm_type type
      = is_local ? validator->locals.items[index] : globals[index].type;
  if (op == WASM_GLOBAL_SET && !globals[index].is_mutable)
    FAULT (validator, "changes global %u, which is constant", index);
  if (op != WASM_LOCAL_GET && op != WASM_GLOBAL_GET)
    pop (validator, type);
  if (op != WASM_LOCAL_SET && op != WASM_GLOBAL_SET)
    push (validator, type);
}

static void
check_table_access (struct validator *validator)
{
  enum wasm_op op = validator->now.op;
  enum wasm_type type = table_type (validator, validator->now.index);
  if (op != WASM_TABLE_SET)
    pop (validator, WASM_TYPE_I32);
  if (op != WASM_TABLE_GET)
    pop (validator, type);
  if (op == WASM_TABLE_SET || op == WASM_TABLE_FILL)
    pop (validator, WASM_TYPE_I32);
  else
    push (validator, op == WASM_TABLE_GET ? type : WASM_TYPE_I32);
}

/* An instruction whose types depend on the module or on the stack.  */

static void
check_polymorphic (struct validator *validator)
{
  const struct wasm_decoded *now = &validator->now;
  enum wasm_type type;
  switch (now->op)
    {
    case WASM_DROP:
      pop (validator, ANY_TYPE);
      break;
    case WASM_SELECT:
    case WASM_SELECT_TYPED:
      check_select (validator);
      break;
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE:
    case WASM_GLOBAL_GET:
    case WASM_GLOBAL_SET:
      check_variable (validator);
      break;
    case WASM_REF_NULL:
      push (validator, now->type);
      break;
    case WASM_REF_IS_NULL:
      type = pop (validator, ANY_TYPE);
      if (type && !wo_is_reference (type))
        FAULT (validator, "needs a reference, and finds %s",
               wo_wasm_type_name (type));
      push (validator, WASM_TYPE_I32);
      break;
    case WASM_REF_FUNC:
      if (has (validator, WASM_KIND_FUNCTION, now->index)
          && !validator->module->functions.items[now->index].is_declared)
        FAULT (validator, "names function %u, which no element declares",
               now->index);
      push (validator, WASM_TYPE_FUNCREF);
      break;
    default:
      check_table_access (validator);
    }
}

static void
check_access (struct validator *validator)
{
  const struct wasm_op_info *info = &wasm_ops[validator->now.op];
  uint32_t given = validator->now.align_log2;
  uint32_t natural = __builtin_ctz (info->size);
  has (validator, WASM_KIND_MEMORY, 0);
  if (given > natural
      || (given < natural && info->access >= ACCESS_ATOMIC_LOAD))
    FAULT (validator, "cannot have an alignment of 2**%u", given);
}

static void
check_immediates (struct validator *validator)
{
  const struct wasm_module *module = validator->module;
  const struct wasm_decoded *now = &validator->now;
  switch (wasm_ops[now->op].immediate)
    {
    case IMMEDIATE_MEMORY:
      check_access (validator);
      break;
    case IMMEDIATE_MEMORY_LANE:
      check_access (validator);
      /* Fall through.  */
    case IMMEDIATE_LANE:
      exists (validator, now->lane, wo_lane_count (now->op), "lane");
      break;
    case IMMEDIATE_SHUFFLE:
      for (unsigned i = 0; i < 16; i++)
        exists (validator, ((const unsigned char *) now->bits)[i], 32, "lane");
      break;
    case IMMEDIATE_ZERO:
    case IMMEDIATE_ZEROS:
      if (now->op != WASM_ATOMIC_FENCE)
        has (validator, WASM_KIND_MEMORY, 0);
      break;
    case IMMEDIATE_DATA_ZERO:
      has (validator, WASM_KIND_MEMORY, 0);
      /* Fall through.  */
    case IMMEDIATE_DATA:
      if (module->data_count == WASM_NO_INDEX)
        FAULT (validator, "needs a data count section");
      exists (validator, now->index, module->data.count, "data segment");
      break;
    case IMMEDIATE_ELEMENTS:
    case IMMEDIATE_ELEMENTS_TABLE:
      if (exists (validator, now->index, module->elements.count,
                  "element segment")
          && now->op == WASM_TABLE_INIT)
        check_table_holds (validator, now->table,
                           module->elements.items[now->index].type);
      break;
    case IMMEDIATE_ONE_TABLE:
      table_type (validator, now->index);
      break;
    case IMMEDIATE_TWO_TABLES:
      check_table_holds (validator, now->index,
                         table_type (validator, now->table));
      break;
    default:
      break;
    }
}

static unsigned
features_of (enum wasm_op op)
{
  switch (op)
    {
    case WASM_RETURN_CALL:
    case WASM_RETURN_CALL_INDIRECT:
      return WASM_USES_TAIL_CALLS;
    case WASM_TRY:
      return WASM_USES_LEGACY_EXCEPTIONS;
    case WASM_TRY_TABLE:
    case WASM_THROW_REF:
      return WASM_USES_EXNREF;
    case WASM_THROW:
      return WASM_USES_THROW;
    case WASM_MEMORY_COPY:
    case WASM_MEMORY_FILL:
    case WASM_MEMORY_INIT:
    case WASM_DATA_DROP:
    case WASM_ELEM_DROP:
      return WASM_USES_BULK_MEMORY;
    case WASM_TABLE_INIT:
    case WASM_TABLE_COPY:
      return WASM_USES_BULK_MEMORY | WASM_USES_TABLE_WRITES;
    case WASM_TABLE_SET:
    case WASM_TABLE_GROW:
    case WASM_TABLE_FILL:
      return WASM_USES_TABLE_WRITES;
    case WASM_MEMORY_GROW:
      return WASM_USES_MEMORY_GROW;
    case WASM_I32_TRUNC_SAT_F32_S:
    case WASM_I32_TRUNC_SAT_F32_U:
    case WASM_I32_TRUNC_SAT_F64_S:
    case WASM_I32_TRUNC_SAT_F64_U:
    case WASM_I64_TRUNC_SAT_F32_S:
    case WASM_I64_TRUNC_SAT_F32_U:
    case WASM_I64_TRUNC_SAT_F64_S:
    case WASM_I64_TRUNC_SAT_F64_U:
      return WASM_USES_SATURATION;
    default:
      if (wo_sign_extended_bits (op))
        return WASM_USES_SIGN_EXTENSION;
      return wasm_ops[op].code >> 8 == 0xfd   ? WASM_USES_SIMD
             : wasm_ops[op].code >> 8 == 0xfe ? WASM_USES_ATOMICS
                                              : 0;
    }
}

static void
check_instruction (struct validator *validator)
{
  const char *typing = wasm_ops[validator->now.op].typing;
  validator->module->features |= features_of (validator->now.op);
  if (typing)
    {
      check_immediates (validator);
      const char *colon = typing;
      while (*colon != ':')
        colon++;
      for (const char *letter = colon; letter > typing;)
        pop (validator, wo_letter_type (*--letter));
      if (colon[1])
        push (validator, wo_letter_type (colon[1]));
    }
  else if (!check_control (validator))
    check_polymorphic (validator);
}

struct wasm_decoder
wo_watch_body (struct wasm_module *module, uint32_t function,
               wasm_watcher *watch, void *context)
{
  struct validator validator = { .module = module };
  struct wasm_decoder *decoder = &validator.decoder;
  *decoder = wo_open_body (module, function, &validator.locals);
  if (module->may_be_relaxed)
    decoder->relaxed = &module->features;
  struct frame outermost
      = { WASM_BLOCK,
          .results = wo_function_signature (module, function)->results };
  WO_PUSH (validator.frames, outermost);

  while (validator.frames.count && wo_decode (decoder, &validator.now))
    {
      if (validator.now.op == WASM_NOP)
        module->functions.items[function].is_marked = true;
      if (!watch)
        {
          check_instruction (&validator);
          continue;
        }
      struct wasm_decoded unread = validator.now;
      validator.kept = UINT_MAX;
      check_instruction (&validator);
      struct wasm_types stack
          = { validator.stack.items, validator.stack.count };
      watch (context, &unread, stack,
             validator.kept < stack.count ? validator.kept : stack.count);
    }
  if (validator.frames.count)
    wo_reject (decoder, decoder->in.end, "unexpected end: a block is open");
  else if (wo_remaining (&decoder->in))
    wo_reject (decoder, decoder->in.next, "bytes follow the last end");

  free (validator.locals.items);
  WO_FREE (validator.stack);
  WO_FREE (validator.frames);
  return *decoder;
}

struct wasm_decoder
wo_validate_body (struct wasm_module *module, uint32_t function)
{
  return wo_watch_body (module, function, NULL, NULL);
}
