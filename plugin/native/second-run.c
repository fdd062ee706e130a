/* Running wasm32-wasi-gcc on the source, and reading what it made or said.  */

#include "plugin/native/second-run.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/keeper.h"
#include "support/sparse.h"

/* A file in memory for the compiler, which leaves nothing to remove.  */
struct channel
{
  int descriptor;
  char path[32];
};

static bool
open_channel (struct channel *channel)
{
  /* It must not take the place of a stream that is closed.  */
  int first = memfd_create ("wasmopt", 0);
  if (first < 0)
    return false;
  channel->descriptor = fcntl (first, F_DUPFD, STDERR_FILENO + 1);
  close (first);
  snprintf (channel->path, sizeof channel->path, "/proc/self/fd/%d",
            channel->descriptor);
  return channel->descriptor >= 0;
}

static bool
read_channel (struct wo_bytes *contents, const struct channel *channel)
{
  FILE *file = fopen (channel->path, "rb");
  bool is_read = file && wo_put_stream (contents, file);
  if (file)
    fclose (file);
  return is_read;
}

/* A copy of standard input, if that is the source.  */
static struct channel *input;

bool
wo_keep_standard_input (void)
{
  struct wo_bytes text = { 0 };
  input = XNEW (struct channel);
  bool kept = wo_put_stream (&text, stdin) && open_channel (input)
              && pwrite (input->descriptor, text.data, text.size, 0)
                     == (ssize_t) text.size
              && dup2 (input->descriptor, STDIN_FILENO) >= 0;
  wo_bytes_free (&text);
  return kept;
}

/* The plugin is installed in lib/wasmopt, and built beside bin.  */

static char *
find_compiler (bool is_cxx)
{
  Dl_info plugin;
  dladdr ((void *) find_compiler, &plugin);
  char *path = lrealpath (plugin.dli_fname);
  const char *folder = dirname (path);
  const char *name = is_cxx ? "wasm32-wasi-g++" : "wasm32-wasi-gcc";
  char *compiler = concat (folder, "/bin/", name, NULL);
  if (access (compiler, X_OK) != 0)
    compiler = reconcat (compiler, folder, "/../../bin/", name, NULL);
  free (path);
  return compiler;
}

/* The line of MESSAGES that best says why the compiler failed.  */

static const char *
telling_line (char *messages)
{
  static const char *const marks[]
      = { WO_HOST_ADVICE, "error: ", "sorry, unimplemented: " };
  char *line = strstr (messages, marks[0]);
  for (size_t i = 1, settled = !!line; !settled && i < ARRAY_SIZE (marks); i++)
    {
      char *found = strstr (messages, marks[i]);
      if (found && (!line || found < line))
        line = found;
    }
  if (!line)
    return *messages ? strsep (&messages, "\n") : "the compiler failed";
  while (line > messages && line[-1] != '\n')
    line--;
  line = strsep (&line, "\n");

  /* Build tools take a line with one of these words for a failure.  */
  static const char *const kinds[]
      = { " internal compiler error:", " fatal error:", " error:",
          " sorry, unimplemented:" };
  for (size_t i = 0; i < ARRAY_SIZE (kinds); i++)
    {
      char *kind = strstr (line, kinds[i]);
      if (kind)
        memmove (kind, kind + strlen (kinds[i]),
                 strlen (kind + strlen (kinds[i])) + 1);
    }
  return line;
}

/* RULE is the target "x", a colon, and names as make quotes them.  */

static void
read_dependencies (struct wo_second_run *run, const struct wo_bytes *rule)
{
  struct wo_bytes name = { 0 };
  for (size_t i = strlen ("x:"); i < rule->size; i++)
    {
      unsigned char letter = rule->data[i];
      unsigned char next = i + 1 < rule->size ? rule->data[i + 1] : '\n';
      if ((letter == '\\' && strchr (" \t#", next))
          || (letter == '$' && next == '$'))
        wo_put_byte (&name, rule->data[++i]);
      else if (!strchr (" \n", letter) && !(letter == '\\' && next == '\n'))
        wo_put_byte (&name, letter);
      else if (name.size)
        {
          WO_PUSH (run->dependencies,
                   xstrndup ((const char *) name.data, name.size));
          name.size = 0;
        }
    }
  wo_bytes_free (&name);
}

/* Become COMMAND with its messages going to LOG, in English, and with no
   variable that would have it write the host's list of dependencies.  */

static _Noreturn void
become_compiler (const char **command, const struct channel *log)
{
  setenv ("LC_ALL", "C", true);
  unsetenv ("DEPENDENCIES_OUTPUT");
  unsetenv ("SUNPRO_DEPENDENCIES");
  if (dup2 (log->descriptor, STDOUT_FILENO) >= 0
      && dup2 (log->descriptor, STDERR_FILENO) >= 0
      && (!input || freopen (input->path, "r", stdin)))
    execv (command[0], (char *const *) command);
  dprintf (log->descriptor, "cannot run %s: %m\n", command[0]);
  _exit (EXIT_FAILURE);
}

/* Return the compiler's status, or set errno and return -1.  */

static int
run_compiler (const struct wo_second_run *run, const struct channel *object,
              const struct channel *rule, const struct channel *log)
{
  /* clang-format off */
  const char *const last[] = {
    "-w", "-fdiagnostics-plain-output", "-fplugin-arg-wasmopt-carried",
    "-MMD", "-MT", "x", "-MF", rule->path, "-c", "-o", object->path,
    "-x", run->is_cxx ? "c++" : "c", run->source, NULL
  };
  /* clang-format on */
  int status = wo_fork_and_wait (NULL);
  if (status != WO_IN_CHILD)
    return status;
  WO_VEC (const char *) command = { 0 };
  WO_PUSH (command, find_compiler (run->is_cxx));
  for (unsigned i = 0; i < run->options.count; i++)
    WO_PUSH (command, run->options.items[i]);
  for (size_t i = 0; i < ARRAY_SIZE (last); i++)
    WO_PUSH (command, last[i]);
  become_compiler (command.items, log);
}

const char *
wo_compile_again (struct wo_second_run *run)
{
  struct stat about;
  if (stat (run->source, &about) == 0 && S_ISFIFO (about.st_mode))
    {
      run->reason = "it is a pipe, which cannot be read twice; name it '-'";
      return NULL;
    }

  struct channel object, rule, log;
  if (!open_channel (&object) || !open_channel (&rule) || !open_channel (&log))
    return xstrerror (errno);
  int status = run_compiler (run, &object, &rule, &log);
  struct wo_bytes messages = { 0 }, text = { 0 };
  const char *fault = NULL;
  if (status < 0 || !read_channel (&messages, &log)
      || !read_channel (&text, &rule)
      || (status == 0 && !wo_pack_file (&run->object, object.descriptor)))
    fault = xstrerror (errno);
  else if (WIFSIGNALED (status))
    fault = strsignal (WTERMSIG (status));
  else if (!run->object.size)
    {
      wo_put_byte (&messages, 0);
      run->reason = xstrdup (telling_line ((char *) messages.data));
      /* These say nothing of the source, and another try may succeed.  */
      if (strstr (run->reason, " signal terminated program ")
          || strstr (run->reason, object.path))
        fault = run->reason;
    }
  read_dependencies (run, &text);
  wo_bytes_free (&text);
  wo_bytes_free (&messages);
  close (object.descriptor);
  close (rule.descriptor);
  close (log.descriptor);
  return fault;
}
