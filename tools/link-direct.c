/* Bridging direct calls whose type is not their function's.

   wasm-ld sends such a call to a stub that traps, and if that was the
   function's only use, drops the function.  So we link again with an object
   that keeps it, and then send the call to a bridge.  Where the types agree
   but only one side is variadic, wasm-ld sees nothing; the compiler's notes
   tell.  */

#include <stdio.h>

#include "tools/link-calls.h"
#include "support/tool.h"

#define NONE UINT32_MAX

struct made_bridge
{
  struct shape call;
  uint32_t function;
  struct made_bridge *next;
};

/* By function.  */
struct callee
{
  uint32_t real; /* Itself, unless it is a stub.  */
  uint32_t pointer;
  struct made_bridge *bridges;
};

/* The function that the stub at INDEX stands for; or INDEX, if that is no stub
   or the function is not in the module.  */
static uint32_t
real_function (const struct functions *functions, uint32_t index)
{
  const char *name
      = after_prefix (functions->all.items[index].name, MISMATCH_PREFIX);
  if (!name)
    return index;
  const struct symbol *symbol = find_function (functions->module, name);
  if (symbol)
    return symbol->index;
  for (uint32_t i = 0; i < functions->module->imported_functions; i++)
    if (strcmp (functions->all.items[i].name, name) == 0)
      return i;
  return index;
}

/* The function whose address RELOCATION holds, or NONE.  */
static uint32_t
addressed_function (const struct module *module,
                    const struct relocation *relocation)
{
  return is_function_pointer (relocation)
                 && relocation->symbol < module->symbol_count
             ? module->symbols[relocation->symbol].index
             : NONE;
}

static void
keep_callee_of (const struct functions *functions, uint32_t stub,
                struct arguments *names)
{
  const char *name
      = after_prefix (functions->all.items[stub].name, MISMATCH_PREFIX);
  if (name && !has_argument (names, name))
    add_argument (names, name);
}

bool
find_callees_to_keep (const struct functions *functions,
                      struct arguments *names)
{
  size_t old_count = names->count;
  for (uint32_t i = 0; i < functions->all.count; i++)
    if (real_function (functions, i) == i)
      keep_callee_of (functions, i, names);
  const struct module *module = functions->module;
  FOR_RELOCATIONS (section, relocation, module)
    if (addressed_function (module, relocation) < functions->all.count)
      keep_callee_of (functions, addressed_function (module, relocation),
                      names);
  return names->count != old_count;
}

size_t
count_stubs (const struct functions *functions)
{
  size_t count = 0;
  for (uint32_t i = 0; i < functions->all.count; i++)
    count += !!after_prefix (functions->all.items[i].name, MISMATCH_PREFIX);
  return count;
}

/* One function, which nothing calls, takes the address of each.  As it calls
   none, their type does not matter; but wasm-ld does not check a call that
   agrees with it, so it is one that C seldom has.  */
const char *
make_referring_object (const struct arguments *names, bool keeps)
{
  struct wo_bytes types = { 0 }, imports = { 0 }, declarations = { 0 };
  struct wo_bytes body = { 0 }, symbols = { 0 }, relocations = { 0 };
  static const unsigned char type[] = { TYPE_FUNCTION, 5,        TYPE_F32,
                                        TYPE_I64,      TYPE_F64, TYPE_I64,
                                        TYPE_F32,      0 };
  wo_put_bytes (&types, type, sizeof type);
  wo_put_uleb (&declarations, 0);
  wo_put_padded_uleb (&body, 2 + (2 + WO_PADDED_LEB_SIZE) * names->count);
  wo_put_uleb (&body, 0); /* No locals.  */
  for (size_t i = 0; i < names->count; i++)
    {
      wo_put_name (&imports, "env");
      wo_put_name (&imports, names->items[i]);
      wo_put_byte (&imports, IMPORT_FUNCTION);
      wo_put_uleb (&imports, 0);

      wo_put_byte (&symbols, SYMBOL_FUNCTION);
      wo_put_uleb (&symbols,
                   SYMBOL_IS_UNDEFINED | (keeps ? SYMBOL_IS_WEAK : 0));
      wo_put_uleb (&symbols, i);

      wo_put_byte (&body, CODE_I32_CONST);
      wo_put_byte (&relocations, RELOCATION_TABLE_INDEX_SLEB);
      wo_put_uleb (&relocations, 1 + body.size);
      wo_put_uleb (&relocations, i);
      wo_put_padded_sleb (&body, 0);
      wo_put_byte (&body, CODE_DROP);
    }
  wo_put_byte (&body, CODE_END);
  wo_put_byte (&symbols, SYMBOL_FUNCTION);
  wo_put_uleb (&symbols,
               keeps ? SYMBOL_IS_HIDDEN | SYMBOL_IS_KEPT : SYMBOL_IS_LOCAL);
  wo_put_uleb (&symbols, names->count);
  wo_put_name (&symbols, "__wasmopt_keeper");

  struct wo_bytes object = { 0 }, custom = { 0 };
  wo_put_bytes (&object, WO_WASM_HEADER, WO_WASM_HEADER_SIZE);
  put_vector (&object, WO_SECTION_TYPE, 1, &types);
  put_vector (&object, WO_SECTION_IMPORT, names->count, &imports);
  put_vector (&object, WO_SECTION_FUNCTION, 1, &declarations);
  put_vector (&object, WO_SECTION_CODE, 1, &body);
  wo_put_name (&custom, "linking");
  wo_put_uleb (&custom, LINKING_VERSION);
  put_vector (&custom, SUBSECTION_SYMBOLS, names->count + 1, &symbols);
  wo_put_section (&object, WO_SECTION_CUSTOM, &custom);
  custom.size = 0;
  wo_put_name (&custom, "reloc.CODE");
  wo_put_uleb (&custom, 3); /* The sections before the code.  */
  wo_put_uleb (&custom, names->count);
  wo_put_bytes (&custom, relocations.data, relocations.size);
  wo_put_section (&object, WO_SECTION_CUSTOM, &custom);

  const char *path = make_memory_file (object.data, object.size);
  wo_bytes_free (&relocations);
  wo_bytes_free (&custom);
  wo_bytes_free (&object);
  return path;
}

static uint32_t
make_bridge (struct functions *functions, struct shape call, uint32_t function)
{
  struct function callee = functions->all.items[function];
  struct wo_bytes body = start_bridge_body (), target = { 0 };
  put_instruction (&target, CODE_CALL, function);
  if (fit_of (functions, call, callee.shape) == NEEDS_BRIDGE)
    put_bridge (&body, functions, call, callee.shape, &target,
                wo_remaining (&functions->types.items[call.type].parameters));
  else
    {
      fprintf (stderr,
               "wasm32-wasi-ld: warning: '%s' is called with a type that "
               "cannot be fitted to its own; the call will trap\n",
               callee.name);
      put_trap (&body, functions, function);
    }
  wo_put_byte (&body, CODE_END);
  wo_bytes_free (&target);
  return add_function (functions, call.type,
                       concat ("__wasmopt_bridge:", callee.name, NULL), &body);
}

static uint32_t
bridge_to (struct functions *functions, struct callee *callee,
           struct shape call)
{
  struct made_bridge *made = callee->bridges;
  while (made && compare_shapes (made->call, call) != 0)
    made = made->next;
  if (!made)
    {
      made = XNEW (struct made_bridge);
      *made = (struct made_bridge){
        call, make_bridge (functions, call, callee->real), callee->bridges
      };
      callee->bridges = made;
    }
  return made->function;
}

/* The function whose address is pushed just before the indirect call with
   relocation INDEX of CODE, or NONE.  That is how the compiler leaves to us a
   call within one file.  */
static uint32_t
constant_callee (const struct section *code, const struct table *table,
                 size_t index)
{
  const struct relocation *call = &code->relocations[index];
  if (index == 0 || !is_indirect_call (code, call)
      || call[-1].type != RELOCATION_TABLE_INDEX_SLEB
      || call[-1].offset + WO_PADDED_LEB_SIZE + 1 != call->offset)
    return NONE;
  uint32_t slot = get_field (code, &call[-1]) - TABLE_BASE;
  return slot < table->count ? table->slots[slot] : NONE;
}

/* A file that calls a function wrongly also gets null for its address.  */
static void
mend_addresses (struct functions *functions, const struct table *table,
                struct callee *callees)
{
  for (uint32_t i = 0; i < table->count; i++)
    callees[table->slots[i]].pointer = TABLE_BASE + i;
  FOR_RELOCATIONS (section, relocation, functions->module)
    {
      uint32_t stub = addressed_function (functions->module, relocation);
      if (stub < functions->all.count && callees[stub].real != stub)
        set_field (section, relocation, callees[callees[stub].real].pointer);
    }
}

void
bridge_direct_calls (struct functions *functions, const struct table *table)
{
  size_t count = functions->all.count;
  struct callee *callees = XCNEWVEC (struct callee, count);
  for (uint32_t i = 0; i < count; i++)
    callees[i].real = real_function (functions, i);
  mend_addresses (functions, table, callees);

  struct section *code = functions->code;
  for (size_t i = 0; i < code->relocation_count; i++)
    {
      struct relocation *relocation = &code->relocations[i];
      bool is_direct = relocation->type == RELOCATION_FUNCTION_INDEX_LEB;
      uint32_t called = is_direct ? get_field (code, relocation)
                                  : constant_callee (code, table, i);
      if (called >= count)
        continue;
      struct shape call = shape_of_call (
          relocation, is_direct ? functions->all.items[called].shape.type
                                : get_field (code, relocation));
      struct callee *callee = &callees[callees[called].real];
      if (fit_of (functions, call, functions->all.items[callee->real].shape)
          == FITS)
        continue;
      if (!is_direct)
        {
          memset (code->contents.data + relocation[-1].offset - 1, CODE_NOP,
                  1 + WO_PADDED_LEB_SIZE);
          relocation[-1].type = RELOCATION_GONE;
        }
      redirect_call (functions, i, bridge_to (functions, callee, call));
    }
  free (callees);
}
