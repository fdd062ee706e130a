/* WASI's calls on open files, directories and sockets.  */

#include "host/wasi/wasi.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

/* In place of an offset: the file's own position.  */
#define HERE (-1)

struct buffers
{
  struct iovec items[IOV_MAX];
  int count;
};

/* Translate the guest's COUNT buffers at ADDRESS.  Those past the host's limit
   are left out, which makes for a short read or write.  */
static uint32_t
find_buffers (uint32_t address, uint32_t count, struct buffers *buffers)
{
  struct buffer
  {
    guest_u32 address, size;
  } *list = GUEST_ARRAY (struct buffer, address, count);
  if (!list)
    return WASI_EFAULT;
  buffers->count = MIN (count, IOV_MAX);
  for (int i = 0; i < buffers->count; i++)
    {
      uint32_t size = *(volatile guest_u32 *) &list[i].size;
      buffers->items[i]
          = (struct iovec){ GUEST_ARRAY (char, list[i].address, size), size };
      if (!buffers->items[i].iov_base)
        return WASI_EFAULT;
    }
  return WASI_SUCCESS;
}

/* Whether to repeat a call on FILE that gave RESULT.  */
static inline bool
must_repeat (const struct wo_descriptor *file, long result, short event)
{
  struct pollfd watched = { file->host, event, 0 };
  return result < 0 && errno == EAGAIN && file->is_stream
         && !(file->flags & FLAG_NONBLOCK)
         && BLOCK (poll, &watched, 1, -1) >= 0;
}

/* The kernel is quicker with a single buffer.  */
static inline long
move_bytes (bool reads, int host, const struct buffers *buffers, off_t offset)
{
  if (buffers->count == 1)
    return wo_block (offset == HERE ? (reads ? SYS_read : SYS_write)
                                    : (reads ? SYS_pread64 : SYS_pwrite64),
                     host, (long) buffers->items->iov_base,
                     buffers->items->iov_len, offset, 0);
  return wo_block (offset == HERE ? (reads ? SYS_readv : SYS_writev)
                                  : (reads ? SYS_preadv : SYS_pwritev),
                   host, (long) buffers->items, buffers->count, offset, 0);
}

/* Write to a pipe or a socket that the guest has opened.  It could close the
   other end, and must not end the C program that it is a part of.  */
static long
write_without_signal (int host, const struct buffers *buffers, off_t offset)
{
  sigset_t broken, old;
  sigemptyset (&broken);
  sigaddset (&broken, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &broken, &old);
  long size = move_bytes (false, host, buffers, offset);
  int error = errno;
  sigtimedwait (&broken, NULL, &(struct timespec){ 0 });
  pthread_sigmask (SIG_SETMASK, &old, NULL);
  errno = error;
  return size;
}

/* Read or write, as RIGHT says.  wo_block says why a frame matters.  */
__attribute__ ((always_inline)) static inline uint32_t
transfer (struct wasmopt_wasi *wasi, uint64_t right, uint32_t number,
          uint32_t list, uint32_t count, off_t offset, uint32_t result)
{
  HELD (file);
  struct buffers buffers;
  TRY (wo_wasi_find (wasi, number, right | (offset == HERE ? 0 : RIGHT_SEEK),
                     &file));
  TRY (find_buffers (list, count, &buffers));
  guest_u32 *moved = GUEST (guest_u32, result);
  if (!moved)
    return WASI_EFAULT;

  bool reads = right == RIGHT_READ;
  bool needs_guard = !wasi->command && !reads && !file->is_borrowed
                     && file->type != TYPE_REGULAR_FILE;
  ssize_t size;
  do
    size = needs_guard ? write_without_signal (file->host, &buffers, offset)
                       : move_bytes (reads, file->host, &buffers, offset);
  while (must_repeat (file, size, reads ? POLLIN : POLLOUT));
  TRY (wo_wasi_outcome (size));
  *moved = size;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_read (struct wasmopt_wasi *wasi, uint32_t number, uint32_t list,
                 uint32_t count, uint32_t result)
{
  return transfer (wasi, RIGHT_READ, number, list, count, HERE, result);
}

uint32_t
wo_wasi_fd_write (struct wasmopt_wasi *wasi, uint32_t number, uint32_t list,
                  uint32_t count, uint32_t result)
{
  return transfer (wasi, RIGHT_WRITE, number, list, count, HERE, result);
}

uint32_t
wo_wasi_fd_pread (struct wasmopt_wasi *wasi, uint32_t number, uint32_t list,
                  uint32_t count, uint64_t offset, uint32_t result)
{
  if (offset > INT64_MAX)
    return WASI_EINVAL;
  return transfer (wasi, RIGHT_READ, number, list, count, offset, result);
}

uint32_t
wo_wasi_fd_pwrite (struct wasmopt_wasi *wasi, uint32_t number, uint32_t list,
                   uint32_t count, uint64_t offset, uint32_t result)
{
  if (offset > INT64_MAX)
    return WASI_EINVAL;
  return transfer (wasi, RIGHT_WRITE, number, list, count, offset, result);
}

uint32_t
wo_wasi_fd_seek (struct wasmopt_wasi *wasi, uint32_t number, uint64_t offset,
                 uint32_t whence, uint32_t result)
{
  _Static_assert(SEEK_SET == 0 && SEEK_CUR == 1 && SEEK_END == 2, "as WASI's");
  HELD (file);
  TRY (wo_wasi_find (
      wasi, number,
      offset == 0 && whence == SEEK_CUR ? RIGHT_TELL : RIGHT_SEEK, &file));
  guest_u64 *position = GUEST (guest_u64, result);
  if (!position)
    return WASI_EFAULT;
  if (whence > SEEK_END)
    return WASI_EINVAL;
  off_t reached = lseek (file->host, offset, whence);
  TRY (wo_wasi_outcome (reached));
  *position = reached;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_tell (struct wasmopt_wasi *wasi, uint32_t number, uint32_t result)
{
  return wo_wasi_fd_seek (wasi, number, 0, SEEK_CUR, result);
}

uint32_t
wo_wasi_fd_advise (struct wasmopt_wasi *wasi, uint32_t number, uint64_t offset,
                   uint64_t size, uint32_t advice)
{
  static const int host_advice[]
      = { POSIX_FADV_NORMAL,   POSIX_FADV_SEQUENTIAL, POSIX_FADV_RANDOM,
          POSIX_FADV_WILLNEED, POSIX_FADV_DONTNEED,   POSIX_FADV_NOREUSE };
  HELD (file);
  TRY (wo_wasi_find (wasi, number, RIGHT_ADVISE, &file));
  if (advice >= COUNT_OF (host_advice))
    return WASI_EINVAL;
  return wo_wasi_error (
      posix_fadvise (file->host, offset, size, host_advice[advice]));
}

uint32_t
wo_wasi_fd_allocate (struct wasmopt_wasi *wasi, uint32_t number,
                     uint64_t offset, uint64_t size)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, RIGHT_ALLOCATE, &file));
  return wo_wasi_error (posix_fallocate (file->host, offset, size));
}

uint32_t
wo_wasi_fd_datasync (struct wasmopt_wasi *wasi, uint32_t number)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, RIGHT_DATASYNC, &file));
  return wo_wasi_outcome (fdatasync (file->host));
}

uint32_t
wo_wasi_fd_sync (struct wasmopt_wasi *wasi, uint32_t number)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, RIGHT_SYNC, &file));
  return wo_wasi_outcome (fsync (file->host));
}

uint32_t
wo_wasi_status (int host, struct guest_status *status)
{
  struct stat found;
  if (!status)
    return WASI_EFAULT;
  TRY (wo_wasi_outcome (fstat (host, &found)));
  *status = (struct guest_status){ found.st_dev,
                                   found.st_ino,
                                   wo_wasi_type (found.st_mode),
                                   found.st_nlink,
                                   found.st_size,
                                   wo_from_timespec (found.st_atim),
                                   wo_from_timespec (found.st_mtim),
                                   wo_from_timespec (found.st_ctim) };
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_filestat_get (struct wasmopt_wasi *wasi, uint32_t number,
                         uint32_t result)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, RIGHT_STATUS, &file));
  return wo_wasi_status (file->host, GUEST (struct guest_status, result));
}

uint32_t
wo_wasi_fd_filestat_set_size (struct wasmopt_wasi *wasi, uint32_t number,
                              uint64_t size)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, RIGHT_SET_SIZE, &file));
  return wo_wasi_outcome (ftruncate (file->host, size));
}

/* FLAGS has two bits for each time: use the one given, or use the present.  */
uint32_t
wo_wasi_set_times (int host, uint64_t accessed, uint64_t modified,
                   uint32_t flags)
{
  enum
  {
    GIVEN = 1,
    PRESENT = 2
  };
  struct timespec times[]
      = { wo_to_timespec (accessed), wo_to_timespec (modified) };
  for (size_t i = 0; i < COUNT_OF (times); i++, flags >>= 2)
    if ((flags & GIVEN) && (flags & PRESENT))
      return WASI_EINVAL;
    else if (!(flags & GIVEN))
      times[i].tv_nsec = flags & PRESENT ? UTIME_NOW : UTIME_OMIT;
  if (flags)
    return WASI_EINVAL;
  return wo_wasi_outcome (utimensat (host, "", times, AT_EMPTY_PATH));
}

uint32_t
wo_wasi_fd_filestat_set_times (struct wasmopt_wasi *wasi, uint32_t number,
                               uint64_t accessed, uint64_t modified,
                               uint32_t flags)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, RIGHT_SET_TIMES, &file));
  return wo_wasi_set_times (file->host, accessed, modified, flags);
}

/* Write an entry to LISTING in the guest's format.  Its cookie is its offset
   there.  */
static bool
write_entry (FILE *listing, const char *name, uint64_t inode, uint32_t type)
{
  struct
  {
    uint64_t next, inode;
    uint32_t length, type;
  } header = { 0, inode, strlen (name), type };
  header.next = ftello (listing) + sizeof header + header.length;
  return fwrite (&header, sizeof header, 1, listing) == 1
         && fputs (name, listing) >= 0;
}

static bool
write_own_descriptors (struct wasmopt_wasi *wasi, FILE *listing)
{
  bool is_written = true;
  char name[sizeof "4294967295"];
  pthread_mutex_lock (&wasi->lock);
  for (uint32_t number = 0; is_written && number < wasi->entry_count; number++)
    if (wasi->entries[number].descriptor)
      {
        snprintf (name, sizeof name, "%u", number);
        is_written
            = write_entry (listing, name, number + 1, TYPE_SYMBOLIC_LINK);
      }
  pthread_mutex_unlock (&wasi->lock);
  return is_written;
}

static uint32_t
write_entries (struct wasmopt_wasi *wasi, DIR *directory, FILE *listing)
{
  bool is_own
      = wasi->has_all_files && wo_lists_descriptors (dirfd (directory));
  for (struct dirent *entry; errno = 0, (entry = readdir (directory));)
    if ((!is_own || entry->d_type == DT_DIR)
        && !write_entry (listing, entry->d_name, entry->d_ino,
                         wo_wasi_type (DTTOIF (entry->d_type))))
      return WASI_ENOMEM;
  TRY (wo_wasi_error (errno));
  return !is_own || write_own_descriptors (wasi, listing) ? WASI_SUCCESS
                                                          : WASI_ENOMEM;
}

/* The guest reads a directory in pieces, and may remove entries meanwhile.
   So it reads from a copy, which is made anew whenever it starts again.  */
static uint32_t
make_listing (struct wasmopt_wasi *wasi, const struct wo_descriptor *file,
              char **text, size_t *size)
{
  /* Opening it anew gives an offset that nobody shares, but needs permissions
     that reading an open directory does not.  */
  int host = openat (file->host, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (host < 0 && errno == EACCES && !(fcntl (file->host, F_GETFL) & O_PATH))
    host = fcntl (file->host, F_DUPFD_CLOEXEC, 0);
  TRY (wo_wasi_outcome (host));
  DIR *directory = fdopendir (host);
  if (!directory)
    {
      close (host);
      return WASI_ENOMEM;
    }
  rewinddir (directory);
  FILE *listing = open_memstream (text, size);
  uint32_t error
      = listing ? write_entries (wasi, directory, listing) : WASI_ENOMEM;
  if (listing && (fclose (listing) != 0 || !*text))
    error = WASI_ENOMEM;
  closedir (directory);
  return error;
}

uint32_t
wo_wasi_fd_readdir (struct wasmopt_wasi *wasi, uint32_t number,
                    uint32_t address, uint32_t size, uint64_t cookie,
                    uint32_t result)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, RIGHT_READDIR, &file));
  char *buffer = GUEST_ARRAY (char, address, size);
  guest_u32 *used = GUEST (guest_u32, result);
  if (!buffer || !used)
    return WASI_EFAULT;
  if (file->host < 0)
    return WASI_ENOTCAPABLE;
  pthread_mutex_lock (&wasi->lock);
  if (cookie == 0 || !file->listing)
    {
      pthread_mutex_unlock (&wasi->lock);
      char *listing = NULL;
      size_t listing_size;
      uint32_t error = make_listing (wasi, file, &listing, &listing_size);
      if (error)
        {
          free (listing);
          return error;
        }
      pthread_mutex_lock (&wasi->lock);
      free (file->listing);
      file->listing = listing;
      file->listing_size = listing_size;
    }
  cookie = MIN (cookie, file->listing_size);
  size = MIN (size, file->listing_size - cookie);
  memcpy (buffer, file->listing + cookie, size);
  pthread_mutex_unlock (&wasi->lock);
  *used = size;
  return WASI_SUCCESS;
}

/* A socket is a standard stream, or one of a pair.  */
static uint32_t
find_socket (struct wasmopt_wasi *wasi, uint32_t number, uint64_t right,
             struct wo_descriptor **found)
{
  TRY (wo_wasi_find (wasi, number, 0, found));
  if ((*found)->type != TYPE_STREAM_SOCKET
      && (*found)->type != TYPE_DATAGRAM_SOCKET)
    return wo_wasi_error (ENOTSOCK);
  return (*found)->rights & right ? WASI_SUCCESS : WASI_ENOTCAPABLE;
}

uint32_t
wo_wasi_sock_accept (struct wasmopt_wasi *wasi, uint32_t number,
                     uint32_t flags, uint32_t result)
{
  HELD (listener);
  TRY (find_socket (wasi, number, RIGHT_ACCEPT, &listener));
  guest_u32 *accepted = GUEST (guest_u32, result);
  if (!accepted)
    return WASI_EFAULT;
  if (flags & ~FLAG_NONBLOCK)
    return WASI_EINVAL;
  int host;
  do
    host = BLOCK (accept4, listener->host, NULL, NULL,
                  SOCK_CLOEXEC | (flags ? SOCK_NONBLOCK : 0));
  while (must_repeat (listener, host, POLLIN));
  TRY (wo_wasi_outcome (host));
  struct wo_descriptor *connection = wo_new_descriptor ((struct wo_descriptor){
      .host = host, .flags = flags, .rights = listener->rights });
  return wo_wasi_add (wasi, (struct wo_entry){ connection, false }, 0,
                      accepted);
}

uint32_t
wo_wasi_sock_recv (struct wasmopt_wasi *wasi, uint32_t number, uint32_t list,
                   uint32_t count, uint32_t flags, uint32_t size_result,
                   uint32_t flags_result)
{
  static const int host_flags[]
      = { 0, MSG_PEEK, MSG_WAITALL, MSG_PEEK | MSG_WAITALL };
  HELD (file);
  struct buffers buffers;
  TRY (find_socket (wasi, number, RIGHT_READ, &file));
  TRY (find_buffers (list, count, &buffers));
  guest_u32 *received = GUEST (guest_u32, size_result);
  guest_u16 *truncated = GUEST (guest_u16, flags_result);
  if (!received || !truncated)
    return WASI_EFAULT;
  if (flags >= COUNT_OF (host_flags))
    return WASI_EINVAL;

  struct msghdr message
      = { .msg_iov = buffers.items, .msg_iovlen = buffers.count };
  ssize_t size;
  do
    size = BLOCK (recvmsg, file->host, &message, host_flags[flags]);
  while (must_repeat (file, size, POLLIN));
  TRY (wo_wasi_outcome (size));
  *received = size;
  *truncated = (message.msg_flags & MSG_TRUNC) != 0;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_sock_send (struct wasmopt_wasi *wasi, uint32_t number, uint32_t list,
                   uint32_t count, uint32_t flags, uint32_t result)
{
  HELD (file);
  struct buffers buffers;
  TRY (find_socket (wasi, number, RIGHT_WRITE, &file));
  TRY (find_buffers (list, count, &buffers));
  guest_u32 *sent = GUEST (guest_u32, result);
  if (!sent)
    return WASI_EFAULT;
  if (flags)
    return WASI_EINVAL;

  /* WASI has no flag by which the guest could hold SIGPIPE back.  */
  struct msghdr message
      = { .msg_iov = buffers.items, .msg_iovlen = buffers.count };
  ssize_t size;
  do
    size = BLOCK (sendmsg, file->host, &message, MSG_NOSIGNAL);
  while (must_repeat (file, size, POLLOUT));
  TRY (wo_wasi_outcome (size));
  *sent = size;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_sock_shutdown (struct wasmopt_wasi *wasi, uint32_t number,
                       uint32_t directions)
{
  static const int how[] = { SHUT_RD, SHUT_WR, SHUT_RDWR };
  HELD (file);
  TRY (find_socket (wasi, number, RIGHT_SHUTDOWN, &file));
  if (directions - 1 >= COUNT_OF (how))
    return WASI_EINVAL;
  return wo_wasi_outcome (shutdown (file->host, how[directions - 1]));
}
