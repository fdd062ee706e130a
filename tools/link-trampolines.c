/* Making indirect calls understand pointers to nested functions.

   WebAssembly cannot make code at run time, so such a pointer is the odd
   value one past the address of a descriptor on the stack.  Every indirect
   call in the module, libc's too, becomes a direct call of a dispatcher for
   its type:

     dispatcher (arguments..., pointer)
     {
       if (pointer & 1)
         {
           *descriptor->chain_cell = descriptor->chain;
           pointer = descriptor->function;
         }
       return pointer (arguments...);
     }

   A call is overwritten in place, so code addresses in DWARF stay right.  */

#include "tools/link-module.h"

#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

/* Offsets in a descriptor, which starts with the function's table index.  */
enum
{
  DESCRIPTOR_CHAIN = 4,
  DESCRIPTOR_CHAIN_CELL = 8
};

enum
{
  WORD_ALIGNMENT = 2,
  SUBSECTION_FUNCTION_NAMES = 1
};

/* What DWARF has for the address of a function that was collected.  */
#define FIRST_TOMBSTONE 0xfffffffeu

struct type
{
  struct wo_reader parameters, results;

  /* The dispatchers for plain and for tail calls; zero until needed.  */
  uint32_t dispatcher[2];
};

struct dispatchers
{
  struct type *types;
  size_t type_count;
  uint32_t table, first_function, count;

  /* The entries to append to each section.  */
  struct wo_bytes new_types, new_functions, new_bodies, new_names;
};

static void
read_types (struct dispatchers *dispatchers, const struct section *section)
{
  struct wo_reader reader = read_at (section, 0);
  dispatchers->type_count = wo_get_count (&reader);
  dispatchers->types = XCNEWVEC (struct type, dispatchers->type_count);
  for (size_t i = 0; i < dispatchers->type_count; i++)
    {
      expect (wo_get_byte (&reader) == TYPE_FUNCTION, "types");
      dispatchers->types[i].parameters = wo_get_sized (&reader);
      dispatchers->types[i].results = wo_get_sized (&reader);
    }
  expect (!reader.failed, "types");
}

static void
put_instruction (struct wo_bytes *body, enum link_opcode opcode,
                 uint32_t operand)
{
  wo_put_byte (body, opcode);
  wo_put_uleb (body, operand);
}

static void
put_access (struct wo_bytes *body, enum link_opcode opcode, uint32_t offset)
{
  put_instruction (body, opcode, WORD_ALIGNMENT);
  wo_put_uleb (body, offset);
}

/* Follow the pointer in the local POINTER if it is odd.  */
static void
put_descriptor_check (struct wo_bytes *body, uint32_t pointer)
{
  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_instruction (body, CODE_I32_CONST, 1);
  wo_put_byte (body, CODE_I32_AND);
  put_instruction (body, CODE_IF, TYPE_EMPTY_BLOCK);

  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_access (body, CODE_I32_LOAD, DESCRIPTOR_CHAIN_CELL - 1);
  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_access (body, CODE_I32_LOAD, DESCRIPTOR_CHAIN - 1);
  put_access (body, CODE_I32_STORE, 0);

  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_instruction (body, CODE_I32_CONST, 1);
  wo_put_byte (body, CODE_I32_SUB);
  put_access (body, CODE_I32_LOAD, 0);
  put_instruction (body, CODE_LOCAL_SET, pointer);
  wo_put_byte (body, CODE_END);
}

/* Add the dispatcher that ends in OPCODE, and return its function index.  */
static uint32_t
add_dispatcher (struct dispatchers *dispatchers, uint32_t type_index,
                enum link_opcode opcode)
{
  const struct type *type = &dispatchers->types[type_index];
  uint32_t pointer = wo_remaining (&type->parameters);
  uint32_t function = dispatchers->first_function + dispatchers->count;

  struct wo_bytes *types = &dispatchers->new_types;
  wo_put_byte (types, TYPE_FUNCTION);
  wo_put_uleb (types, pointer + 1);
  wo_put_rest (types, &type->parameters);
  wo_put_byte (types, TYPE_I32);
  wo_put_uleb (types, wo_remaining (&type->results));
  wo_put_rest (types, &type->results);
  wo_put_uleb (&dispatchers->new_functions,
               dispatchers->type_count + dispatchers->count);

  struct wo_bytes body = { 0 };
  wo_put_uleb (&body, 0); /* No locals.  */
  put_descriptor_check (&body, pointer);
  for (uint32_t local = 0; local <= pointer; local++)
    put_instruction (&body, CODE_LOCAL_GET, local);
  put_instruction (&body, opcode, type_index);
  wo_put_uleb (&body, dispatchers->table);
  wo_put_byte (&body, CODE_END);
  wo_put_sized (&dispatchers->new_bodies, &body);
  wo_bytes_free (&body);

  char *name = xasprintf ("__wasmopt_dispatch_%u", dispatchers->count++);
  wo_put_uleb (&dispatchers->new_names, function);
  wo_put_name (&dispatchers->new_names, name);
  free (name);
  return function;
}

/* Redirect the indirect call whose type is relocation INDEX of CODE.  */
static void
redirect_call (struct dispatchers *dispatchers, struct section *code,
               size_t index)
{
  struct relocation *relocation = &code->relocations[index];
  uint32_t type = get_field (code, relocation);
  size_t table_offset = relocation->offset + WO_PADDED_LEB_SIZE;
  struct wo_reader reader = read_at (code, table_offset);
  uint32_t table = wo_get_uleb (&reader);
  expect (!reader.failed && type < dispatchers->type_count, "indirect calls");
  if (table != dispatchers->table)
    return;

  unsigned char *opcode = &code->contents.data[relocation->offset - 1];
  bool is_tail = *opcode == CODE_RETURN_CALL_INDIRECT;
  uint32_t *dispatcher = &dispatchers->types[type].dispatcher[is_tail];
  if (*dispatcher == 0)
    *dispatcher = add_dispatcher (dispatchers, type, *opcode);
  *opcode = is_tail ? CODE_RETURN_CALL : CODE_CALL;
  relocation->type = RELOCATION_FUNCTION_INDEX_LEB;
  set_field (code, relocation, *dispatcher);

  unsigned char *table_operand = code->contents.data + table_offset;
  memset (table_operand, CODE_NOP, reader.next - table_operand);
  if (index + 1 < code->relocation_count
      && relocation[1].offset == table_offset)
    relocation[1].type = RELOCATION_GONE;
}

/* A copy of the vector in READER with COUNT more ENTRIES, which are freed.  */
static struct wo_bytes
extend_vector (struct wo_reader *reader, uint32_t count,
               struct wo_bytes *entries)
{
  struct wo_bytes vector = { 0 };
  wo_put_uleb (&vector, wo_get_count (reader) + count);
  struct wo_reader old = wo_get_bytes (reader, wo_remaining (reader));
  wo_put_rest (&vector, &old);
  wo_put_bytes (&vector, entries->data, entries->size);
  wo_bytes_free (entries);
  return vector;
}

/* Append ENTRIES to SECTION, and return how far a longer count has moved the
   old ones.  */
static size_t
extend_section (struct section *section, uint32_t count,
                struct wo_bytes *entries)
{
  size_t unmoved_size = section->contents.size + entries->size;
  struct wo_reader reader = read_at (section, 0);
  replace_contents (section, extend_vector (&reader, count, entries), &reader);
  return section->contents.size - unmoved_size;
}

static void
extend_names (struct section *section, struct dispatchers *dispatchers)
{
  struct wo_reader reader = read_at (section, 0), payload;
  struct wo_bytes contents = { 0 };
  for (unsigned id; wo_get_section (&reader, &id, &payload);)
    {
      struct wo_bytes names = { 0 };
      if (id == SUBSECTION_FUNCTION_NAMES)
        names = extend_vector (&payload, dispatchers->count,
                               &dispatchers->new_names);
      else
        wo_put_rest (&names, &payload);
      wo_put_section (&contents, id, &names);
      wo_bytes_free (&names);
    }
  replace_contents (section, contents, &reader);
}

/* Update all that points into the code, which has moved by DISTANCE.  */
static void
follow_moved_code (struct module *module, size_t distance)
{
  for (size_t i = 0; i < module->section_count; i++)
    {
      struct section *section = &module->sections[i];
      for (size_t j = 0; j < section->relocation_count; j++)
        {
          struct relocation *relocation = &section->relocations[j];
          if (section->id == WO_SECTION_CODE)
            relocation->offset += distance;
          else if (relocation->type == RELOCATION_FUNCTION_OFFSET_I32
                   && get_field (section, relocation) < FIRST_TOMBSTONE)
            set_field (section, relocation,
                       get_field (section, relocation) + distance);
        }
    }
}

void
dispatch_trampolines (struct module *module)
{
  struct section *types = find_section (module, WO_SECTION_TYPE);
  struct section *functions = find_section (module, WO_SECTION_FUNCTION);
  struct section *code = find_section (module, WO_SECTION_CODE);
  struct section *names = find_custom_section (module, "name");
  expect (types && functions && code, "functions");

  struct wo_reader reader = read_at (functions, 0);
  struct dispatchers dispatchers
      = { .table = module->function_table,
          .first_function
          = module->imported_functions + wo_get_count (&reader) };
  read_types (&dispatchers, types);
  for (size_t i = 0; i < code->relocation_count; i++)
    if (is_indirect_call (code, &code->relocations[i]))
      redirect_call (&dispatchers, code, i);
  free (dispatchers.types);

  uint32_t count = dispatchers.count;
  extend_section (types, count, &dispatchers.new_types);
  extend_section (functions, count, &dispatchers.new_functions);
  follow_moved_code (module,
                     extend_section (code, count, &dispatchers.new_bodies));
  if (names)
    extend_names (names, &dispatchers);
}
