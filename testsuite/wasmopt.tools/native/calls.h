/* WASI's calls, without libc between us and the runtime.  */
#include <string.h>
#include <wasi/api.h>

#define EXPECT(error, call) ((call) == __WASI_ERRNO_##error || (fail (__LINE__), 0))
#define OK(call) EXPECT (SUCCESS, call)
#define HOLDS(condition) ((condition) || (fail (__LINE__), 0))

#define FOLLOW __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW
#define READ_WRITE ((__wasi_rights_t) -1)
#define READ_ONLY (~__WASI_RIGHTS_FD_WRITE)

/* Say which line failed, and stop.  */
static void
fail (int line)
{
  char text[] = "line 000\n";
  for (int i = 7; i > 4; i--, line /= 10)
    text[i] += line % 10;
  size_t size;
  (void) !__wasi_fd_write (2, &(__wasi_ciovec_t){ (void *) text, 9 }, 1, &size);
  __wasi_proc_exit (1);
}

static int opened;

static int
open_at (int folder, const char *path, int how, __wasi_rights_t rights)
{
  return __wasi_path_open (folder, FOLLOW, path, how, rights, -1, 0, &opened);
}

static int
put (int file, const char *text)
{
  size_t size;
  return __wasi_fd_write (file, &(__wasi_ciovec_t){ (void *) text, strlen (text) },
                          1, &size);
}

static int
holds_next (int file, const char *text)
{
  char buffer[64];
  size_t size;
  return __wasi_fd_read (file, &(__wasi_iovec_t){ (void *) buffer, 64 }, 1, &size) == 0
         && size == strlen (text) && memcmp (buffer, text, size) == 0;
}
