/* What the functions of one unit share: types, signatures and symbols.  */

#ifndef WO_MODULE_H
#define WO_MODULE_H

#include "support/containers.h"

/* Integers have no sign, and C's narrow ones are held extended to i32.  */
enum wo_type
{
  WO_VOID,
  WO_BOOL,
  WO_I32,
  WO_I64,
  WO_I128,
  WO_F32,
  WO_F64,
  WO_F128,
  WO_V128,
  WO_TYPE_COUNT
};

const char *wo_type_name (enum wo_type type);
/* In bytes.  A bool counts as an i32.  */
unsigned wo_type_size (enum wo_type type);
/* The type for LETTER of a typing, or WO_TYPE_COUNT if it allows several.  */
enum wo_type wo_type_of_letter (char letter);

static inline bool
wo_is_integer (enum wo_type type)
{
  return type >= WO_I32 && type <= WO_I128;
}

static inline bool
wo_is_float (enum wo_type type)
{
  return type >= WO_F32 && type <= WO_F128;
}

static inline bool
wo_is_wide (enum wo_type type)
{
  return type == WO_I128 || type == WO_F128;
}

/* What a parameter stands for.  All but the first are pointers, and are gone
   once the ABI is lowered.  */
enum wo_role
{
  WO_ROLE_VALUE,
  WO_ROLE_AGGREGATE, /* Bytes passed by value: the callee gets a copy.  */
  WO_ROLE_RESULT,    /* Where an aggregate result goes.  Comes first.  */
  WO_ROLE_CHAIN,     /* A nested function's static chain.  */
  WO_ROLE_REST       /* In a definition, its variable arguments.  Last.  */
};

struct wo_param
{
  enum wo_role role;
  enum wo_type type;
  /* Of an aggregate or result; the size is 0 if it holds no data.  */
  unsigned size, align;
  /* The type of the one scalar that fills it, or WO_VOID.  */
  enum wo_type scalar;
};

/* Signatures are interned: equal ones have one address.  */
struct wo_signature
{
  enum wo_type result;
  bool variadic;
  /* In a variadic call, the parameters from FIXED_COUNT on describe the
     variable arguments.  Otherwise the two counts are equal.  */
  unsigned fixed_count, param_count;
  const struct wo_param *params;
};

enum wo_symbol_kind
{
  WO_SYMBOL_FUNCTION,
  WO_SYMBOL_DATA
};

enum wo_binding
{
  WO_BIND_GLOBAL,
  WO_BIND_WEAK, /* May be replaced, or be null if undefined.  */
  WO_BIND_LOCAL
};

/* A pointer among a variable's initial bytes.  */
struct wo_data_pointer
{
  uint32_t offset;
  struct wo_symbol *target;
  int64_t addend;
};

struct wo_symbol
{
  const char *name;
  unsigned id; /* Its place in the module's list.  */
  enum wo_symbol_kind kind;
  enum wo_binding binding;
  bool defined, hidden;
  bool retained;        /* Kept even if nothing uses it.  */
  bool read_only;       /* Data that nothing stores to.  */
  bool is_string;       /* Text with one NUL, which may overlap its equals.  */
  bool is_thread_local; /* Its address is that of the running thread's.  */
  /* No other symbol names any of its bytes.  */
  bool distinct;
  struct wo_symbol *alias_of;
  const char *section, *comdat;
  const char *import_module, *import_name, *export_name;

  /* Of a function: as defined, or else as declared.  May be null.  */
  const struct wo_signature *signature;

  /* Of data.  BYTES is null if they are all zero, or not known yet.  */
  uint32_t size, align;
  unsigned char *bytes;
  WO_VEC (struct wo_data_pointer) pointers;
};

struct wo_constructor
{
  struct wo_symbol *function;
  unsigned priority;
};

/* A place in the source, which only the module's maker can explain; 0 for
   none.  */
typedef uint32_t wo_location;

struct wo_source_position
{
  const char *file;
  unsigned line, column;
};

struct wo_module
{
  enum wo_type pointer_type;
  WO_VEC (struct wo_symbol *) symbols;
  WO_VEC (struct wo_constructor) constructors;

  /* Either may be null.  Without the first, alias sets conflict if they are
     equal or one is 0.  */
  bool (*alias_sets_conflict) (int a, int b);
  struct wo_source_position (*expand_location) (wo_location location);

  htab_t symbols_by_name, signatures;
  struct obstack storage;
};

struct wo_module *wo_new_module (enum wo_type pointer_type);
void wo_free_module (struct wo_module *module);
/* A copy of TEXT that lasts as long as MODULE.  */
const char *wo_module_string (struct wo_module *module, const char *text);

/* The symbol called NAME, or null.  */
struct wo_symbol *wo_find_symbol (struct wo_module *module, const char *name);
/* The symbol called NAME, made an undefined global of KIND if it is new.  */
struct wo_symbol *wo_intern_symbol (struct wo_module *module, const char *name,
                                    enum wo_symbol_kind kind);

const struct wo_signature *
wo_intern_signature (struct wo_module *module,
                     const struct wo_signature *signature);
/* The signature that takes COUNT plain values of TYPES.  */
const struct wo_signature *wo_plain_signature (struct wo_module *module,
                                               enum wo_type result,
                                               unsigned count,
                                               const enum wo_type *types);

#endif
