/* Lifting both encodings of exceptions.  The calls in a try unwind to its
   landing, which leads to a chain of tests, one for each clause:

     landing -> dispatch -> dispatch -> the next try's dispatch, or throw on
                   |           |
                catch $a    catch $b  */

#include "wasm/lift/lifting.h"

#define UNWIND_PROBABILITY 0.001F

static struct wo_block *
dispatch_of (struct lifting *lifting, struct construct *try)
{
  if (!try->dispatch)
    try->dispatch = wo_lift_new_block (lifting);
  return try->dispatch;
}

static struct wo_block *
landing_of (struct lifting *lifting, struct construct *try)
{
  if (!try->landing)
    {
      try->landing = wo_lift_new_block (lifting);
      try->landing->frequency *= UNWIND_PROBABILITY;
      struct wo_builder builder = wo_builder_at_end (try->landing);
      wo_build (&builder, WO_LANDING, builder.function->module->pointer_type,
                NULL, NULL, NULL);
      wo_build_jump (&builder, dispatch_of (lifting, try));
    }
  return try->landing;
}

void
wo_lift_may_throw (struct wo_lifter *lifter, struct wo_value *call)
{
  struct lifting *lifting = (struct lifting *) lifter;
  uint32_t handler = WO_LAST (lifting->constructs).handler;
  if (handler == NO_HANDLER)
    return;
  struct wo_block *block = call->block;
  call->opcode = WO_INVOKE;
  lifter->builder.block = wo_new_block (block->function, block);
  wo_add_edge (block, lifter->builder.block, 1 - UNWIND_PROBABILITY);
  wo_add_edge (block,
               landing_of (lifting, &lifting->constructs.items[handler]),
               UNWIND_PROBABILITY);
}

/* End the block after a call that does not return.  */

static void
end_block (struct lifting *lifting)
{
  wo_build (&lifting->lifter.builder, WO_TRAP, WO_VOID, NULL, NULL, NULL);
  lifting->lifter.builder.block = NULL;
}

static void
end_with_throw (struct lifting *lifting, struct wo_value *call)
{
  wo_lift_may_throw (&lifting->lifter, call);
  end_block (lifting);
}

/* Go on where the innermost try's next clause catches TAG, or anything if that
   is WASM_NO_INDEX, with the payload on the stack.  Nothing may get there.  */

static void
enter_clause (struct lifting *lifting, uint32_t tag)
{
  struct wo_lifter *lifter = &lifting->lifter;
  const struct wo_exception_hooks *hooks = lifter->environment->exceptions;
  struct construct *try = wo_construct_at (lifting, 0);
  lifting->stack.count = try->height;
  wo_lift_resume (lifting, try->dispatch);
  try->dispatch = NULL;
  try->catch_block = lifter->builder.block;
  try->caught = NULL;
  if (!lifter->builder.block || tag == WASM_NO_INDEX)
    return;
  try->catch_block = wo_lift_new_block (lifting);
  struct wo_value *matches = hooks->has_tag (lifter, tag);
  wo_build_branch (&lifter->builder, matches, try->catch_block,
                   dispatch_of (lifting, try), 0.5F);
  lifter->builder.block = try->catch_block;
  uint32_t count = wo_tag_signature (lifter->module, tag)->params.count;
  hooks->payload (lifter, tag, wo_lift_reserve (lifting, count));
}

void
wo_finish_dispatch (struct lifting *lifting, uint32_t label)
{
  struct wo_lifter *lifter = &lifting->lifter;
  const struct wo_exception_hooks *hooks = lifter->environment->exceptions;
  struct construct *try = wo_construct_at (lifting, 0);
  if (!try->dispatch)
    return;
  wo_lift_branch (lifting, 0);
  for (uint32_t i = 0; i < try->clause_count && try->dispatch; i++)
    {
      struct wasm_catch clause = wo_get_catch (&try->clauses);
      enter_clause (lifting, clause.tag);
      if (clause.gives_reference)
        wo_lift_push (lifting, hooks->reference (lifter));
      wo_lift_branch (lifting, clause.label + 1);
    }
  if (!try->dispatch)
    return;

  wo_lift_resume (lifting, try->dispatch);
  uint32_t handler = wo_construct_at (lifting, label)->handler;
  if (handler == NO_HANDLER)
    {
      hooks->throw_on (lifter);
      end_block (lifting);
      return;
    }
  wo_build_jump (&lifter->builder,
                 dispatch_of (lifting, &lifting->constructs.items[handler]));
  lifter->builder.block = NULL;
}

/* A reference to what TRY's present clause caught.  It is taken as the clause
   starts, before another exception can be thrown.  */

static struct wo_value *
caught_by (struct lifting *lifting, struct construct *try)
{
  struct wo_lifter *lifter = &lifting->lifter;
  if (!try->caught)
    {
      struct wo_builder current = lifter->builder;
      lifter->builder.block = try->catch_block;
      lifter->builder.before = try->catch_block->first;
      try->caught = lifter->environment->exceptions->reference (lifter);
      lifter->builder = current;
    }
  return try->caught;
}

static void
lift_try (struct lifting *lifting, const struct wasm_decoded *instruction)
{
  struct construct *try = wo_open_construct (
      lifting, instruction->op,
      wo_block_signature (lifting->lifter.module, instruction));
  try->handler = lifting->constructs.count - 1;
  if (instruction->op == WASM_TRY_TABLE)
    {
      try->clauses = instruction->list;
      try->clause_count = instruction->count;
    }
}

static void
lift_catch (struct lifting *lifting, uint32_t tag)
{
  wo_lift_branch (lifting, 0);
  wo_construct_at (lifting, 0)->handler
      = wo_construct_at (lifting, 1)->handler;
  enter_clause (lifting, tag);
}

static struct wo_value *
call_thrower (struct lifting *lifting, const struct wasm_decoded *instruction)
{
  struct wo_lifter *lifter = &lifting->lifter;
  const struct wo_exception_hooks *hooks = lifter->environment->exceptions;
  uint32_t index = instruction->index;
  if (instruction->op == WASM_RETHROW)
    return hooks->throw_again (
        lifter, caught_by (lifting, wo_construct_at (lifting, index)));
  if (instruction->op == WASM_THROW)
    return hooks->throw_new (
        lifter, index,
        wo_lift_pop (lifting,
                     wo_tag_signature (lifter->module, index)->params.count));
  struct wo_value *reference = WO_POP (lifting->stack);
  wo_lift_guard (lifter,
                 wo_build_immediate (&lifter->builder, WO_EQ, reference, 0),
                 WASM_TRAP_NULL_EXCEPTION);
  return hooks->throw_again (lifter, reference);
}

bool
wo_lift_exception (struct lifting *lifting,
                   const struct wasm_decoded *instruction)
{
  struct wo_lifter *lifter = &lifting->lifter;
  switch (instruction->op)
    {
    case WASM_TRY:
    case WASM_TRY_TABLE:
      lifter->refused |= !lifter->environment->exceptions;
      lift_try (lifting, instruction);
      return true;
    case WASM_CATCH:
      lift_catch (lifting, instruction->index);
      return true;
    case WASM_CATCH_ALL:
      lift_catch (lifting, WASM_NO_INDEX);
      return true;
    case WASM_DELEGATE:
      wo_finish_dispatch (lifting, instruction->index + 1);
      wo_close_construct (lifting);
      return true;
    case WASM_THROW:
    case WASM_THROW_REF:
    case WASM_RETHROW:
      if (lifter->environment->exceptions)
        end_with_throw (lifting, call_thrower (lifting, instruction));
      else
        lifter->refused = true;
      return true;
    default:
      return false;
    }
}
