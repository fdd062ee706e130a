/* wasmopt extract: turn native files into the WebAssembly that they carry.  */

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "extract/relink.h"
#include "support/launcher.h"
#include "support/replace-file.h"
#include "support/sparse.h"
#include "support/tool.h"
#include "tools/commands.h"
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
      "  --force       extract it even if it may be another program\n"
      "  --help        print this\n";

enum
{
  OPTION_OUTPUT = FIRST_OPTION_KEY,
  OPTION_FORCE,
  OPTION_FOR_LINKING
};

static const struct known_option known_options[] = {
  { "-o*", OPTION_OUTPUT },
  { "--force", OPTION_FORCE },
  { "-l*", OPTION_FOR_LINKING },
  { "-L*", OPTION_FOR_LINKING },
  { "-Wl,*", OPTION_FOR_LINKING },
  { "-g", OPTION_FOR_LINKING },
  { "-s", OPTION_FOR_LINKING },
  { "-mrunnable", OPTION_FOR_LINKING },
  { 0 },
};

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

int
command_extract (char **argv)
{
  const char *input = NULL, *output = NULL;
  struct arguments more = { 0 };
  bool is_forced = false;
  struct option_reader reader = open_options (argv, usage, known_options);
  for (int key; (key = read_option (&reader));)
    if (key == OPTION_OUTPUT)
      output = reader.value;
    else if (key == OPTION_FORCE)
      is_forced = true;
    else if (key == OPTION_OPERAND && !input)
      input = reader.word;
    else
      add_argument (&more, reader.word);
  if (!input || !output)
    fatal ("%s; try 'wasmopt extract --help'",
           input ? "-o must name the output" : "there is no file to read");
  refuse_same_file (output, input);

  if (extract_runnable (input, output, &more))
    return EXIT_SUCCESS;

  leave_nothing_behind ();
  const struct native_file *file = find_pieces (input);
  if (file->kind != NATIVE_PROGRAM && more.count)
    fatal ("'%s' is for linking, but %s is not a program", more.items[0],
           input);
  install (relink (file, &more, is_forced), output,
           file->kind == NATIVE_PROGRAM ? 0777 : 0666);
  return EXIT_SUCCESS;
}
