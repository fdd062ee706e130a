/* Checking the functions on streams, and those that read and write files.  */

#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "runtime/sanitizers/address/address.h"

/* A stream is allocated, so this also finds one that has been closed.  */
#define USES(stream) READS (stream, 1)

INPUT (ssize_t, read, (int file, void *buffer, size_t size), size,
       read (file, landing, size), result > 0 ? result : 0)
INPUT (ssize_t, pread, (int file, void *buffer, size_t size, off_t offset),
       size, pread (file, landing, size, offset), result > 0 ? result : 0)

/* The functions that also have a form without a lock.  */
#define TRANSFERS(suffix)                                                     \
  INPUT (size_t, fread##suffix,                                               \
         (void *buffer, size_t each, size_t count, FILE *stream),             \
         total_size (count, each),                                            \
         (USES (stream), fread##suffix (landing, each, count, stream)),       \
         (result * each))                                                     \
  INPUT (                                                                     \
      char *, fgets##suffix, (char *buffer, int size, FILE *stream),          \
      size > 0 ? size : 0,                                                    \
      (USES (stream), fgets##suffix (landing, size, stream) ? buffer : NULL), \
      result ? strlen (landing) + 1 : 0)                                      \
  CHECK (size_t, fwrite##suffix,                                              \
         (const void *buffer, size_t each, size_t count, FILE *stream),       \
         (buffer, each, count, stream),                                       \
         (USES (stream), READS (buffer, total_size (count, each))))           \
  CHECK (int, fputs##suffix, (const char *text, FILE *stream),                \
         (text, stream), (USES (stream), READS_TEXT (text)))

TRANSFERS ()
TRANSFERS (_unlocked)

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
CHECK (int, fseeko, (FILE * stream, off_t offset, int whence),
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
ON_STREAM (off_t, ftello)
ON_STREAM (void, rewind)
ON_STREAM (void, clearerr)
PUTS_BYTE (fputc)
PUTS_BYTE (putc)
PUTS_BYTE (ungetc)

CHECK (FILE *, fopen, (const char *path, const char *mode), (path, mode),
       (READS_TEXT (path), READS_TEXT (mode)))
CHECK (FILE *, fdopen, (int file, const char *mode), (file, mode),
       READS_TEXT (mode))
CHECK (FILE *, freopen, (const char *path, const char *mode, FILE *stream),
       (path, mode, stream),
       (path ? READS_TEXT (path) : 0, READS_TEXT (mode), USES (stream)))
