/* A link, from its inputs to its output.  */

#include "bindings/bindings.h"
#include "link/link.h"
#include "support/lasting.h"
#include "support/launcher.h"

/* A failed link must not leave an older program looking like its result.  */

static void
remove_output (const struct link_options *options)
{
  for (unsigned i = 0; i < options->items.count; i++)
    if (options->items.items[i].kind == ITEM_FILE)
      {
        const char *input = options->items.items[i].name;
        refuse_same_file (options->output, input);
        if (options->for_javascript)
          refuse_same_file (options->for_javascript->module, input);
      }
  if (options->for_javascript)
    remove_companions (options->for_javascript);
  unlink_if_ordinary (options->output);
}

static void
write_output (struct link *link)
{
  const struct link_options *options = link->options;
  /* A build's LDFLAGS reach its reactors too, which cannot be run.  */
  if (options->runnable && !options->relocatable
      && matches (options->model, "command"))
    add_launcher (&link->output);
  write_file (options->output, &link->output,
              (options->relocatable && !options->shared) || link->bindings
                  ? 0666
                  : 0777);
}

/* Each step runs only if those before it have found no error.  */
static void (*const phases[]) (struct link *link)
    = { read_inputs,      search_libraries,     load_twins,
        drop_shortcuts,   hide_symbols,         prepare_bindings,
        compile_bytecode, choose_libraries,     rebind_calls,
        intercept_calls,  load_twins,           make_chunks,
        provide_symbols,  limit_visibility,     choose_exports,
        trim_fortran,     find_virtual_tables,  mark_live,
        bind_functions,   choose_threads,       make_start_up,
        guard_exports,    make_thread_entry,    settle_undefined,
        adapt_calls,      settle_thread_locals, lay_out_memory,
        assign_indexes,   encode_output,        finish_module,
        write_reports,    write_bindings,       write_output };

void
link_program (struct link_options *options)
{
  struct link link = { .options = options };
  wo_begin_large (&link.storage);
  remove_output (options);
  for (size_t i = 0; i < ARRAY_SIZE (phases); i++)
    {
      phases[i](&link);
      stop_on_error (&link);
    }
}
