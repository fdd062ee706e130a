/* The wasmopt command: choose a subcommand.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

#include "tools/commands.h"
#include "support/tool.h"

static const struct command
{
  const char *name;
  int (*run) (char **argv);
  const char *summary;
} commands[] = {
  { "run", command_run, "run a WASI program" },
  { "native", command_native, "compile a module to x86-64" },
  { "extract", command_extract,
    "get the WebAssembly that a native file carries" },
  { "opt", command_opt, "optimise a linked module, or graph text" },
  { "verify", command_verify, "check a module or graph text" },
};

static void
print_usage (FILE *stream)
{
  fputs ("Usage: wasmopt COMMAND [ARGUMENT]...\n"
         "       wasmopt --help | --version\n\nCommands:\n",
         stream);
  for (size_t i = 0; i < ARRAY_SIZE (commands); i++)
    fprintf (stream, "  %-8s %s\n", commands[i].name, commands[i].summary);
  fputs ("\n'wasmopt COMMAND --help' describes a command.  To compile C, "
         "use wasm32-wasi-gcc.\n",
         stream);
}

int
main (int argc, char **argv)
{
  if (argc < 2)
    {
      print_usage (stderr);
      return EXIT_FAILURE;
    }
  if (strcmp (argv[1], "--help") == 0)
    {
      print_usage (stdout);
      return EXIT_SUCCESS;
    }
  if (strcmp (argv[1], "--version") == 0)
    {
      puts ("wasmopt " WASMOPT_VERSION);
      return EXIT_SUCCESS;
    }
  for (size_t i = 0; i < ARRAY_SIZE (commands); i++)
    if (strcmp (argv[1], commands[i].name) == 0)
      return commands[i].run (argv + 1);
  fatal ("there is no command '%s'; try 'wasmopt --help'", argv[1]);
}
