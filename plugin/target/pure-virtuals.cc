/* Calls of pure virtual functions.  GCC puts __cxa_pure_virtual in their slots
   whatever their types, and an indirect call of the wrong type traps with no
   sign of why.  So each slot gets a stub of its own type, which calls that.

   The types are known only in the front end, and reach lto1 as an attribute of
   the vtable.  It lists each slot's offset, and its result and parameters.  */

#include "gimple-bridge/read/types.h"
#include "plugin/target/notes.h"

extern "C"
{
#include "passes/abi.h"
}

namespace wasmopt
{

static const char attribute_name[] = "wasmopt pure slots";

static tree
entry_of (tree table, unsigned HOST_WIDE_INT slot)
{
  tree entry = CONSTRUCTOR_ELT (DECL_INITIAL (table), slot)->value;
  STRIP_NOPS (entry);
  return entry;
}

/* The slot of VTABLE that ADDRESS points to, or 0.  */

static HOST_WIDE_INT
slot_at (tree vtable, tree address)
{
  poly_int64 offset;
  STRIP_NOPS (address);
  return ptr_difference_const (address, build_fold_addr_expr (vtable), &offset)
             ? offset.to_constant () / POINTER_SIZE_UNITS
             : 0;
}

static bool
is_table (const varpool_node *node, const char *prefix)
{
  tree decl = node->decl;
  return DECL_ARTIFICIAL (decl) && DECL_NAME (decl) && DECL_INITIAL (decl)
         && TREE_CODE (DECL_INITIAL (decl)) == CONSTRUCTOR
         && DECL_CONTEXT (decl) && TYPE_P (DECL_CONTEXT (decl))
         && startswith (IDENTIFIER_POINTER (DECL_NAME (decl)), prefix);
}

/* The method that a call through SLOT of VTABLE names, or null.  Unless VTT is
   null, VTABLE serves while a base is being constructed, and VTT points into
   it.  */

static tree
method_in (tree vtable, tree vtt, HOST_WIDE_INT slot)
{
  tree whole = TYPE_BINFO (DECL_CONTEXT (vtable));
  HOST_WIDE_INT point = 0, base = 0;
  auto consider = [&] (tree address) {
    HOST_WIDE_INT found = slot_at (vtable, address);
    if (found <= slot)
      point = MAX (point, found);
  };
  for (unsigned i = 0; vtt && i < CONSTRUCTOR_NELTS (DECL_INITIAL (vtt)); i++)
    consider (entry_of (vtt, i));
  for (tree part = whole; part; part = TREE_CHAIN (part))
    if (!vtt && BINFO_VTABLE (part))
      consider (BINFO_VTABLE (part));
    else if (vtt && BINFO_SUBVTT_INDEX (part)
             && slot_at (vtable, entry_of (vtt, tree_to_uhwi (
                                                    BINFO_SUBVTT_INDEX (part))
                                                    / POINTER_SIZE_UNITS)))
      base = tree_to_shwi (BINFO_OFFSET (part));

  /* Two slots before the address point is the offset to the top.  All the
     bases that share that pointer agree on the slots that they have.  */
  if (point < 2 || TREE_CODE (entry_of (vtable, point - 2)) != INTEGER_CST)
    return NULL_TREE;
  HOST_WIDE_INT offset
      = base - (int32_t) TREE_INT_CST_LOW (entry_of (vtable, point - 2));
  for (tree part = whole; part; part = TREE_CHAIN (part))
    if (tree_to_shwi (BINFO_OFFSET (part)) == offset)
      if (tree entry = chain_index (
              slot - point, BINFO_VIRTUALS (TYPE_BINFO (BINFO_TYPE (part)))))
        return TREE_VALUE (entry);
  return NULL_TREE;
}

/* METHOD's result and parameters as WebAssembly has them, a letter for each.
   Null if this unit could not call it.  */

static tree
spell_type (unit &owner, tree method)
{
  tree type = TREE_TYPE (method);
  if (!COMPLETE_OR_VOID_TYPE_P (TREE_TYPE (type)))
    return NULL_TREE;
  for (tree each = TYPE_ARG_TYPES (type); each; each = TREE_CHAIN (each))
    if (!COMPLETE_OR_VOID_TYPE_P (TREE_VALUE (each)))
      return NULL_TREE;
  const wo_signature *signature = wo_lowered_signature (
      owner.module,
      type_map (owner, DECL_SOURCE_LOCATION (method)).signature_of (method));
  auto_vec<char> letters;
  letters.safe_push ('a' + signature->result);
  for (unsigned i = 0; i < signature->param_count; i++)
    letters.safe_push ('a' + signature->params[i].type);
  return build_string (letters.length (), letters.address ());
}

static void
note_slots (unit &owner, tree vtable, tree vtt)
{
  tree slots = NULL_TREE;
  for (unsigned i = 0; i < CONSTRUCTOR_NELTS (DECL_INITIAL (vtable)); i++)
    {
      tree entry = entry_of (vtable, i), method, letters;
      if (TREE_CODE (entry) == ADDR_EXPR
          && TREE_CODE (TREE_OPERAND (entry, 0)) == FUNCTION_DECL
          && id_equal (DECL_NAME (TREE_OPERAND (entry, 0)),
                       "__cxa_pure_virtual")
          && (method = method_in (vtable, vtt, i))
          && (letters = spell_type (owner, method)))
        slots = tree_cons (size_int (i * POINTER_SIZE_UNITS), letters, slots);
    }
  if (slots)
    DECL_ATTRIBUTES (vtable) = tree_cons (get_identifier (attribute_name),
                                          slots, DECL_ATTRIBUTES (vtable));
}

void
note_pure_virtuals (unit &owner)
{
  if (in_lto_p)
    return;
  hash_map<tree, tree> vtts;
  varpool_node *node;
  FOR_EACH_VARIABLE (node)
    if (is_table (node, "_ZTT"))
      vtts.put (DECL_CONTEXT (node->decl), node->decl);
  FOR_EACH_VARIABLE (node)
    try
      {
        if (is_table (node, "_ZTV") && !DECL_EXTERNAL (node->decl))
          note_slots (owner, node->decl, NULL_TREE);
        else if (is_table (node, "_ZTC"))
          if (tree *vtt = vtts.get (DECL_CONTEXT (node->decl)))
            note_slots (owner, node->decl, *vtt);
      }
    catch (const refusal &)
      {
        /* The diagnostic is out.  */
      }
}

/* A function of the type that LETTERS spell, which calls HANDLER.  */

static wo_symbol *
stub_for (wo_module *module, wo_symbol *handler, tree letters)
{
  const char *text = TREE_STRING_POINTER (letters);
  wo_symbol *stub = wo_intern_symbol (
      module, ACONCAT ((handler->name, ".", text, NULL)), WO_SYMBOL_FUNCTION);
  if (stub->defined)
    return stub;
  auto_vec<wo_type> types;
  for (int i = 0; i < TREE_STRING_LENGTH (letters); i++)
    types.safe_push (wo_type (text[i] - 'a'));
  stub->defined = true;
  stub->binding = WO_BIND_LOCAL;
  stub->signature = wo_plain_signature (module, types[0], types.length () - 1,
                                        types.address () + 1);
  wo_function *function = wo_new_function (module, stub, stub->signature);
  wo_builder builder = wo_builder_at_end (wo_new_block (function, nullptr));
  wo_build_library_call (&builder, handler->name, WO_VOID, 0, nullptr);
  wo_build (&builder, WO_TRAP, WO_VOID, nullptr, nullptr, nullptr);
  compile_function (function);
  return stub;
}

void
stub_pure_virtuals (unit &owner)
{
  varpool_node *node;
  FOR_EACH_DEFINED_VARIABLE (node)
  if (tree attribute
      = lookup_attribute (attribute_name, DECL_ATTRIBUTES (node->decl)))
    {
      wo_symbol *vtable = owner.symbol_for (node->decl);
      for (tree slot = TREE_VALUE (attribute); slot; slot = TREE_CHAIN (slot))
        for (unsigned i = 0; i < vtable->pointers.count; i++)
          {
            wo_data_pointer &pointer = vtable->pointers.items[i];
            if (pointer.offset == tree_to_uhwi (TREE_PURPOSE (slot)))
              pointer.target
                  = stub_for (owner.module, pointer.target, TREE_VALUE (slot));
          }
    }
}

} // namespace wasmopt
