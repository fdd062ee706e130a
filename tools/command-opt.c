/* wasmopt opt: optimise a linked module, or run passes on graph text.  */

#include "passes/dump.h"
#include "support/arguments.h"
#include "support/launcher.h"
#include "support/tool.h"
#include "tools/commands.h"
#include "tools/graph-file.h"
#include "tools/options.h"
#include "wasm/optimize/optimize.h"

static const char usage[]
    = "Usage: wasmopt opt [OPTION]... MODULE -o FILE\n"
      "  or:  wasmopt opt [OPTION]... GRAPH [-o FILE]\n"
      "Optimise a linked WebAssembly module, or a file of graph text.\n\n"
      "For a module:\n"
      "  --strip             remove the names, which lets more functions go\n"
      "  --skip=STEP,...     leave out those steps, or 'all'\n"
      "  --exceptions=WHICH  convert to the 'legacy' or 'standard' encoding\n"
      "For graph text:\n"
      "  --passes=PASS,...   run just those passes, in that order\n"
      "  --lower             run the passes that lower to WebAssembly too\n"
      "For both:\n"
      "  -o FILE             write the result to FILE\n"
      "  --remarks           report what was done or refused\n";

enum
{
  OPTION_HELP = FIRST_OPTION_KEY,
  OPTION_OUTPUT,
  OPTION_PASSES,
  OPTION_LOWER,
  OPTION_STRIP,
  OPTION_SKIP,
  OPTION_EXCEPTIONS,
  OPTION_REMARKS,
  OPTION_FOR_PIPELINE
};

static const struct known_option known_options[] = {
  { "--help", OPTION_HELP },
  { "-o*", OPTION_OUTPUT },
  { "--passes=*", OPTION_PASSES },
  { "--lower", OPTION_LOWER },
  { "--strip", OPTION_STRIP },
  { "--skip=*", OPTION_SKIP },
  { "--exceptions=*", OPTION_EXCEPTIONS },
  { "--remarks", OPTION_REMARKS },
  { "--*", OPTION_FOR_PIPELINE },
  { 0 },
};

struct request
{
  const char *input, *output, *passes, *exceptions;
  bool lower, strip;
  unsigned skipped_steps;
  struct wo_options options;
};

/* The hook for remarks takes no context.  Null for a binary module.  */
static const struct wo_module *remarked_module;

static void
print_remark (wo_location location, bool taken, const char *message)
{
  if (remarked_module)
    {
      struct wo_source_position position
          = remarked_module->expand_location (location);
      fprintf (stderr, "%u:%u: ", position.line, position.column);
    }
  fprintf (stderr, "%s: %s\n", taken ? "optimized" : "missed", message);
}

static void
check (const char *error)
{
  if (error)
    fatal ("%s", error);
}

static void
set_option (struct wo_options *options, const char *argument)
{
  const char *equals = strchr (argument, '=');
  char *key = xstrndup (argument, strcspn (argument, "="));
  check (wo_set_option (options, key, equals ? equals + 1 : NULL));
  free (key);
}

static void
read_arguments (struct request *request, char **argv)
{
  struct option_reader reader = open_options (argv, usage, known_options);
  for (int key; (key = read_option (&reader));)
    switch (key)
      {
      case OPTION_HELP:
        fputs (usage, stdout);
        wo_print_help (stdout, "--");
        puts ("\nThe steps for a module:");
        wo_print_steps (stdout);
        exit (EXIT_SUCCESS);
      case OPTION_OUTPUT:
        request->output = reader.value;
        break;
      case OPTION_PASSES:
        request->passes = reader.value;
        break;
      case OPTION_LOWER:
        request->lower = true;
        break;
      case OPTION_STRIP:
        request->strip = true;
        break;
      case OPTION_SKIP:
        check (wo_find_steps (reader.value, &request->skipped_steps));
        break;
      case OPTION_EXCEPTIONS:
        request->exceptions = reader.value;
        break;
      case OPTION_REMARKS:
        request->options.remark = print_remark;
        break;
      case OPTION_FOR_PIPELINE:
        set_option (&request->options, reader.value);
        break;
      case OPTION_OPERAND:
        if (request->input)
          fatal ("unexpected '%s'; try 'wasmopt opt --help'", reader.word);
        request->input = reader.word;
      }
  if (!request->input)
    fatal ("there is no file to optimise; try 'wasmopt opt --help'");
  if (request->exceptions && !matches (request->exceptions, "legacy standard"))
    fatal ("--exceptions takes 'legacy' or 'standard', not '%s'",
           request->exceptions);
  if (request->passes && *request->passes)
    check (wo_find_passes (request->passes, false, &(uint64_t){ 0 }));
}

static char *
optimise (const struct request *request, struct wo_function *function)
{
  if (request->passes)
    return wo_run_passes (function, &request->options, request->passes);
  return request->lower ? wo_run_pipeline (function, &request->options)
                        : wo_run_optimizer (function, &request->options);
}

static void
write_unit (const char *path, const struct wo_unit *unit)
{
  char *text;
  size_t size;
  FILE *out = path ? open_memstream (&text, &size) : stdout;
  if (out)
    wo_print_unit (out, unit);
  if (!out || ferror (out) || fclose (out) != 0)
    fatal ("cannot write the result: %m");
  if (!path)
    return;
  struct wo_bytes contents = { .data = (unsigned char *) text, .size = size };
  write_file (path, &contents, 0666);
  free (text);
}

static bool
optimise_graph_file (const struct request *request,
                     const struct wo_bytes *contents)
{
  if (request->strip || request->skipped_steps || request->exceptions)
    fatal (
        "--strip, --skip and --exceptions are for modules, and %s is not one",
        request->input);
  struct wo_unit unit;
  bool sound = read_graph_file (request->input, contents, &unit);
  remarked_module = unit.module;
  for (unsigned i = 0; sound && i < unit.functions.count; i++)
    {
      struct wo_function *function = unit.functions.items[i];
      sound = accept_report (request->input, optimise (request, function));
      wo_finish_dump (function, NULL);
    }
  if (sound)
    write_unit (request->output, &unit);
  wo_free_unit (&unit);
  return sound;
}

static char *
convert_exceptions (struct wasm_module *module, const char *encoding)
{
  uint32_t function;
  char *problem = wo_convert_exceptions (module,
                                         matches (encoding, "legacy")
                                             ? WASM_LEGACY_EXCEPTIONS
                                             : WASM_STANDARD_EXCEPTIONS,
                                         &function);
  if (!problem)
    return NULL;
  char *name = wo_escape_name (module->functions.items[function].name);
  char *report = xasprintf (
      "function %u%s%s%s cannot be converted to the %s encoding: %s", function,
      *name ? " '" : "", name, *name ? "'" : "", encoding, problem);
  free (name);
  free (problem);
  return report;
}

static bool
optimise_module_file (const struct request *request,
                      const struct wo_bytes *contents)
{
  if (request->passes || request->lower)
    fatal ("--passes and --lower are for graph text; for a module, "
           "see --disable and --skip");
  if (!request->output)
    fatal ("a module needs a file to go to; name one with -o");
  struct wasm_module *module = read_module_file (request->input, contents);
  if (!module)
    return false;
  char *report = request->exceptions
                     ? convert_exceptions (module, request->exceptions)
                     : NULL;
  if (request->strip)
    wo_strip_wasm (module);
  if (!report)
    report
        = wo_optimize_wasm (module, &request->options, request->skipped_steps);
  bool sound = accept_report (request->input, report);
  if (sound)
    {
      struct wo_bytes result = { 0 };
      size_t launcher = launcher_size (contents);
      wo_put_bytes (&result, contents->data, launcher);
      wo_write_wasm (&result, module);
      write_file (request->output, &result, launcher ? 0777 : 0666);
      wo_bytes_free (&result);
    }
  wo_free_wasm (module);
  return sound;
}

int
command_opt (char **argv)
{
  struct request request = { .options.simd128 = true };
  read_arguments (&request, argv);
  request.options.dump_base = request.output ? request.output : request.input;

  check_file_size (request.input);
  struct wo_bytes contents = read_file (request.input);
  bool sound = is_module_file (request.input, &contents)
                   ? optimise_module_file (&request, &contents)
                   : optimise_graph_file (&request, &contents);
  wo_print_stats (stderr, &request.options);
  wo_bytes_free (&contents);
  wo_free_options (&request.options);
  return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
