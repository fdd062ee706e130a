/* What all the commands share: errors, files, and where we are installed.  */

#include "support/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/containers.h"
#include "support/keeper.h"
#include "support/lasting.h"
#include "support/replace-file.h"

static void
print_error (const char *format, va_list arguments)
{
  fprintf (stderr, "%s: error: ", program_invocation_short_name);
  vfprintf (stderr, format, arguments);
  fputc ('\n', stderr);
}

void
complain (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  print_error (format, arguments);
  va_end (arguments);
}

void
fatal (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  print_error (format, arguments);
  va_end (arguments);
  exit (EXIT_FAILURE);
}

/* Under valgrind, /proc/self/exe is the script that we are the interpreter of.
   Our first argument is then the path in that script.  */
static const char *
own_executable (void)
{
  static const char link[] = "/proc/self/exe";
  FILE *file = fopen (link, "rbe");
  bool is_script = file && getc (file) == '#';
  if (file)
    fclose (file);
  return is_script ? program_invocation_name : link;
}

/* The folder LEVELS above this executable, then MIDDLE and NAME.  */
static char *
installed_path (int levels, const char *middle, const char *name)
{
  char *folder = realpath (own_executable (), NULL);
  if (!folder)
    fatal ("cannot find my own executable: %m");
  for (char *slash; levels > 0 && (slash = strrchr (folder, '/')); levels--)
    *slash = '\0';
  char *path = concat (folder, middle, name, NULL);
  free (folder);
  return path;
}

char *
sibling_path (const char *name)
{
  return installed_path (1, "/", name);
}

char *
home_path (const char *name)
{
  return installed_path (2, "/lib/wasmopt/", name);
}

struct wo_bytes
read_file (const char *path)
{
  FILE *file = fopen (path, "rb");
  if (!file)
    fatal ("cannot open %s: %m", path);

  struct wo_bytes contents = { 0 };
  if (!wo_put_stream (&contents, file))
    fatal ("cannot read %s: %m", path);
  fclose (file);

  wo_put_byte (&contents, 0);
  contents.size--;
  return contents;
}

/* A small file is quicker to read than to map, and a process may have only
   some 65,000 mappings.  */
#define LARGEST_COPIED_FILE (64 << 10)

/* The SIZE bytes of DESCRIPTOR, or MAP_FAILED.  */
static void *
copy_of (int descriptor, size_t size)
{
  char *copy = wo_lasting (size);
  for (size_t done = 0; done < size;)
    {
      errno = ENODATA;
      ssize_t count = read (descriptor, copy + done, size - done);
      if (count <= 0)
        return MAP_FAILED;
      done += count;
    }
  return copy;
}

struct wo_reader
map_file (const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || !status.st_size)
    {
      struct wo_bytes contents = read_file (path);
      return wo_read_bytes (&contents);
    }
  int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    fatal ("cannot open %s: %m", path);
  const unsigned char *start = status.st_size <= LARGEST_COPIED_FILE
                                   ? copy_of (descriptor, status.st_size)
                                   : mmap (NULL, status.st_size, PROT_READ,
                                           MAP_PRIVATE, descriptor, 0);
  if (start == MAP_FAILED)
    fatal ("cannot read %s: %m", path);
  close (descriptor);
  return (struct wo_reader){ start, start + status.st_size, false };
}

struct output
{
  const char *path;
  struct wo_bytes contents;
  int mode;
};

static WO_VEC (struct output) outputs;

void
write_with_next_file (const char *path, struct wo_bytes contents)
{
  WO_PUSH (outputs, ((struct output){ path, contents, DEFFILEMODE }));
}

void
refuse_same_file (const char *output, const char *other)
{
  struct stat a, b;
  if (stat (output, &a) != 0
          ? strcmp (output, other) == 0
          : S_ISREG (a.st_mode) && stat (other, &b) == 0
                && a.st_dev == b.st_dev && a.st_ino == b.st_ino)
    fatal ("the output would replace %s; name another", other);
}

void
write_file (const char *path, const struct wo_bytes *contents, int mode)
{
  WO_PUSH (outputs, ((struct output){ path, *contents, mode }));
  /* Signals wait for all the files, unless a pipe could hold them up.  */
  sigset_t held, previous;
  sigfillset (&held);
  for (unsigned i = 0; i < outputs.count; i++)
    if (wo_is_special_file (outputs.items[i].path))
      sigemptyset (&held);
  sigprocmask (SIG_BLOCK, &held, &previous);

  struct output *each = outputs.items, *end = each + outputs.count;
  while (each < end
         && wo_replace_file (each->path, each->contents.data,
                             each->contents.size, each->mode))
    each++;
  if (each < end)
    complain ("cannot write %s: %m", each->path);
  for (struct output *done = outputs.items; each < end && done < each; done++)
    if (!wo_is_special_file (done->path))
      unlink (done->path);
  sigprocmask (SIG_SETMASK, &previous, NULL);
  if (each < end)
    exit (EXIT_FAILURE);

  for (unsigned i = 0; i + 1 < outputs.count; i++)
    wo_bytes_free (&outputs.items[i].contents);
  outputs.count = 0;
}

char *
make_memory_file (const void *data, size_t size)
{
  int descriptor = memfd_create ("wasmopt", 0);
  if (descriptor < 0 || write (descriptor, data, size) != (ssize_t) size)
    fatal ("cannot make a file in memory: %m");
  return xasprintf ("/proc/self/fd/%d", descriptor);
}

void
leave_nothing_behind (void)
{
  int status = wo_fork_and_wait (NULL);
  if (status == -1)
    fatal ("cannot start a process: %m");
  if (status != WO_IN_CHILD)
    wo_end_like (status);
}

char *
temporary_path (const char *name)
{
  static unsigned count;
  const char *top = wo_temporary_folder ();
  char *folder = top ? xasprintf ("%s/%u", top, count++) : NULL;
  if (!folder || mkdir (folder, S_IRWXU) != 0)
    fatal ("cannot make a temporary folder: %m");
  return reconcat (folder, folder, "/", name, NULL);
}
