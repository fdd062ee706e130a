/* The working directory, which starts as the one the program was run from.

   WASI has no working directory.  wasi-libc keeps one in a variable, which
   starts as the root, so "a" and "/a" would be the same file.  `wasmopt run`
   therefore offers the host's root, and after it a folder whose name is
   "wasmopt-cwd:DIRECTORY".  Seeing that, we look up every path in the root,
   and start in DIRECTORY.  Under other engines nothing changes.

   This file replaces the two that use the variable in libc.  That way the
   linker keeps the constructor only in programs that use paths.  */

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/api.h>
#include <wasi/libc-find-relpath.h>
#include <wasi/libc.h>

#include "runtime/posix/layer.h"

#define ROOT_DESCRIPTOR 3
#define MARK_DESCRIPTOR 4
#define MARK "wasmopt-cwd:"

/* In a missing folder, so that it cannot be made either.  */
#define NO_SUCH_PATH "\1wasmopt-empty-path/-"

/* libc registers the engine's directories at priority 51.  */
#define AFTER_PREOPENS 52
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

char *__wasilibc_cwd = "/";

OFFERED char *
getcwd (char *buffer, size_t size)
{
  size_t needed = strlen (__wasilibc_cwd) + 1;
  if (!buffer && size == 0)
    size = needed;
  if (size < needed)
    return fail_with_null (size == 0 ? EINVAL : ERANGE);
  if (!buffer)
    buffer = malloc (size);
  return buffer ? memcpy (buffer, __wasilibc_cwd, needed) : NULL;
}

OFFERED int
chdir (const char *path)
{
  /* So that getcwd gives no "..", and no symbolic link.  */
  char *folder = __wasmopt_resolve_path (path);
  struct stat status;
  if (!folder)
    return -1;
  if (stat (folder, &status) != 0 || !S_ISDIR (status.st_mode))
    {
      free (folder);
      return fail (ENOTDIR);
    }

  static char *previous;
  free (previous);
  __wasilibc_cwd = previous = folder;
  return 0;
}

/* Make *BUFFER, which has *SIZE bytes, hold NEEDED.  */
static bool
reserve (char **buffer, size_t *size, size_t needed)
{
  if (*buffer && needed <= *size)
    return true;
  char *larger = realloc (*buffer, needed);
  if (!larger)
    return false;
  *buffer = larger;
  *size = needed;
  return true;
}

/* libc asks this for the engine's folder that holds PATH, and for the REST of
   the path from there.  */
int
__wasilibc_find_relpath_alloc (const char *path, const char **folder_name,
                               char **rest, size_t *rest_size, int can_grow)
{
  /* The empty path names nothing, but engines take it for the folder.  */
  if (!*path)
    path = NO_SUCH_PATH;

  static char *absolute;
  static size_t absolute_size;
  const char *start = *path == '/' ? "" : __wasilibc_cwd;
  if (!reserve (&absolute, &absolute_size, strlen (start) + strlen (path) + 2))
    return -1;
  char *end = stpcpy (absolute, start);
  if (end > absolute && end[-1] != '/')
    *end++ = '/';
  strcpy (end, path);

  const char *found;
  int folder = __wasilibc_find_abspath (absolute, folder_name, &found);
  if (folder < 0)
    return -1;
  size_t size = strlen (found) + 1;
  if (size > *rest_size && !(can_grow && reserve (rest, rest_size, size)))
    return fail (ERANGE);
  memcpy (*rest, found, size);
  return __wasmopt_folder_base + folder;
}

__attribute__ ((constructor (AFTER_PREOPENS))) static void
enter_working_directory (void)
{
  __wasi_prestat_t folder;
  if (__wasi_fd_prestat_get (MARK_DESCRIPTOR, &folder) != 0)
    return;
  size_t length = folder.u.dir.pr_name_len;
  char *name = calloc (length + 1, 1);
  if (name
      && __wasi_fd_prestat_dir_name (MARK_DESCRIPTOR, (uint8_t *) name, length)
             == 0
      && strncmp (name, MARK, strlen (MARK)) == 0
      && __wasilibc_register_preopened_fd (ROOT_DESCRIPTOR, "") == 0)
    __wasilibc_cwd = name + strlen (MARK);
  else
    free (name);
}
