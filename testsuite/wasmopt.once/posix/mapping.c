/* mmap gives whole, aligned pages, which can be unmapped in parts.  */

#include "posix.h"

#include <sys/mman.h>

#define BOTH (PROT_READ | PROT_WRITE)
#define ANONYMOUS (MAP_PRIVATE | MAP_ANONYMOUS)

int
main (void)
{
  size_t page = getpagesize ();
  CHECK (page == (size_t) sysconf (_SC_PAGESIZE));

  /* Over 4 GiB in all, so each must be given back.  */
  for (int round = 0; round < 1100; round++)
    {
      char *start = mmap (NULL, 64 * page, BOTH, ANONYMOUS, -1, 0);
      CHECK (start != MAP_FAILED && (uintptr_t) start % page == 0);
      CHECK (start[0] == 0 && start[64 * page - 1] == 0);
      start[0] = start[64 * page - 1] = 1;
      CHECK (munmap (start + page, page) == 0 && munmap (start, page) == 0);
      CHECK (start[64 * page - 1] == 1);
      CHECK (munmap (start + 2 * page, 62 * page) == 0);
    }

  FILE *stream = tmpfile ();
  int file = fileno (stream);
  CHECK (pwrite (file, "second", 6, page) == 6);
  char *text = mmap (NULL, 6, BOTH, MAP_PRIVATE, file, page);
  CHECK (SAME (text, "second") && text[page - 1] == 0);

  char *area = mmap (NULL, 2 * page, PROT_NONE, ANONYMOUS, -1, 0);
  CHECK (mprotect (area, 2 * page, BOTH) == 0);
  area[0] = 'x';
  CHECK (madvise (area, page, MADV_DONTNEED) == 0 && area[0] == 0);
  CHECK (mmap (area + page, page, BOTH, MAP_PRIVATE | MAP_FIXED, file, page)
         == area + page);
  CHECK (SAME (area + page, "second"));
  area[0] = 'x';
  CHECK (madvise (area, 2 * page, MADV_DONTNEED) == 0 && area[0] == 0);
  CHECK (SAME (area + page, "second"));

#ifdef __wasi__
  /* A store to a shared page would never reach its file.  */
  CHECK (mmap (area + page, 1, PROT_READ, MAP_SHARED | MAP_FIXED, file, page)
         == area + page);
  CHECK_FAILS (EACCES, mprotect (area + page, 1, BOTH));
  CHECK_FAILS (EACCES, mprotect (area, page + 1, PROT_WRITE));
  CHECK (mprotect (area, page, BOTH) == 0);
  CHECK (mmap (area + page, 1, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, page)
         == area + page);
  CHECK (mprotect (area, 2 * page, BOTH) == 0);
#endif

  area = mmap (NULL, page, BOTH, ANONYMOUS, -1, 0);
  strcpy (area, "moved");
  area = mremap (area, page, 9 * page, MREMAP_MAYMOVE);
  CHECK (SAME (area, "moved") && area[9 * page - 1] == 0);

  CHECK_GIVES (MAP_FAILED, EINVAL, mmap (NULL, 0, BOTH, ANONYMOUS, -1, 0));
  CHECK_GIVES (MAP_FAILED, ENOMEM, mmap (NULL, -1, BOTH, ANONYMOUS, -1, 0));
  CHECK_GIVES (MAP_FAILED, EBADF, mmap (NULL, 1, BOTH, MAP_PRIVATE, 99, 0));
  CHECK_FAILS (EINVAL, munmap (area + 1, 1));
#ifdef __wasi__
  CHECK_GIVES (MAP_FAILED, ENODEV, mmap (NULL, 1, BOTH, MAP_SHARED, file, 0));
  CHECK_FAILS (ENOSYS, mprotect (area, page, PROT_NONE));
#endif
}
