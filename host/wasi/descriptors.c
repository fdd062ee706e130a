/* WASI's state, its table of descriptors, and the calls on that table.  */

#include "host/wasi/wasi.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define STREAM_COUNT 3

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
                     | (ALL_RIGHTS & ~(FILE_RIGHTS | SOCKET_RIGHTS))
};

/* The host's errors, in the order of WASI's numbers for them.  */
/* clang-format off */
static const unsigned char errors[] = {
  0, E2BIG, EACCES, EADDRINUSE, EADDRNOTAVAIL, EAFNOSUPPORT, EAGAIN, EALREADY,
  EBADF, EBADMSG, EBUSY, ECANCELED, ECHILD, ECONNABORTED, ECONNREFUSED,
  ECONNRESET, EDEADLK, EDESTADDRREQ, EDOM, EDQUOT, EEXIST, EFAULT, EFBIG,
  EHOSTUNREACH, EIDRM, EILSEQ, EINPROGRESS, EINTR, EINVAL, EIO, EISCONN,
  EISDIR, ELOOP, EMFILE, EMLINK, EMSGSIZE, EMULTIHOP, ENAMETOOLONG, ENETDOWN,
  ENETRESET, ENETUNREACH, ENFILE, ENOBUFS, ENODEV, ENOENT, ENOEXEC, ENOLCK,
  ENOLINK, ENOMEM, ENOMSG, ENOPROTOOPT, ENOSPC, ENOSYS, ENOTCONN, ENOTDIR,
  ENOTEMPTY, ENOTRECOVERABLE, ENOTSOCK, ENOTSUP, ENOTTY, ENXIO, EOVERFLOW,
  EOWNERDEAD, EPERM, EPIPE, EPROTO, EPROTONOSUPPORT, EPROTOTYPE, ERANGE, EROFS,
  ESPIPE, ESRCH, ESTALE, ETIMEDOUT, ETXTBSY, EXDEV
};
/* clang-format on */
_Static_assert(sizeof errors == WASI_ENOTCAPABLE, "one entry for each number");

uint32_t
wo_wasi_error (int error)
{
  const unsigned char *entry = memchr (errors, error, sizeof errors);
  return entry ? entry - errors : WASI_EIO;
}

uint32_t
wo_wasi_outcome (long result)
{
  return result < 0 ? wo_wasi_error (errno) : WASI_SUCCESS;
}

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

/* Fill in the type of DESCRIPTOR, and keep the rights that suit it.
   wasi-libc takes a character device that cannot seek for a terminal.  */
static void
classify (struct wo_descriptor *descriptor)
{
  struct stat status;
  int kind;
  descriptor->is_open = true;
  descriptor->type = fstat (descriptor->host, &status) == 0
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

static uint32_t
release (struct wo_descriptor *descriptor)
{
  uint32_t error = descriptor->is_open && !descriptor->is_borrowed
                       ? wo_wasi_outcome (close (descriptor->host))
                       : WASI_SUCCESS;
  free (descriptor->granted_name);
  free (descriptor->listing);
  *descriptor = (struct wo_descriptor){ 0 };
  return error;
}

/* Put DESCRIPTOR in the first free entry from NUMBER on.  Return that, or -1
   after closing it.  */
static long
insert (struct wasmopt_wasi *wasi, struct wo_descriptor descriptor,
        uint32_t number)
{
  classify (&descriptor);
  while (number < wasi->descriptor_count && wasi->descriptors[number].is_open)
    number++;
  if (number == wasi->descriptor_count)
    {
      struct wo_descriptor *more
          = reallocarray (wasi->descriptors, number + 1, sizeof *more);
      if (!more)
        {
          release (&descriptor);
          errno = ENOMEM;
          return -1;
        }
      wasi->descriptors = more;
      wasi->descriptor_count++;
    }
  wasi->descriptors[number] = descriptor;
  return number;
}

uint32_t
wo_wasi_add (struct wasmopt_wasi *wasi, struct wo_descriptor descriptor,
             guest_u32 *number)
{
  long found = insert (wasi, descriptor, 0);
  if (found >= 0)
    *number = found;
  return wo_wasi_outcome (found);
}

uint32_t
wo_wasi_find (struct wasmopt_wasi *wasi, uint32_t number, uint64_t rights,
              struct wo_descriptor **found)
{
  if (number >= wasi->descriptor_count || !wasi->descriptors[number].is_open)
    return WASI_EBADF;
  *found = &wasi->descriptors[number];
  uint64_t missing = rights & ~(*found)->rights;
  if ((missing & DIRECTORY_RIGHTS & ~STREAM_RIGHTS)
      && (*found)->type != TYPE_DIRECTORY)
    return WASI_ENOTDIR;
  if (missing)
    return WASI_ENOTCAPABLE;
  if (((*found)->grant & WASMOPT_GRANT_READ_ONLY)
      && (rights & CHANGING_RIGHTS))
    return WASI_EROFS;
  return WASI_SUCCESS;
}

/* A copy of the null-terminated STRINGS, in one allocation.  */
static char **
copy_strings (char *const *strings)
{
  size_t count = 0, size = 0;
  for (; strings && strings[count]; count++)
    size += strlen (strings[count]) + 1;
  char **copy = calloc (1, (count + 1) * sizeof *copy + size);
  if (!copy)
    return NULL;
  char *text = (char *) (copy + count + 1);
  for (size_t i = 0; i < count; i++)
    {
      copy[i] = text;
      text = stpcpy (text, strings[i]) + 1;
    }
  return copy;
}

wasmopt_wasi *
wasmopt_wasi_new (char *const *arguments, char *const *environment)
{
  wasmopt_wasi *wasi = calloc (1, sizeof *wasi);
  if (!wasi)
    return NULL;
  wasi->arguments = copy_strings (arguments);
  wasi->environment = copy_strings (environment);
  wasi->descriptors = calloc (STREAM_COUNT, sizeof *wasi->descriptors);
  if (!wasi->arguments || !wasi->environment || !wasi->descriptors)
    {
      wasmopt_wasi_free (wasi);
      return NULL;
    }
  wasi->descriptor_count = STREAM_COUNT;
  for (int number = 0; number < STREAM_COUNT; number++)
    wasmopt_wasi_set_stream (wasi, number, number);
  return wasi;
}

void
wasmopt_wasi_free (wasmopt_wasi *wasi)
{
  if (!wasi)
    return;
  for (uint32_t number = 0; number < wasi->descriptor_count; number++)
    release (&wasi->descriptors[number]);
  free (wasi->descriptors);
  free (wasi->arguments);
  free (wasi->environment);
  free (wasi);
}

int
wasmopt_wasi_set_stream (wasmopt_wasi *wasi, int number, int descriptor)
{
  if (number < 0 || number >= STREAM_COUNT)
    {
      errno = EINVAL;
      return -1;
    }
  struct wo_descriptor *stream = &wasi->descriptors[number];
  release (stream);
  if (descriptor == -1)
    return 0;
  int flags = fcntl (descriptor, F_GETFL);
  if (flags < 0)
    return -1;

  /* A stream that happens to be a directory grants nothing beneath it.  */
  stream->rights = FILE_RIGHTS | SOCKET_RIGHTS;
  if ((flags & O_ACCMODE) == O_RDONLY)
    stream->rights &= ~CHANGING_RIGHTS;
  if ((flags & O_ACCMODE) == O_WRONLY)
    stream->rights &= ~RIGHT_READ;
  stream->host = descriptor;
  stream->flags = flags & O_APPEND ? FLAG_APPEND : 0;
  stream->is_borrowed = true;
  classify (stream);
  return 0;
}

int
wasmopt_wasi_grant (wasmopt_wasi *wasi, const char *directory,
                    const char *name, int flags)
{
  /* A directory that can be entered but not listed is still of use.  */
  int host = open (directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (host < 0)
    return -1;
  struct wo_descriptor granted
      = { .host = host,
          .rights = ALL_RIGHTS,
          .inherited_rights = ALL_RIGHTS,
          .grant = flags,
          .granted_name = strdup (name ? name : directory) };
  if (!granted.granted_name)
    {
      close (host);
      return -1;
    }
  return insert (wasi, granted, STREAM_COUNT) < 0 ? -1 : 0;
}

uint32_t
wo_wasi_fd_close (struct wasmopt_wasi *wasi, uint32_t number)
{
  struct wo_descriptor *descriptor;
  TRY (wo_wasi_find (wasi, number, 0, &descriptor));
  return release (descriptor);
}

uint32_t
wo_wasi_fd_renumber (struct wasmopt_wasi *wasi, uint32_t from, uint32_t to)
{
  struct wo_descriptor *source, *target;
  TRY (wo_wasi_find (wasi, from, 0, &source));
  TRY (wo_wasi_find (wasi, to, 0, &target));
  if (source != target)
    {
      release (target);
      *target = *source;
      *source = (struct wo_descriptor){ 0 };
    }
  return WASI_SUCCESS;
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
  struct wo_descriptor *descriptor;
  TRY (wo_wasi_find (wasi, number, 0, &descriptor));
  if (!state)
    return WASI_EFAULT;
  *state = (struct state){ descriptor->type, descriptor->flags, 0,
                           descriptor->rights, descriptor->inherited_rights };
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_fdstat_set_flags (struct wasmopt_wasi *wasi, uint32_t number,
                             uint32_t flags)
{
  struct wo_descriptor *descriptor;
  TRY (wo_wasi_find (wasi, number, RIGHT_SET_FLAGS, &descriptor));
  if (flags & ~ALL_FLAGS)
    return WASI_EINVAL;

  /* Linux ignores the other flags once a file is open.  */
  uint32_t changed
      = (flags ^ descriptor->flags) & (FLAG_APPEND | FLAG_NONBLOCK);
  int present = fcntl (descriptor->host, F_GETFL);
  TRY (wo_wasi_outcome (present));
  TRY (wo_wasi_outcome (fcntl (descriptor->host, F_SETFL,
                               (present & ~wo_wasi_host_flags (changed))
                                   | wo_wasi_host_flags (flags & changed))));
  descriptor->flags ^= changed;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_fd_fdstat_set_rights (struct wasmopt_wasi *wasi, uint32_t number,
                              uint64_t rights, uint64_t inherited_rights)
{
  struct wo_descriptor *descriptor;
  TRY (wo_wasi_find (wasi, number, 0, &descriptor));
  if ((rights & ~descriptor->rights)
      || (inherited_rights & ~descriptor->inherited_rights))
    return WASI_ENOTCAPABLE;
  descriptor->rights = rights;
  descriptor->inherited_rights = inherited_rights;
  return WASI_SUCCESS;
}

static uint32_t
find_granted_name (struct wasmopt_wasi *wasi, uint32_t number,
                   const char **name)
{
  struct wo_descriptor *descriptor;
  TRY (wo_wasi_find (wasi, number, 0, &descriptor));
  *name = descriptor->granted_name;
  return *name ? WASI_SUCCESS : WASI_EBADF;
}

uint32_t
wo_wasi_fd_prestat_get (struct wasmopt_wasi *wasi, uint32_t number,
                        uint32_t address)
{
  const char *name;
  TRY (find_granted_name (wasi, number, &name));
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
  const char *name;
  TRY (find_granted_name (wasi, number, &name));
  uint8_t *buffer = GUEST_ARRAY (uint8_t, address, size);
  size_t length = strlen (name);
  if (!buffer)
    return WASI_EFAULT;
  if (size < length)
    return WASI_ENAMETOOLONG;
  memcpy (buffer, name, length < size ? length + 1 : length);
  return WASI_SUCCESS;
}
