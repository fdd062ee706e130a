/* Making the JavaScript that loads and calls a module, its types, and a page.
   docs/internals/bindings.md has the design.  */

#ifndef WASMOPT_BINDINGS_BINDINGS_H
#define WASMOPT_BINDINGS_BINDINGS_H

#include "bindings/notes.h"
#include "support/arguments.h"
#include "wasm/module/module.h"

/* What a loader may ask its module to export, as host/web/ names them.  */
#define MALLOC_EXPORT "$malloc"
#define FREE_EXPORT "$free"
#define TABLE_EXPORT "$table"
#define THROW_EXPORT "$throw"
#define MAIN_EXPORT "$main"

/* The module of the imports that the runtime has of a loader.  */
#define LOADER_MODULE "wasmopt"

/* The files that one output stands for.  */
struct output_paths
{
  const char *name; /* With no folder and no ending.  */
  const char *module, *loader;
  const char *page; /* May be null.  */
  struct arguments declarations;
};

/* An export, or an import that the user is to supply.  */
struct bound_function
{
  const char *module; /* Null for an export.  */
  const char *name;
  struct wo_reader parameters, results; /* WebAssembly's types.  */
  const struct c_function *source;      /* Null if no object tells.  */
  /* The export that frees its result, if the caller is to.  */
  const char *deallocator;
};

struct bindings
{
  const struct output_paths *paths;
  WO_VEC (struct bound_function) functions;
  const char *entry; /* May be null.  */
  bool is_program, has_cxx_exceptions;
  bool has_threads; /* The plan is made before this is known.  */
  bool has_main;    /* It exports MAIN_EXPORT.  */
  bool keeps_comments;

  /* What plan_bindings finds that the module must export.  */
  bool needs_allocator, needs_table;
  bool is_thrown_into; /* C calls functions of the user's.  */
  struct plan *plan;
};

/* paths.c */

/* Null unless the name of OUTPUT asks for bindings.  */
struct output_paths *paths_for_output (const char *output);
/* Remove what an earlier link made, and fail if a file is the user's own.  */
void remove_companions (const struct output_paths *paths);

/* imports.c: whether a loader itself supplies the imports from MODULE.  */
bool is_loaders_module (const char *module);

/* plan.c */
void plan_bindings (struct bindings *bindings);

/* The texts of the files for MODULE, which is final.  */
struct wo_bytes make_loader (const struct bindings *bindings,
                             const struct wasm_module *module);
struct wo_bytes make_declarations (const struct bindings *bindings,
                                   const struct wasm_module *module);
struct wo_bytes make_page (const struct bindings *bindings,
                           const struct wasm_module *module);

#endif
