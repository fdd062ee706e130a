/* Fit each direct call to the type of its function.

   Native code forgives a call through an old-style declaration or a cast that
   passes too many or too few arguments, or expects another result.  In
   WebAssembly it would not even validate.  The rules are those of
   link/calls/adapters.c, which gets the calls that need a frame or pass
   a struct.  */

#include "passes/abi.h"
#include "passes/passes.h"

/* What a register that was given VALUE, which may be null, holds as TYPE.  */

static struct wo_value *
read_as (struct wo_builder *builder, struct wo_value *value, enum wo_type type)
{
  if (value && value->type == type)
    return value;
  if (value && wo_is_integer (value->type) && wo_is_integer (type))
    return wo_build_resize (builder, value, type, true);
  if (value && wo_is_float (value->type) && wo_is_float (type))
    return wo_build (builder, WO_FCONVERT, type, value, NULL, NULL);
  return wo_const (builder->function, type, 0);
}

/* CALL's first argument from *NEXT on that travels in the same kind of
   register as TYPE, or null.  */

static struct wo_value *
take_argument (const struct wo_value *call, enum wo_type type, unsigned *next)
{
  while (*next + 1 < call->operand_count)
    {
      struct wo_value *argument = wo_operand (call, (*next)++);
      if (wo_is_integer (argument->type) == wo_is_integer (type))
        return argument;
    }
  return NULL;
}

/* A call through a constant pointer validates whatever its type, and the link
   step makes it direct again.  */

static void
leave_to_link_step (struct wo_value *call)
{
  struct wo_builder builder = wo_builder_before (call);
  wo_set_operand (call, call->operand_count - 1,
                  wo_build_unary (&builder, WO_COPY, wo_callee (call)));
}

static void
match_call (struct wo_value *call, const struct wo_signature *signature)
{
  struct wo_builder builder = wo_builder_before (call);
  struct wo_value **arguments
      = XNEWVEC (struct wo_value *, signature->param_count);
  unsigned next[2] = { 0, 0 };
  for (unsigned i = 0; i < signature->param_count; i++)
    {
      enum wo_type type = signature->params[i].type;
      arguments[i] = read_as (
          &builder, take_argument (call, type, &next[wo_is_integer (type)]),
          type);
    }

  /* The result's users wait on a stand-in while its type changes.  */
  enum wo_type expected = call->type;
  struct wo_value *stand_in
      = wo_new_value (builder.function, WO_COPY, expected, 0);
  wo_replace_uses (call, stand_in);
  wo_rewrite_call (call, signature, arguments);
  free (arguments);
  builder = wo_builder_after_call (call);
  if (stand_in->uses)
    wo_replace_uses (stand_in, read_as (&builder, call, expected));
}

bool
wo_match_calls (struct wo_function *function, const struct wo_options *options)
{
  (void) options;
  if (!wo_may_hold (function, WO_CALLS))
    return false;
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (call, block)
      if (wo_has (call, WO_CALLS) && wo_callee (call)->opcode == WO_ADDRESS)
        {
          struct wo_symbol *callee = wo_callee (call)->address.symbol;
          if (callee->kind != WO_SYMBOL_FUNCTION || function->exact)
            continue;
          /* An object can import a name with only one type.  */
          if (!callee->signature && !callee->defined)
            callee->signature = call->signature;
          if (!callee->signature)
            continue;
          const struct wo_signature *signature
              = wo_lowered_signature (function->module, callee->signature);
          if (signature == call->signature)
            continue;
          if (!callee->defined
              || (call->flags | wo_hidden_passing (callee->signature))
                     & (WO_PASSES_REST | WO_PASSES_RESULT | WO_PASSES_COPIES))
            leave_to_link_step (call);
          else
            match_call (call, signature);
          changed = true;
        }
  return changed;
}
