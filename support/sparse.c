/* Files with long runs of zeros, which take neither memory nor disk.  */

#include "support/sparse.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

/* Fewer zeros than this are not worth a part of their own.  */
#define SHORTEST_RUN 16

static const unsigned char zeros[4096];

bool
wo_are_zeros (const unsigned char *bytes, size_t size)
{
  return size == 0 || (!*bytes && memcmp (bytes, bytes + 1, size - 1) == 0);
}

/* The part that is being gathered.  */
struct part
{
  struct wo_bytes bytes;
  uint64_t zero_count;
};

static void
end_part (struct wo_bytes *packed, struct part *part)
{
  wo_put_sized (packed, &part->bytes);
  wo_put_uleb (packed, part->zero_count);
  part->bytes.size = part->zero_count = 0;
}

static void
pack_bytes (struct wo_bytes *packed, struct part *part,
            const unsigned char *next, const unsigned char *end)
{
  while (next < end)
    {
      const unsigned char *start = next;
      while (next < end && *next)
        next++;
      if (next > start)
        {
          if (part->zero_count >= SHORTEST_RUN)
            end_part (packed, part);
          wo_put_bytes (&part->bytes, zeros, part->zero_count);
          wo_put_bytes (&part->bytes, start, next - start);
          part->zero_count = 0;
        }
      for (; next < end && !*next; next++)
        part->zero_count++;
    }
}

bool
wo_pack_file (struct wo_bytes *packed, int descriptor)
{
  struct part part = { 0 };
  off_t at = 0, size = lseek (descriptor, 0, SEEK_END);
  while (at < size)
    {
      off_t start = lseek (descriptor, at, SEEK_DATA);
      if (start < 0 && errno == ENXIO)
        start = size;
      unsigned char buffer[1 << 16];
      ssize_t count = pread (descriptor, buffer, sizeof buffer, start);
      if (count < 0 || start + count == at)
        break;
      part.zero_count += start - at;
      pack_bytes (packed, &part, buffer, buffer + count);
      at = start + count;
    }
  if (size > 0)
    end_part (packed, &part);
  wo_bytes_free (&part.bytes);
  return at == size;
}

bool
wo_is_packed (struct wo_reader packed, uint64_t limit)
{
  while (wo_remaining (&packed))
    {
      struct wo_reader bytes = wo_get_sized (&packed);
      if (__builtin_sub_overflow (limit, wo_remaining (&bytes), &limit)
          || __builtin_sub_overflow (limit, wo_get_uleb (&packed), &limit))
        return false;
    }
  return !packed.failed;
}

/* Whether FILE reads as zeros wherever writing skips a stretch.  */

static bool
can_skip (FILE *file)
{
  struct stat status;
  return fstat (fileno (file), &status) == 0 && S_ISREG (status.st_mode)
         && ftello (file) >= status.st_size
         && !(fcntl (fileno (file), F_GETFL) & O_APPEND);
}

bool
wo_unpack_file (FILE *file, struct wo_reader packed)
{
  bool skips = can_skip (file);
  while (wo_remaining (&packed) && !ferror (file))
    {
      struct wo_reader bytes = wo_get_sized (&packed);
      fwrite (bytes.next, 1, wo_remaining (&bytes), file);
      uint64_t count = wo_get_uleb (&packed);
      /* A seek alone does not make a file longer.  */
      if (skips && count > sizeof zeros)
        {
          if (fseeko (file, (off_t) count - 1, SEEK_CUR) != 0)
            return false;
          count = 1;
        }
      while (count && !ferror (file))
        count -= fwrite (zeros, 1, MIN (count, sizeof zeros), file);
    }
  return !ferror (file);
}
