/* The objects of a link, and which of them wasm-ld will load.  */

#ifndef WASMOPT_TOOLS_LINK_INPUTS_H
#define WASMOPT_TOOLS_LINK_INPUTS_H

#include "support/containers.h"
#include "support/arguments.h"
#include "support/bytes.h"

/* How firmly an object defines a name.  The first of the firmest wins.  */
enum strength
{
  STRENGTH_UNDEFINED,
  STRENGTH_WEAK, /* Common symbols too.  */
  STRENGTH_STRONG
};

/* A global symbol of one object.  */
struct input_symbol
{
  struct link_name *name;
  enum strength strength;
  bool is_weak, is_function, is_visible;
  bool is_import;   /* The object says how the host knows it.  */
  bool is_exported; /* The same, of a definition.  */
  bool is_kept;     /* By an attribute, or for the sake of its section.  */
};

/* An object, or a member of an archive.  */
struct input
{
  const char *path;     /* Of the object or the archive.  */
  const char *argument; /* The item of the command that names it.  */
  const char *member;   /* Null unless it is one.  */
  struct wo_reader bytes;
  bool is_lazy; /* Loaded only to define something.  */
  bool is_loaded;
  bool is_replaced; /* By what lto1 makes.  */
  WO_VEC (struct input_symbol) symbols;

  /* The custom sections that the link step reads; empty if absent.  */
  struct wo_reader formats, lto, calls;
};

/* What the whole link knows of a global name.  */
struct link_name
{
  const char *text;
  struct input *definer, *offerer; /* The second is the first lazy one.  */
  enum strength strength;
  bool is_wanted;         /* Enough to load a member.  */
  bool is_wanted_plainly; /* By an object that does not import it.  */
  bool is_root;           /* The command names it.  */
  bool is_wrapped;
  void *user_data;
};

struct inputs
{
  WO_VEC (struct input *) all, loaded; /* Each in its order.  */
  htab_t names;
  bool exports_all, exports_visible, exports_some;

  /* What cannot be followed: a file of unknown kind, or two definitions.  */
  bool has_unknown, has_conflict;
};

/* link-objects.c */

/* Add the object or the members of the archive at PATH, which ARGUMENT names,
   to ALL.  */
void read_input_file (struct inputs *inputs, const char *path,
                      const char *argument);

/* The entry for TEXT, which is copied if it is new.  */
struct link_name *intern_name (struct inputs *inputs, struct wo_reader text);
struct link_name *find_name (struct inputs *inputs, const char *text);

/* link-resolve.c */

/* Read and resolve what the wasm-ld COMMAND would.  */
struct inputs resolve_inputs (const struct arguments *command);

/* Load whatever it takes to define NAME.  */
void want_name (struct inputs *inputs, struct link_name *name);

#endif
