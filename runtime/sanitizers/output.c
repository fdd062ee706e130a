/* Writing reports, and ending the program after one.  No stream is used: the
   fault may have come while one was locked or damaged.  */

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "runtime/sanitizers/common.h"

/* A callback of the program's may have a fault of its own.  */
static unsigned report_depth;
static int kept_errno;

/* The file of log_path, and the process that opened it.  */
static int log_file;
static pid_t log_owner;

static void (*death_callback) (void);

/* The runtime's lock also keeps the heap still while it is described.  */

void
begin_report (void)
{
  __wasmopt_lock_runtime ();
  if (report_depth++ == 0)
    kept_errno = errno;
}

void
end_report (void)
{
  if (--report_depth == 0)
    errno = kept_errno;
  __wasmopt_unlock_runtime ();
}

static int
destination (void)
{
  if (strcmp (options.log_path, "stderr") == 0)
    return STDERR_FILENO;
  if (strcmp (options.log_path, "stdout") == 0)
    return STDOUT_FILENO;
  if (log_owner != getpid ())
    {
      static char path[PATH_MAX + sizeof ".-2147483648"];
      log_owner = getpid ();
      snprintf (path, sizeof path, "%s.%d", options.log_path, log_owner);
      log_file = open (path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
      if (log_file < 0)
        dprintf (log_file = STDERR_FILENO, "WARNING: cannot write %s: %s\n",
                 path, strerror (errno));
    }
  return log_file;
}

void
say (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  vdprintf (destination (), format, arguments);
  va_end (arguments);
}

void
announce (const char *format, ...)
{
  say ("==%d==", getpid ());
  va_list arguments;
  va_start (arguments, format);
  vdprintf (destination (), format, arguments);
  va_end (arguments);
}

void
say_place (const char *file, unsigned line, unsigned column)
{
  const char *prefix = file ? strstr (file, options.path_prefix) : NULL;
  if (prefix)
    file = prefix + strlen (options.path_prefix);
  if (file && line && column)
    say ("%s:%u:%u", file, line, column);
  else if (file && line)
    say ("%s:%u", file, line);
  else
    say ("%s", file ?: "<unknown>");
}

void
die (void)
{
  void (*callback) (void) = death_callback;
  death_callback = NULL;
  if (callback)
    callback ();
  if (options.last_sleep)
    {
      announce ("Sleeping for %d second(s)\n", options.last_sleep);
      nanosleep (&(struct timespec){ .tv_sec = options.last_sleep }, NULL);
    }
  if (options.aborts)
    abort ();
  _Exit (options.exit_status);
}

void
__sanitizer_set_death_callback (void (*callback) (void))
{
  death_callback = callback;
}

void
__sanitizer_set_report_path (const char *path)
{
  begin_report ();
  snprintf (options.log_path, sizeof options.log_path, "%s", path ?: "stderr");
  log_owner = 0;
  end_report ();
}
