/* The system's libraries, and the choice among their builds: the parts
   of printf and scanf that the program needs, string functions that use
   SIMD128, and a libstdc++ that does not throw.  */

#include <unistd.h>

#include "link/link.h"
#include "support/paths.h"
#include "wasm/format/object-notes.h"

#define PURE_VIRTUAL "__cxa_pure_virtual"

#define FORTRAN(name) home_path ("fortran/lib" name ".a")
#define LIBC(name) PATH_WASI_LIB "/lib" name ".a"

/* The parts of libc that print, but only text and integers.  */
static const char plain_printers[]
    = "__assert_fail asctime_r confstr __crypt_sha256 __crypt_sha512 fmtmsg "
      "inet_ntop psignal raise regerror strftime";

/* printf and scanf call these by weak references, which load nothing.  */
static const struct
{
  enum wo_format_use use;
  const char *name;
} format_parts[] = { { WO_PRINTS_FLOATS, "__wasmopt_print_float" },
                     { WO_PRINTS_RARITIES, "__wasmopt_print_rare" },
                     { WO_SCANS_FLOATS, "__wasmopt_scan_float" },
                     { WO_SCANS_RARITIES, "__wasmopt_scan_rare" } };

bool
note_system_library (struct link *link, const char *name, bool whole)
{
  link->names_pthread |= matches (name, "pthread gomp");
  if (matches (name, "c c-printscan-long-double wasi-emulated-*"))
    {
      link->names_libc = true;
      link->wants_whole_libc |= whole && matches (name, "c");
    }
  else if (matches (name, "gcc gcc_s gcc_eh atomic ssp"))
    link->names_helpers = true;
  else if (matches (name, "gcov"))
    link->names_gcov = true;
  else if (matches (name, "ubsan"))
    link->names_ubsan = true;
  else if (matches (name, "asan lsan"))
    link->names_asan = true;
  else if (matches (name, "stdc++ supc++ stdc++fs"))
    {
      /* One archive holds all three.  */
      link->names_cxx = true;
      link->wants_whole_cxx |= whole;
    }
  else if (matches (name, "gfortran caf_single quadmath")
           && access (FORTRAN ("gfortran"), F_OK) == 0)
    /* Makefiles name libquadmath for libgfortran's sake; ours needs none.  */
    link->names_fortran |= !matches (name, "quadmath");
  else if (matches (name, "gomp"))
    link->names_openmp = true;
  else
    return false;
  return true;
}

bool
is_from_system (const struct input *input)
{
  return input && input->archive && input->archive->is_system;
}

bool
is_from_libc (const struct input *input)
{
  return after_prefix (input->path, PATH_WASI_LIB "/")
         && matches (lbasename (input->path),
                     "libc.a libc-printscan-* libwasi-* crt1*");
}

static struct archive *
add_library (struct link *link, const char *path)
{
  struct archive *archive = open_archive (link, path);
  archive->is_system = true;
  return archive;
}

bool
is_mentioned (const struct link *link, const char *name)
{
  const struct symbol *symbol = find_symbol (link, name);
  return symbol && symbol->mentioner;
}

/* Natively, -fno-exceptions at the link harms no object that was compiled
   without it, and neither may it here.  */

static void
add_cxx_library (struct link *link)
{
  bool throws = !link->options->no_exceptions || is_mentioned (link, CXX_TAG)
                || is_mentioned (link, "__cxa_throw");
  struct archive *archive = add_library (
      link, home_path (throws ? "c++/libstdc++.a"
                              : "c++/no-exceptions/libstdc++.a"));
  if (link->wants_whole_cxx)
    load_whole (link, archive);
  if (throws && link->options->for_javascript)
    add_library (link, home_path ("c++/libwasmopt-javascript.a"));
}

/* FILE is one of GCC's libraries, which a build may lack.  */

static void
add_gcc_library (struct link *link, const char *file)
{
  const char *path = home_path (file);
  if (access (path, F_OK) != 0)
    fatal ("wasmopt was built without %s; install the Debian package "
           "gcc-" GCC_MAJOR "-source, configure wasmopt again, and run make",
           lbasename (file));
  add_library (link, path);
}

static void
add_fortran_libraries (struct link *link)
{
  add_library (link, FORTRAN ("caf_single"));
  link->simd_fortran = add_library (link, FORTRAN ("gfortran-simd"));
  link->simd_fortran->state = ARCHIVE_UNDECIDED;
  link->fortran = add_library (link, FORTRAN ("gfortran"));
}

/* The first library also has what the two share.  */

static void
add_sanitizers (struct link *link)
{
  if (link->names_asan)
    {
      link->asan = add_library (link, home_path ("libwasmopt-asan.a"));
      struct symbol *start = symbol_named (link, "__asan_init");
      start->is_root = true;
      want_symbol (link, start, NULL);
    }
  if (link->names_asan || link->names_ubsan)
    add_library (link, home_path ("libwasmopt-ubsan.a"));
}

/* What replaces a part of libc comes before it.  */

static void
add_libc (struct link *link)
{
  link->simd_strings = add_library (link, home_path ("libwasmopt-simd.a"));
  link->simd_strings->state = ARCHIVE_UNDECIDED;
  add_library (link, home_path ("libwasmopt-posix.a"));
  add_library (link, home_path ("libwasmopt-rt.a"));
  add_library (link, home_path ("libwasmopt-formats.a"));
  /* For its vfwprintf.  */
  add_library (link, LIBC ("c-printscan-long-double"));
  add_library (link, LIBC ("wasi-emulated-getpid"));
  add_library (link, LIBC ("wasi-emulated-mman"));
  add_library (link, LIBC ("wasi-emulated-process-clocks"));
  add_library (link, LIBC ("wasi-emulated-signal"));
  struct archive *libc = add_library (link, LIBC ("c"));
  if (link->wants_whole_libc)
    load_whole (link, libc);
  /* libc follows the working directory only if chdir is among the inputs.  It
     is collected again if the program uses no path.  */
  want_symbol (link, symbol_named (link, "chdir"), NULL);
}

static bool
has_destructor_table (const struct input *input)
{
  for (unsigned i = 0; i < input->object.entities[WO_ENTITY_DATA].count; i++)
    if (wo_reader_starts (input->object.entities[WO_ENTITY_DATA].items[i].name,
                          ".dtors"))
      return true;
  return false;
}

void
search_libraries (struct link *link)
{
  const struct link_options *options = link->options;
  /* A partial link must not take what the final one may choose otherwise.  */
  if (options->relocatable && !options->shared)
    return;
  load_needed_libraries (link);
  search_again (link);
  if (options->shared)
    return;
  add_sanitizers (link);
  /* Natively a shared library with counters would hold a libgcov itself.  */
  if (link->names_gcov
      || (!options->no_helpers && is_mentioned (link, "__gcov_init")))
    add_gcc_library (link, "libgcov.a");
  if (link->names_openmp)
    add_gcc_library (link, "openmp/libgomp.a");
  if (link->names_fortran)
    add_fortran_libraries (link);
  if (link->names_cxx)
    add_cxx_library (link);
  /* The reference is weak.  Its definition only matters to a handler.  */
  if (is_mentioned (link, "_ZSt13set_terminatePFvvE")
      && is_mentioned (link, PURE_VIRTUAL))
    want_symbol (link, symbol_named (link, PURE_VIRTUAL), NULL);
  if (link->names_libc || !options->no_libc)
    add_libc (link);
  if (link->names_helpers || !options->no_helpers)
    {
      add_library (link, home_path ("libwasmopt-rt.a"));
      add_library (link, PATH_COMPILER_RT);
    }
  FOR_EACH (input, link->inputs)
    if (has_destructor_table (input))
      want_symbol (link, symbol_named (link, ADD_DESTRUCTOR), input);
  if (options->entry && !is_mentioned (link, RUN_CONSTRUCTORS))
    want_symbol (link, symbol_named (link, RUN_DESTRUCTORS), NULL);
  search_all_archives (link);
}

bool
is_shortcut (const struct input *input, const struct symbol *symbol)
{
  if (!matches (symbol->name, "__original_main __main_void __main_argc_argv"))
    return false;
  for (unsigned i = 0; i < input->object.symbols.count; i++)
    if (wo_reader_equals (&input->object.symbols.items[i].name, "main"))
      return !(input->object.symbols.items[i].flags & WO_LINK_UNDEFINED);
  return false;
}

/* Newer versions of libc call main by this name, and only weakly.  */

void
want_main_with_arguments (struct link *link)
{
  struct symbol *with_arguments = find_symbol (link, "__main_argc_argv");
  if (with_arguments && with_arguments->mentioner)
    want_symbol (link, with_arguments, NULL);
}

/* One that leads to the wrong main, or past --wrap, gives way to libc's.  */

void
drop_shortcuts (struct link *link)
{
  const struct symbol *start = symbol_named (link, "main");
  FOR_EACH (symbol, link->symbols)
    while (symbol->definer
           && (symbol->definer != start->definer || start->is_wrapped)
           && is_shortcut (symbol->definer, symbol))
      {
        symbol->definer->symbols[symbol->definition]
            = symbol_named (link, xasprintf ("main.%u", link->symbols.count));
        redo_definitions (link);
        search_all_archives (link);
      }
  /* Link-time optimisation drops a wrapper that nothing calls yet.  */
  if (start->is_wrapped)
    {
      want_main_with_arguments (link);
      search_all_archives (link);
    }
}

static unsigned
uses_of_name (const char *name)
{
  const struct wo_converter *converter = wo_find_converter (name);
  return converter ? converter->uses : 0;
}

/* What can be told of INPUT from its symbols alone.  */

static unsigned
guess_uses (const struct input *input)
{
  bool is_libc = is_from_libc (input);
  unsigned uses = 0;
  for (unsigned i = 0; i < input->object.symbols.count; i++)
    {
      const struct wo_read_symbol *own = &input->object.symbols.items[i];
      if (own->flags & WO_LINK_LOCAL)
        continue;
      const char *name = input->symbols[i]->name;
      if (own->flags & WO_LINK_UNDEFINED)
        uses |= uses_of_name (name);
      else if (is_libc
               && (wo_find_converter (name) || matches (name, plain_printers)))
        return 0;
    }
  return uses;
}

static unsigned
uses_of_input (const struct input *input)
{
  struct wo_reader note = note_of (input, WO_FORMATS_SECTION);
  unsigned uses = note.next && wo_open_note (&note, wo_seal_of (input->bytes))
                      ? wo_get_uleb (&note)
                      : 0;
  return uses & WO_LISTS_ALL_USES ? uses : uses | guess_uses (input);
}

/* Whether INPUT only hands on formats that its callers have noted.  */

static bool
relays_formats (const struct link *link, const struct input *input)
{
  return (link->twins && input->archive == link->twins)
         || (is_from_system (input)
             && matches (lbasename (input->name), "libwasmopt-rt.a(binary-*"));
}

unsigned
format_uses (const struct link *link)
{
  unsigned uses = 0;
  FOR_EACH (input, link->inputs)
    if (is_included (link, input) && !formats_no_reals (link, input)
        && !relays_formats (link, input))
      uses |= uses_of_input (input);
  return uses;
}

void
choose_libraries (struct link *link)
{
  const struct link_options *options = link->options;
  if (link->simd_fortran)
    {
      link->simd_fortran->state = format_uses (link) & WO_WANTS_SIMD_STRINGS
                                      ? ARCHIVE_OPEN
                                      : ARCHIVE_CLOSED;
      search_all_archives (link);
    }
  if (!link->simd_strings)
    return;
  unsigned uses = format_uses (link);
  FOR_EACH (symbol, link->wanted)
    if (symbol->is_root)
      uses |= uses_of_name (symbol->name);
  for (size_t i = 0; i < ARRAY_SIZE (format_parts); i++)
    if (uses & format_parts[i].use || options->export_all
        || options->export_dynamic)
      want_symbol (link, symbol_named (link, format_parts[i].name), NULL);
  link->simd_strings->state
      = uses & WO_WANTS_SIMD_STRINGS ? ARCHIVE_OPEN : ARCHIVE_CLOSED;
  search_all_archives (link);
}
