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
  wo_entry *variable_entry (wo_entry *parent, tree decl);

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
    unsigned uid;
    bool has_value;
    HOST_WIDE_INT value;
  };
  auto_vec<static_variable> statics;
  hash_map<const char *, unsigned> files;

  void name (wo_entry *entry, tree decl);
  void describe_function (wo_entry *entry, tree function);
  wo_entry *member_entry (tree decl);
  wo_entry *context_entry (tree context);

  /* types.cc */
  void set_type (wo_entry *entry, tree type);
  wo_entry *type_entry (tree type);
  wo_entry *typedef_entry (tree decl);
  wo_entry *plain_type_entry (tree type);
  void describe_array (wo_entry *entry, tree type);
  void describe_enumeration (wo_entry *entry, tree type);
  void describe_record (wo_entry *entry, tree type);
  void describe_bases (wo_entry *entry, tree type);
  void describe_template_arguments (wo_entry *entry, tree type);
  void describe_parameters (wo_entry *entry, tree type);
};

/* The graph of FUN, or null after a diagnostic.  At -O0 it keeps each variable
   in the frame.  If there is a DESCRIBER, the graph gets a trail and SOURCE is
   filled in (function.cc).  */
wo_function *convert_for_debugging (unit &owner, function *fun,
                                    describer *describer, wo_source &source);

} // namespace wasmopt

#endif
