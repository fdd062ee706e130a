/* The functions that take paths.  libc's drop the mode of a new file, and
   share buffers.  It has them in two members, of which we must replace every
   function, so that neither is linked.  */

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>
#include <wasi/libc-nocwd.h>
#include <wasi/libc.h>

#include "runtime/posix/location.h"

_Static_assert(O_CREAT == WO_OPEN_CREATE && O_DIRECTORY == WO_OPEN_DIRECTORY
                   && O_EXCL == WO_OPEN_EXCLUSIVE
                   && O_TRUNC == WO_OPEN_TRUNCATE
                   && O_NOFOLLOW == WO_OPEN_NO_FOLLOW
                   && O_RDONLY == WO_OPEN_READ && O_WRONLY == WO_OPEN_WRITE
                   && O_CLOEXEC == WO_OPEN_CLOSE_ON_EXEC,
               "as the host takes them");

static int
open_at (int folder, const char *path, int flags, mode_t mode)
{
  LOCATE (at, folder, path, -1);
  if (!has_host ())
    return __wasilibc_nocwd_openat_nomode (at.folder, at.path,
                                           flags & ~O_CLOEXEC);
  return flags & O_ACCMODE ? ask (open, at.folder, at.path, flags, mode)
                           : fail (EINVAL);
}

static int
make_folder_at (int folder, const char *path, mode_t mode)
{
  LOCATE (at, folder, path, -1);
  return has_host ()
             ? ask (make, at.folder, at.path, S_IFDIR | (mode & ALLPERMS))
             : __wasilibc_nocwd_mkdirat_nomode (at.folder, at.path);
}

static int
link_at (int old_folder, const char *old_path, int new_folder,
         const char *new_path, int flags)
{
  if (flags & ~AT_SYMLINK_FOLLOW)
    return fail (EINVAL);
  LOCATE (from, old_folder, old_path, -1);
  LOCATE (to, new_folder, new_path, -1);
  return __wasilibc_nocwd_linkat (from.folder, from.path, to.folder, to.path,
                                  flags);
}

static int
rename_at (int old_folder, const char *old_path, int new_folder,
           const char *new_path)
{
  LOCATE (from, old_folder, old_path, -1);
  LOCATE (to, new_folder, new_path, -1);
  return __wasilibc_nocwd_renameat (from.folder, from.path, to.folder,
                                    to.path);
}

static int
symlink_at (const char *target, int folder, const char *path)
{
  LOCATE (at, folder, path, -1);
  return __wasilibc_nocwd_symlinkat (target, at.folder, at.path);
}

static ssize_t
read_link_at (int folder, const char *path, char *buffer, size_t size)
{
  LOCATE (at, folder, path, -1);
  return __wasilibc_nocwd_readlinkat (at.folder, at.path, buffer, size);
}

static int
unlink_at (int folder, const char *path)
{
  LOCATE (at, folder, path, -1);
  return __wasilibc_nocwd___wasilibc_unlinkat (at.folder, at.path);
}

static int
remove_folder_at (int folder, const char *path)
{
  LOCATE (at, folder, path, -1);
  return __wasilibc_nocwd___wasilibc_rmdirat (at.folder, at.path);
}

static int
set_times_at (int folder, const char *path, const struct timespec *times,
              int flags)
{
  LOCATE (at, folder, path, -1);
  return __wasilibc_nocwd_utimensat (at.folder, at.path, times, flags);
}

static DIR *
open_folder_at (int parent, const char *path)
{
  int file = open_at (parent, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  DIR *folder = file < 0 ? NULL : fdopendir (file);
  if (file >= 0 && !folder)
    {
      int error = errno;
      close (file);
      errno = error;
    }
  return folder;
}

typedef int (*entry_filter) (const struct dirent *);
typedef int (*entry_order) (const struct dirent **, const struct dirent **);

static int
scan_at (int folder, const char *path, struct dirent ***entries,
         entry_filter filter, entry_order order)
{
  LOCATE (at, folder, path, -1);
  return __wasilibc_nocwd_scandirat (at.folder, at.path, entries, filter,
                                     order);
}

static mode_t
mode_among (int flags, va_list arguments)
{
  return flags & O_CREAT ? va_arg (arguments, mode_t) : 0;
}

OFFERED int
open (const char *path, int flags, ...)
{
  va_list arguments;
  va_start (arguments, flags);
  int file = open_at (AT_FDCWD, path, flags, mode_among (flags, arguments));
  va_end (arguments);
  return file;
}

OFFERED int
openat (int folder, const char *path, int flags, ...)
{
  va_list arguments;
  va_start (arguments, flags);
  int file = open_at (folder, path, flags, mode_among (flags, arguments));
  va_end (arguments);
  return file;
}

/* Engines differ on what unlinking a folder gives.  */
OFFERED int
remove (const char *path)
{
  if (unlink_at (AT_FDCWD, path) == 0)
    return 0;
  int error = errno;
  if (error == ENOENT)
    return -1;
  if (remove_folder_at (AT_FDCWD, path) == 0)
    return 0;
  return fail (errno == ENOTDIR ? error : errno);
}

OFFERED int
utime (const char *path, const struct utimbuf *times)
{
  return set_times_at (AT_FDCWD, path,
                       times ? (struct timespec[]){ { times->actime, 0 },
                                                    { times->modtime, 0 } }
                             : NULL,
                       0);
}

OFFERED int
utimes (const char *path, const struct timeval times[2])
{
  struct timespec converted[2];
  return set_times_at (AT_FDCWD, path, convert_times (times, converted), 0);
}

/* clang-format off */
#define HERE AT_FDCWD
#define PATH const char *path
#define BOTH const char *old, const char *new

ANSWERS (int, __wasilibc_open_nomode, (PATH, int flags),
         open_at (HERE, path, flags, DEFFILEMODE))
ANSWERS (int, __wasilibc_openat_nomode, (int folder, PATH, int flags),
         open_at (folder, path, flags, DEFFILEMODE))
ANSWERS (int, mkdir, (PATH, mode_t mode), make_folder_at (HERE, path, mode))
ANSWERS (int, mkdirat, (int folder, PATH, mode_t mode),
         make_folder_at (folder, path, mode))

ANSWERS (int, stat, (PATH, struct stat *status),
         __wasmopt_status_at (HERE, path, status, 0))
ANSWERS (int, lstat, (PATH, struct stat *status),
         __wasmopt_status_at (HERE, path, status, AT_SYMLINK_NOFOLLOW))
ANSWERS (int, __wasilibc_stat, (PATH, struct stat *status, int flags),
         __wasmopt_status_at (HERE, path, status, flags))
ANSWERS (int, fstatat, (int folder, PATH, struct stat *status, int flags),
         __wasmopt_status_at (folder, path, status, flags))

ANSWERS (int, access, (PATH, int wanted),
         __wasmopt_access_at (HERE, path, wanted, 0))
ANSWERS (int, __wasilibc_access, (PATH, int wanted, int flags),
         __wasmopt_access_at (HERE, path, wanted, flags))
ANSWERS (int, faccessat, (int folder, PATH, int wanted, int flags),
         __wasmopt_access_at (folder, path, wanted, flags))

ANSWERS (int, link, (BOTH), link_at (HERE, old, HERE, new, 0))
ANSWERS (int, __wasilibc_link, (BOTH, int flags),
         link_at (HERE, old, HERE, new, flags))
ANSWERS (int, __wasilibc_link_oldat, (int from, BOTH, int flags),
         link_at (from, old, HERE, new, flags))
ANSWERS (int, __wasilibc_link_newat,
         (const char *old, int to, const char *new, int flags),
         link_at (HERE, old, to, new, flags))
ANSWERS (int, linkat,
         (int from, const char *old, int to, const char *new, int flags),
         link_at (from, old, to, new, flags))

ANSWERS (int, rename, (BOTH), rename_at (HERE, old, HERE, new))
ANSWERS (int, __wasilibc_rename_oldat, (int from, BOTH),
         rename_at (from, old, HERE, new))
ANSWERS (int, __wasilibc_rename_newat, (const char *old, int to, const char *new),
         rename_at (HERE, old, to, new))
ANSWERS (int, renameat, (int from, const char *old, int to, const char *new),
         rename_at (from, old, to, new))

ANSWERS (int, symlink, (const char *target, PATH),
         symlink_at (target, HERE, path))
ANSWERS (int, symlinkat, (const char *target, int folder, PATH),
         symlink_at (target, folder, path))
ANSWERS (ssize_t, readlink, (PATH, char *buffer, size_t size),
         read_link_at (HERE, path, buffer, size))
ANSWERS (ssize_t, readlinkat, (int folder, PATH, char *buffer, size_t size),
         read_link_at (folder, path, buffer, size))

ANSWERS (int, unlink, (PATH), unlink_at (HERE, path))
ANSWERS (int, __wasilibc_unlinkat, (int folder, PATH), unlink_at (folder, path))
ANSWERS (int, rmdir, (PATH), remove_folder_at (HERE, path))
ANSWERS (int, __wasilibc_rmdirat, (int folder, PATH),
         remove_folder_at (folder, path))

ANSWERS (int, __wasilibc_utimens,
         (PATH, const struct timespec times[2], int flags),
         set_times_at (HERE, path, times, flags))
ANSWERS (int, utimensat,
         (int folder, PATH, const struct timespec times[2], int flags),
         set_times_at (folder, path, times, flags))

/* Our <dirent.h> leaves this name to programs.  */
DIR *opendirat (int folder, PATH);

ANSWERS (DIR *, opendir, (PATH), open_folder_at (HERE, path))
ANSWERS (DIR *, opendirat, (int folder, PATH), open_folder_at (folder, path))
ANSWERS (int, scandir,
         (PATH, struct dirent ***entries, entry_filter filter, entry_order order),
         scan_at (HERE, path, entries, filter, order))
ANSWERS (int, scandirat,
         (int folder, PATH, struct dirent ***entries, entry_filter filter,
          entry_order order),
         scan_at (folder, path, entries, filter, order))
/* clang-format on */
