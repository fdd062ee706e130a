/* The state of a link, and its phases.  driver.c has their order, and
   docs/internals/linker.md the rules that they follow.  */

#ifndef WASMOPT_LINK_LINK_H
#define WASMOPT_LINK_LINK_H

#include "link/options.h"
#include "support/dictionary.h"
#include "support/tool.h"
#include "wasm/format/instructions.h"
#include "wasm/object/read.h"

#include <libiberty/splay-tree.h>

/* The linker makes the first, and the runtime has the others.  */
#define RUN_CONSTRUCTORS "__wasm_call_ctors"
#define RUN_DESTRUCTORS "__wasm_call_dtors"
#define ADD_DESTRUCTOR "__wasmopt_add_destructor"
#define END_LIBRARY "__wasmopt_end_library"
#define FLUSH_STREAMS "__wasmopt_flush_streams"

#define CXX_TAG "__cpp_exception"

/* Go through the pointers in the vector VEC, which may grow meanwhile.  */
#define FOR_EACH(item, vec)                                                   \
  for (unsigned item##_index = 0, item##_once = 1;                            \
       item##_once && item##_index < (vec).count; item##_index++)             \
    for (__typeof__ (*(vec).items) item                                       \
         = (item##_once = 0, (vec).items[item##_index]);                      \
         !item##_once; item##_once = 1)

#define FOR_RELOCATIONS(each, chunk)                                          \
  for (struct relocation *each = (chunk)->relocations.items,                  \
                         *each##_end                                          \
                         = each ? each + (chunk)->relocations.count : NULL;   \
       each != each##_end; each++)

/* A function's type.  Equal ones have one address.  */
struct type
{
  struct wo_reader parameters, results;
  unsigned id;
  uint32_t index; /* In the output, once it is used.  */
  bool is_used;
  bool is_called;                    /* Indirectly, by live code.  */
  WO_VEC (struct symbol *) virtuals; /* That wait for such a call.  */
};

/* A function's or a call's type, and what lies behind it.  */
struct shape
{
  struct type *type;
  uint32_t passing; /* Of enum wo_noted_passing.  */
  bool is_known;    /* Whether PASSING is.  Other compilers do not tell. */
  uint32_t result_size;
};

struct relocation
{
  enum wo_relocation_type type;
  uint32_t offset; /* In its chunk.  */
  int32_t addend;
  struct symbol *symbol; /* Null for the index of a type.  */
  struct shape shape;    /* That type, or what a call takes its callee for.  */
};

/* What is kept or dropped whole: a function, a segment of data, a global, a
   tag, a table, or one object's part of a custom section.  */
struct chunk
{
  /* What many phases read comes first, to share lines of the cache.  */
  enum wo_entity_kind kind;
  bool is_live, is_in_table, has_own_bytes;
  bool is_zero;        /* Data whose bytes are not to be read.  */
  struct input *input; /* Null if the linker made it.  */
  WO_VEC (struct relocation) relocations;
  /* For a global that the linker made: whose address it holds, or null.  */
  struct symbol *holds;
  struct chunk *host; /* The literal in which this one lies, or null.  */
  uint32_t index;     /* In the output.  For data, that of its segment.  */
  /* The address of data; or else its offset in the output's section.  */
  uint32_t place;
  uint32_t size, flags;
  uint32_t alignment; /* Of data, or of pointers to a function.  */
  uint32_t pointer;   /* To a function; or the value of a global of ours.  */
  struct symbol *symbol; /* One that stands for it, or null.  */
  const char *import_module, *import_name; /* Null unless it is imported.  */

  struct wo_reader bytes;
  const char *name, *comdat;
  struct shape shape; /* Of a function or a tag.  */
  bool has_call_notes;
  bool is_virtual_table, is_idle_facet; /* Of libstdc++: see virtuals.c.  */
  struct section *section;
  WO_VEC (struct piece) pieces; /* Of merged strings for DWARF.  */
  struct place *names; /* The places of casts that stand for a function.  */
  struct symbol *trap; /* Reports a call of it that cannot fit.  */
};

struct chunks
{
  struct chunk **items;
  unsigned count, capacity;
};

/* A run of memory, or a custom section, that chunks of like names make up.  */
struct section
{
  const char *name;
  enum section_class
  {
    SECTION_THREAD,
    SECTION_READ_ONLY,
    SECTION_DATA,
    SECTION_NAMED,
    SECTION_ZEROS,
    SECTION_CUSTOM
  } class;
  struct chunks chunks;
  uint32_t address, size, alignment;
  uint32_t stored_size; /* The rest of it is zeros, which no segment holds.  */
  /* Of a custom one, among all the output's sections; or of its segment.  */
  uint32_t index;
  bool is_kept;
  struct symbol *symbol; /* Of a custom section, or null.  */
};

/* How firmly a name is defined.  The first of the firmest wins.  */
enum strength
{
  STRENGTH_UNDEFINED,
  STRENGTH_SHARED, /* By a shared library.  */
  STRENGTH_WEAK,
  STRENGTH_COMMON,
  STRENGTH_STRONG
};

struct symbol
{
  const char *name; /* First, for struct wo_dictionary.  */
  enum wo_entity_kind kind;
  enum strength strength;
  /* The definition's, and WO_LINK_NO_STRIP if any object asks.  */
  unsigned flags;
  bool is_wanted;         /* Enough to load a member, and to be missed.  */
  bool is_wanted_plainly; /* By an object that does not import it.  */
  bool is_root;           /* The command names it.  */
  bool is_private;        /* A shared library does not offer it.  */
  bool is_unlisted;       /* A version script makes it local.  */
  bool is_live, is_provided, may_be_missing, is_traced, is_wrapped;
  bool is_called, is_explicit_import;
  bool is_idle; /* Its calls are left out.  */

  /* Where it lies.  Data with no chunk is at the address OFFSET.  */
  struct chunk *chunk;
  uint32_t offset, size;
  struct section *bounded; /* If it is the start or the end of one.  */
  const char *export_name;

  struct input *definer; /* Null if it is the linker.  */
  uint32_t definition;   /* Its number among the definer's symbols.  */
  uint32_t common_size, common_alignment;
  uint32_t number; /* One more than its place in the output's table.  */
  /* The first object that refers to it, and the first that needs it.  */
  struct input *mentioner, *wanter;
  struct symbol *diverted; /* What --wrap makes of a reference to it.  */
  struct symbol *twin;     /* What shared libraries mean by it, or null.  */
  struct symbol *threaded; /* What a threaded program calls instead.  */
  struct offer *offers, *last_offer;
  struct input *comdat_owner; /* Of the group that has this name.  */
  /* How the best of the objects that lack it declares it.  */
  const struct wo_entity *import;
  struct type *type;

  struct chunk *global; /* That holds its address.  */
  struct adapter *adapters;
  WO_VEC (struct use) uses;        /* Noted only if it is missing.  */
  struct standing *standing;       /* With lto1.  */
  const struct c_function *source; /* Its types, if bindings are made.  */
};

struct use
{
  const struct chunk *chunk;
  uint32_t offset;
};

/* A member's definition, which may have it loaded.  */
struct offer
{
  struct symbol *symbol;
  struct input *member;
  bool is_initialised; /* It is data that overrides a common symbol.  */
  bool is_passed;      /* This search has met it while its name was weak.  */
  unsigned position;   /* Among all offers.  */
  struct offer *next;  /* Of the same symbol.  */
};

struct archive
{
  const char *path;
  WO_VEC (struct input *) members;
  WO_VEC (struct offer *) offers;
  bool is_system;
  /* One of several builds of the same functions is chosen late.  */
  enum
  {
    ARCHIVE_OPEN,
    ARCHIVE_UNDECIDED,
    ARCHIVE_CLOSED
  } state;
};

/* An object, a member of an archive, or a shared library.  */
struct input
{
  const char *name; /* For messages.  */
  const char *path;
  struct archive *archive;
  struct wo_reader bytes;
  struct wo_read_object object;
  const char *soname;      /* Null unless it is a shared library.  */
  unsigned library_number; /* From 1, if it is one.  */
  WO_VEC (struct input *) needed;

  bool is_loaded, is_live, is_ordered;
  bool is_replaced; /* By what lto1 makes.  */
  const struct symbol *loaded_for;
  /* These two follow the object's own numbering.  A chunk is null if it is an
     import or is discarded.  */
  struct symbol **symbols;
  struct chunk **chunks[WO_ENTITY_KINDS];
  bool *lost_comdats;
  WO_VEC (struct constructor) constructors;
};

struct constructor
{
  int64_t priority;
  struct symbol *function;
};

struct export
{
  const char *name;
  struct symbol *symbol;
  struct symbol *original; /* The same, until a wrapper takes its place.  */
};

struct link
{
  struct link_options *options;
  struct obstack storage;
  unsigned error_count;

  struct arguments files; /* All that were read.  */
  WO_VEC (struct archive *) archives;
  WO_VEC (struct input *) inputs; /* Those loaded, in order.  */
  /* The system's libraries that the command names, and which it wants whole.
   */
  bool names_libc, names_helpers, names_cxx, wants_whole_cxx, wants_whole_libc;
  bool names_gcov;
  struct archive *simd_strings;
  bool names_fortran;
  struct archive *fortran, *simd_fortran;
  bool names_pthread, names_openmp;
  struct archive *twins; /* Null unless the program may have threads.  */
  bool names_ubsan, names_asan;
  struct archive *asan;
  unsigned offer_count, library_count;
  unsigned miss_count; /* Of the names that have lacked a definition.  */

  struct wo_dictionary symbols_by_name;
  htab_t types_by_bytes;
  splay_tree sections_by_name[SECTION_CUSTOM + 1];
  WO_VEC (struct symbol *) symbols, wanted; /* Global ones.  */
  struct chunks chunks[WO_ENTITY_KINDS];
  WO_VEC (struct section *) sections;

  struct symbol *stack_pointer, *function_table, *run_constructors;
  bool has_threads, shares_memory, keeps_atomics;
  struct symbol *stack_floor, *stack_room; /* Globals, if it has threads.  */
  struct chunk *start; /* The function that instantiation runs, or null.  */
  WO_VEC (struct export) exports;
  struct chunks unvisited;
  struct wo_list casts; /* Of all inputs, as their notes have them.  */

  /* These three are for an output that is JavaScript.  */
  struct bindings *bindings;
  struct symbol *exception_reporter; /* Null unless C++ may throw.  */
  bool host_may_throw;
  bool has_guards; /* Round its exports.  */

  /* The output.  Each list of chunks is now an index space.  */
  WO_VEC (struct type *) types;
  struct chunks table; /* A function that needs alignment comes repeatedly.  */
  uint32_t thread_base, initial_pages, maximum_pages;
  uint32_t null_size; /* As WO_NULL_SECTION has it.  */
  struct wo_bytes output;
};

/* The phases.  */

void link_program (struct link_options *options);

void read_inputs (struct link *link);
void search_libraries (struct link *link);
void load_twins (struct link *link);
void drop_shortcuts (struct link *link);
void hide_symbols (struct link *link);
void prepare_bindings (struct link *link);
void compile_bytecode (struct link *link);
void choose_libraries (struct link *link);
void rebind_calls (struct link *link);
void intercept_calls (struct link *link);
void make_chunks (struct link *link);
void provide_symbols (struct link *link);
void limit_visibility (struct link *link);
void choose_exports (struct link *link);
void trim_fortran (struct link *link);
void find_virtual_tables (struct link *link);
void mark_live (struct link *link);
void bind_functions (struct link *link);
void choose_threads (struct link *link);
void make_start_up (struct link *link);
void guard_exports (struct link *link);
void make_thread_entry (struct link *link);
void settle_undefined (struct link *link);
void adapt_calls (struct link *link);
void settle_thread_locals (struct link *link);
void lay_out_memory (struct link *link);
void assign_indexes (struct link *link);
void encode_output (struct link *link);
void finish_module (struct link *link);
void write_reports (struct link *link);
void write_bindings (struct link *link);

/* intercept.c */

/* Have MODULE's own instructions for copying checked, if the link is under
   -fsanitize=address.  Return whether so.  */
struct wasm_module;
bool intercept_copies (const struct link *link, struct wasm_module *module);

/* inputs.c */

/* The object in BYTES, not yet loaded.  */
struct input *open_object (struct link *link, const char *name,
                           struct wo_reader bytes);
struct archive *open_archive (struct link *link, const char *path);
/* The bytes of PATH, which the link then depends on.  */
struct wo_reader read_needed_file (struct link *link, const char *path);
/* PATH; or null if that is missing or, like the host's libraries, foreign. */
const char *if_webassembly (const char *path);
void load_whole (struct link *link, const struct archive *archive);
/* Whether INPUT goes into the output.  */
bool is_included (const struct link *link, const struct input *input);
/* The contents of INPUT's custom section NAME; with no bytes if it has none.
 */
struct wo_reader note_of (const struct input *input, const char *name);
/* Whether any of INPUT comes from our compiler.  */
bool is_ours (const struct input *input);

/* symbols.c */

void *allocate (struct link *link, size_t size);
const char *copy_text (struct link *link, struct wo_reader text);
/* The global symbol called NAME, which is made if it is new; or only found. */
struct symbol *intern_symbol (struct link *link, struct wo_reader name);
struct symbol *symbol_named (struct link *link, const char *name);
struct symbol *find_symbol (const struct link *link, const char *name);
/* Have SYMBOL defined if a member can.  WANTER may be null.  */
void want_symbol (struct link *link, struct symbol *symbol,
                  struct input *wanter);
/* The symbol that a global one of INPUT stands for, as after --wrap.  */
struct symbol *global_for (struct link *link, const struct input *input,
                           const struct wo_read_symbol *symbol);
enum strength strength_in (const struct input *input,
                           const struct wo_read_symbol *symbol);
bool is_explicit_import (const struct input *input,
                         const struct wo_read_symbol *symbol);
void load_input (struct link *link, struct input *input);
/* Make INPUT's references to SYMBOL, which it lacks, stand for NAME.  */
void rebind_references (struct link *link, struct input *input,
                        const struct symbol *symbol, const char *name);
/* Choose the definitions again, among the inputs that are not replaced.  */
void redo_definitions (struct link *link);

/* search.c */

void offer_member (struct link *link, struct input *member);
/* Load what GNU ld would take from ARCHIVE now.  */
void search_archive (struct link *link, const struct archive *archive);
/* Go round for as long as miss_count grows, from MISSES.  */
void search_group (struct link *link, struct archive *const *archives,
                   unsigned count, unsigned misses);
/* Search all archives as a group, if one has what is missing.  */
void search_again (struct link *link);
/* Load members of any archive until no more are needed.  */
void search_all_archives (struct link *link);

/* libraries.c */

/* Whether -lNAME is one of the system's, which are searched last.  */
bool note_system_library (struct link *link, const char *name, bool whole);
bool is_from_system (const struct input *input);
bool is_mentioned (const struct link *link, const char *name);
/* Whether it is a part of wasi-libc, however the command names that.  */
bool is_from_libc (const struct input *input);
void want_main_with_arguments (struct link *link);
/* Whether INPUT's definition of SYMBOL only takes libc to INPUT's main.  */
bool is_shortcut (const struct input *input, const struct symbol *symbol);
/* What the included inputs ask of printf and its kin: enum wo_format_use.  */
unsigned format_uses (const struct link *link);

/* fortran.c */

/* Whether INPUT is of libgfortran, in a program that converts no real.  */
bool formats_no_reals (const struct link *link, const struct input *input);

/* shared.c */

/* Load the shared library INPUT, once, and return it; null if it is none.  */
struct input *load_library (struct link *link, struct input *input);
/* Load the shared libraries that those loaded need.  */
void load_needed_libraries (struct link *link);
/* Natively __start_X bounds only one library's part of the section X.  So in a
   library, such sections and their bounds get names of their own.  */
const char *name_within (const struct input *input, const char *name);
bool bounds_section_of (const struct input *input, const char *name);
/* The contents of the section that makes the output a shared library.  */
struct wo_bytes describe_library (const struct link *link);

/* version-script.c */

/* Set is_private on what they make local.  */
void apply_version_scripts (struct link *link);

/* chunks.c */

struct type *intern_type (struct link *link, struct wo_reader parameters,
                          struct wo_reader results);
/* The type with no parameter and no result.  */
struct type *empty_type (struct link *link);
struct chunk *new_chunk (struct link *link, enum wo_entity_kind kind,
                         const char *name);
/* A new local symbol for CHUNK; or any one that it has.  */
struct symbol *local_symbol (struct link *link, struct chunk *chunk);
struct symbol *symbol_of (struct link *link, struct chunk *chunk);
/* The function that SYMBOL stands for, or null.  */
struct chunk *function_of (const struct symbol *symbol);
/* Put CHUNK in the section of that NAME and CLASS.  */
void add_to_section (struct link *link, struct chunk *chunk, const char *name,
                     enum section_class class);
/* CHUNK's bytes, which may now be changed.  */
unsigned char *own_bytes (struct link *link, struct chunk *chunk);
/* The instruction whose first immediate is RELOCATION, of the function CHUNK,
   if its code is one byte.  */
enum wasm_op instruction_at (const struct chunk *chunk,
                             const struct relocation *relocation);
bool is_direct_call (const struct chunk *chunk,
                     const struct relocation *relocation);
bool is_indirect_call (const struct chunk *chunk,
                       const struct relocation *relocation);

/* exports.c */

bool is_entry (const struct link *link, const struct export *export);

/* provided.c */

/* Define the symbol NAME if it is missing; null if not.  */
struct symbol *provide (struct link *link, const char *name,
                        enum wo_entity_kind kind);
/* A mutable global of the linker's, which is not yet marked.  */
struct symbol *new_global (struct link *link, const char *name,
                           uint32_t value);
/* A global of the linker's that holds the address of SYMBOL.  */
struct chunk *global_holding (struct link *link, struct symbol *symbol);
/* Give each of NAMES its VALUE, if the linker provides it.  */
void place_symbols (struct link *link, const char *names, uint32_t value);
/* Want the symbols that --defsym's values name.  */
void want_defined_values (struct link *link);
void copy_defined_values (struct link *link);

/* mark.c */

void mark_symbol (struct link *link, struct symbol *symbol);
/* Return whether ENTRY of TABLE is not yet to be reached (virtuals.c).  */
bool defer_virtual (const struct chunk *table, struct symbol *entry);
/* Whether SYMBOL, which may be null, is defined and has been marked.  */
bool is_live (const struct symbol *symbol);

/* start-up.c */

/* Find INPUT's constructors, once it has chunks.  */
void list_constructors (struct link *link, struct input *input);
/* Have the module clear SIZE bytes at ADDRESS as it is instantiated.  */
void clear_at_start (struct link *link, uint32_t address, uint32_t size);

/* strings.c */

/* Let the equal literals among SECTION's live chunks share their bytes.  */
void merge_literals (struct link *link, const struct section *section);
/* Append each string of SECTION's live chunks to OUT, once.  */
void merge_debug_strings (struct link *link, const struct section *section,
                          struct wo_bytes *out);
/* Where OFFSET in CHUNK, of a custom section, is in the output's.  */
uint32_t offset_in_section (const struct chunk *chunk, uint32_t offset);

/* indexes.c */

/* The functions whose addresses are taken.  */
struct chunks addressed_functions (struct link *link);
/* The table that has FUNCTIONS in that order.  */
struct chunks lay_out_table (const struct link *link, struct chunks functions);
uint32_t pointer_to_entry (const struct link *link, uint32_t entry);
uint32_t type_index (struct link *link, struct type *type);

/* relocate.c */

/* The address of a function or of data; 0 if it is missing.  */
uint32_t address_of (const struct symbol *symbol);
/* Whether RELOCATION, of a custom section, is about what the output lacks.  */
bool is_dangling (const struct relocation *relocation);
/* Append CHUNK's bytes with their relocations applied, and unless IS_PADDED as
   short as can be.  */
void put_relocated (struct link *link, struct wo_bytes *out,
                    const struct chunk *chunk, bool is_padded);

/* messages.c */

void link_error (struct link *link, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));
void link_warning (struct link *link, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));
void stop_on_error (const struct link *link);
/* NAME as the source has it, unless the options say otherwise.  */
const char *shown_name (const struct link *link, const char *name);
const char *origin_of (const struct chunk *chunk);
/* "FILE:(NAME)" for the chunk of USE, and before that its source line if DWARF
   tells.  */
char *describe_use (const struct link *link, struct use use);

#endif
