/* What the files of the lifter's environment for this machine share.  */

#ifndef WASMOPT_WASM_MACHINE_HOOKS_H
#define WASMOPT_WASM_MACHINE_HOOKS_H

#include "host/native/abi.h"
#include "native/machine.h"
#include "wasm/lift/lift.h"

/* The alias sets: no store to one of these changes another.  */
enum region
{
  REGION_LINEAR = 1,
  REGION_CONSTANT, /* What is filled in before any code runs.  */
  REGION_MEMORY,
  REGION_TABLE,
  REGION_ELEMENTS,
  REGION_GLOBALS,
  REGION_IMPORTED_GLOBALS,
  REGION_THREAD,
  REGION_VALUES
};

/* The lifter's context.  */
struct machine_function
{
  struct wo_machine *machine;
  uint32_t index;
  struct wo_value *memory_base; /* Null if the memory can move.  */
};

static inline struct wo_machine *
wo_machine_of (const struct wo_lifter *lifter)
{
  return ((struct machine_function *) lifter->context)->machine;
}

extern const struct wo_environment wo_machine_environment;

/* The instance's state (machine-state.c).  */

/* Accesses that cannot trap, at OFFSET from ADDRESS.  */
struct wo_value *wo_read_state (struct wo_builder *builder, enum region region,
                                enum wo_type type, struct wo_value *address,
                                size_t offset);
void wo_write_state (struct wo_builder *builder, enum region region,
                     struct wo_value *address, size_t offset,
                     struct wo_value *value);
/* Pointer INDEX of the instance's array called NAME.  */
struct wo_value *wo_instance_pointer (struct wo_lifter *lifter,
                                      const char *name, uint32_t index);
/* The address of FUNCTION's struct wasmopt_function.  */
struct wo_value *wo_function_record (struct wo_lifter *lifter,
                                     uint32_t function);
/* The member at OFFSET of wasmopt_thread.  */
struct wo_value *wo_thread_member (struct wo_builder *builder, size_t offset);
/* The reference at INDEX in TABLE, which traps with KIND if there is none.  */
struct wo_value *wo_table_element (struct wo_lifter *lifter, uint32_t table,
                                   struct wo_value *index,
                                   enum wasm_trap kind);
/* Call the helper NAME with ARGUMENTS, which end with a null.  */
struct wo_value *wo_call_helper (struct wo_builder *builder, const char *name,
                                 enum wo_type result,
                                 struct wo_value *const *arguments);
#define WO_CALL_HELPER(builder, name, result, ...)                            \
  wo_call_helper (builder, name, result,                                      \
                  (struct wo_value *[]){ __VA_ARGS__, NULL })
void wo_build_machine_trap (struct wo_builder *builder, enum wasm_trap kind);

/* What MEMORY_BASE is to be.  */
struct wo_value *wo_lasting_memory_base (struct wo_lifter *lifter);
struct wo_value *wo_machine_access (struct wo_lifter *lifter,
                                    const struct wasm_decoded *instruction,
                                    struct wo_value *address,
                                    enum wo_type type,
                                    struct wo_value *stored);
struct wo_value *wo_machine_other (struct wo_lifter *lifter,
                                   const struct wasm_decoded *instruction,
                                   struct wo_value *const *operands);

/* Calls and exceptions (machine-calls.c).  */

const struct wo_signature *wo_machine_signature (struct wo_machine *machine,
                                                 uint32_t function);

#endif
