/* Running those of LLVM's utilities that write files.  They give a file its
   name before they flush it, and abort if that then fails.  make would take
   what is left for a result, and the earlier contents would be lost.  So each
   earlier file has a second name until the utility has finished.  */

#include "tools/llvm-writer.h"

#include <dirent.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/archive.h"
#include "support/keeper.h"
#include "support/tool.h"

/* An argument that may name an output.  */
struct operand
{
  const char *path;
  char *folder, *spare;
  ino_t earlier; /* Zero if there was no file.  */
};

static WO_VEC (struct operand) operands;

static ino_t
file_at (const char *path)
{
  struct stat status;
  return lstat (path, &status) == 0 && S_ISREG (status.st_mode) ? status.st_ino
                                                                : 0;
}

static bool
names_archive (const char *path)
{
  unsigned char start[sizeof "!<arch>"];
  FILE *file = fopen (path, "rb");
  size_t size = file ? fread (start, 1, sizeof start, file) : 0;
  if (file)
    fclose (file);
  return wo_is_archive ((struct wo_reader){ start, start + size, false });
}

/* LLVM writes to PATH.temp-archive-* or PATH.temp-stream-* first.  */

static void
remove_drafts (const struct operand *operand)
{
  DIR *folder = opendir (operand->folder);
  const char *rest;
  for (struct dirent *entry; folder && (entry = readdir (folder));)
    if ((rest = after_prefix (entry->d_name, lbasename (operand->path)))
        && matches (rest, ".temp-archive-* .temp-stream-*"))
      unlinkat (dirfd (folder), entry->d_name, 0);
  if (folder)
    closedir (folder);
}

static void
settle (int status)
{
  /* After an abort, the last file that changed is the one cut short.  */
  bool is_cut_short = WIFSIGNALED (status) && WTERMSIG (status) == SIGABRT;
  while (operands.count)
    {
      const struct operand *operand = &WO_POP (operands);
      ino_t file = file_at (operand->path);
      if (WIFSIGNALED (status))
        remove_drafts (operand);
      if (WIFSIGNALED (status) && file && file != operand->earlier)
        {
          if (rename (operand->spare, operand->path) != 0
              && (is_cut_short || !operand->earlier))
            unlink (operand->path);
          is_cut_short = false;
        }
      unlink (operand->spare);
    }
}

bool
run_llvm_writer (struct arguments *command, bool only_archives)
{
  for (size_t i = 1; i < command->count; i++)
    {
      const char *path = command->items[i];
      struct operand operand = { .path = path, .earlier = file_at (path) };
      if (operand.earlier && only_archives && !names_archive (path))
        continue;
      operand.folder
          = xasprintf ("%.*s.", (int) (lbasename (path) - path), path);
      operand.spare
          = xasprintf ("%swasmopt-%d-%zu", operand.folder, getpid (), i);
      WO_PUSH (operands, operand);
    }

  const char *program = command->items[0];
  shorten_command (command);
  int status = wo_fork_and_wait (settle);
  if (status == WO_IN_CHILD)
    {
      /* Not every file system has links, so SETTLE can do without.  */
      for (unsigned i = 0; i < operands.count; i++)
        (void) !link (operands.items[i].path, operands.items[i].spare);
      become_command (command);
    }
  if (status < 0)
    fatal ("cannot run %s: %m", program);
  if (WIFSIGNALED (status))
    fatal ("%s was killed: %s", program, strsignal (WTERMSIG (status)));
  return WEXITSTATUS (status) == 0;
}
