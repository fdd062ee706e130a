/* Modes, owners and the whole of a file's status, as they are natively.  */

#include "posix.h"

#include <sys/statvfs.h>

static struct stat status;

static int
mode_of (const char *path)
{
  CHECK (lstat (path, &status) == 0);
  return status.st_mode & ALLPERMS;
}

static void
check_creation (void)
{
  umask (022);
  CHECK (close (open ("secret", O_WRONLY | O_CREAT, 0600)) == 0 && mode_of ("secret") == 0600);
  CHECK (close (creat ("program", 0777)) == 0 && mode_of ("program") == 0755);
  CHECK (mkdir ("keys", 0700) == 0 && mode_of ("keys") == 0700);
  int keys = open ("keys", O_RDONLY);
  CHECK (close (openat (keys, "a", O_WRONLY | O_CREAT, 0440)) == 0 && mode_of ("keys/a") == 0440);
  CHECK (mkdirat (keys, "b", 0750) == 0 && mode_of ("keys/b") == 0750);
  char file[] = "tXXXXXX", folder[] = "tXXXXXX";
  CHECK (mkstemp (file) >= 0 && mode_of (file) == 0600);
  CHECK (mkdtemp (folder) && mode_of (folder) == 0700);
  CHECK (umask (027) == 022 && fclose (fopen ("plain", "w")) == 0 && mode_of ("plain") == 0640);
  CHECK (mkfifo ("fifo", 0666) == 0 && mode_of ("fifo") == 0640 && S_ISFIFO (status.st_mode));
  CHECK_FAILS (EEXIST, mkfifo ("fifo", 0600));
  CHECK_FAILS (EEXIST, mkdir (".", 0700));
}

static void
check_changes (void)
{
  CHECK (symlink ("secret", "link") == 0 && chmod ("link", 0604) == 0);
  CHECK (mode_of ("secret") == 0604);
  CHECK_FAILS (ENOTSUP, fchmodat (AT_FDCWD, "link", 0600, AT_SYMLINK_NOFOLLOW));
  int file = open ("secret", O_RDONLY);
  CHECK (fchmod (file, 0640) == 0 && mode_of ("secret") == 0640);
  CHECK_FAILS (EBADF, fchmod (99, 0600));
  CHECK_FAILS (ENOENT, chmod ("none", 0600));
  CHECK_FAILS (ENOENT, chmod ("", 0600));

  CHECK (access ("secret", R_OK | W_OK) == 0 && access ("program", X_OK) == 0);
  CHECK_FAILS (EACCES, access ("secret", X_OK));
  CHECK (status.st_uid == geteuid () && chown ("secret", geteuid (), getegid ()) == 0);
  if (geteuid () == 0)
    {
      CHECK (lchown ("link", 12, 34) == 0 && fchown (file, 56, -1) == 0);
      CHECK (mode_of ("link") && status.st_uid == 12 && status.st_gid == 34);
      CHECK (mode_of ("secret") && status.st_uid == 56 && status.st_gid == getegid ());
    }
  else
    CHECK_FAILS (EPERM, fchown (file, 0, -1));
}

static void
check_status (void)
{
  int file = open ("plain", O_WRONLY);
  CHECK (pwrite (file, "x", 1, 1LL << 33) == 1 && fstat (file, &status) == 0);
  CHECK (status.st_size == (1LL << 33) + 1 && status.st_blocks < 1 << 16);
  CHECK (status.st_blksize >= 512 && status.st_nlink == 1);
  CHECK (stat ("/dev/null", &status) == 0 && S_ISCHR (status.st_mode));
  CHECK (status.st_rdev == (1 << 8 | 3));

  struct timespec long_ago[] = { { -1000, 5 }, { -2000, 0 } };
  CHECK (futimens (file, long_ago) == 0 && mode_of ("plain"));
  CHECK (status.st_atim.tv_sec == -1000 && status.st_mtime == -2000);

  struct statvfs system;
  CHECK (statvfs (".", &system) == 0 && system.f_bsize >= 512 && system.f_namemax >= 255);
}

/* The working directory is a directory, and not its path.  */
static void
check_moved_directory (void)
{
  CHECK (chdir ("keys/b") == 0 && rename ("../../keys", "../../locks") == 0);
  CHECK (SAME (getcwd (NULL, 0) + strlen (scratch), "/locks/b") && mode_of ("../a") == 0440);
  CHECK_FAILS (EINVAL, rmdir ("."));
  CHECK (rmdir ("../b") == 0);
  CHECK_GIVES (NULL, ENOENT, getcwd (NULL, 0));
  CHECK (chdir (scratch) == 0);
}

int
main (void)
{
  enter_scratch ();
  check_creation ();
  check_changes ();
  check_status ();
  check_moved_directory ();
}
