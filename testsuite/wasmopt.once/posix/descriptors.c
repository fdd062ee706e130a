/* Duplicates share a file, its offset and its flags.  */

#include "posix.h"

#include <sys/select.h>

static void
check_sharing (void)
{
  int file = open ("a", O_RDWR | O_CREAT, 0600), copy = dup (file);
  CHECK (file > 2 && copy == file + 1);
  CHECK (write (file, "ab", 2) == 2 && write (copy, "cd", 2) == 2);
  CHECK (lseek (file, 0, SEEK_CUR) == 4);
  CHECK (close (file) == 0 && write (copy, "e", 1) == 1 && holds ("a", "abcde"));
  CHECK_FAILS (EBADF, write (file, "x", 1));
  CHECK_FAILS (EBADF, close (file));
  CHECK (dup (copy) == file);

  CHECK (fcntl (copy, F_DUPFD, 100) == 100 && fcntl (100, F_GETFD) == 0);
  CHECK (fcntl (copy, F_DUPFD_CLOEXEC, 100) == 101);
  CHECK (fcntl (101, F_GETFD) == FD_CLOEXEC);
  CHECK (fcntl (101, F_SETFD, 0) == 0 && fcntl (101, F_GETFD) == 0);
  CHECK ((fcntl (101, F_GETFL) & O_ACCMODE) == O_RDWR);
  CHECK (dup2 (copy, copy) == copy);
  CHECK_FAILS (EINVAL, dup3 (copy, copy, 0));
  CHECK_FAILS (EBADF, dup (-1));
  CHECK_FAILS (EBADF, dup2 (99, copy));
  CHECK_FAILS (EBADF, dup2 (copy, getdtablesize ()));
  CHECK_FAILS (EINVAL, fcntl (copy, F_DUPFD, -1));
}

static void
check_redirection (void)
{
  int saved = dup (STDOUT_FILENO), file = creat ("out", 0600);
  CHECK (dup2 (file, STDOUT_FILENO) == STDOUT_FILENO && close (file) == 0);
  fputs ("hidden", stdout);
  fflush (stdout);
  CHECK (dup2 (saved, STDOUT_FILENO) == STDOUT_FILENO && holds ("out", "hidden"));
  puts ("restored");

  /* The oldest way to redirect, and the standard one.  */
  CHECK (close (STDIN_FILENO) == 0 && open ("out", O_RDONLY) == STDIN_FILENO);
  CHECK (getchar () == 'h');
  CHECK (freopen ("a", "r", stdin) && fileno (stdin) == STDIN_FILENO);
  CHECK (lseek (STDIN_FILENO, 0, SEEK_END) == 5);
}

static void
check_folders (void)
{
  int here = open (".", O_RDONLY);
  CHECK (mkdir ("inner", 0700) == 0);
  int inner = dup (openat (here, "inner", O_RDONLY));
  CHECK (fchdir (inner) == 0 && holds ("../a", "abcde"));
  CHECK (fchdir (here) == 0 && SAME (getcwd (NULL, 0), scratch));
  CHECK_FAILS (ENOTDIR, fchdir (open ("a", O_RDONLY)));
  CHECK_FAILS (EBADF, fchdir (99));
}

static void
check_sets (void)
{
  fd_set set;
  FD_ZERO (&set);
  for (int file = 0; file < 6; file++)
    FD_SET (file / 2, &set);
  FD_CLR (0, &set);
  FD_CLR (9, &set);
  CHECK (!FD_ISSET (0, &set) && FD_ISSET (1, &set) && FD_ISSET (2, &set));
  CHECK (sysconf (_SC_OPEN_MAX) == getdtablesize ());
}

/* Paths work after a program closes or reuses every number.  */
static void
check_daemon_habits (void)
{
  for (int file = 3; file < 200; file++)
    close (file);
  CHECK (dup2 (STDERR_FILENO, 3) == 3 && holds ("a", "abcde"));

  /* More than the engine's own limit would allow, if closing leaked.  */
  for (int round = 0; round < 3000; round++)
    {
      int file = open ("a", O_RDONLY);
      CHECK (file >= 0 && dup2 (file, 50) == 50 && close (file) == 0);
    }
}

int
main (void)
{
  enter_scratch ();
  check_sharing ();
  check_redirection ();
  check_folders ();
  check_sets ();
  check_daemon_habits ();
}
