/* The ES module that loads a module:

     export default async function load (options = {})
     {
       the pieces of host/web/ that the rest needs
       the table of types
       instantiate, with the imports
       return { the exports, and helpers };
     }  */

#include "bindings/pieces.h"
#include "bindings/plan.h"

/* The calls that touch no descriptor, and which a thread makes for itself.  */
static const char local_calls[]
    = "clock_* random_get poll_oneoff sched_yield describe_exception "
      "raise_exception wait_for_word";

struct loader
{
  const struct bindings *bindings;
  const struct wasm_module *module;
  struct wo_dictionary pieces;
  struct wo_bytes body;
};

/* A call of WASI's or of the runtime's is the piece of that name.  */

static const char *
own_function (const struct loader *loader, const struct wasm_import *import)
{
  const char *name = identifier (import->name.text);
  if (!strchr (name, '_') || !has_piece (&loader->pieces, name))
    name = "unsupported";
  return wo_name_is (import->module, WASI_MODULE)
             ? concat ("systemCall(", name, ")", NULL)
             : name;
}

static const char *
users_import (const struct loader *loader, const struct wasm_import *import)
{
  const char *value
      = xasprintf ("supplied(%s, %s)", quoted (import->module.text),
                   quoted (import->name.text));
  const struct planned_function *function
      = planned_import (loader->bindings->plan, import);
  if (function && function->crossing.code)
    value = xasprintf ("adapted(%s, %s)", value, function->crossing.code);
  return function && loader->bindings->has_cxx_exceptions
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
value_of_import (const struct loader *loader, const struct wasm_import *import)
{
  const struct wasm_module *module = loader->module;
  if (import->kind == WASM_KIND_MEMORY)
    return xasprintf ("options.memory ?? new WebAssembly.Memory({ %s })",
                      limits_of (module->memories.items[0].limits));
  if (import->kind == WASM_KIND_TABLE && import->index == 0)
    return xasprintf (
        "options.table ?? new WebAssembly.Table({ element: \"anyfunc\", %s })",
        limits_of (module->tables.items[0].limits));
  const char *value = is_loaders_module (import->module.text)
                          ? own_function (loader, import)
                          : users_import (loader, import);
  if (import->kind != WASM_KIND_FUNCTION)
    return value;
  if (loader->bindings->has_threads)
    return is_loaders_module (import->module.text)
                   && matches (import->name.text, local_calls)
               ? value
               : concat ("shared(() => ", value, ")", NULL);
  return loader->bindings->needs_table ? concat ("tracked(", value, ")", NULL)
                                       : value;
}

static bool
are_of_one_module (const struct wasm_import *a, const struct wasm_import *b)
{
  return wo_name_is (a->module, b->module.text);
}

static const char *
import_object (const struct loader *loader)
{
  const struct wasm_import *imports = loader->module->imports.items;
  unsigned count = loader->module->imports.count;
  struct wo_bytes out = { 0 };
  for (unsigned i = 0; i < count; i++)
    {
      unsigned first = 0;
      while (!are_of_one_module (&imports[first], &imports[i]))
        first++;
      if (first != i)
        continue;
      put (&out, "  %s: {\n", literal_key (imports[i].module.text));
      for (unsigned k = i; k < count; k++)
        if (are_of_one_module (&imports[k], &imports[i]))
          put (&out, "    %s: %s,\n", literal_key (imports[k].name.text),
               value_of_import (loader, &imports[k]));
      put (&out, "  },\n");
    }
  return xasprintf ("{\n%s}", finished (&out));
}

static void
put_start_up (struct loader *loader)
{
  const struct bindings *bindings = loader->bindings;
  struct wo_bytes *out = &loader->body;
  if (bindings->has_threads)
    put (out, "requireSharedMemory();\n");
  put (out, "%s", finished (&bindings->plan->set_up));
  if (imports_wasi (loader->module, FILE_CALLS))
    put (out, "await openFiles();\n");
  put (out,
       "%sawait %s(await compile(options.module ?? new URL(%s, "
       "import.meta.url)), %s)%s;\n",
       bindings->has_threads ? "if (" : "",
       bindings->has_threads ? "instantiateThreaded" : "instantiate",
       quoted (url_of_sibling (bindings->paths->module)),
       import_object (loader),
       bindings->has_threads ? ") return undefined" : "");
  if (bindings->entry && !bindings->is_program)
    put (out, "%s();\n", property ("raw", bindings->entry));
}

static void
put_library (struct loader *loader)
{
  const struct bindings *bindings = loader->bindings;
  const struct plan *plan = bindings->plan;
  struct wo_bytes *out = &loader->body;
  put (out, "return {\n  $raw: raw,\n");
  if (bindings->needs_allocator)
    put (out, "  $new: newPointer,\n  $pointer: pointerAt,\n");
  if (imports_wasi (loader->module, FILE_CALLS))
    put (out, "  $files: fileTree,\n");
  if (bindings->has_threads)
    put (out, "  $close: endThreads,\n");
  if (bindings->is_program)
    put (out, "  $run: () => %s(%s),\n",
         bindings->has_threads ? "statusOfThreads" : "statusOf",
         property ("raw", bindings->entry));
  if (bindings->has_main)
    put (out, "  $main: () => statusOf(raw." MAIN_EXPORT "),\n");
  for (unsigned i = 0; i < plan->functions.count; i++)
    if (!plan->functions.items[i].bound->module)
      put (out, "  %s: %s,\n",
           literal_key (plan->functions.items[i].bound->name),
           plan->functions.items[i].crossing.code);
  put (out, "};\n");
}

/* Append CODE, after the PIECES that it needs.  */

static void
put_with_pieces (struct wo_bytes *out, const struct bindings *bindings,
                 struct wo_dictionary *pieces, const char *code)
{
  struct wo_bytes whole = { 0 };
  put_needed_pieces (&whole, pieces, code);
  put (&whole, "%s", code);
  if (bindings->keeps_comments)
    put (out, "%s", finished (&whole));
  else
    put_squeezed (out, pieces, finished (&whole));
}

/* What the loader does when it is itself run, and not imported.  */

static void
put_own_start (struct wo_bytes *out, const struct bindings *bindings)
{
  struct wo_bytes code = { 0 };
  if (bindings->has_threads)
    put (&code, "serveIfWorker(load);\n");
  if (bindings->is_program)
    put (&code, "runIfScript(load, %s);\n",
         quoted (lbasename (bindings->paths->loader)));
  if (!code.size)
    return;
  struct wo_dictionary pieces = read_pieces ("*.js");
  put_with_pieces (out, bindings, &pieces, finished (&code));
}

struct wo_bytes
make_loader (const struct bindings *bindings, const struct wasm_module *module)
{
  struct loader loader = { bindings, module, read_pieces ("*.js"), { 0 } };
  replace_piece (&loader.pieces, "options", "");
  replace_piece (
      &loader.pieces, "programName",
      xasprintf ("const programName = %s;\n", quoted (bindings->paths->name)));
  put_start_up (&loader);
  put_library (&loader);

  struct wo_bytes out = { 0 };
  put (&out,
       "// " GENERATED_MARK "\n"
       "%sexport default async function load(options = {}) {\n",
       finished (&bindings->plan->constants));
  put_with_pieces (&out, bindings, &loader.pieces, finished (&loader.body));
  put (&out, "}\n");
  put_own_start (&out, bindings);
  return out;
}
