/* How machine code passes values to functions, back from them, and with
   exceptions.  */

#include "native/machine-hooks.h"

/* The registers that a call's parameters have not taken yet.  */
struct registers
{
  unsigned integers, floats;
};

static enum wo_type
type_at (struct wasm_types types, uint32_t index)
{
  return wo_lifted_type (&wo_machine_environment, types.items[index]);
}

/* What a call of FUNCTION starts with, or an indirect one if that is
   WASM_NO_INDEX.  Where no tail call can come, the stack may serve too.  */

static struct registers
registers_for (const struct wasm_module *module, uint32_t function)
{
  if (function == WASM_NO_INDEX
      || function < module->imported[WASM_KIND_FUNCTION]
      || module->functions.items[function].is_declared
      || module->features & WASM_USES_TAIL_CALLS)
    return (struct registers){ WASMOPT_INTEGER_REGISTERS,
                               WASMOPT_FLOAT_REGISTERS };
  return (struct registers){ WASMOPT_MAX_VALUES, WASMOPT_MAX_VALUES };
}

static bool
take_register (struct registers *registers, enum wo_type type)
{
  unsigned *left
      = wo_is_integer (type) ? &registers->integers : &registers->floats;
  if (!*left)
    return false;
  --*left;
  return true;
}

static const struct wo_signature *
signature_with (struct wo_module *symbols,
                const struct wasm_signature *signature,
                struct registers registers)
{
  enum wo_type types[WASMOPT_MAX_VALUES];
  unsigned count = 0;
  for (uint32_t i = 0; i < signature->params.count; i++)
    if (take_register (&registers, type_at (signature->params, i)))
      types[count++] = type_at (signature->params, i);
  return wo_plain_signature (
      symbols,
      signature->results.count ? type_at (signature->results, 0) : WO_VOID,
      count, types);
}

const struct wo_signature *
wo_machine_signature (struct wo_machine *machine, uint32_t function)
{
  return signature_with (machine->symbols,
                         wo_function_signature (machine->module, function),
                         registers_for (machine->module, function));
}

/* A walk along wasmopt_thread.values.  */
struct value_cursor
{
  struct wo_builder *builder;
  struct wo_value *values;
  size_t offset;
};

static struct wo_value *
values_of (struct value_cursor *cursor)
{
  if (!cursor->values)
    cursor->values = wo_thread_member (
        cursor->builder, offsetof (struct wasmopt_thread, values));
  return cursor->values;
}

static struct wo_value *
get_value (struct value_cursor *cursor, enum wo_type type)
{
  struct wo_value *value = wo_read_state (cursor->builder, REGION_VALUES, type,
                                          values_of (cursor), cursor->offset);
  cursor->offset += sizeof (union wasmopt_value);
  return value;
}

static void
put_value (struct value_cursor *cursor, struct wo_value *value)
{
  wo_write_state (cursor->builder, REGION_VALUES, values_of (cursor),
                  cursor->offset, value);
  cursor->offset += sizeof (union wasmopt_value);
}

static void
enter (struct wo_lifter *lifter, struct wo_value **params)
{
  struct machine_function *function = lifter->context;
  struct registers registers = registers_for (lifter->module, function->index);
  struct value_cursor cursor = { .builder = &lifter->builder };
  unsigned taken = 0;
  for (uint32_t i = 0; i < lifter->signature->params.count; i++)
    {
      enum wo_type type = type_at (lifter->signature->params, i);
      params[i] = take_register (&registers, type)
                      ? wo_param (lifter->builder.function, taken++)
                      : get_value (&cursor, type);
    }
  function->memory_base = wo_lasting_memory_base (lifter);
  lifter->keeps_traps_apart = function->machine->keeps_locations;
}

static void
leave (struct wo_lifter *lifter, struct wo_value *const *results)
{
  uint32_t count = lifter->signature->results.count;
  struct value_cursor cursor = { .builder = &lifter->builder };
  for (uint32_t i = 1; i < count; i++)
    put_value (&cursor, results[i]);
  wo_build (&lifter->builder, WO_RETURN, WO_VOID, count ? results[0] : NULL,
            NULL, NULL);
}

static struct wo_value *
code_in (struct wo_lifter *lifter, struct wo_value *record)
{
  return wo_read_state (&lifter->builder, REGION_CONSTANT, WO_I64, record,
                        offsetof (struct wasmopt_function, code));
}

static struct wo_value *
direct_callee (struct wo_lifter *lifter, uint32_t function)
{
  struct wo_symbol *symbol = wo_machine_of (lifter)->functions[function];
  return symbol ? wo_symbol_address (lifter->builder.function, symbol, 0)
                : code_in (lifter, wo_function_record (lifter, function));
}

static struct wo_value *
indirect_callee (struct wo_lifter *lifter, const struct wasm_decoded *call,
                 struct wo_value *index)
{
  struct wo_builder *builder = &lifter->builder;
  struct wo_value *record = wo_table_element (lifter, call->table, index,
                                              WASM_TRAP_UNDEFINED_ELEMENT);
  wo_lift_guard (lifter, wo_build_immediate (builder, WO_EQ, record, 0),
                 WASM_TRAP_NULL_ELEMENT);
  struct wo_value *type
      = wo_read_state (builder, REGION_CONSTANT, WO_I64, record,
                       offsetof (struct wasmopt_function, type));
  wo_lift_guard (
      lifter,
      wo_build_binary (builder, WO_NE, type,
                       wo_instance_pointer (lifter, "types", call->index)),
      WASM_TRAP_SIGNATURE);
  return code_in (lifter, record);
}

static void
call (struct wo_lifter *lifter, const struct wasm_decoded *instruction,
      const struct wasm_signature *signature,
      struct wo_value *const *arguments, struct wo_value **results)
{
  struct wo_builder *builder = &lifter->builder;
  enum wasm_op op = instruction->op;
  bool is_direct = op == WASM_CALL || op == WASM_RETURN_CALL;
  struct wo_value *callee
      = is_direct ? direct_callee (lifter, instruction->index)
                  : indirect_callee (lifter, instruction,
                                     arguments[signature->params.count]);
  struct registers registers = registers_for (
      lifter->module, is_direct ? instruction->index : WASM_NO_INDEX);
  const struct wo_signature *type
      = signature_with (builder->function->module, signature, registers);

  struct wo_value *passed[WASMOPT_MAX_VALUES];
  struct value_cursor cursor = { .builder = builder };
  for (uint32_t i = 0, count = 0; i < signature->params.count; i++)
    if (take_register (&registers, arguments[i]->type))
      passed[count++] = arguments[i];
    else
      put_value (&cursor, arguments[i]);
  struct wo_value *result = wo_build_call (builder, type, callee, passed);

  if (op == WASM_RETURN_CALL || op == WASM_RETURN_CALL_INDIRECT)
    {
      result->flags = WO_TAIL_CALL;
      wo_build (builder, WO_RETURN, WO_VOID,
                result->type == WO_VOID ? NULL : result, NULL, NULL);
      return;
    }
  wo_lift_may_throw (lifter, result);
  cursor = (struct value_cursor){ .builder = builder };
  for (uint32_t i = 0; i < signature->results.count; i++)
    results[i]
        = i ? get_value (&cursor, type_at (signature->results, i)) : result;
}

static void
trap (struct wo_lifter *lifter, enum wasm_trap kind)
{
  wo_build_machine_trap (&lifter->builder, kind);
}

static struct wo_value *
throw_new (struct wo_lifter *lifter, uint32_t tag,
           struct wo_value *const *payload)
{
  struct wo_builder *builder = &lifter->builder;
  uint32_t count = wo_tag_signature (lifter->module, tag)->params.count;
  struct value_cursor cursor = { .builder = builder };
  for (uint32_t i = 0; i < count; i++)
    put_value (&cursor, wo_const (builder->function, WO_V128, 0));
  cursor.offset = 0;
  for (uint32_t i = 0; i < count; i++)
    put_value (&cursor, payload[i]);
  return WO_CALL_HELPER (builder, "wasmopt_throw", WO_VOID,
                         wo_instance_pointer (lifter, "tags", tag),
                         wo_const (builder->function, WO_I32, count));
}

static struct wo_value *
throw_again (struct wo_lifter *lifter, struct wo_value *reference)
{
  return WO_CALL_HELPER (&lifter->builder, "wasmopt_throw_ref", WO_VOID,
                         reference);
}

static struct wo_value *
throw_on (struct wo_lifter *lifter)
{
  return WO_CALL_HELPER (&lifter->builder, "wasmopt_throw_on", WO_VOID, NULL);
}

static struct wo_value *
ask_about_exception (struct wo_lifter *lifter, const char *helper)
{
  struct wo_value *answer
      = WO_CALL_HELPER (&lifter->builder, helper, WO_I64, NULL);
  answer->flags = WO_PURE_CALL;
  return answer;
}

static struct wo_value *
has_tag (struct wo_lifter *lifter, uint32_t tag)
{
  struct wo_value *caught = ask_about_exception (lifter, "wasmopt_caught_tag");
  return wo_build_binary (&lifter->builder, WO_EQ, caught,
                          wo_instance_pointer (lifter, "tags", tag));
}

static void
payload (struct wo_lifter *lifter, uint32_t tag, struct wo_value **values)
{
  struct wasm_types types = wo_tag_signature (lifter->module, tag)->params;
  struct value_cursor cursor = { .builder = &lifter->builder };
  for (uint32_t i = 0; i < types.count; i++)
    values[i] = get_value (&cursor, type_at (types, i));
}

static struct wo_value *
reference (struct wo_lifter *lifter)
{
  return ask_about_exception (lifter, "wasmopt_caught_exception");
}

static const struct wo_exception_hooks exception_hooks
    = { throw_new, throw_again, throw_on, has_tag, payload, reference };

const struct wo_environment wo_machine_environment
    = { .reference_type = WO_I64,
        .enter = enter,
        .leave = leave,
        .call = call,
        .access = wo_machine_access,
        .other = wo_machine_other,
        .trap = trap,
        .exceptions = &exception_hooks };
