/* Functions that are one of libc's in another form.  */

#include <arpa/inet.h>
#include <arpa/nameser.h>
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <wasi/api.h>
#include <wasi/libc.h>

#include "runtime/posix/layer.h"

OFFERED void *
memalign (size_t alignment, size_t size)
{
  return aligned_alloc (alignment, size);
}

OFFERED void *
valloc (size_t size)
{
  return aligned_alloc (PAGESIZE, size);
}

OFFERED ssize_t
getrandom (void *buffer, size_t size, unsigned)
{
  int error = __wasi_random_get (buffer, size);
  return error ? fail (error) : (ssize_t) size;
}

/* libc's gives WASI's own error for a file that is not open for writing.  */
OFFERED int
ftruncate (int file, off_t size)
{
  int error = size < 0 ? EINVAL : __wasi_fd_filestat_set_size (file, size);
  return error ? fail (error == ENOTCAPABLE ? EINVAL : error) : 0;
}

/* libc's looks for the file before it looks at the size.  */
OFFERED int
truncate (const char *path, off_t size)
{
  if (size < 0)
    return fail (EINVAL);
  int file = __wasilibc_open_nomode (path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0)
    return -1;
  int error = __wasi_fd_filestat_set_size (file, size);
  close (file);
  return error ? fail (error == ENOTCAPABLE ? EINVAL : error) : 0;
}

/* C11 removed it, and older programs still call it.  */
char *gets (char *buffer);

OFFERED char *
gets (char *buffer)
{
  char *end = buffer;
  int byte;
  while ((byte = getchar ()) != EOF && byte != '\n')
    *end++ = byte;
  if (byte == EOF && (end == buffer || !feof (stdin)))
    return NULL;
  *end = '\0';
  return buffer;
}

/* The one thread always has each stream's lock.  */

OFFERED void
flockfile (FILE *)
{
}

OFFERED void
funlockfile (FILE *)
{
}

OFFERED int
ftrylockfile (FILE *)
{
  return 0;
}

OFFERED char *
ctermid (char *buffer)
{
  static char own[L_ctermid];
  return strcpy (buffer ?: own, "/dev/tty");
}

OFFERED int
readdir_r (DIR *restrict folder, struct dirent *restrict buffer,
           struct dirent **restrict result)
{
  int saved_errno = errno;
  errno = 0;
  struct dirent *entry = readdir (folder);
  int error = entry ? 0 : errno;
  errno = saved_errno;
  *result = entry ? memcpy (buffer, entry,
                            offsetof (struct dirent, d_name)
                                + strlen (entry->d_name) + 1)
                  : NULL;
  return error;
}

OFFERED int
futimes (int file, const struct timeval times[2])
{
  struct timespec converted[2];
  return futimens (file, convert_times (times, converted));
}

OFFERED int
lutimes (const char *path, const struct timeval times[2])
{
  struct timespec converted[2];
  return utimensat (AT_FDCWD, path, convert_times (times, converted),
                    AT_SYMLINK_NOFOLLOW);
}

/* Where ns_msg_getflag finds each flag of a DNS message, by RFC 1035.  */
OFFERED const struct _ns_flagdata _ns_flagdata[16] = {
  [ns_f_qr] = { 1 << 15, 15 }, [ns_f_opcode] = { 15 << 11, 11 },
  [ns_f_aa] = { 1 << 10, 10 }, [ns_f_tc] = { 1 << 9, 9 },
  [ns_f_rd] = { 1 << 8, 8 },   [ns_f_ra] = { 1 << 7, 7 },
  [ns_f_z] = { 1 << 6, 6 },    [ns_f_ad] = { 1 << 5, 5 },
  [ns_f_cd] = { 1 << 4, 4 },   [ns_f_rcode] = { 15, 0 },
};

OFFERED unsigned
ns_get16 (const unsigned char *bytes)
{
  return bytes[0] << 8 | bytes[1];
}

OFFERED unsigned long
ns_get32 (const unsigned char *bytes)
{
  return ns_get16 (bytes) << 16 | ns_get16 (bytes + 2);
}

OFFERED void
ns_put16 (unsigned value, unsigned char *bytes)
{
  bytes[0] = value >> 8;
  bytes[1] = value;
}

OFFERED void
ns_put32 (unsigned long value, unsigned char *bytes)
{
  ns_put16 (value >> 16, bytes);
  ns_put16 (value, bytes + 2);
}

OFFERED in_addr_t
inet_addr (const char *text)
{
  struct in_addr address;
  return inet_aton (text, &address) ? address.s_addr : INADDR_NONE;
}

OFFERED char *
inet_ntoa (struct in_addr address)
{
  static char text[INET_ADDRSTRLEN];
  inet_ntop (AF_INET, &address, text, sizeof text);
  return text;
}
