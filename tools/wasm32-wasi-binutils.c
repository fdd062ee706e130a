/* wasm32-wasi-nm, -objdump and -strip: LLVM's utilities, which read
   WebAssembly but not a program that has a launcher.

   The makefile sets UTILITY to the path of one.  It is given plain copies of
   such programs, and what strip makes of one gets the launcher back.  */

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "support/arguments.h"
#include "support/launcher.h"
#include "tools/llvm-writer.h"
#include "support/paths.h"
#include "support/tool.h"
#include "wasm/object/read.h"

#ifndef UTILITY
#define UTILITY PATH_LLVM_STRIP
#define REWRITES true
#else
#define REWRITES false
#endif

struct program
{
  const char *path;
  struct wo_bytes launcher;
  mode_t mode;
  char *copy;
};

static struct program *programs;
static size_t program_count;

/* The path of a plain copy if ARGUMENT names a program with a launcher, else
   ARGUMENT.  The copy has the same last name, which the utilities print.  */
static const char *
copy_if_runnable (const char *argument)
{
  struct stat status;
  if (stat (argument, &status) != 0 || !S_ISREG (status.st_mode))
    return argument;
  struct wo_bytes file = read_file (argument);
  size_t size = launcher_size (&file);
  if (size == 0)
    {
      wo_bytes_free (&file);
      return argument;
    }

  if (program_count == 0)
    leave_nothing_behind ();
  struct program *program = &programs[program_count++];
  *program = (struct program){
    .path = argument,
    .launcher = { file.data, size, file.capacity },
    .mode = status.st_mode & ALLPERMS,
    .copy = temporary_path (lbasename (argument)),
  };
  struct wo_bytes module = { file.data + size, file.size - size, 0 };
  write_file (program->copy, &module, S_IRUSR | S_IWUSR);
  return program->copy;
}

/* Whether ARGUMENT names an object, or an archive of them, that has DWARF.  */
static bool
has_relocated_dwarf (const char *argument)
{
  static const char section[] = "\021reloc..debug_info";
  struct stat status;
  if (stat (argument, &status) != 0 || !S_ISREG (status.st_mode))
    return false;
  struct wo_bytes file = read_file (argument);
  bool found = memmem (file.data, file.size, section, strlen (section));
  wo_bytes_free (&file);
  return found;
}

static bool
is_shared_library (const char *argument)
{
  struct stat status;
  struct wo_read_object object;
  return stat (argument, &status) == 0 && S_ISREG (status.st_mode)
         && !wo_read_symbols (&object, map_file (argument))
         && wo_find_section (&object, WO_SHARED_SECTION);
}

static bool
names_any (const struct arguments *command, bool (*test) (const char *))
{
  for (size_t i = 1; i < command->count; i++)
    if (test (command->items[i]))
      return true;
  return false;
}

static void
restore_launcher (struct program *program, const char *output)
{
  struct wo_bytes module = read_file (program->copy);
  wo_put_bytes (&program->launcher, module.data, module.size);
  wo_bytes_free (&module);

  /* Stripping keeps a program's mode, and a link to it stays a link.  */
  char *target = lrealpath (output ? output : program->path);
  umask (0);
  write_file (target, &program->launcher, (int) program->mode);
  free (target);
}

int
main (int argc, char **argv)
{
  expandargv (&argc, &argv);
  programs = XNEWVEC (struct program, argc);

  struct arguments command = { 0 };
  add_argument (&command, UTILITY);
  const char *output = NULL;
  for (int i = 1; i < argc; i++)
    if (REWRITES && after_prefix (argv[i], "-o")
        && (argv[i][2] || i + 1 < argc))
      output = argv[i][2] ? argv[i] + 2 : argv[++i];
    else
      add_argument (&command, copy_if_runnable (argv[i]));

  /* LLVM 14 would leave symbols and relocations for sections that are gone,
     and libtool strips each library that it installs.  */
  if (REWRITES && names_any (&command, has_relocated_dwarf))
    add_argument (&command, "--keep-section=.debug_*");
  /* Natively, programs can be linked with a stripped shared library.  */
  if (REWRITES && names_any (&command, is_shared_library))
    {
      add_argument (&command, "--keep-section=" WO_LINKING_SECTION);
      add_argument (&command, "--keep-section=reloc.*");
    }

  if (output)
    {
      add_argument (&command, "-o");
      add_argument (&command, program_count ? programs[0].copy : output);
    }
  if (!REWRITES)
    shorten_command (&command);
  if (!REWRITES && program_count == 0)
    become_command (&command);

  if (!(REWRITES ? run_llvm_writer (&command, false) : run_command (&command)))
    return EXIT_FAILURE;
  for (size_t i = 0; REWRITES && i < program_count; i++)
    restore_launcher (&programs[i], output);
  return EXIT_SUCCESS;
}
