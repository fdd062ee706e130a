/* Taking a function of a linked module through the graph, the passes and the
   back end, and keeping the result if it is no larger.

   The graph has no words for globals, tables and much else.  Each such
   instruction, and each call, travels as a call of a symbol that stands for
   it, and takes that call's place at the end.  */

#include "wasm/backend/compile.h"
#include "wasm/lift/lift.h"
#include "wasm/object/parts.h"
#include "wasm/optimize/edit.h"

struct recompiler
{
  struct wo_module *module;
  /* By the id of a symbol: the instruction that it stands for.  */
  WO_VEC (struct wasm_decoded) stood_for;
};

static enum wo_type
result_of (const struct wasm_signature *type)
{
  return type->results.count ? wo_graph_type (type->results.items[0])
                             : WO_VOID;
}

/* Whether the back end can take the parameters and give the results.  */

static bool
is_plain (const struct wasm_signature *type)
{
  for (uint32_t i = 0; i < type->params.count; i++)
    if (wo_is_reference (type->params.items[i]))
      return false;
  return type->results.count == 0
         || (type->results.count == 1 && result_of (type) != WO_VOID);
}

static struct wo_value *
build_stand_in (struct wo_lifter *lifter,
                const struct wasm_decoded *instruction, enum wo_type result,
                unsigned count, struct wo_value *const *operands)
{
  struct recompiler *state = lifter->context;
  char name[128];
  snprintf (name, sizeof name, "%s.%u.%u.%u", wasm_ops[instruction->op].text,
            instruction->index, instruction->table, instruction->offset);
  struct wo_symbol *symbol
      = wo_intern_symbol (state->module, name, WO_SYMBOL_FUNCTION);
  while (state->stood_for.count <= symbol->id)
    WO_PUSH (state->stood_for, *instruction);

  enum wo_type types[WASM_MOST_PARAMETERS + 1];
  for (unsigned i = 0; i < count; i++)
    types[i] = operands[i]->type;
  symbol->signature = wo_plain_signature (state->module, result, count, types);
  return wo_build_call (
      &lifter->builder, symbol->signature,
      wo_symbol_address (lifter->builder.function, symbol, 0), operands);
}

static void
enter (struct wo_lifter *lifter, struct wo_value **params)
{
  for (uint32_t i = 0; i < lifter->signature->params.count; i++)
    params[i] = wo_param (lifter->builder.function, i);
}

static void
leave (struct wo_lifter *lifter, struct wo_value *const *results)
{
  wo_build (&lifter->builder, WO_RETURN, WO_VOID,
            lifter->signature->results.count ? results[0] : NULL, NULL, NULL);
}

static bool
is_tail_call (enum wasm_op op)
{
  return op == WASM_RETURN_CALL || op == WASM_RETURN_CALL_INDIRECT;
}

static void
call (struct wo_lifter *lifter, const struct wasm_decoded *instruction,
      const struct wasm_signature *type, struct wo_value *const *arguments,
      struct wo_value **results)
{
  if (!is_plain (type))
    {
      lifter->refused = true;
      return;
    }
  bool is_tail = is_tail_call (instruction->op);
  bool is_indirect
      = wasm_ops[instruction->op].immediate == IMMEDIATE_SIGNATURE;
  struct wo_value *value = build_stand_in (
      lifter, instruction, is_tail ? WO_VOID : result_of (type),
      type->params.count + is_indirect, arguments);
  if (is_tail)
    wo_build (&lifter->builder, WO_TRAP, WO_VOID, NULL, NULL, NULL);
  else if (type->results.count)
    results[0] = value;
}

static struct wo_value *
access_memory (struct wo_lifter *lifter,
               const struct wasm_decoded *instruction,
               struct wo_value *address, enum wo_type type,
               struct wo_value *stored)
{
  unsigned size = wasm_ops[instruction->op].size;
  unsigned align = 1u << instruction->align_log2;
  struct wo_value *value
      = stored
            ? wo_build_store (&lifter->builder, address, stored, size, align)
            : wo_build_load (&lifter->builder, type, address, size, align);
  value->memory.offset = instruction->offset;
  /* Another thread may change a shared memory at any time.  */
  if (lifter->module->memories.items[0].limits.is_shared)
    value->flags |= WO_VOLATILE;
  return value;
}

static struct wo_value *
other (struct wo_lifter *lifter, const struct wasm_decoded *instruction,
       struct wo_value *const *operands)
{
  const struct wasm_typing *typing = wo_typing_of (instruction->op);
  if (typing)
    return build_stand_in (lifter, instruction, typing->result,
                           typing->operand_count, operands);

  const struct wasm_global *global
      = wasm_ops[instruction->op].immediate == IMMEDIATE_GLOBAL
            ? &lifter->module->globals.items[instruction->index]
            : NULL;
  if (!global || wo_is_reference (global->type))
    {
      lifter->refused = true;
      return NULL;
    }
  if (instruction->op == WASM_GLOBAL_SET)
    return build_stand_in (lifter, instruction, WO_VOID, 1, operands);
  struct wo_value *value = build_stand_in (
      lifter, instruction, wo_graph_type (global->type), 0, operands);
  value->flags |= global->is_mutable ? WO_PURE_CALL : WO_CONST_CALL;
  return value;
}

static const struct wo_environment environment = { .enter = enter,
                                                   .leave = leave,
                                                   .call = call,
                                                   .access = access_memory,
                                                   .other = other };

/* Append OP, which extends a sign, as the two shifts that the first version of
   WebAssembly needs.  */

static void
put_as_shifts (struct wo_bytes *out, enum wasm_op op)
{
  bool is_wide = wo_typing_of (op)->result == WO_I64;
  unsigned bits = wo_sign_extended_bits (op);
  struct wasm_decoded count = { is_wide ? WASM_I64_CONST : WASM_I32_CONST,
                                .bits = { (is_wide ? 64 : 32) - bits } };
  wo_put_decoded (out, &count);
  wo_put_op (out, is_wide ? WASM_I64_SHL : WASM_I32_SHL, 0);
  wo_put_decoded (out, &count);
  wo_put_op (out, is_wide ? WASM_I64_SHR_S : WASM_I32_SHR_S, 0);
}

/* Append the one body in OBJECT, with the instructions that its calls stand
   for, for a module that uses FEATURES.  */

static void
put_body (struct wo_bytes *out, const struct recompiler *state,
          const struct wo_object *object, unsigned features)
{
  struct wo_reader code = wo_read_bytes (&object->code);
  struct wasm_decoder decoder = { .in = wo_get_sized (&code) };
  const unsigned char *start = decoder.in.next;
  wo_skip_locals (&decoder);
  wo_put_bytes (out, start, decoder.in.next - start);

  const struct wo_relocation *relocation = object->relocations.items;
  for (struct wasm_decoded next; wo_decode (&decoder, &next);)
    if (next.op == WASM_CALL)
      wo_put_decoded (out, &state->stood_for.items[relocation++->symbol->id]);
    else if (wo_sign_extended_bits (next.op)
             && !(features & WASM_USES_SIGN_EXTENSION))
      put_as_shifts (out, next.op);
    else
      wo_put_decoded (out, &next);
}

/* Append FUNCTION's new body to OUT, or return why there is none.  */

static const char *
compile (struct wasm_optimizer *optimizer, struct recompiler *state,
         uint32_t function, const char *name, struct wo_bytes *out)
{
  const struct wasm_module *module = optimizer->module;
  const struct wasm_signature *type = wo_function_signature (module, function);
  enum wo_type types[WASM_MOST_PARAMETERS];
  for (uint32_t i = 0; i < type->params.count; i++)
    types[i] = wo_graph_type (type->params.items[i]);
  struct wo_symbol *symbol
      = wo_intern_symbol (state->module, name, WO_SYMBOL_FUNCTION);
  WO_PUSH (state->stood_for, (struct wasm_decoded){ 0 });
  symbol->signature = wo_plain_signature (state->module, result_of (type),
                                          type->params.count, types);
  struct wo_function *graph
      = wo_new_function (state->module, symbol, symbol->signature);
  graph->optimize = 2;
  graph->optimize_size = true;

  struct wo_options options = *optimizer->options;
  options.simd128 = module->features & WASM_USES_SIMD;
  struct wo_object *object = wo_new_object (state->module, false, NULL);
  const char *reason = NULL;
  char *excess = NULL;
  if (!wo_lift (module, function, &environment, state, graph))
    reason = "it has exceptions, references or calls with several results";
  else if (!(optimizer->report = wo_run_pipeline (graph, &options)))
    {
      excess = wo_add_function (object, graph, false, &options,
                                &optimizer->report);
      if (excess)
        reason = "the new one would pass a limit of the engines";
      else
        put_body (out, state, object, module->features);
    }
  free (excess);
  wo_free_object (object);
  wo_free_function (graph);
  return reason;
}

/* Make BODY that of FUNCTION, or return why not.  */

static const char *
adopt (struct wasm_optimizer *optimizer, uint32_t function, const char *name,
       struct wo_bytes *body)
{
  struct wasm_module *module = optimizer->module;
  struct wasm_function_entry *entry = &module->functions.items[function];
  struct wasm_function_entry old = *entry;
  unsigned features = module->features;
  entry->body = wo_keep_bytes (module, body);
  struct wasm_decoder checked = wo_validate_body (module, function);
  if (checked.error)
    {
      optimizer->report = xasprintf ("internal error: the new body of %s is "
                                     "invalid: %s",
                                     name, checked.error);
      free (checked.error);
      return NULL;
    }
  wo_move_local_names (module, function, NULL,
                       wo_function_signature (module, function)->params.count);
  wo_tidy_body (optimizer, function);

  const char *reason
      = entry->body.size >= old.body.size ? "the new one is no smaller"
        : module->features != features
            ? "the new one needs a feature that the module does not use"
            : NULL;
  module->features = features;
  if (reason)
    *entry = old;
  return reason;
}

void
wo_recompile_body (struct wasm_optimizer *optimizer, uint32_t function)
{
  struct wasm_module *module = optimizer->module;
  const struct wasm_function_entry *entry = &module->functions.items[function];
  uint32_t old_size = entry->body.size;
  /* Neither form can be the name of a stand-in, or of a known function.  */
  char *escaped = wo_escape_name (entry->name);
  char *name = *escaped ? concat ("$", escaped, NULL)
                        : xasprintf ("function-%u", function);

  const char *reason = "it takes references or gives several results";
  if (is_plain (wo_function_signature (module, function)))
    {
      struct recompiler state = { .module = wo_new_module (WO_I32) };
      struct wo_bytes body = { 0 };
      reason = compile (optimizer, &state, function, name, &body);
      if (!reason && !optimizer->report)
        reason = adopt (optimizer, function, name, &body);
      wo_bytes_free (&body);
      WO_FREE (state.stood_for);
      wo_free_module (state.module);
    }
  if (reason)
    wo_remark (optimizer->options, 0, false, "%s keeps its body: %s", name,
               reason);
  else if (!optimizer->report)
    wo_remark (optimizer->options, 0, true, "%s goes from %u to %u bytes",
               name, old_size, entry->body.size);
  free (name);
  free (escaped);
}

void
wo_recompile_bodies (struct wasm_optimizer *optimizer)
{
  WO_FOR_BODIES (i, optimizer->module)
    if (!optimizer->report)
      wo_recompile_body (optimizer, i);
}
