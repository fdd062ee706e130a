/* The functions of a linked module: their types and names, and adding more. */

#ifndef WASMOPT_TOOLS_LINK_FUNCTIONS_H
#define WASMOPT_TOOLS_LINK_FUNCTIONS_H

#include "tools/link-module.h"

/* Each value's type is one byte.  */
struct type
{
  struct wo_reader parameters, results;
};

/* A function's or a call's type, and what lies behind it.  */
struct shape
{
  uint32_t type;
  unsigned passing; /* Of enum wo_noted_passing.  */
  bool is_known;    /* Whether PASSING is.  Other compilers do not tell.  */
  uint32_t result_size;
};

struct function
{
  struct shape shape;
  const char *name;    /* Empty if it has none.  */
  uint32_t start, end; /* Of its body in the code; zero for an import.  */
  uint32_t trap;       /* The function that reports a bad call, or zero.  */
};

struct functions
{
  struct module *module;
  struct section *code;
  WO_VEC (struct type) types;
  WO_VEC (struct function) all;

  /* What there was at first, and the entries to append to each section.  */
  uint32_t old_type_count, old_count;
  struct wo_bytes new_types, new_functions, new_bodies, new_names;
};

struct type get_type (struct wo_reader *reader);
bool same_type (struct type a, struct type b);

/* An order in which only equal shapes tie.  */
int compare_shapes (struct shape a, struct shape b);

/* False if MODULE has no code.  */
bool open_functions (struct functions *functions, struct module *module);

/* Put the new functions in the module.  */
void close_functions (struct functions *functions);

/* The index of TYPE, which is added if it is new.  */
uint32_t intern_type (struct functions *functions, struct type type);

/* Add a function and return its index.  NAME is kept, and BODY freed.  */
uint32_t add_function (struct functions *functions, uint32_t type,
                       const char *name, struct wo_bytes *body);

/* Append an instruction whose operand is an index, or a constant.  */
void put_instruction (struct wo_bytes *body, enum link_opcode opcode,
                      uint32_t operand);
void put_integer (struct wo_bytes *body, int32_t value);

/* Append a load or a store at OFFSET, which need not be aligned.  */
void put_access (struct wo_bytes *body, enum link_opcode opcode,
                 uint32_t offset);

/* Make the call whose index or type is relocation INDEX of the code a direct
   call of FUNCTION.  No code moves, so DWARF stays right.  */
void redirect_call (struct functions *functions, size_t index,
                    uint32_t function);

#endif
