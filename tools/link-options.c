/* The link step's command line, and the wasm-ld command made from it.  */

#include "tools/link-options.h"

#include <string.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "tools/help.h"
#include "tools/link-bounds.h"
#include "support/paths.h"
#include "support/tool.h"

#define DEFAULT_STACK_SIZE "8388608"

/* GNU ld's options about dynamic linking, ELF and the order of archives,
   which wasm-ld would reject.  The last two are its own, and would undo ours.
 */
static const char ignored_options[]
    = "--as-needed --no-as-needed --start-group --end-group -( -) -Bstatic "
      "-Bdynamic -Bsymbolic-functions -static -pie -no-pie --build-id* "
      "--hash-style=* --eh-frame-hdr --no-undefined --sort-common* "
      "--warn-common --enable-new-dtags --disable-new-dtags --push-state "
      "--pop-state --allow-shlib-undefined --no-allow-shlib-undefined "
      "--relax --no-relax -rpath=* --rpath=* -rpath-link=* --rpath-link=* "
      "--compress-relocations --no-merge-data-segments";
static const char ignored_options_with_value[]
    = "-rpath --rpath -rpath-link --rpath-link -R";

static const struct
{
  const char *options, *reason;
} refusals[] = {
  { "-shared --shared -Bshareable", "WASI has no shared libraries" },
  { "-T* --script*", "WebAssembly has no linker scripts" },
  { "--import-table", "the link step lays out the function table itself" },
};

/* Known by its address, which tells it from the user's own -l.  */
static const char format_library[] = FULL_FORMAT_LIBRARY;

static void
add_helper_libraries (struct arguments *list)
{
  add_argument (list, home_path ("libwasmopt-rt.a"));
  add_argument (list, PATH_COMPILER_RT);
}

/* The first archive to offer a symbol wins, so what replaces a part of libc
   must come before it.  */
static void
add_libc (struct arguments *list)
{
  add_argument (list, home_path ("libwasmopt-posix.a"));
  add_argument (list, home_path ("libwasmopt-rt.a"));
  add_argument (list, format_library);
  add_argument (list, "-lwasi-emulated-getpid");
  add_argument (list, "-lwasi-emulated-mman");
  add_argument (list, "-lwasi-emulated-process-clocks");
  add_argument (list, "-lwasi-emulated-signal");
  add_argument (list, "-lc");
}

static void
add_z_keyword (struct link_options *options, const char *keyword)
{
  /* All the other keywords are about ELF.  */
  if (!matches (keyword, "stack-size=* muldefs"))
    return;
  add_argument (&options->passed, "-z");
  add_argument (&options->passed, keyword);
}

static void
add_library (struct link_options *options, const char *name)
{
  if (matches (name, "c wasi-emulated-*"))
    add_libc (&options->passed);
  else if (matches (name, "gcc atomic ssp"))
    add_helper_libraries (&options->passed);
  else if (matches (name, "stdc++ supc++ stdc++fs"))
    /* One archive holds all three.  */
    add_argument (&options->passed, "-lstdc++");
  else
    {
      add_argument (&options->libraries, name);
      add_argument (&options->passed, concat ("-l", name, NULL));
    }
}

static void
add_folder (struct link_options *options, const char *folder)
{
  add_argument (&options->folders, folder);
  add_argument (&options->passed, concat ("-L", folder, NULL));
}

/* Take OPTION if it is one that has its value in the next argument.  */
static bool
parse_option_with_value (struct link_options *options, const char *option,
                         const char *value)
{
  if (matches (option, "-o --output"))
    options->output = value;
  else if (matches (option, "-z"))
    add_z_keyword (options, value);
  else if (matches (option, "-l"))
    add_library (options, value);
  else if (matches (option, "-L"))
    add_folder (options, value);
  else if (matches (option, "-e -u -y -m -Map --entry --export --wrap"))
    {
      options->keeps_layout |= matches (option, "-Map");
      add_argument (&options->passed, option);
      add_argument (&options->passed, value);
    }
  else
    return matches (option, ignored_options_with_value);
  return true;
}

static void
parse_option (struct link_options *options, const char *option)
{
  for (size_t i = 0; i < ARRAY_SIZE (refusals); i++)
    if (matches (option, refusals[i].options))
      fatal ("'%s' is not supported: %s", option, refusals[i].reason);

  const char *value;
  if ((value = after_prefix (option, "--output="))
      || (value = after_prefix (option, "-o")))
    options->output = value;
  else if ((value = after_prefix (option, "-z")))
    add_z_keyword (options, value);
  else if (matches (option, "-mexec-model=command -mexec-model=reactor"))
    options->reactor = matches (option, "-mexec-model=reactor");
  else if (matches (option,
                    "-mwasm-exceptions=legacy -mwasm-exceptions=standard"))
    options->encoding = after_prefix (option, "-mwasm-exceptions=");
  else if (matches (option, "-mrunnable"))
    options->runnable = true;
  else if (matches (option, "-fno-exceptions"))
    options->no_exceptions = true;
  else if (matches (option, "--bridge-all-calls"))
    options->bridge_all_calls = true;
  else if (matches (option, "--fatal-warnings --no-fatal-warnings"))
    options->fatal_warnings = matches (option, "--fatal-warnings");
  else if (matches (option, "-r --relocatable"))
    options->relocatable = true;
  else if (matches (option, "-g"))
    options->keep_debug = true;
  else if (matches (option, "-S --strip-debug"))
    options->keep_debug = false;
  else if (matches (option, "-s --strip-all"))
    options->keep_names = false;
  else if (matches (option, "-q --emit-relocs"))
    options->keep_relocations = true;
  else if (matches (option, "-nostdlib"))
    options->add_start_file = options->add_libc = options->add_helpers = false;
  else if (matches (option, "-nostartfiles"))
    options->add_start_file = false;
  else if (matches (option, "-nodefaultlibs"))
    options->add_libc = options->add_helpers = false;
  else if (matches (option, "-nolibc"))
    options->add_libc = false;
  else if ((value = after_prefix (option, "-l")))
    add_library (options, value);
  else if ((value = after_prefix (option, "-L")))
    add_folder (options, value);
  else if (!matches (option, ignored_options))
    {
      offer_help (option, linker_help);
      options->only_asks |= matches (option, "--help --version -v -V");
      options->keeps_layout
          |= matches (option, "-O0 --no-gc-sections -M --print-map -Map=* "
                              "--Map*");
      if (option[0] != '-' && access (option, R_OK) == 0)
        add_argument (&options->files, option);
      add_argument (&options->passed, option);
    }
}

const char *
optimization_level (const struct arguments *options)
{
  for (size_t i = options->count; i-- > 0;)
    if (matches (options->items[i], "-O*"))
      return options->items[i];
  return NULL;
}

/* GCC hands its options to the linker in the environment, quoted.  */
static void
read_compiler_options (struct link_options *options)
{
  char **words = buildargv (getenv ("COLLECT_GCC_OPTIONS"));
  for (; words && *words; words++)
    add_argument (&options->of_compiler, *words);
  options->level = optimization_level (&options->of_compiler);
}

struct link_options
parse_link_options (int argc, char **argv)
{
  struct link_options options = { .output = "a.out",
                                  .encoding = "legacy",
                                  .format_library = FULL_FORMAT_LIBRARY,
                                  .keep_names = true,
                                  .add_start_file = true,
                                  .add_libc = true,
                                  .add_helpers = true };
  for (int i = 1; i < argc; i++)
    if (i + 1 < argc
        && parse_option_with_value (&options, argv[i], argv[i + 1]))
      i++;
    else
      parse_option (&options, argv[i]);

  if (options.passed.count == 0)
    fatal ("no input files");
  read_compiler_options (&options);
  options.keep_debug &= options.keep_names;
  return options;
}

struct arguments
find_inputs (const struct link_options *options)
{
  struct arguments inputs = { 0 };
  add_arguments (&inputs, &options->files);
  for (size_t i = 0; i < options->libraries.count; i++)
    for (size_t j = 0; j < options->folders.count; j++)
      {
        char *path = concat (options->folders.items[j], "/lib",
                             options->libraries.items[i], ".a", NULL);
        if (access (path, R_OK) == 0)
          {
            add_argument (&inputs, path);
            break;
          }
      }
  return inputs;
}

static void
add_bounds (struct arguments *command, const struct link_options *options)
{
  struct arguments inputs = find_inputs (options);
  struct used_bounds used = find_used_bounds (&inputs);
  add_argument (command, make_bounds_object (&used));

  /* wasm-ld would collect variables that are reached only through __start_X
     and __stop_X, and version 14 has no way to keep just those.  */
  if (used.sections.count != 0)
    add_argument (command, "--no-gc-sections");
}

static bool
mentions (const struct wo_bytes *file, const char *name)
{
  return memmem (file->data, file->size, name, strlen (name));
}

/* Which build of the C++ libraries to use.  Natively, -fno-exceptions at the
   link harms no object that was compiled without it, and neither may it here.
 */
static const char *
cxx_variant (const struct link_options *options)
{
  if (!options->no_exceptions)
    return options->encoding;
  struct arguments inputs = find_inputs (options);
  bool needs_exceptions = false;
  for (size_t i = 0; i < inputs.count && !needs_exceptions; i++)
    {
      struct wo_bytes file = read_file (inputs.items[i]);
      needs_exceptions = mentions (&file, "__cpp_exception")
                         || mentions (&file, "__cxa_throw");
      wo_bytes_free (&file);
    }
  return needs_exceptions ? options->encoding : "none";
}

/* What comes before the user's options, so that those win.  */
static void
add_program_defaults (struct arguments *command,
                      const struct link_options *options)
{
  add_bounds (command, options);
  if (options->first_object)
    add_argument (command, options->first_object);
  add_argument (command, "--emit-relocs");
  /* Below the data, an overflowing stack traps and damages nothing.  */
  add_argument (command, "--stack-first");
  add_argument (command, "-zstack-size=" DEFAULT_STACK_SIZE);
  if (!options->keep_debug)
    add_argument (command, "--strip-debug");
  if (options->reactor)
    add_argument (command, "--entry=_initialize");
  if (options->add_start_file)
    add_argument (command, options->reactor ? PATH_WASI_LIB "/crt1-reactor.o"
                                            : PATH_WASI_LIB "/crt1-command.o");
}

static void
put_format_library (struct arguments *command, const char *chosen)
{
  size_t count = command->count;
  command->count = 0;
  for (size_t i = 0; i < count; i++)
    if (command->items[i] != format_library || chosen)
      command->items[command->count++]
          = command->items[i] == format_library ? chosen : command->items[i];
  command->items[command->count] = NULL;
}

struct arguments
long_linker_command (const struct link_options *options, const char *output)
{
  struct arguments command = { 0 };
  add_argument (&command, PATH_WASM_LD);
  add_argument (&command, "-o");
  add_argument (&command, output);
  if (options->relocatable)
    add_argument (&command, "--relocatable");
  else
    add_program_defaults (&command, options);

  add_arguments (&command, &options->passed);
  add_argument (&command, concat ("-L", home_path ("c++/"),
                                  cxx_variant (options), NULL));
  add_argument (&command, "-L" PATH_WASI_LIB);

  if (options->add_libc && !options->relocatable)
    {
      if (options->simd_strings)
        add_argument (&command, home_path ("libwasmopt-simd.a"));
      add_libc (&command);
      /* libc follows the working directory only if chdir is among the
         inputs.  It is collected again if the program uses no path.  */
      add_argument (&command, "--undefined=chdir");
    }
  if (options->add_helpers && !options->relocatable)
    add_helper_libraries (&command);
  if (options->last_object)
    add_argument (&command, options->last_object);
  if (options->keep_unused)
    add_argument (&command, "--no-gc-sections");
  if (options->keep_mangling)
    add_argument (&command, "--no-demangle");
  put_format_library (&command, options->format_library);
  return command;
}

struct arguments
linker_command (const struct link_options *options, const char *output)
{
  struct arguments command = long_linker_command (options, output);
  shorten_command (&command);
  return command;
}
