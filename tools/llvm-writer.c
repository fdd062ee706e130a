/* Running those of LLVM's utilities that write files.  They give a file its
   name before they flush it, and abort if that then fails.  make would take
   what is left for a result.  */

#include "tools/llvm-writer.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

static struct arguments operands;
static ino_t *earlier_files;

static ino_t
file_at (const char *path)
{
  struct stat status;
  return lstat (path, &status) == 0 && S_ISREG (status.st_mode) ? status.st_ino
                                                                : 0;
}

static void
remove_last_written (void)
{
  for (size_t i = operands.count; i-- > 0;)
    {
      ino_t file = file_at (operands.items[i]);
      if (file && file != earlier_files[i])
        {
          unlink (operands.items[i]);
          return;
        }
    }
}

bool
run_llvm_writer (struct arguments *command)
{
  add_arguments (&operands, command);
  earlier_files = XNEWVEC (ino_t, operands.count);
  for (size_t i = 0; i < operands.count; i++)
    earlier_files[i] = file_at (operands.items[i]);

  /* run_command exits if the utility aborts.  */
  atexit (remove_last_written);
  shorten_command (command);
  bool succeeded = run_command (command);
  operands.count = 0;
  return succeeded;
}
