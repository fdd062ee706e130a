/* The working directory, and finding paths from it.

   Our host keeps it, and takes any path from there.  WASI has none, so under
   other engines it is a path in a variable, which starts as the root.

   This file replaces the two that use that variable in libc.  That way the
   linker keeps the constructor only in programs that use paths.  */

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/libc-find-relpath.h>

#include "runtime/posix/location.h"

/* In a missing folder, so that it cannot be made either.  */
#define NO_SUCH_PATH "\1wasmopt-empty-path/-"

/* libc registers the engine's directories at priority 51.  */
#define BEFORE_PREOPENS 49
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

char *__wasilibc_cwd = "/";

/* A path may be longer than PATH_MAX.  */
static char *
allocate_hosts_directory (void)
{
  for (size_t size = PATH_MAX;; size *= 2)
    {
      char *buffer = malloc (size);
      if (buffer && ask (where, buffer, size) == 0)
        return realloc (buffer, strlen (buffer) + 1) ?: buffer;
      free (buffer);
      if (!buffer || errno != ERANGE)
        return NULL;
    }
}

char *
__wasmopt_working_directory (char *buffer, size_t size)
{
  HOLD_RUNTIME_LOCK;
  if (size == 0 && buffer)
    return fail_with_null (EINVAL);
  if (size == 0)
    return has_host () ? allocate_hosts_directory () : strdup (__wasilibc_cwd);
  char *place = buffer ?: malloc (size);
  if (!place)
    return NULL;
  if (has_host () ? ask (where, place, size) == 0
                  : strlcpy (place, __wasilibc_cwd, size) < size)
    return place;
  if (!buffer)
    free (place);
  return has_host () ? NULL : fail_with_null (ERANGE);
}

OFFERED char *
getcwd (char *buffer, size_t size)
{
  return __wasmopt_working_directory (buffer, size);
}

OFFERED char *
get_current_dir_name (void)
{
  return __wasmopt_working_directory (NULL, 0);
}

OFFERED int
chdir (const char *path)
{
  if (has_host ())
    return path ? ask (enter, WO_HERE, path, true) : fail (EFAULT);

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

  HOLD_RUNTIME_LOCK;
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
  HOLD_RUNTIME_LOCK;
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

  const char *found = path;
  *folder_name = "";
  int folder = has_host ()
                   ? WO_HERE
                   : __wasilibc_find_abspath (absolute, folder_name, &found);
  if (folder < 0)
    return -1;
  size_t size = strlen (found) + 1;
  if (size > *rest_size && !(can_grow && reserve (rest, rest_size, size)))
    return fail (ERANGE);
  memcpy (*rest, found, size);
  return has_host () ? folder : __wasmopt_folder_base + folder;
}

bool
__wasmopt_locate (int folder, const char *path, struct location *found)
{
  *found = (struct location){ folder, path, NULL };
  if (!path)
    return fail_with_null (EFAULT);
  if (folder != AT_FDCWD && *path != '/')
    return true;
  found->folder = WO_HERE;
  if (has_host ())
    return true;
  const char *name;
  found->folder = __wasilibc_find_relpath_alloc (
      path, &name, &found->allocated, &(size_t){ 0 }, true);
  found->path = found->allocated;
  if (found->folder < 0 && errno != ENOMEM)
    errno = ENOTCAPABLE;
  return found->folder >= 0;
}

/* Older versions of libc have a constructor in its place.  */
void __wasilibc_populate_preopens (void) __attribute__ ((weak));

/* Until then, the descriptors that the program inherited are hidden behind
   WASI's preopens.  */
__attribute__ ((constructor (BEFORE_PREOPENS))) static void
greet_host (void)
{
  if (!has_host () && __wasilibc_populate_preopens)
    __wasilibc_populate_preopens ();
}
