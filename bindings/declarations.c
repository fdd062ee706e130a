/* NAME.d.ts: the types of a loader, for TypeScript and for editors.  */

#include "bindings/pieces.h"
#include "bindings/plan.h"

static void
put_rows (struct wo_bytes *out, const struct plan *plan)
{
  if (!plan->row_list.count)
    return;
  struct wo_bytes views = { 0 };
  put (out, "export interface Types {\n");
  for (unsigned i = 0; i < plan->row_list.count; i++)
    {
      const struct row *row = plan->row_list.items[i];
      put (out, "  %s: %s;\n", type_key (row->name), row->stored);
      if (is_number (row->type))
        put (&views, "  %s: %s;\n", row->name, view_of (row->type));
    }
  put (out, "}\n\nexport interface Views {\n%s}\n\n", finished (&views));
}

static void
put_function (struct wo_bytes *out, const struct planned_function *function,
              const char *indent)
{
  if (function->remark)
    put (out, "%s/** Raw, since %s. */\n", indent, function->remark);
  put (out, "%s%s%s%s;\n", indent, type_key (function->bound->name),
       function->bound->module ? ": " : "", function->crossing.type);
}

static bool
is_users (const struct wasm_import *import)
{
  return !is_loaders_module (import->module.text)
         && import->kind != WASM_KIND_MEMORY
         && (import->kind != WASM_KIND_TABLE || import->index != 0);
}

static const char *const entity_types[WASM_KIND_COUNT]
    = { [WASM_KIND_TABLE] = "WebAssembly.Table",
        [WASM_KIND_MEMORY] = "WebAssembly.Memory",
        [WASM_KIND_GLOBAL] = "WebAssembly.Global",
        [WASM_KIND_TAG] = "object" };

/* The types of what the user must supply as the module called NAME.  */

static const char *
members_of (const struct plan *plan, const struct wasm_module *module,
            const char *name)
{
  struct wo_bytes out = { 0 };
  for (unsigned i = 0; i < module->imports.count; i++)
    {
      const struct wasm_import *import = &module->imports.items[i];
      if (!is_users (import) || !wo_name_is (import->module, name))
        continue;
      const struct planned_function *function = planned_import (plan, import);
      if (function)
        put_function (&out, function, "      ");
      else
        put (&out, "      %s: %s;\n", type_key (import->name.text),
             entity_types[import->kind]);
    }
  return finished (&out);
}

/* Return whether the user must supply any.  */

static bool
put_imports (struct wo_bytes *out, const struct plan *plan,
             const struct wasm_module *module)
{
  struct arguments names = imported_modules (module);
  struct wo_bytes all = { 0 };
  for (size_t i = 0; i < names.count; i++)
    {
      const char *members = members_of (plan, module, names.items[i]);
      if (*members)
        put (&all, "    %s: {\n%s    };\n", type_key (names.items[i]),
             members);
    }
  if (all.size)
    put (out, "  /** What the module imports. */\n  imports: {\n%s  };\n",
         finished (&all));
  return all.size;
}

/* Return whether any option must be given.  */

static bool
put_options (struct wo_bytes *out, const struct bindings *bindings,
             const struct wasm_module *module)
{
  put (out, "export interface Options extends ModuleOptions%s%s%s%s%s%s {\n",
       module->imported[WASM_KIND_MEMORY] ? ", MemoryOptions" : "",
       module->imported[WASM_KIND_TABLE] ? ", TableOptions" : "",
       bindings->is_program || imports_wasi (module, "args_* environ_*")
           ? ", ProcessOptions"
           : "",
       bindings->is_program || imports_wasi (module, "fd_*")
           ? ", StreamOptions"
           : "",
       imports_wasi (module, FILE_CALLS) ? ", FileOptions" : "",
       bindings->has_threads ? ", ThreadOptions" : "");
  bool has_imports = put_imports (out, bindings->plan, module);
  put (out, "}\n\n");
  return has_imports;
}

static struct wo_reader
bytes_of_types (struct wasm_types types)
{
  return (struct wo_reader){ types.items, types.items + types.count, false };
}

static void
put_raw_exports (struct wo_bytes *out, const struct wasm_module *module)
{
  put (out, "  /** The module's exports, with WebAssembly's own values. */\n"
            "  readonly $raw: {\n");
  for (unsigned i = 0; i < module->exports.count; i++)
    {
      const struct wasm_export *export = &module->exports.items[i];
      put (out, "    %s", type_key (export->name.text));
      if (export->kind != WASM_KIND_FUNCTION)
        {
          put (out, ": %s;\n", entity_types[export->kind]);
          continue;
        }
      const struct wasm_signature *type
          = wo_function_signature (module, export->index);
      put (out, "%s;\n",
           raw_type (bytes_of_types (type->params),
                     bytes_of_types (type->results), ":"));
    }
  put (out, "  };\n");
}

static void
put_library (struct wo_bytes *out, const struct bindings *bindings,
             const struct wasm_module *module)
{
  const struct plan *plan = bindings->plan;
  struct arguments helpers = { 0 };
  if (bindings->needs_allocator)
    add_argument (&helpers, "PointerHelpers");
  if (bindings->is_program)
    add_argument (&helpers, "ProgramHelpers");
  if (bindings->has_main)
    add_argument (&helpers, "MainHelpers");
  if (imports_wasi (module, FILE_CALLS))
    add_argument (&helpers, "FileHelpers");
  if (bindings->has_threads)
    add_argument (&helpers, "ThreadHelpers");
  put (out, "export interface Library%s%s {\n",
       helpers.count ? " extends " : "", joined (&helpers, ", "));
  for (unsigned i = 0; i < plan->functions.count; i++)
    if (!plan->functions.items[i].bound->module)
      put_function (out, &plan->functions.items[i], "  ");
  put_raw_exports (out, module);
  put (out, "}\n\n");
}

struct wo_bytes
make_declarations (const struct bindings *bindings,
                   const struct wasm_module *module)
{
  struct wo_bytes own = { 0 }, out = { 0 };
  put_library (&own, bindings, module);
  put (&own, "%s", finished (&bindings->plan->declarations));
  bool needs_options = put_options (&own, bindings, module);
  put_rows (&own, bindings->plan);

  put (&out,
       "// " GENERATED_MARK "\n/// <reference lib=\"es2020\" />\n\n"
       "/** Make a new instance of the module. */\n"
       "export default function load(options%s: Options): "
       "Promise<Library>;\n\n%s",
       needs_options ? "" : "?", finished (&own));
  struct wo_dictionary pieces = read_pieces ("*.d.ts");
  put_needed_pieces (&out, &pieces, finished (&own));
  return out;
}
