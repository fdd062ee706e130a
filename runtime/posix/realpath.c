/* realpath: following a path one name at a time.  */

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/posix/host.h"

struct walk
{
  /* Where we are: empty for the root, else with a slash before each name.  */
  char resolved[PATH_MAX];
  size_t length;

  /* The names still to follow, which end where PENDING does.  */
  char pending[PATH_MAX], *next;
  int links;
};

static int
follow_first (struct walk *walk, const char *path, size_t length)
{
  if (length == 0)
    return ENOENT;
  if (length > (size_t) (walk->next - walk->pending))
    return ENAMETOOLONG;
  walk->next -= length;
  memcpy (walk->next, path, length);
  if (*path == '/')
    walk->length = 0;
  return 0;
}

static void
go_up (struct walk *walk)
{
  while (walk->length > 0 && walk->resolved[--walk->length] != '/')
    ;
}

static int
go_down (struct walk *walk, const char *name, size_t length)
{
  if (walk->length + length + 2 > PATH_MAX)
    return ENAMETOOLONG;
  walk->resolved[walk->length++] = '/';
  memcpy (walk->resolved + walk->length, name, length);
  walk->length += length;
  walk->resolved[walk->length] = '\0';

  struct stat status;
  bool has_more = *walk->next != '\0';
  if (lstat (walk->resolved, &status) != 0)
    /* An engine may offer a folder and hide those above it.  */
    return errno == ENOTCAPABLE && has_more ? 0 : errno;
  if (!S_ISLNK (status.st_mode))
    return has_more && !S_ISDIR (status.st_mode) ? ENOTDIR : 0;

  if (++walk->links > SYMLOOP_MAX)
    return ELOOP;
  char target[PATH_MAX];
  ssize_t size = readlink (walk->resolved, target, sizeof target);
  if (size < 0)
    return errno;
  go_up (walk);
  return follow_first (walk, target, strnlen (target, size));
}

/* Whether `..' stays in the path.  Our host's root may stand for a working
   directory, and then has others above it.  */
static bool
climbs_above_root (const struct walk *walk)
{
  if (walk->length > 0)
    return walk->length >= 3
           && memcmp (walk->resolved + walk->length - 3, "/..", 3) == 0;
  struct stat root, above;
  return has_host ()
         && (stat ("/", &root) != 0 || stat ("/..", &above) != 0
             || root.st_ino != above.st_ino || root.st_dev != above.st_dev);
}

char *
__wasmopt_resolve_path (const char *path)
{
  struct walk walk;
  walk.length = walk.links = 0;
  walk.next = walk.pending + PATH_MAX - 1;
  *walk.next = '\0';
  int error = follow_first (&walk, path, strlen (path));
  if (!error && *path != '/')
    {
      /* It has no links in it, so the walk starts at its end.  */
      if (!__wasmopt_working_directory (walk.resolved, PATH_MAX))
        return errno == ERANGE ? fail_with_null (ENAMETOOLONG) : NULL;
      walk.length = walk.resolved[1] ? strlen (walk.resolved) : 0;
    }

  while (!error && *(walk.next += strspn (walk.next, "/")))
    {
      const char *name = walk.next;
      size_t length = strcspn (name, "/");
      walk.next += length;
      if (length == 2 && name[0] == '.' && name[1] == '.'
          && !climbs_above_root (&walk))
        go_up (&walk);
      else if (length != 1 || name[0] != '.')
        error = go_down (&walk, name, length);
    }
  if (error)
    return fail_with_null (error);
  return walk.length ? strndup (walk.resolved, walk.length) : strdup ("/");
}

OFFERED char *
realpath (const char *restrict path, char *restrict buffer)
{
  if (!path)
    return fail_with_null (EINVAL);
  char *resolved = __wasmopt_resolve_path (path);
  if (!resolved || !buffer)
    return resolved;
  strcpy (buffer, resolved);
  free (resolved);
  return buffer;
}
