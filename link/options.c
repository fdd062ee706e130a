/* The linker's command line: wasm-ld's options, GNU ld's, and our own.  */

#include "link/options.h"

#include <errno.h>

#include "bindings/bindings.h"
#include "support/tool.h"

enum action
{
  /* These take no value.  */
  SET,
  CLEAR,
  ADD_ITEM,
  IGNORE,
  /* These may have one after an equals sign.  */
  OPTIONAL_TEXT,
  IGNORE_OPTIONAL,
  REFUSE,
  /* These need one.  */
  TEXT,
  NUMBER,
  LIST,
  LIBRARY,
  KEYWORD,
  IGNORE_VALUE
};

struct option
{
  /* A long name may follow one dash or two; a letter may be joined to its
     value.  */
  const char *names;
  enum action action;
  size_t field; /* Or the kind of item.  */
  const char *reason;
};

#define AT(name) offsetof (struct link_options, name), NULL

/* Every row that has a name acts.  */
static const struct option table[] = {
  { "o output", TEXT, AT (output) },
  { "l library", LIBRARY, 0, NULL },
  { "L library-path", LIST, AT (folders) },
  { "R rpath rpath-link", LIST, AT (library_folders) },
  { "z", KEYWORD, 0, NULL },
  { "whole-archive", ADD_ITEM, ITEM_WHOLE_ARCHIVES, NULL },
  { "no-whole-archive", ADD_ITEM, ITEM_NEEDED_MEMBERS, NULL },
  { "Bstatic static dn non_shared", ADD_ITEM, ITEM_STATIC, NULL },
  { "Bdynamic dy call_shared", ADD_ITEM, ITEM_DYNAMIC, NULL },
  { "( start-group", ADD_ITEM, ITEM_START_GROUP, NULL },
  { ") end-group", ADD_ITEM, ITEM_END_GROUP, NULL },
  { "start-lib", ADD_ITEM, ITEM_START_LIB, NULL },
  { "end-lib", ADD_ITEM, ITEM_END_LIB, NULL },
  { "push-state", ADD_ITEM, ITEM_PUSH_STATE, NULL },
  { "pop-state", ADD_ITEM, ITEM_POP_STATE, NULL },

  { "r i Ur relocatable shared Bshareable", SET, AT (relocatable) },
  { "shared Bshareable", SET, AT (shared) },
  { "h soname", TEXT, AT (soname) },
  { "mrunnable", SET, AT (runnable) },
  { "pthread", SET, AT (threads) },
  { "mno-threads", SET, AT (no_threads) },
  { "shared-memory", SET, AT (shared_memory) },
  { "mexec-model", TEXT, AT (model) },
  { "mwasm-exceptions", TEXT, AT (encoding) },
  { "fno-exceptions", SET, AT (no_exceptions) },
  { "nostdlib nostartfiles", SET, AT (no_start_file) },
  { "nostdlib nodefaultlibs nolibc", SET, AT (no_libc) },
  { "nostdlib nodefaultlibs", SET, AT (no_helpers) },

  { "e entry", TEXT, AT (entry) },
  { "e entry", CLEAR, AT (no_entry) },
  { "no-entry", SET, AT (no_entry) },
  { "u undefined", LIST, AT (wanted) },
  { "require-defined", LIST, AT (required) },
  { "wrap", LIST, AT (wrapped) },
  { "defsym", LIST, AT (definitions) },
  { "export", LIST, AT (exports) },
  { "export-if-defined", LIST, AT (exports_if_defined) },
  { "export-all", SET, AT (export_all) },
  { "E export-dynamic", SET, AT (export_dynamic) },
  { "no-export-dynamic", CLEAR, AT (export_dynamic) },
  { "version-script", LIST, AT (version_scripts) },
  { "exclude-libs", LIST, AT (excluded_libraries) },
  { "Bsymbolic", SET, AT (binds_all) },
  { "Bsymbolic-functions", SET, AT (binds_functions) },
  { "allow-undefined", SET, AT (allow_undefined) },
  { "allow-undefined-file", LIST, AT (undefined_files) },
  { "import-undefined", SET, AT (import_undefined) },
  { "unresolved-symbols", TEXT, AT (unresolved) },
  { "warn-unresolved-symbols", SET, AT (warn_unresolved) },
  { "error-unresolved-symbols", CLEAR, AT (warn_unresolved) },
  { "allow-multiple-definition", SET, AT (allow_duplicates) },
  { "no-allow-multiple-definition", CLEAR, AT (allow_duplicates) },
  { "bridge-all-calls", SET, AT (bridge_all_calls) },

  { "stack-first", CLEAR, AT (stack_last) },
  { "no-stack-first", SET, AT (stack_last) },
  { "global-base", NUMBER, AT (global_base) },
  { "initial-memory", NUMBER, AT (initial_memory) },
  { "initial-heap", NUMBER, AT (initial_heap) },
  { "max-memory", NUMBER, AT (maximum_memory) },
  { "no-growable-memory", SET, AT (fixed_memory) },
  { "import-memory", OPTIONAL_TEXT, AT (memory_import) },
  { "export-memory", OPTIONAL_TEXT, AT (memory_export) },
  { "table-base", NUMBER, AT (table_base) },
  { "import-table", SET, AT (import_table) },
  { "export-table", SET, AT (export_table) },
  { "growable-table", SET, AT (growable_table) },

  { "gc-sections", CLEAR, AT (keep_unused) },
  { "no-gc-sections", SET, AT (keep_unused) },
  { "g", SET, AT (keep_debug) },
  { "g", CLEAR, AT (strip_debug) },
  { "S strip-debug", SET, AT (strip_debug) },
  { "s strip-all", SET, AT (strip_all) },
  { "keep-section", LIST, AT (kept_sections) },
  { "q emit-relocs", SET, AT (keep_relocations) },
  { "demangle", CLEAR, AT (keep_mangling) },
  { "no-demangle", SET, AT (keep_mangling) },
  { "O", TEXT, AT (own_level) },

  { "help target-help", SET, AT (help) },
  { "version", SET, AT (version) },
  { "v V", SET, AT (say_version) },
  { "fatal-warnings", SET, AT (fatal_warnings) },
  { "no-fatal-warnings", CLEAR, AT (fatal_warnings) },
  { "w no-warnings", SET, AT (no_warnings) },
  { "error-limit", NUMBER, AT (error_limit) },
  { "t trace verbose", SET, AT (trace) },
  { "y trace-symbol", LIST, AT (traced) },
  { "print-gc-sections", SET, AT (print_collected) },
  { "no-print-gc-sections", CLEAR, AT (print_collected) },
  { "M print-map", SET, AT (print_map) },
  { "Map", TEXT, AT (map) },
  { "cref", SET, AT (cross_references) },
  { "why-extract", TEXT, AT (why_extract) },
  { "dependency-file", TEXT, AT (dependency_file) },

  /* About ELF, loading at run time, or what we always do.  */
  { "as-needed no-as-needed pie no-pie pic-executable eh-frame-hdr "
    "no-eh-frame-hdr no-undefined allow-shlib-undefined "
    "no-allow-shlib-undefined undefined-version no-undefined-version "
    "default-symver enable-new-dtags disable-new-dtags warn-common "
    "no-warn-common warn-once warn-section-align warn-shared-textrel "
    "warn-textrel warn-execstack no-warn-execstack warn-rwx-segments "
    "no-warn-rwx-segments no-warn-mismatch warn-backrefs relax no-relax "
    "copy-dt-needed-entries no-copy-dt-needed-entries add-needed "
    "no-add-needed dynamic-list-data dynamic-list-cpp-new "
    "dynamic-list-cpp-typeinfo Bno-symbolic Bgroup no-keep-memory "
    "reduce-memory-overheads print-memory-usage stats x X discard-all "
    "discard-locals discard-none d dc dp no-dynamic-linker no-threads "
    "compress-relocations merge-data-segments no-merge-data-segments "
    "check-features no-check-features no-color-diagnostics "
    "no-shlib-sigcheck experimental-pic disable-verify save-temps "
    "noinhibit-exec",
    IGNORE, 0, NULL },
  { "build-id sort-common color-diagnostics threads", IGNORE_OPTIONAL, 0,
    NULL },
  { "m hash-style hash-size sort-section icf dynamic-list dynamic-linker "
    "export-dynamic-symbol export-dynamic-symbol-list retain-symbols-file "
    "compress-debug-sections orphan-handling package-metadata sysroot plugin "
    "plugin-opt mllvm features extra-features rsp-quoting lto-partitions "
    "thinlto-jobs thinlto-cache-dir thinlto-cache-policy reproduce",
    IGNORE_VALUE, 0, NULL },
  { "lto-O* lto-CGO* lto-debug-pass-manager "
    "lto-legacy-pass-manager no-lto-legacy-pass-manager",
    IGNORE, 0, NULL },

  { "T script", REFUSE, 0, "WebAssembly has no linker scripts" },
};

static uint64_t
parse_number (const char *option, const char *text)
{
  char *end;
  errno = 0;
  uint64_t number = strtoull (text, &end, 0);
  if (errno || end == text || *end || *text == '-')
    fatal ("'%s' needs a number, and '%s' is not one", option, text);
  return number;
}

/* All the other keywords are about ELF.  */

static void
take_keyword (struct link_options *options, const char *keyword)
{
  const char *size = after_prefix (keyword, "stack-size=");
  if (size)
    options->stack_size = parse_number ("-z stack-size", size);
  options->allow_duplicates |= matches (keyword, "muldefs");
}

static void
act (struct link_options *options, const struct option *option,
     const char *argument, const char *value)
{
  void *field = (char *) options + option->field;
  switch (option->action)
    {
    case SET:
    case CLEAR:
      *(bool *) field = option->action == SET;
      break;
    case TEXT:
    case OPTIONAL_TEXT:
      *(const char **) field = value;
      break;
    case NUMBER:
      *(uint64_t *) field = parse_number (argument, value);
      break;
    case LIST:
      add_argument (field, value);
      break;
    case ADD_ITEM:
      WO_PUSH (options->items, ((struct link_item){ option->field, NULL }));
      break;
    case LIBRARY:
      WO_PUSH (options->items, ((struct link_item){ ITEM_LIBRARY, value }));
      break;
    case KEYWORD:
      take_keyword (options, value);
      break;
    case REFUSE:
      fatal ("'%s' is not supported: %s", argument, option->reason);
    default:
      break;
    }
}

static const struct option *
find_option (const char *name, const struct option *from)
{
  for (; from < table + ARRAY_SIZE (table); from++)
    if (matches (name, from->names))
      return from;
  return NULL;
}

/* Take the option at ARGUMENTS, and return how many of them it has.  */

static int
take_option (struct link_options *options, char **arguments)
{
  const char *argument = *arguments;
  bool is_long = argument[1] == '-';
  const char *text = argument + 1 + is_long, *equals = strchr (text, '=');
  char *name = xstrndup (text, strcspn (text, "="));
  const char *value = equals ? equals + 1 : NULL;
  const struct option *option = find_option (name, table);
  if (!is_long && *name && (!option || (value && !name[1])))
    {
      name[1] = '\0';
      value = text + 1;
      option = find_option (name, table);
    }
  if (!option || (value && option->action < OPTIONAL_TEXT))
    fatal ("unknown option '%s'; --help lists the options", argument);

  bool takes_next = option->action >= TEXT && !value;
  if (takes_next && !(value = arguments[1]))
    fatal ("'%s' needs a value", argument);
  for (; option; option = find_option (name, option + 1))
    act (options, option, argument, value ? value : "");
  free (name);
  return 1 + takes_next;
}

static void
check_choice (const char *option, const char *value, const char *choices)
{
  if (value && !matches (value, choices))
    fatal ("%s must be one of: %s", option, choices);
}

void
set_model (struct link_options *options, const char *model)
{
  options->model = model;
  if (!options->entry)
    options->entry = matches (model, "reactor") ? "_initialize" : "_start";
  if (options->no_entry || options->relocatable)
    options->entry = NULL;
}

/* A loader finds the memory under its usual name.  */

static void
check_for_javascript (struct link_options *options)
{
  if (options->relocatable)
    fatal ("%s would be JavaScript, which -r and -shared cannot make; name "
           "the output otherwise",
           options->output);
  if (options->for_javascript->page
      && (options->no_entry
          || (options->model && matches (options->model, "reactor"))))
    fatal ("%s would be a page that runs main; for a library, end the name in "
           ".mjs",
           options->output);
  if (options->memory_export && *options->memory_export
      && !matches (options->memory_export, "memory"))
    fatal ("an output for JavaScript must export its memory as 'memory'");
  options->memory_export = "";
  options->runnable = false;
}

struct link_options
parse_link_options (int argc, char **argv)
{
  struct link_options options = { .output = "a.out",
                                  .unresolved = "report-all",
                                  .stack_size = 8 << 20,
                                  .table_base = 1,
                                  .error_limit = 20 };
  for (int i = 1; i < argc;)
    if (argv[i][0] == '-' && argv[i][1])
      i += take_option (&options, argv + i);
    else
      WO_PUSH (options.items, ((struct link_item){ ITEM_FILE, argv[i++] }));
  check_choice ("-mexec-model", options.model, "command reactor");
  check_choice ("-mwasm-exceptions", options.encoding, "legacy standard");
  check_choice ("--unresolved-symbols", options.unresolved,
                "report-all ignore-all ignore-in-object-files "
                "ignore-in-shared-libs import-dynamic");

  /* GCC hands its options to the linker in the environment, quoted.  */
  char **words = buildargv (getenv ("COLLECT_GCC_OPTIONS"));
  for (; words && *words; words++)
    add_argument (&options.of_compiler, *words);
  options.level = last_matching (&options.of_compiler, "-O*");

  options.keep_debug = (options.keep_debug || options.relocatable)
                       && !options.strip_debug && !options.strip_all;
  options.keep_relocations |= options.relocatable;
  options.for_javascript = paths_for_output (options.output);
  if (options.for_javascript)
    check_for_javascript (&options);
  if (options.model || !options.for_javascript || options.for_javascript->page)
    set_model (&options, options.model ?: "command");
  return options;
}
