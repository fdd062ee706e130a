/* wasmopt native: compile a module to an x86-64 program, or to an object and
   a header.  */

#include <sys/stat.h>

#include <libiberty/libiberty.h>
#include <libiberty/safe-ctype.h>

#include "native/native.h"
#include "support/launcher.h"
#include "support/tool.h"
#include "tools/commands.h"
#include "tools/graph-file.h"
#include "tools/options.h"

static const char usage[]
    = "Usage: wasmopt native [OPTION]... MODULE\n"
      "Compile a WASI program to an x86-64 program, or with -c any module to "
      "an object\nand a C header.\n\n"
      "  -o FILE                  write there; the default is MODULE less "
      ".wasm, with\n"
      "                           .o added under -c\n"
      "  --bounds=guard|check     bound memory by guard pages (the default), "
      "or checks\n"
      "  -march=CPU, -mtune=CPU   as in GCC; the default is x86-64-v2\n"
      "  -g                       keep the lines and the functions' names, "
      "for "
      "gdb,\n"
      "                           perf and traces\n"
      "  --verify                 check the graph after every pass\n\n"
      "For a program, which reaches no file unless it is granted:\n"
      "  --dir=DIR[::NAME]        grant what lies beneath DIR, under NAME\n"
      "  --read-only-dir=DIR[::NAME]\n"
      "                           likewise, for reading only\n"
      "  --all-files              grant every file, and starting programs\n"
      "  -static                  use no shared library\n"
      "  -s                       leave out the symbol table\n"
      "WASMOPT_DIRS, a list like PATH of DIR[::NAME], grants more when it "
      "runs.\n\n"
      "For an object:\n"
      "  -c                       make one\n"
      "  --header=FILE            the default is the object's name with .h\n"
      "  --name=NAME              what its C names start with; the default is "
      "the\n"
      "                           object's name\n";

enum
{
  OPTION_OUTPUT = FIRST_OPTION_KEY,
  OPTION_OBJECT,
  OPTION_HEADER,
  OPTION_NAME,
  OPTION_BOUNDS,
  OPTION_PROCESSOR,
  OPTION_DEBUG,
  OPTION_VERIFY,
  OPTION_DIR,
  OPTION_READ_ONLY_DIR,
  OPTION_ALL_FILES,
  OPTION_STATIC,
  OPTION_STRIP
};

static const struct known_option known_options[] = {
  { "-o*", OPTION_OUTPUT },
  { "-c", OPTION_OBJECT },
  { "--header=*", OPTION_HEADER },
  { "--name=*", OPTION_NAME },
  { "--bounds=*", OPTION_BOUNDS },
  { "-march=*", OPTION_PROCESSOR },
  { "-mtune=*", OPTION_PROCESSOR },
  { "-g", OPTION_DEBUG },
  { "--verify", OPTION_VERIFY },
  { "--dir=*", OPTION_DIR },
  { "--read-only-dir=*", OPTION_READ_ONLY_DIR },
  { "--all-files", OPTION_ALL_FILES },
  { "-static", OPTION_STATIC },
  { "-s", OPTION_STRIP },
  { 0 },
};

struct options
{
  const char *input, *output, *header, *name;
  bool makes_object;
  const char *program_option; /* One that only a program can use.  */
  struct native_build build;
  struct native_program program;
};

bool
take_code_option (struct native_build *build, const char *option)
{
  const struct known_option *known = find_option (known_options, option);
  switch (known ? known->key : OPTION_OPERAND)
    {
    case OPTION_BOUNDS:
      if (!matches (option, "--bounds=guard --bounds=check"))
        fatal ("'%s' must say guard or check", option);
      build->bounds = matches (option, "--bounds=guard") ? WO_BOUNDS_GUARD
                                                         : WO_BOUNDS_CHECK;
      return true;
    case OPTION_PROCESSOR:
      add_argument (&build->flags, option);
      return true;
    case OPTION_DEBUG:
      build->is_debugged = true;
      return true;
    case OPTION_VERIFY:
      add_argument (&build->flags, "-fplugin-arg-wasmopt-verify");
      return true;
    default:
      return false;
    }
}

bool
take_file_option (struct native_program *program, const char *option)
{
  const struct known_option *known = find_option (known_options, option);
  int key = known ? known->key : OPTION_OPERAND;
  if (key == OPTION_ALL_FILES)
    program->files = WO_FILES_ALL;
  else if (key == OPTION_DIR || key == OPTION_READ_ONLY_DIR)
    {
      const char *text = strchr (option, '=') + 1;
      if (!*text || after_prefix (text, "::"))
        fatal ("a granted directory needs a path");
      int flags = key == OPTION_DIR ? 0 : WASMOPT_GRANT_READ_ONLY;
      WO_PUSH (program->grants, ((struct wo_grant){ text, flags }));
    }
  else
    return false;
  return true;
}

void
check_file_options (const struct native_program *program)
{
  if (program->files == WO_FILES_ALL && program->grants.count)
    fatal ("--all-files cannot be limited to directories");
}

static void
take_program_option (struct options *options, int key,
                     const struct option_reader *reader)
{
  options->program_option = reader->word;
  if (key == OPTION_STATIC)
    options->program.is_static = true;
  else if (key == OPTION_STRIP)
    add_argument (&options->build.flags, reader->word);
  else
    take_file_option (&options->program, reader->word);
}

static void
parse_options (char **argv, struct options *options)
{
  struct option_reader reader = open_options (argv, usage, known_options);
  for (int key; (key = read_option (&reader));)
    switch (key)
      {
      case OPTION_OUTPUT:
        options->output = reader.value;
        break;
      case OPTION_OBJECT:
        options->makes_object = true;
        break;
      case OPTION_HEADER:
        options->header = reader.value;
        break;
      case OPTION_NAME:
        options->name = reader.value;
        break;
      case OPTION_OPERAND:
        if (options->input)
          fatal ("'%s' is a second module; compile one at a time",
                 reader.word);
        options->input = reader.word;
        break;
      default:
        if (!take_code_option (&options->build, reader.word))
          take_program_option (options, key, &reader);
      }
  if (!options->input)
    fatal ("no module to compile; try 'wasmopt native --help'");
  if (options->makes_object && options->program_option)
    fatal ("'%s' is for programs, not for -c", options->program_option);
  if (!options->makes_object && (options->header || options->name))
    fatal ("--header and --name need -c");
  if (options->build.is_debugged && has_argument (&options->build.flags, "-s"))
    fatal ("-s would remove what -g keeps");
  check_file_options (&options->program);
}

static char *
without_suffix (const char *path, const char *suffix)
{
  size_t length = strlen (path), less = strlen (suffix);
  bool has_it = length > less && strcmp (path + length - less, suffix) == 0;
  return xstrndup (path, has_it ? length - less : length);
}

/* The module's own source may well have a header of the same name.  */
static void
refuse_other_header (const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return;
  struct wo_bytes present = read_file (path);
  if (present.size > 0
      && !after_prefix ((const char *) present.data, NATIVE_HEADER_MARK))
    fatal ("%s was not written by wasmopt; remove it, or name another with "
           "--header=",
           path);
  wo_bytes_free (&present);
}

/* The object's name, as an identifier.  */
static const char *
choose_name (const struct options *options)
{
  char *name = options->name
                   ? xstrdup (options->name)
                   : without_suffix (lbasename (options->output), ".o");
  for (char *next = name; *next; next++)
    if (!ISIDNUM (*next))
      *next = '_';
  bool is_usable
      = ISIDST (*name) && !matches (name, "wasmopt wasmopt_* wo wo_*");
  if (options->name && (strcmp (name, options->name) != 0 || !is_usable))
    fatal ("--name must be a C identifier outside the runtime's wasmopt_ and "
           "wo_, and '%s' is not",
           options->name);
  return is_usable ? name : concat ("module_", name, NULL);
}

static void
install (const char *built, const char *path, int mode)
{
  if (!built)
    exit (EXIT_FAILURE);
  struct wo_bytes contents = read_file (built);
  write_file (path, &contents, mode);
  wo_bytes_free (&contents);
}

static void
make_object (struct options *options, const struct wasm_module *wasm,
             const struct wo_bytes *file)
{
  const char *name = choose_name (options);
  const char *header_path
      = options->header
            ? options->header
            : concat (without_suffix (options->output, ".o"), ".h", NULL);
  refuse_same_file (header_path, options->output);
  refuse_other_header (header_path);

  struct native_build *build = &options->build;
  add_argument (&build->flags, "-fPIC");
  add_argument (&build->flags, "-r");
  start_native_build (build);
  struct native_module module = add_native_module (
      build, concat ("wasmopt_", name, "_module", NULL), wasm, file);
  struct wo_bytes header = write_interface (&module, name, build->bounds);
  char *built = finish_native_build (build);
  if (built && build->is_debugged)
    restore_symbol_names (&module, built);

  /* The header goes first, so that make sees no object without one.  */
  write_with_next_file (header_path, header);
  install (built, options->output, DEFFILEMODE);
}

int
command_native (char **argv)
{
  struct options options = { .program.message_prefix = "" };
  parse_options (argv, &options);
  check_file_size (options.input);
  struct wo_bytes file = read_without_launcher (options.input);
  struct wasm_module *wasm = read_module_file (options.input, &file);
  if (!wasm)
    return EXIT_FAILURE;
  if (!options.output)
    options.output
        = concat (without_suffix (lbasename (options.input), ".wasm"),
                  options.makes_object ? ".o" : "", NULL);
  refuse_same_file (options.output, options.input);

  if (options.makes_object)
    {
      make_object (&options, wasm, &file);
      return EXIT_SUCCESS;
    }
  char *fault = find_program_fault (wasm);
  if (fault)
    fatal ("%s: %s; -c makes an object for a C program to use", options.input,
           fault);
  install (
      build_native_program (&options.build, &options.program, wasm, &file),
      options.output, ACCESSPERMS);
  return EXIT_SUCCESS;
}
