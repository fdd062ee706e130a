/* Entering and leaving a function.  */

#include "gimple-bridge/read/frame.h"
#include "gimple-bridge/read/scalars.h"

namespace wasmopt
{

/* Give DECL, which the caller sets, its first VALUE.  */

void
call_frame::bind (tree decl, parts value)
{
  if (!is_gimple_reg (decl))
    body.assign (decl, value);
  else if (tree name = ssa_default_def (body.fun, decl))
    body.names[SSA_NAME_VERSION (name)] = value;
}

void
call_frame::receive_parameters ()
{
  const wo_signature *signature = body.graph->signature;
  unsigned next = 0;
  auto take = [&] (wo_role role) -> wo_value * {
    return next < signature->param_count
                   && signature->params[next].role == role
               ? wo_param (body.graph, next++)
               : nullptr;
  };

  tree result = DECL_RESULT (body.fun->decl);
  result_address = take (WO_ROLE_RESULT);
  if (result_address && DECL_BY_REFERENCE (result))
    bind (result, body.single (result_address));
  else if (result_address && AGGREGATE_TYPE_P (TREE_TYPE (result))
           && signature->params[0].size)
    body.addresses.put (result, result_address);

  wo_value *chain = take (WO_ROLE_CHAIN);
  if (chain && body.fun->static_chain_decl)
    bind (body.fun->static_chain_decl, body.single (chain));

  for (tree parm = DECL_ARGUMENTS (body.fun->decl); parm;
       parm = DECL_CHAIN (parm))
    {
      tree type = TREE_TYPE (parm), passed = carrier (DECL_ARG_TYPE (parm));
      if (TREE_CODE (passed) == COMPLEX_TYPE || has_limbs (passed))
        bind (parm, load (body, place_at (take (WO_ROLE_AGGREGATE), 1), type));
      else if (AGGREGATE_TYPE_P (passed))
        {
          /* One that is not passed gets a slot like any variable.  */
          if (signature->params[next].role != WO_ROLE_AGGREGATE
              || signature->params[next].size)
            body.addresses.put (parm, wo_param (body.graph, next));
          next++;
        }
      else
        {
          parts value = body.new_parts (body.shape_of (passed).count);
          for (unsigned i = 0; i < value.count; i++)
            value[i] = take (WO_ROLE_VALUE);
          /* An old-style definition receives promoted arguments, even if a
             prototype came before it.  */
          if (!VECTOR_TYPE_P (passed) && !AGGREGATE_TYPE_P (type)
              && !useless_type_conversion_p (type, passed))
            value[0] = convert_scalar (body, value[0], passed, type);
          else if (may_be_miscalled (body.fun->decl, type))
            value[0] = normalise (body, value[0], type);
          if (AGGREGATE_TYPE_P (type))
            store (body, locate (body, parm), passed, value);
          else
            bind (parm, value);
        }
    }
  variable_arguments = take (WO_ROLE_REST);
}

/* The address of a word that lies above all else in the frame.  */

wo_value *
call_frame::top_of_frame ()
{
  if (!frame_top)
    {
      frame_top = wo_build_temporary (&body.at, 4, 4);
      frame_top->address.slot->is_frame_top = true;
    }
  return frame_top;
}

/* The guard lies right above the stack, so one long overflow could give it and
   its copy the same bytes, but for the frame's address.  */

wo_value *
call_frame::canary ()
{
  wo_symbol *guard = wo_intern_symbol (body.owner.module, "__stack_chk_guard",
                                       WO_SYMBOL_DATA);
  return body.op (WO_XOR,
                  load_volatile (body,
                                 wo_symbol_address (body.graph, guard, 0),
                                 unsigned_type_node),
                  top_of_frame ());
}

/* -fstack-protector and its kin.  */

void
call_frame::protect_stack ()
{
  tree attributes = DECL_ATTRIBUTES (body.fun->decl);
  if (flag_stack_protect <= 0
      || lookup_attribute ("no_stack_protector", attributes))
    return;
  has_canary = flag_stack_protect == SPCT_FLAG_ALL
               || lookup_attribute ("stack_protect", attributes);
  if (flag_stack_protect != SPCT_FLAG_EXPLICIT)
    {
      has_canary |= body.fun->calls_alloca;
      for (tree decl : body.fun->local_decls)
        has_canary |= VAR_P (decl) && !is_global_var (decl)
                      && (TREE_ADDRESSABLE (decl)
                          || TREE_CODE (TREE_TYPE (decl)) == ARRAY_TYPE);
    }
  if (has_canary)
    store_volatile (body, top_of_frame (), unsigned_type_node, canary ());
}

void
call_frame::check_canary ()
{
  if (has_canary)
    body.trap_if (
        body.op (WO_NE,
                 load_volatile (body, top_of_frame (), unsigned_type_node),
                 canary ()),
        "__stack_chk_fail");
}

void
call_frame::convert_return (greturn *statement)
{
  tree value = gimple_return_retval (statement);
  tree decl = DECL_RESULT (body.fun->decl);
  wo_type type = body.graph->signature->result;
  wo_value *result = type == WO_VOID ? nullptr : wo_undef (body.graph, type);
  if (value && !DECL_BY_REFERENCE (decl) && (result || result_address))
    {
      tree carried = carrier (TREE_TYPE (value));
      if (!AGGREGATE_TYPE_P (carried))
        {
          parts returned = carried == TREE_TYPE (value)
                               ? body.evaluate (value)
                               : load (body, locate (body, value), carried);
          if (result)
            result = returned[0];
          else
            store (body, place_at (result_address, TYPE_ALIGN_UNIT (carried)),
                   carried, returned);
        }
      else if (value != decl && body.graph->signature->params[0].size)
        copy_aggregate (body, decl, value);
    }
  check_canary ();
  wo_build (&body.at, WO_RETURN, WO_VOID, result, nullptr, nullptr);
}

} // namespace wasmopt
