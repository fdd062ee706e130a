/* Describing GCC's declarations and types in DWARF.  No tree is kept, since
   GCC collects garbage between functions.  */

#ifndef WO_PLUGIN_DEBUG_H
#define WO_PLUGIN_DEBUG_H

#include "plugin/plugin.h"

extern "C"
{
#include "graph/trail.h"
#include "wasm/debug/source.h"
}

namespace wasmopt
{

/* Whether all that is being compiled is Fortran (fortran.cc).  */
bool is_fortran_unit ();

/* Who can say where the variables are that hold an array's bounds.  */
struct bound_finder
{
  virtual wo_entry *bound_entry (tree decl) = 0;
};

class describer
{
public:
  explicit describer (wo_object *object);

  /* unit.cc */

  /* Call this before GCC removes any variable.  */
  void describe_globals ();
  void finish (wo_module *module);

  /* An entry for FUNCTION's own code, and one for its inlined copies to name.
   */
  wo_entry *function_entry (tree function);
  wo_entry *inlined_entry (tree function);
  /* The entry for the variable or parameter DECL, with its address if that is
     static.  */
  wo_entry *variable_entry (wo_entry *parent, tree decl,
                            bound_finder *bounds = nullptr);
  wo_entry *type_entry (tree type);
  /* Whether the user knows DECL as what it points to (fortran.cc).  */
  bool is_by_reference (tree decl) const;

  wo_point point_at (location_t location);

  wo_dwarf *const dwarf;
  /* Whether types and local variables are wanted, which -g1 leaves out.  */
  const bool is_full;

private:
  typedef hash_map<int_hash<unsigned, ~0u, ~1u>, wo_entry *> entry_map;
  entry_map types, decls, inlined; /* By UID.  */
  struct static_variable
  {
    wo_entry *entry;
    unsigned uid, offset;
    bool has_value;
    HOST_WIDE_INT value;
  };
  auto_vec<static_variable> statics;
  hash_map<const char *, unsigned> files;
  bool is_fortran;

  void name (wo_entry *entry, tree decl);
  void describe_function (wo_entry *entry, tree function);
  wo_entry *member_entry (tree decl);
  wo_entry *context_entry (tree context);

  /* types.cc */
  void set_type (wo_entry *entry, tree type);
  wo_entry *typedef_entry (tree decl);
  wo_entry *plain_type_entry (tree type);
  void describe_array (wo_entry *entry, tree type);
  void describe_enumeration (wo_entry *entry, tree type);
  void describe_record (wo_entry *entry, tree type);
  void describe_bases (wo_entry *entry, tree type);
  void describe_template_arguments (wo_entry *entry, tree type);
  void describe_parameters (wo_entry *entry, tree type);

  /* fortran.cc */
  struct use_statement
  {
    wo_entry *target;
    dwarf_tag tag;
    const char *name;
  };
  hash_map<int_hash<unsigned, ~0u, ~1u>, vec<use_statement>> uses;
  struct
  {
    wo_entry *parent;
    unsigned uid;
    wo_entry *entry;
  } last_common = {};

  /* Null unless TYPE is of a kind that only Fortran has.  */
  wo_entry *fortran_type_entry (tree type);
  wo_entry *descriptor_entry (wo_entry *parent, tree type);
  wo_entry *array_entry (wo_entry *parent, tree type, bound_finder *variables);
  wo_entry *common_entry (wo_entry *parent, tree block);
  void listen_for_uses ();
  void note_use (tree used, tree local_name, tree user);
  void describe_uses (wo_entry *entry, tree user);
};

/* The graph of FUN, or null after a diagnostic.  At -O0 it keeps each variable
   in the frame.  If there is a DESCRIBER, the graph gets a trail and SOURCE is
   filled in (function.cc).  */
wo_function *convert_for_debugging (unit &owner, function *fun,
                                    describer *describer, wo_source &source);

} // namespace wasmopt

#endif
