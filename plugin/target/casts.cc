/* Finding where pointers to functions change their type, so that the link step
   can tell which indirect calls may reach a function of another type.
   wasm/format/call-notes.h names the places between which a pointer travels.

   GIMPLE has no statement for a conversion between such pointers.  Before any
   optimisation, it shows as a difference between the types on the two sides of
   an assignment, an argument or a return.  */

#include "gimple-bridge/read/types.h"
#include "plugin/plugin.h"

namespace wasmopt
{

namespace
{

const char anything[] = "*";
const char unprototyped[] = "()?";

/* How far to follow pointers and parameters, which may form a cycle.  */
const unsigned deepest_type = 4;

bool
is_function_pointer (tree type)
{
  return POINTER_TYPE_P (type) && FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type));
}

/* Whether a value of TYPE is, or leads to, a pointer to a function.  */

bool
leads_to_function (tree type)
{
  while (POINTER_TYPE_P (type) || TREE_CODE (type) == ARRAY_TYPE)
    type = TREE_TYPE (type);
  return FUNC_OR_METHOD_TYPE_P (type);
}

/* The system's unions, such as sigaction's, are read as they were written.  */

bool
may_pun (tree type)
{
  return TREE_CODE (type) == UNION_TYPE && TYPE_FIELDS (type)
         && !DECL_IN_SYSTEM_HEADER (TYPE_FIELDS (type));
}

class cast_finder
{
public:
  cast_finder (unit &owner, wo_object *object) : owner (owner), object (object)
  {
  }

  void visit (symtab_node *node);

private:
  const char *keep (char *text);
  const char *place_of (const wo_signature *signature);
  const char *place_of (tree type);
  const char *place_called (gcall *call);
  void note (const char *from, const char *to);
  void convert (tree from, tree to, unsigned depth = 0);
  void share (tree one, tree other, unsigned depth = 0);
  void assign (tree value, tree type);
  void visit_declaration (tree decl);
  void visit_operand (tree operand);
  void visit_operands (tree *operand);
  void visit_call (gcall *call);
  void visit_statement (gimple *statement, tree function);

  unit &owner;
  wo_object *const object;
  location_t where = UNKNOWN_LOCATION;
  hash_set<tree> noted;
};

/* TEXT, which is freed, as a string that lasts.  Equal ones are identical.  */

const char *
cast_finder::keep (char *text)
{
  tree identifier = get_identifier (text);
  free (text);
  return IDENTIFIER_POINTER (identifier);
}

const char *
cast_finder::place_of (const wo_signature *signature)
{
  return signature ? keep (wo_type_place (owner.module, signature))
                   : unprototyped;
}

/* The place of a pointer that is held as a TYPE.  */

const char *
cast_finder::place_of (tree type)
{
  if (!is_function_pointer (type))
    return anything;
  type = TREE_TYPE (type);
  if (!prototype_p (type))
    return unprototyped;
  type_map types (owner, where);
  signature_draft draft;
  types.add_result (draft, TREE_TYPE (type));
  for (tree link = TYPE_ARG_TYPES (type);
       link && !VOID_TYPE_P (TREE_VALUE (link)); link = TREE_CHAIN (link))
    {
      if (!COMPLETE_TYPE_P (TREE_VALUE (link)))
        return unprototyped;
      types.add_parameter (draft, TREE_VALUE (link), true);
    }
  draft.fixed_count = draft.params.length ();
  draft.variadic = stdarg_p (type);
  return place_of (draft.intern (owner.module));
}

/* The type that the arguments give to a CALL with no prototype.  */

const char *
cast_finder::place_called (gcall *call)
{
  type_map types (owner, where);
  signature_draft draft;
  types.add_result (draft, gimple_call_return_type (call));
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    types.add_parameter (draft, TREE_TYPE (gimple_call_arg (call, i)), true);
  return place_of (draft.intern (owner.module));
}

void
cast_finder::note (const char *from, const char *to)
{
  if (from == to)
    return;
  char *both = concat (from, " ", to, nullptr);
  if (!noted.add (get_identifier (both)))
    wo_note_cast (object, from, to);
  free (both);
}

/* A value of the type FROM becomes one of the type TO.  */

void
cast_finder::convert (tree from, tree to, unsigned depth)
{
  if (TYPE_MAIN_VARIANT (from) == TYPE_MAIN_VARIANT (to)
      || (!leads_to_function (from) && !leads_to_function (to))
      || TREE_CODE (to) == BOOLEAN_TYPE || depth == deepest_type)
    return;
  if (TREE_CODE (from) == ARRAY_TYPE || TREE_CODE (to) == ARRAY_TYPE)
    return convert (strip_array_types (from), strip_array_types (to), depth);

  if (!is_function_pointer (from) && !is_function_pointer (to))
    {
      /* Memory from malloc is not read as what it was.  */
      if (POINTER_TYPE_P (from) && POINTER_TYPE_P (to)
          && POINTER_TYPE_P (strip_array_types (TREE_TYPE (from)))
          && POINTER_TYPE_P (strip_array_types (TREE_TYPE (to))))
        share (TREE_TYPE (from), TREE_TYPE (to), depth + 1);
      return;
    }
  note (place_of (from), place_of (to));
  if (!is_function_pointer (from) || !is_function_pointer (to))
    return;

  /* The function that is called so may itself take or give pointers.  */
  from = TREE_TYPE (from);
  to = TREE_TYPE (to);
  if (!VOID_TYPE_P (TREE_TYPE (from)) && !VOID_TYPE_P (TREE_TYPE (to)))
    convert (TREE_TYPE (from), TREE_TYPE (to), depth + 1);
  tree given = TYPE_ARG_TYPES (to);
  for (tree taken = TYPE_ARG_TYPES (from); taken; taken = TREE_CHAIN (taken))
    {
      convert (given ? TREE_VALUE (given) : ptr_type_node, TREE_VALUE (taken),
               depth + 1);
      given = given ? TREE_CHAIN (given) : NULL_TREE;
    }
}

/* The same memory is seen as ONE type and as the OTHER.  */

void
cast_finder::share (tree one, tree other, unsigned depth)
{
  convert (one, other, depth);
  convert (other, one, depth);
}

/* VALUE becomes a TYPE.  A function's own type is what counts, not the one
   that this file believes it to have.  */

void
cast_finder::assign (tree value, tree type)
{
  if (!CONSTANT_CLASS_P (value) && !TREE_CLOBBER_P (value))
    convert (TREE_TYPE (value), type);
}

/* Other files may declare DECL otherwise, unless its name is mangled.  */

void
cast_finder::visit_declaration (tree decl)
{
  if (!TREE_PUBLIC (decl))
    return;
  unsigned position = 0;
  auto tie = [&] (tree type) {
    position++;
    if (!leads_to_function (type))
      return;
    const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
    if (startswith (name, "_Z"))
      return;
    while (!is_function_pointer (type))
      type = TREE_TYPE (type);
    const char *place = keep (xasprintf ("@%s.%u", name, position));
    note (place, place_of (type));
    note (place_of (type), place);
  };

  tree type = TREE_TYPE (decl);
  tie (VAR_P (decl) ? type : TREE_TYPE (type));
  if (VAR_P (decl))
    return;
  if (!prototype_p (type))
    for (tree parm = DECL_ARGUMENTS (decl); parm; parm = DECL_CHAIN (parm))
      tie (TREE_TYPE (parm));
  for (tree link = TYPE_ARG_TYPES (type); link; link = TREE_CHAIN (link))
    tie (TREE_VALUE (link));
}

/* One node of a statement's operand, or of an initialiser.  */

void
cast_finder::visit_operand (tree operand)
{
  tree type = TREE_TYPE (operand);
  switch (TREE_CODE (operand))
    {
CASE_CONVERT:
    case VIEW_CONVERT_EXPR:
      return assign (TREE_OPERAND (operand, 0), type);
    case MEM_REF:
      {
        tree pointee = TREE_TYPE (TREE_TYPE (TREE_OPERAND (operand, 0)));
        if (!VOID_TYPE_P (pointee) && !RECORD_OR_UNION_TYPE_P (pointee))
          share (pointee, type);
        return;
      }
    case COMPONENT_REF:
      if (may_pun (TREE_TYPE (TREE_OPERAND (operand, 0))))
        share (type, ptr_type_node);
      return;
    case CONSTRUCTOR:
      for (const constructor_elt &element : CONSTRUCTOR_ELTS (operand))
        if (may_pun (type))
          assign (element.value, ptr_type_node);
        else if (TREE_CODE (type) == ARRAY_TYPE)
          assign (element.value, TREE_TYPE (type));
        else if (element.index && TREE_CODE (element.index) == FIELD_DECL)
          assign (element.value, TREE_TYPE (element.index));
      return;
    case ADDR_EXPR:
      {
        /* What is declared need not be what is defined.  */
        tree decl = TREE_OPERAND (operand, 0);
        if (TREE_CODE (decl) != FUNCTION_DECL || is_noop_resumer (decl))
          return;
        const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
        if (!DECL_EXTERNAL (decl))
          note (place_of (type_map (owner, where).signature_of (decl)),
                place_of (type));
        else if (!startswith (name, "_Z"))
          note (keep (concat ("&", name + (*name == '*'), nullptr)),
                place_of (type));
        return;
      }
    default:
      return;
    }
}

void
cast_finder::visit_operands (tree *operand)
{
  auto step = [] (tree *node, int *descend, void *finder) {
    if (DECL_P (*node) || TYPE_P (*node))
      *descend = false;
    else if (EXPR_P (*node) || TREE_CODE (*node) == CONSTRUCTOR)
      static_cast<cast_finder *> (finder)->visit_operand (*node);
    return NULL_TREE;
  };
  walk_tree (operand, step, this, nullptr);
}

void
cast_finder::visit_call (gcall *call)
{
  tree result = gimple_call_lhs (call);
  if (gimple_call_internal_p (call))
    {
      /* This is va_arg, if it gives a pointer to a function.  */
      if (result)
        convert (ptr_type_node, TREE_TYPE (result));
      return;
    }

  tree type = gimple_call_fntype (call), callee = gimple_call_fn (call);
  if (!gimple_call_fndecl (call) && TREE_CODE (callee) != OBJ_TYPE_REF)
    {
      if (TREE_TYPE (TREE_TYPE (callee)) != type)
        assign (callee, build_pointer_type (type));
      if (!prototype_p (type))
        note (unprototyped, place_called (call));
    }
  if (result)
    convert (TREE_TYPE (type), TREE_TYPE (result));
  /* These two take a pointer to a function only to hand it to the runtime.  */
  if (gimple_call_builtin_p (call, BUILT_IN_INIT_TRAMPOLINE)
      || gimple_call_builtin_p (call, BUILT_IN_INIT_HEAP_TRAMPOLINE))
    return;

  tree link = TYPE_ARG_TYPES (type);
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      assign (argument, link ? TREE_VALUE (link) : ptr_type_node);
      if (!prototype_p (type) && is_function_pointer (TREE_TYPE (argument)))
        note (place_of (TREE_TYPE (argument)), unprototyped);
      link = link ? TREE_CHAIN (link) : NULL_TREE;
    }
}

void
cast_finder::visit_statement (gimple *statement, tree function)
{
  if (is_gimple_debug (statement) || gimple_code (statement) == GIMPLE_COND)
    return;
  where = gimple_location (statement);
  gcall *call = dyn_cast<gcall *> (statement);
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    if (!call || gimple_op (call, i) != gimple_call_fn (call)
        || !gimple_call_fndecl (call))
      visit_operands (gimple_op_ptr (statement, i));

  if (call)
    visit_call (call);
  else if (greturn *exit = dyn_cast<greturn *> (statement))
    {
      if (gimple_return_retval (exit))
        assign (gimple_return_retval (exit), TREE_TYPE (TREE_TYPE (function)));
    }
  else if (is_gimple_assign (statement)
           && TREE_CODE_CLASS (gimple_assign_rhs_code (statement))
                  != tcc_comparison)
    for (unsigned i = gimple_assign_rhs_code (statement) == COND_EXPR ? 2 : 1;
         i < gimple_num_ops (statement); i++)
      assign (gimple_op (statement, i),
              TREE_TYPE (gimple_assign_lhs (statement)));
}

void
cast_finder::visit (symtab_node *node)
{
  tree decl = node->decl;
  where = DECL_SOURCE_LOCATION (decl);
  visit_declaration (decl);
  if (!node->definition || node->alias)
    return;
  /* A vtable's entries are called as what they are.  */
  if (VAR_P (decl) && !DECL_VIRTUAL_P (decl) && DECL_INITIAL (decl)
      && DECL_INITIAL (decl) != error_mark_node)
    {
      assign (DECL_INITIAL (decl), TREE_TYPE (decl));
      visit_operands (&DECL_INITIAL (decl));
    }
  function *body = VAR_P (decl) ? nullptr : DECL_STRUCT_FUNCTION (decl);
  if (!body || !body->cfg)
    return;
  basic_block block;
  FOR_EACH_BB_FN (block, body)
    for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
         gsi_next (&it))
      visit_statement (gsi_stmt (it), decl);
}

} // namespace

void
note_casts (unit &owner, wo_object *object)
{
  cast_finder finder (owner, object);
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    try
      {
        finder.visit (node);
      }
    catch (const refusal &)
      {
        /* The diagnostic is out.  */
      }
}

} // namespace wasmopt
