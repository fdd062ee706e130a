/* The files that an output called NAME.mjs, NAME.js or NAME.html stands for.
 */

#include <sys/stat.h>

#include "bindings/bindings.h"
#include "bindings/text.h"
#include "support/tool.h"

/* How far into a file GENERATED_MARK may end.  */
#define MARKED_BYTES 100

struct output_paths *
paths_for_output (const char *output)
{
  const char *ending = strrchr (lbasename (output), '.');
  if (ending && matches (ending, ".cjs"))
    fatal ("%s would be CommonJS, but a loader is an ES module; end the name "
           "in .mjs, and load that with import ()",
           output);
  if (!ending || !matches (ending, ".mjs .js .html .htm"))
    return NULL;
  const char *stem = xstrndup (output, ending - output);
  struct output_paths *paths = XCNEW (struct output_paths);
  paths->name = lbasename (stem);
  paths->module = concat (stem, ".wasm", NULL);
  paths->page = matches (ending, ".html .htm") ? output : NULL;
  paths->loader = paths->page ? concat (stem, ".mjs", NULL) : output;
  add_argument (&paths->declarations, concat (stem, ".d.ts", NULL));
  /* TypeScript looks only here for the types of an .mjs.  */
  if (!matches (ending, ".js"))
    add_argument (&paths->declarations, concat (stem, ".d.mts", NULL));
  return paths;
}

/* The command does not name PATH, so the user may not expect to lose it.  */

static void
remove_if_generated (const char *path)
{
  struct stat status;
  if (stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size)
    {
      struct wo_bytes text = read_file (path);
      if (!memmem (text.data,
                   text.size < MARKED_BYTES ? text.size : MARKED_BYTES,
                   GENERATED_MARK, strlen (GENERATED_MARK)))
        fatal (
            "the link would replace %s, which it did not make; remove that, "
            "or name another output",
            path);
      wo_bytes_free (&text);
    }
  unlink_if_ordinary (path);
}

void
remove_companions (const struct output_paths *paths)
{
  if (paths->page)
    remove_if_generated (paths->loader);
  for (size_t i = 0; i < paths->declarations.count; i++)
    remove_if_generated (paths->declarations.items[i]);
  unlink_if_ordinary (paths->module);
}
