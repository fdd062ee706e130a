/* The files that a command gets.

   A module that has come through the door sees one tree of mounts, with a
   working directory in it.  Any other has only WASI's preopens, where
   wasi-libc looks up "a" and "/a" alike.  It gets the working directory as
   ".", after two preopens for the modules of release 0.1.0: the root, and one
   whose name tells the working directory's path.  */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/wasi/command.h"

#define WORKING_DIRECTORY_MARK "wasmopt-cwd:"
#define REAL_HERE "/proc/self/cwd"

static const char *const system_files[]
    = { "/dev/null",    "/dev/zero",      "/dev/full",    "/dev/random",
        "/dev/urandom", "/etc/localtime", "/etc/timezone" };
static const char time_zones[] = "/usr/share/zoneinfo";
static const char *const stream_names[][3]
    = { { "/dev/stdin", "/dev/stdout", "/dev/stderr" },
        { "/dev/fd/0", "/dev/fd/1", "/dev/fd/2" } };

static _Noreturn void
cannot_open (const wasmopt_wasi *wasi, const char *directory)
{
  wo_cannot_run (&wasi->command->settings, "open the directory ", directory);
}

#define require(wasi, succeeded, directory)                                   \
  ((succeeded) ? (void) 0 : cannot_open (wasi, directory))

/* Offer the root, and the working directory at PLACE.  OPEN_HERE makes a
   descriptor for the latter.  */
static void
offer_root_and_here (wasmopt_wasi *wasi, struct wo_descriptor *root,
                     const char *place,
                     struct wo_descriptor *(*open_here) (wasmopt_wasi *) )
{
  char *mark;
  require (wasi,
           asprintf (&mark, WORKING_DIRECTORY_MARK "%s", *place ? place : "/")
                   >= 0
               && wo_offer_directory (wasi, root, "/")
               && wo_offer_directory (wasi, open_here (wasi), mark)
               && wo_offer_directory (wasi, open_here (wasi), "."),
           ".");
  free (mark);
}

static struct wo_descriptor *
open_unconfined (const char *directory)
{
  int host = open (directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
  return host < 0
             ? NULL
             : wo_new_descriptor ((struct wo_descriptor){
                 .host = host,
                 .rights = ALL_RIGHTS,
                 .inherited_rights = ALL_RIGHTS,
                 .place = strcmp (directory, "/") == 0 ? strdup ("") : NULL,
                 .reach = REACH_ANYWHERE });
}

static struct wo_descriptor *
open_real_here (wasmopt_wasi *wasi)
{
  (void) wasi;

  /* Unlike ".", this needs no right to search it.  */
  return open_unconfined (REAL_HERE);
}

static void
grant_all_files (wasmopt_wasi *wasi)
{
  /* A program may run in a directory that has been removed.  */
  char *place = getcwd (NULL, 0);
  struct wo_descriptor *here = open_real_here (wasi);
  require (wasi, here, ".");
  wo_wasi_move (wasi, here);
  offer_root_and_here (wasi, open_unconfined ("/"), place ? place : REAL_HERE,
                       open_real_here);
  free (place);
}

/* Let the guest reach MOUNT by ALIAS too: a path with a link in it, which the
   user knows it by.  */
static void
add_alias (wasmopt_wasi *wasi, const struct wo_mount *mount, const char *alias)
{
  char real[PATH_MAX];
  if (!alias || *alias != '/' || strcmp (alias, mount->name) == 0
      || strstr (alias, "/..") || !realpath (alias, real)
      || strcmp (real, mount->real) != 0)
    return;
  size_t length = strlen (alias);
  while (length > 0 && alias[length - 1] == '/')
    length--;
  alias = strndupa (alias, length);
  if (!wo_find_mount (wasi, alias) && !wo_is_above_mount (wasi, alias))
    wo_add_mount (wasi, (struct wo_mount){ .kind = MOUNT_LINK,
                                           .name = (char *) alias,
                                           .real = mount->name,
                                           .host = -1 });
}

/* Grant the LENGTH bytes of TEXT, which are DIRECTORY or DIRECTORY::NAME.  */
static void
grant_as_written (wasmopt_wasi *wasi, const char *text, size_t length,
                  int flags)
{
  char *directory = strndupa (text, length), *name = strstr (directory, "::");
  if (name)
    {
      *name = '\0';
      name += 2;
    }
  if (wasi->command->settings.files == WO_FILES_GRANTED)
    {
      require (wasi, wasmopt_wasi_grant (wasi, directory, name, flags) == 0,
               directory);
      return;
    }
  struct wo_mount *mount = wo_mount_directory (
      wasi, directory, name, flags & WASMOPT_GRANT_READ_ONLY);
  require (wasi,
           mount
               && wo_offer_directory (wasi, wo_open_mount (mount, NULL),
                                      name ? name : directory),
           directory);
  if (!name)
    add_alias (wasi, mount, directory);

  /* Some modules take the first preopen that is called the root.  */
  if (name && !*mount->name)
    {
      wo_wasi_fd_close (wasi, STDERR_FILENO + 1);
      require (wasi,
               wo_offer_directory (wasi, wo_open_mount (mount, NULL), "/"),
               directory);
    }
}

/* Single colons separate the entries of LIST.  */
static void
grant_list (wasmopt_wasi *wasi, const char *list)
{
  while (*list)
    {
      size_t length = strcspn (list, ":");
      if (length > 0 && strncmp (list + length, "::", 2) == 0)
        length += 2 + strcspn (list + length + 2, ":");
      if (length > 0)
        grant_as_written (wasi, list, length, 0);
      list += length + (list[length] == ':');
    }
}

static void
grant_named (wasmopt_wasi *wasi)
{
  for (const struct wo_grant *grant = wasi->command->settings.grants;
       grant->text; grant++)
    grant_as_written (wasi, grant->text, strlen (grant->text), grant->flags);
  const char *more = secure_getenv ("WASMOPT_DIRS");
  if (more)
    grant_list (wasi, more);
}

/* Add MODEL unless the user's grants already show the real file there.  */
static void
add_default (wasmopt_wasi *wasi, struct wo_mount model)
{
  const struct wo_mount *holder = wo_find_mount (wasi, model.name);
  bool is_taken = holder
                  && (strcmp (holder->name, model.name) == 0
                      || (holder->kind == MOUNT_DIRECTORY
                          && strcmp (holder->name, holder->real) == 0
                          && model.kind != MOUNT_STREAM));
  if (!is_taken)
    require (wasi, wo_add_mount (wasi, model), model.name);
  else if (model.kind == MOUNT_DIRECTORY)
    close (model.host);
}

static void
add_temporary (wasmopt_wasi *wasi, const char *name)
{
  char real[PATH_MAX];
  if (name && *name == '/' && realpath (name, real))
    add_default (wasi, (struct wo_mount){ .kind = MOUNT_TEMPORARY,
                                          .name = (char *) name,
                                          .real = real,
                                          .host = -1 });
}

static void
add_system_files (wasmopt_wasi *wasi)
{
  for (size_t i = 0; i < COUNT_OF (system_files); i++)
    add_default (wasi, (struct wo_mount){ .kind = MOUNT_FILE,
                                          .name = (char *) system_files[i],
                                          .real = (char *) system_files[i],
                                          .host = -1,
                                          .is_read_only = true });
  for (size_t i = 0; i < COUNT_OF (stream_names); i++)
    for (int number = 0; number <= STDERR_FILENO; number++)
      add_default (wasi,
                   (struct wo_mount){ .kind = MOUNT_STREAM,
                                      .name = (char *) stream_names[i][number],
                                      .real = "",
                                      .host = number,
                                      .is_read_only = true });
  int zones = open (time_zones, O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (zones >= 0)
    add_default (wasi, (struct wo_mount){ .kind = MOUNT_DIRECTORY,
                                          .name = (char *) time_zones,
                                          .real = (char *) time_zones,
                                          .host = zones,
                                          .is_read_only = true });
}

static struct wo_descriptor *
open_mounted_here (wasmopt_wasi *wasi)
{
  return wo_open_mount (wasi->here->mount, NULL);
}

static void
grant_nearby_files (wasmopt_wasi *wasi)
{
  wasi->has_real_paths = true;
  struct wo_mount *mount = wo_mount_directory (wasi, ".", NULL, false);
  struct wo_descriptor *here = mount ? wo_open_mount (mount, NULL) : NULL;
  require (wasi, here, ".");
  wo_wasi_move (wasi, here);
  offer_root_and_here (wasi, wo_open_mount (NULL, ""), mount->name,
                       open_mounted_here);
  grant_named (wasi);
  add_alias (wasi, mount, getenv ("PWD"));
  add_system_files (wasi);
  add_temporary (wasi, P_tmpdir);
  add_temporary (wasi, getenv ("TMPDIR"));
}

void
wo_grant_files (wasmopt_wasi *wasi)
{
  switch (wasi->command->settings.files)
    {
    case WO_FILES_GRANTED:
      grant_named (wasi);
      break;
    case WO_FILES_NEARBY:
      grant_nearby_files (wasi);
      break;
    case WO_FILES_ALL:
      grant_all_files (wasi);
    }
}

/* As wo_report, but fit for a signal's handler.  */
static void
report_kept (const struct wo_command_settings *settings,
             const struct wo_mount *mount)
{
  const char *parts[] = { settings->message_prefix,
                          settings->name,
                          ": what it left in its private ",
                          mount->name,
                          " is in ",
                          mount->made,
                          "\n" };
  for (size_t i = 0; i < COUNT_OF (parts); i++)
    if (write (STDERR_FILENO, parts[i], strlen (parts[i])) < 0)
      return;
}

/* What is left there may be the very output that the user asked for.  */
void
wo_remove_temporaries (const wasmopt_wasi *wasi)
{
  for (const struct wo_mount *mount = wasi->mounts; mount; mount = mount->next)
    if (mount->made && rmdir (mount->made) != 0 && errno == ENOTEMPTY)
      report_kept (&wasi->command->settings, mount);
}
