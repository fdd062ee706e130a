/* Writing a file all at once.  */

#include "support/replace-file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "support/sparse.h"

bool
wo_is_special_file (const char *path)
{
  struct stat status;
  return lstat (path, &status) == 0 && !S_ISREG (status.st_mode);
}

typedef bool writer (FILE *file, struct wo_reader contents);

static bool
write_plainly (FILE *file, struct wo_reader contents)
{
  size_t size = wo_remaining (&contents);
  return fwrite (contents.next, 1, size, file) == size;
}

static bool
write_and_close (FILE *file, writer *put, struct wo_reader contents)
{
  if (!file)
    return false;
  bool written = put (file, contents);
  return fclose (file) == 0 && written;
}

/* NAME in the folder of PATH.  A temporary file is not named after PATH, whose
   last part may be as long as can be.  */

static char *
beside (const char *path, const char *name)
{
  return xasprintf ("%.*s%s", (int) (lbasename (path) - path), path, name);
}

/* Give the nameless file DESCRIPTOR the name PATH.  A link cannot replace a
   file, so that takes a second name for a moment.  */

static bool
give_name (int descriptor, const char *path)
{
  char source[32], name[32];
  struct stat status;
  snprintf (source, sizeof source, "/proc/self/fd/%d", descriptor);
  if (linkat (AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0)
    return true;
  if (errno != EEXIST || fstat (descriptor, &status) != 0)
    return false;
  snprintf (name, sizeof name, ".wasmopt-%jx", (uintmax_t) status.st_ino);
  char *temporary = beside (path, name);
  bool is_linked
      = linkat (AT_FDCWD, source, AT_FDCWD, temporary, AT_SYMLINK_FOLLOW) == 0;
  bool is_named = is_linked && rename (temporary, path) == 0;
  if (is_linked && !is_named)
    unlink (temporary);
  free (temporary);
  return is_named;
}

/* Not even SIGKILL can leave a file that has no name until it is whole.  */

static bool
replace_by_nameless (const char *path, writer *put, struct wo_reader contents,
                     int mode)
{
  char *folder = beside (path, ".");
  int descriptor = open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  free (folder);
  if (descriptor < 0)
    return false;
  bool replaced
      = write_and_close (fdopen (dup (descriptor), "wb"), put, contents)
        && give_name (descriptor, path);
  close (descriptor);
  return replaced;
}

/* For the file systems that have no such files.  */

static bool
replace_by_named (const char *path, writer *put, struct wo_reader contents,
                  int mode)
{
  mode_t mask = umask (0);
  umask (mask);
  char *temporary = beside (path, ".wasmopt-XXXXXX");
  int descriptor = mkstemp (temporary);
  bool replaced = descriptor >= 0 && fchmod (descriptor, mode & ~mask) == 0
                  && write_and_close (fdopen (descriptor, "wb"), put, contents)
                  && rename (temporary, path) == 0;
  int reason = errno;
  if (descriptor >= 0 && !replaced)
    unlink (temporary);
  free (temporary);
  errno = reason;
  return replaced;
}

static bool
replace (const char *path, writer *put, struct wo_reader contents, int mode)
{
  if (wo_is_special_file (path))
    return write_and_close (fopen (path, "wb"), put, contents);

  /* Signals wait until any temporary file is renamed or removed.  */
  sigset_t all, previous;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, &previous);
  bool replaced = replace_by_nameless (path, put, contents, mode)
                  || replace_by_named (path, put, contents, mode);
  int reason = errno;
  sigprocmask (SIG_SETMASK, &previous, NULL);
  errno = reason;
  return replaced;
}

bool
wo_replace_file (const char *path, const void *data, size_t size, int mode)
{
  const unsigned char *start = data;
  return replace (path, write_plainly,
                  (struct wo_reader){ start, start + size, false }, mode);
}

bool
wo_replace_with_packed (const char *path, struct wo_reader packed, int mode)
{
  return replace (path, wo_unpack_file, packed, mode);
}
