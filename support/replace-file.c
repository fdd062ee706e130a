/* Writing a file all at once.  */

#include "support/replace-file.h"

#include <errno.h>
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

static bool
replace (const char *path, writer *put, struct wo_reader contents, int mode)
{
  if (wo_is_special_file (path))
    return write_and_close (fopen (path, "wb"), put, contents);

  /* Signals wait until the temporary file is renamed or removed.  */
  sigset_t all, previous;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, &previous);

  mode_t mask = umask (0);
  umask (mask);
  /* Not named after PATH, whose last part may be as long as can be.  */
  char *temporary = xasprintf ("%.*s.wasmopt-XXXXXX",
                               (int) (lbasename (path) - path), path);
  int descriptor = mkstemp (temporary);
  bool replaced = descriptor >= 0 && fchmod (descriptor, mode & ~mask) == 0
                  && write_and_close (fdopen (descriptor, "wb"), put, contents)
                  && rename (temporary, path) == 0;
  int reason = errno;
  if (descriptor >= 0 && !replaced)
    unlink (temporary);
  free (temporary);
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
