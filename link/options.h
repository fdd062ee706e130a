/* The linker's command line.  docs/commands.md describes each option.  */

#ifndef WASMOPT_LINK_OPTIONS_H
#define WASMOPT_LINK_OPTIONS_H

#include "support/arguments.h"
#include "support/containers.h"

/* An argument whose place among the inputs matters.  */
struct link_item
{
  enum item_kind
  {
    ITEM_FILE,
    ITEM_LIBRARY,
    ITEM_WHOLE_ARCHIVES,
    ITEM_NEEDED_MEMBERS,
    ITEM_STATIC,
    ITEM_DYNAMIC,
    ITEM_START_GROUP,
    ITEM_END_GROUP,
    ITEM_START_LIB,
    ITEM_END_LIB,
    ITEM_PUSH_STATE,
    ITEM_POP_STATE
  } kind;
  const char *name;
};

struct link_options
{
  const char *output;
  WO_VEC (struct link_item) items;
  struct arguments folders, library_folders; /* The second: -rpath's.  */

  /* What is made.  A shared library is relocatable too.  */
  bool relocatable, shared, runnable;
  const char *model; /* Null until the inputs tell, for JavaScript.  */
  const char *encoding, *soname;
  const struct output_paths *for_javascript; /* Null for a plain module.  */
  bool no_start_file, no_libc, no_helpers, no_exceptions;
  bool threads, no_threads, shared_memory;

  /* Symbols.  */
  const char *entry;
  bool no_entry;
  struct arguments wanted, required, wrapped, definitions;
  struct arguments exports, exports_if_defined;
  bool export_all, export_dynamic;
  struct arguments version_scripts, excluded_libraries;
  bool binds_functions, binds_all;
  bool allow_undefined, import_undefined, warn_unresolved, allow_duplicates;
  const char *unresolved;
  struct arguments undefined_files;
  bool bridge_all_calls;

  /* Memory and the table.  A name may be empty, for the usual one.  */
  uint64_t stack_size, global_base, table_base;
  uint64_t initial_memory, initial_heap, maximum_memory;
  bool stack_last, fixed_memory;
  const char *memory_import, *memory_export;
  bool import_table, export_table, growable_table;

  /* What is kept.  */
  bool keep_unused, keep_debug, strip_debug, strip_all, keep_relocations;
  bool keep_mangling;
  struct arguments kept_sections;
  const char *own_level;
  /* What the compiler was told, if it runs us, and the last -O of that.  */
  struct arguments of_compiler;
  const char *level;

  /* What is said.  */
  bool help, version, say_version;
  bool fatal_warnings, no_warnings, trace, print_collected;
  bool print_map, cross_references;
  const char *map, *why_extract, *dependency_file;
  struct arguments traced;
  uint64_t error_limit;
};

struct link_options parse_link_options (int argc, char **argv);
/* Settle on MODEL, and so on the entry.  */
void set_model (struct link_options *options, const char *model);

#endif
