/* Writing a file of dependencies for make.  */

#include "support/make-rule.h"

#include <string.h>

/* PATH as make reads it, between BEFORE and AFTER.  */

static void
put_path (FILE *out, const char *before, const char *path, const char *after)
{
  fputs (before, out);
  for (; *path; path++)
    {
      if (strchr (" \t#:$", *path))
        fputc (*path == '$' ? '$' : '\\', out);
      fputc (*path, out);
    }
  fputs (after, out);
}

void
print_make_rule (FILE *out, const char *target, const struct arguments *files)
{
  put_path (out, "", target, ":");
  for (size_t i = 0; i < files->count; i++)
    put_path (out, " \\\n ", files->items[i], "");
  fputc ('\n', out);
  for (size_t i = 0; i < files->count; i++)
    put_path (out, "\n", files->items[i], ":\n");
}
