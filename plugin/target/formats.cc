/* Finding which parts of printf and scanf a unit may need, so that the link
   step can leave the others out.  */

#include "plugin/target/notes.h"

namespace wasmopt
{

static unsigned uses = WO_LISTS_ALL_USES;

/* How many choices between formats to look through.  */
static const unsigned deepest_choice = 3;

static const wo_converter *
converter_called (tree name)
{
  if (DECL_P (name))
    name = DECL_ASSEMBLER_NAME (name);
  const char *text = IDENTIFIER_POINTER (name);
  return wo_find_converter (text + (*text == '*'));
}

static void
note_unseen_use (const wo_converter *converter)
{
  if (converter)
    uses |= converter->uses;
}

/* Note what FORMAT asks for, and return whether all of that is known.  */

static bool
note_format (const wo_converter *converter, tree format, unsigned depth = 0)
{
  if (!POINTER_TYPE_P (TREE_TYPE (format)))
    return false;
  if (const char *text = c_getstr (format))
    {
      uses |= wo_uses_of_format (converter, text);
      return true;
    }
  if (TREE_CODE (format) != SSA_NAME || depth == deepest_choice)
    return false;
  gphi *choice = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (format));
  for (unsigned i = 0; choice && i < gimple_phi_num_args (choice); i++)
    if (!note_format (converter, gimple_phi_arg_def (choice, i), depth + 1))
      return false;
  return choice;
}

static void
note_call (gcall *call)
{
  int count = (int) gimple_call_num_args (call);
  tree callee = gimple_call_fndecl (call);
  const wo_converter *converter = callee ? converter_called (callee) : nullptr;
  if (!converter || converter->format < 0 || converter->format >= count
      || !note_format (converter, gimple_call_arg (call, converter->format)))
    note_unseen_use (converter);
}

void
note_formats (function *fun)
{
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
         gsi_next (&it))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (it)))
        note_call (call);
}

/* A call through a pointer or by another name is not seen as one.  */

static void
note_other_ways (void *, void *)
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    {
      if (node->address_taken || node->has_aliases_p ())
        note_unseen_use (converter_called (node->decl));
      if (node->alias_target)
        note_unseen_use (converter_called (node->alias_target));
    }
}

void
put_formats_note (wo_bytes *out, uint32_t seal)
{
  wo_bytes note = {};
  wo_put_uleb (&note, uses);
  wo_put_note (out, WO_FORMATS_SECTION, seal, &note);
  wo_bytes_free (&note);
}

void
install_formats (const settings &chosen)
{
  if (chosen.passes.simd128 && global_options.x_optimize >= 2
      && !global_options.x_optimize_size)
    uses |= WO_WANTS_SIMD_STRINGS;
  register_callback (chosen.plugin_name, PLUGIN_ALL_IPA_PASSES_END,
                     note_other_ways, nullptr);
}

} // namespace wasmopt
