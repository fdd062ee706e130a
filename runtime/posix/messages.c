/* <err.h> and <syslog.h>.  Both write to the standard error stream.  */

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syslog.h>

#include "runtime/posix/layer.h"

static void
report (const char *format, va_list arguments, const char *reason)
{
  fprintf (stderr, "%s: ", program_invocation_short_name);
  if (format)
    vfprintf (stderr, format, arguments);
  fprintf (stderr, "%s%s\n", format && reason ? ": " : "", reason ?: "");
}

OFFERED void
vwarn (const char *format, va_list arguments)
{
  report (format, arguments, strerror (errno));
}

OFFERED void
vwarnx (const char *format, va_list arguments)
{
  report (format, arguments, NULL);
}

OFFERED void
verr (int status, const char *format, va_list arguments)
{
  report (format, arguments, strerror (errno));
  exit (status);
}

OFFERED void
verrx (int status, const char *format, va_list arguments)
{
  report (format, arguments, NULL);
  exit (status);
}

static const char *log_name;
static int log_mask = LOG_UPTO (LOG_DEBUG);

OFFERED void
openlog (const char *name, int, int)
{
  log_name = name;
}

OFFERED void
closelog (void)
{
  log_name = NULL;
}

OFFERED int
setlogmask (int mask)
{
  int old = log_mask;
  log_mask = mask ?: old;
  return old;
}

/* libc's printf knows %m.  */
OFFERED void
vsyslog (int priority, const char *format, va_list arguments)
{
  char *text;
  if (!(log_mask & LOG_MASK (LOG_PRI (priority)))
      || vasprintf (&text, format, arguments) < 0)
    return;
  size_t length = strlen (text);
  fprintf (stderr, "%s: %s%s", log_name ?: program_invocation_short_name, text,
           length && text[length - 1] == '\n' ? "" : "\n");
  free (text);
}

#define WITH_ARGUMENTS(name, parameters, call)                                \
  OFFERED void name parameters                                                \
  {                                                                           \
    va_list arguments;                                                        \
    va_start (arguments, format);                                             \
    call;                                                                     \
    va_end (arguments);                                                       \
  }

/* clang-format off */
WITH_ARGUMENTS (warn, (const char *format, ...), vwarn (format, arguments))
WITH_ARGUMENTS (warnx, (const char *format, ...), vwarnx (format, arguments))
WITH_ARGUMENTS (err, (int status, const char *format, ...),
                verr (status, format, arguments))
WITH_ARGUMENTS (errx, (int status, const char *format, ...),
                verrx (status, format, arguments))
WITH_ARGUMENTS (syslog, (int priority, const char *format, ...),
                vsyslog (priority, format, arguments))
/* clang-format on */
