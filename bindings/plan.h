/* How each value crosses between JavaScript and C, as code and as a type.  */

#ifndef WASMOPT_BINDINGS_PLAN_H
#define WASMOPT_BINDINGS_PLAN_H

#include "bindings/bindings.h"
#include "bindings/text.h"
#include "support/dictionary.h"

/* An expression of JavaScript, and the type of TypeScript that goes with it.
 */
struct crossing
{
  const char *code, *type;
};

/* A struct, union, class or enum, over all the objects that mention it.  */
struct tag
{
  const char *name;
  const struct c_type *type; /* Its fullest description.  */
  bool is_handed_out;        /* C gives JavaScript pointers to it.  */
  bool is_passed_whole;      /* By value, or within another.  */
  const char *identifier;    /* Null until it is declared.  */
};

/* A row of the loader's table of types, and of `Types'.  */
struct row
{
  const char *name;
  const struct c_type *type;
  const char *stored; /* What reading one gives, once the row is written.  */
};

struct planned_function
{
  const struct bound_function *bound;
  /* An export's value; or what makes an import of the user's function, or
     null.  An export's type is a method's.  */
  struct crossing crossing;
  const char *remark; /* Why it is left raw, or null.  */
};

struct plan
{
  struct bindings *bindings;
  struct wo_dictionary tags, rows, identifiers;
  WO_VEC (struct row *) row_list;
  WO_VEC (struct planned_function) functions;
  struct arguments callback_spellings;
  /* JavaScript may hand C a string that no argument holds.  */
  bool lends_results;

  /* Statements: at the top of the loader, and once the module is there.  */
  struct wo_bytes constants, set_up;
  struct wo_bytes declarations; /* Of structs and enums.  */
};

/* tags.c */

/* Note what the exports and imports do with each tag.  */
void survey_tags (struct plan *plan);
struct tag *tag_of (struct plan *plan, const struct c_type *type);
/* Whether a value of TYPE has a pointer in it that is not a string.  */
bool holds_pointers (const struct c_type *type);
/* Whether JavaScript sees the members of what a pointer to TYPE points to.  */
bool is_open (struct plan *plan, const struct c_type *type);
/* Declare the struct or enum TYPE, and return its name in TypeScript.  */
const char *declared_name (struct plan *plan, const struct c_type *type);

/* stored.c: values in memory.  */

bool is_number (const struct c_type *type);
/* TYPE, or the integer beneath it.  */
const struct c_type *underlying (const struct c_type *type);
const struct c_type *number_type (enum wo_c_kind kind, unsigned size);
bool is_string (const struct c_type *type);
/* For TYPE, which is a number: its type in TypeScript, and its typed array. */
const char *type_of_number (struct plan *plan, const struct c_type *type);
const char *view_of (const struct c_type *type);
/* The quoted name of TYPE's row, which will be written.  */
const char *row_name (struct plan *plan, const struct c_type *type);
/* What reads and writes a TYPE in memory, and what it reads.  */
struct crossing stored (struct plan *plan, const struct c_type *type);
struct crossing stored_member (struct plan *plan,
                               const struct c_member *member);
void write_rows (struct plan *plan);

/* values.c: values as arguments and results.  */

/* The WebAssembly type that carries TYPE; WASM_TYPE_NONE if that is void, or
   if TYPE is a struct that lies in memory.  */
enum wasm_type carrier_of (const struct c_type *type);
/* VALUE, which is JavaScript's, as WebAssembly's for PARAMETER; and back.  */
struct crossing to_c (struct plan *plan, const struct c_member *parameter,
                      const char *value);
struct crossing from_c (struct plan *plan, const struct c_member *parameter,
                        const char *value);
const char *pointer_type_to (struct plan *plan, const struct c_type *target);
const char *or_null (const char *type, unsigned flags);
bool is_read_only (const struct c_member *parameter);

/* functions.c: whole calls.  */

/* Append the WebAssembly types of the function TYPE.  False if it has values
   that cannot cross.  */
bool lower_signature (const struct c_type *type, struct wo_bytes *parameters,
                      struct wo_bytes *results);
struct crossing bind_export (struct plan *plan,
                             const struct bound_function *bound);
/* What wraps a function of JavaScript's so that C can call it as TYPE.  If
   C_FREES, the result becomes C's.  */
struct crossing bind_callee (struct plan *plan, const struct c_type *type,
                             bool c_frees);
/* The row for pointers to functions of TYPE.  */
struct crossing bind_callback (struct plan *plan, const struct c_type *type);

/* plan.c */

/* The type of a function that takes and gives WebAssembly's values.  */
const char *raw_type (struct wo_reader parameters, struct wo_reader results,
                      const char *arrow);
/* Null unless IMPORT is a function of the user's.  */
const struct planned_function *
planned_import (const struct plan *plan, const struct wasm_import *import);

/* imports.c */

/* For the loader's own thread, or for a worker.  */
const char *import_object (const struct bindings *bindings,
                           const struct wasm_module *module,
                           const struct wo_dictionary *pieces, bool is_worker);
/* The names of those that MODULE imports from, each once.  */
struct arguments imported_modules (const struct wasm_module *module);
/* Whether MODULE imports a call of WASI that matches PATTERNS.  */
bool imports_wasi (const struct wasm_module *module, const char *patterns);

#define WASI_MODULE "wasi_snapshot_preview1"
#define FILE_CALLS "path_* fd_readdir"

#endif
