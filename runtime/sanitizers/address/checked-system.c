/* Checking the functions that ask the system about paths, the environment and
   other processes.  */

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/sanitizers/address/address.h"

#define ON_TEXT(type, name)                                                   \
  CHECK (type, name, (const char *text), (text), READS_TEXT (text))
#define ON_TWO(type, name)                                                    \
  CHECK (type, name, (const char *first, const char *second),                 \
         (first, second), (READS_TEXT (first), READS_TEXT (second)))
#define WITH_MODE(name, type)                                                 \
  CHECK (int, name, (const char *path, type mode), (path, mode),              \
         READS_TEXT (path))

ON_TEXT (int, remove)
ON_TEXT (int, unlink)
ON_TEXT (int, rmdir)
ON_TEXT (int, chdir)
ON_TEXT (DIR *, opendir)
ON_TEXT (char *, getenv)
ON_TWO (int, rename)
ON_TWO (int, link)
ON_TWO (int, symlink)
ON_TWO (FILE *, popen)
WITH_MODE (access, int)
WITH_MODE (mkdir, mode_t)
WITH_MODE (chmod, mode_t)

int
CHECKED (open) (const char *path, int flags, ...)
{
  READS_TEXT (path);
  va_list rest;
  va_start (rest, flags);
  mode_t mode = flags & O_CREAT ? va_arg (rest, mode_t) : 0;
  va_end (rest);
  return open (path, flags, mode);
}

#define STATUS(name)                                                          \
  CHECK (int, name, (const char *path, struct stat *status), (path, status),  \
         (READS_TEXT (path), SETS (status)))

STATUS (stat)
STATUS (lstat)
CHECK (int, fstat, (int file, struct stat *status), (file, status),
       SETS (status))
CHECK (struct dirent *, readdir, (DIR * folder), (folder), READS (folder, 1))

INPUT (ssize_t, readlink, (const char *path, char *buffer, size_t size), size,
       (READS_TEXT (path), readlink (path, landing, size)),
       result > 0 ? result : 0)

/* Given no buffer, these two allocate one.  */

static char *
final_place (char *found, char *buffer)
{
  return found && buffer ? buffer : found;
}

#define STORED (buffer && result ? strlen (landing) + 1 : 0)

INPUT (char *, getcwd, (char *buffer, size_t size), buffer ? size : 0,
       final_place (getcwd (landing, size), buffer), STORED)
INPUT (char *, realpath, (const char *path, char *buffer),
       buffer ? PATH_MAX : 0,
       (path ? READS_TEXT (path) : 0,
        final_place (realpath (path, landing), buffer)),
       STORED)

CHECK (int, setenv, (const char *name, const char *value, int replaces),
       (name, value, replaces),
       if (name) (READS_TEXT (name), READS_TEXT (value)))
CHECK (int, system, (const char *command), (command),
       if (command) READS_TEXT (command))
CHECK (int, pipe, (int ends[2]), (ends), WRITES (ends, 2 * sizeof *ends))
CHECK (int, poll, (struct pollfd * files, nfds_t count, int patience),
       (files, count, patience),
       WRITES (files, total_size (count, sizeof *files)))
CHECK (pid_t, wait, (int *status), (status), if (status) SETS (status))
CHECK (pid_t, waitpid, (pid_t child, int *status, int flags),
       (child, status, flags), if (status) SETS (status))
CHECK (int, getentropy, (void *buffer, size_t size), (buffer, size),
       WRITES (buffer, size))
CHECK (ssize_t, getrandom, (void *buffer, size_t size, unsigned flags),
       (buffer, size, flags), WRITES (buffer, size))
