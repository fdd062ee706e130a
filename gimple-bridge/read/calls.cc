/* Calls: their arguments, results and attributes.  */

#include "gimple-bridge/read/builtins/builtins.h"
#include "gimple-bridge/read/scalars.h"

extern "C"
{
#include "graph/passing.h"
#include "support/arguments.h"
}

namespace wasmopt
{

static void
pass_argument (operand_reader &body, signature_draft &draft,
               vec<wo_value *> &values, tree argument, bool fixed)
{
  tree type = TREE_TYPE (argument), carried = carrier (type);
  body.add_parameter (draft, type, fixed);
  bool by_address = draft.params.last ().role == WO_ROLE_AGGREGATE;
  if (int_size_in_bytes (type) < 0)
    {
      wo_value *size = size_of (body, argument);
      wo_value *copy = body.op (WO_ALLOCA, size);
      copy->index = TYPE_ALIGN_UNIT (type);
      wo_build (&body.at, WO_MEMCOPY, WO_VOID, copy,
                address_of (body, locate (body, argument)), size)
          ->memory.align
          = 1;
      values.safe_push (copy);
    }
  else if (TREE_CODE (argument) == CONSTRUCTOR && AGGREGATE_TYPE_P (type))
    {
      wo_value *zeros = wo_build_temporary (&body.at, byte_size (type),
                                            TYPE_ALIGN_UNIT (type));
      wo_build (&body.at, WO_MEMFILL, WO_VOID, zeros, body.integer (WO_I32, 0),
                size_of (body, argument))
          ->memory.align
          = 1;
      values.safe_push (zeros);
    }
  else if (AGGREGATE_TYPE_P (type) && (by_address || carried == type))
    values.safe_push (address_of (body, locate (body, argument)));
  else if (by_address)
    {
      values.safe_push (spill (body, body.evaluate (argument), type));
      values.last ()->address.slot->is_argument_copy = true;
    }
  else
    {
      parts value = carried == type
                        ? body.evaluate (argument)
                        : load (body, locate (body, argument), carried);
      for (unsigned i = 0; i < value.count; i++)
        values.safe_push (value[i]);
    }
}

/* Where CALL is to write its result, of TYPE.  The callee may do so while it
   still reads other memory, so the destination itself serves, and DIRECT is
   set, only if the callee has no other way to reach it.  */

static wo_value *
result_destination (operand_reader &body, gcall *call, tree type, bool &direct)
{
  tree destination = gimple_call_lhs (call);
  if (destination && AGGREGATE_TYPE_P (type))
    {
      tree base = get_base_address (destination);
      bool is_private = base && VAR_P (base) && !may_be_aliased (base)
                        && !is_global_var (base)
                        && !stmt_can_throw_internal (body.fun, call)
                        && !TREE_THIS_VOLATILE (destination);
      /* The callee would also write the padding that a base class lends.  */
      direct = TREE_ADDRESSABLE (type) || int_size_in_bytes (type) < 0
               || ((gimple_call_return_slot_opt_p (call) || is_private)
                   && wo_is_const (size_of (body, destination),
                                   byte_size (type)));
      if (direct)
        return address_of (body, locate (body, destination));
    }
  if (int_size_in_bytes (type) < 0)
    refuse (body.where, "an unused result of variable size");
  return wo_build_temporary (&body.at, byte_size (type),
                             TYPE_ALIGN_UNIT (type));
}

/* A musttail call ends the function, and nothing reaches what follows it.  */

static void
final_call (converter &body, gcall *call, const wo_signature *signature,
            wo_value *callee, vec<wo_value *> &values)
{
  if (!gimple_call_tail_p (call))
    refuse (body.where, "a musttail call that GCC did not make a tail call");
  if (const char *obstacle
      = wo_tail_call_obstacle (body.graph->signature, signature))
    refuse (body.where, ACONCAT (("a musttail call with ", obstacle, NULL)));
  body.frame.check_canary ();
  wo_value *result
      = wo_build_call (&body.at, signature, callee, values.address ());
  result->flags |= WO_TAIL_CALL;
  wo_build (&body.at, WO_RETURN, WO_VOID,
            result->type == WO_VOID ? nullptr : result, nullptr, nullptr);

  body.start_block (wo_new_block (body.graph, nullptr));
  tree destination = gimple_call_lhs (call);
  if (destination && TREE_CODE (destination) == SSA_NAME)
    body.assign (destination, body.filled (TREE_TYPE (destination), false));
}

void
ordinary_call (converter &body, gcall *call, wo_value *callee)
{
  /* A call with no prototype in sight still follows the one that the function
     is known to have.  */
  tree function_type = gimple_call_fntype (call);
  tree decl = gimple_call_fndecl (call);
  if (decl && !prototype_p (function_type) && stdarg_p (TREE_TYPE (decl)))
    function_type = TREE_TYPE (decl);
  tree type = real_result (decl, gimple_call_return_type (call));

  signature_draft draft;
  auto_vec<wo_value *, 16> values;
  bool direct = false, is_final = gimple_call_must_tail_p (call);
  body.add_result (draft, type);
  if (draft.has_result_address ())
    values.safe_push (is_final && body.frame.result_address
                          ? body.frame.result_address
                          : result_destination (body, call, type, direct));
  if (gimple_call_chain (call))
    {
      draft.params.safe_push ({ WO_ROLE_CHAIN, WO_I32, 0, 0, WO_VOID });
      values.safe_push (body.scalar (gimple_call_chain (call)));
    }
  draft.fixed_count = values.length ();
  draft.variadic = stdarg_p (function_type);

  wo_value *stack = nullptr;
  unsigned named = draft.variadic
                       ? list_length (TYPE_ARG_TYPES (function_type))
                       : gimple_call_num_args (call);
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree value = gimple_call_arg (call, i);
      if (!stack && int_size_in_bytes (TREE_TYPE (value)) < 0)
        stack = wo_build (&body.at, WO_STACK_SAVE, WO_I32, nullptr, nullptr,
                          nullptr);
      /* Fortran gives the collectives their ERRMSG, and means its address.  */
      if (decl && TREE_CODE (TREE_TYPE (value)) == ARRAY_TYPE
          && int_size_in_bytes (TREE_TYPE (value)) >= 0
          && startswith (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl)),
                         "_gfortran_caf_"))
        {
          body.add_parameter (draft, ptr_type_node, true);
          values.safe_push (address_of (body, locate (body, value)));
        }
      else
        pass_argument (body, draft, values, value, i < named);
    }

  const wo_signature *signature = draft.intern (body.owner.module);
  if (is_final)
    {
      if (stack)
        refuse (body.where,
                "a musttail call with an argument of variable size");
      return final_call (body, call, signature, callee, values);
    }
  wo_value *result
      = wo_build_call (&body.at, signature, callee, values.address ());
  int flags = gimple_call_flags (call);
  /* Even a const function writes its result and reads its arguments.  */
  bool uses_frame = false;
  for (const struct wo_param &param : draft.params)
    uses_frame |= param.role != WO_ROLE_VALUE;
  bool reads = uses_frame || flags & ECF_PURE;
  if (flags & (ECF_CONST | ECF_PURE)
      && !(flags & (ECF_LOOPING_CONST_OR_PURE | ECF_NORETURN)) && !stack
      && !draft.has_result_address () && !stmt_could_throw_p (body.fun, call))
    result->flags |= reads ? WO_PURE_CALL : WO_CONST_CALL;
  if (body.owner.tail_calls && gimple_call_tail_p (call) && !draft.variadic
      && !uses_frame && !body.graph->caught_tags
      && !stmt_can_throw_internal (body.fun, call))
    result->flags |= WO_TAIL_CALL;
  body.unwinding.add_unwind_edge (call, result);
  if (stack)
    body.op (WO_STACK_RESTORE, stack);

  tree destination = gimple_call_lhs (call);
  if (destination && !direct && !VOID_TYPE_P (type))
    {
      if (!draft.has_result_address () && AGGREGATE_TYPE_P (type))
        store (body, locate (body, destination), carrier (type),
               body.single (result));
      else if (!draft.has_result_address ())
        {
          bool is_doubtful = may_be_miscalled (decl, type)
                             && (DECL_EXTERNAL (decl)
                                 || !types_compatible_p (
                                     type, TREE_TYPE (TREE_TYPE (decl))));
          body.assign (destination, body.single (is_doubtful ? normalise (
                                                     body, result, type)
                                                             : result));
        }
      else if (!AGGREGATE_TYPE_P (type))
        body.assign (
            destination,
            load (body, place_at (values[0], TYPE_ALIGN_UNIT (type)), type));
      else if (draft.params[0].size)
        {
          place to = locate (body, destination);
          wo_build_memcopy (&body.at, address_of (body, to), values[0],
                            size_of (body, destination)->bits[0], to.align)
              ->flags
              |= to.is_volatile ? WO_VOLATILE : 0;
        }
    }
  if (draft.has_result_address () && !direct)
    body.op (WO_SLOT_END, values[0]);
}

/* GCC acts on these two attributes when it makes a call's RTL.  */

static void
diagnose_attributes (location_t where, tree callee)
{
  const char *name
      = identifier_to_locale (lang_hooks.decl_printable_name (callee, 1));
  if (tree attribute = lookup_attribute ("error", DECL_ATTRIBUTES (callee)))
    error_at (where, "call to %qs declared with attribute error: %s", name,
              TREE_STRING_POINTER (TREE_VALUE (TREE_VALUE (attribute))));
  if (tree attribute = lookup_attribute ("warning", DECL_ATTRIBUTES (callee)))
    warning_at (where, OPT_Wattribute_warning,
                "call to %qs declared with attribute warning: %s", name,
                TREE_STRING_POINTER (TREE_VALUE (TREE_VALUE (attribute))));
}

/* What CALL calls.  GCC would make this change along with the call's RTL.  */

static wo_value *
callee_of (converter &body, gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  const char *name
      = decl && DECL_NAME (decl) && TREE_PUBLIC (decl) && DECL_EXTERNAL (decl)
            ? IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl))
            : "";
  /* A new process must not count again what came before it, and a new program
     must not lose that.  */
  if (profile_arc_flag
      && matches (name, "fork vfork execl execle execlp execv execve execvp"))
    return wo_symbol_address (
        body.graph,
        wo_intern_symbol (body.owner.module,
                          ACONCAT (("__gcov_", name + (*name == 'v'), NULL)),
                          WO_SYMBOL_FUNCTION),
        0);
  return body.scalar (gimple_call_fn (call));
}

void
convert_call (converter &body, gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  if (decl && DECL_NAME (decl) && DECL_ATTRIBUTES (decl))
    diagnose_attributes (body.where, decl);
  if (gimple_call_va_arg_pack_p (call))
    error_at (body.where, "invalid use of %<__builtin_va_arg_pack ()%>");
  if (body.jumps.convert_setjmp (call) || wasm_builtin (body, call)
      || convert_builtin (body, call))
    return;
  note_coverage_site (body, decl);
  ordinary_call (body, call, callee_of (body, call));
}

} // namespace wasmopt
