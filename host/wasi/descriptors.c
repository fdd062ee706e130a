/* The table of descriptors, and the calls on it.  */

#include "host/wasi/wasi.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum
{
  COMMON_RIGHTS = RIGHT_DATASYNC | RIGHT_SET_FLAGS | RIGHT_SYNC | RIGHT_ADVISE
                  | RIGHT_STATUS | RIGHT_SET_TIMES | RIGHT_POLL,
  STREAM_RIGHTS = COMMON_RIGHTS | RIGHT_READ | RIGHT_WRITE,
  SOCKET_RIGHTS = STREAM_RIGHTS | RIGHT_SHUTDOWN | RIGHT_ACCEPT,
  FILE_RIGHTS = STREAM_RIGHTS | RIGHT_SEEK | RIGHT_TELL | RIGHT_ALLOCATE
                | RIGHT_SET_SIZE,

  /* Reading is allowed so that the host can answer it with EISDIR.  */
  DIRECTORY_RIGHTS = COMMON_RIGHTS | RIGHT_READ
                     | (ALL_RIGHTS & ~(FILE_RIGHTS | SOCKET_RIGHTS)),

  /* Those that change a file which was not opened for writing.  */
  SETTING_RIGHTS = RIGHT_ALLOCATE | RIGHT_SET_SIZE | RIGHT_SET_TIMES
};

uint8_t
wo_wasi_type (mode_t mode)
{
  switch (mode & S_IFMT)
    {
    case S_IFBLK:
      return TYPE_BLOCK_DEVICE;
    case S_IFCHR:
      return TYPE_CHARACTER_DEVICE;
    case S_IFDIR:
      return TYPE_DIRECTORY;
    case S_IFREG:
      return TYPE_REGULAR_FILE;
    case S_IFSOCK:
      return TYPE_STREAM_SOCKET;
    case S_IFLNK:
      return TYPE_SYMBOLIC_LINK;
    default:
      return TYPE_UNKNOWN;
    }
}

int
wo_wasi_host_flags (uint32_t flags)
{
  return (flags & FLAG_APPEND ? O_APPEND : 0)
         | (flags & FLAG_DSYNC ? O_DSYNC : 0)
         | (flags & FLAG_NONBLOCK ? O_NONBLOCK : 0)
         | (flags & (FLAG_RSYNC | FLAG_SYNC) ? O_SYNC : 0);
}

struct wo_descriptor_path
wo_descriptor_path (int host)
{
  struct wo_descriptor_path path;
  snprintf (path.text, sizeof path.text, "/proc/thread-self/fd/%d", host);
  return path;
}

/* Fill in the type of DESCRIPTOR, and keep the rights that suit it.
   wasi-libc takes a character device that cannot seek for a terminal.  */
static void
classify (struct wo_descriptor *descriptor)
{
  struct stat status;
  int kind;
  descriptor->type = descriptor->host < 0 ? TYPE_DIRECTORY
                     : fstat (descriptor->host, &status) == 0
                         ? wo_wasi_type (status.st_mode)
                         : TYPE_UNKNOWN;
  if (descriptor->type == TYPE_DIRECTORY)
    {
      descriptor->rights &= DIRECTORY_RIGHTS;
      return;
    }
  descriptor->inherited_rights = 0;
  if (descriptor->type == TYPE_STREAM_SOCKET)
    {
      descriptor->rights &= SOCKET_RIGHTS;
      if (getsockopt (descriptor->host, SOL_SOCKET, SO_TYPE, &kind,
                      &(socklen_t){ sizeof kind })
              == 0
          && kind == SOCK_DGRAM)
        descriptor->type = TYPE_DATAGRAM_SOCKET;
    }
  else if (descriptor->type == TYPE_CHARACTER_DEVICE
           && isatty (descriptor->host))
    descriptor->rights &= STREAM_RIGHTS;
  else
    descriptor->rights &= FILE_RIGHTS;
}

/* The process's streams keep their numbers, so that no file gets one and then
   the engine's messages.  Closing a copy tells of a write that was lost.  */
int
wo_close_host (int host)
{
  if (host > STDERR_FILENO)
    return close (host);
  int copy = fcntl (host, F_DUPFD_CLOEXEC, 0);
  int result = copy < 0 ? 0 : close (copy), error = errno;
  int null = open ("/dev/null", O_RDWR | O_CLOEXEC);
  if (null < 0)
    return close (host);
  dup3 (null, host, O_CLOEXEC);
  close (null);
  errno = error;
  return result;
}

static uint32_t
close_descriptor (struct wo_descriptor *descriptor)
{
  free (descriptor->place);
  free (descriptor->granted_name);
  free (descriptor->listing);
  return descriptor->is_borrowed || descriptor->host < 0
             ? WASI_SUCCESS
             : wo_wasi_outcome (wo_close_host (descriptor->host));
}

struct wo_descriptor *
wo_new_descriptor (struct wo_descriptor model)
{
  struct wo_descriptor *descriptor = malloc (sizeof *descriptor);
  if (!descriptor)
    {
      close_descriptor (&model);
      return NULL;
    }
  *descriptor = model;
  descriptor->users = 1;
  classify (descriptor);
  return descriptor;
}

uint32_t
wo_release_descriptor (struct wo_descriptor **descriptor)
{
  struct wo_descriptor *released = *descriptor;
  *descriptor = NULL;
  if (!released || --released->users != 0)
    return WASI_SUCCESS;
  uint32_t error = close_descriptor (released);
  free (released);
  return error;
}

/* Release *DESCRIPTOR for a number that has been closed.  That ends the
   process's locks on the file, even if other numbers keep it open.  */
static uint32_t
release_closed (const struct wasmopt_wasi *wasi,
                struct wo_descriptor **descriptor)
{
  if (*descriptor && wasi->has_locked)
    fcntl ((*descriptor)->host, F_SETLK, &(struct flock){ .l_type = F_UNLCK });
  return wo_release_descriptor (descriptor);
}

/* These three need the lock.  */

static struct wo_entry *
open_entry (const struct wasmopt_wasi *wasi, uint32_t number)
{
  return number < wasi->entry_count && wasi->entries[number].descriptor
             ? &wasi->entries[number]
             : NULL;
}

static bool
make_room (struct wasmopt_wasi *wasi, uint32_t number)
{
  if (number < wasi->entry_count)
    return true;
  struct wo_entry *more
      = reallocarray (wasi->entries, (size_t) number + 1, sizeof *more);
  if (!more)
    return false;
  wasi->entries = more;
  while (wasi->entry_count <= number)
    more[wasi->entry_count++] = (struct wo_entry){ 0 };
  return true;
}

/* Exchange *ENTRY with the one for NUMBER.  */
static uint32_t
exchange (struct wasmopt_wasi *wasi, uint32_t number, struct wo_entry *entry)
{
  if (!make_room (wasi, number))
    return WASI_ENOMEM;
  struct wo_entry old = wasi->entries[number];
  wasi->entries[number] = *entry;
  *entry = old;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_add (struct wasmopt_wasi *wasi, struct wo_entry entry, uint32_t least,
             guest_u32 *number)
{
  if (!entry.descriptor)
    return WASI_ENOMEM;
  pthread_mutex_lock (&wasi->lock);
  uint32_t vacant = least;
  while (open_entry (wasi, vacant))
    vacant++;
  uint32_t error = vacant < wasi->entry_limit ? exchange (wasi, vacant, &entry)
                   : least > 0 && least >= wasi->entry_limit ? WASI_EINVAL
                                                             : WASI_EMFILE;
  pthread_mutex_unlock (&wasi->lock);
  wo_release_descriptor (&entry.descriptor);
  if (error == WASI_SUCCESS)
    *number = vacant;
  return error;
}

uint32_t
wo_wasi_put (struct wasmopt_wasi *wasi, struct wo_entry entry, uint32_t number)
{
  pthread_mutex_lock (&wasi->lock);
  uint32_t error = number < wasi->entry_limit ? exchange (wasi, number, &entry)
                                              : WASI_EBADF;
  pthread_mutex_unlock (&wasi->lock);
  if (error)
    wo_release_descriptor (&entry.descriptor);
  else
    release_closed (wasi, &entry.descriptor);
  return error;
}

uint32_t
wo_wasi_pass (struct wasmopt_wasi *wasi, uint32_t number, int host,
              bool is_borrowed)
{
  int flags = fcntl (host, F_GETFL);
  TRY (wo_wasi_outcome (flags));

  /* A stream that happens to be a directory grants nothing beneath it.  */
  uint64_t rights
      = wasi->has_all_files ? ALL_RIGHTS : FILE_RIGHTS | SOCKET_RIGHTS;
  if ((flags & O_ACCMODE) == O_RDONLY)
    rights &= ~(wasi->has_all_files ? RIGHT_WRITE : CHANGING_RIGHTS);
  if ((flags & O_ACCMODE) == O_WRONLY)
    rights &= ~RIGHT_READ;
  struct wo_descriptor *stream = wo_new_descriptor ((struct wo_descriptor){
      .host = host,
      .rights = rights,
      .inherited_rights = wasi->has_all_files ? ALL_RIGHTS : 0,
      .reach = wasi->has_all_files ? REACH_ANYWHERE : REACH_BENEATH,
      .is_borrowed = is_borrowed,
      .is_stream = number <= STDERR_FILENO });
  if (!stream)
    return WASI_ENOMEM;
  /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the entry takes it over.  */
  return wo_wasi_put (wasi, (struct wo_entry){ stream, false }, number);
}

void
wo_wasi_move (struct wasmopt_wasi *wasi, struct wo_descriptor *directory)
{
  pthread_mutex_lock (&wasi->lock);
  struct wo_descriptor *old = wasi->here;
  wasi->here = directory;
  pthread_mutex_unlock (&wasi->lock);
  wo_release_descriptor (&old);
}

void
wo_recount_users (struct wasmopt_wasi *wasi)
{
  for (uint32_t number = 0; number < wasi->entry_count; number++)
    if (open_entry (wasi, number))
      wasi->entries[number].descriptor->users = 0;
  wasi->here->users = 1;
  for (uint32_t number = 0; number < wasi->entry_count; number++)
    if (open_entry (wasi, number))
      wasi->entries[number].descriptor->users++;
}

/* What the kernel says to a call that needs the MISSING rights.  */
static uint32_t
posix_refusal (uint64_t missing)
{
  return missing & (RIGHT_READ | RIGHT_WRITE)  ? WASI_EBADF
         : missing & (RIGHT_SEEK | RIGHT_TELL) ? WASI_ESPIPE
                                               : WASI_ENOTCAPABLE;
}

uint32_t
wo_wasi_find (struct wasmopt_wasi *wasi, uint32_t number, uint64_t rights,
              struct wo_descriptor **found)
{
  pthread_mutex_lock (&wasi->lock);
  const struct wo_entry *entry = open_entry (wasi, number);
  struct wo_descriptor *descriptor = entry ? entry->descriptor
                                     : number == WO_HERE && wasi->has_greeted
                                         ? wasi->here
                                         : NULL;
  if (descriptor)
    descriptor->users++;
  pthread_mutex_unlock (&wasi->lock);
  *found = descriptor;
  if (!descriptor)
    return WASI_EBADF;

  /* WASI has no offsets in a directory, but POSIX has.  */
  uint64_t missing = rights & ~descriptor->rights;
  if (wasi->has_greeted && descriptor->type == TYPE_DIRECTORY)
    missing &= ~(uint64_t) (RIGHT_SEEK | RIGHT_TELL);
  if ((missing & DIRECTORY_RIGHTS & ~STREAM_RIGHTS)
      && descriptor->type != TYPE_DIRECTORY)
    return WASI_ENOTDIR;
  if (missing)
    return wasi->has_greeted ? posix_refusal (missing) : WASI_ENOTCAPABLE;
  if ((rights & SETTING_RIGHTS) && descriptor->mount
      && descriptor->mount->is_read_only)
    return WASI_EROFS;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_close (struct wasmopt_wasi *wasi, uint32_t number)
{
  struct wo_entry closed = { 0 };
  pthread_mutex_lock (&wasi->lock);
  if (open_entry (wasi, number))
    exchange (wasi, number, &closed);
  pthread_mutex_unlock (&wasi->lock);
  return closed.descriptor ? release_closed (wasi, &closed.descriptor)
                           : WASI_EBADF;
}

/* freopen uses this, also on a stream whose descriptor is closed.  */
uint32_t
wo_wasi_fd_renumber (struct wasmopt_wasi *wasi, uint32_t from, uint32_t to)
{
  struct wo_entry moved = { 0 };
  pthread_mutex_lock (&wasi->lock);
  bool is_valid = open_entry (wasi, from)
                  && (open_entry (wasi, to)
                      || (wasi->has_greeted && to < wasi->entry_count));
  if (is_valid)
    {
      exchange (wasi, from, &moved);
      exchange (wasi, to, &moved);
    }
  pthread_mutex_unlock (&wasi->lock);
  release_closed (wasi, &moved.descriptor);
  return is_valid ? WASI_SUCCESS : WASI_EBADF;
}

wo_answer
wo_door_duplicate (struct wasmopt_wasi *wasi, uint32_t from, uint32_t least,
                   uint32_t closes_on_exec)
{
  HELD (descriptor);
  uint32_t number;
  TRY (wo_wasi_find (wasi, from, 0, &descriptor));
  descriptor->users++;
  TRY (wo_wasi_add (wasi, (struct wo_entry){ descriptor, closes_on_exec },
                    least, &number));
  return ANSWER (number);
}

wo_answer
wo_door_duplicate_to (struct wasmopt_wasi *wasi, uint32_t from, uint32_t to,
                      uint32_t closes_on_exec)
{
  HELD (descriptor);
  TRY (wo_wasi_find (wasi, from, 0, &descriptor));
  if (from != to)
    {
      descriptor->users++;
      TRY (wo_wasi_put (wasi, (struct wo_entry){ descriptor, closes_on_exec },
                        to));
    }
  return ANSWER (to);
}

wo_answer
wo_door_close_on_exec (struct wasmopt_wasi *wasi, uint32_t number,
                       uint32_t setting)
{
  pthread_mutex_lock (&wasi->lock);
  struct wo_entry *entry = open_entry (wasi, number);
  wo_answer answer = entry ? ANSWER (entry->closes_on_exec) : WASI_EBADF;
  if (entry && setting != WO_KEEP)
    entry->closes_on_exec = setting;
  pthread_mutex_unlock (&wasi->lock);
  return answer;
}

static uint32_t
present_flags (const struct wo_descriptor *descriptor)
{
  int host = fcntl (descriptor->host, F_GETFL);
  if (host < 0)
    return descriptor->flags;
  uint32_t shared = FLAG_APPEND | (descriptor->is_stream ? 0 : FLAG_NONBLOCK);
  uint32_t found = (host & O_APPEND ? FLAG_APPEND : 0)
                   | (host & O_NONBLOCK ? FLAG_NONBLOCK : 0);
  return (descriptor->flags & ~shared) | (found & shared);
}

uint32_t
wo_wasi_fd_fdstat_get (struct wasmopt_wasi *wasi, uint32_t number,
                       uint32_t address)
{
  struct state
  {
    guest_u16 type, flags;
    guest_u32 padding;
    guest_u64 rights, inherited_rights;
  } *state = GUEST (struct state, address);
  HELD (descriptor);
  TRY (wo_wasi_find (wasi, number, 0, &descriptor));
  if (!state)
    return WASI_EFAULT;
  *state = (struct state){ descriptor->type, present_flags (descriptor), 0,
                           descriptor->rights, descriptor->inherited_rights };
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_fdstat_set_flags (struct wasmopt_wasi *wasi, uint32_t number,
                             uint32_t flags)
{
  HELD (descriptor);
  TRY (wo_wasi_find (wasi, number, RIGHT_SET_FLAGS, &descriptor));
  if (flags & ~ALL_FLAGS)
    return WASI_EINVAL;

  /* Linux ignores the other flags once a file is open.  A stream that only the
     guest takes for blocking stays as our parent left it.  */
  uint32_t changed = FLAG_APPEND | FLAG_NONBLOCK;
  if (descriptor->is_stream && !((flags | descriptor->flags) & FLAG_NONBLOCK))
    changed = FLAG_APPEND;
  int present = fcntl (descriptor->host, F_GETFL);
  TRY (wo_wasi_outcome (present));
  int wanted = (present & ~wo_wasi_host_flags (changed))
               | wo_wasi_host_flags (flags & changed);
  TRY (wo_wasi_outcome (fcntl (descriptor->host, F_SETFL, wanted)));
  descriptor->flags = (descriptor->flags & ~changed) | (flags & changed);
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_fdstat_set_rights (struct wasmopt_wasi *wasi, uint32_t number,
                              uint64_t rights, uint64_t inherited_rights)
{
  HELD (descriptor);
  TRY (wo_wasi_find (wasi, number, 0, &descriptor));
  if ((rights & ~descriptor->rights)
      || (inherited_rights & ~descriptor->inherited_rights))
    return WASI_ENOTCAPABLE;
  descriptor->rights &= rights;
  descriptor->inherited_rights &= inherited_rights;
  return WASI_SUCCESS;
}

static uint32_t
find_granted (struct wasmopt_wasi *wasi, uint32_t number,
              struct wo_descriptor **found)
{
  TRY (wo_wasi_find (wasi, number, 0, found));
  return (*found)->granted_name ? WASI_SUCCESS : WASI_EBADF;
}

uint32_t
wo_wasi_fd_prestat_get (struct wasmopt_wasi *wasi, uint32_t number,
                        uint32_t address)
{
  HELD (directory);
  TRY (find_granted (wasi, number, &directory));
  const char *name = directory->granted_name;
  guest_u32 *kind_and_length = GUEST_ARRAY (guest_u32, address, 2);
  if (!kind_and_length)
    return WASI_EFAULT;
  kind_and_length[0] = 0;
  kind_and_length[1] = strlen (name);
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_prestat_dir_name (struct wasmopt_wasi *wasi, uint32_t number,
                             uint32_t address, uint32_t size)
{
  HELD (directory);
  TRY (find_granted (wasi, number, &directory));
  const char *name = directory->granted_name;
  uint8_t *buffer = GUEST_ARRAY (uint8_t, address, size);
  size_t length = strlen (name);
  if (!buffer)
    return WASI_EFAULT;
  if (size < length)
    return WASI_ENAMETOOLONG;
  memcpy (buffer, name, length < size ? length + 1 : length);
  return WASI_SUCCESS;
}
