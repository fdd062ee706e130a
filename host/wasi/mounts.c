/* The guest's tree of files: what is mounted where.  */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/wasi/wasi.h"

#define DIRECTORY_FLAGS (O_PATH | O_DIRECTORY | O_CLOEXEC)

const char *
wo_path_beneath (const char *path, const char *top)
{
  size_t length = strlen (top);
  return strncmp (path, top, length) == 0
                 && (path[length] == '/' || path[length] == '\0')
             ? path + length
             : NULL;
}

/* Of two with one name, the later hides the earlier.  */
struct wo_mount *
wo_find_mount (const struct wasmopt_wasi *wasi, const char *path)
{
  struct wo_mount *best = NULL;
  for (struct wo_mount *mount = wasi->mounts; mount; mount = mount->next)
    {
      const char *rest = wo_path_beneath (path, mount->name);
      if (rest && !wo_path_beneath (rest, "/..")
          && (!best || strlen (mount->name) > strlen (best->name)))
        best = mount;
    }
  return best;
}

bool
wo_is_above_mount (const struct wasmopt_wasi *wasi, const char *path)
{
  for (const struct wo_mount *mount = wasi->mounts; mount; mount = mount->next)
    {
      const char *rest = wo_path_beneath (mount->name, path);
      if (rest && *rest)
        return true;
    }
  return false;
}

/* PATH as seen from the directory START, by its text alone.  It may go above
   the root if it CLIMBS.  */
static char *
join_plainly (const char *start, const char *path, bool climbs)
{
  char *joined = malloc (strlen (start) + strlen (path) + 2);
  if (!joined)
    return NULL;
  char *end = stpcpy (joined, *path == '/' ? "" : start);
  while (*(path += strspn (path, "/")))
    {
      size_t length = strcspn (path, "/");
      if (length == 2 && memcmp (path, "..", 2) == 0
          && !(climbs && wo_only_climbs (joined, end - joined)))
        while (end > joined && *--end != '/')
          ;
      else if (length != 1 || *path != '.')
        {
          *end++ = '/';
          end = mempcpy (end, path, length);
        }
      path += length;
    }
  *end = '\0';
  return joined;
}

static void
free_mount (struct wo_mount *mount)
{
  if (mount->kind != MOUNT_STREAM && mount->host >= 0)
    close (mount->host);
  free (mount->name);
  free (mount->real);
  free (mount->made);
  free (mount);
}

struct wo_mount *
wo_add_mount (struct wasmopt_wasi *wasi, struct wo_mount model)
{
  struct wo_mount *mount = malloc (sizeof *mount);
  if (!mount)
    return NULL;
  const char *here = wasi->here->place ? wasi->here->place : "";
  *mount = model;
  mount->name = join_plainly (here, model.name, !wasi->has_real_paths);
  mount->real = join_plainly ("", model.real, false);
  if (!mount->name || !mount->real)
    {
      mount->host = -1;
      free_mount (mount);
      return NULL;
    }
  for (struct wo_mount *other = wasi->mounts; other; other = other->next)
    {
      other->is_shadowed |= wo_path_beneath (mount->name, other->name) != NULL;

      /* The guest may already have a descriptor for the one that is hidden. */
      if (strcmp (mount->name, other->name) == 0
          && strcmp (mount->real, other->real) == 0)
        other->is_read_only = mount->is_read_only;
    }
  mount->is_shadowed = wo_is_above_mount (wasi, mount->name);
  mount->next = wasi->mounts;
  return wasi->mounts = mount;
}

struct wo_mount *
wo_mount_directory (struct wasmopt_wasi *wasi, const char *directory,
                    const char *name, bool is_read_only)
{
  /* A directory that can be entered but not listed is still of use.  */
  char real[PATH_MAX];
  int host = realpath (directory, real) ? open (real, DIRECTORY_FLAGS) : -1;
  if (host < 0)
    return NULL;
  struct wo_mount *mount = wo_add_mount (
      wasi, (struct wo_mount){ .kind = MOUNT_DIRECTORY,
                               .name = name ? (char *) name : real,
                               .real = real,
                               .host = host,
                               .is_read_only = is_read_only });
  if (!mount)
    close (host);
  return mount;
}

void
wo_free_mounts (struct wasmopt_wasi *wasi)
{
  while (wasi->mounts)
    {
      struct wo_mount *mount = wasi->mounts;
      wasi->mounts = mount->next;
      free_mount (mount);
    }
}

struct wo_descriptor *
wo_open_mount (struct wo_mount *mount, const char *place)
{
  char *copy = strdup (mount ? mount->name : place);
  if (!copy)
    return NULL;
  return wo_new_descriptor (
      (struct wo_descriptor){ .host = mount ? mount->host : -1,
                              .rights = ALL_RIGHTS,
                              .inherited_rights = ALL_RIGHTS,
                              .mount = mount,
                              .place = copy,
                              .reach = mount ? REACH_BENEATH : REACH_MOUNTS,
                              .is_borrowed = true });
}

bool
wo_offer_directory (struct wasmopt_wasi *wasi, struct wo_descriptor *directory,
                    const char *name)
{
  if (directory && !(directory->granted_name = strdup (name)))
    wo_release_descriptor (&directory);
  uint32_t number;
  return wo_wasi_add (wasi, (struct wo_entry){ directory, true },
                      STDERR_FILENO + 1, &number)
         == WASI_SUCCESS;
}

uint32_t
wo_make_temporary (struct wasmopt_wasi *wasi, struct wo_mount *mount)
{
  uint32_t error = WASI_SUCCESS;
  char path[PATH_MAX];
  wo_tidy_on_signals (wasi);
  pthread_mutex_lock (&wasi->lock);
  if (!mount->made)
    {
      if (snprintf (path, sizeof path, "%s/wasmopt-XXXXXX", mount->real)
          >= PATH_MAX)
        error = WASI_ENAMETOOLONG;
      else if (!mkdtemp (path) || chmod (path, S_IRWXU) != 0
               || !(mount->made = strdup (path)))
        error = wo_wasi_error (errno);
    }
  if (mount->made && mount->host < 0)
    {
      int host = open (mount->made, DIRECTORY_FLAGS);
      error = wo_wasi_outcome (host);
      mount->host = host;
    }
  pthread_mutex_unlock (&wasi->lock);
  return error;
}

uint32_t
wo_find_place (const struct wo_descriptor *directory, char place[PATH_MAX])
{
  const struct wo_mount *mount = directory->mount;
  const char *top = directory->place, *rest = "";
  char real[PATH_MAX];
  if (!top)
    {
      /* The kernel knows where it is now, whatever has been renamed.  */
      struct stat status;
      if (!mount)
        return WASI_ENOTCAPABLE;
      TRY (wo_wasi_outcome (fstat (directory->host, &status)));
      ssize_t length = readlink (wo_descriptor_path (directory->host).text,
                                 real, sizeof real - 1);
      TRY (wo_wasi_outcome (length));
      real[length == 1 ? 0 : length] = '\0';
      top = mount->name;
      rest = wo_path_beneath (real, mount->made ? mount->made : mount->real);
      if (!rest || status.st_nlink == 0)
        return WASI_ENOENT;
    }
  return snprintf (place, PATH_MAX, "%s%s", top, rest) < PATH_MAX
             ? WASI_SUCCESS
             : WASI_ENAMETOOLONG;
}
