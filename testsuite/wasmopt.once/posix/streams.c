/* Where streams start, and that one which appends never overwrites.  */

#include "posix.h"

static void
reset (void)
{
  FILE *stream = fopen ("file", "w");
  CHECK (fputs ("12345", stream) >= 0 && fclose (stream) == 0);
}

static void
check_opening (void)
{
  reset ();
  FILE *stream = fopen ("file", "ab");
  CHECK (ftell (stream) == 5 && lseek (fileno (stream), 0, SEEK_CUR) == 5);
  CHECK (fputs ("67", stream) >= 0 && ftell (stream) == 7);
  rewind (stream);
  CHECK (fputs ("8", stream) >= 0 && fflush (stream) == 0);
  CHECK (ftell (stream) == 8 && holds ("file", "12345678"));

  CHECK (freopen ("file", "a+", stream) == stream && ftell (stream) == 0);
  CHECK (getc (stream) == '1' && fseek (stream, 0, SEEK_CUR) == 0);
  CHECK (fputs ("9", stream) >= 0 && ftell (stream) == 9);
  CHECK (freopen ("file", "a", stream) == stream && ftell (stream) == 9);
  CHECK (fclose (stream) == 0 && holds ("file", "123456789"));

  CHECK_GIVES (NULL, EEXIST, fopen ("file", "wx"));
  CHECK_GIVES (NULL, EINVAL, fopen ("new", ""));
  CHECK_GIVES (NULL, EINVAL, fopen ("new", "+"));
  CHECK_FAILS (ENOENT, access ("new", F_OK));
}

static void
check_adopting (int flags, const char *mode, long start)
{
  reset ();
  FILE *stream = fdopen (open ("file", flags), mode);
  CHECK_CASE (ftell (stream) == start, "%s", mode);

  /* Another writer moves the end, and so does not lose what it wrote.  */
  int other = open ("file", O_WRONLY | O_APPEND);
  CHECK (write (other, "6", 1) == 1 && close (other) == 0);
  CHECK (fputs ("7", stream) >= 0 && fclose (stream) == 0);
  CHECK_CASE (holds ("file", "1234567"), "%s", mode);
}

int
main (void)
{
  enter_scratch ();
  check_opening ();
  check_adopting (O_WRONLY, "a", 5);
#ifndef OTHER_ENGINE
  check_adopting (O_WRONLY | O_APPEND, "a", 0);
#endif
  check_adopting (O_RDWR, "a", 5);
  check_adopting (O_RDWR, "a+", 0);
  check_adopting (O_RDWR | O_APPEND, "a+", 0);

  int reading = open ("file", O_RDONLY), writing = open ("file", O_WRONLY);
  CHECK_GIVES (NULL, EINVAL, fdopen (reading, "a"));
  CHECK_GIVES (NULL, EINVAL, fdopen (reading, "r+"));
  CHECK_GIVES (NULL, EINVAL, fdopen (writing, "r"));
  CHECK (fclose (fdopen (writing, "w")) == 0 && holds ("file", "1234567"));
  CHECK_GIVES (NULL, EBADF, fdopen (writing, "w"));
}
