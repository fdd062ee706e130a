/* wasmopt verify: check modules and files of graph text.  */

#include "support/arguments.h"
#include "support/tool.h"
#include "tools/commands.h"
#include "tools/graph-file.h"
#include "tools/options.h"

static const char usage[]
    = "Usage: wasmopt verify FILE...\n"
      "Check WebAssembly modules or files of graph text, and print the "
      "faults.\n\n"
      "The exit status is 0 if there are none, or else 1.\n";

static bool
verify_file (const char *path)
{
  check_file_size (path);
  struct wo_bytes contents = read_file (path);
  bool sound;
  if (is_module_file (path, &contents))
    {
      struct wasm_module *module = read_module_file (path, &contents);
      sound = module != NULL;
      if (module)
        wo_free_wasm (module);
    }
  else
    {
      struct wo_unit unit;
      sound = read_graph_file (path, &contents, &unit);
      wo_free_unit (&unit);
    }
  wo_bytes_free (&contents);
  return sound;
}

int
command_verify (char **argv)
{
  static const struct known_option no_options[] = { { 0 } };
  struct option_reader reader = open_options (argv, usage, no_options);
  struct arguments files = { 0 };
  while (read_option (&reader))
    add_argument (&files, reader.word);
  if (!files.count)
    fatal ("there is no file to verify; try 'wasmopt verify --help'");

  bool sound = true;
  for (size_t i = 0; i < files.count; i++)
    sound &= verify_file (files.items[i]);
  WO_FREE (files);
  return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
