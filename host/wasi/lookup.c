/* Looking up the guest's paths, which is the sandbox.

   The kernel opens every file, through openat2 with RESOLVE_BENEATH and from a
   directory that the guest was granted.  It refuses `..' and symbolic links
   that lead out, also while another process renames things.  A call with no
   such flag gets an open parent directory and a single name, which it does not
   follow.

   That is all of WASI's rule.  A POSIX program expects more: absolute paths,
   and links and `..' that lead from one grant to another.  For those we first
   walk the guest's tree a name at a time, which only chooses the mount to
   start from.  */

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "host/wasi/command.h"

void
wo_close_path (struct wo_path *path)
{
  if (path->opened >= 0)
    close (path->opened);
  wo_release_descriptor (&path->directory);
}

uint32_t
wo_copy_text (uint32_t address, uint64_t length, char text[PATH_MAX])
{
  const char *bytes = wo_guest_bytes (address, length == TO_ZERO ? 1 : length);
  if (!bytes)
    return WASI_EFAULT;
  if (length == TO_ZERO)
    {
      uint64_t left = wo_memory_size (wo_guest_memory) - address;
      length = strnlen (bytes, left < PATH_MAX ? left : PATH_MAX);
      if (length == left)
        return WASI_EFAULT;
    }
  if (length >= PATH_MAX)
    return WASI_ENAMETOOLONG;
  *(char *) mempcpy (text, bytes, length) = '\0';
  return strlen (text) == length ? WASI_SUCCESS : WASI_EINVAL;
}

uint32_t
wo_read_path (struct wasmopt_wasi *wasi, uint32_t directory, uint64_t rights,
              uint32_t address, uint64_t length, struct wo_path *path)
{
  path->wasi = wasi;
  path->mount = NULL;
  path->use = rights & RIGHT_OPEN        ? USE_READ
              : rights & CHANGING_RIGHTS ? USE_CHANGE
                                         : USE_LOOK;
  TRY (wo_wasi_find (wasi, directory, rights, &path->directory));
  return wo_copy_text (address, length, path->text);
}

/* With all files.  */

static bool
follows_last_link (int flags)
{
  return !(flags & O_NOFOLLOW) && !((flags & O_CREAT) && (flags & O_EXCL));
}

/* Only a path with a link in it needs a closer look, as a rule.  */
static uint32_t
open_anywhere (struct wo_path *path, int flags, mode_t mode)
{
  HELD (named);
  int directory = path->directory->host;
  if (!wo_may_name_descriptor (path->text))
    {
      struct open_how how = { .flags = flags,
                              .mode = flags & O_CREAT ? mode : 0,
                              .resolve = RESOLVE_NO_SYMLINKS };
      path->opened = BLOCK (openat2, directory, path->text, &how, sizeof how);

      /* valgrind and some containers refuse that call.  */
      if (path->opened >= 0
          || (errno != ELOOP && errno != ENOSYS && errno != EPERM))
        return wo_wasi_outcome (path->opened);
    }
  TRY (wo_translate_descriptor (path, follows_last_link (flags), &named));
  path->opened = BLOCK (openat, directory, path->text, flags, mode);
  return wo_wasi_outcome (path->opened);
}

/* Beneath a directory.  */

static uint32_t
open_beneath (int directory, const char *text, int flags, mode_t mode,
              uint64_t resolve, int *opened)
{
  struct open_how how
      = { .flags = flags | O_CLOEXEC,
          .mode = flags & O_CREAT ? mode : 0,
          .resolve = resolve | RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS };

  /* EAGAIN says that a rename elsewhere left the kernel unsure of a `..',
     unless the guest asked not to block.  */
  do
    *opened = BLOCK (openat2, directory, text, &how, sizeof how);
  while (*opened < 0 && errno == EAGAIN && !(flags & O_NONBLOCK));
  return *opened < 0 && errno == EXDEV ? WASI_ENOTCAPABLE
                                       : wo_wasi_outcome (*opened);
}

static bool
roams (const struct wo_path *path)
{
  return path->directory->reach == REACH_MOUNTS || path->wasi->has_greeted;
}

/* WASI's paths name what is in their directory.  Another mount matters to them
   only if it is really there too, and so may have other rights.  */
static bool
holds_another (const struct wasmopt_wasi *wasi, const struct wo_mount *mount)
{
  for (const struct wo_mount *other = wasi->mounts; other; other = other->next)
    {
      const char *named = wo_path_beneath (other->name, mount->name);
      const char *real = wo_path_beneath (other->real, mount->real);
      if (other != mount && named && real && strcmp (named, real) == 0)
        return true;
    }
  return false;
}

/* Open TEXT, which is PATH or a part of it, as the kernel finds it beneath its
   directory.  Return false if the tree must be walked instead.  */
static bool
open_directly (struct wo_path *path, const char *text, int flags, mode_t mode,
               uint32_t *error)
{
  const struct wo_descriptor *directory = path->directory;
  struct wo_mount *mount = directory->mount;
  if (!mount)
    return false;
  bool is_refused = mount->is_read_only && path->use >= USE_WRITE;
  bool is_shadowed = mount->is_shadowed
                     && (roams (path) || holds_another (path->wasi, mount));
  if (!is_refused && !is_shadowed)
    {
      path->mount = mount;
      *error = open_beneath (directory->host, text, flags, mode, 0,
                             &path->opened);
      return *error != WASI_ENOTCAPABLE || !roams (path);
    }
  if (roams (path))
    return false;
  if (!is_shadowed)
    {
      *error = WASI_EROFS;
      return true;
    }

  /* WASI's rule holds, though the walk would go further.  */
  int probe;
  *error = open_beneath (directory->host, text, O_PATH | (flags & O_NOFOLLOW),
                         0, 0, &probe);
  if (probe >= 0)
    close (probe);
  return *error == WASI_ENOTCAPABLE;
}

/* Across the guest's tree.  */

struct walk
{
  struct wo_path *path;

  /* Where we are: empty for the root, else with a slash before each name.  */
  char at[PATH_MAX];
  size_t length;

  /* The names still to follow, which end where PENDING does.  */
  char pending[2 * PATH_MAX], *next;
  int links;

  bool wants_directory;
};

static void
go_up (struct walk *walk)
{
  while (walk->length > 0 && walk->at[--walk->length] != '/')
    ;
  walk->at[walk->length] = '\0';
}

static uint32_t
follow_first (struct walk *walk, const char *text, size_t length)
{
  if (length > (size_t) (walk->next - walk->pending))
    return WASI_ENAMETOOLONG;
  walk->next -= length;
  memcpy (walk->next, text, length);
  if (*text == '/')
    walk->at[walk->length = 0] = '\0';
  return WASI_SUCCESS;
}

static uint32_t
follow_link (struct walk *walk, const char *target, size_t length)
{
  go_up (walk);
  return ++walk->links > MOST_LINKS ? WASI_ELOOP
                                    : follow_first (walk, target, length);
}

/* The private directory stands in for /tmp, but it must not seem to hold, or
   to lack, what the user has in the real one.  */
static bool
hides_real_file (const struct wo_mount *mount, const char *rest)
{
  char real[PATH_MAX];
  struct stat status;
  int start = strlen (mount->real) + 1;
  return *rest
         && snprintf (real, sizeof real, "%s/%.*s", mount->real,
                      (int) strcspn (rest + 1, "/"), rest + 1)
                < PATH_MAX
         && lstat (real, &status) == 0
         && (mount->host < 0
             || fstatat (mount->host, real + start, &status,
                         AT_SYMLINK_NOFOLLOW)
                    != 0);
}

/* The mount that holds the walk's place, or null.  *REST is the way there from
   the mount, with a slash before each name.  */
static struct wo_mount *
find_holder (const struct walk *walk, const char **rest)
{
  struct wo_mount *mount = wo_find_mount (walk->path->wasi, walk->at);
  if (!mount)
    return NULL;
  *rest = wo_path_beneath (walk->at, mount->name);
  return mount->kind == MOUNT_TEMPORARY && hides_real_file (mount, *rest)
             ? NULL
             : mount;
}

/* Even `.' and `..' are found only in a directory that may be searched.  */
static uint32_t
check_search (const struct walk *walk)
{
  const char *rest;
  const struct wo_mount *mount = find_holder (walk, &rest);
  char itself[PATH_MAX + sizeof "./."];
  if (!mount || !*rest || mount->host < 0)
    return WASI_SUCCESS;
  sprintf (itself, ".%s/.", rest);
  int found;
  uint32_t error = open_beneath (mount->host, itself, O_PATH, 0,
                                 RESOLVE_NO_SYMLINKS, &found);
  if (found >= 0)
    close (found);
  return error == wo_wasi_error (EACCES) ? error : WASI_SUCCESS;
}

/* Follow a `..'.  Where the guest's tree is not the host's, what is above a
   mount must not pass for another directory that is granted.  */
static uint32_t
climb (struct walk *walk)
{
  const struct wasmopt_wasi *wasi = walk->path->wasi;
  if (wasi->has_real_paths)
    {
      go_up (walk);
      return WASI_SUCCESS;
    }
  const struct wo_mount *left = wo_find_mount (wasi, walk->at);
  if (!wo_only_climbs (walk->at, walk->length))
    go_up (walk);
  else if (walk->length + sizeof "/../" > PATH_MAX)
    return WASI_ENAMETOOLONG;
  else
    walk->length = stpcpy (walk->at + walk->length, "/..") - walk->at;

  const char *rest;
  const struct wo_mount *entered = find_holder (walk, &rest);
  if (!left || !entered || entered == left)
    return WASI_SUCCESS;
  const char *way = wo_path_beneath (left->real, entered->real);
  const char *last = way ? wo_path_beneath (way, rest) : NULL;
  return last && *last && !strchr (last + 1, '/') ? WASI_SUCCESS
                                                  : WASI_ENOTCAPABLE;
}

/* Whether a link's TARGET means the same to the guest as to the host.  */
static bool
leads_alike (const struct wasmopt_wasi *wasi, const char *target)
{
  if (*target != '/' || wasi->has_real_paths)
    return true;
  const struct wo_mount *mount = wo_find_mount (wasi, target);
  return mount && strcmp (mount->name, mount->real) == 0;
}

/* The walk has just come to a name.  Follow it if it is a link.  Outside the
   mounts all names pass for directories, so that nothing is learnt there.  */
static uint32_t
examine (struct walk *walk, bool is_last)
{
  const char *rest;
  const struct wo_mount *mount = find_holder (walk, &rest);
  if (mount && mount->kind == MOUNT_LINK)
    return *mount->real ? follow_link (walk, mount->real, strlen (mount->real))
                        : follow_link (walk, "/", 1);
  if (mount && (mount->kind == MOUNT_FILE || mount->kind == MOUNT_STREAM))
    return *walk->next ? WASI_ENOTDIR : WASI_SUCCESS;
  if (!mount || !*rest)
    return WASI_SUCCESS;

  int found = -1;
  uint32_t error
      = mount->host < 0
            ? WASI_ENOENT
            : open_beneath (mount->host, rest + 1, O_PATH | O_NOFOLLOW, 0,
                            RESOLVE_NO_SYMLINKS, &found);
  if (error == WASI_ENOENT
      && (is_last || wo_is_above_mount (walk->path->wasi, walk->at)))
    return WASI_SUCCESS;
  TRY (error);
  struct stat status;
  char target[PATH_MAX + 1];
  ssize_t length = fstat (found, &status);
  if (length == 0 && S_ISLNK (status.st_mode))
    length = readlinkat (found, "", target, PATH_MAX);
  error = wo_wasi_outcome (length);
  close (found);
  TRY (error);
  target[length] = '\0';
  if (S_ISLNK (status.st_mode))
    return leads_alike (walk->path->wasi, target)
               ? follow_link (walk, target, length)
               : WASI_ENOTCAPABLE;
  return is_last || S_ISDIR (status.st_mode) ? WASI_SUCCESS : WASI_ENOTDIR;
}

enum ending
{
  FOLLOW_LAST,
  FOLLOW_IF_SLASH,
  KEEP_LAST
};

/* Put the walk at DIRECTORY.  One that has been removed has no place, but the
   `..' with which *TEXT may start still leads to its parent.  */
static uint32_t
start_walk (const struct wo_descriptor *directory, const char **text,
            struct walk *walk)
{
  uint32_t error = wo_find_place (directory, walk->at);
  if (error != WASI_ENOENT)
    return error;
  const char *rest;
  while ((rest = wo_path_beneath (*text, ".")))
    *text = rest + strspn (rest, "/");
  if (!(rest = wo_path_beneath (*text, "..")))
    return error;
  *text = rest + strspn (rest, "/");

  struct wo_descriptor parent
      = { .host = openat (directory->host, "..", O_PATH | O_CLOEXEC),
          .mount = directory->mount };
  TRY (wo_wasi_outcome (parent.host));
  error = start_walk (&parent, text, walk);
  close (parent.host);
  return error;
}

static uint32_t
walk_path (struct wo_path *path, enum ending ending, struct walk *walk)
{
  walk->path = path;
  walk->links = 0;
  walk->wants_directory = false;
  walk->next = walk->pending + sizeof walk->pending - 1;
  *walk->next = *walk->at = '\0';
  if (!*path->text)
    return WASI_ENOENT;
  const char *text = path->text;
  if (*text != '/')
    TRY (start_walk (path->directory, &text, walk));
  walk->length = strlen (walk->at);
  TRY (follow_first (walk, text, strlen (text)));

  while (*(walk->next += strspn (walk->next, "/")))
    {
      const char *name = walk->next;
      size_t length = strcspn (name, "/");
      walk->next += length;
      bool is_last = !walk->next[strspn (walk->next, "/")];
      walk->wants_directory = *walk->next;
      if (length <= 2 && memcmp (name, "..", length) == 0)
        {
          TRY (check_search (walk));
          if (length == 2)
            TRY (climb (walk));
        }
      else
        {
          if (walk->length + length + sizeof "//" > PATH_MAX)
            return WASI_ENAMETOOLONG;
          walk->at[walk->length++] = '/';
          *(char *) mempcpy (walk->at + walk->length, name, length) = '\0';
          walk->length += length;
          if (!is_last || ending == FOLLOW_LAST
              || (ending == FOLLOW_IF_SLASH && *walk->next))
            TRY (examine (walk, is_last));
        }
    }
  return WASI_SUCCESS;
}

static uint32_t
deny (const struct walk *walk, uint32_t error)
{
  wo_note_denial (walk->path->wasi, walk->at, walk->path->use >= USE_WRITE);
  return error;
}

/* Programs look at each directory on the way to their files, as realpath and
   `mkdir -p' do.  Its status is all that they get.  */
static uint32_t
open_way_to_mount (struct walk *walk)
{
  struct wo_path *path = walk->path;
  for (const struct wo_mount *mount = path->wasi->mounts;
       mount && path->use == USE_LOOK; mount = mount->next)
    if (wo_path_beneath (mount->name, walk->at)
        && strcmp (mount->name, mount->real) == 0)
      {
        path->opened = open (walk->length ? walk->at : "/",
                             O_PATH | O_DIRECTORY | O_CLOEXEC);
        return wo_wasi_outcome (path->opened);
      }
  return deny (walk, WASI_ENOTCAPABLE);
}

/* Whether to open STREAM's file anew with FLAGS, as Linux would, since sharing
   its offset would read or write the wrong bytes.  That must allow no more
   than the stream does.  */
static bool
needs_own_offset (const struct wo_descriptor *stream, int flags)
{
  int given = fcntl (stream->host, F_GETFL), wanted = flags & O_ACCMODE;
  return stream->type == TYPE_REGULAR_FILE && !(given & O_PATH)
         && (wanted == O_RDONLY || (flags & O_APPEND))
         && ((given & O_ACCMODE) == O_RDWR || (given & O_ACCMODE) == wanted);
}

static uint32_t
open_stream (struct wo_path *path, uint32_t number, int flags)
{
  HELD (stream);
  if (wo_wasi_find (path->wasi, number, 0, &stream) != WASI_SUCCESS)
    return WASI_ENOENT;
  if (stream->type == TYPE_DIRECTORY)
    return WASI_ENOTCAPABLE;
  if (needs_own_offset (stream, flags))
    path->opened = open (wo_descriptor_path (stream->host).text,
                         flags & ~(O_CREAT | O_TRUNC | O_NOFOLLOW));
  if (path->opened < 0)
    path->opened = fcntl (stream->host, F_DUPFD_CLOEXEC, 0);
  return wo_wasi_outcome (path->opened);
}

static uint32_t
open_single_file (struct walk *walk, const struct wo_mount *mount, int flags)
{
  struct wo_path *path = walk->path;
  if (path->use == USE_CHANGE
      || (path->use == USE_WRITE && !wo_is_device_mount (mount)))
    return WASI_EROFS;
  if ((flags & O_CREAT) && (flags & O_EXCL))
    return WASI_EEXIST;
  if (flags & O_DIRECTORY)
    return WASI_ENOTDIR;
  if (mount->kind == MOUNT_STREAM)
    return open_stream (path, mount->host, flags);
  path->opened = open (mount->real, flags & ~(O_CREAT | O_TRUNC | O_NOFOLLOW));
  return wo_wasi_outcome (path->opened);
}

/* Open REST, which has a slash before each name, in the mount of the walk.  */
static uint32_t
open_in_mount (struct walk *walk, const char *rest, int flags, mode_t mode)
{
  struct wo_path *path = walk->path;
  if (path->mount->is_read_only && path->use >= USE_WRITE)
    return deny (walk, WASI_EROFS);
  if (path->mount->kind == MOUNT_TEMPORARY)
    TRY (wo_make_temporary (path->wasi, path->mount));
  rest += strspn (rest, "/");
  return open_beneath (path->mount->host, *rest ? rest : ".", flags, mode,
                       RESOLVE_NO_SYMLINKS, &path->opened);
}

static uint32_t
open_by_walking (struct wo_path *path, int flags, mode_t mode)
{
  struct walk walk;
  TRY (walk_path (
      path, follows_last_link (flags) ? FOLLOW_LAST : FOLLOW_IF_SLASH, &walk));
  const char *rest;
  path->mount = find_holder (&walk, &rest);
  if (path->mount && path->mount->kind == MOUNT_LINK)
    {
      /* It has no status of its own, so it passes for what it names.  */
      TRY (walk_path (path, FOLLOW_LAST, &walk));
      path->mount = find_holder (&walk, &rest);
    }
  if (!path->mount || path->mount->kind == MOUNT_LINK)
    return open_way_to_mount (&walk);
  if (path->mount->kind == MOUNT_FILE || path->mount->kind == MOUNT_STREAM)
    return open_single_file (&walk, path->mount, flags);
  if (walk.wants_directory)
    memcpy (walk.at + walk.length, "/", sizeof "/");
  return open_in_mount (&walk, rest, flags, mode);
}

uint32_t
wo_open_path (struct wo_path *path, int flags, mode_t mode)
{
  flags |= O_CLOEXEC;
  mode &= ALLPERMS & ~path->wasi->mode_mask;
  if (path->use == USE_READ
      && ((flags & O_ACCMODE) != O_RDONLY || (flags & (O_CREAT | O_TRUNC))))
    path->use = USE_WRITE;
  if (path->directory->reach == REACH_ANYWHERE)
    return open_anywhere (path, flags, mode);
  uint32_t error;
  return open_directly (path, path->text, flags, mode, &error)
             ? error
             : open_by_walking (path, flags, mode);
}

static uint32_t
open_parent_by_walking (struct wo_path *path, uint32_t if_mounted)
{
  struct walk walk;
  TRY (walk_path (path, KEEP_LAST, &walk));
  const char *rest;
  path->mount = find_holder (&walk, &rest);
  if ((path->mount && !*rest) || wo_is_above_mount (path->wasi, walk.at))
    return if_mounted;
  if (!path->mount)
    return deny (&walk, WASI_ENOTCAPABLE);
  return open_in_mount (&walk, strndupa (rest, strrchr (rest, '/') - rest),
                        O_PATH | O_DIRECTORY, 0);
}

/* The name keeps its trailing slashes, which demand a directory.  */
static uint32_t
open_confined_parent (struct wo_path *path, uint32_t if_mounted)
{
  size_t end = strlen (path->text);
  while (end > 0 && path->text[end - 1] == '/')
    end--;
  size_t start = end;
  while (start > 0 && path->text[start - 1] != '/')
    start--;
  path->name = path->text + start;

  /* The root, `.' and `..' name nothing in a parent.  Each call refuses them
     by the name alone, but we must not tell that they exist outside.  */
  if (end - start <= 2 && memcmp (path->name, "..", end - start) == 0)
    {
      if (end == 0)
        path->name = ".";
      return wo_open_path (path, O_PATH | O_DIRECTORY, 0);
    }
  char parent[PATH_MAX + 1];
  memcpy (mempcpy (parent, path->text, start), ".", sizeof ".");
  uint32_t error;
  return open_directly (path, parent, O_PATH | O_DIRECTORY, 0, &error)
             ? error
             : open_parent_by_walking (path, if_mounted);
}

uint32_t
wo_open_parent (struct wo_path *path, uint32_t if_mounted)
{
  if (path->directory->reach == REACH_ANYWHERE)
    {
      /* The path is then absolute, and PATH must keep what it names open.  */
      HELD (named);
      TRY (wo_translate_descriptor (path, false, &named));
      if (named)
        {
          struct wo_descriptor *unused = path->directory;
          path->directory = named;
          named = unused;
        }
      path->parent = path->directory->host;
      path->name = path->text;
      return WASI_SUCCESS;
    }
  TRY (open_confined_parent (path, if_mounted));
  path->parent = path->opened;
  return WASI_SUCCESS;
}

struct wo_descriptor *
wo_keep_opened (struct wo_path *path, uint32_t flags, uint64_t rights,
                uint64_t inherited_rights)
{
  int host = path->opened;
  path->opened = -1;
  bool is_stream = path->mount && path->mount->kind == MOUNT_STREAM;
  return wo_new_descriptor (
      (struct wo_descriptor){ .host = host,
                              .flags = flags,
                              .rights = rights,
                              .inherited_rights = inherited_rights,
                              .mount = path->mount,
                              .reach = path->directory->reach,
                              .is_stream = is_stream });
}
