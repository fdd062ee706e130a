/* How a module of release 0.1.0 finds a file: it reads its working directory
   from the name of descriptor 4, and looks up every path in descriptor 3.  */

#include "../native/calls.h"

int
main (int argc, char **argv)
{
  static const char mark[] = "wasmopt-cwd:/";
  static char path[4096];
  OK (__wasi_fd_prestat_dir_name (4, (uint8_t *) path, 2000));
  HOLDS (strncmp (path, mark, strlen (mark)) == 0);
  strcat (strcat (path, "/"), argv[1]);
  if (open_at (3, *argv[1] == '/' ? argv[1] + 1 : path + strlen (mark), 0, READ_ONLY))
    return put (2, "refused\n"), 3;
  HOLDS (holds_next (opened, argv[2]));
}
