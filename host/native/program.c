/* A WASI command as a stand-alone program: its directories, its stack, and
   its reports of traps, which read as those of host/node/run.js do.  */

#include "host/wasi/wasi.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What a shell reports for the same events in a native program.  */
#define STATUS_CANNOT_RUN 126
#define STATUS_ABORT 134

/* This much lets a recursion with 16-byte frames in linear memory use up all
   8 MiB of those first.  */
#define STACK_SIZE ((size_t) 256 << 20)

/* A leaf function may use the stack below the pointer without moving it.  */
#define STACK_SLACK 4096

#define FRAMES_SHOWN 20

static const struct wo_program *program;
static const char *program_name;

__attribute__ ((format (printf, 1, 2))) static void
report (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  fprintf (stderr, "%s%s: ", program->message_prefix, program_name);
  vfprintf (stderr, format, arguments);
  fputc ('\n', stderr);
  va_end (arguments);
}

static _Noreturn void
cannot_run (const char *what, const char *subject)
{
  report ("cannot %s%s: %m", what, subject);
  exit (STATUS_CANNOT_RUN);
}

static void
grant (const char *directory, const char *name, int flags)
{
  if (wasmopt_wasi_grant (*program->wasi, directory, name, flags) != 0)
    cannot_run ("open the directory ", directory);
}

/* Grant the LENGTH bytes of TEXT, which are DIRECTORY or DIRECTORY::NAME.  */
static void
grant_as_written (const char *text, size_t length, int flags)
{
  char *directory = strndupa (text, length);
  char *separator = strstr (directory, "::");
  if (separator)
    *separator = '\0';
  grant (directory, separator ? separator + 2 : NULL, flags);
}

/* Single colons separate the entries of LIST.  */
static void
grant_list (const char *list)
{
  while (*list)
    {
      size_t length = strcspn (list, ":");
      if (length > 0 && strncmp (list + length, "::", 2) == 0)
        length += 2 + strcspn (list + length + 2, ":");
      if (length > 0)
        grant_as_written (list, length, 0);
      list += length + (list[length] == ':');
    }
}

/* The folders of host/node/run.js, which gives the reasons.  */
static void
grant_all_files (void)
{
  char *here = getcwd (NULL, 0), *mark;
  if (!here || asprintf (&mark, "wasmopt-cwd:%s", here) < 0)
    cannot_run ("find the working directory", "");
  grant ("/", NULL, WO_GRANT_UNCONFINED);
  grant (".", mark, WO_GRANT_UNCONFINED);
  grant (".", NULL, WO_GRANT_UNCONFINED);
  free (mark);
  free (here);
}

static void
grant_directories (void)
{
  if (program->has_all_files)
    {
      grant_all_files ();
      return;
    }
  for (const struct wo_grant *entry = program->grants; entry->text; entry++)
    grant_as_written (entry->text, strlen (entry->text), entry->flags);
  const char *more = secure_getenv ("WASMOPT_DIRS");
  if (more)
    grant_list (more);
}

/* Only the stack pointer tells an overflow from any other bad address.  The
   linker makes it the first global.  */
static bool
has_overflowed_stack (const struct wasmopt_instance *instance)
{
  const struct wo_global *global = instance->module->globals;
  if (instance->module->count[WO_KIND_GLOBAL] == 0 || global->type != 'i'
      || !global->is_mutable || global->bits[0] < STACK_SLACK)
    return false;
  uint32_t pointer = instance->globals[0].i32;
  return pointer < STACK_SLACK || pointer > global->bits[0];
}

static const char *
after (const char *text, const char *prefix)
{
  size_t length = strlen (prefix);
  return strncmp (text, prefix, length) == 0 ? text + length : NULL;
}

static void
report_kind (wasmopt_status status)
{
  /* The linker's stubs, and abort, are functions that only trap.  */
  const char *name = wasmopt_trap_function (0), *subject;
  if (!name || status != WASMOPT_TRAP_UNREACHABLE)
    name = "";
  if (strcmp (name, "abort") == 0)
    report ("aborted");
  else if ((subject = after (name, "signature_mismatch:")))
    report ("%s was called with a type other than its own", subject);
  else if ((subject = after (name, "undefined_weak:"))
           || (subject = after (name, "undefined:")))
    report ("the weak function %s was called but not defined", subject);
  else if (status == WASMOPT_TRAP_MEMORY_BOUNDS
           && has_overflowed_stack (program->instance))
    report ("stack overflow: link with -Wl,-z,stack-size=BYTES for more");
  else if (status == WASMOPT_TRAP_SIGNATURE)
    report ("%s (link with -Wl,--bridge-all-calls)",
            wasmopt_status_text (status));
  else
    report ("%s", wasmopt_status_text (status));
}

static void
report_callers (void)
{
  const char *name, *callee = "";
  for (unsigned depth = 0, shown = 0; (name = wasmopt_trap_function (depth));
       depth++)
    {
      /* The linker names libc's caller of main after main itself.  */
      if (name == callee
          || (strcmp (name, "main") == 0 && strcmp (callee, "main") == 0))
        continue;
      if (shown++ == FRAMES_SHOWN)
        {
          fputs ("  ...\n", stderr);
          return;
        }
      fprintf (stderr, "  in %s%s\n", name,
               wasmopt_trap_function (depth + 1) == name ? ", recursively"
                                                         : "");
      callee = name;
    }
}

static void *
run_and_exit (void *unused)
{
  (void) unused;
  wasmopt_status status
      = wo_instantiate (program->instance, program->externals);
  if (status == WASMOPT_NO_MEMORY)
    {
      report ("cannot run: %s%s", wasmopt_status_text (status),
              program->instance->module->bounds == WO_BOUNDS_CHECK
                  ? ""
                  : "; guard pages need 8 GiB of addresses, and "
                    "--bounds=check does not");
      exit (STATUS_CANNOT_RUN);
    }
  if (status == WASMOPT_OK)
    status = wo_call (program->instance, program->entry, NULL);
  if (status == WASMOPT_OK)
    exit (EXIT_SUCCESS);
  if (status == WASMOPT_EXITED)
    exit (wasmopt_exit_status ());
  report_kind (status);
  report_callers ();
  exit (STATUS_ABORT);
}

int
wo_main (const struct wo_program *given, char **arguments)
{
  program = given;
  program_name = arguments[0] ? arguments[0] : "";
  wasmopt_wasi *wasi = *program->wasi = wasmopt_wasi_new (arguments, environ);
  if (!wasi)
    cannot_run ("run", "");

  /* Whoever is at the other end must see these close.  We need the third.  */
  wasi->descriptors[STDIN_FILENO].is_borrowed = false;
  wasi->descriptors[STDOUT_FILENO].is_borrowed = false;
  grant_directories ();

  /* Our parent may have set these aside.  Traps need the first, and without
     the second a program that writes to a closed pipe might never stop.  */
  sigset_t needed;
  sigemptyset (&needed);
  sigaddset (&needed, SIGSEGV);
  sigaddset (&needed, SIGPIPE);
  pthread_sigmask (SIG_UNBLOCK, &needed, NULL);
  signal (SIGPIPE, SIG_DFL);

  /* A thread, for a stack that does not depend on the shell's limit.  */
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, STACK_SIZE);
  errno = pthread_create (&thread, &attributes, run_and_exit, NULL);
  if (errno != 0)
    cannot_run ("make a stack", "");
  return pthread_join (thread, NULL);
}
