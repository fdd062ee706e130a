/* Reading the types and names of a linked module's functions, and adding
   functions to it.  */

#include "tools/link-functions.h"

enum
{
  SUBSECTION_FUNCTION_NAMES = 1
};

/* What DWARF has for the address of a function that was collected.  */
#define FIRST_TOMBSTONE 0xfffffffeu

int
compare_shapes (struct shape a, struct shape b)
{
  uint32_t left[] = { a.type, a.is_known, a.passing, a.result_size };
  uint32_t right[] = { b.type, b.is_known, b.passing, b.result_size };
  for (size_t i = 0; i < ARRAY_SIZE (left); i++)
    if (left[i] != right[i])
      return left[i] < right[i] ? -1 : 1;
  return 0;
}

struct type
get_type (struct wo_reader *reader)
{
  reader->failed |= wo_get_byte (reader) != TYPE_FUNCTION;
  struct type type = { .parameters = wo_get_sized (reader) };
  type.results = wo_get_sized (reader);
  return type;
}

bool
same_type (struct type a, struct type b)
{
  return same_bytes (a.parameters, b.parameters)
         && same_bytes (a.results, b.results);
}

static void
read_types (struct functions *functions, const struct section *section)
{
  struct wo_reader reader = read_at (section, 0);
  for (size_t left = wo_get_count (&reader); left > 0; left--)
    WO_PUSH (functions->types, get_type (&reader));
  expect (!reader.failed, "types");
}

static void
read_functions (struct functions *functions, const struct section *section)
{
  const struct module *module = functions->module;
  struct wo_reader types = read_at (section, 0);
  struct wo_reader code = read_at (functions->code, 0);
  size_t count = module->imported_functions + wo_get_count (&types);
  wo_get_count (&code);
  for (size_t i = 0; i < count; i++)
    {
      struct function function = { .name = "" };
      if (i < module->imported_functions)
        function.shape.type = module->imported_types[i];
      else
        {
          struct wo_reader body = wo_get_sized (&code);
          function.shape.type = wo_get_uleb (&types);
          function.start = body.next - functions->code->contents.data;
          function.end = function.start + wo_remaining (&body);
        }
      expect (function.shape.type < functions->types.count, "functions");
      WO_PUSH (functions->all, function);
    }
  expect (!types.failed && !code.failed, "functions");
}

static void
read_names (struct functions *functions, const struct section *section)
{
  struct wo_reader reader = read_at (section, 0), payload;
  for (unsigned id; wo_get_section (&reader, &id, &payload);)
    if (id == SUBSECTION_FUNCTION_NAMES)
      for (size_t left = wo_get_count (&payload); left > 0; left--)
        {
          size_t index = wo_get_uleb (&payload);
          expect (index < functions->all.count, "names");
          functions->all.items[index].name = get_name (&payload);
        }
}

bool
open_functions (struct functions *functions, struct module *module)
{
  *functions = (struct functions){ .module = module };
  functions->code = find_section (module, WO_SECTION_CODE);
  if (!functions->code)
    return false;
  struct section *types = find_section (module, WO_SECTION_TYPE);
  struct section *declarations = find_section (module, WO_SECTION_FUNCTION);
  struct section *names = find_custom_section (module, "name");
  expect (types && declarations, "functions");
  read_types (functions, types);
  read_functions (functions, declarations);
  if (names)
    read_names (functions, names);
  functions->old_type_count = functions->types.count;
  functions->old_count = functions->all.count;
  return true;
}

static void
put_values (struct wo_bytes *bytes, const struct wo_reader *values)
{
  wo_put_uleb (bytes, wo_remaining (values));
  wo_put_rest (bytes, values);
}

uint32_t
intern_type (struct functions *functions, struct type type)
{
  for (uint32_t i = 0; i < functions->types.count; i++)
    if (same_type (functions->types.items[i], type))
      return i;
  wo_put_byte (&functions->new_types, TYPE_FUNCTION);
  put_values (&functions->new_types, &type.parameters);
  put_values (&functions->new_types, &type.results);
  WO_PUSH (functions->types, type);
  return functions->types.count - 1;
}

uint32_t
add_function (struct functions *functions, uint32_t type, const char *name,
              struct wo_bytes *body)
{
  uint32_t index = functions->all.count;
  wo_put_uleb (&functions->new_functions, type);
  wo_put_sized (&functions->new_bodies, body);
  wo_bytes_free (body);
  wo_put_uleb (&functions->new_names, index);
  wo_put_name (&functions->new_names, name);
  WO_PUSH (functions->all,
           ((struct function){ .shape.type = type, .name = name }));
  return index;
}

void
put_instruction (struct wo_bytes *body, enum link_opcode opcode,
                 uint32_t operand)
{
  wo_put_byte (body, opcode);
  wo_put_uleb (body, operand);
}

void
put_integer (struct wo_bytes *body, int32_t value)
{
  wo_put_byte (body, CODE_I32_CONST);
  wo_put_sleb (body, value);
}

void
put_access (struct wo_bytes *body, enum link_opcode opcode, uint32_t offset)
{
  put_instruction (body, opcode, 0);
  wo_put_uleb (body, offset);
}

void
redirect_call (struct functions *functions, size_t index, uint32_t function)
{
  struct section *code = functions->code;
  struct relocation *relocation = &code->relocations[index];
  if (relocation->type == RELOCATION_TYPE_INDEX_LEB)
    {
      unsigned char *opcode = &code->contents.data[relocation->offset - 1];
      *opcode = *opcode == CODE_CALL_INDIRECT ? CODE_CALL : CODE_RETURN_CALL;
      relocation->type = RELOCATION_FUNCTION_INDEX_LEB;

      size_t table = relocation->offset + WO_PADDED_LEB_SIZE;
      struct wo_reader reader = read_at (code, table);
      wo_get_uleb (&reader);
      memset (code->contents.data + table, CODE_NOP,
              reader.next - code->contents.data - table);
      if (index + 1 < code->relocation_count && relocation[1].offset == table)
        relocation[1].type = RELOCATION_GONE;
    }
  set_field (code, relocation, function);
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
extend_names (struct section *section, uint32_t count,
              struct wo_bytes *entries)
{
  struct wo_reader reader = read_at (section, 0), payload;
  struct wo_bytes contents = { 0 };
  for (unsigned id; wo_get_section (&reader, &id, &payload);)
    {
      struct wo_bytes names = { 0 };
      if (id == SUBSECTION_FUNCTION_NAMES)
        names = extend_vector (&payload, count, entries);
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
  FOR_RELOCATIONS (section, relocation, module)
    if (section->id == WO_SECTION_CODE)
      relocation->offset += distance;
    else if (relocation->type == RELOCATION_FUNCTION_OFFSET_I32
             && get_field (section, relocation) < FIRST_TOMBSTONE)
      set_field (section, relocation,
                 get_field (section, relocation) + distance);
}

void
close_functions (struct functions *functions)
{
  struct module *module = functions->module;
  uint32_t count = functions->all.count - functions->old_count;
  if (count == 0)
    return;
  extend_section (find_section (module, WO_SECTION_TYPE),
                  functions->types.count - functions->old_type_count,
                  &functions->new_types);
  extend_section (find_section (module, WO_SECTION_FUNCTION), count,
                  &functions->new_functions);
  follow_moved_code (
      module, extend_section (functions->code, count, &functions->new_bodies));
  struct section *names = find_custom_section (module, "name");
  if (names)
    extend_names (names, count, &functions->new_names);
}
