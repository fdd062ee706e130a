/* wasmopt extract: turn native files into the WebAssembly that they carry.  */

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/arguments.h"
#include "support/launcher.h"
#include "support/replace-file.h"
#include "support/sparse.h"
#include "support/tool.h"
#include "tools/commands.h"
#include "tools/find-pieces.h"
#include "tools/options.h"

static const char usage[]
    = "Usage: wasmopt extract FILE [LIBRARY]... [OPTION]... -o OUTPUT\n"
      "Write the WebAssembly that FILE carries, if it was compiled by\n"
      "gcc -fplugin=wasmopt.so, or the plain module of a program that was\n"
      "linked with -mrunnable.\n\n"
      "A program gives a linked module, an archive gives an archive, and an\n"
      "object or a shared library gives an object.  Each LIBRARY is a shared\n"
      "library that a program needs, or a library for wasm32-wasi.\n\n"
      "  -o OUTPUT     the file to write\n"
      "  -lNAME        link a program with this library for wasm32-wasi\n"
      "  -LFOLDER      look there for such libraries\n"
      "  -Wl,OPTION    pass this to the link step\n"
      "  -g            keep debug information in a linked module\n"
      "  -s            strip a linked module\n"
      "  -mrunnable    make a linked module run as a command\n"
      "  --help        print this\n";

enum
{
  OPTION_OUTPUT = FIRST_OPTION_KEY,
  OPTION_FOR_LINKING
};

static const struct known_option known_options[] = {
  { "-o*", OPTION_OUTPUT },
  { "-l*", OPTION_FOR_LINKING },
  { "-L*", OPTION_FOR_LINKING },
  { "-Wl,*", OPTION_FOR_LINKING },
  { "-g", OPTION_FOR_LINKING },
  { "-s", OPTION_FOR_LINKING },
  { "-mrunnable", OPTION_FOR_LINKING },
  { 0 },
};

/* What the C and C++ libraries for wasm32-wasi stand in for.  */
static const char system_libraries[]
    = "c m dl rt pthread util stdc++ gcc_s atomic asan ubsan tsan lsan";

/* Write each of FILE's objects under its member's or its source's name, which
   the linker's messages show, and add it to COMMAND.  */

static void
add_objects (struct arguments *command, const struct native_file *file)
{
  for (unsigned i = 0; i < file->pieces.count; i++)
    {
      const struct found_piece *found = &file->pieces.items[i];
      char *source = xstrndup ((const char *) found->piece.source.next,
                               wo_remaining (&found->piece.source));
      char *path = temporary_path (
          found->member ? lbasename (found->member)
                        : concat (lbasename (source), ".o", NULL));
      if (!wo_replace_with_packed (path, found->piece.object, 0666))
        fatal ("cannot write %s: %m", path);
      add_argument (command, path);
      free (source);
    }
}

static bool
has_cxx (const struct native_file *file)
{
  for (unsigned i = 0; i < file->pieces.count; i++)
    if (file->pieces.items[i].piece.is_cxx)
      return true;
  return false;
}

static void
run_or_exit (struct arguments *command)
{
  shorten_command (command);
  if (!run_command (command))
    exit (EXIT_FAILURE);
}

/* The path of FILE's WebAssembly as an archive.  */

static char *
make_archive (const struct native_file *file)
{
  char *path = temporary_path (concat (lbasename (file->path), ".a", NULL));
  struct arguments command = { 0 };
  add_argument (&command, sibling_path ("wasm32-wasi-ar"));
  add_argument (&command, "qcs");
  add_argument (&command, path);
  add_objects (&command, file);
  run_or_exit (&command);
  return path;
}

/* The path of FILE's WebAssembly as one object.  */

static const char *
make_object (const struct native_file *file)
{
  struct arguments command = { 0 };
  char *path = temporary_path ("joined.o");
  add_argument (&command, sibling_path ("wasm32-wasi-gcc"));
  add_argument (&command, "-r");
  add_argument (&command, concat ("-o", path, NULL));
  add_objects (&command, file);
  if (file->pieces.count == 1)
    return command.items[command.count - 1];
  run_or_exit (&command);
  return path;
}

/* Whether PATH is a native file.  What else it is, the linker may judge.  */

static bool
is_elf (const char *path)
{
  return wo_reader_starts (map_file (path), "\177ELF");
}

static void
name_libraries (const struct native_file *program)
{
  for (unsigned i = 0; i < program->libraries.count; i++)
    {
      const char *name = program->libraries.items[i];
      if (!matches (name, system_libraries))
        complain ("%s needs lib%s.so; name that file too if it carries "
                  "WebAssembly, or give -l%s and -L for a wasm32-wasi build",
                  program->path, name, name);
    }
}

/* The path of PROGRAM's WebAssembly, linked with the rest of the command
   line, MORE.  */

static const char *
make_module (const struct native_file *program, const struct arguments *more)
{
  char *path = temporary_path ("linked.wasm");
  struct arguments inputs = { 0 }, command = { 0 };
  bool is_cxx = has_cxx (program);
  add_objects (&inputs, program);
  for (size_t i = 0; i < more->count; i++)
    if (*more->items[i] != '-' && is_elf (more->items[i]))
      {
        struct native_file library = find_pieces (more->items[i]);
        if (library.is_incomplete)
          exit (EXIT_FAILURE);
        is_cxx |= has_cxx (&library);
        add_objects (&inputs, &library);
      }
    else
      add_argument (&inputs, more->items[i]);

  add_argument (&command,
                sibling_path (is_cxx ? "wasm32-wasi-g++" : "wasm32-wasi-gcc"));
  add_argument (&command, concat ("-o", path, NULL));
  add_arguments (&command, &inputs);
  shorten_command (&command);
  if (run_command (&command))
    return path;
  name_libraries (program);
  fatal ("the WebAssembly in %s does not link", program->path);
}

/* If INPUT was linked with -mrunnable, write its module and return true.  */

static bool
extract_runnable (const char *input, const char *output,
                  const struct arguments *more)
{
  struct wo_bytes contents = read_file (input);
  size_t skipped = launcher_size (&contents);
  struct wo_bytes module
      = { contents.data + skipped, contents.size - skipped, 0 };
  if (skipped && more->count)
    fatal ("'%s' is for linking, but %s is linked", more->items[0], input);
  if (skipped)
    write_file (output, &module, 0777);
  wo_bytes_free (&contents);
  return skipped;
}

/* Copy the file MADE to OUTPUT, with holes for its zeros.  */

static void
install (const char *made, const char *output, int mode)
{
  struct wo_bytes packed = { 0 };
  int descriptor = open (made, O_RDONLY);
  if (descriptor < 0 || !wo_pack_file (&packed, descriptor)
      || !wo_replace_with_packed (output, wo_read_bytes (&packed), mode))
    fatal ("cannot write %s: %m", output);
  close (descriptor);
  wo_bytes_free (&packed);
}

static bool
is_same_file (const char *a, const char *b)
{
  struct stat first, second;
  return stat (a, &first) == 0 && stat (b, &second) == 0
         && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int
command_extract (char **argv)
{
  const char *input = NULL, *output = NULL;
  struct arguments more = { 0 };
  struct option_reader reader = open_options (argv, usage, known_options);
  for (int key; (key = read_option (&reader));)
    if (key == OPTION_OUTPUT)
      output = reader.value;
    else if (key == OPTION_OPERAND && !input)
      input = reader.word;
    else
      add_argument (&more, reader.word);
  if (!input || !output)
    fatal ("%s; try 'wasmopt extract --help'",
           input ? "-o must name the output" : "there is no file to read");
  if (is_same_file (input, output))
    fatal ("the output would replace %s", input);

  if (extract_runnable (input, output, &more))
    return EXIT_SUCCESS;

  leave_nothing_behind ();
  struct native_file file = find_pieces (input);
  if (file.is_incomplete)
    return EXIT_FAILURE;
  if (file.kind != NATIVE_PROGRAM && more.count)
    fatal ("'%s' is for linking, but %s is not a program", more.items[0],
           input);
  install (file.kind == NATIVE_PROGRAM   ? make_module (&file, &more)
           : file.kind == NATIVE_ARCHIVE ? make_archive (&file)
                                         : make_object (&file),
           output, file.kind == NATIVE_PROGRAM ? 0777 : 0666);
  return EXIT_SUCCESS;
}
