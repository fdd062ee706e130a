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

struct loader
{
  const struct bindings *bindings;
  const struct wasm_module *module;
  struct wo_dictionary pieces;
  struct wo_bytes body;
};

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
       "await %s(await compile(options.module ?? new URL(%s, "
       "import.meta.url)), %s);\n",
       bindings->has_threads ? "instantiateThreaded" : "instantiate",
       quoted (url_of_sibling (bindings->paths->module)),
       import_object (bindings, loader->module, &loader->pieces, false));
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
    put (out, "  $close: closeLibrary,\n");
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

/* Make the piece NAME a constant that holds TEXT.  */

static void
define_string (struct wo_dictionary *pieces, const char *name,
               const char *text)
{
  replace_piece (pieces, name,
                 xasprintf ("const %s = %s;\n", name, quoted (text)));
}

/* CODE and its pieces, to stand outside `load'.  WORKER may be null.  */

static const char *
script_of (const struct bindings *bindings, const char *code,
           const char *worker)
{
  struct wo_dictionary pieces = read_pieces ("*.js");
  if (worker)
    define_string (&pieces, "workerScript", worker);
  struct wo_bytes out = { 0 };
  put_with_pieces (&out, bindings, &pieces, code);
  return finished (&out);
}

static void
define_workers (struct loader *loader)
{
  const struct bindings *bindings = loader->bindings;
  const char *imports
      = import_object (bindings, loader->module, &loader->pieces, true);
  const char *worker = script_of (
      bindings, xasprintf ("runThreads(() => (%s));\n", imports), NULL);
  replace_piece (&loader->pieces, "restock",
                 "const restock = restockForThreads;\n");
  define_string (&loader->pieces, "foremanScript",
                 script_of (bindings, "runForeman();\n", worker));
}

struct wo_bytes
make_loader (const struct bindings *bindings, const struct wasm_module *module)
{
  struct loader loader = { bindings, module, read_pieces ("*.js"), { 0 } };
  replace_piece (&loader.pieces, "options", "");
  define_string (&loader.pieces, "programName", bindings->paths->name);
  if (bindings->has_threads)
    define_workers (&loader);
  put_start_up (&loader);
  put_library (&loader);

  struct wo_bytes out = { 0 };
  put (&out,
       "// " GENERATED_MARK "\n"
       "%sexport default async function load(options = {}) {\n",
       finished (&bindings->plan->constants));
  put_with_pieces (&out, bindings, &loader.pieces, finished (&loader.body));
  put (&out, "}\n");
  if (bindings->is_program)
    put (&out, "%s",
         script_of (bindings,
                    xasprintf ("runIfScript(load, %s);\n",
                               quoted (lbasename (bindings->paths->loader))),
                    NULL));
  return out;
}
