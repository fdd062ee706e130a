#include "plugin/fortran/module-marks.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

/* The file is in gzip's format, whose readers join its members.  The mark is a
   member with a comment and no contents, so other tools see no difference.  */
static const char mark[] = "\x1f\x8b\x08\x10\0\0\0\0\0\x03"
                           "wasm32-wasi\0"
                           "\x03\0"
                           "\0\0\0\0\0\0\0";

bool
wo_is_foreign_module (const char *path)
{
  FILE *file = fnmatch ("*.?(s)mod", path, FNM_EXTMATCH) == 0
                   ? fopen (path, "rb")
                   : NULL;
  if (!file)
    return false;
  char start[sizeof mark];
  bool is_ours = fread (start, sizeof start, 1, file) == 1
                 && memcmp (start, mark, sizeof mark) == 0;
  fclose (file);
  return !is_ours;
}

bool
wo_start_module (const char *path)
{
  if (fnmatch ("*.?(s)mod0", path, FNM_EXTMATCH) != 0)
    return false;

  /* gfortran would keep the older file if the contents were the same.  */
  char *older = xstrndup (path, strlen (path) - 1);
  if (wo_is_foreign_module (older))
    remove (older);
  free (older);

  FILE *file = fopen (path, "wb");
  if (!file)
    return false;
  bool is_written = fwrite (mark, sizeof mark, 1, file) == 1;
  return fclose (file) == 0 && is_written;
}
