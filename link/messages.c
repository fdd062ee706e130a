/* Errors and warnings, and how they name things.  */

#include <errno.h>
#include <libiberty/demangle.h>
#include <stdarg.h>
#include <unistd.h>

#include "link/link.h"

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

/* "FILE:LINE" for USE, which is in a function; or null.  */

static char *
source_line (struct use use)
{
  const struct input *input = use.chunk->input;
  if (!input || !note_of (input, ".debug_line").next)
    return NULL;
  const struct wo_entity *code
      = input->object.entities[WO_ENTITY_SECTION].items;
  while (code->type != WO_SECTION_CODE)
    code++;
  char *symbolizer = home_path ("llvm-symbolizer");
  char *answer = make_memory_file ("", 0);
  char *command[]
      = { symbolizer,
          "--output-style=GNU",
          "--functions=none",
          "--no-inlines",
          "-e",
          make_memory_file (input->bytes.next, wo_remaining (&input->bytes)),
          xasprintf ("%td",
                     use.chunk->bytes.next + use.offset - code->bytes.next),
          NULL };
  int status, error;
  if (pex_one (0, symbolizer, command, symbolizer, answer, "/dev/null",
               &status, &error))
    return NULL;
  char *line = (char *) read_file (answer).data;
  line[strcspn (line, "\n")] = '\0';
  return *line && *line != '?' ? line : NULL;
}

char *
describe_use (const struct link *link, struct use use)
{
  const struct chunk *chunk = use.chunk;
  char *line = chunk->kind == WO_ENTITY_FUNCTION ? source_line (use) : NULL;
  return concat (
      line ? line : "", line ? "\n>>>               " : "", origin_of (chunk),
      ":(",
      shown_name (link, chunk->symbol ? chunk->symbol->name : chunk->name),
      ")", NULL);
}
