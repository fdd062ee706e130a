/* Keeping in the object what GCC writes for link-time optimisation.

   The object has its code as well.  Any tool and any later release can then
   read and link it, whichever GCC is installed by that time.  */

#include "plugin/target/notes.h"

/* Of lto-streamer.h, which needs a header that GCC 11 does not install.  */
char *lto_get_section_name (int type, const char *name, int order,
                            lto_file_decl_data *file);

namespace wasmopt
{

static wo_bytes sections, contents;
static unsigned section_count;
static char *section_name;

static void
begin_section (const char *name)
{
  section_name = xstrdup (name);
  contents.size = 0;
}

static void
append_data (const void *data, size_t size, void *)
{
  if (data)
    wo_put_bytes (&contents, data, size);
}

static void
end_section ()
{
  /* GCC's list of options is for lto-wrapper, whose work we do.  */
  char *ending = strrchr (section_name, '.');
  if (strcmp (ending, ".opts") != 0)
    {
      *ending = '\0';
      wo_put_name (&sections, section_name);
      wo_put_sized (&sections, &contents);
      section_count++;
    }
  free (section_name);
}

/* Whether lto1 needs to be given OPTION.  Those that tune a function's code
   are stored with each function.  */

static bool
is_carried (const cl_decoded_option &option)
{
  const char *text = option.orig_option_with_args_text;
  if (startswith (text, "-fplugin-arg-wasmopt-"))
    return !strstr (text, "-wasm32") && !strstr (text, "-text")
           && !strstr (text, "-sse=");
  for (const char *start :
       { "-O", "-g", "-fexceptions", "-fnon-call-exceptions", "-fshort-wchar",
         "-fdebug-prefix-map=", "-ffile-prefix-map=", "-fsanitize",
         "-fno-sanitize" })
    if (option.opt_index != OPT_SPECIAL_input_file && startswith (text, start))
      return true;
  return false;
}

static void
put_options (wo_bytes *note)
{
  auto_vec<const char *> carried;
  for (unsigned i = 1; i < save_decoded_options_count; i++)
    if (is_carried (save_decoded_options[i]))
      carried.safe_push (save_decoded_options[i].orig_option_with_args_text);
  wo_put_uleb (note, carried.length ());
  for (const char *option : carried)
    wo_put_name (note, option);
}

void
put_lto_note (wo_bytes *out, uint32_t seal)
{
  if (section_count == 0)
    return;
  wo_bytes note = {};
  wo_put_name (&note, WASMOPT_VERSION);
  wo_put_name (&note, ACONCAT ((pkgversion_string, version_string, nullptr)));
  put_options (&note);
  wo_put_uleb (&note, section_count);
  wo_put_bytes (&note, sections.data, sections.size);
  wo_put_note (out, WO_LTO_SECTION, seal, &note);
  wo_bytes_free (&note);
}

/* By the order of each symbol.  GCC forgets a file as it reads the bodies.  */
static vec<unsigned> origins;

static void
note_origins ()
{
  origins.safe_grow_cleared (symtab->order + 1, true);
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    if (node->lto_file_data)
      {
        /* The name of each of a file's sections ends in its id.  */
        char *name = lto_get_section_name (0, nullptr, 0, node->lto_file_data);
        origins[node->order] = strtoul (strrchr (name, '.') + 1, nullptr, 16);
        free (name);
      }
}

unsigned
origin_of (const symtab_node *node)
{
  return node && (unsigned) node->order < origins.length ()
             ? origins[node->order]
             : 0;
}

/* lto1 would join the constructors into one, which ran them backwards.  */

static void
keep_constructors_apart (void *gate, void *)
{
  if (current_pass->name && !strcmp (current_pass->name, "cdtor"))
    *static_cast<bool *> (gate) = false;
}

/* Whether a value that is passed as ONE type is the same as the OTHER.  */

static bool
passes_alike (tree one, tree other)
{
  if (POINTER_TYPE_P (one) || POINTER_TYPE_P (other))
    return POINTER_TYPE_P (one) && POINTER_TYPE_P (other);
  if (INTEGRAL_TYPE_P (one) && INTEGRAL_TYPE_P (other))
    return TYPE_MODE (one) == TYPE_MODE (other);
  return types_compatible_p (one, other);
}

static bool
is_mismatched (const gcall *call, tree callee)
{
  tree called = gimple_call_fntype (call), defined = TREE_TYPE (callee);
  if (stdarg_p (called) != stdarg_p (defined)
      || !passes_alike (TREE_TYPE (called), TREE_TYPE (defined)))
    return true;
  unsigned count = 0;
  for (tree parm = DECL_ARGUMENTS (callee); parm; parm = DECL_CHAIN (parm))
    if (count == gimple_call_num_args (call)
        || !passes_alike (TREE_TYPE (gimple_call_arg (call, count++)),
                          DECL_ARG_TYPE (parm)))
      return true;
  return stdarg_p (called) ? type_num_arguments (called) != (int) count
                           : gimple_call_num_args (call) != count;
}

/* Inlining pairs arguments with parameters by position, and an adapter pairs
   them as registers would.  So a function that is called through a wrong
   declaration stays whole.  C++'s names rule such calls out.  */

static void
keep_miscalled_whole ()
{
  cgraph_node *caller;
  FOR_EACH_DEFINED_FUNCTION (caller)
  for (cgraph_edge *edge = caller->callees; edge; edge = edge->next_callee)
    {
      cgraph_node *callee = edge->callee->ultimate_alias_target ();
      tree decl = callee->decl;
      if (!caller->has_gimple_body_p () || !callee->has_gimple_body_p ()
          || !TREE_PUBLIC (edge->callee->decl)
          || startswith (edge->callee->asm_name (), "_Z")
          || DECL_DISREGARD_INLINE_LIMITS (decl))
        continue;
      caller->get_untransformed_body ();
      callee->get_untransformed_body ();
      if (!edge->call_stmt || !is_mismatched (edge->call_stmt, decl)
          || lookup_attribute ("noipa", DECL_ATTRIBUTES (decl)))
        continue;
      for (const char *name : { "noipa", "noinline", "noclone", "no_icf" })
        DECL_ATTRIBUTES (decl) = tree_cons (get_identifier (name), NULL_TREE,
                                            DECL_ATTRIBUTES (decl));
      DECL_UNINLINABLE (decl) = true;
      callee->can_change_signature = callee->versionable = false;
    }
}

static void
before_ipa_passes (void *, void *)
{
  note_origins ();
  keep_miscalled_whole ();
}

void
install_lto (const settings &chosen)
{
  if (!strcmp (lang_hooks.name, "GNU GIMPLE"))
    {
      register_callback (chosen.plugin_name, PLUGIN_OVERRIDE_GATE,
                         keep_constructors_apart, nullptr);
      register_callback (chosen.plugin_name, PLUGIN_ALL_IPA_PASSES_START,
                         before_ipa_passes, nullptr);
    }
  if (!flag_lto)
    return;
  flag_fat_lto_objects = true;
  lang_hooks.lto.begin_section = begin_section;
  lang_hooks.lto.append_data = append_data;
  lang_hooks.lto.end_section = end_section;
}

} // namespace wasmopt
