/* wasmopt verify: check files of graph text.  */

#include "tools/arguments.h"
#include "tools/commands.h"
#include "tools/graph-file.h"
#include "tools/support.h"

static const char usage[]
    = "Usage: wasmopt verify FILE...\n"
      "Check files of graph text, and print each fault.\n\n"
      "The exit status is 0 if there is none, or else 1.\n";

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
    {
      struct wo_unit unit;
      sound &= read_graph_file (argv[i], &unit);
      wo_free_unit (&unit);
    }
  return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
