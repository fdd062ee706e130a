/* What the tests of the POSIX layer share.  */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"

#define SAME(found, expected) (strcmp (found, expected) == 0)

/* CALL gives FAILURE, and sets errno to ERROR.  */
#define CHECK_GIVES(failure, error, call)                                     \
  (errno = 0, CHECK ((call) == (failure) && errno == (error)))
#define CHECK_FAILS(error, call) CHECK_GIVES (-1, error, call)

static char *scratch;

static int
remove_entry (const char *path, const struct stat *status, int kind,
              struct FTW *place)
{
  return remove (path);
}

static void
remove_scratch (void)
{
  nftw (scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

/* Work in a new folder, which goes at exit.  */
__attribute__ ((unused)) static void
enter_scratch (void)
{
  char name[] = "posix-XXXXXX";
  CHECK (mkdtemp (name) && chdir (name) == 0);
  scratch = getcwd (NULL, 0);
  atexit (remove_scratch);
}

__attribute__ ((unused)) static int
holds (const char *path, const char *text)
{
  char buffer[100] = "";
  int file = open (path, O_RDONLY);
  return read (file, buffer, sizeof buffer - 1) >= 0 && close (file) == 0
         && SAME (buffer, text);
}
