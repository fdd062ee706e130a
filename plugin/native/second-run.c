/* Running wasm32-wasi-gcc on the source, and reading what it made or said.  */

#include "plugin/native/second-run.h"

#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static struct wo_bytes input;

bool
wo_keep_standard_input (void)
{
  FILE *copy = fdopen (memfd_create ("stdin", 0), "w");
  bool kept = copy && wo_put_stream (&input, stdin)
              && fwrite (input.data, 1, input.size, copy) == input.size
              && fseek (copy, 0, SEEK_SET) == 0
              && dup2 (fileno (copy), STDIN_FILENO) >= 0;
  if (copy)
    fclose (copy);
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

/* Take the contents of PATH, which is then removed and freed.  */

static struct wo_bytes
take_file (char *path)
{
  struct wo_bytes contents = { 0 };
  FILE *file = fopen (path, "rb");
  if (file && !wo_put_stream (&contents, file))
    wo_bytes_free (&contents);
  if (file)
    fclose (file);
  unlink (path);
  free (path);
  return contents;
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

/* Run COMMAND with its messages going to the file LOG, in English, and with no
   variable that would have it write the host's list of dependencies.  Return
   null, or why it did not run; and set STATUS.  */

static const char *
execute (const char **command, const char *log, int *status)
{
  WO_VEC (char *) environment = { 0 };
  WO_PUSH (environment, (char *) "LC_ALL=C");
  for (char **each = environ; *each; each++)
    if (strstr (*each, "LC_ALL=") != *each
        && strstr (*each, "DEPENDENCIES_OUTPUT=") != *each
        && strstr (*each, "SUNPRO_DEPENDENCIES=") != *each)
      WO_PUSH (environment, *each);
  WO_PUSH (environment, NULL);

  int error = 0;
  struct pex_obj *pex = pex_init (0, "wasmopt", NULL);
  FILE *source = pex_input_file (pex, 0, NULL);
  bool ran = source && fwrite (input.data, 1, input.size, source) == input.size
             && !pex_run_in_environment (pex, PEX_LAST | PEX_STDERR_TO_STDOUT,
                                         command[0], (char *const *) command,
                                         environment.items, log, NULL, &error)
             && pex_get_status (pex, 1, status);
  pex_free (pex);
  WO_FREE (environment);
  return ran ? NULL
             : xasprintf ("cannot run %s: %s", command[0],
                          xstrerror (error ? error : errno));
}

void
wo_compile_again (struct wo_second_run *run)
{
  struct stat about;
  if (stat (run->source, &about) == 0 && S_ISFIFO (about.st_mode))
    {
      run->reason = "it is a pipe, which cannot be read twice; name it '-'";
      return;
    }

  char *object = make_temp_file (".o"), *log = make_temp_file (".log");
  char *rule = make_temp_file (".d");
  /* clang-format off */
  const char *const last[] = {
    "-w", "-fdiagnostics-plain-output", "-fplugin-arg-wasmopt-carried",
    "-MMD", "-MT", "x", "-MF", rule, "-c", "-o", object,
    "-x", run->is_cxx ? "c++" : "c", run->source, NULL
  };
  /* clang-format on */
  WO_VEC (const char *) command = { 0 };
  WO_PUSH (command, find_compiler (run->is_cxx));
  for (unsigned i = 0; i < run->options.count; i++)
    WO_PUSH (command, run->options.items[i]);
  for (size_t i = 0; i < ARRAY_SIZE (last); i++)
    WO_PUSH (command, last[i]);

  int status = 0;
  run->reason = execute (command.items, log, &status);
  struct wo_bytes messages = take_file (log), text = take_file (rule);
  wo_put_byte (&messages, 0);
  run->object = take_file (object);
  if (!run->reason && (status || !run->object.size))
    run->reason = xstrdup (telling_line ((char *) messages.data));
  if (run->reason)
    wo_bytes_free (&run->object);
  read_dependencies (run, &text);
  wo_bytes_free (&text);
  wo_bytes_free (&messages);
  free ((char *) command.items[0]);
  WO_FREE (command);
}
