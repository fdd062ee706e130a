/* Paths stay beneath their directory.  native.sh makes the folders: 3 is granted,
   and 4 is granted for reading.  The argument is the whole path of the one outside.  */
#include "calls.h"

enum { GRANTED = 3, SHOWN = 4 };

/* Each leads to the folder outside, which has the file secret and the folder empty.  */
static const char *const ways_out[] = {
  "../outside", "./../outside", "inner/../../outside", "up/outside", "relative",
  "absolute", "chain", "inner/down/../../../outside", "made-here/outside",
};

static const char *
join (const char *folder, const char *name)
{
  static char path[4096];
  return strcat (strcat (strcpy (path, folder), "/"), name);
}

static void
try_every_call (const char *out)
{
  __wasi_filestat_t status;
  uint8_t buffer[64];
  size_t size;
#define REFUSED(call) EXPECT (NOTCAPABLE, call)
  REFUSED (open_at (GRANTED, out, __WASI_OFLAGS_DIRECTORY, READ_ONLY));
  REFUSED (open_at (GRANTED, join (out, "secret"), 0, READ_ONLY));
  REFUSED (open_at (GRANTED, join (out, "absent"), 0, READ_ONLY));
  REFUSED (open_at (GRANTED, join (out, "new"), __WASI_OFLAGS_CREAT, READ_WRITE));
  REFUSED (__wasi_path_filestat_get (GRANTED, 0, join (out, "secret"), &status));
  REFUSED (__wasi_path_filestat_get (GRANTED, 0, join (out, ""), &status));
  REFUSED (__wasi_path_filestat_set_times (GRANTED, 0, join (out, "secret"), 0, 0,
                                           __WASI_FSTFLAGS_MTIM));
  REFUSED (__wasi_path_readlink (GRANTED, join (out, "secret"), buffer, 64, &size));
  REFUSED (__wasi_path_create_directory (GRANTED, join (out, "new")));
  REFUSED (__wasi_path_remove_directory (GRANTED, join (out, "empty")));
  REFUSED (__wasi_path_unlink_file (GRANTED, join (out, "secret")));
  REFUSED (__wasi_path_rename (GRANTED, join (out, "secret"), GRANTED, "taken"));
  REFUSED (__wasi_path_rename (GRANTED, "file", GRANTED, join (out, "new")));
  REFUSED (__wasi_path_link (GRANTED, 0, join (out, "secret"), GRANTED, "taken"));
  REFUSED (__wasi_path_link (GRANTED, 0, join (out, ""), GRANTED, "taken"));
  REFUSED (__wasi_path_link (GRANTED, 0, "file", GRANTED, join (out, "new")));
  REFUSED (__wasi_path_symlink ("file", GRANTED, join (out, "new")));
}

static void
try_last_names (void)
{
  __wasi_filestat_t status;
  REFUSED (open_at (GRANTED, "to-secret", __WASI_OFLAGS_TRUNC, READ_WRITE));
  REFUSED (open_at (GRANTED, "dangling", __WASI_OFLAGS_CREAT, READ_WRITE));
  REFUSED (__wasi_path_filestat_get (GRANTED, FOLLOW, "to-secret", &status));
  REFUSED (__wasi_path_link (GRANTED, FOLLOW, "to-secret", GRANTED, "taken"));
  REFUSED (__wasi_path_create_directory (GRANTED, ".."));
  REFUSED (__wasi_path_remove_directory (GRANTED, "../"));
  EXPECT (NOTDIR, __wasi_path_remove_directory (GRANTED, "relative/"));
  EXPECT (EXIST, __wasi_path_create_directory (GRANTED, "dangling/"));
  EXPECT (LOOP, open_at (GRANTED, "loop", 0, READ_ONLY));

  /* A link is itself inside.  */
  OK (__wasi_path_link (GRANTED, 0, "to-secret", GRANTED, "second"));
  OK (__wasi_path_filestat_get (GRANTED, 0, "second", &status));
  HOLDS (status.filetype == __WASI_FILETYPE_SYMBOLIC_LINK);
  OK (__wasi_path_filestat_set_times (GRANTED, 0, "second", 0, 0, __WASI_FSTFLAGS_MTIM));
  OK (__wasi_path_unlink_file (GRANTED, "second"));
}

static void
try_reading_only (void)
{
  OK (open_at (SHOWN, "file", 0, READ_ONLY));
  HOLDS (holds_next (opened, "shown\n"));
  EXPECT (ROFS, __wasi_fd_filestat_set_times (opened, 0, 0, __WASI_FSTFLAGS_MTIM));
  EXPECT (ROFS, __wasi_fd_filestat_set_size (opened, 0));
  OK (open_at (SHOWN, ".", __WASI_OFLAGS_DIRECTORY, READ_WRITE));
  for (int i = 0, folder = opened; i < 2; i++, folder = SHOWN)
    {
      EXPECT (ROFS, open_at (folder, "file", 0, READ_WRITE));
      EXPECT (ROFS, open_at (folder, "file", __WASI_OFLAGS_TRUNC, READ_ONLY));
      EXPECT (ROFS, open_at (folder, "new", __WASI_OFLAGS_CREAT, READ_ONLY));
      EXPECT (ROFS, __wasi_path_unlink_file (folder, "file"));
      EXPECT (ROFS, __wasi_path_create_directory (folder, "new"));
      EXPECT (ROFS, __wasi_path_link (folder, 0, "file", GRANTED, "taken"));
      EXPECT (ROFS, __wasi_path_rename (folder, "file", GRANTED, "taken"));
      EXPECT (ROFS, __wasi_path_rename (GRANTED, "file", folder, "new"));
    }
}

int
main (int argc, char **argv)
{
  OK (__wasi_path_symlink ("..", GRANTED, "made-here"));
  for (unsigned i = 0; i < sizeof ways_out / sizeof *ways_out; i++)
    try_every_call (ways_out[i]);
  try_every_call (argv[argc - 1]);
  EXPECT (PERM, __wasi_path_symlink (argv[argc - 1], GRANTED, "new"));
  try_last_names ();
  try_reading_only ();

  /* Links and `..' that stay inside work.  */
  OK (open_at (GRANTED, "inner/down/../../file", 0, READ_ONLY));
  HOLDS (holds_next (opened, "inside\n"));
  OK (open_at (GRANTED, "inner", __WASI_OFLAGS_DIRECTORY, READ_ONLY));
  REFUSED (open_at (opened, "../file", 0, READ_ONLY));

  /* Standard input is the folder outside, which grants nothing.  */
  REFUSED (open_at (0, "secret", 0, READ_ONLY));
  return put (1, "held\n");
}
