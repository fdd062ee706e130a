/* Giving a module's functions the lines, the names and the inlined calls of
   their source, from which GCC writes DWARF for the machine code.

   Each function of the source gets a declaration that is never compiled.  The
   module's function is an instance of it, and so is each inlined copy.  */

#include "plugin/native/modules.h"

namespace wasmopt
{

namespace
{

const char *true_language;
const wo_lines *lines;
/* By the number of a place.  */
vec<location_t> locations;
vec<tree> origins;

/* The inlined calls in the function in hand, by their places.  One place may
   have several, which are next to each other among their siblings.  */
hash_map<const wo_source_place *, tree> *inlined_calls;

/* The places are in order, so that they take few of GCC's locations.  */

void
make_locations ()
{
  locations.truncate (0);
  const char *file = nullptr;
  for (unsigned i = 0; i < lines->places.count; i++)
    {
      const wo_source_place *place = lines->places.items[i];
      if (!place->file)
        {
          locations.safe_push (UNKNOWN_LOCATION);
          continue;
        }
      bool is_new_file = place->file != file;
      if (is_new_file)
        linemap_add (line_table, LC_RENAME, false,
                     xstrdup (file = place->file), place->line);
      if (is_new_file || place->line != lines->places.items[i - 1]->line)
        linemap_line_start (line_table, place->line, place->column + 1);
      locations.safe_push (
          linemap_position_for_column (line_table, place->column));
    }
  linemap_add (line_table, LC_RENAME, false, main_input_filename, 1);
}

tree
origin_of (const wo_source_place *definition)
{
  tree &origin = origins[definition->number];
  if (origin)
    return origin;
  char *name = wo_source_name (definition);
  location_t where = locations[definition->number];
  origin = build_decl (where, FUNCTION_DECL, get_identifier (name),
                       build_function_type_list (void_type_node, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME (origin, get_identifier (definition->symbol));
  /* Only a public function's DWARF has its mangled name.  */
  TREE_PUBLIC (origin) = strcmp (name, definition->symbol) != 0;
  free (name);
  DECL_RESULT (origin)
      = build_decl (where, RESULT_DECL, NULL_TREE, void_type_node);
  DECL_INITIAL (origin) = make_node (BLOCK);
  BLOCK_SUPERCONTEXT (DECL_INITIAL (origin)) = origin;

  debug_hooks->early_global_decl (origin);
  DECL_POSSIBLY_INLINED (origin) = true;
  debug_hooks->outlining_inline_function (origin);
  return origin;
}

tree
block_of (const wo_source_place *place)
{
  if (!place->call)
    return DECL_INITIAL (current_function_decl);
  tree outer = block_of (place->call), origin = origin_of (place->definition);
  location_t call = locations[place->call->number];
  if (call == UNKNOWN_LOCATION)
    return outer;

  tree &first = inlined_calls->get_or_insert (place->call);
  for (tree block = first; block && BLOCK_SOURCE_LOCATION (block) == call;
       block = BLOCK_CHAIN (block))
    if (BLOCK_ABSTRACT_ORIGIN (block) == origin)
      return block;
  tree block = make_node (BLOCK);
  BLOCK_ABSTRACT_ORIGIN (block) = origin;
  BLOCK_SOURCE_LOCATION (block) = call;
  BLOCK_SUPERCONTEXT (block) = outer;
  TREE_USED (block) = true;
  tree &link = first ? BLOCK_CHAIN (first) : BLOCK_SUBBLOCKS (outer);
  BLOCK_CHAIN (block) = link;
  link = block;
  if (!first)
    first = block;
  return block;
}

/* The C that goes with a module is in no file that a debugger could show.  */

void
hide_function (void *function, void *)
{
  tree decl = static_cast<tree> (function);
  DECL_IGNORED_P (decl) = true;
  DECL_SOURCE_LOCATION (decl) = BUILTINS_LOCATION;
  DECL_STRUCT_FUNCTION (decl)->function_start_locus = BUILTINS_LOCATION;
}

} // namespace

void
start_lines (const wo_lines *given)
{
  lang_hooks.name = true_language;
  lines = given;
  make_locations ();
  origins.truncate (0);
  origins.safe_grow_cleared (lines->places.count);
}

void
describe_function (tree decl, uint32_t index)
{
  delete inlined_calls;
  inlined_calls = new hash_map<const wo_source_place *, tree>;
  const wo_source_place *definition = lines->definitions[index];
  if (!definition)
    return;
  DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = false;
  DECL_SOURCE_LOCATION (decl) = locations[definition->number];
  DECL_ABSTRACT_ORIGIN (decl) = origin_of (definition);
}

location_t
place_of_offset (wo_location offset)
{
  const wo_source_place *place = wo_source_place_at (lines, offset);
  return place && place->file
             ? set_block (locations[place->number], block_of (place))
             : UNKNOWN_LOCATION;
}

void
install_lines (const settings &chosen, bool has_mangled_names)
{
  /* gdb demangles nothing in a unit of C.  GCC notes the language as its front
     end starts.  */
  true_language = lang_hooks.name;
  if (has_mangled_names)
    lang_hooks.name = "GNU C++";

  /* Each call and each trap is to keep its own line, and a function that has
     none is not to seem a part of the one before.  */
  flag_crossjumping = flag_tree_tail_merge = false;
  flag_function_sections = true;
  debug_nonbind_markers_p = true;
  register_callback (chosen.plugin_name, PLUGIN_FINISH_PARSE_FUNCTION,
                     hide_function, nullptr);
}

} // namespace wasmopt
