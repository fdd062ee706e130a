/* Duplicating descriptors under an engine that cannot.

   There a program that calls dup, fcntl or fchdir gets a table from its own
   descriptors to the engine's, and every WASI call goes through it.
   Duplicates are entries for the same open file, and so share its offset and
   flags as they should.  */

#include "runtime/posix/descriptor-table.h"

#include <stdlib.h>
#include <unistd.h>

#include "runtime/posix/host.h"
#include "runtime/posix/wasi-calls.h"

/* No engine has given this out, so each answers EBADF.  */
#define NO_DESCRIPTOR INT32_MAX

struct open_file
{
  __wasi_fd_t handle; /* The engine's descriptor.  */
  int users;
  char *path; /* Absolute, or null if it is not known.  */
};

static struct entry
{
  struct open_file *file;
  bool closes_on_exec;
} table[DESCRIPTOR_LIMIT];

/* The folders that the engine opened for us.  A program may close or reuse
   their numbers, so libc knows them by others, from this base on.  */
static struct open_file *preopens[DESCRIPTOR_LIMIT];
int __wasmopt_folder_base = 1 << 20;

static char *
preopen_path (__wasi_fd_t handle)
{
  __wasi_prestat_t folder;
  if (engine_fd_prestat_get (handle, &folder) != 0)
    return NULL;
  size_t length = folder.u.dir.pr_name_len;
  char *path = calloc (length + 2, 1);
  if (path)
    {
      path[0] = '/';
      engine_fd_prestat_dir_name (handle, (uint8_t *) path + 1, length);
    }
  return path;
}

/* Enter what the engine opened for us.  libc's constructors call WASI, so
   this cannot wait to be one.  */
static void
inherit (void)
{
  HOLD_RUNTIME_LOCK;
  static bool done;
  if (done)
    return;
  done = true;
  __wasmopt_check_calls ();
  for (__wasi_fd_t handle = 0; handle < DESCRIPTOR_LIMIT; handle++)
    {
      __wasi_fdstat_t status;
      if (engine_fd_fdstat_get (handle, &status) == __WASI_ERRNO_BADF)
        {
          if (handle > STDERR_FILENO)
            return;
          continue;
        }
      struct open_file *file = malloc (sizeof *file);
      if (!file)
        abort ();
      *file = (struct open_file){ handle, 1, preopen_path (handle) };
      table[handle].file = file;
      if (file->path)
        {
          preopens[handle] = file;
          file->users++;
        }
    }
}

static struct open_file *
find_file (unsigned number)
{
  inherit ();
  return number < DESCRIPTOR_LIMIT ? table[number].file : NULL;
}

static struct open_file *
find_file_or_preopen (unsigned number)
{
  struct open_file *file = find_file (number);
  number -= __wasmopt_folder_base;
  return number < DESCRIPTOR_LIMIT ? preopens[number] : file;
}

static __wasi_fd_t
handle_of (__wasi_fd_t number)
{
  HOLD_RUNTIME_LOCK;
  const struct open_file *file = find_file_or_preopen (number);
  return file ? file->handle : NO_DESCRIPTOR;
}

/* The lowest free number from LEAST on, or -1.  */
static int
free_number (int least)
{
  inherit ();
  for (int number = least; number < DESCRIPTOR_LIMIT; number++)
    if (!table[number].file)
      return number;
  return -1;
}

/* Make NUMBER stand for FILE, which may be null.  The result is that of
   closing what it stood for.  */
static __wasi_errno_t
assign (int number, struct open_file *file, bool closes_on_exec)
{
  struct open_file *old = table[number].file;
  table[number].file = file;
  table[number].closes_on_exec = closes_on_exec;
  if (file)
    file->users++;
  if (!old || --old->users != 0)
    return 0;
  __wasi_errno_t error = engine_fd_close (old->handle);
  free (old->path);
  free (old);
  return error;
}

/* Give a number to HANDLE, which the engine has just opened.  */
static __wasi_errno_t
enter (__wasi_fd_t handle, char *path, __wasi_fd_t *result)
{
  HOLD_RUNTIME_LOCK;
  int number = free_number (0);
  struct open_file *file = number < 0 ? NULL : malloc (sizeof *file);
  if (!file)
    {
      engine_fd_close (handle);
      free (path);
      return number < 0 ? EMFILE : ENOMEM;
    }
  *file = (struct open_file){ handle, 0, path };
  *result = number;
  return assign (number, file, false);
}

static __wasi_errno_t
table_fd_close (__wasi_fd_t file)
{
  HOLD_RUNTIME_LOCK;
  return find_file (file) ? assign (file, NULL, false) : EBADF;
}

static __wasi_errno_t
table_fd_renumber (__wasi_fd_t file, __wasi_fd_t to)
{
  HOLD_RUNTIME_LOCK;
  if (!find_file (file) || to < 0 || to >= DESCRIPTOR_LIMIT)
    return EBADF;
  if (file == to)
    return 0;
  assign (to, table[file].file, false);
  return assign (file, NULL, false);
}

static char *
path_below (const struct open_file *folder, const char *name)
{
  HOLD_RUNTIME_LOCK;
  char *path = folder && folder->path
                   ? malloc (strlen (folder->path) + strlen (name) + 2)
                   : NULL;
  if (path)
    stpcpy (stpcpy (stpcpy (path, folder->path), "/"), name);
  return path;
}

static __wasi_errno_t
table_path_open (__wasi_fd_t folder, __wasi_lookupflags_t lookup,
                 const char *path, size_t length, __wasi_oflags_t how,
                 __wasi_rights_t base, __wasi_rights_t inherited,
                 __wasi_fdflags_t flags, __wasi_fd_t *result)
{
  __wasi_fd_t handle;
  int error = engine_path_open (handle_of (folder), lookup, path, length, how,
                                base, inherited, flags, &handle);
  return error
             ? error
             : enter (handle, path_below (find_file_or_preopen (folder), path),
                      result);
}

static __wasi_errno_t
table_sock_accept (__wasi_fd_t file, __wasi_fdflags_t flags,
                   __wasi_fd_t *result)
{
  __wasi_fd_t handle;
  int error = engine_sock_accept (handle_of (file), flags, &handle);
  return error ? error : enter (handle, NULL, result);
}

static __wasi_errno_t
table_poll_oneoff (const __wasi_subscription_t *wanted, __wasi_event_t *events,
                   __wasi_size_t count, __wasi_size_t *result)
{
  __wasi_subscription_t translated[count + 1];
  for (size_t i = 0; i < count; i++)
    {
      translated[i] = wanted[i];
      __wasi_fd_t *file = &translated[i].u.u.fd_read.file_descriptor;
      if (wanted[i].u.tag != __WASI_EVENTTYPE_CLOCK)
        *file = handle_of (*file);
    }
  return engine_poll_oneoff (translated, events, count, result);
}

const struct table_calls __wasmopt_table
    = { handle_of,       table_fd_close,    table_fd_renumber,
        table_path_open, table_poll_oneoff, table_sock_accept };

int
__wasmopt_table_duplicate (int from, int least, bool closes_on_exec)
{
  HOLD_RUNTIME_LOCK;
  if (!find_file (from))
    return fail (EBADF);
  if (least < 0 || least >= DESCRIPTOR_LIMIT)
    return fail (EINVAL);
  int number = free_number (least);
  if (number < 0)
    return fail (EMFILE);
  assign (number, table[from].file, closes_on_exec);
  return number;
}

int
__wasmopt_table_duplicate_to (int from, int to, bool closes_on_exec)
{
  HOLD_RUNTIME_LOCK;
  if (!find_file (from) || to < 0 || to >= DESCRIPTOR_LIMIT)
    return fail (EBADF);
  if (from != to)
    assign (to, table[from].file, closes_on_exec);
  return to;
}

int
__wasmopt_table_close_on_exec (int number, unsigned setting)
{
  if (!find_file (number))
    return fail (EBADF);
  bool old = table[number].closes_on_exec;
  if (setting != WO_KEEP)
    table[number].closes_on_exec = setting;
  return old;
}

const char *
__wasmopt_table_path (int number)
{
  const struct open_file *file = find_file (number);
  return file && file->path ? file->path
                            : fail_with_null (file ? ENOTDIR : EBADF);
}
