/* The arguments that steer the pipeline, and remarks on what it did.  */

#include <errno.h>
#include <libiberty/safe-ctype.h>
#include <stdarg.h>

#include "passes/stats.h"

static void
start_tally (struct wo_options *options)
{
  if (!options->tally)
    options->tally = XCNEW (struct wo_tally);
}

static char *
set_bisect (struct wo_options *options, const char *value)
{
  char *end;
  errno = 0;
  options->bisect_limit = strtoul (value, &end, 10);
  if (!ISDIGIT (*value) || *end || errno)
    return xasprintf ("'bisect' needs a number of passes, not '%s'", value);
  options->bisect = true;
  start_tally (options);
  return NULL;
}

char *
wo_set_option (struct wo_options *options, const char *key, const char *value)
{
  if (strcmp (key, "disable") == 0)
    return value ? wo_find_passes (value, true, &options->disabled)
                 : xstrdup ("'disable' needs a pass, as in disable=fold");
  if (strcmp (key, "bisect") == 0)
    return value ? set_bisect (options, value)
                 : xstrdup ("'bisect' needs a number, as in bisect=20");

  bool *flag = strcmp (key, "verify") == 0  ? &options->verify
               : strcmp (key, "stats") == 0 ? &options->stats
               : strcmp (key, "dump") == 0  ? &options->dump
                                            : NULL;
  if (!flag)
    return xasprintf ("unknown argument '%s'; 'help' lists them", key);
  if (value)
    return xasprintf ("'%s' takes no value", key);
  *flag = true;
  if (options->stats)
    start_tally (options);
  return NULL;
}

void
wo_print_help (FILE *out, const char *prefix)
{
  static const char *const arguments[][2] = {
    { "verify", "check the graph after every pass" },
    { "dump", "write graph text for each pass, and an HTML page" },
    { "stats", "print the time that each stage took" },
    { "disable=PASS,...", "leave out those passes" },
    { "bisect=N", "run only the first N optional passes" },
    { "help", "print this" },
  };
  for (size_t i = 0; i < ARRAY_SIZE (arguments); i++)
    fprintf (out, "  %s%-18s%s\n", prefix, arguments[i][0], arguments[i][1]);
  fputs ("\nPasses, in order of first use:\n", out);
  wo_print_passes (out);
}

void
wo_free_options (struct wo_options *options)
{
  if (!options->tally)
    return;
  WO_FREE (options->tally->stages);
  WO_FREE (options->tally->open_stages);
  free (options->tally);
  options->tally = NULL;
}

void
wo_remark (const struct wo_options *options, wo_location location, bool taken,
           const char *format, ...)
{
  if (!options->remark)
    return;
  va_list arguments;
  va_start (arguments, format);
  char *message = xvasprintf (format, arguments);
  va_end (arguments);
  options->remark (location, taken, message);
  free (message);
}
