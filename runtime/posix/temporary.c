/* Temporary files and their names.  */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/posix/layer.h"

#define BLANKS "XXXXXX"
#define BLANK_COUNT (sizeof BLANKS - 1)
#define ATTEMPTS 100

/* Each of these fails with EEXIST if PATH is taken.  */

static int
claim_file (const char *path, int flags)
{
  return open (path, (flags & ~O_ACCMODE) | O_RDWR | O_CREAT | O_EXCL, 0600);
}

static int
claim_folder (const char *path, int)
{
  return mkdir (path, 0700);
}

static int
claim_name (const char *path, int)
{
  struct stat status;
  if (lstat (path, &status) == 0)
    return fail (EEXIST);
  return errno == ENOENT ? 0 : -1;
}

/* Fill the blanks before the last SUFFIX_LENGTH bytes of PATH at random, until
   CLAIM takes the name; and return its result.  */
static int
fill_blanks (char *path, int suffix_length, int (*claim) (const char *, int),
             int flags)
{
  static const char letters[]
      = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  size_t length = strlen (path);
  if (suffix_length < 0 || length < BLANK_COUNT + suffix_length)
    return fail (EINVAL);
  char *blanks = path + length - suffix_length - BLANK_COUNT;
  if (memcmp (blanks, BLANKS, BLANK_COUNT) != 0)
    return fail (EINVAL);

  int saved_errno = errno;
  for (int attempt = 0; attempt < ATTEMPTS; attempt++)
    {
      uint64_t bits;
      if (getentropy (&bits, sizeof bits) != 0)
        break;
      for (size_t i = 0; i < BLANK_COUNT; i++, bits /= sizeof letters - 1)
        blanks[i] = letters[bits % (sizeof letters - 1)];
      int result = claim (path, flags);
      if (result >= 0)
        {
          errno = saved_errno;
          return result;
        }
      if (errno != EEXIST)
        break;
    }
  memcpy (blanks, BLANKS, BLANK_COUNT);
  return -1;
}

OFFERED int
mkstemp (char *path)
{
  return fill_blanks (path, 0, claim_file, 0);
}

OFFERED int
mkostemp (char *path, int flags)
{
  return fill_blanks (path, 0, claim_file, flags);
}

OFFERED int
mkstemps (char *path, int suffix_length)
{
  return fill_blanks (path, suffix_length, claim_file, 0);
}

OFFERED int
mkostemps (char *path, int suffix_length, int flags)
{
  return fill_blanks (path, suffix_length, claim_file, flags);
}

OFFERED char *
mkdtemp (char *path)
{
  return fill_blanks (path, 0, claim_folder, 0) < 0 ? NULL : path;
}

OFFERED char *
mktemp (char *path)
{
  if (fill_blanks (path, 0, claim_name, 0) < 0)
    *path = '\0';
  return path;
}

OFFERED char *
tmpnam (char *buffer)
{
  static char own[L_tmpnam];
  char *path = strcpy (buffer ?: own, P_tmpdir "/file" BLANKS);
  return fill_blanks (path, 0, claim_name, 0) < 0 ? NULL : path;
}

static bool
is_folder (const char *path)
{
  struct stat status;
  return path && stat (path, &status) == 0 && S_ISDIR (status.st_mode);
}

/* A new pattern in $TMPDIR, FOLDER or /tmp, whichever first exists.  */
static char *
make_pattern (const char *folder, const char *prefix)
{
  if (is_folder (getenv ("TMPDIR")))
    folder = getenv ("TMPDIR");
  else if (!is_folder (folder))
    folder = P_tmpdir;
  size_t prefix_length = strnlen (prefix, 5);
  char *path = malloc (strlen (folder) + prefix_length + sizeof "/" BLANKS);
  if (path)
    strcpy (
        mempcpy (stpcpy (stpcpy (path, folder), "/"), prefix, prefix_length),
        BLANKS);
  return path;
}

OFFERED char *
tempnam (const char *folder, const char *prefix)
{
  char *path = make_pattern (folder, prefix ?: "file");
  if (path && fill_blanks (path, 0, claim_name, 0) == 0)
    return path;
  free (path);
  return NULL;
}

OFFERED FILE *
tmpfile (void)
{
  char *path = make_pattern (NULL, "file");
  int file = path ? fill_blanks (path, 0, claim_file, 0) : -1;
  FILE *stream = NULL;
  if (file >= 0)
    {
      unlink (path);
      if (!(stream = fdopen (file, "w+")))
        close (file);
    }
  free (path);
  return stream;
}
