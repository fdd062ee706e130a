/* The door's operations that put the kernel's own mappings in the guest's
   memory, in place of whole pages of it.

   The kernel's pages are smaller than the guest's, and touching one that is
   past the end of its file raises SIGBUS.  The guest expects zeros up to the
   end of its own page.  So if the file ends in the last, that page gets only
   what the file has now, and what the guest may mean to write.  What it may
   mean to read is a tail, which goes in place once the file has grown.  */

#include <errno.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "host/wasi/wasi.h"

#define KERNEL_PAGE_BYTES 4096

static uint32_t
find_pages (uint32_t address, uint64_t size, char **pages)
{
  if (!(*pages = GUEST_ARRAY (char, address, size)))
    return WASI_EFAULT;
  if ((address | size) % WASMOPT_PAGE_BYTES != 0)
    return WASI_EINVAL;

  /* Any other memory moves as it grows, and must stay a single mapping.  */
  return wo_stays_in_place (wo_guest_memory) ? WASI_SUCCESS : WASI_ENOTSUP;
}

static bool
move_pages (void *from, size_t size, char *to)
{
  return mremap (from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, to)
         != MAP_FAILED;
}

/* Move the new mapping FRESH over PAGES.  If mmap itself were to put it there,
   a failure could leave a hole.  */
static uint32_t
replace_pages (char *pages, size_t size, void *fresh)
{
  if (fresh == MAP_FAILED)
    return wo_wasi_error (errno);
  if (move_pages (fresh, size, pages))
    return WASI_SUCCESS;
  munmap (fresh, size);
  return WASI_ENOMEM;
}

/* Return whether there was room for it.  */
static bool
add_tail (struct wasmopt_wasi *wasi, struct wo_tail tail)
{
  pthread_mutex_lock (&wasi->lock);
  bool has_room = wasi->tail_count < MOST_TAILS;
  if (has_room)
    wasi->tails[wasi->tail_count++] = tail;
  pthread_mutex_unlock (&wasi->lock);
  return has_room;
}

static void
drop_tails (struct wasmopt_wasi *wasi, const char *pages, size_t size)
{
  pthread_mutex_lock (&wasi->lock);
  for (unsigned i = wasi->tail_count; i-- > 0;)
    if (wasi->tails[i].place >= pages && wasi->tails[i].place < pages + size)
      {
        munmap (wasi->tails[i].aside, wasi->tails[i].size);
        wasi->tails[i] = wasi->tails[--wasi->tail_count];
      }
  pthread_mutex_unlock (&wasi->lock);
}

/* A system call that reads PAGE gets EFAULT where we would get SIGBUS.  */
static bool
is_in_file (const char *page)
{
  return syscall (SYS_futex, page, FUTEX_WAIT_PRIVATE, 1,
                  &(struct timespec){ 0 })
             == 0
         || errno != EFAULT;
}

void
wo_follow_files (struct wasmopt_wasi *wasi)
{
  pthread_mutex_lock (&wasi->lock);
  for (unsigned i = wasi->tail_count; i-- > 0;)
    {
      struct wo_tail *tail = &wasi->tails[i];
      while (tail->size && is_in_file (tail->aside)
             && move_pages (tail->aside, KERNEL_PAGE_BYTES, tail->place))
        *tail = (struct wo_tail){ tail->place + KERNEL_PAGE_BYTES,
                                  tail->aside + KERNEL_PAGE_BYTES,
                                  tail->size - KERNEL_PAGE_BYTES };
      if (!tail->size)
        *tail = wasi->tails[--wasi->tail_count];
    }
  pthread_mutex_unlock (&wasi->lock);
}

wo_answer
wo_door_share (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size,
               uint32_t is_shared)
{
  char *pages;
  TRY (find_pages (address, size, &pages));
  drop_tails (wasi, pages, size);
  void *fresh = mmap (NULL, size, PROT_READ | PROT_WRITE,
                      MAP_ANONYMOUS | MAP_NORESERVE
                          | (is_shared ? MAP_SHARED : MAP_PRIVATE),
                      -1, 0);
  if (is_shared && fresh != MAP_FAILED)
    memcpy (fresh, pages, size);
  return replace_pages (pages, size, fresh);
}

wo_answer
wo_door_map_file (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size,
                  uint32_t number, uint32_t offset_address,
                  uint32_t is_writable)
{
  HELD (file);
  char *pages;
  off_t offset;
  struct stat status;
  int64_t whole = roundup ((int64_t) size, WASMOPT_PAGE_BYTES);
  TRY (find_pages (address, whole, &pages));
  TRY (wo_copy_in (&offset, offset_address, sizeof offset));
  TRY (wo_wasi_find (wasi, number, 0, &file));
  if (file->type != TYPE_REGULAR_FILE || size == 0 || offset < 0)
    return WASI_EINVAL;
  if ((RIGHT_READ | (is_writable ? RIGHT_WRITE : 0)) & ~file->rights)
    return wo_wasi_error (EACCES);
  TRY (wo_wasi_outcome (fstat (file->host, &status)));
  int64_t in_file = MIN (status.st_size - offset, whole);
  bool ends_in_last_page = in_file > whole - WASMOPT_PAGE_BYTES;
  size_t mapped = roundup (MAX (in_file, size), KERNEL_PAGE_BYTES);
  size_t present = ends_in_last_page && !is_writable
                       ? (size_t) roundup (in_file, KERNEL_PAGE_BYTES)
                       : mapped;

  /* V8 makes all its memory writable as that grows, which a shared mapping
     might not allow.  A private one that is only read follows its file too. */
  char *fresh
      = mmap (NULL, mapped, PROT_READ | (is_writable ? PROT_WRITE : 0),
              is_writable ? MAP_SHARED : MAP_PRIVATE, file->host, offset);
  if (fresh != MAP_FAILED && present < mapped
      && add_tail (wasi, (struct wo_tail){ pages + present, fresh + present,
                                           mapped - present }))
    mapped = present;
  return replace_pages (pages, mapped, fresh);
}

/* The file may be closed by now, so a copy of the old mapping is stretched. */
wo_answer
wo_door_map_again (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size,
                   uint32_t old_address)
{
  (void) wasi;
  char *pages, *old;
  TRY (find_pages (address, roundup ((uint64_t) size, WASMOPT_PAGE_BYTES),
                   &pages));
  TRY (find_pages (old_address, WASMOPT_PAGE_BYTES, &old));
  void *copy = mremap (old, KERNEL_PAGE_BYTES, KERNEL_PAGE_BYTES,
                       MREMAP_MAYMOVE | MREMAP_DONTUNMAP, NULL);
  if (copy == MAP_FAILED)
    return WASI_ENOMEM;
  void *fresh = mremap (copy, KERNEL_PAGE_BYTES, size, MREMAP_MAYMOVE);
  if (fresh != MAP_FAILED)
    return replace_pages (pages, size, fresh);
  munmap (copy, KERNEL_PAGE_BYTES);
  return WASI_ENOMEM;
}

wo_answer
wo_door_sync_pages (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size)
{
  (void) wasi;
  char *pages;
  TRY (find_pages (address, size, &pages));
  return wo_wasi_outcome (msync (pages, size, MS_SYNC));
}
