/* The arguments that steer the pipeline, and remarks on what it did.  */

#include <errno.h>
#include <libiberty/safe-ctype.h>
#include <stdarg.h>

#include "passes/stats.h"

static char *
set_disable (struct wo_options *options, const char *value)
{
  if (!value)
    return xstrdup ("'disable' needs a pass, as in disable=fold");
  return wo_find_passes (value, true, &options->disabled);
}

static char *
set_bisect (struct wo_options *options, const char *value)
{
  if (!value)
    return xstrdup ("'bisect' needs a number, as in bisect=20");
  char *end;
  errno = 0;
  options->bisect_limit = strtoul (value, &end, 10);
  if (!ISDIGIT (*value) || *end || errno)
    return xasprintf ("'bisect' needs a number of passes, not '%s'", value);
  options->bisect = true;
  return NULL;
}

/* Each has a function to SET its value, or else the offset of a FLAG.  */
static const struct argument
{
  const char *key, *usage, *help;
  size_t flag;
  char *(*set) (struct wo_options *options, const char *value);
} arguments[] = {
  { "verify", "verify", "check the graph after every pass",
    .flag = offsetof (struct wo_options, verify) },
  { "dump", "dump", "write graph text for each pass, and an HTML page",
    .flag = offsetof (struct wo_options, dump) },
  { "stats", "stats", "print the time that each stage took",
    .flag = offsetof (struct wo_options, stats) },
  { "disable", "disable=PASS,...", "leave out those passes",
    .set = set_disable },
  { "bisect", "bisect=N", "run only the first N optional passes",
    .set = set_bisect },
};

static char *
set_argument (struct wo_options *options, const struct argument *argument,
              const char *value)
{
  if (argument->set)
    return argument->set (options, value);
  if (value)
    return xasprintf ("'%s' takes no value", argument->key);
  *(bool *) ((char *) options + argument->flag) = true;
  return NULL;
}

char *
wo_set_option (struct wo_options *options, const char *key, const char *value)
{
  for (size_t i = 0; i < ARRAY_SIZE (arguments); i++)
    if (strcmp (key, arguments[i].key) == 0)
      {
        char *error = set_argument (options, &arguments[i], value);
        if ((options->stats || options->bisect) && !options->tally)
          options->tally = XCNEW (struct wo_tally);
        return error;
      }
  return xasprintf ("unknown argument '%s'; 'help' lists them", key);
}

void
wo_print_help (FILE *out, const char *prefix)
{
  for (size_t i = 0; i < ARRAY_SIZE (arguments); i++)
    fprintf (out, "  %s%-18s%s\n", prefix, arguments[i].usage,
             arguments[i].help);
  fprintf (out, "  %s%-18s%s\n", prefix, "help", "print this");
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
  va_list values;
  va_start (values, format);
  char *message = xvasprintf (format, values);
  va_end (values);
  options->remark (location, taken, message);
  free (message);
}
