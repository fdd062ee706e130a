/* wasmopt run: start Node.js on run.js, with a stack fit for C programs; or
   compile the module to machine code and become that.  */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/node/engine.h"
#include "host/wasi/inheritance.h"
#include "native/native.h"
#include "runtime/posix/door.h"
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
      "Run a WASI program with this process's streams and environment.  It "
      "reaches the\nworking directory, a private /tmp, and system files such "
      "as /dev/null.\n\n"
      "  --dir=DIR[::NAME]   also grant what lies beneath DIR, under NAME\n"
      "  --read-only-dir=DIR[::NAME]\n"
      "                      likewise, for reading only\n"
      "  --all-files         grant every file, and starting and signalling "
      "programs\n"
      "  --native            compile it to x86-64 first; the default if "
      "there is no\n"
      "                      Node.js\n"
      "  --profile[=FILE]    print the time of each function, and write "
      "FILE for a\n"
      "                      viewer; the default is MODULE.cpuprofile\n"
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
  OPTION_FOR_FILES,
  OPTION_PROFILE,
  OPTION_LAST
};

static const struct known_option known_options[] = {
  { "--native", OPTION_NATIVE },
  { "--engine-flag=*", OPTION_ENGINE_FLAG },
  { "--dir=*", OPTION_FOR_FILES },
  { "--read-only-dir=*", OPTION_FOR_FILES },
  { "--all-files", OPTION_FOR_FILES },
  { "--profile", OPTION_PROFILE },
  { "--profile=*", OPTION_PROFILE },
  { "--", OPTION_LAST },
  { 0 },
};

struct run
{
  bool is_native, is_launched;
  struct arguments engine_flags, file_options;
  struct native_program files;
  const char *profile; /* The option, if it was given.  */

  /* The module's path, and then its arguments.  */
  char **program;
  const char *name; /* Its argv[0].  */
};

/* valgrind only pretends to change this limit of the process that it runs, so
   there a child changes it for us.  */
static bool
set_stack_limit (const struct rlimit *limit)
{
  const char *preloaded = getenv ("LD_PRELOAD");
  if (!preloaded || !strstr (preloaded, "/vgpreload_"))
    return setrlimit (RLIMIT_STACK, limit) == 0;
  int status;
  pid_t child = fork ();
  if (child == 0)
    _exit (prlimit (getppid (), RLIMIT_STACK, limit, NULL) != 0);
  return child > 0 && waitpid (child, &status, 0) == child && status == 0;
}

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
  if (!set_stack_limit (&limit))
    fatal ("cannot enlarge the stack: %m");
  return limit.rlim_cur / 1024 * 2 / 3;
}

/* Variables such as NODE_OPTIONS belong to the program, and must not change
   or slow the engine.  The addon gives them their names back.  */
static void
hide_node_variables (void)
{
  for (char **entry = environ; *entry; entry++)
    if (after_prefix (*entry, "NODE_"))
      *entry = concat (WO_HIDDEN_PREFIX, *entry, NULL);
}

/* Whether the data of the module at PATH has the mark that fork leaves.  A
   file that cannot be mapped is left for run.js to read, or to complain of. */
static bool
may_fork (const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return true;
  int file = open (path, O_RDONLY | O_CLOEXEC);
  struct wo_bytes bytes
      = { .data = mmap (NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0),
          .size = status.st_size };
  if (bytes.data == MAP_FAILED)
    return true;
  struct wo_reader reader = wo_read_bytes (&bytes), section;
  wo_get_bytes (&reader, launcher_size (&bytes));
  wo_get_header (&reader);
  for (unsigned id; wo_get_section (&reader, &id, &section);)
    if (id == WO_SECTION_DATA)
      return memmem (section.next, wo_remaining (&section), WO_FORK_MARK,
                     strlen (WO_FORK_MARK));
  return false;
}

static const char *
profile_option (const struct run *run)
{
  const char *path = after_prefix (run->profile, "--profile=");
  if (!path)
    path = concat (lbasename (*run->program), ".cpuprofile", NULL);
  if (!*path)
    fatal ("--profile= needs the name of a file");
  refuse_same_file (path, *run->program);
  return concat ("--profile=", path, NULL);
}

static _Noreturn void
run_in_node (const struct run *run)
{
  char *inheritance = wo_describe_inheritance ();
  if (!inheritance)
    fatal ("cannot describe this process: %m");
  struct arguments command = { 0 };
  add_argument (&command, PATH_NODE);
  add_argument (&command, "--no-warnings");
  add_argument (&command,
                xasprintf ("--stack-size=%lu", reserve_engine_stack ()));
  add_arguments (&command, &run->engine_flags);
  if (run->files.files == WO_FILES_ALL && may_fork (*run->program))
    add_argument (&command, WO_FORKING_FLAG);
  add_argument (&command, home_path ("run.js"));
  add_arguments (&command, &run->file_options);
  add_argument (&command, concat ("--inheritance=", inheritance, NULL));
  if (run->profile)
    add_argument (&command, profile_option (run));
  if (run->is_launched)
    add_argument (&command, concat ("--name=", run->name, NULL));
  add_argument (&command, "--");
  for (char **word = run->program; *word; word++)
    add_argument (&command, *word);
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
build_apart (struct native_build *build, const struct native_program *program,
             const struct wasm_module *wasm, const struct wo_bytes *file)
{
  char *tools
      = concat ("PATH=", xstrndup (PATH_GCC, lbasename (PATH_GCC) - PATH_GCC),
                ":/usr/bin:/bin", NULL);
  char *own[] = { tools, concat ("TMPDIR=", choose_tmpdir (), NULL), NULL };
  char **given = environ;
  environ = own;
  char *built = build_native_program (build, program, wasm, file);
  environ = given;
  return built;
}

/* Compiling opens only a few, which get the lowest free numbers.  */
static fd_set
open_descriptors (void)
{
  fd_set set;
  FD_ZERO (&set);
  for (int number = 0; number < FD_SETSIZE; number++)
    if (fcntl (number, F_GETFD) >= 0)
      FD_SET (number, &set);
  return set;
}

/* Let no descriptors but the INHERITED outlast an exec.  */
static void
keep_only (const fd_set *inherited)
{
  for (int number = 0; number < FD_SETSIZE; number++)
    if (!FD_ISSET (number, inherited))
      fcntl (number, F_SETFD, FD_CLOEXEC);
}

static _Noreturn void
run_natively (const struct run *run)
{
  const struct arguments *flags = &run->engine_flags;
  struct native_build build = { 0 };
  if (run->profile)
    fatal ("--profile needs Node.js; for machine code, run perf on what "
           "'wasmopt native -g' makes");
  for (size_t i = 0; i < flags->count; i++)
    if (!take_code_option (&build, flags->items[i]))
      fatal ("'%s' is not a flag for --native", flags->items[i]);

  /* Files in memory must not take the place of a stream that is closed.  */
  fd_set inherited = open_descriptors ();
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl (stream, F_GETFD) < 0 && open ("/dev/null", O_RDWR) < 0)
      fatal ("cannot open /dev/null: %m");

  const char *path = *run->program;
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
  build.is_debugged |= wo_custom_section (wasm, ".debug_line") != NULL;
  char *built = build_apart (&build, &run->files, wasm, &file);
  if (!built)
    cannot_run (path, "it could not be compiled");
  keep_only (&inherited);
  *run->program = (char *) run->name;
  execv (built, run->program);
  cannot_run (path, xstrerror (errno));
}

static void
add_file_option (struct run *run, const char *option)
{
  take_file_option (&run->files, option);
  add_argument (&run->file_options, option);
}

static void
read_options (char **argv, struct run *run)
{
  struct option_reader reader = open_options (argv, usage, known_options);
  /* All from the module on is the program's.  */
  for (int key; *reader.next && **reader.next == '-'
                && (key = read_option (&reader)) != OPTION_LAST;)
    if (key == OPTION_NATIVE)
      run->is_native = true;
    else if (key == OPTION_PROFILE)
      run->profile = reader.word;
    else if (key == OPTION_FOR_FILES)
      add_file_option (run, reader.word);
    else
      add_argument (&run->engine_flags, reader.value);
  check_file_options (&run->files);
  run->program = reader.next;
  if (!*run->program)
    fatal ("no module to run; try 'wasmopt run --help'");
  run->name = *run->program;
}

/* The place in ARGV of a program that was itself executed, and whose launcher
   has started us; or null.  Having a launcher is not enough, since any module
   could claim all files that way.  */
static char **
find_launched (char **argv)
{
  const char *executed = (const char *) getauxval (AT_EXECFN);
  if (!argv[1])
    return NULL;
  if (executed && strcmp (executed, argv[1]) == 0)
    return argv + 1;
  return strcmp (argv[1], "--") == 0 && argv[2] && has_shell_launcher (argv[2])
             ? argv + 2
             : NULL;
}

/* The kernel tells a launcher the PATH of its file, and not the name that was
   typed.  If a search would have come to that very path, it was a search.  */
static const char *
name_as_typed (const char *path)
{
  const char *name = lbasename (path), *list = getenv ("PATH");
  for (; list && name != path; list++)
    {
      int length = strcspn (list, ":");
      char *tried = xasprintf ("%.*s/%s", length ? length : 1,
                               length ? list : ".", name);
      /* Shells differ on whether a directory's own last slash is enough.  */
      bool is_path
          = strcmp (tried, path) == 0
            || (name - path == length && memcmp (list, path, length) == 0);
      bool is_found = access (tried, X_OK) == 0;
      free (tried);

      /* People type ./NAME, whatever PATH holds.  */
      if (is_found)
        return is_path && !(name - path == 2 && *path == '.') ? name : path;
      if (!*(list += length))
        break;
    }
  return path;
}

int
command_run (char **argv)
{
  struct run run = { .files = { .files = WO_FILES_NEARBY,
                                .message_prefix = "wasmopt: ",
                                .reports_interrupts = true },
                     .program = find_launched (argv) };
  if (run.program)
    {
      run.is_launched = true;
      add_file_option (&run, "--all-files");
      run.name = name_as_typed (*run.program);
    }
  else
    read_options (argv, &run);

  if (run.is_native)
    run_natively (&run);
  if (access (PATH_NODE, X_OK) == 0)
    run_in_node (&run);

  /* The flags were meant for Node.js.  */
  run.engine_flags.count = 0;
  run_natively (&run);
}
