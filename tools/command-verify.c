/* wasmopt verify: check modules and files of graph text.  */

#include "support/arguments.h"
#include "tools/commands.h"
#include "tools/graph-file.h"
#include "support/tool.h"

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
command_verify (int argc, char **argv)
{
  if (argc < 2)
    fatal ("there is no file to verify; try 'wasmopt verify --help'");
  for (int i = 1; i < argc; i++)
    if (matches (argv[i], "--help"))
      {
        fputs (usage, stdout);
        return EXIT_SUCCESS;
      }
    else if (argv[i][0] == '-')
      fatal ("there is no option '%s'; try 'wasmopt verify --help'", argv[i]);

  bool sound = true;
  for (int i = 1; i < argc; i++)
    sound &= verify_file (argv[i]);
  return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
