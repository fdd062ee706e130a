/* realpath, the working directory and temporary files.  */

#include "posix.h"

#include <dirent.h>
#include <limits.h>

/* Whether PATH is REST below the scratch folder.  */
static int
is_below (const char *path, const char *rest)
{
  return path && strncmp (path, scratch, strlen (scratch)) == 0
         && SAME (path + strlen (scratch), rest);
}

static void
check_resolving (void)
{
  char buffer[PATH_MAX];
  CHECK (mkdir ("a", 0700) == 0 && mkdir ("a/b", 0700) == 0);
  CHECK (close (creat ("a/file", 0600)) == 0);
  CHECK (symlink ("a/b", "link") == 0 && symlink ("link/..", "up") == 0);
  CHECK (symlink ("loop", "loop") == 0 && symlink ("none", "dangling") == 0);

  CHECK (is_below (realpath (".", buffer), ""));
  CHECK (is_below (realpath ("a//./b/", NULL), "/a/b"));
  CHECK (is_below (realpath ("link/../file", buffer), "/a/file"));
  CHECK (is_below (realpath ("up/b", buffer), "/a/b"));
  CHECK (SAME (realpath ("/../..", buffer), "/"));
  CHECK_GIVES (NULL, ENOENT, realpath ("", buffer));
  CHECK_GIVES (NULL, ENOENT, realpath ("none/..", buffer));
  CHECK_GIVES (NULL, ENOENT, realpath ("dangling", buffer));
  CHECK_GIVES (NULL, ENOTDIR, realpath ("a/file/", buffer));
  CHECK_GIVES (NULL, ELOOP, realpath ("loop", buffer));
  CHECK_FAILS (ELOOP, open ("link", O_RDONLY | O_NOFOLLOW));
  CHECK (open ("a/file", O_RDONLY | O_NOFOLLOW) >= 0);
  CHECK_FAILS (EBADF, close (-1));

  CHECK (chdir ("link") == 0 && is_below (getcwd (buffer, PATH_MAX), "/a/b"));
  CHECK (chdir ("..") == 0 && is_below (getcwd (buffer, PATH_MAX), "/a"));
  CHECK_FAILS (ENOTDIR, chdir ("file"));
  CHECK_FAILS (ENOENT, chdir (""));
  CHECK_FAILS (ENOENT, open ("", O_RDONLY));
  CHECK_FAILS (ENOENT, mkdir ("", 0700));
  CHECK (chdir (scratch) == 0);
}

static void
check_temporaries (void)
{
  char first[] = "tXXXXXX", second[] = "tXXXXXX.c", wrong[] = "tXXXXX";
  int file = mkstemp (first);
  CHECK (write (file, "text", 4) == 4 && holds (first, "text"));
  CHECK (mkstemps (second, 2) >= 0 && SAME (second + 7, ".c"));
  CHECK (strncmp (first, second, 7) != 0 && access (second, F_OK) == 0);
  CHECK_FAILS (EINVAL, mkstemp (wrong));
  CHECK_FAILS (ENOENT, mkstemp ((char[]){ "none/XXXXXX" }));

  char name[L_tmpnam];
  CHECK (tmpnam (name) == name && !SAME (name, tmpnam (NULL)));
  CHECK_FAILS (ENOENT, access (name, F_OK));

  /* A temporary file has no name.  */
  CHECK (mkdir ("empty", 0700) == 0 && setenv ("TMPDIR", "empty", 1) == 0);
  CHECK (strncmp (tempnam (NULL, "prefix"), "empty/prefi", 11) == 0);
  FILE *stream = tmpfile ();
  CHECK (fputs ("kept", stream) >= 0 && rmdir ("empty") == 0);
  rewind (stream);
  CHECK (SAME (fgets (name, sizeof name, stream), "kept"));
}

int
main (void)
{
  enter_scratch ();
  check_resolving ();
  check_temporaries ();

  /* Each type of file has a number of its own.  */
  struct stat status;
  CHECK (lstat ("link", &status) == 0);
  switch (status.st_mode & S_IFMT)
    {
    case S_IFLNK:
      return 0;
    case S_IFIFO:
    case S_IFSOCK:
    default:
      return 1;
    }
}
