/* The door's operations that put the kernel's own mappings in the guest's
   memory, in place of whole pages of it.  */

#include <errno.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "host/wasi/wasi.h"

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

/* Move the new mapping FRESH over PAGES.  If mmap itself were to put it there,
   a failure could leave a hole.  */
static uint32_t
replace_pages (char *pages, size_t size, void *fresh)
{
  if (fresh == MAP_FAILED)
    return wo_wasi_error (errno);
  if (mremap (fresh, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, pages)
      != MAP_FAILED)
    return WASI_SUCCESS;
  munmap (fresh, size);
  return WASI_ENOMEM;
}

wo_answer
wo_door_share (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size,
               uint32_t is_shared)
{
  (void) wasi;
  char *pages;
  TRY (find_pages (address, size, &pages));
  void *fresh = mmap (NULL, size, PROT_READ | PROT_WRITE,
                      MAP_ANONYMOUS | MAP_NORESERVE
                          | (is_shared ? MAP_SHARED : MAP_PRIVATE),
                      -1, 0);
  if (is_shared && fresh != MAP_FAILED)
    memcpy (fresh, pages, size);
  return replace_pages (pages, size, fresh);
}

/* The kernel's pages are smaller than the guest's, and touching one that is
   past the end of the file raises SIGBUS.  The guest expects zeros up to the
   end of its own page.  So of the last, the file gets only what it has now,
   and what the guest may mean to write once it has grown.  */
static uint64_t
size_to_map (uint32_t wanted, int64_t in_file, bool is_writable)
{
  uint64_t whole = roundup ((uint64_t) wanted, WASMOPT_PAGE_BYTES);
  bool ends_in_last_page = in_file > (int64_t) (whole - WASMOPT_PAGE_BYTES);
  uint64_t size = !ends_in_last_page ? wanted
                  : is_writable      ? MAX (in_file, wanted)
                                     : in_file;
  return MIN (size, whole);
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
  TRY (find_pages (address, roundup ((uint64_t) size, WASMOPT_PAGE_BYTES),
                   &pages));
  TRY (wo_copy_in (&offset, offset_address, sizeof offset));
  TRY (wo_wasi_find (wasi, number, 0, &file));
  if (file->type != TYPE_REGULAR_FILE || size == 0 || offset < 0)
    return WASI_EINVAL;
  if ((RIGHT_READ | (is_writable ? RIGHT_WRITE : 0)) & ~file->rights)
    return wo_wasi_error (EACCES);
  TRY (wo_wasi_outcome (fstat (file->host, &status)));
  size_t mapped = size_to_map (size, status.st_size - offset, is_writable);

  /* V8 makes all its memory writable as that grows, which a shared mapping
     might not allow.  A private one that is only read follows its file too. */
  return replace_pages (
      pages, mapped,
      mmap (NULL, mapped, PROT_READ | (is_writable ? PROT_WRITE : 0),
            is_writable ? MAP_SHARED : MAP_PRIVATE, file->host, offset));
}

wo_answer
wo_door_sync_pages (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size)
{
  (void) wasi;
  char *pages;
  TRY (find_pages (address, size, &pages));
  return wo_wasi_outcome (msync (pages, size, MS_SYNC));
}
