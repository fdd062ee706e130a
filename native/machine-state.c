/* How machine code reaches its instance's memory, globals and tables.  */

#include "native/machine-hooks.h"

#define POINTER_BYTES sizeof (void *)

static struct wo_value *
describe_state (struct wo_value *access, enum region region)
{
  access->flags = WO_NO_TRAP;
  access->memory.alias_set = region;
  return access;
}

struct wo_value *
wo_read_state (struct wo_builder *builder, enum region region,
               enum wo_type type, struct wo_value *address, size_t offset)
{
  unsigned size = wo_type_size (type);
  address = wo_build_offset (builder, address, (int64_t) offset);
  return describe_state (wo_build_load (builder, type, address, size, size),
                         region);
}

void
wo_write_state (struct wo_builder *builder, enum region region,
                struct wo_value *address, size_t offset,
                struct wo_value *value)
{
  unsigned size = wo_type_size (value->type);
  address = wo_build_offset (builder, address, (int64_t) offset);
  describe_state (wo_build_store (builder, address, value, size, size),
                  region);
}

static struct wo_value *
data_address (struct wo_function *graph, const char *name, bool is_constant,
              bool is_thread_local)
{
  struct wo_symbol *symbol
      = wo_intern_symbol (graph->module, name, WO_SYMBOL_DATA);
  symbol->distinct = true;
  symbol->read_only = is_constant;
  symbol->is_thread_local = is_thread_local;
  return wo_symbol_address (graph, symbol, 0);
}

static struct wo_value *
instance_address (struct wo_lifter *lifter, const char *name, bool is_constant)
{
  char *whole = concat (wo_machine_of (lifter)->prefix, "_", name, NULL);
  struct wo_value *address
      = data_address (lifter->builder.function, whole, is_constant,
                      wo_machine_of (lifter)->is_thread_local);
  free (whole);
  return address;
}

struct wo_value *
wo_instance_pointer (struct wo_lifter *lifter, const char *name,
                     uint32_t index)
{
  return wo_read_state (&lifter->builder, REGION_CONSTANT, WO_I64,
                        instance_address (lifter, name, true),
                        index * POINTER_BYTES);
}

struct wo_value *
wo_function_record (struct wo_lifter *lifter, uint32_t function)
{
  return wo_build_offset (
      &lifter->builder, instance_address (lifter, "functions", true),
      (int64_t) (function * sizeof (struct wasmopt_function)));
}

struct wo_value *
wo_thread_member (struct wo_builder *builder, size_t offset)
{
  return wo_read_state (
      builder, REGION_THREAD, WO_I64,
      data_address (builder->function, WO_THREAD_SYMBOL, false, true), offset);
}

struct wo_value *
wo_call_helper (struct wo_builder *builder, const char *name,
                enum wo_type result, struct wo_value *const *arguments)
{
  unsigned count = 0;
  while (arguments[count])
    count++;
  struct wo_value *call
      = wo_build_library_call (builder, name, result, count, arguments);
  wo_callee (call)->address.symbol->signature = call->signature;
  return call;
}

_Static_assert(WASMOPT_MAX_VALUES == WASM_MOST_PARAMETERS,
               "the runtime has room for any type that the reader accepts");

void
wo_build_machine_trap (struct wo_builder *builder, enum wasm_trap kind)
{
  static const wasmopt_status statuses[WASM_TRAP_COUNT] = {
    [WASM_TRAP_UNREACHABLE] = WASMOPT_TRAP_UNREACHABLE,
    [WASM_TRAP_MEMORY_BOUNDS] = WASMOPT_TRAP_MEMORY_BOUNDS,
    [WASM_TRAP_DIVIDE_BY_ZERO] = WASMOPT_TRAP_DIVIDE_BY_ZERO,
    [WASM_TRAP_INTEGER_OVERFLOW] = WASMOPT_TRAP_INTEGER_OVERFLOW,
    [WASM_TRAP_INVALID_CONVERSION] = WASMOPT_TRAP_INVALID_CONVERSION,
    [WASM_TRAP_TABLE_BOUNDS] = WASMOPT_TRAP_TABLE_BOUNDS,
    [WASM_TRAP_UNDEFINED_ELEMENT] = WASMOPT_TRAP_UNDEFINED_ELEMENT,
    [WASM_TRAP_NULL_ELEMENT] = WASMOPT_TRAP_NULL_ELEMENT,
    [WASM_TRAP_SIGNATURE] = WASMOPT_TRAP_SIGNATURE,
    [WASM_TRAP_STACK_EXHAUSTED] = WASMOPT_TRAP_STACK_EXHAUSTED,
    [WASM_TRAP_UNALIGNED_ATOMIC] = WASMOPT_TRAP_UNALIGNED_ATOMIC,
    [WASM_TRAP_NULL_EXCEPTION] = WASMOPT_TRAP_NULL_EXCEPTION,
  };
  WO_CALL_HELPER (builder, "wasmopt_trap", WO_VOID,
                  wo_const (builder->function, WO_I32, statuses[kind]));
  wo_build (builder, WO_TRAP, WO_VOID, NULL, NULL, NULL);
}

static struct wo_value *
widen (struct wo_lifter *lifter, struct wo_value *index)
{
  return wo_build_resize (&lifter->builder, index, WO_I64, false);
}

/* Linear memory.  */

static struct wo_value *
memory_member (struct wo_lifter *lifter, size_t offset)
{
  return wo_read_state (&lifter->builder, REGION_MEMORY, WO_I64,
                        wo_instance_pointer (lifter, "memory", 0), offset);
}

/* What another thread may change at any time must be read each time.  */

static unsigned
sharing_flags (const struct wo_lifter *lifter)
{
  return lifter->module->memories.items[0].limits.is_shared ? WO_VOLATILE : 0;
}

static struct wo_value *
memory_size (struct wo_lifter *lifter)
{
  struct wo_value *size
      = memory_member (lifter, offsetof (struct wasmopt_memory, size));
  size->flags |= sharing_flags (lifter);
  return size;
}

struct wo_value *
wo_lasting_memory_base (struct wo_lifter *lifter)
{
  enum wo_bounds bounds = wo_machine_of (lifter)->bounds;
  if (!lifter->module->memories.count || bounds == WO_BOUNDS_CHECK)
    return NULL;
  return bounds == WO_BOUNDS_FIXED
             ? wo_const (lifter->builder.function, WO_I64, WASMOPT_FIXED_BASE)
             : wo_instance_pointer (lifter, "memory_base", 0);
}

static struct wo_value *
machine_address (struct wo_lifter *lifter, struct wo_value *address)
{
  struct wo_value *base
      = ((struct machine_function *) lifter->context)->memory_base;
  if (!base)
    base = memory_member (lifter, offsetof (struct wasmopt_memory, base));
  return wo_build_binary (&lifter->builder, WO_ADD, widen (lifter, address),
                          base);
}

/* Trap unless the memory has EXTENT bytes, an i64, at ADDRESS.  */

static void
guard_extent (struct wo_lifter *lifter, struct wo_value *address,
              struct wo_value *extent)
{
  struct wo_builder *builder = &lifter->builder;
  struct wo_value *end
      = wo_build_binary (builder, WO_ADD, widen (lifter, address), extent);
  wo_lift_guard (lifter,
                 wo_build_binary (builder, WO_UGT, end, memory_size (lifter)),
                 WASM_TRAP_MEMORY_BOUNDS);
}

/* Check the bounds of INSTRUCTION's access at ADDRESS, unless a guard page
   will.  Return the flags that say which.  */

static unsigned
bound_access (struct wo_lifter *lifter, const struct wasm_decoded *instruction,
              struct wo_value *address)
{
  uint64_t extent
      = (uint64_t) instruction->offset + wasm_ops[instruction->op].size;
  uint64_t least_size
      = (uint64_t) lifter->module->memories.items[0].limits.minimum
        * WASM_PAGE_SIZE;
  if (address->opcode == WO_CONST && address->bits[0] + extent <= least_size)
    return WO_NO_TRAP;
  if (wo_machine_of (lifter)->bounds != WO_BOUNDS_CHECK)
    return 0;
  guard_extent (lifter, address,
                wo_const (lifter->builder.function, WO_I64, (int64_t) extent));
  return WO_NO_TRAP;
}

struct wo_value *
wo_machine_access (struct wo_lifter *lifter,
                   const struct wasm_decoded *instruction,
                   struct wo_value *address, enum wo_type type,
                   struct wo_value *stored)
{
  struct wo_builder *builder = &lifter->builder;
  unsigned size = wasm_ops[instruction->op].size;
  unsigned flags = bound_access (lifter, instruction, address);

  /* The instruction's alignment is only a hint.  */
  address = machine_address (lifter, address);
  struct wo_value *access
      = stored ? wo_build_store (builder, address, stored, size, 1)
               : wo_build_load (builder, type, address, size, 1);
  access->memory.offset = instruction->offset;
  access->memory.alias_set = REGION_LINEAR;
  access->flags = flags | sharing_flags (lifter);
  return access;
}

static struct wo_value *
wait_or_notify (struct wo_lifter *lifter,
                const struct wasm_decoded *instruction,
                struct wo_value *const *operands)
{
  struct wo_builder *builder = &lifter->builder;
  struct wo_value *memory = wo_instance_pointer (lifter, "memory", 0);
  struct wo_value *address = wo_build_offset (
      builder, widen (lifter, operands[0]), instruction->offset);
  if (instruction->op == WASM_MEMORY_ATOMIC_NOTIFY)
    return WO_CALL_HELPER (builder, "wasmopt_memory_notify", WO_I32, memory,
                           address, operands[1]);
  return WO_CALL_HELPER (
      builder, "wasmopt_memory_wait", WO_I32, memory, address,
      wo_const (builder->function, WO_I32, wasm_ops[instruction->op].size),
      widen (lifter, operands[1]), operands[2]);
}

static struct wo_value *
access_atomically (struct wo_lifter *lifter,
                   const struct wasm_decoded *instruction,
                   struct wo_value *const *operands)
{
  enum wo_opcode opcode = wo_atomic_opcode (instruction->op);
  if (opcode == WO_ATOMIC_WAIT || opcode == WO_ATOMIC_NOTIFY)
    return wait_or_notify (lifter, instruction, operands);
  unsigned flags = bound_access (lifter, instruction, operands[0]);
  struct wo_value *access = wo_build_atomic (
      &lifter->builder, opcode, wo_typing_of (instruction->op)->result,
      wasm_ops[instruction->op].size, WO_SEQUENTIAL | flags,
      machine_address (lifter, operands[0]), operands[1], operands[2]);
  access->memory.offset = instruction->offset;
  return access->type == WO_VOID ? NULL : access;
}

/* A copy or fill that traps writes nothing, so guard pages cannot serve.  */

static void
copy_or_fill (struct wo_lifter *lifter, enum wo_opcode opcode,
              struct wo_value *const *operands)
{
  struct wo_value *count = widen (lifter, operands[2]), *source = operands[1];
  guard_extent (lifter, operands[0], count);
  if (opcode == WO_MEMCOPY)
    {
      guard_extent (lifter, source, count);
      source = machine_address (lifter, source);
    }
  struct wo_value *bulk
      = wo_build (&lifter->builder, opcode, WO_VOID,
                  machine_address (lifter, operands[0]), source, count);
  bulk->memory.align = 1;
  bulk->flags = WO_NO_TRAP;
}

/* Globals.  */

/* Read the global INDEX, or write STORED to it if that is not null.  */

static struct wo_value *
access_global (struct wo_lifter *lifter, uint32_t index,
               struct wo_value *stored)
{
  struct wo_builder *builder = &lifter->builder;
  const struct wasm_global *global = &lifter->module->globals.items[index];
  enum wo_type type = wo_lifted_type (lifter->environment, global->type);
  bool is_imported = index < lifter->module->imported[WASM_KIND_GLOBAL];
  if (!is_imported && !global->is_mutable && !wo_is_reference (global->type)
      && global->value.op != WASM_GLOBAL_GET)
    return wo_const_bits (builder->function, type, global->value.bits[0],
                          global->value.bits[1]);

  struct wo_value *address
      = is_imported ? wo_instance_pointer (lifter, "imported_globals", index)
                    : instance_address (lifter, "globals", false);
  size_t offset = is_imported ? 0 : index * sizeof (union wasmopt_value);
  enum region region = is_imported ? REGION_IMPORTED_GLOBALS : REGION_GLOBALS;
  if (!stored)
    return wo_read_state (builder, region, type, address, offset);
  wo_write_state (builder, region, address, offset, stored);
  return NULL;
}

/* Tables.  */

static struct wo_value *
table_pointer (struct wo_lifter *lifter, uint32_t table)
{
  return wo_instance_pointer (lifter, "tables", table);
}

static struct wo_value *
table_size (struct wo_lifter *lifter, uint32_t table)
{
  struct wasm_limits limits = lifter->module->tables.items[table].limits;
  if (limits.has_maximum && limits.maximum == limits.minimum)
    return wo_const (lifter->builder.function, WO_I32, limits.minimum);
  return wo_read_state (&lifter->builder, REGION_TABLE, WO_I32,
                        table_pointer (lifter, table),
                        offsetof (struct wasmopt_table, size));
}

static struct wo_value *
element_address (struct wo_lifter *lifter, uint32_t table,
                 struct wo_value *index, enum wasm_trap kind)
{
  struct wo_builder *builder = &lifter->builder;
  wo_lift_guard (
      lifter,
      wo_build_binary (builder, WO_UGE, index, table_size (lifter, table)),
      kind);
  struct wo_value *elements = wo_read_state (
      builder, REGION_TABLE, WO_I64, table_pointer (lifter, table),
      offsetof (struct wasmopt_table, elements));
  return wo_build_binary (builder, WO_ADD, elements,
                          wo_build_immediate (builder, WO_MUL,
                                              widen (lifter, index),
                                              POINTER_BYTES));
}

struct wo_value *
wo_table_element (struct wo_lifter *lifter, uint32_t table,
                  struct wo_value *index, enum wasm_trap kind)
{
  return wo_read_state (&lifter->builder, REGION_ELEMENTS, WO_I64,
                        element_address (lifter, table, index, kind), 0);
}

/* The instructions that the runtime carries out.  */

static struct wo_value *
call_runtime (struct wo_lifter *lifter, const struct wasm_decoded *instruction,
              struct wo_value *const *operands)
{
  struct wo_builder *builder = &lifter->builder;
  struct wo_value *instance = instance_address (lifter, "instance", false);
  struct wo_value *index
      = wo_const (builder->function, WO_I32, instruction->index);
  struct wo_value *table;
  switch (instruction->op)
    {
    case WASM_MEMORY_GROW:
      return WO_CALL_HELPER (builder, "wasmopt_memory_grow", WO_I32,
                             wo_instance_pointer (lifter, "memory", 0),
                             operands[0]);
    case WASM_MEMORY_INIT:
      return WO_CALL_HELPER (builder, "wasmopt_memory_init", WO_VOID, instance,
                             index, operands[0], operands[1], operands[2]);
    case WASM_DATA_DROP:
      return WO_CALL_HELPER (builder, "wasmopt_data_drop", WO_VOID, instance,
                             index);
    case WASM_TABLE_GROW:
      return WO_CALL_HELPER (builder, "wasmopt_table_grow", WO_I32,
                             table_pointer (lifter, instruction->index),
                             operands[0], operands[1]);
    case WASM_TABLE_FILL:
      return WO_CALL_HELPER (builder, "wasmopt_table_fill", WO_VOID,
                             table_pointer (lifter, instruction->index),
                             operands[0], operands[1], operands[2]);
    case WASM_TABLE_COPY:
      table = table_pointer (lifter, instruction->index);
      return WO_CALL_HELPER (builder, "wasmopt_table_copy", WO_VOID, table,
                             table_pointer (lifter, instruction->table),
                             operands[0], operands[1], operands[2]);
    case WASM_TABLE_INIT:
      table = wo_const (builder->function, WO_I32, instruction->table);
      return WO_CALL_HELPER (builder, "wasmopt_table_init", WO_VOID, instance,
                             table, index, operands[0], operands[1],
                             operands[2]);
    case WASM_ELEM_DROP:
      return WO_CALL_HELPER (builder, "wasmopt_elem_drop", WO_VOID, instance,
                             index);
    default:
      abort ();
    }
}

struct wo_value *
wo_machine_other (struct wo_lifter *lifter,
                  const struct wasm_decoded *instruction,
                  struct wo_value *const *operands)
{
  struct wo_builder *builder = &lifter->builder;
  uint32_t index = instruction->index;
  switch (instruction->op)
    {
    case WASM_GLOBAL_GET:
      return access_global (lifter, index, NULL);
    case WASM_GLOBAL_SET:
      return access_global (lifter, index, operands[0]);
    case WASM_REF_FUNC:
      return wo_function_record (lifter, index);
    case WASM_TABLE_SIZE:
      return table_size (lifter, index);
    case WASM_TABLE_GET:
      return wo_table_element (lifter, index, operands[0],
                               WASM_TRAP_TABLE_BOUNDS);
    case WASM_TABLE_SET:
      wo_write_state (
          builder, REGION_ELEMENTS,
          element_address (lifter, index, operands[0], WASM_TRAP_TABLE_BOUNDS),
          0, operands[1]);
      return NULL;
    case WASM_MEMORY_SIZE:
      return wo_build_resize (builder,
                              wo_build_immediate (builder, WO_UDIV,
                                                  memory_size (lifter),
                                                  WASM_PAGE_SIZE),
                              WO_I32, false);
    case WASM_MEMORY_COPY:
      copy_or_fill (lifter, WO_MEMCOPY, operands);
      return NULL;
    case WASM_MEMORY_FILL:
      copy_or_fill (lifter, WO_MEMFILL, operands);
      return NULL;
    case WASM_ATOMIC_FENCE:
      wo_build (builder, WO_FENCE, WO_VOID, NULL, NULL, NULL)->flags
          = WO_SEQUENTIAL;
      return NULL;
    default:
      return wasm_ops[instruction->op].access
                 ? access_atomically (lifter, instruction, operands)
                 : call_runtime (lifter, instruction, operands);
    }
}
