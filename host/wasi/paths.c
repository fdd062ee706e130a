/* WASI's calls on paths, which must stay beneath their directory.

   The kernel resolves every path, through openat2 with RESOLVE_BENEATH.  It
   refuses `..' and symbolic links that lead out, also while another process
   renames things.  A call with no such flag gets an open parent directory and
   a single name, which it does not follow.  */

#include "host/wasi/wasi.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define FOLLOW_LAST_LINK 1

enum
{
  OPEN_CREATE = 1 << 0,
  OPEN_DIRECTORY = 1 << 1,
  OPEN_EXCLUSIVE = 1 << 2,
  OPEN_TRUNCATE = 1 << 3,
  ALL_OPEN_FLAGS = (1 << 4) - 1
};

struct path
{
  struct wo_descriptor *directory;
  char text[PATH_MAX];

  /* What has been opened for it, or -1; and the name to use in that.  */
  int opened;
  const char *name;
};

static void
close_path (struct path *path)
{
  if (path->opened >= 0)
    close (path->opened);
}

/* Declare a path that is closed on every return.  */
#define PATH(variable)                                                        \
  __attribute__ ((cleanup (close_path))) struct path variable;                \
  variable.opened = -1

static uint32_t
copy_text (struct wasmopt_wasi *wasi, uint32_t address, uint32_t length,
           char text[PATH_MAX])
{
  const char *bytes = GUEST_ARRAY (char, address, length);
  if (!bytes)
    return WASI_EFAULT;
  if (length >= PATH_MAX)
    return WASI_ENAMETOOLONG;
  *(char *) mempcpy (text, bytes, length) = '\0';
  return strlen (text) == length ? WASI_SUCCESS : WASI_EINVAL;
}

static uint32_t
read_path (struct wasmopt_wasi *wasi, uint32_t directory, uint64_t rights,
           uint32_t address, uint32_t length, struct path *path)
{
  TRY (wo_wasi_find (wasi, directory, rights, &path->directory));
  return copy_text (wasi, address, length, path->text);
}

static bool
is_confined (const struct path *path)
{
  return !(path->directory->grant & WO_GRANT_UNCONFINED);
}

/* Open TEXT, which is PATH or a part of it.  */
static uint32_t
open_text (struct path *path, const char *text, int flags)
{
  struct open_how how = { .flags = flags | O_CLOEXEC,
                          .mode = flags & O_CREAT ? DEFFILEMODE : 0,
                          .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS };

  /* EAGAIN says that a rename elsewhere left the kernel unsure of a `..',
     unless the guest asked not to block.  */
  do
    path->opened = is_confined (path)
                       ? syscall (SYS_openat2, path->directory->host, text,
                                  &how, sizeof how)
                       : openat (path->directory->host, text, how.flags,
                                 (mode_t) how.mode);
  while (path->opened < 0
         && (errno == EINTR || (errno == EAGAIN && !(flags & O_NONBLOCK))));
  return path->opened < 0 && errno == EXDEV ? WASI_ENOTCAPABLE
                                            : wo_wasi_outcome (path->opened);
}

static uint32_t
open_path (struct path *path, uint32_t lookup, int flags)
{
  if (lookup & ~FOLLOW_LAST_LINK)
    return WASI_EINVAL;
  return open_text (path, path->text, flags | (lookup ? 0 : O_NOFOLLOW));
}

/* Open the directory that holds the last name of PATH.  The name keeps its
   trailing slashes, which demand a directory.  */
static uint32_t
open_parent (struct path *path)
{
  size_t end = strlen (path->text);
  while (end > 0 && path->text[end - 1] == '/')
    end--;
  size_t start = end;
  while (start > 0 && path->text[start - 1] != '/')
    start--;
  path->name = path->text + start;

  /* The root and `..' name nothing in a parent, and may lie outside.  */
  if (end == 0 || (end - start == 2 && memcmp (path->name, "..", 2) == 0))
    {
      path->name = ".";
      return open_text (path, path->text, O_PATH | O_DIRECTORY);
    }
  char parent[PATH_MAX];
  memcpy (mempcpy (parent, path->text, start), ".", sizeof ".");
  return open_text (path, parent, O_PATH | O_DIRECTORY);
}

static uint32_t
read_parent (struct wasmopt_wasi *wasi, uint32_t directory, uint64_t rights,
             uint32_t address, uint32_t length, struct path *path)
{
  TRY (read_path (wasi, directory, rights, address, length, path));
  return open_parent (path);
}

static int
host_open_flags (uint32_t how, uint64_t rights, uint32_t flags)
{
  bool reads = rights & (RIGHT_READ | RIGHT_READDIR);
  bool writes = (rights & RIGHT_WRITE) && !(how & OPEN_DIRECTORY);
  return (!writes ? O_RDONLY
          : reads ? O_RDWR
                  : O_WRONLY)
         | (how & OPEN_CREATE ? O_CREAT : 0)
         | (how & OPEN_DIRECTORY ? O_DIRECTORY : 0)
         | (how & OPEN_EXCLUSIVE ? O_EXCL : 0)
         | (how & OPEN_TRUNCATE ? O_TRUNC : 0) | wo_wasi_host_flags (flags)
         | O_NOCTTY;
}

uint32_t
wo_wasi_path_open (struct wasmopt_wasi *wasi, uint32_t directory,
                   uint32_t lookup, uint32_t address, uint32_t length,
                   uint32_t how, uint64_t rights, uint64_t inherited_rights,
                   uint32_t flags, uint32_t result)
{
  PATH (path);
  TRY (read_path (wasi, directory,
                  RIGHT_OPEN | (how & OPEN_CREATE ? RIGHT_CREATE_FILE : 0)
                      | (how & OPEN_TRUNCATE ? RIGHT_PATH_SET_SIZE : 0),
                  address, length, &path));
  guest_u32 *number = GUEST (guest_u32, result);
  if (!number)
    return WASI_EFAULT;
  if ((how & ~ALL_OPEN_FLAGS) || (flags & ~ALL_FLAGS))
    return WASI_EINVAL;

  /* Some libraries ask for every right, and make do with what they get.  */
  struct wo_descriptor file
      = { .flags = flags,
          .rights = rights & path.directory->inherited_rights,
          .inherited_rights
          = inherited_rights & path.directory->inherited_rights,
          .grant = path.directory->grant };
  int host_flags = host_open_flags (how, file.rights, flags);
  if ((file.grant & WASMOPT_GRANT_READ_ONLY)
      && (host_flags & O_ACCMODE) != O_RDONLY)
    return WASI_EROFS;
  TRY (open_path (&path, lookup, host_flags));
  file.host = path.opened;
  path.opened = -1;
  return wo_wasi_add (wasi, file, number);
}

uint32_t
wo_wasi_path_filestat_get (struct wasmopt_wasi *wasi, uint32_t directory,
                           uint32_t lookup, uint32_t address, uint32_t length,
                           uint32_t result)
{
  PATH (path);
  TRY (read_path (wasi, directory, RIGHT_PATH_STATUS, address, length, &path));
  TRY (open_path (&path, lookup, O_PATH));
  return wo_wasi_status (path.opened, GUEST (struct guest_status, result));
}

uint32_t
wo_wasi_path_filestat_set_times (struct wasmopt_wasi *wasi, uint32_t directory,
                                 uint32_t lookup, uint32_t address,
                                 uint32_t length, uint64_t accessed,
                                 uint64_t modified, uint32_t flags)
{
  PATH (path);
  TRY (read_path (wasi, directory, RIGHT_PATH_SET_TIMES, address, length,
                  &path));
  TRY (open_path (&path, lookup, O_PATH));
  return wo_wasi_set_times (path.opened, accessed, modified, flags);
}

uint32_t
wo_wasi_path_readlink (struct wasmopt_wasi *wasi, uint32_t directory,
                       uint32_t address, uint32_t length, uint32_t buffer,
                       uint32_t size, uint32_t result)
{
  PATH (path);
  TRY (read_path (wasi, directory, RIGHT_READLINK, address, length, &path));
  char *target = GUEST_ARRAY (char, buffer, size);
  guest_u32 *used = GUEST (guest_u32, result);
  if (!target || !used)
    return WASI_EFAULT;
  TRY (open_path (&path, 0, O_PATH));

  /* The path exists, so ENOENT says that it is not a link.  */
  ssize_t found
      = readlinkat (path.opened, "", target, size < INT_MAX ? size : INT_MAX);
  if (found < 0)
    return errno == ENOENT ? WASI_EINVAL : wo_wasi_error (errno);
  *used = found;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_path_create_directory (struct wasmopt_wasi *wasi, uint32_t directory,
                               uint32_t address, uint32_t length)
{
  PATH (path);
  TRY (read_parent (wasi, directory, RIGHT_CREATE_DIRECTORY, address, length,
                    &path));
  return wo_wasi_outcome (mkdirat (path.opened, path.name, ACCESSPERMS));
}

uint32_t
wo_wasi_path_remove_directory (struct wasmopt_wasi *wasi, uint32_t directory,
                               uint32_t address, uint32_t length)
{
  PATH (path);
  TRY (read_parent (wasi, directory, RIGHT_REMOVE_DIRECTORY, address, length,
                    &path));
  return wo_wasi_outcome (unlinkat (path.opened, path.name, AT_REMOVEDIR));
}

uint32_t
wo_wasi_path_unlink_file (struct wasmopt_wasi *wasi, uint32_t directory,
                          uint32_t address, uint32_t length)
{
  PATH (path);
  TRY (read_parent (wasi, directory, RIGHT_UNLINK, address, length, &path));
  return wo_wasi_outcome (unlinkat (path.opened, path.name, 0));
}

uint32_t
wo_wasi_path_rename (struct wasmopt_wasi *wasi, uint32_t old_directory,
                     uint32_t old_address, uint32_t old_length,
                     uint32_t new_directory, uint32_t new_address,
                     uint32_t new_length)
{
  PATH (from);
  PATH (to);
  TRY (read_parent (wasi, old_directory, RIGHT_RENAME_SOURCE, old_address,
                    old_length, &from));
  TRY (read_parent (wasi, new_directory, RIGHT_RENAME_TARGET, new_address,
                    new_length, &to));
  return wo_wasi_outcome (
      renameat (from.opened, from.name, to.opened, to.name));
}

uint32_t
wo_wasi_path_link (struct wasmopt_wasi *wasi, uint32_t old_directory,
                   uint32_t lookup, uint32_t old_address, uint32_t old_length,
                   uint32_t new_directory, uint32_t new_address,
                   uint32_t new_length)
{
  PATH (from);
  PATH (to);
  TRY (read_path (wasi, old_directory, RIGHT_LINK_SOURCE, old_address,
                  old_length, &from));
  TRY (open_path (&from, lookup, O_PATH));
  TRY (read_parent (wasi, new_directory, RIGHT_LINK_TARGET, new_address,
                    new_length, &to));

  /* linkat may follow its first name, so that must be the file just opened.
     AT_EMPTY_PATH would say so too, but needs a privilege.  */
  char opened[sizeof "/proc/thread-self/fd/2147483647"];
  snprintf (opened, sizeof opened, "/proc/thread-self/fd/%d", from.opened);
  return wo_wasi_outcome (
      linkat (AT_FDCWD, opened, to.opened, to.name, AT_SYMLINK_FOLLOW));
}

uint32_t
wo_wasi_path_symlink (struct wasmopt_wasi *wasi, uint32_t target_address,
                      uint32_t target_length, uint32_t directory,
                      uint32_t address, uint32_t length)
{
  PATH (path);
  char target[PATH_MAX];
  TRY (copy_text (wasi, target_address, target_length, target));
  TRY (read_parent (wasi, directory, RIGHT_SYMLINK, address, length, &path));

  /* The guest could never follow it, so it could only mislead the host.  */
  if (target[0] == '/' && is_confined (&path))
    return WASI_EPERM;
  return wo_wasi_outcome (symlinkat (target, path.opened, path.name));
}
