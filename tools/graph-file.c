/* Reading a module or a file of graph text for a command.  */

#include "tools/graph-file.h"

#include <fnmatch.h>
#include <sys/stat.h>

#include "graph/verify.h"
#include "support/launcher.h"

bool
accept_report (const char *path, char *report)
{
  if (!report)
    return true;
  for (char *line = strtok (report, "\n"); line; line = strtok (NULL, "\n"))
    fprintf (stderr, "%s: %s\n", path, line);
  free (report);
  return false;
}

void
check_file_size (const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0 || status.st_size <= WASM_LARGEST_MODULE)
    return;
  fprintf (stderr,
           "%s: byte %u (0x%x): %jd bytes, above WebAssembly engines' limit "
           "of %u\n",
           path, WASM_LARGEST_MODULE, WASM_LARGEST_MODULE,
           (intmax_t) status.st_size, WASM_LARGEST_MODULE);
  exit (EXIT_FAILURE);
}

bool
is_module_file (const char *path, const struct wo_bytes *contents)
{
  return fnmatch ("*.wasm", path, 0) == 0 || launcher_size (contents)
         || wo_looks_like_wasm (contents->data, contents->size);
}

struct wasm_module *
read_module_file (const char *path, const struct wo_bytes *contents)
{
  char *error = NULL;
  size_t start = launcher_size (contents);
  struct wasm_module *module
      = wo_read_wasm (contents->data + start, contents->size - start, &error);
  accept_report (path, error);
  return module;
}

bool
read_graph_file (const char *path, const struct wo_bytes *contents,
                 struct wo_unit *unit)
{
  char *error = wo_parse ((const char *) contents->data, contents->size, unit);
  if (error)
    {
      fprintf (stderr, "%s:%s\n", path, error);
      free (error);
      return false;
    }
  bool sound = true;
  for (unsigned i = 0; i < unit->functions.count; i++)
    sound &= accept_report (path, wo_verify (unit->functions.items[i], NULL));
  return sound;
}
