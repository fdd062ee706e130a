/* Small functions that fit main, constructors and destructors to the types
   with which libc and the linker call them.  They call with no regard to the
   callee's type, and leave the rest to match-calls.  */

#include "passes/abi.h"

static const enum wo_type words[] = { WO_I32, WO_I32, WO_I32 };

static struct wo_builder
start_function (struct wo_module *module, const char *name,
                enum wo_type result, unsigned param_count)
{
  struct wo_symbol *symbol
      = wo_intern_symbol (module, name, WO_SYMBOL_FUNCTION);
  symbol->defined = symbol->hidden = true;
  symbol->signature = wo_plain_signature (module, result, param_count, words);
  struct wo_function *function
      = wo_new_function (module, symbol, symbol->signature);
  return wo_builder_at_end (wo_new_block (function, NULL));
}

static char *
local_name (const struct wo_module *module, const struct wo_symbol *subject,
            const char *role)
{
  return xasprintf ("%s.%s.%u", subject->name, role, module->symbols.count);
}

static struct wo_builder
start_local_function (struct wo_module *module,
                      const struct wo_symbol *subject, const char *role)
{
  char *name = local_name (module, subject, role);
  struct wo_builder builder = start_function (module, name, WO_VOID, 0);
  builder.function->symbol->binding = WO_BIND_LOCAL;
  free (name);
  return builder;
}

static struct wo_function *
finish_function (struct wo_builder *builder, struct wo_value *result)
{
  wo_build (builder, WO_RETURN, WO_VOID, result, NULL, NULL);
  return builder->function;
}

struct wo_function *
wo_main_adapter (struct wo_module *module, struct wo_symbol *main_symbol)
{
  const struct wo_signature *own
      = wo_lowered_signature (module, main_symbol->signature);
  if (own == wo_plain_signature (module, WO_I32, 2, words))
    return NULL;

  /* Without arguments, libc's code to fetch them stays out of the program.  */
  unsigned count = own->param_count ? 2 : 0;
  struct wo_builder builder = start_function (
      module, count ? "__main_argc_argv" : "__main_void", WO_I32, count);
  builder.function->symbol->binding = main_symbol->binding;
  struct wo_value *arguments[3];
  for (unsigned i = 0; i < count; i++)
    arguments[i] = wo_param (builder.function, i);
  if (own->param_count > 2)
    arguments[count++] = wo_build_library_call (
        &builder, "__wasilibc_get_environ", WO_I32, 0, NULL);
  return finish_function (&builder,
                          wo_build_library_call (&builder, main_symbol->name,
                                                 WO_I32, count, arguments));
}

struct wo_function *
wo_startup_adapter (struct wo_module *module, struct wo_symbol *callee)
{
  if (callee->defined
      && wo_lowered_signature (module, callee->signature)
             == wo_plain_signature (module, WO_VOID, 0, words))
    return NULL;
  struct wo_builder builder = start_local_function (module, callee, "adapter");
  wo_build_library_call (&builder, callee->name, WO_VOID, 0, NULL);
  return finish_function (&builder, NULL);
}

/* Space for a `struct destructor' of runtime/rt/destructors.c.  */
static struct wo_symbol *
list_node (struct wo_module *module, const struct wo_symbol *handler)
{
  char *name = local_name (module, handler, "node");
  struct wo_symbol *node = wo_intern_symbol (module, name, WO_SYMBOL_DATA);
  node->defined = true;
  node->binding = WO_BIND_LOCAL;
  node->align = sizeof (uint32_t);
  node->size = 3 * sizeof (uint32_t);
  free (name);
  return node;
}

struct wo_function *
wo_exit_registrar (struct wo_module *module, struct wo_symbol *handler,
                   unsigned priority)
{
  struct wo_builder builder
      = start_local_function (module, handler, "register");
  struct wo_value *arguments[]
      = { wo_symbol_address (builder.function, list_node (module, handler), 0),
          wo_symbol_address (builder.function, handler, 0),
          wo_const (builder.function, WO_I32, priority) };
  wo_build_library_call (&builder, "__wasmopt_add_destructor", WO_VOID, 3,
                         arguments);
  return finish_function (&builder, NULL);
}
