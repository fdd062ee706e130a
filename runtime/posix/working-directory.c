/* Starting a program in the directory from which it was run.

   WASI has no working directory.  wasi-libc keeps one in a variable, which
   starts as the root, so "a" and "/a" would be the same file.  `wasmopt run`
   therefore offers the host's root, and after it a folder whose name is
   "wasmopt-cwd:DIRECTORY".  Seeing that, we look up every path in the root,
   and start in DIRECTORY.  Under other engines nothing changes.

   This file replaces the one that defines the variable in libc.  That way the
   linker keeps the constructor only in programs that use paths.  */

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wasi/api.h>
#include <wasi/libc.h>

#define ROOT_DESCRIPTOR 3
#define MARK_DESCRIPTOR 4
#define MARK "wasmopt-cwd:"

/* libc registers the engine's directories at priority 51.  */
#define AFTER_PREOPENS 52
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

char *__wasilibc_cwd = "/";

__attribute__ ((weak)) char *
getcwd (char *buffer, size_t size)
{
  size_t needed = strlen (__wasilibc_cwd) + 1;
  if (!buffer && size == 0)
    size = needed;
  if (size < needed)
    {
      errno = size == 0 ? EINVAL : ERANGE;
      return NULL;
    }
  if (!buffer)
    buffer = malloc (size);
  return buffer ? memcpy (buffer, __wasilibc_cwd, needed) : NULL;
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
    /* libc frees only a directory that chdir gave it.  */
    __wasilibc_cwd = name + strlen (MARK);
  else
    free (name);
}
