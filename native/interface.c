/* The header through which a C program uses a module, and the functions that
   it declares.

   A module's names are any text.  They appear only as literals in comments,
   and as the tails of identifiers that start with import_ or NAME_export_, so
   that none can be a keyword, a macro or a function of libc.  */

#include "native/native.h"

#include <libiberty/safe-ctype.h>

#include "support/tool.h"

struct interface
{
  struct native_module *module;
  const struct wasm_module *wasm;
  const char *name;
  FILE *header;
  char **import_names, **export_names;
  bool uses_wasi;
};

static const char *const handle_types[] = {
  [WASM_KIND_TABLE] = "wasmopt_table *",
  [WASM_KIND_MEMORY] = "wasmopt_memory *",
  [WASM_KIND_TAG] = "wasmopt_tag *",
};

/* NAME with an underscore for each byte that an identifier cannot have.  Clear
   IS_EXACT if there was one.  */
static char *
spell (struct wasm_name name, bool *is_exact)
{
  char *text = xmemdup (name.text, name.size, name.size + 1);
  for (uint32_t i = 0; i < name.size; i++)
    if (!ISIDNUM (text[i]))
      {
        text[i] = '_';
        *is_exact = false;
      }
  return text;
}

/* Make the COUNT NAMES differ, by adding its position to each that is taken.
   Those that were spelt exactly choose first.  */
static void
make_distinct (char **names, const bool *is_exact, uint32_t count)
{
  htab_t taken = htab_create (count, htab_hash_string, htab_eq_string, NULL);
  for (int exact = 1; exact >= 0; exact--)
    for (uint32_t i = 0; i < count; i++)
      if (is_exact[i] == exact)
        {
          void **slot;
          while (*(slot = htab_find_slot (taken, names[i], INSERT)))
            names[i] = xasprintf ("%s_%u", names[i], i);
          *slot = names[i];
        }
  htab_delete (taken);
}

static void
choose_names (struct interface *interface)
{
  const struct wasm_module *wasm = interface->wasm;
  bool *is_exact = XNEWVEC (bool, wasm->imports.count + wasm->exports.count);
  interface->import_names = XNEWVEC (char *, wasm->imports.count);
  for (uint32_t i = 0; i < wasm->imports.count; i++)
    {
      is_exact[i] = true;
      interface->import_names[i] = concat (
          "import_", spell (wasm->imports.items[i].module, &is_exact[i]), "_",
          spell (wasm->imports.items[i].name, &is_exact[i]), NULL);
    }
  make_distinct (interface->import_names, is_exact, wasm->imports.count);

  interface->export_names = XNEWVEC (char *, wasm->exports.count);
  for (uint32_t i = 0; i < wasm->exports.count; i++)
    {
      is_exact[i] = true;
      interface->export_names[i]
          = concat (interface->name, "_export_",
                    spell (wasm->exports.items[i].name, &is_exact[i]), NULL);
    }
  make_distinct (interface->export_names, is_exact, wasm->exports.count);
  free (is_exact);
}

/* Write a list of parameters: FIRST unless it is null, those of SIGNATURE, and
   pointers to its results unless there are fewer than LEAST_RESULTS.  */
static void
write_parameters (FILE *out, const char *first,
                  const struct wasm_signature *signature,
                  uint32_t least_results)
{
  const char *separator = first ? ", " : "";
  fprintf (out, " (%s", first ? first : "");
  for (uint32_t i = 0; i < signature->params.count; i++, separator = ", ")
    fprintf (out, "%s%sargument%u", separator,
             c_type (signature->params.items[i]), i);
  if (signature->results.count >= least_results)
    for (uint32_t i = 0; i < signature->results.count; i++, separator = ", ")
      fprintf (out, "%s%s*result%u", separator,
               c_type (signature->results.items[i]), i);
  fputs (*separator ? ")" : "void)", out);
}

static void
declare_import (struct interface *interface, uint32_t number)
{
  const struct wasm_module *wasm = interface->wasm;
  const struct wasm_import *import = &wasm->imports.items[number];
  const char *name = interface->import_names[number];
  FILE *out = interface->header;
  fputs ("\n  /* ", out);
  write_literal (out, import->module.text, import->module.size);
  fputs (" ", out);
  write_literal (out, import->name.text, import->name.size);
  fputs (" */\n  ", out);

  if (import->kind == WASM_KIND_FUNCTION)
    {
      const struct wasm_signature *signature
          = wo_function_signature (wasm, import->index);
      fprintf (out, "%s(*%s)",
               signature->results.count == 1
                   ? c_type (signature->results.items[0])
                   : "void ",
               name);
      write_parameters (out, "void *context", signature, 2);
    }
  else if (import->kind == WASM_KIND_GLOBAL)
    {
      const struct wasm_global *global = &wasm->globals.items[import->index];
      fprintf (out, "%s%s%s", c_type (global->type),
               global->is_mutable ? "*" : "", name);
    }
  else
    fprintf (out, "%s%s", handle_types[import->kind], name);
  fputs (";\n", out);
}

static void
declare_instance (struct interface *interface)
{
  FILE *out = interface->header;
  const char *name = interface->name;
  fprintf (out,
           "\n/* Give every function and mutable global.  A null memory, "
           "table or tag is\n   made for you.  */\n"
           "struct %s_imports\n{\n"
           "  void *context; /* Passed to each function.  */\n"
           "  wasmopt_wasi *wasi; /* %s.  */\n",
           name, interface->uses_wasi ? "Needed" : "Not used");
  for (uint32_t i = 0; i < interface->wasm->imports.count; i++)
    if (!is_wasi_call (interface->wasm, i))
      declare_import (interface, i);
  fprintf (out,
           "};\n\n"
           "/* Start the module's one instance afresh.  IMPORTS is copied, "
           "and may be\n   null if none is needed.  */\n"
           "wasmopt_status %s_instantiate (const struct %s_imports "
           "*imports);\n"
           "void %s_release (void);\n\n"
           "/* Its memory, exported or not; null if it has none.  */\n"
           "wasmopt_memory *%s_memory (void);\n",
           name, name, name, name);
}

/* Write the head of the function for export NUMBER.  */
static void
write_export_head (const struct interface *interface, FILE *out,
                   uint32_t number)
{
  const struct wasm_module *wasm = interface->wasm;
  const struct wasm_export *export = &wasm->exports.items[number];
  const char *name = interface->export_names[number];
  if (export->kind == WASM_KIND_FUNCTION)
    {
      fprintf (out, "wasmopt_status %s", name);
      write_parameters (out, NULL, wo_function_signature (wasm, export->index),
                        1);
    }
  else if (export->kind == WASM_KIND_GLOBAL)
    {
      const struct wasm_global *global = &wasm->globals.items[export->index];
      fprintf (out, "%s%s*%s (void)", c_type (global->type),
               global->is_mutable ? "" : "const ", name);
    }
  else
    fprintf (out, "%s%s (void)", handle_types[export->kind], name);
}

static void
write_header (struct interface *interface)
{
  FILE *out = interface->header;
  const struct wasm_module *wasm = interface->wasm;
  struct wo_bytes shared = read_file (home_path ("host/native/wasmopt.h"));
  fprintf (out,
           NATIVE_HEADER_MARK ": the C interface of a module.  */\n\n%s\n"
                              "#ifndef WASMOPT_MODULE_%s\n"
                              "#define WASMOPT_MODULE_%s\n\n"
                              "#ifdef __cplusplus\nextern \"C\"\n{\n#endif\n",
           shared.data, interface->name, interface->name);
  wo_bytes_free (&shared);
  declare_instance (interface);
  for (uint32_t i = 0; i < wasm->exports.count; i++)
    {
      fputs ("\n/* ", out);
      write_literal (out, wasm->exports.items[i].name.text,
                     wasm->exports.items[i].name.size);
      fputs (" */\n", out);
      write_export_head (interface, out, i);
      fputs (";\n", out);
    }
  fputs ("\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n", out);
}

static void
define_adapters (const struct interface *interface)
{
  struct native_module *module = interface->module;
  emit (module, "static struct %s_imports given;\n", interface->name);
  for (uint32_t i = 0; i < interface->wasm->imports.count; i++)
    if (is_wasi_call (interface->wasm, i))
      write_wasi_adapter (module, i, "given.wasi");
    else if (interface->wasm->imports.items[i].kind == WASM_KIND_FUNCTION)
      write_adapter (module, i,
                     concat ("given.", interface->import_names[i], NULL),
                     "given.context");
}

/* Write the statement that checks import NUMBER, or hands it over.  */
static void
define_external (const struct interface *interface, uint32_t number)
{
  const struct native_module *module = interface->module;
  const struct wasm_import *import = &interface->wasm->imports.items[number];
  const char *name = is_wasi_call (interface->wasm, number)
                         ? "wasi"
                         : interface->import_names[number];
  if (import->kind == WASM_KIND_FUNCTION)
    emit (module, "  if (!given.%s) return WASMOPT_UNLINKABLE;\n", name);
  else if (import->kind == WASM_KIND_GLOBAL)
    {
      const struct wasm_global *global
          = &interface->wasm->globals.items[import->index];
      emit (module,
            "  externals[%u] = (struct wo_external) { %sgiven.%s, "
            "WO_KIND_GLOBAL, '%c', %d };\n",
            number, global->is_mutable ? "" : "&", name,
            type_letter (global->type), global->is_mutable);
    }
  else
    emit (module, "  externals[%u] = (struct wo_external) { given.%s, %d };\n",
          number, name, import->kind);
}

static void
define_instance (const struct interface *interface)
{
  const struct native_module *module = interface->module;
  const char *name = interface->name;
  emit (module,
        "wasmopt_status %s_instantiate (const struct %s_imports *imports)\n{\n"
        "  static struct wo_external externals[%u];\n"
        "  wo_release (&@_instance);\n"
        "  given = imports ? *imports : (struct %s_imports) {};\n",
        name, name, interface->wasm->imports.count, name);
  for (uint32_t i = 0; i < interface->wasm->imports.count; i++)
    define_external (interface, i);
  emit (module,
        "  return wo_instantiate (&@_instance, externals);\n}\n"
        "void %s_release (void) { wo_release (&@_instance); }\n"
        "wasmopt_memory *%s_memory (void) { return @_memory; }\n",
        name, name);
}

static void
define_call (const struct native_module *module, uint32_t function)
{
  const struct wasm_signature *signature
      = wo_function_signature (module->wasm, function);
  struct wasm_types params = signature->params, results = signature->results;
  emit (module, "  union wasmopt_value values[%u];\n",
        params.count + results.count + 1);
  for (uint32_t i = 0; i < params.count; i++)
    emit (module, "  values[%u].%s = argument%u;\n", i,
          value_member (params.items[i]), i);
  emit (module,
        "  wasmopt_status status = wo_call (&@_instance, %u, values);\n",
        function);
  for (uint32_t i = 0; i < results.count; i++)
    emit (module, "  if (!status && result%u) *result%u = values[%u].%s;\n", i,
          i, i, value_member (results.items[i]));
  emit (module, "  return status;\n");
}

static void
define_export (const struct interface *interface, uint32_t number)
{
  const struct native_module *module = interface->module;
  const struct wasm_export *export = &interface->wasm->exports.items[number];
  write_export_head (interface, module->source, number);
  emit (module, "\n{\n");
  if (export->kind == WASM_KIND_FUNCTION)
    define_call (module, export->index);
  else
    emit (module,
          "  return (void *) wo_export (&@_instance, %d, %u).pointer;\n",
          export->kind, export->index);
  emit (module, "}\n");
}

struct wo_bytes
write_interface (struct native_module *module, const char *name,
                 enum wo_bounds bounds)
{
  char *text;
  size_t size;
  struct interface interface = { .module = module,
                                 .wasm = module->wasm,
                                 .name = name,
                                 .header = open_memstream (&text, &size) };
  if (!interface.header)
    fatal ("cannot make a file in memory: %m");
  for (uint32_t i = 0; i < interface.wasm->imports.count; i++)
    interface.uses_wasi |= is_wasi_call (interface.wasm, i);
  choose_names (&interface);
  write_header (&interface);
  if (fclose (interface.header) != 0)
    fatal ("cannot write a file in memory: %m");

  fputs (text, module->source);
  define_adapters (&interface);
  write_instance (module, bounds);
  define_instance (&interface);
  for (uint32_t i = 0; i < interface.wasm->exports.count; i++)
    define_export (&interface, i);
  return (struct wo_bytes){ (unsigned char *) text, size, size };
}
