/* mmap gives whole, aligned pages, which can be unmapped in parts.  */

#include "posix.h"

#include <sys/mman.h>

#define BOTH (PROT_READ | PROT_WRITE)
#define ANONYMOUS (MAP_PRIVATE | MAP_ANONYMOUS)

static void
check_shared_file (size_t page)
{
  char text[8] = "";
  enter_scratch ();
  int file = open ("shared", O_RDWR | O_CREAT, 0600);
  char *view = mmap (NULL, 2 * page + 5000, BOTH, MAP_SHARED, file, 0);
#ifdef OTHER_ENGINE
  CHECK (view == MAP_FAILED && errno == ENODEV);
  exit (0);
#endif
  CHECK (view != MAP_FAILED && ftruncate (file, 2 * page + 5000) == 0);
  strcpy (view + 2 * page + 4990, "stored");
  CHECK (pread (file, text, 6, 2 * page + 4990) == 6 && SAME (text, "stored"));
  CHECK (pwrite (file, "written", 7, page) == 7 && SAME (view + page, "written"));
  CHECK (msync (view, 2 * page + 5000, MS_SYNC) == 0);

  /* The rest of the file's last page is zero.  */
  const char *last = mmap (NULL, page, PROT_READ, MAP_SHARED, file, (2 * page + 5000) / page * page);
  CHECK (last != MAP_FAILED && last[page - 1] == 0);

  /* What is unmapped is no longer the file's.  */
  CHECK (mmap (view + page, page, BOTH, ANONYMOUS | MAP_FIXED, -1, 0) == view + page);
  view[page] = 'x';
  CHECK (munmap (view, 2 * page + 5000) == 0);
  view = mmap (NULL, 3 * page, BOTH, ANONYMOUS, -1, 0);
  memset (view, 'x', 3 * page);
  CHECK (pread (file, text, 7, page) == 7 && SAME (text, "written"));
  CHECK (pread (file, text, 7, 0) == 7 && !*text);

  file = open ("shared", O_RDONLY);
  CHECK_GIVES (MAP_FAILED, EACCES, mmap (NULL, 1, BOTH, MAP_SHARED, file, 0));

  /* Such a mapping does not keep the heap from growing.  */
  view = mmap (NULL, 1, PROT_READ, MAP_SHARED, file, 0);
  char *volatile large = malloc (64 << 20);
  CHECK (large && *view == 0 && write (open ("shared", O_WRONLY), "y", 1) == 1 && *view == 'y');
  free (large);
}

/* A shared mapping keeps up with a file that grows.  */
static void
check_growing_file (size_t page)
{
  char byte = 0;
  int file = open ("growing", O_RDWR | O_CREAT, 0600);
  CHECK (pwrite (file, "first", 5, page) == 5);
  int reader = open ("growing", O_RDONLY);
  char *store = mmap (NULL, 5, BOTH, MAP_SHARED, file, page);
  char *view = mmap (NULL, 5, PROT_READ, MAP_SHARED, reader, page);
  char *windows[40];
  for (int i = 0; i < 40; i++)
    windows[i] = mmap (NULL, 65536, PROT_READ, MAP_SHARED, reader, page);
  CHECK (windows[0][page - 1] == 0 && munmap (windows[1], 65536) == 0);
  char *zeros = mmap (NULL, 65536, BOTH, ANONYMOUS, -1, 0);
  CHECK_GIVES (MAP_FAILED, EINVAL, mmap (NULL, 1, PROT_READ, MAP_SHARED, reader, 7));
  CHECK (close (reader) == 0);

  for (size_t old = 5, size = 10000; size < 1000000; old = size, size *= 4)
    {
      CHECK (ftruncate (file, page + size) == 0);
      store = mremap (store, old, size, MREMAP_MAYMOVE);
      view = mremap (view, old, size, MREMAP_MAYMOVE);
      CHECK (store != MAP_FAILED && view != MAP_FAILED);
      store[size - 1] = 'x';
      CHECK (pread (file, &byte, 1, page + size - 1) == 1 && byte == 'x');
      CHECK (view[size - 1] == 'x' && view[9999] == 'x' && SAME (view, "first"));
    }
  CHECK (windows[0][9999] == 'x' && windows[0][39999] == 'x' && windows[39][9999] == 'x');
  CHECK (zeros[9999] == 0);
  char *volatile large = malloc (128 << 20);
  CHECK (large);
  free (large);

  zeros = mmap (NULL, page, BOTH, MAP_PRIVATE, open ("/dev/zero", O_RDWR), 0);
  CHECK (zeros != MAP_FAILED && zeros[page - 1]++ == 0);
}

int
main (void)
{
  size_t page = getpagesize ();
  CHECK (page == (size_t) sysconf (_SC_PAGESIZE));
  check_shared_file (page);
  check_growing_file (page);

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
  /* A shared page cannot become writable.  */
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
  CHECK_FAILS (ENOSYS, mprotect (area, page, PROT_NONE));
#endif
}
