/* The lifter's walk over a body, with its stack, its locals and its guards.

   A local's value is known along a run of code that no other path joins.  A
   read of one that is not known leaves a copy with no operand, and once the
   CFG is whole, graph/variable.h says what each copy stands for.  */

#include "graph/variable.h"
#include "wasm/lift/lifting.h"

#define TRAP_PROBABILITY 0.0001F

enum wo_type
wo_lifted_type (const struct wo_environment *environment, enum wasm_type type)
{
  return wo_is_reference (type) ? environment->reference_type
                                : wo_graph_type (type);
}

enum wo_type
wo_lift_type (struct lifting *lifting, enum wasm_type type)
{
  enum wo_type lifted = wo_lifted_type (lifting->lifter.environment, type);
  lifting->lifter.refused |= lifted == WO_VOID;
  return lifted == WO_VOID ? WO_I32 : lifted;
}

void
wo_lift_push (struct lifting *lifting, struct wo_value *value)
{
  if (value && value->type == WO_BOOL)
    value = wo_build_resize (&lifting->lifter.builder, value, WO_I32, false);
  WO_PUSH (lifting->stack, value);
}

struct wo_value **
wo_lift_pop (struct lifting *lifting, unsigned count)
{
  lifting->stack.count -= count;
  return lifting->stack.items + lifting->stack.count;
}

struct wo_value **
wo_lift_reserve (struct lifting *lifting, unsigned count)
{
  for (unsigned i = 0; i < count; i++)
    WO_PUSH (lifting->stack, NULL);
  return lifting->stack.items + lifting->stack.count - count;
}

struct wo_value *
wo_lift_condition (struct lifting *lifting)
{
  struct wo_value *value = WO_POP (lifting->stack);
  if (value->opcode == WO_ZEXT)
    return wo_operand (value, 0);
  return wo_build_immediate (&lifting->lifter.builder, WO_NE, value, 0);
}

struct wo_block *
wo_lift_new_block (struct lifting *lifting)
{
  struct wo_block *block
      = wo_new_block (lifting->lifter.builder.function, NULL);
  if (lifting->constructs.count)
    block->frequency = WO_LAST (lifting->constructs).frequency;
  return block;
}

void
wo_lift_resume (struct lifting *lifting, struct wo_block *block)
{
  lifting->lifter.builder.block = block;
  lifting->run++;
}

/* The function's block for traps of KIND.  */

static struct wo_block *
trap_block (struct lifting *lifting, enum wasm_trap kind)
{
  while (lifting->traps.count <= kind)
    WO_PUSH (lifting->traps, NULL);
  if (!lifting->traps.items[kind] || lifting->lifter.keeps_traps_apart)
    {
      struct wo_lifter *lifter = &lifting->lifter;
      struct wo_block *current = lifter->builder.block;
      struct wo_block *block = wo_lift_new_block (lifting);
      block->frequency = TRAP_PROBABILITY;
      lifter->builder.block = lifting->traps.items[kind] = block;
      lifter->environment->trap (lifter, kind);
      lifter->builder.block = current;
    }
  return lifting->traps.items[kind];
}

void
wo_lift_trap (struct lifting *lifting, enum wasm_trap kind)
{
  struct wo_builder *builder = &lifting->lifter.builder;
  if (lifting->lifter.environment->trap)
    wo_build_jump (builder, trap_block (lifting, kind));
  else
    wo_build (builder, WO_TRAP, WO_VOID, NULL, NULL, NULL);
  builder->block = NULL;
}

void
wo_lift_guard (struct wo_lifter *lifter, struct wo_value *condition,
               enum wasm_trap kind)
{
  struct wo_builder *builder = &lifter->builder;
  struct wo_block *trap = trap_block ((struct lifting *) lifter, kind);
  struct wo_block *rest = wo_new_block (builder->function, builder->block);
  wo_build_branch (builder, condition, trap, rest, TRAP_PROBABILITY);
  builder->block = rest;
}

static struct wo_value *
access_local (struct lifting *lifting, uint32_t index, struct wo_value *stored)
{
  struct local *local = &lifting->locals[index];
  struct wo_builder *builder = &lifting->lifter.builder;
  if (!stored && local->run == lifting->run)
    return local->value;
  local->run = lifting->run;
  local->value
      = stored ? stored
               : wo_build (builder, WO_COPY, local->type, NULL, NULL, NULL);
  WO_PUSH (local->events,
           ((struct local_event){ builder->block, local->value, stored }));
  return local->value;
}

/* Give each copy that stands in for LOCAL its operand.  It starts as zero.  */

static void
solve_local (struct wo_function *graph, struct wo_variable *variable,
             const struct local *local)
{
  const struct local_event *events = local->events.items;
  wo_start_variable (variable);
  wo_define_variable (variable, graph->first_block,
                      wo_const (graph, local->type, 0));
  for (unsigned i = 0; i < local->events.count; i++)
    if (events[i].is_write)
      wo_define_variable (variable, events[i].block, events[i].value);
    else
      wo_need_variable (variable, events[i].block);
  wo_solve_variable (variable, local->type);
  for (unsigned i = 0; i < local->events.count; i++)
    if (!events[i].is_write)
      {
        wo_resize_operands (graph, events[i].value, 1);
        wo_set_operand (events[i].value, 0,
                        wo_variable_on_entry (variable, events[i].block));
      }
}

static void
solve_locals (struct lifting *lifting, uint32_t count)
{
  struct wo_function *graph = lifting->lifter.builder.function;
  struct wo_variable variable = { 0 };
  for (uint32_t i = 0; i < count; i++)
    if (lifting->locals[i].events.count)
      solve_local (graph, &variable, &lifting->locals[i]);
  wo_free_variable (&variable);

  /* In this order a copy's operand is no longer a copy, so that no use is
     moved twice.  */
  unsigned block_count;
  struct wo_block **order = wo_reverse_postorder (graph, &block_count);
  for (unsigned i = 0; i < block_count; i++)
    WO_FOR_INSTRUCTIONS (value, order[i])
      if (value->opcode == WO_COPY)
        wo_replace (value, wo_operand (value, 0));
  free (order);
}

static void
lift_call (struct lifting *lifting, const struct wasm_decoded *call)
{
  struct wo_lifter *lifter = &lifting->lifter;
  bool is_indirect = wasm_ops[call->op].immediate == IMMEDIATE_SIGNATURE;
  const struct wasm_signature *signature
      = is_indirect ? &lifter->module->types.items[call->index]
                    : wo_function_signature (lifter->module, call->index);
  unsigned taken = signature->params.count + is_indirect;
  unsigned given = signature->results.count;
  struct wo_value **results = wo_lift_reserve (lifting, given);
  struct wo_value **arguments = results - taken;
  lifter->environment->call (lifter, call, signature, arguments, results);
  for (unsigned i = 0; i < given; i++)
    arguments[i] = results[i];
  lifting->stack.count -= taken;
  if (call->op == WASM_RETURN_CALL || call->op == WASM_RETURN_CALL_INDIRECT)
    lifter->builder.block = NULL;
}

static void
delegate_to_environment (struct lifting *lifting,
                         const struct wasm_decoded *instruction)
{
  const struct wasm_typing *typing = wo_typing_of (instruction->op);
  enum wasm_op op = instruction->op;
  unsigned count = typing                  ? typing->operand_count
                   : op == WASM_TABLE_FILL ? 3
                   : op == WASM_TABLE_SET || op == WASM_TABLE_GROW
                       ? 2
                       : op == WASM_GLOBAL_SET || op == WASM_TABLE_GET;
  struct wo_lifter *lifter = &lifting->lifter;
  struct wo_value *result = lifter->environment->other (
      lifter, instruction, wo_lift_pop (lifting, count));
  if (result && result->type != WO_VOID)
    wo_lift_push (lifting, result);
}

static void
lift_select (struct lifting *lifting)
{
  struct wo_value *condition = wo_lift_condition (lifting);
  struct wo_value **arms = wo_lift_pop (lifting, 2);
  wo_lift_push (lifting, wo_build_select (&lifting->lifter.builder, condition,
                                          arms[0], arms[1]));
}

static void
lift_instruction (struct lifting *lifting,
                  const struct wasm_decoded *instruction)
{
  struct wo_builder *builder = &lifting->lifter.builder;
  switch (instruction->op)
    {
    case WASM_NOP:
      break;
    case WASM_DROP:
      lifting->stack.count--;
      break;
    case WASM_SELECT:
    case WASM_SELECT_TYPED:
      lift_select (lifting);
      break;
    case WASM_LOCAL_GET:
      wo_lift_push (lifting, access_local (lifting, instruction->index, NULL));
      break;
    case WASM_LOCAL_SET:
      access_local (lifting, instruction->index, WO_POP (lifting->stack));
      break;
    case WASM_LOCAL_TEE:
      access_local (lifting, instruction->index, WO_LAST (lifting->stack));
      break;
    case WASM_CALL:
    case WASM_CALL_INDIRECT:
    case WASM_RETURN_CALL:
    case WASM_RETURN_CALL_INDIRECT:
      lift_call (lifting, instruction);
      break;
    case WASM_REF_NULL:
      wo_lift_push (lifting,
                    wo_const (builder->function,
                              wo_lift_type (lifting, instruction->type), 0));
      break;
    default:
      if (!wo_lift_value (lifting, instruction)
          && !wo_lift_control (lifting, instruction)
          && !wo_lift_exception (lifting, instruction))
        delegate_to_environment (lifting, instruction);
    }
}

/* Whether INSTRUCTION, which nothing reaches, has no bearing on what is.  */

static bool
skip (struct lifting *lifting, const struct wasm_decoded *instruction)
{
  switch (instruction->op)
    {
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF:
    case WASM_TRY:
    case WASM_TRY_TABLE:
      lifting->skipped++;
      return true;
    case WASM_END:
    case WASM_DELEGATE:
      if (!lifting->skipped)
        return false;
      lifting->skipped--;
      return true;
    case WASM_ELSE:
    case WASM_CATCH:
    case WASM_CATCH_ALL:
      return lifting->skipped;
    default:
      return true;
    }
}

static void
enter (struct lifting *lifting, const struct wasm_locals *locals)
{
  struct wo_lifter *lifter = &lifting->lifter;
  struct wasm_signature body = { .results = lifter->signature->results };
  wo_open_construct (lifting, WASM_BLOCK, body);
  for (uint32_t i = 0; i < locals->count; i++)
    lifting->locals[i].type = wo_lift_type (lifting, locals->items[i]);
  if (lifter->refused)
    return;

  wo_lift_resume (lifting, wo_lift_new_block (lifting));
  uint32_t count = lifter->signature->params.count;
  struct wo_value **params = wo_lift_reserve (lifting, count);
  lifter->environment->enter (lifter, params);
  if (lifter->refused)
    return;
  for (uint32_t i = 0; i < count; i++)
    access_local (lifting, i, params[i]);
  lifting->stack.count = 0;
  /* The other locals get their zeros at the end of the first block.  */
  struct wo_block *start = wo_lift_new_block (lifting);
  wo_build_jump (&lifter->builder, start);
  lifter->builder.block = start;
}

bool
wo_lift (const struct wasm_module *module, uint32_t function,
         const struct wo_environment *environment, void *context,
         struct wo_function *graph)
{
  struct wasm_locals locals;
  struct wasm_decoder decoder = wo_open_body (module, function, &locals);
  struct lifting lifting
      = { .lifter = { .module = module,
                      .signature = wo_function_signature (module, function),
                      .environment = environment,
                      .context = context,
                      .builder = { .function = graph } },
          .locals = XCNEWVEC (struct local, locals.count) };
  struct wo_lifter *lifter = &lifting.lifter;
  graph->exact = true;
  /* So that there are items to point into.  */
  wo_lift_reserve (&lifting, 1);
  lifting.stack.count = 0;
  enter (&lifting, &locals);

  struct wasm_decoded instruction;
  while (!lifter->refused && wo_decode (&decoder, &instruction))
    if (lifter->builder.block || !skip (&lifting, &instruction))
      {
        lifter->builder.location = instruction.start - module->file;
        lift_instruction (&lifting, &instruction);
      }
  if (!lifter->refused && lifter->builder.block)
    environment->leave (lifter, lifting.stack.items);
  if (!lifter->refused)
    solve_locals (&lifting, locals.count);

  for (uint32_t i = 0; i < locals.count; i++)
    WO_FREE (lifting.locals[i].events);
  free (lifting.locals);
  free (locals.items);
  WO_FREE (lifting.stack);
  WO_FREE (lifting.constructs);
  WO_FREE (lifting.traps);
  return !lifter->refused;
}
