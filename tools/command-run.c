/* wasmopt run: start Node.js on run.js, with a stack fit for C programs.  */

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "tools/arguments.h"
#include "tools/commands.h"
#include "tools/paths.h"
#include "tools/support.h"

/* The engine keeps return addresses and locals on the process's own stack.
   This much lets a recursion with 16-byte frames in linear memory use up all
   8 MiB of those first.  */
#define ENGINE_STACK_SIZE ((rlim_t) 256 << 20)

static const char usage[]
    = "Usage: wasmopt run [--engine-flag=FLAG]... MODULE [ARGUMENT]...\n"
      "Run a WASI program with this process's streams, files and "
      "environment.\n\n"
      "  --engine-flag=FLAG  pass FLAG to Node.js, such as --no-liftoff\n\n"
      "The exit status is the program's, or 134 after a trap, or 126 if the\n"
      "module cannot be run.\n";

/* Raise the limit on the stack, and return how many KiB the engine may use.
   The rest is for the environment and for the engine's own calls: past the
   limit it would crash where it should report an overflow.  */
static unsigned long
reserve_engine_stack (void)
{
  struct rlimit limit;
  getrlimit (RLIMIT_STACK, &limit);
  limit.rlim_cur = limit.rlim_max < ENGINE_STACK_SIZE ? limit.rlim_max
                                                      : ENGINE_STACK_SIZE;
  if (setrlimit (RLIMIT_STACK, &limit) != 0)
    fatal ("cannot enlarge the stack: %m");
  return limit.rlim_cur / 1024 * 2 / 3;
}

/* Variables such as NODE_OPTIONS belong to the program, and must not change
   or slow the engine.  run.js gives them their names back.  */
static void
hide_node_variables (void)
{
  for (char **entry = environ; *entry; entry++)
    if (after_prefix (*entry, "NODE_"))
      *entry = concat ("WASMOPT_HIDDEN_", *entry, NULL);
}

int
command_run (int argc, char **argv)
{
  struct arguments command = { 0 };
  add_argument (&command, PATH_NODE);
  add_argument (&command, "--no-warnings");
  /* Node.js 20 can abort when optimised code calls WASI the fast way.  */
  add_argument (&command, "--no-turbo-fast-api-calls");
  add_argument (&command,
                xasprintf ("--stack-size=%lu", reserve_engine_stack ()));

  int next = 1;
  while (next < argc && argv[next][0] == '-')
    {
      const char *option = argv[next++];
      const char *flag = after_prefix (option, "--engine-flag=");
      if (flag)
        add_argument (&command, flag);
      else if (matches (option, "--"))
        break;
      else if (matches (option, "--help"))
        return fputs (usage, stdout) < 0;
      else
        fatal ("there is no option '%s'; try 'wasmopt run --help'", option);
    }
  if (next == argc)
    fatal ("no module to run; try 'wasmopt run --help'");

  add_argument (&command, home_path ("run.js"));
  while (next < argc)
    add_argument (&command, argv[next++]);
  hide_node_variables ();
  become_command (&command);
}
