/* Checking the functions on streams and files.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include "runtime/sanitizers/address/address.h"

/* A stream is allocated, so this also finds one that has been closed.  */
#define USES(stream) READS (stream, 1)

/* Where input of up to SIZE bytes for BUFFER is to go.  A buffer that is too
   small is a fault only if the input overflows it, and by then the report must
   still be possible.  So such input goes elsewhere first.  */

static void *
landing_for (void *buffer, size_t size)
{
  if (is_usable ((uintptr_t) buffer, size) || size > PTRDIFF_MAX / 2)
    return buffer;
  return take_own (size);
}

/* ENTRY has put SIZE bytes at LANDING.  */

static void
deliver (const char *entry, void *buffer, void *landing, size_t size)
{
  check_range (entry, buffer, size, true);
  if (landing == buffer)
    return;
  memcpy (buffer, landing, size);
  release_own (landing);
}

/* CALL reads at most ROOM bytes for BUFFER into LANDING, and gives a RESULT
   from which SIZE follows.  */
#define INPUT(type, name, parameters, room, call, size)                       \
  type CHECKED (name) parameters                                              \
  {                                                                           \
    void *landing = landing_for (buffer, room);                               \
    type result = call;                                                       \
    deliver (OWN_NAME, buffer, landing, size);                                \
    return result;                                                            \
  }

INPUT (ssize_t, read, (int file, void *buffer, size_t size), size,
       read (file, landing, size), result > 0 ? result : 0)
INPUT (ssize_t, pread, (int file, void *buffer, size_t size, off_t offset),
       size, pread (file, landing, size, offset), result > 0 ? result : 0)
INPUT (ssize_t, readlink, (const char *path, char *buffer, size_t size), size,
       (READS_TEXT (path), readlink (path, landing, size)),
       result > 0 ? result : 0)
INPUT (size_t, fread, (void *buffer, size_t each, size_t count, FILE *stream),
       total_size (count, each),
       (USES (stream), fread (landing, each, count, stream)), (result * each))
INPUT (char *, fgets, (char *buffer, int size, FILE *stream),
       size > 0 ? size : 0,
       (USES (stream), fgets (landing, size, stream) ? buffer : NULL),
       result ? strlen (landing) + 1 : 0)
INPUT (size_t, strftime,
       (char *buffer, size_t size, const char *format, const struct tm *time),
       size,
       (READS_TEXT (format), READS (time, sizeof *time),
        strftime (landing, size, format, time)),
       size && (result || !*(char *) landing) ? result + 1 : 0)

static void
check_parts (const char *entry, const struct iovec *parts, int count,
             size_t total, bool writes)
{
  for (int i = 0; i < count && total; i++)
    {
      check_range (entry, &parts[i], sizeof *parts, false);
      size_t size = least (parts[i].iov_len, total);
      check_range (entry, parts[i].iov_base, size, writes);
      total -= size;
    }
}

ssize_t
CHECKED (readv) (int file, const struct iovec *parts, int count)
{
  ssize_t total = readv (file, parts, count);
  check_parts (OWN_NAME, parts, count, total > 0 ? total : 0, true);
  return total;
}

CHECK (ssize_t, writev, (int file, const struct iovec *parts, int count),
       (file, parts, count),
       check_parts (OWN_NAME, parts, count, SIZE_MAX, false))
CHECK (ssize_t, write, (int file, const void *buffer, size_t size),
       (file, buffer, size), READS (buffer, size))
CHECK (ssize_t, pwrite,
       (int file, const void *buffer, size_t size, off_t offset),
       (file, buffer, size, offset), READS (buffer, size))
CHECK (size_t, fwrite,
       (const void *buffer, size_t each, size_t count, FILE *stream),
       (buffer, each, count, stream),
       (USES (stream), READS (buffer, total_size (count, each))))
CHECK (int, fputs, (const char *text, FILE *stream), (text, stream),
       (USES (stream), READS_TEXT (text)))
CHECK (int, puts, (const char *text), (text), READS_TEXT (text))
CHECK (void, perror, (const char *text), (text), if (text) READS_TEXT (text))

static void
check_line (const char *entry, char **line, size_t *size, FILE *stream)
{
  check_range (entry, stream, 1, false);
  if (!line || !size)
    return;
  check_range (entry, line, sizeof *line, true);
  check_range (entry, size, sizeof *size, true);
  if (*line)
    check_range (entry, *line, *size, true);
}

CHECK (ssize_t, getline, (char **line, size_t *size, FILE *stream),
       (line, size, stream), check_line (OWN_NAME, line, size, stream))
CHECK (ssize_t, getdelim, (char **line, size_t *size, int end, FILE *stream),
       (line, size, end, stream), check_line (OWN_NAME, line, size, stream))
CHECK (int, setvbuf, (FILE * stream, char *buffer, int mode, size_t size),
       (stream, buffer, mode, size),
       (USES (stream), WRITES (buffer, buffer ? size : 0)))
CHECK (int, fflush, (FILE * stream), (stream), if (stream) USES (stream))
CHECK (int, fseek, (FILE * stream, long offset, int whence),
       (stream, offset, whence), USES (stream))

#define ON_STREAM(type, name)                                                 \
  CHECK (type, name, (FILE * stream), (stream), USES (stream))
#define PUTS_BYTE(name)                                                       \
  CHECK (int, name, (int byte, FILE *stream), (byte, stream), USES (stream))

ON_STREAM (int, fclose)
ON_STREAM (int, fgetc)
ON_STREAM (int, getc)
ON_STREAM (int, feof)
ON_STREAM (int, ferror)
ON_STREAM (int, fileno)
ON_STREAM (long, ftell)
ON_STREAM (void, rewind)
PUTS_BYTE (fputc)
PUTS_BYTE (putc)
PUTS_BYTE (ungetc)

CHECK (FILE *, fopen, (const char *path, const char *mode), (path, mode),
       (READS_TEXT (path), READS_TEXT (mode)))
CHECK (int, remove, (const char *path), (path), READS_TEXT (path))
CHECK (int, unlink, (const char *path), (path), READS_TEXT (path))
CHECK (int, rename, (const char *from, const char *to), (from, to),
       (READS_TEXT (from), READS_TEXT (to)))
CHECK (int, stat, (const char *path, struct stat *status), (path, status),
       (READS_TEXT (path), WRITES (status, sizeof *status)))
CHECK (int, fstat, (int file, struct stat *status), (file, status),
       WRITES (status, sizeof *status))
CHECK (char *, getenv, (const char *name), (name), READS_TEXT (name))
