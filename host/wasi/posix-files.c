/* The door's operations on files: modes, owners, the whole of their status,
   the working directory, and pipes.  */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "host/wasi/command.h"

/* A guest in the sandbox must not make a program that runs as our user.  */
static mode_t
safe_mode (const struct wasmopt_wasi *wasi, mode_t mode, bool is_directory)
{
  return mode & ALLPERMS
         & (wasi->has_all_files || is_directory ? ~0 : ~(S_ISUID | S_ISGID));
}

int
wo_host_open_flags (uint32_t flags)
{
  int lookup = (flags & WO_OPEN_DIRECTORY ? O_DIRECTORY : 0)
               | (flags & WO_OPEN_NO_FOLLOW ? O_NOFOLLOW : 0);
  if (!(flags & (WO_OPEN_READ | WO_OPEN_WRITE)))
    return lookup | O_PATH;
  return lookup
         | (!(flags & WO_OPEN_WRITE) ? O_RDONLY
            : flags & WO_OPEN_READ   ? O_RDWR
                                     : O_WRONLY)
         | (flags & WO_OPEN_CREATE ? O_CREAT : 0)
         | (flags & WO_OPEN_EXCLUSIVE ? O_EXCL : 0)
         | (flags & WO_OPEN_TRUNCATE ? O_TRUNC : 0)
         | wo_wasi_host_flags (flags) | O_NOCTTY;
}

/* libc reads the access mode back from these.  */
static uint64_t
rights_for (uint32_t flags)
{
  return ALL_RIGHTS & ~(flags & WO_OPEN_READ ? 0 : RIGHT_READ)
         & ~(flags & WO_OPEN_WRITE ? 0 : RIGHT_WRITE)
         & ~((flags & (WO_OPEN_READ | WO_OPEN_WRITE)) == WO_OPEN_WRITE
                 ? RIGHT_READDIR
                 : 0);
}

wo_answer
wo_door_open (struct wasmopt_wasi *wasi, uint32_t directory, uint32_t address,
              uint32_t flags, uint32_t mode)
{
  PATH (path);
  TRY (wo_read_path (
      wasi, directory,
      RIGHT_OPEN | (flags & WO_OPEN_CREATE ? RIGHT_CREATE_FILE : 0)
          | (flags & WO_OPEN_TRUNCATE ? RIGHT_PATH_SET_SIZE : 0),
      address, TO_ZERO, &path));
  uint64_t allowed = path.directory->inherited_rights;
  if (rights_for (flags) & ~allowed & (RIGHT_READ | RIGHT_WRITE))
    return WASI_ENOTCAPABLE;
  TRY (wo_open_path (&path, wo_host_open_flags (flags),
                     safe_mode (wasi, mode, false)));
  struct wo_entry entry
      = { wo_keep_opened (&path, flags & ALL_FLAGS,
                          rights_for (flags) & allowed, allowed),
          flags & WO_OPEN_CLOSE_ON_EXEC };
  uint32_t number;
  TRY (wo_wasi_add (wasi, entry, 0, &number));
  return ANSWER (number);
}

wo_answer
wo_door_make (struct wasmopt_wasi *wasi, uint32_t directory, uint32_t address,
              uint32_t mode, uint32_t major, uint32_t minor)
{
  PATH (path);
  mode &= ~wasi->mode_mask;
  if (S_ISCHR (mode) || S_ISBLK (mode))
    TRY (wo_need_trust (wasi));
  TRY (wo_read_path (wasi, directory,
                     S_ISDIR (mode) ? RIGHT_CREATE_DIRECTORY
                                    : RIGHT_CREATE_FILE,
                     address, TO_ZERO, &path));
  TRY (wo_open_parent (&path, WASI_EEXIST));
  mode_t permissions = safe_mode (wasi, mode, S_ISDIR (mode));
  return wo_wasi_outcome (S_ISDIR (mode)
                              ? mkdirat (path.parent, path.name, permissions)
                              : mknodat (path.parent, path.name,
                                         (mode & S_IFMT) | permissions,
                                         makedev (major, minor)));
}

/* Find a PLACE of door.def, to look at or else to change, and put the host's
   descriptor for it in *HOST.  PATH keeps that open.  */
static uint32_t
find_place (struct wasmopt_wasi *wasi, uint32_t directory, uint32_t address,
            bool follows, bool changes, struct wo_path *path, int *host)
{
  if (address)
    {
      TRY (wo_read_path (wasi, directory,
                         changes ? RIGHT_PATH_SET_TIMES : RIGHT_PATH_STATUS,
                         address, TO_ZERO, path));
      TRY (wo_open_path (path, O_PATH | (follows ? 0 : O_NOFOLLOW), 0));
      *host = path->opened;
      return WASI_SUCCESS;
    }
  TRY (wo_wasi_find (wasi, directory, changes ? RIGHT_SET_TIMES : RIGHT_STATUS,
                     &path->directory));
  path->mount = path->directory->mount;
  *host = path->directory->host;
  return *host < 0 ? WASI_ENOTCAPABLE : WASI_SUCCESS;
}

/* A stream may be the user's terminal, or a file that was not granted.  */
static uint32_t
may_give_away (struct wasmopt_wasi *wasi, const struct wo_path *path)
{
  return path->mount ? WASI_SUCCESS : wo_need_trust (wasi);
}

static struct wo_time
guest_time (struct timespec time)
{
  return (struct wo_time){ time.tv_sec, time.tv_nsec };
}

wo_answer
wo_door_status (struct wasmopt_wasi *wasi, uint32_t directory,
                uint32_t address, uint32_t follows, uint32_t result)
{
  PATH (path);
  int host;
  struct stat found;
  TRY (find_place (wasi, directory, address, follows, false, &path, &host));
  TRY (wo_wasi_outcome (fstat (host, &found)));
  struct wo_file_status status = { .device = found.st_dev,
                                   .inode = found.st_ino,
                                   .link_count = found.st_nlink,
                                   .special_device = found.st_rdev,
                                   .size = found.st_size,
                                   .blocks = found.st_blocks,
                                   .mode = found.st_mode,
                                   .user = found.st_uid,
                                   .group = found.st_gid,
                                   .block_size = found.st_blksize,
                                   .accessed = guest_time (found.st_atim),
                                   .modified = guest_time (found.st_mtim),
                                   .changed = guest_time (found.st_ctim) };
  return wo_copy_out (result, &status, sizeof status);
}

wo_answer
wo_door_access (struct wasmopt_wasi *wasi, uint32_t directory,
                uint32_t address, uint32_t follows, uint32_t wanted)
{
  PATH (path);
  int host;
  TRY (find_place (wasi, directory, address, follows, false, &path, &host));
  TRY (wo_wasi_outcome (faccessat (host, "", wanted, AT_EMPTY_PATH)));
  if (wasi->has_all_files)
    return WASI_SUCCESS;
  if (!path.mount)
    return wanted & (R_OK | W_OK) ? WASI_ENOTCAPABLE : WASI_SUCCESS;
  return (wanted & W_OK) && path.mount->is_read_only
                 && !wo_is_device_mount (path.mount)
             ? WASI_EROFS
             : WASI_SUCCESS;
}

wo_answer
wo_door_change_mode (struct wasmopt_wasi *wasi, uint32_t directory,
                     uint32_t address, uint32_t follows, uint32_t mode)
{
  PATH (path);
  int host;
  struct stat status;
  TRY (find_place (wasi, directory, address, follows, true, &path, &host));
  TRY (may_give_away (wasi, &path));
  TRY (wo_wasi_outcome (fstat (host, &status)));
  if (S_ISLNK (status.st_mode))
    return WASI_ENOTSUP;
  if (safe_mode (wasi, mode, S_ISDIR (status.st_mode)) != (mode & ALLPERMS))
    return wo_need_trust (wasi);

  /* fchmod refuses what was opened with O_PATH.  */
  return wo_wasi_outcome (address
                              ? chmod (wo_descriptor_path (host).text, mode)
                              : fchmod (host, mode));
}

wo_answer
wo_door_change_owner (struct wasmopt_wasi *wasi, uint32_t directory,
                      uint32_t address, uint32_t follows, uint32_t user,
                      uint32_t group)
{
  PATH (path);
  int host;
  TRY (find_place (wasi, directory, address, follows, true, &path, &host));
  TRY (may_give_away (wasi, &path));
  return wo_wasi_outcome (fchownat (host, "", user, group, AT_EMPTY_PATH));
}

wo_answer
wo_door_change_times (struct wasmopt_wasi *wasi, uint32_t directory,
                      uint32_t address, uint32_t follows,
                      uint32_t times_address)
{
  PATH (path);
  int host;
  struct wo_time given[2];
  struct timespec times[2];
  TRY (wo_copy_in (given, times_address, sizeof given));
  for (size_t i = 0; i < COUNT_OF (times); i++)
    {
      /* The kernel refuses a bad time, once it has found the file.  */
      int64_t part = given[i].nanoseconds;
      if (part < WO_TIME_OMIT || part >= NANOSECONDS)
        part = NANOSECONDS;
      times[i].tv_sec = given[i].seconds;
      times[i].tv_nsec = part == WO_TIME_NOW    ? UTIME_NOW
                         : part == WO_TIME_OMIT ? UTIME_OMIT
                                                : part;
    }
  if (times[0].tv_nsec == UTIME_OMIT && times[1].tv_nsec == UTIME_OMIT)
    return WASI_SUCCESS;
  TRY (find_place (wasi, directory, address, follows, true, &path, &host));
  return wo_wasi_outcome (utimensat (host, "", times, AT_EMPTY_PATH));
}

wo_answer
wo_door_file_system (struct wasmopt_wasi *wasi, uint32_t directory,
                     uint32_t address, uint32_t follows, uint32_t result)
{
  PATH (path);
  int host;
  struct statvfs found;
  TRY (find_place (wasi, directory, address, follows, false, &path, &host));
  TRY (wo_wasi_outcome (fstatvfs (host, &found)));
  struct wo_file_system system
      = { .blocks = found.f_blocks,
          .free_blocks = found.f_bfree,
          .available_blocks = found.f_bavail,
          .files = found.f_files,
          .free_files = found.f_ffree,
          .available_files = found.f_favail,
          .block_size = found.f_bsize,
          .fragment_size = found.f_frsize,
          .id = found.f_fsid,
          .flags = (found.f_flag & (ST_RDONLY | ST_NOSUID))
                   | (path.mount && path.mount->is_read_only ? ST_RDONLY : 0),
          .longest_name = found.f_namemax };
  return wo_copy_out (result, &system, sizeof system);
}

/* A descriptor for the directory HOST, which was found through PATH.  */
static uint32_t
keep_directory (struct wo_path *path, int host, struct wo_descriptor **kept)
{
  if (path->directory->reach == REACH_ANYWHERE || path->mount)
    {
      if (path->opened < 0)
        TRY (
            wo_wasi_outcome (path->opened = fcntl (host, F_DUPFD_CLOEXEC, 0)));
      uint64_t rights = path->directory->inherited_rights;
      *kept = wo_keep_opened (path, 0, rights, rights);
    }
  else if (path->opened >= 0)
    {
      /* It is on the way to a mount, under its real name.  */
      char place[PATH_MAX];
      if (!realpath (wo_descriptor_path (host).text, place))
        return wo_wasi_error (errno);
      *kept = wo_open_mount (NULL, place + (place[1] == '\0'));
    }
  else
    return WASI_ENOTCAPABLE;
  return *kept ? WASI_SUCCESS : WASI_ENOMEM;
}

wo_answer
wo_door_enter (struct wasmopt_wasi *wasi, uint32_t directory, uint32_t address,
               uint32_t follows)
{
  PATH (path);
  int host;
  struct stat status;
  struct wo_descriptor *entered = NULL;
  TRY (find_place (wasi, directory, address, follows, false, &path, &host));
  TRY (wo_wasi_outcome (fstat (host, &status)));
  if (!S_ISDIR (status.st_mode))
    return WASI_ENOTDIR;

  /* With all files the process moves too, and its children start there.  */
  TRY (wo_wasi_outcome (
      wasi->has_all_files
          ? fchdir (host)
          : faccessat (host, "", X_OK, AT_EMPTY_PATH | AT_EACCESS)));
  TRY (keep_directory (&path, host, &entered));
  wo_wasi_move (wasi, entered);
  return WASI_SUCCESS;
}

static uint32_t
give_text (const char *text, uint32_t address, uint32_t size)
{
  size_t needed = strlen (text) + 1;
  return needed > size ? wo_wasi_error (ERANGE)
                       : wo_copy_out (address, text, needed);
}

wo_answer
wo_door_where (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size)
{
  if (wasi->has_all_files)
    {
      char *real = getcwd (NULL, 0);
      uint32_t error
          = real ? give_text (real, address, size) : wo_wasi_error (errno);
      free (real);
      return error;
    }
  HELD (here);
  char place[PATH_MAX];
  TRY (wo_wasi_find (wasi, WO_HERE, 0, &here));
  TRY (wo_find_place (here, place));
  return give_text (*place ? place : "/", address, size);
}

wo_answer
wo_door_umask (struct wasmopt_wasi *wasi, uint32_t mask)
{
  mask &= ACCESSPERMS;
  return ANSWER (wasi->command ? umask (mask)
                               : atomic_exchange (&wasi->mode_mask, mask));
}

wo_answer
wo_door_sync (struct wasmopt_wasi *wasi)
{
  (void) wasi;
  sync ();
  return WASI_SUCCESS;
}

/* Give the guest the two ENDS, which the first of them may only read and the
   second only write if they are a pipe's.  */
static uint32_t
add_pair (struct wasmopt_wasi *wasi, const int ends[2], uint32_t flags,
          bool is_pipe, guest_u32 *numbers)
{
  struct wo_entry entries[2];
  for (int i = 0; i < 2; i++)
    entries[i] = (struct wo_entry){
      wo_new_descriptor ((struct wo_descriptor){
          .host = ends[i],
          .flags = flags & FLAG_NONBLOCK,
          .rights = !is_pipe
                        ? ALL_RIGHTS
                        : rights_for (i ? WO_OPEN_WRITE : WO_OPEN_READ) }),
      flags & WO_OPEN_CLOSE_ON_EXEC
    };
  uint32_t first, second, error = wo_wasi_add (wasi, entries[0], 0, &first);
  if (error)
    wo_release_descriptor (&entries[1].descriptor);
  else if ((error = wo_wasi_add (wasi, entries[1], 0, &second)))
    wo_wasi_fd_close (wasi, first);
  TRY (error);
  numbers[0] = first;
  numbers[1] = second;
  return WASI_SUCCESS;
}

static uint32_t
check_pair (const guest_u32 *numbers, uint32_t flags)
{
  return !numbers                                           ? WASI_EFAULT
         : flags & ~(FLAG_NONBLOCK | WO_OPEN_CLOSE_ON_EXEC) ? WASI_EINVAL
                                                            : WASI_SUCCESS;
}

wo_answer
wo_door_pipe (struct wasmopt_wasi *wasi, uint32_t result, uint32_t flags)
{
  guest_u32 *numbers = GUEST_ARRAY (guest_u32, result, 2);
  int ends[2];
  TRY (check_pair (numbers, flags));
  TRY (wo_wasi_outcome (pipe2 (ends, O_CLOEXEC | wo_wasi_host_flags (flags))));
  return add_pair (wasi, ends, flags, true, numbers);
}

wo_answer
wo_door_socket_pair (struct wasmopt_wasi *wasi, uint32_t result,
                     uint32_t flags, uint32_t is_for_datagrams)
{
  guest_u32 *numbers = GUEST_ARRAY (guest_u32, result, 2);
  int ends[2];
  TRY (check_pair (numbers, flags));
  int type = (is_for_datagrams ? SOCK_DGRAM : SOCK_STREAM) | SOCK_CLOEXEC
             | (flags & FLAG_NONBLOCK ? SOCK_NONBLOCK : 0);
  TRY (wo_wasi_outcome (socketpair (AF_UNIX, type, 0, ends)));
  return add_pair (wasi, ends, flags, false, numbers);
}
