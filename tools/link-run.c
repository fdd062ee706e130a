/* Running wasm-ld until the module holds all that its calls need, and passing
   on the messages that matter.  */

#include "tools/link-run.h"

#include <stdio.h>
#include <unistd.h>

#include "tools/link-calls.h"
#include "support/tool.h"

#define MISMATCH_WARNING "function signature mismatch: "

/* The temporary file that wasm-ld writes.  */
static char *linked_path;

static void
remove_linked_file (void)
{
  unlink (linked_path);
}

/* Print MESSAGES but for the warnings about mismatched calls, which we mend.
   Return whether any other warning was among them.  */
static bool
pass_on (char *messages)
{
  bool dropping = false, warned = false;
  for (char *line; (line = strsep (&messages, "\n")) && (messages || *line);)
    {
      if (*line && !after_prefix (line, ">>> "))
        dropping = strstr (line, MISMATCH_WARNING);
      if (!dropping)
        {
          fprintf (stderr, "%s\n", line);
          warned |= strstr (line, "warning: ") != NULL;
        }
    }
  return warned;
}

/* Link once, and return wasm-ld's messages in *MESSAGES.  */
static struct module
link_once (const struct link_options *options, struct wo_bytes *messages)
{
  struct arguments command = linker_command (options, linked_path);
  char *errors = make_memory_file ("", 0);
  bool succeeded = run_command_into (&command, errors);
  wo_bytes_free (messages);
  *messages = read_file (errors);
  free (errors);
  if (!succeeded)
    {
      pass_on ((char *) messages->data);
      exit (EXIT_FAILURE);
    }
  struct wo_bytes file = read_file (linked_path);
  struct module module = read_module (&file);
  wo_bytes_free (&file);
  return module;
}

/* A stub is named after its function's name as wasm-ld prints it.  */
static bool
has_demangled_name (const struct arguments *names)
{
  for (size_t i = 0; i < names->count; i++)
    if (strchr (names->items[i], '('))
      return true;
  return false;
}

static size_t
count_mismatches (const char *messages)
{
  size_t count = 0;
  for (; (messages = strstr (messages, MISMATCH_WARNING)); messages++)
    count++;
  return count;
}

/* The names that further links must be told of.  */
struct wanted
{
  struct arguments first, kept;
};

/* Change OPTIONS if MODULE lacks something, and return whether it does.  */
static bool
plan_next_link (struct link_options *options, struct module *module,
                const char *messages, struct wanted *wanted)
{
  struct functions functions;
  if (!open_functions (&functions, module))
    return false;
  struct arguments inputs = find_inputs (options);
  bool doubts = find_doubtful_imports (&functions, &inputs, &wanted->first);
  if (doubts)
    options->first_object = make_referring_object (&wanted->first, false);
  bool keeps = find_callees_to_keep (&functions, &wanted->kept);
  if (keeps)
    {
      options->last_object = make_referring_object (&wanted->kept, true);
      options->keep_mangling = has_demangled_name (&wanted->kept);
    }
  if (doubts || keeps)
    return true;

  /* A stub whose calls are all in unused code is dropped, and then nothing
     tells its null address from that of a missing weak function.  */
  if (options->keep_unused || !module->has_null_function
      || count_stubs (&functions) >= count_mismatches (messages))
    return false;
  options->keep_unused = true;
  return true;
}

struct module
link_module (struct link_options *options)
{
  linked_path = make_temp_file (".wasm");
  atexit (remove_linked_file);
  struct wanted wanted = { 0 };
  struct wo_bytes messages = { 0 };
  struct module module;
  do
    module = link_once (options, &messages);
  while (
      !options->relocatable
      && plan_next_link (options, &module, (char *) messages.data, &wanted));

  if (pass_on ((char *) messages.data) && options->fatal_warnings)
    fatal ("warnings are errors under --fatal-warnings");
  return module;
}
