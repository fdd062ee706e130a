/* Reading a file of graph text for a command.  */

#include "tools/graph-file.h"

#include "graph/verify.h"
#include "tools/support.h"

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

bool
read_graph_file (const char *path, struct wo_unit *unit)
{
  struct wo_bytes contents = read_file (path);
  if (contents.size >= 4 && memcmp (contents.data, "\0asm", 4) == 0)
    fatal ("%s is a WebAssembly module; this command reads graph text", path);
  char *error = wo_parse ((const char *) contents.data, contents.size, unit);
  free (contents.data);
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
