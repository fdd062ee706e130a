/* Errors and warnings, and how they name things.  */

#include <errno.h>
#include <libiberty/demangle.h>
#include <stdarg.h>

#include "link/link.h"
#include "wasm/object/source-line.h"

static void
say (struct link *link, bool is_error, const char *format, va_list arguments)
{
  if (is_error && link->error_count == link->options->error_limit
      && link->error_count)
    fatal ("too many errors; --error-limit=0 shows them all");
  link->error_count += is_error || link->options->fatal_warnings;
  if (!is_error && link->options->no_warnings
      && !link->options->fatal_warnings)
    return;
  fprintf (stderr, "%s: %s: ", program_invocation_short_name,
           is_error ? "error" : "warning");
  vfprintf (stderr, format, arguments);
  fputc ('\n', stderr);
}

void
link_error (struct link *link, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  say (link, true, format, arguments);
  va_end (arguments);
}

void
link_warning (struct link *link, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  say (link, false, format, arguments);
  va_end (arguments);
}

void
stop_on_error (const struct link *link)
{
  if (link->error_count)
    exit (EXIT_FAILURE);
}

const char *
shown_name (const struct link *link, const char *name)
{
  const char *shown
      = !link->options->keep_mangling && after_prefix (name, "_Z")
            ? cplus_demangle_v3 (name, DMGL_PARAMS | DMGL_ANSI)
            : NULL;
  return shown ? shown : name;
}

const char *
origin_of (const struct chunk *chunk)
{
  return chunk->input ? chunk->input->name : "<internal>";
}

char *
describe_use (const struct link *link, struct use use)
{
  const struct chunk *chunk = use.chunk;
  char *line
      = chunk->kind == WO_ENTITY_FUNCTION && chunk->input
            ? wo_source_line (&chunk->input->object, chunk->input->bytes,
                              chunk->bytes.next + use.offset)
            : NULL;
  return concat (
      line ? line : "", line ? "\n>>>               " : "", origin_of (chunk),
      ":(",
      shown_name (link, chunk->symbol ? chunk->symbol->name : chunk->name),
      ")", NULL);
}
