/* Writing a function's graph to files as the passes change it.  */

#include "passes/dump.h"

#include <errno.h>
#include <libiberty/safe-ctype.h>

#include "graph/text.h"

/* A symbol's name may be too long for a file's, or hold a slash.  */

static FILE *
open_dump (const struct wo_function *function,
           const struct wo_options *options, const char *suffix)
{
  const char *name = function->symbol->name;
  char *stem = xstrndup (name, 100);
  for (char *at = stem; *at; at++)
    if (!ISIDNUM (*at) && *at != '.')
      *at = '_';
  const char *base = options->dump_base ? options->dump_base : "wasmopt";
  char *path = strcmp (stem, name) == 0
                   ? xasprintf ("%s.%s.%s", base, stem, suffix)
                   : xasprintf ("%s.%s-%u.%s", base, stem,
                                function->symbol->id, suffix);
  FILE *out = fopen (path, "w");
  if (!out)
    fprintf (stderr, "wasmopt: cannot write %s: %s\n", path,
             xstrerror (errno));
  free (path);
  free (stem);
  return out;
}

void
wo_dump_step (struct wo_function *function, const struct wo_options *options,
              unsigned step, const char *name)
{
  if (!options->dump)
    return;
  char *suffix = xasprintf ("%02u-%s.graph", step, name);
  FILE *out = open_dump (function, options, suffix);
  free (suffix);
  if (!out)
    return;
  wo_print_file (out, function);
  fclose (out);
}
