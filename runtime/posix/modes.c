/* The modes and owners of files, and special files.  */

#include <fcntl.h>
#include <unistd.h>

#include "runtime/posix/location.h"

/* Under another engine, the mask is only remembered.  */
OFFERED mode_t
umask (mode_t mask)
{
  static mode_t current = S_IWGRP | S_IWOTH;
  if (has_host ())
    return ask (umask, mask);
  mode_t old = current;
  current = mask & ACCESSPERMS;
  return old;
}

static int
change_mode_at (int folder, const char *path, mode_t mode, int flags)
{
  if (flags & ~AT_SYMLINK_NOFOLLOW)
    return fail (EINVAL);
  LOCATE (at, folder, path, -1);
  return ask_about (change_mode, at.folder, at.path, !flags, mode);
}

static int
change_owner_at (int folder, const char *path, uid_t user, gid_t group,
                 int flags)
{
  if (flags & ~AT_SYMLINK_NOFOLLOW)
    return fail (EINVAL);
  LOCATE (at, folder, path, -1);
  return ask_about (change_owner, at.folder, at.path, !flags, user, group);
}

/* DEVICE is encoded as stat gives it, which is glibc's way.  */
static int
make_at (int folder, const char *path, mode_t mode, dev_t device)
{
  if (S_ISDIR (mode))
    return fail (EPERM);
  LOCATE (at, folder, path, -1);
  uint32_t major = (device >> 8 & 0xfff) | (device >> 32 & ~0xfff);
  uint32_t minor = (device & 0xff) | (device >> 12 & ~0xff);
  return ask_about (make, at.folder, at.path, exchange_mode (mode), major,
                    minor);
}

/* clang-format off */
#define PATH const char *path
#define OWNER uid_t user, gid_t group

ANSWERS (int, chmod, (PATH, mode_t mode),
         change_mode_at (AT_FDCWD, path, mode, 0))
ANSWERS (int, lchmod, (PATH, mode_t mode),
         change_mode_at (AT_FDCWD, path, mode, AT_SYMLINK_NOFOLLOW))
ANSWERS (int, fchmodat, (int folder, PATH, mode_t mode, int flags),
         change_mode_at (folder, path, mode, flags))
ANSWERS (int, fchmod, (int file, mode_t mode),
         ask_about (change_mode, file, NULL, true, mode))

ANSWERS (int, chown, (PATH, OWNER),
         change_owner_at (AT_FDCWD, path, user, group, 0))
ANSWERS (int, lchown, (PATH, OWNER),
         change_owner_at (AT_FDCWD, path, user, group, AT_SYMLINK_NOFOLLOW))
ANSWERS (int, fchownat, (int folder, PATH, OWNER, int flags),
         change_owner_at (folder, path, user, group, flags))
ANSWERS (int, fchown, (int file, OWNER),
         ask_about (change_owner, file, NULL, true, user, group))

ANSWERS (int, mkfifo, (PATH, mode_t mode),
         make_at (AT_FDCWD, path, S_IFIFO | (mode & ALLPERMS), 0))
ANSWERS (int, mkfifoat, (int folder, PATH, mode_t mode),
         make_at (folder, path, S_IFIFO | (mode & ALLPERMS), 0))
ANSWERS (int, mknod, (PATH, mode_t mode, dev_t device),
         make_at (AT_FDCWD, path, mode, device))
ANSWERS (int, mknodat, (int folder, PATH, mode_t mode, dev_t device),
         make_at (folder, path, mode, device))
/* clang-format on */

OFFERED void
sync (void)
{
  if (has_process ())
    ask (sync);
}
