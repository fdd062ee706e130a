/* The object of imports with which a loader instantiates its module.  */

#include "bindings/pieces.h"
#include "bindings/plan.h"

/* What a worker does for itself.  For the rest it asks the loader's thread. */
static const char local_calls[]
    = "clock_* random_get poll_oneoff sched_yield describe_exception "
      "raise_exception wait_for_word end_thread";

struct importer
{
  const struct bindings *bindings;
  const struct wasm_module *module;
  const struct wo_dictionary *pieces;
  bool is_worker;
  unsigned remote_count;
};

/* A call of WASI's or of the runtime's is the piece of that name.  */

static const char *
own_function (const struct importer *importer,
              const struct wasm_import *import)
{
  const char *name = identifier (import->name.text);
  if (!strchr (name, '_') || !has_piece (importer->pieces, name))
    name = "unsupported";
  return wo_name_is (import->module, WASI_MODULE)
             ? concat ("systemCall(", name, ")", NULL)
             : name;
}

static const char *
supplied (const struct wasm_import *import)
{
  return xasprintf ("supplied(%s, %s)", quoted (import->module.text),
                    quoted (import->name.text));
}

static const char *
function_for (struct importer *importer, const struct wasm_import *import)
{
  const struct bindings *bindings = importer->bindings;
  const struct planned_function *users
      = planned_import (bindings->plan, import);
  const char *value = !users ? own_function (importer, import)
                      : users->crossing.code
                          ? xasprintf ("adapted(%s, %s)", supplied (import),
                                       users->crossing.code)
                          : supplied (import);
  if (!bindings->has_threads && bindings->needs_table)
    value = concat ("tracked(", value, ")", NULL);
  if (bindings->has_threads
      && (users || !matches (import->name.text, local_calls)))
    value = importer->is_worker
                ? xasprintf ("remote(%u)", importer->remote_count++)
                : concat ("offer(", value, ")", NULL);
  return users && bindings->has_cxx_exceptions && !importer->is_worker
             ? concat ("throwingCxx(", value, ")", NULL)
             : value;
}

static const char *
limits_of (struct wasm_limits limits)
{
  return xasprintf (
      "initial: %u%s%s", limits.minimum,
      limits.has_maximum ? xasprintf (", maximum: %u", limits.maximum) : "",
      limits.is_shared ? ", shared: true" : "");
}

static const char *
value_for (struct importer *importer, const struct wasm_import *import)
{
  const struct wasm_module *module = importer->module;
  if (import->kind == WASM_KIND_FUNCTION)
    return function_for (importer, import);
  if (import->kind == WASM_KIND_MEMORY)
    return importer->is_worker
               ? "hiring.memory"
               : xasprintf ("options.memory ?? %s({ %s })",
                            module->memories.items[0].limits.is_shared
                                ? "newSharedMemory"
                                : "new WebAssembly.Memory",
                            limits_of (module->memories.items[0].limits));
  if (import->kind == WASM_KIND_TABLE && import->index == 0)
    return xasprintf (
        "options.table ?? new WebAssembly.Table({ element: \"anyfunc\", %s })",
        limits_of (module->tables.items[0].limits));
  return supplied (import);
}

const char *
import_object (const struct bindings *bindings,
               const struct wasm_module *module,
               const struct wo_dictionary *pieces, bool is_worker)
{
  struct importer importer = { bindings, module, pieces, is_worker, 0 };
  struct arguments names = imported_modules (module);
  struct wo_bytes out = { 0 };
  for (size_t k = 0; k < names.count; k++)
    {
      put (&out, "  %s: {\n", literal_key (names.items[k]));
      for (unsigned i = 0; i < module->imports.count; i++)
        {
          const struct wasm_import *import = &module->imports.items[i];
          if (wo_name_is (import->module, names.items[k]))
            put (&out, "    %s: %s,\n", literal_key (import->name.text),
                 value_for (&importer, import));
        }
      put (&out, "  },\n");
    }
  return xasprintf ("{\n%s}", finished (&out));
}

struct arguments
imported_modules (const struct wasm_module *module)
{
  struct arguments names = { 0 };
  for (unsigned i = 0; i < module->imports.count; i++)
    if (!has_argument (&names, module->imports.items[i].module.text))
      add_argument (&names, module->imports.items[i].module.text);
  return names;
}

bool
is_loaders_module (const char *module)
{
  return matches (module, WASI_MODULE " wasi " LOADER_MODULE);
}

bool
imports_wasi (const struct wasm_module *module, const char *patterns)
{
  for (unsigned i = 0; i < module->imports.count; i++)
    if (wo_name_is (module->imports.items[i].module, WASI_MODULE)
        && matches (module->imports.items[i].name.text, patterns))
      return true;
  return false;
}
