/* What a file is, and what the program may do with it.  */

#include <fcntl.h>
#include <stddef.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <wasi/api.h>
#include <wasi/libc-nocwd.h>

#include "runtime/posix/location.h"

/* What to report where WASI does not tell.  */
#define USUAL_BLOCK_SIZE 4096
#define COUNTED_BLOCK_SIZE 512

/* A null PATH stands for FOLDER's own file.  */
static int
status_from_host (int folder, const char *path, bool follows,
                  struct stat *status)
{
  struct wo_file_status found;
  if (ask (status, folder, path, follows, &found) != 0)
    return -1;
  *status = (struct stat){ .st_dev = found.device,
                           .st_ino = found.inode,
                           .st_nlink = found.link_count,
                           .st_mode = exchange_mode (found.mode),
                           .st_uid = found.user,
                           .st_gid = found.group,
                           .st_rdev = found.special_device,
                           .st_size = found.size,
                           .st_blksize = found.block_size,
                           .st_blocks = found.blocks,
                           .st_atim = from_host_time (found.accessed),
                           .st_mtim = from_host_time (found.modified),
                           .st_ctim = from_host_time (found.changed) };
  return 0;
}

/* Engines call a pipe a socket.  */
static mode_t
mode_of_type (__wasi_filetype_t type)
{
  static const uint16_t modes[]
      = { [__WASI_FILETYPE_BLOCK_DEVICE] = S_IFBLK,
          [__WASI_FILETYPE_CHARACTER_DEVICE] = S_IFCHR,
          [__WASI_FILETYPE_DIRECTORY] = S_IFDIR | S_IXUSR,
          [__WASI_FILETYPE_REGULAR_FILE] = S_IFREG,
          [__WASI_FILETYPE_SOCKET_DGRAM] = S_IFIFO,
          [__WASI_FILETYPE_SOCKET_STREAM] = S_IFIFO,
          [__WASI_FILETYPE_SYMBOLIC_LINK] = S_IFLNK | S_IXUSR };
  return type < sizeof modes / sizeof *modes ? modes[type] : 0;
}

/* WASI has no modes, only the rights of FOLDER or of what it holds.  Some
   engines report none, and so forbid nothing.  */
static mode_t
permissions_in (int folder, bool is_beneath)
{
  __wasi_fdstat_t state;
  __wasi_rights_t rights = __wasi_fd_fdstat_get (folder, &state) != 0 ? 0
                           : is_beneath ? state.fs_rights_inheriting
                                        : state.fs_rights_base;
  const __wasi_rights_t changing
      = __WASI_RIGHTS_FD_WRITE | __WASI_RIGHTS_FD_FILESTAT_SET_TIMES;
  return S_IRUSR | (!rights || (rights & changing) ? S_IWUSR : 0);
}

static struct timespec
from_timestamp (__wasi_timestamp_t time)
{
  return (struct timespec){ time / SECOND, time % SECOND };
}

static int
status_from_engine (int folder, const char *path, bool follows,
                    struct stat *status)
{
  __wasi_filestat_t found;
  int error = path ? __wasi_path_filestat_get (folder, follows, path, &found)
                   : __wasi_fd_filestat_get (folder, &found);
  if (error)
    return fail (error);
  *status = (struct stat){
    .st_dev = found.dev,
    .st_ino = found.ino,
    .st_nlink = found.nlink,
    .st_mode = mode_of_type (found.filetype) | permissions_in (folder, path),
    .st_size = found.size,
    .st_blksize = USUAL_BLOCK_SIZE,
    .st_blocks = (found.size + COUNTED_BLOCK_SIZE - 1) / COUNTED_BLOCK_SIZE,
    .st_atim = from_timestamp (found.atim),
    .st_mtim = from_timestamp (found.mtim),
    .st_ctim = from_timestamp (found.ctim)
  };
  return 0;
}

static int
status_of (int folder, const char *path, bool follows, struct stat *status)
{
  return has_host () ? status_from_host (folder, path, follows, status)
                     : status_from_engine (folder, path, follows, status);
}

int
__wasmopt_status_at (int folder, const char *path, struct stat *status,
                     int flags)
{
  if (flags & ~AT_SYMLINK_NOFOLLOW)
    return fail (EINVAL);
  LOCATE (at, folder, path, -1);
  return status_of (at.folder, at.path, !flags, status);
}

OFFERED int
fstat (int file, struct stat *status)
{
  return status_of (file, NULL, true, status);
}

int
__wasmopt_access_at (int folder, const char *path, int wanted, int flags)
{
  if (flags & ~AT_SYMLINK_NOFOLLOW)
    return fail (EINVAL);
  LOCATE (at, folder, path, -1);
  return has_host ()
             ? ask (access, at.folder, at.path, !flags, wanted)
             : __wasilibc_nocwd_faccessat (at.folder, at.path, wanted, 0);
}

static int
describe_file_system (int folder, const char *path, struct statvfs *system)
{
  struct wo_file_system found;
  if (ask_about (file_system, folder, path, true, &found) != 0)
    return -1;
  *system = (struct statvfs){ .f_bsize = found.block_size,
                              .f_frsize = found.fragment_size,
                              .f_blocks = found.blocks,
                              .f_bfree = found.free_blocks,
                              .f_bavail = found.available_blocks,
                              .f_files = found.files,
                              .f_ffree = found.free_files,
                              .f_favail = found.available_files,
                              .f_fsid = found.id,
                              .f_flag = found.flags,
                              .f_namemax = found.longest_name };
  return 0;
}

OFFERED int
statvfs (const char *restrict path, struct statvfs *restrict system)
{
  LOCATE (at, AT_FDCWD, path, -1);
  return describe_file_system (at.folder, at.path, system);
}

OFFERED int
fstatvfs (int file, struct statvfs *system)
{
  return describe_file_system (file, NULL, system);
}

/* Newer versions of wasi-libc have the header too, with a gap after f_fsid.
   The linker binds the calls in other compilers' objects to these.  */

struct padded_statvfs
{
  char start[offsetof (struct statvfs, f_flag)];
  unsigned long gap, f_flag, f_namemax;
};

int __wasmopt_statvfs_padded (const char *path, struct padded_statvfs *padded);
int __wasmopt_fstatvfs_padded (int file, struct padded_statvfs *padded);

static int
pad (const struct statvfs *system, struct padded_statvfs *padded)
{
  *padded = (struct padded_statvfs){ .f_flag = system->f_flag,
                                     .f_namemax = system->f_namemax };
  memcpy (padded->start, system, sizeof padded->start);
  return 0;
}

int
__wasmopt_statvfs_padded (const char *path, struct padded_statvfs *padded)
{
  struct statvfs system;
  return statvfs (path, &system) == 0 ? pad (&system, padded) : -1;
}

int
__wasmopt_fstatvfs_padded (int file, struct padded_statvfs *padded)
{
  struct statvfs system;
  return fstatvfs (file, &system) == 0 ? pad (&system, padded) : -1;
}
