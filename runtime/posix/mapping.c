/* mmap and its kin, on memory from the heap.  Our host can share it with a
   file.  Any other mapping of a file is a copy, and no page can be protected.
 */

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/posix/host.h"

/* Linux's major number 1 and minor number 5.  */
#define ZERO_DEVICE 0x105

enum page
{
  PAGE_UNMAPPED,
  PAGE_ANONYMOUS,
  PAGE_TO_LEND,  /* Anonymous, and for the children of fork too.  */
  PAGE_LENT,     /* Likewise, once the host shares it.  */
  PAGE_PRIVATE,  /* A copy of part of a file.  */
  PAGE_SHARED,   /* Likewise, but a store would have to reach the file.  */
  PAGE_READABLE, /* Part of a file itself, which the host has mapped.  */
  PAGE_WRITABLE
};

/* Its memory is freed when the last of its pages is unmapped.  */
struct mapping
{
  struct mapping *next;
  char *start;
  size_t page_count, mapped_count;
  unsigned char pages[]; /* Of enum page.  */
};

static struct mapping *mappings;

/* For each page of memory, whether other processes may write it.  */
static bool shared_pages[UINTPTR_MAX / PAGESIZE + 1];

pid_t
__wasmopt_sharer (const void *address)
{
  return shared_pages[(uintptr_t) address / PAGESIZE] && has_process ()
             ? ask (identify, WO_ID_PROCESS)
             : 0;
}

static size_t
count_pages (size_t size)
{
  return size / PAGESIZE + (size % PAGESIZE != 0);
}

static bool
is_aligned (const void *address)
{
  return (uintptr_t) address % PAGESIZE == 0;
}

/* The mapping whose memory has all SIZE bytes at ADDRESS, or null.  */
static struct mapping *
find_mapping (const char *address, size_t size)
{
  for (struct mapping *mapping = mappings; mapping; mapping = mapping->next)
    {
      size_t first
          = ((uintptr_t) address - (uintptr_t) mapping->start) / PAGESIZE;
      if (first < mapping->page_count
          && count_pages (size) <= mapping->page_count - first)
        return mapping;
    }
  return NULL;
}

static struct mapping *
make_mapping (size_t page_count)
{
  struct mapping *mapping = calloc (1, sizeof *mapping + page_count);
  void *start;
  if (!mapping || page_count > SIZE_MAX / PAGESIZE
      || posix_memalign (&start, PAGESIZE, page_count * PAGESIZE) != 0)
    {
      free (mapping);
      return NULL;
    }
  mapping->next = mappings;
  mapping->start = start;
  mapping->page_count = page_count;
  return mappings = mapping;
}

/* Whether that PAGE of MAPPING starts in the SIZE bytes at ADDRESS.  */
static bool
lies_in (const struct mapping *mapping, size_t page, const char *address,
         size_t size)
{
  return (uintptr_t) mapping->start + page * PAGESIZE - (uintptr_t) address
         < size;
}

static bool
is_hosts (enum page kind)
{
  return kind == PAGE_LENT || kind == PAGE_READABLE || kind == PAGE_WRITABLE;
}

static void
mark_pages (struct mapping *mapping, const char *address, size_t size,
            enum page kind)
{
  char *first_shared = NULL, *end_of_shared = NULL;
  for (size_t page = 0; page < mapping->page_count; page++)
    if (lies_in (mapping, page, address, size))
      {
        if (is_hosts (mapping->pages[page]))
          {
            end_of_shared = mapping->start + (page + 1) * PAGESIZE;
            first_shared
                = first_shared ? first_shared : end_of_shared - PAGESIZE;
          }
        mapping->mapped_count += (kind != PAGE_UNMAPPED)
                                 - (mapping->pages[page] != PAGE_UNMAPPED);
        mapping->pages[page] = kind;
        shared_pages[(uintptr_t) mapping->start / PAGESIZE + page]
            = kind == PAGE_TO_LEND || kind == PAGE_WRITABLE;
      }

  /* What the heap puts there next is no file's, and no other process's.  */
  if (first_shared
      && ask (share, first_shared, end_of_shared - first_shared, false) != 0)
    abort ();
}

int
__wasmopt_share_mappings (void)
{
  for (struct mapping *mapping = mappings; mapping; mapping = mapping->next)
    for (size_t first = 0, end; first < mapping->page_count; first = end + 1)
      {
        for (end = first;
             end < mapping->page_count && mapping->pages[end] == PAGE_TO_LEND;)
          end++;
        if (end > first
            && ask (share, mapping->start + first * PAGESIZE,
                    (end - first) * PAGESIZE, true)
                   != 0)
          return -1;
        memset (mapping->pages + first, PAGE_LENT, end - first);
      }
  return 0;
}

/* How many pages in the SIZE bytes at ADDRESS are of that KIND.  */
static size_t
count_kind (const char *address, size_t size, enum page kind)
{
  size_t count = 0;
  for (struct mapping *mapping = mappings; mapping; mapping = mapping->next)
    for (size_t page = 0; page < mapping->page_count; page++)
      count += mapping->pages[page] == kind
               && lies_in (mapping, page, address, size);
  return count;
}

static void
unmap (const char *address, size_t size)
{
  for (struct mapping **link = &mappings, *mapping; (mapping = *link);)
    {
      mark_pages (mapping, address, size, PAGE_UNMAPPED);
      if (mapping->mapped_count != 0)
        link = &mapping->next;
      else
        {
          *link = mapping->next;
          free (mapping->start);
          free (mapping);
        }
    }
}

/* Return how many bytes FILE had, or -1.  */
static ssize_t
read_pages (char *address, size_t size, int file, off_t offset)
{
  size_t done = 0;
  for (ssize_t count = 1; done < size && count != 0; done += count)
    if ((count = pread (file, address + done, size - done, offset + done)) < 0)
      return -1;
  return done;
}

/* Return 0 or an error.  Mapping /dev/zero is the older way to get anonymous
   pages.  */
static int
check_file (int file, bool *is_anonymous)
{
  struct stat status;
  if (fstat (file, &status) != 0)
    return errno;
  *is_anonymous = S_ISCHR (status.st_mode) && status.st_rdev == ZERO_DEVICE;
  return S_ISREG (status.st_mode) || *is_anonymous ? 0 : ENODEV;
}

/* Have the host put SIZE bytes of FILE at START, which is zeroed.  */
static bool
share_with_file (struct mapping *mapping, char *start, size_t size,
                 bool is_writable, int file, off_t offset)
{
  if (ask (share, start, count_pages (size) * PAGESIZE, false) != 0
      || ask (map_file, start, size, file, &offset, is_writable) != 0)
    return false;
  mark_pages (mapping, start, size,
              is_writable ? PAGE_WRITABLE : PAGE_READABLE);
  return true;
}

static void *
refuse_mapping (int error)
{
  errno = error;
  return MAP_FAILED;
}

OFFERED void *
mmap (void *address, size_t size, int protection, int flags, int file,
      off_t offset)
{
  HOLD_RUNTIME_LOCK;
  bool is_fixed = flags & MAP_FIXED, is_anonymous = flags & MAP_ANONYMOUS;
  if (size == 0 || offset < 0 || !(flags & (MAP_PRIVATE | MAP_SHARED))
      || (is_fixed && !is_aligned (address)))
    return refuse_mapping (EINVAL);
  if (protection & PROT_EXEC)
    return refuse_mapping (ENOTSUP);
  int error = is_anonymous ? 0 : check_file (file, &is_anonymous);
  if (error)
    return refuse_mapping (error);

  struct mapping *mapping = is_fixed ? find_mapping (address, size)
                                     : make_mapping (count_pages (size));
  if (!mapping)
    return refuse_mapping (ENOMEM);
  char *start = is_fixed ? address : mapping->start;
  size_t wanted = size;
  size = count_pages (size) * PAGESIZE;
  mark_pages (mapping, start, size,
              flags & MAP_SHARED
                  ? (is_anonymous ? PAGE_TO_LEND : PAGE_SHARED)
                  : (is_anonymous ? PAGE_ANONYMOUS : PAGE_PRIVATE));

  if (!is_anonymous && flags & MAP_SHARED)
    {
      if (share_with_file (mapping, start, wanted, protection & PROT_WRITE,
                           file, offset))
        return start;

      /* Programs fall back on write, where a copy would lose their changes. */
      bool cannot_share = errno == ENOSYS || errno == ENOTSUP;
      if (!cannot_share || (protection & PROT_WRITE))
        {
          error = cannot_share ? ENODEV : errno;
          unmap (start, size);
          return refuse_mapping (error);
        }
    }

  ssize_t filled = is_anonymous ? 0 : read_pages (start, size, file, offset);
  if (filled == -1)
    {
      unmap (start, size);
      return refuse_mapping (EACCES);
    }
  memset (start + filled, 0, size - filled);
  return start;
}

OFFERED int
munmap (void *address, size_t size)
{
  HOLD_RUNTIME_LOCK;
  if (size == 0 || !is_aligned (address))
    return fail (EINVAL);
  unmap (address, size);
  return 0;
}

OFFERED void *
mremap (void *address, size_t old_size, size_t size, int flags, ...)
{
  HOLD_RUNTIME_LOCK;
  if (size == 0 || !is_aligned (address) || (flags & ~MREMAP_MAYMOVE))
    return refuse_mapping (EINVAL);
  struct mapping *mapping = find_mapping (address, old_size);
  if (!mapping)
    return refuse_mapping (EFAULT);
  size_t old_count = count_pages (old_size), count = count_pages (size);
  if (size <= old_size)
    {
      unmap ((char *) address + count * PAGESIZE,
             (old_count - count) * PAGESIZE);
      return address;
    }

  /* For a copy, more of its file would have to be read, and that may be closed
     by now.  */
  enum page kind
      = mapping->pages[((char *) address - mapping->start) / PAGESIZE];
  bool is_file = kind == PAGE_READABLE || kind == PAGE_WRITABLE;
  if (kind == PAGE_UNMAPPED || kind == PAGE_PRIVATE || kind == PAGE_SHARED
      || count_kind (address, old_size, kind) != old_count)
    return refuse_mapping (ENOMEM);
  if (count == old_count)
    return !is_file || ask (map_again, address, size, address) == 0
               ? address
               : refuse_mapping (ENOMEM);

  /* A copy of a page that is lent would not be shared.  */
  struct mapping *larger
      = flags && kind != PAGE_LENT ? make_mapping (count) : NULL;
  if (!larger)
    return refuse_mapping (ENOMEM);
  char *moved = larger->start;
  if (!is_file)
    memset (mempcpy (moved, address, old_count * PAGESIZE), 0,
            (count - old_count) * PAGESIZE);
  else if (ask (share, moved, count * PAGESIZE, false) != 0
           || ask (map_again, moved, size, address) != 0)
    {
      unmap (moved, size);
      return refuse_mapping (ENOMEM);
    }
  mark_pages (larger, moved, count * PAGESIZE, kind);
  unmap (address, old_size);
  /* The new pages lie outside what was unmapped, which the analyser misses.
     NOLINTNEXTLINE(clang-analyzer-unix.Malloc) */
  return moved;
}

/* No page changes its protection.  All can be read and written, and never run,
   but for those of a shared file that were mapped for reading.  */
OFFERED int
mprotect (void *address, size_t size, int protection)
{
  HOLD_RUNTIME_LOCK;
  if (!is_aligned (address))
    return fail (EINVAL);
  if ((protection & PROT_WRITE)
      && (count_kind (address, size, PAGE_SHARED)
          || count_kind (address, size, PAGE_READABLE)))
    return fail (EACCES);
  return protection == (PROT_READ | PROT_WRITE) ? 0 : fail (ENOSYS);
}

/* Stores reach the file at once, so this is only for its disk.  */
OFFERED int
msync (void *address, size_t size, int flags)
{
  HOLD_RUNTIME_LOCK;
  if (!is_aligned (address))
    return fail (EINVAL);
  if (!find_mapping (address, size))
    return fail (ENOMEM);
  return flags & MS_SYNC && count_kind (address, size, PAGE_WRITABLE)
             ? ask (sync_pages, address, count_pages (size) * PAGESIZE)
             : 0;
}

OFFERED int
posix_madvise (void *, size_t, int)
{
  return 0;
}

/* Allocators count on MADV_DONTNEED to clear their pages.  */
OFFERED int
madvise (void *address, size_t size, int advice)
{
  HOLD_RUNTIME_LOCK;
  if (!is_aligned (address))
    return fail (EINVAL);
  struct mapping *mapping = find_mapping (address, size);
  if (advice == MADV_DONTNEED && mapping)
    for (size_t page = 0; page < mapping->page_count; page++)
      if (mapping->pages[page] == PAGE_ANONYMOUS
          && lies_in (mapping, page, address, size))
        memset (mapping->start + page * PAGESIZE, 0, PAGESIZE);
  return 0;
}
