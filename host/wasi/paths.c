/* WASI's calls on paths.  */

#include "host/wasi/wasi.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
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

static uint32_t
open_path (struct wo_path *path, uint32_t lookup, int flags)
{
  if (lookup & ~FOLLOW_LAST_LINK)
    return WASI_EINVAL;
  return wo_open_path (path, flags | (lookup ? 0 : O_NOFOLLOW), DEFFILEMODE);
}

static uint32_t
read_parent (struct wasmopt_wasi *wasi, uint32_t directory, uint64_t rights,
             uint32_t address, uint32_t length, struct wo_path *path)
{
  bool makes_name
      = rights & (RIGHT_CREATE_DIRECTORY | RIGHT_LINK_TARGET | RIGHT_SYMLINK);
  TRY (wo_read_path (wasi, directory, rights, address, length, path));
  return wo_open_parent (path, makes_name ? WASI_EEXIST : WASI_EBUSY);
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
  TRY (wo_read_path (wasi, directory,
                     RIGHT_OPEN | (how & OPEN_CREATE ? RIGHT_CREATE_FILE : 0)
                         | (how & OPEN_TRUNCATE ? RIGHT_PATH_SET_SIZE : 0),
                     address, length, &path));
  guest_u32 *number = GUEST (guest_u32, result);
  if (!number)
    return WASI_EFAULT;
  if ((how & ~ALL_OPEN_FLAGS) || (flags & ~ALL_FLAGS))
    return WASI_EINVAL;

  if ((how & OPEN_DIRECTORY) && (rights & RIGHT_WRITE)
      && !(rights & (RIGHT_OPEN | RIGHT_READDIR)))
    return wo_wasi_error (EISDIR);

  /* Some libraries ask for every right, and make do with what they get.  */
  rights &= path.directory->inherited_rights;
  inherited_rights &= path.directory->inherited_rights;
  TRY (open_path (&path, lookup, host_open_flags (how, rights, flags)));
  struct wo_entry entry
      = { wo_keep_opened (&path, flags, rights, inherited_rights), false };
  return wo_wasi_add (wasi, entry, 0, number);
}

uint32_t
wo_wasi_path_filestat_get (struct wasmopt_wasi *wasi, uint32_t directory,
                           uint32_t lookup, uint32_t address, uint32_t length,
                           uint32_t result)
{
  PATH (path);
  TRY (wo_read_path (wasi, directory, RIGHT_PATH_STATUS, address, length,
                     &path));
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
  TRY (wo_read_path (wasi, directory, RIGHT_PATH_SET_TIMES, address, length,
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
  TRY (wo_read_path (wasi, directory, RIGHT_READLINK, address, length, &path));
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
  return wo_wasi_outcome (
      mkdirat (path.parent, path.name, ACCESSPERMS & ~wasi->mode_mask));
}

uint32_t
wo_wasi_path_remove_directory (struct wasmopt_wasi *wasi, uint32_t directory,
                               uint32_t address, uint32_t length)
{
  PATH (path);
  TRY (read_parent (wasi, directory, RIGHT_REMOVE_DIRECTORY, address, length,
                    &path));
  return wo_wasi_outcome (unlinkat (path.parent, path.name, AT_REMOVEDIR));
}

uint32_t
wo_wasi_path_unlink_file (struct wasmopt_wasi *wasi, uint32_t directory,
                          uint32_t address, uint32_t length)
{
  PATH (path);
  TRY (read_parent (wasi, directory, RIGHT_UNLINK, address, length, &path));
  return wo_wasi_outcome (unlinkat (path.parent, path.name, 0));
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
      renameat (from.parent, from.name, to.parent, to.name));
}

uint32_t
wo_wasi_path_link (struct wasmopt_wasi *wasi, uint32_t old_directory,
                   uint32_t lookup, uint32_t old_address, uint32_t old_length,
                   uint32_t new_directory, uint32_t new_address,
                   uint32_t new_length)
{
  PATH (from);
  PATH (to);
  TRY (wo_read_path (wasi, old_directory, RIGHT_LINK_SOURCE, old_address,
                     old_length, &from));
  TRY (open_path (&from, lookup, O_PATH));
  TRY (read_parent (wasi, new_directory, RIGHT_LINK_TARGET, new_address,
                    new_length, &to));

  /* linkat may follow its first name, so that must be the file just opened.
     AT_EMPTY_PATH would say so too, but needs a privilege.  */
  return wo_wasi_outcome (linkat (AT_FDCWD,
                                  wo_descriptor_path (from.opened).text,
                                  to.parent, to.name, AT_SYMLINK_FOLLOW));
}

uint32_t
wo_wasi_path_symlink (struct wasmopt_wasi *wasi, uint32_t target_address,
                      uint32_t target_length, uint32_t directory,
                      uint32_t address, uint32_t length)
{
  PATH (path);
  char target[PATH_MAX];
  TRY (wo_copy_text (target_address, target_length, target));
  TRY (read_parent (wasi, directory, RIGHT_SYMLINK, address, length, &path));

  /* It could mislead whoever follows it outside the guest's tree.  */
  if (target[0] == '/' && !wasi->has_all_files)
    return WASI_EPERM;
  return wo_wasi_outcome (symlinkat (target, path.parent, path.name));
}
