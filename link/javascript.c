/* The linker's part in an output for JavaScript: what the module must export,
   and what bindings/ must know of it.  */

#include "bindings/bindings.h"
#include "link/lto/units.h"

/* runtime/c++/javascript/boundary.cc has these.  */
#define REPORT_EXCEPTION "__wasmopt_report_exception"
#define THROW_FOR_HOST "__wasmopt_throw_for_host"

/* What libc's _start calls, and which fetches the arguments if main has any.
 */
#define CALL_MAIN "__main_void"

/* runtime/threads/twins/twins.h imports these, but only if they are wanted. */
static const char *const thread_hooks[]
    = { "__wasmopt_loader_wait", "__wasmopt_loader_count_processors",
        "__wasmopt_loader_end_thread" };

/* C++'s names, those of Fortran's modules, and the runtime's own.  */
static const char unoffered[] = "_Z* __* _gfortran_* main";

/* Of the exports, those that are not for the user to call.  */
static const char unbound[] = "__wasm* wasi_thread_start";

/* Have NAME defined, even if only the loader may turn out to use it.  */

static void
want_for_loader (struct link *link, const char *name)
{
  struct symbol *symbol = symbol_named (link, name);
  want_symbol (link, symbol, NULL);
  keep_name (symbol);
}

/* A definition that a partial link replaced has left its note too.  */

static void
attach_note (struct symbol *symbol, const struct input *input,
             const struct c_function *note)
{
  bool is_about_symbol = note->flags & WO_C_IMPORTED
                             ? !symbol->definer
                             : symbol->definer == input;
  if (is_about_symbol
      && (!symbol->source
          || (symbol->source->flags & WO_C_WEAK
              && !(note->flags & WO_C_WEAK))))
    symbol->source = note;
}

static void
read_types (struct link *link, const struct input *input)
{
  struct c_functions notes = { 0 };
  if (!read_type_notes (note_of (input, WO_TYPE_NOTES_SECTION), &notes))
    fatal ("%s is damaged: its notes on types are malformed", input->name);
  for (unsigned i = 0; i < notes.count; i++)
    {
      const struct c_function *note = &notes.items[i];
      struct symbol *symbol = find_symbol (link, note->symbol);
      if (symbol)
        attach_note (symbol, input, note);
      if (*note->deallocator)
        want_for_loader (link, note->deallocator);
    }
}

static bool
names_exports (const struct link *link)
{
  const struct link_options *options = link->options;
  FOR_EACH (input, link->inputs)
    for (unsigned i = 0; i < input->object.symbols.count; i++)
      {
        const struct wo_read_symbol *own = &input->object.symbols.items[i];
        if (own->flags & WO_LINK_EXPORTED && !is_from_system (input)
            && !wo_reader_equals (&own->name, "_initialize"))
          return true;
      }
  return options->exports.count || options->exports_if_defined.count
         || options->export_all || options->export_dynamic;
}

/* Export what a shared library of the same objects would offer to C.  */

static void
export_own_functions (struct link *link)
{
  FOR_EACH (symbol, link->symbols)
    {
      const struct input *input = symbol->definer;
      if (!input || input->soname || input->loaded_for
          || is_from_system (input) || symbol->kind != WO_ENTITY_FUNCTION
          || symbol->is_private || symbol->is_root
          || matches (symbol->name, unoffered) || strchr (symbol->name, '.'))
        continue;
      symbol->is_root = true;
      add_argument (&link->options->exports, symbol->name);
    }
  if (!link->options->exports.count)
    link_error (link,
                "%s would offer nothing: there is no main, no function "
                "with C's linkage, and no --export",
                link->options->output);
}

void
prepare_bindings (struct link *link)
{
  if (!link->options->for_javascript)
    return;
  if (!matches (link->options->model, "command") && !names_exports (link))
    export_own_functions (link);
  FOR_EACH (input, link->inputs)
    read_types (link, input);
  want_for_loader (link, "malloc");
  want_for_loader (link, "free");
  for (size_t i = 0; i < ARRAY_SIZE (thread_hooks); i++)
    want_for_loader (link, thread_hooks[i]);
  if (is_mentioned (link, CXX_TAG))
    want_for_loader (link, REPORT_EXCEPTION);
  search_all_archives (link);
}

static void
export_as (struct link *link, struct symbol *symbol, const char *name)
{
  for (unsigned i = 0; i < link->exports.count; i++)
    if (strcmp (link->exports.items[i].name, name) == 0)
      return;
  WO_PUSH (link->exports, ((struct export){ name, symbol, symbol }));
  mark_symbol (link, symbol);
}

static void
export_for_loader (struct link *link, const char *name, const char *as)
{
  struct symbol *symbol = find_symbol (link, name);
  if (function_of (symbol))
    export_as (link, symbol, as);
  else
    link_error (link, "the bindings of pointers and structs need %s", name);
}

/* The export that frees what SOURCE returns, or null.  */

static const char *
export_deallocator (struct link *link, const struct c_function *source)
{
  if (!source || !*source->deallocator)
    return NULL;
  struct symbol *symbol = find_symbol (link, source->deallocator);
  if (!function_of (symbol))
    return NULL;
  const char *name = concat ("$", source->deallocator, NULL);
  export_as (link, symbol, name);
  return name;
}

static void
list_exports (struct link *link, struct bindings *bindings)
{
  for (unsigned i = 0, count = link->exports.count; i < count; i++)
    {
      struct export export = link->exports.items[i];
      if (is_entry (link, &export))
        bindings->entry = export.name;
      if (!function_of (export.symbol) || is_entry (link, &export)
          || matches (export.name, unbound))
        continue;
      /* A promise would call `then'.  */
      if (matches (export.name, "then $*"))
        {
          link_warning (link,
                        "the export '%s' can be called only through $raw",
                        export.name);
          continue;
        }
      const struct type *type = export.symbol->chunk->shape.type;
      const struct c_function *source = export.symbol->source;
      WO_PUSH (bindings->functions,
               ((struct bound_function){ NULL, export.name, type->parameters,
                                         type->results, source,
                                         export_deallocator (link, source) }));
    }
}

/* These are the functions that settle_undefined may yet make imports.  */

static void
list_imports (struct link *link, struct bindings *bindings)
{
  FOR_EACH (symbol, link->symbols)
    {
      if (!symbol->is_live || symbol->strength != STRENGTH_UNDEFINED
          || symbol->kind != WO_ENTITY_FUNCTION || !symbol->import
          || !symbol->is_wanted)
        continue;
      struct bound_function bound
          = { WO_DEFAULT_MODULE,     symbol->name,   symbol->type->parameters,
              symbol->type->results, symbol->source, NULL };
      if (symbol->is_explicit_import)
        {
          bound.module = copy_text (link, symbol->import->module);
          bound.name = copy_text (link, symbol->import->name);
        }
      if (!is_loaders_module (bound.module))
        WO_PUSH (bindings->functions, bound);
    }
}

void
bind_functions (struct link *link)
{
  struct link_options *options = link->options;
  if (!options->for_javascript)
    return;
  struct bindings *bindings = link->bindings = XCNEW (struct bindings);
  bindings->paths = options->for_javascript;
  bindings->keeps_comments = options->keep_debug;
  list_exports (link, bindings);
  bindings->is_program
      = bindings->entry && matches (options->model, "command");
  bindings->has_main = bindings->is_program && bindings->functions.count
                       && function_of (find_symbol (link, CALL_MAIN));
  bindings->has_cxx_exceptions
      = is_live (find_symbol (link, CXX_TAG))
        && function_of (find_symbol (link, REPORT_EXCEPTION));
  if (bindings->has_cxx_exceptions && bindings->functions.count)
    link->exception_reporter = find_symbol (link, REPORT_EXCEPTION);
  list_imports (link, bindings);
  plan_bindings (bindings);

  if (bindings->has_main)
    export_for_loader (link, CALL_MAIN, MAIN_EXPORT);
  if (bindings->needs_allocator)
    {
      export_for_loader (link, "malloc", MALLOC_EXPORT);
      export_for_loader (link, "free", FREE_EXPORT);
    }
  if (bindings->needs_table)
    export_as (link, link->function_table, TABLE_EXPORT);
  options->growable_table |= bindings->needs_table;
  if (bindings->has_cxx_exceptions && bindings->is_thrown_into)
    export_for_loader (link, THROW_FOR_HOST, THROW_EXPORT);
  /* The user's function for output may throw too, and so does exit.  */
  FOR_EACH (symbol, link->symbols)
    link->host_may_throw |= symbol->is_live && symbol->is_explicit_import;
  link->host_may_throw |= bindings->is_thrown_into;
}

void
write_bindings (struct link *link)
{
  struct bindings *bindings = link->bindings;
  if (!bindings)
    return;
  bindings->has_threads = link->has_threads;
  const struct output_paths *paths = bindings->paths;
  char *problem;
  size_t offset;
  struct wasm_module *module = wo_read_linked (
      link->output.data, link->output.size, &problem, &offset);
  for (size_t i = 0; i < paths->declarations.count; i++)
    write_with_next_file (paths->declarations.items[i],
                          make_declarations (bindings, module));
  /* The output that the command names is written last, for make's sake.  */
  struct wo_bytes named = make_loader (bindings, module);
  if (paths->page)
    {
      write_with_next_file (paths->loader, named);
      named = make_page (bindings, module);
    }
  wo_free_wasm (module);
  write_with_next_file (paths->module, link->output);
  link->output = named;
}
