/* Each way to set a file's times, to a value, to now, or only one of them.  */

#include "posix.h"

#include <sys/time.h>
#include <time.h>
#include <utime.h>

#define NOW (-1)

static int file;

static int
is_time (time_t found, time_t expected)
{
  return expected == NOW ? llabs (found - time (NULL)) < 120
                         : found == expected;
}

/* Whether the file has those times.  It then gets 1000 and 2000 again.  */
static int
became (time_t accessed, time_t modified)
{
  struct stat status;
  CHECK (fstat (file, &status) == 0);
  CHECK (futimens (file, (struct timespec[]){ { 1000 }, { 2000 } }) == 0);
  return is_time (status.st_atime, accessed)
         && is_time (status.st_mtime, modified);
}

int
main (void)
{
  enter_scratch ();
  file = creat ("file", 0600);
  CHECK (became (NOW, NOW) && became (1000, 2000));
  CHECK (utime ("file", NULL) == 0 && became (NOW, NOW));
  CHECK (utimes ("file", NULL) == 0 && became (NOW, NOW));
  CHECK (lutimes ("file", NULL) == 0 && became (NOW, NOW));
  CHECK (futimes (file, NULL) == 0 && became (NOW, NOW));
  CHECK (futimens (file, NULL) == 0 && became (NOW, NOW));
  CHECK (utime ("file", &(struct utimbuf){ 3, 4 }) == 0 && became (3, 4));

  /* The seconds do not count beside UTIME_NOW and UTIME_OMIT.  */
  const struct timespec ways[]
      = { { 5000000000, 0 }, { -7, UTIME_NOW }, { -7, UTIME_OMIT } };
  const time_t accessed[] = { 5000000000, NOW, 1000 };
  const time_t modified[] = { 5000000000, NOW, 2000 };
  for (int i = 0; i < 9; i++)
    {
      struct timespec times[] = { ways[i / 3], ways[i % 3] };
      CHECK (futimens (file, times) == 0);
      CHECK_CASE (became (accessed[i / 3], modified[i % 3]), "%d", i);
      CHECK (utimensat (AT_FDCWD, "file", times, 0) == 0);
      CHECK_CASE (became (accessed[i / 3], modified[i % 3]), "%d", i);
    }

#ifndef OTHER_ENGINE
  CHECK (utime ("file", &(struct utimbuf){ -3, -4 }) == 0 && became (-3, -4));
  CHECK (utimensat (AT_FDCWD, "none", (struct timespec[]){ ways[2], ways[2] }, 0)
         == 0);
#endif

  struct timespec wrong[] = { { 1, 0 }, { 1, 1000000000 } };
  CHECK_FAILS (EINVAL, futimens (file, wrong));
  CHECK_FAILS (EINVAL, utimensat (AT_FDCWD, "file", wrong, 0));
  CHECK_FAILS (EINVAL, utimensat (AT_FDCWD, "file", NULL, 1 << 20));
  CHECK_FAILS (EINVAL, futimes (file, (struct timeval[2]){ { 1, 1 << 29 } }));
  CHECK_FAILS (ENOENT, utime ("none", NULL));
  CHECK_FAILS (EBADF, futimens (99, NULL));
  CHECK (became (1000, 2000));
}
