/* wasmopt run: start Node.js on run.js, with a stack fit for C programs; or
   compile the module to machine code and become that.  */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "native/native.h"
#include "support/launcher.h"
#include "support/paths.h"
#include "support/tool.h"
#include "tools/commands.h"
#include "tools/options.h"

/* The engine keeps return addresses and locals on the process's own stack.
   This much lets a recursion with 16-byte frames in linear memory use up all
   8 MiB of those first.  */
#define ENGINE_STACK_SIZE ((rlim_t) 256 << 20)

#define STATUS_CANNOT_RUN 126

static const char usage[]
    = "Usage: wasmopt run [OPTION]... MODULE [ARGUMENT]...\n"
      "Run a WASI program with this process's streams, files and "
      "environment.\n\n"
      "  --native            compile it to x86-64 first; the default if "
      "there is no\n"
      "                      Node.js\n"
      "  --engine-flag=FLAG  pass FLAG to Node.js, such as --no-liftoff; or "
      "after\n"
      "                      --native, to 'wasmopt native', such as "
      "--bounds=check\n\n"
      "The exit status is the program's, or 134 after a trap, or 126 if the\n"
      "module cannot be run.\n";

enum
{
  OPTION_NATIVE = FIRST_OPTION_KEY,
  OPTION_ENGINE_FLAG,
  OPTION_LAST
};

static const struct known_option known_options[] = {
  { "--native", OPTION_NATIVE },
  { "--engine-flag=*", OPTION_ENGINE_FLAG },
  { "--", OPTION_LAST },
  { 0 },
};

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

static _Noreturn void
run_in_node (const struct arguments *flags, char **program)
{
  struct arguments command = { 0 };
  add_argument (&command, PATH_NODE);
  add_argument (&command, "--no-warnings");
  /* Node.js 20 can abort when optimised code calls WASI the fast way.  */
  add_argument (&command, "--no-turbo-fast-api-calls");
  add_argument (&command,
                xasprintf ("--stack-size=%lu", reserve_engine_stack ()));
  add_arguments (&command, flags);
  add_argument (&command, home_path ("run.js"));
  while (*program)
    add_argument (&command, *program++);
  hide_node_variables ();
  become_command (&command);
}

static _Noreturn void
cannot_run (const char *module, const char *reason)
{
  fprintf (stderr, "wasmopt: %s: cannot run: %s\n", module, reason);
  exit (STATUS_CANNOT_RUN);
}

/* The environment belongs to the program, and must not change the compiler,
   which needs only its tools and somewhere for its files.  */
static char *
build_apart (struct native_build *build, const struct wasm_module *wasm,
             const struct wo_bytes *file)
{
  char *tools
      = concat ("PATH=", xstrndup (PATH_GCC, lbasename (PATH_GCC) - PATH_GCC),
                ":/usr/bin:/bin", NULL);
  char *own[] = { tools, concat ("TMPDIR=", choose_tmpdir (), NULL), NULL };
  char **given = environ;
  environ = own;
  struct native_program program
      = { .has_all_files = true, .message_prefix = "wasmopt: " };
  char *built = build_native_program (build, &program, wasm, file);
  environ = given;
  return built;
}

static _Noreturn void
run_natively (const struct arguments *flags, char **program)
{
  struct native_build build = { 0 };
  for (size_t i = 0; i < flags->count; i++)
    if (!take_code_option (&build, flags->items[i]))
      fatal ("'%s' is not a flag for --native", flags->items[i]);

  /* Files in memory must not take the place of a stream that is closed.  */
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl (stream, F_GETFD) < 0 && open ("/dev/null", O_RDWR) < 0)
      fatal ("cannot open /dev/null: %m");

  const char *path = program[0];
  struct stat status;
  if (access (path, R_OK) != 0)
    cannot_run (path, xstrerror (errno));
  if (stat (path, &status) == 0 && S_ISDIR (status.st_mode))
    cannot_run (path, xstrerror (EISDIR));
  struct wo_bytes file = read_without_launcher (path);
  char *fault;
  struct wasm_module *wasm = wo_read_wasm (file.data, file.size, &fault);
  if (!wasm)
    cannot_run (path, concat ("invalid module: ", fault, NULL));
  if ((fault = find_program_fault (wasm)))
    cannot_run (path, fault);
  char *built = build_apart (&build, wasm, &file);
  if (!built)
    cannot_run (path, "it could not be compiled");
  execv (built, program);
  cannot_run (path, xstrerror (errno));
}

int
command_run (char **argv)
{
  struct arguments flags = { 0 };
  bool is_native = false;
  struct option_reader reader = open_options (argv, usage, known_options);
  /* All from the module on is the program's.  */
  for (int key; *reader.next && **reader.next == '-'
                && (key = read_option (&reader)) != OPTION_LAST;)
    if (key == OPTION_NATIVE)
      is_native = true;
    else
      add_argument (&flags, reader.value);
  char **program = reader.next;
  if (!*program)
    fatal ("no module to run; try 'wasmopt run --help'");

  if (is_native)
    run_natively (&flags, program);
  if (access (PATH_NODE, X_OK) == 0)
    run_in_node (&flags, program);

  /* The flags were meant for Node.js.  */
  run_natively (&(struct arguments){ 0 }, program);
}
